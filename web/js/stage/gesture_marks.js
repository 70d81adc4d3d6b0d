/**
 * Draw the marks of the everyday gestures. They are large, as each must tell its gesture by itself on a phone.
 *
 * @import { Item, Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @import { Mark } from "theater/stage/stance.js"
 * @typedef {{name: string, x: number, y: number, zoom?: number, tilt?: number, flip?: number}} Slip
 *   One piece of `gestures.svg`, and where it goes. A `flip` of -1 mirrors it.
 * @typedef {Figure & Mark & {moment: Moment, role: string, floor: number, clock: number}} Setting
 *   All that a mark is placed by. `side` is 1 or -1, and `clock` is its age, or stands still if the viewer prefers
 *   calm.
 */
import { chain, overshoot, scale, shift, smooth, TAU, turn } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { CONTACT, RELEASE } from "theater/stage/everyday.js";
import { flightOf, flown } from "theater/stage/flight.js";
import { paper } from "theater/stage/trappings.js";

/** The least y of a mark's middle, below which the valance hides nothing. */
const HIGHEST = 290;
/** The marks of a blow, which appear all at once. */
const SUDDEN = ["pow", "burst"];

/**
 * Place a sign over a puppet's head, where it stays however the head moves.
 * @type {(at: Setting, name: string) => Slip}
 */
const overhead = ({ above: [x, y], side, size, clock }, name) => ({
  name,
  x: x + side * 70 * size,
  y: Math.max(y - 52 * size, HIGHEST),
  tilt: Math.sin(clock * 9) * 5,
});

/**
 * Place arcs to both sides of a point, to show that it shakes.
 * @type {(x: number, y: number, apart: number, tilt?: number) => Slip[]}
 */
const shaking = (x, y, apart, tilt = 0) =>
  [-1, 1].map((way) => ({
    name: "arcs",
    x: x + way * apart * Math.cos(tilt * TAU / 360),
    y: y + way * apart * Math.sin(tilt * TAU / 360),
    tilt: tilt + 90 - 90 * way,
    zoom: 0.85,
  }));

