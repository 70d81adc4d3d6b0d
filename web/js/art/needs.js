/**
 * Work out which pictures a stretch of a take is sure to need, so that they can be loaded side by side.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @typedef {{puppets: string[], props: {id: string, state: string | null}[], backdrops: (string | null)[], theatre: string[]}} Needs
 */
import { COURT } from "theater/shared.js";

/**
 * List the puppets that are seen between two times, the props, the backdrops and the theatre's own pictures.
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
      ...within(timeline.track("words")).filter(({ off }) => !off).map(({ puppet }) => puppet),
      ...timeline.play.roles[COURT]?.puppets ?? [],
    ],
    props: Object.entries(timeline.play.props).flatMap(([id, { held_by }]) => {
      const place = timeline.at(to, "prop", id)?.end;
      const isSeen = place
        ? place.on_boards || present.some(({ track }) => track === `body/${place.holder}`)
        : present.some(({ end }) => end.puppet === held_by);
      return isSeen ? [{ id, state: place?.state ?? null }] : [];
    }),
    theatre: ["proscenium", "boards", "box", "light", "marks", "house"],
    backdrops: within(timeline.track("scene")).map(({ backdrop }) => backdrop),
  };
}
