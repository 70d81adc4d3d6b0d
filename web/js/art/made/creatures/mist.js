/** Draw what ghosts have in common. */
import { dark, line, painted, spots } from "theater/art/made/brush.js";

export const [PALLOR, HOLLOW] = ["#eef2e8", "#352a44"];

/**
 * Draw the tail of mist that a ghost has for legs, from this height down.
 * @type {(top: number, colour: string) => string}
 */
export const wisp = (top, colour) =>
  painted(
    `-44 ${top}!,48 ${top}!,44 ${top + 44},12 478,-44 494,-96 484,-126 492,-162 474!,-128 474,-92 460,-50 460,-34 ${
      top + 40
    }`,
    colour,
    line(`18 ${top + 20},4 456,-44 478,-90 472`, dark(colour, 0.3), 2.2),
    [8, -5],
  );

/** Draw the dark rings round sleepless eyes. @type {(sockets: number[][], colour: string) => string} */
export const rings = (sockets, colour) =>
  spots(sockets.map(([x, y, across, down]) => [x, y + 2, across + 6, down + 8]), colour);
