/**
 * What sounds when. Like the picture, it follows from the timeline alone.
 *
 * @import { BodyClip, Clip, CurtainClip, Timeline } from "theater/timeline.js"
 * @import { Sound } from "theater/sound/voices.js"
 * @typedef {keyof typeof EFFECTS} Effect
 */
import { begun } from "theater/timeline.js";
import { EFFECTS } from "theater/sound/effects.js";
import { limit, RATE } from "theater/sound/synth.js";
import { speech } from "theater/sound/voices.js";
import { hopsIn } from "theater/stage/acting.js";

/** No sound is longer, in seconds. */
const LONGEST = 6;

/** For each kind of business, its effects, and how far through it each comes. @type {Record<string, [Effect, number][]>} */
const BUSINESS = {
  bow: [["clap", 0.4]],
  cower: [["whimper", 0.12]],
  die: [["fall", 0.6], ["thud", 0.745]],
  encore: [["rise", 0.03], ["thud", 0.77]],
  rise: [["rise", 0.1]],
  roar: [["roar", 0.24]],
  stab: [["stab", 0.45], ["stab", 0.65]],
  kiss: [["kiss", 0.5]],
  dance: [["jig", 0]],
  handle: [["pop", 0.4]],
  change: [["flip", 0.1], ["flip", 0.4], ["pop", 0.7]],
};

/** @type {(name: Effect, t: number) => Sound} */
const effect = (name, t) => ({ t, key: name, make: EFFECTS[name], gain: 1 });

/** @param {Timeline} timeline @param {BodyClip} clip @returns {Sound[]} */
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
  const kind = clip.kind === "die" && clip.start.dead ? "encore" : clip.kind;
  return (BUSINESS[kind] ?? []).map(([name, u]) => effect(name, clip.t + clip.dur * u));
}

/** @param {Timeline} timeline @param {CurtainClip} clip */
function curtain(timeline, clip) {
  return [
    ...(clip.dur ? [effect("curtain", clip.t)] : []),
    ...(clip.up && clip.dur && clip === timeline.track("curtain")[0] ? [effect("fanfare", clip.t)] : []),
    ...(clip.final && clip.dur ? [effect("applause", clip.t + 0.3)] : []),
  ];
}

/** @type {WeakMap<Clip, Sound[]>} */
const scored = new WeakMap();

/**
 * The sounds that begin at or after one time and before another.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 */
export function soundsBetween(timeline, from, to) {
  /** @type {<C extends Clip>(clips: C[], score: (clip: C) => Sound[]) => Sound[]} */
  const within = (clips, score) =>
    clips.slice(Math.max(begun(clips, from) - 1, 0), begun(clips, to)).flatMap((clip) => {
      if (!scored.has(clip)) scored.set(clip, score(clip));
      return (scored.get(clip) ?? []).filter(({ t }) => t >= from && t < to);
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

/** @type {Map<string, Float32Array>} */
const made = new Map();

/** A film makes all its sound first, and has no more use for these. */
export const forgetSamples = () => made.clear();

/** @param {Sound} sound */
export function samplesOf({ key, make }) {
  const samples = made.get(key) ?? make();
  made.set(key, samples);
  return samples;
}

/**
 * A stretch of the whole soundtrack. Stretches join exactly.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 */
export function mixdown(timeline, from, to, gain = 1) {
  const first = Math.round(from * RATE);
  const mixed = new Float32Array(Math.round(to * RATE) - first);
  for (const sound of soundsBetween(timeline, from - LONGEST, to)) {
    const [samples, start] = [samplesOf(sound), Math.round(sound.t * RATE) - first];
    const end = Math.min(samples.length, mixed.length - start);
    for (let i = Math.max(-start, 0); i < end; i++) mixed[start + i] += samples[i] * sound.gain;
  }
  return mixed.map((sample) => limit(sample * gain));
}
