/**
 * Turn display lists into numbers for the compositor, in the order of `Layer` in `stage_server/export/layers.py`. Each
 * bitmap gets a number, and its pixels are made only when they are asked for.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Sprite } from "theater/art/paper.js"
 * @import { Box, Item } from "theater/stage/display.js"
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {number: number}} Bitmap Pixels that the compositor knows by number.
 * @typedef {() => {about: object, data: ArrayBufferView[]}} Maker Makes a bitmap's description and its bytes.
 */
import { drawingOf, placement, rounded, typedInEach, typingOrder } from "theater/drawing.js";
import { chain, scale, shift, through } from "theater/maths.js";
import { blankCanvas } from "theater/art/paper.js";

/** Pictures are joined while the box round them all is at most this many times their own boxes together. */
const MOST_WASTE = 1.15;

/**
 * Read a canvas's pixels, in the form in which they are sent.
 * @param {CanvasRenderingContext2D} drawn
 * @param {Uint8Array} [order]
 */
function pixelsOf(drawn, order) {
  const { width, height } = drawn.canvas;
  const data = [drawn.getImageData(0, 0, width, height).data, ...(order ? [order] : [])];
  return { about: { width, height, typed: Boolean(order) }, data };
}

/** Find the whole pixels that a box may touch under a matrix. @param {Matrix} matrix @param {Box} box */
function pixelsUnder(matrix, { x, y, width, height }) {
  const corners = [[0, 0], [1, 0], [0, 1], [1, 1]].map(([u, v]) => through(matrix, [x + u * width, y + v * height]));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.floor(Math.min(...xs)), Math.floor(Math.min(...ys))];
  return { x: left, y: top, width: Math.ceil(Math.max(...xs)) - left, height: Math.ceil(Math.max(...ys)) - top };
}

/** Find the box round some sprites, and the top left corner of each, in pixels. @param {Sprite[]} sprites */
function boxRound(sprites) {
  const corners = sprites.map(({ x, y, density }) => [Math.round(x * density), Math.round(y * density)]);
  const [x, y] = [0, 1].map((axis) => Math.min(...corners.map((corner) => corner[axis])));
  const width = Math.max(...sprites.map(({ columns }, i) => corners[i][0] + columns)) - x;
  const height = Math.max(...sprites.map(({ rows }, i) => corners[i][1] + rows)) - y;
  return { x, y, width, height, corners };
}

/**
 * Say whether a picture moves as one with those before it, as brows do with a head, and is worth joining to them.
 * @param {Item[]} run
 * @param {Item} item
 */
function joins(run, item) {
  const [first] = run;
  if (!first.picture || first.picture.density !== item.picture?.density) return false;
  if (first.opacity < 1 || item.opacity < 1 || first.clip !== item.clip) return false;
  if (first.matrix.some((n, i) => Math.abs(n - item.matrix[i]) > 1e-7)) return false;
  const sprites = [...run, item].flatMap(({ picture }) => picture ?? []);
  const { width, height } = boxRound(sprites);
  return width * height <=
    MOST_WASTE * sprites.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
}

/** Encodes the layers of a film's frames, and remembers how to make each bitmap that they name. */
export class LayerEncoder {
  /** @type {Maker[]} */
  #makers = [];
  /** @type {WeakMap<object, Map<number | string, Bitmap>>} */
  #bitmaps = new WeakMap();
  #frame;

  /** @param {Size} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** Make the pixels of the bitmap that has this number. @param {number} number */
  make(number) {
    return this.#makers[number]();
  }

  /**
   * Find the bitmap of one variant of a thing, and give it a number if it is new. `maker` is not called yet.
   * @param {object} thing
   * @param {number | string} variant
   * @param {Size} size
   * @param {Maker} maker
   */
  bitmap(thing, variant, { width, height }, maker) {
    const made = this.#bitmaps.get(thing) ?? new Map();
    if (!made.has(variant)) {
      this.#bitmaps.set(thing, made.set(variant, { number: this.#makers.push(maker) - 1, width, height }));
    }
    return /** @type {Bitmap} */ (made.get(variant));
  }

  /**
   * Encode a display list as the numbers of its layers, from back to front.
   * @param {Item[]} items
   * @param {Matrix} toFrame From the stage's units to the frame's pixels. It only scales and shifts.
   */
  layers(items, toFrame) {
    /** @type {Item[][]} */
    const runs = [];
    for (const item of items) {
      const run = runs.at(-1);
      if (run && joins(run, item)) run.push(item);
      else runs.push([item]);
    }
    return runs.flatMap((run) => run[0].picture ? this.#pictures(run, toFrame) : this.#drawing(run[0], toFrame));
  }

  /** Encode pictures that move as one, as one layer. @param {Item[]} run @param {Matrix} toFrame */
  #pictures(run, toFrame) {
    const [{ matrix, opacity, clip = Infinity }, sprites] = [run[0], run.flatMap(({ picture }) => picture ?? [])];
    const own = sprites.map((sprite) => {
      const kept = () => ({ about: { address: sprite.address }, data: [] });
      return this.bitmap(sprite, "", { width: sprite.columns, height: sprite.rows }, kept);
    });
    const [{ density }, { x, y, width, height, corners }] = [sprites[0], boxRound(sprites)];
    const collage = () => {
      const parts = own.map(({ number }, i) => [number, corners[i][0] - x, corners[i][1] - y]);
      return { about: { width, height, parts }, data: [] };
    };
    const bitmap = own[1]
      ? this.bitmap(sprites[0], own.map(({ number }) => number).join(), { width, height }, collage)
      : own[0];
    const placed = rounded(chain(toFrame, matrix, scale(1 / density), shift(x, y)));
    return this.layer(bitmap, placed, opacity, Math.round(clip * density - y));
  }

  /** Encode a shape as one layer, or lettering as a layer for each row. @param {Item} item @param {Matrix} toFrame */
  #drawing(item, toFrame) {
    const drawing = drawingOf(item, toFrame[0]);
    const [placed, counts] = [placement(drawing, chain(toFrame, item.matrix)), typedInEach(drawing, item.typed)];
    return drawing.sheets.flatMap((sheet, index) => {
      const { box, letters, draw } = sheet;
      if (letters.length && !counts[index]) return [];
      const isTyped = item.typed !== undefined;
      const maker = () => pixelsOf(draw(blankCanvas(box.width, box.height)), isTyped ? typingOrder(sheet) : undefined);
      const rows = Math.round((item.clip ?? Infinity) * drawing.density - box.y);
      const typed = counts[index] < letters.length ? counts[index] : -1;
      const matrix = rounded(chain(placed, shift(box.x, box.y)));
      return this.layer(this.bitmap(sheet, "", box, maker), matrix, item.opacity, rows, typed);
    });
  }

  /** Encode one layer, or give no numbers if none of it can be seen. @param {Bitmap} bitmap @param {Matrix} matrix */
  layer({ number, width, height }, matrix, opacity = 1, clip = Infinity, typed = -1) {
    const [rows, [a, b, c, d]] = [Math.min(clip, height), matrix];
    const box = pixelsUnder(matrix, { x: 0, y: 0, width, height: rows });
    const [left, right] = [Math.max(box.x, 0), Math.min(box.x + box.width, this.#frame.width)];
    const [top, bottom] = [Math.max(box.y, 0), Math.min(box.y + box.height, this.#frame.height)];
    if (!(rows > 0 && left < right && top < bottom && Math.abs(a * d - b * c) > 1e-6)) return [];
    return [number, ...matrix, Number(opacity.toFixed(3)), rows, typed, left, top, right, bottom];
  }
}
