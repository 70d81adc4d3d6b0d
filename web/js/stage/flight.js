/**
 * Follow what is thrown: from the hand, in a high arc, off whoever it is aimed at, and down to the boards.
 *
 * @import { Point } from "theater/maths.js"
 * @import { BodyClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 */
import { clamp, mix } from "theater/maths.js";
import { figureOf, stanceDuring, targetOf } from "theater/stage/aiming.js";
import { onBoards } from "theater/stage/display.js";
import { CONTACT, LANDING, RELEASE } from "theater/stage/everyday.js";
import { propClipAt } from "theater/stage/holding.js";

/** The y in the theatre that an arc rises to, just under the valance. */
const CEILING = 265;

/**
 * Find a point on an arc that rises so far above its chord.
 * @type {(from: Point, to: Point, rise: number, u: number) => Point}
 */
const arc = (from, to, rise, u) => [mix(from[0], to[0], u), mix(from[1], to[1], u) - 4 * rise * u * (1 - u)];

/**
 * Make the function that gives where a missile's middle is, `u` of the way through its throw, once it is let go.
 * @param {Moment} moment
 * @param {BodyClip} clip
 * @param {Point} [rest] Where it comes to rest, if that is known exactly.
 * @returns {(u: number) => Point}
 */
export function flightOf(moment, clip, rest) {
  const { hand } = figureOf(moment, stanceDuring(clip, "throw", RELEASE));
  const [target, side] = [targetOf(moment, clip), clip.end.facing === "R" ? 1 : -1];
  const ball = target ? { x: target.x + side * 12, y: target.y } : { x: clamp(clip.end.x + side * 30, 0, 100), y: 0 };
  const place = clip.prop ? propClipAt(moment, clip.prop).end : ball;
  const { x, y } = onBoards(place.x, place.y);
  const ground = rest ?? [x, y - 26];
  const struck = target ? figureOf(moment, target).head : ground;
  // An arc's top is not at its middle unless its ends are level.
  const [up, down] = [hand, struck].map((end) => Math.sqrt(Math.max(end[1] - CEILING, 30)));
  const contact = target ? CONTACT.throw : mix(CONTACT.throw, LANDING, 0.5);
  return (u) =>
    u < contact
      ? arc(hand, struck, (up + down) ** 2 / 4, clamp((u - RELEASE) / (contact - RELEASE)))
      : arc(struck, ground, target ? 170 : 30, clamp((u - contact) / (LANDING - contact)));
}

/** Find how far through its flight a missile is, `u` of the way through its throw. @param {number} u */
export const flown = (u) => clamp((u - RELEASE) / (LANDING - RELEASE));
