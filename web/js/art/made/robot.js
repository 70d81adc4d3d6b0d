/**
 * Draw a robot, as a tin toy.
 *
 * @import { Design, Part } from "theater/art/made/design.js"
 */
import { boiler, tot } from "theater/art/made/creatures/built_robots.js";
import { chooseModel, shuffled } from "theater/art/made/creatures/choosing.js";
import { drawFigure } from "theater/art/made/creatures/figure.js";
import { lamplighter, manager } from "theater/art/made/creatures/tall_robots.js";
import { TOY_ROBOTS } from "theater/art/made/creatures/toy_robots.js";

const [WARM, COOL] = [["#d99a2b", "#c8643c"], ["#5f9c9a", "#7d93c0", "#8aa35a"]];

/** List the models that are made for a robot's build. @param {Part} part */
function builtModels({ is }) {
  if (is("young")) return [tot];
  if (is("tall")) return [manager, lamplighter];
  if (is("stout")) return [boiler];
  return is("pink") ? [tot] : [];
}

/** Draw a robot as an SVG. @param {Design} design */
export function drawRobot(design) {
  const { model, twin } = chooseModel(design, (part) => [...builtModels(part), ...shuffled(design, TOY_ROBOTS)]);
  const figure = model(
    design,
    design.colour ?? design.pick("enamel", model === boiler ? WARM : [...WARM, ...COOL]),
    twin,
  );
  const asBuilt = [design.is("stout") && model !== boiler ? 1.25 : 1, 1];
  return drawFigure(design, figure, twin, TOY_ROBOTS.includes(model) ? undefined : asBuilt);
}
