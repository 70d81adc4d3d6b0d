/**
 * Bring a hug or a blow to whoever it is aimed at, however far off and whatever their sizes, and give a throw room.
 *
 * @import { Point } from "theater/maths.js"
 * @import { BodyClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @import { Stance } from "theater/stage/stance.js"
 */
import { clamp, mix, smooth, TAU } from "theater/maths.js";
import { CONTACT } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { roomBeside } from "theater/stage/crowding.js";
import { onBoards, signOf, widthOfStep } from "theater/stage/display.js";
import { BANGING, EVERYDAY } from "theater/stage/everyday.js";
import { clubLength } from "theater/stage/holding.js";
import { jointsAt } from "theater/stage/keyframes.js";
import { restingStance } from "theater/stage/postures.js";
import { figureOf } from "theater/stage/rig.js";

/** How far a hug of nobody goes, in the theatre's units. */
const AT_THE_AIR = 50;
/** How far a puppet may always step back to make room for a club or a throw, and how far if nobody is behind it. */
const [LEAST_RETREAT, MOST_RETREAT] = [24, 150];
/** How far from its target a thrower likes to be. */
const THROWING_RANGE = 480;
/** How much lower than the other's one face may be in a hug, before its owner leaves the ground. */
const CHEEK_TO_CHEEK = 50;

/** Name the role whose clip this is. @param {BodyClip} clip */
export const roleOf = ({ track }) => track.slice("body/".length);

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
export function embrace(own, other) {
  const side = Math.sign(own.side);
  const byFaces = (other.face[0] - own.face[0]) * side - (own.faceWidth + other.faceWidth) * 0.6;
  const byBodies = (other.chest[0] - own.chest[0]) * side - (own.girth + other.girth) * 0.34;
  const lower = own.face[1] - other.face[1];
  return {
    across: side * Math.min(byFaces, byBodies),
    up: lower - clamp(lower, -CHEEK_TO_CHEEK, CHEEK_TO_CHEEK),
    aim: 0,
    cocked: 0,
  };
}

/**
 * Find where a puppet is struck from one side. It is the edge of its face, so that the face stays in sight: on the jaw
 * for a punch, and otherwise on the brow.
 * @type {(figure: Figure, side: number, isPunch?: boolean) => Point}
 */
export function spotOn({ face: [x, y], faceWidth, faceHeight }, side, isPunch = false) {
  return [x - side * faceWidth * 0.58, y + faceHeight * (isPunch ? 0.15 : -0.3)];
}

/** Say whether a puppet's arm is too short to lift a club clear of its own head. @param {Figure} figure */
const isStubby = ({ arms: [{ shoulder, length }], head }) => length < (shoulder[1] - head[1]) * 0.86;

/** Find the far end of a club in a puppet's hand. @type {(figure: Figure, club: number) => Point} */
function tipOf({ hand: [x, y], armTurn, side, size }, club) {
  const radians = armTurn * TAU / 360;
  return [x + Math.sign(side) * club * size * Math.sin(radians), y - club * size * Math.cos(radians)];
}

/** Find how far a puppet can step back from where it stands. @param {Moment} moment @param {BodyClip} clip */
function retreatOf(moment, clip) {
  const room = roomBeside(moment, roleOf(clip), -signOf(clip.end.facing));
  return clamp(room, LEAST_RETREAT, MOST_RETREAT);
}

/** Find how far a thrower steps back from a target that is too near. @param {Moment} moment @param {BodyClip} clip */
export function backingOff(moment, clip) {
  const target = targetOf(moment, clip);
  const apart = target ? Math.abs(onBoards(target.x, target.y).x - onBoards(clip.end.x, clip.end.y).x) : Infinity;
  return clamp(THROWING_RANGE - apart, 0, retreatOf(moment, clip));
}

/**
 * Work out how far across and `up` a puppet must go, and how to change its `aim` and how its club is `cocked`, for its
 * fist or the tip of its club to strike a face.
 * @param {Moment} moment
 * @param {Stance} striking
 * @param {Figure} other
 * @param {number} club
 * @param {number} retreat
 */
