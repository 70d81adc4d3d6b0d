/**
 * Synthesise the audience: the cast's own blips, many at once. Each reaction has a contour of its own. Who joins in,
 * and just when, follows from its time, so no two are alike, though all draw on one small stock of syllables.
 *
 * @import { Reaction, ReactionClip } from "theater/shared.js"
 * @import { Sound } from "theater/sound/synth.js"
 * @typedef {{vowels: string, breath: number, pitch: number[], level: number[]}} Syllable
 *   The vowels that people choose from, the breath that they add, and keyframes from 0 to 1 of semitones and loudness.
 * @typedef {{seconds: number, random: () => number}} Occasion How long a reaction lasts, and its source of variety.
 */
import { clamp, keyed, mix, seeded, TAU } from "theater/maths.js";
import { SAMPLE_RATE } from "theater/shared.js";
import { applause } from "theater/sound/effects.js";
import { samplesOf } from "theater/sound/samples.js";
import { above, addInto, held } from "theater/sound/synth.js";
import { mouth, TIMBRES } from "theater/sound/voices.js";

const PEOPLE = 18;
/** The pitch of the lowest voice in the audience, and how many semitones above it the highest is. */
const [LOWEST_HERTZ, SPREAD] = [150, 14];
/** The hertz above which the audience is muffled, since it sits further off than the cast. */
const BRIGHTNESS = 2600;
/** The fewest seconds for which a reaction is heard. */
const SHORTEST_REACTION = 0.4;
/** The most seconds for which a reaction is heard. */
const LONGEST_REACTION = 5;
/** A long vowel lasts a whole number of these seconds, so that it can be used again, and at most `LONGEST_BREATH`. */
const [LENGTH_STEP, LONGEST_BREATH] = [0.3, 2.1];

/** @satisfies {Record<string, Syllable>} */
const SYLLABLES = {
  ha: { vowels: "aaoae", breath: 0.7, pitch: [0, 1.5, 1, -2], level: [0, 0.2, 0.15, 1, 1, 0] },
  hee: { vowels: "ie", breath: 0.8, pitch: [0, 0, 0.3, 1, 1, -1], level: [0, 0.3, 0.2, 1, 1, 0] },
  ohh: { vowels: "o", breath: 0.1, pitch: [0, 1, 0.1, 1.5, 1, -9], level: [0, 0, 0.1, 1, 0.6, 0.7, 1, 0] },
  aww: { vowels: "a", breath: 0.15, pitch: [0, 2, 0.35, 9, 1, 1], level: [0, 0, 0.3, 1, 0.6, 0.8, 1, 0] },
  boo: { vowels: "u", breath: 0, pitch: [0, -5, 0.1, -3, 0.85, -3, 1, -4], level: [0, 0, 0.07, 1, 0.8, 0.9, 1, 0] },
  huh: { vowels: "aoa", breath: 4, pitch: [0, 3, 1, 13], level: [0, 0, 0.25, 0.8, 0.7, 1, 1, 0] },
  sss: { vowels: "i", breath: 30, pitch: [0, 0], level: [0, 0, 0.3, 1, 1, 0] },
  yay: { vowels: "eo", breath: 0.1, pitch: [0, 4, 0.3, 12, 1, 8], level: [0, 0, 0.2, 1, 1, 0] },
};

/**
 * Make the sound of one person's syllable.
 * @param {number} person From 0, who has the lowest voice.
 * @param {keyof typeof SYLLABLES} name
 * @param {{t: number, seconds: number, gain: number, raised?: number}} how `raised` is in whole semitones.
 * @returns {Sound}
 */
function utter(person, name, { t, seconds, gain, raised = 0 }) {
  const make = () => {
    const { vowels, breath, pitch, level } = SYLLABLES[name];
    const hertz = above(LOWEST_HERTZ, SPREAD * person / (PEOPLE - 1) + raised);
    const timbre = TIMBRES[person * 5 % TIMBRES.length];
    return held({
      ...mouth(timbre, vowels[person % vowels.length], above(hertz, keyed(pitch, 0.4)), breath),
      seconds,
      peak: 0.1,
      hertz: (age) => above(hertz, keyed(pitch, age / seconds) + 0.2 * Math.sin(age * (4.5 + person % 4 / 2) * TAU)),
      level: (age) => keyed(level, age / seconds),
      brightness: () => BRIGHTNESS,
    });
  };
  return { t, key: `audience/${name}/${person}/${raised}/${seconds.toFixed(2)}`, make, gain };
}

/**
 * Choose so many people, from those whose voices are no lower than the person `lowest`.
 * @type {(count: number, random: () => number, lowest?: number) => number[]}
 */
function choose(count, random, lowest = 0) {
  const left = Array.from({ length: PEOPLE - lowest }, (_, i) => lowest + i);
  return Array.from({ length: count }, () => left.splice(Math.floor(random() * left.length), 1)[0]);
}

