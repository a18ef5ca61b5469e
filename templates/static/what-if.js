// The what-if page. The address holds the picks and the club that is followed.

import { pageText } from "./share.js";
import { dayParts, part } from "./site.js";
import { fixtureList } from "./what-if/fixture-list.js";
import { TICKETS } from "./what-if/luck.js";
import { read, result, scoreline, written } from "./what-if/picks.js";
import { contenders, perCent, showRace, showTable } from "./what-if/race.js";
import { simulator } from "./what-if/seasons.js";

const AT_A_TIME = 30, NAMED = 4, REHEARSAL_MS = 50;
const UNKNOWN = { name: "an opponent not yet known", short: "Opponent" };
const OUTSIDER = { name: "the other division’s club", short: "Other division" };

const inList = (items) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");
const { season, clubs, races, leading, groups } = JSON.parse(part("remainder").textContent);
const today = Object.fromEntries(season.prizes.map(({ key, now }) => [key, now]));
const shareBox = document.querySelector("#share .share"), invitation = shareBox.dataset.sentence;
const [showKnown, showLater] = ["fixtures", "later"].map((id) => fixtureList(part(id), pick));
const scrolled = {};
let picks = new Map(), followed = -1, listed = AT_A_TIME, answerTo, waiting, arrived;
let answer = { chances: today, order: [...clubs.keys()].sort((one, other) => clubs[one].place - clubs[other].place), later: [], ties: [] };

const matches = season.fixtures.map((fixture, at) => {
  const [tickets, { scores }] = [season.scorelines.tickets[at], season.scorelines];
  const [shares, likeliest] = [[0, 0, 0], []];
  scores.forEach((score, place) => {
    const outcome = result(score);
    shares[outcome] += tickets[place] / TICKETS;
    if (tickets[place] > (tickets[likeliest[outcome]] ?? 0)) likeliest[outcome] = place;
  });
  const when = fixture.day && dayParts(fixture.day);
  const day = when && `${fixture.provisional ? "Around " : ""}${when.weekday} ${when.dayAndMonth}`;
  return {
    id: fixture.id,
    home: clubs[fixture.home],
    away: clubs[fixture.away] ?? UNKNOWN,
    heading: day ?? (clubs[fixture.away] ? "No date yet" : "Opponent not yet known"),
    note: fixture.ground_known || !clubs[fixture.away] ? "" : fixture.neutral ? "Neutral ground" : "Ground not known",
    chances: fixture.chances.length ? fixture.chances : shares,
    scores: [10, 11, 1].map((usual, outcome) => scores[likeliest[outcome]] ?? usual),
  };
});

// What can be picked now: the matches known today, and whatever the picks so far have led to.
function onOffer() {
  const ties = answer.ties.map(({ id, home, away, chance, prize }) => ({
    id, home: clubs[home] ?? OUTSIDER, away: clubs[away] ?? OUTSIDER, isTie: true, note: "",
    heading: `${races[prize].name} play-offs: who goes through?`, chances: [chance, 0, 1 - chance], scores: [10, undefined, 1],
  }));
  const later = answer.later.toSorted((one, other) => one.group - other.group)
    .map(({ at, group }) => ({ ...matches[at], heading: `After the split: ${groups[group]}` }));
  return [matches.filter((_, at) => !season.fixtures[at].groups.length), later, ties];
}

function ownFirst(some, when) {
  const club = clubs[followed];
  const own = some.filter(({ home, away }) => home === club || away === club);
  const led = own.map((match) => ({ ...match, heading: `${club.name}: ${when}`, note: [match.heading, match.note].filter(Boolean).join(" · ") }));
  return [...led, ...some.filter((match) => !own.includes(match))];
}

const picked = () => onOffer().flat().filter(({ id }) => picks.has(id));
const watched = () => document.querySelector("[name=race]:checked").value;

function showList() {
  const [known, later, ties] = onOffer(), first = ownFirst(known, "matches left");
  showKnown(first.slice(0, listed), picks);
  showLater([...ownFirst(later, "after the split"), ...ties], picks);
  part("more").hidden = first.length <= listed;
  part("more").textContent = `More matches (${first.length - listed} left)`;
}

function inWords(chosen) {
  const [league, left] = [chosen.filter(({ isTie }) => !isTie), chosen.length - NAMED];
  const named = league.slice(0, left > 1 ? NAMED : undefined).map(({ id, home, away }) => `${home.short} ${scoreline(picks.get(id))} ${away.short}`);
  const others = chosen.length - named.length;
  return inList([...named, ...(others ? [`${others} other ${others > 1 ? "picks" : "pick"}`] : [])]);
}

function showAnswer() {
  const [key, chosen] = [watched(), picked()];
  const shown = contenders(answer.chances[key], today[key], answer.order, followed);
  showRace(part("race"), clubs, shown, answer.chances[key], today[key], races[key]);
  const chances = shown.map((club) => `${clubs[club].short} ${perCent(answer.chances[key][club])}%`).join(", ");
  part("said").textContent = `Chances of ${races[key].outcome}: ${chances}.`;
  const supposing = chosen.length ? `What if: ${inWords(chosen)}.` : "";
  for (const note of document.querySelectorAll(".picked-note")) note.textContent = supposing;
  if (answer.rows) for (const body of document.querySelectorAll(".standing tbody")) showTable(body, answer, races, followed);
  part("clear").disabled = !chosen.length;
  part("clear").textContent = chosen.length ? `Clear ${chosen.length}` : "Clear";
  shareBox.dataset.sentence = supposing ? `${supposing} ${part("said").textContent}` : invitation;
  shareBox.querySelector("textarea").value = pageText(shareBox, "Plain text");
}

