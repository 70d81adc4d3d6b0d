/**
 * Decide which voices, effects and reactions are heard when. Like the picture, they follow from the timeline alone.
 *
 * @import { BodyClip, Clip, Gesture, Movement } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 * @import { Sound } from "theater/sound/synth.js"
 * @typedef {keyof typeof EFFECTS} Effect
 */
import { CONTACT } from "theater/shared.js";
import { begun, hopsIn, LANDING, RELEASE } from "theater/timeline.js";
import { reaction } from "theater/sound/audience.js";
import { JIG_BEATS } from "theater/sound/band.js";
import { EFFECTS, roomTone } from "theater/sound/effects.js";
import { speech } from "theater/sound/voices.js";

/** The seconds that no sound lasts longer than. */
export const LONGEST_SOUND = 6;
/** The room tone, which goes round and round from time 0. @type {Sound} */
export const ROOM = { t: 0, key: "room", make: roomTone, gain: 1 };

/**
 * For each kind of business, its effects, and how far through it each comes.
 * @type {Record<Gesture | Exclude<Movement, "walk"> | "dieAgain" | "bang", [Effect, number][]>}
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
  "sit": [["plump", 0.53]],
  "jump": [["boing", 0.2], ["stamp", 0.7]],
  "shrug": [["dunno", 0.2]],
  "nod": [["yes", 0.2]],
  "shake-head": [["no", 0.18]],
  "wave": [["hello", 0.18]],
  "laugh": [["giggle", 0.15]],
  "cry": [["sob", 0.2]],
  "hug": [["squeeze", CONTACT.hug]],
  "hit": [["whoosh", CONTACT.hit - 0.1]],
  bang: [["whoosh", CONTACT.hit - 0.1], ["whack", CONTACT.hit]],
  "throw": [["whoosh", RELEASE - 0.05], ["stamp", LANDING]],
  "sleep": [["yawn", 0.06], ["plump", 0.58], ["snore", 0.74]],
  "think": [["ticking", 0.22]],
  cut: [],
  turn: [],
  handle: [["pop", 0.4]],
  change: [["flip", 0.1], ["flip", 0.4], ["pop", 0.7]],
};

/** The further effects of a gesture that strikes someone. @type {Partial<typeof BUSINESS>} */
const BLOWS = {
  hit: [["whack", CONTACT.hit], ["twitter", CONTACT.hit + 0.18]],
  throw: [["bonk", CONTACT.throw]],
};

/** @type {(name: Effect, t: number) => Sound} */
const effect = (name, t) => ({ t, key: name, make: EFFECTS[name], gain: 1, long: true });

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
  // All the dancers stamp in time with whoever began first.
  const dances = Object.keys(timeline.play.roles).flatMap((role) => timeline.at(clip.t, "body", role) ?? [])
    .filter((other) => other.kind === "dance" && other.t + other.dur > clip.t).sort((a, b) => a.t - b.t);
  if (clip.kind === "dance" && dances[0] !== clip) return [];
  const isBang = clip.kind === "hit" && !clip.target;
  const kind = clip.kind === "die" && clip.start.dead ? "dieAgain" : isBang ? "bang" : clip.kind;
  return [...BUSINESS[kind], ...clip.target && BLOWS[kind] || []].map(([name, u]) =>
    effect(name, clip.t + clip.dur * u)
  );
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
  /** @type {<C extends Clip>(clips: C[], soundsOf: (clip: C) => Sound[]) => Sound[]} */
  const within = (clips, soundsOf) =>
    clips.slice(Math.max(begun(clips, from) - 1, 0), begun(clips, to)).flatMap((clip) => {
      if (!soundsOfClip.has(clip)) soundsOfClip.set(clip, soundsOf(clip));
      return (soundsOfClip.get(clip) ?? []).filter(({ t }) => t >= from && t < to);
    });
  return [
    ...within(timeline.track("words"), (clip) => speech(timeline.play, clip)),
    ...within(timeline.track("reaction"), (clip) => [reaction(clip)]),
    ...within(timeline.track("curtain"), (clip) => clip.dur ? [effect("curtain", clip.t)] : []),
    ...within(timeline.track("lights"), (clip) => clip.dur ? [effect("click", clip.t)] : []),
    ...within(timeline.track("card"), (clip) => clip.credits ? [effect("applause", clip.t)] : []),
    ...within(timeline.track("silence"), (clip) => clip.roles.length ? [effect("cricket", clip.t + 0.7)] : []),
    ...Object.keys(timeline.play.roles).flatMap((role) =>
      within(timeline.track("body", role), (clip) => business(timeline, clip))
    ),
  ];
}
