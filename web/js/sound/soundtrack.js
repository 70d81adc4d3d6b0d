/**
 * Decide which sound is heard when, and mix them. Like the picture, the sound follows from the timeline alone.
 *
 * @import { BodyClip, Clip, CurtainClip, Gesture, Movement } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 * @import { Sound } from "theater/sound/voices.js"
 * @typedef {keyof typeof EFFECTS} Effect
 */
import { SAMPLE_RATE } from "theater/shared.js";
import { begun, hopsIn } from "theater/timeline.js";
import { EFFECTS } from "theater/sound/effects.js";
import { limit } from "theater/sound/synth.js";
import { speech } from "theater/sound/voices.js";

/** The gain that brings a film up to about the loudness of others on the web. */
export const FILM_GAIN = 1.6;
/** The seconds that no sound lasts longer than. */
const LONGEST = 6;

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
  dance: [["jig", 0]],
  cut: [],
  turn: [],
  handle: [["pop", 0.4]],
  change: [["flip", 0.1], ["flip", 0.4], ["pop", 0.7]],
};

/** @type {(name: Effect, t: number) => Sound} */
const effect = (name, t) => ({ t, key: name, make: EFFECTS[name], gain: 1 });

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
  // There is one band, and it plays for whoever began to dance first.
  const dances = Object.keys(timeline.play.roles).flatMap((role) => timeline.at(clip.t, "body", role) ?? [])
    .filter((other) => other.kind === "dance" && other.t + other.dur > clip.t).sort((a, b) => a.t - b.t);
  if (clip.kind === "dance" && dances[0] !== clip) return [];
  const kind = clip.kind === "die" && clip.start.dead ? "dieAgain" : clip.kind;
  return BUSINESS[kind].map(([name, u]) => effect(name, clip.t + clip.dur * u));
}

/**
 * List the sounds of the curtain: its swish, a fanfare when it first rises, and applause at the end.
 * @param {Timeline} timeline
 * @param {CurtainClip} clip
 */
function curtain(timeline, clip) {
  return [
    ...(clip.dur ? [effect("curtain", clip.t)] : []),
    ...(clip.up && clip.dur && clip === timeline.track("curtain")[0] ? [effect("fanfare", clip.t)] : []),
    ...(clip.final && clip.dur ? [effect("applause", clip.t + 0.3)] : []),
  ];
}

/** @type {WeakMap<Clip, Sound[]>} */
const soundsOfClip = new WeakMap();

/**
 * List the sounds that begin at or after one time and before another.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 */
export function soundsBetween(timeline, from, to) {
  /** @type {<C extends Clip>(clips: C[], soundsOf: (clip: C) => Sound[]) => Sound[]} */
  const within = (clips, soundsOf) =>
    clips.slice(Math.max(begun(clips, from) - 1, 0), begun(clips, to)).flatMap((clip) => {
      if (!soundsOfClip.has(clip)) soundsOfClip.set(clip, soundsOf(clip));
      return (soundsOfClip.get(clip) ?? []).filter(({ t }) => t >= from && t < to);
    });
  return [
    ...within(timeline.track("words"), (clip) => speech(timeline.play, clip)),
    ...within(timeline.track("curtain"), (clip) => curtain(timeline, clip)),
    ...within(timeline.track("card"), (clip) => clip.credits ? [effect("applause", clip.t)] : []),
    ...within(timeline.track("silence"), (clip) => clip.roles.length ? [effect("cricket", clip.t + 0.7)] : []),
    ...Object.keys(timeline.play.roles).flatMap((role) =>
      within(timeline.track("body", role), (clip) => business(timeline, clip))
    ),
  ];
}

/** The samples made so far, by their sound's key. @type {Map<string, Float32Array>} */
const made = new Map();

/** Free the samples made so far. A film makes all its sound first, and has no more use for them. */
export const forgetSamples = () => made.clear();

/** Get a sound's samples, which are made the first time that they are wanted. @param {Sound} sound */
export function samplesOf({ key, make }) {
  const samples = made.get(key) ?? make();
  made.set(key, samples);
  return samples;
}

/**
 * Add up the sounds of a stretch of the take, with no limit on how loud they come to. Stretches join exactly.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 */
export function rawMix(timeline, from, to) {
  const first = Math.round(from * SAMPLE_RATE);
  const mixed = new Float32Array(Math.round(to * SAMPLE_RATE) - first);
  for (const sound of soundsBetween(timeline, from - LONGEST, to)) {
    const [samples, start] = [samplesOf(sound), Math.round(sound.t * SAMPLE_RATE) - first];
    const end = Math.min(samples.length, mixed.length - start);
    for (let i = Math.max(-start, 0); i < end; i++) mixed[start + i] += samples[i] * sound.gain;
  }
  return mixed;
}

/**
 * Make a stretch of the finished soundtrack: the sounds added up, made louder by `gain`, and limited.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 */
export function mixdown(timeline, from, to, gain = 1) {
  return rawMix(timeline, from, to).map((sample) => limit(sample * gain));
}
