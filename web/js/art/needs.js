/**
 * Work out which pictures a stretch of a take needs. Cutting out a puppet is slow, so no others are cut out.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @typedef {{puppets: string[], backdrops: (string | null)[]}} Needs
 */

/**
 * List the puppets that are seen or heard between two times, and the backdrops.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 * @returns {Needs}
 */
export function needsOf(timeline, from, to) {
  /** @type {<C extends {t: number}>(clips: C[]) => C[]} */
  const within = (clips) => clips.filter((clip, i) => clip.t <= to && !(clips[i + 1]?.t < from - 1));
  const bodies = Object.keys(timeline.play.roles).flatMap((role) => within(timeline.track("body", role)));
  const present = bodies.filter(({ start, end, t, dur }) => end.on || start.on && t + dur >= from);
  return {
    puppets: [
      ...present.flatMap(({ start, end }) => [start.puppet, end.puppet]),
      ...within(timeline.track("words")).map(({ puppet }) => puppet),
    ],
    backdrops: within(timeline.track("scene")).map(({ backdrop }) => backdrop),
  };
}
