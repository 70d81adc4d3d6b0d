/**
 * Gestures and moods, as keyframes for each joint of a puppet that faces right.
 *
 * @import { Emotion, Gesture } from "theater/shared.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @import { Animation } from "theater/stage/keyframes.js"
 */
import { EVERYDAY } from "theater/stage/everyday.js";
import { AT_REST } from "theater/stage/joints.js";
import { held, swing } from "theater/stage/keyframes.js";

const DEAD = { fallen: 1, lids: 2, aim: 12, reach: 1, leg: -62, farLeg: -34, nod: -10, mouth: 0.5, frown: 1 };
/** The joints of a puppet that lies dead. @type {Joints} */
export const LYING = { ...AT_REST, ...DEAD };

/**
 * Make the death of a puppet that is already dead, which starts and ends lying on the boards.
 * @type {(keys: Animation["keys"]) => Animation}
 */
const repeatDeath = (keys) => ({
  keys: {
    ...Object.fromEntries(Object.entries(DEAD).map(([joint, value]) => [joint, [0, value, 1, value]])),
    lids: [0, 2, 0.1, 0, 0.72, 0, 0.78, 2, 1, 2],
    brow: held(-20),
    quake: [0, 0, 0.77, 0, 0.8, 0.5, 1, 0],
    ...keys,
  },
  marks: { dust: [0.78, 1] },
});

/** The ways for a dead puppet to die again, which are taken in turn. */
export const REPEAT_DEATHS = [
  repeatDeath({
    bend: [0, 0, 0.25, 75, 0.62, 82, 0.78, 0, 1, 0],
    aim: [0, DEAD.aim, 0.3, 200, 0.62, 215, 0.8, DEAD.aim, 1, DEAD.aim],
  }),
  repeatDeath({
    leg: [0, DEAD.leg, ...swing(8, -85, -25).slice(2, -2), 1, DEAD.leg],
    farLeg: [0, DEAD.farLeg, ...swing(8, -20, -80).slice(2, -2), 1, DEAD.farLeg],
    lift: swing(8, 9, 0),
  }),
  repeatDeath({
    fallen: [0, 1, 0.2, 0, 0.58, 0, 0.78, 1, 1, 1],
    spin: [0, 0, 0.22, 0, 0.58, 2, 1, 2],
    lift: [0, 0, 0.2, 26, 0.58, 26, 0.78, 0, 1, 0],
    aim: [0, DEAD.aim, 0.2, 150, 0.6, 150, 0.8, DEAD.aim, 1, DEAD.aim],
    leg: [0, DEAD.leg, 0.2, -16, 0.6, -16, 0.8, DEAD.leg, 1, DEAD.leg],
    farLeg: [0, DEAD.farLeg, 0.2, 16, 0.6, 16, 0.8, DEAD.farLeg, 1, DEAD.farLeg],
    farAim: held(-140),
    farReach: held(1, 0.2, 0.6),
  }),
  repeatDeath({
    lift: [0, 0, 0.15, 0, 0.42, 170, 0.56, 180, 0.78, 0, 0.87, 18, 1, 0],
    leg: [0, DEAD.leg, 0.4, -20, 0.8, -90, 1, DEAD.leg],
    tremble: held(1, 0.1, 0.6),
    quake: [0, 0, 0.77, 0, 0.8, 1, 1, 0],
  }),
];

/**
 * The keyframes of each gesture, of handling a prop, and of changing puppet.
 * @type {Record<Gesture | "handle" | "change", Animation>}
 */
