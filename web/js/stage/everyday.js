/**
 * The everyday gestures, as keyframes for a puppet that faces right. Each holds one pose that can be read from a still.
 *
 * @import { Animation } from "theater/stage/keyframes.js"
 */
import { CONTACT } from "theater/shared.js";
import { RELEASE } from "theater/timeline.js";
import { held, swing } from "theater/stage/keyframes.js";

/** The aim of a far arm that scratches the head. The rig turns it from there to wherever the head is. */
export const SCRATCHING = -160;

/** The keyframes that give both arms to a gesture. */
const BOTH_ARMS = { reach: held(1, 0.14, 0.86), farReach: held(1, 0.14, 0.86), broad: held(1, 0.12, 0.88) };

/** How a puppet gets off its seat. @type {Animation} */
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
      hunch: [0, 0, 0.16, -0.4, 0.3, 1.9, 0.38, 1.6, 0.68, 1.7, 0.8, -0.5, 1, 0],
      stretch: [0, 0, 0.16, -0.07, 0.3, 0.07, 0.68, 0.06, 0.8, -0.08, 1, 0],
      aim: [0, 15, 0.16, 10, 0.3, 64, 0.38, 56, 0.68, 58, 0.8, 8, 1, 15],
      farAim: [0, -15, 0.16, -10, 0.3, -64, 0.38, -56, 0.68, -58, 0.8, -8, 1, -15],
      nod: held(-14, 0.3, 0.7),
      lean: held(-4, 0.3, 0.7),
      brow: held(-20),
      browLift: held(13, 0.3, 0.7),
      mouth: held(0.3),
      frown: held(1, 0.05, 0.95),
    },
    eyes: "half",
    marks: { shrug: [0.22, 0.86] },
  },
  "nod": {
    keys: { browLift: held(8), mouth: held(0.55), nod: held(4) },
    beats: { nod: swing(6, 20, -26), dip: swing(6, 14, -7), stretch: swing(6, -0.08, 0.06) },
    eyes: "glad",
    marks: { nodding: [0.1, 0.95] },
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
      aim: held(-24),
      reach: held(1),
    },
    beats: {
      glance: [0, 0, 0.1, 0, 0.18, 1, 0.24, 1, 0.32, 0, 0.38, 0, 0.46, 1, 0.54, 1, 0.62, 0, 0.68, 0, 0.76, 1, 0.8, 1]
        .concat(0.88, 0, 1, 0),
      lean: swing(7, 2, -2),
    },
    marks: { shaking: [0.1, 0.95] },
  },
  "wave": {
    keys: {
      aim: [0, 30, 0.16, 132, 0.86, 132, 1, 60],
      reach: BOTH_ARMS.reach,
      broad: BOTH_ARMS.broad,
      hunch: held(0.5),
      step: held(-22),
      lean: held(-5),
      bend: held(-6),
      nod: held(-8),
      stretch: [0, 0, 0.08, -0.05, 0.2, 0.05, 0.8, 0.04, 1, 0],
      farLeg: held(20),
      mouth: held(0.75),
      browLift: held(9),
    },
    beats: { aim: swing(10, -24, 20), lean: swing(10, 2.5, -2.5) },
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
      puddle: [0, 0, 0.25, 0, 0.7, 1, 0.9, 1, 1, 0],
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
      aim: [0, 20, 0.2, -66, 0.29, -76, CONTACT.hit, 96, 0.64, 92, 1, 30],
      farAim: [0, 0, 0.2, -40, 0.29, -44, CONTACT.hit, -58, 0.64, -52, 1, 0],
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
      ...BOTH_ARMS,
      aim: [0, 20, 0.15, -62, 0.21, -72, RELEASE, 100, 0.35, 146, 0.48, 142, 0.62, 30, 1, 20],
      farAim: [0, 0, 0.15, -30, 0.21, -30, 0.33, -58, 0.6, -50, 1, 0],
      wield: held(1, 0.12, 0.88),
      lunge: [0, 0, 0.14, -1, 0.86, -1, 1, 0],
      lean: [0, 0, 0.17, -8, 0.21, -9, 0.31, 3, 0.6, 0, 1, 0],
      bend: [0, 0, 0.19, 12, 0.33, -8, 0.6, -3, 1, 0],
      stretch: [0, 0, 0.19, -0.12, 0.31, 0.09, 0.5, 0.03, 1, 0],
      lift: [0, 0, 0.07, 16, 0.14, 0, 0.26, 0, 0.34, 20, 0.44, 0, 1, 0],
      nod: [0, 0, 0.19, -6, 0.4, -14, 0.62, -4, 1, 0],
      leg: [0, 0, 0.16, -30, 0.22, -30, 0.32, -8, 1, 0],
      farLeg: [0, 0, 0.24, 0, 0.35, 48, 0.55, 42, 0.7, 0, 1, 0],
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
      aim: held(-30),
      reach: held(1),
      farAim: held(SCRATCHING),
      farReach: held(1),
      scratch: held(1),
      brow: held(10),
      browLift: held(8),
      mouth: held(0.22),
      frown: held(1, 0.05, 0.95),
    },
    beats: { farAim: swing(18, -6, 5), leg: swing(10, -14, 0) },
    marks: { pondering: [0.1, 1] },
  },
};

/** A hit with something in the hand, which is raised behind the head and brought down. @type {Animation} */
export const CLUBBING = {
  ...EVERYDAY.hit,
  keys: {
    ...EVERYDAY.hit.keys,
    aim: [0, 30, 0.2, 150, 0.29, 156, CONTACT.hit, 96, 0.64, 92, 1, 30],
    cocked: [0, 0, 0.12, 1, 0.31, 1, CONTACT.hit, 0, 1, 0],
  },
};

/** A hit at nobody, which comes straight down as on a table. @type {Animation} */
export const BANGING = {
  keys: {
    ...CLUBBING.keys,
    lunge: [0, 0, 1, 0],
    aim: [0, 30, 0.2, 150, 0.29, 156, CONTACT.hit, 32, 0.41, 46, 0.46, 32, 0.72, 32, 1, 20],
    lean: [0, 0, 0.22, -6, 0.29, -8, CONTACT.hit, 2, 0.7, 2, 1, 0],
    stretch: [0, 0, 0.26, 0.09, CONTACT.hit, -0.14, 0.46, -0.08, 0.7, -0.08, 1, 0],
    lift: [0, 0, 0.2, 0, 0.3, 26, CONTACT.hit, 0, 1, 0],
    leg: [0, 0, 0.22, -30, 0.3, -30, CONTACT.hit, 0, 1, 0],
    farLeg: [0, 0, 1, 0],
    step: held(-24, 0.2, 0.75),
    quake: [0, 0, CONTACT.hit - 0.005, 0, CONTACT.hit, 0.45, 0.5, 0, 1, 0],
  },
};
