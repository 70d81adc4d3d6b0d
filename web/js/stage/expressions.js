/**
 * The faces that a listener makes, each with its posture, for a puppet that faces right.
 *
 * @import { Expression } from "theater/shared.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @typedef {"screwed" | "glad" | "half" | "wide"} Eyes
 *   Which of a puppet's `eyes-` pieces shows.
 * @typedef {object} Face
 * @property {Partial<Joints>} held The joints for as long as it lasts.
 * @property {Partial<Record<keyof Joints, number[]>>} [moves] Keyframes to add to those. Their times are in seconds.
 * @property {Eyes} [eyes]
 * @property {string} [mark] The sign by the puppet's head.
 * @property {boolean} [mild] Whether the sign is left out if the puppet has a face that moves, and was not heckled.
 */

/** Keyframes that jump up and land. @type {(height: number) => number[]} */
const hop = (height) => [0, 0, 0.13, height, 0.32, 0];

/** How a puppet looks in each expression. @type {Record<Expression, Face>} */
export const FACES = {
  attend: { held: { lean: 4, bend: 3, nod: -4, browLift: 7 } },
  nod: {
    held: { browLift: 3, lids: 1 },
    moves: { nod: [0, 0, 0.25, 15, 0.48, -3, 0.72, 15, 1, 0], bend: [0, 0, 0.25, 4, 0.48, 0, 0.72, 4, 1, 0] },
  },
  perk: {
    held: { stretch: 0.05, bend: -4, nod: -7, browLift: 11 },
    moves: { lift: hop(20) },
    eyes: "wide",
    mark: "glint",
  },
  beam: {
    held: { stretch: 0.045, bend: -6, nod: -11, browLift: 9, mouth: 0.7, aim: 48, reach: 1, farAim: -44, farReach: 1 },
    moves: { lift: [...hop(14), 0.45, 9, 0.6, 0] },
    eyes: "glad",
    mark: "sparkle",
  },
  melt: {
    held: { lean: 5, nod: -14, stretch: -0.03, brow: -18, browLift: 7, mouth: 0.35, farLeg: 34, aim: -25, reach: 1 },
    moves: { lean: [0, 0, 0.4, 3, 0.9, -4, 1.4, 2, 1.7, 0] },
    eyes: "glad",
    mark: "heart",
  },
  smirk: {
    held: { bend: 4, nod: 7, brow: 9, browLift: 4, mouth: 0.34 },
    moves: { stretch: [0, 0, 0.2, -0.04, 0.32, 0.01, 0.44, -0.04, 0.56, 0.01, 0.68, -0.04, 0.85, 0] },
    eyes: "glad",
    mark: "note",
    mild: true,
  },
  deadpan: { held: { stretch: -0.025, lean: -2, browLift: -3, aim: 0, reach: 1 }, eyes: "half", mark: "blank" },
  scoff: {
    held: { lean: -3, bend: -7, nod: -17, brow: 11, browLift: 7, aim: -28, reach: 1 },
    eyes: "half",
    mark: "sigh",
    mild: true,
  },
  daydream: { held: { bend: -4, nod: -18, browLift: 8 }, eyes: "half", mark: "note", mild: true },
  puzzle: { held: { lean: -3, nod: -13, brow: -14, browLift: 10, mouth: 0.25, frown: 1 }, mark: "query", mild: true },
  shrug: {
    held: { nod: -9, brow: -16, browLift: 10, aim: 88, reach: 1, farAim: -80, farReach: 1 },
    moves: { stretch: [0, 0, 0.25, 0.06, 0.7, 0.06, 1, -0.03, 1.3, 0] },
    eyes: "half",
    mark: "query",
    mild: true,
  },
  wince: {
    held: { lean: -7, step: -10, nod: 11, stretch: -0.09, brow: -22, mouth: 0.4, frown: 1, leg: -14, tremble: 0.3 },
    eyes: "screwed",
    mark: "sweat",
  },
  bristle: {
    held: { lean: 5, nod: 6, stretch: 0.03, brow: 30, browLift: -5, mouth: 0.3, frown: 1, tremble: 0.6 },
    moves: { leg: [0, 0, 0.2, -34, 0.32, 0] },
    mark: "temper",
  },
  startle: {
    held: { lean: -6, stretch: 0.05, browLift: 13, brow: -8, mouth: 0.45, frown: 1, farAim: -55, farReach: 1 },
    moves: { lift: hop(26) },
    eyes: "wide",
    mark: "alarm",
    mild: true,
  },
  gasp: {
    held: { lean: -9, step: -14, stretch: 0.07, browLift: 14, brow: -16, mouth: 1.15, frown: 1, aim: 125, reach: 1 },
    moves: { lift: hop(38) },
    eyes: "wide",
    mark: "alarm",
  },
  pity: {
    held: { lean: 3, nod: 9, stretch: -0.025, brow: -28, browLift: 5, aim: 50, reach: 0.8 },
    mark: "sweat",
    mild: true,
  },
  droop: {
    held: { bend: 11, nod: 14, stretch: -0.1, brow: -27, mouth: 0.26, frown: 1, aim: -4, reach: 1, farReach: 1 },
    eyes: "half",
    mark: "gloom",
  },
  mourn: {
    held: { bend: 9, nod: 16, stretch: -0.06, brow: -28, lids: 1, mouth: 0.4, frown: 1, tremble: 0.25 },
    mark: "tears",
  },
};

/** The seconds for which a heckle flies at its victim, as a paper dart or a rose. */
export const FLIGHT = 0.26;

/** How a puppet reels when a heckle hits it, as keyframes in seconds to add to its joints. @type {Face["moves"]} */
export const REELING = {
  lean: [0, 0, 0.07, -13, 0.3, 5, 0.5, -2, 0.7, 0],
  nod: [0, 0, 0.07, -18, 0.34, 6, 0.6, 0],
  step: [0, 0, 0.09, -22, 0.7, 0],
  stretch: [0, 0, 0.07, -0.08, 0.25, 0.03, 0.45, 0],
};

/** How a corpse twitches when a heckle hits it. @type {Face["moves"]} */
export const TWITCHING = {
  lift: [0, 0, 0.09, 22, 0.24, 0],
  leg: [0, 0, 0.09, -30, 0.25, 8, 0.4, -20, 0.55, 4, 0.7, -10, 0.9, 0],
};
