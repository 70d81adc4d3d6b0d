/**
 * The display list, and the measurements of the theatre. The theatre is laid out in 1920 by 1080 units, and the camera
 * brings it into the frame. Bubbles and signs are laid out in the frame itself.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Timeline } from "theater/timeline.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Art } from "theater/art/loader.js"
 * @import { Sprite } from "theater/art/paper.js"
 * @import { Frame } from "theater/stage/frame.js"
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{path: string, fill: string, stroke: string, width: number, dash?: string, offset?: Point}} Stroke
 * @typedef {{box: Box, strokes: Stroke[]}} Shape
 * @typedef {{box: Box, rows: string[][], font: string, leading: number, colour: string,
 *   align: "start" | "left" | "center" | "right"}} Lettering
 * @typedef {{key: string, matrix: Matrix, opacity: number, clip?: number, picture?: Sprite, shape?: Shape,
 *   lettering?: Lettering, typed?: number, face?: Box, drawnAt?: number}} Item
 *   One of a picture, a shape and lettering. `clip` hides all below that line of the item's own coordinates. `typed`
 *   is how many graphemes show, if not all. `face` is where a head's face is, which no bubble may cover. A shape
 *   or lettering is drawn at the scale of its matrix, unless `drawnAt` gives one, as it should if that scale changes.
 * @typedef {{camera: "auto" | "wide", tags: boolean, title: string}} Presentation
 *   The viewer's choices about the picture. `stage_server/export/presentation.py` describes them.
 *
 * @typedef {object} Moment All that the picture at one instant depends on.
 * @property {Timeline} timeline
 * @property {Art} art
 * @property {Frame} frame
 * @property {Presentation} presentation
 * @property {number} t
 * @property {number} idle The clock for wobbles and blinks, which runs on while the playhead waits.
 * @property {boolean} waiting Whether the viewer has caught up with a live take.
 * @property {boolean} calm Whether the viewer prefers reduced motion.
 */
import { chain, mix, shift } from "theater/maths.js";

/** The width of the theatre, in its own units. */
export const WIDTH = 1920;
/** The height of the theatre, in its own units. */
export const HEIGHT = 1080;
/** The picture as it is when nobody has chosen anything: the whole stage, with its tags. @type {Presentation} */
export const PLAIN = { camera: "wide", tags: true, title: "" };
/** The colour of lines and letters. */
export const INK = "#33222a";
/** The matrix that leaves an item where it is drawn. */
export const STILL = shift(0, 0);

/** Give 1 for the right, and -1 for the left. @param {"L" | "R" | null} side */
export const signOf = (side) => side === "R" ? 1 : -1;

/**
 * Round a time down to a fifteenth of a second. Slow movements look smooth in such steps, and a film can then keep
 * whoever is only listening from one frame to the next.
 * @param {number} t
 */
export const inSteps = (t) => Math.floor(t * 15 + 1e-6) / 15;

/**
 * Find where a place on the boards is in the theatre, and how large things are there.
 * @param {number} x From the left, 0 to 100.
 * @param {number} y From the footlights, 0 to 100.
 */
export function onBoards(x, y) {
  return { x: WIDTH / 2 + (x - 50) * mix(12.6, 11.4, y / 100), y: mix(858, 750, y / 100), size: mix(1, 0.84, y / 100) };
}

/** Find how many of the theatre's units a hundredth of the stage's width is, at a depth. @param {number} y */
export const widthOfStep = (y) => onBoards(1, y).x - onBoards(0, y).x;

/**
 * Make the items for a cutout's pieces, or for those named, all under one matrix.
 * @param {string} key
 * @param {Cutout} cutout
 * @param {Matrix} matrix
 * @param {{only?: string[], opacity?: number}} [options]
 * @returns {Item[]}
 */
export function place(key, cutout, matrix, { only, opacity = 1 } = {}) {
  return cutout.pieces.flatMap(({ name, sprite }, index) =>
    opacity > 0 && (!only || only.includes(name)) ? [{ key: `${key}/${index}`, picture: sprite, matrix, opacity }] : []
  );
}

/**
 * Make the item for one piece of a cutout, with its pivot at the matrix's origin.
 * @type {(key: string, cutout: Cutout, name: string, matrix: Matrix, opacity?: number) => Item[]}
 */
export function placeByPivot(key, cutout, name, matrix, opacity = 1) {
  const [x, y] = cutout.pieces.find((piece) => piece.name === name)?.pivot ?? [0, 0];
  return place(key, cutout, chain(matrix, shift(-x, -y)), { only: [name], opacity });
}

/**
 * Make the item for one of the small marks (a heart, a shadow, a glow), with its pivot at the matrix's origin.
 * @type {(moment: Moment, key: string, name: string, matrix: Matrix, opacity?: number) => Item[]}
 */
export const mark = ({ art }, key, name, matrix, opacity) =>
  placeByPivot(key, art.theatre("marks"), name, matrix, opacity);

/**
 * Make the item for a piece of `gestures.svg`, with its middle at the matrix's origin.
 * @type {(moment: Moment, key: string, name: string, matrix: Matrix, opacity?: number) => Item[]}
 */
export function paper({ art }, key, name, matrix, opacity = 1) {
  const sheet = art.theatre("gestures");
  return place(key, sheet, chain(matrix, shift(-sheet.width / 2, -sheet.height / 2)), { only: [name], opacity });
}
