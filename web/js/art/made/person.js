/**
 * Draw a person, pinned like the stock puppets.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Traits } from "theater/art/made/traits.js"
 * @typedef {{body: string, sleeve: string, hose: string, skirted?: boolean}} Clothes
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
  limb,
  line,
  moved,
  oval,
  painted,
  picture,
  piece,
  UMBER,
} from "theater/art/made/brush.js";
import { FLOOR, MIDDLE } from "theater/art/made/design.js";
import { headPieces } from "theater/art/made/head.js";
import { traitsOf } from "theater/art/made/traits.js";

const HAND =
  "-9 -4!,-12 10,-15 26,-13 35,-8 30!,-8 41,-3 42,-1 32!,1 44,6 43,7 31!,11 39,15 36,13 19!,21 24,25 20,17 8,9 -4!";
const SHOE = "-13 -22!,12 -22!,20 -15,38 -13,45 -5,42 0!,-15 0!,-17 -10";

/**
 * Join so many drawings, each made from its index.
 * @type {(count: number, draw: (index: number) => string) => string}
 */
const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

/**
 * Draw the pattern of a cloth, with x measured from the middle of the body.
 * @param {string} pattern
 * @param {string} colour
 */
function weave(pattern, colour) {
  const thread = light(colour, 0.35);
  const across = times(
    14,
    (i) => line(`-130 ${215 + i * 22},0 ${223 + i * 22},130 ${215 + i * 22}`, thread, pattern === "check" ? 2.5 : 7),
  );
  if (pattern === "spots") {
    return times(
      99,
      (i) => dot(i % 9 * 30 - 128 + Math.floor(i / 9) % 2 * 15, 230 + Math.floor(i / 9) * 26, 3.6, thread),
    );
  }
  if (pattern === "check") {
    return across + times(11, (i) => line(`${i * 20 - 100} 200,${i * 25 - 125} 510`, thread, 2.5));
  }
  return pattern === "stripes" ? across : "";
}

/**
 * Draw the body in its outfit, and choose the colours of its sleeves and legs.
 * @param {Traits} traits
 * @param {number} neck
 * @returns {Clothes}
 */
