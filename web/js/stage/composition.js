/**
 * Work out who is in a shot, and where they and their faces are, for the camera to frame them.
 *
 * @import { Pose, ShotClip } from "theater/shared.js"
 * @import { Box, Moment } from "theater/stage/display.js"
 */
import { clamp, mix, smooth } from "theater/maths.js";
import { COURT, DEFAULT_DEPTH } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { PUPPET_HEIGHT, sizeOf } from "theater/art/sizes.js";
import { onBoards, signOf, WIDTH } from "theater/stage/display.js";
import { isNarrow } from "theater/stage/frame.js";
import { zoomOf } from "theater/stage/lenses.js";
import { restingStance } from "theater/stage/postures.js";
import { faceOf, feetOf, figureOf } from "theater/stage/rig.js";

/** How far a face moves as its owner talks and listens. */
export const SWAY = 40;
/** The line in the theatre above which no face rises, unless its puppet is larger than it was drawn. */
export const ABOVE_FACES = 368;
/** The room that is kept beside a puppet's middle, if possible. */
const ELBOW_ROOM = 190;
/** The least room that is kept beside a puppet's middle. */
export const LEAST_ROOM = 112;
/** The least zoom at which a narrow frame shows a pair, as a share of its usual zoom. */
const FARTHEST_BACK = 0.75;
/** The least share of a frame's height that a puppet of the usual height has, unless a pair must be seen together. */
const LEAST_SHARE = 1 / 3;
/** How much of an exit the camera watches before it goes to someone who stays. */
const EXIT_WATCHED = 0.5;
/** The farthest that the camera pans to meet someone who enters. */
const LONGEST_PAN = 300;
/** The fewest on stage for a bow to be taken for a curtain call. */
const COMPANY = 4;
/** The gestures that need room on both sides: for a sword at arm's length, or for a body at full length. */
const DEATHS = ["stab", "die"];
/** The seconds that the camera takes to give them that room. */
const DEATH_PAN = 0.4;

