/**
 * Choose where a bubble goes in the frame, and how its words are set. It hangs in the air above every head, or in the
 * wide shot lies in the pit below every foot, so it cannot cover a face.
 *
 * @import { Point } from "theater/maths.js"
 * @import { WordsClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Size } from "theater/stage/frame.js"
 * @import { Block } from "theater/stage/wrapping.js"
 * @typedef {{centre: Point, root: Point, tip: Point, inFront?: number}} Place
 *   The tail's root and tip are measured from the centre. So is `inFront`, the line down to which the tail is drawn
 *   in front of the puppets. Without it, all of the tail is.
 * @typedef {{block: Block, placeFor: (size: Size) => Place}} Setting
 *   A page's words, and where to put a bubble round them once its size is known.
 */
import { clamp, mix, through } from "theater/maths.js";
import { DEFAULT_DEPTH } from "theater/shared.js";
import { isShouted } from "theater/timeline.js";
import { matrixOf, viewOf } from "theater/stage/camera.js";
import { faceAtRest, SWAY } from "theater/stage/composition.js";
import { onBoards, WIDTH } from "theater/stage/display.js";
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
/** The left and right of the room between the court's seats. */
const PIT = [345, 1570];
/** The shortest and the longest that a tail may be, in the wide shot. */
const [SHORTEST_TAIL, LONGEST_TAIL] = [56, 140];
/** How far in front of a puppet's middle a tail points in a near shot, to be clear of hats and hair. */
const BEFORE_THE_FACE = 70;
/** The room that is kept beside a bubble, and above it for its ribbon. */
const [BESIDE, ABOVE] = [44, 56];

/** Say whether a page comes from in front of the footlights: from the court, or the prompter. @param {WordsClip} words */
export const isFromThePit = ({ kind }) => kind === "heckle" || kind === "whisper";

/** Find how much wider and taller a bubble is than its words. @param {WordsClip} words @returns {Size} */
export const paddingOf = (words) => isFromThePit(words) ? { width: 70, height: 44 } : { width: 96, height: 58 };

/**
 * Find the point in the theatre that a player's bubble points to, and the way that they face.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {number} ahead How far in front of the puppet's middle to point.
 * @returns {{head: Point, facing: number}}
 */
function playersHead(moment, words, ahead) {
  const { y = DEFAULT_DEPTH, facing = "R", dead = false, posture = null } =
    moment.timeline.at(words.t, "body", words.role)?.end ?? {};
  const face = faceAtRest(moment, { puppet: words.puppet, x: words.x, y, facing, dead, posture });
  const side = facing === "L" ? -1 : 1;
  const middle = onBoards(words.x, y).x;
  const x = dead ? mix(face.x + face.width / 2, middle, 0.3) : middle + side * ahead;
  return { head: [x, face.y + (dead ? -40 : 4)], facing: side };
}

/**
 * Place a bubble that hangs from above, with its tail toward a head.
 * @param {Size} size
 * @param {Point} centre
 * @param {Point} tip In the frame.
 * @param {number} slant How far to the right of its tip the tail begins.
 * @returns {Place}
 */
function hanging({ width, height }, centre, tip, slant) {
  const reach = Math.max(width / 2 - 80, 0);
  const rootX = clamp(tip[0] - centre[0] + slant, -reach, reach);
  return { centre, root: [rootX, height / 2 - 24], tip: [tip[0] - centre[0], tip[1] - centre[1]], inFront: 0 };
}

