/**
 * Draw a robot, as a tin toy.
 *
 * @import { Design } from "theater/art/made/design.js"
 */
import { boiler, manager, tot } from "theater/art/made/creatures/built_robots.js";
import { drawFigure } from "theater/art/made/creatures/figure.js";
import { TOY_ROBOTS } from "theater/art/made/creatures/toy_robots.js";

const [WARM, COOL] = [["#d99a2b", "#c8643c"], ["#5f9c9a", "#7d93c0", "#8aa35a"]];

/** Find the model that is made for a robot's build, if there is one. @param {Design} design */
function builtModel({ is }) {
  if (is("young")) return tot;
  if (is("tall")) return manager;
  if (is("stout")) return boiler;
  return is("pink") ? tot : undefined;
}

/** Draw a robot as an SVG. @param {Design} design */
export function drawRobot(design) {
  const model = builtModel(design) ?? design.pick("model", TOY_ROBOTS);
  const figure = model(design, design.colour ?? design.pick("enamel", model === boiler ? WARM : [...WARM, ...COOL]));
  return drawFigure(design, figure, [design.is("stout") && model !== boiler ? 1.25 : 1, 1]);
}
