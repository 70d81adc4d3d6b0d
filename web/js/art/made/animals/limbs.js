/**
 * Draw animals' limbs. An arm is drawn round its shoulder, and a leg with x measured from its hip.
 *
 * @typedef {{drawing: string, at: number[]}} Limb A drawing, and where on the body it is pinned.
 * @typedef {Limb & {hand: number[]}} Arm
 */
import { TAU } from "theater/maths.js";
import { blend, dark, flat, INK, inked, light, limb, line, moved, painted } from "theater/art/made/brush.js";
import { FLOOR } from "theater/art/made/design.js";
import { marking, MILK, scallops } from "theater/art/made/animals/features.js";

/** The colour of hooves. */
export const HORN = "#54403e";

/**
 * Draw a small shape with lines on it that part its toes or feathers.
 * @type {(outline: string, creases: string) => (colour: string) => string}
 */
const creased = (outline, creases) => (colour) =>
  painted(outline, colour, creases && line(creases, blend(colour, INK, 0.65), 2.2), [4, -2]);

/** Hands, which hang from the wrist. */
export const HANDS = {
  paw: creased("-12 -6,-18 12,-14 30,0 36,14 31,18 20!,26 12,22 4,14 3!,10 -7", "-6 24,-6 35;5 24,6 35"),
  hoof: creased("-13 -2!,13 -2!,18 14,16 29!,4 27,1 17!,-3 28,-16 28!,-17 13", ""),
  shod: (/** @type {string} */ colour) =>
    painted("-14 0!,14 0!,21 14,23 30!,0 33,-22 30!,-20 14", colour, line("7 12,10 22", light(colour, 0.4), 3), [
      4,
      -2,
    ]) +
    inked("-21 27!,0 30,22 27!,23 35!,0 38,-22 35!", "#c3cccd", 2) +
    inked("-12 -12!,12 -12!,17 4!,0 7,-16 4!", MILK, 2),
  fingers: creased(
    "-8 -4!,-13 12,-21 32,-15 36,-7 25!,-7 44,0 45,3 26!,11 41,17 38,12 17!,25 21,28 14,14 5,8 -4!",
    "",
  ),
};

/** Feet, which stand on their origin. */
export const FEET = {
  paw: creased("-19 0!,-22 -16,-10 -30,12 -27,34 -23,45 -10,42 0!", "20 -13,23 -6,22 0;32 -14,35 -7,34 0"),
  long: creased("-24 0!,-26 -16,-10 -26,20 -24,56 -32,78 -18,76 0!", "52 -15,57 -8,56 0;65 -18,69 -9,68 0"),
  hoof: creased("-17 0!,-14 -24!,14 -24!,24 -12,29 0!", "12 -13,15 0"),
  solid: creased("-19 0!,-15 -24!,15 -24!,25 -12,31 0!", "-19 -5,30 -5"),
  claw: creased("-6 -16!,6 -16!,22 -20,42 -17!,24 -10!,48 0!,0 0,-28 0!,-20 -9", ""),
  web: creased(
    "-13 0!,-9 -19!,8 -19,30 -27,50 -33!,52 -21,68 -17!,60 -9,64 1!,30 0",
    "12 -13,40 -17,66 -17;12 -7,36 -4,60 0",
  ),
};

/** How an arm may rest: its elbow and its wrist, as shares of its length. The first three suit the far arm. */
const RESTS = {
  slack: [[-0.2, 0.5], [-0.22, 1]],
  akimbo: [[-0.46, 0.4], [-0.16, 0.78]],
  belly: [[-0.12, 0.52], [0.26, 0.76]],
  hanging: [[0.22, 0.48], [0.3, 0.98]],
  offering: [[0.24, 0.5], [0.68, 0.66]],
};

/**
 * Draw an arm of fur or skin.
 * @param {number[]} at
 * @param {keyof typeof RESTS} rest
 * @param {{colour: string, hand: string, length: number, thick: number}} build
 * @returns {Arm}
 */
function arm(at, rest, { colour, hand, length, thick }) {
  const [[u, v], [x, y]] = RESTS[rest].map((joint) => joint.map((share) => share * length));
  const angle = Math.atan2(x - u, y - v);
  const size = Math.max(thick / 32, 0.85);
  const drawing = painted(limb([[0, 0, thick], [u, v, thick * 0.88], [x, y, thick * 0.72]]), colour, "", [5, -2]) +
    moved(x, y, hand, `rotate(${-angle * 360 / TAU}) scale(${size})`);
  return { at, drawing, hand: [x + Math.sin(angle) * 18 * size, y + Math.cos(angle) * 18 * size] };
}

/**
 * Draw both arms, the far one first.
 * @type {(shoulders: number[][], rests: (keyof typeof RESTS)[], build: Parameters<typeof arm>[2]) => Arm[]}
 */
