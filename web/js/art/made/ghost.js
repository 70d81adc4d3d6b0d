/**
 * Draw a ghost.
 *
 * @import { Design, Part } from "theater/art/made/design.js"
 */
import { chooseModel } from "theater/art/made/creatures/choosing.js";
import { drawFigure } from "theater/art/made/creatures/figure.js";
import { courtier, monarch } from "theater/art/made/creatures/gentry.js";
import { bedsheet, miser, wraith } from "theater/art/made/creatures/spooks.js";

const TINTS = ["#7fb0a8", "#8c9cc8", "#a892bc", "#93b890", "#7fa8c4"];

/** List the models that suit a ghost, the best first. @param {Part} part */
function suiting({ name, is }) {
  if (/\b(death|reaper|wraith|skeleton)\b/i.test(name)) return [wraith];
  if (is("young")) return [bedsheet];
  if (is("crown") || is("beard")) return [monarch, courtier];
  return is("woman") ? [monarch, courtier, bedsheet] : [bedsheet, miser, courtier, monarch];
}

/** Draw a ghost as an SVG. @param {Design} design */
export function drawGhost(design) {
  const { model, twin } = chooseModel(design, suiting);
  return drawFigure(design, model(design, design.colour ?? design.pick("tint", TINTS), twin), twin);
}
