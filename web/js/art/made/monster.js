/**
 * Draw a monster, which may be a dragon, an alien or a troll.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 * @import { Design } from "theater/art/made/design.js"
 */
import { alien, slime } from "theater/art/made/creatures/aliens.js";
import { dragon, furball, troll } from "theater/art/made/creatures/beasts.js";
import { chooseModel, shuffled } from "theater/art/made/creatures/choosing.js";
import { drawFigure } from "theater/art/made/creatures/figure.js";

const OTHER_HIDES = ["#7d9cd0", "#d9b04a", "#c8584c"];
/** Each model, its usual colour, and the words in a name that call for it. @type {[Model, string, RegExp][]} */
const MONSTERS = [
  [furball, "#8f6aa8", /\b(yeti|bigfoot|sasquatch|beast|werewolf)\b/i],
  [dragon, "#5f9c78", /\b(dragon|wyvern|dinosaur)\b/i],
  [alien, "#a3bd62", /\b(alien|martian)\b/i],
  [troll, "#8fa3a8", /\b(troll|ogre|goblin|orc)\b/i],
  [slime, "#7cc4a4", /\b(slime|blob|cyclops)\b/i],
];

/** Draw a monster as an SVG. @param {Design} design */
export function drawMonster(design) {
  const { model: [model, colour], twin } = chooseModel(design, ({ name, is }) => {
    const called = MONSTERS.filter(([model, , words]) => is("wings") ? model === dragon : words.test(name));
    return called.length ? called.slice(0, 1) : shuffled(design, MONSTERS);
  });
  return drawFigure(design, model(design, design.colour ?? [colour, ...OTHER_HIDES][twin % 4], twin), twin);
}
