/**
 * Show the exports that are running or waiting, each with its progress and Cancel, and say why any gave no file.
 *
 * @import { Job } from "theater/studio_bar/status.js"
 */
import { button, make, setText } from "theater/page/dom.js";
import { counted } from "theater/page/wording.js";
import { element } from "theater/studio/controls.js";
import { status } from "theater/studio_bar/status.js";

/** Round up a time that is only an estimate. @param {number} seconds */
const roughly = (seconds) =>
  seconds > 55 ? counted(Math.round(seconds / 60), "minute") : counted(Math.ceil(seconds / 5) * 5, "second");

/** Say how a job stands. @param {Job} job */
function standing({ state, stopping, step, share, fault, details: { left_s: left } }) {
  if (state === "failed") return `It failed. ${fault}`;
  if (state === "stopped") return "Cancelled. Nothing was kept.";
  if (stopping) return "Cancelling …";
  if (share === null) return `${step.replace(/ ?\.+$/, "")} …`;
  return `${step}: ${Math.floor(share * 100)}%${typeof left === "number" ? `, about ${roughly(left)} left` : ""}`;
}

/** One export's row. */
class Row {
  #bar = element("progress", { ariaLabel: "Progress" });
  #words = make("p", "hint");
  #button = button("Cancel", "", () => this.job.state === "running" ? status.stop(this.job) : this.#dismiss());
  #dismiss;

  /** @param {Job} job @param {() => void} dismiss */
  constructor(job, dismiss) {
    this.job = job;
    this.#dismiss = dismiss;
    this.element = make("div", "job", make("div", "", make("p", "", job.title), this.#bar, this.#words), this.#button);
  }

  /** @param {Job} job */
  show(job) {
    this.job = job;
    const isRunning = job.state === "running";
    this.#bar.hidden = !isRunning || Boolean(job.details.is_waiting);
    if (job.share !== null) this.#bar.value = job.share;
    this.#words.className = job.state === "failed" ? "fault" : "hint";
    this.#words.role = isRunning ? null : "alert";
    setText(this.#words, standing(job));
    setText(this.#button, isRunning ? "Cancel" : "Dismiss");
  }
}

/** Follows the studio's exports. It fires `made`, with the export's id, when one is finished. */
export class Queue extends EventTarget {
  element = Object.assign(make("section", "sheet queue"), { ariaLabel: "Exports under way" });
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** The jobs whose ending needs no more telling. @type {Set<string>} */
  #settled = new Set();
  #take;

  /** @param {string | null} take The take whose page this is. Null for all of them. */
  constructor(take) {
    super();
    this.#take = take;
    status.addEventListener("change", () => this.#update());
    queueMicrotask(() => this.#update()); // once its listeners have been added
  }

  /**
   * Scroll to a job that this page has just started, and take away any older ones that gave no file.
   * @param {string} id
   */
  reveal(id) {
    for (const { job } of this.#rows.values()) if (job.state !== "running" && job.id !== id) this.#settle(job.id);
    this.#rows.get(id)?.element.scrollIntoView({ block: "nearest" });
  }

  #update() {
    if (!status.report) return;
    const jobs = status.report.jobs.filter(({ kind }) => kind === "export");
    for (const { job } of this.#rows.values()) {
      if (job.state !== "running" || jobs.some(({ id }) => id === job.id)) continue;
      this.#show({ ...job, state: "failed", fault: "The studio was stopped meanwhile. Make it again." });
    }
    const newest = jobs.findLast(({ details, state }) => details.take === this.#take && state !== "stopped");
    for (const job of jobs.filter(({ id }) => !this.#settled.has(id))) {
      const isFollowed = this.#rows.has(job.id) || job === newest;
      if (job.details.export) {
        this.#settle(job.id);
        if (isFollowed) this.dispatchEvent(new CustomEvent("made", { detail: job.details.export }));
      } else if (job.state === "running" || (job.state === "failed" ? isFollowed : this.#rows.has(job.id))) {
        this.#show(job);
      }
    }
  }

  /** @param {Job} job */
  #show(job) {
    const row = this.#rows.get(job.id) ?? new Row(job, () => this.#settle(job.id));
    if (!this.#rows.has(job.id)) this.element.append(row.element);
    this.#rows.set(job.id, row);
    row.show(job);
  }

  /** Take a job's row away for good. If it had the focus, the page's main button gets that. @param {string} id */
  #settle(id) {
    const row = this.#rows.get(id)?.element;
    if (row?.contains(document.activeElement)) {
      /** @type {HTMLElement | null} */ (document.querySelector("button.main, .tickets a"))?.focus();
    }
    row?.remove();
    this.#rows.delete(id);
    this.#settled.add(id);
  }
}
