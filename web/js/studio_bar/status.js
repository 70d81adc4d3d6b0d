/**
 * Follow the studio's jobs and money, for whatever shows them on this page.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @typedef {{id: string, kind: "play" | "take" | "export", title: string, page: string,
 *   state: "running" | "done" | "stopped" | "failed", stopping: boolean, step: string, share: number | null,
 *   remarks: {level: string, text: string}[], fault: string, details: Record<string, unknown>}} Job
 *   `stage_server/app/studio/jobs.py` explains each field.
 * @typedef {{money: {cap: number, spent: number, calls: number}, jobs: Job[]}} Report
 */
import { ask } from "theater/page/studio.js";

/** The milliseconds between one request and the next, while a job runs and while none does. */
const [BUSY, IDLE] = [500, 2000];

/** The studio's latest report. It fires `change` with each answer, and `back` when a refusal is over. */
class Status extends EventTarget {
  /** @type {Report | undefined} */
  report;
  /** Why the last request failed, if it did. @type {Refusal | undefined} */
  refusal;
  #timer = 0;
  #asked = 0;

  /** The dollars that the studio may still spend. It is 0 until there is a report. */
  get moneyLeft() {
    const { cap = 0, spent = 0 } = this.report?.money ?? {};
    return Math.max(cap - spent, 0);
  }

  /** Ask now, and go on asking. Call it after starting a job. */
  async refresh() {
    clearTimeout(this.#timer);
    const asked = ++this.#asked;
    const answer = /** @type {Report & Refusal} */ (await ask("studio/status"));
    if (asked !== this.#asked) return;
    const isBack = this.refusal && !answer.fault;
    this.refusal = answer.fault ? answer : undefined;
    if (!answer.fault) this.report = answer;
    this.dispatchEvent(new Event("change"));
    if (isBack) this.dispatchEvent(new Event("back"));
    const isBusy = !answer.fault && answer.jobs.some(({ state }) => state === "running");
    this.#timer = setTimeout(() => this.refresh(), isBusy ? BUSY : IDLE);
  }

  /** Ask a job to stop. @param {Job} job */
  async stop(job) {
    await ask("studio/stop", { job: job.id });
    await this.refresh();
  }
}

export const status = new Status();
