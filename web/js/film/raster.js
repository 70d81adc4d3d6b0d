/**
 * Draw shapes and lettering on a canvas, as `painter.js` has the browser draw them in the page.
 *
 * @import { Box, Lettering, Shape } from "theater/stage/display.js"
 * @typedef {{text: string[], font: string, colour: string, rtl: boolean, x: number, baseline: number, box: Box}} Row
 *   `x` is where the row begins: its right end if it reads from the right.
 */
import { drawLettering } from "theater/painter.js";
import { sheet } from "theater/art/paper.js";

/** Room for flourishes and accents beyond a row's own box, as a share of its height. */
const OVERHANG = 0.35;

/** @param {Box} box @param {number} density */
function sheetFor(box, density) {
  const canvas = sheet(box.width * density, box.height * density);
  canvas.setTransform(density, 0, 0, density, -box.x * density, -box.y * density);
  return canvas;
}

/** @param {Shape} shape @param {number} density */
export function rasterShape({ box, strokes }, density) {
  const canvas = Object.assign(sheetFor(box, density), { lineJoin: "round", lineCap: "round" });
  for (const { path, fill, stroke, width, dash, offset = [0, 0] } of strokes) {
    const outline = new Path2D();
    outline.addPath(new Path2D(path), { e: offset[0], f: offset[1] });
    Object.assign(canvas, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    canvas.setLineDash(dash?.split(" ").map(Number) ?? []);
    if (fill !== "none") canvas.fill(outline);
    if (stroke !== "none") canvas.stroke(outline);
  }
  return canvas;
}

/**
 * Where the browser puts each row. It is asked, since direction, alignment and rounding are its own business.
 * @param {Lettering} lettering
 * @returns {Row[]}
 */
export function rowsOf(lettering) {
  const { box, font, colour } = lettering;
  const element = document.body.appendChild(drawLettering(lettering));
  Object.assign(element.style, { position: "fixed", top: 0, left: 0, width: `${box.width}px` });
  const rtl = getComputedStyle(element).direction === "rtl";
  const ascent = Object.assign(sheet(1, 1), { font }).measureText("").fontBoundingBoxAscent;
  const rows = lettering.rows.map((text, index) => {
    const range = new Range();
    range.selectNode(element.children[index].childNodes[0]);
    const { left, right, top, width, height } = range.getBoundingClientRect();
    const margin = Math.ceil(height * OVERHANG);
    const [x, y] = [Math.floor(box.x + left) - margin, Math.floor(box.y + top) - margin];
    const around = { x, y, width: Math.ceil(width) + 2 * margin, height: Math.ceil(height) + 2 * margin };
    return { text, font, colour, rtl, x: box.x + (rtl ? right : left), baseline: box.y + top + ascent, box: around };
  });
  element.remove();
  return rows;
}

/** @param {CanvasRenderingContext2D} canvas @param {Row} row @param {number} count */
function write(canvas, { text, font, colour, rtl, x, baseline, box }, count) {
  Object.assign(canvas, {
    font,
    fillStyle: colour,
    direction: rtl ? "rtl" : "ltr",
    textRendering: "geometricPrecision",
  });
  canvas.clearRect(box.x, box.y, box.width + 1, box.height + 1);
  canvas.fillText(text.slice(0, count).join(""), x, baseline);
  return canvas;
}

/** @param {Row} row @param {number} density */
export const rasterRow = (row, density) => write(sheetFor(row.box, density), row, row.text.length);

/**
 * How many letters must have been typed for each pixel to show. It is found by typing them: a letter's own box
 * would cut off the tail of a "g", and know nothing of letters that join.
 * @param {Row} row
 * @param {number} density
 */
export function typingOrder(row, density) {
  const canvas = sheetFor(row.box, density);
  const { width, height } = canvas.canvas;
  /** @type {(count: number) => Uint8ClampedArray} */
  const after = (count) => write(canvas, row, count).getImageData(0, 0, width, height).data;
  const [whole, order] = [after(row.text.length), new Uint8Array(width * height)];
  /** @type {number[]} The pixels that are inked from this count on. */
  let inked = [];
  for (let pixel = 0; pixel < order.length; pixel++) if (whole[pixel * 4 + 3]) inked.push(pixel);
  for (let count = row.text.length; count > 0; count--) {
    const before = after(count - 1);
    for (const pixel of inked) order[pixel] = Math.min(count, 255);
    inked = inked.filter((pixel) => before[pixel * 4 + 3] * 2 > whole[pixel * 4 + 3]);
  }
  return order;
}
