/**
 * The sheet that says what the take will cost and what is wrong with it, and that starts it.
 *
 * @import { Choices } from "theater/studio/record/choices.js"
 * @import { Answers, Finding } from "theater/studio/record/answers.js"
 * @import { Job } from "theater/studio_bar/status.js"
 */
import { button, link, make, setText } from "theater/page/dom.js";
import { clock, dollars } from "theater/page/wording.js";
import { element, filler } from "theater/studio/controls.js";
import { playAddress } from "theater/studio/play/actions.js";
import { titled } from "theater/studio/record/choices.js";
import { status } from "theater/studio_bar/status.js";

/** @param {Job} job */
const isRecording = ({ kind, state }) => kind === "take" && state === "running";

/** List what keeps the take from starting. @param {Choices} choices @param {Answers} answers */
function obstacles(choices, { outline, estimate, isPending }) {
  if (choices.scenes?.length === 0) return ["Choose at least one scene."];
  if (isPending || status.refusal) return [];
  return [outline.fault, outline.obstacle, estimate?.fault, ...estimate?.obstacles ?? []]
    .flatMap((words) => words || []);
}

/** Say who has the seats that guests had in a retake's earlier take, if any. @param {Answers["outline"]} outline */
function replacedGuests({ guests_replaced: roles = [], cast_models: models = {} }) {
  if (!roles.length) return "";
  const heirs = new Set(roles.map((role) => Object.hasOwn(models, role) ? "a model" : "an understudy"));
  return `You or a guest played ${roles.map(titled).join(", ")} before. Now ${[...heirs].join(" or ")} will. ` +
    "To play a seat yourself, choose “Me” for it.";
}

/** List what the user should know, though the take can start. @param {Choices} choices @param {Answers} answers */
function notes(choices, { outline, estimate, isPending }) {
  if (isPending || !outline.digest) return [];
  const unpriced = estimate?.obstacles?.length ? "" : estimate?.unpriced?.join(", ");
  return [
    !outline.has_models && "Understudies recite the script as it is written. They need no key.",
    !outline.has_models && outline.form?.casts.length === 1 && "For models, choose “One model in every seat”.",
    Object.values(choices.seats).some(({ player }) => player === "me") && "The play waits until you take your seat.",
    (estimate?.high ?? 0) > (status.moneyLeft || Infinity) && "It may reach the cap. It would stop there, and be kept.",
    unpriced && `The price of ${unpriced} is not known. A million of its tokens count as $1.`,
    outline.must_install && "Hermes Agent, which runs the actors, will be installed first: about 150 MB.",
  ].flatMap((words) => words || []);
}

/** Make the item for one of the check's findings. @param {Finding} finding @param {string | null} name */
const findingItem = ({ place, text }, name) =>
  make("li", "", name ? link(place, playAddress(name)) : place, `: ${text}`);

/** Make the providers' warnings, which are folded away if there are many. @param {string[]} warnings */
function warningList(warnings) {
  const lines = warnings.map((words) => make("p", "hint", words));
  const heading = make("summary", "", `${warnings.length} notes on the models`);
  return lines.length > 1 ? [make("details", "hint", heading, ...lines)] : lines;
}

/** Make the panel for the take that is being recorded, here or from another tab. */
function runningPanel() {
  const [title, step] = [make("b", ""), element("p", { className: "hint", role: "status" })];
  const bar = element("progress", { ariaLabel: "Progress" });
  const [watch, stop] = [link("Watch it", "./", "button main"), make("button", "", "Stop")];
  const panel = make("div", "running", title, bar, step, make("div", "links", watch, stop));
  panel.tabIndex = -1;
  return {
    element: panel,
    /** @param {Job | undefined} job */
    show(job) {
      panel.hidden = !job;
      if (!job) return;
      setText(title, job.title);
      setText(step, job.stopping ? "Stopping …" : `${job.step}\u00a0…`);
      if (job.share === null) bar.removeAttribute("value");
      else bar.value = job.share;
      Object.assign(watch, { href: job.page, hidden: !job.details.take });
      // The second half of a double click on Start may land here.
      stop.onclick = ({ detail }) => detail < 2 ? status.stop(job) : undefined;
    },
  };
}

/** Make the sheet. @param {() => void} onstart @param {() => void} onretry */
export function summarySheet(onstart, onretry) {
  const [cost, left, time] = [make("dd", "estimate"), make("dd", ""), make("dd", "")];
  const figures = make("dl", "", make("dt", "", "Cost"), cost, make("dt", "", "Left to spend"), left);
  figures.append(make("dt", "", "Running time"), time);
  const start = make("button", "main start", "Start the take");
  start.onclick = () => start.ariaDisabled === "true" || onstart();
  const [faults, hints, findings] = [make("div", ""), make("div", ""), make("ul", "findings")];
  faults.role = "alert";
  const [fillFaults, fillHints, fillFindings] = [faults, hints, findings].map(filler);
  const [running, retry] = [runningPanel(), button("Check again", "", onretry)];
  const recast = element("p", { className: "hint caution", role: "status" });
  const go = make("div", "go", faults, recast, start, running.element);
  return {
    element: make("section", "sheet summary", make("h2", "", "The take"), figures, go, retry, hints, findings),
    /**
     * @param {Choices} choices
     * @param {Answers} answers
     * @param {string} failure Why the last take did not start, if it did not.
     */
    show(choices, answers, failure) {
      const { outline, estimate, isPending } = answers;
      const stoppers = obstacles(choices, answers);
      const isKnown = Boolean(outline.digest) && choices.scenes?.length !== 0;
      const price = outline.has_models ? estimate?.words || "Not known" : "Free";
      const more = estimate?.words && estimate.unpriced?.length ? ", and more" : "";
      setText(cost, isPending ? "…" : isKnown ? price + more : "–");
      setText(time, isKnown ? `about ${clock(outline.seconds ?? 0)}` : isPending ? "…" : "–");
      figures.ariaBusy = String(isPending);
      setText(left, status.report ? dollars(status.moneyLeft) : "–");
      const job = status.refusal ? undefined : status.report?.jobs.find(isRecording);
      const hadFocus = go.contains(document.activeElement);
      running.show(job);
      start.hidden = Boolean(job);
      if (hadFocus && !job) start.focus();
      else if (hadFocus && document.activeElement === start) running.element.focus();
      // It is not `disabled`, which would take the focus from it whenever the figures are being worked out.
      start.ariaDisabled = String(isPending || !isKnown || stoppers.length > 0 || Boolean(status.refusal));
      retry.hidden = !(estimate?.obstacles?.length || estimate?.fault || outline.fault) || Boolean(status.refusal);
      setText(recast, job || stoppers.length ? "" : replacedGuests(outline));
      const wrong = [...new Set([failure, ...stoppers])].filter(Boolean);
      fillFaults(wrong, () => wrong.map((words) => make("p", "fault", words)));
      const told = stoppers.length || job ? [] : notes(choices, answers);
      const warnings = estimate?.warnings ?? [];
      fillHints([told, warnings], () => [...told.map((words) => make("p", "hint", words)), ...warningList(warnings)]);
      const found = [...outline.findings ?? [], ...estimate?.findings ?? []];
      const name = outline.form?.play ?? choices.play;
      fillFindings([found, name], () => found.map((finding) => findingItem(finding, name)));
    },
  };
}
