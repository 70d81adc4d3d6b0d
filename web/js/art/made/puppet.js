/**
 * Draw a puppet for a part that has no picture, as whatever kind its look names.
 *
 * @import { Play } from "theater/shared.js"
 */
import { ANIMALS } from "theater/shared.js";
import { drawAnimal } from "theater/art/made/animals/animal.js";
import { designOf, kindOf } from "theater/art/made/design.js";
import { drawGhost } from "theater/art/made/ghost.js";
import { drawMonster } from "theater/art/made/monster.js";
import { drawModernPerson } from "theater/art/made/people/modern.js";
import { drawPerson } from "theater/art/made/person.js";
import { drawRobot } from "theater/art/made/robot.js";
import { drawThing } from "theater/art/made/things/thing.js";
import { traitsOf } from "theater/art/made/traits.js";

/**
 * Draw one of a play's puppets as an SVG, from its name and its look.
 * @param {Pick<Play, "puppets">} play
 * @param {string} id
 */
export function madePuppet(play, id) {
  const kind = kindOf(play.puppets[id].look);
  if (!kind) return traitsOf(play, id).dress ? drawModernPerson(play, id) : drawPerson(play, id);
  const design = designOf(play, id, kind);
  if (kind === "robot") return drawRobot(design);
  if (kind === "ghost") return drawGhost(design);
  if (kind === "monster") return drawMonster(design);
  return ANIMALS.includes(kind) ? drawAnimal(design) : drawThing(design);
}
