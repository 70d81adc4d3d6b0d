/**
 * A text box with numbered lines, some of which are marked with a message.
 *
 * A real textarea lies over a copy of its lines that wraps in the same way, and that copy has the numbers and marks.
 *
 * @typedef {{line: number | null, kind: "fault" | "doubt" | "unstaged", message: string}} Mark
 */
import { make, setText } from "theater/page/dom.js";
import { element } from "theater/studio/controls.js";

export class Editor {
  box = element("textarea", { spellcheck: false, autocapitalize: "off" });
  #copy = element("div", { className: "lines", ariaHidden: "true" });
  #scroller = make("div", "editor", make("div", "", this.#copy, this.box));
  #message = element("p", { className: "at-caret", role: "status" });
  /** The editor, and under it the whole message for the line that the caret is on. */
  elements = [this.#scroller, this.#message];
  /** @type {string[]} */
  #lines = [];

  /** @param {() => void} oninput */
  constructor(oninput) {
    this.box.oninput = () => {
      this.#copyLines();
      oninput();
    };
    for (const type of ["selectionchange", "keyup", "click"]) this.box.addEventListener(type, () => this.#explain());
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    if (text !== this.box.value) this.box.value = text;
    this.#copyLines();
  }

  /**
   * Mark these lines, and no others. A mark moves with its line as the text is edited.
   * @param {Mark[]} marks
   * @param {string} checked The text that their numbers are for, which may have been edited since.
   */
  mark(marks, checked) {
    for (const row of this.#copy.querySelectorAll("[data-kind]")) {
      row.removeAttribute("data-kind");
      row.removeAttribute("data-message");
    }
    for (const { line, kind, message } of marks) {
      const row = line && /** @type {HTMLElement} */ (this.#copy.children[this.#indexNow(line, checked)]);
      if (!row) continue;
      row.dataset.kind ??= kind;
      row.dataset.message = `${row.dataset.message ?? ""} ${message}`.trim();
    }
    this.#explain();
  }

  /** Put the caret at a line, in the middle of the view. @param {number} line @param {string} checked As for `mark`. */
  goTo(line, checked) {
    const index = Math.min(this.#indexNow(line, checked), this.#lines.length - 1);
    const start = this.#lines.slice(0, index).reduce((sum, each) => sum + each.length + 1, 0);
    this.box.setSelectionRange(start, start);
    this.box.focus({ preventScroll: true });
    const row = /** @type {HTMLElement} */ (this.#copy.children[index]);
    this.#scroller.scrollTop = row.offsetTop - this.#scroller.clientHeight / 2;
    this.#scroller.scrollIntoView({ block: "nearest" });
    this.#explain();
  }

  /** Show the first line. */
  rewind() {
    this.box.setSelectionRange(0, 0);
    this.#scroller.scrollTop = 0;
  }

  /** Find where a line of an earlier text is now. @param {number} line @param {string} earlier */
  #indexNow(line, earlier) {
    if (earlier === this.text) return line - 1;
    const old = earlier.split("\n");
    const [, tail] = sameEnds(old, this.#lines);
    const moved = line - 1 + this.#lines.length - old.length;
    if (line > old.length - tail) return moved;
    const same = this.#lines.flatMap((text, index) => text === old[line - 1] ? [index] : []);
    return same.sort((a, b) => Math.abs(a - line + 1) - Math.abs(b - line + 1))[0] ?? line - 1;
  }

  /** Bring the copy up to date, touching only the lines that differ, so that a long script stays quick. */
  #copyLines() {
    const lines = this.text.split("\n");
    const [head, tail] = sameEnds(this.#lines, lines);
    const rows = this.#copy.children;
    for (let index = this.#lines.length - tail - 1; index >= head; index--) rows[index].remove();
    const added = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) added.append(make("div", "", line));
    this.#copy.insertBefore(added, rows[head] ?? null);
    this.#lines = lines;
  }

  #explain() {
    const index = this.text.slice(0, this.box.selectionStart).split("\n").length - 1;
    const row = /** @type {HTMLElement | undefined} */ (this.#copy.children[index]);
    this.#copy.querySelector(".here")?.classList.remove("here");
    row?.classList.add("here");
    this.#message.dataset.kind = row?.dataset.kind ?? "";
    setText(this.#message, row?.dataset.message ? `Line ${index + 1}: ${row.dataset.message}` : "");
  }
}

/**
 * Count the lines that two texts share at their start, and at their end.
 * @param {string[]} one
 * @param {string[]} other
 */
function sameEnds(one, other) {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}
