/**
 * Make a drawing into paper: grain, a white cut edge and a small shadow, baked into a bitmap once.
 * Live filters would do the same at eight times the cost of a frame.
 *
 * This module also runs as a worker, where there is no import map. So it imports nothing.
 *
 * @typedef {{edge: number, shadow: number, grain: number}} Finish
 * @typedef {"png" | "rgba"} Format How a bitmap is written: as a PNG, or as four bytes to a pixel and nothing else.
 * @typedef {{drawing: ImageBitmap, grain: ImageData, finish: Finish, density: number, format: Format}} Order
 *   A drawing, at `density` pixels to its unit, and all that is needed to bake it.
 * @typedef {{file: Blob, x: number, y: number, width: number, height: number}} Baked
 *   A bitmap, and the box that it fills in its drawing's pixels.
 * @typedef {OffscreenCanvasRenderingContext2D} Sheet
 */

const CUT_EDGE = "#fdf6e4";
const SHADOW = "rgb(28 12 20 / 0.5)";
/** A shadow has no detail, so it is blurred up to this many times smaller, and then enlarged. */
const MOST_SHADOW_SHRINKING = 4;
/** A cut edge of at least this many pixels is built of copies at whole pixels, which are much quicker to draw. */
const BROAD_EDGE = 4;

/** Make an empty canvas that is drawn by the processor. @param {number} width @param {number} height */
const blankSheet = (
  width,
  height,
) => /** @type {Sheet} */ (new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }));

/** Free the pixels of some canvases now, and not when the browser gets round to it. @param {Sheet[]} sheets */
const discard = (...sheets) => sheets.forEach(({ canvas }) => canvas.width = canvas.height = 0);

/** Find the box round everything on a canvas that is not transparent. @param {CanvasRenderingContext2D | Sheet} drawn */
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
 * Trim a drawing, and give it a finish's edge, grain and shadow.
 * @param {Order} order
 * @returns {Promise<Baked>}
 */
export async function bake({ drawing, grain, finish, density, format }) {
  const drawn = blankSheet(drawing.width, drawing.height);
  drawn.drawImage(drawing, 0, 0);
  const box = inkBounds(drawn);
  discard(drawn);
  const [edge, blur] = [finish.edge * density, finish.shadow * density];
  // The shadow falls downward. Every pixel of margin is one more for a film to turn on every frame.
  const [side, above, below] = [1.5, 1, 2].map((reach) => Math.ceil(edge + blur * reach) + 1);
  const [x, y, width, height] = [box.x - side, box.y - above, box.width + 2 * side, box.height + above + below];
  const cut = blankSheet(width, height);
  if (edge) {
    const stamps = box.width * box.height > 3e5 * Math.max(density, 1) ** 2 ? 8 : 14;
    for (let i = 0; i < stamps; i++) {
      const offsets = [Math.cos, Math.sin].map((wave) => wave(i / stamps * 2 * Math.PI) * edge);
      const [dx, dy] = edge < BROAD_EDGE ? offsets : offsets.map(Math.round);
      cut.drawImage(drawing, dx - x, dy - y);
    }
    wash(cut, CUT_EDGE, "source-in");
  }
  cut.drawImage(drawing, -x, -y);
  drawing.close();
  if (finish.grain) addGrain(cut, grain, density);
  if (blur) addShadow(cut, blur);
  const file = format === "png"
    ? await cut.canvas.convertToBlob()
    : new Blob([cut.getImageData(0, 0, width, height).data]);
  discard(cut);
  // A film's browser allows this, and would otherwise keep the copies that were made of a large picture's pixels.
  if (width * height > 1e6) Reflect.get(globalThis, "gc")?.();
  return { file, x, y, width, height };
}

/** Lay a tile of grain over all that is on a canvas. @param {Sheet} cut @param {ImageData} grain @param {number} density */
function addGrain(cut, grain, density) {
  const side = Math.ceil(grain.width * density * 1.3);
  const [small, tile] = [blankSheet(grain.width, grain.height), blankSheet(side, side)];
  small.putImageData(grain, 0, 0);
  // Only as much of the tile as the canvas needs is scaled, and only once.
  tile.rect(0, 0, cut.canvas.width, cut.canvas.height);
  tile.clip();
  tile.drawImage(small.canvas, 0, 0, side, side);
  wash(cut, /** @type {CanvasPattern} */ (cut.createPattern(tile.canvas, "repeat")), "source-atop");
  discard(small, tile);
}

/** Put a shadow of `blur` pixels under all that is on a canvas. @param {Sheet} cut @param {number} blur */
function addShadow(cut, blur) {
  const shrink = Math.min(Math.max(Math.floor(blur / 3), 1), MOST_SHADOW_SHRINKING);
  const [width, height] = [Math.ceil(cut.canvas.width / shrink), Math.ceil(cut.canvas.height / shrink)];
  const [small, shadow] = [blankSheet(width, height), blankSheet(width, height)];
  small.drawImage(cut.canvas, 0, 0, cut.canvas.width / shrink, cut.canvas.height / shrink);
  const size = blur / shrink;
  // The shape itself is drawn beside the canvas, so that only its shadow falls on it.
  Object.assign(shadow, {
    shadowColor: SHADOW,
    shadowBlur: size * 1.2,
    shadowOffsetX: width,
    shadowOffsetY: size * 0.55,
  });
  shadow.drawImage(small.canvas, -width, 0);
  cut.globalCompositeOperation = "destination-over";
  cut.drawImage(shadow.canvas, 0, 0, width * shrink, height * shrink);
  discard(small, shadow);
}

/**
 * Fill a whole canvas with a colour or a pattern, by one compositing operation.
 * @param {Sheet} context
 * @param {string | CanvasPattern} paint
 * @param {GlobalCompositeOperation} operation
 */
function wash(context, paint, operation) {
  Object.assign(context, { globalCompositeOperation: operation, fillStyle: paint });
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.globalCompositeOperation = "source-over";
}

if ("WorkerGlobalScope" in globalThis) {
  onmessage = ({ data }) => bake(data).then(postMessage, (error) => postMessage({ fault: String(error) }));
  postMessage("ready");
}
