/**
 * Draw a talking thing's face, round the point between its eyes.
 *
 * @import { Design } from "theater/art/made/design.js"
 * @import { Eyes, Face } from "theater/art/made/face.js"
 * @import { Lips } from "theater/art/made/things/mouths.js"
 * @typedef {object} Features
 * @property {number[]} place The x and y of the point between the eyes, and the face's scale.
 * @property {string} skin The colour round the eyes, which must be flat there.
 * @property {"wide" | "level" | "sleepy" | "stern"} eyes
 * @property {keyof typeof BROWS} brows
 * @property {Lips} lips
 * @property {number[]} [mouth] The x and y of the middle of the upper lip, and the open mouth's width and depth.
 * @property {keyof typeof SOCKETS} [shape] The shape of the eyes.
 * @property {string} [under] What lies under the eyes and the mouth, and `nose` what lies over them.
 * @property {string} [nose]
 * @property {string} [hair] The colour of the brows.
 * @property {keyof typeof BROW_SHAPES} [pencil] What the brows are like.
 * @property {string} [chin] The colour round the mouth, which must be flat there, if it is not `skin`.
 * @property {string} [gullet] What is seen in the open mouth, drawn from its middle. It must look right upside down.
 * @property {boolean} [rosy] Whether it has pink cheeks.
 * @property {boolean} [painted] Whether it wears lashes and lipstick, unless it is a man.
 * @property {boolean} [whiskered] Whether its nose brings a moustache of its own.
 */
import { blend, curly, dark, each, GOLD, INK, inked, line, moved, painted } from "theater/art/made/brush.js";
import { blush, covering, deadTongue, eyesOf } from "theater/art/made/face.js";
import { BUCK_TEETH, openMouth, shutMouth } from "theater/art/made/things/mouths.js";

/** For each shape of eyes, the middle and the two radii of each, the rear one first. */
const SOCKETS = {
  round: [[-21, 0, 17, 19], [21, -1, 15, 18]],
  tall: [[-16, -1, 14, 19], [16, -3, 12, 19]],
  odd: [[-20, 3, 13, 13], [18, -2, 18, 19]],
  narrow: [[-23, 1, 19, 13], [22, 0, 16, 13]],
  beady: [[-17, 2, 11, 12], [18, 1, 10, 12]],
  apart: [[-28, 0, 18, 18], [30, -1, 17, 18]],
};
const GREY = "#e9e4da";

/** For each attitude, how far the inner end of each brow is raised, and how far each is lifted. The rear is first. */
const BROWS = {
  woeful: [9, 9, 0, 0],
  cross: [-9, -9, -3, -3],
  arch: [-5, 3, -2, 8],
  raised: [3, 3, 5, 5],
  flat: [0, 0, -3, -3],
};

/**
 * Brows, each drawn from half its length, how far its inner end is raised, its thickness and its colour.
 * @satisfies {Record<string, (half: number, rise: number, thick: number, hair: string) => string>}
 */
const BROW_SHAPES = {
  block: (half, rise, thick, hair) =>
    inked(
      `${-half - 2} ${3 + rise / 2}!,-4 ${-thick * 0.7},${half} ${-(rise + thick) / 2}!,${half} ${
        (thick - rise) / 2
      }!,-2 ${thick * 0.3}`,
      hair,
      1.8,
    ),
  fine: (half, rise, thick, hair) =>
    line(`${-half} ${4 + rise / 2},-2 -3,${half - 3} ${1 - rise / 2}`, hair, thick * 0.5),
  fluffy: (half, rise, thick, hair) =>
    inked(
      curly(
        `${-half} ${2 + rise / 2},-2 ${-thick / 2},${half - 3} ${-rise / 2 - 2},${half - 3} ${2 - rise / 2},-2 1`,
        8,
      ),
      hair,
      1.6,
    ),
};

/**
 * Make the eyes, with lashes for a woman that are hidden whenever her eyes are.
 * @type {(features: Features, sockets: number[][], woman: boolean) => Eyes}
 */
