/**
 * Bring two puppets' hands together, so that a prop passes from one to the other without flying.
 *
 * @import { PropClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Stance } from "theater/stage/stance.js"
 */
import { clamp, during, mix } from "theater/maths.js";
import { widthOfStep } from "theater/stage/display.js";
import { gripOf, heldScale, propClipAt } from "theater/stage/holding.js";
import { blend } from "theater/stage/keyframes.js";
import { isDown, restingStance } from "theater/stage/postures.js";
import { figureOf } from "theater/stage/rig.js";

/** The seconds for which the two reach out before the prop's clip, and go back after it. */
const [REACHING, PARTING] = [0.2, 0.3];
/** The aims that the leading arms try, to be level with each other. The first is the best. */
const AIMS = [50, 30, 70, 90, 110];
const OFFERING = { reach: 1, broad: 1, bend: 3, lean: 0, step: 0 };

/**
 * Find how the giver and the taker of a prop would stand, face to face. Nothing unless both are there and awake.
 * @param {Moment} moment
 * @param {PropClip} clip
 */
export function partiesTo({ timeline, t }, { start, end, dur }) {
  if (!dur || !start.holder || !end.holder || start.holder === end.holder) return undefined;
  const [giver, taker] = [start.holder, end.holder].map((role) => {
    const own = timeline.at(t, "body", role);
    return own?.end.on && !own.end.dead ? restingStance(own, t) : undefined;
  });
  if (!giver || !taker || isDown(giver.joints) || isDown(taker.joints)) return undefined;
  const facing = giver.x < taker.x ? 1 : -1;
  return [{ ...giver, facing }, { ...taker, facing: -facing }];
}

/**
 * Find the aim of each of two arms that brings their hands most nearly level, and where each hand then is.
 * @param {Moment} moment
 * @param {Stance[]} parties
 */
function meeting(moment, parties) {
  const [ones, others] = parties.map((stance) =>
    AIMS.map((aim, rank) => {
      const { hand } = figureOf(moment, { ...stance, joints: { ...stance.joints, ...OFFERING, aim } });
      return { aim, hand, rank };
    })
  );
  /** @param {typeof ones} pair */
  const cost = ([one, other]) => Math.abs(one.hand[1] - other.hand[1]) + (one.rank + other.rank) * 9;
  return ones.flatMap((one) => others.map((other) => [one, other])).reduce((a, b) => cost(b) < cost(a) ? b : a);
}

/**
 * Have a puppet that gives or takes a prop turn, step and reach until the prop spans the two hands.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 */
export function handOver(stance, moment, role) {
  for (const id of Object.keys(moment.timeline.play.props)) {
    const clip = propClipAt({ ...moment, t: moment.t + REACHING }, id);
    const index = [clip.start.holder, clip.end.holder].indexOf(role);
    const share = during(moment.t, clip.t - REACHING, clip.t + clip.dur + PARTING, REACHING + clip.dur * 0.3);
    const parties = index >= 0 && share ? partiesTo(moment, clip) : undefined;
    if (!parties) continue;
    const [cutout, hands] = [moment.art.prop(id, clip.start.state), meeting(moment, parties)];
    const [own, other, { facing }] = [hands[index], hands[1 - index], parties[index]];
    const span = cutout.marks.hangs ? clamp(cutout.width - 2 * gripOf(cutout)[0], 0, 170) * heldScale(cutout) : 0;
    const across = (other.hand[0] - own.hand[0] - facing * span * 0.9) / 2;
    stance.x += across / widthOfStep(stance.y) * share;
    stance.facing = mix(stance.facing, facing, clamp(share * 2));
    if (!stance.joints.reach) stance.joints.aim = own.aim;
    blend(stance.joints, { ...OFFERING, aim: own.aim, lift: Math.max(own.hand[1] - other.hand[1] - 12, 0) }, share);
  }
}
