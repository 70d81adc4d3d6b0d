/**
 * The bin: deleted takes, to be put back or deleted for good.
 *
 * @import { Deleted, Shelf } from "theater/lobby/shelf.js"
 */
import { joined } from "theater/lobby/playbill.js";
import { tell } from "theater/page/toast.js";
import { button, make } from "theater/page/dom.js";
import { counted, dated } from "theater/page/wording.js";

/** Take the case, accents and quotation marks out of text. @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f"'“”’]/g, "").toLowerCase();

/** Write how much room deleted takes use. @type {(deleted: Deleted[]) => string} */
const sizeOf = (deleted) =>
  `${Math.max(deleted.reduce((sum, { bytes }) => sum + bytes, 0) / 2 ** 20, 0.1).toFixed(1)} MB`;

/**
 * Have a button ignore the second half of a double click, which lands on whatever has moved into its place.
 * @param {HTMLElement} element
 * @param {() => unknown} act
 */
export function onSingleClick(element, act) {
  element.addEventListener("click", ({ detail }) => detail < 2 && act());
}

/**
 * Bring a take back from the bin, and say so.
 * @param {Shelf} shelf
 * @param {Pick<Deleted, "entry" | "take" | "name">} deleted
 */
export async function putBack(shelf, { entry, take, name }) {
  const answer = /** @type {{take?: string, fault?: string}} */ (await shelf.change("put-back", { entry }));
  const renamed = answer.take === take ? "" : ` Another has taken its place, so it now goes by “${answer.take}”.`;
  tell(answer.fault ?? `“${name || take}” is back.${renamed}`);
  shelf.returning = answer.take;
  shelf.dispatchEvent(new Event("change"));
}

/** Lists the deleted takes on a sheet of paper. */
export class Bin {
  element = Object.assign(make("section", "sheet bin"), { ariaLabel: "The bin", tabIndex: -1, hidden: true });
  #shelf;
  #drawn = "";

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /** List the deleted takes that have every word of `query` in their names, titles or ids. @param {string} query */
  draw(query) {
    const all = this.#shelf.index.bin;
    const words = folded(query).split(" ");
    const shown = all.filter(({ name, title, take }) =>
      words.every((word) => folded(joined([name, title, take])).includes(word))
    );
    const drawn = JSON.stringify([shown, all.length]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const hadFocus = this.element.contains(document.activeElement);
    const hint = !all.length
      ? "The bin is empty. What you delete waits here until you put it back or empty the bin."
      : shown.length
      ? `${sizeOf(shown)} in all. Nothing leaves the bin until you put it back or delete it for good.`
      : "Nothing in the bin has that in its name.";
    const emptying = all.length && shown.length === all.length
      ? [button("Empty the bin", "", () => this.#destroy(all))]
      : [];
    this.element.replaceChildren(
      make("h2", "", "The bin"),
      make("header", "", make("p", "hint", hint), ...emptying),
      make("ul", "", ...shown.map((deleted) => this.#row(deleted))),
    );
    if (hadFocus) this.element.focus();
  }

  /** @param {Deleted} deleted */
  #row(deleted) {
    const { name, take, title, when } = deleted;
    const about = joined([title, name && take, when && `deleted ${dated(when)}`, sizeOf([deleted])]);
    const back = Object.assign(make("button", "main", "Put back"), { ariaLabel: `Put back ${name || take}` });
    onSingleClick(back, () => putBack(this.#shelf, deleted));
    return make(
      "li",
      "",
      make("div", "", make("bdi", "", name || take), make("p", "hint", about)),
      back,
      button("Delete for good", `Delete for good: ${name || take}`, () => this.#destroy([deleted])),
    );
  }

  /** Delete these for good, if the user is sure. @param {Deleted[]} doomed */
  async #destroy(doomed) {
    const what = doomed.length === 1 ? `“${doomed[0].name || doomed[0].take}”` : counted(doomed.length, "take");
    if (!confirm(`Delete ${what} for good? This cannot be undone.`)) return;
    const { fault } = await this.#shelf.change("empty", { entries: doomed.map(({ entry }) => entry) });
    tell(fault ?? `Deleted ${what} for good.`);
  }
}
