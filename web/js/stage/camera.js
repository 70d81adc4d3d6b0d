/**
 * Point the camera: turn the timeline's shot into the part of the theatre that the frame shows.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Pose, ShotClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Frame } from "theater/stage/frame.js"
 * @import { Lens } from "theater/stage/lenses.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @typedef {{zoom: number, left: number, top: number, sky: number}} View
 *   The corner of what is seen, in the theatre's units, and how much it is enlarged. No face is above the line `sky`.
 */
import { clamp, mix, smooth } from "theater/maths.js";
import { progress } from "theater/timeline.js";
import { nearnessFor, sizeOf } from "theater/art/sizes.js";
import {
  ABOVE_FACES,
  aimAt,
  distance,
  faceAtRest,
  groupIn,
  LEAST_ROOM,
  moveOffNeighbours,
  pairing,
  panToDeath,
  posesAt,
  skyOf,
  subjectOf,
  SWAY,
  upright,
} from "theater/stage/composition.js";
import { HEIGHT, onBoards, signOf, WIDTH } from "theater/stage/display.js";
import { isNarrow } from "theater/stage/frame.js";
import { GALLERY_BROW, galleryMiddle, galleryX } from "theater/stage/gallery.js";
import { lensFor, zoomOf } from "theater/stage/lenses.js";
import { curtainOpenness } from "theater/stage/theatre.js";

/** How many times larger a two-shot is than a medium shot, if the two stand within `SIDE_BY_SIDE` of each other. */
const [TIGHTER, SIDE_BY_SIDE] = [1.3, 440];
/** How large a push begins, as a share of the close-up at which it ends. */
const PUSH_FROM = 0.8;
/** In the theatre: the foot of a medium shot, just under the footlights, and the highest that any shot looks. */
const [UNDER_FEET, HIGHEST] = [890, -600];
/** The room that is kept at each side of a group. */
const BESIDE_A_GROUP = 165;
/** The room that is kept on each side of the middle of someone who stabs themselves or dies. */
const ROOM_TO_DIE = 290;
/** How much more of the picture's width someone alone has in front than behind. */
const LEAD = 0.05;
/** The farthest that a face may be below the sky in its own close-up. */
const MOST_OVERSHADOWED = 125;

/** Find how far down the frame the top of a face goes in a close-up, to leave room for a bubble. @param {Frame} frame */
const headroom = (frame) => Math.round(frame.height * (isNarrow(frame) ? 0.43 : 0.36));

/**
 * Frame a stretch of the stage from head to foot. In a play with very tall puppets it steps back, to leave a bubble as
 * much room as ever.
 * @param {Moment} moment
 * @param {number} middle
 * @param {number} wanted The zoom.
 * @returns {View}
 */
function headToFoot(moment, middle, wanted) {
  const { frame } = moment;
  const [usual, sky, closed] = [zoomOf(frame, "medium"), skyOf(moment), 1 - curtainOpenness(moment)];
  const foot = Math.max(UNDER_FEET, frame.height / usual);
  const roomy = Math.min(wanted, usual * ((foot - ABOVE_FACES) / (foot - sky)));
  // As the curtain falls, the camera comes round to its middle.
  const zoom = mix(Math.max(roomy, frame.width / WIDTH), usual, closed);
  const left = mix(middle, WIDTH / 2, closed) - frame.width / zoom / 2;
  return { zoom, left, top: Math.max(foot - frame.height / zoom, isNarrow(frame) ? HIGHEST : 0), sky };
}

/**
 * Frame everyone who must be seen, from as far back as that takes.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @returns {View | undefined} Nothing if there is no such group.
 */
function groupView(moment, shot) {
  const places = groupIn(moment, shot).flatMap((pose) => {
    const face = faceAtRest(moment, pose);
    return [onBoards(pose.x, pose.y).x, face.x + face.width / 2];
  });
  if (!places.length) return undefined;
  const [left, right] = [Math.min(...places), Math.max(...places)];
  const { frame } = moment;
  const view = headToFoot(moment, (left + right) / 2, frame.width / (right - left + 2 * BESIDE_A_GROUP));
  // Some of the height that stepping back gains goes to the house, so that the top half is not all drape.
  const gained = frame.height / view.zoom - frame.height / headToFoot(moment, 0, Infinity).zoom;
  return { ...view, top: view.top + gained * 0.4 };
}

/**
 * Frame puppets from head to foot: the shot's subject, and whoever they are with if there is room for both.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {boolean} settled
 * @returns {View}
 */
