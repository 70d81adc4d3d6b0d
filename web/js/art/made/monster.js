/**
 * Draw a monster, which may be a dragon, an alien or a troll.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 * @import { Design } from "theater/art/made/design.js"
 */
import { alien, slime } from "theater/art/made/creatures/aliens.js";
import { dragon, furball, troll } from "theater/art/made/creatures/beasts.js";
import { drawFigure } from "theater/art/made/creatures/figure.js";

/** Each model, its usual colour, and the words in a name that call for it. @type {[Model, string, RegExp][]} */
const MONSTERS = [
  [furball, "#8f6aa8", /\b(yeti|bigfoot|sasquatch|beast|werewolf)\b/i],
  [dragon, "#5f9c78", /\b(dragon|wyvern|dinosaur)\b/i],
  [alien, "#a3bd62", /\b(alien|martian)\b/i],
  [troll, "#8fa3a8", /\b(troll|ogre|goblin|orc)\b/i],
  [slime, "#e08a6a", /\b(slime|blob|cyclops)\b/i],
];

/** Draw a monster as an SVG. @param {Design} design */
export function drawMonster(design) {
  const called = MONSTERS.find(([model, , words]) => design.is("wings") ? model === dragon : words.test(design.name));
  const [model, colour] = called ?? design.pick("model", MONSTERS);
  return drawFigure(design, model(design, design.colour ?? colour));
}
