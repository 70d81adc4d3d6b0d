/**
 * Draw in the manner of the stock puppets, as SVG text: smooth outlines through a few points, shaded on one side.
 *
 * An outline is written "x y, x y!, ...", where "!" marks a corner.
 * @typedef {[number, number, boolean?]} Knot
 * @typedef {string | Knot[]} Outline
 */
import { mix, TAU } from "theater/maths.js";

/** The colours that all the puppets share. */
export const [INK, CREAM, GOLD, UMBER] = ["#33222a", "#fdf3dc", "#dba540", "#6b4226"];

/** Read the red, green and blue of a `#rrggbb` colour. @param {string} colour */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/**
 * Mix two `#rrggbb` colours, `u` of the way from the first to the second.
 * @type {(from: string, to: string, u: number) => string}
 */
export const blend = (from, to, u) =>
  "#" +
  channels(from).map((part, at) => Math.round(mix(part, channels(to)[at], u)).toString(16).padStart(2, "0")).join("");

/** Measure how unlike two colours are. @type {(one: string, other: string) => number} */
export const contrast = (one, other) => Math.hypot(...channels(one).map((part, at) => part - channels(other)[at]));

/** Darken a colour toward the purple of a shadow. @param {string} colour */
export const dark = (colour, u = 0.22) => blend(colour, "#4a1f3a", u);
/** Lighten a colour toward a warm white. @param {string} colour */
export const light = (colour, u = 0.25) => blend(colour, "#fff3d0", u);

/** Read an outline as its points. @param {Outline} outline @returns {Knot[]} */
const knots = (outline) =>
  typeof outline !== "string" ? outline : outline.split(",").map((knot) => {
    const [x, y] = knot.trim().split(" ").map(parseFloat);
    return [x, y, knot.endsWith("!")];
  });

/** @type {(...numbers: number[]) => string} */
const written = (...numbers) => numbers.map((n) => n.toFixed(1)).join(" ");

/**
 * Make the SVG path that runs smoothly through an outline. Text that is already a path is left as it is.
 * @param {Outline} outline
 */
function curve(outline, closed = true) {
  if (typeof outline === "string" && outline.startsWith("M")) return outline;
  const points = knots(outline);
  const count = points.length;
  /** @type {(at: number, toward: number) => number[]} */
  const tangent = (at, toward) => {
    const [[x, y, corner], before, after] = [0, count - 1, 1].map((step) => points[(at + step) % count]);
    if (corner || (!closed && (at === 0 || at === count - 1))) return [0, 0];
    const [dx, dy] = [after[0] - before[0], after[1] - before[1]];
    const reach = Math.hypot(points[toward][0] - x, points[toward][1] - y) * 0.36 / (Math.hypot(dx, dy) || 1);
    return [dx * reach, dy * reach];
  };
  const spans = points.slice(0, closed ? count : -1).map(([x, y], at) => {
    const next = (at + 1) % count;
    const [[ax, ay], [bx, by], [toX, toY]] = [tangent(at, next), tangent(next, at), points[next]];
    return `C${written(x + ax, y + ay, toX - bx, toY - by, toX, toY)}`;
  });
  return `M${written(points[0][0], points[0][1])}${spans.join("")}${closed ? "Z" : ""}`;
}

/** Draw a shape in one colour, with no line round it. @param {Outline} outline @param {string} colour */
export const flat = (outline, colour, opacity = 1) =>
  `<path d="${curve(outline)}" fill="${colour}" opacity="${opacity}"/>`;

/** Draw open curves, given as outlines parted by ";". @param {string} strokes */
export const line = (strokes, colour = INK, width = 2.4) =>
  `<path d="${
    strokes.split(";").map((stroke) => curve(stroke, false)).join("")
  }" stroke="${colour}" stroke-width="${width}"/>`;

/** Draw a shape in one colour, with a darker line round it. @param {Outline} outline @param {string} colour */
export const inked = (outline, colour, width = 2.4) =>
  `<path d="${curve(outline)}" fill="${colour}" stroke="${blend(colour, INK, 0.8)}" stroke-width="${width}"/>`;

/** Draw a filled circle. @type {(x: number, y: number, radius: number, colour: string) => string} */
export const dot = (x, y, radius, colour) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;

let clipPathCount = 0;

/**
 * Draw a shape that is shaded on one side, with `inside` drawn on it and kept within it.
 * @param {Outline} outline
 * @param {string} colour
 */
export function painted(outline, colour, inside = "", [dx, dy] = [7, -3]) {
  const [d, id] = [curve(outline), `c${clipPathCount++}`];
  return `<clipPath id="${id}"><path d="${d}"/></clipPath><g clip-path="url(#${id})">` +
    `<path d="${d}" fill="${dark(colour)}"/><path d="${d}" fill="${colour}" transform="translate(${dx} ${dy})"/>` +
    `${inside}</g><path d="${d}" stroke="${blend(colour, INK, 0.8)}" stroke-width="3"/>`;
}

/**
 * Make the outline of a slightly uneven oval, from its middle and its two radii.
 * @param {number} x
 * @param {number} y
 * @param {number} across
 * @returns {Knot[]}
 */
