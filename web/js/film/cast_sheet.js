/**
 * The cast sheet of `theater check --sheet`: the whole cast and the props in rows, each over its name.
 *
 * @import { Item, Moment } from "theater/stage/display.js"
 */
import { chain, scale, shift } from "theater/maths.js";
import { HANDWRITING_FONT } from "theater/art/fonts.js";
import { sizeOf } from "theater/art/sizes.js";
import { HEIGHT, place, WIDTH } from "theater/stage/display.js";
import { AT_REST } from "theater/stage/joints.js";
import { pose } from "theater/stage/rig.js";
import { interned, lettering } from "theater/stage/shapes.js";

/** The width and height of one puppet's cell at full size, and how far down it the feet are. */
const [ACROSS, DOWN, FEET] = [330, 580, 490];

/**
 * Make the display list of the cast sheet, in as many rows as let the puppets be largest.
 * @param {Moment} moment
 * @returns {Item[]}
 */
export function castSheet(moment) {
  const { play } = moment.timeline;
  const seated = Object.entries(play.roles).flatMap(([role, { puppets }]) =>
    puppets.map((puppet) => ({ role, puppet }))
  );
  const count = seated.length + Object.keys(play.props).length;
  // All are drawn to one scale, at which the largest fits its cell.
  const largest = Math.max(1, ...seated.map(({ puppet }) => sizeOf(play, puppet)));
  /** @param {number} rows */
  const zoomFor = (rows) => Math.min(HEIGHT / rows / DOWN, WIDTH / Math.ceil(count / rows) / ACROSS, 1.25);
  const rows = Array.from({ length: count }, (_, i) => i + 1).reduce((best, n) =>
    zoomFor(n) > zoomFor(best) ? n : best
  );
  const [zoom, columns] = [zoomFor(rows), Math.ceil(count / rows)];

  /** @type {(index: number, items: Item[], names: string[]) => Item[]} */
  const cell = (index, items, names) => {
    const row = Math.floor(index / columns);
    const x = WIDTH / 2 +
      (index % columns - (Math.min(columns, count - row * columns) - 1) / 2) * (WIDTH - 60) / columns;
    const matrix = chain(shift(x, (row + 0.5) * HEIGHT / rows), scale(zoom), shift(0, FEET - DOWN / 2));
    const words = names.map((name, line) => ({
      key: `name/${index}/${line}`,
      lettering: lettering(moment, [name], line ? 26 : 38, HANDWRITING_FONT, {
        x: 8 - ACROSS / 2,
        y: 8 + line * 44,
        width: ACROSS - 16,
        height: 46,
      }, line ? "#cfe0d4" : "#fdf3dc"),
      matrix: shift(0, 0),
      opacity: 1,
    }));
    return [...items, ...words].map((item) => ({ ...item, matrix: chain(matrix, item.matrix) }));
  };
  const puppets = seated.flatMap(({ role, puppet }, index) => {
    const stance = { puppet, poses: [], x: 0, y: 0, facing: 1, joints: { ...AT_REST }, marks: [], speaking: 0 };
    const names = [play.puppets[puppet].name, ...role === puppet ? [] : [`seat: ${role}`]];
    return cell(index, pose(moment, stance, { x: 0, y: 0, size: 1 / largest }).items, names);
  });
  const props = Object.entries(play.props).flatMap(([id, { name }], index) => {
    const cutout = moment.art.prop(id, null);
    const fitted = chain(
      scale(Math.min(1, ACROSS / cutout.width, FEET / cutout.height)),
      shift(-cutout.width / 2, -cutout.height),
    );
    const only = cutout.pieces.map((piece) => piece.name).filter((piece) => piece !== "lying");
    return cell(seated.length + index, place(`prop/${id}`, cutout, fitted, { only }), [name, "a prop"]);
  });
  const cloth = { path: `M0 0H${WIDTH}V${HEIGHT}H0Z`, fill: "#41706f", stroke: "none", width: 0 };
  const shape = interned({ box: { x: 0, y: 0, width: WIDTH, height: HEIGHT }, strokes: [cloth] });
  return [{ key: "cloth", shape, matrix: shift(0, 0), opacity: 1 }, ...puppets, ...props];
}
