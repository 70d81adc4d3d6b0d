/**
 * The plays page: the user's plays and the bundled ones, beside the sheet that starts another.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Stock } from "theater/studio/plays/shelves.js"
 * @import { Terms } from "theater/studio/plays/start_form.js"
 * @typedef {Stock & Terms & Refusal} Listing
 */
import { make } from "theater/page/dom.js";
import { ask } from "theater/page/studio.js";
import { setPageTitle } from "theater/studio/controls.js";
import { holdDroppedFiles } from "theater/studio/dropping.js";
import { playShelves } from "theater/studio/plays/shelves.js";
import { startSheet } from "theater/studio/plays/start_form.js";
import { writingSheet } from "theater/studio/plays/writing.js";
import { status } from "theater/studio_bar/status.js";

/** @returns {Promise<Listing>} */
const askForPlays = () => ask("studio/plays");

/** Draw the page. @param {HTMLElement} main */
export async function draw(main) {
  setPageTitle("Plays");
  const first = await askForPlays();
  if (first.fault) {
    main.replaceChildren(make("h1", "", "Plays"), make("p", "sheet", first.fault));
    return status.addEventListener("back", () => draw(main), { once: true });
  }

  async function refresh() {
    const listing = await askForPlays();
    if (listing.fault) return;
    start.update(listing);
    shelves.show(listing);
  }
  const shelves = playShelves(refresh);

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
  const starting = make("div", "starting", writing.element, start.element);
  main.replaceChildren(make("h1", "", "Plays"), starting, shelves.element);
  shelves.show(first);
  const deleted = new URLSearchParams(location.search).get("deleted"); // on the play's own page, just now
  if (deleted) {
    history.replaceState(history.state, "", "plays");
    shelves.tellDeleted(deleted);
  }
  status.refresh();
  status.addEventListener("back", () => {
    shelves.forget(); // a card that was asked for meanwhile is blank
    refresh();
  });
  addEventListener("focus", refresh);
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) shelves.forget(); // a play may have been renamed since the page was left
    refresh();
  });
}
