/**
 * Display lists as numbers for the compositor, in the order of `Layer` in `stage_server/film/layers.py`. Whatever is
 * drawn gets a number, and its pixels are sent only when they are asked for.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Sprite } from "theater/art/paper.js"
 * @import { Item, Lettering } from "theater/stage/display.js"
 * @import { Row } from "theater/film/raster.js"
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {number: number}} Sheet
 * @typedef {() => {about: object, data: ArrayBufferView[]}} Maker
 */
import { chain, scale, shift, through } from "theater/maths.js";
import { rounded } from "theater/painter.js";
import { rasterRow, rasterShape, rowsOf, typingOrder } from "theater/film/raster.js";

export const LAYER_LENGTH = 14;
/** Pictures are joined while the box round them all is at most this many times their own boxes together. */
const MOST_WASTE = 1.15;

/** @param {CanvasRenderingContext2D} drawn @param {Uint8Array} [order] */
function pixelsOf(drawn, order) {
  const { width, height } = drawn.canvas;
  const data = [drawn.getImageData(0, 0, width, height).data, ...(order ? [order] : [])];
  return { about: { width, height, typed: Boolean(order) }, data };
}

/** In pixels. @param {Sprite[]} sprites */
function boxRound(sprites) {
  const corners = sprites.map(({ x, y, density }) => [Math.round(x * density), Math.round(y * density)]);
  const [x, y] = [0, 1].map((axis) => Math.min(...corners.map((corner) => corner[axis])));
  const width = Math.max(...sprites.map(({ drawn }, i) => corners[i][0] + drawn.canvas.width)) - x;
  const height = Math.max(...sprites.map(({ drawn }, i) => corners[i][1] + drawn.canvas.height)) - y;
  return { x, y, width, height, corners };
}

/** Whether a picture moves as one with those before it, such as a head and its brows. @param {Item[]} run @param {Item} item */
function joins(run, item) {
  const [first] = run;
  if (!first.picture || first.picture.density !== item.picture?.density) return false;
  if (first.opacity < 1 || item.opacity < 1 || first.clip !== item.clip) return false;
  if (first.matrix.some((n, i) => Math.abs(n - item.matrix[i]) > 1e-7)) return false;
  const sprites = [...run, item].flatMap(({ picture }) => picture ?? []);
  const { width, height } = boxRound(sprites);
  return width * height <=
    MOST_WASTE * sprites.reduce((sum, { drawn: { canvas } }) => sum + canvas.width * canvas.height, 0);
}

export class Sheets {
  /** @type {Maker[]} */
  #makers = [];
  /** @type {WeakMap<object, Map<number | string, Sheet>>} */
  #sheets = new WeakMap();
  /** @type {WeakMap<Lettering, Row[]>} */
  #rows = new WeakMap();
  #frame;

  /** @param {Size} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @param {number} number */
  make(number) {
    return this.#makers[number]();
  }

  /** @param {object} thing @param {number | string} variant @param {Size} size @param {Maker} maker */
  sheet(thing, variant, { width, height }, maker) {
    const made = this.#sheets.get(thing) ?? new Map();
    if (!made.has(variant)) {
      this.#sheets.set(thing, made.set(variant, { number: this.#makers.push(maker) - 1, width, height }));
    }
    return /** @type {Sheet} */ (made.get(variant));
  }

  /**
   * @param {Item[]} items
   * @param {Matrix} camera From the stage's units to the frame's pixels. It only scales and shifts.
   */
  layers(items, camera) {
    /** @type {Item[][]} */
    const runs = [];
    for (const item of items) {
      const run = runs.at(-1);
      if (run && joins(run, item)) run.push(item);
      else runs.push([item]);
    }
    return runs.flatMap((run) => run[0].picture ? this.#pictures(run, camera) : this.#drawn(run[0], camera));
  }

  /** @param {Item[]} run @param {Matrix} camera */
  #pictures(run, camera) {
    const [{ matrix, opacity, clip = Infinity }, sprites] = [run[0], run.flatMap(({ picture }) => picture ?? [])];
    const own = sprites.map((sprite) => this.sheet(sprite, "", sprite.drawn.canvas, () => pixelsOf(sprite.drawn)));
    const [{ density }, { x, y, width, height, corners }] = [sprites[0], boxRound(sprites)];
    const collage = () => {
      const parts = own.map(({ number }, i) => [number, corners[i][0] - x, corners[i][1] - y]);
      return { about: { width, height, parts }, data: [] };
    };
    const sheet = own[1]
      ? this.sheet(sprites[0], own.map(({ number }) => number).join(), { width, height }, collage)
      : own[0];
    const placed = rounded(chain(camera, matrix, scale(1 / density), shift(x, y)));
    return this.layer(sheet, placed, opacity, Math.round(clip * density - y));
  }

  /** A shape is one layer, and lettering one for each row. @param {Item} item @param {Matrix} camera */
  #drawn({ shape, lettering, matrix, opacity, clip = Infinity, typed }, camera) {
    const density = camera[0];
    /** @type {(thing: Pick<Row, "box">, maker: Maker, count?: number) => number[]} */
    const layer = (thing, maker, count) => {
      const { x, y, width, height } = thing.box;
      const size = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
      const [a, b, c, d, e, f] = rounded(chain(camera, matrix, shift(x, y), scale(1 / density)));
      // What is neither turned nor scaled stays sharp at any size of film.
      const placed = a === 1 && d === 1 && !b && !c ? shift(Math.round(e), Math.round(f)) : [a, b, c, d, e, f];
      const sheet = this.sheet(thing, density, size, maker);
      return this.layer(sheet, /** @type {Matrix} */ (placed), opacity, Math.round((clip - y) * density), count);
    };
    if (shape) return layer(shape, () => pixelsOf(rasterShape(shape, density)));
    if (!lettering) return [];
    if (!this.#rows.has(lettering)) this.#rows.set(lettering, rowsOf(lettering));
    let left = typed ?? Infinity;
    return (this.#rows.get(lettering) ?? []).flatMap((row) => {
      const count = left;
      left -= row.text.length;
      const maker = () =>
        pixelsOf(rasterRow(row, density), typed === undefined ? undefined : typingOrder(row, density));
      return count > 0 ? layer(row, maker, left < 0 ? count : -1) : [];
    });
  }

  /** No numbers, if none of it can be seen. @param {Sheet} sheet @param {Matrix} matrix */
  layer({ number, width, height }, matrix, opacity = 1, clip = Infinity, typed = -1) {
    const [rows, [a, b, c, d]] = [Math.min(clip, height), matrix];
    const corners = [[0, 0], [width, 0], [0, rows], [width, rows]].map(([x, y]) => through(matrix, [x, y]));
    const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
    const [left, top] = [Math.max(Math.floor(Math.min(...xs)), 0), Math.max(Math.floor(Math.min(...ys)), 0)];
    const right = Math.min(Math.ceil(Math.max(...xs)), this.#frame.width);
    const bottom = Math.min(Math.ceil(Math.max(...ys)), this.#frame.height);
    if (!(rows > 0 && left < right && top < bottom && Math.abs(a * d - b * c) > 1e-6)) return [];
    return [number, ...matrix, Number(opacity.toFixed(3)), rows, typed, left, top, right, bottom];
  }
}
