/**
 * Draw the speech bubble. There is only ever one. Its tail may reach down among the puppets, and so is drawn behind
 * them.
 *
 * @import { Point } from "theater/maths.js"
 * @import { WordsClip } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 * @import { Item, Lettering, Moment, Shape, Stroke } from "theater/stage/display.js"
 * @import { BubbleStyle } from "theater/stage/outlines.js"
 * @typedef {{centre: Point, shape: Shape, text: Lettering, label: Shape, name: Lettering, bottom: number,
 *   inFront?: number}} Layout
 */
import { about, chain, mix, overshoot, scale, shift, smooth } from "theater/maths.js";
import { BUBBLE_CLOSING } from "theater/shared.js";
import { typed } from "theater/timeline.js";
import { HANDWRITING_FONT } from "theater/art/fonts.js";
import { isFromThePit, paddingOf, settingOf } from "theater/stage/bubble_places.js";
import { INK } from "theater/stage/display.js";
import { lensFor, shotAt } from "theater/stage/lenses.js";
import { outline, tail, zigzag } from "theater/stage/outlines.js";

/** The size of the letters on a bubble's ribbon: as a rule, and in an upright frame. */
const [TAG_SIZE, UPRIGHT_TAG_SIZE] = [36, 48];
const WIDEST_TAG = 824;

/**
 * The colours of each style of bubble, and the dashes of its outline.
 * @type {Record<BubbleStyle, {paper: string, line?: string, ink?: string, label?: string, dash?: string}>}
 */
const COLOURS = {
  neutral: { paper: "#fffaec" },
  happy: { paper: "#fff6cf" },
  loving: { paper: "#ffe6e2", line: "#8c2f4b" },
  angry: { paper: "#fff0dc", line: "#a3271f" },
  afraid: { paper: "#f2f6e6" },
  sad: { paper: "#e3eef4", line: "#33476f" },
  proud: { paper: "#fffaec", line: "#a8701a" },
  weary: { paper: "#ebe6dc", line: "#5d5358" },
  confused: { paper: "#f3ecf6" },
  aside: { paper: "#e9e4f0", line: "#554a70", dash: "3 11", label: "#554a70" },
  narrate: { paper: "#f3dfb2", line: "#6b4226", label: "#6b4226" },
  heckle: { paper: "#4b1f40", line: "#e5b552", ink: "#fff3d6", label: "#e5b552" },
  whisper: { paper: "#ded7c8", line: "#5d5358", dash: "14 10", label: "#5d5358" },
};

/**
 * The layout of each page that has been shown, and the choices that it was made for.
 * @type {WeakMap<WordsClip, {choices: string, layout: Layout}>}
 */
const layouts = new WeakMap();

/** Name a page's speaker, and say where they are if the voice is from off. @type {(timeline: Timeline, words: WordsClip) => string} */
export function nameOn(timeline, { name, off, role, t }) {
  if (!off) return name;
  return `${name} (${timeline.at(t, "body", role)?.end.on ? "voice-over" : "off stage"})`;
}

/**
 * Cut a caption short until it fits the ribbon on a bubble.
 * @param {Moment} moment
 * @param {string} caption
 * @param {string} font
 * @param {number} room
 */
function shortened({ art }, caption, font, room) {
  const letters = [...caption].slice(0, 120);
  while (art.measure(caption, font) > room) {
    letters.pop();
    caption = `${letters.join("")}…`;
  }
  return caption;
}

/**
 * Work out the shapes and the lettering of one page's bubble.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @returns {Layout}
 */
