/**
 * List the user's plays, the deleted ones and the bundled ones.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Entry } from "theater/studio/plays/cards.js"
 * @typedef {{entry: string, name: string, title: string}} Deleted A play in the bin.
 * @typedef {{plays: Entry[], deleted: Deleted[], bin: string}} Stock `bin` is the folder that has the deleted plays.
 */
import { make } from "theater/page/dom.js";
import { ask } from "theater/page/studio.js";
import { tell, toast } from "theater/page/toast.js";
import { element, filler } from "theater/studio/controls.js";
import { playCard } from "theater/studio/plays/cards.js";

/** Make the shelves. @param {() => Promise<void>} refresh Has the plays listed, and shown, again. */
export function playShelves(refresh) {
  const [own, rows, bundled, where] = [make("div", ""), make("ul", ""), make("ul", "cards"), make("p", "hint")];
  const [fillOwn, fillRows, fillBundled] = [own, rows, bundled].map(filler);
  const bin = make("details", "sheet deleted", make("summary", "", "Deleted plays"), rows, where);
  const shelves = make("div", "shelves", make("h2", "", "Your plays"), own, bin);
  shelves.append(make("h2", "", "Plays that come with the theater"), bundled);
  document.body.append(toast);
  /** @type {Deleted[]} */
  let deleted = [];
  /** Counts the times that every card has had to be made afresh. */
  let edition = 0;

  /** Say that a play has been deleted, and offer to undo that. @param {string} entry */
  async function tellDeleted(entry) {
    await refresh();
    const play = deleted.find((each) => each.entry === entry);
    if (play) tell(`Deleted “${play.title}”. Its takes are kept, and still play.`, () => putBack(play));
  }

  /** @param {Deleted} play */
  async function putBack({ entry, name, title }) {
    const back = /** @type {{name: string} & Refusal} */ (await ask("studio/plays/put-back", { entry }));
    await refresh();
    const renamed = back.name === name ? "" : ` Another has its folder's name, so that is now “${back.name}”.`;
    tell(back.fault ?? `“${title}” is back.${renamed}`);
    if (!back.fault) own.querySelector(`[data-play="${CSS.escape(back.name)}"]`)?.querySelector("a")?.focus();
  }

  /** @param {Deleted} play */
  function deletedRow(play) {
    const back = element("button", { textContent: "Put back", ariaLabel: `Put back ${play.title}` });
    // The second half of a double click would land on the next row's button.
    back.onclick = ({ detail }) => detail < 2 ? putBack(play) : undefined;
    return make("li", "", make("bdi", "", play.title), back);
  }

  return {
    element: shelves,
    tellDeleted,
    /** Have the next `show` make every card afresh. */
    forget: () => edition++,
    /** @param {Stock} stock */
    show(stock) {
      deleted = stock.deleted;
      const [mine, theirs] = [false, true].map((wanted) => stock.plays.filter((each) => each.bundled === wanted));
      /** @param {Entry[]} plays */
      const cards = (plays) => plays.map((play) => playCard(play, tellDeleted));
      const none = make("p", "none", "None yet. Start one, or make your own copy of a play below.");
      fillOwn([mine, edition], () => [mine.length ? make("ul", "cards", ...cards(mine)) : none]);
      fillBundled([theirs, edition], () => cards(theirs));
      fillRows(deleted, () => deleted.map(deletedRow));
      bin.hidden = !deleted.length;
      where.textContent = `They are kept in the folder ${stock.bin}. To be rid of them for good, delete it.`;
    },
  };
}
