// Ranks one run of a season by the figures that it is given, through any split.
//
// Each match has the score that was `drawn` for it in every run. The run after the last is the table
// so far, in which a match that is not picked is UNPLAYED.

export const UNPLAYED = 100;
// No two clubs are this far apart on any figure, and a number holds this many such figures exactly.
const SPAN = 4096, MOST_JOINED = 4;

// One figure that ranks clubs as these do in turn.
function joined(figures) {
  const join = (read) => figures.reduce((key, figure) => key * SPAN + (read(figure) ?? 0), 0);
  const table = (name) => figures.find((figure) => figure[name])?.[name].map((row, at) => row.map((_, column) => join((figure) => figure[name]?.[at][column])));
  const [{ now, fewest }] = figures;
  return { now: now.map((_, club) => join((figure) => figure.now[club])), gains: table("gains"), at_split: table("at_split"), mutual: false, fewest };
}

// Some figures keep `totals` by club and run over the known matches that are not picked, and add the
// picks to where a club `starts`. The others are added up when they are needed.
function prepared({ now, gains, mutual, at_split: atSplit, fewest }, totals = null) {
  const rows = (table, ...more) => table?.map((row) => Float64Array.of(...row, ...more)) ?? null;
  return { now, starts: Float64Array.from(now), gains: rows(gains, 0), atSplit: rows(atSplit), mutual, fewest, totals };
}

function add(totals, gains, scores, sign) {
  for (let run = 0; run < scores.length; run++) totals[run] += sign * gains[scores[run]];
}