function strike(moment, striking, other, club, retreat) {
  const side = Math.sign(striking.facing);
  const [x, y] = spotOn(other, side, !club);
  const cocks = club ? [0, 0.45, ...isStubby(figureOf(moment, striking)) ? [] : [0.9, 1.4, 1.8]] : [0];
  const tries = [42, 22, 0, -25, -50, ...club ? [-66] : []].flatMap((aim) =>
    cocks.map((cocked) => {
      const joints = { ...striking.joints, aim: striking.joints.aim + aim, cocked };
      const own = figureOf(moment, { ...striking, joints });
      const tip = tipOf(own, club);
      const [ahead, up] = [(x - tip[0]) * side, tip[1] - y];
      // The fist that holds a club is to stay short of the face, or below it.
      const fist = (own.hand[0] - x) * side + Math.max(ahead, -retreat) + 40;
      const hidden = club && clamp(fist, 0, Math.max(other.face[1] + other.faceHeight + 30 - own.hand[1], 0));
      const miss = Math.abs(up) + hidden * 2 + Math.max(-retreat - ahead, 0) * 2 + cocked * 20;
      return { across: side * Math.max(ahead, -retreat), up: Math.max(up - 20, 0), aim, cocked, miss };
    })
  );
  return tries.reduce((one, another) => another.miss < one.miss ? another : one);
}

/**
 * Lend a little table to a puppet that hits nobody, wherever its blow comes down, and show the bang.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {BodyClip} clip
 * @param {number} club
 */
function bang(stance, moment, clip, club) {
  const [since, left] = [moment.t - clip.t, clip.t + clip.dur - moment.t];
  const rest = restingStance(clip, moment.t);
  const down = { ...rest, poses: ["hit"], joints: { ...rest.joints, ...jointsAt(BANGING.keys, CONTACT.hit) } };
  // The club is cocked, or a short arm is raised, until there is room for a table under it.
  const tries = [[0, 0], [0, 0.25], [0, 0.5], [0, 0.75], [45, 0], [62, 0]].map(([raised, cocked]) => {
    const figure = figureOf(moment, { ...down, joints: { ...down.joints, cocked, aim: down.joints.aim + raised } });
    return { raised, cocked, at: tipOf(figure, club * 0.55), floor: figure.floor };
  });
  const { raised, cocked, at } = tries.find(({ at, floor }) => floor - at[1] > 112) ?? tries[5];
  const age = since - clip.dur * CONTACT.hit;
  const struck = smooth(age / 0.1 + 1) * stance.joints.wield;
  stance.joints.aim += raised * struck;
  stance.joints.cocked = Math.max(stance.joints.cocked, cocked * struck);
  stance.y -= stance.joints.wield;
  stance.marks.push({ name: "block", age: since, left, at });
  if (age >= 0) stance.marks.push({ name: "bang", age, left: 0.8 - age, at });
}

/**
 * Carry a puppet that hugs or hits to its target, or one that throws away from it, as far as its `lunge` says.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 * @param {BodyClip} clip
 */
export function lunge(stance, moment, role, clip) {
  const [{ joints }, { kind }] = [stance, clip];
  if (joints.cocked && isStubby(figureOf(moment, restingStance(clip, moment.t)))) {
    Object.assign(joints, { aim: Math.min(joints.aim, 100), cocked: joints.cocked * 0.5 });
  }
  if (kind === "hit" && !clip.target && progress(clip, moment.t) < 1) {
    bang(stance, moment, clip, clubLength(moment, role));
  }
  if (kind === "throw" && joints.lunge) joints.step += backingOff(moment, clip) * joints.lunge;
  if (!joints.lunge || (kind !== "hug" && kind !== "hit")) return;
  const target = targetOf(moment, clip);
  if (!target) return void (joints.step += AT_THE_AIR * joints.lunge);
  const [other, there] = [figureOf(moment, target), clamp(joints.lunge)];
  const reaching = { ...stanceDuring(clip, kind, CONTACT[kind]), y: target.y };
  const own = figureOf(moment, reaching);
  const { across, up, aim, cocked } = kind === "hug"
    ? embrace(own, other)
    : strike(moment, reaching, other, clubLength(moment, role), retreatOf(moment, clip));
  // The broader of two who hug goes behind, so that both faces show.
  const isBehind = kind === "hug" && own.girth > other.girth * 1.5;
  stance.y = mix(stance.y, target.y + (isBehind ? 1 : -1), there);
  stance.x += across / widthOfStep(target.y) * there;
  joints.step += Math.min(joints.lunge, 0) * 200;
  joints.lift += Math.max(up, 0) / onBoards(0, target.y).size * there + (moment.calm ? 0 : 90 * there * (1 - there));
  joints.aim += aim * there;
  joints.cocked = Math.max(joints.cocked, cocked * there);
  const hearts = stance.marks.find(({ name }) => name === "love");
  if (hearts) hearts.at = [(own.face[0] + across + other.face[0]) / 2, Math.min(own.above[1], other.above[1])];
}
