/**
 * Load a take's art in the order in which the viewer will see it.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Art } from "theater/art/loader.js"
 * @import { Playhead } from "theater/player/playhead.js"
 */
import { needsOf } from "theater/art/needs.js";

/** How many seconds ahead of the playhead the art is made ready, near cutouts and all. */
const AHEAD = 15;
/** The milliseconds for which the art of the first scene has the machine to itself. */
const REST_DELAY = 1500;

/** Keeps the art ready for the next few seconds, by making their frames and showing them to nobody. */
export class ArtAhead {
  /** The whole seconds whose frames have been made. @type {Set<number>} */
  #seen = new Set();
  #isBusy = false;
  /** @type {number | undefined} */
  #restTimer;
  #show;
  #frameAt;

  /**
   * @param {{timeline: Timeline, playhead: Playhead, art: Art}} show
   * @param {(t: number) => unknown} frameAt
   */
  constructor(show, frameAt) {
    this.#show = show;
    this.#frameAt = frameAt;
    show.art.prepare(needsOf(show.timeline, -1, -1)); // what every scene has, before it is known which comes first
  }

  /** Load what is coming. Call it on every frame. @param {boolean} isDrawn Whether that frame had all its art. */
  update(isDrawn) {
    const { timeline, playhead, art } = this.#show;
    if (!isDrawn) art.prepare(needsOf(timeline, playhead.t, playhead.t));
    else if (this.#restTimer && !this.#isBusy) this.#loadNext(); // not before the first frame is on the screen
    // The rest of the ordinary art follows the first frame, so that no jump must wait, and the stage may close.
    if (isDrawn) this.#restTimer ??= setTimeout(() => art.prepare(), REST_DELAY);
  }

  /** Make the frame of the next second that has not been seen, if it is soon enough. */
  async #loadNext() {
    const { timeline, playhead, art } = this.#show;
    let second = Math.ceil(playhead.t);
    while (this.#seen.has(second)) second++;
    if (second > Math.min(playhead.t + AHEAD, timeline.firm)) return;
    this.#seen.add(second);
    this.#isBusy = true;
    // If a picture cannot be had, the show says so when it gets there.
    await art.sharp(() => this.#frameAt(second)).catch(() => {});
    this.#isBusy = false;
  }
}
