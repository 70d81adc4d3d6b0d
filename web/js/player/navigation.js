/**
 * The ways in which a viewer can move the playhead, by button or by key.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Playhead } from "theater/player/playhead.js"
 */
import { mix } from "theater/maths.js";
import { begun } from "theater/timeline.js";

/** The seconds after the start of a line or a scene within which going back goes to the one before. */
const GRACE = 1;

/** Moves a playhead by seconds, lines, scenes or events. */
export class Navigation {
  #timeline;
  #playhead;

  /** @param {Timeline} timeline @param {Playhead} playhead */
  constructor(timeline, playhead) {
    this.#timeline = timeline;
    this.#playhead = playhead;
  }

  /** Play or pause. At the end, play again from the start. */
  toggle() {
    const playhead = this.#playhead;
    playhead.playing = playhead.ended || !playhead.playing;
    if (playhead.ended) playhead.seek(0);
  }

  /** Go forward so many seconds, or back if they are negative. @param {number} seconds */
  skip(seconds) {
    this.#playhead.seek(this.#playhead.t + seconds);
  }

  /** Go to a fraction of the way through, from 0 to 1. @param {number} fraction */
  to(fraction) {
    this.#playhead.seek(mix(this.#timeline.start, this.#timeline.end, fraction));
  }

  /**
   * Catch up with a live take, and play. It goes to the last thing said, so that a late viewer has something to go on.
   */
  now() {
    this.#playhead.seek(this.#timeline.lines.at(-1)?.t ?? this.#timeline.firm);
    this.#playhead.playing = true;
  }

  /** Go to the next speech, or the one before. @param {1 | -1} way */
  line(way) {
    const { lines } = this.#timeline;
    const { t, playing } = this.#playhead;
    const index = begun(lines, t) - 1;
    const restart = way < 0 && playing && t - (lines[index]?.t ?? t) > GRACE;
    const line = lines[restart ? index : index + way];
    if (line) this.event(line);
    else if (way < 0) this.#playhead.seek(0);
  }

  /** Go to the next scene, or back to the start of one. @param {1 | -1} way */
  scene(way) {
    const scenes = this.#timeline.track("scene");
    const begunBy = begun(scenes, this.#playhead.t - (way < 0 ? GRACE : 0));
    const target = scenes[way < 0 ? Math.max(begunBy - 1, 0) : begunBy];
    if (target) this.#playhead.seek(target.t);
  }

  /** Go to an event. While paused, a line is shown typed out, since it is there to be read. @param {{t: number}} row */
  event(row) {
    const words = this.#timeline.at(row.t, "words");
    const typing = !this.#playhead.playing && words?.t === row.t ? words.times.at(-1) ?? 0 : 0;
    this.#playhead.seek(row.t + (typing ? typing + 0.01 : 0));
  }
}
