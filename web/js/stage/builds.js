/**
 * Measure a puppet of any shape, and decide from that how it sits and sleeps.
 *
 * @import { Point } from "theater/maths.js"
 * @import { Play } from "theater/shared.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Moment } from "theater/stage/display.js"
 * @typedef {object} Build A cutout's measurements, in its own units.
 * @property {number} unit Its height or its width, whichever is more, as a share of an ordinary puppet's height.
 * @property {number} girth The width of its body.
 * @property {number} back How far behind its feet its body and its far arm go.
 * @property {boolean} isDeep Whether that is so far that it must be propped up when it lies on its back.
 * @property {number} seat How far above its feet the part that it sits on is.
 * @property {number} perch How high a seat suits it.
 * @property {number} top The y of its highest point.
 * @property {boolean} hasLegs Whether it has two that can stick out, as wheels, tracks and a ghost's wisp cannot.
 * @property {boolean} hasLids
 * @property {boolean} isBox Whether its head is only the top of a rigid body, from which it must not part.
 * @property {"chair" | "cushion" | "settled"} sits One that is `settled` only sinks down, on a cushion.
 * @property {"bed" | "curled" | "slumped"} sleeps
 */
import { clamp } from "theater/maths.js";
import { sizeOf } from "theater/art/sizes.js";

/** How much larger than its drawing a piece's sprite is on each side, for its cut edge and its shadow. */
export const MARGIN = 16;
/** The height of an ordinary puppet. */
const ORDINARY = 430;
/** The animals that curl up to sleep. */
const CURLERS = ["cat", "dog", "mouse", "rabbit", "bear", "fox", "pig", "cow", "sheep", "horse"];

/** Find a cutout's piece. @param {Cutout} cutout @param {string} name */
export const pieceOf = ({ pieces }, name) => pieces.find((piece) => piece.name === name);

/** Say whether a puppet is a stock picture. @param {Play} play @param {string} id */
export const isStock = ({ puppets }, id) => Boolean(puppets[id].art?.startsWith("stock:"));

/**
 * Measure a puppet's cutout, which stands on `feet`.
 * @param {Moment} moment
 * @param {string} puppet
 * @param {Cutout} cutout
 * @param {Point} feet
 * @returns {Build}
 */
export function buildOf({ timeline, t }, puppet, cutout, [middle, floor]) {
  const [body, head, leg] = ["body", "head", "leg"].map((name) => pieceOf(cutout, name));
  const { sprite } = body ?? cutout.pieces[0];
  const top = Math.min(...cutout.pieces.map((piece) => piece.sprite.y));
  const unit = clamp(Math.max(floor - top, sprite.width) / ORDINARY, 0.3, 1.1);
  const hasLegs = Boolean(leg && pieceOf(cutout, "far-leg") && floor - leg.pivot[1] > 47 * unit);
  // A tall picture is taken to have legs drawn on it.
  const drawnLegs = head ? 0 : clamp((floor - top - sprite.width) * 0.6, 0, 80 * unit);
  const seat = hasLegs ? clamp(floor - sprite.y - sprite.height + 30 * unit, 0, 130 * unit) : drawnLegs;
  const isLeggy = seat > 68 * unit || (hasLegs && leg && floor - leg.pivot[1] > 76 * unit);
  const sits = isLeggy ? "chair" : hasLegs ? "cushion" : "settled";
  const curls = hasLegs && head && timeline.play.puppets[puppet].look.some((word) => CURLERS.includes(word));
  const back = middle - (sprite.x + Math.min(sprite.x, pieceOf(cutout, "far-arm")?.sprite.x ?? Infinity)) / 2;
  const isBedroom = timeline.at(t, "scene")?.backdrop === "stock:bedroom";
  return {
    unit,
    girth: sprite.width,
    back,
    isDeep: middle - sprite.x > (isStock(timeline.play, puppet) ? 132 : 114) * sizeOf(timeline.play, puppet),
    seat,
    perch: sits === "chair" ? clamp(seat * (hasLegs ? 0.72 : 1), 58 * unit, 78 * unit) : 26 * unit,
    top,
    hasLegs,
    hasLids: Boolean(pieceOf(cutout, "lids")),
    isBox: (cutout.marks.stiff?.[0] ?? 1) <= 0.5 && (head?.sprite.width ?? 0) > sprite.width * 0.85,
    sits,
    sleeps: curls ? "curled" : isBedroom ? "bed" : "slumped",
  };
}
