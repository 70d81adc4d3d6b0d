/**
 * Find which shot is on, and how much of the theatre it shows in a frame of a given shape.
 * `stage_server/timeline/shots.py` chooses the shots, which are the same for every shape.
 *
 * @import { ShotClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Frame } from "theater/stage/frame.js"
 * @typedef {"whole" | "medium" | "close" | "gallery"} Lens
 *   How much is seen: the whole theatre, puppets from head to foot, faces, or the court in their gallery.
 */
import { clamp } from "theater/maths.js";
import { HEIGHT } from "theater/stage/display.js";
import { isNarrow } from "theater/stage/frame.js";

/** The shot before any other. @type {ShotClip} */
const OPENING = { track: "shot", t: 0, dur: 0, kind: "wide", role: "", other: "", heckler: "", forced: false };
/** How many times larger a close-up is than a medium shot. */
const CLOSER = 1.6;
/** The width of the opening between the curtains. A frame that can hold it has a true wide shot. */
const OPENING_WIDTH = 1400;

/** Find the shot that is on at time `t`, as the viewer has chosen to see it. @param {Moment} moment */
export function shotAt({ timeline, presentation, t: now }, t = now) {
  const shot = timeline.at(t, "shot") ?? OPENING;
  return presentation.camera === "auto" ? shot : { ...shot, kind: OPENING.kind, dur: 0 };
}

/** Choose the lens for a shot. @param {Frame} frame @param {ShotClip} shot @returns {Lens} */
export function lensFor(frame, { kind, heckler }) {
  if (kind === "heckler" || (heckler && isNarrow(frame))) return "gallery";
  if (kind === "close" || kind === "reaction") return "close";
  return kind === "wide" && frame.width >= OPENING_WIDTH && frame.height === HEIGHT ? "whole" : "medium";
}

/** Find how much a lens enlarges the theatre. @param {Frame} frame @param {Lens} lens */
export function zoomOf(frame, lens) {
  const { width, height } = frame;
  const least = height / HEIGHT;
  const medium = Math.max(least, clamp(width / 1280, 1.3, 1.5));
  // A broad frame holds all three of the court, so that nobody jumps when one answers another. Any other holds one.
  const gallery = Math.max(least, isNarrow(frame) ? Math.min(width / 700, 1.6) : width / 1480);
  return { whole: least, medium, close: medium * CLOSER, gallery }[lens];
}

/**
 * Find how large the art is shown in a frame: `zoom` in the widest shot, and `closeness` times that in the closest.
 * @param {Frame} frame
 */
export function artScale(frame) {
  const zoom = zoomOf(frame, lensFor(frame, OPENING));
  return { zoom, closeness: zoomOf(frame, "close") / zoom };
}

/** Say whether a shot needs the art that is cut out for close-ups. @param {Frame} frame @param {ShotClip} shot */
export const isNear = (frame, shot) => lensFor(frame, shot) !== lensFor(frame, OPENING);
