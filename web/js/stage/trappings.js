/**
 * Fit a puppet of any shape with what a gesture lends it: a stool, bedding, or gloves if it has no arms.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 * @import { Joints } from "theater/stage/gestures.js"
 * @typedef {object} Build A cutout's measurements, in its own units.
 * @property {number} unit Its height or its width, whichever is more, as a share of an ordinary puppet's height.
 * @property {number} girth The width of its body.
 * @property {number} seat How far above its feet the part that it sits on is.
 * @property {number} top The y of its highest point.
 * @property {boolean} hasLegs
 * @property {boolean} hasLids
 */
import { chain, clamp, overshoot, scale, shift, turn } from "theater/maths.js";
import { place } from "theater/stage/display.js";

/** The height of an ordinary puppet, and of the stool under it. */
const [ORDINARY, STOOL] = [430, 92];

/**
 * Make the item for a piece of `gestures.svg`, with its middle at the matrix's origin.
 * @type {(moment: Moment, key: string, name: string, matrix: Matrix, opacity?: number) => Item[]}
 */
export function paper({ art }, key, name, matrix, opacity = 1) {
  const sheet = art.theatre("gestures");
  return place(key, sheet, chain(matrix, shift(-sheet.width / 2, -sheet.height / 2)), { only: [name], opacity });
}

/** Measure a cutout that stands on this point. @param {Cutout} cutout @param {Point} feet @returns {Build} */
export function buildOf({ pieces }, [, floor]) {
  const { sprite } = pieces.find(({ name }) => name === "body") ?? pieces[0];
  const top = Math.min(...pieces.map((piece) => piece.sprite.y));
  const unit = clamp(Math.max(floor - top, sprite.width) / ORDINARY, 0.3, 1.1);
  const [hasLegs, hasLids] = ["leg", "lids"].map((name) => pieces.some((piece) => piece.name === name));
  // A tall picture is taken to have legs drawn on it, and a squat one to sit on its bottom edge.
  const drawnLegs = clamp((floor - top - sprite.width) * 0.6, 20 * unit, 80 * unit);
  const seat = hasLegs ? clamp(floor - sprite.y - sprite.height + 30 * unit, 0, 130 * unit) : drawnLegs;
  return { unit, girth: sprite.width, seat, top, hasLegs, hasLids };
}

/**
 * Make the matrix that leans a puppet about its feet, or sets it on its stool or its pillow and leans it there.
 * @param {Build} build
 * @param {Joints} joints
 * @param {number} lean
 */
export function leaning({ unit, seat, hasLegs }, { seated, abed }, lean) {
  const resting = seated + abed;
  if (!resting) return turn(lean);
  return chain(
    shift((hasLegs ? 0 : seat * 0.45) * seated + 30 * unit * abed, -(STOOL - 8) * unit * seated - 46 * unit * abed),
    turn(lean * (1 - resting / 2) - (hasLegs ? 6 : 14) * seated - 27 * abed),
    scale(1, 1 - (hasLegs ? 0.13 : 0.2) * resting),
    shift(0, seat * resting),
  );
}

/**
 * Make the items of the stool or the bed, that go `behind` a puppet and `inFront` of it.
 * @param {Moment} moment
 * @param {string} key
 * @param {Build} build
 * @param {Joints} joints
 * @param {Matrix} floor From the boards under the puppet.
 * @param {Matrix} crown From the top of its face.
 */
export function furniture(
  moment,
  key,
  { unit, girth, seat, hasLegs, hasLids },
  { seated, abed, stretch },
  floor,
  crown,
) {
  const broad = clamp(girth / 200, unit * 0.95, unit * 1.5);
  /** @type {(name: string, share: number, matrix: Matrix, width?: number) => Item[]} */
  const piece = (name, share, matrix, width = unit) =>
    share > 0 ? paper(moment, `${key}/${name}`, name, chain(matrix, scale(overshoot(share)), scale(width, unit))) : [];
  const bolster = chain(floor, shift(-24 * unit - 50 * broad, -118 * unit), turn(-14));
  return {
    behind: [
      ...piece("stool", seated, chain(floor, shift(hasLegs ? -16 * unit : -seat * 0.4, 0)), broad),
      ...piece("pillow", abed, chain(bolster, scale(1.1))),
    ],
    inFront: [
      ...piece("quilt", abed, chain(floor, shift(40 * unit, 6), scale(1, 1.08 + stretch * 2)), broad * 0.86),
      ...piece("mask", hasLids ? 0 : abed, chain(crown, shift(16 * unit, 38 * unit))),
      ...piece("nightcap", abed, chain(crown, turn(4))),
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
