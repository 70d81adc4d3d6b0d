/**
 * Work out how each piece of a puppet moves about its own pin.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Cutout, Piece } from "theater/art/cutouts.js"
 * @import { Build } from "theater/stage/builds.js"
 * @import { Box } from "theater/stage/display.js"
 * @import { Eyes } from "theater/stage/expressions.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @typedef {{cutout: Cutout, build: Build, feet: Point, face: Box, stature: number, joints: Joints,
 *   eyes: Eyes | undefined, sway: number}} Rigging All that a piece's movement depends on.
 */
import { chain, clamp, mix, scale, shift, TAU, turn } from "theater/maths.js";
import { MARGIN, pieceOf } from "theater/stage/builds.js";
import { SCRATCHING } from "theater/stage/everyday.js";

/** The degrees by which an animal's body tips forward when it curls up. */
const CURL = 82;

/** Find the aim from one point to another: 0 is down, and 90 forward. @type {(from: Point, to: Point) => number} */
const aimOf = (from, to) => Math.atan2(to[0] - from[0], to[1] - from[1]) * 360 / TAU;

/**
 * Find the clockwise turn that takes an arm, however it was drawn, toward its aim.
 * @type {(piece: Piece, aim: number, reach: number) => number}
 */
export const turnToAim = ({ pivot, hand }, aim, reach) => ((hand ? aimOf(pivot, hand) : 0) - aim) * reach;

/**
 * Find the width of a head that flips from side to side. It is never thin, so its face is never lost.
 * @param {Joints} joints
 */
export const glancing = ({ glance }) => (glance > 0.5 ? -1 : 1) * mix(0.7, 1, Math.abs(1 - 2 * glance));

/** Find how far an animal is curled up. @param {Rigging} rigging */
const curled = ({ build, joints }) => build.sleeps === "curled" ? joints.abed : 0;

/** Find how far an animal's hips go back and down as it curls up. @param {Rigging} rigging @returns {Point} */
function hipsOfCurl({ cutout, build, feet }) {
  const [hips, neck] = ["body", "head"].map((name) => pieceOf(cutout, name)?.pivot[1] ?? feet[1]);
  return [(neck - hips) * 0.45, feet[1] - hips - (build.girth - 2 * MARGIN) * 0.48];
}

/**
 * Work out the movement of an arm. One whose elbow is drawn outward, as a far arm's is and both of a box's are, is
 * turned over when it is raised or shrugs, or the elbow would bend backwards.
 * @param {Piece} piece
 * @param {Rigging} rigging
 */
function arm(piece, rigging) {
  const [{ cutout, face, joints, stature }, { pivot, hand = pivot }] = [rigging, piece];
  const isFar = piece.name === "far-arm";
  const temple = (aimOf(pivot, [face.x - piece.sprite.width * 0.3, face.y + face.height * 0.3]) - 360) % 360;
  const aim = isFar ? joints.farAim + (temple - SCRATCHING) * joints.scratch : joints.aim;
  const drawnFreedom = cutout.marks.swing?.[Number(isFar)] ?? 1;
  // A leading arm that is only a little stiff is so in order to stay off the mouth.
  const freed = isFar ? Math.max(joints.broad * 0.8, joints.scratch) : drawnFreedom < 0.6 ? joints.broad * 0.8 : 0;
  const freedom = mix(drawnFreedom, 1, freed);
  const swung = turnToAim(piece, aim, isFar ? joints.farReach : joints.reach) * freedom;
  const turned = mix(swung, turnToAim(piece, 84 + CURL, 1), curled(rigging));
  const drawn = aimOf(pivot, hand);
  const raised = isFar ? turned - drawn : rigging.build.isBox ? drawn - turned : 0;
  const isOver = joints.elbows > 0.5 && raised > (joints.hunch > 1 ? 30 : 95);
  const over = isOver ? chain(turn(-drawn), scale(-1, 1), turn(drawn)) : scale(1);
  return chain(shift(0, -joints.hunch * 17 * stature), turn(turned), over);
}

