/**
 * Dress a made person for a job of the present day.
 *
 * @import { Dress } from "theater/shared.js"
 * @import { Outfit } from "theater/art/made/clothes/trimmings.js"
 */
import {
  blend,
  CREAM,
  creases,
  curly,
  dark,
  dot,
  each,
  flat,
  GOLD,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
  spots,
  star,
  times,
  UMBER,
} from "theater/art/made/brush.js";
import { weave } from "theater/art/made/clothes/tailoring.js";
import {
  apronOn,
  belt,
  boot,
  brogue,
  buttons,
  CHARCOAL,
  collar,
  courtShoe,
  DENIM,
  knot,
  lapels,
  NAVY,
  pocket,
  RED,
  STEEL,
  tie,
  WHITES,
  worn,
} from "theater/art/made/clothes/trimmings.js";

const BLACKING = "#3a3240";

/** Draw a folder of papers, from the wrist that holds it. @param {string} colour */
const folder = (colour) =>
  moved(
    2,
    -14,
    inked("-20 -42!,22 -38!,20 20!,-20 20!", WHITES, 2) +
      painted("-26 -32!,22 -32!,22 30!,-26 30!", colour, inked("-12 -22!,12 -22!,12 -10!,-12 -10!", CREAM, 1.6), [
        4,
        -2,
      ]),
    "rotate(-12)",
  );

/** Draw a flask that bubbles, from the wrist that holds it. */
const flask = () =>
  moved(
    20,
    4,
    painted(
      "-7 -50!,7 -50!,7 -26!,24 8,18 15!,-18 15!,-24 8,-7 -26!",
      "#d6ebe8",
      flat("-30 -14!,30 -16!,30 20!,-30 20!", "#8fb860"),
      [3, 0],
    ) +
      inked(curly(oval(1, -55, 9, 6), 8), "#b9d88a", 1.6),
  );

/** Draw a stethoscope, from the throat. */
const stethoscope = () =>
  rod("-20 2,-24 26,-16 52;24 2,26 28,20 46", CHARCOAL, 1.6) +
  line("-16 52,-26 64,-20 76;-16 52,-8 64,-13 76", "#6f7c84", 3) +
  inked(oval(20, 54, 8), STEEL) + dot(20, 54, 3, WHITES);

