/**
 * Draw a blackout: the dark, and the eyes that blink in it.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Box, Item, Moment, Shape, Stroke } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @import { Stance } from "theater/stage/stance.js"
 * @typedef {{role: string, stance: Stance, figure: Figure}} Performer
 * @typedef {"open" | "cross" | "woeful" | "shut"} EyeKind
 */
import { chain, clamp, hash, overshoot, scale, shift, smooth } from "theater/maths.js";
import { pieceOf } from "theater/stage/builds.js";
import { WIDTH } from "theater/stage/display.js";
import { faceOf } from "theater/stage/rig.js";
import { coverOver } from "theater/stage/shapes.js";
import { curtainOpenness } from "theater/stage/theatre.js";

/** The seconds that the lights take to go out. */
const SNAP = 0.07;
/** The colour of the dark. It is blue, since plain black would pass for a lost picture. */
const NIGHT = "#0b0a22";
/** How much of the stage the dark hides, and then how much of the whole theatre. */
const [OVER_THE_STAGE, OVER_THE_HOUSE] = [0.76, 0.62];
/** When the eyes first open, and when they blink at finding nothing to see, in seconds after the lights go out. */
const [OPENING, FIRST_BLINKS] = [0.25, [0.75, 1.02]];
/** The seconds that a blink lasts, and that eyes with nobody to listen to look each way. */
const [BLINK, GLANCE] = [0.13, 0.7];
/** How far from the middle of the theatre eyes go behind the side curtains. */
const IN_THE_WINGS = 690;
/** Half the width of an eye as it is drawn, and the least and the most that it may be on stage. */
const [RADIUS, SMALLEST, LARGEST] = [20, 15, 27];
const WHITE = "#fff8e2";

/** Make a shape that fits in an eye's box. @type {(stroke: Partial<Stroke> & {path: string}) => Shape} */
const eyeShape = (stroke) => ({
  box: { x: -26, y: -32, width: 52, height: 64 },
  strokes: [{ fill: WHITE, stroke: "none", width: 0, ...stroke }],
});
/** The white of an eye whose nose is to its right. @type {Record<EyeKind, Shape>} */
const WHITES = {
  open: eyeShape({ path: "M1-27C13-27 20-14 20 2S12 26 0 26-20 17-20 2-11-27 1-27Z" }),
  cross: eyeShape({ path: "M-17-17 20-2C21 16 12 26 0 26S-25 13-17-17Z" }),
  woeful: eyeShape({ path: "M-20-3 14-23C26 6 16 26 0 26-13 26-21 15-20-3Z" }),
  shut: eyeShape({ path: "M-17 5Q0 19 17 5", fill: "none", stroke: WHITE, width: 6 }),
};
const PUPIL = eyeShape({ path: "M0-10C5-10 8-5 8 0S5 10 0 10-8 5-8 0-5-10 0-10Z", fill: NIGHT });

/** Find how dark it is, from 0 to 1. @param {Moment} moment */
export function darkness({ timeline, t }) {
  const clip = timeline.at(t, "lights");
  if (!clip) return 0;
  const done = clip.dur ? smooth((t - clip.t) / (clip.dark ? SNAP : clip.dur)) : 1;
  return clip.dark ? done : 1 - done;
}

/** Make the dark that lies behind the curtain. @param {Moment} moment */
export const darkStageAt = (moment) => coverOver(moment.frame, "dark/stage", NIGHT, darkness(moment) * OVER_THE_STAGE);

/** Make the dark that lies over the whole theatre. It lifts as the curtain closes. @param {Moment} moment */
export const darkHouseAt = (moment) =>
  coverOver(moment.frame, "dark/house", NIGHT, darkness(moment) * curtainOpenness(moment) * OVER_THE_HOUSE);

/** Find the box round a cutout's eyes: that of its lids, or else a guess. @param {Cutout} cutout @returns {Box} */
function eyesOf(cutout) {
  const { x, y, width, height } = faceOf(cutout);
  const guess = { x: x + width * 0.25, y: y + height * 0.3, width: width * 0.55, height: width * 0.25 };
  return pieceOf(cutout, "lids")?.sprite ?? guess;
}

/**
 * Choose how a puppet's eyes look, `age` seconds after the lights went out.
 * @param {Stance} stance
 * @param {number} age
 * @returns {EyeKind}
 */
function kindOfEyes({ joints, eyes }, age) {
  const isBlinking = FIRST_BLINKS.some((at) => age >= at && age < at + BLINK);
  if (isBlinking || (eyes ? eyes === "glad" || eyes === "screwed" : joints.lids > 0.5)) return "shut";
  if (Math.abs(joints.brow) < 10) return "open";
  return joints.brow > 0 ? "cross" : "woeful";
}

/**
 * Find which way a puppet looks, as 1 for ahead and -1 for behind: at whoever speaks, or else from side to side.
 * @param {Moment} moment
 * @param {Performer} performer
 */
function gazeOf({ timeline, t, idle, calm }, { role, stance }) {
  const words = timeline.at(t, "words");
  if (!words || t >= words.t + words.dur) return calm || Math.floor(idle / GLANCE + hash(role) * 2) % 2 ? 1 : -1;
  return stance.speaking ? 1 : Math.sign((words.x - stance.x) * stance.facing);
}

/**
 * Make the items of the eyes in the dark, in the theatre's units. They are drawn over the curtain, so they close when
 * it moves.
 * @param {Moment} moment
 * @param {Performer[]} cast
 * @returns {Item[]}
 */
export function eyesAt(moment, cast) {
  const clip = moment.timeline.at(moment.t, "lights");
  if (!clip?.dark || curtainOpenness(moment) < 1) return [];
  return cast.flatMap((performer) => {
    const { role, stance, figure } = performer;
    const head = figure.items.find(({ face }) => face);
    const age = clip.dur ? moment.t - clip.t - hash(role) * 0.15 : Infinity;
    const opacity = clamp((IN_THE_WINGS - Math.abs(figure.face[0] - WIDTH / 2)) / 30);
    if (!head || !opacity || age <= OPENING || stance.joints.lids > 1.5) return [];
    const box = eyesOf(moment.art.puppet(stance.puppet));
    const [kind, gaze] = [kindOfEyes(stance, age), gazeOf(moment, performer)];
    const size = clamp(box.width / 3.5, SMALLEST, LARGEST) / RADIUS;
    const wide = moment.calm ? 1 : overshoot((age - OPENING) / 0.14) * (1 + stance.joints.mouth * 0.14);
    const between = chain(head.matrix, shift(box.x + box.width / 2, box.y + box.height / 2), scale(size, size * wide));
    /** @type {(key: string, shape: Shape, matrix: Matrix) => Item} */
    const item = (key, shape, matrix) => ({ key: `eyes/${role}/${key}`, shape, matrix, opacity, drawnAt: 1.5 });
    const isOneEyed = box.width < box.height * 1.15;
    return (isOneEyed ? [0] : [-1, 1]).flatMap((side) => {
      const eye = chain(between, shift(side * (RADIUS + 2), 0), scale(side ? 1 - (side + 1) * 0.04 : 1.6));
      return [
        item(`${side}`, WHITES[kind], chain(eye, scale(side > 0 ? -1 : 1, 1))),
        ...kind === "shut" ? [] : [item(`${side}/pupil`, PUPIL, chain(eye, shift(gaze * 8, 6)))],
      ];
    });
  });
}
