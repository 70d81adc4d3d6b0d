/**
 * Bring a hug or a blow to whoever it is aimed at, however far off and whatever their sizes, and have them take it.
 *
 * @import { BodyClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @import { Stance } from "theater/stage/stance.js"
 */
import { clamp, during, keyed, mix, TAU } from "theater/maths.js";
import { progress } from "theater/timeline.js";
import { onBoards } from "theater/stage/display.js";
import { CONTACT, EVERYDAY } from "theater/stage/everyday.js";
import { TWITCHING } from "theater/stage/expressions.js";
import { asClub, heldBy } from "theater/stage/holding.js";
import { blend, jointsAt, move } from "theater/stage/keyframes.js";
import { isDown, restingStance } from "theater/stage/postures.js";
import { pose } from "theater/stage/rig.js";

/** How far a lunge at nobody goes, in the theatre's units. */
const AT_THE_AIR = 50;
/** How far a puppet steps back to make room for a long club. */
const MOST_RETREAT = 20;
/** How much lower than the other's one face may be in a hug, before its owner leaves the ground. */
const CHEEK_TO_CHEEK = 50;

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
const DAZED = { brow: -26, mouth: 1.2, frown: 1, aim: 135, reach: 1, farAim: -125, farReach: 1 };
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

/** Pose a stance where it stands on the boards. @param {Moment} moment @param {Stance} stance */
export const figureOf = (moment, stance) => pose(moment, stance, onBoards(stance.x, stance.y));

/**
 * Find how the target of a gesture would stand if it were left alone. Nothing if there is none on stage.
 * @param {Moment} moment
 * @param {BodyClip} clip
 */
export function targetOf({ timeline, t }, clip) {
  const own = clip.target ? timeline.at(t, "body", clip.target) : undefined;
  return own?.end.on ? restingStance(own, t) : undefined;
}

/**
 * Make the stance of a gesture `u` of the way through it, as if nobody else were there.
 * @param {BodyClip} clip
 * @param {keyof CONTACT} kind
 * @param {number} u
 * @returns {Stance}
 */
export function stanceDuring(clip, kind, u) {
  const stance = restingStance(clip, clip.t + clip.dur * u);
  return { ...stance, poses: [kind], joints: { ...stance.joints, ...jointsAt(EVERYDAY[kind].keys, u) } };
}

/**
 * Work out how far across and `up` a hugger must go to be cheek to cheek. If `up` is below 0, the other is lifted.
 * @param {Figure} own
 * @param {Figure} other
 */
function embrace(own, other) {
  const side = Math.sign(own.side);
  const byFaces = (other.face[0] - own.face[0]) * side - (own.faceWidth + other.faceWidth) * 0.6;
  const byBodies = (other.chest[0] - own.chest[0]) * side - (own.girth + other.girth) * 0.34;
  const lower = own.face[1] - other.face[1];
  return {
    across: side * Math.min(byFaces, byBodies),
    up: lower - clamp(lower, -CHEEK_TO_CHEEK, CHEEK_TO_CHEEK),
    aim: 0,
  };
}

/**
 * Work out how far across and `up` a puppet must go, and by how much it must change its `aim`, to strike a face.
 * @param {Moment} moment
 * @param {string} role
 * @param {Stance} striking
 * @param {Figure} other
 */
function strike(moment, role, striking, other) {
  const club = Math.max(0, ...heldBy(moment, role).map(({ id, state }) => asClub(moment.art.prop(id, state)).length));
  const tries = [42, 22, 0, -25, -50].map((aim) => {
    const own = figureOf(moment, { ...striking, joints: { ...striking.joints, aim: striking.joints.aim + aim } });
    const [side, beyond] = [Math.sign(own.side), club * own.size];
    const radians = own.armTurn * TAU / 360;
    const across = other.face[0] - own.hand[0] - side * (other.faceWidth * 0.55 + beyond * Math.sin(radians));
    return { across, up: own.hand[1] - beyond * Math.cos(radians) - other.face[1] - 30 * other.size, aim };
  });
  const best = tries.reduce((one, another) => Math.abs(another.up) < Math.abs(one.up) ? another : one);
  const side = Math.sign(striking.facing);
  return {
    ...best,
    across: side * Math.max(best.across * side, -MOST_RETREAT),
    up: Math.max(best.up - other.faceWidth * 0.3, 0),
  };
}

/**
 * Carry a puppet that hugs or hits to its target, as far as its `lunge` says.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 * @param {BodyClip} clip
 */
export function lunge(stance, moment, role, clip) {
  const [{ joints }, { kind }] = [stance, clip];
  if (!joints.lunge || (kind !== "hug" && kind !== "hit")) return;
  const target = targetOf(moment, clip);
  if (!target) return void (joints.step += AT_THE_AIR * joints.lunge);
  const [other, there] = [figureOf(moment, target), clamp(joints.lunge)];
  const reaching = { ...stanceDuring(clip, kind, CONTACT[kind]), y: target.y };
  const own = figureOf(moment, reaching);
  const { across, up, aim } = kind === "hug" ? embrace(own, other) : strike(moment, role, reaching, other);
  // The broader of two who hug goes behind, so that both faces show.
  const isBehind = kind === "hug" && own.girth > other.girth * 1.5;
  stance.y = mix(stance.y, target.y + (isBehind ? 1 : -1), there);
  stance.x += across / (onBoards(1, target.y).x - onBoards(0, target.y).x) * there;
  joints.step += Math.min(joints.lunge, 0) * 200;
  joints.lift += Math.max(up, 0) / onBoards(0, target.y).size * there + (moment.calm ? 0 : 90 * there * (1 - there));
  joints.aim += aim * there;
  const hearts = stance.marks.find(({ name }) => name === "love");
  if (hearts) hearts.at = [(own.face[0] + across + other.face[0]) / 2, Math.min(own.above[1], other.above[1])];
}

/**
 * Have a puppet take any hug, blow or missile that is reaching it.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 */
export function receive(stance, moment, role) {
  for (const other of Object.keys(moment.timeline.play.roles)) {
    const clip = moment.timeline.at(moment.t, "body", other);
    if (clip?.target !== role || progress(clip, moment.t) === 1) continue;
    if (clip.kind === "hug") melt(stance, moment, clip);
    if (clip.kind === "hit" || clip.kind === "throw") reel(stance, moment, clip, CONTACT[clip.kind]);
  }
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
  const { face: [x, y], head, faceWidth, size } = figureOf(moment, target);
  marks.push({ name: "daze", age: age - 0.2, left });
  marks.push({ name: "burst", age, left: 0.5 - age, at: isBlow ? [x + from * faceWidth * 0.6, y + 20 * size] : head });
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
