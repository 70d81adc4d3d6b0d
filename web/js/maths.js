/**
 * Matrices, easing, and numbers that look random and never change.
 *
 * @typedef {[number, number, number, number, number, number]} Matrix As CSS's `matrix()` takes it.
 * @typedef {[number, number]} Point
 */

/** A whole turn, in radians. */
export const TAU = 2 * Math.PI;

/**
 * Keep a number between two bounds, which are 0 and 1 by default.
 * @type {(x: number, low?: number, high?: number) => number}
 */
export const clamp = (x, low = 0, high = 1) => Math.min(Math.max(x, low), high);

/** Find the value `u` of the way from one number to another. @type {(from: number, to: number, u: number) => number} */
export const mix = (from, to, u) => from + (to - from) * u;

/** Ease in and out from 0 to 1, as `u` goes from 0 to 1. @type {(u: number) => number} */
export const smooth = (u) => clamp(u) ** 2 * (3 - 2 * clamp(u));

/** Ease from 0 to a little past 1 and settle back, as `u` goes from 0 to 1. @type {(u: number) => number} */
export const overshoot = (u) => 1 + 2.4 * (clamp(u) - 1) ** 3 + 1.4 * (clamp(u) - 1) ** 2;

/**
 * Give 1 between two times and 0 outside them, easing in and out over `ramp` just inside each.
 * @type {(t: number, from: number, to: number, ramp: number) => number}
 */
export const during = (t, from, to, ramp) => smooth((t - from) / ramp) * smooth((to - t) / ramp);

/**
 * Find the eased value at time `u` in a list of keyframes: time, value, time, value ...
 * @param {number[]} keys
 * @param {number} u
 */
export function keyed(keys, u) {
  for (let i = 2; i < keys.length; i += 2) {
    if (u <= keys[i]) return mix(keys[i - 1], keys[i + 1], smooth((u - keys[i - 2]) / (keys[i] - keys[i - 2])));
  }
  return keys[keys.length - 1];
}

/** Make a number from 0 up to 1 that looks random and depends only on the text. @param {string} text */
export function hash(text) {
  let h = 2166136261;
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 16777619);
  h = Math.imul(h ^ (h >>> 15), 2246822507);
  return ((h ^ (h >>> 13)) >>> 0) / 2 ** 32;
}

/**
 * Make a function that gives a stream of numbers from 0 up to 1, which depends only on the seed.
 * @param {string} seed
 */
export function seeded(seed) {
  let state = hash(seed) * 2 ** 32 | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Multiply matrices into one. Each works inside the one before it. @param {Matrix[]} matrices @returns {Matrix} */
export function chain(...matrices) {
  return matrices.reduce((m, n) => [
    m[0] * n[0] + m[2] * n[1],
    m[1] * n[0] + m[3] * n[1],
    m[0] * n[2] + m[2] * n[3],
    m[1] * n[2] + m[3] * n[3],
    m[0] * n[4] + m[2] * n[5] + m[4],
    m[1] * n[4] + m[3] * n[5] + m[5],
  ]);
}

/** Make a matrix that moves things across and down. @type {(x: number, y: number) => Matrix} */
export const shift = (x, y) => [1, 0, 0, 1, x, y];

/** Make a matrix that scales things, equally both ways by default. @type {(x: number, y?: number) => Matrix} */
export const scale = (x, y = x) => [x, 0, 0, y, 0, 0];

/** Make a matrix that turns things clockwise. @type {(degrees: number) => Matrix} */
export function turn(degrees) {
  const [cos, sin] = [Math.cos(degrees * TAU / 360), Math.sin(degrees * TAU / 360)];
  return [cos, sin, -sin, cos, 0, 0];
}

/**
 * Make a matrix that applies others about a pivot, in place of the origin.
 * @type {(pivot: Point, ...matrices: Matrix[]) => Matrix}
 */
export const about = ([x, y], ...matrices) => chain(shift(x, y), ...matrices, shift(-x, -y));

/** Find where a matrix takes a point. @type {(m: Matrix, point: Point) => Point} */
export const through = (m, [x, y]) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];
