/** The note at the foot of a studio's page that says what has just been done, and offers to undo it. */
import { button, make } from "theater/page/dom.js";

export const toast = Object.assign(make("div", "toast"), { role: "status" });

/** Take the note away. If it had the focus, that goes back to the page's main part. */
function dismiss() {
  const hadFocus = toast.contains(document.activeElement);
  toast.replaceChildren();
  if (hadFocus) document.querySelector("main")?.focus({ preventScroll: true });
}

/**
 * Show a note in place of the last. It stays until it is closed, so that nobody is hurried.
 * @param {string} words
 * @param {() => unknown} [undo] With this the note has an Undo button, which takes the focus.
 */
export function tell(words, undo) {
  const undoing = undo ? [button("Undo", "", () => (dismiss(), undo()))] : [];
  toast.replaceChildren(make("p", "", words), ...undoing, button("×", "Close", dismiss));
  undoing[0]?.focus();
}

toast.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
