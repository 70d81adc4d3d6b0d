/** Draw a small line chart, round by round. */
import { make } from "theater/page/dom.js";
import { ticks, tinted } from "theater/reports/parts.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [290, 165, 48, 10, 28];
/** How far apart the series are set, so that two companies with the same figure can both be seen. */
const NUDGE = 9;
const DASHES = ["none", "8 7", "2 6", "12 4 2 4"];

/**
 * Make an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return /** @type {SVGElement} */ (element);
}

/**
 * Make a titled chart with a line for each series. `spell` writes a value as text.
 * @param {string} title
 * @param {{name: string, hue: string, points: [number, number][]}[]} series Rounds and values.
 * @param {number} rounds
 * @param {(value: number) => string} spell
 * @param {number} least The axis goes at least this high.
 */
export function chart(title, series, rounds, spell, least) {
  const marks = ticks(0, Math.max(least, ...series.flatMap(({ points }) => points.map(([, value]) => value))), 3);
  /** @param {number} round */
  const x = (round) => LEFT + (round - 0.5) / rounds * (WIDTH - LEFT);
  /** @param {number} value */
  const y = (value) => HEIGHT - BOTTOM - value / marks[marks.length - 1] * (HEIGHT - TOP - BOTTOM);
  const rules = marks.flatMap((mark) => [
    drawn("line", { x1: LEFT, x2: WIDTH, y1: y(mark), y2: y(mark) }),
    drawn("text", { x: LEFT - 7, y: y(mark) + 5, "text-anchor": "end" }, spell(mark)),
  ]);
  const numbers = ticks(1, rounds, 8).filter((round) => Number.isInteger(round) && round >= 1 && round <= rounds)
    .map((round) => drawn("text", { x: x(round), y: HEIGHT - 6, "text-anchor": "middle" }, String(round)));
  const lines = series.map(({ name, hue, points }, place) => {
    const across = (/** @type {number} */ round) => x(round) + (place - (series.length - 1) / 2) * NUDGE;
    const dots = points.map(([round, value]) =>
      drawn(
        "circle",
        { cx: across(round), cy: y(value), r: 6 },
        drawn("title", {}, `${name}, round ${round}: ${spell(value)}`),
      )
    );
    const path = points.map(([round, value]) => `${across(round)},${y(value)}`).join(" ");
    return tinted(
      hue,
      drawn(
        "g",
        { class: "series" },
        drawn("polyline", { points: path, "stroke-dasharray": DASHES[place % DASHES.length] }),
        ...dots,
      ),
    );
  });
  const words = series.map(({ name, points }) => `${name}: ${points.map(([, value]) => spell(value)).join(", ")}`);
  const about = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}. ${words.join(". ")}` };
  return make("figure", "", make("h3", "", title), drawn("svg", about, ...rules, ...numbers, ...lines));
}
