/**
 * Draw the parts that tin robots are made of.
 *
 * @import { Design } from "theater/art/made/design.js"
 * @import { Arm } from "theater/art/made/creatures/features.js"
 */
import {
  blend,
  channels,
  CREAM,
  creases,
  dark,
  dot,
  flat,
  gleam,
  GOLD,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
} from "theater/art/made/brush.js";
import { TOOTH } from "theater/art/made/creatures/features.js";

export const [STEEL, IRON, RED, TEAL, RUST] = ["#a9b4b8", "#555062", "#c2452f", "#2f7a80", "#a85a32"];

/**
 * Make the outline of a box with worn corners.
 * @type {(left: number, top: number, right: number, bottom: number, round?: number) => string}
 */
export const box = (left, top, right, bottom, round = 8) =>
  `M${left + round} ${top}Q${(left + right) / 2} ${top - 2} ${right - round} ${top + 1}Q${right} ${top + 1} ${right} ${
    top + round
  }` +
  `L${right - 1} ${bottom - round}Q${right - 1} ${bottom} ${right - round} ${bottom}Q${(left + right) / 2} ${
    bottom + 2
  } ${left + round} ${bottom}` +
  `Q${left} ${bottom} ${left} ${bottom - round}L${left} ${top + round}Q${left} ${top} ${left + round} ${top}Z`;

/** Draw a row of rivets along these curves. @type {(strokes: string, colour: string, gap?: number) => string} */
export const rivets = (strokes, colour, gap = 16) =>
  `<g stroke-dasharray="0 ${gap}">${creases(strokes, colour, 6.4) + line(strokes, light(colour, 0.55), 3)}</g>`;

/** Draw a ribbed hose along a curve. @param {string} stroke @param {number} thick */
export const hose = (stroke, thick, colour = STEEL) =>
  line(stroke, blend(colour, INK, 0.8), thick + 5) + line(stroke, dark(colour), thick) +
  moved(thick * 0.12, 0, line(stroke, colour, thick * 0.66)) +
  `<g stroke-dasharray="2 8" stroke-linecap="butt">${creases(stroke, colour, thick)}</g>`;

/**
 * Draw a shiny ball, such as a joint or a lamp.
 * @type {(x: number, y: number, radius: number, colour: string) => string}
 */
export const ball = (x, y, radius, colour) =>
  painted(oval(x, y, radius), colour, dot(x + radius * 0.3, y - radius * 0.36, radius * 0.24, light(colour, 0.75)), [
    radius * 0.25,
    -radius * 0.2,
  ]);

/** Draw the slotted head of a screw. @type {(x: number, y: number, radius: number) => string} */
export const screw = (x, y, radius) =>
  inked(oval(x, y, radius), GOLD, 2) +
  creases(`${x - radius * 0.6} ${y + radius * 0.4},${x + radius * 0.6} ${y - radius * 0.4}`, GOLD);

/** Draw a gauge whose needle is in the red. @type {(x: number, y: number, radius: number) => string} */
export const gauge = (x, y, radius) =>
  inked(oval(x, y, radius + 5), GOLD) + inked(oval(x, y, radius), CREAM, 1.8) +
  moved(
    x,
    y,
    line("-14 3,-12 -7,-4 -13", "#6f8f4c", 4) + line("5 -13,12 -7,14 2", RED, 4) + line("0 4,9 -8", INK, 2.4) +
      dot(0, 4, 3.2, INK),
    `scale(${radius / 20})`,
  );

/** Draw a dent and a scratch. @type {(x: number, y: number, colour: string) => string} */
export const dent = (x, y, colour) =>
  moved(
    x,
    y,
    flat("-9 -7,2 -9,-2 0,4 8,-8 5", dark(colour, 0.3)) +
      creases("3 -10,-8 -7,-9 3,0 9;9 -3,15 -6;9 3,16 3", colour, 1.8),
  );

/** Draw a patch that is riveted on askew. @type {(x: number, y: number, colour?: string) => string} */
export const patch = (x, y, colour = RUST) =>
  moved(x, y, inked(box(-15, -12, 15, 12, 2), colour, 2) + rivets("-9 -6,10 -6;-9 6,10 6", colour, 18), "rotate(-12)");

/** Draw the rings that eyes are set in. @type {(sockets: number[][], colour: string, rim?: string) => string} */
export const bezels = (sockets, colour, rim = GOLD) =>
  sockets.map(([x, y, across, down]) => inked(oval(x, y, across + 8, down + 8), rim)).join("") +
  sockets.map(([x, y, across, down]) => flat(oval(x, y, across + 3.5, down + 3.5), colour)).join("");