function keepInAddress() {
  const club = clubs[followed] ? `?club=${clubs[followed].slug}` : "";
  history.replaceState(null, "", location.pathname + club + written(season.tag, picked().map(({ id }) => [id, picks.get(id)])));
}

// A browser runs code slowly the first time, so a pick is tried while the reader is still looking.
function rehearse() {
  if (!picks.size) answerTo(new Map([[matches[0].id, matches[0].scores[0]]]));
}

// The tap is shown first, and the answer after the next paint.
function update() {
  showList();
  part("race").ariaBusy = true;
  waiting ??= requestAnimationFrame(() => setTimeout(() => {
    waiting = undefined;
    if (!answerTo) setTimeout(rehearse, REHEARSAL_MS);
    answerTo ??= simulator(season, clubs.map(({ place }) => place));
    answer = answerTo(picks);
    if (arrived) sayWhatWasDropped(arrived);
    arrived = undefined;
    keepInAddress();
    showList();
    showAnswer();
    part("race").ariaBusy = false;
  }));
}

function pick({ id }, score) {
  if (score === undefined) picks.delete(id);
  else picks.set(id, score);
  update();
}

function whatWasDropped({ played, lost, otherSeason }) {
  if (otherSeason) return "This link’s picks were for another season, so they have been dropped.";
  const short = (code) => clubs[season.codes.indexOf(code)].short;
  const results = played.slice(0, NAMED).map(({ id, picked }) =>
    `${short(id.slice(0, 2))} ${season.played[id].join("–")} ${short(id.slice(2, 4))} (picked ${scoreline(picked)})`);
  const dropped = (count) => (count > 1 ? `${count} picks were dropped, as those matches` : "One pick was dropped, as that match");
  const others = played.length > NAMED ? [`${played.length - NAMED} more`] : [];
  return [
    played.length && `${dropped(played.length)} ${played.length > 1 ? "have" : "has"} since been played: ${inList([...results, ...others])}.`,
    lost && `${dropped(lost)} ${lost > 1 ? "are" : "is"} not among those left to play.`,
  ].filter(Boolean).join(" ");
}

// A pick after a split, or in a knock-out, is lost if real results no longer lead to its match.
function sayWhatWasDropped(found) {
  const offered = new Set(onOffer().flat().map(({ id }) => id));
  const lost = found.lost + [...found.picks.keys()].filter((id) => !offered.has(id)).length;
  part("dropped").textContent = whatWasDropped({ ...found, lost });
  part("dropped").hidden = !part("dropped").textContent;
}

// A change to many picks is a step in the browser's history, so that Back undoes it.
function pickAfresh(all) {
  history.pushState(null, "", location.href);
  picks = all;
  part("dropped").hidden = true;
  update();
}

function watchFollowed() {
  part("follow").value = followed < 0 ? "" : followed;
  document.querySelector(`[name=race][value="${clubs[followed]?.race ?? leading}"]`).checked = true;
}

function open() {
  // A link within the page, such as the one that skips to its content, says nothing of picks.
  if (answerTo && location.hash && !location.hash.includes("=")) return keepInAddress();
  arrived = read(location.hash, season);
  picks = new Map(arrived.picks);
  followed = clubs.findIndex(({ slug }) => slug === new URLSearchParams(location.search).get("club"));
  watchFollowed();
  if (!answerTo && !picks.size) showAnswer();
  update();
}

part("follow").onchange = ({ target }) => {
  followed = target.value ? Number(target.value) : -1;
  watchFollowed();
  update();
};
part("fill").onclick = () => {
  const favourites = onOffer().flat().map(({ id, chances, scores }) => [id, scores[chances.indexOf(Math.max(...chances))]]);
  pickAfresh(new Map([...favourites, ...picks]));
};
part("clear").onclick = () => {
  part("fill").focus();
  pickAfresh(new Map());
};
part("more").onclick = () => {
  const last = part("fixtures").querySelectorAll(".fixture")[listed - 1];
  listed += 2 * AT_A_TIME;
  showList();
  last.querySelector("button").focus({ preventScroll: true });
};
// A phone shows the matches or the table, and returns to where it was in each.
part("switch").onclick = () => {
  const { dataset } = part("what-if"), wasTable = dataset.view === "table";
  scrolled[dataset.view] = scrollY;
  dataset.view = wasTable ? "matches" : "table";
  part("switch").textContent = wasTable ? "Table" : "Matches";
  scrollTo(0, wasTable ? scrolled.matches : Math.min(scrollY, part("what-if").offsetTop));
};
document.querySelector(".watch .tabs").onchange = showAnswer;
addEventListener("popstate", open);
open();
