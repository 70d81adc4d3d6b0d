/**
 * Fetch each actor's own transcript, when a viewer asks to see it and again as a live take goes on.
 *
 * @import { Trace } from "theater/shared.js"
 */

const REFRESH_MS = 1500;

/** The transcripts of one take's actors, as far as they have been fetched. */
export class Transcripts {
  /** @type {Map<string, {traces: Trace[], asked: number}>} */
  #known = new Map();
  #take;

  /** @param {string} take */
  constructor(take) {
    this.#take = take;
  }

  /**
   * Get what has arrived of a role's transcript, and ask for more if it is time. It is the same array until there is
   * more.
   * @param {string} role
   */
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
