/**
 * Pin a robot, a ghost or a monster together, and give it the build and the extras that its look asks for.
 *
 * A body is drawn with x measured from its middle, a head round its own middle, and an arm from its shoulder.
 * @import { Look } from "theater/shared.js"
 * @import { Arm } from "theater/art/made/creatures/features.js"
 * @import { Design } from "theater/art/made/design.js"
 * @import { Face, Pinned } from "theater/art/made/face.js"
 * @typedef {object} Head
 * @property {string} drawing All but the eyes.
 * @property {number[]} place The x and y of its middle, and its scale.
 * @property {number} [neck] How far below its middle it nods. Without one it is only a face, painted on the body.
 * @property {number[]} box The x, y, width and height of the face.
 * @property {number[]} top Where a hat stands, and the hat's scale.
 * @property {number[][]} sockets The middle and the two radii of each eye.
 * @property {Face & {mouth: Pinned}} face
 * @property {boolean} [groomed] Whether it has its own hair and whiskers, and needs no bow or moustache.
 * @property {string} [nose] Whatever stands in front of the eyes and the mouth.
 * @property {string} [aerial] What sways on top, drawn from where a hat would stand in its place.
 * @typedef {object} Figure
 * @property {Head} head
 * @property {string} body
 * @property {number} hips
 * @property {number[]} bib The middle, top, bottom and half the width of an apron.
 * @property {number[]} shoulders The x of the far one, the x of the leading one, and their y.
 * @property {Arm} arm
 * @property {string} [leg]
 * @property {string} [farLeg] The other leg, if it differs.
 * @property {number} [stance] Half the gap between the legs. Without it there is only one, such as a wisp.
 * @property {string} [base] What it stands on that does not stride, such as a wheel.
 * @property {Pinned[]} [dangles] What sways behind the body.
 * @typedef {(design: Design, colour: string, twin: number) => Figure} Model
 *   `twin` counts the creatures of the play that have had this model already.
 */
import { clamp } from "theater/maths.js";
import {
  CREAM,
  curly,
  GOLD,
  inked,
  line,
  moved,
  oval,
  painted,
  picture,
  piece,
  pin,
  rod,
} from "theater/art/made/brush.js";
import { knot, NAVY } from "theater/art/made/clothes/trimmings.js";
import { box } from "theater/art/made/creatures/tin.js";
import { everydayHat, FLOOR, MIDDLE } from "theater/art/made/design.js";
import { facePieces, headPiece } from "theater/art/made/face.js";
import { HATS, WHISKERS } from "theater/art/made/head.js";

const [RIBBON, WHITE_HAIR] = ["#b8402f", "#ece6da"];
/** How far above a person's head's middle the hats are drawn to stand, and how tall the tallest is. */
const [HAT_LINE, HAT_HEIGHT] = [54, 76];

/** The hats that words other than `hat` call for. @type {[Look, string][]} */
const WORN_FOR = [["crown", "crown"], ["chef", "toque"], ["uniform", "peaked"]];
/** How much wider and taller each creature is than the first of its model. */
const TWINS = [[1, 1], [1.1, 0.8], [0.8, 1], [0.86, 0.72]];

/** Draw what a creature wears on its head, if anything, standing on the origin. @param {Design} design */
function headwear(design) {
  const { is } = design;
  const [, uniform] = WORN_FOR.find(([word]) => is(word)) ?? [];
  const kind = uniform ?? everydayHat(design);
  return uniform || is("hat") ? moved(0, HAT_LINE, HATS[kind](kind === "peaked" ? NAVY : RIBBON)) : "";
}

/** Draw a bow for the hair, round its knot. */
const bow = () =>
  painted("0 0!,-22 -26,-40 -18,-38 14,-22 18", RIBBON, line("-6 0,-24 -8", "#6e2430"), [3, -3]) +
  painted("0 0!,22 -26,40 -18,38 14,22 18", RIBBON, line("6 0,24 -8", "#6e2430"), [3, -3]) +
  inked(oval(0, 0, 9), RIBBON);

