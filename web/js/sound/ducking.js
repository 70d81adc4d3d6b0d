/**
 * Decide how far music gives way to the play: it drops under speech and the audience, and stops where silence is the
 * joke. Only clips that have begun count, so it is the same live, in a replay and in a film.
 *
 * @import { Clip, WordsClip } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 * @typedef {{level: number, hold: number, recovery: number, drop?: number}} Dip
 *   The level that music drops to, the seconds for which it stays there afterwards, and the seconds it takes to return
 *   and to drop.
 */
import { smooth } from "theater/maths.js";
import { begun } from "theater/timeline.js";

/** The seconds that music takes to drop, as a rule. */
const DROP = 0.07;
/** The seconds over which the band, and the user's own music, fade out at the end of a film. */
const [BAND_FADE, OWN_MUSIC_FADE] = [0.6, 2];
/** It returns slowly after speech, so that it does not surge between one bubble and the next. @type {Dip} */
const UNDER_SPEECH = { level: 0.32, hold: 0.15, recovery: 1.5 };
/** @type {Dip} */
const UNDER_AUDIENCE = { level: 0.5, hold: 0, recovery: 0.6 };
/** @type {Dip} */
const STOPPED = { level: 0, hold: 0.1, recovery: 0.3 };
/** Music dies away for a pause and steals back, since a sudden gap sounds like a fault. @type {Dip} */
const PAUSED = { level: 0, hold: 0.1, recovery: 1.2, drop: 0.3 };
/** The seconds that a pause must last for music to stop, and must come after the last one that was so long. */
const [LONG_PAUSE, BETWEEN_STOPS] = [1.5, 12];
/** How many of a track's latest clips can still be holding the music down. */
const RECENT = 8;

/**
 * Find the lowest level that the latest clips of a track hold music down to.
 * @template {Clip} C
 * @param {C[]} clips
 * @param {number} t
 * @param {Dip} dip
 * @param {(clip: C, index: number) => number} secondsOf How long a clip holds it down.
 */
function levelUnder(clips, t, { level, hold, recovery, drop = DROP }, secondsOf = (clip) => clip.dur) {
  const count = begun(clips, t);
  let depth = 0;
  for (let i = Math.max(count - RECENT, 0); i < count; i++) {
    const age = t - clips[i].t;
    const left = secondsOf(clips[i], i) + hold + recovery - age;
    if (left > 0) depth = Math.max(depth, smooth(age / drop) * smooth(left / recovery));
  }
  return 1 - depth * (1 - level);
}

/** Find how long a bubble's blips go on. @param {WordsClip} words */
const spokenSeconds = (words) => words.times.at(-1) ?? 0;

/** Say whether music stops for one of the pauses. For any other it only stays low. @type {(pauses: Clip[], index: number) => boolean} */
function stopsFor(pauses, index) {
  const { t, dur } = pauses[index];
  const latest = pauses.slice(Math.max(index - RECENT, 0), index).findLast((pause) => pause.dur >= LONG_PAUSE);
  return dur >= LONG_PAUSE && !(latest && t - latest.t - latest.dur < BETWEEN_STOPS);
}

/** Find the level of the music at a time, from 0 to 1. @param {Timeline} timeline @param {number} t */
function musicLevel(timeline, t) {
  const pauses = timeline.track("pause");
  return Math.min(
    levelUnder(timeline.track("words"), t, UNDER_SPEECH, spokenSeconds),
    levelUnder(timeline.track("reaction"), t, UNDER_AUDIENCE),
    levelUnder(timeline.track("silence"), t, STOPPED),
    levelUnder(pauses, t, UNDER_SPEECH),
    levelUnder(pauses, t, PAUSED, ({ dur }, index) => stopsFor(pauses, index) ? dur : -Infinity),
  );
}

/**
 * Find the level of the band, which also fades out by `end`.
 * @type {(timeline: Timeline, t: number, end: number) => number}
 */
export const bandLevel = (timeline, t, end) => musicLevel(timeline, t) * smooth((end - t) / BAND_FADE);

/**
 * Find the level of the user's own music, which also fades out by `end`.
 * @type {(timeline: Timeline, t: number, end: number) => number}
 */
export const ownMusicLevel = (timeline, t, end) => musicLevel(timeline, t) * smooth((end - t) / OWN_MUSIC_FADE);
