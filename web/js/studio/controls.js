/** Make the controls of the studio's own pages, and redraw parts of a page without losing the focus. */
import { make } from "theater/page/dom.js";

/**
 * Make an element with these properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Put a control under its label. @param {string} words @param {HTMLElement} control */
export function field(words, control) {
  control.ariaLabel = words; // or a menu's choices would be part of its name
  return make("label", "field", make("span", "", words), control);
}

/**
 * Make a checkbox, or with that `type` a radio button, in its label.
 * @param {Partial<HTMLInputElement>} properties
 * @param {(Node | string)[]} words
 */
export function tick(properties, ...words) {
  const input = element("input", { type: "checkbox", ...properties });
  return { input, label: make("label", "tick", input, make("span", "", ...words)) };
}

/** Name the page in the browser's tab. @param {string} words */
export function setPageTitle(words) {
  document.title = `${words} · Hermes Puppet Theater`;
}

/**
 * Give an element new children, and move the focus to the one that takes the place of whichever had it.
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children
 */
export function refill(parent, ...children) {
  const controls = () =>
    [...parent.querySelectorAll("a, button, summary, input, select")].filter((each) => each.checkVisibility());
  const index = controls().findIndex((each) => each === document.activeElement);
  parent.replaceChildren(...children);
  if (index < 0) return;
  const heir = /** @type {HTMLElement | undefined} */ (controls()[index] ?? controls().at(-1));
  (heir ?? Object.assign(parent, { tabIndex: -1 })).focus();
}

/**
 * Make a function that refills an element, but only if what it shows has changed.
 * @param {HTMLElement} parent
 * @returns {(shown: unknown, children: () => (Node | string)[]) => void}
 */
export function filler(parent) {
  let last = "";
  return (shown, children) => {
    if (JSON.stringify([shown]) === last) return;
    last = JSON.stringify([shown]);
    refill(parent, ...children());
  };
}
