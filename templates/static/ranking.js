// Filters the ranking by country and by name. A name is matched as the site's search matches it.

import { load, root } from "./site.js";

const form = document.getElementById("filter");
const rows = [...document.querySelectorAll("#clubs tbody tr")];
let finder;

async function named(query) {
  finder ??= Promise.all([import("./matching.js"), load("search.json")]).then(([{ matcher }, index]) => matcher(index));
  const found = (await finder)(query);
  const whole = found.filter(({ rank, entry }) => rank && !entry.former);
  return (whole.length ? whole : found).map(({ entry }) => new URL(entry.address, root).href);
}

async function filter() {
  const [query, country] = [form.club.value, form.country.value];
  const addresses = query.trim() ? await named(query) : [""];
  if (query !== form.club.value || country !== form.country.value) return;
  // The address of a country or a league begins those of the links in its clubs' rows.
  const isNamed = (row) => [...row.querySelectorAll("a")].some(({ href }) => addresses.some((address) => href.startsWith(address)));
  for (const row of rows) row.hidden = !(row.id.startsWith(country ? `club=${country}/` : "") && isNamed(row));
  const shown = rows.filter((row) => !row.hidden).length;
  form.closest("#clubs").classList.toggle("filtered", shown < rows.length);
  form.querySelector("output").value = shown === rows.length ? `${shown} clubs` : `${shown} of ${rows.length} clubs`;
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", filter);
form.country.addEventListener("change", () => {
  history.replaceState(null, "", form.country.value ? `?country=${form.country.value}` : location.pathname);
});

const asked = new URLSearchParams(location.search).get("country");
if ([...form.country.options].some(({ value }) => value === asked)) form.country.value = asked;
// Going back restores what was typed.
addEventListener("pageshow", filter);

const mine = new URL(localStorage.getItem("my-club") ?? "", root).href;
rows.find((row) => row.querySelector("a").href === mine)?.classList.add("picked");
