/** Write a name on a made picture. An SVG that is drawn as an image cannot use the page's fonts, so it gets a bitmap. */
import { HANDWRITING_FONT } from "theater/art/fonts.js";
import { INK } from "theater/art/made/brush.js";
import { blankCanvas } from "theater/art/paper.js";

/** The bitmap's pixels to a unit of the picture, which is enough for a close-up. */
const DENSITY = 4;
const MOST_ROWS = 3;

/** Share words among so many rows, as evenly as may be. @type {(words: string[], count: number) => string[]} */
const rowsOf = (words, count) =>
  Array.from(
    { length: count },
    (_, row) => words.slice(Math.round(row * words.length / count), Math.round((row + 1) * words.length / count)),
  ).map((row) => row.join(" "));

/**
 * Draw text in capitals, as large as fits in a box, as an SVG element.
 * @param {string} text
 * @param {{x: number, y: number, width: number, height: number}} box
 */
export function label(text, { x, y, width, height }, colour = INK) {
  const canvas = blankCanvas(width * DENSITY, height * DENSITY);
  const words = text.toUpperCase().split(/\s+/);
  canvas.font = `1px ${HANDWRITING_FONT}`;
  const layouts = Array.from({ length: Math.min(words.length, MOST_ROWS) }, (_, index) => {
    const rows = rowsOf(words, index + 1);
    const widest = Math.max(...rows.map((row) => canvas.measureText(row).width));
    return { rows, size: Math.min(width * 0.94 / widest, height / rows.length) * DENSITY };
  });
  const { rows, size } = layouts.reduce((best, layout) => layout.size > best.size ? layout : best);
  Object.assign(canvas, { font: `${size}px ${HANDWRITING_FONT}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(canvas, { fillStyle: colour, strokeStyle: colour, lineWidth: size * 0.035, lineJoin: "round" });
  rows.forEach((row, index) => {
    const [across, down] = [width * DENSITY / 2, height * DENSITY / 2 + (index - (rows.length - 1) / 2) * size * 0.95];
    canvas.fillText(row, across, down);
    canvas.strokeText(row, across, down);
  });
  return `<image x="${x}" y="${y}" width="${width}" height="${height}" href="${canvas.canvas.toDataURL()}"/>`;
}
