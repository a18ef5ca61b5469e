// What every page does, and what their scripts share. Search and sharing load when first used.

export const root = new URL(document.body.dataset.root, location.href);
export const part = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const dot = ({ first, second }) => element("i", { className: "dot", style: `--a:${first};--b:${second}` });

// As `change` in ui.html.
export function change(amount, feared) {
  const text = amount ? `${amount > 0 ? "▲" : "▼"}${Math.abs(amount)}` : "";
  return element("span", { className: `change ${amount > 0 === Boolean(feared) ? "bad" : "good"}` }, text);
}

export async function fetched(address) {
  const reply = await fetch(new URL(address, root));
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`, { cause: reply.status });
  return reply;
}

export const load = async (address) => (await fetched(address)).json();

// Date's own strings are always in English. Starting Intl would hold up a cheap phone.
export function dayParts(isoDay) {
  const [weekday, day, month, year] = new Date(isoDay).toUTCString().split(/,? /);
  return { weekday, dayAndMonth: `${Number(day)} ${month}`, year };
}

// Shows each kick-off in the reader's own time. Without scripts it stays in UTC, and says so.
for (const time of document.querySelectorAll("time[datetime*='T']")) {
  const kickOff = new Date(time.dateTime);
  const local = new Date(kickOff - 60e3 * kickOff.getTimezoneOffset()).toISOString();
  const { weekday, dayAndMonth } = dayParts(local);
  time.textContent = `${weekday} ${dayAndMonth}, ${local.slice(11, 16)}`;
}

const search = part("search");
if (search) {
  let starting;
  const start = () => (starting ??= import("./search.js").then((module) => module.suggest(search)));
  search.addEventListener("focus", start);
  if (document.activeElement === search) start();
  search.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    (await start()).pickChosen();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    search.focus();
  });
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-action=copy-table], [data-action=save-image], [data-format]");
  if (button) (await import("./share.js")).press(button);
});
