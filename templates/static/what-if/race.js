// Shows the answer: the race that stays in view, and the table.

import { change, dot, element } from "../site.js";

const IN_VIEW = 4;

export function perCent(chance) {
  if (chance > 0 && chance < 0.01) return "<1";
  return chance > 0.99 && chance < 1 ? ">99" : `${Math.round(100 * chance)}`;
}

const figure = (value, signed) => (signed && value > 0 ? "+" : "") + `${value}`.replace("-", "−");

// The clubs most in doubt today or now, and the one that is followed. Likeliest first.
export function contenders(now, today, order, followed) {
  const interest = (club) => (club === followed) * 9 + now[club] * (1 - now[club]) + today[club] * (1 - today[club]) + Math.abs(now[club] - today[club]) + now[club] / 1e3;
  const chosen = order.toSorted((one, other) => interest(other) - interest(one)).slice(0, IN_VIEW);
  return order.filter((club) => chosen.includes(club)).sort((one, other) => now[other] - now[one]);
}

// A club keeps its row, so that its bar grows and its row slides to its new place.
export function showRace(list, clubs, shown, now, today, { feared }) {
  for (const row of [...list.children]) if (!shown.includes(Number(row.dataset.club))) row.remove();
  shown.forEach((club, place) => {
    const { short, kit } = clubs[club];
    const row = list.querySelector(`[data-club="${club}"]`) ?? list.appendChild(element("li", {},
      element("span", {}, dot(kit), short), element("span", { className: "meter", style: `color:light-dark(${kit.on_light},${kit.on_dark})` }), element("b"), element("span")));
    const [, , chance, lastChange] = row.children;
    const moved = Math.abs(now[club] - today[club]) < 0.01 ? 0 : Math.round(100 * now[club]) - Math.round(100 * today[club]);
    row.dataset.club = club;
    row.style.cssText = `--place:${place};--p:${now[club]}`;
    chance.textContent = `${perCent(now[club])}%`;
    lastChange.replaceWith(change(moved, feared));
  });
}

function mark(cell, kind) {
  if (kind) cell.dataset.prize = kind;
  else delete cell.dataset.prize;
}

export function showTable(body, { chances, order, rows }, races, followed) {
  const byClub = new Map([...body.rows].map((row) => [Number(row.dataset.club), row]));
  const own = order.filter((club) => byClub.has(club));
  const marks = [...body.rows].map((row) => row.cells[0].dataset.prize);
  own.forEach((club, place) => {
    const row = byClub.get(club), { played, points, group, "goal difference": difference } = rows[club];
    const [number, , ...cells] = row.cells;
    number.textContent = place + 1;
    mark(number, marks[place]);
    [played, figure(difference, true), figure(points)].forEach((text) => (cells.shift().textContent = text));
    for (const [key, { kind }] of Object.entries(races)) {
      const [cell, chance] = [cells.shift(), chances[key][club]];
      cell.textContent = perCent(chance);
      cell.style.setProperty("--p", chance.toFixed(2));
      cell.dataset.sort = chance.toFixed(4);
      mark(cell, chance >= 0.01 && kind);
    }
    row.classList.toggle("picked", club === followed);
    row.classList.toggle("divide", place > 0 && group !== rows[own[place - 1]].group);
    if (body.rows[place] !== row) body.insertBefore(row, body.rows[place]);
  });
}