/**
 * List the sounds of people laughing. Each has a run of syllables that starts high, and then sinks, slows and fades.
 * @param {Occasion} occasion
 * @param {number[]} people
 * @param {{name: "ha" | "hee", length: number, period: number, raised: number, gain: number}} manner
 *   The syllable, its seconds, the seconds from one to the next, and the semitones and the gain that a run starts at.
 */
function laughter({ seconds, random }, people, { name, length, period, raised, gain }) {
  return people.flatMap((person, order) => {
    const start = order ? random() * Math.min(0.25, seconds / 4) : 0;
    const end = seconds * (order ? mix(0.6, 1, random()) : 1) - length;
    const [pace, force] = [period * mix(0.85, 1.2, random()), gain * mix(0.6, 1, random())];
    const run = [];
    for (let t = start; t < end; t += pace * (1 + 0.25 * t / end)) {
      const u = t / end;
      const fading = keyed([0, 0.75, 0.15, 1, 1, 0.25], u);
      run.push(
        utter(person, name, { t, seconds: length, gain: force * fading, raised: raised - 2 * Math.round(u * 3) }),
      );
    }
    return run;
  });
}

/**
 * List the sounds of people holding one vowel, not quite together. Whoever runs out of breath starts again.
 * @param {Occasion} occasion
 * @param {number[]} people
 * @param {keyof typeof SYLLABLES} name
 * @param {number} gain
 */
function chorus({ seconds, random }, people, name, gain) {
  return people.flatMap((person, order) => {
    const breaths = [];
    let t = order ? random() * Math.min(0.18, seconds - LENGTH_STEP) : 0;
    do {
      const length = Math.min(Math.floor((seconds - t) / LENGTH_STEP + 1e-6) * LENGTH_STEP, LONGEST_BREATH);
      breaths.push(utter(person, name, { t, seconds: length, gain: gain * mix(0.6, 1, random()) * (1 - t / seconds) }));
      t += length + random() * 0.2;
    } while (seconds - t > 3 * LENGTH_STEP);
    return breaths;
  });
}

/**
 * List the sounds of a gasp: one sharp breath all together, and then a little whispering.
 * @param {Occasion} occasion
 */
function gasp({ seconds, random }) {
  const sounds = choose(12, random).map((person, order) =>
    utter(person, "huh", { t: order ? random() * 0.08 : 0, seconds: 0.32, gain: mix(0.55, 0.9, random()) })
  );
  for (let t = 0.6; t < seconds - 0.1; t += mix(0.04, 0.12, random())) {
    sounds.push(utter(choose(1, random)[0], "sss", { t, seconds: 0.1, gain: 0.3 * (1 - t / seconds / 1.3) }));
  }
  return sounds;
}

/** List the sounds of a round of applause, with a few cheers in it. @param {Occasion} occasion @returns {Sound[]} */
function applaud({ seconds, random }) {
  const length = Math.floor(seconds / SHORTEST_REACTION + 1e-6) * SHORTEST_REACTION;
  const key = `audience/hands/${Math.floor(random() * 4)}/${length.toFixed(1)}`;
  const cheers = choose(3, random, 5).map((person) =>
    utter(person, "yay", { t: random() * (seconds - SHORTEST_REACTION) / 2, seconds: SHORTEST_REACTION, gain: 0.6 })
  );
  return [{ t: 0, key, make: () => applause(length, 22, 0.36, key), gain: 1 }, ...cheers];
}

/**
 * For each reaction, the function that lists its sounds from time 0.
 * @type {Record<Reaction, (o: Occasion) => Sound[]>}
 */
const REACTIONS = {
  laugh: (o) => laughter(o, choose(12, o.random), { name: "ha", length: 0.13, period: 0.19, raised: 7, gain: 0.95 }),
  titter: (o) => laughter(o, choose(4, o.random, 7), { name: "hee", length: 0.08, period: 0.14, raised: 9, gain: 0.8 }),
  groan: (o) => chorus(o, choose(10, o.random), "ohh", 0.55),
  aww: (o) => chorus(o, choose(9, o.random, 6), "aww", 0.6),
  boo: (o) => [...chorus(o, choose(10, o.random), "boo", 0.5), ...chorus(o, choose(2, o.random), "sss", 0.4)],
  gasp,
  applaud,
};

/**
 * Make the sound of one reaction. It is one sound, so that a live viewer hears it out even if the playhead has to wait.
 * @param {ReactionClip} clip
 * @returns {Sound}
 */
export function reaction({ t, dur, kind }) {
  const seconds = clamp(dur, SHORTEST_REACTION, LONGEST_REACTION);
  const key = `audience/${kind}/${t}/${seconds}`;
  const make = () => {
    const voices = REACTIONS[kind]({ seconds, random: seeded(key) })
      .map((sound) => ({ start: Math.round(sound.t * SAMPLE_RATE), samples: samplesOf(sound), gain: sound.gain }));
    const mixed = new Float32Array(Math.max(...voices.map(({ start, samples }) => start + samples.length)));
    for (const { samples, start, gain } of voices) addInto(mixed, samples, start, gain);
    return mixed;
  };
  return { t, key, make, gain: 1, long: true };
}