export function ranker({ figures, order, groups, tosses, mutual_counts: mutualCounts }, matches, runs, lots) {
  const clubs = lots.length, everyone = Int32Array.from({ length: clubs + 1 }, (_, club) => club);
  const totals = () => new Float64Array((clubs + 1) * (runs + 1));
  const byName = Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, prepared(figure)]));
  // The leading figures part most clubs, so they are read as one.
  const leading = [...order.slice(0, MOST_JOINED), ""].findIndex((name) => figures[name]?.mutual ?? true);
  const lead = prepared(joined(order.slice(0, leading).map((name) => figures[name])), totals());
  const criteria = [lead, ...order.slice(leading).map((name) => byName[name])], { points } = byName;
  points.totals = totals();
  const kept = [lead, points], known = matches.filter((match) => !match.groups.length);
  const constants = [];

  function count(some, sign) {
    for (const { gains, totals } of kept) {
      for (const { home, away, drawn } of some) {
        add(totals.subarray(home * (runs + 1)), gains[0], drawn, sign);
        add(totals.subarray(away * (runs + 1)), gains[1], drawn, sign);
      }
    }
  }

  count(known, 1);
  const unpicked = kept.map((figure) => figure.totals.slice());

  // By phase, club and opponent. The phases are the matches known today, and then each group's.
  const meetings = Array.from({ length: groups.length + 1 }, () => Array.from(everyone, () => Array.from(everyone, () => [])));
  for (const match of matches) {
    for (const phase of match.groups.length ? match.groups.map((group) => group + 1) : [0]) {
      meetings[phase][match.home][match.away].push({ match, side: 0 });
      meetings[phase][match.away][match.home].push({ match, side: 1 });
    }
  }
  const firsts = groups.map((_, group) => groups.slice(0, group).reduce((sum, size) => sum + size, 0));
  const groupAt = groups.flatMap((size, group) => Array(size).fill(group));
  // Sorting is quickest from an order that is nearly right.
  const today = everyone.slice(0, clubs).sort((one, other) => lots[other][runs] - lots[one][runs]);
  const ranked = today.slice(), atSplit = today.slice();
  const [keys, splitPlace, splitPoints] = [new Float64Array(clubs), new Int32Array(clubs), new Int32Array(clubs)];
  let run = 0, isSplit = false, isFinal = true;

  function gained(gains, against, opponents, from, to) {
    let sum = 0;
    for (let at = from; at < to; at++) {
      const met = against[opponents[at]];
      for (let one = 0; one < met.length; one++) sum += gains[met[one].side][met[one].match.scores[run]];
    }
    return sum;
  }

  function sinceSplit({ gains, atSplit: added, fewest }, club) {
    const group = groupAt[splitPlace[club]], sum = added ? added[splitPlace[club]][splitPoints[club] - fewest] : 0;
    return gains ? sum + gained(gains, meetings[group + 1][club], atSplit, firsts[group], firsts[group] + groups[group]) : sum;
  }

  function total(figure, club) {
    const { starts, gains, totals } = figure;
    const toCome = totals ? totals[club * (runs + 1) + run] : gains ? gained(gains, meetings[0][club], everyone, 0, clubs + 1) : 0;
    return starts[club] + toCome + (isSplit ? sinceSplit(figure, club) : 0);
  }

  function among({ starts, gains }, club, from, to) {
    let sum = gained(gains, meetings[0][club], ranked, from, to);
    for (let at = from; at < to; at++) sum += starts[club * clubs + ranked[at]];
    return isSplit ? sum + gained(gains, meetings[groupAt[splitPlace[club]] + 1][club], ranked, from, to) : sum;
  }

  function mutualCountsYet(from, to) {
    if (isFinal || mutualCounts !== "once all have met") return isFinal || mutualCounts === "always";
    const level = [...ranked.subarray(from, to)];
    return level.every((club) => level.every((other) => meetings[0][club][other].every(({ match }) => match.scores[run] !== UNPLAYED)));
  }

  // Puts these places in the order of their keys, and parts level clubs by the criteria from `next`.
  function sort(from, to, next, levelFrom, levelTo) {
    for (let at = from + 1; at < to; at++) {
      const key = keys[at], club = ranked[at];
      let free = at;
      for (; free > from && keys[free - 1] < key; free--) {
        keys[free] = keys[free - 1];
        ranked[free] = ranked[free - 1];
      }
      keys[free] = key;
      ranked[free] = club;
    }
    for (let first = from, end; next <= criteria.length && first < to; first = end) {
      for (end = first + 1; end < to && keys[end] === keys[first]; ) end++;
      if (end - first > 1) part(first, end, next, levelFrom, levelTo);
    }
  }

  // Mutual figures are those among all the clubs that were level when the first was reached.
  function part(from, to, depth, levelFrom, levelTo) {
    const figure = criteria[depth], isMutual = figure !== undefined && figure.mutual;
    if (isMutual && !levelTo) return part(from, to, depth, from, to);
    if (isMutual && !mutualCountsYet(levelFrom, levelTo)) return part(from, to, depth + 1, levelFrom, levelTo);
    for (let at = from; at < to; at++) {
      const club = ranked[at];
      keys[at] = isMutual ? among(figure, club, levelFrom, levelTo) : figure ? total(figure, club) : lots[club][run];
    }
    sort(from, to, depth + 1, levelFrom, levelTo);
  }

  // By run and club: its group, and what it gained there. Few runs' groups change with a pick.
  const size = groups.length ? (runs + 1) * clubs : 0;
  const lastGroup = new Int8Array(size).fill(-1), gainedInGroup = new Float64Array(size);

  function playGroups(first) {
    const atHome = lead.gains[0], away = lead.gains[1];
    gainedInGroup.fill(0, first, first + clubs);
    for (let at = 0; at < clubs; at++) {
      const club = ranked[at], group = groupAt[at], against = meetings[group + 1][club], end = firsts[group] + groups[group];
      lastGroup[first + club] = group;
      for (let other = at + 1; other < end; other++) {
        const met = against[ranked[other]];
        for (let one = 0; one < met.length; one++) {
          const { match } = met[one], score = match.scores[run];
          gainedInGroup[first + match.home] += atHome[score];
          gainedInGroup[first + match.away] += away[score];
        }
      }
    }
  }

  // As `total` would, but reading each match once for both its clubs.
  function keysAfterSplit() {
    const { starts, totals, atSplit: added, fewest } = lead, first = run * clubs;
    for (let at = 0; at < clubs; at++) if (lastGroup[first + ranked[at]] !== groupAt[at]) playGroups(first);
    for (let at = 0; at < clubs; at++) {
      const club = ranked[at];
      keys[at] = starts[club] + totals[club * (runs + 1) + run] + gainedInGroup[first + club] + (added ? added[at][splitPoints[club] - fewest] : 0);
    }
  }

  function settle() {
    if (isSplit) keysAfterSplit();
    else for (let at = 0; at < clubs; at++) keys[at] = total(lead, ranked[at]);
    sort(0, clubs, 1, 0, 0);
    for (let toss = 0; toss < tosses.length && run < runs; toss++) {
      const line = tosses[toss], upper = ranked[line - 1], lower = ranked[line];
      if (total(points, upper) === total(points, lower) && lots[lower][run] > lots[upper][run]) ranked.set([lower, upper], line - 1);
    }
  }

  return {
    // `scoreOf` gives a match's picked score, if it has one.
    pick(scoreOf) {
      const [picked, open] = [true, false].map((is) => known.filter((match) => (scoreOf(match) !== undefined) === is));
      const taken = picked.filter((match) => match.scores === match.drawn), freed = open.filter((match) => match.scores !== match.drawn);
      // Starts from whichever is nearest: the last picks, none, or all.
      const nearest = Math.min(taken.length + freed.length, picked.length, open.length);
      if (nearest === open.length) {
        kept.forEach((figure) => figure.totals.fill(0));
        count(open, 1);
      } else if (nearest === picked.length) {
        kept.forEach((figure, at) => figure.totals.set(unpicked[at]));
        count(picked, -1);
      } else {
        count(taken, -1);
        count(freed, 1);
      }
      for (const { now, starts, gains } of kept) {
        starts.set(now);
        for (const match of picked) [match.home, match.away].forEach((club, side) => (starts[club] += gains[side][scoreOf(match)]));
      }
      for (const match of matches) {
        const score = scoreOf(match), before = match.scores;
        match.scores = score === undefined ? match.drawn : (constants[score] ??= new Uint8Array(runs + 1).fill(score));
        if (match.groups.length && match.scores !== before) lastGroup.fill(-1);
      }
    },
    // The clubs in order. The list is overwritten by the next call.
    rank(number, reachesSplit = true, reachesEnd = true) {
      run = number;
      for (let at = 0; at < clubs; at++) ranked[at] = today[at];
      isSplit = false;
      isFinal = groups.length ? reachesSplit : reachesEnd;
      settle();
      if (!groups.length || !reachesSplit) return ranked;
      for (let place = 0; place < clubs; place++) {
        splitPlace[(atSplit[place] = ranked[place])] = place;
        splitPoints[ranked[place]] = total(points, ranked[place]);
      }
      isSplit = true;
      isFinal = reachesEnd;
      settle();
      return ranked;
    },
    // In the run that was ranked last.
    figure: (name, club) => (byName[name] ? total(byName[name], club) : 0),
    group: (club) => groupAt[splitPlace[club]],
  };
}
