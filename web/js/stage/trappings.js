/**
 * Fit a puppet of any shape with what a gesture lends it: a seat, bedding, a puddle, or gloves if it has no arms.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Build } from "theater/stage/builds.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 * @import { Joints } from "theater/stage/joints.js"
 */
import { chain, clamp, overshoot, scale, shift, turn } from "theater/maths.js";
import { paper } from "theater/stage/display.js";

/** The height at which the seat of the chair is drawn. */
const CHAIR = 70;

/**
 * Make the matrix that leans a puppet about its feet, or about where it sits or lies.
 * @param {Build} build
 * @param {Joints} joints
 * @param {number} lean
 */
export function leaning({ unit, seat, perch, hasLegs, sits, sleeps }, { seated, abed }, lean) {
  const [inBed, slumped] = ["bed", "slumped"].map((way) => way === sleeps ? abed : 0);
  if (!seated && !inBed && !slumped) return turn(lean * (1 - abed));
  // With no legs to put out, it sinks straight down.
  const [perched, dropped] = [sits === "settled" ? 0 : seated, hasLegs ? slumped : 0];
  const [settled, lowered] = [seated - perched + slumped - dropped, perched + dropped + inBed];
  const up = perch * perched + (46 * inBed + 12 * dropped + 16 * (seated - perched)) * unit;
  return chain(
    shift((hasLegs ? 0 : seat * 0.2) * perched + 30 * unit * inBed, -up),
    turn(lean * (1 - (lowered + settled) / 2) - (hasLegs ? 4 : 14) * perched - 27 * inBed + 6 * (slumped - dropped)),
    scale(1 + 0.05 * settled, 1 - (hasLegs ? 0.1 : 0.2) * lowered - 0.15 * settled),
    shift(0, seat * lowered),
  );
}

/**
 * Make the items of the seat, the bed or the puddle, that go `behind` a puppet and `inFront` of it.
 * @param {Moment} moment
 * @param {string} key
 * @param {Build} build
 * @param {Joints} joints
 * @param {Matrix} floor From the boards under the puppet.
 * @param {Matrix} brow From the top of its face.
 * @param {Matrix} crown From where a cap would sit.
 */
export function furniture(moment, key, build, { seated, abed, stretch, puddle }, floor, brow, crown) {
  const { unit, girth, seat, perch, hasLegs, hasLids, sits, sleeps } = build;
  const broad = clamp(girth / 200, unit * 0.85, unit * 1.5);
  const [onChair, inBed] = [sits === "chair" ? seated : 0, sleeps === "bed" ? abed : 0];
  /** @type {(name: string, share: number, matrix: Matrix, width?: number, height?: number) => Item[]} */
  const piece = (name, share, matrix, width = unit, height = unit) =>
    share > 0
      ? paper(moment, `${key}/${name}`, name, chain(matrix, scale(overshoot(share)), scale(width, height)))
      : [];
  const chair = chain(floor, shift(hasLegs ? -14 * unit : -seat * 0.1, 0));
  const bolster = chain(floor, shift(-24 * unit - 36 * broad, -118 * unit), turn(-14));
  return {
    behind: [
      ...piece("puddle", puddle, chain(floor, shift(0, 2)), broad * 0.9, 1.1),
      ...piece("chair-back", onChair, chain(chair, shift(-84 * broad, -perch - 76 * unit))),
      ...piece("chair", onChair, chair, broad, perch / CHAIR),
      ...piece("cushion", seated - onChair, chain(floor, shift(0, 8)), broad),
      ...piece("pillow", inBed, bolster),
    ],
    inFront: [
      ...piece("quilt", inBed, chain(floor, shift(26 * unit, 6), scale(1, 1.08 + stretch * 2)), broad * 0.78),
      ...piece("mask", hasLids ? 0 : abed, chain(brow, shift(16 * unit, 38 * unit))),
      ...piece("nightcap", inBed, chain(crown, turn(4))),
    ],
  };
}

/**
 * Make the matrix of a hand for a puppet that has no arms, in the puppet's own units. Its fingers point up.
 * @param {Build} build
 * @param {Point} chest
 * @param {number} aim
 * @param {number} side 1 for the leading hand, and -1 for the other.
 */
export function handless({ unit, girth }, [x, y], aim, side) {
  return chain(shift(x + side * girth * 0.3, y - 4 * unit), turn(180 - aim), shift(0, -50 * unit - girth * 0.24));
}
