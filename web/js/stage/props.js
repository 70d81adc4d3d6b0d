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
 *   A prop as it is drawn. One that `tears` is cloth, and sheds scraps when its holder roars. Its `glow` lies over all.
 */
import { about, chain, clamp, mix, overshoot, scale, shift, smooth, TAU, through, turn } from "theater/maths.js";
import { BURNING, IDLE_PERIOD } from "theater/shared.js";
import { progress, RELEASE } from "theater/timeline.js";
import { mark, onBoards, paper, place, signOf } from "theater/stage/display.js";
import { climaxOf, flightOf, flown } from "theater/stage/flight.js";
import { partiesTo } from "theater/stage/handover.js";
import { asClub, gripOf, heldBy, heldScale, propClipAt, standsTall, trails } from "theater/stage/holding.js";
import { boundsOf, fire, powder, secondsBurnt, unburnt } from "theater/stage/remains.js";

/** The degrees between two props in one hand. */
const FAN = 40;
/** The least degrees by which a tall prop leans away from its holder. */
const LEAN_AWAY = 14;
/** The units by which a halo moves at a time. */
const HALO_STEP = 4;

/**
 * Find by how many degrees a prop is turned aside for the others in the same hand.
 * @param {Moment} moment
 * @param {string} id
 * @param {string} role
 */
function fanning(moment, id, role) {
  const ids = Object.keys(moment.timeline.play.props);
  const held = heldBy(moment, role).filter((other) => !trails(moment.art.prop(other.id, other.state)));
  if (trails(moment.art.prop(id, null))) return 0;
  const places = held.reduce((sum, other) => sum + Math.sign(ids.indexOf(id) - ids.indexOf(other.id)) * other.share, 0);
  return places * FAN / Math.max(held.length - 1, 2);
}

/**
 * Find the turn of a prop that is only being carried. A long one points down, and trails if it would touch the boards.
 * A tall one leans away from the face, or it would seem to run through the head.
 * @param {Cutout} cutout
 * @param {Figure} figure
 */
function carriedTurn(cutout, { hand, floor, size, handTurn, bodyTurn, wristBend, thrash, flourish }) {
  if (cutout.marks.hangs) return handTurn * 0.15 + thrash;
  if (standsTall(cutout)) return mix(Math.max(handTurn, bodyTurn + LEAN_AWAY), handTurn, wristBend);
  if (!trails(cutout)) return handTurn;
  const { angle, length } = asClub(cutout);
  const trailing = Math.acos(clamp((floor - 16 - hand[1]) / (length * size))) * 360 / TAU;
  return mix(176 + trailing - angle, handTurn, flourish);
}

/**
 * Work out where a prop is in a puppet's hand. One that hangs from a low hand is shrunk to stay off the boards, and one
 * that is held by its middle slides up through the hand.
 * @param {Cutout} cutout
 * @param {Figure} figure
 * @param {number} fan
 * @returns {Placing}
 */
function inHand(cutout, figure, fan) {
  const whole = figure.size * heldScale(cutout);
  const drop = cutout.marks.hangs && !figure.isStock ? cutout.height - gripOf(cutout)[1] : 0;
  const isHung = drop > cutout.height * 0.7;
  const size = isHung ? clamp(figure.handHeight / drop, whole * 0.55, whole) : whole;
  const { angle } = asClub(cutout);
  const [swung, hangsDown] = [figure.armTurn - angle, Math.abs(angle) > 90];
  const tilt = (mix(carriedTurn(cutout, figure), swung, figure.wield) + (hangsDown ? -fan : fan)) *
    Math.sign(figure.side);
  const [x, y] = figure.hand.map((at, axis) =>
    mix(at, figure.lips[axis] + 14 * axis, cutout.marks.tears ? figure.bite : 0)
  );
  return {
    x: x + fan * 1.1 * figure.size * figure.side,
    y: drop ? Math.min(y, figure.floor - drop * size) : y,
    turn: tilt,
    width: size * (cutout.marks.reads ? Math.abs(figure.side) : figure.side),
    // A blade grows as it goes in, so that its point shows behind even the stoutest hero.
    height: size * (1 + figure.thrust * 0.55),
  };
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
  if (figure) return inHand(cutout, figure, fanning(moment, id, where.holder ?? ""));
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
  const [gone, side] = [flown(u), signOf(body.end.facing)];
  const [landed, [gripX, gripY]] = [smooth(gone * 6 - 5), gripOf(cutout)];
  const gripped = 1 - smooth(gone * 5);
  return chain(
    shift(x, y),
    turn(mix(from.turn, to.turn, smooth(gone * 3)) + (moment.calm ? 0 : gone * 720 * side)),
    scale(mix(from.width, to.width, landed), mix(from.height, to.height, landed)),
    shift(-mix(middle[0], gripX, gripped), -mix(middle[1], gripY, gripped)),
  );
}