/** @type {Record<Exclude<Dress, "modern">, Outfit>} */
export const WORKWEAR = {
  suit: (fitting) => {
    const { trunk, fit, knee, colour, cloth, trim, woman, pattern, skin } = fitting;
    const wool = colour ?? blend(cloth, "#3c4058", woman ? 0.3 : 0.66);
    const pinstripes = pattern === "stripes" || pattern === "check"
      ? times(
        11,
        (i) => line(fit([15, 42, 72, 112].map((down) => `${i * 18 - 90} ${down}`).join(",")), light(wool, 0.2), 1.4),
      )
      : "";
    const shirt = flat(fit("-100 -4!,100 -4!,54 26,16 70!,-30 26"), WHITES) +
      (woman
        ? inked(fit("-70 -4!,76 -4!,16 22!"), skin, 1.8)
        : tie(fitting, pattern === "plain" ? RED : light(trim, 0.15)));
    const front = lapels(fitting, light(wool, 0.12), 70) +
      creases(fit("16 70,16 88,-2 112;16 88,36 112;-74 86,-36 88"), dark(wool, 0.5)) +
      buttons(fitting, 22, [74, 85], GOLD);
    const handkerchief = worn(fitting, -62, 46, inked("-9 0!,-4 -12!,1 -5!,6 -11!,9 0!", woman ? GOLD : WHITES, 1.6));
    const jacket = painted(trunk(woman ? 98 : 106, woman ? 9 : 4), wool, pinstripes + shirt + front + handkerchief, [
      10,
      -3,
    ]);
    const arms = { sleeve: wool, cuff: WHITES, carried: folder("#d9a441") };
    return woman
      ? {
        ...arms,
        body: painted(trunk(knee, -7, 72), dark(wool, 0.15)) + jacket,
        hose: skin,
        skirted: true,
        shoe: courtShoe(RED, skin),
      }
      : { ...arms, body: jacket + collar(fitting, WHITES), hose: wool, shoe: brogue("#5a3a2c") };
  },
  "lab-coat": (fitting) => {
    const { trunk, fit, knee, colour = WHITES, cloth, trim, woman, old, pattern } = fitting;
    const [hem, under] = [knee - 2, fitting.colour ? trim : cloth];
    const isChemist = old || pattern === "check";
    const clothes = painted(
      trunk(103),
      under,
      line(fitting.round(104), CHARCOAL, 50) + belt(fitting, 86, UMBER) +
        (woman || isChemist ? "" : tie(fitting, trim)),
    );
    const pens = line("-5 2,-6 -11", RED, 4) + line("4 2,5 -9", NAVY, 4) + pocket(colour, 10);
    const stain = isChemist
      ? worn(fitting, -70, hem - 10, spots([[0, 0, 8, 6], [12, -8, 3], [-4, -13, 2]], "#8fb860"))
      : "";
    const sides = painted(
      fit(`-100 0!,-103 15,-104 42,-108 72,-112 100,-134 ${hem}!,-34 ${hem + 4}!,-20 96,-18 68,-20 42,-36 16`),
      colour,
      stain + worn(fitting, -66, 96, pocket(colour)) + worn(fitting, -58, 48, pens),
    ) +
      painted(
        fit(`100 0!,103 15,104 42,108 72,112 100,130 ${hem}!,68 ${hem + 4}!,58 96,56 68,54 42,58 16`),
        colour,
        "",
        [3, -2],
      );
    const bowTie = inked("0 0!,-18 -10!,-18 11!,18 -10!,18 11!", RED, 2) + inked(oval(0, 0, 4.5), RED, 2);
    return {
      body: clothes + sides + lapels(fitting, colour, 52, 37) +
        (isChemist ? worn(fitting, 14, 14, bowTie) : worn(fitting, 10, 0, stethoscope())),
      sleeve: colour,
      cuff: under,
      hose: CHARCOAL,
      shoe: brogue(UMBER),
      carried: isChemist ? flask() : folder("#7d93ad"),
    };
  },
  uniform: (fitting) => {
    const { trunk, fit, colour = NAVY } = fitting;
    const shirt = flat(fit("-100 -4!,100 -4!,16 36!"), "#c4d8e4") +
      inked(fit("6 8!,26 8!,24 30!,16 38!,8 30!"), CHARCOAL, 1.6);
    const pockets = each(
      [-42, 62],
      (across) => worn(fitting, across, 44, pocket(light(colour, 0.12), 11) + dot(0, 6, 2.6, GOLD)),
    );
    const keys = rod("0 0,-8 9,0 18,8 9,0 0;-3 18,-8 36,-3 37;4 18,9 33,14 31", GOLD, 1);
    const front = creases(fit("16 36,16 72,16 112"), colour) + buttons(fitting, 16, [44, 55, 66], GOLD) + pockets +
      belt(fitting, 77, "#2e2838");
    return {
      body: painted(trunk(106, 7), colour, shirt + front + worn(fitting, -42, 32, star(0, 0, 11, GOLD)), [10, -3]) +
        collar(fitting, "#c4d8e4") + worn(fitting, -40, 84, keys),
      sleeve: colour,
      cuff: GOLD,
      epaulette: true,
      hose: dark(colour, 0.3),
      shoe: boot(BLACKING),
    };
  },
  overalls: (fitting) => {
    const { trunk, fit, colour = DENIM, trim } = fitting;
    const [shirt, faded] = [light(trim, 0.25), light(colour, 0.18)];
    const bib = inked(fit("-40 30!,62 30!,66 56,130 68!,130 120!,-130 120!,-130 68!,-46 56"), colour) +
      flat(fit("-130 68!,-86 64!,-86 110!,-130 110!"), dark(colour));
    const straps = rod(fit("-70 6,-30 31;84 6,52 31"), colour, 6) + buttons(fitting, -28, [35], GOLD) +
      buttons(fitting, 50, [35], GOLD);
    const spanner = moved(
      0,
      6,
      rod("0 0,0 -40", STEEL, 7) +
        painted("0 -34,-15 -44,-14 -62,-6 -68!,-6 -52!,6 -52!,6 -68!,14 -62,15 -44", STEEL, "", [3, -1]),
      "rotate(-14)",
    );
    const patch = worn(fitting, 12, 46, rod("6 4,9 -12", RED, 1.4) + pocket(faded, 14));
    return {
      body: painted(trunk(101), shirt, weave("check", shirt) + bib + straps + patch) + collar(fitting, shirt) +
        worn(fitting, -66, 84, spanner + pocket(faded, 13)),
      sleeve: shirt,
      cuff: light(shirt, 0.4),
      shortSleeved: true,
      hose: colour,
      turnUp: light(colour, 0.45),
      baggy: true,
      patched: true,
      shoe: boot("#a06a34"),
    };
  },
  spacesuit: (fitting) => {
    const { trunk, fit, round, colour = WHITES, cloth, at } = fitting;
    const flash = colour === WHITES ? cloth : WHITES;
    const [[back], [, top], [, bottom]] = [at(-100, 42), at(0, 4), at(0, 74)];
    const tank = painted(
      `${back - 44} ${top + 14},${back - 20} ${top - 4},${back + 24} ${top + 6}!,${back + 24} ${bottom}!,${back - 42} ${
        bottom - 4
      }!`,
      STEEL,
      line(`${back - 60} ${top + 26},${back + 30} ${top + 28}`, flash, 10),
    );
    const panel = inked("-25 -18!,25 -18!,25 18!,-25 18!", STEEL) +
      each([RED, GOLD, "#6f8f4c"], (lamp, i) => inked(oval(i * 14 - 14, -7, 4.5), lamp, 1.4)) +
      line("-16 8,16 8", CHARCOAL, 6);
    const quilting = creases(`${round(70)};${round(91)}`, colour, 2) + line(round(80), flash, 13);
    return {
      body: tank + painted(trunk(101), colour, quilting) + rod(fit("-10 52,-50 68,-104 60"), flash, 6) +
        worn(fitting, 14, 44, panel),
      sleeve: colour,
      cuff: flash,
      rings: flash,
      glove: STEEL,
      hose: colour,
      baggy: true,
      padding: 1.5,
      shoe: moved(0, 0, boot(STEEL), "scale(1.2 1.1)"),
    };
  },
  chef: (fitting) => {
    const { trunk, fit, colour = WHITES, cloth } = fitting;
    const kerchief = rod(fit("-96 2,16 12,96 2"), RED, 8) +
      worn(
        fitting,
        16,
        14,
        knot(RED),
      );
    const stripes = times(
      9,
      (i) => line(fit([64, 82, 100, 150].map((down) => `${i * 22 - 74} ${down}`).join(",")), WHITES, 4),
    );
    const ladle = rod("4 -18,0 -22,-3 -16,-4 34", STEEL, 2.4) +
      painted("-18 32!,12 32!,8 46,-3 50,-14 46", STEEL, "", [3, -2]);
    const front = creases(fit("56 16,54 42,52 70"), colour) +
      each([-16, 40], (across) => buttons(fitting, across, [36, 47, 58], CHARCOAL));
    return {
      body: painted(trunk(102, 2), colour, front, [10, -3]) +
        apronOn(fitting, fitting.colour ? NAVY : cloth, stripes, false) +
        (fitting.stance === "carrying" ? "" : worn(fitting, -44, 76, ladle)) + kerchief,
      carried: moved(14, -6, ladle, "rotate(166) scale(1.3)"),
      sleeve: colour,
      cuff: dark(colour, 0.14),
      hose: "#6a6678",
      shoe: brogue(BLACKING),
    };
  },
};
