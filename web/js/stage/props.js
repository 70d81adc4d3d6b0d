/**
 * Draw props: on the boards, in a hand, or on the way between.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { BodyClip, PropClip, PropPlace } from "theater/shared.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @typedef {{x: number, y: number, turn: number, width: number, height: number}} Placing
 *   Where a prop's grip is in the frame, and how the prop is turned and scaled about it.
 * @typedef {{items: Item[], glow: Item[], holder: string | null, depth: number, tears: boolean}} Shown
 *   A prop as it is drawn. One that `tears` is cloth, and sheds scraps when its holder roars.
 */
import { chain, clamp, mix, overshoot, scale, shift, smooth, TAU, through, turn } from "theater/maths.js";
import { BURNING, IDLE_PERIOD } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { mark, onBoards, place } from "theater/stage/display.js";
import { RELEASE } from "theater/stage/everyday.js";
import { flightOf, flown } from "theater/stage/flight.js";
import { asClub, gripOf, heldBy, heldScale, propClipAt } from "theater/stage/holding.js";
import { paper } from "theater/stage/trappings.js";

/** The degrees between two props in one hand. */
const FAN = 40;

/**
 * Find by how many degrees a prop is turned aside for the others in the same hand.
 * @param {Moment} moment
 * @param {string} id
 * @param {string} role
 */
function fanning(moment, id, role) {
  const ids = Object.keys(moment.timeline.play.props);
  const held = heldBy(moment, role);
  const places = held.reduce((sum, other) => sum + Math.sign(ids.indexOf(id) - ids.indexOf(other.id)) * other.share, 0);
  return places * FAN / Math.max(held.length - 1, 2);
}

/**
 * Work out where a prop is in the frame, or nothing if it is out of sight.
 * @param {Moment} moment
 * @param {string} id
 * @param {PropPlace} where
 * @param {Cutout} cutout
 * @param {Map<string, Figure>} figures
 * @returns {Placing | undefined}
 */
function placing(moment, id, where, cutout, figures) {
  const figure = figures.get(where.holder ?? "");
  if (figure) {
    const size = figure.size * heldScale(cutout);
    const carried = cutout.marks.hangs ? figure.handTurn * 0.15 + figure.thrash : figure.handTurn;
    const { angle } = asClub(cutout);
    const [swung, hangsDown] = [figure.armTurn - angle, Math.abs(angle) > 90];
    const fan = fanning(moment, id, where.holder ?? "");
    const tilt = (mix(carried, swung, figure.wield) + (hangsDown ? -fan : fan)) * Math.sign(figure.side);
    const [x, y] = figure.hand.map((at, axis) =>
      mix(at, figure.lips[axis] + 14 * axis, cutout.marks.tears ? figure.bite : 0)
    );
    const width = size * (cutout.marks.reads ? Math.abs(figure.side) : figure.side);
    // A blade grows as it goes in, so that its point shows behind even the stoutest hero.
    return {
      x: x + fan * 1.1 * figure.size * figure.side,
      y,
      turn: tilt,
      width,
      height: size * (1 + figure.thrust * 0.55),
    };
  }
  if (!where.on_boards) return undefined;
  const { x, y, size } = onBoards(where.x, where.y);
  const [tilt = 0, flat = 1] = cutout.marks.lies ?? [];
  const [gripX, gripY] = gripOf(cutout);
  if (tilt) return { x: x - cutout.height * 0.3 * size, y: y - 12, turn: tilt, width: size * flat, height: size };
  const height = size * flat;
  return {
    x: x + (gripX - cutout.width / 2) * size,
    y: y - (cutout.height - 8 - gripY) * height,
    turn: 0,
    width: size,
    height,
  };
}

/** Make the matrix that puts a prop in a placing. @type {(cutout: Cutout, placed: Placing) => Matrix} */
function matrixOf(cutout, { x, y, turn: tilt, width, height }) {
  const [gripX, gripY] = gripOf(cutout);
  return chain(shift(x, y), turn(tilt), scale(width, height), shift(-gripX, -gripY));
}

/**
 * Find the throw that a prop's clip belongs to, while that lasts.
 * @param {Moment} moment
 * @param {PropClip} clip
 */
function throwOf({ timeline, t }, clip) {
  const body = clip.thrown ? timeline.at(t, "body", clip.start.holder ?? "") : undefined;
  return body?.kind === "throw" && clip.track === `prop/${body.prop}` ? body : undefined;
}

/**
 * Make the matrix of a prop that is being thrown. It spins about its middle, and takes its resting shape as it lands.
 * @param {Moment} moment
 * @param {BodyClip} body
 * @param {Cutout} cutout
 * @param {Placing} from
 * @param {Placing} to
 */
