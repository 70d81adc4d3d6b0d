/**
 * Have a puppet take a hug, a blow or a missile, or jump at a bang.
 *
 * @import { BodyClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Stance } from "theater/stage/stance.js"
 */
import { during, keyed } from "theater/maths.js";
import { CONTACT } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { embrace, roleOf, spotOn, stanceDuring, targetOf } from "theater/stage/aiming.js";
import { EVERYDAY } from "theater/stage/everyday.js";
import { TWITCHING } from "theater/stage/expressions.js";
import { clubLength } from "theater/stage/holding.js";
import { blend, move } from "theater/stage/keyframes.js";
import { isDown, restingStance } from "theater/stage/postures.js";
import { figureOf } from "theater/stage/rig.js";

const SQUEEZED = {
  nod: -12,
  brow: -18,
  browLift: 8,
  mouth: 0.6,
  frown: 0,
  aim: 72,
  reach: 1,
  farAim: -50,
  farReach: 1,
};
const DAZED = { brow: -26, mouth: 1.2, frown: 1, aim: 50, reach: 1, farAim: -100, farReach: 1 };
/**
 * How a puppet is knocked away from a blow, as keyframes in seconds. It hangs for an instant, so that the blow shows.
 */
const KNOCKED = {
  lean: [0, 0, 0.04, 9, 0.12, 11, 0.24, 21, 0.5, 18, 0.72, -5, 0.92, 4, 1.15, 0],
  step: [0, 0, 0.12, 6, 0.28, 44, 0.6, 50, 1.15, 0],
  nod: [0, 0, 0.04, 16, 0.5, 13, 0.75, -7, 1.15, 0],
  leg: [0, 0, 0.2, 44, 0.5, 36, 0.7, 0],
};
const JOLTED = {
  lift: [0, 0, 0.1, 0, 0.26, 34, 0.52, 0],
  stretch: [0, 0, 0.04, -0.14, 0.12, -0.14, 0.28, 0.05, 0.6, 0],
};

/**
 * Have a puppet take any hug, blow or missile that is reaching it, and jump at a bang.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 */
export function receive(stance, moment, role) {
  for (const other of Object.keys(moment.timeline.play.roles)) {
    const clip = moment.timeline.at(moment.t, "body", other);
    if (!clip || other === role || progress(clip, moment.t) === 1) continue;
    if (clip.kind === "hit" && !clip.target) jolt(stance, moment, clip);
    if (clip.target !== role) continue;
    if (clip.kind === "hug") melt(stance, moment, clip);
    if (clip.kind === "hit" || clip.kind === "throw") reel(stance, moment, clip, CONTACT[clip.kind]);
  }
}

/**
 * Make a puppet jump at someone else's bang.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {BodyClip} clip
 */
function jolt(stance, { t, calm }, clip) {
  const age = t - clip.t - clip.dur * CONTACT.hit;
  const share = during(age, 0, clip.dur * 0.5, 0.08);
  if (share && !calm) move(stance.joints, JOLTED, age + 0.08, share);
  if (!share || isDown(stance.joints)) return;
  blend(stance.joints, { browLift: 12, lids: 0 }, share);
  stance.eyes = "wide";
}

/**
 * Squeeze a puppet in a hug. It is startled, and then it melts.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {BodyClip} clip
 */
function melt(stance, moment, clip) {
  const [{ joints }, u, target] = [stance, progress(clip, moment.t), targetOf(moment, clip)];
  const share = during(u, CONTACT.hug - 0.04, 0.88, 0.08);
  if (!share || !target || isDown(joints)) return;
  const { up } = embrace(figureOf(moment, stanceDuring(clip, "hug", CONTACT.hug)), figureOf(moment, target));
  const rocking = moment.calm ? 0 : keyed(EVERYDAY.hug.beats.lean, u);
  const stretch = keyed([0, 0.1, 0.42, 0.1, 0.54, 0.02, 1, 0], u);
  blend(joints, { ...SQUEEZED, stretch, lean: -rocking, lift: Math.max(-up, 0), farLeg: 26, lids: 0 }, share);
  if (share > 0.5) stance.eyes = u < 0.44 ? "wide" : "glad";
}

/**
 * Knock a puppet back, with a burst where it is struck and stars round its head.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {BodyClip} clip
 * @param {number} contact How far through the clip it is struck.
 */
function reel(stance, moment, clip, contact) {
  const [{ joints, marks }, target] = [stance, targetOf(moment, clip)];
  const [age, left] = [moment.t - clip.t - clip.dur * contact, clip.t + clip.dur - moment.t];
  if (age < 0 || !target) return;
  const [from, isBlow] = [clip.end.x > target.x ? 1 : -1, clip.kind === "hit"];
  const figure = figureOf(moment, target);
  const { face: [x], head, size } = figure;
  marks.push({ name: "daze", age: age - 0.2, left });
  marks.push({
    name: "burst",
    age,
    left: 0.5 - age,
    at: spotOn(figure, -from, isBlow && !clubLength(moment, roleOf(clip))),
  });
  if (isBlow) {
    const top = Math.min(head[1], figureOf(moment, restingStance(clip, moment.t)).head[1] + 60);
    marks.push({ name: "pow", age, left: 0.75 - age, at: [x, top - 125 * size] });
  }
  const share = during(age, -0.06, age + left, 0.12);
  const force = share * (isBlow ? 1 : 0.6) * (moment.calm ? 0.5 : 1);
  if (isDown(joints)) return move(joints, TWITCHING, age, force);
  blend(joints, { ...DAZED, broad: 1 }, share * keyed([0, 1, 0.55, 1, 1.1, 0.3], age));
  move(joints, KNOCKED, age, force * -from * Math.sign(stance.facing));
  if (!moment.calm) move(joints, JOLTED, age, force);
  if (isBlow) joints.quake = keyed([0, 0.9, 0.25, 0], age);
  stance.eyes = "screwed";
}