function lashedEyes(features, sockets, woman) {
  const plain = eyesOf({ skin: features.skin, eyes: features.eyes }, sockets);
  if (!woman) return plain;
  /** @type {(colour: string, width: number) => string} */
  const lashes = (colour, width) =>
    each(
      sockets,
      ([x, y, across, down], leading) =>
        moved(
          x,
          y,
          line(
            `${across} -4,${across + 6} -8;${across * 0.8} ${-down * 0.6},${across * 0.8 + 6} ${-down * 0.6 - 6}`,
            colour,
            width,
          ),
          leading ? "" : "scale(-1 1)",
        ),
    );
  const erased = ["dead", "glad", "screwed"];
  return {
    ...plain,
    both: (state) => (erased.includes(state) ? lashes(features.skin, 5) : lashes(INK, 2.8)) + plain.both(state),
  };
}

/** Draw round spectacles over a pair of eyes. @param {number[][]} sockets */
function spectacles([[x, y, across], [farX, farY, farAcross]]) {
  const frame =
    `<circle cx="${x - 2}" cy="${y}" r="${across + 6}"/><circle cx="${farX + 2}" cy="${farY}" r="${farAcross + 6}"/>` +
    `<path d="M${x + across + 4} ${y - 3}H${farX - farAcross - 4}M${x - across - 8} ${y - 3}l-16 -4"/>`;
  return `<g stroke="${INK}" stroke-width="6">${frame}</g><g stroke="${GOLD}" stroke-width="3">${frame}</g>`;
}

/**
 * Draw a face: the part that stays `still`, the `moving` parts, what goes `over` those, and the `box` round it all.
 * @param {Features} features
 * @param {Design} design
 * @returns {{still: string, moving: Face, over: string, box: number[]}}
 */
export function drawFace(features, { is }) {
  const { skin, lips, shape = "round", mouth: [x, y, width, depth] = [4, 44, 66, 40] } = features;
  const sockets = SOCKETS[shape];
  const [woman, old] = [is("woman") || Boolean(features.painted && !is("man")), is("old")];
  const [eyes, hair] = [lashedEyes(features, sockets, woman), old ? GREY : features.hair ?? blend(skin, INK, 0.9)];
  const brows = sockets.map(([eyeX, eyeY, across, down], leading) => {
    const [rise, lift] = [0, 2].map((at) => BROWS[features.brows][at + leading]);
    const [level, thick] = [eyeY - down - 11 - lift, woman ? 6 : old ? 11 : 8];
    const brow = BROW_SHAPES[features.pencil ?? "block"](across, rise, thick, hair);
    return { drawing: moved(eyeX, level, brow, leading ? "scale(-1 1)" : ""), pivot: [eyeX, level] };
  });
  const cheeks = features.rosy || woman
    ? blush(sockets[0][0] - 20, 27, 14, 0.6) + blush(sockets[1][0] + 20, 27, 10, 0.6)
    : "";
  const bags = old || features.eyes === "sleepy"
    ? each(
      sockets,
      ([u, v, across, down]) =>
        line(
          `${u - across * 0.7} ${v + down + 2},${u} ${v + down + 6.5},${u + across * 0.7} ${v + down + 2}`,
          dark(skin, 0.5),
          1.8,
        ),
    )
    : "";
  const moustache = old && !woman && !features.whiskered
    ? moved(x, y - 6, painted("0 -8!,20 -10,42 12!,20 10,0 3!,-22 11,-44 13!,-20 -10", GREY, "", [2, -4]))
    : "";
  const [left, right] = [sockets[0][0] - 36, sockets[1][0] + 34];
  return {
    still: (features.under ?? "") + cheeks + bags + eyes.both("open") +
      moved(x, y, shutMouth(lips, width, blend(skin, INK, 0.85), woman)),
    moving: {
      eyes,
      brows,
      mouth: covering(
        { drawing: moved(x, y, openMouth(width, depth, features.gullet)), pivot: [x, y] },
        width * 0.46,
        depth + 1,
        features.chin ?? skin,
      ),
      tongue: moved(x - 22, y - 36, deadTongue()),
    },
    over: (lips === "buck" && !woman ? moved(x, y, BUCK_TEETH) : "") + moustache +
      (is("spectacles") ? spectacles(sockets) : "") + (features.nose ?? ""),
    box: [left, -42, right - left, y + depth + 42],
  };
}
