/**
 * Keep a puppet's lean, its arms and what it carries off its neighbours' faces.
 *
 * @import { BodyClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @import { Stance } from "theater/stage/stance.js"
 */
import { clamp, during, mix, smooth, TAU } from "theater/maths.js";
import { isStock, pieceOf } from "theater/stage/builds.js";
import { onBoards } from "theater/stage/display.js";
import { EVERYDAY } from "theater/stage/everyday.js";
import { heldBy, juts } from "theater/stage/holding.js";
import { restingStance } from "theater/stage/postures.js";
import { figureOf } from "theater/stage/rig.js";

/** The girth from which a puppet is wide. */
const WIDE = 240;
/** The aim to which an arm may always rise, and that above which one that carries something does not. */
const [HANGING, LOW] = [16, 30];
/** How far a puppet may always lean, and the room that two need for their arms, in the theatre's units. */
const [LEAST_SWAY, ELBOW_ROOM] = [14, 60];
/** The movements that have the leading arm to themselves. */
const HANDIWORK = ["hit", "throw", "hug", "wave", "stab", "die"];

/** @type {WeakMap<Moment, Map<string, Figure>>} */
const castOf = new WeakMap();

/** Pose everyone who is on stage and alive, by role, as they would be if they kept still. @param {Moment} moment */
function castAtRest(moment) {
  const { timeline, t } = moment;
  const cast = castOf.get(moment) ?? new Map(
    Object.keys(timeline.play.roles).flatMap((role) => {
      const clip = timeline.at(t, "body", role);
      const isThere = clip && (clip.end.on || t < clip.t + clip.dur) && !clip.end.dead;
      return isThere ? [/** @type {const} */ ([role, figureOf(moment, restingStance(clip, t))])] : [];
    }),
  );
  castOf.set(moment, cast);
  return cast;
}

/**
 * Measure the clear floor to the right (1) or the left (-1) of a role, up to its neighbour or the wings.
 * @param {Moment} moment
 * @param {string} role
 * @param {number} side
 */
export function roomBeside(moment, role, side) {
  const cast = castAtRest(moment);
  const own = cast.get(role);
  if (!own) return 0;
  const gaps = [...cast.values()].filter(({ above }) => (above[0] - own.above[0]) * side > 0)
    .map(({ above, girth }) => (above[0] - own.above[0]) * side - (girth + own.girth) / 2 - ELBOW_ROOM);
  return Math.max(Math.min((onBoards(50 + side * 50, 0).x - own.above[0]) * side, ...gaps), 0);
}

/**
 * Find the share of its lean that keeps a puppet clear of a neighbour's face.
 * @param {Figure} still
 * @param {Figure} leaning
 * @param {Figure} other
 */
function leanBeside(still, leaning, { face, faceWidth }) {
  const side = Math.sign(face[0] - still.above[0]);
  const height = (still.floor - Math.max(face[1], still.head[1])) / (still.floor - still.face[1]);
  const moved = (leaning.face[0] - still.face[0]) * side * height;
  const free = Math.abs(face[0] - still.above[0]) - faceWidth / 2 - still.girth / 2;
  return moved > 0 ? clamp(Math.max(free, LEAST_SWAY) / moved, 0.15) : 1;
}

/**
 * Find by how many degrees an arm must come down for its hand to stay short of a face, or below it.
 * @param {Figure["arms"][0]} arm
 * @param {number} aim Above 0 for the right of the theatre, and below it for the left.
 * @param {Figure} other
 */
function overreach({ shoulder: [x, y], length, width }, aim, { face, faceWidth, faceHeight }) {
  const apart = (face[0] - x) * Math.sign(aim);
  if (apart <= 0) return 0;
  const [across, toChin] = [apart - faceWidth / 2, face[1] + faceHeight / 2 + 20 - y];
  const clear = Math.max(Math.asin(clamp(across / length)), Math.acos(clamp(toChin / length, -1))) * 360 / TAU;
  const isInReach = smooth((length - across) / 24) * smooth((length - toChin + faceHeight) / 24);
  return Math.max(Math.abs(aim) - Math.max(clear - width / length * 36, HANGING), 0) * isInReach;
}

/**
 * Keep low an arm that carries something large. A speaker talks with the other one.
 * @param {Stance} stance
 * @param {number} share
 */
function carry({ joints, speaking }, share) {
  const over = Math.max(joints.aim - LOW, 0) * share;
  joints.aim -= over;
  const talking = speaking * share * (1 - joints.farReach);
  joints.farAim = mix(joints.farAim, -LOW - over * 0.6, joints.farReach ? talking : 1);
  joints.farReach += talking;
}

/**
 * Cut a stance down to the room that its puppet has. That is done for a wide puppet always, and for any other in an
 * everyday gesture or under a blow. The stock puppets were drawn to stand together, so none counts as wide.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 * @param {BodyClip} clip
 */
export function makeRoom(stance, moment, role, clip) {
  const [{ joints, puppet }, { timeline, art, t }] = [stance, moment];
  if (clip.end.dead) return;
  const doing = during(t, clip.t, clip.t + clip.dur, 0.15);
  const free = HANDIWORK.includes(clip.kind) ? 1 - doing : 1;
  if (heldBy(moment, role).some(({ id, state }) => juts(art.prop(id, state)))) {
    carry(stance, clip.kind === "point" ? 1 - doing : free);
  }
  const cutout = art.puppet(puppet);
  const isWide = !isStock(timeline.play, puppet) && (pieceOf(cutout, "body") ?? cutout.pieces[0]).sprite.width > WIDE;
  const isStruck = stance.marks.some(({ name }) => name === "daze");
  if (!isWide && !isStruck && !(doing && clip.kind in EVERYDAY)) return;
  joints.elbows = 1;

  /** @param {string} other */
  const isEmbracing = (other) => {
    const own = timeline.at(t, "body", other);
    return own && t < own.t + own.dur && (own.kind === "kiss" || own.kind === "hug" && own.target === role);
  };
  const partner = doing && ["hug", "hit"].includes(clip.kind) ? clip.target : "";
  const others = [...castAtRest(moment)].filter(([other]) => other !== role && other !== partner && !isEmbracing(other))
    .map(([, figure]) => figure);
  if (!(doing && clip.kind === "kiss")) {
    const still = figureOf(moment, { ...stance, joints: { ...joints, lean: 0, bend: 0, step: 0 } });
    const leaning = figureOf(moment, stance);
    const share = Math.min(1, ...others.map((other) => leanBeside(still, leaning, other)));
    for (const joint of /** @type {const} */ (["lean", "bend", "step"])) joints[joint] *= share;
    if (isStruck) joints.nod *= share;
  }
  const { arms, side } = figureOf(moment, stance);
  /** @type {const} */ (["aim", "farAim"]).forEach((joint, index) => {
    const aim = joints[joint];
    const upright = aim - joints.lean - joints.bend / 2;
    const over = Math.max(0, ...others.map((other) => overreach(arms[index], upright * Math.sign(side), other)));
    // An arm that a gesture throws right up is clear of everyone there.
    const isOut = 1 - doing * smooth((Math.abs(aim) - 120) / 20);
    joints[joint] -= Math.sign(upright) * over * isOut * (index ? 1 : free);
  });
}