/** Draw spectacles, with a lens for each eye. @param {number[][]} sockets */
const spectacles = (sockets) =>
  sockets.map(([x, y, across, down], index) => {
    const radius = Math.max(across, down) + 6;
    const rim = `<circle cx="${x}" cy="${y}" r="${radius}"/>` +
      (index ? "" : `<path d="M${x - radius} ${y}l-24 -4"/>`);
    return `<g stroke="#4a2f26" stroke-width="7">${rim}</g><g stroke="${GOLD}" stroke-width="3.4">${rim}</g>`;
  }).join("");

/** Draw a cook's neckerchief, above where an apron would begin. @param {number[]} bib */
const neckerchief = ([x, top]) => moved(x, top - 20, rod("-34 -12,0 0,34 -12", RIBBON, 9) + knot(RIBBON));

/** Draw an apron with a pocket. @param {number[]} bib */
function apron([x, top, hem, half]) {
  const [waist, narrow] = [top + (hem - top) * 0.42, half * 0.58];
  const pocket = box(2, waist + 12, narrow + 4, (waist + hem) / 2 + 12, 4);
  const outline = `${-narrow} ${top}!,${narrow} ${top}!,${narrow + 4} ${waist - 10},${half} ${waist}!,${
    half + 4
  } ${hem}!,0 ${hem + 6},${-half - 4} ${hem}!,${-half} ${waist}!,${-narrow - 4} ${waist - 10}`;
  const trimming = line(`-99 ${waist},99 ${waist};-99 ${hem - 8},0 ${hem - 2},99 ${hem - 8}`, RIBBON, 5);
  const straps = line(
    `${4 - narrow} ${top},${2 - narrow} ${top - 16};${narrow - 4} ${top},${narrow - 2} ${top - 16}`,
    CREAM,
    6,
  );
  return moved(x, 0, straps + painted(outline, CREAM, trimming + inked(pocket, "#ecd9b4", 1.8)));
}

/**
 * Make a head's pieces, with its middle at this place.
 * @type {(design: Design, head: Head, place: number[]) => string[]}
 */
function headPieces(design, { drawing, neck, top: [x, y, scale], sockets, face, nose = "", aerial, groomed }, place) {
  const { is } = design;
  const on = neck === undefined ? "body" : "head";
  const hat = headwear(design);
  // A tall creature gets a smaller hat, since one that left the picture would be cut off.
  const fitted = Math.min(scale, (place[1] / place[2] + y - 6) / HAT_HEIGHT);
  const worn = hat
    ? moved(x, y, hat, `scale(${fitted})`)
    : is("woman") && !groomed && moved(x - 50 * scale, y + 2, bow(), `rotate(-36) scale(${scale * 0.78})`);
  const [lipX, lipY] = face.mouth.pivot;
  const grows = !groomed && (is("beard") || (is("old") && !is("woman")));
  const whiskers = grows ? moved(lipX - 27, lipY - 42, WHISKERS.walrus(WHITE_HAIR)) : "";
  const front = whiskers + (is("spectacles") || (is("old") && is("woman")) ? spectacles(sockets) : "") + nose;
  const bushy = face.brows.map(({ pivot: [u, v] }) => ({
    drawing: moved(u, v, inked(curly("-16 -3,16 -4,16 3,-16 4", 11), WHITE_HAIR, 1.8)),
    pivot: [u, v],
  }));
  /** @type {(name: string, art: string, marks: Record<string, string>, pivot?: number[]) => string} */
  const part = (name, art, marks, pivot = [x, y]) => headPiece(name, { drawing: art, pivot }, place, marks);
  const finish = on === "head" ? "cut" : "painted";
  return [
    aerial && !hat ? part("dangle", moved(x, y, aerial), { on, finish: "pinned" }) : "",
    part("head", drawing + face.eyes.both("open"), { on: "body", finish }, [0, neck ?? 10]),
    worn ? part("hat", worn, { on, finish: "pinned" }) : "",
    ...facePieces(is("old") ? { ...face, brows: bushy } : face, place),
    front && part("nose", front, { on: "head", finish: "painted" }),
  ];
}

