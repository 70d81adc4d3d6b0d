/**
 * Add up a take's sounds into the samples of a film's soundtrack. `stage_server/export/soundtrack.py` sets their
 * loudness.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Sound } from "theater/sound/synth.js"
 * @typedef {{band?: boolean, end?: number}} MixOptions Whether the band plays, and the time by which it has faded out.
 */
import { SAMPLE_RATE } from "theater/shared.js";
import { bandLevel, ownMusicLevel } from "theater/sound/ducking.js";
import { LONGEST_NOTE, soundOf } from "theater/sound/instruments.js";
import { samplesOf } from "theater/sound/samples.js";
import { notesBetween } from "theater/sound/score.js";
import { LONGEST_SOUND, ROOM, soundsBetween } from "theater/sound/soundtrack.js";
import { addInto } from "theater/sound/synth.js";

/** The samples from one look at the music's level to the next. */
const LEVEL_STRIDE = SAMPLE_RATE / 100;

/**
 * Multiply samples by a level that changes with time. It is looked at every `LEVEL_STRIDE` samples from time 0, and
 * never ahead.
 * @param {Float32Array} samples
 * @param {number} first The number of the first sample, counted from time 0.
 * @param {(t: number) => number} levelAt
 */
function applyLevel(samples, first, levelAt) {
  let start = Math.floor(first / LEVEL_STRIDE) * LEVEL_STRIDE;
  let before = levelAt((start - LEVEL_STRIDE) / SAMPLE_RATE);
  for (; start < first + samples.length; start += LEVEL_STRIDE) {
    const level = levelAt(start / SAMPLE_RATE);
    const [offset, slope] = [start - first, (level - before) / LEVEL_STRIDE];
    const end = Math.min(offset + LEVEL_STRIDE, samples.length);
    for (let i = Math.max(offset, 0); i < end; i++) samples[i] *= before + slope * (i - offset);
    before = level;
  }
  return samples;
}

/** Find the number of the sample at a time. @param {number} t */
const sampleAt = (t) => Math.round(t * SAMPLE_RATE);

/**
 * Add up the sounds of a stretch of the take, with no limit on how loud they come to. Stretches join exactly.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 * @param {MixOptions} options
 */
export function mixdown(timeline, from, to, { band = true, end = Infinity } = {}) {
  const first = sampleAt(from);
  const mixed = new Float32Array(sampleAt(to) - first);
  const add = (/** @type {Sound} */ sound) => addInto(mixed, samplesOf(sound), sampleAt(sound.t) - first, sound.gain);
  if (band) {
    notesBetween(timeline, from - LONGEST_NOTE, to).map(soundOf).forEach(add);
    applyLevel(mixed, first, (t) => bandLevel(timeline, t, end));
  }
  const room = samplesOf(ROOM);
  for (let start = -(first % room.length); start < mixed.length; start += room.length) addInto(mixed, room, start, 1);
  soundsBetween(timeline, from - LONGEST_SOUND, to).forEach(add);
  return mixed;
}

/**
 * Find the level, from 0 to 1, that the user's own music should have at each sample of a stretch.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 * @param {number} end When the film ends.
 */
export function ownMusicLevels(timeline, from, to, end) {
  const levels = new Float32Array(sampleAt(to) - sampleAt(from)).fill(1);
  return applyLevel(levels, sampleAt(from), (t) => ownMusicLevel(timeline, t, end));
}
