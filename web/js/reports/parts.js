/** The pieces that reports are made of. Text is only ever text. */
import { button, byId, make, setText } from "theater/page/dom.js";

/** @typedef {Node | string} Content */

/** Write an id as a title: `the-wall` is "The Wall". @param {string} name */
export const titled = (name) => name.replaceAll("-", " ").replace(/(?<=^| )\p{L}/gu, (letter) => letter.toUpperCase());

/** Write dollars, with a third decimal place for a small sum. @param {number | null} cost */
export const money = (cost) => cost === null ? "cost unknown" : `$${cost.toFixed(cost && cost < 0.1 ? 3 : 2)}`;

/** Write a number with its plus or minus. @param {number} n */
export const signed = (n) => n < 0 ? `−${-n}` : `+${n}`;

/** Set the page's heading and the line under it. @param {string} title @param {string} line */
export function headline(title, line) {
  setText(byId("heading"), title);
  setText(byId("welcome"), line);
}

/** Make a paper card with a title. @param {string} title @param {Content[]} content */
export const card = (title, ...content) => make("section", "card", make("h2", "", title), ...content);

/** Make a paragraph in faint type. @param {Content[]} content */
export const faint = (...content) => make("p", "faint", ...content);

/** Make a button that looks like a ticket. @param {string} text @param {() => unknown} onclick */
export const ticket = (text, onclick) => Object.assign(button(text, "", onclick), { className: "ticket" });

/**
 * Give an element a colour, and return it.
 * @template {HTMLElement | SVGElement} E
 * @param {string} hue A colour's name in `report.css`.
 * @param {E} element
 */
export function tinted(hue, element) {
  element.style.setProperty("--hue", `var(--${hue})`);
  return element;
}

/**
 * Make a table. A column whose heading starts with `>` is set to the right.
 * @param {string[]} headings
 * @param {Content[][]} rows
 */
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

/**
 * Choose about `count` round numbers that span a range, for an axis.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
export function ticks(low, high, count) {
  const rough = (high - low || 1) / count;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.max(Math.ceil(high / step), Math.floor(low / step) + 1)];
  return Array.from({ length: last - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(10)));
}
