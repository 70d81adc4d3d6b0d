/**
 * Show how a model is getting on with a play, and what came of it.
 *
 * @import { Job } from "theater/studio_bar/status.js"
 */
import { button, faultLine, make, setText } from "theater/page/dom.js";
import { recall, store } from "theater/page/stored.js";
import { element } from "theater/studio/controls.js";
import { playAddress } from "theater/studio/play/actions.js";
import { status } from "theater/studio_bar/status.js";

const DISMISSED = "hermes-puppet-theater/dismissed-writing";

/** Say how a job stands. @param {Job} job */
function stateOf({ state, stopping, step, details }) {
  if (state === "running") return stopping ? "Stopping …" : step;
  if (!details.name) return state === "stopped" ? "It was stopped before anything was written." : "";
  if (details.is_unstaged) return "Your script was made into a play as it is.";
  if (details.has_faults) return "The best draft is kept. It has faults for you to mend.";
  return state === "done" ? "The play is ready." : "The draft so far is kept.";
}

/**
 * Make the sheet. It shows the latest such job until that is dismissed, and is hidden when there is none.
 * @param {(job: Job | undefined) => void} onchange Called with the job that is shown, when that or its state changes.
 */
export function writingSheet(onchange) {
  /** @type {Job | undefined} */
  let job;
  let known = "";
  const [title, estimate, remarks, fault] = [make("h2", ""), make("p", "hint"), make("p", "hint remarks"), faultLine()];
  const [words, bar] = [element("p", { role: "status" }), element("progress", { ariaLabel: "Writing" })];
  const stop = button("Stop", "", () => job && status.stop(job));
  const open = element("a", { className: "button main", textContent: "Open the play" });
  const dismiss = () => store(DISMISSED, job?.id ?? "");
  open.onclick = dismiss;
  const back = button("", "", () => {
    dismiss();
    draw();
  });
  const buttons = make("div", "row", open, stop, back);
  const sheet = make("section", "sheet writing", title, words, bar, fault, estimate, remarks, buttons);

  function draw() {
    const latest = status.report?.jobs.findLast(({ kind }) => kind === "play");
    const wasRunning = job?.state === "running";
    // A play that was finished before this page was opened is in the list, and needs no notice.
    const isOld = latest?.state === "done" && latest.id !== job?.id && !history.state?.awaited;
    job = isOld || latest?.id === recall(DISMISSED) ? undefined : latest;
    sheet.hidden = !job;
    if (job) {
      const { details, state } = job, isRunning = state === "running";
      const hadFocus = sheet.contains(document.activeElement);
      setText(title, job.title);
      setText(words, stateOf(job));
      setText(fault, job.fault);
      const cost = details.estimate ? `Estimated cost: ${details.estimate}. ` : "";
      setText(estimate, isRunning ? `${cost}It goes on if you close this tab.` : "");
      const shortcomings = /** @type {string[]} */ (details.shortcomings ?? []);
      setText(remarks, (state === "done" ? shortcomings : job.remarks.slice(-3).map(({ text }) => text)).join("\n"));
      setText(back, details.name ? "Start another" : "Back to the form");
      bar.hidden = stop.hidden = !isRunning;
      back.hidden = isRunning;
      open.hidden = isRunning || !details.name;
      open.href = playAddress(String(details.name));
      if (hadFocus && wasRunning && !isRunning) (open.hidden ? back : open).focus();
    }
    if (known !== `${job?.id}/${job?.state}`) {
      known = `${job?.id}/${job?.state}`;
      onchange(job);
    }
  }

  /** Show the job that this page has just started, however soon it ends. */
  async function follow() {
    history.replaceState({ awaited: true }, "");
    await status.refresh();
    [stop, open, back].find(({ hidden }) => !hidden)?.focus();
  }
  sheet.hidden = true;
  status.addEventListener("change", draw);
  return { element: sheet, follow };
}