export const oval = (x, y, across, down = across) =>
  Array.from({ length: 7 }, (_, i) => {
    const [angle, uneven] = [i / 7 * TAU + 0.4, 1 + 0.03 * Math.sin(i * 2.7 + x)];
    return [x + Math.cos(angle) * across * uneven, y + Math.sin(angle) * down * uneven];
  });

/** Draw the brass pin on which an arm turns. @type {(x: number, y: number) => string} */
export const pin = (x, y) => inked(oval(x, y, 5), GOLD, 1.6);

/** Join a drawing of each of a list. @type {<T>(list: T[], draw: (one: T, at: number) => string) => string} */
export const each = (list, draw) => list.map(draw).join("");

/** Draw something so many times, from its index. @type {(count: number, draw: (at: number) => string) => string} */
export const times = (count, draw) => each([...Array(count).keys()], draw);

/** Draw spots, each given as its x, y and one or two radii. @type {(ovals: number[][], colour: string) => string} */
export const spots = (ovals, colour) => each(ovals, ([x, y, across, down]) => flat(oval(x, y, across, down), colour));

/** Draw a rod or a wire with a line round it. @type {(strokes: string, colour: string, width: number) => string} */
export const rod = (strokes, colour, width) =>
  line(strokes, blend(colour, INK, 0.8), width + 5) + line(strokes, colour, width);

/** Draw the shine on metal, enamel or glass. @type {(strokes: string, width?: number) => string} */
export const gleam = (strokes, width = 5) => `<g opacity="0.6">${line(strokes, "#fffaf0", width)}</g>`;

/**
 * Draw creases or seams, as open curves in a darker tone of the colour that they are on.
 * @type {(strokes: string, colour: string, width?: number) => string}
 */
export const creases = (strokes, colour, width = 2.4) => line(strokes, blend(colour, INK, 0.55), width);

/** Draw a star with five points. @type {(x: number, y: number, size: number, colour: string) => string} */
export const star = (x, y, size, colour) =>
  inked(
    Array.from({ length: 10 }, (_, i) => {
      const [angle, out] = [i * Math.PI / 5 + 0.2, i % 2 ? size * 0.48 : size];
      return [x + Math.sin(angle) * out, y - Math.cos(angle) * out, true];
    }),
    colour,
    2,
  );

/**
 * Make the outline of a limb, round at its root, from the x, y and thickness of each joint.
 * @param {number[][]} joints
 * @returns {Knot[]}
 */
export function limb(joints) {
  /** @type {(side: number) => Knot[]} */
  const edge = (side) =>
    joints.map(([x, y, thick], at) => {
      const [from, to] = [joints[Math.max(at - 1, 0)], joints[Math.min(at + 1, joints.length - 1)]];
      const half = side * thick / 2 / Math.hypot(to[0] - from[0], to[1] - from[1]);
      return [x - (to[1] - from[1]) * half, y + (to[0] - from[0]) * half, at === joints.length - 1];
    });
  const [[x, y, thick], [nextX, nextY]] = joints;
  const back = thick * 0.45 / Math.hypot(nextX - x, nextY - y);
  return [...edge(1), ...edge(-1).reverse(), [x - (nextX - x) * back, y - (nextY - y) * back]];
}

/**
 * Make a path that follows an outline in scallops, for curls and frills. Give the points clockwise.
 * @param {Outline} outline
 */
export function curly(outline, step = 22) {
  const points = knots(outline).flatMap(([x, y], at, all) => {
    const [toX, toY] = all[(at + 1) % all.length];
    const count = Math.max(Math.round(Math.hypot(toX - x, toY - y) / step), 1);
    return Array.from({ length: count }, (_, i) => [x + (toX - x) * i / count, y + (toY - y) * i / count]);
  });
  const spans = points.map(([x, y], at) => {
    const [toX, toY] = points[(at + 1) % points.length];
    const [outX, outY] = [(toY - y) * 0.5, (x - toX) * 0.5];
    return `C${written(x + outX, y + outY, toX + outX, toY + outY, toX, toY)}`;
  });
  return `M${written(...points[0])}${spans.join("")}Z`;
}

/**
 * Put a drawing's origin at this place, with `more` transforms if any.
 * @type {(x: number, y: number, drawing: string, more?: string) => string}
 */
export const moved = (x, y, drawing, more = "") => `<g transform="translate(${x} ${y}) ${more}">${drawing}</g>`;

/**
 * Mark a drawing as one piece of a cutout, as `docs/reference/art.md` describes.
 * @param {string} name
 * @param {string} drawing
 * @param {Record<string, unknown>} [marks]
 */
export const piece = (name, drawing, marks = {}) => `<g data-piece="${name}" ${attributes(marks)}>${drawing}</g>`;

/** @param {Record<string, unknown>} marks */
const attributes = (marks) => Object.entries(marks).map(([name, value]) => `data-${name}="${value}"`).join(" ");

/**
 * Make a whole SVG of these pieces. `size` is its width and height, parted by a space.
 * @type {(size: string, marks: Record<string, unknown>, pieces: string[]) => string}
 */
export const picture = (size, marks, pieces) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size}" ${attributes(marks)} fill="none" ` +
  `stroke-linejoin="round" stroke-linecap="round">${pieces.join("")}</svg>`;