/**
 * Find how much wider and taller than its model a creature's body is.
 * @type {(design: Design, head: Head) => number[]}
 */
function buildOf({ is }, { place: [, y, size], top, box: face, neck }) {
  if (is("young")) return [is("stout") ? 1 : 0.84, neck === undefined ? 0.8 : 0.68];
  const headroom = clamp(y + Math.min(top[1], face[1]) * size - 80, 0, 34);
  return [
    is("stout") ? 1.12 : is("tall") ? 0.92 : 1,
    is("tall") ? 1 + headroom / (FLOOR - y - (neck ?? top[1]) * size) : 1,
  ];
}

/**
 * Draw a creature as an SVG.
 * @param {Design} design
 * @param {Figure} figure
 * @param {number} twin How many of the play have had its model already.
 * @param {number[]} [build] How much wider and taller to make its body, if its look is not to decide.
 */
export function drawFigure(design, figure, twin, build = buildOf(design, figure.head)) {
  const { head, body, hips, bib, shoulders, arm, leg, farLeg = leg, stance, base, dangles = [] } = figure;
  const [wide, high] = build.map((factor, axis) => factor * TWINS[twin % TWINS.length][axis]);
  /** Find a point of the body in the picture. @type {(x: number, y: number) => number[]} */
  const at = (x, y) => [MIDDLE + x * wide, FLOOR + (y - FLOOR) * high];
  /** @type {(name: string, drawing: string, pivot: number[], marks?: Record<string, string>) => string} */
  const part = (name, drawing, [x, y], marks = {}) =>
    piece(name, moved(MIDDLE, at(0, 0)[1], drawing, `scale(${wide} ${high})`), { pivot: at(x, y).join(" "), ...marks });
  /** @type {(name: string, side: number) => string} */
  const armPiece = (name, side) => {
    const [[x, y], [handX, handY]] = [at(shoulders[side > 0 ? 1 : 0], shoulders[2]), arm.hand];
    const size = Math.min(high, 1);
    const drawing = moved(x, y, arm.drawing + pin(0, 0), `scale(${side * size} ${size})`);
    const hand = `${x + side * handX * size} ${y + handY * size}`;
    return piece(name, drawing, { on: "body", finish: "pinned", pivot: `${x} ${y}`, hand });
  };
  /** @type {(name: string, x: number, drawing?: string) => string} */
  const legPiece = (name, x, drawing) => drawing ? part(name, moved(x, 0, drawing), [x, hips]) : "";

  const size = head.place[2] * (head.neck === undefined ? Math.min(wide, 1) : 1);
  // On a body of another height a head keeps its place by its neck, and a painted face by the top of the body.
  const neck = (head.neck ?? head.top[1]) * size;
  const [x, y] = at(head.place[0], head.place[1] + neck);
  const [left, top, width, height] = head.box.map((length) => length * size);
  const face = [x + left, y - neck + top, width, height].map(Math.round).join(" ");
  // A short arm that swung all the way up would hide the mouth, and a body with low hips would tip off its base.
  const [swing, stiff] = [arm.hand[1] * high < 116 ? "0.8 0.9" : "1 1", hips > 440 ? 0.6 : 1];
  return picture("440 520", { feet: `${MIDDLE} ${FLOOR}`, face, swing, stiff }, [
    ...dangles.map(({ drawing, pivot }) => part("dangle", drawing, pivot, { on: "body" })),
    stance ? legPiece("far-leg", -stance, farLeg) : "",
    legPiece("leg", stance ?? 0, leg),
    base ? part("base", base, [0, FLOOR]) : "",
    armPiece("far-arm", -1),
    part("body", body + (design.is("apron") ? apron(bib) : "") + (design.is("chef") ? neckerchief(bib) : ""), [
      0,
      hips,
    ]),
    ...headPieces(design, head, [x, y - neck, size]),
    armPiece("arm", 1),
  ]);
}
