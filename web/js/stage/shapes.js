/**
 * Make the shapes and the lettering that cards, signs and titles are drawn with.
 *
 * @import { Box, Item, Lettering, Moment, Shape } from "theater/stage/display.js"
 * @import { Frame } from "theater/stage/frame.js"
 */
import { INK, STILL } from "theater/stage/display.js";

/** Every shape and lettering that `interned` has been given, by its JSON. @type {Map<string, Lettering | Shape>} */
const made = new Map();

/**
 * Return the first object seen that equals this one. The painter rebuilds an item whenever it is handed a new object.
 * @type {<T extends Lettering | Shape>(thing: T) => T}
 */
export function interned(thing) {
  const key = JSON.stringify(thing);
  if (!made.has(key)) made.set(key, thing);
  return /** @type {typeof thing} */ (made.get(key));
}

/**
 * Make the lettering for some rows in a box, smaller than `size` if they would not fit.
 * @type {(moment: Moment, rows: string[], size: number, family: string, box: Box, colour?: string,
 *   align?: Lettering["align"]) => Lettering}
 */
export function lettering({ art }, rows, size, family, box, colour = INK, align = "center") {
  const widest = Math.max(...rows.map((row) => art.measure(row, `${size}px ${family}`)), 1);
  const leading = Math.min(size * 1.2, box.height / rows.length);
  const font = `${Math.floor(Math.min(size, size * box.width / widest, leading))}px ${family}`;
  return interned({ box, rows: rows.map((row) => [row]), font, leading, colour, align });
}

/**
 * Make the item of one colour over the whole frame, or none if it would be clear.
 * @type {(frame: Frame, key: string, fill: string, opacity: number) => Item[]}
 */
export function coverOver({ width, height }, key, fill, opacity) {
  if (!opacity) return [];
  const dark = { path: `M0 0H${width}V${height}H0Z`, fill, stroke: "none", width: 0 };
  return [{ key, shape: interned({ box: { x: 0, y: 0, width, height }, strokes: [dark] }), matrix: STILL, opacity }];
}
