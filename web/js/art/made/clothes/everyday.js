/**
 * Dress a made person in the everyday clothes of the present day.
 *
 * @import { Fitting, Garb, Outfit } from "theater/art/made/clothes/trimmings.js"
 */
import {
  CREAM,
  creases,
  curly,
  dark,
  dot,
  each,
  flat,
  GOLD,
  INK,
  inked,
  light,
  line,
  oval,
  painted,
  rod,
  star,
  times,
  UMBER,
} from "theater/art/made/brush.js";
import { weave } from "theater/art/made/clothes/tailoring.js";
import {
  belt,
  boot,
  brogue,
  buttons,
  CHARCOAL,
  collar,
  courtShoe,
  DENIM,
  KHAKI,
  lapels,
  pocket,
  RED,
  trainer,
  WHITES,
  worn,
} from "theater/art/made/clothes/trimmings.js";

/** Choose the limbs' clothes for a casual top. @type {(fitting: Fitting, trousers: string) => Omit<Garb, "body">} */
const casual = ({ cloth, trim, young, old }, trousers) => ({
  sleeve: cloth,
  hose: trousers,
  turnUp: light(trousers, 0.4),
  patched: young,
  shoe: old ? brogue(UMBER) : trainer(trim),
});

/** Draw the ribbed hem of a knitted top. @type {(fitting: Fitting, down?: number) => string} */
const ribbing = ({ round, cloth }, down = 98) =>
  line(round(down), dark(cloth, 0.16), 17) +
  `<g stroke-dasharray="2 7" stroke-linecap="butt">${line(round(down), dark(cloth, 0.45), 17)}</g>`;

/**
 * Draw a round neck, with an edge of this colour.
 * @type {(fitting: Fitting, colour: string, depth?: number) => string}
 */
const neckline = ({ at, skin }, colour, depth = 16) => {
  const [[left, y], [right]] = [at(-86, 0), at(86, 0)];
  const edge = `${left} ${y - 4},${left + 6} ${y + depth * 0.6},${(left + right) / 2 + 3} ${y + depth},${right - 3} ${
    y + depth * 0.6
  },${right} ${y - 4}`;
  return flat(edge, skin) + rod(edge, colour, 3.4);
};

/** Draw a skirt to the knee, with folds. @type {(fitting: Fitting, colour: string, pattern: string) => string} */
const skirt = ({ trunk, fit, knee, round }, colour, pattern) =>
  painted(
    trunk(knee + 4, 20, 70),
    colour,
    weave(pattern, colour) + line(round(knee - 1), light(colour, 0.6), 5) +
      creases(fit(`-50 92,-70 ${knee + 8};10 96,12 ${knee + 10};62 92,86 ${knee + 8}`), colour, 2),
  );

/** What may be printed on a T-shirt, for each pattern of cloth. @type {Record<string, string>} */
const PRINTS = {
  plain: inked("6 -22!,-14 4!,-2 4!,-6 24!,15 -5!,3 -5!", "#f6d56a", 2),
  spots: star(0, 0, 20, CREAM),
  check: inked(oval(0, 0, 17), "#f6d56a", 2) + dot(-6, -4, 2.4, INK) + dot(6, -4, 2.4, INK) +
    line("-8 4,0 10,9 4", INK),
};

