/** The small parts that the record page's sheets are made of. */
import { make } from "theater/page/dom.js";

/** Make a name of an id, as "Pyramus dies" of `pyramus-dies`. @param {string} id */
export const titled = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll(/[-_]/g, " ");

/**
 * Make a checkbox or a radio button, in its label.
 * @param {{type?: "radio", name?: string, value?: string, checked: boolean, onchange: () => void}} properties
 * @param {(Node | string)[]} words
 */
export function tick(properties, ...words) {
  const input = document.createElement("input");
  Object.assign(input, { type: "checkbox" }, properties);
  return { input, label: make("label", "tick", input, make("span", "", ...words)) };
}

/** Make a box for the name of a model, which suggests those in the list `#models`. @param {string} label */
export function modelBox(label) {
  const input = Object.assign(document.createElement("input"), { ariaLabel: label, spellcheck: false });
  Object.assign(input, { placeholder: "Its name at OpenRouter", autocapitalize: "none", maxLength: 200 });
  input.setAttribute("list", "models");
  return input;
}

/**
 * Make a function that fills an element, but only if what it shows has changed. So the focus stays where it is.
 * @param {HTMLElement} element
 * @returns {(shown: unknown, children: () => (Node | string)[]) => void}
 */
export function filler(element) {
  let last = "";
  return (shown, children) => {
    if (JSON.stringify([shown]) === last) return;
    last = JSON.stringify([shown]);
    element.replaceChildren(...children());
  };
}
