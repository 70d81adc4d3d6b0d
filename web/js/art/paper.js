/**
 * The paper that cutouts are made of: its finishes and its grain, and the sprites that a drawing on it becomes.
 *
 * @import { Finish } from "theater/art/baking.js"
 * @typedef {object} Sprite A bitmap, and the box that it fills in its drawing's own coordinates.
 * @property {number} density Its pixels to a unit.
 * @property {number} columns Its width in pixels.
 * @property {number} rows Its height in pixels.
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string} [address] Where its bitmap can be had, once a store has it.
 * @property {HTMLImageElement} [image] Set by `prepareImage`, and held so that the browser keeps the bitmap ready.
 */
import { seeded, TAU } from "theater/maths.js";

/**
 * The ways that paper can be finished: the width of its cut edge, the size of its shadow, and whether it has grain.
 * @type {Record<string, Finish>}
 */
export const FINISHES = {
  cut: { edge: 4, shadow: 5, grain: 1 },
  pinned: { edge: 2.2, shadow: 3, grain: 1 },
  layer: { edge: 2.5, shadow: 9, grain: 1 },
  house: { edge: 0, shadow: 14, grain: 1 },
  painted: { edge: 0, shadow: 0, grain: 1 },
  light: { edge: 0, shadow: 0, grain: 0 },
};

/** Make an empty canvas of at least one pixel, and return its context. @param {number} width @param {number} height */
export function blankCanvas(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.max(Math.ceil(width), 1),
    height: Math.max(Math.ceil(height), 1),
  });
  // Drawn by the processor, which gives the same pixels on every run.
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/** @type {ImageData | undefined} */
let grainTile;

/** Make, once, a transparent tile of light and dark specks and fibres. */
export function grain() {
  if (grainTile) return grainTile;
  const size = 384;
  const [tile, random] = [blankCanvas(size, size), seeded("grain")];
  const specks = tile.createImageData(size, size);
  for (let i = 0; i < specks.data.length; i += 4) {
    specks.data.set(random() < 0.5 ? [60, 36, 24, random() ** 2 * 22] : [255, 246, 224, random() ** 2 * 22], i);
  }
  tile.putImageData(specks, 0, 0);
  for (let i = 0; i < 900; i++) {
    const [x, y, angle, length] = [random() * size, random() * size, random() * TAU, 3 + random() * 11];
    tile.strokeStyle = i % 2 ? "rgb(255 248 230 / 0.07)" : "rgb(60 36 24 / 0.045)";
    tile.lineWidth = 0.6 + random() * 1.2;
    tile.beginPath();
    tile.moveTo(x, y);
    tile.quadraticCurveTo(x + length / 2, y, x + Math.cos(angle) * length, y + Math.sin(angle) * length);
    tile.stroke();
  }
  return grainTile = tile.getImageData(0, 0, size, size);
}

/**
 * Give a sprite the image that a page shows. Rejects if it cannot be read. A film's compositor needs none.
 * @param {Sprite} sprite
 */
export async function prepareImage(sprite) {
  const image = sprite.image ??= Object.assign(new Image(), { src: sprite.address });
  if (image.complete && image.naturalWidth) return;
  await new Promise((resolve, reject) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", () => reject(new Error("A cutout could not be read.")));
  });
}
