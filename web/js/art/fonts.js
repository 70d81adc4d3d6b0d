/** The two typefaces of the stage, and the measuring of text in them. */
import { blankCanvas } from "theater/art/paper.js";

/** The CSS font family for speech and names. */
export const HANDWRITING_FONT = '"Patrick Hand", "Comic Sans MS", system-ui, sans-serif';
/** The CSS font family for titles. */
export const PRINT_FONT = '"IM Fell English", Georgia, serif';

/** Fetch both typefaces, with their accented letters. Nothing can be measured until they have come. */
export const loadFonts = () =>
  Promise.all(['1px "Patrick Hand"', '1px "IM Fell English"'].map((font) => document.fonts.load(font, "A\u0100")));

/**
 * Choose the CSS `font-kerning` for a row of text. Kana get none: a film is lettered on a canvas, which cannot kern
 * them.
 * @param {string[]} row
 */
export const kerningOf = (row) => /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(row.join("")) ? "none" : "normal";

/**
 * Make a function that gives the width of some text in a CSS font.
 * @returns {(text: string, font: string) => number}
 */
export function textMeasurer() {
  const canvas = blankCanvas(1, 1);
  return (text, font) =>
    Object.assign(canvas, { font, fontKerning: kerningOf([text]), textRendering: "geometricPrecision" })
      .measureText(text).width;
}
