/**
 * Pin a talking thing together as a puppet.
 *
 * @import { Design } from "theater/art/made/design.js"
 * @import { Features } from "theater/art/made/things/features.js"
 * @import { Limbs } from "theater/art/made/things/limbs.js"
 * @import { Dangle } from "theater/art/made/things/parts.js"
 * @typedef {object} Figure A thing's drawings, each in its place in the picture.
 * @property {string} body
 * @property {{drawing: string, pivot: number[]}} [head] A thing that is all one lump has none, and nods only its face.
 * @property {Features} face
 * @property {string} [snout] A nose that sticks out so far that it needs its own cut edge.
 * @property {Limbs} limbs
 * @property {string} trim The colour of its shoes and its hatband.
 * @property {number[]} hat The x and y at which a hat sits, and its tilt.
 * @property {Dangle} [topping] What it has on its head when it has no hat.
 * @property {Dangle[]} [dangles]
 * @property {{drawing: string, pivot: number[]}} [label] Lettering, and its middle.
 * @property {number[]} [glow] The x and y of a light that shines from behind it.
 * @property {number} [stiff] How far it bends, if more than a rigid thing does.
 * @typedef {(design: Design) => Figure} Drawer
 */
import { flat, moved, oval, picture, piece } from "theater/art/made/brush.js";
import { everydayHat, FLOOR, MIDDLE } from "theater/art/made/design.js";
import { facePieces } from "theater/art/made/face.js";
import { HATS } from "theater/art/made/head.js";
import { drawFace } from "theater/art/made/things/features.js";
import { limbPieces } from "theater/art/made/things/limbs.js";

/** Name the hat that a look asks for. @param {Design} design */
function hatOf(design) {
  if (design.is("crown")) return "crown";
  return design.is("hat") ? everydayHat(design) : "none";
}

/** Draw rings of light. @param {number[]} at */
const halo = ([x, y]) =>
  [1, 0.76, 0.52].map((size) => flat(oval(x, y, 132 * size, 66 * size), "#ffe48a", 0.34)).join("");

/**
 * Make the SVG of a figure.
 * @param {Figure} figure
 * @param {Design} design
 */
export function pinTogether(figure, design) {
  const { body, head, snout, face, limbs, trim, hat, topping, dangles = [], label, glow, stiff = 0.5 } = figure;
  const [x, y, size] = face.place;
  const { still, moving, over, box: [left, top, width, height] } = drawFace(face, design);
  const shoes = limbs.shoes === "heel" && design.is("man") ? "brogue" : limbs.shoes;
  const { arms, legs } = limbPieces({ ...limbs, shoes }, trim);
  const [crest, worn] = [head ? "head" : "body", HATS[hatOf(design)](trim)];
  const swaying = topping && !worn ? [...dangles, { ...topping, on: crest }] : dangles;

  /** @param {string} drawing */
  const onFace = (drawing) => moved(x, y, drawing, `scale(${size})`);
  /** @param {boolean} front */
  const dangling = (front) =>
    swaying.filter(({ inFront = false }) => inFront === front).map(({ drawing, pivot, on = "body" }) =>
      piece("dangle", drawing, { on, pivot: pivot.join(" "), finish: front ? "pinned" : "cut" })
    );
  const marks = {
    feet: `${MIDDLE} ${FLOOR}`,
    face: [x + left * size, y + top * size, width * size, height * size].map(Math.round).join(" "),
    aura: `${limbs.shoulders[0][0] - 50} ${y + top * size - 20}`,
    stiff,
  };
  return picture("440 520", marks, [
    glow ? piece("glow", halo(glow), { on: "body", finish: "light" }) : "",
    ...dangling(false),
    ...legs,
    piece("body", body, { pivot: `${MIDDLE} ${limbs.hips[2]}` }),
    label ? piece("label", label.drawing, { on: "body", pivot: label.pivot.join(" "), finish: "painted" }) : "",
    piece("head", (head?.drawing ?? "") + onFace(still), {
      on: "body",
      // A head is mirrored about its pivot when it looks behind, so a bare face turns about its own middle.
      pivot: (head?.pivot ?? [x, y + 50]).join(" "),
      finish: head ? "pinned" : "painted",
    }),
    ...facePieces(moving, face.place),
    over && piece("nose", onFace(over), { on: "head", finish: "painted" }),
    snout ? piece("snout", snout, { on: "head", finish: "pinned" }) : "",
    ...dangling(true),
    worn &&
    piece("hat", moved(hat[0], hat[1], worn, `rotate(${hat[2]}) scale(0.92) translate(0 52)`), {
      on: crest,
      finish: "pinned",
    }),
    ...arms,
  ]);
}
