/**
 * Draw an animal that stands up and talks, pinned like the stock puppets.
 *
 * @import { Animal } from "theater/shared.js"
 * @import { Design } from "theater/art/made/design.js"
 * @import { Beast, Species } from "theater/art/made/animals/species.js"
 */
import { blend, contrast, dot, moved, painted, picture, piece, pin } from "theater/art/made/brush.js";
import { FLOOR, MIDDLE } from "theater/art/made/design.js";
import { bird, chicken, duck, owl, penguin } from "theater/art/made/animals/birds.js";
import { cat } from "theater/art/made/animals/cats.js";
import { cow, horse, pig, sheep } from "theater/art/made/animals/farm.js";
import { faceBox, headPieces } from "theater/art/made/animals/head.js";
import { dog, mouse } from "theater/art/made/animals/pets.js";
import { fish, frog } from "theater/art/made/animals/pond.js";
import { apron, NECKWEAR } from "theater/art/made/animals/wardrobe.js";
import { bear, fox, monkey, rabbit } from "theater/art/made/animals/wild.js";

/** @type {Record<Animal, Species>} */
const SPECIES = {
  cat,
  dog,
  bird,
  mouse,
  rabbit,
  bear,
  fox,
  pig,
  cow,
  sheep,
  horse,
  duck,
  chicken,
  owl,
  frog,
  fish,
  penguin,
  monkey,
};
/** The size of a body, and its width for that size. */
const BUILDS = [[1, 1], [0.88, 1.16], [0.96, 1.06]];
const CLOTHS = ["#b8402f", "#2f7a80", "#7c3a66", "#d99a2b", "#3f4f8c", "#5f8446"];

/**
 * Draw an animal's trunk in its clothes, with x measured from its middle.
 * @param {Design} design
 * @param {Beast} beast
 * @param {string} cloth
 */
function trunk(
  { is, pick },
  { body: { outline, colour, under = "", inside = "", over = "", waist }, neck, neckwear },
  cloth,
) {
  const [x, y, size] = neck;
  const worn = is("suit") ? "tie" : is("woman") && !is("young") ? "pearls" : pick("neckwear", neckwear);
  return under + painted(outline, colour, inside + (is("apron") ? apron(x + 6, y, waist, cloth) : ""), [11, -4]) +
    over +
    (worn ? moved(x, y, NECKWEAR[worn](cloth), `scale(${size})`) : "");
}

/**
 * Find the scale of a body's height and of its width, and the scale of its head.
 * @param {Design} design
 * @param {boolean} neckless
 */
function proportions({ is, pick }, neckless) {
  const [height, girth] = pick("build", BUILDS);
  // A young animal has a small body under a head of nearly full size, unless its face has to fit on that body.
  const [size, headSize] = is("young") ? [neckless ? 0.8 : 0.7, 0.9] : [height, 1];
  const spread = is("stout") ? 1.26 : girth;
  return neckless ? [size, size * (1 + (spread - 1) * 0.4), size] : [size, size * spread, headSize];
}

/** Draw an animal as an SVG. @param {Design} design */
export function drawAnimal(design) {
  const { is, pick, kind } = design;
  const species = SPECIES[/** @type {Animal} */ (kind)];
  const natural = pick("coat", species.coats);
  const coat = design.colour ?? (is("old") ? blend(natural, "#c9c2ba", 0.4) : natural);
  const cloths = CLOTHS.filter((cloth) => contrast(cloth, coat) > 70);
  const [cloth, trim] = [0, 1].map((step) => pick(`${kind} cloth`, [...cloths.slice(step), ...cloths.slice(0, step)]));
  const beast = species.draw({ ...design, coat, cloth });

  const { tail, head, neck, neckless = false, sideOn } = beast;
  const [size, width, headSize] = proportions(design, neckless);
  /** @type {(at: number[]) => number[]} */
  const placed = ([x, y]) => [MIDDLE + x * width, FLOOR - (FLOOR - y) * size];
  /** @type {(name: string, at: number[], drawing: string, marks?: Record<string, unknown>) => string} */
  const pinned = (name, at, drawing, marks) => {
    const [x, y] = placed(at);
    return piece(name, moved(x, y, drawing, `scale(${size})`), { pivot: `${x} ${y}`, ...marks });
  };

  const legs = beast.legs.map(({ at, drawing }, leading) =>
    pinned(leading ? "leg" : "far-leg", at, moved(0, -at[1], drawing))
  );
  const [farArm, arm] = beast.arms.map(({ at, drawing, hand }, leading) =>
    pinned(leading ? "arm" : "far-arm", at, drawing + pin(0, 0) + dot(1, -1.5, 1.5, "#fff3d0"), {
      on: "body",
      finish: leading && sideOn ? "cut" : "pinned",
      hand: placed(at).map((from, axis) => from + hand[axis] * size).join(" "),
    })
  );
  const [neckX, neckY] = placed(neck);
  const place = [
    neckX + (head.at[0] - neck[0]) * headSize,
    neckY + (head.at[1] - neck[1]) * headSize,
    head.at[2] * headSize,
  ];
  // An arm that swung all the way up would hide a mouth that is at the end of a snout or a beak.
  const swing = `${head.mouth.pivot[0] > 40 ? 0.62 : 0.85} 1`;
  const { behind, inFront } = headPieces(design, head, place, trim, neckless);
  const marks = { feet: `${MIDDLE} ${FLOOR}`, face: faceBox(head, place), swing, stiff: neckless ? 0.6 : 1 };
  return picture("440 520", marks, [
    tail ? pinned("dangle", tail.at, tail.drawing, { on: "body" }) : "",
    ...legs,
    sideOn ? arm : "",
    behind,
    piece("body", moved(MIDDLE, FLOOR * (1 - size), trunk(design, beast, trim), `scale(${width} ${size})`), {
      pivot: placed([0, beast.legs[0].at[1]]).join(" "),
    }),
    farArm,
    ...inFront,
    sideOn ? "" : arm,
  ]);
}
