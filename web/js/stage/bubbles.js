/**
 * Draw the speech bubble. There is only ever one. It hangs in the air above every head, or lies in the pit below every
 * foot, so it cannot cover a face. A tail may reach down among the puppets, and so is drawn behind them.
 *
 * @import { Point } from "theater/maths.js"
 * @import { WordsClip } from "theater/shared.js"
 * @import { Item, Lettering, Moment, Shape, Stroke } from "theater/stage/display.js"
 * @import { BubbleStyle } from "theater/stage/outlines.js"
 * @typedef {{centre: Point, tip: Point, shape: Shape, text: Lettering, label: Shape, name: Lettering,
 *   bottom: number}} Layout
 */
import { about, chain, clamp, mix, overshoot, scale, shift, smooth } from "theater/maths.js";
import { DEFAULT_DEPTH } from "theater/shared.js";
import { typed } from "theater/timeline.js";
import { HANDWRITING_FONT } from "theater/art/fonts.js";
import { INK, onBoards, WIDTH } from "theater/stage/display.js";
import { outline, tail } from "theater/stage/outlines.js";
import { faceOf, feetOf } from "theater/stage/rig.js";
import { courtSeat } from "theater/stage/theatre.js";

const SIZE = 46;
const LEADING = 51;
const TAG_FONT = `36px ${HANDWRITING_FONT}`;
const WIDEST_TAG = 824;
/** The bottom edge of a bubble in the air. */
const SKY_LINE = 338;
/** The bottom edge of a bubble in the pit. */
const PIT_LINE = 1058;
/** The left and right of the room between the court's seats. */
const PIT = [345, 1570];
const LONGEST_TAIL = 140;
/** The seconds that a bubble takes to shrink away. */
const CLOSING = 0.12;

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

/** @type {WeakMap<WordsClip, Layout>} */
const layouts = new WeakMap();

/**
 * Choose where a bubble of this size goes, and where its tail points.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {number} width
 * @param {number} height
 * @returns {{centre: Point, root: Point, tip: Point}} The tail's root and tip are measured from the centre.
 */
function position({ timeline, art }, words, width, height) {
  const [pitY, skyY] = [PIT_LINE - height / 2, SKY_LINE - height / 2];
  if (words.kind === "whisper") {
    return { centre: [WIDTH / 2, pitY], root: [width / 2 - 70, 0], tip: [width / 2 - 20, -height / 2 - 44] };
  }
  if (words.kind === "heckle") {
    const { x: seatX, brow, facing, boxed } = courtSeat(timeline.play, words.puppet);
    if (boxed) {
      return {
        centre: [1680 - width / 2, skyY],
        root: [width / 2 - 44, height / 2 - 30],
        tip: [width / 2 + 52, height / 2 + 40],
      };
    }
    const x = facing > 0 ? PIT[0] + width / 2 : PIT[1] - width / 2;
    return {
      centre: [x, pitY],
      root: [facing * (34 - width / 2), 0],
      tip: [seatX + facing * 104 - x, brow + 78 - pitY],
    };
  }
  const body = timeline.at(words.t, "body", words.role)?.end;
  const cutout = art.puppet(words.puppet);
  const spot = onBoards(words.x, body?.y ?? DEFAULT_DEPTH);
  const tall = (feetOf(cutout)[1] - faceOf(cutout).y) * spot.size;
  const facing = body?.facing === "L" ? -1 : 1;
  const head = body?.dead ? [spot.x - facing * tall * 0.36, spot.y - 190] : [spot.x + facing * 58, spot.y - tall + 4];
  const x = clamp(mix(head[0], WIDTH / 2, 0.22), width / 2 + 60, WIDTH - width / 2 - 60);
  const y = skyY;
  const rootX = clamp(head[0] - x + facing * 34, -Math.max(width / 2 - 80, 0), Math.max(width / 2 - 80, 0));
  return {
    centre: [x, y],
    root: [rootX, height / 2 - 24],
    tip: [head[0] - x, clamp(head[1], SKY_LINE + 56, SKY_LINE + LONGEST_TAIL) - y],
  };
}

