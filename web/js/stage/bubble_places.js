/**
 * Choose where a bubble goes in the frame, and how its words are set. It hangs in the air above every head, or in the
 * wide shot lies in the pit below every foot, so it cannot cover a face.
 *
 * @import { Point } from "theater/maths.js"
 * @import { WordsClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Size } from "theater/stage/frame.js"
 * @import { Block } from "theater/stage/wrapping.js"
 * @typedef {{root: Point, tip: Point}} Tail
 * @typedef {{centre: Point, tails: Tail[], inFront?: number}} Place
 *   A tail's root and tip are measured from the centre. So is `inFront`, the line down to which the tails are drawn
 *   in front of the puppets. Without it, all of them is.
 * @typedef {{block: Block, leastWidth?: number, placeFor: (size: Size) => Place}} Setting
 *   A page's words, how wide its bubble must be however few they are, and where to put it once its size is known.
 * @typedef {{head: Point, facing: number, isLow?: boolean}} Speaker
 *   The point that a tail points to, the way that its puppet faces, and whether that is small or is not standing.
 */
import { clamp, mix, through } from "theater/maths.js";
import { COURT, DEFAULT_DEPTH } from "theater/shared.js";
import { isShouted } from "theater/timeline.js";
import { sizeOf } from "theater/art/sizes.js";
import { matrixOf, viewOf } from "theater/stage/camera.js";
import { ABOVE_FACES, faceAtRest, posesAt, skyOf, SWAY, upright } from "theater/stage/composition.js";
import { onBoards, signOf, WIDTH } from "theater/stage/display.js";
import { isNarrow } from "theater/stage/frame.js";
import { GALLERY_BROW, galleryX } from "theater/stage/gallery.js";
import { lensFor, shotAt } from "theater/stage/lenses.js";
import { courtSeat } from "theater/stage/theatre.js";
import { titleAt } from "theater/stage/titles.js";
import { blockOf, fitted } from "theater/stage/wrapping.js";

/** The size of the letters: in the wide shot, and at most in a nearer shot and in a narrow frame. */
const [WIDE_SIZE, NEAR_SIZE, NARROW_SIZE] = [46, 52, 66];
/** How much larger a shout's letters may be. */
const SHOUT = 22;
/** In the wide shot, the bottom edge of a bubble in the air, and of one in the pit. */
const [SKY_LINE, PIT_LINE] = [338, 1058];
/** In the wide shot, the line just above the court's box. */
const OVER_THE_BOX = 236;
/** The left and right of the room between the court's seats. */
const PIT = [345, 1570];
/** The shortest and the longest that a tail may be, in the wide shot. */
const [SHORTEST_TAIL, LONGEST_TAIL] = [56, 140];
/** How far in front of a puppet's middle a tail points in a near shot, to be clear of hats and hair. */
const BEFORE_THE_FACE = 70;
/** In the wide shot: how far from each side of the frame the wings begin, and how far down a tail goes into them. */
const [WINGS, INTO_THE_WINGS] = [236, 74];
/** Where the tail of a voice from off ends if it runs to the frame's edge: how far in, and how far down. @type {Point} */
const OFF_THE_EDGE = [24, -14];
/** The room that the tail of a voice from off takes beside its bubble. */
const OFF_TAIL = 150;
/** How much of the way between the outermost of a chorus its bubble stretches. */
const CHORUS_SPAN = 0.8;
/** The room that is kept over a face for its hat, where a bubble comes down to it. */
const HAT = 85;
/** The room that is kept beside a bubble, and above it for its ribbon. */
const [BESIDE, ABOVE] = [44, 56];

/** Say whether a page comes from in front of the footlights: from the court, or the prompter. @param {WordsClip} words */
export const isFromThePit = ({ kind }) => kind === "heckle" || kind === "whisper";

/** Find how much wider and taller a bubble is than its words. @param {WordsClip} words @returns {Size} */
export const paddingOf = (words) => isFromThePit(words) ? { width: 70, height: 44 } : { width: 96, height: 58 };

