/** The pieces that reports are made of. Text is only ever text. */
import { button, byId, make, setText } from "theater/page/dom.js";

/** @typedef {Node | string} Content */

/** @param {string} name */
export const titled = (name) => name.replaceAll("-", " ").replace(/(?<=^| )\p{L}/gu, (letter) => letter.toUpperCase());

/** @param {number | null} cost */
export const money = (cost) => cost === null ? "cost unknown" : `$${cost.toFixed(cost && cost < 0.1 ? 3 : 2)}`;

/** @param {number} n */
export const signed = (n) => n < 0 ? `−${-n}` : `+${n}`;

/** @param {string} title @param {string} line */
export function headline(title, line) {
  setText(byId("heading"), title);
  setText(byId("welcome"), line);
}

/** @param {string} title @param {Content[]} content */
export const card = (title, ...content) => make("section", "card", make("h2", "", title), ...content);

/** @param {Content[]} content */
export const faint = (...content) => make("p", "faint", ...content);

/** @param {string} text @param {() => unknown} onclick */
export const ticket = (text, onclick) => Object.assign(button(text, "", onclick), { className: "ticket" });

/** @template {HTMLElement | SVGElement} E @param {string} hue A colour's name in `report.css`. @param {E} element */
export function tinted(hue, element) {
  element.style.setProperty("--hue", `var(--${hue})`);
  return element;
}

/** A heading that starts with `>` is set to the right. @param {string[]} headings @param {Content[][]} rows */
export function table(headings, rows) {
  /** @type {(tag: string, cells: Content[]) => HTMLElement} */
  const row = (tag, cells) =>
    make("tr", "", ...cells.map((cell, i) => make(tag, headings[i].startsWith(">") ? "figure" : "", cell)));
  const names = headings.map((heading) => heading.replace(/^>/, ""));
  const head = names.some(Boolean) ? [make("thead", "", row("th", names))] : [];
  return make(
    "div",
    "scrolls",
    make("table", "", ...head, make("tbody", "", ...rows.map((cells) => row("td", cells)))),
  );
}

/** Round numbers that span a range, about so many of them. @param {number} low @param {number} high @param {number} count */
export function ticks(low, high, count) {
  const rough = (high - low || 1) / count;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.max(Math.ceil(high / step), Math.floor(low / step) + 1)];
  return Array.from({ length: last - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(10)));
}
