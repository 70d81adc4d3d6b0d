/**
 * Work out where a puppet is and how it rests, before any acting is laid over that.
 *
 * @import { BodyClip, Posture } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @import { Stance } from "theater/stage/stance.js"
 */
import { mix, smooth, TAU } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { signOf } from "theater/stage/display.js";
import { LYING } from "theater/stage/gestures.js";
import { AT_REST } from "theater/stage/joints.js";
import { blend } from "theater/stage/keyframes.js";

/**
 * For each posture, the joint that says how far a puppet is in it, and between which times of its gesture it settles.
 * @type {Record<Posture, {joint: keyof Joints, from: number, to: number}>}
 */
const POSTURES = {
  sit: { joint: "seated", from: 0.14, to: 0.54 },
  sleep: { joint: "abed", from: 0.32, to: 0.62 },
};
/** The seconds in which a puppet leaves a posture. */
const GETTING_UP = 0.34;
const ASLEEP = { lids: 1, brow: -6, browLift: 5, nod: 15, bend: 5, dip: 8, aim: 14, reach: 1, frown: 0 };

/**
 * Make the stance that a clip gives its puppet at the time `t`, with none of its keyframes.
 * @param {BodyClip} clip
 * @param {number} t
 * @returns {Stance}
 */
export function restingStance(clip, t) {
  const [{ start, end }, u] = [clip, progress(clip, t)];
  const turned = smooth((t - clip.t) / Math.min(clip.dur || 1e-9, 0.24));
  const joints = { ...(end.dead ? LYING : AT_REST) };
  if (end.posture) {
    const { joint, from, to } = POSTURES[end.posture];
    joints[joint] = start.posture === end.posture ? 1 : smooth((u - from) / (to - from));
  }
  if (start.posture && start.posture !== end.posture) {
    joints[POSTURES[start.posture].joint] = 1 - smooth((t - clip.t) / GETTING_UP);
  }
  return {
    puppet: u < 0.5 ? start.puppet : end.puppet,
    poses: end.posture && joints[POSTURES[end.posture].joint] > 0.5 ? [end.posture] : [],
    x: mix(start.x, end.x, u),
    y: mix(start.y, end.y, u),
    facing: mix(signOf(start.facing), signOf(end.facing), turned),
    joints,
    marks: [],
    speaking: 0,
  };
}

/** Say whether a puppet is dead or asleep, and so makes no faces. @param {Joints} joints */
export const isDown = ({ fallen, abed }) => fallen > 0.5 || abed > 0.5;

/**
 * Shut a sleeper's eyes, and have it breathe and snore.
 * @param {Stance} stance
 * @param {Moment} moment
 */
export function doze({ joints, marks }, { idle, calm }) {
  if (!joints.abed) return;
  const breath = calm ? 0 : Math.sin(idle * TAU / IDLE_PERIOD);
  blend(joints, { ...ASLEEP, mouth: 0.42 + breath * 0.16 }, joints.abed);
  joints.stretch += breath * 0.018 * joints.abed;
  marks.push({ name: "snore", age: 1, left: (joints.abed - 0.5) * 0.4 });
}
