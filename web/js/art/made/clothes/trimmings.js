/** Draw the shoes, collars, pockets and other trimmings of the present day's clothes. */
import { blend, dark, dot, INK, inked, light, line, moved, oval, painted, times } from "theater/art/made/brush.js";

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

/** Draw seams on a cloth. @type {(strokes: string, colour: string) => string} */
export const seams = (strokes, colour) => line(strokes, blend(colour, INK, 0.6), 2.4);

/**
 * Draw a patch pocket, from the middle of its top.
 * @type {(x: number, y: number, colour: string, half?: number) => string}
 */
export const pocket = (x, y, colour, half = 12) =>
  moved(x, y, inked(`${-half} 0!,${half} 0!,${half} 20!,0 25!,${-half} 20!`, colour, 2));

/** Draw a row of buttons. @type {(x: number, from: number, to: number, colour: string) => string} */
export const buttons = (x, from, to, colour) =>
  times(3, (i) => inked(oval(x, from + (to - from) * i / 2, 3.8), colour, 1.4));

/** Draw the two points of a collar. @type {(neck: number, colour: string) => string} */
export const collar = (neck, colour) =>
  moved(12, neck, inked("-34 0!,0 18!,-18 34!", colour, 2) + inked("30 0!,0 18!,18 34!", colour, 2));

/** Draw a tie, a little askew. @type {(neck: number, length: number, colour: string) => string} */
export const tie = (neck, length, colour) =>
  moved(
    12,
    neck + 16,
    painted(
      `-4 10!,4 10!,12 ${length - 12}!,3 ${length}!,-8 ${length - 12}!`,
      colour,
      line("-12 32,14 22;-12 48,14 38;-12 64,14 54", light(colour, 0.5), 3),
      [2, 0],
    ) + inked("-8 0!,8 0!,5 13!,-5 13!", colour, 2),
  );

/** Draw a jacket's lapels, which meet at this height. @type {(neck: number, to: number, colour: string) => string} */
export const lapels = (neck, to, colour) =>
  [-1, 1].map((side) => {
    const edge = [[24, neck], [36, neck + 34], [26, neck + 40], [32, neck + 48], [0, to]];
    return inked(edge.map(([x, y]) => `${12 + side * x} ${y}!`).join(","), colour, 2.2);
  }).join("");