export const ANIMATIONS = {
  bow: {
    keys: {
      bend: [0, 0, 0.18, -9, 0.42, 23, 0.7, 25, 1, 0],
      stretch: held(-0.13, 0.42, 0.7),
      step: held(-26, 0.42, 0.7),
      nod: held(9, 0.42, 0.7),
      mouth: held(0.55),
      browLift: held(7),
      aim: [0, 110, 0.2, 110, 0.45, -35, 1, -35],
      reach: held(1, 0.15),
      farAim: held(-12),
      farReach: held(1, 0.4, 0.72),
      lids: held(1, 0.3),
    },
    marks: { rose: [0.1, 1] },
  },
  point: {
    keys: {
      aim: [0, 40, 0.1, 128, 0.2, 100, 0.28, 106, 1, 104],
      reach: held(1, 0.1, 0.86),
      lean: [0, 0, 0.08, -4, 0.18, 6, 0.85, 4, 1, 0],
      browLift: held(6, 0.12),
    },
  },
  cower: {
    keys: {
      stretch: [0, 0, 0.07, 0.08, 0.2, -0.22, 0.82, -0.2, 1, 0],
      step: held(-24),
      lean: held(-9),
      nod: held(14),
      aim: held(195),
      reach: held(1, 0.15),
      farAim: held(165),
      farReach: held(1, 0.15),
      brow: held(-24),
      lids: held(1),
      tremble: held(1),
    },
    marks: { sweat: [0.12, 0.9] },
  },
  roar: {
    keys: {
      lean: [0, 0, 0.2, -13, 0.29, 15, 0.78, 13, 0.88, -3, 1, 0],
      stretch: [0, 0, 0.2, -0.1, 0.29, 0.14, 0.78, 0.1, 1, 0],
      step: [0, 0, 0.2, -20, 0.29, 30, 0.8, 26, 1, 0],
      nod: held(-12, 0.29),
      browLift: held(-7, 0.29),
      mouth: [0, 0, 0.22, 0, 0.28, 1.7, 0.78, 1.6, 0.88, 0, 1, 0],
      aim: held(128),
      reach: held(1, 0.28),
      farAim: held(-140),
      farReach: held(1, 0.28),
      brow: [0, 0, 0.2, -15, 0.29, 42, 0.78, 42, 0.88, -20, 1, 0],
      tremble: [0, 0, 0.25, 0, 0.3, 1, 0.78, 0.6, 0.85, 0, 1, 0],
      quake: [0, 0, 0.25, 0, 0.29, 1.5, 0.75, 0.8, 0.9, 0, 1, 0],
    },
    marks: { roar: [0.26, 0.84] },
  },
  stab: {
    keys: {
      aim: [0, 60, 0.2, 105, 0.4, 112, 0.46, 52, 0.6, 88, 0.66, 48, 0.88, 50, 1, 20],
      reach: held(1, 0.15, 0.9),
      wrist: [0, 0, 0.14, 0, 0.3, -40, 0.4, -40, 0.46, -62, 0.6, -46, 0.66, -62, 0.9, -62, 1, 0],
      bend: [0, 0, 0.4, 5, 0.47, -15, 0.6, -3, 0.67, -18, 0.88, -12, 1, 0],
      nod: held(-12, 0.45),
      leg: held(-24, 0.5),
      frown: held(1),
      farAim: held(-135),
      farReach: [0, 0, 0.42, 0, 0.5, 1, 0.85, 1, 1, 0],
      mouth: [0, 0, 0.42, 0, 0.47, 1.3, 0.85, 1, 1, 0],
      brow: held(-24),
      lids: held(1, 0.47),
    },
    marks: { ribbons: [0.45, 1] },
  },
  kiss: {
    keys: {
      step: held(30, 0.35, 0.72),
      lean: held(9, 0.35, 0.72),
      bend: held(13, 0.35, 0.72),
      nod: held(-14, 0.35, 0.72),
      farLeg: held(52, 0.45, 0.72),
      aim: held(-35),
      reach: held(1),
      farAim: held(-60),
      farReach: held(1),
      lids: held(1),
      brow: held(-12),
    },
    marks: { heart: [0.35, 1] },
  },
  dance: {
    keys: {
      lift: swing(28, 38, 0),
      stretch: swing(28, 0.05, -0.08),
      lean: swing(14, 9, -9),
      step: swing(7, 34, -34),
      leg: swing(14, -58, 8),
      farLeg: swing(14, -8, 50),
      aim: swing(14, 165, 70),
      reach: held(1, 0.05, 0.95),
      farAim: swing(14, -70, -165),
      farReach: held(1, 0.05, 0.95),
      nod: swing(14, -9, 7),
      spin: [0, 0, 0.43, 0, 0.57, 2, 0.8, 2, 0.94, 4, 1, 4],
      mouth: held(0.6),
      browLift: held(7),
    },
    marks: { note: [0.03, 0.97] },
  },
  die: {
    keys: {
      step: [0, 0, 0.13, 36, 0.27, -34, 0.4, 20, 0.62, 0, 1, 0],
      lean: [0, 0, 0.13, 13, 0.27, -13, 0.4, 9, 0.56, 0, 0.63, 7, 0.72, 0, 1, 0],
      bend: [0, 0, 0.13, 24, 0.27, -14, 0.4, 16, 0.56, -8, 0.74, 0, 1, 0],
      spin: [0, 0, 0.38, 0, 0.55, 2, 1, 2],
      fallen: [0, 0, 0.63, 0, 0.69, 0.25, 0.75, 1, 1, 1],
      lift: [0, 0, 0.55, 0, 0.62, 16, 0.75, 0, 0.79, 20, 0.83, 0, 1, 0],
      aim: [0, -40, 0.15, -50, 0.27, 170, 0.63, 178, 0.78, 95, 0.92, 92, 1, DEAD.aim],
      reach: [0, 0, 0.08, 1, 1, 1],
      farAim: held(-140),
      farReach: held(1, 0.25, 0.65),
      farLeg: [0, 0, 0.75, 0, 0.9, DEAD.farLeg, 1, DEAD.farLeg],
      leg: [0, 0, 0.13, -26, 0.27, 12, 0.4, 0, 0.72, 0, 0.8, -80, 0.92, -74, 0.97, DEAD.leg, 1, DEAD.leg],
      nod: [0, 0, 0.27, -22, 0.62, -22, 1, DEAD.nod],
      frown: [0, 0, 0.1, 1, 1, 1],
      mouth: [0, 0, 0.1, 1.2, 0.7, 1.2, 1, DEAD.mouth],
      brow: held(-24, 0.1),
      lids: [0, 0, 0.5, 0, 0.6, 1, 0.73, 1, 0.76, 2, 1, 2],
      quake: [0, 0, 0.74, 0, 0.76, 0.8, 0.86, 0, 1, 0],
    },
    marks: { dust: [0.75, 0.9] },
  },
  rise: {
    keys: {
      lift: [0, 0, 0.15, 0, 0.5, 44, 0.78, 0, 1, 0],
      stretch: [0, 0, 0.5, 0.08, 0.8, -0.12, 1, 0],
      aim: held(140),
      reach: held(1, 0.4, 0.6),
      farAim: held(-140),
      farReach: held(1, 0.4, 0.6),
      browLift: held(8),
    },
  },
  ...EVERYDAY,
  handle: { keys: { bend: held(20, 0.35, 0.5), aim: held(85), reach: held(1, 0.3, 0.6) } },
  change: { keys: { spin: [0, 0, 0.5, 1.5, 1, 2], lift: held(30, 0.4, 0.6) }, marks: { dust: [0.15, 1] } },
};

