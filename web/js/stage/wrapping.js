/**
 * Fit a page of speech to the room that a shot leaves for it, by choosing a size of letter and breaking its rows anew.
 * The graphemes stay as many as they were, so each keeps its time.
 *
 * @import { Art } from "theater/art/loader.js"
 * @import { Size } from "theater/stage/frame.js"
 * @typedef {Size & {rows: string[][], size: number, leading: number}} Block Rows of graphemes, and the room they take.
 */
import { HANDWRITING_FONT } from "theater/art/fonts.js";

/** The distance from one row to the next, as a multiple of the letters' size. */
const LEADING = 51 / 46;
const SMALLEST = 12;
/** Matches a grapheme of a language that is written without spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u;
/** Matches a grapheme with which no row may begin. */
const CLINGING = /[\s\p{Pe}\p{Po}\u30fc]/u;

/** Join rows into one, with a space at the end of each that needs one. @param {string[][]} rows */
const joined = (rows) =>
  rows.flatMap((row) => row.map((letter, i) => i < row.length - 1 || UNSPACED.test(letter) ? letter : `${letter} `));

/** Join rows into lines of verse. A row that begins with a capital is taken to begin one. @param {string[][]} rows */
function verseLines(rows) {
  const starts = [...rows.keys()].filter((index) => !index || /\p{Lu}/u.test(rows[index][0]));
  return starts.map((start, index) => joined(rows.slice(start, starts[index + 1])));
}

/** Split graphemes into words, between which a row may end. Each keeps the space after it. @param {string[]} line */
function wordsOf(line) {
  /** @type {string[][]} */
  const words = [];
  line.forEach((letter, index) => {
    const before = line[index - 1];
    if (!index || before.endsWith(" ") || (UNSPACED.test(before) && !CLINGING.test(letter))) words.push([]);
    words[words.length - 1].push(letter);
  });
  return words;
}

/**
 * Wrap a line into as few rows as fit a width, of even length. A word that is wider than a row is broken.
 * @param {string[]} line
 * @param {number} room
 * @param {(row: string[]) => number} widthOf
 */
function wrapped(line, room, widthOf) {
  const words = wordsOf(line).flatMap((word) => widthOf(word) > room ? word.map((letter) => [letter]) : [word]);
  /** @param {number} width */
  const fill = (width) => {
    /** @type {string[][]} */
    const rows = [[]];
    for (const word of words) {
      const row = rows[rows.length - 1];
      if (row.length && widthOf([...row, ...word]) > width) rows.push([...word]);
      else row.push(...word);
    }
    return rows;
  };
  const fullest = fill(room);
  for (let width = widthOf(line) / fullest.length; width < room; width += 24) {
    const rows = fill(width);
    if (rows.length === fullest.length) return rows;
  }
  return fullest;
}

/**
 * Set rows at a size, and measure them.
 * @param {Art} art
 * @param {string[][]} rows
 * @param {number} size
 * @returns {Block}
 */
export function blockOf(art, rows, size) {
  const widths = rows.map((row) => art.measure(row.join("").trimEnd(), `${size}px ${HANDWRITING_FONT}`));
  const leading = Math.round(size * LEADING);
  return { rows, size, leading, width: Math.ceil(Math.max(...widths, 1)), height: rows.length * leading };
}

/**
 * Set a page in the largest letters, up to a size, that fit the room. At each size it keeps the page's own rows if it
 * can, or else its lines of verse.
 * @param {Art} art
 * @param {string[][]} rows
 * @param {Size} room
 * @param {number} size
 * @returns {Block}
 */
export function fitted(art, rows, room, size) {
  /** @type {(row: string[]) => number} */
  const widthOf = (row) => blockOf(art, [row], size).width;
  const ways = [
    () => rows,
    () => verseLines(rows).flatMap((line) => wrapped(line, room.width, widthOf)),
    () => wrapped(joined(rows), room.width, widthOf),
  ];
  for (const way of ways) {
    const block = blockOf(art, way(), size);
    if (size <= SMALLEST || (block.width <= room.width && block.height <= room.height)) return block;
  }
  return fitted(art, rows, room, size - 2);
}
