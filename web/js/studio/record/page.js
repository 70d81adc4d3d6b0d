/**
 * The record page: choose a take or a retake, see what it will cost, and start it.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Job } from "theater/studio_bar/status.js"
 */
import { make } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";
import { element, setPageTitle } from "theater/studio/controls.js";
import { keyForm } from "theater/studio/key_form.js";
import { Answers } from "theater/studio/record/answers.js";
import { asRequest, choicesFor, dropOutdated, keep, lastPlay } from "theater/studio/record/choices.js";
import { summarySheet } from "theater/studio/record/summary.js";
import { playSheet, retakeSheet } from "theater/studio/record/what.js";
import { castSheet } from "theater/studio/record/who.js";
import { status } from "theater/studio_bar/status.js";

/** Read the retake that the address asks for, if any. @param {URLSearchParams} query */
function retakeIn(query) {
  const [take, event] = [query.get("from"), Number.parseInt(query.get("event") ?? "")];
  return take === null ? null : { take, event: Number.isNaN(event) ? null : event, again: false };
}

/** Fill the list of models that is suggested as the user types a name. @param {HTMLElement} list */
async function suggestModels(list) {
  const { models = [] } = /** @type {{models?: string[]}} */ (await ask("studio/key/models"));
  list.replaceChildren(...models.map((name) => new Option(name)));
}

/** Draw the page. @param {HTMLElement} main */
export function draw(main) {
  const query = new URLSearchParams(location.search);
  const retake = retakeIn(query);
  let choices = choicesFor(retake ? null : query.get("play"), retake);
  /** @type {{name: string, title: string}[]} */
  let plays = [];
  /** The id of the job that this page is waiting to follow to the stage, and why the last one did not get there. */
  let [awaited, failure] = ["", ""];
  let isStarting = false;
  /** @type {number | undefined} */
  let jobsEnded;
  const answers = new Answers();
  const what = choices.retake ? retakeSheet(choices.retake, changed) : playSheet(choosePlay, changed);
  const who = castSheet(changed);
  const summary = summarySheet(start, changed);
  const models = element("datalist", { id: "models" });
  const key = keyForm(() => {
    changed();
    suggestModels(models);
  });

  function show() {
    what.show(choices, answers.outline, plays);
    who.show(choices, answers);
    summary.show(choices, answers, failure);
  }

  function changed(delay = 0) {
    failure = "";
    keep(choices);
    answers.update(choices, { delay: Number(delay) || 0 });
  }

  /** @param {string} name */
  function choosePlay(name) {
    choices = choicesFor(name, null);
    answers.outline = {};
    history.replaceState(null, "", withQuery("record", { play: name }));
    changed();
  }

  /** Ask again about whatever may have changed while the user was elsewhere. */
  async function catchUp() {
    if (retake || choices.play) answers.update(choices, { isQuiet: true });
    if (retake) return;
    plays = /** @type {{plays?: typeof plays}} */ (await ask("studio/takes/plays")).plays ?? plays;
    const first = plays.find(({ name }) => name === lastPlay()) ?? plays[0];
    if (!choices.play && first) choosePlay(first.name);
    show();
  }

  async function start() {
    if (isStarting) return;
    isStarting = true;
    const wanted = { choices: asRequest(choices), digest: answers.outline.digest };
    const job = /** @type {Job & Refusal} */ (await ask("studio/takes/start", wanted));
    [awaited, failure] = [job.id ?? "", job.fault ?? ""];
    if (failure) answers.update(choices);
    await status.refresh();
    isStarting = false;
  }

  /** Go to the stage once the take that was being made ready has opened, or say why it did not. */
  function followJob() {
    const ended = status.report?.jobs.filter(({ state }) => state !== "running").length;
    if (ended !== (jobsEnded ?? ended)) catchUp(); // one may have written a play, or spent the last of the money
    jobsEnded = ended;
    const jobs = status.report?.jobs.filter(({ kind }) => kind === "take") ?? [];
    awaited ||= jobs.find(({ state, details }) => state === "running" && !details.take)?.id ?? "";
    const job = jobs.find(({ id }) => id === awaited);
    if (job && (job.details.take || job.state !== "running")) {
      [awaited, failure] = ["", job.fault];
      if (job.details.take) location.assign(job.page);
    }
    show();
  }

  answers.addEventListener("change", () => {
    const { form } = answers.outline;
    if (form && dropOutdated(choices, form)) changed();
    else show();
  });
  status.addEventListener("change", followJob);
  status.addEventListener("back", catchUp);
  addEventListener("focus", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  const heading = retake ? "Record a retake" : "Record a take";
  setPageTitle(heading);
  const last = make("div", "last", summary.element, make("section", "sheet key", key));
  main.replaceChildren(make("h1", "", heading), make("div", "record", what.element, who.element, last), models);
  show();
  catchUp();
  suggestModels(models);
}
