/**
 * Draw the parts that several talking things share, and choose their colours.
 *
 * @import { Knot } from "theater/art/made/brush.js"
 * @import { Design } from "theater/art/made/design.js"
 * @typedef {{drawing: string, pivot: number[], on?: string, inFront?: boolean}} Dangle
 *   A part that sways. It is behind the body and pinned to it, unless it says otherwise.
 */
import {
  blend,
  channels,
  contrast,
  CREAM,
  dark,
  each,
  flat,
  GOLD,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
  times,
} from "theater/art/made/brush.js";

export const [RED, TEAL, MUSTARD, NAVY, MOSS] = ["#b8402f", "#2f7a80", "#d99a2b", "#3f4f8c", "#6f8f4c"];
export const ICE = "#e2f1f2";
export const [STEEL, IRON, ROSE, MINT, SKY, BUTTER] = [
  "#c3cccd",
  "#4d4456",
  "#e3949a",
  "#9cc7b2",
  "#93b7cf",
  "#f6dc8c",
];

/**
 * Choose a thing's main colour, and a strong one that stands out against it.
 * @param {Design} design
 * @param {string[]} usual The colours that it comes in when its look names none.
 */
export function coloursOf({ colour, pick }, usual) {
  const main = colour ?? pick("paint", usual);
  // A face that is drawn in ink would be lost on true black.
  const paint = Math.max(...channels(main)) < 100 ? blend(main, STEEL, 0.3) : main;
  /** @param {string} other */
  const standsOut = (other) => contrast(other, paint) > 75;
  return { paint, trim: pick("trim", [RED, TEAL, MUSTARD, NAVY].filter(standsOut)) };
}

/**
 * Make the outline of a box with round corners and slightly swollen sides. `taper` narrows its top.
 * @type {(left: number, top: number, right: number, bottom: number, round?: number, taper?: number) => Knot[]}
 */
export const slab = (left, top, right, bottom, round = 10, taper = 0) => [
  [left + taper + round, top],
  [right - taper - round, top + 1],
  [right - taper, top + round],
  [right, bottom - round],
  [right - round, bottom - 1],
  [left + round, bottom],
  [left, bottom - round],
  [left + taper, top + round],
];

/** Shade all that lies left of an edge, as the side of a box. @type {(edge: string, colour: string) => string} */
export const flank = (edge, colour) =>
  flat(`0 0!,${edge},0 520!`, dark(colour, 0.3)) + line(edge.replaceAll("!", ""), dark(colour, 0.6), 2.2);

/** Draw slots for air, one below another. @type {(x: number, y: number, count: number, colour: string) => string} */
export const vents = (x, y, count, colour) =>
  times(count, (i) => line(`${x} ${y + i * 10},${x + 20} ${y + 3 + i * 10}`, dark(colour, 0.7), 3.4));

/** Draw a knob with a grip across it. @type {(x: number, y: number, size: number, colour: string) => string} */
export const knob = (x, y, size, colour) =>
  painted(oval(x, y, size), colour, "", [size / 4, -size / 5]) +
  line(`${x - size * 0.25} ${y + size * 0.55},${x + size * 0.35} ${y - size * 0.6}`, light(colour, 0.75), size * 0.28);

/** Draw a mark at each of these turns about the origin. @type {(turns: number[], mark: string) => string} */
export const around = (turns, mark) => each(turns, (turn) => moved(0, 0, mark, `rotate(${turn})`));

/** Draw a flower. @type {(x: number, y: number, size: number, colour: string) => string} */
export const flower = (x, y, size, colour) =>
  moved(
    x,
    y,
    around([0, 60, 120, 180, 240, 300], inked(oval(0, -size * 0.6, size * 0.32, size * 0.44), colour, 1.8)) +
      inked(oval(0, 0, size * 0.3), GOLD, 1.8),
  );

/** Draw a flame that stands on this place. @type {(x: number, y: number, size: number, colour?: string) => string} */
export const flame = (x, y, size, colour = "#ee8a34") =>
  moved(
    x,
    y,
    inked("0 2,-9 -7,-6 -19,2 -33!,5 -20,10 -8", colour, 1.6) + flat("0 0,-4 -6,1 -17!,5 -6", light(colour, 0.75)),
    `scale(${size})`,
  );

/** Make a flex that trails from this place to a plug on the floor. @type {(x: number, y: number) => Dangle} */
export const flex = (x, y) => ({
  pivot: [x, y],
  drawing: rod(`${x + 16} ${y - 12},${x + 10} ${y + 16},${x + 22} 470,${x + 18} 486,${x} 486`, IRON, 2.4) +
    moved(
      x + 2,
      486,
      rod("-6 -22,-6 -36;6 -22,6 -36", GOLD, 1.6) +
        painted("-5 0!,5 0!,13 -11,14 -23!,-14 -23!,-13 -11", CREAM, "", [4, -1]),
      "rotate(-84)",
    ),
});

/** Draw two wisps of steam that rise from this place. @type {(x: number, y: number, colour?: string) => string} */
export function steam(x, y, colour = "#f3eee6") {
  const wisp = painted("0 4!,-12 -14,-10 -34,-2 -50,-8 -72!,12 -58,14 -40,4 -22,4 -8", colour, "", [4, 0]);
  return moved(x - 4, y, wisp) + moved(x + 10, y, wisp, "rotate(20) scale(0.66)");
}
