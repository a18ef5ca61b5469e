// Sorts a table by the heading that is pressed, best first. A second press reverses it.

import { element } from "./site.js";

const MISSING = /^[–-]?$/;

function sortKey(cell, heading) {
  if (cell.dataset.sort) return Number(cell.dataset.sort);
  const text = cell.textContent.trim();
  if (MISSING.test(text)) return null;
  // A name such as 1860 Munich is no figure.
  if (heading.matches(".words")) return text;
  const figure = parseFloat(text.replace("−", "-").replaceAll(",", ""));
  return isNaN(figure) ? text : figure;
}

function sorted(rows, heading) {
  const keyed = rows.map((row) => [sortKey(row.cells[heading.cellIndex], heading), row]);
  const [figures, names] = ["number", "string"].map((kind) => keyed.filter(([key]) => typeof key === kind));
  const lowFirst = heading.matches(".words, [data-low-first]");
  const ascending = heading.ariaSort ? heading.ariaSort === "descending" : lowFirst;
  const sign = ascending ? 1 : -1;
  figures.sort(([one], [other]) => sign * (one - other));
  names.sort(([one], [other]) => sign * one.localeCompare(other, "en", { numeric: true }));
  for (const sibling of heading.parentNode.cells) sibling.ariaSort = null;
  heading.ariaSort = ascending ? "ascending" : "descending";
  return [...figures, ...names, ...keyed.filter(([key]) => key === null)].map(([, row]) => row);
}

function enableSorting(table) {
  const body = table.tBodies[0];
  if (body.rows.length < 4) return;
  const ownOrder = [...body.rows];
  for (const heading of table.tHead.rows[0].cells) {
    if (!heading.textContent.trim()) continue;
    heading.append(element("button", { type: "button" }, ...heading.childNodes));
    heading.addEventListener("click", () => {
      body.append(...sorted(ownOrder, heading));
      // The lines between a table's zones mean nothing in any other order.
      table.classList.toggle("resorted", ownOrder.some((row, place) => row !== body.rows[place]));
    });
  }
}

document.querySelectorAll("table:not([data-unsorted])").forEach(enableSorting);
