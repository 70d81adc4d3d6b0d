/**
 * Pose a cutout: turn a stance into a matrix for each of its pinned pieces.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Cutout, Piece } from "theater/art/cutouts.js"
 * @import { Stance } from "theater/stage/stance.js"
 * @import { Box, Item, Moment } from "theater/stage/display.js"
 * @import { Eyes } from "theater/stage/expressions.js"
 * @import { Joints } from "theater/stage/gestures.js"
 * @typedef {object} Figure A posed puppet: its items, and where its parts are in the frame.
 * @property {Item[]} items
 * @property {number} inHand Where among the items a held prop goes.
 * @property {Point} hand
 * @property {number} handTurn
 * @property {number} thrash Degrees by which anything that hangs from the hand is being shaken.
 * @property {number} thrust How far what it holds is run through its body, from 0 to 1.
 * @property {number} bite How far that is taken between its teeth.
 * @property {Point} lips
 * @property {Point} head The top of the face.
 * @property {Point} face
 * @property {Point} aura Clear air near the head.
 * @property {Point} chest
 * @property {number} size
 * @property {number} side Its facing.
 */
import { about, chain, clamp, mix, scale, shift, TAU, through, turn } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";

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
 * Find the clockwise turn that takes an arm, however it was drawn, toward its aim.
 * @type {(piece: Piece, aim: number, reach: number) => number}
 */
function swing({ pivot, hand }, aim, reach) {
  const drawn = hand ? Math.atan2(hand[0] - pivot[0], hand[1] - pivot[1]) * 360 / TAU : 0;
  return (drawn - aim) * reach;
}

/**
 * Work out a piece's own movement about its pin, or nothing if it is hidden.
 * @param {Piece} piece
 * @param {Joints} joints
 * @param {Eyes | undefined} eyes
 * @param {number} sway
 * @param {Cutout} cutout
 * @returns {Matrix | undefined}
 */
function jointOf(piece, joints, eyes, sway, cutout) {
  const stiff = cutout.marks.stiff?.[0] ?? 1;
  switch (piece.name) {
    case "body":
      return turn(joints.bend * (cutout.pieces.length > 1 ? stiff : 0.5));
    case "head":
      return turn(joints.nod * stiff);
    case "arm":
      return turn(swing(piece, joints.aim, joints.reach) * (cutout.marks.swing?.[0] ?? 1));
    case "far-arm":
      return turn(swing(piece, joints.farAim, joints.farReach) * (cutout.marks.swing?.[1] ?? 1));
    case "leg":
      return turn(joints.leg * stiff);
    case "far-leg":
      return turn(joints.farLeg * stiff);
    case "mouth": {
      const depth = piece.sprite.y + piece.sprite.height - piece.pivot[1];
      const turned = joints.frown > 0.5 ? chain(shift(0, depth - 7), scale(1, -1)) : scale(1);
      return joints.mouth > 0.18
        ? chain(scale(Math.max(mix(0.8, 1, joints.mouth), joints.mouth * 0.9), joints.mouth), turned)
        : undefined;
    }
    case "brow":
      return chain(shift(0, -joints.browLift), turn(-joints.brow));
    case "far-brow":
      return chain(shift(0, -joints.browLift), turn(joints.brow));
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
export function pose({ art, timeline, t, idle, calm }, stance, spot) {
  const drawing = stance.poses.find((name) => Object.hasOwn(timeline.play.puppets[stance.puppet].poses, name));
  const cutout = art.puppet(stance.puppet, drawing);
  const joints = drawing === "die" ? { ...stance.joints, fallen: 0 } : stance.joints;
  const [feet, face] = [feetOf(cutout), faceOf(cutout)];
  const width = stance.facing * Math.cos(joints.spin * Math.PI);
  const side = width < 0 ? -1 : 1;
  const talking = cutout.pieces.some(({ name }) => name === "mouth") || calm ? 0 : joints.mouth * 0.035;
  const height = 1 + joints.stretch + talking;
  const root = chain(
    shift(spot.x, spot.y - joints.lift * spot.size),
    scale(spot.size * side * Math.max(Math.abs(width), 0.04), spot.size),
    // It falls about its middle, so that it lies where it stood.
    shift(joints.step + joints.fallen * (feet[1] - face.y) * 0.5, -joints.fallen * 56),
    scale(1, 1 - joints.fallen * 0.14),
    turn(joints.lean - joints.fallen * 87),
    scale(1 / Math.sqrt(height), height),
    shift(-feet[0], -feet[1]),
  );
  const sway = calm ? 0 : Math.sin(idle * 2 * TAU / IDLE_PERIOD) * 3;

  /** @type {(piece: Piece | undefined, depth?: number) => Matrix | undefined} */
  function matrixOf(piece, depth = 0) {
    if (!piece || depth > 4) return root;
    const parent = matrixOf(cutout.pieces.find(({ name }) => name === piece.on), depth + 1);
    const own = jointOf(piece, joints, stance.eyes, sway, cutout);
    return parent && own && chain(parent, about(piece.pivot, own));
  }

  /** @type {(name: string) => Piece | undefined} */
  const named = (name) => cutout.pieces.find((piece) => piece.name === name);
  const [arm, body] = [named("arm"), named("body")];
  const head = named("head") ?? body;
  const [onHead, onBody] = [matrixOf(head) ?? root, matrixOf(body) ?? root];
  /** @type {Item[]} */
  const items = [];
  let [inHand, behindBody] = [cutout.pieces.length, 0];
  cutout.pieces.forEach((piece, index) => {
    const matrix = matrixOf(piece);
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
  return {
    items,
    inHand: joints.wrist < -30 ? behindBody : bite ? items.length : inHand, // a stage sword goes under the far armpit
    hand: through(arm && matrixOf(arm) || onBody, arm?.hand ?? [cutout.width * 0.88, cutout.height * 0.6]),
    handTurn: joints.lean + joints.bend - joints.fallen * 87 + joints.wrist +
      (arm ? swing(arm, joints.aim, joints.reach) : -joints.aim * joints.reach) * 0.6,
    thrust: clamp(-joints.wrist / 60),
    bite,
    lips: through(onHead, named("mouth")?.pivot ?? [face.x + face.width / 2, face.y + face.height * 0.8]),
    thrash: calm ? 0 : joints.tremble * (joints.quake * 34 + 3) * (Math.sin(t * 26) - joints.quake * 0.6),
    head: through(onHead, [face.x + face.width / 2, face.y]),
    aura: through(onHead, [cutout.marks.aura?.[0] ?? face.x - 44, cutout.marks.aura?.[1] ?? face.y]),
    face: through(onHead, [face.x + face.width / 2, face.y + face.height / 2]),
    chest: through(onBody, [feet[0], chestY]),
    size: spot.size,
    side: side * clamp(Math.abs(width), 0.04),
  };
}
