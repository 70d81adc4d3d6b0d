/**
 * Draw the marks of the everyday gestures. They are large, as each must tell its gesture by itself on a phone.
 *
 * @import { Item, Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 * @import { Mark } from "theater/stage/stance.js"
 * @typedef {{name: string, x: number, y: number, zoom?: number, tilt?: number, flip?: number, tall?: number}} Slip
 *   One piece of `gestures.svg`, and where it goes. A `flip` of -1 mirrors it, and `tall` stretches it.
 * @typedef {Figure & Mark & {moment: Moment, role: string, clock: number}} Setting
 *   All that a mark is placed by. `side` is 1 or -1, and `clock` is its age, or stands still if the viewer prefers
 *   calm.
 */
import { chain, clamp, during, mix, overshoot, scale, shift, smooth, TAU, turn } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { progress, RELEASE } from "theater/timeline.js";
import { paper } from "theater/stage/display.js";
import { climaxOf, flightOf, flown } from "theater/stage/flight.js";

/** The least y of a mark's middle, below which the valance hides nothing. */
const HIGHEST = 290;
/** The height at which the little table is drawn. */
const BLOCK = 100;
/** The marks of a blow, which appear all at once. */
const SUDDEN = ["pow", "burst", "bang"];

/**
 * Place a sign over a puppet's head, where it stays however the head moves.
 * @type {(at: Setting, name: string) => Slip}
 */
