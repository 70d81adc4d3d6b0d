/**
 * Draw a talking thing's face, round the point between its eyes.
 *
 * @import { Design } from "theater/art/made/design.js"
 * @import { Eyes, Face } from "theater/art/made/face.js"
 * @typedef {object} Features
 * @property {number[]} place The x and y of the point between the eyes, and the face's scale.
 * @property {string} skin The colour round the eyes, which must be flat there.
 * @property {"wide" | "level" | "sleepy" | "stern"} eyes
 * @property {keyof typeof BROWS} brows
 * @property {keyof typeof LIPS} lips
 * @property {number[]} [mouth] The x and y of the middle of the upper lip, and the open mouth's width and depth.
 * @property {keyof typeof SOCKETS} [shape] The shape of the eyes.
 * @property {string} [under] What lies under the eyes and the mouth, and `nose` what lies over them.
 * @property {string} [nose]
 * @property {string} [hair] The colour of the brows.
 * @property {string} [gullet] What is seen in the open mouth in place of a tongue, drawn from the upper lip.
 * @property {boolean} [whiskered] Whether its nose brings a moustache of its own.
 */
import { blend, dark, flat, GOLD, INK, inked, line, moved, oval, painted } from "theater/art/made/brush.js";
import { deadTongue, eyesOf } from "theater/art/made/face.js";
import { each } from "theater/art/made/things/parts.js";

/** For each shape of eyes, the middle and the two radii of each, the rear one first. */
const SOCKETS = {
  round: [[-21, 0, 17, 19], [21, -1, 15, 18]],
  tall: [[-16, -1, 14, 19], [16, -3, 12, 19]],
  odd: [[-20, 3, 13, 13], [18, -2, 18, 19]],
  narrow: [[-23, 1, 19, 13], [22, 0, 16, 13]],
  beady: [[-17, 2, 11, 12], [18, 1, 10, 12]],
  apart: [[-28, 0, 18, 18], [30, -1, 17, 18]],
};
const [WHITE, GREY] = ["#fffaf0", "#e9e4da"];

/** For each attitude, how far the inner end of each brow is raised, and how far each is lifted. The rear is first. */
const BROWS = {
  woeful: [9, 9, 0, 0],
  cross: [-9, -9, -3, -3],
  arch: [-5, 3, -2, 8],
  raised: [3, 3, 5, 5],
  flat: [0, 0, -3, -3],
};

/** Shut mouths, drawn from the middle of the upper lip. @satisfies {Record<string, (ink: string) => string>} */
const LIPS = {
  smile: (ink) => line("-26 1,-10 9,10 9,26 0;-30 4,-23 -2;23 -3,30 3", ink, 3.4),
  smirk: (ink) => line("-22 7,0 9,18 6,27 -1;23 -4,31 2", ink, 3.4),
  glum: (ink) => line("-25 11,-12 4,12 4,25 10", ink, 3.8) + line("-7 15,0 14,8 15", ink, 2),
  flat: (ink) => line("-24 6,0 5,24 6", ink, 3.8) + line("-8 15,8 15", ink, 2),
  wobble: (ink) => line("-24 9,-15 3,-6 9,4 3,14 9,23 4", ink, 3.4),
  buck: (ink) =>
    inked("-10 8!,11 8!,10 21!,-9 21!", WHITE, 2) + line("0 9,0 20", ink, 1.6) +
    line("-27 0,-11 8,11 8,27 -1", ink, 3.4),
  grin: (ink) =>
    inked("-26 2!,0 4,27 -1!,17 15,-2 18,-18 14", WHITE, 2.8) + line("-12 4,-11 15;1 5,1 17;14 3,13 15", ink, 1.5),
};

/** Draw painted lips, which turn down if the mouth would. @param {keyof typeof LIPS} lips */
function lipstick(lips) {
  const corner = ["glum", "flat", "wobble"].includes(lips) ? 11 : 3;
  return inked(`-22 ${corner}!,-8 0,0 3!,8 0,22 ${corner}!,10 16,-10 16`, "#b83a48", 2) +
    line(`-22 ${corner},0 8,22 ${corner}`, "#5a1a28", 2.2);
}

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
  const [woman, old, ink, half] = [is("woman"), is("old"), blend(skin, INK, 0.85), width / 2];
  const [eyes, hair] = [lashedEyes(features, sockets, woman), old ? GREY : features.hair ?? blend(skin, INK, 0.9)];
  const brows = sockets.map(([eyeX, eyeY, across, down], leading) => {
    const [rise, lift] = [0, 2].map((at) => BROWS[features.brows][at + leading]);
    const [level, thick] = [eyeY - down - 11 - lift, woman ? 5 : old ? 11 : 8];
    const brow = `${-across - 2} ${3 + rise / 2}!,${-4} ${-thick * 0.7},${across} ${-rise / 2 - thick / 2}!,${across} ${
      thick / 2 - rise / 2
    }!,-2 ${thick * 0.3}`;
    return { drawing: moved(eyeX, level, inked(brow, hair, 1.8), leading ? "scale(-1 1)" : ""), pivot: [eyeX, level] };
  });
  const gullet = features.gullet ?? flat(oval(-2, depth, half * 0.62, depth * 0.36), "#dd7570");
  const open = painted(
    `${-half} -2!,0 -1,${half} -4!,${half * 0.92} ${depth * 0.6},${half * 0.4} ${depth * 0.98},${-half * 0.45} ${
      depth * 0.98
    },${-half * 0.92} ${depth * 0.6}`,
    "#5a1a28",
    gullet + flat(`${-half * 0.75} -6!,${half * 0.8} -6!,${half * 0.7} 7,${-half * 0.65} 8`, WHITE),
  );
  const blush = each(
    [-1, 1],
    (side) =>
      flat(
        oval(side < 0 ? sockets[0][0] - 18 : sockets[1][0] + 20, 34, side < 0 ? 14 : 9, 9),
        "#f0847c",
        woman ? 0.8 : 0.55,
      ),
  );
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
    still: (features.under ?? "") + blush + bags + eyes.both("open") +
      moved(x, y, woman ? lipstick(lips) : LIPS[lips](ink), `scale(${Math.min(width / 66, 1.25)})`),
    moving: {
      eyes,
      brows,
      mouth: { drawing: moved(x, y, open), pivot: [x, y] },
      tongue: moved(x - 22, y - 36, deadTongue()),
    },
    over: moustache + (is("spectacles") ? spectacles(sockets) : "") + (features.nose ?? ""),
    box: [left, -42, right - left, y + depth + 42],
  };
}
