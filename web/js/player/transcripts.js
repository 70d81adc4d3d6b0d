/**
 * Each actor's own transcript, fetched when a viewer asks to see it and again as a live take goes on.
 *
 * @import { Trace } from "theater/shared.js"
 */

const REFRESH_MS = 1500;

export class Transcripts {
  /** @type {Map<string, {traces: Trace[], asked: number}>} */
  #known = new Map();
  #take;

  /** @param {string} take */
  constructor(take) {
    this.#take = take;
  }

  /** What has arrived so far. It is the same array until there is more. @param {string} role */
  of(role) {
    const known = this.#known.get(role) ?? { traces: [], asked: -Infinity };
    this.#known.set(role, known);
    if (performance.now() - known.asked > REFRESH_MS) {
      known.asked = Infinity;
      fetch(`transcript?${new URLSearchParams({ take: this.#take, role, skip: String(known.traces.length) })}`)
        .then((response) => response.json())
        .then((more) => known.traces = more.length ? [...known.traces, ...more] : known.traces)
        .catch(() => {}) // the stage's going away is shown elsewhere
        .finally(() => known.asked = performance.now());
    }
    return known.traces;
  }
}
