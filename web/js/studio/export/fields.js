/** Make the labelled controls of the export form. */
import { make } from "theater/page/dom.js";

/** Make an input. @type {(type: string, properties: object) => HTMLInputElement} */
export const input = (type, properties) => Object.assign(document.createElement("input"), { type }, properties);

/** Make a box for a time. @param {string} name @param {string} label @param {string} value */
export const timeBox = (name, label, value) =>
  input("text", { name, value, ariaLabel: label, className: "time", autocomplete: "off", maxLength: 12 });

/** Put a control under its label. @param {string} words @param {HTMLElement} control */
export function field(words, control) {
  control.ariaLabel = words;
  return make("label", "field", make("span", "", words), control);
}

/** Make a menu. @param {string} name @param {[value: string, words: string][]} choices */
export function menu(name, choices) {
  const select = Object.assign(document.createElement("select"), { name });
  for (const [value, words] of choices) select.add(new Option(words, value));
  return select;
}

/** Make a checkbox with its label. @param {string} name @param {string} words @param {boolean} checked */
export const tick = (name, words, checked) => make("label", "tick", input("checkbox", { name, checked }), words);

/** Make a radio button with its label. @param {string} name @param {string} value @param {(Node | string)[]} words */
export const radio = (name, value, ...words) => make("label", "choice", input("radio", { name, value }), ...words);
