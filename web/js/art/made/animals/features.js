/**
 * Draw the features and markings that several animals share.
 *
 * @import { Outline } from "theater/art/made/brush.js"
 * @import { Pinned } from "theater/art/made/face.js"
 */
import {
  blend,
  channels,
  curly,
  dark,
  flat,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
} from "theater/art/made/brush.js";
import { covering } from "theater/art/made/face.js";

/** The colours of bare skin, of pale fur, of teeth, and of beaks. */
export const [PINK, MILK, IVORY, AMBER] = ["#e39a94", "#f6ead0", "#fffaf0", "#e8a338"];
const [GULLET, THROAT, TONGUE] = ["#5a1a28", "#b84c54", "#dd7570"];

/** Say how light a colour looks, from 0 to 255. @param {string} colour */
export const lightness = (colour) => [0.3, 0.59, 0.11].reduce((sum, share, i) => sum + share * channels(colour)[i], 0);

/** Find a colour for markings that shows against a coat. @param {string} coat */
export const marking = (coat, u = 0.4) => lightness(coat) < 85 ? light(coat, u * 0.5) : dark(coat, u);

/** Draw shapes in one colour, given as outlines parted by ";". @type {(outlines: string, colour: string) => string} */
export const patches = (outlines, colour) => outlines.split(";").map((outline) => flat(outline, colour)).join("");

/** Draw short strokes of fur, in pairs. @type {(places: number[][], coat: string) => string} */
export const fur = (places, coat) =>
  line(
    places.map(([x, y]) => `${x} ${y},${x - 2} ${y + 9};${x + 7} ${y + 2},${x + 6} ${y + 12}`).join(";"),
    marking(coat),
    2,
  );

/**
 * Draw rows of feathers or scales, each row given as its x, its y and how many it has.
 * @type {(rows: number[][], colour: string, wide?: number) => string}
 */
export const scallops = (rows, colour, wide = 20) =>
  line(
    rows.flatMap(([x, y, count]) =>
      Array.from({ length: count }, (_, i) => x + i * (wide + 3))
        .map((from) => `${from} ${y},${from + wide / 2} ${y + wide * 0.45},${from + wide} ${y}`)
    ).join(";"),
    colour,
  );

/** Draw an ear with its lining. @type {(outline: Outline, lining: Outline, coat: string, inner?: string) => string} */
export const ear = (outline, lining, coat, inner = PINK) => painted(outline, coat, flat(lining, inner), [4, -2]);

/** Draw a shiny nose. @type {(x: number, y: number, size: number, colour?: string) => string} */
export const nose = (x, y, size, colour = "#3d2c34") =>
  moved(
    x,
    y,
    inked("-10 -5,0 -8,10 -5,8 3,1 8,-7 3", colour, 2.4 / size) + flat(oval(2, -3.5, 4, 1.8), IVORY, 0.6),
    `scale(${size})`,
  );

/**
 * Draw a muzzle that grows out of the face: its outline runs from the bridge to the corner of the mouth, and is open.
 * @type {(outline: string, colour: string, inside?: string) => string}
 */
export const muzzle = (outline, colour, inside = "") =>
  flat(outline, colour) + inside + line(outline, blend(colour, INK, 0.8), 3);

/** Draw wool or down. Give the points clockwise. @type {(outline: Outline, colour: string, step?: number) => string} */
export const fluff = (outline, colour, step = 18) => painted(curly(outline, step), colour, "", [4, -4]);

/** Draw two front teeth, hanging from a place. @type {(x: number, y: number, size?: number) => string} */
export const buckTeeth = (x, y, size = 1) =>
  moved(x, y, inked("-10 -4!,10 -4!,9 16!,-9 17!", IVORY, 2) + line("0 0,0 16", INK, 1.6), `scale(${size})`);

/** Draw a tongue that hangs out. @type {(x: number, y: number) => string} */
export const tongueOut = (x, y) =>
  moved(x, y, inked("-13 -6!,13 -6!,14 16,2 29,-12 19", TONGUE) + line("0 0,1 16", "#a8444c", 2));

/**
 * Draw a wide open mouth that lies within the face, on a patch of `skin` that hides the shut one.
 * A frown turns a mouth upside down, so it has teeth above and below, and its tongue is in the middle.
 * @param {number[]} box The x and y of the middle of its top edge, half its width, and its depth.
 * @param {string} skin
 * @param {"fangs" | "row"} [teeth]
 * @returns {Pinned}
 */
export function gape([x, y, half, deep], skin, teeth) {
  /** @type {(across: number, down: number) => string} */
  const at = (across, down) => `${x + across * half} ${y + down * deep}`;
  /** @type {(across: number, top: number, bottom: number) => string} */
  const band = (across, top, bottom) =>
    `${at(-across, top)}!,${at(across, top)}!,${at(across, bottom)}!,${at(-across, bottom)}!`;
  /** @type {(u: number, root: number, tip: number) => string} */
  const fang = (u, root, tip) => flat(`${at(u - 0.18, root)}!,${at(u + 0.18, root)}!,${at(u, tip)}!`, IVORY);
  const outline = `${at(-1, 0)}!,${at(0, -0.1)},${at(1, 0)}!,${at(0.82, 0.66)},${at(0.05, 1)},${at(-0.78, 0.7)}`;
  const inside = flat(oval(x, y + deep * 0.52, half * 0.42, deep * 0.17), THROAT) +
    (teeth === "fangs"
      ? fang(-0.6, -0.2, 0.42) + fang(0.6, -0.2, 0.42) + fang(-0.36, 1.1, 0.66) + fang(0.4, 1.1, 0.66)
      : "") +
    (teeth === "row" ? patches(`${band(0.72, -0.2, 0.2)};${band(0.5, 0.8, 1.1)}`, IVORY) : "");
  return covering({ drawing: painted(outline, GULLET, inside), pivot: [x, y] }, half * 0.92, deep, skin);
}

/**
 * Draw a jaw or a lower beak that drops below the face, with the open mouth in it.
 * A frown turns a mouth upside down, so this one is the same both ways up, or it would come off its hinge.
 * @param {number[]} box The x and y of the middle of its hidden top edge, half its width, and its depth.
 * @param {string} colour
 * @returns {Pinned}
 */
export function jaw([x, y, half, deep], colour, pointed = false) {
  /** @type {(inset: number) => Outline} */
  const scoop = (inset) => {
    const [across, down, middle] = [half - inset * 1.2, deep / 2 - inset, y + deep / 2];
    const upper = [[-0.72, -0.82], [-0.2, -1], pointed ? [0.45, -0.66] : [0.66, -0.84]];
    const points = [[-1, 0], ...upper, [pointed ? 1 - inset / 50 : 1, 0], ...upper.map(([u, v]) => [u, -v]).reverse()];
    return points.map(([u, v], at) => [x + u * across, middle + v * down, pointed && at === 4]);
  };
  const tongue = flat(oval(x - half * 0.2, y + deep * 0.54, half * 0.42, deep * 0.15), TONGUE);
  return { drawing: inked(scoop(0), colour, 3) + inked(scoop(6.5), GULLET, 2) + tongue, pivot: [x, y + 6] };
}