function inFlight(moment, body, cutout, from, to) {
  const u = progress(body, moment.t);
  if (u < RELEASE) return matrixOf(cutout, from);
  /** @type {Point} */
  const middle = [cutout.width / 2, cutout.height / 2];
  const [x, y] = flightOf(moment, body, through(matrixOf(cutout, to), middle))(u);
  const [gone, side] = [flown(u), body.end.facing === "R" ? 1 : -1];
  const [landed, [gripX, gripY]] = [smooth(gone * 6 - 5), gripOf(cutout)];
  const inHand = 1 - smooth(gone * 5);
  return chain(
    shift(x, y),
    turn(mix(from.turn, to.turn, smooth(gone * 3)) + (moment.calm ? 0 : gone * 720 * side)),
    scale(mix(from.width, to.width, landed), mix(from.height, to.height, landed)),
    shift(-mix(middle[0], gripX, inHand), -mix(middle[1], gripY, inHand)),
  );
}

/**
 * Make the flames that go `behind` a burning prop and `inFront` of it. They rise straight up, however it is turned.
 * @param {Moment} moment
 * @param {string} id
 * @param {Cutout} cutout
 * @param {Matrix} matrix
 * @param {number} grown From 0 to 1, as the fire takes hold.
 */
function flames(moment, id, { pieces: [{ sprite }] }, matrix, grown) {
  const corners = [[0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]]
    .map(([across, down]) => through(matrix, [sprite.x + sprite.width * across, sprite.y + sprite.height * down]));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((most) => most(...corners.map((corner) => corner[axis])))
  );
  const size = clamp((right - left) / 130, 0.7, 1.5) * grown;
  const [middle, ...sides] = [[0.5, 0.25, 1.25], [0.15, 0.3, 0.7], [0.85, 0.4, 0.8]].map(([across, down, zoom], i) => {
    const flicker = moment.calm ? 0 : Math.sin(moment.idle * TAU / IDLE_PERIOD * (11 + i * 3) + i * 2);
    const at = shift(mix(left, right, across), mix(top, bottom, down));
    const shape = scale(size * zoom * (i === 1 ? -1 : 1) * (1 - flicker * 0.08), size * zoom * (1 + flicker * 0.16));
    return paper(moment, `flame/${id}/${i}`, "flame", chain(at, turn(flicker * 6), shape));
  });
  const glow = mark(moment, `fire/${id}`, "glow", chain(shift((left + right) / 2, top), scale(1.6 * size)), 0.7);
  return { behind: [...glow, ...middle], inFront: sides.flat() };
}

/**
 * Make the items of one prop at this moment, or nothing if it is out of sight.
 * @param {Moment} moment
 * @param {string} id
 * @param {Map<string, Figure>} figures By role, for those on stage.
 * @returns {Shown | undefined}
 */
export function propAt(moment, id, figures) {
  const { timeline, art, t } = moment;
  const clip = propClipAt(moment, id);
  const body = throwOf(moment, clip);
  const u = body ? flown(progress(body, t)) : clip.thrown ? 1 : progress(clip, t);
  const now = u < 0.5 ? clip.start : clip.end;
  const cutout = art.prop(id, now.state);
  const [start, end] = [clip.start, clip.end].map((where) => placing(moment, id, where, cutout, figures));
  const [from, to] = [start ?? end, end ?? start];
  if (!from || !to || (!end && u === 1)) return undefined;
  let zoom = 1;
  if (!start) zoom = overshoot(u);
  else if (!end) zoom = 1 - smooth(u);
  const go = smooth(u);
  const matrix = body ? inFlight(moment, body, cutout, from, to) : matrixOf(cutout, {
    x: mix(from.x, to.x, go),
    y: mix(from.y, to.y, go) - Math.sin(u * Math.PI) * 36,
    turn: mix(from.turn, to.turn, go),
    width: mix(from.width, to.width, go) * zoom,
    height: mix(from.height, to.height, go) * zoom,
  });
  const [glowX, glowY] = cutout.marks.glow ?? [];
  const flicker = moment.calm ? 1 : 1 + Math.sin(moment.idle * 3 * TAU / IDLE_PERIOD) * 0.05;
  const halo = chain(shift(...through(matrix, [glowX, glowY])), scale(2.4 * flicker * zoom));
  const names = cutout.pieces.map((piece) => piece.name);
  const lying = names.includes("lying") && (u < 0.8 ? clip.start : clip.end).on_boards;
  const only = names.filter((name) => (name === "lying") === lying);
  const shown = end && !(body && u === 0) ? clip.end : clip.start;
  const [before, after] = [clip.start, clip.end].map(({ state }) => Number(state === BURNING));
  const alight = timeline.play.props[id].states[BURNING] ? 0 : mix(before, after, go) * zoom;
  const { behind = [], inFront = [] } = alight ? flames(moment, id, cutout, matrix, alight) : {};
  return {
    items: [...behind, ...place(`prop/${id}/${now.state}`, cutout, matrix, { only }), ...inFront],
    glow: glowY === undefined ? [] : mark(moment, `glow/${id}`, "glow", halo),
    holder: figures.has(shown.holder ?? "") ? shown.holder : null,
    depth: body && u < 1 ? -2 : shown.y,
    tears: Boolean(cutout.marks.tears),
  };
}
