/**
 * The viewer's place in the timeline.
 *
 * @import { Entry } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 */
import { clamp } from "theater/maths.js";
import { BURST, IDLE_PERIOD } from "theater/shared.js";

/**
 * The seconds to wait after a live event before playing all of it. It is longer than `BURST`, so that nothing can still
 * arrive that would overlap what is shown.
 */
const LAG = BURST + 0.4;

/** Moves through a timeline that may still be growing. It is told how much time has passed, and reads no clock. */
export class Playhead {
  t = 0;
  playing = true;
  speed = 1;
  /** Whether it has caught up with a take that is still going. */
  waiting = false;
  ended = false;
  /** How far it may go, as things stand. */
  limit = 0;
  /**
   * The seconds spent waiting. They are given back afterwards, so that a frame at any time is the same for every
   * viewer.
   */
  drift = 0;
  /** How many jumps it has made, so that the sound can tell when to start afresh. */
  seeks = 0;
  /** The seconds since the last event arrived that shows on stage. */
  #quiet = 0;
  #timeline;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.#timeline = timeline;
  }

  /** Take note that an event has just been added to the timeline. @param {Entry} entry */
  noteArrival(entry) {
    if (!entry.shown) return;
    this.#quiet = 0;
    // Only after a stall in the network can something arrive that should already have begun.
    const first = Math.min(...entry.clips.map((clip) => clip.t));
    if (this.waiting && first < this.t) this.seek(first);
  }

  /**
   * Move on by one frame, as far as the timeline allows.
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

  /** Jump to a time, or to the nearest that the timeline has. @param {number} t */
  seek(t) {
    this.t = clamp(t, this.#timeline.start, this.#timeline.end);
    this.drift = 0;
    this.waiting = this.ended = false;
    this.seeks++;
  }
}
