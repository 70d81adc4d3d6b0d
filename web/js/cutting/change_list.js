/**
 * The list of what a cut leaves out of its pieces and changes in them.
 *
 * @import { Change, Draft, EventRef } from "theater/cutting/draft.js"
 * @import { Gap } from "theater/cutting/requests.js"
 */
import { button, make, setText } from "theater/page/dom.js";
import { clock, counted } from "theater/page/wording.js";

/** Say in a few words what is changed about a line, apart from its words. @param {Change} change */
export const describeChange = ({ text, emotion, hold, shot }) =>
  [text && "reworded", emotion, hold && `held ${hold} s`, shot?.replace(":", " on ")].filter(Boolean).join(", ");

/** @type {(what: string, words: string, ...tools: HTMLElement[]) => HTMLElement} */
const row = (what, words, ...tools) =>
  make("li", "", make("b", "", what), Object.assign(make("span", "words", words), { title: words }), ...tools);

/** @type {(event: EventRef) => string} */
const labelOf = ({ label, id }) => label ?? `#${id}`;

/** Shows in its `element` the lines that are dropped by hand, edited, or dropped to fit. */
export class ChangeList {
  #summary = make("summary", "");
  #list = make("ul", "");
  element = /** @type {HTMLDetailsElement} */ (make("details", "changes", this.#summary, this.#list));
  /** @type {Gap[]} */
  #gaps = [];
  #draft;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    this.element.ontoggle = () => this.element.open && this.element.scrollIntoView({ block: "nearest" });
    draft.addEventListener("change", () => this.#draw());
    this.#draw();
  }

  /** Show what fitting drops. The list opens when there first is some. @param {Gap[]} gaps */
  showGaps(gaps) {
    if (gaps.length && !this.#gaps.length) this.element.open = true;
    this.#gaps = gaps;
    this.#draw();
  }

  #draw() {
    const draft = this.#draft;
    const drops = draft.contents.drops.filter((event) => event.label !== "" && draft.holds(event));
    const edits = draft.contents.edits.filter((event) => draft.holds(event));
    /** @type {(words: string, event: EventRef, undo: () => void) => HTMLElement} */
    const undoer = (words, event, undo) => button(words, `${words}: ${labelOf(event)}`, undo);
    this.#list.replaceChildren(
      ...this.#gaps.map(({ seconds, text }) => row(`${clock(Math.ceil(seconds))} dropped to fit`, text)),
      ...edits.map((event) =>
        row(
          describeChange(event.change),
          event.change.text ?? labelOf(event),
          undoer("As played", event, () => draft.edit(event, {})),
        )
      ),
      ...drops.map((event) => row("dropped", labelOf(event), undoer("Keep", event, () => draft.toggleDrop(event)))),
    );
    const counts = [
      edits.length && `${counted(edits.length, "line")} edited`,
      drops.length && `${counted(drops.length, "line")} dropped`,
      this.#gaps.length && `${counted(this.#gaps.length, "passage")} dropped to fit`,
    ];
    setText(this.#summary, counts.filter(Boolean).join(" · "));
    this.element.hidden = !this.#list.children.length;
  }
}
