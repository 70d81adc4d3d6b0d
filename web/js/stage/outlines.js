/**
 * Make the outlines of bubbles, as SVG paths round a box whose middle is the origin. Each style has its own.
 *
 * @import { Point } from "theater/maths.js"
 * @import { Emotion, SpeechKind } from "theater/shared.js"
 * @typedef {Emotion | Exclude<SpeechKind, "say">} BubbleStyle The emotion of a plain speech, or else its kind.
 * @typedef {{spacing: number, bulge: number, jitter: number, corner: number, points?: number}} Edge
 *   The edge is cut in lengths of about `spacing`, each bowed out by `bulge`, or drawn to a point `points` high.
 */
import { seeded, TAU } from "theater/maths.js";

/** @type {Record<BubbleStyle, Edge>} */
const EDGES = {
  neutral: { spacing: 34, bulge: 0, jitter: 0.9, corner: 58 },
  happy: { spacing: 74, bulge: 17, jitter: 1.5, corner: 62 },
  loving: { spacing: 34, bulge: 15, jitter: 0.5, corner: 66 },
  angry: { spacing: 46, bulge: 0, jitter: 3, corner: 44, points: 17 },
  afraid: { spacing: 13, bulge: 0, jitter: 1.2, corner: 50, points: 6 },
  sad: { spacing: 96, bulge: -11, jitter: 1.5, corner: 40 },
  proud: { spacing: 30, bulge: -9, jitter: 0, corner: 52 },
  weary: { spacing: 150, bulge: -5, jitter: 4, corner: 26 },
  confused: { spacing: 52, bulge: 0, jitter: 7, corner: 50 },
  aside: { spacing: 34, bulge: 0, jitter: 0.6, corner: 80 },
  whisper: { spacing: 34, bulge: 0, jitter: 0.6, corner: 40 },
  narrate: { spacing: 70, bulge: 0, jitter: 1.6, corner: 3 },
  heckle: { spacing: 400, bulge: 0, jitter: 0, corner: 22 },
};

/** @type {(point: Point) => string} */
const xy = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/**
 * List points round a box with rounded corners, clockwise.
 * @param {number} width
 * @param {number} height
 * @param {Edge} edge
 * @returns {Point[]}
 */
function pointsRound(width, height, edge) {
  const radius = Math.min(edge.corner, height / 2, width / 2);
  const steps = Math.max(Math.round(radius * TAU / 4 / Math.min(edge.spacing, edge.bulge || edge.points ? 99 : 12)), 1);
  const last = edge.spacing > 300 ? 1 : steps; // with so few cuts, a corner is one straight one
  const [w, h] = [width / 2 - radius, height / 2 - radius];
  const centres = [[w, h], [-w, h], [-w, -h], [w, -h]];
  return centres.flatMap(([x, y], corner) => {
    /** @type {(x: number, y: number, step: number) => Point} */
    const at = (x, y, step) => {
      const angle = (corner + step / last) * TAU / 4;
      return [x + Math.cos(angle) * radius, y + Math.sin(angle) * radius];
    };
    const [nextX, nextY] = centres[(corner + 1) % 4];
    const cuts = Math.round(Math.hypot(nextX - x, nextY - y) / edge.spacing);
    const along = Array.from({ length: Math.max(cuts - 1, 0) }, (_, i) => (i + 1) / cuts);
    return [
      ...Array.from({ length: last + 1 }, (_, step) => at(x, y, step)),
      ...along.map((u) => at(x + (nextX - x) * u, y + (nextY - y) * u, last)),
    ];
  });
}

/**
 * Make the path round a bubble. The seed decides its unevenness.
 * @param {BubbleStyle} style
 * @param {number} width
 * @param {number} height
 * @param {string} seed
 */
export function outline(style, width, height, seed) {
  const edge = EDGES[style];
  const random = seeded(seed);
  const shake = () => (random() - 0.5) * 2 * edge.jitter;
  const points = pointsRound(width, height, edge).map(([x, y]) => /** @type {Point} */ ([x + shake(), y + shake()]));
  const cuts = points.map((from, index) => {
    const to = points[(index + 1) % points.length];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    const out = (edge.points ? edge.points * (0.6 + random() * 0.6) : edge.bulge) * Math.min(length / edge.spacing, 1);
    /** @type {Point} */
    const middle = [
      (from[0] + to[0]) / 2 + (to[1] - from[1]) / length * out,
      (from[1] + to[1]) / 2 - (to[0] - from[0]) / length * out,
    ];
    return `${edge.points ? "L" : "Q"}${xy(middle)} ${xy(to)}`;
  });
  return `M${xy(points[0])}${cuts.join("")}Z`;
}

/**
 * Make the path of the tail of a voice from off, which zigzags sideways from inside the bubble to its tip.
 * @type {typeof tail}
 */
export function zigzag(root, tip, girth) {
  const [dx, dy] = [tip[0] - root[0], tip[1] - root[1]];
  /** @type {(u: number, below: number) => string} */
  const at = (u, below) => xy([root[0] + dx * u, root[1] + dy * u + below * girth]);
  const upper = [at(0, -0.9), at(0.64, -1.3), at(0.6, -0.25), at(1, -0.04)];
  const lower = [at(1, 0.04), at(0.44, 1), at(0.48, 0), at(0, 1.1)];
  return `M${[...upper, ...lower].join("L")}Z`;
}

/**
 * Make the path of a slightly curved tail, from inside the bubble to its tip.
 * @param {Point} root
 * @param {Point} tip
 * @param {number} girth
 */
export function tail(root, tip, girth) {
  const [dx, dy] = [tip[0] - root[0], tip[1] - root[1]];
  const upright = Math.abs(dy) > Math.abs(dx) * 0.6;
  const [acrossX, acrossY] = upright ? [girth, 0] : [0, girth];
  /** @type {(side: number, u: number) => Point} */
  const at = (side, u) => [
    root[0] + acrossX * side + dx * u * (upright ? 0.3 : 1),
    root[1] + acrossY * side + dy * u,
  ];
  return `M${xy(at(1, 0))}Q${xy(at(0.6, 0.6))} ${xy(tip)}Q${xy(at(-0.6, 0.6))} ${xy(at(-1, 0))}Z`;
}