/**
 * Find where in the theatre those who say a page are: its speaker, and then any chorus.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {number} ahead How far in front of the middle of a puppet of the usual size to point.
 * @returns {Speaker[]}
 */
function headsOnStage(moment, words, ahead) {
  const { timeline } = moment;
  return [words.role, ...words.chorus].map((role) => {
    const pose = timeline.at(words.t, "body", role)?.end;
    const { y = DEFAULT_DEPTH, facing = "R", dead = false, posture = null } = pose ?? {};
    const { puppet, x } = role === words.role || !pose ? words : pose;
    const face = faceAtRest(moment, { puppet, x, y, facing, dead, posture });
    const [side, size, middle] = [signOf(facing), sizeOf(timeline.play, puppet), onBoards(x, y).x];
    const [over, before] = [face.x + face.width / 2, side * ahead * size];
    const across = dead ? mix(over, middle, 0.3) : (posture === "sleep" ? over : middle) + before;
    return { head: [across, face.y + (dead ? -40 : 4)], facing: side, isLow: size < 1 || Boolean(posture) };
  });
}

/**
 * Find the line in the theatre that a page's bubble hangs above. It comes down if everyone on stage is small.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {number} sky The view's.
 */
function skyFor(moment, words, sky) {
  const poses = [...posesAt(moment, words.t).values()];
  const areSmall = poses.length && poses.every(({ puppet }) => sizeOf(moment.timeline.play, puppet) < 1);
  if (!areSmall || isFromThePit(words)) return sky;
  const tops = poses.map((pose) => faceAtRest(moment, upright(pose)).y);
  return Math.max(sky, Math.min(...tops) - HAT);
}

/**
 * Make the tail of a bubble that hangs from above.
 * @param {Size} size
 * @param {Point} centre
 * @param {Point} tip In the frame.
 * @param {number} slant How far to the right of its tip the tail begins.
 * @returns {Tail}
 */
function hanging({ width, height }, centre, tip, slant) {
  const reach = Math.max(width / 2 - 80, 0);
  const rootX = clamp(tip[0] - centre[0] + slant, -reach, reach);
  return { root: [rootX, height / 2 - 24], tip: [tip[0] - centre[0], tip[1] - centre[1]] };
}

/**
 * Find the middle of some speakers, across the frame, and how wide a bubble must be to belong to them all.
 * @param {Speaker[]} speakers
 * @param {number} widest
 */
function spreadOf(speakers, widest) {
  const places = speakers.map(({ head }) => head[0]);
  const [left, right] = [Math.min(...places), Math.max(...places)];
  const leastWidth = speakers.length > 1 ? Math.min((right - left) * CHORUS_SPAN + 160, widest) : 0;
  return { middle: (left + right) / 2, leastWidth };
}

/**
 * Place the bubble of a voice from off against the side that it comes from, with its tail running out sideways.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {Size} size
 * @param {number} bottom The bubble's bottom edge.
 * @param {Point} tip How far in from the side of the frame the tail ends, and how far below `bottom`.
 * @returns {Place}
 */
function fromTheWings({ frame }, words, { width, height }, bottom, [inset, drop]) {
  const side = words.x > 50 ? 1 : -1;
  const out = Math.max(frame.width / 2 - inset - OFF_TAIL - width / 2, BESIDE + width / 2 - frame.width / 2);
  return {
    centre: [frame.width / 2 + side * out, bottom - height / 2],
    tails: [{
      root: [side * (width / 2 - 40), Math.max(height / 2 - 58, 0)],
      tip: [side * (frame.width / 2 - inset - out), height / 2 + drop],
    }],
  };
}

