/** Write a name on a made picture. An SVG that is drawn as an image cannot use the page's fonts, so it gets a bitmap. */
import { HANDWRITING_FONT } from "theater/art/fonts.js";
import { INK } from "theater/art/made/brush.js";
import { blankCanvas } from "theater/art/paper.js";

/** The bitmap's pixels to a unit of the picture, which is enough for a close-up. */
const DENSITY = 4;
/** The distance from one row to the next, as a multiple of the letters' size. Capitals need little. */
const LEADING = 0.92;
/** The same for scripts that fill their whole square. */
const SQUARE_LEADING = 1.12;
const SQUARE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/u;
/** Matches where a row may end: after a space or a hyphen, or within a language that is written without spaces. */
const BREAK = /(?<=[ -])|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?![\p{P}\p{M} \u30fc])/u;
const SOFT_HYPHEN = "\u00ad";
/** The most letters in a word that is kept whole, and in the whole text. More could not be read from the stalls. */
const [LONGEST_WORD, LONGEST_TEXT] = [14, 64];

/** @param {string} text */
const lettersOf = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

/** Split a long word into equal parts, of which all but the last end in a soft hyphen. @param {string} word */
function hyphenated(word) {
  const letters = lettersOf(word);
  const count = Math.ceil(lettersOf(word.trimEnd()).length / LONGEST_WORD);
  const length = Math.ceil(letters.length / count);
  return Array.from(
    { length: count },
    (_, part) => letters.slice(part * length, (part + 1) * length).join("") + (part < count - 1 ? SOFT_HYPHEN : ""),
  );
}

/** Give a row as it is written, with a soft hyphen showing only at its end. @param {string} row */
const written = (row) => row.replace(/\u00ad$/, "-").replaceAll(SOFT_HYPHEN, "").trimEnd();

/**
 * Fill rows with words, each row as full as `fits` allows.
 * @param {string[]} words
 * @param {(row: string) => boolean} fits
 */
function rowsOf(words, fits) {
  /** @type {string[]} */
  const rows = [];
  for (const word of words) {
    if (rows.length && fits(written(rows.at(-1) + word))) rows[rows.length - 1] += word;
    else rows.push(word);
  }
  return rows.map(written);
}

/**
 * Draw text in capitals, as large as fits in a box, as an SVG element. A very long text is cut short.
 * @param {string} text
 * @param {{x: number, y: number, width: number, height: number}} box
 */
export function label(text, { x, y, width, height }, colour = INK) {
  const [across, down] = [width * DENSITY, height * DENSITY];
  const canvas = blankCanvas(across, down);
  const letters = lettersOf(text.toUpperCase().replace(/\s+/g, " ").trim());
  const shown = letters.slice(0, LONGEST_TEXT).join("") + (letters.length > LONGEST_TEXT ? "…" : "");
  const words = shown.split(BREAK).flatMap(hyphenated);
  const leading = SQUARE.test(shown) ? SQUARE_LEADING : LEADING;
  /** @param {string} row */
  const fits = (row) => canvas.measureText(row).width <= across * 0.95;
  let size = down / leading;
  /** @type {string[]} */
  let rows;
  do {
    size *= 0.96;
    canvas.font = `${size}px ${HANDWRITING_FONT}`;
    rows = rowsOf(words, fits);
  } while (size > 1 && (rows.length * size * leading > down || !rows.every(fits)));
  // The thick stroke of a marker pen would clog a Chinese character.
  const lineWidth = size * (leading === LEADING ? 0.055 : 0.025);
  Object.assign(canvas, { fillStyle: colour, strokeStyle: colour, lineWidth, lineJoin: "round", textAlign: "center" });
  rows.forEach((row, index) => {
    const ink = canvas.measureText(row);
    const middle = down / 2 + (index - (rows.length - 1) / 2) * size * leading;
    const baseline = middle + (ink.actualBoundingBoxAscent - ink.actualBoundingBoxDescent) / 2;
    canvas.fillText(row, across / 2, baseline);
    canvas.strokeText(row, across / 2, baseline);
  });
  return `<image x="${x}" y="${y}" width="${width}" height="${height}" href="${canvas.canvas.toDataURL()}"/>`;
}
