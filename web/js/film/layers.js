/**
 * Turn display lists into numbers for the compositor, in the order of `Layer` in `stage_server/export/layers.py`. Each
 * bitmap gets a number, and its pixels are made only when they are asked for.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Sprite } from "theater/art/paper.js"
 * @import { Box, Item } from "theater/stage/display.js"
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {number: number}} Bitmap Pixels that the compositor knows by number.
 * @typedef {object} Collage One or more sprites that move as one, as one bitmap.
 * @property {Sprite[]} sprites
 * @property {Bitmap} bitmap
 * @property {number} x
 * @property {number} y With `x`, where the bitmap's corner is in the sprites' pixels.
 * @property {Map<Sprite, Collage | undefined>} joined What it becomes with one more sprite, if that is worth joining.
 * @typedef {() => {about: object, data: ArrayBufferView[]}} Maker Makes a bitmap's description and its bytes.
 */
import { drawingOf, placement, rounded, typedInEach, typingOrder } from "theater/drawing.js";
import { chain, shift } from "theater/maths.js";
import { blankCanvas } from "theater/art/paper.js";

/** Pictures are joined while the box round them all is at most this many times their own boxes together. */
const MOST_WASTE = 1.15;

/**
 * Take a canvas's pixels, in the form in which they are sent. The canvas is left empty.
 * @param {CanvasRenderingContext2D} drawn
 * @param {Uint8Array} [order]
 */
function pixelsOf(drawn, order) {
  const { width, height } = drawn.canvas;
  const data = [drawn.getImageData(0, 0, width, height).data, ...(order ? [order] : [])];
  drawn.canvas.width = 0; // which frees its pixels now, and not when the browser gets round to it
  return { about: { width, height, typed: Boolean(order) }, data };
}

/** Find the box round some sprites, and the top left corner of each, in pixels. @param {Sprite[]} sprites */
function boxRound(sprites) {
  const corners = sprites.map(({ x, y, density }) => [Math.round(x * density), Math.round(y * density)]);
  const [x, y] = [0, 1].map((axis) => Math.min(...corners.map((corner) => corner[axis])));
  const width = Math.max(...sprites.map(({ columns }, i) => corners[i][0] + columns)) - x;
  const height = Math.max(...sprites.map(({ rows }, i) => corners[i][1] + rows)) - y;
  return { x, y, width, height, corners };
}

/** Say whether a picture moves as one with another, as brows do with a head. @param {Item} first @param {Item} item */
function movesWith(first, item) {
  if (!item.picture || first.picture?.density !== item.picture.density) return false;
  if (first.opacity < 1 || item.opacity < 1 || first.clip !== item.clip) return false;
  return first.matrix.every((n, i) => Math.abs(n - item.matrix[i]) <= 1e-7);
}

/** Encodes the layers of a film's frames, and remembers how to make each bitmap that they name. */
export class LayerEncoder {
  /** @type {Maker[]} */
  #makers = [];
  /** @type {WeakMap<object, Map<number | string, Bitmap>>} */
  #bitmaps = new WeakMap();
  /** @type {WeakMap<Sprite, Collage>} */
  #alone = new WeakMap();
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
    /** @type {number[]} */
    const numbers = [];
    for (let at = 0; at < items.length;) {
      const first = items[at++];
      if (!first.picture) {
        numbers.push(...this.#drawing(first, toFrame));
        continue;
      }
      let collage = this.#collageOf(first.picture);
      // Below half size each picture is drawn from a smaller copy of its own, which a collage's would not match.
      const mayJoin = Math.hypot(first.matrix[0], first.matrix[1]) * toFrame[0] / first.picture.density > 0.5;
      for (; mayJoin && at < items.length && movesWith(first, items[at]); at++) {
        const larger = this.#join(collage, /** @type {Sprite} */ (items[at].picture));
        if (!larger) break;
        collage = larger;
      }
      const [{ density }, { bitmap, x, y }] = [first.picture, collage];
      const placed = rounded(chain(toFrame, first.matrix, [1 / density, 0, 0, 1 / density, x / density, y / density]));
      numbers.push(...this.layer(bitmap, placed, first.opacity, Math.round((first.clip ?? Infinity) * density - y)));
    }
    return numbers;
  }