/** Place a heckle or the prompter's whisper in the wide shot. @param {Moment} moment @param {WordsClip} words @param {Size} size @returns {Place} */
function fromThePit(moment, words, { width, height }) {
  const [pitY, skyY] = [PIT_LINE - height / 2, SKY_LINE - Math.ceil(ABOVE_FACES - skyOf(moment)) - height / 2];
  /** @type {(centre: Point, root: Point, tip: Point) => Place} */
  const place = (centre, root, tip) => ({ centre, tails: [{ root, tip }] });
  if (words.kind === "whisper") {
    return place([WIDTH / 2, pitY], [width / 2 - 70, 0], [width / 2 - 20, -height / 2 - 44]);
  }
  const { x: seatX, brow, facing, boxed } = courtSeat(moment.timeline.play, words.puppet);
  if (boxed) {
    return place([1680 - width / 2, skyY], [width / 2 - 44, height / 2 - 30], [width / 2 + 52, SKY_LINE + 40 - skyY]);
  }
  const x = facing > 0 ? PIT[0] + width / 2 : PIT[1] - width / 2;
  return place([x, pitY], [facing * (34 - width / 2), 0], [seatX + facing * 104 - x, brow + 78 - pitY]);
}

/**
 * Place the bubble of a voice from off in the wide shot. On the side of the court's box its tail passes over that, or
 * it would seem to be theirs.
 * @type {(moment: Moment, words: WordsClip, size: Size, bottom: number) => Place}
 */
function intoTheWings(moment, words, size, bottom) {
  const { play } = moment.timeline;
  const isByTheBox = words.x > 50 && play.roles[COURT]?.puppets.some((puppet) => courtSeat(play, puppet).boxed);
  if (!isByTheBox) return fromTheWings(moment, words, size, bottom, [WINGS, INTO_THE_WINGS]);
  const raised = clamp(ABOVE + size.height, OVER_THE_BOX, bottom);
  return fromTheWings(moment, words, size, raised, [OFF_THE_EDGE[0], OVER_THE_BOX - 30 - raised]);
}

/** Set a page in the wide shot. @param {Moment} moment @param {WordsClip} words @returns {Setting} */
function inWideShot(moment, words) {
  const [{ art }, padding] = [moment, paddingOf(words)];
  /** @type {(room: number) => Block} */
  const within = (room) => {
    const size = Math.floor(WIDE_SIZE * room / blockOf(art, words.rows, WIDE_SIZE).width);
    return blockOf(art, words.rows, Math.min(WIDE_SIZE, size));
  };
  if (isFromThePit(words)) {
    return { block: within(PIT[1] - PIT[0] - padding.width), placeFor: (size) => fromThePit(moment, words, size) };
  }
  const bottom = SKY_LINE + skyFor(moment, words, skyOf(moment)) - ABOVE_FACES;
  const room = { width: words.off ? 1300 : 1600, height: bottom - ABOVE - padding.height };
  const isPlain = !words.chorus.length && bottom >= SKY_LINE;
  const block = isPlain
    ? within(room.width)
    : fitted(art, words.rows, room, WIDE_SIZE + (words.chorus.length && SHOUT));
  if (words.off) {
    return { block, placeFor: (size) => intoTheWings(moment, words, size, bottom) };
  }
  const speakers = headsOnStage(moment, words, 58);
  const { middle, leastWidth } = spreadOf(speakers, room.width);
  /** @type {Setting["placeFor"]} */
  const placeFor = (size) => {
    const x = clamp(mix(middle, WIDTH / 2, leastWidth ? 0 : 0.22), size.width / 2 + 60, WIDTH - size.width / 2 - 60);
    /** @type {Point} */
    const centre = [x, bottom - size.height / 2];
    const tails = speakers.map(({ head, facing, isLow }) => {
      const tipY = clamp(head[1], bottom + SHORTEST_TAIL, isLow ? head[1] - SWAY / 2 : SKY_LINE + LONGEST_TAIL);
      return hanging(size, centre, [head[0], tipY], leastWidth ? (x - head[0]) * (1 - CHORUS_SPAN) : facing * 34);
    });
    return { centre, tails, inFront: 0 };
  };
  return { block, leastWidth, placeFor };
}

/**
 * Find what the tails point to in a shot that is not the wide one. The prompter is under the middle of the footlights.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {boolean} isInGallery
 * @returns {Speaker[]}
 */
