/**
 * Decide which line of the transcript is the chosen one. The playhead alone cannot say: several lines may begin at the
 * same moment, and a jump to a speech lands where it has been typed out, by when others may have begun.
 *
 * @import { Show } from "theater/player/show.js"
 */
import { begun } from "theater/timeline.js";

/** The seconds of play for which a line that the user picked stays chosen, to leave time for a key. */
const CHOICE_SECONDS = 2;

/** Follows the playhead from line to line, but stays on a line that the user picked until the play moves on. */
export class ChosenLine {
  /** The row that the user picked, and the playhead's time then. @type {{index: number, t: number} | undefined} */
  #picked;
  /** How many jumps the playhead had made when it was last looked at. */
  #seeks = 0;
  #show;
  #rows;

  /** @param {Show} show @param {{t: number, line: {name?: string}}[]} rows In order of time. A speech has a name. */
  constructor(show, rows) {
    this.#show = show;
    this.#rows = rows;
  }

  /** Whether the playhead has jumped since the chosen line was last worked out. */
  get jumped() {
    return this.#seeks !== this.#show.playhead.seeks;
  }

  /** Choose the row at this index. @param {number} index */
  pick(index) {
    const { t, seeks } = this.#show.playhead;
    this.#picked = { index, t };
    this.#seeks = seeks;
  }

  /** Catch up with the playhead, and return the index of the chosen row. It is -1 before the first. */
  follow() {
    const { t } = this.#show.playhead;
    if (this.jumped) this.pick(this.#jumpedTo(t));
    const [picked, reached] = [this.#picked, this.#reached(t)];
    if (picked && (t - picked.t < CHOICE_SECONDS || reached === this.#reached(picked.t))) return picked.index;
    return reached;
  }

  /** The index of the last row to have begun by `t`. @param {number} t */
  #reached(t) {
    return begun(this.#rows, t + 0.001) - 1;
  }

  /**
   * The index of the row that a jump to `t` is to: a speech until it is typed out, or else the last row to begin.
   * @param {number} t
   */
  #jumpedTo(t) {
    const reached = this.#reached(t);
    const speech = this.#rows.findLastIndex(({ line }, index) => index <= reached && line.name);
    const words = this.#show.timeline.at(t, "words");
    const typing = words && words.t === this.#rows[speech]?.t && t <= words.t + (words.times.at(-1) ?? 0) + 0.02;
    return typing ? speech : reached;
  }
}
