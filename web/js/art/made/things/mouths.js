/**
 * Draw a talking thing's mouth, from the middle of its upper lip.
 *
 * The open mouth is laid over the shut one and squashed toward its top edge, so a shut mouth is kept narrow and shallow
 * enough to be hidden by a mouth that is only a third open.
 * @typedef {keyof typeof LIPS} Lips
 */
import { flat, inked, line, moved, oval, painted } from "theater/art/made/brush.js";
import { slab } from "theater/art/made/things/parts.js";

const [WHITE, GULLET] = ["#fffaf0", "#5a1a28"];
/** The width of the open mouth for which the shut ones are drawn. */
const WIDTH = 66;

/** @satisfies {Record<string, (ink: string) => string>} */
const LIPS = {
  smile: (ink) => line("-23 3,-10 9,10 9,23 2.5", ink, 3.6),
  smirk: (ink) => line("-22 7,0 9,15 7,23 2.5", ink, 3.6),
  glum: (ink) => line("-22 6.5,-12 2,12 2,22 6.5", ink, 3.8),
  flat: (ink) => line("-24 4,0 3,24 4", ink, 3.8) + line("-8 10,8 10", ink, 1.8),
  wobble: (ink) => line("-23 8,-15 3,-6 8,4 3,14 8,22 4", ink, 3.4),
  buck: (ink) => line("-24 1.5,-11 4,11 4,24 1", ink, 3.6),
  grin: (ink) =>
    inked("-24 2!,0 3,24 1.5!,16 10,-1 13,-17 10", WHITE, 2.4) + line("-11 3,-10 11;0 4,0 12;11 3,10 11", ink, 1.3),
  slot: () => inked(slab(-24, 2, 24, 9, 3), GULLET),
};

/** Draw painted lips, which turn down if the mouth would. @param {Lips} lips */
function lipstick(lips) {
  const corner = ["glum", "flat", "wobble"].includes(lips) ? 7 : 1;
  return inked(`-18 ${corner}!,-7 -1,0 1!,7 -1,18 ${corner}!,8 11,-8 11`, "#b83a48", 1.8) +
    line(`-18 ${corner},0 5,18 ${corner}`, GULLET, 1.8);
}

/** Two front teeth, which go over the mouth whether it is open or shut. */
export const BUCK_TEETH = inked("-10 3!,11 3!,10 16!,-9 16!", WHITE, 2) + line("0.5 4,0.5 15", GULLET, 1.5);

/** Draw a shut mouth. @type {(lips: Lips, width: number, ink: string, rouged: boolean) => string} */
export const shutMouth = (lips, width, ink, rouged) =>
  rouged && lips !== "slot" ? lipstick(lips) : moved(0, 0, LIPS[lips](ink), `scale(${width / WIDTH} 1)`);

/**
 * Draw a wide open mouth.
 * A frown turns it upside down, so it has teeth above and below, and no tongue.
 * @param {number} width
 * @param {number} depth
 * @param {string} [gullet] What is seen in it, drawn from its middle.
 */
export function openMouth(width, depth, gullet = flat(oval(0, 1, width * 0.2, depth * 0.15), "#a8444c")) {
  const half = width / 2;
  const teeth = flat(slab(-half * 0.74, -12, half * 0.76, 6, 4), WHITE) +
    flat(slab(-half * 0.5, depth - 5, half * 0.5, depth + 12, 4), WHITE);
  return painted(
    `${-half} 0!,0 -2,${half} -2!,${half * 0.92} ${depth * 0.64},${half * 0.52} ${depth},${-half * 0.54} ${depth},${
      -half * 0.92
    } ${depth * 0.64}`,
    GULLET,
    moved(0, depth / 2, gullet) + teeth,
  );
}
