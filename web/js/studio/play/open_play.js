/**
 * Hold what the studio says of the play that a page has open, and send it changes.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Staged } from "theater/studio/play/portraits.js"
 * @typedef {"puppets" | "props" | "scenes"} Section
 * @typedef {{section: Section, id: string}} Thing A part, a prop or a place.
 * @typedef {{file: string, line: number | null, message: string, newcomer: string | null}} Fault
 * @typedef {{text: string, line: number | null}} Quotation
 * @typedef {{play: Staged, seconds: number, speeches: Record<string, number>, unused: string[],
 *   scene_titles: Record<string, string>, digests: Record<Section, Record<string, string>>, unstaged: Quotation[],
 *   warnings: string[]}} Staging
 * @typedef {{kinds: Record<string, string[]>, dress: string[], colours: string[], features: string[],
 *   stock: Partial<Record<Section, string[]>>}} Choices
 * @typedef {{bundled: boolean, folder: string, files: Record<string, string>, faults: Fault[], choices: Choices,
 *   noted: {is_doubt: boolean, reason: string, count: number, lines: Quotation[]}[], title_characters: number,
 *   staging: Staging | null}} View
 *   `stage_server/app/studio/plays/views.py` makes it. `staging` is null if the play cannot be read.
 * @typedef {{faults: Fault[], warnings: string[]}} Scan What Hermes finds in the souls.
 */
import { ask, withQuery } from "theater/page/studio.js";

export const [SCRIPT, SETTINGS] = ["script.fountain", "play.toml"];

/** One play. It fires `change` whenever there is something new to show. */
export class OpenPlay extends EventTarget {
  /** @type {Scan} */
  scan = { faults: [], warnings: [] };
  /** The souls that were last sent to be scanned, by their digests. */
  #scanned = "";
  /** Requests go one at a time, so that an old view never follows a newer one. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} name @param {View} view */
  constructor(name, view) {
    super();
    this.name = name;
    this.view = view;
    this.#scanSouls();
  }

  /** Every fault, as `theater check` would list them. */
  get faults() {
    return [...this.view.faults, ...this.scan.faults];
  }

  /** The address of one of the play's routes. @param {string} route @param {Record<string, string>} [query] */
  address(route, query) {
    return withQuery(`studio/plays/${route}`, { name: this.name, ...query });
  }

  /** Read the play again, since another tab or program may have changed it. */
  refresh() {
    return this.#inTurn(() => this.#read());
  }

  /**
   * Make a change, and show the play as it is afterwards.
   * @template T
   * @param {string} route
   * @param {{thing?: Thing, values?: object, file?: Blob}} what With a `file`, the rest goes in the address.
   * @returns {Promise<{result: T} & Refusal>}
   */
  change(route, { thing, values, file }) {
    return this.#inTurn(async () => {
      const digest = thing && (this.view.staging?.digests[thing.section][thing.id] ?? "");
      const fields =
        /** @type {Record<string, string>} */ ({ name: this.name, ...thing && { ...thing, digest }, ...values });
      /** @type {{result: T, view: View} & Refusal} */
      const answer = await (file ? ask(this.address(route, fields), file) : ask(`studio/plays/${route}`, fields));
      if (!answer.fault) this.#show(answer.view);
      else if (answer.status === 409) await this.#read();
      return answer;
    });
  }

  /** @template T @param {() => Promise<T>} request */
  #inTurn(request) {
    const done = this.#queue.then(request);
    this.#queue = done;
    return done;
  }

  async #read() {
    const view = /** @type {View & Refusal} */ (await ask(this.address("view")));
    if (!view.fault) this.#show(view);
  }

  /** @param {View} view */
  #show(view) {
    const old = this.view;
    this.view = view;
    this.scan.faults = this.scan.faults.filter(({ file }) => view.files[file] === old.files[file]);
    if (JSON.stringify(view) !== JSON.stringify(old)) this.dispatchEvent(new Event("change"));
    this.#scanSouls();
  }

  /** Have Hermes look at the souls, if they have changed. That takes a second, and longer if it must be installed. */
  async #scanSouls() {
    const { bundled, staging, files } = this.view;
    const souls = Object.entries(files).filter(([file, digest]) => file.startsWith("souls/") && digest).join();
    if (bundled || !staging || souls === this.#scanned) return;
    this.#scanned = souls;
    const scan = /** @type {Scan & Refusal} */ (await ask(this.address("scan")));
    if (souls !== this.#scanned) return;
    if (scan.fault) this.#scanned = "";
    else if (JSON.stringify(scan) !== JSON.stringify(this.scan)) {
      this.scan = scan;
      this.dispatchEvent(new Event("change"));
    }
  }
}