function mediumView(moment, shot, settled) {
  const { frame } = moment;
  const poses = posesAt(moment, shot.t);
  const role = subjectOf(moment, shot, poses);
  const [pose, now] = [poses.get(role), aimAt(moment, role, settled)];
  const { companion, zoom } = pose ? pairing(moment, shot, poses, pose) : { zoom: zoomOf(frame, "medium") };
  let middle = now;
  if (pose) {
    const across = frame.width / zoom;
    const places = [pose, ...companion ? [companion] : []].map(({ x, y }) => onBoards(x, y).x);
    const still = companion ? (places[0] + places[1]) / 2 : places[0] + signOf(pose.facing) * across * LEAD;
    const framed = still + (moveOffNeighbours(moment, poses, { middle: still, across }, places) ?? 0);
    const reach = Math.max(across / 2 - mix(LEAST_ROOM, ROOM_TO_DIE, panToDeath(moment, shot, role, settled)), 0);
    middle = clamp(framed + (now - places[0]) * (companion ? 0.5 : 1), now - reach, now + reach);
  }
  return headToFoot(moment, middle, zoom);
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
  const [face, size] = [faceAtRest(moment, pose), sizeOf(moment.timeline.play, pose.puppet)];
  const zoom = zoomOf(frame, "close") * nearnessFor(size);
  const x = face.x + face.width / 2 + aimAt(moment, shot.role, settled) - onBoards(pose.x, pose.y).x;
  const across = frame.width / zoom;
  const middle = x + signOf(pose.facing) * across * (isNarrow(frame) ? 0 : LEAD);
  const move = shot.forced
    ? 0
    : moveOffNeighbours(moment, poses, { middle, across }, [x - across * 0.1, x + across * 0.1]);
  // A small puppet can have its close-up among the legs of those whose faces are out of the picture.
  const ceiling = size < 1 ? face.y - (headroom(frame) - frame.top) / zoom - SWAY / 2 : -Infinity;
  const inSight = [...poses].filter(([, other]) => {
    const { y, height } = faceAtRest(moment, other);
    return y + height > ceiling;
  });
  const view = faceView(moment, new Map(inSight), middle + (move ?? 0), zoom);
  if (!shot.forced && face.y - view.sky > MOST_OVERSHADOWED) return undefined;
  const share = moment.calm || settled ? 1 : mix(PUSH_FROM, 1, smooth(progress(shot, moment.t)));
  return { ...view, zoom: zoom * share, left: mix(x, view.left, 1 / share), top: mix(view.sky, view.top, 1 / share) };
}

/**
 * Frame two who stand side by side from the knees up, if the frame is broad enough and that cuts no other face.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @returns {View | undefined}
 */
function tightView(moment, shot) {
  const poses = posesAt(moment, shot.t);
  const [first, second] = [poses.get(shot.role), poses.get(shot.other)];
  if (shot.kind !== "two" || isNarrow(moment.frame) || !first || !second) return undefined;
  if ([first, second].some(({ dead, posture }) => dead || posture === "sleep")) return undefined;
  if (distance(first, second) > SIDE_BY_SIDE) return undefined;
  const [one, other] = [first, second].map(({ x, y }) => onBoards(x, y).x);
  const [middle, zoom] = [(one + other) / 2, zoomOf(moment.frame, "medium") * TIGHTER];
  const move = moveOffNeighbours(moment, poses, { middle, across: moment.frame.width / zoom }, [one, other]);
  if (move === undefined) return undefined;
  const view = faceView(moment, poses, middle + move, zoom);
  return [first, second].some((pose) => faceAtRest(moment, pose).y - view.sky > MOST_OVERSHADOWED) ? undefined : view;
}

/**
 * Frame one or two puppets from nearer than usual, if everyone on stage is small.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @returns {View | undefined}
 */
function smallView(moment, shot) {
  const { frame, timeline } = moment;
  const poses = new Map([...posesAt(moment, shot.t)].map(([role, pose]) => [role, upright(pose)]));
  const size = Math.max(...[...poses.values()].map(({ puppet }) => sizeOf(timeline.play, puppet)));
  if (shot.kind === "wide" || !poses.has(shot.role) || size >= 1) return undefined;
  const places = [shot.role, shot.other].flatMap((role) => poses.get(role) ?? []).map(({ x, y }) => onBoards(x, y).x);
  const [left, right, usual] = [Math.min(...places), Math.max(...places), zoomOf(frame, "medium")];
  const zoom = Math.min(usual * nearnessFor(size), frame.width / (right - left + 2 * BESIDE_A_GROUP));
  const middle = (left + right) / 2;
  const move = moveOffNeighbours(moment, poses, { middle, across: frame.width / zoom }, places);
  return zoom > usual && move !== undefined ? faceView(moment, poses, middle + move, zoom) : undefined;
}

/**
 * Find what a shot sees at this moment.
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
    whole: () => ({ zoom, left: (WIDTH - frame.width / zoom) / 2, top: 0, sky: skyOf(moment) }),
    medium: () =>
      groupView(moment, shot) ?? smallView(moment, shot) ?? tightView(moment, shot) ??
        mediumView(moment, shot, settled),
    close: () => closeView(moment, shot, settled) ?? mediumView(moment, shot, settled),
    gallery: () => ({
      zoom,
      left: (isNarrow(frame) ? galleryX(timeline.play, shot.heckler) : galleryMiddle(timeline.play)) -
        frame.width / zoom / 2,
      top: GALLERY_BROW - (headroom(frame) + 60) / zoom,
      sky: GALLERY_BROW - 85,
    }),
  };
  return insideTheatre(frame, views[lens]());
}

/**
 * Move a view as little as is needed to keep it from looking beside the theatre, or under it unless it is too tall not to.
 * @type {(frame: Frame, view: View) => View}
 */
function insideTheatre({ width, height }, view) {
  const { zoom, left, top } = view;
  return {
    ...view,
    left: clamp(left, 0, WIDTH - width / zoom),
    top: Math.min(top, Math.max(HEIGHT - height / zoom, HIGHEST)),
  };
}

/**
 * Move a view as little as is needed to keep a face in it, however its owner bows, staggers or falls.
 * @param {Frame} frame
 * @param {View} view
 * @param {Figure} figure
 */
export function keepingInView(frame, view, { face: [x, y], head }) {
  const reach = Math.hypot(x - head[0], y - head[1]) * 1.65;
  const [across, down] = [frame.width / view.zoom, frame.floor / view.zoom];
  const left = clamp(view.left, x + reach - across, x - reach);
  return insideTheatre(frame, { ...view, left, top: Math.max(view.top, y + reach - down) });
}

/** Make the matrix from the theatre's units to the frame's. @param {View} view @returns {Matrix} */
export const matrixOf = ({ zoom, left, top }) => [zoom, 0, 0, zoom, -Math.floor(left * zoom), -Math.floor(top * zoom)];
