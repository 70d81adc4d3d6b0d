/**
 * The everyday gestures, as keyframes for a puppet that faces right. Each holds one pose that can be read from a still.
 *
 * @import { Animation } from "theater/stage/gestures.js"
 */
import { held, swing } from "theater/stage/keyframes.js";

/** How far through each gesture it reaches whoever it is aimed at. `stage_server/timeline/timings.py` agrees. */
export const CONTACT = { hug: 0.32, hit: 0.36, throw: 0.62 };
/** How far through a throw the hand lets go, and what was thrown comes to rest. */
export const [RELEASE, LANDING] = [0.28, 0.86];

/** The keyframes that give both arms to a gesture. */
const BOTH_ARMS = { reach: held(1, 0.14, 0.86), farReach: held(1, 0.14, 0.86), broad: held(1, 0.12, 0.88) };

/** How a puppet gets off its stool. @type {Animation} */
export const STANDING_UP = {
  keys: { bend: [0, 0, 0.2, 16, 0.6, -4, 1, 0], stretch: [0, 0, 0.2, -0.05, 0.55, 0.06, 1, 0], browLift: held(5) },
};

/** The keyframes of each. @satisfies {Record<string, Animation>} */
export const EVERYDAY = {
  "sit": {
    keys: {
      bend: [0, 0, 0.25, 18, 0.5, 12, 0.66, -7, 1, 0],
      lift: [0, 0, 0.2, 0, 0.38, 34, 0.54, 0, 0.68, 9, 0.8, 0, 1, 0],
      stretch: [0, 0, 0.2, -0.07, 0.38, 0.04, 0.56, -0.11, 0.72, 0.02, 1, 0],
      aim: held(70),
      reach: held(1, 0.35, 0.55),
      farAim: held(-60),
      farReach: held(1, 0.35, 0.55),
    },
  },
  "jump": {
    keys: {
      reach: BOTH_ARMS.reach,
      farReach: BOTH_ARMS.farReach,
      lift: [0, 0, 0.2, 0, 0.36, 140, 0.56, 150, 0.7, 0, 0.76, 0, 0.85, 26, 0.94, 0, 1, 0],
      stretch: [0, 0, 0.18, -0.24, 0.27, 0.14, 0.42, 0, 0.6, 0, 0.68, 0.08, 0.74, -0.2, 0.85, 0.04, 1, 0],
      bend: [0, 0, 0.18, 14, 0.34, -7, 0.6, -7, 0.74, 10, 1, 0],
      nod: held(-9, 0.34, 0.6),
      aim: [0, 0, 0.18, -40, 0.32, 142, 0.64, 146, 0.8, 60, 1, 30],
      farAim: [0, 0, 0.18, -30, 0.32, -142, 0.64, -146, 0.8, -60, 1, -30],
      leg: [0, 0, 0.24, 0, 0.38, -52, 0.56, -52, 0.68, 0, 1, 0],
      farLeg: [0, 0, 0.24, 0, 0.38, 52, 0.56, 52, 0.68, 0, 1, 0],
      mouth: held(1.1, 0.32, 0.7),
      browLift: held(10, 0.3),
    },
    marks: { rush: [0.26, 0.66], dust: [0.69, 0.98] },
  },
  "shrug": {
    keys: {
      ...BOTH_ARMS,
      hunch: [0, 0, 0.14, -0.3, 0.3, 1.15, 0.38, 1, 0.76, 1, 0.9, -0.2, 1, 0],
      stretch: [0, 0, 0.14, -0.06, 0.3, 0.05, 0.76, 0.04, 0.9, -0.04, 1, 0],
      aim: [0, 20, 0.14, 20, 0.3, 112, 0.38, 104, 0.78, 106, 1, 30],
      farAim: [0, -20, 0.14, -20, 0.3, -112, 0.38, -104, 0.78, -106, 1, -30],
      nod: held(-13, 0.3),
      lean: held(-3, 0.3),
      brow: held(-18),
      browLift: held(12, 0.3),
      mouth: held(0.3),
      frown: held(1, 0.05, 0.95),
    },
    eyes: "half",
    marks: { shrug: [0.22, 0.92] },
  },
  "nod": {
    keys: { nod: held(13), bend: held(8), browLift: held(7), mouth: held(0.45) },
    beats: { nod: swing(7, -17, 13), bend: swing(7, -6, 5), stretch: swing(7, 0.02, -0.05) },
    eyes: "glad",
    marks: { tick: [0.14, 1] },
  },
  "shake-head": {
    keys: {
      lean: held(-7),
      step: held(-14),
      nod: held(-5),
      brow: held(20),
      mouth: held(0.3),
      frown: held(1, 0.05, 0.95),
      lids: held(1, 0.15, 0.9),
      aim: held(75),
      reach: held(1),
    },
    beats: {
      glance: [0, 0, 0.1, 0, 0.18, 1, 0.24, 1, 0.32, 0, 0.38, 0, 0.46, 1, 0.54, 1, 0.62, 0, 0.68, 0, 0.76, 1, 0.8, 1]
        .concat(0.88, 0, 1, 0),
      aim: swing(7, -16, 16),
    },
    marks: { cross: [0.14, 1] },
  },
  "wave": {
    keys: {
      aim: [0, 30, 0.18, 134, 0.86, 134, 1, 60],
      reach: BOTH_ARMS.reach,
      lean: held(-4),
      bend: held(-6),
      nod: held(-8),
      stretch: [0, 0, 0.08, -0.05, 0.2, 0.05, 0.8, 0.04, 1, 0],
      farLeg: held(20),
      mouth: held(0.75),
      browLift: held(9),
    },
    beats: { aim: swing(10, -19, 17), lean: swing(10, 1.5, -1.5) },
    marks: { wave: [0.14, 0.9] },
  },
  "laugh": {
    keys: {
      bend: [0, 0, 0.08, 7, 0.2, -15, 0.62, -17, 0.74, 16, 0.86, 14, 1, 0],
      nod: [0, 0, 0.08, 5, 0.2, -20, 0.62, -22, 0.74, 4, 1, 0],
      lean: held(-4, 0.2, 0.6),
      leg: [0, 0, 0.22, -30, 0.6, -30, 0.72, 0, 1, 0],
      aim: held(-22),
      reach: held(1),
      farAim: held(-75),
      farReach: held(1),
      mouth: held(1.35, 0.16, 0.88),
      brow: held(-10),
      browLift: held(9),
    },
    beats: { stretch: swing(18, 0.035, -0.045), mouth: swing(18, 0.2, -0.25), nod: swing(18, -3, 3) },
    eyes: "glad",
    marks: { ha: [0.12, 1] },
  },
  "cry": {
    keys: {
      nod: [0, 0, 0.13, 13, 0.24, -15, 0.8, -13, 0.9, 9, 1, 0],
      bend: [0, 0, 0.13, 10, 0.24, -6, 0.8, -5, 0.9, 7, 1, 0],
      stretch: held(-0.08, 0.13, 0.9),
      aim: held(42),
      reach: held(1),
      farAim: held(-42),
      farReach: held(1),
      mouth: [0, 0, 0.14, 0.4, 0.24, 1.45, 0.8, 1.35, 0.9, 0.4, 1, 0],
      frown: held(1, 0.03, 0.97),
      brow: held(-30, 0.1, 0.9),
      browLift: held(5),
      tremble: held(0.5),
    },
    beats: { stretch: swing(12, 0.035, -0.03), hunch: swing(12, 0.45, 0) },
    eyes: "screwed",
    marks: { flood: [0.19, 0.95] },
  },
  "hug": {
    keys: {
      ...BOTH_ARMS,
      lunge: [0, 0, 0.17, -0.1, CONTACT.hug, 1, 0.8, 1, 0.97, 0, 1, 0],
      aim: [0, 40, 0.15, 130, 0.26, 125, 0.35, 80, 0.8, 80, 1, 40],
      farAim: [0, 0, 0.15, -125, 0.22, -125, 0.35, 92, 0.8, 92, 1, 0],
      lean: [0, 0, 0.16, -7, CONTACT.hug, 7, 0.8, 6, 1, 0],
      stretch: [0, 0, 0.16, 0.06, 0.36, -0.06, 0.46, 0, 1, 0],
      nod: held(-7, 0.35),
      farLeg: held(48, 0.4, 0.76),
      mouth: held(0.6),
      brow: held(-14),
      browLift: held(7),
    },
    beats: { lean: [0, 0, 0.36, 0, 0.48, 3, 0.6, -3, 0.72, 3, 0.82, 0, 1, 0] },
    eyes: "glad",
    marks: { love: [CONTACT.hug, 0.96] },
  },
  "hit": {
    keys: {
      ...BOTH_ARMS,
      lunge: [0, 0, 0.24, -0.16, 0.29, -0.16, CONTACT.hit, 1, 0.62, 1, 0.86, 0, 1, 0],
      aim: [0, 40, 0.2, 228, 0.29, 238, CONTACT.hit, 96, 0.64, 92, 1, 30],
      farAim: [0, 0, 0.2, 60, 0.29, 60, CONTACT.hit, -75, 0.64, -70, 1, 0],
      wield: held(1, 0.14, 0.8),
      lean: [0, 0, 0.22, -11, 0.29, -13, CONTACT.hit, 9, 0.62, 8, 0.86, 0, 1, 0],
      bend: [0, 0, 0.22, -8, 0.29, -8, CONTACT.hit, 5, 0.62, 4, 1, 0],
      stretch: [0, 0, 0.26, 0.06, CONTACT.hit, -0.05, 0.62, -0.03, 1, 0],
      leg: [0, 0, 0.22, -42, 0.3, -42, CONTACT.hit, -22, 0.62, -22, 0.86, 0, 1, 0],
      farLeg: [0, 0, 0.29, 0, CONTACT.hit, 40, 0.62, 36, 0.86, 0, 1, 0],
      brow: held(34, 0.12),
      browLift: held(-5),
      mouth: [0, 0, 0.28, 0.35, CONTACT.hit, 1.1, 0.62, 0.8, 0.8, 0, 1, 0],
      frown: held(1, 0.05, 0.95),
    },
    marks: { streaks: [0.31, 0.58] },
  },
  "throw": {
    keys: {
      aim: [0, 40, 0.15, 228, 0.22, 238, RELEASE, 150, 0.36, 112, 0.7, 116, 1, 30],
      farAim: [0, 0, 0.15, 70, 0.22, 70, 0.33, -60, 0.7, -55, 1, 0],
      ...BOTH_ARMS,
      wield: held(1, 0.12, 0.88),
      lean: [0, 0, 0.17, -12, 0.22, -13, 0.32, 9, 0.66, 6, 1, 0],
      bend: [0, 0, 0.2, -9, 0.33, 7, 0.66, 3, 1, 0],
      step: [0, 0, 0.2, -34, 0.33, -8, 0.7, -8, 1, 0],
      nod: held(-12),
      leg: [0, 0, 0.18, -46, 0.23, -46, 0.32, -10, 1, 0],
      farLeg: [0, 0, 0.24, 0, 0.35, 48, 0.66, 42, 0.9, 0, 1, 0],
      brow: held(18, 0.1, 0.6),
      mouth: [0, 0, 0.22, 0, 0.3, 0.9, 0.7, 0.6, 1, 0],
    },
    marks: { missile: [0.04, 1] },
  },
  "sleep": {
    keys: {
      stretch: [0, 0, 0.22, 0.1, 0.34, 0.1, 0.58, -0.08, 0.75, 0, 1, 0],
      nod: held(-16, 0.2, 0.36),
      bend: held(-7, 0.2, 0.36),
      aim: held(150),
      reach: [0, 0, 0.18, 1, 0.36, 1, 0.6, 0, 1, 0],
      farAim: held(-150),
      farReach: [0, 0, 0.18, 1, 0.36, 1, 0.6, 0, 1, 0],
      mouth: [0, 0, 0.2, 1.5, 0.36, 1.5, 0.5, 0, 1, 0],
      frown: held(1, 0.05, 0.5),
      lids: [0, 0, 0.12, 1, 1, 1],
    },
  },
  "think": {
    keys: {
      lean: held(-3),
      bend: held(-6),
      nod: held(-15),
      aim: held(158),
      reach: held(1),
      brow: held(10),
      browLift: held(8),
      mouth: held(0.22),
      frown: held(1, 0.05, 0.95),
    },
    beats: { aim: swing(14, -5, 4), leg: swing(10, -14, 0) },
    eyes: "half",
    marks: { pondering: [0.1, 1] },
  },
};
