// A box that suggests clubs and pages as one types: the site's search, and the compare page's pickers.

import { matcher } from "./matching.js";
import { element, load, root } from "./site.js";

const SHOWN = 8;
let loading;

// A browser runs code slowly the first time, so a search is tried before the reader's own.
function rehearsed(index) {
  const find = matcher(index);
  find(`${index[0].name} a`);
  return find;
}

// Resolves to undefined if the index cannot be had, and is then asked for again next time.
function finder() {
  return (loading ??= load("search.json").then(rehearsed).catch(() => (loading = undefined)));
}

function suggestion({ entry, by }, id) {
  const known = by === entry.name || entry.name.includes(by) ? "" : ` · ${by}`;
  const link = { href: new URL(entry.address, root), id, role: "option", tabIndex: -1 };
  return element("a", link, entry.name, element("small", {}, entry.where + known));
}

// The input's `aria-controls` names its list. Without `onPick`, a suggestion is a plain link.
export function suggest(input, { offered = () => true, onPick } = {}) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  let found = [];
  let chosen = 0;
  let showing;

  function open(isOpen) {
    list.hidden = !isOpen;
    input.ariaExpanded = isOpen;
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  }

  function choose(place) {
    const options = [...list.querySelectorAll("a")];
    chosen = options.length ? (place + options.length) % options.length : 0;
    options.forEach((option, at) => (option.ariaSelected = at === chosen));
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
  }

  async function fill() {
    const find = await finder();
    found = (find?.(input.value) ?? []).filter(({ entry }) => offered(entry)).slice(0, SHOWN);
    const excuse = find ? "Nothing has a name like that" : "Search could not load. Try again.";
    const nothing = element("p", { role: "option", ariaDisabled: true }, excuse);
    list.replaceChildren(...(found.length ? found.map((one, at) => suggestion(one, `${list.id}-${at}`)) : [nothing]));
    choose(0);
    open(Boolean(input.value.trim()) && document.activeElement === input);
  }

  const show = () => (showing = fill());
  input.addEventListener("focus", show);
  input.addEventListener("input", show);
  input.addEventListener("blur", () => open(false));
  // Otherwise the input would lose focus, and close the list, before a tap on it landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const place = [...list.querySelectorAll("a")].indexOf(event.target.closest("a"));
    if (!onPick || place < 0) return;
    event.preventDefault();
    open(false);
    onPick(found[place].entry);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") open(false);
    if (!step) return;
    event.preventDefault();
    choose(chosen + step);
  });
  if (document.activeElement === input) show();

  return {
    async pickChosen() {
      await showing;
      if (!list.hidden) list.querySelectorAll("a")[chosen]?.click();
    },
  };
}