/**
 * Draw a shut mouth of square teeth, placed as for `maw`. It smiles if `bend` is above 0.
 * @type {(place: number[], bend?: number) => string}
 */
export const grille = ([x, y, half], bend = 0) => {
  const w = half - 4;
  const outline = `${-w} ${2 - bend}!,0 3,${w} ${2 - bend}!,${w} ${14 - bend}!,0 15,${-w} ${14 - bend}!`;
  const gaps = [-0.6, -0.2, 0.2, 0.6].map((u) => `${u * w} -9,${u * w} 24`).join(";");
  return moved(x, y, painted(outline, TOOTH, line(gaps, INK, 1.8), [0, -2]));
};

/** Draw the key that winds a robot up, to the left of this point. @type {(x: number, y: number) => string} */
export const key = (x, y) =>
  moved(
    x,
    y,
    rod("10 0,-34 0", GOLD, 9) +
      painted(
        "-30 0!,-32 -24,-50 -38,-68 -24,-58 0!,-68 24,-50 38,-32 24",
        GOLD,
        inked(oval(-50, -20, 7), IRON, 2) + inked(oval(-50, 20, 7), IRON, 2),
        [3, -3],
      ),
  );

/** Draw a boot on the floor. @type {(colour: string, length?: number) => string} */
export const boot = (colour, length = 50) =>
  painted(
    `-20 472!,14 472!,${length * 0.6} 479,${length - 4} 488,${length} 505!,-23 505!`,
    colour,
    line("-30 502,70 502", IRON, 9) + gleam(`${length * 0.4} 484,${length * 0.7} 489`, 4),
    [4, -2],
  );

/** Draw a pincer, from its wrist. @param {string} colour */
const pincer = (colour) =>
  painted("0 -2,18 6,24 24,14 42!,10 27,0 19,-10 27,-14 42!,-24 24,-18 6", colour, "", [3, -2]) + screw(0, 8, 4.5);

/** Draw a huge arm, with a fist that nearly drags on the floor. @type {(colour: string, trim: string) => Arm} */
export function pistonArm(colour, trim) {
  const fingers = [4, 24, 44, 62].map((x, i) =>
    painted(
      box(x - 11, 160, x + 11, 204 - Math.abs(i - 1.4) * 5, 9),
      STEEL,
      creases(`${x - 9} 184,${x + 9} 184`, STEEL, 1.8),
      [4, -2],
    )
  ).join("");
  const forearm = painted(
    "6 66!,30 58,54 64!,74 104,80 150!,34 158,-12 152!,-8 104",
    colour,
    line("-20 140,34 147,90 138", trim, 20) + rivets("0 142,34 147,76 140", trim) + gleam("52 78,62 102,64 120") +
      dent(18, 104, colour),
    [10, -2],
  );
  return {
    drawing: hose("2 6,18 40,28 74", 30) + fingers + painted(box(-10, 148, 74, 174), STEEL) +
      painted("0 152,-22 158,-30 182,-18 190,-6 174", STEEL, "", [3, -2]) + forearm +
      painted(
        "-34 18!,-32 -16,0 -36,34 -20,42 14!,4 26",
        colour,
        line("-40 16,4 23,48 12", trim, 14) + gleam("8 -24,24 -14"),
      ),
    hand: [32, 182],
  };
}

/**
 * Draw an arm of hose with a cuff and a pincer, or a huge one for a strong robot.
 * @type {(design: Design, colour: string, trim: string, length: number, thick?: number) => Arm}
 */
export function hoseArm({ is }, colour, trim, length, thick = 15) {
  if (is("strong")) {
    const { drawing, hand } = pistonArm(colour, trim);
    const scale = Math.min((length + 60) / 204, 0.92);
    return { drawing: moved(0, 0, drawing, `scale(${scale})`), hand: hand.map((n) => n * scale) };
  }
  const cuff = painted("-11 -26!,11 -26!,18 2!,-18 2!", colour, line("-20 -2,20 -2", trim, 9), [4, 0]);
  return {
    drawing: hose(`0 0,22 ${length * 0.45},28 ${length - 16}`, thick) +
      moved(29, length, pincer(trim) + cuff, "rotate(-5)") + ball(0, 0, thick + 3, colour),
    hand: [31, length + 28],
  };
}

/** Choose a second colour that stands out from a robot's first. @param {string} colour */
export function trimFor(colour) {
  const [red, , blue] = channels(colour);
  return red > blue - 20 ? TEAL : "#d9803a";
}
