/** A list that keeps its newest row in view until the viewer scrolls back, and then offers a way to return. */

/** How many rows are in the page while the list follows, and how many more are added on nearing their top. */
const BATCH = 60;
/** How many pixels from its end a list may be scrolled, and still count as being there. */
const SLACK = 4;

/**
 * Shows a growing or shrinking array as the rows of a scrolling element. Older rows are made only when the viewer
 * scrolls back to them, so a long take costs no more than a short one.
 */
export class FollowingList {
  /** @type {object[]} */
  #items = [];
  /** @type {(item: any) => HTMLElement} */
  #makeRow = () => document.createElement("li");
  /** @type {Map<object, HTMLElement>} The rows that are in the page, by their items. */
  #rows = new Map();
  /** The index of the first item that has a row. */
  #first = 0;
  #following = true;
  /** How far the list was scrolled when that was last looked at. */
  #scrolled = 0;
  #list;
  #wayBack;

  /** @param {HTMLElement} list @param {HTMLElement} wayBack The button that makes it follow again. */
  constructor(list, wayBack) {
    this.#list = list;
    this.#wayBack = wayBack;
    list.addEventListener("scroll", () => this.#noteScroll());
    wayBack.onclick = () => this.follow();
    new ResizeObserver(() => this.#draw()).observe(list);
  }

  /**
   * Show these items. One that is already showing keeps its row, so a click on it is never lost.
   * @template {object} T
   * @param {T[]} items
   * @param {(item: T) => HTMLElement} makeRow
   */
  show(items, makeRow) {
    // After a jump back in time, or a change of list, what the viewer was reading may be gone.
    const kept = items.length >= this.#items.length && items[this.#first] === this.#items[this.#first];
    this.#items = items;
    this.#makeRow = makeRow;
    if (kept) this.#draw();
    else this.follow();
  }

  /** Find an item's row, if that is in the page. @param {object} item */
  rowOf(item) {
    return this.#rows.get(item);
  }

  /** Go to the newest row, and stay with it. */
  follow() {
    this.#following = true;
    this.#draw();
  }

  /** Stop following if the viewer has scrolled back, and start again if they have come to the end. */
  #noteScroll() {
    const list = this.#list;
    const { scrollTop, scrollHeight, clientHeight } = list;
    if (scrollHeight - scrollTop - clientHeight <= SLACK) this.#following = true;
    else if (scrollTop < this.#scrolled) this.#following = false;
    this.#scrolled = scrollTop;
    this.#wayBack.hidden = this.#following;
    if (this.#following || !this.#first || scrollTop > clientHeight) return;
    this.#first = Math.max(this.#first - BATCH, 0);
    this.#draw();
    list.scrollTop = scrollTop + list.scrollHeight - scrollHeight;
    this.#scrolled = list.scrollTop;
  }

  /** Add and remove rows to match the items, and scroll to the end if the list is following. */
  #draw() {
    const list = this.#list;
    if (this.#following) this.#first = Math.max(this.#items.length - BATCH, 0);
    const before = this.#rows;
    const wanted = this.#items.slice(this.#first);
    this.#rows = new Map(wanted.map((item) => [item, before.get(item) ?? this.#makeRow(item)]));
    for (const [item, row] of before) if (!this.#rows.has(item)) row.remove();
    let next = list.firstChild;
    for (const row of this.#rows.values()) {
      if (row === next) next = next.nextSibling;
      else list.insertBefore(row, next);
    }
    this.#wayBack.hidden = this.#following;
    if (!this.#following) return;
    list.scrollTop = list.scrollHeight;
    this.#scrolled = list.scrollTop;
  }
}