const overhead = ({ above: [x, y], side, size, clock }, name) => ({
  name,
  x: x + side * 30 * size,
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

/**
 * Say whether a neighbour has been laughing during a role's laugh, so that there is room for less lettering.
 * @param {Moment} moment
 * @param {string} role
 */
function isLaughingNear({ timeline, t }, role) {
  const own = timeline.at(t, "body", role);
  return own && Object.keys(timeline.play.roles).some((other) => {
    const clip = other === role ? undefined : timeline.at(t, "body", other);
    return clip?.kind === "laugh" && clip.t + clip.dur > own.t && Math.abs(clip.end.x - own.end.x) < 36;
  });
}

/** For each mark, the function that places its pieces. @type {Record<string, (at: Setting) => Slip[]>} */
const MARKS = {
  pow: ({ at: [x, y] = [0, 0] }) => [{ name: "pow", x, y: Math.max(y, HIGHEST) }],
  burst: ({ at: [x, y] = [0, 0] }) => [{ name: "burst", x, y, zoom: 0.72, tilt: 20 }],
  block: ({ at: [x, y] = [0, 0], floor, size }) => [
    { name: "block", x, y: floor + 22, tall: Math.max(floor - y, 30) / (BLOCK * size) },
  ],
  bang: ({ at: [x, y] = [0, 0], above, side, size }) => [
    { name: "burst", x, y: y - 8 * size, zoom: 0.66 },
    { name: "bang", x: above[0] + side * 130 * size, y: Math.max(above[1] - 20, HIGHEST), tilt: side * 8 },
  ],
  rush: ({ above: [x], floor, size }) => [{ name: "rush", x, y: floor - 62 * size }],
  shrug: (at) => [overhead(at, "shrug")],
  nodding: ({ face: [x, y], faceWidth, faceHeight, side, size, clock }) =>
    [-1, 1].map((way) => ({
      name: "arcs",
      x: x + side * (faceWidth / 2 + 48 * size),
      y: y + way * (faceHeight / 2) - 20,
      flip: side,
      tilt: way * 50,
      zoom: 0.66 + Math.sin(clock * 14.5) * way * 0.1,
    })),
  shaking: (at) =>
    shaking(at.head[0] / 2 + at.above[0] / 2, at.face[1], Math.max(at.faceWidth / 2 + 58 * at.size, at.girth / 2)),
  wave: ({ hand: [x, y], armTurn, side, size }) => {
    const [radians, beyond] = [armTurn * TAU / 360, 16 * size];
    // The arcs are to the sides of the hand, but for one that would be on the face.
    return shaking(x + side * beyond * Math.sin(radians), y - beyond * Math.cos(radians), 44 * size, side * armTurn)
      .map((slip, i) => ({ ...slip, zoom: (i ? 1 : -1) === side ? 0.62 : 0.62 * smooth((armTurn - 12) / 20) }));
  },
  ha: ({ above: [x, y], side, size, age, clock, moment, role }) =>
    (isLaughingNear(moment, role)
      ? [[0, -24, 0.95, -6]]
      : [[120, 30, 0.95, 16], [10, -50, 1.2, -6], [-125, -10, 0.8, -20]])
      .map(([dx, dy, zoom, tilt], i) => ({
        name: "ha",
        x: x + side * dx * size,
        y: Math.max(y, HIGHEST + 50) + (dy + Math.sin(clock * 16 + i * 2) * 6) * size,
        zoom: zoom * overshoot((age - i * 0.16) / 0.2),
        tilt: tilt * side,
      })),
  flood: ({ eyes, face, floor, size, clock }) =>
    eyes.toSorted(([one], [other]) => one - other).flatMap(([x, y], index) => {
      const way = index ? 1 : -1;
      const zoom = mix(0.62, 0.8, clamp(Math.abs(x - face[0]) / 40));
      const drops = [0, 1, 2].map((i) => {
        const [down, top] = [(clock * 1.7 + i / 3 + 0.15) % 1, y + 84 * zoom * size];
        const across = x + way * (142 + 20 * down) * zoom * size;
        return { name: "drop", x: across, y: mix(top, floor, down), zoom: 0.8 * during(down, 0, 1, 0.12) };
      });
      return [{ name: "jet", x, y, flip: way, tilt: Math.sin(clock * 17) * 6, zoom }, ...drops];
    }),
  love: ({ above, at: [x, y] = above, side, size, clock }) =>
    [[0, -50, 1.05], [-105, -5, 0.45], [100, -20, 0.55]].map(([dx, dy, zoom], i) => ({
      name: "love",
      x: x + side * dx * size,
      y: Math.max(y, HIGHEST + 50) + dy * size,
      zoom: zoom * (1 + Math.sin(clock * 9 + i * 2) * 0.08),
      tilt: dx * side / 5,
    })),
  streaks: ({ chest: [x], floor, girth, side, size }) => [
    { name: "rush", x: x - side * (girth / 2 + 40 * size), y: floor - 90 * size, tilt: 90, zoom: 0.8 },
  ],
  daze: ({ head: [x, y], faceWidth, size, age, clock }) =>
    [0, 1, 2].map((i) => {
      const round = (clock * 1.2 + i / 3 + 0.1) * TAU;
      const zoom = overshoot(age / 0.2) * (0.75 + Math.sin(round) * 0.15);
      const across = x + Math.cos(round) * (faceWidth / 2 + 34 * size);
      return { name: "daze", x: across, y: y + (Math.sin(round) * 16 - 62) * size, zoom, tilt: round * 20 };
    }),
  pondering: ({ above: [x, top], side, size, age, clock }) => {
    const y = Math.max(top - 92 * size, HIGHEST + 10);
    // It is overhead, unless the valance pushes it aside.
    const aside = Math.min(y - top + 92 * size, 110);
    /** @type {(name: string, dx: number, dy: number, zoom: number, delay: number, tilt?: number) => Slip} */
    const slip = (name, dx, dy, zoom, delay, tilt = 0) => ({
      name,
      x: x + side * (aside + dx) * size,
      y: y + dy * size,
      zoom: zoom * overshoot((age - delay) / 0.2),
      tilt,
    });
    return [
      slip("puff", 0, 108, 0.6, 0),
      slip("puff", 18, 80, 0.9, 0.08),
      slip("cloud", 0, 0, 0.92, 0.16),
      slip("cog", -24, 4, 1, 0.24, clock * 110),
      slip("cog", 31, -13, 0.74, 0.3, 20 - clock * 110),
    ];
  },
  snore: ({ head: [x, y], side, size, moment }) =>
    [0, 1, 2].map((i) => {
      const up = ((moment.calm ? 0.2 : moment.idle / IDLE_PERIOD) + i / 3) % 1;
      const zoom = (0.45 + up * 0.65) * smooth(up * 8) * smooth((1 - up) * 8);
      return {
        name: "z",
        x: x + side * (up * 50 - 4) * size,
        y: y - (34 + up * 170) * size,
        zoom,
        tilt: 14 - i * 14,
      };
    }),
  missile: ({ moment, role, hand, side }) => {
    const clip = moment.timeline.at(moment.t, "body", role);
    if (!clip) return [];
    const [u, path] = [progress(clip, moment.t), flightOf(moment, clip)];
    const trail = Array.from({ length: 6 }, (_, i) => mix(RELEASE, climaxOf(clip), (i + 0.7) / 6.7))
      .map((then) => {
        const [[x, y], [nextX, nextY]] = [path(then), path(then + 0.005)];
        const zoom = smooth((u - then - 0.03) / 0.03) *
          smooth((Math.min(then + 0.3, climaxOf(clip) + 0.04) - u) / 0.05);
        return { name: "dash", x, y, zoom, tilt: Math.atan2(nextY - y, nextX - x) * 360 / TAU };
      });
    const [x, y] = u < RELEASE ? hand : path(u);
    return clip.prop
      ? trail
      : [...trail, { name: "ball", x, y, zoom: 0.85, tilt: moment.calm ? 0 : flown(u) * 720 * side }];
  },
};

/**
 * Make the items of one of these marks, or nothing if it is not one of them.
 * @param {Moment} moment
 * @param {string} role
 * @param {Figure} figure
 * @param {Mark} sign
 * @returns {Item[] | undefined}
 */
export function gestureMarkItems(moment, role, figure, sign) {
  const { name, age, left } = sign;
  const setting = {
    ...figure,
    ...sign,
    moment,
    role,
    side: Math.sign(figure.side),
    clock: moment.calm ? 0 : age,
  };
  return MARKS[name]?.(setting).flatMap(({ name: piece, x, y, zoom = 1, tilt = 0, flip = 1, tall = 1 }, index) => {
    const size = zoom * figure.size * overshoot(age / (SUDDEN.includes(name) ? 0.07 : 0.18)) * smooth(left / 0.14);
    const matrix = chain(shift(x, y), scale(size * flip, size * tall), turn(tilt));
    return size > 0.01 ? paper(moment, `mark/${role}/${name}/${index}`, piece, matrix) : [];
  });
}
