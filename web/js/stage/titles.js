/**
 * Draw a title over the picture: a cut's, for its few seconds, or the larger one that makes a still a thumbnail. It is
 * a paper banner low in the frame, under the faces and away from the bubbles.
 *
 * @import { Item, Moment } from "theater/stage/display.js"
 */
import { chain, during, shift, turn } from "theater/maths.js";
import { HANDWRITING_FONT } from "theater/art/fonts.js";
import { interned } from "theater/stage/shapes.js";
import { fitted } from "theater/stage/wrapping.js";

/** The largest letters, and the most height that they may take: in a cut's title, and in a thumbnail's. */
const [IN_A_CUT, IN_A_THUMBNAIL] = [{ size: 84, height: 150 }, { size: 150, height: 250 }];
/** How far the banner's tails stick out beyond its panel, and how far the panel does beyond the words. */
const [TAIL, PADDING] = [56, 34];
/** The seconds that a title takes to fade in or out. */
const FADE = 0.25;

/** The banner of each title that has been shown, by its frame and its words. @type {Map<string, Partial<Item>[]>} */
const banners = new Map();

/**
 * Make a red banner with swallow tails, round a panel whose middle is the origin.
 * @param {number} width
 * @param {number} height
 */
function banner(width, height) {
  const [x, y] = [width / 2, height / 2];
  const panel = `M${-x} ${-y}Q0 ${-y - 10} ${x} ${-y}V${y}Q0 ${y - 10} ${-x} ${y}Z`;
  const tails = [-1, 1].map((side) =>
    `M${side * (x - 40)} ${20 - y}H${side * (x + TAIL)}L${side * (x + TAIL * 0.45)} 18L${side * (x + TAIL)} ${y + 16}` +
    `H${side * (x - 40)}Z`
  ).join("");
  return interned({
    box: { x: -x - TAIL - 20, y: -y - 24, width: width + 2 * TAIL + 44, height: height + 64 },
    strokes: [
      { path: tails + panel, fill: "none", stroke: "#24121c80", width: 16, offset: [4, 9] },
      { path: tails + panel, fill: "none", stroke: "#fdf6e4", width: 13 },
      { path: tails, fill: "#741c2a", stroke: "#dba540", width: 4 },
      { path: panel, fill: "#a82c2c", stroke: "#dba540", width: 5 },
    ],
  });
}

/**
 * Make the parts of a title: its banner, and its words with their shadow. Each has the matrix that places it.
 * @param {Moment} moment
 * @param {string} text
 * @param {typeof IN_A_CUT} most
 * @returns {Partial<Item>[]}
 */
function layOut({ art, frame }, text, most) {
  const lines = text.split("\n").map((line) =>
    Array.from(new Intl.Segmenter().segment(line.trim()), ({ segment }) => segment)
  );
  const room = { width: frame.width - 2 * (TAIL + PADDING + 24), height: most.height * (frame.top ? 1.4 : 1) };
  const { rows, size, leading, width, height } = fitted(art, lines.filter((line) => line.length), room, most.size);
  const middle = frame.floor - (frame.top ? 30 : 76) - height / 2 - PADDING / 2;
  const matrix = chain(shift(frame.width / 2, Math.round(middle)), turn(most === IN_A_THUMBNAIL ? -1.5 : 0));
  /** @type {(colour: string, drop: number) => Partial<Item>} */
  const words = (colour, drop) => {
    const box = { x: -width / 2, y: drop - height / 2 - 6, width, height };
    return {
      matrix,
      lettering: { box, rows, font: `${size}px ${HANDWRITING_FONT}`, leading, colour, align: "center" },
    };
  };
  const shape = banner(width + 2 * PADDING, height + PADDING);
  return [{ matrix, shape }, words("#3a0d18", size / 20), words("#fff6df", 0)];
}

/** Make the items of the title that is up at this moment, if any. @param {Moment} moment @returns {Item[]} */
export function titleAt(moment) {
  const { timeline, t, frame, presentation } = moment;
  const clip = timeline.at(t, "title");
  const text = presentation.title || (clip && t < clip.t + clip.dur ? clip.text : "");
  if (!text) return [];
  // A title that opens the film is whole in its first frame, which apps show as its cover.
  const opacity = clip && !presentation.title ? during(t, clip.t || -FADE, clip.t + clip.dur, FADE) : 1;
  const most = presentation.title ? IN_A_THUMBNAIL : IN_A_CUT;
  const known = JSON.stringify([frame, text, most]);
  if (!banners.has(known)) banners.set(known, layOut(moment, text, most));
  return (banners.get(known) ?? []).map((part, i) => /** @type {Item} */ ({ key: `title/${i}`, opacity, ...part }));
}
