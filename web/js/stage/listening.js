/**
 * Lay over a puppet's stance the face that it makes at what it hears. Python has chosen the face and its time.
 *
 * @import { ExpressionClip } from "theater/shared.js"
 * @import { Stance } from "theater/stage/stance.js"
 * @import { Moment } from "theater/stage/display.js"
 */
import { smooth } from "theater/maths.js";
import { begun } from "theater/timeline.js";
import { pieceOf } from "theater/stage/builds.js";
import { inSteps, signOf } from "theater/stage/display.js";
import { FACES, FLIGHT, REELING, TWITCHING } from "theater/stage/expressions.js";
import { blend, move } from "theater/stage/keyframes.js";
import { isDown } from "theater/stage/postures.js";

/** The seconds in which a face comes or goes. */
const EASE = 0.2;
/** For how many seconds of its reply a heckled puppet keeps its face, so that a cut to it finds the face there. */
const SMARTING = 1;
/** How many times more a puppet leans and stretches if it has no face to move. */
const BROADER = 1.6;

/**
 * Add to a stance its role's expression, and what is left of the one before.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 * @param {number} free How far the puppet's own movement leaves it alone, from 0 to 1.
 */
export function listen(stance, moment, role, free) {
  const { timeline, t } = moment;
  const clips = timeline.track("expression", role);
  const count = begun(clips, t);
  const latest = clips.slice(Math.max(count - 2, 0), count);
  const facing = stance.facing;
  latest.forEach((clip, index) => {
    const left = Math.min(endOf(clip, moment, role), (latest[index + 1]?.t ?? Infinity) + EASE) - t;
    if (left <= 0) return;
    const age = clip.struck ? t - clip.t : Math.max(inSteps(t) - clip.t, 0);
    const share = smooth(left / EASE) * free;
    const isAwake = !isDown(stance.joints);
    if (clip.look && isAwake) stance.facing += (signOf(clip.look) - facing) * smooth(age / EASE) * share;
    const sinceBlow = age - (clip.struck ? FLIGHT : 0);
    if (clip.struck) takeBlow(stance, moment, clip, sinceBlow, left, share);
    if (sinceBlow >= 0 && isAwake) makeFace(stance, moment, clip, sinceBlow, left, share);
  });
}

/**
 * Find when an expression is over: at its end, or soon after its puppet is seen to speak or move, or the picture jumps.
 * @param {ExpressionClip} clip
 * @param {Moment} moment
 * @param {string} role
 */
function endOf(clip, { timeline, t }, role) {
  /** @type {<C extends {t: number}>(clips: C[]) => C[]} */
  const since = (clips) => clips.slice(begun(clips, clip.t - 1e-4), begun(clips, t));
  const spoken = [timeline.at(clip.t, "words"), ...since(timeline.track("words"))]
    .find((words) => words?.role === role && words.t + words.dur > clip.t);
  const moved = since(timeline.track("body", role)).find(({ kind }) => kind !== "turn");
  const [splice] = since(timeline.track("splice"));
  return Math.min(
    clip.t + clip.dur,
    spoken ? spoken.t + EASE + (clip.struck ? SMARTING : 0) : Infinity,
    moved ? moved.t + (moved.kind === "cut" ? 0 : EASE) : Infinity,
    splice ? splice.t + splice.dur / 2 : Infinity,
  );
}

/**
 * Add the heckle that flies at a puppet, and the jolt that it gives. One that is taken as praise comes as a rose.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {ExpressionClip} clip
 * @param {number} age Seconds since it hit. Below 0 it is on its way.
 * @param {number} left Seconds until the expression is over.
 * @param {number} share
 */
function takeBlow({ joints, marks }, { calm }, clip, age, left, share) {
  const isPraise = clip.kind === "beam";
  if (!calm) marks.push({ name: isPraise ? "tribute" : "dart", age, left, from: signOf(clip.look) });
  if (isPraise || age < 0) return;
  marks.push({ name: "thwack", age, left: Math.min(left, 0.34 - age), from: signOf(clip.look) });
  marks.push({ name: "star", age, left: Math.min(left, 1.2 - age) });
  if (!calm) move(joints, isDown(joints) ? TWITCHING : REELING, age, share);
}

/**
 * Set a stance's joints, eyes and mark to those of an expression that began `age` seconds ago.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {ExpressionClip} clip
 * @param {number} age
 * @param {number} left
 * @param {number} share
 */
function makeFace(stance, { art, calm }, clip, age, left, share) {
  const { held, moves, eyes, mark, mild } = FACES[clip.kind];
  const weight = smooth(age / (clip.struck ? EASE / 2 : EASE)) * share;
  const hasFace = pieceOf(art.puppet(stance.puppet), "lids");
  const joints = { ...stance.joints, lids: 0, frown: 0 };
  if (!joints.reach) stance.joints.aim = held.aim ?? 0;
  if (!joints.farReach) stance.joints.farAim = held.farAim ?? 0;
  Object.assign(joints, held);
  if (!calm) move(joints, moves, age, 1);
  if (!hasFace) {
    joints.lean = (joints.lean + joints.nod / 4) * BROADER;
    joints.stretch *= BROADER;
  }
  if (stance.speaking) joints.mouth = stance.joints.mouth;
  blend(stance.joints, joints, weight);
  if (weight > 0.5) stance.eyes = eyes;
  if (mark && (!mild || !hasFace || clip.struck)) {
    if (weight > 0.5) stance.marks = stance.marks.filter((sign) => !sign.mood);
    stance.marks.push({ name: mark, age, left: Math.min(left, share * EASE) });
  }
}
