/**
 * Ask the studio about the take that is being chosen. `stage_server/app/studio/takes/outline.py` explains the answers.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Choices, Form } from "theater/studio/record/choices.js"
 * @typedef {{place: string, text: string}} Finding
 * @typedef {{speaker: string, text: string, is_chosen: boolean}} Line
 * @typedef {Refusal & {form?: Form | null, line?: Line | null, findings?: Finding[], obstacle?: string,
 *   cast_models?: Record<string, string>, seconds?: number, has_models?: boolean, must_install?: boolean,
 *   digest?: string, guests_replaced?: string[]}} Outline
 * @typedef {Refusal & {words?: string, high?: number, seats?: Record<string, string>, unpriced?: string[],
 *   obstacles?: string[], warnings?: string[], findings?: Finding[]}} Estimate
 */
import { ask } from "theater/page/studio.js";
import { asRequest } from "theater/studio/record/choices.js";

/** The latest answers. An answer to earlier choices is thrown away. It fires `change` whenever they do. */
export class Answers extends EventTarget {
  /** @type {Outline} */
  outline = {};
  /** Undefined until it has come, and if no model plays. @type {Estimate | undefined} */
  estimate;
  /** Whether an answer to the present choices is still to come. */
  isPending = true;
  #asked = 0;

  /**
   * Ask about these choices, unless others are made within `delay` milliseconds.
   * @param {Choices} choices
   * @param {{delay?: number, isQuiet?: boolean}} [how] If it `isQuiet`, the old answers stand until the new ones come.
   */
  async update(choices, { delay = 0, isQuiet = false } = {}) {
    const asked = ++this.#asked;
    if (!isQuiet) this.#set(this.outline, undefined, true);
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (asked !== this.#asked) return;
    const outline = /** @type {Outline} */ (await ask("studio/takes/outline", asRequest(choices)));
    if (asked !== this.#asked) return;
    if (!outline.has_models) return this.#set(outline, undefined, false);
    if (this.isPending || outline.digest !== this.outline.digest) this.#set(outline, undefined, true);
    const estimate = /** @type {Estimate} */ (await ask("studio/takes/estimate", asRequest(choices)));
    if (asked === this.#asked) this.#set(outline, estimate, false);
  }

  /** @param {Outline} outline @param {Estimate | undefined} estimate @param {boolean} isPending */
  #set(outline, estimate, isPending) {
    Object.assign(this, { outline, estimate, isPending });
    this.dispatchEvent(new Event("change"));
  }
}