/** Place a bubble in the wide shot. @param {Moment} moment @param {WordsClip} words @param {Size} size @returns {Place} */
function inWideShot(moment, words, size) {
  const { width, height } = size;
  const [pitY, skyY] = [PIT_LINE - height / 2, SKY_LINE - height / 2];
  if (words.kind === "whisper") {
    return { centre: [WIDTH / 2, pitY], root: [width / 2 - 70, 0], tip: [width / 2 - 20, -height / 2 - 44] };
  }
  if (words.kind === "heckle") {
    const { x: seatX, brow, facing, boxed } = courtSeat(moment.timeline.play, words.puppet);
    if (boxed) {
      const root = /** @type {Point} */ ([width / 2 - 44, height / 2 - 30]);
      return { centre: [1680 - width / 2, skyY], root, tip: [width / 2 + 52, height / 2 + 40] };
    }
    const x = facing > 0 ? PIT[0] + width / 2 : PIT[1] - width / 2;
    return {
      centre: [x, pitY],
      root: [facing * (34 - width / 2), 0],
      tip: [seatX + facing * 104 - x, brow + 78 - pitY],
    };
  }
  const { head, facing } = playersHead(moment, words, 58);
  const x = clamp(mix(head[0], WIDTH / 2, 0.22), width / 2 + 60, WIDTH - width / 2 - 60);
  return hanging(
    size,
    [x, skyY],
    [head[0], clamp(head[1], SKY_LINE + SHORTEST_TAIL, SKY_LINE + LONGEST_TAIL)],
    facing * 34,
  );
}

/**
 * Find what the tail points to in a shot that is not the wide one. The prompter is under the middle of the footlights.
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {boolean} isInGallery
 * @returns {ReturnType<typeof playersHead>}
 */
function speakersHead(moment, words, isInGallery) {
  if (words.kind === "whisper") return { head: [WIDTH / 2, 0], facing: 0 };
  if (words.kind !== "heckle") return playersHead(moment, words, BEFORE_THE_FACE);
  const { play } = moment.timeline;
  const { x, brow, facing } = courtSeat(play, words.puppet);
  const head = isInGallery ? [galleryX(play, words.puppet) + facing * 104, GALLERY_BROW - 24] : [x, brow];
  return { head: /** @type {Point} */ (head), facing };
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
    const room = isFromThePit(words) ? PIT[1] - PIT[0] - padding.width : 1600;
    const size = Math.min(WIDE_SIZE, Math.floor(WIDE_SIZE * room / blockOf(art, words.rows, WIDE_SIZE).width));
    return { block: blockOf(art, words.rows, size), placeFor: (size) => inWideShot(moment, words, size) };
  }
  const view = viewOf(moment, shot, true);
  const { head, facing } = speakersHead(moment, words, lens === "gallery");
  const [[headX, headY], [, skyLine]] = [through(matrixOf(view), head), through(matrixOf(view), [0, view.sky])];
  const ceiling = frame.top + ABOVE * (frame.top ? 1.3 : 1); // an upright frame has a taller ribbon
  const room = {
    width: Math.min(frame.width, 1600) - 2 * BESIDE - padding.width,
    height: skyLine - ceiling - padding.height,
  };
  const size = (frame.width < frame.height * 1.2 ? NARROW_SIZE : NEAR_SIZE) + (isShouted(words) ? SHOUT : 0);
  const block = fitted(art, words.rows, room, size);
  /** @type {Setting["placeFor"]} */
  const placeFor = (size) => {
    // A small bubble rises clear of the hats, and a large one comes down as far as it must.
    const bottom = clamp(ceiling + size.height, skyLine - 40 * view.zoom, skyLine);
    const edge = size.width / 2 + BESIDE;
    const x = clamp(mix(headX + facing * size.width * 0.25, frame.width / 2, 0.3), edge, frame.width - edge);
    const isSeen = headX > 0 && headX < frame.width;
    const longest = isSeen && words.kind !== "heckle" || lens === "gallery" ? LONGEST_TAIL * 2.2 * view.zoom : 0;
    const tipX = clamp(clamp(headX, x - edge - 90, x + edge + 90), 20, frame.width - 20);
    const tipY = bottom + clamp(headY - SWAY / 2 * view.zoom - bottom, SHORTEST_TAIL, Math.max(longest, SHORTEST_TAIL));
    // The tail leans back toward the face, so that it does not seem to point at whatever is under it.
    const slant = isSeen ? facing * Math.min((tipY - bottom) * 0.7, 130) : Math.sign(x - headX) * 70;
    const y = bottom - size.height / 2;
    return {
      ...hanging(size, [x, y], [tipX, tipY], slant),
      inFront: skyLine - y + (lens === "close" ? SWAY / 2 * view.zoom : 0),
    };
  };
  return { block, placeFor };
}
