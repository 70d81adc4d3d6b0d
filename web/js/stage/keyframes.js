/**
 * Make the usual shapes of keyframes, and apply keyframes and poses to a puppet's joints.
 *
 * @import { Eyes } from "theater/stage/expressions.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @typedef {Partial<Record<keyof Joints, number[]>>} Keys For each joint that moves: time, value, time, value.
 * @typedef {{keys: Keys, beats?: Keys, eyes?: Eyes, marks?: Record<string, number[]>}} Animation
 *   A movement, whose times run from 0 to 1. Its `beats` are added to its keys, unless the viewer prefers calm. A mark
 *   shows between each pair of its times.
 */
import { keyed, mix } from "theater/maths.js";

/**
 * Make keyframes that ease up to a value, hold it from one time to another, and ease back to 0.
 * @type {(value: number, from?: number, to?: number) => number[]}
 */
export const held = (value, from = 0.2, to = 0.8) => [0, 0, from, value, to, value, 1, 0];

/**
 * Make keyframes that swing so many times between two values, from 0 and back to it.
 * @type {(times: number, a: number, b: number) => number[]}
 */
export const swing = (times, a, b) =>
  Array.from({ length: times + 1 }, (_, i) => [i / times, i % times ? (i % 2 ? a : b) : 0]).flat();

/**
 * Find the value of each joint that some keyframes move, at one time.
 * @param {Keys} keys
 * @param {number} u
 * @returns {Partial<Joints>}
 */
export const jointsAt = (keys, u) =>
  Object.fromEntries(Object.entries(keys).map(([joint, own]) => [joint, keyed(own, u)]));

/** @type {<V>(table: Partial<Record<keyof Joints, V>> | undefined) => [keyof Joints, V][]} */
const byJoint = (table) => /** @type {never} */ (Object.entries(table ?? {}));

/** Take joints a share of the way to a pose. @type {(joints: Joints, pose: Partial<Joints>, share: number) => void} */
export function blend(joints, pose, share) {
  for (const [joint, value] of byJoint(pose)) joints[joint] = mix(joints[joint], value, share);
}

/**
 * Add a share of some keyframes' values at one time to the joints.
 * @type {(joints: Joints, moves: Keys | undefined, time: number, share: number) => void}
 */
export function move(joints, moves, time, share) {
  for (const [joint, keys] of byJoint(moves)) joints[joint] += keyed(keys, time) * share;
}
