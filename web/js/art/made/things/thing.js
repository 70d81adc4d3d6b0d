/**
 * Draw a talking object.
 *
 * @import { Thing } from "theater/shared.js"
 * @import { Design } from "theater/art/made/design.js"
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import { book, clock, lamp, sock } from "theater/art/made/things/bedroom.js";
import { box } from "theater/art/made/things/box.js";
import { microwave, oven, toaster } from "theater/art/made/things/cookers.js";
import { pinTogether } from "theater/art/made/things/figure.js";
import { computer, printer } from "theater/art/made/things/gadgets.js";
import { phone, vacuum } from "theater/art/made/things/hall.js";
import { moon, plant, rock } from "theater/art/made/things/outdoors.js";
import { fridge, kettle } from "theater/art/made/things/pantry.js";
import { cake, cup } from "theater/art/made/things/tea.js";

/** @type {Record<Thing, Drawer>} */
const DRAWERS = {
  oven,
  microwave,
  toaster,
  fridge,
  kettle,
  cup,
  lamp,
  clock,
  phone,
  computer,
  printer,
  vacuum,
  book,
  plant,
  sock,
  cake,
  rock,
  moon,
};

/** Draw a thing as an SVG. One with no drawing of its own is played by a box. @param {Design} design */
export function drawThing(design) {
  const draw = DRAWERS[/** @type {Thing} */ (design.kind)] ?? box;
  return pinTogether(draw(design), design);
}