/** Cut a caption short until it fits the ribbon on a bubble. @param {Moment} moment @param {string} caption */
function shortened({ art }, caption) {
  const letters = [...caption].slice(0, 120);
  while (art.measure(caption, TAG_FONT) > WIDEST_TAG) {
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
  const low = words.kind === "heckle" || words.kind === "whisper";
  const natural = Math.max(
    ...words.rows.map((row) => moment.art.measure(row.join(""), `${SIZE}px ${HANDWRITING_FONT}`)),
    1,
  );
  const size = Math.min(SIZE, Math.floor(SIZE * (low ? PIT[1] - PIT[0] - 70 : 1600) / natural));
  const [textWidth, textHeight] = [Math.ceil(natural * size / SIZE), words.rows.length * LEADING];
  const caption = shortened(moment, [words.name, words.tag].filter(Boolean).join(" · "));
  const tagWidth = Math.ceil(moment.art.measure(caption, TAG_FONT)) + 36;
  const width = 2 * Math.ceil(Math.max(textWidth + (low ? 70 : 96), tagWidth + 80) / 2);
  const height = 2 * Math.ceil((textHeight + (low ? 44 : 58)) / 2);
  const { centre, root, tip } = position(moment, words, width, height);
  const paths = [outline(style, width, height, `${words.t}`), tail(root, tip, low ? 20 : 25)];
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
  const [left, right] = [Math.min(-width / 2, tip[0]) - 32, Math.max(width / 2, tip[0]) + 32];
  const [top, bottom] = [Math.min(-height / 2, tip[1]) - 32, Math.max(height / 2, tip[1]) + 32];
  const tagX = low && tip[0] > 0 && words.kind === "heckle" ? width / 2 - 34 - tagWidth : -width / 2 + 34;
  const tag = { x: tagX, y: -height / 2 - 32, width: tagWidth, height: 49 };
  const ribbon = `M${tag.x} ${tag.y + 1}l${tagWidth} -1l-7 24l7 25l${-tagWidth} -1l7 -24z`;
  return {
    centre: [Math.round(centre[0]), Math.round(centre[1])],
    tip,
    bottom: height / 2 + 22,
    shape: {
      box: { x: Math.floor(left), y: Math.floor(top), width: Math.ceil(right - left), height: Math.ceil(bottom - top) },
      strokes,
    },
    text: {
      box: { x: -Math.round(textWidth / 2), y: -Math.round(textHeight / 2) + 5, width: textWidth, height: textHeight },
      rows: words.rows,
      font: `${size}px ${HANDWRITING_FONT}`,
      leading: LEADING,
      colour: ink,
      align: "start",
      style: "speech",
    },
    label: {
      box: { x: tag.x - 6, y: tag.y - 6, width: tag.width + 12, height: tag.height + 12 },
      strokes: [{ path: ribbon, fill: label, stroke: low ? shade : "#fdf6e4", width: 3 }],
    },
    name: {
      box: tag,
      rows: [[caption]],
      font: TAG_FONT,
      leading: 43,
      colour: words.kind === "heckle" ? "#2c1226" : "#fff6df",
      align: "center",
      style: "tag",
    },
  };
}

/**
 * Make the items of the bubble that is up at this moment, if any.
 * @param {Moment} moment
 * @returns {{behindPuppets: Item[], inFront: Item[]}}
 */
export function bubbleAt(moment) {
  const { t } = moment;
  const words = moment.timeline.at(t, "words");
  if (!words || t >= words.t + words.dur + CLOSING) return { behindPuppets: [], inFront: [] };
  const layout = layouts.get(words) ?? layOut(moment, words);
  layouts.set(words, layout);
  const opening = words.page
    ? mix(0.94, 1, overshoot((t - words.t) / 0.12))
    : mix(0.7, 1, overshoot((t - words.t) / 0.16));
  const zoom = moment.calm ? 1 : Math.min(opening, 1.02) * mix(1, 0.6, smooth((t - words.t - words.dur) / CLOSING));
  const matrix = chain(shift(...layout.centre), about([0, layout.bottom - 22], scale(zoom)));
  const low = words.kind === "heckle" || words.kind === "whisper";
  /** @type {(part: string, item: Partial<Item>) => Item} */
  const item = (part, rest) => ({ key: `bubble/${part}`, matrix, opacity: 1, crisp: true, ...rest });
  return {
    behindPuppets: low ? [] : [item("tail", { shape: layout.shape })],
    inFront: [
      item("balloon", { shape: layout.shape, ...(low ? {} : { clip: layout.bottom }) }),
      item("text", { lettering: layout.text, typed: typed(words, t) }),
      item("label", { shape: layout.label }),
      item("name", { lettering: layout.name }),
    ],
  };
}
