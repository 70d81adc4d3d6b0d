/** Small helpers for making and changing elements, and for wording numbers. */

/** Find an element that the page is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Find an input that the page is known to have. @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Set an element's text, but only if it has changed: a screen reader announces every write.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Set an attribute, but only if it has changed.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Make an element with a class and children. A string among them is only ever text.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * Make a button. Its title is also its name for screen readers.
 * @param {string} text
 * @param {string} title
 * @param {() => unknown} onclick
 */
export const button = (text, title, onclick) =>
  Object.assign(document.createElement("button"), { textContent: text, title, ariaLabel: title || null, onclick });

/** Say whether a key is pressed in a text box or a form. @param {KeyboardEvent} key */
export const isTyping = ({ target }) =>
  target instanceof Element && Boolean(target.closest('form, textarea, input:is([type="text"], :not([type]))'));

/** Make a line for a fault, which a screen reader announces. */
export const faultLine = () => Object.assign(make("p", "fault"), { role: "alert" });

/** Make a link. @param {string} words @param {string} href */
export const link = (words, href, className = "") => Object.assign(make("a", className, words), { href });

/**
 * Say whether a key press is the page's to act on, and not the browser's or a text box's.
 * @param {KeyboardEvent} key
 */
export const isShortcut = (key) => !(key.ctrlKey || key.metaKey || key.altKey || isTyping(key));

/** Write seconds as `m:ss`. @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** Write an amount of money, as in "$0.25". @param {number} amount */
export const dollars = (amount) => `$${amount.toFixed(2)}`;

/** Write a date and time as this browser's user would. @param {string | number} when */
export const dated = (when) => new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Write a count with its noun, as in "1 run" or "2 runs". @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
