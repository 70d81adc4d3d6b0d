/** Make the transcript's lines one stop for the Tab key, and let the arrow keys go from one to the next. */
import { isShortcut } from "theater/page/dom.js";

/** Say whether a row is showing. @param {HTMLElement | undefined} item */
const isShown = (item) => Boolean(item?.offsetParent);

/** Let Tab reach a row's own buttons, or make it pass them by. @param {HTMLElement} item @param {boolean} isStop */
function setStop(item, isStop) {
  for (const button of item.querySelectorAll("button")) {
    if (!button.closest("form")) button.tabIndex = isStop ? 0 : -1;
  }
}

/** Keeps the buttons of just one row of a list within the Tab key's reach. */
export class LineFocus {
  /** @type {HTMLElement | undefined} */
  #stop;
  #list;
  #items;

  /** @param {HTMLElement} list Its rows must all be there. One with no button is passed over. */
  constructor(list) {
    this.#list = list;
    this.#items = [...list.querySelectorAll("li")].filter((item) => item.querySelector("button"));
    for (const item of this.#items) setStop(item, false);
    list.addEventListener("keydown", (key) => this.#press(key));
  }

  /** Make this row the stop. With none, or one that a filter hides, it is the first line. @param {HTMLElement} [item] */
  stopAt(item) {
    const isFiltered = this.#list.classList.contains("starred");
    const lines = this.#items.filter((each) => each.dataset.id && (!isFiltered || each.classList.contains("star")));
    const stop = lines.find((each) => each === item) ?? lines[0] ?? this.#items[0];
    if (this.#stop) setStop(this.#stop, false);
    if (stop) setStop(stop, true);
    this.#stop = stop;
  }

  /** Move the focus to the row that a key asks for. @param {KeyboardEvent} key */
  #press(key) {
    if (!isShortcut(key) || !["ArrowUp", "ArrowDown", "Home", "End"].includes(key.key)) return;
    key.preventDefault();
    const shown = this.#items.filter(isShown);
    const here = shown.findIndex((item) => item.contains(document.activeElement));
    const index = { ArrowUp: here - 1, ArrowDown: here + 1, Home: 0, End: shown.length - 1 }[key.key];
    shown[index ?? here]?.querySelector("button")?.focus();
  }
}
