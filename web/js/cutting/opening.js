/**
 * Open a saved cut as the draft, and offer the way back to any unsaved draft that made way for it.
 *
 * @import { Draft, Version } from "theater/cutting/draft.js"
 * @import { Opened } from "theater/cutting/requests.js"
 */
import { sameSource } from "theater/cutting/draft.js";
import { button, make } from "theater/page/dom.js";
import { counted } from "theater/page/wording.js";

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

  /**
   * If the page plays a saved cut, make that the draft, unless it is already or the user has chosen otherwise. If it
   * plays a take, have a draft of that play.
   */
  openUnasked() {
    if (!this.#opened?.document) this.#draft.turnToThisPlay();
    else if (this.#opened.digest !== this.#draft.contents.declined) this.#open();
  }

  /** Make the saved cut the draft, with any changes to it that have not been saved. */
  #open() {
    const [{ document, digest } = {}, draft] = [this.#opened, this.#draft];
    if (!document || !digest) return;
    /** Say whether a draft is of this save of the cut, and its takes have not gone since. @param {Version} version */
    const isOfIt = (version) => {
      const [had, has] = [version, document].map(({ pieces }) => pieces.filter((piece) => "take" in piece));
      const hasItsTakes = !had.length || had.some((one) => has.some((other) => sameSource(one, other)));
      return version.saved[document.name] === digest && hasItsTakes;
    };
    if (isOfIt(draft.contents)) return;
    const aside = draft.contents.aside.findIndex(isOfIt);
    if (aside < 0) draft.open(document, digest);
    else draft.bringBack(aside, "");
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
      notices.push(make("p", "", words, button("Open that one", "", () => this.#open())));
    } else if (document && !hasItsTakes) {
      notices.push(
        make("p", "", "Its takes are gone or have changed, so it has only the lines that it was saved with."),
      );
    }
    this.element.replaceChildren(...notices);
  }
}
