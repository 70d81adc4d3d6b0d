/**
 * Display lists as numbers for the compositor, in the order of `Layer` in `stage_server/film/layers.py`. Whatever is
 * drawn gets a number, and is made into a bitmap only when that is asked for.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Box, Item, Lettering } from "theater/stage/display.js"
 * @import { Row } from "theater/film/raster.js"
 * @typedef {{number: number, width: number, height: number}} Sheet
 * @typedef {() => object | Promise<object>} Maker
 */
import { chain, scale, shift, through } from "theater/maths.js";
import { rounded } from "theater/painter.js";
import { rasterRow, rasterShape, rowsOf, typingOrder } from "theater/film/raster.js";

export const LAYER_LENGTH = 14;

/** @param {Blob} blob @returns {Promise<string>} */
export function base64(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => reader.onload = () => resolve(String(reader.result).split(",")[1]));
}

/** @param {CanvasRenderingContext2D} drawn */
const png = (drawn) => drawn.canvas.toDataURL().split(",")[1];

export class Sheets {
  /** @type {Maker[]} */
  #makers = [];
  /** @type {WeakMap<object, Map<number, Sheet>>} For each thing drawn, by density. */
  #sheets = new WeakMap();
  /** @type {WeakMap<Lettering, Row[]>} */
  #rows = new WeakMap();
  #frame;

  /** @param {{width: number, height: number}} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /** @param {number} number */
  make(number) {
    return this.#makers[number]();
  }

  /** @param {object} thing @param {number} density @param {{width: number, height: number}} size @param {Maker} maker */
  sheet(thing, density, { width, height }, maker) {
    const made = this.#sheets.get(thing) ?? new Map();
    if (!made.has(density)) {
      const number = this.#makers.push(maker) - 1;
      this.#sheets.set(thing, made.set(density, { number, width: Math.ceil(width), height: Math.ceil(height) }));
    }
    return /** @type {Sheet} */ (made.get(density));
  }

  /**
   * @param {Item} item
   * @param {Matrix} camera From the stage's units to the frame's pixels. It only scales and shifts.
   * @returns {number[]} No layers, or one, or one for each row of lettering.
   */
  layers(item, camera) {
    const { picture, shape, lettering, opacity, clip = Infinity } = item;
    /** @type {(thing: object, box: Box, density: number, maker: Maker, typed?: number) => number[]} */
    const layer = (thing, box, density, maker, typed) => {
      const size = { width: box.width * density - 1e-6, height: box.height * density - 1e-6 };
      const matrix = rounded(chain(camera, item.matrix, shift(box.x, box.y), scale(1 / density)));
      const sheet = this.sheet(thing, density, size, maker);
      // Letters and outlines that are neither turned nor scaled stay sharp at any size of film.
      const sharp = !picture && String(matrix.slice(0, 4)) === "1,0,0,1";
      const placed = sharp ? shift(Math.round(matrix[4]), Math.round(matrix[5])) : matrix;
      return this.layer(sheet, placed, opacity, Math.round((clip - box.y) * density), typed);
    };
    const density = camera[0];
    if (picture) return layer(picture, picture, picture.density, async () => ({ png: await base64(picture.blob) }));
    if (shape) return layer(shape, shape.box, density, () => ({ png: png(rasterShape(shape, density)) }));
    if (!lettering) return [];
    if (!this.#rows.has(lettering)) this.#rows.set(lettering, rowsOf(lettering));
    let left = item.typed ?? Infinity;
    return (this.#rows.get(lettering) ?? []).flatMap((row) => {
      const typed = left;
      left -= row.text.length;
      const maker = () => ({
        png: png(rasterRow(row, density)),
        ...(item.typed === undefined ? {} : { order: png(typingOrder(row, density)) }),
      });
      return typed > 0 && row.box.width ? layer(row, row.box, density, maker, left < 0 ? typed : -1) : [];
    });
  }

  /** @param {Sheet} sheet @param {Matrix} matrix */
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