  /** Get the collage that is only this sprite. @param {Sprite} sprite */
  #collageOf(sprite) {
    let collage = this.#alone.get(sprite);
    if (!collage) {
      const box = boxRound([sprite]);
      const bitmap = this.bitmap(sprite, "", box, () => ({ about: { address: sprite.address }, data: [] }));
      collage = { sprites: [sprite], bitmap, x: box.x, y: box.y, joined: new Map() };
      this.#alone.set(sprite, collage);
    }
    return collage;
  }

  /** Get a collage with one more sprite, or nothing if that would waste room. @param {Collage} collage @param {Sprite} sprite */
  #join(collage, sprite) {
    if (!collage.joined.has(sprite)) {
      const sprites = [...collage.sprites, sprite];
      const { x, y, width, height, corners } = boxRound(sprites);
      const parts = sprites.map((
        each,
        i,
      ) => [this.#collageOf(each).bitmap.number, corners[i][0] - x, corners[i][1] - y]);
      const bitmap = this.bitmap(sprites, "", { width, height }, () => ({ about: { width, height, parts }, data: [] }));
      const isWorthIt = width * height <= MOST_WASTE * sprites.reduce((sum, { columns, rows }) =>
            sum + columns * rows, 0);
      collage.joined.set(sprite, isWorthIt ? { sprites, bitmap, x, y, joined: new Map() } : undefined);
    }
    return collage.joined.get(sprite);
  }

  /** Encode a shape as one layer, or lettering as a layer for each row. @param {Item} item @param {Matrix} toFrame */
  #drawing(item, toFrame) {
    const drawing = drawingOf(item, toFrame[0]);
    const [placed, counts] = [placement(drawing, chain(toFrame, item.matrix)), typedInEach(drawing, item.typed)];
    return drawing.sheets.flatMap((sheet, index) => {
      const { box, letters, draw } = sheet;
      if (letters.length && !counts[index]) return [];
      const isTyping = counts[index] < letters.length;
      const maker = () => pixelsOf(draw(blankCanvas(box.width, box.height)), isTyping ? typingOrder(sheet) : undefined);
      const rows = Math.round((item.clip ?? Infinity) * drawing.density - box.y);
      const matrix = rounded(chain(placed, shift(box.x, box.y)));
      const bitmap = this.bitmap(sheet, isTyping ? "typing" : "whole", box, maker);
      return this.layer(bitmap, matrix, item.opacity, rows, isTyping ? counts[index] : -1);
    });
  }

  /** Encode one layer, or give no numbers if none of it can be seen. @param {Bitmap} bitmap @param {Matrix} matrix */
  layer({ number, width, height }, matrix, opacity = 1, clip = Infinity, typed = -1) {
    const rows = Math.min(clip, height);
    const [a, b, c, d, e, f] = matrix;
    const left = Math.max(Math.floor(e + Math.min(a * width, 0) + Math.min(c * rows, 0)), 0);
    const top = Math.max(Math.floor(f + Math.min(b * width, 0) + Math.min(d * rows, 0)), 0);
    const right = Math.min(Math.ceil(e + Math.max(a * width, 0) + Math.max(c * rows, 0)), this.#frame.width);
    const bottom = Math.min(Math.ceil(f + Math.max(b * width, 0) + Math.max(d * rows, 0)), this.#frame.height);
    if (!(rows > 0 && left < right && top < bottom && Math.abs(a * d - b * c) > 1e-6)) return [];
    return [number, a, b, c, d, e, f, Math.round(opacity * 1000) / 1000, rows, typed, left, top, right, bottom];
  }
}
