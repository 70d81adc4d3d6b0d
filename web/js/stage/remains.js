/**
 * Draw what becomes of a prop that burns or bursts: flames, ash, and a cloud of powder.
 *
 * @import { Matrix, Point } from "theater/maths.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 */
import { chain, clamp, during, mix, overshoot, scale, shift, smooth, TAU, through, turn } from "theater/maths.js";
import { BURNING, IDLE_PERIOD } from "theater/shared.js";
import { begun } from "theater/timeline.js";
import { mark, paper } from "theater/stage/display.js";

/** The seconds in which a prop on the boards burns down, and for which its ash then smokes. */
const [BURNING_DOWN, SMOKING] = [2.8, 2.6];
/** The seconds for which a cloud of powder hangs in the air. */
const HANGING = 1.7;

/**
 * Count the seconds since a prop that is burning first lay on the boards. It is 0 if it has not.
 * @param {Moment} moment
 * @param {string} id
 */
export function secondsBurnt({ timeline, t }, id) {
  const clips = timeline.track("prop", id);
  const soFar = clips.slice(0, begun(clips, t));
  const alight = soFar.slice(soFar.findLastIndex(({ end }) => end.state !== BURNING) + 1);
  const laid = alight.find(({ end }) => end.on_boards);
  return laid ? Math.max(t - laid.t - laid.dur, 0) : 0;
}

/** Find how much of a prop is left after burning for so many seconds on the boards. @param {number} seconds */
export const unburnt = (seconds) => 1 - smooth((seconds / BURNING_DOWN - 0.2) / 0.7);

/** Find the box round a prop in the frame. @param {Cutout} cutout @param {Matrix} matrix */
export function boundsOf({ pieces: [{ sprite }] }, matrix) {
  const corners = [[0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]]
    .map(([across, down]) => through(matrix, [sprite.x + sprite.width * across, sprite.y + sprite.height * down]));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((most) => most(...corners.map((corner) => corner[axis])))
  );
  return { left, right, top, bottom };
}

/**
 * Make the fire that goes `behind` a burning prop and `inFront` of it, and then its ash and a wisp of smoke.
 * @param {Moment} moment
 * @param {string} id
 * @param {ReturnType<typeof boundsOf>} bounds Those of the prop while it is whole.
 * @param {Point} base The point to which it shrinks.
 * @param {number} grown From 0 to 1, as the fire takes hold.
 * @param {number} seconds How long it has burnt on the boards.
 */
export function fire(moment, id, { left, right, top, bottom }, [x, y], grown, seconds) {
  const [rest, breadth] = [unburnt(seconds), clamp((right - left) / 130, 0.7, 1.8)];
  const size = breadth * 0.55 * grown * smooth((BURNING_DOWN - seconds) / 1.2);
  const [middle, ...sides] = [[0.5, 0.25, 1.25], [0.2, 0.45, 0.7], [0.8, 0.55, 0.8]].map(([across, down, zoom], i) => {
    const flicker = moment.calm ? 0 : Math.sin(moment.idle * TAU / IDLE_PERIOD * (11 + i * 3) + i * 2);
    const at = shift(mix(x, mix(left, right, across), mix(0.4, 1, rest)), mix(y - 14, mix(top, bottom, down), rest));
    const shape = scale(size * zoom * (i === 1 ? -1 : 1) * (1 - flicker * 0.08), size * zoom * (1 + flicker * 0.16));
    return size ? paper(moment, `flame/${id}/${i}`, "flame", chain(at, turn(flicker * 6), shape)) : [];
  });
  const glow = mark(moment, `fire/${id}`, "glow", chain(shift(x, mix(y, top, rest)), scale(2 * size)), size && 0.7);
  const smoke = during(seconds, BURNING_DOWN - 0.7, BURNING_DOWN + SMOKING, 0.8);
  const curl = chain(shift(x, y - 22), turn(moment.calm ? 0 : Math.sin(seconds * 3) * 7), scale(smoke * 0.9));
  const heap = chain(shift(x, y), scale(breadth * 0.75 * grown * smooth((1 - rest) * 1.5)));
  return {
    behind: [...glow, ...middle, ...smoke ? paper(moment, `wisp/${id}`, "wisp", curl) : []],
    inFront: [...rest < 1 ? paper(moment, `ash/${id}`, "ash", heap) : [], ...sides.flat()],
  };
}

/**
 * Make the cloud of a prop that burst `age` seconds ago, and the flakes that fall from it.
 * @param {Moment} moment
 * @param {string} id
 * @param {Point} at
 * @param {number} floor
 * @param {number} age
 * @returns {Item[]}
 */
export function powder(moment, id, [x, y], floor, age) {
  if (age < 0 || age > HANGING + 0.6) return [];
  const out = overshoot(age / 0.22) + age * 0.16;
  const billows = [
    [-128, 26, 0.5],
    [130, 14, 0.55],
    [-78, -52, 0.52],
    [76, -56, 0.45],
    [-52, 64, 0.42],
    [60, 66, 0.46],
    [0, 4, 0.9],
  ]
    .map(([dx, dy, zoom], i) => [x + dx * out, y + dy * out, zoom * out * smooth((HANGING - i * 0.08 - age) / 0.7)]);
  const flakes = Array.from({ length: 22 }, (_, i) => {
    const down = clamp((age - (i * 5 % 7) * 0.09) / HANGING);
    const across = x + (i - 10.5) * 17 * out + (moment.calm ? 0 : Math.sin(age * 6 + i) * 9);
    return [across, mix(y + 30, floor, down), (0.45 + i % 3 * 0.22) * during(down, 0, 1, 0.15)];
  });
  return [...flakes, ...billows].flatMap(([across, down, zoom], i) => {
    const matrix = chain(shift(across, down), scale(zoom));
    return zoom > 0.02 ? paper(moment, `powder/${id}/${i}`, i < flakes.length ? "puff" : "cloud", matrix) : [];
  });
}
