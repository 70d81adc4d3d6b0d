/**
 * The plays page: the user's plays and the bundled ones, beside the sheet that starts another.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Entry } from "theater/studio/plays/cards.js"
 * @import { Terms } from "theater/studio/plays/start_form.js"
 * @typedef {{plays: Entry[]} & Terms & Refusal} Listing
 */
import { make } from "theater/page/dom.js";
import { ask } from "theater/page/studio.js";
import { holdDroppedFiles, refill } from "theater/studio/play/controls.js";
import { playCard } from "theater/studio/plays/cards.js";
import { startSheet } from "theater/studio/plays/start_form.js";
import { writingSheet } from "theater/studio/plays/writing.js";
import { status } from "theater/studio_bar/status.js";

/** @returns {Promise<Listing>} */
const askForPlays = () => ask("studio/plays");

/** Draw the page. @param {HTMLElement} main */
export async function draw(main) {
  document.title = "Plays · Hermes Puppet Theater";
  const first = await askForPlays();
  if (first.fault) {
    main.replaceChildren(make("h1", "", "Plays"), make("p", "sheet", first.fault));
    return status.addEventListener("back", () => draw(main), { once: true });
  }
  const shelves = make("div", "shelves");
  let listed = "";

  /** @param {Listing} listing */
  function show(listing) {
    if (listing.fault) return;
    start.update(listing);
    if (listed === JSON.stringify(listing.plays)) return;
    listed = JSON.stringify(listing.plays);
    /** @param {boolean} bundled */
    const shelf = (bundled) =>
      make("ul", "", ...listing.plays.filter((each) => each.bundled === bundled).map(playCard));
    const own = shelf(false);
    const none = make("p", "none", "None yet. Start one, or make your own copy of a play below.");
    const bundled = [make("h2", "", "Plays that come with the theater"), shelf(true)];
    refill(shelves, make("h2", "", "Your plays"), own.children.length ? own : none, ...bundled);
  }
  const refresh = async () => show(await askForPlays());

  let wasWriting = false;
  const writing = writingSheet((job) => {
    const wasHidden = start.element.hidden;
    start.element.hidden = Boolean(job);
    if (wasHidden && !job) start.focus();
    if (wasWriting && job?.state === "done") start.clear();
    wasWriting = job?.state === "running";
    if (job?.details.name) refresh();
  });
  const start = startSheet(first, { onjob: writing.follow, onkey: refresh });
  holdDroppedFiles();
  main.replaceChildren(make("h1", "", "Plays"), make("div", "starting", writing.element, start.element), shelves);
  show(first);
  status.refresh();
  status.addEventListener("back", () => {
    listed = ""; // a card that was asked for meanwhile is blank
    refresh();
  });
  addEventListener("focus", refresh);
  addEventListener("pageshow", refresh);
}
