/**
 * Cut the shapes and weave the cloth that all of a made person's clothes are made from.
 * They are drawn with x measured from the middle of the body.
 *
 * @import { Build } from "theater/art/made/traits.js"
 * @typedef {object} Clothes The body as it is drawn, and what the limbs wear.
 * @property {string} body
 * @property {string} sleeve
 * @property {string} hose
 * @property {boolean} [skirted]
 */
import { dot, light, line, times } from "theater/art/made/brush.js";

/**
 * Draw the pattern of a cloth, with x measured from the middle of the body.
 * @param {string} pattern
 * @param {string} colour
 */
export function weave(pattern, colour) {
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

/** Draw a band that runs round the body. @type {(y: number, colour: string, width: number) => string} */
export const band = (y, colour, width) => line(`-130 ${y - 3},0 ${y + 4},130 ${y - 3}`, colour, width);

/**
 * Measure a body for its clothes: the heights of a belt and a sash, and the outlines of a trunk, a bodice and a skirt.
 * @param {Build} build
 * @param {number} neck
 */
export function measure({ shoulder, waist, legs }, neck) {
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
  const sash = neck + (legs - neck) * 0.48;
  const bodice = trunk(sash + 6, waist * 0.9, waist * 0.95).replaceAll(` ${belt - 14},`, ` ${sash - 22},`);
  return { belt, sash, trunk, bodice, skirt };
}