/** Find the box round the face of a puppet that sits or sleeps, by posing it. @type {(moment: Moment, still: Pose) => Box} */
function faceInPosture(moment, still) {
  const clip = { track: "", t: 0, dur: 0, start: still, end: still, count: 0, target: "", prop: "" };
  const stance = restingStance({ ...clip, kind: "cut" }, 0);
  const { face: [x, y], head, faceWidth } = figureOf({ ...moment, calm: true }, stance);
  const [across, down] = [Math.abs(x - head[0]), Math.abs(y - head[1])];
  const tilt = Math.atan2(across, down);
  const [width, height] = [2 * across + faceWidth * Math.cos(tilt), 2 * down + faceWidth * Math.sin(tilt)];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/**
 * Find the box round the face of a puppet that keeps still, be it standing, sitting, asleep or dead, in the theatre's units.
 * @param {Moment} moment
 * @param {Omit<Pose, "on">} still
 * @returns {Box}
 */
export function faceAtRest(moment, still) {
  const { puppet, x, y, facing, dead, posture } = still;
  if (posture) return faceInPosture(moment, { ...still, on: true });
  const [cutout, spot, side] = [moment.art.puppet(puppet), onBoards(x, y), signOf(facing)];
  const [face, feet] = [faceOf(cutout), feetOf(cutout)];
  const [width, height, tall] = [face.width, face.height, feet[1] - face.y].map((length) => length * spot.size);
  if (dead) return { x: spot.x - side * tall * 0.36 - height / 2, y: spot.y - 150, width: height, height: width };
  const ahead = (face.x + face.width / 2 - feet[0]) * spot.size;
  return { x: spot.x + side * ahead - width / 2, y: spot.y - tall, width, height };
}

/** Find the line in the theatre above which no face of this play rises. @param {Moment} moment */
export function skyOf(moment) {
  const { play } = moment.timeline;
  const large = Object.entries(play.roles).flatMap(([role, { puppets }]) => role === COURT ? [] : puppets)
    .filter((puppet) => sizeOf(play, puppet) > 1);
  /** @type {Omit<Pose, "on" | "puppet">} */
  const standing = { x: 50, y: DEFAULT_DEPTH, facing: "R", dead: false, posture: null };
  return Math.min(ABOVE_FACES, ...large.map((puppet) => faceAtRest(moment, { ...standing, puppet }).y - SWAY * 1.4));
}

/**
 * List those who must all be seen at this moment, however far apart they stand: everyone in a blackout or a curtain
 * call, a chorus, or the two ends of an aimed gesture. As a rule there is nobody.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @returns {Pose[]}
 */
export function groupIn(moment, shot) {
  const { timeline, t } = moment;
  if (shot.kind !== "wide") return [];
  const [lights, words] = [timeline.at(t, "lights"), timeline.at(t, "words")];
  if (lights?.dark) return [...posesAt(moment, Math.max(shot.t, lights.t)).values()];
  /** @type {(roles: string[], since: number) => Pose[]} */
  const posesOf = (roles, since) => roles.flatMap((role) => posesAt(moment, Math.max(shot.t, since)).get(role) ?? []);
  const hasWords = words && words.t + words.dur > shot.t + 0.01;
  if (hasWords && words.chorus.length) return posesOf([words.role, ...words.chorus], words.t);
  if (!hasWords && isOfCurtainCall(moment, shot)) return [...posesAt(moment, shot.t).values()];
  return isOfAimedGesture(moment, shot) ? posesOf([shot.role, shot.other], shot.t) : [];
}

/** Find the gesture that a shot's subject is making as it begins, if any. @param {Moment} moment @param {ShotClip} shot */
function openingGesture({ timeline }, shot) {
  const gesture = timeline.at(shot.t, "body", shot.role);
  return gesture && gesture.t + gesture.dur > shot.t ? gesture : undefined;
}

/** Say whether a shot begins on a bow, with a company on stage. @param {Moment} moment @param {ShotClip} shot */
function isOfCurtainCall(moment, shot) {
  return openingGesture(moment, shot)?.kind === "bow" && posesAt(moment, shot.t).size >= COMPANY;
}

/** Say whether a shot begins on a gesture that its subject aims at its other. @param {Moment} moment @param {ShotClip} shot */
function isOfAimedGesture(moment, shot) {
  return Boolean(shot.other && openingGesture(moment, shot)?.target === shot.other);
}

/**
 * List the least zooms to which a narrow frame may step back to hold a pair, the nearest first. For mere talk it would
 * rather cut from one to the other than make the speaker small. It goes farther for a gesture between them, for a
 * heckle's victim, and if it is to stay wide.
 * @param {Moment} moment
 * @param {ShotClip} shot
 */
function stepsBack(moment, shot) {
  const { frame, timeline, presentation } = moment;
  const farthest = zoomOf(frame, "medium") * FARTHEST_BACK;
  if (presentation.camera === "wide" || shot.forced) return [farthest];
  const forTalk = Math.max(farthest, frame.height * LEAST_SHARE / PUPPET_HEIGHT);
  const isOfVictim = shot.other && timeline.at(shot.t - 0.01, "words")?.victim === shot.other;
  return isOfVictim || isOfAimedGesture(moment, shot) ? [forTalk, farthest] : [forTalk];
}

/**
 * Find where to aim at a role, across the theatre. The camera follows a walk, but lets an exit go out of the picture.
 * @param {Moment} moment
 * @param {string} role
 * @param {boolean} settled Whether to skip to the end of the walk.
 */
export function aimAt({ timeline, t }, role, settled) {
  const clip = timeline.at(t, "body", role);
  if (!clip) return WIDTH / 2;
  const [from, to] = [clip.start, clip.end].map(({ x, y }) => onBoards(x, y).x);
  if (!clip.end.on) return clip.start.on ? from : WIDTH / 2;
  const start = clip.start.on ? from : clamp(from, to - LONGEST_PAN, to + LONGEST_PAN);
  return mix(start, to, settled ? 1 : smooth(progress(clip, t)));
}

/**
 * Find how far the camera has come round to a death, from 0 to 1. It starts when the role first stabs itself or dies
 * during this shot, and does not go back.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {string} role
 * @param {boolean} settled Whether to skip to the end of the pan.
 */
export function panToDeath({ timeline, t }, shot, role, settled) {
  const death = timeline.track("body", role)
    .find((clip) => DEATHS.includes(clip.kind) && clip.t <= t && clip.t + clip.dur > shot.t);
  if (!death) return 0;
  return settled || death.t <= shot.t ? 1 : smooth((t - death.t) / DEATH_PAN);
}

/** List who is on stage as a shot begins, and where each is going to stand. @param {Moment} moment @param {number} t */
export function posesAt({ timeline }, t) {
  return new Map(
    Object.keys(timeline.play.roles).flatMap((role) => {
      const pose = timeline.at(t, "body", role)?.end;
      return pose?.on ? [/** @type {const} */ ([role, pose])] : [];
    }),
  );
}

/** Stand a puppet up where it is. @param {Pose} still @returns {Pose} */
export const upright = (still) => ({ ...still, dead: false, posture: null });

/** Find how far apart two puppets stand, across the theatre. @param {Pose} one @param {Pose} other */
export const distance = (one, other) => Math.abs(onBoards(one.x, one.y).x - onBoards(other.x, other.y).x);

/**
 * Find the least sideways move of a picture that leaves nobody cut by its edge, or failing that no face.
 * @param {Moment} moment
 * @param {Map<string, Pose>} poses
 * @param {{middle: number, across: number}} picture
 * @param {number[]} subjects Where those who must stay well inside it are.
 * @returns {number | undefined} Nothing if every move cuts a face.
 */
export function moveOffNeighbours(moment, poses, { middle, across }, subjects) {
  const faces = [...poses.values()].map((pose) => faceAtRest(moment, pose))
    .map(({ x, width }) => [x - SWAY * 0.6, x + width + SWAY * 0.6]);
  const bodies = [...poses.values()].map(({ x, y, dead }) =>
    [-1, 1].map((side) => onBoards(x, y).x + side * ELBOW_ROOM * (dead ? 1.2 : 0.8))
  );
  const room = Math.max(across * 0.17, LEAST_ROOM);
  const moves = Array.from({ length: across / 20 }, (_, index) => Math.ceil(index / 2) * (index % 2 ? 10 : -10));
  /** @type {(spans: number[][]) => number | undefined} */
  const clearing = (spans) =>
    moves.find((move) => {
      const left = clamp(middle + move - across / 2, 0, WIDTH - across);
      const isCut = spans.some(([from, to]) => [left, left + across].some((edge) => edge > from && edge < to));
      return !isCut && subjects.every((x) => x > left + room && x < left + across - room);
    });
  return clearing([...bodies, ...faces]) ?? clearing(faces);
}

/**
 * Find whom a medium shot is of. That is its own subject, until they are well on their way out and another is left.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {Map<string, Pose>} poses
 */
export function subjectOf({ timeline, t }, shot, poses) {
  const walk = timeline.at(t, "body", shot.role);
  if (!walk || walk.end.on || progress(walk, t) < EXIT_WATCHED) return shot.role;
  const staying = [...poses].filter(([role]) => timeline.at(t, "body", role)?.end.on);
  return staying.sort(([, a], [, b]) => distance(a, walk.start) - distance(b, walk.start))[0]?.[0] ?? shot.role;
}

/**
 * Choose who shares a medium shot with its subject, if anyone is near enough: the other of a two-shot, or else the
 * nearest, and rather one in front than one behind. A narrow frame steps back to hold a pair, unless the shot is of one alone.
 * @param {Moment} moment
 * @param {ShotClip} shot
 * @param {Map<string, Pose>} poses
 * @param {Pose} subject
 * @returns {{companion?: Pose, zoom: number}}
 */
export function pairing(moment, shot, poses, subject) {
  const { frame } = moment;
  const zoom = zoomOf(frame, "medium");
  /** @type {(other: Pose) => number} */
  const remoteness = (other) => distance(other, subject) * ((other.x - subject.x) * signOf(subject.facing) > 0 ? 1 : 2);
  const others = [...poses.values()].filter((other) => other !== subject).sort((a, b) => remoteness(a) - remoteness(b));
  const partner = poses.get(shot.other);
  for (const companion of partner && partner !== subject ? [partner, ...others] : others) {
    const room = isNarrow(frame) || companion === partner ? LEAST_ROOM : ELBOW_ROOM;
    const span = distance(companion, subject) + 2 * room;
    const mayStepBack = isNarrow(frame) && (companion === partner || shot.kind === "wide") && !subject.dead;
    const least = mayStepBack && stepsBack(moment, shot).find((least) => span * least <= frame.width);
    if (least) return { companion, zoom: clamp(frame.width / (span + LEAST_ROOM), least, zoom) };
    if (span * zoom <= frame.width) return { companion, zoom };
    if (isNarrow(frame)) break; // with a bystander instead, the speaker would talk to the frame's edge
  }
  return { zoom };
}
