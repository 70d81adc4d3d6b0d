/**
 * Dress a made person for an old play.
 *
 * @import { Clothes } from "theater/art/made/clothes/tailoring.js"
 * @import { Traits } from "theater/art/made/traits.js"
 */
import {
  CREAM,
  curly,
  dark,
  dot,
  flat,
  GOLD,
  inked,
  light,
  line,
  oval,
  painted,
  times,
  UMBER,
} from "theater/art/made/brush.js";
import { band, measure, weave } from "theater/art/made/clothes/tailoring.js";

/**
 * Draw the body in its outfit, and choose the colours of its sleeves and legs.
 * @param {Traits} traits
 * @param {number} neck
 * @returns {Clothes}
 */
export function periodClothes({ outfit, cloth, trim, pattern, build }, neck) {
  const { shoulder, waist, hip, legs } = build;
  const { belt, sash, trunk, bodice, skirt } = measure(build, neck);
  /** @type {(from: number, to: number) => string} */
  const buttons = (from, to) => times(3, (i) => inked(oval(12, from + (to - from) * i / 2, 4), GOLD, 1.4));
  const bow = inked(`12 ${neck + 24}!,-10 ${neck + 13}!,-10 ${neck + 36}!,34 ${neck + 13}!,34 ${neck + 36}!`, trim, 2);
  const shirt = flat(`-22 ${neck - 8}!,42 ${neck - 8}!,12 ${belt - 22}!`, CREAM);
  const frill = inked(curly(`-32 ${neck},40 ${neck},32 ${neck + 24},-22 ${neck + 24}`, 13), CREAM, 2);
  const [woven, full] = [weave(pattern, cloth), Math.max(hip, waist) + 34];
  switch (outfit) {
    case "coat": {
      const lapels = line(
        `-24 ${neck},-16 ${neck + 46},12 ${belt - 22},36 ${neck + 46},42 ${neck};12 ${belt - 22},10 ${legs + 30}`,
        dark(cloth, 0.6),
        3,
      );
      return {
        body: painted(trunk(legs + 22, hip + 8), cloth, shirt + lapels + buttons(belt - 10, legs - 6)) + bow,
        sleeve: cloth,
        hose: dark(trim, 0.45),
      };
    }
    case "waistcoat": {
      const chain = line(`12 ${belt},${waist * 0.4} ${belt + 14},${waist * 0.75} ${belt - 2}`, GOLD, 2.6);
      return {
        body: painted(
          trunk(legs, hip),
          cloth,
          woven + shirt + band(legs - 2, dark(trim, 0.4), 26) + buttons(belt - 16, legs - 26) + chain,
        ) + bow,
        sleeve: CREAM,
        hose: dark(trim, 0.4),
      };
    }
    case "braces": {
      const trousers = inked(`-130 ${belt}!,0 ${belt + 7},130 ${belt}!,130 520!,-130 520!`, cloth) +
        line(`8 ${belt + 12},4 ${legs + 20}`, dark(cloth, 0.6), 3);
      const straps = line(`-26 ${neck},-24 ${belt + 6};44 ${neck},42 ${belt + 6}`, UMBER, 9) +
        [-24, 42].map((x) => dot(x, belt + 12, 4.5, GOLD)).join("");
      const blouse = light(trim, 0.55);
      return {
        body: painted(trunk(legs + 6, hip * 0.74 + 6), blouse, weave(pattern, trim) + trousers + straps),
        sleeve: blouse,
        hose: cloth,
      };
    }
    case "tunic":
      return {
        body:
          painted(trunk(legs + 16, hip + 12), cloth, woven + band(belt + 8, UMBER, 15) + band(legs + 14, trim, 10)) +
          inked(`0 ${belt}!,24 ${belt}!,24 ${belt + 24}!,0 ${belt + 24}!`, GOLD) +
          inked(`-28 ${neck}!,44 ${neck}!,10 ${neck + 42}!`, trim),
        sleeve: cloth,
        hose: trim,
      };
    case "robe":
      return {
        body: painted(
          trunk(484, full - 10),
          cloth,
          line(`12 ${neck},14 490`, trim, 16) + band(belt, GOLD, 6) +
            line(`-30 ${belt + 20},-44 480;50 ${belt + 20},62 480`, dark(cloth, 0.4)),
        ) + frill,
        sleeve: cloth,
        hose: dark(cloth, 0.5),
        skirted: true,
      };
    case "gown": {
      const bustle = painted(oval(-waist - 8, sash + 34, 36, 40), trim);
      const flounces = times(3, (i) => band(430 + i * 22, i % 2 ? trim : dark(cloth, 0.35), 6));
      return {
        body: bustle + painted(skirt(sash, 484, full - 14), cloth, flounces) +
          painted(bodice, cloth, band(sash, trim, 16) + buttons(neck + 40, sash - 18)) + frill,
        sleeve: cloth,
        hose: CREAM,
        skirted: true,
      };
    }
    case "shawl": {
      const shawl = `-26 ${neck - 6},32 ${neck - 6},${shoulder + 8} ${neck + 34},14 ${sash + 4}!,${-shoulder - 10} ${
        neck + 50
      }`;
      return {
        body: painted(skirt(sash, 474, full - 4), cloth, woven + band(462, CREAM, 5)) + painted(bodice, cloth) +
          painted(shawl, trim, weave("check", trim)) + inked(oval(12, neck + 36, 8), GOLD),
        sleeve: cloth,
        hose: "#4d4456",
        skirted: true,
      };
    }
    default: {
      const [top, hem] = [outfit === "pinafore" ? CREAM : cloth, Math.min(legs + 44, 466)];
      const petticoat = inked(
        curly(
          `${-full + 4} ${hem - 12},${full - 4} ${hem - 12},${full - 4} ${hem + 6},0 ${hem + 13},${-full + 4} ${
            hem + 6
          }`,
          18,
        ),
        CREAM,
        2,
      );
      const bib = outfit === "pinafore"
        ? inked(`-16 ${neck + 40}!,38 ${neck + 40}!,42 ${sash + 9}!,-20 ${sash + 9}!`, cloth)
        : "";
      return {
        body: petticoat + painted(skirt(sash, hem, full), cloth, woven) +
          painted(bodice, top, bib + band(sash, trim, 14)) + frill,
        sleeve: top,
        hose: trim,
        skirted: true,
      };
    }
  }
}
