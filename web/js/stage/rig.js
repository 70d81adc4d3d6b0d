/**
 * Pose a cutout: turn a stance into a matrix for each of its pinned pieces.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Cutout, Piece } from "theater/art/cutouts.js"
 * @import { Build } from "theater/stage/trappings.js"
 * @import { Stance } from "theater/stage/stance.js"
 * @import { Box, Item, Moment } from "theater/stage/display.js"
 * @import { Eyes } from "theater/stage/expressions.js"
 * @import { Joints } from "theater/stage/gestures.js"
 * @typedef {object} Figure A posed puppet: its items, and where its parts are in the frame.
 * @property {Item[]} items
 * @property {number} inHand Where among the items a held prop goes.
 * @property {Point} hand
 * @property {number} handTurn
 * @property {number} armTurn Degrees forward from straight up at which its leading arm points.
 * @property {number} wield How far what it holds is in line with that arm.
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
 * @property {number} faceWidth
 * @property {number} girth The width of its body.
 * @property {number} stature Its own size, which is 1 unless the play says otherwise.
 * @property {number} size How large its marks and props are. A small puppet's shrink less than it does, to be seen.
 * @property {number} side Its facing.
 */
import { about, chain, clamp, mix, scale, shift, TAU, through, turn } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { sizeOf } from "theater/art/sizes.js";
import { buildOf, furniture, handless, leaning, paper } from "theater/stage/trappings.js";

/** The joints that a puppet's own drawing for a pose has no need of. @type {Record<string, Partial<Joints>>} */
const ALREADY_DRAWN = { die: { fallen: 0 }, sit: { seated: 0 }, sleep: { abed: 0 } };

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
  moment.art.puppet(stance.puppet, drawingFor(moment, stance)).pieces.some((piece) => piece.name === name);

/**
 * Find the clockwise turn that takes an arm, however it was drawn, toward its aim.
 * @type {(piece: Piece, aim: number, reach: number) => number}
 */
function swing({ pivot, hand }, aim, reach) {
  const drawn = hand ? Math.atan2(hand[0] - pivot[0], hand[1] - pivot[1]) * 360 / TAU : 0;
  return (drawn - aim) * reach;
}

/**
 * Find the width of a head that flips from side to side. It is never thin, so its face is never lost.
 * @param {Joints} joints
 */
const glancing = ({ glance }) => (glance > 0.5 ? -1 : 1) * mix(0.7, 1, Math.abs(1 - 2 * glance));

/** Keep a width that passes through 0 from vanishing. @param {number} width */
const edgeOn = (width) => (width < 0 ? -1 : 1) * Math.max(Math.abs(width), 0.04);

/**
 * Work out a piece's own movement about its pin, or nothing if it is hidden.
 * @param {Piece} piece
 * @param {Joints} joints
 * @param {Eyes | undefined} eyes
 * @param {number} sway
 * @param {Cutout} cutout
 * @param {Build} build
 * @param {number} stature
 * @returns {Matrix | undefined}
 */
