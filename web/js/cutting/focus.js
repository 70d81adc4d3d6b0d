/** Keep the keyboard's place in a panel whose parts are drawn again, hidden or disabled. */

/** Say whether an element is still on the screen, and can be used. @param {HTMLElement} element */
const isUsable = (element) => element.getClientRects().length > 0 && !element.matches(":disabled");

/** Focus an element that need not be a control, so that Tab goes on from it. @param {HTMLElement} element */
export function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * Whenever the focused part of a panel goes away, give the focus to the nearest part that was round it.
 * @param {HTMLElement} panel
 */
export function keepFocusIn(panel) {
  /** What last had the focus, and then each element round it. @type {HTMLElement[]} */
  let path = [];
  panel.addEventListener("focusin", (event) => {
    path = /** @type {HTMLElement[]} */ (event.composedPath());
    path.length = path.indexOf(panel) + 1;
  });
  new MutationObserver(() => {
    if (document.activeElement !== document.body && document.activeElement !== path[0]) path = []; // it has moved on
    const nearest = path.find(isUsable);
    if (nearest && nearest !== path[0]) focusOn(nearest);
  }).observe(panel, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
}