/**
 * Make the items of a thrown prop that `bursts`, from the instant that it does: a cloud, and then a heap.
 * @param {Moment} moment
 * @param {string} id
 * @param {PropClip} clip
 * @param {Cutout} cutout
 * @returns {Shown | undefined} Nothing while it is whole.
 */
function burst(moment, id, clip, cutout) {
  const then = { ...moment, t: clip.t + clip.dur / 2 };
  const body = cutout.marks.bursts && throwOf(then, clip);
  const age = body ? moment.t - body.t - body.dur * climaxOf(body) : -1;
  if (!body || age < 0) return undefined;
  const { x, y, size } = onBoards(clip.end.x, clip.end.y);
  const heap = chain(shift(x, y), scale(size * smooth((age - 0.7) / 1.1)));
  return {
    items: age > 0.7 ? paper(moment, `heap/${id}`, "heap", heap) : [],
    glow: age < 3 ? powder(moment, id, flightOf(then, body)(climaxOf(body)), y, age) : [],
    holder: null,
    depth: clip.end.y,
    tears: false,
  };
}

/**
 * Make the flickering halo round a prop's flame. It is too soft to be seen to move in steps, and so large that a film
 * gains much from keeping it from one frame to the next.
 * @param {Moment} moment
 * @param {string} id
 * @param {Point} flame
 * @param {number} zoom
 */
function haloAt(moment, id, flame, zoom) {
  const [x, y] = flame.map((place) => Math.round(place / HALO_STEP) * HALO_STEP);
  const flicker = moment.calm ? 0 : Math.round(Math.sin(moment.idle * 3 * TAU / IDLE_PERIOD) * 2) * 0.025;
  return mark(moment, `glow/${id}`, "glow", chain(shift(x, y), scale(2.4 * (1 + flicker) * zoom)));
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
  if (![clip.start, clip.end].some((where) => where.on_boards || figures.has(where.holder ?? ""))) return undefined;
  const body = throwOf(moment, clip);
  const u = body ? flown(progress(body, t)) : clip.thrown ? 1 : progress(clip, t);
  const now = u < 0.5 ? clip.start : clip.end;
  const cutout = art.prop(id, now.state);
  const remains = burst(moment, id, clip, cutout);
  if (remains) return remains;
  const [start, end] = [clip.start, clip.end].map((where) => placing(moment, id, where, cutout, figures));
  const [from, to] = [start ?? end, end ?? start];
  if (!from || !to || (!end && u === 1)) return undefined;
  let zoom = 1;
  if (!start) zoom = overshoot(u);
  else if (!end) zoom = 1 - smooth(u);
  // Two hands meet in the middle of a hand-over, and the prop changes from one to the other only then.
  const isHanded = u < 1 && partiesTo(moment, clip);
  const go = isHanded && cutout.marks.hangs ? Math.round(u) : smooth(isHanded ? u * 4 - 1.5 : u);
  const whole = body ? inFlight(moment, body, cutout, from, to) : matrixOf(cutout, {
    x: mix(from.x, to.x, go),
    y: mix(from.y, to.y, go) - (isHanded ? 0 : Math.sin(u * Math.PI) * 36),
    turn: mix(from.turn, to.turn, go),
    width: mix(from.width, to.width, go) * zoom,
    height: mix(from.height, to.height, go) * zoom,
  });
  const hasFire = !timeline.play.props[id].states[BURNING];
  const [before, after] = [clip.start, clip.end].map(({ state }) => Number(hasFire && state === BURNING));
  const [alight, burnt, bounds] = [
    mix(before, after, go) * zoom,
    after && secondsBurnt(moment, id),
    boundsOf(cutout, whole),
  ];
  /** @type {Point} */
  const base = [(bounds.left + bounds.right) / 2, bounds.bottom];
  const matrix = burnt ? chain(about(base, scale(mix(0.4, 1, unburnt(burnt)), unburnt(burnt))), whole) : whole;
  const [glowX, glowY] = cutout.marks.glow ?? [];
  const names = cutout.pieces.map((piece) => piece.name);
  const lying = names.includes("lying") && (u < 0.8 ? clip.start : clip.end).on_boards;
  const only = names.filter((name) => (name === "lying") === lying && unburnt(burnt));
  const shown = end && !(body && u === 0) && !(isHanded && u < 0.5) ? clip.end : clip.start;
  const { behind = [], inFront = [] } = alight ? fire(moment, id, bounds, base, alight, burnt) : {};
  return {
    items: [...behind, ...place(`prop/${id}/${now.state}`, cutout, matrix, { only }), ...inFront],
    glow: glowY === undefined || !unburnt(burnt) ? [] : haloAt(moment, id, through(matrix, [glowX, glowY]), zoom),
    holder: figures.has(shown.holder ?? "") ? shown.holder : null,
    depth: body && u < 1 ? -2 : shown.y,
    tears: Boolean(cutout.marks.tears),
  };
}
