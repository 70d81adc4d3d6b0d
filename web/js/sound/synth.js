/**
 * The building blocks of sound, in plain arithmetic, so that the same take gives the same samples on every run.
 *
 * @typedef {{t: number, key: string, make: () => Float32Array, gain: number, long?: boolean}} Sound
 *   One sound, and when it starts. Those with the same key have the same samples. A `long` one is worth joining part
 *   way through, after a seek.
 * @typedef {(t: number) => number} Curve A value that changes over the seconds of a sound.
 */
import { seeded, smooth, TAU } from "theater/maths.js";
import { SAMPLE_RATE } from "theater/shared.js";

/** The samples in a table of one cycle of a wave. It is a power of two. */
const CYCLE = 2048;
const SINE = Float32Array.from({ length: CYCLE }, (_, i) => Math.sin(i / CYCLE * TAU));
/** How many samples of a held note go by between one look at its curves and the next. */
const STRIDE = 32;
/** The samples over which every sound is eased in, and out. */
const [EASE_IN, EASE_OUT] = [0.004 * SAMPLE_RATE, 0.012 * SAMPLE_RATE];

/**
 * Ease samples at both ends so that they cannot click, and bring them to a peak. They are changed in place.
 * @param {Float32Array} samples
 * @param {number} peak
 */
export function finish(samples, peak) {
  const count = samples.length;
  for (let i = 0; i < Math.min(EASE_IN, count); i++) samples[i] *= smooth(i / EASE_IN);
  for (let i = 0; i < Math.min(EASE_OUT, count); i++) samples[count - 1 - i] *= smooth(i / EASE_OUT);
  let loudest = 1e-9;
  for (let i = 0; i < count; i++) if (Math.abs(samples[i]) > loudest) loudest = Math.abs(samples[i]);
  const gain = peak / loudest;
  for (let i = 0; i < count; i++) samples[i] *= gain;
  return samples;
}

/**
 * Sample a function of time, brought to a peak and eased at both ends.
 * @param {number} seconds
 * @param {number} peak
 * @param {Curve} at
 */
export function render(seconds, peak, at) {
  const samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  for (let i = 0; i < samples.length; i++) samples[i] = at(i / SAMPLE_RATE);
  return finish(samples, peak);
}

/** Make a table of one cycle of a wave, with its first sample again at the end. @param {number[]} harmonics */
function wavetable(harmonics) {
  const table = new Float32Array(CYCLE + 1);
  for (let n = 0; n < harmonics.length; n++) {
    const strength = harmonics[n];
    for (let i = 0; i <= CYCLE; i++) table[i] += strength * SINE[i * (n + 1) & CYCLE - 1];
  }
  return table;
}

/** Read a wavetable between its samples. @type {(table: Float32Array, place: number) => number} */
function lookUp(table, place) {
  const below = place | 0;
  return table[below] + (table[below + 1] - table[below]) * (place - below);
}

/**
 * Make an oscillator: a function that is given a pitch, which may change every time, and returns the next sample.
 * @param {number[]} harmonics Their strengths.
 */
export function tone(harmonics) {
  const table = wavetable(harmonics);
  const phase = { place: 0 };
  return (/** @type {number} */ hertz) => {
    phase.place += CYCLE * hertz / SAMPLE_RATE;
    if (phase.place >= CYCLE) phase.place %= CYCLE;
    return lookUp(table, phase.place);
  };
}

/**
 * Make a source of noise: a function that is given a pitch to centre on, and returns the next sample.
 * @param {string} seed
 * @param {number} width 0.1 is a whistle, 1 a hiss.
 */
export function noise(seed, width) {
  const hiss = whiteNoise();
  let index = Math.floor(seeded(seed)() * hiss.length);
  const filter = { hertz: 0, step: 0, low: 0, band: 0, soft: 0 };
  return (/** @type {number} */ hertz) => {
    if (hertz !== filter.hertz) {
      filter.hertz = hertz;
      filter.step = 2 * Math.sin(Math.PI * hertz / SAMPLE_RATE);
    }
    if (++index >= hiss.length) index = 0;
    filter.low += filter.step * filter.band;
    filter.band += filter.step * (hiss[index] - filter.low - width * filter.band);
    return filter.soft += (filter.band - filter.soft) * 0.45;
  };
}

/** @type {Float32Array | undefined} */
let white;

/** Get seven seconds of white noise, from -1 to 1. They are made once, and must not be changed. */
export function whiteNoise() {
  if (white) return white;
  const random = seeded("white noise");
  white = new Float32Array(7 * SAMPLE_RATE);
  for (let i = 0; i < white.length; i++) white[i] = random() * 2 - 1;
  return white;
}

/**
 * Make a note that is sung, blown or plucked. It is several times quicker than `render`.
 * @param {object} note
 * @param {number} note.seconds
 * @param {number} note.peak
 * @param {number[]} note.harmonics Their strengths.
 * @param {Curve} note.hertz
 * @param {Curve} note.level
 * @param {Curve} [note.brightness] The hertz above which it is muffled.
 * @param {{amount: number, hertz: number, seed: string}} [note.breath] The noise that goes with it.
 */
export function held({ seconds, peak, harmonics, hertz, level, brightness, breath }) {
  const samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  const table = wavetable(harmonics);
  if (breath?.amount) {
    const air = noise(breath.seed, 0.7);
    for (let i = 0; i < samples.length; i++) samples[i] = air(breath.hertz) * breath.amount;
  }
  let place = 0;
  let muffled = 0;
  let gain = level(0);
  for (let first = 0; first < samples.length; first += STRIDE) {
    const t = (first + STRIDE) / SAMPLE_RATE;
    const step = CYCLE * hertz(t) / SAMPLE_RATE;
    const swell = (level(t) - gain) / STRIDE;
    const openness = brightness ? Math.min(TAU * brightness(t) / SAMPLE_RATE, 1) : 1;
    const end = Math.min(first + STRIDE, samples.length);
    for (let i = first; i < end; i++) {
      place += step;
      if (place >= CYCLE) place %= CYCLE;
      muffled += (lookUp(table, place) + samples[i] - muffled) * openness;
      samples[i] = muffled * gain;
      gain += swell;
    }
  }
  return finish(samples, peak);
}

/**
 * Add samples into a mix, from the index `start`. Any that fall outside the mix are left out.
 * @param {Float32Array} mixed
 * @param {Float32Array} samples
 * @param {number} start
 * @param {number} gain
 */
export function addInto(mixed, samples, start, gain) {
  const end = Math.min(samples.length, mixed.length - start);
  for (let i = Math.max(-start, 0); i < end; i++) mixed[start + i] += samples[i] * gain;
}

/** Find the pitch so many semitones above another. @type {(hertz: number, semitones: number) => number} */
export const above = (hertz, semitones) => hertz * Math.exp(semitones * Math.LN2 / 12);

/**
 * Soften a loud sample so that it cannot clip. One below a half is unchanged, and none comes out above 0.95.
 * @param {number} x
 */
export function limit(x) {
  return Math.abs(x) <= 0.5 ? x : Math.sign(x) * (0.5 + 0.45 * Math.tanh((Math.abs(x) - 0.5) / 0.45));
}
