/**
 * Draw shapes and lettering on a canvas, as `painter.js` has the browser draw them in the page.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Box, Lettering, Shape } from "theater/stage/display.js"
 * @typedef {{text: string[], font: string, colour: string, rtl: boolean, x: number, baseline: number, box: Box}} Row
 *   One row of lettering, placed. `x` is where it begins: its right end if it reads from the right.
 */
import { drawLettering } from "theater/painter.js";
import { kerningOf } from "theater/art/fonts.js";

/** Room for flourishes and accents beyond a row's own box, as a share of its height. */
const OVERHANG = 0.35;

/**
 * Draw a shape on a canvas, and return the canvas.
 * @param {CanvasRenderingContext2D} canvas
 * @param {Shape} shape
 * @param {Matrix} matrix
 */
export function drawShape(canvas, { strokes }, matrix) {
  Object.assign(canvas, { lineJoin: "round", lineCap: "round" }).setTransform(...matrix);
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
 * Find where the browser puts each row of some lettering. The browser is asked, since direction, alignment and rounding
 * are its own business.
 * @param {Lettering} lettering
 * @returns {Row[]}
 */
export function rowsOf(lettering) {
  const { box, font, colour } = lettering;
  const element = document.body.appendChild(drawLettering(lettering));
  Object.assign(element.style, { position: "fixed", top: 0, left: 0, width: `${box.width}px` });
  const rtl = getComputedStyle(element).direction === "rtl";
  const rows = lettering.rows.map((text, index) => {
    const range = new Range();
    range.selectNode(element.children[index].childNodes[0]);
    const { left, right, top, width, height } = range.getBoundingClientRect();
    const foot = element.children[index].appendChild(document.createElement("span"));
    foot.style.display = "inline-block"; // an empty one sits on the baseline
    const baseline = box.y + Math.round(foot.getBoundingClientRect().bottom);
    const margin = Math.ceil(height * OVERHANG);
    const [x, y] = [Math.floor(box.x + left) - margin, Math.floor(box.y + top) - margin];
    const around = { x, y, width: Math.ceil(width) + 2 * margin, height: Math.ceil(height) + 2 * margin };
    return { text, font, colour, rtl, x: box.x + (rtl ? right : left), baseline, box: around };
  });
  element.remove();
  return rows;
}

/**
 * Clear a canvas, draw the first `count` letters of a row on it, and return it.
 * @param {CanvasRenderingContext2D} canvas
 * @param {Row} row
 * @param {Matrix} matrix
 * @param {number} count
 */
export function writeRow(canvas, { text, font, colour, rtl, x, baseline }, matrix, count) {
  canvas.reset();
  canvas.setTransform(...matrix);
  const manner = { direction: rtl ? "rtl" : "ltr", textRendering: "geometricPrecision", fontKerning: kerningOf(text) };
  Object.assign(canvas, { font, fillStyle: colour, ...manner });
  canvas.fillText(text.slice(0, count).join(""), x, baseline);
  return canvas;
}

/**
 * Find how many letters must have been typed for each pixel to show, by typing them. A letter's own box would cut off
 * the tail of a "g", and know nothing of letters that join.
 * @param {CanvasRenderingContext2D} canvas
 * @param {Row} row
 * @param {Matrix} matrix
 */
export function typingOrder(canvas, row, matrix) {
  const { width, height } = canvas.canvas;
  /** @type {(count: number) => Uint8ClampedArray} */
  const after = (count) => writeRow(canvas, row, matrix, count).getImageData(0, 0, width, height).data;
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
