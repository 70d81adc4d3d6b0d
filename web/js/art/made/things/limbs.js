/**
 * Draw the thin arms and legs of a talking thing.
 *
 * @typedef {object} Limbs
 * @property {number[][]} shoulders The x and y of each, the rear one first.
 * @property {number[]} hips The x of the rear leg and of the leading one, and the y at which they turn.
 * @property {keyof typeof HANDS} hands
 * @property {keyof typeof SHOES | string[]} shoes Or a drawing of each leg, for a thing that has its own.
 * @property {string} [colour]
 * @property {number} [thick]
 * @property {boolean} [akimbo] Whether its rear hand is on its hip.
 * @property {boolean} [dainty] Whether it holds its hands out, clear of its skirts.
 * @property {boolean} [striped] Whether it wears striped stockings.
 */
import { clamp, through, turn as rotation } from "theater/maths.js";
import {
  CREAM,
  curly,
  dark,
  dot,
  flat,
  GOLD,
  inked,
  limb,
  line,
  moved,
  oval,
  painted,
  piece,
  pin,
  times,
} from "theater/art/made/brush.js";
import { FLOOR } from "theater/art/made/design.js";
import { IRON, slab } from "theater/art/made/things/parts.js";

const FINGERS = "-7 -2!,-16 12,-22 31,-16 36,-9 26!,-9 41,-1 43,2 28!,7 40,14 38,13 20!,22 26,28 20,19 9,7 -2!";

/** Hands that hang from a wrist, each drawn from the colours of the trim and of the arm. */
const HANDS = {
  glove: () =>
    painted(FINGERS, CREAM, line("-5 10,-7 18;3 10,3 18", dark(CREAM, 0.5), 1.8), [4, -1]) +
    inked(slab(-12, -7, 12, 3, 4), CREAM),
  /** @type {(trim: string, arm: string) => string} */
  bare: (_, arm) => painted(FINGERS, arm, "", [4, -1]),
  /** @param {string} trim */
  mitt: (trim) =>
    painted(
      "-13 0!,-19 20,-17 42,-2 51,12 42,15 27!,25 32,31 24,22 11,13 0!",
      trim,
      times(5, (i) =>
        line(`-30 ${i * 13 - 14},30 ${i * 13 + 22};30 ${i * 13 - 14},-30 ${i * 13 + 22}`, dark(trim, 0.4), 1.5)),
      [4, -2],
    ) + inked(slab(-16, -8, 16, 5, 4), CREAM),
};

/** Shoes that stand on the floor below an ankle. @satisfies {Record<string, (trim: string) => string>} */
const SHOES = {
  brogue: () =>
    painted(
      "-11 -24!,10 -24!,18 -18,36 -21,48 -10,45 0!,-15 0!,-17 -12",
      "#5a3a30",
      flat("-20 -30!,22 -30!,18 -10,-20 -9!", CREAM) + dot(4, -18, 2, IRON) + line("28 -15,38 -13", "#a88a70", 3),
      [4, -2],
    ),
  boot: () =>
    painted(
      "-13 -42!,13 -42!,14 -24,34 -25,47 -14,46 0!,-17 0!,-16 -20",
      "#7a4e2e",
      line("-20 -3,50 -3", "#3d2a28", 7) + line("4 -35,12 -34;4 -28,13 -27;11 -21,17 -24", CREAM, 2),
      [4, -2],
    ),
  slipper: (trim) =>
    painted("-17 -18!,0 -15,12 -24,32 -24,48 -12,44 0,-12 0,-19 -6", trim, "", [3, -5]) +
    inked(curly("0 -22,14 -30,18 -22,8 -8,0 -10", 9), CREAM, 2),
  trainer: (trim) =>
    painted(
      "-13 -34!,11 -34!,17 -23,38 -20,50 -10,48 0!,-17 0!,-17 -16",
      trim,
      inked(oval(44, -7, 14), CREAM, 2) + inked("-22 -8!,54 -8!,54 4!,-22 4!", CREAM, 2) + dot(-3, -21, 4.5, CREAM) +
        line("8 -28,14 -29;13 -21,19 -24", CREAM, 2.4),
      [4, -2],
    ),
  heel: (trim) =>
    painted("-11 -30!,2 -23,18 -15,32 -13,45 0!,12 0!,-3 -11!,-5 0!,-12 0!,-15 -18", trim, "", [3, -2]) +
    inked(oval(22, -15, 4.5), GOLD, 1.6),
  curled: (trim) =>
    painted("-12 -22!,10 -22!,26 -14,42 -18,46 -32!,54 -16,40 0,-14 0!", trim, "", [3, -3]) +
    inked(oval(46, -33, 5), GOLD, 1.6),
};

/**
 * Make the pieces for both arms and both legs, the rear one of each first.
 * @param {Limbs} limbs
 * @param {string} trim
 */
export function limbPieces(
  { shoulders, hips, hands, shoes, colour = IRON, thick = 12, striped, akimbo, dainty },
  trim,
) {
  const arms = shoulders.map(([x, y], leading) => {
    const [side, length] = [leading ? 1 : -1, clamp(404 - y, 60, 92)];
    const [elbow, wrist, turn] = akimbo && !leading
      ? [[38, length * 0.42], [20, length * 0.84], 34]
      : dainty
      ? [[16, 42], [42, 50], -62]
      : [[21, length * 0.5], [30, length], -14];
    const drawing = painted(limb([[0, 0, thick + 2], [...elbow, thick], [...wrist, thick - 1]]), colour, "", [3, 0]) +
      moved(wrist[0], wrist[1], HANDS[hands](trim, colour), `rotate(${turn})`) + pin(0, 0);
    const [out, down] = through(rotation(turn), [0, 22]);
    return piece(leading ? "arm" : "far-arm", moved(x, y, drawing, `scale(${side} 1)`), {
      on: "body",
      finish: "pinned",
      pivot: `${x} ${y}`,
      hand: `${Math.round(x + side * (wrist[0] + out))} ${Math.round(y + wrist[1] + down)}`,
    });
  });
  const top = hips[2];
  const legs = hips.slice(0, 2).map((x, leading) => {
    const [name, marks] = [leading ? "leg" : "far-leg", { pivot: `${x} ${top}` }];
    if (Array.isArray(shoes)) return piece(name, shoes[leading], marks);
    const stripes = striped
      ? times(12, (i) => line(`${x - 20} ${480 - i * 18},${x + 24} ${483 - i * 18}`, trim, 8))
      : "";
    const knee = [x + (FLOOR - top) * 0.06, (top + FLOOR) / 2 - 10, thick + 3];
    const leg = painted(
      limb([[x, top - 14, thick + 4], knee, [x, FLOOR - 14, thick + 1]]),
      striped ? CREAM : colour,
      stripes,
      [3, 0],
    );
    return piece(name, leg + moved(x, FLOOR, SHOES[shoes](trim)), marks);
  });
  return { arms, legs };
}
