/**
 * Read a picture as a cutout: paper pieces, pinned together.
 * `docs/reference/art.md` describes the marks that an SVG may carry.
 * A stranger's SVG is only ever parsed and drawn as an image, so none of its scripts can run.
 *
 * @import { Point } from "theater/maths.js"
 * @import { Finish, Format } from "theater/art/baking.js"
 * @import { Sprite } from "theater/art/paper.js"
 * @typedef {{name: string, sprite: Sprite, pivot: Point, on: string | undefined, hand: Point | undefined}} Piece
 * @typedef {{width: number, height: number, pieces: Piece[], marks: Record<string, number[] | undefined>}} Cutout
 *   A picture as its pieces. `marks` are the numbers in the root's `data-` attributes.
 * @typedef {{cutout: Cutout, files: Blob[]}} Baking A cutout that has just been made, and the bitmap of each piece.
 * @typedef {{width: number, height: number, cover?: boolean, finish: string, edge?: number}} Fit
 *   The box that a picture without pieces is scaled to fit, or to cover, and how many times the usual its cut edge is.
 */
import { removeBackground } from "theater/art/background.js";
import { bakeInTurn } from "theater/art/bakers.js";
import { inkBounds } from "theater/art/baking.js";
import { framed, hasInk } from "theater/art/framing.js";
import { blankCanvas, FINISHES, grain } from "theater/art/paper.js";

const MOST_PIECES = 32;
/** The longest side, in pixels, that a picture is worked on at. */
const LARGEST = 2400;
/** How many times smaller than its picture a thumbnail is. */
const SHRINK = 4;

/** Read the numbers in an attribute. @param {string | undefined | null} text */
const numbers = (text) => (text ?? "").split(/[\s,]+/).filter(Boolean).map(Number).filter(Number.isFinite);

/** @param {string | null} text @returns {Point | undefined} */
function point(text) {
  const [x, y] = numbers(text);
  return y === undefined ? undefined : [x, y];
}

/** @param {Blob} blob */
async function decodeImage(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return image;
}

/** Wrap the text of an SVG as a file. @param {string} text */
export const svgBlob = (text) => new Blob([text], { type: "image/svg+xml" });

/**
 * Cut a picture into paper pieces: those that an SVG marks, or else one for the whole. Rejects if it cannot be drawn.
 * @param {Blob} blob
 * @param {Fit} fit
 * @param {number} density Pixels to a unit of the stage.
 * @param {Format} format
 * @returns {Promise<Baking>}
 */
export async function readCutout(blob, fit, density, format) {
  if (blob.type.startsWith("image/svg")) {
    const root = new DOMParser().parseFromString(await blob.text(), "image/svg+xml").documentElement;
    const [, , width, height] = numbers(root.getAttribute("viewBox"));
    const groups = [...root.children].filter((child) => child.hasAttribute("data-piece"));
    if (groups.length && groups.length <= MOST_PIECES && width <= LARGEST && height <= LARGEST) {
      return readPieces(root, groups, [width, height], fit, density, format);
    }
    blob = await framed(root, blob, decodeImage);
  }
  return readWhole(await decodeImage(blob), fit, density, format);
}

/** Give a finish the cut edge that a fit asks for. @type {(finish: Finish, fit: Fit) => Finish} */
const edged = (finish, { edge = 1 }) => ({ ...finish, edge: finish.edge * edge });

/**
 * Bake a drawing into a sprite, and the file of its bitmap.
 * @param {() => CanvasRenderingContext2D} draw Makes the drawing, when its turn comes.
 * @param {Point} corner Where the drawing's top left is in its picture, in pixels.
 * @param {Finish} finish
 * @param {number} density
 * @param {Format} format
 */
async function bakeSprite(draw, [left, top], finish, density, format) {
  const { file, x, y, width: columns, height: rows } = await bakeInTurn(async () => {
    const { canvas } = draw();
    const drawing = await createImageBitmap(canvas);
    canvas.width = canvas.height = 0;
    return { drawing, grain: grain(), finish, density, format };
  });
  const box = { x: (left + x) / density, y: (top + y) / density, width: columns / density, height: rows / density };
  return { file, sprite: { density, columns, rows, ...box } };
}

/**
 * Draw each marked group of an SVG as its own piece.
 * @param {Element} root
 * @param {Element[]} groups
 * @param {Point} size
 * @param {Fit} fit
 * @param {number} density
 * @param {Format} format
 */