function layOut(moment, words) {
  const style = words.kind === "say" ? words.emotion : words.kind;
  const { paper, line = INK, ink = INK, label = INK, dash } = COLOURS[style];
  const [low, padding] = [isFromThePit(words), paddingOf(words)];
  const { block, leastWidth = 0, placeFor } = settingOf(moment, words);
  const tagSize = moment.frame.top ? UPRIGHT_TAG_SIZE : TAG_SIZE;
  const [tagFont, tagHeight] = [`${tagSize}px ${HANDWRITING_FONT}`, tagSize + 13];
  const credit = [nameOn(moment.timeline, words), moment.presentation.tags && words.tag].filter(Boolean).join(" · ");
  const caption = shortened(moment, credit, tagFont, WIDEST_TAG - (words.off ? 60 : 0));
  const tagWidth = Math.ceil(moment.art.measure(caption, tagFont)) + 36;
  const width = 2 * Math.ceil(Math.max(block.width + padding.width, tagWidth + 80, leastWidth) / 2);
  const height = 2 * Math.ceil((block.height + padding.height) / 2);
  const { centre, tails, inFront } = placeFor({ width, height });
  const drawTail = words.off ? zigzag : tail;
  const tailPaths = tails.map(({ root, tip }) => drawTail(root, tip, low ? 20 : 25));
  const paths = [outline(style, width, height, `${words.t}`), ...tailPaths];
  // Every outline goes under every fill, which joins the tail to the bubble with no seam.
  /** @type {(paint: Omit<Stroke, "path">) => Stroke[]} */
  const both = (paint) => paths.map((path) => ({ path, ...paint }));
  const shade = "#24121c";
  const strokes = [
    ...both({ fill: shade, stroke: shade, width: 13, offset: [3, 7] }),
    ...both({ fill: paper, stroke: low ? shade : "#fdf6e4", width: 16 }),
    ...both({ fill: paper, stroke: line, width: 8, dash }),
    ...both({ fill: paper, stroke: dash ? paper : "none", width: 0.5 }),
  ];
  const [xs, ys] = [0, 1].map((axis) => tails.map(({ tip }) => tip[axis]));
  const [left, right] = [Math.min(-width / 2, ...xs) - 32, Math.max(width / 2, ...xs) + 32];
  const [top, bottom] = [Math.min(-height / 2, ...ys) - 32, Math.max(height / 2, ...ys) + 32];
  const tagX = low && xs[0] > 0 && words.kind === "heckle" ? width / 2 - 34 - tagWidth : -width / 2 + 34;
  const tag = { x: tagX, y: -height / 2 + 17 - tagHeight, width: tagWidth, height: tagHeight };
  const notch = tagSize / 2 + 6;
  const ribbon = `M${tag.x} ${tag.y + 1}l${tagWidth} -1l-7 ${notch}l7 ${notch + 1}l${-tagWidth} -1l7 ${-notch}z`;
  return {
    centre: [Math.round(centre[0]), Math.round(centre[1])],
    bottom: height / 2,
    inFront: inFront === undefined ? undefined : Math.max(height / 2 + 22, Math.round(inFront)),
    shape: {
      box: { x: Math.floor(left), y: Math.floor(top), width: Math.ceil(right - left), height: Math.ceil(bottom - top) },
      strokes,
    },
    text: {
      box: { x: -block.width / 2, y: 5 - block.height / 2, width: block.width, height: block.height },
      rows: block.rows,
      font: `${block.size}px ${HANDWRITING_FONT}`,
      leading: block.leading,
      colour: ink,
      align: "start",
    },
    label: {
      box: { x: tag.x - 6, y: tag.y - 6, width: tag.width + 12, height: tag.height + 12 },
      strokes: [{ path: ribbon, fill: label, stroke: low ? shade : "#fdf6e4", width: 3 }],
    },
    name: {
      box: tag,
      rows: [[caption]],
      font: tagFont,
      leading: tagHeight - 6,
      colour: words.kind === "heckle" ? "#2c1226" : "#fff6df",
      align: "center",
    },
  };
}

/** Get a page's layout, working it out only if the frame or the viewer's choices have changed. @type {typeof layOut} */
function layoutOf(moment, words) {
  const choices = JSON.stringify([moment.frame, moment.presentation]);
  const known = layouts.get(words);
  const layout = known?.choices === choices ? known.layout : layOut(moment, words);
  layouts.set(words, { choices, layout });
  return layout;
}

/** Say whether a page's bubble has gone. It shrinks away, unless a cut takes it off. @type {(moment: Moment, words: WordsClip) => boolean} */
function hasGone(moment, words) {
  const over = moment.t - words.t - words.dur;
  if (over < 0 || over >= BUBBLE_CLOSING) return over >= 0;
  const [then, now] = [shotAt(moment, words.t), shotAt(moment)];
  return then.t !== now.t && [then, now].some((shot) => lensFor(moment.frame, shot) !== "whole");
}

/**
 * Make the items of the bubble that is up at this moment, if any.
 * @param {Moment} moment
 * @returns {{behindPuppets: Item[], inFront: Item[]}}
 */
export function bubbleAt(moment) {
  const { t } = moment;
  const words = moment.timeline.at(t, "words");
  if (!words || hasGone(moment, words)) return { behindPuppets: [], inFront: [] };
  const layout = layoutOf(moment, words);
  const opening = words.page
    ? mix(0.94, 1, overshoot((t - words.t) / 0.12))
    : mix(0.7, 1, overshoot((t - words.t) / 0.16));
  const zoom = moment.calm
    ? 1
    : Math.min(opening, 1.02) * mix(1, 0.6, smooth((t - words.t - words.dur) / BUBBLE_CLOSING));
  const matrix = chain(shift(...layout.centre), about([0, layout.bottom], scale(zoom)));
  const { shape, inFront } = layout;
  /** @type {(part: string, item: Partial<Item>) => Item} */
  const item = (part, rest) => ({ key: `bubble/${part}`, matrix, opacity: 1, drawnAt: 1, ...rest });
  return {
    behindPuppets: inFront === undefined ? [] : [item("tail", { shape })],
    inFront: [
      item("balloon", { shape, clip: inFront }),
      item("text", { lettering: layout.text, typed: typed(words, t) }),
      item("label", { shape: layout.label }),
      item("name", { lettering: layout.name }),
    ],
  };
}
