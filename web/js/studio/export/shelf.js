/**
 * List the finished exports, each with a way to look at it, download it and delete it.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Finished } from "theater/studio/export/finished.js"
 */
import { button, faultLine, link, make, setText } from "theater/page/dom.js";
import { ask } from "theater/page/studio.js";
import { counted, dated } from "theater/page/wording.js";
import { downloadLink, factsOf } from "theater/studio/export/finished.js";
import { status } from "theater/studio_bar/status.js";

/** The list of finished exports. It fires `show`, with one that the user wants to see, and `change`. */
export class Shelf extends EventTarget {
  #heading = Object.assign(make("h2", "", "Finished exports"), { tabIndex: -1 });
  #list = make("ul", "");
  #note = make("p", "hint");
  #fault = faultLine();
  element = make("section", "sheet shelf", this.#heading, this.#list, this.#fault, this.#note);
  /** The exports that are listed, newest first. @type {Finished[]} */
  exports = [];
  /** Each export's row, which is kept from one listing to the next so that it keeps the focus. */
  #rows = /** @type {Map<string, HTMLElement>} */ (new Map());
  #take;
  #asked = 0;

  /** @param {string | null} take The take whose exports to list. Null for those of every take. */
  constructor(take) {
    super();
    this.#take = take;
    status.addEventListener("back", () => this.refresh());
    addEventListener("focus", () => this.refresh()); // another tab may have deleted one
  }

  /** List the exports again. */
  async refresh() {
    const asked = ++this.#asked;
    /** @type {{exports?: Finished[], folder: string} & Refusal} */
    const { exports, folder } = await ask("studio/exports");
    if (!exports || asked < this.#asked) return;
    this.exports = exports.filter(({ take }) => [null, take].includes(this.#take));
    for (const [id, row] of this.#rows) {
      if (this.exports.some((made) => made.id === id)) continue;
      if (row.contains(document.activeElement)) this.#heading.focus();
      row.remove();
      this.#rows.delete(id);
    }
    this.exports.forEach((made, index) => {
      if (this.#rows.has(made.id)) return;
      this.#rows.set(made.id, this.#list.insertBefore(this.#row(made), this.#list.children[index] ?? null));
    });
    const others = exports.length - this.exports.length;
    this.#note.replaceChildren(
      this.exports.length ? `They are kept in ${folder}. ` : `None yet. What you make is kept in ${folder}. `,
      others ? link(`${counted(others, "export")} of other takes`, "export") : "",
    );
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Finished} made */
  #row(made) {
    const when = dated(made.made_at * 1000);
    const show = button("Show", `Show ${made.name}`, () => {
      this.dispatchEvent(new CustomEvent("show", { detail: made }));
    });
    show.hidden = made.kind === "page";
    const actions = make("div", "actions");
    const remove = button("Delete", `Delete ${made.name}`, () => {
      actions.replaceChildren("Delete it for good?", button("Yes, delete", "", () => this.#delete(made)), keep);
      keep.focus();
    });
    const usual = [show, downloadLink(made, "button"), remove];
    const keep = button("Keep", "", () => {
      actions.replaceChildren(...usual);
      remove.focus();
    });
    actions.append(...usual);
    const about = make("div", "", make("p", "", made.name), make("p", "hint", `${factsOf(made)} · ${when}`));
    return make("li", "", about, actions);
  }

  /** @param {Finished} made */
  async #delete({ id }) {
    const { fault = "" } = await ask("studio/exports/delete", { id });
    setText(this.#fault, fault);
    await this.refresh();
  }
}
