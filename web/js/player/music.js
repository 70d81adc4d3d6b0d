/**
 * Play the music in the player: the band's notes, or the user's own recording. Either gives way to speech as in a film.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Playhead } from "theater/player/playhead.js"
 * @import { Run } from "theater/player/run.js"
 * @typedef {{mp3: string, decoded?: Promise<AudioBuffer>}} Recording The user's music in base 64, and once decoded.
 * @typedef {"band" | "off" | Recording} Choice
 * @typedef {{update: (until: number) => void}} Music
 *   The music of one run. `update` is called every frame, and schedules it up to a time in the take.
 */
import { begun } from "theater/timeline.js";
import { bytesOf } from "theater/page/packed_art.js";
import { bandLevel, ownMusicLevel } from "theater/sound/ducking.js";
import { LONGEST_NOTE, soundOf } from "theater/sound/instruments.js";
import { notesBetween, scoreOf } from "theater/sound/score.js";

/** Schedules the band's notes. While a live viewer waits for the actors, the band plays on. */
class Band {
  /** The time in the take up to which notes have been scheduled. */
  #until;
  /** How far it has played on in the section that began at the time `since`. */
  #overrun = { since: 0, seconds: 0 };
  /** The seconds for which the playhead has now been waiting. */
  #waited = 0;
  /** The browser's audio clock at the last update. */
  #clock;
  #timeline;
  #playhead;
  #run;

  /** @param {Timeline} timeline @param {Playhead} playhead @param {Run} run */
  constructor(timeline, playhead, run) {
    this.#timeline = timeline;
    this.#playhead = playhead;
    this.#run = run;
    this.#until = playhead.t;
    this.#clock = run.context.currentTime;
    for (const note of notesBetween(timeline, playhead.t - LONGEST_NOTE, playhead.t)) run.join(soundOf(note), true);
  }

  /** @param {number} until */
  update(until) {
    const { t, ended } = this.#playhead;
    this.#countWaiting();
    this.#run.setMusicLevel(ended ? 0 : bandLevel(this.#timeline, t + this.#waited, Infinity));
    for (const note of notesBetween(this.#timeline, Math.max(this.#until, t - 0.1), until, this.#overrun)) {
      this.#run.play(soundOf(note), true);
    }
    this.#until = Math.max(this.#until, until);
  }

  /** If the playhead is waiting, move the band on by the time that has passed since the last update. */
  #countWaiting() {
    const { t, speed, waiting } = this.#playhead;
    const passed = (this.#run.context.currentTime - this.#clock) * speed;
    this.#clock = this.#run.context.currentTime;
    this.#waited = waiting ? this.#waited + passed : 0;
    if (!waiting) return;
    const sections = scoreOf(this.#timeline);
    const since = sections[begun(sections, t) - 1].t;
    this.#overrun = { since, seconds: passed + (since === this.#overrun.since ? this.#overrun.seconds : 0) };
    this.#until -= passed;
  }
}

/**
 * Start the user's recording, which begins with the page's stretch of the take and goes round and round.
 * @param {Recording} recording
 * @param {Timeline} timeline
 * @param {Playhead} playhead
 * @param {Run} run
 * @returns {Music}
 */
function ownMusic(recording, timeline, playhead, run) {
  recording.decoded ??= run.context.decodeAudioData(bytesOf(recording.mp3).buffer);
  recording.decoded.then((buffer) => run.loopMusic(buffer, playhead.t - timeline.start));
  return { update: () => run.setMusicLevel(ownMusicLevel(timeline, playhead.t, timeline.end)) };
}

/**
 * Start the chosen music for a run, from where the playhead is.
 * @param {Choice} choice
 * @param {Timeline} timeline
 * @param {Playhead} playhead
 * @param {Run} run
 * @returns {Music}
 */
export function musicFor(choice, timeline, playhead, run) {
  if (choice === "off") return { update() {} };
  return choice === "band" ? new Band(timeline, playhead, run) : ownMusic(choice, timeline, playhead, run);
}
