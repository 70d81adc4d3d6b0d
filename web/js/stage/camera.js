/**
 * Point the camera: turn the timeline's shot into the part of the theatre that the frame shows.
 * `stage_server/timeline/shots.py` chooses the shots, which are the same for every shape of frame.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Pose, ShotClip } from "theater/shared.js"
 * @import { Box, Moment } from "theater/stage/display.js"
 * @import { Frame } from "theater/stage/frame.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @typedef {"whole" | "medium" | "close" | "gallery"} Lens
 *   How much is seen: the whole theatre, puppets from head to foot, faces, or the court in their gallery.
 * @typedef {{zoom: number, left: number, top: number, sky: number}} View
 *   The corner of what is seen, in the theatre's units, and how much it is enlarged. No face is above the line `sky`.
 */
import { clamp, mix, smooth } from "theater/maths.js";
import { progress } from "theater/timeline.js";
import { HEIGHT, onBoards, WIDTH } from "theater/stage/display.js";
import { isNarrow } from "theater/stage/frame.js";
import { GALLERY_BROW, galleryX } from "theater/stage/gallery.js";
import { faceOf, feetOf } from "theater/stage/rig.js";

/** The shot before any other. @type {ShotClip} */
const OPENING = { track: "shot", t: 0, dur: 0, kind: "wide", role: "", other: "", heckler: "", forced: false };
/** How many times larger a close-up is than a medium shot. */
const CLOSER = 1.6;
/** How many times larger a two-shot is than a medium shot, if the two stand within `SIDE_BY_SIDE` of each other. */
const [TIGHTER, SIDE_BY_SIDE] = [1.3, 440];
/** How large a push begins, as a share of the close-up at which it ends. */
const PUSH_FROM = 0.8;
/** In the theatre: the line that no face rises above, and the foot of a medium shot, just under the footlights. */
const [ABOVE_FACES, UNDER_FEET] = [368, 890];
/** How far a face moves as its owner talks and listens. */
const SWAY = 40;
/** The farthest that a face may be below the sky in its own close-up. */
const MOST_OVERSHADOWED = 125;
/** Half the width of a puppet, with a little air. */
const ELBOW_ROOM = 150;
/** The farthest that the camera pans to meet someone who enters. */
const LONGEST_PAN = 300;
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
function zoomOf({ width, height }, lens) {
  const least = height / HEIGHT;
  const medium = Math.max(least, clamp(width / 1280, 1.3, 1.5));
  return { whole: least, medium, close: medium * CLOSER, gallery: Math.max(least, medium) }[lens];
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

/**
 * Find the box round the face of a puppet that stands still, or lies dead, in the theatre's units.
 * @param {Moment} moment
 * @param {Omit<Pose, "on">} pose
 * @returns {Box}
 */
export function faceAtRest({ art }, { puppet, x, y, facing, dead }) {
  const [cutout, spot, side] = [art.puppet(puppet), onBoards(x, y), facing === "L" ? -1 : 1];
  const [face, feet] = [faceOf(cutout), feetOf(cutout)];
  const [width, height, tall] = [face.width, face.height, feet[1] - face.y].map((length) => length * spot.size);
  if (dead) return { x: spot.x - side * tall * 0.36 - height / 2, y: spot.y - 150, width: height, height: width };
  const ahead = (face.x + face.width / 2 - feet[0]) * spot.size;
  return { x: spot.x + side * ahead - width / 2, y: spot.y - tall, width, height };
}

/**
 * Find where to aim at a role, across the theatre. The camera follows a walk, but lets an exit go out of the picture.
 * @param {Moment} moment
 * @param {string} role
 * @param {boolean} settled Whether to skip to the end of the walk.
 */
function aimAt({ timeline, t }, role, settled) {
  const clip = timeline.at(t, "body", role);
  if (!clip) return WIDTH / 2;
  const [from, to] = [clip.start, clip.end].map(({ x, y }) => onBoards(x, y).x);
  if (!clip.end.on) return clip.start.on ? from : WIDTH / 2;
  const start = clip.start.on ? from : clamp(from, to - LONGEST_PAN, to + LONGEST_PAN);
  return mix(start, to, settled ? 1 : smooth(progress(clip, t)));
}

/** List who is on stage as a shot begins, and where each is going to stand. @param {Moment} moment @param {number} t */
function posesAt({ timeline }, t) {
  return new Map(
    Object.keys(timeline.play.roles).flatMap((role) => {
      const pose = timeline.at(t, "body", role)?.end;
      return pose?.on ? [/** @type {const} */ ([role, pose])] : [];
    }),
  );
}

/** Find how far apart two puppets stand, across the theatre. @param {Pose} one @param {Pose} other */
const distance = (one, other) => Math.abs(onBoards(one.x, one.y).x - onBoards(other.x, other.y).x);

/** Find how far down the frame the top of a face goes in a close-up, to leave room for a bubble. @param {Frame} frame */
const headroom = (frame) => Math.round(frame.height * (isNarrow(frame) ? 0.43 : 0.36));

/**
 * Frame puppets from head to foot: the shot's subject, and whoever they are with if there is room for both.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {boolean} settled
 * @returns {View}
 */
function mediumView(moment, shot, settled) {
  const { frame } = moment;
  const zoom = zoomOf(frame, "medium");
  const [across, poses] = [frame.width / zoom, posesAt(moment, shot.t)];
  /** @type {(role: string) => number} */
  const placeOf = (role) => aimAt({ ...moment, t: shot.t }, role, true);
  /** @type {(role: string) => number} */
  const gapTo = (role) => Math.abs(placeOf(role) - placeOf(shot.role));
  const neighbours = [...poses.keys()].filter((role) => role !== shot.role).sort((a, b) => gapTo(a) - gapTo(b));
  const companion = poses.has(shot.role) &&
    [shot.other, ...neighbours].find((role) => poses.has(role) && gapTo(role) <= across - 2 * ELBOW_ROOM);
  const subject = aimAt(moment, shot.role, settled);
  const pose = poses.get(shot.role);
  // Someone alone gets a little more room in front than behind.
  const lead = pose && !pose.dead ? (pose.facing === "L" ? -1 : 1) * across * 0.07 : 0;
  const reach = across / 2 - ELBOW_ROOM;
  const between = companion ? (subject + placeOf(companion)) / 2 : subject + lead;
  const middle = clamp(between, subject - reach, subject + reach);
  return { zoom, left: middle - across / 2, top: UNDER_FEET - frame.height / zoom, sky: ABOVE_FACES };
}

/**
 * Frame the faces of some who stand still, at a zoom. Whoever is tallest in the picture decides its top.
 * @param {Moment} moment
 * @param {Map<string, Pose>} poses
 * @param {number} middle
 * @param {number} zoom
 * @returns {View}
 */
function faceView(moment, poses, middle, zoom) {
  const across = moment.frame.width / zoom;
  const left = clamp(middle - across / 2, 0, WIDTH - across);
  const seen = [...poses.values()].map((pose) => faceAtRest(moment, pose))
    .filter((face) => face.x + face.width + SWAY > left && face.x - SWAY < left + across);
  const highest = Math.min(...seen.map((face) => face.y));
  return { zoom, left, top: highest - headroom(moment.frame) / zoom, sky: highest - SWAY };
}

/**
 * Frame one face, with room in front of it. During a push the face stays where it is, and all else grows round it.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {boolean} settled
 * @returns {View | undefined} Nothing if the subject is not on stage, or would be lost under a taller neighbour.
 */
function closeView(moment, shot, settled) {
  // A cut can hold a close-up while its puppet walks about.
  const poses = posesAt(moment, shot.forced ? moment.t : shot.t);
  const pose = poses.get(shot.role);
  if (!pose) return undefined;
  const { frame } = moment;
  const [face, zoom] = [faceAtRest(moment, pose), zoomOf(frame, "close")];
  const x = face.x + face.width / 2 + aimAt(moment, shot.role, settled) - onBoards(pose.x, pose.y).x;
  const across = frame.width / zoom;
  // Room in front is for someone alone. In a crowd it would give the middle of the picture to a neighbour.
  const isAlone = [...poses.values()].every((other) => other === pose || distance(other, pose) > across * 0.75);
  const lead = (pose.facing === "L" ? -1 : 1) * across * (isAlone && !isNarrow(frame) ? 0.13 : 0.02);
  const view = faceView(moment, poses, x + lead, zoom);
  if (!shot.forced && face.y - view.sky > MOST_OVERSHADOWED) return undefined;
  const share = moment.calm || settled ? 1 : mix(PUSH_FROM, 1, smooth(progress(shot, moment.t)));
  return { ...view, zoom: zoom * share, left: mix(x, view.left, 1 / share), top: mix(view.sky, view.top, 1 / share) };
}

/**
 * Frame two who stand side by side from the knees up, if the frame is broad enough.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @returns {View | undefined}
 */
function tightView(moment, shot) {
  const poses = posesAt(moment, shot.t);
  const [first, second] = [poses.get(shot.role), poses.get(shot.other)];
  if (shot.kind !== "two" || isNarrow(moment.frame) || !first || !second || first.dead || second.dead) return undefined;
  if (distance(first, second) > SIDE_BY_SIDE) return undefined;
  const [one, other] = [first, second].map(({ x, y }) => onBoards(x, y).x);
  const view = faceView(moment, poses, (one + other) / 2, zoomOf(moment.frame, "medium") * TIGHTER);
  return [first, second].some((pose) => faceAtRest(moment, pose).y - view.sky > MOST_OVERSHADOWED) ? undefined : view;
}

/**
 * Find what a shot sees at this moment. It never looks past the edge of the theatre.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {boolean} [settled] Whether to skip to the end of any pan or push.
 * @returns {View}
 */
export function viewOf(moment, shot, settled = false) {
  const { frame, timeline } = moment;
  const lens = lensFor(frame, shot);
  const zoom = zoomOf(frame, lens);
  /** @type {Record<Lens, () => View>} */
  const views = {
    whole: () => ({ zoom, left: (WIDTH - frame.width / zoom) / 2, top: 0, sky: ABOVE_FACES }),
    medium: () => tightView(moment, shot) ?? mediumView(moment, shot, settled),
    close: () => closeView(moment, shot, settled) ?? mediumView(moment, shot, settled),
    gallery: () => ({
      zoom,
      left: galleryX(timeline.play, shot.heckler) - frame.width / zoom / 2,
      top: GALLERY_BROW - (headroom(frame) + 60) / zoom,
      sky: GALLERY_BROW - 70,
    }),
  };
  return insideTheatre(frame, views[lens]());
}

/** Move a view as little as is needed to keep it inside the theatre. @param {Frame} frame @param {View} view */
function insideTheatre({ width, height }, view) {
  const { zoom, left, top } = view;
  return { ...view, left: clamp(left, 0, WIDTH - width / zoom), top: clamp(top, 0, HEIGHT - height / zoom) };
}

/**
 * Move a view as little as is needed to keep a face in it, however its owner bows, staggers or falls.
 * @param {Frame} frame
 * @param {View} view
 * @param {Figure} figure
 */
export function keepingInView(frame, view, { face: [x, y], head }) {
  const reach = Math.hypot(x - head[0], y - head[1]) * 1.45;
  const [across, down] = [frame.width / view.zoom, frame.floor / view.zoom];
  const left = clamp(view.left, x + reach - across, x - reach);
  return insideTheatre(frame, { ...view, left, top: Math.max(view.top, y + reach - down) });
}

/** Make the matrix from the theatre's units to the frame's. @param {View} view @returns {Matrix} */
export const matrixOf = ({ zoom, left, top }) => [zoom, 0, 0, zoom, -Math.floor(left * zoom), -Math.floor(top * zoom)];
