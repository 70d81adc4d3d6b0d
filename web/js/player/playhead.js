/**
 * Where in the timeline the viewer is. It is told the time, and reads no clock.
 *
 * @import { Entry } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 */
import { clamp } from "theater/maths.js";
import { BURST, IDLE_PERIOD } from "theater/shared.js";

/** Seconds. Longer than the timeline's `BURST`, so that nothing can still arrive that would overlap what is shown. */
const LAG = BURST + 0.4;

export class Playhead {
  t = 0;
  playing = true;
  speed = 1;
  /** Whether it has caught up with a take that is still going. */
  waiting = false;
  ended = false;
  /** How far it may go, as things stand. */
  limit = 0;
  /** Time spent waiting. It is given back afterwards, so that a frame at any time is the same for every viewer. */
  drift = 0;
  /** Counts the jumps, so that the sound can tell when to start afresh. */
  seeks = 0;
  #quiet = 0;
  #timeline;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
  }

  /** @param {Entry} entry */
  noteArrival(entry) {
    if (!entry.shown) return;
    this.#quiet = 0;
    // Only after a stall in the network can something arrive that should already have begun.
    const first = Math.min(...entry.clips.map((clip) => clip.t));
    if (this.waiting && first < this.t) this.seek(first);
  }

  /**
   * @param {number} seconds Since the last frame.
   * @param {boolean} complete Whether the timeline has stopped growing.
   */
  advance(seconds, complete) {
    this.#quiet += seconds;
    if (!this.playing) return;
    const { firm, end } = this.#timeline;
    const limit = this.limit = complete || this.#quiet > LAG ? end : Math.max(firm, this.t);
    const wanted = this.t + seconds * this.speed;
    this.t = Math.min(wanted, limit);
    this.waiting = !complete && wanted > limit;
    this.ended = complete && this.t >= end;
    if (this.waiting) this.drift = (this.drift + seconds + IDLE_PERIOD / 2) % IDLE_PERIOD - IDLE_PERIOD / 2;
    else this.drift -= clamp(this.drift, -seconds / 2, seconds / 2);
  }

  /** @param {number} t */
  seek(t) {
    this.t = clamp(t, this.#timeline.start, this.#timeline.end);
    this.drift = 0;
    this.waiting = this.ended = false;
    this.seeks++;
  }
}
