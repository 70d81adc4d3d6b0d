/**
 * Point the camera: turn the timeline's shot into the part of the theatre that the frame shows.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Pose, ShotClip } from "theater/shared.js"
 * @import { Box, Moment } from "theater/stage/display.js"
 * @import { Frame } from "theater/stage/frame.js"
 * @import { Lens } from "theater/stage/lenses.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @typedef {{zoom: number, left: number, top: number, sky: number}} View
 *   The corner of what is seen, in the theatre's units, and how much it is enlarged. No face is above the line `sky`.
 */
import { clamp, mix, smooth } from "theater/maths.js";
import { progress } from "theater/timeline.js";
import { HEIGHT, onBoards, WIDTH } from "theater/stage/display.js";
import { isNarrow } from "theater/stage/frame.js";
import { GALLERY_BROW, galleryX } from "theater/stage/gallery.js";
import { lensFor, zoomOf } from "theater/stage/lenses.js";
import { faceOf, feetOf } from "theater/stage/rig.js";

/** How many times larger a two-shot is than a medium shot, if the two stand within `SIDE_BY_SIDE` of each other. */
const [TIGHTER, SIDE_BY_SIDE] = [1.3, 440];
/** How large a push begins, as a share of the close-up at which it ends. */
const PUSH_FROM = 0.8;
/** In the theatre: the line that no face rises above, and the foot of a medium shot, just under the footlights. */
const [ABOVE_FACES, UNDER_FEET] = [368, 890];
/** How much more of the picture's width someone alone has in front than behind. */
const LEAD = 0.05;
/** How far a face moves as its owner talks and listens. */
const SWAY = 40;
/** The farthest that a face may be below the sky in its own close-up. */
const MOST_OVERSHADOWED = 125;
/** The room that is kept beside a puppet's middle: if possible, and at the least. */
const [ELBOW_ROOM, LEAST_ROOM] = [190, 112];
/** How much of an exit the camera watches before it goes to someone who stays. */
const EXIT_WATCHED = 0.5;
/** The farthest that the camera pans to meet someone who enters. */
const LONGEST_PAN = 300;

/**
 * Find the box round the face of a puppet that stands still, or lies dead, in the theatre's units.
 * @param {Moment} moment
 * @param {Omit<Pose, "on">} pose
 * @returns {Box}
 */
export function faceAtRest({ art }, { puppet, x, y, facing, dead }) {
  const [cutout, spot, side] = [art.puppet(puppet), onBoards(x, y), facingOf({ facing })];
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

/** Give 1 for a puppet that faces right, and -1 for one that faces left. @param {Pick<Pose, "facing">} pose */
const facingOf = ({ facing }) => facing === "L" ? -1 : 1;

/** Find how far apart two puppets stand, across the theatre. @param {Pose} one @param {Pose} other */
const distance = (one, other) => Math.abs(onBoards(one.x, one.y).x - onBoards(other.x, other.y).x);

/** Find how far down the frame the top of a face goes in a close-up, to leave room for a bubble. @param {Frame} frame */
const headroom = (frame) => Math.round(frame.height * (isNarrow(frame) ? 0.43 : 0.36));

/**
 * Find the least sideways move of a picture that leaves no face cut by its edge. It is 0 if there is none.
 * @param {Moment} moment
 * @param {Map<string, Pose>} poses
 * @param {{middle: number, across: number}} picture
 * @param {number[]} subjects Where those who must stay well inside it are.
 */
function moveOffFaces(moment, poses, { middle, across }, subjects) {
  const faces = [...poses.values()].map((pose) => faceAtRest(moment, pose));
  /** @type {(edge: number) => boolean} */
  const cutsAFace = (edge) => faces.some(({ x, width }) => edge > x - SWAY * 0.6 && edge < x + width + SWAY * 0.6);
  const room = Math.max(across * 0.17, LEAST_ROOM);
  const moves = Array.from(
    { length: Math.round(across / 20) },
    (_, index) => Math.ceil(index / 2) * (index % 2 ? 10 : -10),
  );
  return moves.find((move) => {
    const left = clamp(middle + move - across / 2, 0, WIDTH - across);
    const holdsSubjects = subjects.every((x) => x > left + room && x < left + across - room);
    return holdsSubjects && !cutsAFace(left) && !cutsAFace(left + across);
  }) ?? 0;
}

/**
 * Find whom a medium shot is of. That is its own subject, until they are well on their way out and another is left.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {Map<string, Pose>} poses
 */
function subjectOf({ timeline, t }, shot, poses) {
  const walk = timeline.at(t, "body", shot.role);
  if (!walk || walk.end.on || progress(walk, t) < EXIT_WATCHED) return shot.role;
  const staying = [...poses].filter(([role]) => timeline.at(t, "body", role)?.end.on);
  return staying.sort(([, a], [, b]) => distance(a, walk.start) - distance(b, walk.start))[0]?.[0] ?? shot.role;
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
  const zoom = zoomOf(frame, "medium");
  const [across, poses] = [frame.width / zoom, posesAt(moment, shot.t)];
  const role = subjectOf(moment, shot, poses);
  const [pose, now] = [poses.get(role), aimAt(moment, role, settled)];
  let middle = now;
  if (pose) {
    const others = [...poses.values()].filter((other) => other !== pose).sort((a, b) =>
      distance(a, pose) - distance(b, pose)
    );
    const partner = poses.get(shot.other);
    const companion = partner && distance(partner, pose) <= across - 2 * LEAST_ROOM
      ? partner
      : others.find((other) => distance(other, pose) <= across - 2 * (isNarrow(frame) ? LEAST_ROOM : ELBOW_ROOM));
    const places = [pose, ...companion ? [companion] : []].map(({ x, y }) => onBoards(x, y).x);
    const still = companion ? (places[0] + places[1]) / 2 : places[0] + facingOf(pose) * across * LEAD;
    const framed = still +
      moveOffFaces(moment, poses, { middle: still, across }, companion === partner ? places : [places[0]]);
    const reach = across / 2 - LEAST_ROOM;
    middle = clamp(framed + (now - places[0]) * (companion ? 0.5 : 1), now - reach, now + reach);
  }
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
  const middle = x + facingOf(pose) * across * (isNarrow(frame) ? 0 : LEAD);
  const move = shot.forced ? 0 : moveOffFaces(moment, poses, { middle, across }, [x - across * 0.1, x + across * 0.1]);
  const view = faceView(moment, poses, middle + move, zoom);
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
  const [middle, zoom] = [(one + other) / 2, zoomOf(moment.frame, "medium") * TIGHTER];
  const move = moveOffFaces(moment, poses, { middle, across: moment.frame.width / zoom }, [one, other]);
  const view = faceView(moment, poses, middle + move, zoom);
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
      left: (isNarrow(frame) ? galleryX(timeline.play, shot.heckler) : WIDTH / 2) - frame.width / zoom / 2,
      top: GALLERY_BROW - (headroom(frame) + 60) / zoom,
      sky: GALLERY_BROW - 85,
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
