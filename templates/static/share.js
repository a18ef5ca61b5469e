// The share box's buttons, and the dialog that copies a table or saves anything as an image.

import { element, root } from "./site.js";
import { pageSnippet, tableSnippet } from "./snippets.js";

const TABLE_FORMATS = ["BBCode", "Markdown", "Plain text"];
const REFUSED = "The browser would not copy it.";
// In pixels: a blog's column on a phone and on a wider screen, and room for next week's notes.
const COLUMNS = [320, 560], SPARE_HEIGHT = 40, USUAL_HEIGHT = 1200;
let styled;

// A scenario or a pair of clubs is held in the address, after the page's public one.
function source() {
  const { site, dated } = document.body.dataset;
  const page = document.querySelector("link[rel=canonical]")?.href ?? location.origin + location.pathname;
  const state = location.search + (location.hash.includes("=") ? location.hash : "");
  return { credit: `${site}, results to ${dated}`, link: page + state };
}

function textOf(node) {
  const copy = node.cloneNode(true);
  copy.querySelectorAll(".unseen").forEach((part) => part.remove());
  return copy.textContent.replace(/\s+/g, " ").trim();
}

// Every column, whether or not a phone shows it, and the rows in the order on show.
function readTable(figure) {
  const shown = [...figure.querySelector("table").rows].filter((row) => row.getClientRects().length);
  const cells = shown.map((row) => [...row.cells]);
  const texts = cells.map((row) => row.map(textOf));
  const filled = [...cells[0].keys()].filter((column) => texts.slice(1).some((row) => row[column]));
  return {
    rows: texts.map((row) => filled.map((column) => row[column])),
    left: filled.map((column) => cells.some((row) => row[column].matches(".words, [scope=row]"))),
    note: [...figure.querySelectorAll(":scope > .note")].map(textOf).join(" "),
  };
}

async function copyText(box, format, text) {
  const [shown, status] = [box.querySelector("textarea"), box.querySelector("[role=status]")];
  shown.value = text;
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = `${format} copied.`;
  } catch {
    shown.select();
    status.textContent = `${REFUSED} It is selected for you to copy.`;
  }
}

function button(label, onclick) {
  return element("button", { type: "button", className: "button", onclick }, label);
}

function textPart(table) {
  const copy = (format) => button(format, () => copyText(box, format, tableSnippet(format, table)));
  const box = element("div", { className: "share" },
    element("p", { className: "buttons" }, ...TABLE_FORMATS.map(copy)),
    element("textarea", { readOnly: true, rows: 6, wrap: "off", ariaLabel: "The table as text", value: tableSnippet("Plain text", table) }),
    element("p", { className: "note", role: "status" }, "Pick a format to copy the table."));
  return box;
}

function imagePart(subject, about) {
  const status = element("p", { className: "note", role: "status" }, "Drawing the image…");
  const box = element("div", { className: "share" }, status);

  async function copy(canvas) {
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": new Promise((done) => canvas.toBlob(done)) })]);
      status.textContent = "Image copied.";
    } catch {
      status.textContent = `${REFUSED} Save it instead.`;
    }
  }

  function offer(canvas) {
    const href = canvas.toDataURL();
    const name = `${about.title.slice(0, 60)} ${document.body.dataset.dated}`.toLowerCase().match(/[\p{L}\p{N}]+/gu).join("-");
    const save = element("a", { className: "button", href, download: `${name}.png` }, "Save image");
    status.textContent = "It carries its date and address, and will not change.";
    box.prepend(element("p", { className: "buttons" }, save, button("Copy image", () => copy(canvas))));
    box.append(element("img", { src: href, alt: `${about.title} (${about.credit})` }));
  }

  import("./picture.js")
    .then(({ picture }) => picture(subject, about))
    .then(offer)
    .catch(() => (status.textContent = "This browser could not draw the image."));
  return box;
}

// "Chances" says little once it has left its page.
function fullTitle(subject) {
  const [title, page] = [subject.dataset.title, document.querySelector("h1")?.textContent.trim()];
  return !page || title.includes(page) || !subject.matches(".table") ? title : `${page}${page.endsWith("?") ? "" : ":"} ${title}`;
}

async function openDialog(opener) {
  const subject = opener.closest("[data-title]:not(.share)") ?? opener.closest("#share").querySelector(".card");
  const about = { title: fullTitle(subject), ...source() };
  const asText = opener.dataset.action === "copy-table";
  const close = element("button", { type: "button", ariaLabel: "Close", onclick: () => dialog.close() }, "×");
  const dialog = element("dialog", { className: "sheet", ariaLabel: `Share: ${about.title}` },
    element("div", {},
      element("header", {}, element("h2", {}, asText ? "Copy this table" : "Share as an image"), close),
      asText ? textPart({ ...about, ...readTable(subject) }) : "",
      imagePart(subject, about)));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  await (styled ??= new Promise((done) =>
    document.head.append(element("link", { rel: "stylesheet", href: new URL("static/share.css", root), onload: done, onerror: done }))));
  if (document.querySelector("dialog.sheet")) return;
  document.body.append(dialog);
  dialog.showModal();
}

// A frame cannot grow to fit, so it is told how tall the page is in each kind of blog's column.
async function heightsOf(src) {
  const frame = element("iframe", { src, style: "position:fixed;visibility:hidden;border:0;height:400vh" });
  await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  const heights = COLUMNS.map((width) => {
    frame.width = width;
    return Math.ceil(frame.contentDocument?.querySelector("main")?.getBoundingClientRect().bottom ?? USUAL_HEIGHT) + SPARE_HEIGHT;
  });
  frame.remove();
  return heights;
}

export function pageText(box, format, heights) {
  const whole = (address) => address && new URL(address, location.href).href;
  const { card, embed } = box.dataset;
  return pageSnippet(format, { ...box.dataset, ...source(), card: whole(card), embed: whole(embed), heights });
}

export async function press(pressed) {
  const { format } = pressed.dataset;
  if (!format) return openDialog(pressed);
  const box = pressed.closest(".share");
  return copyText(box, format, pageText(box, format, format === "Embed" && (await heightsOf(box.dataset.frame))));
}