function speakersHeads(moment, words, isInGallery) {
  if (words.kind === "whisper") return [{ head: [WIDTH / 2, 0], facing: 0 }];
  if (words.kind !== "heckle") return headsOnStage(moment, words, BEFORE_THE_FACE);
  const { play } = moment.timeline;
  const { x, brow, facing } = courtSeat(play, words.puppet);
  return [{ head: isInGallery ? [galleryX(play, words.puppet) + facing * 104, GALLERY_BROW - 24] : [x, brow], facing }];
}

/**
 * Set a page's words, and say where its bubble goes. It depends only on what has begun by the time the page does.
 * @param {Moment} now
 * @param {WordsClip} words
 * @returns {Setting}
 */
export function settingOf(now, words) {
  const moment = { ...now, t: words.t };
  const { frame, art } = moment;
  const [shot, padding] = [shotAt(moment), paddingOf(words)];
  const lens = lensFor(frame, shot);
  if (lens === "whole" && !isNarrow(frame) && !(isFromThePit(words) && titleAt(moment).length)) {
    return inWideShot(moment, words);
  }
  const view = viewOf(moment, shot, true);
  const [, skyLine] = through(matrixOf(view), [0, lens === "medium" ? skyFor(moment, words, view.sky) : view.sky]);
  const ceiling = frame.top + ABOVE * (frame.top ? 1.3 : 1); // an upright frame has a taller ribbon
  const widest = Math.min(frame.width, 1600) - 2 * BESIDE - (words.off ? OFF_TAIL - BESIDE : 0);
  const room = { width: widest - padding.width, height: skyLine - ceiling - padding.height };
  const isLoud = isShouted(words) || words.chorus.length;
  const size = (frame.width < frame.height * 1.2 ? NARROW_SIZE : NEAR_SIZE) + (isLoud ? SHOUT : 0);
  const block = fitted(art, words.rows, room, size);
  // A small bubble rises clear of the hats, and a large one comes down as far as it must.
  /** @type {(size: Size) => number} */
  const bottomOf = (size) => clamp(ceiling + size.height, skyLine - 40 * view.zoom, skyLine);
  if (words.off) return { block, placeFor: (size) => fromTheWings(moment, words, size, bottomOf(size), OFF_THE_EDGE) };
  /** @type {(speaker: Speaker) => boolean} */
  const isSeen = ({ head: [x] }) => x > 0 && x < frame.width;
  const speakers = speakersHeads(moment, words, lens === "gallery")
    .map((speaker) => ({ ...speaker, head: through(matrixOf(view), speaker.head) }))
    .filter((speaker, index) => !index || isSeen(speaker));
  const { middle, leastWidth } = spreadOf(speakers, widest);
  /** @type {Setting["placeFor"]} */
  const placeFor = (size) => {
    const [bottom, edge] = [bottomOf(size), size.width / 2 + BESIDE];
    const wanted = leastWidth ? middle : mix(middle + speakers[0].facing * size.width * 0.25, frame.width / 2, 0.3);
    const [x, y] = [clamp(wanted, edge, frame.width - edge), bottom - size.height / 2];
    const tails = speakers.map((speaker) => {
      const { head: [headX, headY], facing, isLow } = speaker;
      const reaches = isSeen(speaker) && words.kind !== "heckle" || lens === "gallery";
      const longest = reaches ? LONGEST_TAIL * (isLow ? 3.4 : 2.2) * view.zoom : 0;
      const tipX = clamp(clamp(headX, x - edge - 90, x + edge + 90), 20, frame.width - 20);
      const length = clamp(headY - SWAY / 2 * view.zoom - bottom, SHORTEST_TAIL, Math.max(longest, SHORTEST_TAIL));
      // The tail leans back toward the face, so that it does not seem to point at whatever is under it.
      const slant = isSeen(speaker) ? facing * Math.min(length * 0.7, isLow ? 30 : 130) : Math.sign(x - headX) * 70;
      return hanging(size, [x, y], [tipX, bottom + length], leastWidth ? (x - headX) * (1 - CHORUS_SPAN) : slant);
    });
    return { centre: [x, y], tails, inFront: skyLine - y + (lens === "close" ? SWAY / 2 * view.zoom : 0) };
  };
  return { block, leastWidth, placeFor };
}
