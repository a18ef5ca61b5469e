// The list of matches to pick from. A match is { id, home, away, heading, chances, scores }.

import { dot, element } from "../site.js";
import { goals, result, scoreline } from "./picks.js";
import { perCent } from "./race.js";

const EVERY_SCORE = [...Array(100).keys()].sort((one, other) => Math.max(...goals(one)) - Math.max(...goals(other)) || one - other);

// `onPick` is given a match and its new score, or undefined for none.
export function fixtureList(box, onPick) {
  const rows = new Map();

  function rowOf(match) {
    const { home, away, chances, scores, note } = match;
    const choice = (club, outcome) => element("button", {
      type: "button",
      hidden: scores[outcome] === undefined,
      style: club?.kit ? `--fill:${club.kit.fill};--on-fill:${club.kit.on_fill}` : "",
      onclick: ({ currentTarget }) => onPick(match, currentTarget.ariaPressed === "true" ? undefined : scores[outcome]),
    }, element("span", {}, club?.short ?? "Draw"), " ", element("small", {}, club?.kit ? dot(club.kit) : "", `${perCent(chances[outcome])}%`));
    const buttons = [home, null, away].map(choice);
    const score = element("select", { ariaLabel: `Score of ${home.name} v ${away.name}`, onchange: () => onPick(match, Number(score.value)) });
    // Listing every score is slow, so it waits until someone reaches for one.
    score.onfocus = score.onpointerdown = () => {
      const picked = Number(score.value);
      if (score.disabled || score.length > 1) return;
      score.replaceChildren(...EVERY_SCORE.filter((one) => result(one) === result(picked)).map((one) => new Option(scoreline(one), one, false, one === picked)));
    };
    const node = element("div", { className: match.isTie ? "fixture tie" : "fixture", role: "group", ariaLabel: `${home.name} v ${away.name}` },
      note ? element("small", {}, note) : "", ...buttons, score);
    return { node, buttons, score, shown: null };
  }

  function update(row, picked) {
    if (row.shown === picked) return;
    const outcome = picked === undefined ? -1 : result(picked);
    row.buttons.forEach((button, at) => (button.ariaPressed = at === outcome));
    if (row.score.value !== `${picked}`) row.score.replaceChildren(new Option(outcome < 0 ? "–" : scoreline(picked), picked));
    row.score.disabled = outcome < 0;
    row.shown = picked;
  }

  // Rows that stay are left in place, so that none loses the focus.
  return (matches, picks) => {
    const nodes = matches.flatMap((match, at) => {
      const key = `${match.id} ${match.heading} ${match.note}`;
      if (!rows.has(key)) rows.set(key, { ...rowOf(match), heading: element("h2", { className: "kicker" }, match.heading) });
      const row = rows.get(key);
      update(row, picks.get(match.id));
      return match.heading === matches[at - 1]?.heading ? [row.node] : [row.heading, row.node];
    });
    const kept = new Set(nodes);
    for (const node of [...box.children]) if (!kept.has(node)) node.remove();
    let next = box.firstChild;
    for (const node of nodes) {
      if (node === next) next = next.nextSibling;
      else box.insertBefore(node, next);
    }
  };
}