function dress({ outfit, cloth, trim, pattern, build: { shoulder, waist, hip, legs } }, neck) {
  const belt = Math.round(neck + (legs - neck) * 0.62);
  /** @type {(hem: number, flare: number, middle?: number) => string} */
  const trunk = (hem, flare, middle = waist) =>
    `-22 ${neck - 6},${-shoulder} ${neck + 24},${-middle} ${belt - 14},${-flare} ${hem}!,0 ${
      hem + 7
    },${flare} ${hem}!,${middle + 4} ${belt - 14},${shoulder} ${neck + 24},26 ${neck - 6}`;
  /** @type {(top: number, hem: number, flare: number) => string} */
  const skirt = (top, hem, flare) =>
    `${-waist * 0.9} ${top}!,${waist * 0.9} ${top}!,${flare * 0.9} ${(top + hem) / 2},${flare} ${hem}!,0 ${
      hem + 9
    },${-flare} ${hem}!,${-flare * 0.9} ${(top + hem) / 2}`;
  /** @type {(y: number, colour: string, width: number) => string} */
  const band = (y, colour, width) => line(`-130 ${y - 3},0 ${y + 4},130 ${y - 3}`, colour, width);
  /** @type {(from: number, to: number) => string} */
  const buttons = (from, to) => times(3, (i) => inked(oval(12, from + (to - from) * i / 2, 4), GOLD, 1.4));
  const bow = inked(`12 ${neck + 24}!,-10 ${neck + 13}!,-10 ${neck + 36}!,34 ${neck + 13}!,34 ${neck + 36}!`, trim, 2);
  const shirt = flat(`-22 ${neck - 8}!,42 ${neck - 8}!,12 ${belt - 22}!`, CREAM);
  const frill = inked(curly(`-32 ${neck},40 ${neck},32 ${neck + 24},-22 ${neck + 24}`, 13), CREAM, 2);
  const [woven, sash, full] = [weave(pattern, cloth), neck + (legs - neck) * 0.48, Math.max(hip, waist) + 34];
  const bodice = trunk(sash + 6, waist * 0.9, waist * 0.95).replaceAll(` ${belt - 14},`, ` ${sash - 22},`);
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

/**
 * Draw one of a play's people as an SVG, from its name and its looks.
 * @param {Pick<Play, "puppets">} play
 * @param {string} id
 */
export function drawPerson(play, id) {
  const traits = traitsOf(play, id);
  const { skin, trim, build: { head, size, shoulder, waist, hip, legs } } = traits;
  const neck = Math.round(head + 58 * size);
  const { body, sleeve, hose, skirted } = dress(traits, neck);
  const [stance, thick, reach] = [
    Math.max(hip * 0.42, 20),
    skirted ? 20 : Math.max(hip * 0.5, 27),
    (legs - neck) * 0.5 + 8,
  ];

  /** @type {(name: string, side: number) => string} */
  const leg = (name, side) => {
    const x = MIDDLE + side * (skirted ? 22 : stance);
    const shoe = moved(
      x + side * 2,
      FLOOR,
      painted(SHOE, "#4a3430", line("22 -10,32 -9", "#8a7060", 3), [4, -2]),
      skirted ? "scale(0.85)" : "",
    );
    return piece(
      name,
      painted(limb([[x, legs - 8, thick], [x + side * 2, 488, thick * 0.72]]), hose, "", [5, 0]) + shoe,
      { pivot: `${x} ${legs}` },
    );
  };
  /** @type {(name: string, side: number) => string} */
  const arm = (name, side) => {
    const [x, y, girth] = [MIDDLE + side * (shoulder - 6), neck + 36, 22 + shoulder * 0.18];
    const [toX, toY] = [x + side * (Math.max(waist - shoulder, 0) * 0.7 + (skirted ? 46 : 24)), y + reach];
    const hand = moved(toX, toY, painted(HAND, skin, "", [4, -1]), `rotate(${-side * 12})`);
    const cloth = painted(
      limb([[x, y, girth], [(x + toX) / 2 + side * 5, (y + toY) / 2, girth * 0.88], [toX, toY, girth * 0.72]]),
      sleeve,
      line(`${toX - 24} ${toY - 3},${toX + 24} ${toY - 3}`, sleeve === CREAM ? trim : CREAM, 12),
      [6, -2],
    );
    const marks = { on: "body", finish: "pinned", pivot: `${x} ${y}`, hand: `${toX + side * 4} ${toY + 20}` };
    return piece(name, hand + cloth + inked(oval(x, y, 5), GOLD, 1.6), marks);
  };
  const apron = traits.apron
    ? painted(
      `-20 ${neck + 44}!,42 ${neck + 44}!,46 ${neck + 96}!,${hip * 0.8 + 12} ${legs + 24}!,${-hip * 0.6} ${
        legs + 24
      }!,-24 ${neck + 96}!`,
      CREAM,
    )
    : "";
  const wing = painted(
    `0 0!,-50 -70,-110 -76,-112 -20,-66 10!,-98 50,-66 78,-24 50`,
    "#cfe6dc",
    line("-8 0,-90 -52;-8 6,-70 52", "#7fb0a8"),
  );
  const face = `${MIDDLE + 6 - 56 * size} ${head - 44 * size} ${118 * size} ${106 * size}`;
  return picture("440 520", { feet: `${MIDDLE} ${FLOOR}`, face }, [
    traits.wings
      ? piece("dangle", moved(MIDDLE - shoulder + 16, neck + 50, wing), {
        on: "body",
        pivot: `${MIDDLE - shoulder} ${neck + 50}`,
      })
      : "",
    leg("far-leg", -1),
    leg("leg", 1),
    arm("far-arm", -1),
    piece("body", moved(MIDDLE, 0, body + apron), { pivot: `${MIDDLE} ${legs}` }),
    ...headPieces(traits, MIDDLE + 6, head),
    arm("arm", 1),
  ]);
}