export const arms = (shoulders, rests, build) => shoulders.map((at, index) => arm(at, rests[index], build));

/** Wings and fins, which hang from the shoulder. Each is its outline, its lines and how long it is. */
const WINGS = {
  feathered: {
    outline: "0 -16,22 -4,33 30,34 72,26 98!,18 82!,13 106,2 120!,-3 92!,-12 106,-21 108!,-20 80!,-31 86!,-30 48,-21 4",
    lines: "18 82,17 58;-3 92,-2 62;-20 80,-17 58;-18 30,-10 40,-2 32!,7 41,15 31!,22 36,27 28",
    length: 98,
  },
  flipper: { outline: "0 -14,18 0,27 46,20 96,2 136!,-12 96,-21 46,-17 2", lines: "12 30,14 60,9 90", length: 112 },
  fin: {
    outline: "0 -12,14 -2,28 40,38 80!,22 80!,14 98!,0 88!,-16 98!,-21 80!,-35 76!,-24 36,-13 -2",
    lines: "6 20,22 80;0 24,0 88;-6 20,-21 80",
    length: 78,
  },
};

/**
 * Draw both wings or fins, the far one first. Each is placed by its x and y, and the degrees that it is held forward.
 * @param {number[][]} shoulders
 * @param {keyof typeof WINGS} kind
 * @param {string} colour
 * @returns {Arm[]}
 */
export function wings(shoulders, kind, colour, size = 1) {
  const { outline, lines, length } = WINGS[kind];
  return shoulders.map(([x, y, degrees], leading) => {
    const [angle, zoom] = [degrees / 360 * TAU, size * (leading ? 0.92 : 1)];
    const turned = `rotate(${-degrees}) scale(${leading ? -zoom : zoom} ${zoom})`;
    return {
      at: [x, y],
      drawing: moved(0, 0, creased(outline, lines)(colour), turned),
      hand: [Math.sin(angle) * length * zoom, Math.cos(angle) * length * zoom],
    };
  });
}

/**
 * Draw the wings of a bird that stands side on: a large one folded on its flank, and the tip of the other beyond its
 * breast.
 * @param {number[][]} shoulders The x and y of each, and the degrees that it is held forward.
 * @param {string} colour
 * @param {string} flash The colour of the bar across the large one.
 * @returns {Arm[]}
 */
export function foldedWings(shoulders, colour, flash, size = 1) {
  const [[x, y, degrees], angle] = [shoulders[0], shoulders[0][2] / 360 * TAU];
  const outline =
    "0 -22,30 -10,44 28,42 70,30 98!,24 84!,16 116!,8 100!,-4 134!,-10 114!,-26 146!,-36 96,-38 40,-26 -8";
  const bar = "-44 66,0 70,50 50";
  const marks = line(bar, MILK, 23) + line(bar, flash, 15) +
    scallops([[-22, 18, 3], [-24, 36, 3]], marking(colour), 15) +
    line("24 84,25 74;8 100,10 80;-10 114,-8 83", blend(colour, INK, 0.65), 2.2);
  return [{
    at: [x, y],
    drawing: moved(0, 0, painted(outline, colour, marks, [-4, -3]), `rotate(${-degrees}) scale(${size})`),
    hand: [Math.sin(angle) * 110 * size, Math.cos(angle) * 110 * size],
  }, wings(shoulders, "feathered", dark(colour, 0.1), size * 0.92)[1]];
}

/**
 * Draw both legs, the far one first. Splayed, the far one is a mirror of the other.
 * @param {number[]} hips The x of each.
 * @param {number[][]} joints The x, y and thickness of each joint, from the hip down.
 * @param {{colour: string, foot: string, splayed?: boolean, inside?: string}} build
 * @returns {Limb[]}
 */
export function legs(hips, joints, { colour, foot, splayed, inside = "" }) {
  const drawing = painted(limb(joints), colour, inside, [Math.min(joints[0][2] / 4, 6), 0]) +
    moved(joints[joints.length - 1][0], FLOOR, foot);
  return hips.map((x, leading) => ({
    at: [x, joints[0][1]],
    drawing: splayed && !leading ? moved(0, 0, drawing, "scale(-1 1)") : drawing,
  }));
}

/** Draw the thin legs of a bird. @type {(hips: number[], top: number, colour: string, foot?: string) => Limb[]} */
export const shanks = (hips, top, colour, foot = FEET.claw(colour)) =>
  legs(hips, [[0, top, 13], [-4, (top + FLOOR) / 2, 12], [0, 494, 11]], {
    colour,
    foot,
    inside: [462, 472, 482].map((y) => flat(`-12 ${y}!,12 ${y}!,12 ${y + 2}!,-12 ${y + 2}!`, dark(colour, 0.5))).join(
      "",
    ),
  });
