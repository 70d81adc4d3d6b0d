/**
 * Dress a made person in the everyday clothes of the present day.
 *
 * @import { Clothes, Fitting, Outfit } from "theater/art/made/clothes/tailoring.js"
 */
import {
  CREAM,
  dark,
  dot,
  flat,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  times,
} from "theater/art/made/brush.js";
import { band, weave } from "theater/art/made/clothes/tailoring.js";
import {
  buttons,
  CHARCOAL,
  collar,
  DENIM,
  KHAKI,
  pocket,
  RED,
  seams,
  trainer,
  WHITES,
} from "theater/art/made/clothes/trimmings.js";

/**
 * Draw a top, with `inside` drawn on it, over trousers.
 * @type {(fitting: Fitting, inside: string, trousers?: string) => Clothes}
 */
function casual(fitting, inside, trousers = DENIM) {
  const { cloth, trim, trunk, hip, legs } = fitting;
  return {
    body: painted(trunk(legs + 4, hip - 2), cloth, inside),
    sleeve: cloth,
    cuff: dark(cloth),
    hose: trousers,
    turnUp: light(trousers, 0.4),
    shoe: trainer(trim),
  };
}

/** Draw the ribbed hem of a knitted top. @param {Fitting} fitting */
const ribbing = ({ legs, cloth }) =>
  band(legs + 1, dark(cloth, 0.16), 16) +
  `<g stroke-dasharray="2 7" stroke-linecap="butt">${band(legs + 1, dark(cloth, 0.45), 16)}</g>`;

/**
 * What may be printed on a T-shirt, for each pattern of cloth: lightning, a star or a smile.
 * @type {Record<string, string>}
 */
const PRINTS = {
  plain: inked("6 -22!,-14 4!,-2 4!,-6 24!,15 -5!,3 -5!", "#f6d56a", 2),
  spots: inked("0 -21!,6 -7!,21 -6!,10 4!,13 19!,0 11!,-13 19!,-10 4!,-21 -6!,-6 -7!", CREAM, 2),
  check: inked(oval(0, 0, 19), "#f6d56a", 2) + dot(-6, -5, 2.6, INK) + dot(7, -5, 2.6, INK) +
    line("-9 5,0 11,10 5", INK),
};

/** @type {Record<string, Outfit>} */
export const EVERYDAY = {
  "t-shirt": (fitting) => {
    const { neck, chest, cloth, pattern } = fitting;
    const print = PRINTS[pattern] ? moved(6, chest + 8, PRINTS[pattern]) : weave(pattern, cloth);
    return { ...casual(fitting, print + line(`-26 ${neck},10 ${neck + 22},42 ${neck}`, CREAM, 8)), shortSleeved: true };
  },
  hoodie: (fitting) => {
    const { neck, legs, cloth, waist } = fitting;
    const half = Math.min(waist * 0.75, 48);
    const pouch = moved(
      6,
      legs - 12,
      inked(
        `${12 - half} -30!,${half - 12} -30!,${half} -8!,${half} 0!,${-half} 0!,${-half} -8!`,
        light(cloth, 0.14),
        2,
      ),
    );
    const clothes = casual(fitting, ribbing(fitting) + pouch, CHARCOAL);
    const hood = painted(
      "-62 -34,-74 -4,-42 24,10 34!,48 16,56 -12,0 0",
      light(cloth, 0.14),
      seams("-58 -12,-34 12,10 32", cloth),
    );
    return {
      ...clothes,
      body: clothes.body + moved(0, neck, line("-2 28,-5 46,-2 62;22 26,26 42,24 56", CREAM, 3.6) + hood),
    };
  },
  jumper: (fitting) => {
    const { neck, chest, cloth } = fitting;
    const zigzag = Array.from({ length: 21 }, (_, i) => `${i * 12 - 120} ${chest + (i % 2 ? 9 : -3)}!`).join(",");
    const clothes = casual(
      fitting,
      band(chest, CREAM, 28) + line(zigzag, dark(cloth), 4.5) +
        `<g stroke-dasharray="0 13">${band(chest + 24, CREAM, 5)}</g>` + ribbing(fitting),
      KHAKI,
    );
    return { ...clothes, body: clothes.body + collar(neck - 2, WHITES) };
  },
  jacket: (fitting) => {
    const { neck, legs, cloth, trim, chest, shoulder } = fitting;
    const under = inked(`-12 ${neck - 8}!,34 ${neck - 8}!,30 ${legs + 20}!,-8 ${legs + 20}!`, CREAM) +
      line(times(9, (i) => `;-8 ${neck + 40 + i * 20},30 ${neck + 40 + i * 20}`).slice(1), trim, 5);
    const flaps = inked(`-34 ${neck}!,-10 ${neck + 6}!,-8 ${neck + 44}!,-32 ${neck + 30}!`, light(cloth)) +
      inked(`50 ${neck}!,32 ${neck + 6}!,30 ${neck + 44}!,50 ${neck + 30}!`, light(cloth));
    return casual(fitting, ribbing(fitting) + under + pocket(-shoulder * 0.3 - 14, chest, cloth, 9) + flaps);
  },
  cardigan: (fitting) => {
    const { neck, chest, legs, cloth, trim, waist, hip, woman, skirt, trunk, belt } = fitting;
    const front = flat(`-20 ${neck - 8}!,42 ${neck - 8}!,12 ${chest + 4}!`, CREAM) +
      line(`-22 ${neck},12 ${chest + 4}!,12 ${legs + 12};44 ${neck},12 ${chest + 4}`, dark(cloth, 0.3), 9);
    const top = painted(
      trunk(legs + 4, hip - 2),
      cloth,
      ribbing(fitting) + front + pocket(-waist * 0.5, legs - 42, light(cloth, 0.2)) +
        buttons(12, chest + 8, legs - 12, CREAM),
    );
    const limbs = { sleeve: cloth, cuff: dark(cloth), hose: CHARCOAL };
    const beads = `<g stroke-dasharray="0 9">${line(`-12 ${neck + 10},12 ${neck + 34},34 ${neck + 10}`, RED, 8)}</g>`;
    if (!woman) return { ...limbs, body: top + collar(neck - 2, CREAM) };
    const pleated = painted(
      skirt(belt, Math.min(legs + 62, 466), Math.max(hip, waist) + 18),
      trim,
      weave("check", trim),
    );
    return { ...limbs, body: pleated + top + beads, skirted: true };
  },
  dress: ({ neck, sash, legs, hip, waist, cloth, trim, skin, skirt, bodice }) => ({
    body: painted(skirt(sash, Math.min(legs + 44, 456), Math.max(hip, waist) + 22), cloth, weave("spots", cloth)) +
      painted(bodice, cloth, weave("spots", cloth) + inked(oval(10, neck, 28, 28), skin) + band(sash, CREAM, 12)),
    sleeve: cloth,
    shortSleeved: true,
    hose: skin,
    skirted: true,
    turnUp: WHITES,
    shoe: trainer(trim),
  }),
};
