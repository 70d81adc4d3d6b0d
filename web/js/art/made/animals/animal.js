/** @import { Design } from "theater/art/made/design.js" */
import { madeSign } from "theater/art/made/sign.js";

/** @param {Design} design */
export const drawAnimal = (design) => madeSign(design.name);
