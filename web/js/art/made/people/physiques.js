/**
 * Shape the body of a person of the present day, and fit drawings to it. Its x is measured from between the feet.
 *
 * Clothes are drawn once, on a grid that bends with the spine: across from -100 at the back to 100 at the front, and
 * down from 0 at the neck to 100 at the hips.
 * @typedef {object} Physique
 * @property {number[]} head The x and y of its middle, and its scale.
 * @property {number} neck The y of the collar.
 * @property {number} hips
 * @property {number[][]} rows The x of the back and of the front at the neck, shoulders, chest, waist and hips.
 * @property {number} sag How far a hem curves down.
 * @property {number} girth The thickness of an arm.
 * @property {number[]} feet The x of each ankle, the far one first.
 * @property {number} knees How far forward they are bent.
 * @property {boolean} [splayed] Whether the far foot points backward.
 */
import { mix } from "theater/maths.js";

const LEVELS = [0, 15, 42, 72, 100];

/** @satisfies {Record<string, Physique>} */
export const PHYSIQUES = {
  barrel: {
    head: [6, 156, 0.98],
    neck: 218,
    hips: 388,
    sag: 5,
    girth: 38,
    feet: [-32, 30],
    knees: -3,
    splayed: true,
    rows: [[-30, 32], [-78, 72], [-74, 88], [-50, 60], [-44, 46]],
  },
  paunch: {
    head: [-4, 176, 1.02],
    neck: 236,
    hips: 424,
    sag: 13,
    girth: 40,
    feet: [-34, 36],
    knees: 0,
    splayed: true,
    rows: [[-38, 26], [-66, 52], [-78, 82], [-82, 110], [-64, 74]],
  },
  lanky: {
    head: [26, 140, 0.92],
    neck: 220,
    hips: 368,
    sag: 4,
    girth: 25,
    feet: [-26, 20],
    knees: 9,
    rows: [[-4, 34], [-38, 48], [-50, 42], [-38, 40], [-32, 42]],
  },
  squat: {
    head: [6, 208, 1.06],
    neck: 274,
    hips: 422,
    sag: 9,
    girth: 31,
    feet: [-26, 28],
    knees: 0,
    splayed: true,
    rows: [[-26, 30], [-52, 52], [-58, 64], [-60, 74], [-50, 54]],
  },
  stooped: {
    head: [52, 208, 0.98],
    neck: 250,
    hips: 410,
    sag: 5,
    girth: 27,
    feet: [-30, 18],
    knees: 14,
    rows: [[-2, 52], [-48, 58], [-76, 50], [-72, 42], [-56, 46]],
  },
  waisted: {
    head: [2, 154, 0.96],
    neck: 232,
    hips: 376,
    sag: 5,
    girth: 24,
    feet: [-26, 16],
    knees: -2,
    rows: [[-16, 20], [-44, 46], [-42, 58], [-27, 32], [-50, 46]],
  },
  pear: {
    head: [10, 172, 1],
    neck: 250,
    hips: 394,
    sag: 8,
    girth: 27,
    feet: [-24, 18],
    knees: 0,
    rows: [[-12, 26], [-40, 48], [-44, 62], [-50, 50], [-80, 64]],
  },
  buxom: {
    head: [0, 172, 1],
    neck: 238,
    hips: 400,
    sag: 8,
    girth: 31,
    feet: [-24, 24],
    knees: 0,
    splayed: true,
    rows: [[-24, 24], [-50, 52], [-54, 88], [-46, 58], [-76, 68]],
  },
  willowy: {
    head: [-6, 138, 0.9],
    neck: 218,
    hips: 356,
    sag: 4,
    girth: 21,
    feet: [-22, 24],
    knees: 4,
    rows: [[-22, 12], [-46, 36], [-40, 46], [-22, 34], [-32, 46]],
  },
  child: {
    head: [6, 270, 0.98],
    neck: 334,
    hips: 432,
    sag: 6,
    girth: 21,
    feet: [-22, 22],
    knees: 0,
    splayed: true,
    rows: [[-16, 22], [-34, 38], [-38, 44], [-40, 48], [-36, 40]],
  },
};

/**
 * Make a physique taller by `rise`, mostly in the leg, and wider by these factors at the shoulders and at the hips.
 * @type {(physique: Physique, rise: number, above: number, below: number) => Physique}
 */
export const grown = (physique, rise, above, below) => ({
  ...physique,
  head: [physique.head[0], physique.head[1] - rise, physique.head[2]],
  neck: physique.neck - rise,
  hips: physique.hips - rise * 0.75,
  girth: physique.girth * above ** 2,
  rows: physique.rows.map((row, at) => row.map((x) => x * [1, above, above, below, below][at])),
});

/** Measure a physique for its clothes. @param {Physique} physique */
export function gridOf({ neck, hips, rows, sag }) {
  /** Find a point of the grid on the body. @type {(across: number, down: number) => [number, number]} */
  const at = (across, down) => {
    const row = Math.max(LEVELS.slice(0, -1).findLastIndex((level) => level <= down), 0);
    const share = Math.max(Math.min((down - LEVELS[row]) / (LEVELS[row + 1] - LEVELS[row]), 1), 0);
    const [back, front] = [0, 1].map((side) => mix(rows[row][side], rows[row + 1][side], share));
    return [Math.round(mix(back, front, (across + 100) / 200)), Math.round(mix(neck, hips, down / 100))];
  };
  /** Bend an outline, or strokes, from the grid to the body. @param {string} outline */
  const fit = (outline) => outline.replace(/(-?[\d.]+) (-?[\d.]+)/g, (_, u, v) => at(Number(u), Number(v)).join(" "));
  /** Make a stroke that runs round the body. @param {number} down */
  const round = (down) => {
    const [[back, y], [front]] = [at(-100, down), at(100, down)];
    return `${back - 30} ${y - sag},${(back + front) / 2 + 6} ${y + sag},${front + 30} ${y - sag}`;
  };
  /** Make the outline of a garment from `top` down to `hem`, where it stands out by `flare`. @param {number} hem */
  const trunk = (hem, flare = 0, top = 0) => {
    const levels = [top, ...LEVELS.filter((level) => level > top + 8 && level < hem - 12)];
    const [[back, y], [front]] = [at(-100, hem), at(100, hem)];
    /** @param {number} across */
    const side = (across) => levels.map((level) => at(across, level).join(" ") + (level === top ? "!" : ""));
    const edge = [`${back - flare} ${y}!`, `${(back + front) / 2 + 4} ${y + sag}`, `${front + flare} ${y}!`];
    return [...side(-100), ...edge, ...side(100).reverse()].join(",");
  };
  return { at, fit, round, trunk, knee: 100 + (484 - hips) * 50 / (hips - neck) };
}
