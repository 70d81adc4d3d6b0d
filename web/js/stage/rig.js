/**
 * Pose a cutout: turn a stance into a matrix for each of its pinned pieces.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Cutout, Piece } from "theater/art/cutouts.js"
 * @import { Stance } from "theater/stage/stance.js"
 * @import { Box, Item, Moment } from "theater/stage/display.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @typedef {object} Figure A posed puppet: its items, and where its parts are in the frame.
 * @property {Item[]} items
 * @property {number} inHand Where among the items a held prop goes.
 * @property {Point} hand
 * @property {number} handTurn
 * @property {number} bodyTurn The part of that which comes from leaning, bending and falling.
 * @property {number} wristBend How far it has turned what it holds toward itself, from 0 to 1.
 * @property {number} handHeight How far above the boards that hand is when it stands still.
 * @property {{shoulder: Point, length: number, width: number}[]} arms The leading one, and the far one.
 * @property {number} armTurn Degrees forward from straight up at which a club in its hand would point.
 * @property {number} wield How far what it holds is such a club.
 * @property {number} flourish How far what it holds is held up or put to use, and not just carried.
 * @property {number} thrash Degrees by which anything that hangs from the hand is being shaken.
 * @property {number} thrust How far what it holds is run through its body, from 0 to 1.
 * @property {number} bite How far that is taken between its teeth.
 * @property {Point} lips
 * @property {number} mouth How far they are open.
 * @property {Point} above Its highest point, hat and all, when it stands still.
 * @property {Point} head The top of the face.
 * @property {Point} face
 * @property {Point} aura Clear air near the head.
 * @property {Point} chest
 * @property {Point[]} eyes The outer corner of each.
 * @property {number} floor The y of the boards under it.
 * @property {number} faceWidth
 * @property {number} faceHeight
 * @property {number} girth The width of its body.
 * @property {number} stature Its own size, which is 1 unless the play says otherwise.
 * @property {number} size How large its marks and props are. A small puppet's shrink less than it does, to be seen.
 * @property {number} side Its facing.
 * @property {boolean} isStock
 */
import { about, chain, clamp, mix, scale, shift, smooth, TAU, through } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { sizeOf } from "theater/art/sizes.js";
import { buildOf, isStock, MARGIN, pieceOf } from "theater/stage/builds.js";
import { onBoards, paper } from "theater/stage/display.js";
import { glancing, hingeOf, turnToAim } from "theater/stage/hinges.js";
import { furniture, handless, leaning } from "theater/stage/trappings.js";

/** The joints that a puppet's own drawing for a pose has no need of. @type {Record<string, Partial<Joints>>} */
const ALREADY_DRAWN = { die: { fallen: 0 }, sit: { seated: 0 }, sleep: { abed: 0 } };

/** The degrees by which a club is turned back from the line of the arm when it is cocked. */
const COCKED = 70;

/** Find the box round a cutout's face: as it is marked, or else a guess. @param {Cutout} cutout @returns {Box} */
export function faceOf({ marks, width, height }) {
  const [x, y, w, h] = marks.face?.length === 4
    ? marks.face
    : [width * 0.25, height * 0.06, width * 0.5, height * 0.26];
  return { x, y, width: w, height: h };
}

/**
 * Find the point on which a cutout stands: as it is marked, or else the middle of its bottom edge.
 * @param {Cutout} cutout
 * @returns {Point}
 */
export const feetOf = ({ marks, width, height }) => [marks.feet?.[0] ?? width / 2, marks.feet?.[1] ?? height];

/**
 * Name the first of a stance's poses that its puppet has a drawing for.
 * @param {Moment} moment
 * @param {Stance} stance
 */
const drawingFor = ({ timeline }, { puppet, poses }) =>
  poses.find((name) => Object.hasOwn(timeline.play.puppets[puppet].poses, name));

/**
 * Say whether the drawing that a stance shows has a piece.
 * @type {(moment: Moment, stance: Stance, name: string) => boolean}
 */
export const hasPiece = (moment, stance, name) =>
  Boolean(pieceOf(moment.art.puppet(stance.puppet, drawingFor(moment, stance)), name));

/** Keep a width that passes through 0 from vanishing. @param {number} width */
const edgeOn = (width) => (width < 0 ? -1 : 1) * Math.max(Math.abs(width), 0.04);

/**
 * List a cutout's pieces from back to front. An arm that is cocked goes behind the head, and one that scratches it
 * comes in front.
 * @param {Cutout} cutout
 * @param {Joints} joints
 */