async function readPieces(root, groups, [width, height], fit, density, format) {
  root.setAttribute("width", String(width));
  root.setAttribute("height", String(height));
  for (const group of groups) group.remove();
  let inked = false;
  const baked = await Promise.all(groups.map(async (group) => {
    root.append(group);
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
    group.remove();
    await image.decode();
    const name = group.getAttribute("data-finish") ?? "";
    const finish = FINISHES[Object.hasOwn(FINISHES, name) ? name : fit.finish];
    const box = roughBox(image, width, height);
    // A wash of light has no detail to lose.
    const pixels = finish === FINISHES.light && box.width > 600 ? 0.25 : density;
    // The pieces share one grid of pixels, so that those which move as one can be filmed as one.
    const [left, top] = [Math.floor(box.x * pixels), Math.floor(box.y * pixels)];
    const draw = () => {
      const drawn = blankCanvas(box.width * pixels + 1, box.height * pixels + 1);
      drawn.drawImage(image, -left, -top, width * pixels, height * pixels);
      inked ||= hasInk(drawn);
      return drawn;
    };
    return bakeSprite(draw, [left, top], edged(finish, fit), pixels, format);
  }));
  if (!inked) throw new Error("The picture draws nothing.");
  const pieces = groups.map((group, index) => ({
    name: group.getAttribute("data-piece") ?? "",
    sprite: baked[index].sprite,
    pivot: point(group.getAttribute("data-pivot")) ?? /** @type {Point} */ ([width / 2, height]),
    on: group.getAttribute("data-on") ?? undefined,
    hand: point(group.getAttribute("data-hand")),
  }));
  const marked = [...root.attributes].filter(({ name }) => name.startsWith("data-"));
  const marks = Object.fromEntries(marked.map(({ name, value }) => [name.slice("data-".length), numbers(value)]));
  return { cutout: { width, height, pieces, marks }, files: baked.map(({ file }) => file) };
}

/**
 * Find a box round a piece, from a thumbnail. Most pieces are small, and a whole canvas for each would be slow.
 * @param {HTMLImageElement} image
 * @param {number} width
 * @param {number} height
 */
function roughBox(image, width, height) {
  const thumbnail = blankCanvas(width / SHRINK, height / SHRINK);
  thumbnail.drawImage(image, 0, 0, width / SHRINK, height / SHRINK);
  const ink = inkBounds(thumbnail);
  const [x, y] = [Math.max(ink.x - 2, 0) * SHRINK, Math.max(ink.y - 2, 0) * SHRINK];
  const [right, bottom] = [(ink.x + ink.width + 2) * SHRINK, (ink.y + ink.height + 2) * SHRINK];
  return { x, y, width: Math.min(right, width) - x, height: Math.min(bottom, height) - y };
}

/**
 * Make a whole picture into one piece: taken off its background, trimmed to its ink, and scaled to the stage.
 * @param {HTMLImageElement} image
 * @param {Fit} fit
 * @param {number} density
 * @param {Format} format
 */
async function readWhole(image, fit, density, format) {
  const [naturalWidth, naturalHeight] = [image.naturalWidth || 300, image.naturalHeight || 300];
  const working = LARGEST / (fit.cover ? 1 : 2) / Math.max(naturalWidth, naturalHeight);
  const source = blankCanvas(Math.round(naturalWidth * working), Math.round(naturalHeight * working));
  source.imageSmoothingQuality = "high";
  source.drawImage(image, 0, 0, source.canvas.width, source.canvas.height);
  if (!hasInk(source)) throw new Error("The picture draws nothing.");
  if (!fit.cover) removeBackground(source);
  const box = inkBounds(source);
  const zoom = (fit.cover ? Math.max : Math.min)(fit.width / box.width, fit.height / box.height);
  const [width, height] = fit.cover ? [fit.width, fit.height] : [box.width * zoom, box.height * zoom];
  const drawn = blankCanvas(width * density, height * density);
  drawn.imageSmoothingQuality = "high";
  drawn.setTransform(density * zoom, 0, 0, density * zoom, width * density / 2, height * density / 2);
  drawn.drawImage(source.canvas, -box.x - box.width / 2, -box.y - box.height / 2);
  const finish = FINISHES[fit.cover ? "painted" : fit.finish];
  const { sprite, file } = await bakeSprite(() => drawn, [0, 0], edged(finish, fit), density, format);
  /** @type {Piece} */
  const whole = { name: "body", sprite, pivot: [width / 2, height], on: undefined, hand: undefined };
  return { cutout: { width, height, pieces: [whole], marks: {} }, files: [file] };
}
