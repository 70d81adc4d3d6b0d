/**
 * Decide which sound is heard when, and mix them. Like the picture, the sound follows from the timeline alone.
 *
 * @import { BodyClip, Clip, CurtainClip, Gesture, Movement, ReactionClip } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 * @import { Sound } from "theater/sound/synth.js"
 * @typedef {keyof typeof EFFECTS} Effect
 * @typedef {{band?: boolean, end?: number}} MixOptions Whether the band plays, and the time by which it has faded out.
 */
import { smooth } from "theater/maths.js";
import { SAMPLE_RATE } from "theater/shared.js";
import { begun, hopsIn } from "theater/timeline.js";
import { LONGEST_REACTION, reaction } from "theater/sound/audience.js";
import { JIG_BEATS, notesOf } from "theater/sound/band.js";
import { musicLevel, ownMusicLevel } from "theater/sound/ducking.js";
import { EFFECTS, OVATION_SECONDS, roomTone } from "theater/sound/effects.js";
import { LONGEST_NOTE, soundOf } from "theater/sound/instruments.js";
import { scoreOf } from "theater/sound/score.js";
import { addInto, limit } from "theater/sound/synth.js";
import { speech } from "theater/sound/voices.js";

/** The gain that brings a film up to about the loudness of others on the web. */
export const FILM_GAIN = 1.6;
/** The seconds that no sound lasts longer than. */
export const LONGEST_SOUND = 6;
/** The seconds over which the band fades out at the end of a film. */
const BAND_FADE = 0.6;
/** The samples from one look at the music's level to the next. */
const LEVEL_STRIDE = SAMPLE_RATE / 100;
/** The seconds from the start of the final curtain to its applause. */
const OVATION_DELAY = 0.3;
/** The room tone, which goes round and round from time 0. @type {Sound} */
export const ROOM = { t: 0, key: "room", make: roomTone, gain: 1 };

/**
 * For each kind of business, its effects, and how far through it each comes.
 * @type {Record<Gesture | Exclude<Movement, "walk"> | "dieAgain", [Effect, number][]>}
 */
const BUSINESS = {
  bow: [["clap", 0.4]],
  point: [],
  cower: [["whimper", 0.12]],
  die: [["fall", 0.6], ["thud", 0.745]],
  dieAgain: [["rise", 0.03], ["thud", 0.77]],
  rise: [["rise", 0.1]],
  roar: [["roar", 0.24]],
  stab: [["stab", 0.45], ["stab", 0.65]],
  kiss: [["kiss", 0.5]],
  dance: Array.from({ length: JIG_BEATS }, (_, beat) => ["stamp", beat / JIG_BEATS]),
  cut: [],
  turn: [],
  handle: [["pop", 0.4]],
  change: [["flip", 0.1], ["flip", 0.4], ["pop", 0.7]],
};

/** @type {(name: Effect, t: number) => Sound} */
const effect = (name, t) => ({ t, key: name, make: EFFECTS[name], gain: 1, long: true });

/** Say whether the audience is applauding by its own reaction. @type {(timeline: Timeline, t: number) => boolean} */
function applauding(timeline, t) {
  const clip = timeline.at(t, "reaction");
  return clip?.kind === "applaud" && t < clip.t + clip.dur;
}

/**
 * Make the applause for the final curtain or the credits. It is softer if it joins applause that is going on.
 * @param {Timeline} timeline
 * @param {Clip} clip
 * @param {number} delay
 */
function ovation(timeline, clip, delay) {
  const earlier = timeline.at(clip.t - 1e-6, "reaction");
  const joins = earlier?.kind === "applaud" && clip.t + delay < earlier.t + earlier.dur / 2;
  return { ...effect("applause", clip.t + delay), gain: joins ? 0.7 : 1 };
}

/**
 * List the sounds of a reaction. Applause has none while the final curtain or the credits are being applauded.
 * @param {Timeline} timeline
 * @param {ReactionClip} clip
 */
function audience(timeline, clip) {
  const [curtain, card] = [timeline.at(clip.t, "curtain"), timeline.at(clip.t, "card")];
  const ovations = [curtain?.final && curtain.dur ? curtain.t : -Infinity, card?.credits ? card.t : -Infinity];
  return clip.kind === "applaud" && clip.t < Math.max(...ovations) + OVATION_SECONDS * 0.75 ? [] : reaction(clip);
}

/**
 * List the sounds of a body's clip.
 * @param {Timeline} timeline
 * @param {BodyClip} clip
 * @returns {Sound[]}
 */
function business(timeline, clip) {
  if (clip.kind === "walk") {
    return Array.from(
      { length: hopsIn(clip) },
      (_, hop) => effect("step", clip.t + clip.dur * (hop + 0.9) / hopsIn(clip)),
    );
  }
  if (clip.kind === "bow" && applauding(timeline, clip.t)) return [];
  // All the dancers stamp in time with whoever began first.
  const dances = Object.keys(timeline.play.roles).flatMap((role) => timeline.at(clip.t, "body", role) ?? [])
    .filter((other) => other.kind === "dance" && other.t + other.dur > clip.t).sort((a, b) => a.t - b.t);
  if (clip.kind === "dance" && dances[0] !== clip) return [];
  const kind = clip.kind === "die" && clip.start.dead ? "dieAgain" : clip.kind;
  return BUSINESS[kind].map(([name, u]) => effect(name, clip.t + clip.dur * u));
}

