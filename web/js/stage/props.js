/**
 * Draw props: on the boards, in a hand, or on the way between.
 *
 * @import { PropPlace } from "theater/shared.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @typedef {{x: number, y: number, turn: number, width: number, height: number}} Placing
 *   Where a prop's grip is in the frame, and how the prop is turned and scaled about it.
 * @typedef {{items: Item[], glow: Item[], holder: string | null, depth: number, tears: boolean}} Shown
 *   A prop as it is drawn. One that `tears` is cloth, and sheds scraps when its holder roars.
 */
import { chain, mix, overshoot, scale, shift, smooth, TAU, through, turn } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { mark, onBoards, place } from "theater/stage/display.js";

/** The height to which a taller prop is shrunk while it is held. */
const HAND_SIZED = 310;

/** Find the point by which a prop is held. @param {Cutout} cutout */
const gripOf = ({ marks, width, height }) => [marks.grip?.[0] ?? width / 2, marks.grip?.[1] ?? height * 0.6];

/**
 * Work out where a prop is in the frame, or nothing if it is out of sight.
 * @param {PropPlace} where
 * @param {Cutout} cutout
 * @param {Map<string, Figure>} figures
 * @returns {Placing | undefined}
 */
function placing(where, cutout, figures) {
  const figure = figures.get(where.holder ?? "");
  if (figure) {
    const size = figure.size * Math.min(HAND_SIZED / cutout.height, 1);
    const tilt = (cutout.marks.hangs ? figure.handTurn * 0.15 + figure.thrash : figure.handTurn) *
      Math.sign(figure.side);
    const [x, y] = figure.hand.map((at, axis) =>
      mix(at, figure.lips[axis] + 14 * axis, cutout.marks.tears ? figure.bite : 0)
    );
    // A blade grows as it goes in, so that its point shows behind even the stoutest hero.
    return { x, y, turn: tilt, width: size * figure.side, height: size * (1 + figure.thrust * 0.55) };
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

/**
 * Make the items of one prop at this moment, or nothing if it is out of sight.
 * @param {Moment} moment
 * @param {string} id
 * @param {Map<string, Figure>} figures By role, for those on stage.
 * @returns {Shown | undefined}
 */
export function propAt(moment, id, figures) {
  const { timeline, art, t } = moment;
  const owner = timeline.play.props[id].held_by ?? "";
  const holder = Object.keys(timeline.play.roles).find((role) => timeline.play.roles[role].puppets.includes(owner));
  const initial = { holder: holder ?? null, on_boards: false, x: 0, y: 0, state: null };
  const clip = timeline.at(t, "prop", id) ?? { track: "", t: 0, dur: 0, start: initial, end: initial };
  const u = progress(clip, t);
  const now = u < 0.5 ? clip.start : clip.end;
  const cutout = art.prop(id, now.state);
  const [start, end] = [placing(clip.start, cutout, figures), placing(clip.end, cutout, figures)];
  const [from, to] = [start ?? end, end ?? start];
  if (!from || !to || (!end && u === 1)) return undefined;
  let zoom = 1;
  if (!start) zoom = overshoot(u);
  else if (!end) zoom = 1 - smooth(u);
  const go = smooth(u);
  const [gripX, gripY] = gripOf(cutout);
  const matrix = chain(
    shift(mix(from.x, to.x, go), mix(from.y, to.y, go) - Math.sin(u * Math.PI) * 36),
    turn(mix(from.turn, to.turn, go)),
    scale(mix(from.width, to.width, go) * zoom, mix(from.height, to.height, go) * zoom),
    shift(-gripX, -gripY),
  );
  const [glowX, glowY] = cutout.marks.glow ?? [];
  const flicker = moment.calm ? 1 : 1 + Math.sin(moment.idle * 3 * TAU / IDLE_PERIOD) * 0.05;
  const halo = chain(shift(...through(matrix, [glowX, glowY])), scale(2.4 * flicker * zoom));
  const names = cutout.pieces.map((piece) => piece.name);
  const lying = names.includes("lying") && (u < 0.8 ? clip.start : clip.end).on_boards;
  const only = names.filter((name) => (name === "lying") === lying);
  const shown = end ? clip.end : clip.start;
  return {
    items: place(`prop/${id}/${now.state}`, cutout, matrix, { only }),
    glow: glowY === undefined ? [] : mark(moment, `glow/${id}`, "glow", halo),
    holder: figures.has(shown.holder ?? "") ? shown.holder : null,
    depth: shown.y,
    tears: Boolean(cutout.marks.tears),
  };
}
