/** @import { Design } from "theater/art/made/design.js" */
import { madeSign } from "theater/art/made/sign.js";

/** @param {Design} design */
export const drawThing = (design) => madeSign(design.name);
