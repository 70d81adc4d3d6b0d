/**
 * Say where a prop is, what a role holds, and how.
 *
 * @import { PropClip } from "theater/shared.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Moment } from "theater/stage/display.js"
 */
import { mix, smooth, TAU } from "theater/maths.js";
import { progress } from "theater/timeline.js";

/** The height to which a taller prop is shrunk while it is held. */
const HAND_SIZED = 310;

/** Find the point by which a prop is held. @param {Cutout} cutout */
export const gripOf = ({ marks, width, height }) => [marks.grip?.[0] ?? width / 2, marks.grip?.[1] ?? height * 0.6];

/** Find by how much a prop is scaled while it is held. @param {Cutout} cutout */
export const heldScale = ({ height }) => Math.min(HAND_SIZED / height, 1);

/**
 * Measure a prop as a club: the degrees clockwise from upright at which it sticks out of the hand, and how far.
 * @param {Cutout} cutout
 */
export function asClub(cutout) {
  const [x, y] = gripOf(cutout);
  const [across, up] = [cutout.width / 2 - x, y - cutout.height / 2];
  const toEdge = 1 + Math.min(cutout.width / 2 / Math.abs(across), cutout.height / 2 / Math.abs(up), 100);
  const length = Math.max(Math.hypot(across, up) * toEdge - 24, 0) * heldScale(cutout);
  return { angle: Math.atan2(across, up) * 360 / TAU, length };
}

/** Say whether a prop is large, or is drawn sticking out ahead of the hand that holds it. @param {Cutout} cutout */
export const juts = (cutout) => cutout.width / 2 - gripOf(cutout)[0] > 40 || cutout.width > 250;

/** Say whether a prop is a long one that is let hang by the side when it is not in use. @param {Cutout} cutout */
export const trails = (cutout) => juts(cutout) && !cutout.marks.hangs && asClub(cutout).length > 130;

/** Say whether a prop stands up from the hand far enough to reach its holder's face. @param {Cutout} cutout */
export function standsTall(cutout) {
  const { angle, length } = asClub(cutout);
  return Math.abs(angle) < 20 && length > 200;
}

/**
 * Find the clip that a prop is in. Before its first, it is with whoever starts with it.
 * @param {Moment} moment
 * @param {string} id
 * @returns {PropClip}
 */
export function propClipAt({ timeline, t }, id) {
  const owner = timeline.play.props[id].held_by ?? "";
  const holder = Object.keys(timeline.play.roles).find((role) => timeline.play.roles[role].puppets.includes(owner));
  const initial = { holder: holder ?? null, on_boards: false, x: 0, y: 0, state: null };
  return timeline.at(t, "prop", id) ?? { track: "", t: 0, dur: 0, start: initial, end: initial, thrown: false };
}

/**
 * List the props in a role's hand, each with a `share` that is below 1 while it comes or goes.
 * @param {Moment} moment
 * @param {string} role
 */
export function heldBy(moment, role) {
  return Object.keys(moment.timeline.play.props).flatMap((id) => {
    const clip = propClipAt(moment, id);
    const [before, after] = [clip.start, clip.end].map(({ holder }) => Number(holder === role));
    const share = mix(before, after, smooth(progress(clip, moment.t)));
    return share ? [{ id, share, state: clip.end.state }] : [];
  });
}

/**
 * Measure the longest prop in a role's hand as a club. It is 0 for an empty hand.
 * @param {Moment} moment
 * @param {string} role
 */
export const clubLength = (moment, role) =>
  Math.max(0, ...heldBy(moment, role).map(({ id, state }) => asClub(moment.art.prop(id, state)).length));
