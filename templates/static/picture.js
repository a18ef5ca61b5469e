// Draws a table, chart or card as a PNG with its date and address, in the light theme.
//
// A copy is laid out in a frame of its own, so that a phone and a desktop make the same picture.
// The browser then draws that frame's document as an SVG image, which may load no other file.

import { element, fetched } from "./site.js";

const WIDTH = 560;
const SCALE = 2;
const MOST_PIXELS = 16e6; // Safari's limit for a canvas
const LONGEST_LINK = 160; // Nobody types a season of picks from a picture.
const LEFT_OUT = "button:not(th *), .buttons, .more";
const STYLE = `
  :root { color-scheme: light; --deepest: 78%; }
  body { padding: 20px 24px 16px; }
  .scroll { overflow: visible; background: none; }
  .picture-credit { margin-top: 12px; padding-top: 8px; border-top: 1px solid var(--rule); font-size: 14px; overflow-wrap: anywhere; }
  .picture-credit b { display: block; }`;

async function asData(address) {
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetched(address)).blob());
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

async function withFonts({ href }) {
  let css = await (await fetched(href)).text();
  for (const [whole, font] of css.matchAll(/url\(([^)]+\.woff2)\)/g)) {
    css = css.replace(whole, `url(${await asData(new URL(font, href))})`);
  }
  return css.replace(/font-display:\s*optional/g, "font-display: block");
}

async function copyOf(subject, title) {
  let copy = subject.cloneNode(true);
  if (subject.matches("img")) Object.assign(copy, { src: await asData(subject.src), loading: "eager" });
  copy.querySelectorAll(LEFT_OUT).forEach((part) => part.remove());
  copy.querySelectorAll(".minor").forEach((cell) => cell.classList.remove("minor"));
  if (subject.matches("figure")) {
    copy.querySelector("figcaption")?.remove();
    copy.prepend(element("figcaption", {}, title));
  }
  // Its ancestors come too, without their boxes, since styles may depend on them.
  for (let outer = subject.parentElement; outer !== document.body; outer = outer.parentElement) {
    const shell = outer.cloneNode();
    shell.style.setProperty("display", "contents", "important");
    shell.append(copy);
    copy = shell;
  }
  return copy;
}

async function measured(frame) {
  const page = frame.contentDocument;
  const overflow = () => Math.max(0, ...[...page.querySelectorAll(".scroll")].map((box) => box.scrollWidth - box.clientWidth));
  await Promise.all([...page.fonts].map((font) => font.load()));
  await Promise.all([...page.images].map((image) => image.decode()));
  let width = WIDTH;
  // Padding grows with the width, so one step may not be enough.
  for (let step = 0; step < 4 && overflow(); step++) frame.style.width = `${(width += overflow() + 16)}px`;
  return [width, Math.ceil(page.body.getBoundingClientRect().height)];
}

export async function picture(subject, { title, credit, link }) {
  const sheets = await Promise.all([...document.querySelectorAll("link[rel=stylesheet]")].map(withFonts));
  const copy = await copyOf(subject, title);
  const frame = element("iframe", { style: `position:fixed;visibility:hidden;border:0;width:${WIDTH}px`, srcdoc: "" });
  await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
  try {
    const page = frame.contentDocument;
    const where = (link.length > LONGEST_LINK ? link.split("#")[0] : link).replace(/^https?:\/\//, "");
    page.head.append(element("style", {}, sheets.join("\n") + STYLE));
    page.body.append(copy, element("p", { className: "picture-credit" }, element("b", {}, credit), where));
    const [width, height] = await measured(frame);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
      `<foreignObject width="100%" height="100%">${new XMLSerializer().serializeToString(page.documentElement)}</foreignObject></svg>`;
    const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / (width * height)));
    const canvas = element("canvas", { width: width * scale, height: height * scale });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
  } finally {
    frame.remove();
  }
}
