/**
 * Make a puppet smaller or larger than it was drawn.
 *
 * @import { Point } from "theater/maths.js"
 * @import { Play } from "theater/shared.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 */
import { clamp } from "theater/maths.js";
import { COURT } from "theater/shared.js";

/** The height, in the theatre's units, into which a puppet's picture is fitted. */
export const PUPPET_HEIGHT = 410;
/** The least and the greatest size of one of the court. Any smaller would float in a seat, and any larger overflow it. */
const [SMALLEST_SEATED, LARGEST_SEATED] = [0.8, 1.1];
/** The marks whose numbers are positions or lengths. */
const MEASURED = ["feet", "face", "aura", "grip", "glow"];

/** Find how many times its drawn size a puppet is shown at. @param {Omit<Play, "beats">} play @param {string} id */
export function sizeOf({ puppets, roles }, id) {
  const size = puppets[id]?.size ?? 1;
  return roles[COURT]?.puppets.includes(id) ? clamp(size, SMALLEST_SEATED, LARGEST_SEATED) : size;
}

/**
 * Find how much nearer than usual the camera goes to a puppet of some size. It goes only part of the way, so that a small
 * one still looks small.
 * @param {number} size
 */
export const nearnessFor = (size) => 1 / Math.sqrt(size);

/** Find how many times the usual pixels keep a puppet of some size sharp in every shot. @param {number} size */
export const detailFor = (size) => size * Math.max(nearnessFor(size), 1);

/**
 * Scale a cutout about the corner of its picture. Its bitmaps are shared with the original.
 * @param {Cutout} cutout
 * @param {number} size
 * @returns {Cutout}
 */
export function resized(cutout, size) {
  if (size === 1) return cutout;
  /** @type {(point: Point) => Point} */
  const scaled = ([x, y]) => [x * size, y * size];
  const pieces = cutout.pieces.map(({ sprite, pivot, hand, ...piece }) => {
    const [[x, y], [width, height]] = [scaled([sprite.x, sprite.y]), scaled([sprite.width, sprite.height])];
    return {
      ...piece,
      sprite: { ...sprite, x, y, width, height, density: sprite.density / size },
      pivot: scaled(pivot),
      hand: hand && scaled(hand),
    };
  });
  const marks = Object.entries(cutout.marks)
    .map(([name, numbers]) => [name, MEASURED.includes(name) ? numbers?.map((number) => number * size) : numbers]);
  return { width: cutout.width * size, height: cutout.height * size, pieces, marks: Object.fromEntries(marks) };
}
