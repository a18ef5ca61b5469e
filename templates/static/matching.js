// Ranks the search index against what a fan typed. It knows nothing of the page.

const SAME_WORD = [
  ["united", "utd"], ["st", "saint", "sankt", "sint"], ["and", "und"], ["athletic", "ath"],
  ["wednesday", "weds"], ["rovers", "rvs"], ["town", "tn"], ["b", "ii"],
];
const SAME_AS = new Map(SAME_WORD.flatMap((same) => same.map((word) => [word, same])));
// How far a typed word counts as a word of a name.
const BEGUN = 0.85, ONE_SLIP = 0.75, LONGER = 0.7, TWO_SLIPS = 0.55, ALIKE = 0.55;
// What a word of the name that was not typed costs, beside the gain from one that was.
const UNTYPED = 0.35;
const GROUND = 0.7, INITIALS = 0.7, FORMER = 0.85, WHEREABOUTS = 0.3;
// These come before any score, so Chester is found before Chesterfield, but AFC Wimbledon before
// the former Wimbledon.
const ITS_NAME = 4, EVERY_WORD = 3, FORMER_NAME = 2, BEGUN_WORDS = 1;

function wordsOf(text) {
  const unaccented = text.normalize("NFD").replace(/[\p{M}'’.]/gu, "").replaceAll("&", " and ");
  return unaccented.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

// Köln is also typed as Koeln.
function spellings(name) {
  const speltOut = name.replace(/[äöü]/gi, "$&e");
  return (speltOut === name ? [name] : [name, speltOut]).map(wordsOf);
}

// Insertions, deletions, changes and swaps of neighbours. Any more than `most` count as one more.
function slips(one, other, most, i = 0, j = 0) {
  while (i < one.length && one[i] === other[j]) i++, j++;
  const left = one.length - i, right = other.length - j;
  if (!left || !right || !most || Math.abs(left - right) > most) return Math.min(Math.max(left, right), most + 1);
  const swapped = one[i] === other[j + 1] && one[i + 1] === other[j];
  const after = (ours, theirs) => slips(one, other, most - 1, i + ours, j + theirs);
  return 1 + Math.min(after(1, 0), after(0, 1), after(1, 1), swapped ? after(2, 2) : most);
}

function sharedPairs(one, other) {
  let shared = 0;
  for (let at = 1; at < one.length; at++) shared += other.includes(one.slice(at - 1, at + 1));
  return (2 * shared) / (one.length + other.length - 2);
}

function likeness(typed, word, isLast) {
  if (typed === word || SAME_AS.get(typed)?.includes(word)) return 1;
  if (word.startsWith(typed) && (isLast || typed.length > 2)) return BEGUN;
  if (typed.length < 4 || word.length < 3 || typed[0] <= "9") return 0;
  // Each letter that the word lacks is a slip at least, which spares most of the counting.
  let lacking = 0;
  for (let at = 0; at < typed.length; at++) lacking += !word.includes(typed[at]);
  const apart = lacking > 2 ? Infinity : slips(typed, word, typed.length > 6 ? 2 : 1);
  if (apart === 1 && word.length > 3) return ONE_SLIP;
  if (word.length > 3 && typed.startsWith(word)) return LONGER;
  if (apart === 2 && typed.length > 6) return TWO_SLIPS;
  if (isLast && typed.length > 4 && lacking < 2 && slips(typed, word.slice(0, typed.length), 1) === 1) return TWO_SLIPS;
  if (2 * (typed.length - 1 - lacking) < ALIKE * (typed.length + word.length - 2)) return 0;
  const pairs = sharedPairs(typed, word);
  return pairs >= ALIKE ? ALIKE * pairs : 0;
}

function namesOf({ name, others = [], ground }) {
  const names = [name, ...others].flatMap((shown) => spellings(shown).map((words) => ({ shown, words, worth: 1 })));
  const whole = names.filter(({ words }) => words.length > 1);
  return [
    ...names,
    ...whole.map(({ shown, words }) => ({ shown, words: [words.join("")], worth: 1, joined: true })),
    ...whole.filter(({ words }) => words.length > 2)
      .map(({ shown, words }) => ({ shown, words: [words.map(([first]) => first).join("")], worth: INITIALS, joined: true })),
    ...(ground ?? []).map((shown) => ({ shown, words: wordsOf(shown), worth: GROUND })),
  ];
}

function append(lists, key, item) {
  lists.get(key)?.push(item) ?? lists.set(key, [item]);
}

// Returns a function from a query to the entries that it may mean, best first, each with the name
// that it was found by. Of equal matches, the one earlier in `entries` comes first.
export function matcher(entries) {
  // By word, and by whole name run together: the entries that have it.
  const [byWord, byJoined, owners] = [new Map(), new Map(), new Map()];
  const index = entries.map((entry, place) => {
    const names = namesOf(entry);
    const words = names.filter(({ joined, worth }) => !joined && worth === 1).flatMap(({ words }) => words);
    for (const word of new Set(words)) owners.set(word, (owners.get(word) ?? 0) + 1);
    for (const { words, joined } of names) for (const word of words) append(joined ? byJoined : byWord, word, place);
    return { entry, names };
  });
  const whereabouts = new Map([...new Set(entries.map(({ where }) => where))].map((where) => [where, wordsOf(where)]));
  // A rare word says more than United does, and initials and years say little.
  const weight = (word) =>
    (word.length < 3 || word[0] <= "9" ? 0.4 : word.length === 3 ? 0.7 : 1) * Math.log(2 + entries.length / (owners.get(word) ?? 1));

  // The words that a typed one may mean. They are remembered, since a key changes only the last.
  const meanings = new Map();
  function meantBy(typed, isLast) {
    const key = `${typed} ${isLast}`;
    if (!meanings.has(key)) {
      const found = new Map();
      byWord.forEach((_, word) => {
        const alike = likeness(typed, word, isLast);
        if (alike) found.set(word, alike);
      });
      meanings.set(key, found);
    }
    return meanings.get(key);
  }

  return (query) => {
    const typed = wordsOf(query).slice(0, 8).map((word) => word.slice(0, 30));
    const [together, last] = [typed.join(""), typed.length - 1];
    const meant = typed.map((word, at) => meantBy(word, at === last));

    // `fit` is the likeness of the typed word that fits worst.
    function judge({ words, worth, joined }, where) {
      if (joined) return words[0] === together ? { score: worth * weight(together), fit: 1 } : { score: 0, fit: 0 };
      const best = typed.map(() => 0), gains = typed.map(() => 0);
      let missed = 0;
      for (const word of words) {
        const its = meant.map((one) => one.get(word) ?? 0), most = Math.max(...its), at = its.indexOf(most);
        if (most > best[at]) [best[at], gains[at]] = [most, most * Math.min(weight(word), weight(typed[at]))];
        else missed += weight(word);
      }
      const found = gains.reduce((sum, gain) => sum + gain, 0);
      if (!found) return { score: 0, fit: 0 };
      // "Boston England" or "Scottish Championship": a word left over may say where.
      const placed = typed.filter((one, at) => !best[at] && where.some((word) => likeness(one, word, at === last) >= ALIKE));
      return { score: (worth * found * found) / (found + UNTYPED * missed) + WHEREABOUTS * placed.length, fit: Math.min(...best) };
    }

    const places = new Set(byJoined.get(together));
    for (const words of meant) for (const word of words.keys()) byWord.get(word).forEach((place) => places.add(place));
    const judged = [...Int32Array.from(places).sort()].map((place) => {
      const { entry, names } = index[place];
      let by, most = 0, bestFit = 0, isNamed = false;
      for (const name of names) {
        const { score, fit } = judge(name, whereabouts.get(entry.where));
        if (score > most) [by, most] = [name.shown, score];
        if (name.worth < 1) continue;
        bestFit = Math.max(bestFit, fit);
        isNamed ||= fit === 1 && name.words.length <= typed.length;
      }
      const current = names[0].words.join("") === together ? ITS_NAME : bestFit === 1 ? EVERY_WORD : bestFit >= BEGUN ? BEGUN_WORDS : 0;
      const rank = !entry.former ? current : isNamed ? FORMER_NAME : 0;
      return { entry, by, rank, score: entry.former ? FORMER * most : most };
    });
    const ranked = judged.sort((one, other) => other.rank - one.rank || other.score - one.score);
    return ranked.filter(({ rank, score }) => rank || score >= ranked[0].score / 2);
  };
}
