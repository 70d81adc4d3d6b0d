/** Small helpers for making and changing elements. */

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

/**
 * Add a stylesheet of `web/` to the page, and wait for it. This is for styles that a page can open, or be exported,
 * without.
 * @param {string} name
 */
export const loadStyles = (name) =>
  new Promise((onload, onerror) => {
    const href = new URL(`../../${name}`, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
