/** The plays page. */

/** Draw the page. @param {HTMLElement} main */
export function draw(main) {
  main.replaceChildren();
}
