/**
 * Draw the shoes, collars, pockets and other trimmings of the present day's clothes.
 *
 * @import { Person } from "theater/art/made/people/casting.js"
 * @import { gridOf } from "theater/art/made/people/physiques.js"
 * @typedef {Person & ReturnType<typeof gridOf>} Fitting
 * @typedef {object} Garb The body as it is drawn, and what the limbs wear.
 * @property {string} body
 * @property {string} sleeve
 * @property {string} hose
 * @property {string} shoe A drawing that stands on the origin.
 * @property {string} [cuff]
 * @property {string} [glove]
 * @property {string} [turnUp] The colour of a band at the ankle.
 * @property {string} [rings] The colour of a band round each limb.
 * @property {string} [carried] What the far hand may hold, drawn from its wrist.
 * @property {number} [padding] How many times their usual thickness the arms are.
 * @property {boolean} [shortSleeved]
 * @property {boolean} [skirted]
 * @property {boolean} [baggy] Whether the legs are wide, and of a piece with the body.
 * @property {boolean} [patched]
 * @property {boolean} [epaulette]
 * @typedef {(fitting: Fitting) => Garb} Outfit
 */
import {
  creases,
  dark,
  dot,
  each,
  flat,
  gleam,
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

/** The usual colours of a uniform, and of a chef's or a doctor's whites. */
export const [NAVY, WHITES] = ["#38477a", "#f6f1e6"];
export const [DENIM, CHARCOAL, KHAKI, RED, STEEL] = ["#4f6f9c", "#474256", "#b49a68", "#b8402f", "#a9b4b8"];

/** Draw a trainer. @param {string} colour */
export const trainer = (colour) =>
  painted(
    "-15 -25!,10 -27!,22 -18,40 -15,47 -6,45 0!,-17 0!,-19 -12",
    colour,
    inked(oval(44, -6, 13), WHITES, 1.6) + line("-20 -3,50 -3", WHITES, 8) +
      line("8 -19,13 -25;15 -14,20 -21", WHITES, 2.6) + dot(-5, -15, 4, WHITES),
    [3, -2],
  );

/** Draw a heavy boot. @param {string} colour */
export const boot = (colour) =>
  painted(
    "-20 -36!,18 -36!,20 -24,42 -20,50 -8,48 0!,-22 0!",
    colour,
    line("-26 -2,54 -2", CHARCOAL, 9) + line("-22 -31,20 -31", dark(colour, 0.4), 5),
    [4, -2],
  );

/** Draw a polished shoe. @param {string} colour */
export const brogue = (colour) =>
  painted(
    "-14 -23!,11 -23!,22 -16,42 -14,51 -6,48 0!,8 0!,4 -4!,2 0!,-17 0!,-18 -11",
    colour,
    gleam("28 -10,39 -9", 3),
    [4, -2],
  );

/** Draw a shoe with a heel, and the foot in it. @type {(colour: string, hose: string) => string} */
export const courtShoe = (colour, hose) =>
  inked("-10 -28!,8 -28!,16 -16,30 -8!,6 -6,-12 -18", hose) +
  painted("-13 -27!,0 -18,14 -11,26 -13!,46 0!,12 0!,-6 -12!,-7 0!,-13 0!,-16 -16", colour, "", [2, -2]);

/**
 * Put a drawing's origin at a point of the body's grid.
 * @type {(fitting: Fitting, across: number, down: number, drawing: string) => string}
 */
export const worn = ({ at }, across, down, drawing) => moved(...at(across, down), drawing);

/** Draw a patch pocket, from the middle of its top. @param {string} colour */
export const pocket = (colour, half = 12) =>
  inked(`${-half} 0!,${half} 0!,${half} 19!,0 24!,${-half} 19!`, colour, 2) +
  creases(`${-half} 6,${half} 6`, colour, 1.6);

/**
 * Draw buttons down the body.
 * @type {(fitting: Fitting, across: number, levels: number[], colour: string) => string}
 */
export const buttons = (fitting, across, levels, colour) =>
  each(levels, (down) => worn(fitting, across, down, inked(oval(0, 0, 3.8), colour, 1.4)));

/** Draw the two points of a collar. @type {(fitting: Fitting, colour: string) => string} */
export const collar = (fitting, colour) => {
  const [[left, y], [right], [x]] = [-108, 108, 16].map((across) => fitting.at(across, 0));
  return each(
    [left, right],
    (end) =>
      inked(
        `${end} ${y - 4}!,${x} ${y + 14}!,${x + (end - x) * 0.72} ${y + 28}!,${x + (end - x) * 1.16} ${y + 8}`,
        colour,
        2,
      ),
  );
};

/** Draw a striped tie that follows the chest down. @type {(fitting: Fitting, colour: string) => string} */
export const tie = (fitting, colour) => {
  const [[x, y], [middleX, middleY], [endX, endY]] = [fitting.at(16, 0), fitting.at(16, 42), fitting.at(18, 66)];
  const stripes = times(
    5,
    (i) => line(`${x - 40} ${y + 62 + i * 17},${x + 50} ${y + 22 + i * 17}`, light(colour, 0.55), 3.4),
  );
  return painted(
    `${x - 4} ${y + 24}!,${x + 4} ${y + 24}!,${middleX + 10} ${middleY},${endX + 12} ${endY - 6}!,${endX} ${
      endY + 8
    }!,${endX - 12} ${endY - 6}!,${middleX - 10} ${middleY}`,
    colour,
    stripes,
    [3, 0],
  ) +
    moved(x, y + 13, inked("-8 0!,8 0!,5 14!,-5 14!", colour, 2));
};

/**
 * Draw lapels, whose ends are `gap` either side of the buttons.
 * @type {(fitting: Fitting, colour: string, down: number, gap?: number) => string}
 */
export const lapels = ({ fit }, colour, down, gap = 0) =>
  inked(fit(`-104 0!,-66 21!,-46 24!,-54 30!,${16 - gap} ${down}!,-26 26`), colour, 2.2) +
  inked(fit(`104 0!,80 21!,64 24!,70 30!,${16 + gap} ${down}!,50 26`), colour, 2.2);

/** Draw a belt with a buckle. @type {(fitting: Fitting, down: number, colour: string) => string} */
export const belt = (fitting, down, colour) =>
  line(fitting.round(down), colour, 13) +
  worn(
    fitting,
    16,
    down,
    moved(
      0,
      fitting.physique.sag,
      inked("-10 -9!,10 -9!,10 9!,-10 9!", GOLD, 2) + flat("-4 -4!,4 -4!,4 4!,-4 4!", colour),
    ),
  );

/**
 * Draw an apron, with `inside` drawn on it.
 * @type {(fitting: Fitting, colour: string, inside: string, bib?: boolean) => string}
 */
export const apronOn = ({ fit, knee }, colour, inside, bib = true) => {
  const top = bib ? "-34 28!,58 28!,62 52,96 68!" : "-90 66!,10 71,98 66!";
  return (bib ? rod(fit("-30 28,-84 2;54 28,90 2"), colour, 3) : "") +
    painted(
      fit(`${top},104 90,100 ${knee - 8}!,14 ${knee - 3},-76 ${knee - 8}!,-80 90${bib ? ",-72 68!,-38 52" : ""}`),
      colour,
      inside,
    ) +
    rod(fit("-100 66,10 71,100 66"), colour, 4) + rod(fit("-100 66,-126 60,-128 70,-100 66!,-118 88"), colour, 3);
};

/** Draw the knot of a neckerchief, and its two ends. @param {string} colour */
export const knot = (colour) =>
  inked("0 2!,-18 16,-16 28!,-2 18", colour, 2) + inked("0 2!,20 10,24 24!,6 18", colour, 2) +
  inked(oval(0, 1, 6), colour, 2);
