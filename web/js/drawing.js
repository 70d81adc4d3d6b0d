/**
 * Draw shapes and lettering as bitmaps. The player and the film both use this, and then move the bitmaps like pictures.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Box, Item, Lettering, Shape } from "theater/stage/display.js"
 * @typedef {object} Sheet One bitmap: a shape, or a row of lettering.
 * @property {Box} box The whole pixels that it fills, counted from its item's origin.
 * @property {string[]} letters The graphemes of a row. A shape has none.
 * @property {(canvas: CanvasRenderingContext2D, typed?: number) => CanvasRenderingContext2D} draw Clear a canvas that
 *   is the size of `box`, draw on it the shape or the first `typed` letters, and return it.
 * @typedef {{density: number, box: Box, sheets: Sheet[]}} Drawing
 *   An item's sheets, the pixels of its own box, and how many pixels they have to one of its units.
 */
import { chain, scale } from "theater/maths.js";
import { kerningOf } from "theater/art/fonts.js";
import { blankCanvas } from "theater/art/paper.js";

/** Room for flourishes and accents beyond a row's own box, as a share of its height. */
const OVERHANG = 0.35;
/** Matches text whose first letter is of an alphabet that is read from the right. */
const FROM_THE_RIGHT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** The last drawing made of each shape and lettering. @type {WeakMap<Shape | Lettering, Drawing>} */
const drawings = new WeakMap();
const ruler = blankCanvas(1, 1);

/**
 * Round a matrix to four places, so that an idle movement comes back to the very same numbers.
 * @param {Matrix} matrix
 */
export const rounded = (matrix) => /** @type {Matrix} */ (matrix.map((n) => Math.round(n * 1e4) / 1e4 + 0));

/** Find the whole pixels that a box touches. @param {Box} box @param {number} density @returns {Box} */
function inPixels({ x, y, width, height }, density) {
  const [left, top] = [Math.floor(x * density), Math.floor(y * density)];
  const [right, bottom] = [Math.ceil((x + width) * density), Math.ceil((y + height) * density)];
  return { x: left, y: top, width: Math.max(right - left, 1), height: Math.max(bottom - top, 1) };
}

/**
 * Clear a sheet's canvas, and set it to draw in its item's own units.
 * @param {CanvasRenderingContext2D} canvas
 * @param {Box} box
 * @param {number} density
 */
function begin(canvas, box, density) {
  canvas.reset();
  canvas.setTransform(density, 0, 0, density, -box.x, -box.y);
  return canvas;
}

/** Make the sheet of a shape. @param {Shape} shape @param {number} density @returns {Sheet} */
function shapeSheet(shape, density) {
  const box = inPixels(shape.box, density);
  /** @type {Sheet["draw"]} */
  const draw = (canvas) => {
    Object.assign(begin(canvas, box, density), { lineJoin: "round", lineCap: "round" });
    for (const { path, fill, stroke, width, dash, offset = [0, 0] } of shape.strokes) {
      const outline = new Path2D();
      outline.addPath(new Path2D(path), { e: offset[0], f: offset[1] });
      Object.assign(canvas, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
      canvas.setLineDash(dash?.split(" ").map(Number) ?? []);
      if (fill !== "none") canvas.fill(outline);
      if (stroke !== "none") canvas.stroke(outline);
    }
    return canvas;
  };
  return { box, letters: [], draw };
}

/**
 * Make a sheet for each row of some lettering. A row is placed as if it were whole, so nothing moves as it is typed.
 * @param {Lettering} lettering
 * @param {number} density
 * @returns {Sheet[]}
 */
function rowSheets({ box, rows, font, leading, colour, align }, density) {
  const isFromTheRight = FROM_THE_RIGHT.test(rows.flat().join(""));
  const share = { left: 0, center: 0.5, right: 1, start: Number(isFromTheRight) }[align];
  return rows.map((letters, index) => {
    const direction = isFromTheRight ? "rtl" : "ltr";
    const pen = { font, direction, textRendering: "geometricPrecision", fontKerning: kerningOf(letters) };
    const { width, fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = Object.assign(ruler, pen)
      .measureText(letters.join("").trimEnd());
    const [left, height] = [box.x + (box.width - width) * share, ascent + descent];
    const top = box.y + index * leading + (leading - height) / 2;
    const margin = height * OVERHANG;
    const around = { x: left - margin, y: top - margin, width: width + 2 * margin, height: height + 2 * margin };
    const [pixels, baseline] = [inPixels(around, density), Math.round((top + ascent) * density) / density];
    /** @type {Sheet["draw"]} */
    const draw = (canvas, typed = letters.length) => {
      Object.assign(begin(canvas, pixels, density), pen, { fillStyle: colour });
      canvas.fillText(letters.slice(0, typed).join(""), isFromTheRight ? left + width : left, baseline);
      return canvas;
    };
    return { box: pixels, letters, draw };
  });
}

/**
 * Get the drawing of an item that is a shape or lettering. It is the same object until its size on screen changes.
 * @param {Item} item
 * @param {number} zoom Pixels to a unit of the frame.
 * @returns {Drawing}
 */
export function drawingOf({ shape, lettering, matrix, drawnAt }, zoom) {
  const content = /** @type {Shape | Lettering} */ (shape ?? lettering);
  const density = zoom * (drawnAt ?? Number(Math.hypot(matrix[0], matrix[1]).toFixed(4)));
  let drawing = drawings.get(content);
  if (drawing?.density !== density) {
    const sheets = "strokes" in content ? [shapeSheet(content, density)] : rowSheets(content, density);
    drawing = { density, box: inPixels(content.box, density), sheets };
    drawings.set(content, drawing);
  }
  return drawing;
}

/**
 * Find the matrix from a drawing's pixels to the screen's. One that is only shifted lands on whole pixels, and so is
 * not blurred.
 * @param {Drawing} drawing
 * @param {Matrix} toScreen From the item's own units to pixels.
 * @returns {Matrix}
 */
export function placement({ density }, toScreen) {
  const [a, b, c, d, x, y] = rounded(chain(toScreen, scale(1 / density)));
  return a === 1 && d === 1 && !b && !c ? [1, 0, 0, 1, Math.round(x), Math.round(y)] : [a, b, c, d, x, y];
}

/** Count how many letters of each sheet show, when `typed` show in all. @param {Drawing} drawing */
export function typedInEach({ sheets }, typed = Infinity) {
  return sheets.map(({ letters }) => {
    const count = Math.min(typed, letters.length);
    typed -= count;
    return count;
  });
}

/**
 * Find how many letters must have been typed for each pixel of a row to show, by typing them. A letter's own box would
 * cut off the tail of a "g", and know nothing of letters that join.
 * @param {Sheet} row
 */
export function typingOrder({ box: { width, height }, letters, draw }) {
  const canvas = blankCanvas(width, height);
  /** @type {(count: number) => Uint8ClampedArray} */
  const after = (count) => draw(canvas, count).getImageData(0, 0, width, height).data;
  const [whole, order] = [after(letters.length), new Uint8Array(width * height)];
  /** @type {number[]} The pixels that are inked from this count on. */
  let inked = [];
  for (let pixel = 0; pixel < order.length; pixel++) if (whole[pixel * 4 + 3]) inked.push(pixel);
  for (let count = letters.length; count > 0; count--) {
    const before = after(count - 1);
    for (const pixel of inked) order[pixel] = Math.min(count, 255);
    inked = inked.filter((pixel) => before[pixel * 4 + 3] * 2 > whole[pixel * 4 + 3]);
  }
  return order;
}
