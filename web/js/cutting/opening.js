/**
 * Open a saved cut as the draft, and offer the way back to any unsaved draft that made way for it.
 *
 * @import { Draft } from "theater/cutting/draft.js"
 * @import { Opened } from "theater/cutting/requests.js"
 */
import { button, counted, make } from "theater/page/dom.js";

/** Shows in its `element` which drafts there are besides the one in the panel. */
export class Opening {
  element = make("div", "opening");
  #draft;
  #opened;

  /** @param {Draft} draft @param {Opened | undefined} opened What this page plays. */
  constructor(draft, opened) {
    this.#draft = draft;
    this.#opened = opened;
    draft.addEventListener("change", () => this.#draw());
    this.#draw();
  }

  /** Whether the page plays a saved cut, and the draft is that cut or has been made from it. */
  get isOpen() {
    return Boolean(this.#opened?.document && Object.hasOwn(this.#draft.contents.saved, this.#opened.document.name));
  }

  /** If the page plays a saved cut, make that the draft, unless it is already or the user has chosen otherwise. */
  openUnasked() {
    const [{ document, digest } = {}, { saved, declined }] = [this.#opened, this.#draft.contents];
    if (!document || !digest || digest === declined) return;
    if (saved[document.name] !== digest) this.#draft.open(document, digest);
  }

  #draw() {
    const [draft, { document, digest = "", has_its_takes: hasItsTakes } = {}] = [this.#draft, this.#opened];
    const notices = draft.contents.aside.map(({ name, pieces }, index) =>
      make(
        "p",
        "",
        make("span", "", `Your unsaved “${name}”, of ${counted(pieces.length, "piece")}, is set aside.`),
        button("Go back to it", "", () => draft.bringBack(index, digest)),
        button("Discard", "", () => confirm(`Discard the unsaved “${name}”?`) && draft.discard(index)),
      )
    );
    if (document && !this.isOpen) {
      const words = make("span", "", `The stage shows “${document.name}”, and this is another cut.`);
      notices.push(make("p", "", words, button("Open that one", "", () => draft.open(document, digest))));
    } else if (document && !hasItsTakes) {
      notices.push(
        make("p", "", "Its takes are gone or have changed, so it has only the lines that it was saved with."),
      );
    }
    this.element.replaceChildren(...notices);
  }
}
