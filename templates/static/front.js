// Shows the club that the reader starred on its page. See my-club.js and pages/overview/my_club.py.

import { change, dot, element, load, root } from "./site.js";

async function show(box, address) {
  // The club's whole country is asked for, so that no request says which club it is.
  const club = (await load(address.replace(/[^/]+\/$/, "glances.json")))[address];
  if (!club) return;
  const [first, second] = club.colours;
  const figures = element("span", {}, club.label ? `${club.label} ` : "", element("b", {}, club.figure ?? ""), " ", change(club.change, club.feared));
  const parts = [element("b", {}, "★ ", dot({ first, second }), club.name), figures, element("small", {}, club.next ?? "Your club")];
  box.replaceChildren(element("a", { href: new URL(address, root) }, ...parts));
}

const address = localStorage.getItem("my-club");
if (address) {
  const box = document.getElementById("mine");
  box.ariaBusy = true;
  // A club that has left the site leaves the invitation to pick another.
  await show(box, address).catch(() => {});
  box.ariaBusy = null;
}
