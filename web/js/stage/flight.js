/**
 * Follow what is thrown: from the hand, in an arc, off whoever it is aimed at, and down to the boards.
 *
 * @import { Point } from "theater/maths.js"
 * @import { BodyClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 */
import { clamp, mix } from "theater/maths.js";
import { CONTACT } from "theater/shared.js";
import { LANDING, RELEASE } from "theater/timeline.js";
import { backingOff, spotOn, stanceDuring, targetOf } from "theater/stage/aiming.js";
import { onBoards, signOf } from "theater/stage/display.js";
import { propClipAt } from "theater/stage/holding.js";
import { figureOf } from "theater/stage/rig.js";

/** The least y in the theatre that an arc rises to, which is under the valance. */
const CEILING = 345;

/**
 * Find a point on an arc between two others, whose highest y is `top`.
 * @type {(from: Point, to: Point, top: number, u: number) => Point}
 */
function arc(from, to, top, u) {
  // An arc's top is not at its middle unless its ends are level.
  const [up, down] = [from, to].map((end) => Math.sqrt(Math.max(end[1] - top, 12)));
  return [mix(from[0], to[0], u), mix(from[1], to[1], u) - (up + down) ** 2 * u * (1 - u)];
}

/** Find how far through a throw its missile strikes, or else is at its highest. @param {BodyClip} clip */
export const climaxOf = (clip) => clip.target ? CONTACT.throw : mix(RELEASE, LANDING, 0.45);

/**
 * Make the function that gives where a missile's middle is, `u` of the way through its throw, once it is let go.
 * @param {Moment} moment
 * @param {BodyClip} clip
 * @param {Point} [rest] Where it comes to rest, if that is known exactly.
 * @returns {(u: number) => Point}
 */
export function flightOf(moment, clip, rest) {
  const [target, side] = [targetOf(moment, clip), signOf(clip.end.facing)];
  const releasing = stanceDuring(clip, "throw", RELEASE);
  releasing.joints.step -= backingOff(moment, clip);
  const { hand } = figureOf(moment, releasing);
  const ball = target
    ? { x: target.x - side * 12, y: target.y - 20 }
    : { x: clamp(clip.end.x + side * 30, 0, 100), y: 0 };
  const place = clip.prop ? propClipAt(moment, clip.prop).end : ball;
  const { x, y } = onBoards(place.x, place.y);
  const ground = rest ?? [x, y - 26];
  if (!target) return (u) => arc(hand, ground, CEILING, flown(u));
  const [spotX, spotY] = spotOn(figureOf(moment, target), side);
  /** @type {Point} */
  const struck = [spotX - side * 24, spotY - 20];
  const top = Math.max(Math.min(hand[1], struck[1]) - 70 - Math.abs(struck[0] - hand[0]) * 0.2, CEILING);
  // It bounces back toward the thrower, so that it does not drop through the face.
  const clearance = Math.max((ground[0] - struck[0]) * side, 0) * 0.7 + 40;
  return (u) => {
    if (u < CONTACT.throw) return arc(hand, struck, top, clamp((u - RELEASE) / (CONTACT.throw - RELEASE)));
    const fallen = clamp((u - CONTACT.throw) / (LANDING - CONTACT.throw));
    const [across, down] = arc(struck, ground, struck[1] - 50, fallen);
    return [across - side * clearance * Math.sin(fallen * Math.PI), down];
  };
}

/** Find how far through its flight a missile is, `u` of the way through its throw. @param {number} u */
export const flown = (u) => clamp((u - RELEASE) / (LANDING - RELEASE));
