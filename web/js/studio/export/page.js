/**
 * The export page: make a take or a cut into a film, an upright clip, a loop, a thumbnail or a page.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { About } from "theater/studio/export/kinds.js"
 */
import { link, make, setText } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";
import { element, setPageTitle } from "theater/studio/controls.js";
import { takeChooser } from "theater/studio/export/chooser.js";
import { ExportForm } from "theater/studio/export/form.js";
import { Preview } from "theater/studio/export/preview.js";
import { Queue } from "theater/studio/export/queue.js";
import { Screen } from "theater/studio/export/screen.js";
import { Shelf } from "theater/studio/export/shelf.js";
import { status } from "theater/studio_bar/status.js";

/** What came with an event. @param {Event} event */
const detailOf = (event) => /** @type {CustomEvent} */ (event).detail;

/**
 * Make the queue and the list of finished exports, and have them put what they show on the screen.
 * @param {string | null} take
 * @param {Screen} screen
 */
function results(take, screen) {
  const [queue, shelf] = [new Queue(take), new Shelf(take)];
  /** The export that has just been finished, until it is listed. @type {string | undefined} */
  let awaited;
  queue.addEventListener("made", (event) => {
    awaited = detailOf(event);
    shelf.refresh();
  });
  shelf.addEventListener("change", () => {
    if (!shelf.exports.some(({ id }) => id === screen.shown?.id)) screen.clear();
    const made = shelf.exports.find(({ id }) => id === awaited);
    if (!made) return;
    awaited = undefined;
    screen.show(made);
  });
  shelf.addEventListener("show", (event) => {
    screen.show(detailOf(event));
    /** @type {HTMLElement} */ (screen.element.querySelector("video, a")).focus({ preventScroll: true });
    screen.element.scrollIntoView({ block: "nearest" });
  });
  shelf.refresh();
  return { queue, shelf };
}

/** Draw the page with no take: the takes to choose from, and every export. @param {HTMLElement} main @param {string} why */
function drawChooser(main, why) {
  const screen = new Screen();
  const { queue, shelf } = results(null, screen);
  setPageTitle("Export");
  const heading = make("header", "", make("h1", "", "Export"), make("p", "", `${why} Choose a take or a cut.`.trim()));
  main.replaceChildren(heading, queue.element, screen.element, takeChooser(), shelf.element);
}

/** Make the caution that shows for as long as the studio is recording this take. @param {string} take */
function liveCaution(take) {
  const words = "This take is still being recorded. An export has only what has been played so far.";
  const caution = element("p", { className: "hint caution", role: "status" });
  status.addEventListener("change", () => {
    const recording = status.report?.jobs.find(({ kind, details }) => kind === "take" && details.take === take);
    setText(caution, recording?.state === "running" && !status.refusal ? words : "");
  });
  return caution;
}

/** Draw the page for one take. @param {HTMLElement} main @param {string} take @param {About} about */
function drawTake(main, take, about) {
  const preview = new Preview(take, about.seconds);
  const [form, screen] = [new ExportForm(take, about, preview), new Screen(preview.element)];
  const { queue, shelf } = results(take, screen);
  form.element.prepend(liveCaution(take));
  form.addEventListener("chosen", () => screen.clear());
  form.addEventListener("started", (event) => {
    screen.clear();
    queue.reveal(detailOf(event));
  });
  status.addEventListener("back", () => form.complain(""));
  setPageTitle(`Export ${about.title}`);
  const watch = withQuery("./", { take });
  const links = [link("Watch", watch), link("Cut", `${watch}#transcript`), link("Another take", "export")];
  main.replaceChildren(
    make("header", "", make("h1", "", `Export ${about.title}`), make("p", "", ...links)),
    make("div", "bench", form.element, make("div", "beside", screen.element, queue.element)),
    shelf.element,
  );
}

/** Draw the page. @param {HTMLElement} main */
export async function draw(main) {
  const take = new URLSearchParams(location.search).get("take");
  if (!take) return drawChooser(main, "");
  main.replaceChildren(make("h1", "", "Export"));
  /** @type {About & Refusal} */
  const about = await ask(withQuery("studio/exports/take", { take }));
  if (!about.fault) drawTake(main, take, about);
  else if (about.status === 400) drawChooser(main, about.fault);
  else status.addEventListener("back", () => draw(main), { once: true });
}