function inOrder({ pieces }, { cocked, scratch }) {
  if (!cocked && !scratch) return pieces;
  const head = pieces.findIndex(({ name }) => name === "head");
  /** @param {Piece} piece */
  const depthOf = (piece) => {
    if (piece.name === "arm" && cocked > 0.5 && head >= 0) return head - 0.5;
    return piece.name === "far-arm" && scratch > 0.5 ? pieces.length : pieces.indexOf(piece);
  };
  return pieces.toSorted((a, b) => depthOf(a) - depthOf(b));
}

/**
 * Make a puppet's items in a stance, and find where its hand, face and so on are in the frame.
 * @param {Moment} moment
 * @param {Stance} stance
 * @param {{x: number, y: number, size: number}} spot Where its feet are in the frame.
 * @returns {Figure}
 */
export function pose(moment, stance, spot) {
  const { art, timeline, t, idle, calm } = moment;
  const [drawing, stature] = [drawingFor(moment, stance), sizeOf(timeline.play, stance.puppet)];
  const cutout = art.puppet(stance.puppet, drawing);
  const joints = { ...stance.joints, ...ALREADY_DRAWN[drawing ?? ""] };
  const [feet, face] = [feetOf(cutout), faceOf(cutout)];
  const build = buildOf(moment, stance.puppet, cutout, feet);
  /** @type {(name: string) => Piece | undefined} */
  const named = (name) => pieceOf(cutout, name);
  const side = edgeOn(stance.facing * Math.cos(joints.spin * Math.PI));
  const talking = named("mouth") || calm ? 0 : joints.mouth * 0.035;
  const height = 1 + joints.stretch + talking;
  const lying = build.isDeep ? (build.back - MARGIN) * 0.86 - 6 : 56 * stature;
  const root = chain(
    shift(spot.x, spot.y - joints.lift * spot.size),
    scale(spot.size * side, spot.size),
    // It falls about its middle, so that it lies where it stood.
    shift(joints.step + joints.fallen * (feet[1] - face.y) * 0.5, -joints.fallen * lying),
    scale(1, 1 - joints.fallen * 0.14),
    leaning(build, joints, joints.lean - joints.fallen * 87),
    scale((named("head") && !build.isBox ? 1 : glancing(joints)) / Math.sqrt(height), height),
    shift(-feet[0], -feet[1]),
  );
  const sway = calm ? 0 : Math.sin(idle * 2 * TAU / IDLE_PERIOD) * 3;
  const rigging = { cutout, build, feet, face, stature, joints, eyes: stance.eyes, sway };

  /** @type {(piece: Piece | undefined, depth?: number) => Matrix | undefined} */
  function matrixOf(piece, depth = 0) {
    if (!piece || depth > 4) return root;
    const parent = matrixOf(cutout.pieces.find(({ name }) => name === piece.on), depth + 1);
    const own = hingeOf(piece, rigging);
    return parent && own && chain(parent, about(piece.pivot, own));
  }

  const [arm, body] = [named("arm"), named("body")];
  const head = named("head") ?? body;
  const [onHead, onBody] = [matrixOf(head) ?? root, matrixOf(body) ?? root];
  const floor = chain(shift(spot.x, spot.y), scale(spot.size * side, spot.size));
  const middle = face.x + face.width / 2;
  const brow = chain(onHead, shift(middle - 8 * stature, face.y + (named("head") ? 4 : 16) * stature));
  const isLump = build.isBox || (head?.sprite.y ?? 0) > (body?.sprite.y ?? Infinity);
  const lid = build.isBox ? head : body;
  const crown = isLump && lid ? chain(onBody, shift(feet[0], lid.sprite.y + MARGIN + 8)) : brow;
  const { behind, inFront } = furniture(moment, `furniture/${stance.puppet}`, build, joints, floor, brow, crown);
  const items = [...behind];
  let [inHand, behindBody] = [Infinity, 0];
  for (const piece of inOrder(cutout, joints)) {
    let matrix = matrixOf(piece);
    const isMirrored = matrix && matrix[0] * matrix[3] < matrix[1] * matrix[2];
    if (matrix && isMirrored && piece.name === "label") matrix = chain(matrix, about(piece.pivot, scale(-1, 1)));
    if (piece === body) behindBody = items.length;
    // What is held goes under the arm, and under the head too, so that it hides no face.
    if (piece === arm || (piece === head && behindBody < items.length && piece !== body)) {
      inHand = Math.min(inHand, items.length);
    }
    const key = `${stance.puppet}/${drawing ?? ""}/${cutout.pieces.indexOf(piece)}`;
    if (matrix) items.push({ key, picture: piece.sprite, matrix, opacity: 1, ...(piece === head ? { face } : {}) });
  }
  const bite = clamp(joints.quake * 2) * clamp(joints.mouth - 0.5);
  const chestY = mix(face.y + face.height, feet[1], 0.22);
  const size = spot.size * mix(1, stature, 0.6);
  const hands = [[joints.aim, joints.reach], [joints.farAim, joints.farReach]].map(([aim, reach], index) => ({
    matrix: chain(onBody, handless(build, [feet[0], chestY], aim, index ? -1 : 1)),
    share: arm ? 0 : joints.broad * reach * (1 - index * joints.wield),
  }));
  const gloves = hands.flatMap(({ matrix, share }, index) => {
    const [key, zoom] = [`glove/${stance.puppet}/${index}`, share * size / spot.size];
    const name = joints.wield > 0.5 ? "fist" : "glove";
    return share > 0.05 ? paper(moment, key, name, chain(matrix, scale(index ? -zoom : zoom, zoom))) : [];
  });
  const palm = arm?.hand ?? [cutout.width * 0.88, cutout.height * 0.6];
  const hand = through(arm && matrixOf(arm) || onBody, palm);
  const arms = [arm, named("far-arm")].map((piece) => {
    const { pivot = [feet[0], chestY], hand = pivot } = piece ?? {};
    const length = piece ? Math.hypot(hand[0] - pivot[0], hand[1] - pivot[1]) : build.girth * 0.54 + 50 * build.unit;
    return {
      shoulder: through(onBody, pivot),
      length: (length + 32 * stature) * spot.size,
      width: (piece?.sprite.width ?? 80) * 0.55 * spot.size,
    };
  });
  const lids = named("lids")?.sprite ?? { ...face, height: face.height * 0.8 };
  const glove = through(hands[0].matrix, [0, 0]);
  const [bodyTurn, wristBend] = [joints.lean + joints.bend - joints.fallen * 87, clamp(-joints.wrist / 30)];
  return {
    items: [...items, ...inFront, ...gloves],
    // A stage sword goes under the far armpit.
    inHand: joints.wrist < -30 ? behindBody : bite ? items.length : Math.min(inHand, items.length),
    hand: [mix(hand[0], glove[0], hands[0].share), mix(hand[1], glove[1], hands[0].share)],
    handHeight: (feet[1] - palm[1]) * spot.size,
    arms,
    armTurn: 180 - joints.aim + joints.lean + joints.bend - joints.cocked * COCKED,
    wield: joints.wield,
    flourish: Math.max(smooth((joints.aim * joints.reach - 88) / 14), wristBend, joints.fallen),
    bodyTurn,
    wristBend,
    handTurn: bodyTurn + joints.wrist +
      (arm ? turnToAim(arm, joints.aim, joints.reach) : -joints.aim * joints.reach) * 0.6,
    thrust: clamp(-joints.wrist / 60),
    bite,
    lips: through(onHead, named("mouth")?.pivot ?? [face.x + face.width / 2, face.y + face.height * 0.8]),
    thrash: calm ? 0 : joints.tremble * (joints.quake * 34 + 3) * (Math.sin(t * 26) - joints.quake * 0.6),
    head: through(onHead, [face.x + face.width / 2, face.y]),
    aura: through(onHead, [cutout.marks.aura?.[0] ?? face.x - 44 * stature, cutout.marks.aura?.[1] ?? face.y]),
    face: through(onHead, [face.x + face.width / 2, face.y + face.height / 2]),
    chest: through(onBody, [feet[0], chestY]),
    mouth: joints.mouth,
    above: through(floor, [0, build.top - feet[1]]),
    eyes: [0.2, 0.8].map((across) => through(onHead, [lids.x + lids.width * across, lids.y + lids.height * 0.62])),
    floor: spot.y,
    faceWidth: face.width * spot.size,
    faceHeight: face.height * spot.size,
    girth: build.girth * spot.size,
    stature,
    size,
    side,
    isStock: isStock(timeline.play, stance.puppet),
  };
}

/** Pose a stance where it stands on the boards. @param {Moment} moment @param {Stance} stance */
export const figureOf = (moment, stance) => pose(moment, stance, onBoards(stance.x, stance.y));