/** For each mark, the function that places its pieces. @type {Record<string, (at: Setting) => Slip[]>} */
const MARKS = {
  pow: ({ at: [x, y] = [0, 0] }) => [{ name: "pow", x, y: Math.max(y, HIGHEST) }],
  burst: ({ at: [x, y] = [0, 0] }) => [{ name: "burst", x, y, zoom: 0.85, tilt: 20 }],
  rush: ({ above: [x], floor, size }) => [{ name: "rush", x, y: floor - 62 * size }],
  shrug: (at) => [overhead(at, "shrug")],
  tick: (at) => {
    const { face: [x, y], faceWidth, side, size } = at;
    const [across, down] = [x + side * (faceWidth / 2 + 52 * size), y - 20];
    return [overhead(at, "tick"), { name: "arcs", x: across, y: down, flip: side, tilt: -14, zoom: 0.85 }];
  },
  cross: (
    at,
  ) => [
    ...shaking(at.head[0] / 2 + at.above[0] / 2, at.face[1], at.faceWidth / 2 + 62 * at.size),
    overhead(at, "cross"),
  ],
  wave: (at) => {
    const sign = overhead(at, "palm");
    const x = sign.x + at.side * 60 * at.size;
    return [...shaking(x, sign.y, 72 * at.size, at.side * 12), {
      ...sign,
      x,
      flip: at.side,
      tilt: 12 + Math.sin(at.clock * 19) * 20,
    }];
  },
  ha: ({ above: [x, y], side, size, age, clock }) =>
    [[120, 30, 0.95, 16], [10, -50, 1.2, -6], [-125, -10, 0.8, -20]].map(([dx, dy, zoom, tilt], i) => ({
      name: "ha",
      x: x + side * dx * size,
      y: Math.max(y, HIGHEST + 50) + (dy + Math.sin(clock * 16 + i * 2) * 6) * size,
      zoom: zoom * overshoot((age - i * 0.16) / 0.2),
      tilt: tilt * side,
    })),
  flood: ({ face: [x, y], faceWidth, above, floor, size, age, clock }) => [
    { name: "puddle", x: above[0], y: floor + 8, zoom: 0.5 + smooth(age / 1.2) * 0.9 },
    ...[-1, 1].flatMap((way) => [
      {
        name: "jet",
        x: x + way * faceWidth * 0.3,
        y: y - 14 * size,
        flip: way,
        tilt: Math.sin(clock * 17) * 6,
        zoom: 0.9,
      },
      ...[0, 1, 2].map((i) => {
        const down = (clock * 1.7 + i / 3 + 0.15) % 1;
        const [left, top] = [x + way * (faceWidth * 0.3 + (128 + 24 * down) * size), y + 70 * size];
        return {
          name: "drop",
          x: left,
          y: top + (floor - top) * down,
          zoom: smooth(down * 8) * smooth((1 - down) * 8),
        };
      }),
    ]),
  ],
  love: ({ above, at: [x, y] = above, side, size, clock }) =>
    [[0, -50, 1.05], [-105, -5, 0.45], [100, -20, 0.55]].map(([dx, dy, zoom], i) => ({
      name: "love",
      x: x + side * dx * size,
      y: Math.max(y, HIGHEST + 50) + dy * size,
      zoom: zoom * (1 + Math.sin(clock * 9 + i * 2) * 0.08),
      tilt: dx * side / 5,
    })),
  streaks: (
    { chest: [x, y], girth, side, size },
  ) => [{ name: "rush", x: x - side * (girth / 2 + 90 * size), y, tilt: 90, zoom: 1.2 }],
  daze: ({ head: [x, y], faceWidth, size, age, clock }) =>
    [0, 1, 2, 3].map((i) => {
      const round = (clock * 1.2 + i / 4 + 0.1) * TAU;
      const zoom = overshoot(age / 0.2) * (0.9 + Math.sin(round) * 0.2);
      const across = x + Math.cos(round) * (faceWidth / 2 + 34 * size);
      return { name: "daze", x: across, y: y + (Math.sin(round) * 20 - 46) * size, zoom, tilt: round * 20 };
    }),
  pondering: ({ above: [x, top], side, size, age, clock }) => {
    const y = Math.max(top - 56 * size, HIGHEST + 10);
    /** @type {(name: string, dx: number, dy: number, zoom: number, delay: number, tilt?: number) => Slip} */
    const slip = (name, dx, dy, zoom, delay, tilt = 0) => ({
      name,
      x: x + side * dx * size,
      y: y + dy * size,
      zoom: zoom * overshoot((age - delay) / 0.2),
      tilt,
    });
    return [
      slip("puff", 66, 122, 0.65, 0),
      slip("puff", 92, 94, 1, 0.08),
      slip("cloud", 150, 0, 1, 0.16),
      slip("cog", 124, 4, 1.1, 0.24, clock * 110),
      slip("cog", 184, -14, 0.8, 0.3, 20 - clock * 110),
    ];
  },
  snore: ({ face: [x, y], side, size, moment }) =>
    [0, 1, 2].map((i) => {
      const up = ((moment.calm ? 0.2 : moment.idle / IDLE_PERIOD) + i / 3) % 1;
      const zoom = (0.5 + up * 0.85) * smooth(up * 8) * smooth((1 - up) * 8);
      return {
        name: "z",
        x: x + side * (60 + up * 100) * size,
        y: y - (60 + up * 190) * size,
        zoom,
        tilt: 14 - i * 14,
      };
    }),
  missile: ({ moment, role, hand, side }) => {
    const clip = moment.timeline.at(moment.t, "body", role);
    if (!clip) return [];
    const [u, path] = [progress(clip, moment.t), flightOf(moment, clip)];
    const trail = Array.from({ length: 9 }, (_, i) => RELEASE + (CONTACT.throw - RELEASE) * (i + 0.5) / 9.5)
      .map((then) => {
        const [[x, y], [nextX, nextY]] = [path(then), path(then + 0.005)];
        const zoom = smooth((u - then - 0.03) / 0.03) * smooth((then + 0.42 - u) / 0.06);
        return { name: "dash", x, y, zoom, tilt: Math.atan2(nextY - y, nextX - x) * 360 / TAU };
      });
    const [x, y] = u < RELEASE ? hand : path(u);
    return clip.prop ? trail : [...trail, { name: "ball", x, y, tilt: moment.calm ? 0 : flown(u) * 720 * side }];
  },
};

/**
 * Make the items of one of these marks, or nothing if it is not one of them.
 * @param {Moment} moment
 * @param {string} role
 * @param {Figure} figure
 * @param {Mark} sign
 * @param {number} floor
 * @returns {Item[] | undefined}
 */
export function gestureMarkItems(moment, role, figure, sign, floor) {
  const { name, age, left } = sign;
  const setting = {
    ...figure,
    ...sign,
    moment,
    role,
    floor,
    side: Math.sign(figure.side),
    clock: moment.calm ? 0 : age,
  };
  return MARKS[name]?.(setting).flatMap(({ name: piece, x, y, zoom = 1, tilt = 0, flip = 1 }, index) => {
    const size = zoom * figure.size * overshoot(age / (SUDDEN.includes(name) ? 0.07 : 0.18)) * smooth(left / 0.14);
    const matrix = chain(shift(x, y), scale(size * flip, size), turn(tilt));
    return size > 0.01 ? paper(moment, `mark/${role}/${name}/${index}`, piece, matrix) : [];
  });
}