/** @type {Record<string, Outfit>} */
export const EVERYDAY = {
  "t-shirt": (fitting) => {
    const { cloth, pattern, trunk, skin, shape, round } = fitting;
    const print = PRINTS[pattern] ? worn(fitting, 14, 50, PRINTS[pattern]) : weave(pattern, cloth);
    const ridesUp = shape === "paunch";
    const belly = ridesUp
      ? painted(trunk(96, 3, 77), skin, worn(fitting, 30, 94, creases("-4 -2,0 2,4 -2", skin)))
      : "";
    const hem = ridesUp ? 80 : 84;
    const jeans = painted(trunk(103, 0, 80), DENIM, ridesUp ? "" : belt(fitting, 90, UMBER));
    const top = painted(
      trunk(hem, ridesUp ? 8 : 3),
      cloth,
      print + line(round(hem), dark(cloth), 7) + neckline(fitting, CREAM),
      [
        10,
        -3,
      ],
    );
    return { ...casual(fitting, DENIM), body: jeans + belly + top, shortSleeved: true, cuff: CREAM };
  },
  hoodie: (fitting) => {
    const { cloth, fit, trunk } = fitting;
    const lining = light(cloth, 0.16);
    const pouch = inked(fit("-30 62!,58 62!,78 82!,76 90!,-52 90!,-54 80!"), lining, 2);
    const hood = painted(
      "-30 -16,-58 -12,-60 14,-26 26,4 24!,28 16,32 -4,4 8",
      lining,
      creases("-50 0,-26 14,4 22", cloth),
    );
    const strings = rod("-6 24,-9 38,-6 52;13 22,16 34,14 46", CREAM, 1.6);
    return {
      ...casual(fitting, CHARCOAL),
      padding: 1.12,
      body: painted(trunk(101, 1), cloth, ribbing(fitting) + pouch, [10, -3]) + worn(fitting, 0, 0, strings + hood),
    };
  },
  jumper: (fitting) => {
    const { cloth, trim, trunk, round, at, woman } = fitting;
    const zigzag = Array.from({ length: 23 }, (_, i) => `${i * 11 - 120} ${at(0, 44)[1] + (i % 2 ? 10 : -1)}!`).join(
      ",",
    );
    const yoke = line(round(44), CREAM, 30) + line(zigzag, dark(trim, 0.1), 4.5) +
      `<g stroke-dasharray="0 12">${line(`${round(29)};${round(59)}`, CREAM, 5)}</g>`;
    const top = painted(trunk(woman ? 82 : 101, 2), cloth, yoke + ribbing(fitting, woman ? 79 : 98), [10, -3]);
    if (!woman) return { ...casual(fitting, KHAKI), shoe: brogue(UMBER), body: top + collar(fitting, WHITES) };
    const rollNeck = rod(fitting.fit("-76 -1,10 2,76 -1"), light(cloth, 0.14), 14);
    return {
      sleeve: cloth,
      hose: CHARCOAL,
      skirted: true,
      shoe: boot("#8a5a34"),
      body: skirt(fitting, trim, "plain") + top + rollNeck,
    };
  },
  jacket: (fitting) => {
    const { cloth, trim, trunk, fit, round } = fitting;
    const vest = painted(
      trunk(103),
      CREAM,
      times(6, (i) => line(round(22 + i * 11), trim, 5)) + line(round(102), DENIM, 34) + belt(fitting, 90, UMBER) +
        neckline(fitting, trim),
    );
    const sides = painted(
      fit("-100 0!,-103 15,-104 42,-106 72,-110 94!,-22 98!,-20 72,-22 42,-36 16"),
      cloth,
      worn(fitting, -58, 44, pocket(light(cloth, 0.14), 9)),
    ) +
      painted(fit("100 0!,103 15,104 42,106 72,110 94!,62 98!,58 72,56 42,58 16"), cloth);
    return { ...casual(fitting, DENIM), body: vest + sides + lapels(fitting, light(cloth, 0.25), 46, 38) };
  },
  cardigan: (fitting) => {
    const { cloth, trim, woman, trunk, fit, shape, skin } = fitting;
    const strained = shape === "paunch" || shape === "squat";
    const gaps = strained
      ? each([58, 73], (down) => inked(fit(`16 ${down - 6}!,23 ${down}!,16 ${down + 6}!,9 ${down}!`), CREAM, 1.6))
      : "";
    const front = flat(fit("-96 -4!,96 -4!,56 20,16 48!,-36 20"), CREAM) +
      (woman ? neckline({ ...fitting, skin }, CREAM) : "") +
      line(fit("-100 0,-38 20,16 48!,16 72,16 110;100 0,58 20,16 48"), dark(cloth, 0.26), 9) + gaps;
    const pockets = worn(fitting, -44, 70, pocket(light(cloth, 0.2)));
    const top = painted(
      trunk(100, 3),
      cloth,
      ribbing(fitting, 97) + front + pockets + buttons(fitting, 16, [50, 65, 81], GOLD),
      [10, -3],
    );
    if (!woman) {
      return { sleeve: cloth, hose: dark(KHAKI, 0.3), shoe: brogue(UMBER), body: top + collar(fitting, CREAM) };
    }
    const necklace = fit("-80 3,-26 22,16 31,50 22,84 3");
    const beads = `<g stroke-dasharray="0 9">${rod(necklace, RED, 5)}</g>`;
    return {
      sleeve: cloth,
      hose: dark(skin, 0.2),
      skirted: true,
      shoe: brogue(dark(trim)),
      body: skirt(fitting, trim, "check") + top + beads,
    };
  },
  dress: (fitting) => {
    const { cloth, trim, skin, trunk, round, young } = fitting;
    const bodice = painted(
      trunk(72),
      cloth,
      weave("spots", cloth) + line(round(68), CREAM, 14) + neckline(fitting, CREAM, 26),
    );
    const sash = worn(
      fitting,
      -100,
      68,
      inked("0 0!,-18 -14,-24 2!", CREAM, 2) + inked("0 0!,-22 14,-10 24!", CREAM, 2),
    );
    return {
      body: sash + skirt(fitting, cloth, "spots") + bodice,
      sleeve: cloth,
      cuff: CREAM,
      shortSleeved: true,
      hose: skin,
      skirted: true,
      shoe: young ? trainer(trim) : courtShoe(trim, skin),
    };
  },
  robe: (fitting) => {
    const { cloth, trim, skin, trunk, fit, knee, round, pattern } = fitting;
    const facing = light(cloth, 0.45);
    const wrap = flat(fit("-90 -4!,90 -4!,16 44!"), skin) +
      rod(fit(`100 0,56 22,16 46;-100 0,-34 22,20 48,46 72,50 ${knee + 14}`), facing, 9);
    const knot = worn(
      fitting,
      30,
      74,
      rod("0 0,-10 18,-8 36;0 0,12 14,14 28", facing, 5) + inked(oval(0, 0, 7), facing),
    );
    const slipper = painted("-16 -18!,10 -20,36 -22,48 -8,44 0!,-18 0!", trim) +
      inked(curly(oval(28, -22, 8), 7), CREAM, 1.8);
    return {
      body: painted(trunk(knee + 8, 10), cloth, weave(pattern, cloth) + wrap + rod(round(70), facing, 7)) + knot,
      sleeve: cloth,
      cuff: facing,
      padding: 1.15,
      hose: skin,
      skirted: true,
      shoe: slipper,
    };
  },
};
