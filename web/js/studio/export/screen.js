/**
 * The framed picture of the export page: a finished export, or else how the chosen one will look.
 *
 * @import { Finished } from "theater/studio/export/finished.js"
 */
import { make } from "theater/page/dom.js";
import { captionOf, mediaOf } from "theater/studio/export/finished.js";

/** Shows the preview, with a finished export in its place when there is one to show. */
export class Screen {
  #picture = make("div", "picture");
  #caption = Object.assign(make("div", "caption"), { role: "status" });
  element = make("section", "sheet screen", this.#picture, this.#caption);
  /** The export whose name and Download button are showing. @type {Finished | undefined} */
  shown;
  #preview;

  /** @param {HTMLElement} [preview] With none, the screen is hidden until it has an export to show. */
  constructor(preview) {
    this.#preview = preview;
    this.clear();
  }

  /** Show a finished export. @param {Finished} made */
  show(made) {
    this.shown = made;
    this.element.hidden = false;
    this.#picture.replaceChildren(mediaOf(made) ?? this.#preview ?? "");
    this.#caption.replaceChildren(...captionOf(made));
  }

  /** Go back to the preview. */
  clear() {
    this.shown = undefined;
    this.element.hidden = !this.#preview;
    if (!this.#preview?.isConnected) this.#picture.replaceChildren(this.#preview ?? "");
    this.#caption.replaceChildren();
  }
}
