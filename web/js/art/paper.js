/**
 * Make a drawing into paper: grain, a white cut edge and a small shadow, baked into a bitmap once.
 * Live filters would do the same at eight times the cost of a frame.
 *
 * @typedef {{drawn: CanvasRenderingContext2D, image?: HTMLImageElement, density: number, x: number, y: number,
 *   width: number, height: number}} Sprite
 *   A bitmap, its pixels to a unit, and the box that it fills in its drawing's own coordinates. `image` is set by
 *   `prepareImage`, and held so that the browser keeps the bitmap ready for its first frame.
 * @typedef {{edge: number, shadow: number, grain: number}} Finish
 */
import { seeded, TAU } from "theater/maths.js";

const CUT_EDGE = "#fdf6e4";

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

/** @type {HTMLCanvasElement | undefined} */
let grainTile;

/** Make, once, a transparent tile of light and dark specks and fibres. */
function grain() {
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
  return grainTile = tile.canvas;
}

/** Find the box round everything on a canvas that is not transparent. @param {CanvasRenderingContext2D} drawn */
export function inkBounds(drawn) {
  const { width, height } = drawn.canvas;
  const pixels = new Uint32Array(drawn.getImageData(0, 0, width, height).data.buffer);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    let [first, last] = [0, width - 1];
    while (first < width && !(pixels[y * width + first] >>> 24)) first++;
    if (first === width) continue;
    while (!(pixels[y * width + last] >>> 24)) last--;
    [left, top, right, bottom] = [Math.min(left, first), Math.min(top, y), Math.max(right, last + 1), y + 1];
  }
  return right ? { x: left, y: top, width: right - left, height: bottom - top } : { x: 0, y: 0, width: 1, height: 1 };
}

/**
 * Make a sprite of a drawing: trim it, and give it a finish's edge, grain and shadow.
 * @param {CanvasRenderingContext2D} drawn The drawing, at `density` pixels to its unit. It is drawn over.
 * @param {Finish} finish
 * @param {number} density
 * @returns {Sprite}
 */
export function bake(drawn, finish, density) {
  const box = inkBounds(drawn);
  const [edge, blur] = [finish.edge * density, finish.shadow * density];
  const margin = Math.ceil(edge + blur * 2) + 1;
  const cut = blankCanvas(box.width + 2 * margin, box.height + 2 * margin);
  /** @type {(dx: number, dy: number) => void} */
  const stamp = (dx, dy) =>
    cut.drawImage(drawn.canvas, box.x, box.y, box.width, box.height, margin + dx, margin + dy, box.width, box.height);
  if (edge) {
    const stamps = box.width * box.height > 3e5 ? 8 : 14;
    for (let i = 0; i < stamps; i++) stamp(Math.cos(i / stamps * TAU) * edge, Math.sin(i / stamps * TAU) * edge);
    wash(cut, CUT_EDGE, "source-in");
  }
  stamp(0, 0);
  if (finish.grain) {
    const pattern = /** @type {CanvasPattern} */ (cut.createPattern(grain(), "repeat"));
    pattern.setTransform(new DOMMatrix().scale(density * 1.3));
    wash(cut, pattern, "source-atop");
  }
  let done = cut;
  if (blur) {
    done = blankCanvas(cut.canvas.width, cut.canvas.height);
    Object.assign(done, { shadowColor: "rgb(28 12 20 / 0.5)", shadowBlur: blur * 1.2, shadowOffsetY: blur * 0.55 });
    done.drawImage(cut.canvas, 0, 0);
  }
  const { width, height } = done.canvas;
  return {
    drawn: done,
    density,
    x: (box.x - margin) / density,
    y: (box.y - margin) / density,
    width: width / density,
    height: height / density,
  };
}

/**
 * Give a sprite the decoded image that the page shows. A film's compositor takes its pixels, and needs none.
 * @param {Sprite} sprite
 */
export async function prepareImage(sprite) {
  if (!sprite.image) {
    const blob = await new Promise((resolve) => sprite.drawn.canvas.toBlob(resolve));
    sprite.image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  }
  await Promise.allSettled([sprite.image.decode()]);
}

/**
 * Fill a whole canvas with a colour or a pattern, by one compositing operation.
 * @param {CanvasRenderingContext2D} context
 * @param {string | CanvasPattern} paint
 * @param {GlobalCompositeOperation} operation
 */
function wash(context, paint, operation) {
  Object.assign(context, { globalCompositeOperation: operation, fillStyle: paint });
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.globalCompositeOperation = "source-over";
}