/**
 * Work out the movement of a leg. A sitter's stick out from the edge of its seat, no lower than the boards.
 * @param {Piece} piece
 * @param {Rigging} rigging
 */
function leg({ name, pivot }, rigging) {
  const { cutout, build: { unit, girth, seat, perch, hasLegs, sleeps }, feet, joints } = rigging;
  const [isFar, resting, length] = [name === "far-leg", joints.seated + joints.abed, feet[1] - pivot[1]];
  const angle = isFar ? joints.farLeg : joints.leg;
  const standing = angle * (cutout.marks.stiff?.[0] ?? 1);
  if (!hasLegs || !resting) return turn(standing * (1 - resting));
  if (curled(rigging)) {
    const tucked = shift((hipsOfCurl(rigging)[0] - length * 0.3) * resting, (length - 22 * unit) * resting);
    return chain(tucked, turn(mix(standing, -84, resting)), scale(1 - resting * 0.2));
  }
  const drop = Math.acos(clamp((perch * joints.seated + 12 * unit) / length)) * 360 / TAU;
  const out = clamp(drop, 40, 70) + (isFar ? 0 : 14);
  const toe = feet[0] + girth * 0.44 + ((isFar ? 0 : 26) + out * 0.3) * unit;
  const ahead = toe - length * Math.sin(out * TAU / 360) - pivot[0];
  const inBed = sleeps === "bed" ? joints.abed : 0;
  return chain(
    shift(ahead * (resting - inBed) - length * 0.3 * inBed, (length - seat - 12 * unit) * resting),
    turn(mix(standing, mix(-out, -62, inBed) + angle / 3, resting)),
  );
}

/**
 * Work out the movement of a body. A box nods with the whole of it, and one with no legs sinks over its wheels.
 * @param {Rigging} rigging
 */
function body(rigging) {
  const { cutout, build, joints } = rigging;
  const stiff = cutout.pieces.length > 1 ? cutout.marks.stiff?.[0] ?? 1 : 0.5;
  const bent = joints.bend * stiff + (build.isBox ? joints.nod * 0.22 : 0);
  const [curl, [back, down]] = [curled(rigging), hipsOfCurl(rigging)];
  const sunk = build.hasLegs || cutout.pieces.length === 1 ? 0 : 24 * build.unit * (joints.seated + joints.abed);
  return chain(shift(back * curl, down * curl + sunk), turn(mix(bent, CURL, curl)));
}

/** Work out the movement of a head. @param {Piece} piece @param {Rigging} rigging */
function head({ pivot }, rigging) {
  const { cutout, build, joints, stature } = rigging;
  if (build.isBox) return scale(1);
  const [stiff, curl] = [cutout.marks.stiff?.[0] ?? 1, curled(rigging)];
  const neck = (pieceOf(cutout, "body")?.pivot[1] ?? pivot[1]) - pivot[1];
  return chain(
    shift(build.girth * 0.1 * curl, (joints.hunch * 17 * 0.7 + joints.dip) * stature * stiff + neck * 0.22 * curl),
    scale(glancing(joints), 1),
    turn(mix(joints.nod * stiff, 12 - CURL, curl)),
  );
}

/**
 * Work out a piece's own movement about its pin, or nothing if it is hidden.
 * @param {Piece} piece
 * @param {Rigging} rigging
 * @returns {Matrix | undefined}
 */
export function hingeOf(piece, rigging) {
  const { cutout, joints, eyes, sway, stature } = rigging;
  switch (piece.name) {
    case "body":
      return body(rigging);
    case "head":
      return head(piece, rigging);
    case "arm":
    case "far-arm":
      return arm(piece, rigging);
    case "leg":
    case "far-leg":
      return leg(piece, rigging);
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
      const standsIn = (eyes === "screwed" || eyes === "glad") && !pieceOf(cutout, `eyes-${eyes}`);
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