/**
 * List the sounds of the curtain: its swish, and applause at the end.
 * @param {Timeline} timeline
 * @param {CurtainClip} clip
 */
function curtain(timeline, clip) {
  return [
    ...(clip.dur ? [effect("curtain", clip.t)] : []),
    ...(clip.final && clip.dur ? [ovation(timeline, clip, OVATION_DELAY)] : []),
  ];
}

/** @type {WeakMap<Clip, Sound[]>} */
const soundsOfClip = new WeakMap();

/**
 * List the voices, effects and reactions that begin at or after one time and before another.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 */
export function soundsBetween(timeline, from, to) {
  /**
   * `overlap` is the seconds for which a clip's sounds may go on after the next clip has begun.
   * @type {<C extends Clip>(clips: C[], soundsOf: (clip: C) => Sound[], overlap?: number) => Sound[]}
   */
  const within = (clips, soundsOf, overlap = 0) =>
    clips.slice(Math.max(begun(clips, from - overlap) - 1, 0), begun(clips, to)).flatMap((clip) => {
      if (!soundsOfClip.has(clip)) soundsOfClip.set(clip, soundsOf(clip));
      return (soundsOfClip.get(clip) ?? []).filter(({ t }) => t >= from && t < to);
    });
  return [
    ...within(timeline.track("words"), (clip) => speech(timeline.play, clip)),
    ...within(timeline.track("reaction"), (clip) => audience(timeline, clip), LONGEST_REACTION),
    ...within(timeline.track("curtain"), (clip) => curtain(timeline, clip)),
    ...within(timeline.track("card"), (clip) => clip.credits ? [ovation(timeline, clip, 0)] : []),
    ...within(timeline.track("silence"), (clip) => clip.roles.length ? [effect("cricket", clip.t + 0.7)] : []),
    ...Object.keys(timeline.play.roles).flatMap((role) =>
      within(timeline.track("body", role), (clip) => business(timeline, clip))
    ),
  ];
}

/** The most bytes of samples that are kept to be used again. */
const KEPT_BYTES = 32e6;
/** The samples made so far, by their sound's key, with the least lately used first. @type {Map<string, Float32Array>} */
const made = new Map();
let madeBytes = 0;

/** Free the samples made so far. A film makes all its sound first, and has no more use for them. */
export function forgetSamples() {
  made.clear();
  madeBytes = 0;
}

/** Get a sound's samples, which are made when they are first wanted and kept while there is room. @param {Sound} sound */
export function samplesOf({ key, make }) {
  const samples = made.get(key) ?? make();
  if (!made.delete(key)) madeBytes += samples.byteLength;
  made.set(key, samples);
  if (madeBytes > KEPT_BYTES) {
    for (const [oldKey, old] of made) {
      made.delete(oldKey);
      madeBytes -= old.byteLength;
      if (madeBytes <= KEPT_BYTES * 0.9) break;
    }
  }
  return samples;
}

/**
 * List the band's notes that begin at or after one time and before another.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 */
export function notesBetween(timeline, from, to) {
  const sections = scoreOf(timeline);
  const first = Math.max(begun(sections, from) - 1, 0);
  return sections.slice(first, begun(sections, to)).flatMap((section, i) => {
    // A section that follows on a bar line takes that bar's first notes, whichever way the sum was rounded.
    const end = Math.min(to, (sections[first + i + 1]?.t ?? Infinity) - 1e-6);
    return notesOf(section, from - section.t, end - section.t).map((note) => ({ ...note, t: section.t + note.t }));
  });
}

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
export function rawMix(timeline, from, to, { band = true, end = Infinity } = {}) {
  const first = sampleAt(from);
  const mixed = new Float32Array(sampleAt(to) - first);
  const add = (/** @type {Sound} */ sound) => addInto(mixed, samplesOf(sound), sampleAt(sound.t) - first, sound.gain);
  if (band) {
    notesBetween(timeline, from - LONGEST_NOTE, to).map(soundOf).forEach(add);
    applyLevel(mixed, first, (t) => musicLevel(timeline, t) * smooth((end - t) / BAND_FADE));
  }
  const room = samplesOf(ROOM);
  for (let start = -(first % room.length); start < mixed.length; start += room.length) addInto(mixed, room, start, 1);
  soundsBetween(timeline, from - LONGEST_SOUND, to).forEach(add);
  return mixed;
}

/**
 * Make a stretch of the finished soundtrack: the sounds added up, made louder by `gain`, and limited.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 * @param {MixOptions} options
 */
export function mixdown(timeline, from, to, gain = 1, options = {}) {
  const mixed = rawMix(timeline, from, to, options);
  for (let i = 0; i < mixed.length; i++) mixed[i] = limit(mixed[i] * gain);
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