/**
 * How a speaker stands in each emotion, and in each manner of speech.
 * @type {Record<Emotion | "aside" | "narrate", Partial<Joints>>}
 */
export const MOODS = {
  neutral: { aim: 62, reach: 0.7, browLift: 2 },
  happy: { aim: 125, reach: 1, farAim: -115, farReach: 1, nod: -7, browLift: 8, stretch: 0.03 },
  sad: { bend: -5, nod: -10, brow: -28, stretch: -0.05, aim: 140, reach: 1, lids: 1, frown: 1 },
  angry: { frown: 1, lean: 6, nod: 4, brow: 25, aim: 140, reach: 1, tremble: 0.45, browLift: -3 },
  afraid: { frown: 1, lean: -7, stretch: -0.07, brow: -21, browLift: 7, aim: 40, reach: 0.6, tremble: 0.8 },
  proud: { bend: -8, nod: -13, stretch: 0.05, aim: 142, reach: 1, browLift: 6, brow: 6 },
  loving: { lean: 5, nod: -9, brow: -13, browLift: 5, aim: 100, reach: 1, farLeg: 24 },
  weary: { frown: 1, bend: 8, nod: -6, stretch: -0.07, browLift: -4, brow: -4, aim: -6, reach: 1, farReach: 1 },
  confused: { nod: -12, lean: -3, brow: -10, browLift: 9, aim: 78, reach: 1, farAim: -75, farReach: 1 },
  aside: { lean: -8, nod: 8, aim: 168, reach: 1, brow: 9, stretch: -0.04 },
  narrate: { bend: -3, aim: 84, reach: 1, farAim: -70, farReach: 1, browLift: 7 },
};

/** The mark that hangs by a speaker's head in each emotion. @type {Record<Emotion, string | null>} */
export const MOOD_MARKS = {
  neutral: null,
  happy: "note",
  sad: "tears",
  angry: "temper",
  afraid: "sweat",
  proud: "sparkle",
  loving: "heart",
  weary: "sigh",
  confused: "query",
};