function jointOf(piece, joints, eyes, sway, cutout, build, stature) {
  const stiff = cutout.marks.stiff?.[0] ?? 1;
  const hunch = joints.hunch * 17 * stature;
  /** @type {(index: number, aim: number, reach: number) => Matrix} */
  const arm = (index, aim, reach) =>
    chain(
      shift(0, -hunch),
      turn(swing(piece, aim, reach) * mix(cutout.marks.swing?.[index] ?? 1, 1, joints.broad * 0.8)),
    );
  /** A sitter's legs stick out from the edge of its seat. @type {(angle: number, seated: number) => Matrix} */
  const leg = (angle, seated) => {
    const [resting, [x, y]] = [joints.seated + joints.abed, feetOf(cutout)];
    const length = y - piece.pivot[1];
    const toe = x + build.girth * 0.44 + (-seated - 26) * build.unit;
    const ahead = toe + length * Math.sin(seated * TAU / 360) - piece.pivot[0];
    const down = length - build.seat - 12 * build.unit;
    return chain(
      shift(ahead * joints.seated - length * 0.3 * joints.abed, down * resting),
      turn(mix(angle * stiff, mix(seated, -62, joints.abed) + angle / 3, resting)),
    );
  };
  switch (piece.name) {
    case "body":
      return turn(joints.bend * (cutout.pieces.length > 1 ? stiff : 0.5));
    case "head":
      return chain(shift(0, hunch * 0.7 * stiff), scale(glancing(joints), 1), turn(joints.nod * stiff));
    case "arm":
      return arm(0, joints.aim, joints.reach);
    case "far-arm":
      return arm(1, joints.farAim, joints.farReach);
    case "leg":
      return leg(joints.leg, -66);
    case "far-leg":
      return leg(joints.farLeg, -40);
    case "mouth": {
      const depth = piece.sprite.y + piece.sprite.height - piece.pivot[1];
      const turned = joints.frown > 0.5 ? chain(shift(0, depth - 7 * stature), scale(1, -1)) : scale(1);
      return joints.mouth > 0.18
        ? chain(scale(Math.max(mix(0.8, 1, joints.mouth), joints.mouth * 0.9), joints.mouth), turned)
        : undefined;
    }
    case "brow":
      return chain(shift(0, -joints.browLift * stature), turn(-joints.brow));
    case "far-brow":
      return chain(shift(0, -joints.browLift * stature), turn(joints.brow));
    case "eyes-screwed":
    case "eyes-glad":
    case "eyes-half":
    case "eyes-wide":
      return piece.name === `eyes-${eyes}` ? scale(1) : undefined;
    case "lids": {
      if (!eyes) return joints.lids > 0.5 ? scale(1) : undefined;
      const standsIn = (eyes === "screwed" || eyes === "glad") &&
        !cutout.pieces.some(({ name }) => name === `eyes-${eyes}`);
      return standsIn ? scale(1) : undefined;
    }
    case "dead":
    case "dead-tongue":
      return joints.lids > 1.5 ? scale(1) : undefined;
    case "dangle":
      return turn(sway - joints.lean * 0.6 - joints.lift * 0.25);
  }
  return scale(1);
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
  const build = buildOf(cutout, feet);
  /** @type {(name: string) => Piece | undefined} */
  const named = (name) => cutout.pieces.find((piece) => piece.name === name);
  const side = edgeOn(stance.facing * Math.cos(joints.spin * Math.PI));
  const talking = named("mouth") || calm ? 0 : joints.mouth * 0.035;
  const height = 1 + joints.stretch + talking;
  const root = chain(
    shift(spot.x, spot.y - joints.lift * spot.size),
    scale(spot.size * side, spot.size),
    // It falls about its middle, so that it lies where it stood.
    shift(joints.step + joints.fallen * (feet[1] - face.y) * 0.5, -joints.fallen * 56 * stature),
    scale(1, 1 - joints.fallen * 0.14),
    leaning(build, joints, joints.lean - joints.fallen * 87),
    scale((named("head") ? 1 : glancing(joints)) / Math.sqrt(height), height),
    shift(-feet[0], -feet[1]),
  );
  const sway = calm ? 0 : Math.sin(idle * 2 * TAU / IDLE_PERIOD) * 3;

  /** @type {(piece: Piece | undefined, depth?: number) => Matrix | undefined} */
  function matrixOf(piece, depth = 0) {
    if (!piece || depth > 4) return root;
    const parent = matrixOf(cutout.pieces.find(({ name }) => name === piece.on), depth + 1);
    const own = jointOf(piece, joints, stance.eyes, sway, cutout, build, stature);
    return parent && own && chain(parent, about(piece.pivot, own));
  }

  const [arm, body] = [named("arm"), named("body")];
  const head = named("head") ?? body;
  const [onHead, onBody] = [matrixOf(head) ?? root, matrixOf(body) ?? root];
  const floor = chain(shift(spot.x, spot.y), scale(spot.size * side, spot.size));
  const middle = face.x + face.width / 2;
  const brow = chain(onHead, shift(middle - 8 * stature, face.y + (named("head") ? 4 : 16) * stature));
  const { behind, inFront } = furniture(moment, `furniture/${stance.puppet}`, build, joints, floor, brow);
  const items = [...behind];
  let [inHand, behindBody] = [Infinity, 0];
  cutout.pieces.forEach((piece, index) => {
    let matrix = matrixOf(piece);
    const isMirrored = matrix && matrix[0] * matrix[3] < matrix[1] * matrix[2];
    if (matrix && isMirrored && piece.name === "label") matrix = chain(matrix, about(piece.pivot, scale(-1, 1)));
    if (piece === body) behindBody = items.length;
    // What is held goes under the arm, and under the head too, so that it hides no face.
    if (piece === arm || (piece === head && behindBody < items.length && piece !== body)) {
      inHand = Math.min(inHand, items.length);
    }
    const key = `${stance.puppet}/${drawing ?? ""}/${index}`;
    if (matrix) items.push({ key, picture: piece.sprite, matrix, opacity: 1, ...(piece === head ? { face } : {}) });
  });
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
  const hand = through(arm && matrixOf(arm) || onBody, arm?.hand ?? [cutout.width * 0.88, cutout.height * 0.6]);
  const glove = through(hands[0].matrix, [0, 0]);
  return {
    items: [...items, ...inFront, ...gloves],
    // A stage sword goes under the far armpit.
    inHand: joints.wrist < -30 ? behindBody : bite ? items.length : Math.min(inHand, items.length),
    hand: [mix(hand[0], glove[0], hands[0].share), mix(hand[1], glove[1], hands[0].share)],
    armTurn: 180 - joints.aim + joints.lean + joints.bend,
    wield: joints.wield,
    handTurn: joints.lean + joints.bend - joints.fallen * 87 + joints.wrist +
      (arm ? swing(arm, joints.aim, joints.reach) : -joints.aim * joints.reach) * 0.6,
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
    faceWidth: face.width * spot.size,
    girth: build.girth * spot.size,
    stature,
    size,
    side,
  };
}
