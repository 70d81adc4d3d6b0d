/**
 * Dress a made person in the clothes of the present day.
 *
 * @import { Dress } from "theater/shared.js"
 * @import { Clothes, Outfit } from "theater/art/made/clothes/tailoring.js"
 * @import { Traits } from "theater/art/made/traits.js"
 */
import {
  blend,
  CREAM,
  dark,
  dot,
  flat,
  GOLD,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  times,
} from "theater/art/made/brush.js";
import { EVERYDAY } from "theater/art/made/clothes/everyday.js";
import { band, measure, weave } from "theater/art/made/clothes/tailoring.js";
import {
  boot,
  buttons,
  CHARCOAL,
  collar,
  DENIM,
  lapels,
  NAVY,
  pocket,
  RED,
  seams,
  STEEL,
  tie,
  WHITES,
} from "theater/art/made/clothes/trimmings.js";

/** @type {Record<Dress, Outfit>} */
const DRESSES = {
  modern: (fitting) => (EVERYDAY[fitting.outfit] ?? EVERYDAY.cardigan)(fitting),
  suit: ({ neck, chest, belt, legs, hip, shoulder, trunk, colour, cloth, trim, woman, pattern, skin }) => {
    const wool = colour ?? blend(cloth, "#3c4058", 0.72);
    const pinstripes = pattern === "stripes"
      ? times(15, (i) => line(`${i * 14 - 98} 180,${i * 15 - 105} 480`, light(wool, 0.2), 1.4))
      : "";
    const shirt = flat(`-14 ${neck - 8}!,38 ${neck - 8}!,12 ${belt}!`, WHITES) +
      (woman ? flat(`-6 ${neck}!,30 ${neck}!,12 ${neck + 36}!`, skin) : tie(neck, belt - neck - 20, light(trim, 0.1)));
    const front = lapels(neck, belt, light(wool, 0.1)) +
      seams(
        `12 ${belt},12 ${legs - 14},0 ${legs + 18};12 ${legs - 14},26 ${legs + 18};${-hip * 0.8} ${legs - 22},${
          -hip * 0.8 + 22
        } ${legs - 20}`,
        dark(wool, 0.5),
      ) + dot(17, belt + 8, 3.6, GOLD);
    const handkerchief = moved(
      -shoulder * 0.4 - 12,
      chest + 4,
      inked("-9 0!,-4 -12!,1 -5!,6 -11!,9 0!", woman ? GOLD : WHITES, 1.6),
    );
    return {
      body: painted(trunk(legs + 10, hip + 4), wool, pinstripes + shirt + front + handkerchief) +
        (woman ? "" : moved(4, 4, collar(neck / 0.7, WHITES), "scale(0.7)")),
      sleeve: wool,
      hose: wool,
    };
  },
  "lab-coat": ({ neck, chest, belt, legs, hip, shoulder, trunk, colour = WHITES, trim, woman }) => {
    const [hem, x] = [Math.min(legs + 60, 462), -shoulder * 0.4 - 10];
    const shirt = flat(`-14 ${neck - 8}!,38 ${neck - 8}!,12 ${belt}!`, woman ? trim : "#a9c8d8") +
      (woman ? "" : tie(neck, belt - neck - 20, trim));
    const pens = line(`${x - 5} ${chest + 16},${x - 6} ${chest + 2}`, RED, 4) +
      line(`${x + 4} ${chest + 16},${x + 5} ${chest + 4}`, NAVY, 4) + pocket(x, chest + 14, colour, 11);
    const stain = flat(oval(hip * 0.6, hem - 24, 9, 7), "#8fb860") + dot(hip * 0.6 - 12, hem - 14, 3, "#8fb860");
    const front = lapels(neck, belt, colour) +
      seams(`12 ${belt},12 ${hem - 24},4 ${hem + 8};12 ${hem - 24},22 ${hem + 8}`, colour) +
      buttons(20, belt + 8, hem - 36, STEEL);
    return {
      body: painted(
        trunk(hem, hip + 14),
        colour,
        shirt + front + pens + pocket(-hip * 0.6, hem - 46, colour, 14) + stain,
      ),
      sleeve: colour,
      cuff: dark(colour, 0.12),
      hose: CHARCOAL,
    };
  },
  uniform: ({ neck, chest, legs, hip, shoulder, trunk, colour = NAVY }) => {
    const [belt, x] = [legs - 26, -shoulder * 0.4 - 6];
    const shirt = flat(`-14 ${neck - 8}!,38 ${neck - 8}!,12 ${neck + 52}!`, "#c4d8e4") +
      inked(`7 ${neck + 14}!,17 ${neck + 14}!,18 ${neck + 38}!,12 ${neck + 50}!,6 ${neck + 38}!`, CHARCOAL, 1.6);
    const badge = moved(
      x,
      chest - 6,
      inked("-10 -10!,0 -14!,10 -10!,9 4,0 13!,-9 4", GOLD, 1.8) + dot(0, -1, 3.4, CREAM),
    );
    const radio = moved(
      -hip * 0.72,
      belt,
      line("-5 -14,-5 -30", INK, 3.4) + inked("-10 -16!,10 -16!,10 18!,-10 18!", CHARCOAL) +
        line("-5 -8,5 -8;-5 -2,5 -2", STEEL, 2) + dot(0, 9, 3, RED),
    );
    const buckle = moved(12, belt + 4, inked("-11 -10!,11 -10!,11 10!,-11 10!", STEEL, 2));
    return {
      body: painted(
        trunk(legs + 10, hip + 4),
        colour,
        shirt + seams(`12 ${neck + 52},12 ${legs + 20}`, colour) + buttons(19, neck + 58, belt - 16, GOLD) +
          band(belt, "#2e2838", 16) + buckle + badge,
      ) + radio,
      sleeve: colour,
      cuff: GOLD,
      hose: dark(colour, 0.3),
      shoe: boot("#3a3240"),
    };
  },
  overalls: ({ neck, belt, legs, hip, trunk, colour = DENIM, trim }) => {
    const [top, shirt] = [neck + 44, light(trim, 0.25)];
    const bib = painted(
      `-24 ${top}!,40 ${top}!,44 ${belt - 4},130 ${belt + 8}!,130 520!,-130 520!,-130 ${belt + 8}!,-28 ${belt - 4}`,
      colour,
      seams(`8 ${legs - 16},4 ${legs + 20}`, colour),
      [0, 0],
    );
    const straps = line(`-24 ${neck},-17 ${top + 4};42 ${neck},33 ${top + 4}`, dark(colour), 10) +
      [-17, 33].map((x) => inked(oval(x, top + 8, 4.5), GOLD, 1.4)).join("");
    const spanner = moved(
      -hip * 0.55,
      legs - 26,
      line("0 4,-6 -20", INK, 9) + line("0 4,-6 -20", STEEL, 5.5) +
        inked("-6 -16,-17 -24,-14 -37!,-10 -27!,-5 -28!,-5 -39!,3 -28", STEEL, 1.8) +
        pocket(0, 0, light(colour, 0.15), 13),
    );
    return {
      body: painted(
        trunk(legs + 8, hip * 0.76 + 4),
        shirt,
        weave("check", shirt) + bib + straps + pocket(8, top + 18, light(colour, 0.15), 15),
      ) + spanner,
      sleeve: shirt,
      shortSleeved: true,
      hose: colour,
      padding: 1.15,
      shoe: boot("#a06a34"),
    };
  },
  spacesuit: ({ neck, chest, legs, hip, waist, shoulder, trunk, colour = WHITES }) => {
    const [back, flash] = [-Math.max(shoulder, waist * 0.85), colour === WHITES ? "#d9803a" : WHITES];
    const tank = painted(
      `${back - 44} ${neck + 10},${back - 20} ${neck - 8},${back + 20} ${neck + 4}!,${back + 20} ${legs - 44}!,${
        back - 42
      } ${legs - 46}!`,
      STEEL,
      band(neck + 26, RED, 10),
    );
    const panel = moved(
      6,
      chest + 14,
      inked("-25 -18!,25 -18!,25 18!,-25 18!", STEEL) +
        [RED, GOLD, "#6f8f4c"].map((lamp, i) => inked(oval(i * 14 - 14, -7, 4.5), lamp, 1.4)).join("") +
        line("-16 8,16 8", CHARCOAL, 6),
    );
    const tube = `-18 ${chest + 22},${back * 0.7} ${chest + 44},${back - 8} ${chest + 30}`;
    return {
      body: tank +
        painted(
          trunk(legs + 10, hip * 0.8 + 6, waist + 10),
          colour,
          band(legs - 16, flash, 12) + seams(`6 ${legs - 6},4 ${legs + 20}`, colour),
        ) + line(tube, INK, 11) + line(tube, RED, 7) + panel,
      sleeve: colour,
      cuff: flash,
      glove: STEEL,
      hose: colour,
      padding: 1.3,
      shoe: moved(0, 0, boot(STEEL), "scale(1.12)"),
    };
  },
  chef: ({ neck, legs, hip, trunk, colour = WHITES }) => {
    const waistline = legs - 30;
    const kerchief = moved(
      12,
      neck + 20,
      painted("-42 -22!,36 -22!,26 -2,0 6,-30 -2", RED) + inked("0 2!,-18 18,-16 30!,-2 18", RED, 2) +
        inked("0 2!,20 12,24 26!,6 18", RED, 2) + inked(oval(0, 3, 6), RED, 2),
    );
    const front = seams(`40 ${neck + 30},38 ${waistline}`, colour) +
      [-12, 28].map((x) => buttons(x, neck + 56, waistline - 14, CHARCOAL)).join("");
    const cloth = moved(
      -hip * 0.6,
      waistline + 2,
      painted("-12 0!,12 0!,15 48!,-15 44!", CREAM, line("-20 30,20 33;-20 38,20 41", "#4f74a8", 3), [3, 0]),
    );
    return {
      body: painted(
        trunk(legs + 14, hip + 6),
        colour,
        front + band(waistline, dark(colour, 0.3), 6) + flat(oval(hip * 0.5, legs - 6, 8, 6), RED, 0.7),
      ) + cloth + kerchief,
      sleeve: colour,
      cuff: dark(colour, 0.14),
      hose: "#6a6678",
    };
  },
};

/**
 * Draw the body in one of the present day's dresses, and choose what its limbs wear.
 * @param {Dress} dress
 * @param {Traits} traits
 * @param {number} neck
 * @returns {Clothes}
 */
export function modernClothes(dress, traits, neck) {
  const chest = neck + (traits.build.legs - neck) * 0.4;
  return DRESSES[dress]({ ...traits, ...traits.build, ...measure(traits.build, neck), neck, chest });
}
