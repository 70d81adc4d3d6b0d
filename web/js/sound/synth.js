/** The building blocks of sound, in plain arithmetic, so that the same take gives the same samples on every run. */
import { seeded, smooth, TAU } from "theater/maths.js";
import { SAMPLE_RATE } from "theater/shared.js";

/**
 * Sample a function of time, brought to a peak and eased at both ends so that it cannot click.
 * @param {number} seconds
 * @param {number} peak
 * @param {(t: number) => number} at
 */
export function render(seconds, peak, at) {
  const samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  const last = samples.length - 1;
  let loudest = 1e-9;
  for (let i = 0; i <= last; i++) {
    samples[i] = at(i / SAMPLE_RATE) * smooth(i / SAMPLE_RATE / 0.004) * smooth((last - i) / SAMPLE_RATE / 0.012);
    loudest = Math.max(loudest, Math.abs(samples[i]));
  }
  return samples.map((sample) => sample * peak / loudest);
}

/**
 * Make an oscillator: a function that is given a pitch, which may change every time, and returns the next sample.
 * @param {number[]} harmonics Their strengths.
 */
export function tone(harmonics) {
  let phase = 0;
  return (/** @type {number} */ hertz) => {
    phase += TAU * hertz / SAMPLE_RATE;
    let sum = 0;
    for (let n = 0; n < harmonics.length; n++) sum += harmonics[n] * Math.sin(phase * (n + 1));
    return sum;
  };
}

/**
 * Make a source of noise: a function that is given a pitch to centre on, and returns the next sample.
 * @param {string} seed
 * @param {number} width 0.1 is a whistle, 1 a hiss.
 */
export function noise(seed, width) {
  const random = seeded(seed);
  let [low, band, soft] = [0, 0, 0];
  return (/** @type {number} */ hertz) => {
    const step = 2 * Math.sin(Math.PI * hertz / SAMPLE_RATE);
    low += step * band;
    band += step * (random() * 2 - 1 - low - width * band);
    return soft += (band - soft) * 0.45;
  };
}

/** Find the pitch so many semitones above another. @type {(hertz: number, semitones: number) => number} */
export const above = (hertz, semitones) => hertz * 2 ** (semitones / 12);

/**
 * Soften a loud sample so that it cannot clip. One below a half is unchanged, and none comes out above 0.95.
 * @param {number} x
 */
export function limit(x) {
  return Math.abs(x) <= 0.5 ? x : Math.sign(x) * (0.5 + 0.45 * Math.tanh((Math.abs(x) - 0.5) / 0.45));
}
