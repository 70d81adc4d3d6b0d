/**
 * Draw the head of a person of the present day, round its own middle and facing right.
 *
 * @import { Pinned } from "theater/art/made/face.js"
 * @import { Person } from "theater/art/made/people/casting.js"
 */
import {
  blend,
  creases,
  dark,
  flat,
  GOLD,
  INK,
  inked,
  light,
  limb,
  line,
  moved,
  oval,
  painted,
  rod,
  spots,
} from "theater/art/made/brush.js";
import { BUBBLE_BACK } from "theater/art/made/clothes/hats.js";
import { NAVY, WHITES } from "theater/art/made/clothes/trimmings.js";
import { blush, covering, eyesOf, facePieces, headPiece } from "theater/art/made/face.js";
import { HATS } from "theater/art/made/head.js";
import { BRISTLES, HAIRDOS, sideburn } from "theater/art/made/people/hair.js";

/**
 * For each shape of face, its outline, the lines on its chin, and its eyes.
 * @type {Record<string, [string, string, number[][]]>}
 */
const JAWS = {
  round: ["0 -64,40 -55,55 -24,58 0,66 26,53 56,16 70,-32 59,-56 24,-54 -34", "", [[-6, -11, 14, 16], [
    34,
    -12,
    12,
    15,
  ]]],
  heart: ["0 -66,42 -56,57 -22,58 4,58 26,45 56,22 72,-10 62,-46 28,-56 -28", "", [[-6, -10, 15, 15], [
    35,
    -11,
    12,
    14,
  ]]],
  oval: ["0 -67,38 -58,54 -24,55 4,57 32,46 62,18 74,-20 62,-48 24,-53 -36", "", [[-3, -12, 12, 15], [
    33,
    -13,
    11,
    14,
  ]]],
  long: ["0 -69,36 -61,52 -26,52 10,52 44,48 72,26 84,-6 72,-38 38,-52 -6,-47 -48", "16 66,26 64,34 67", [[
    0,
    -13,
    12,
    16,
  ], [32, -14, 11, 15]]],
  square: ["0 -63,40 -58,53 -24,55 10,63 42,62 70,32 80,-14 75,-48 52,-54 10,-51 -42", "29 68,30 77", [[
    -3,
    -13,
    12,
    13,
  ], [33, -14, 11, 12]]],
  pear: ["0 -65,33 -57,50 -24,58 6,72 36,61 66,14 80,-40 68,-64 36,-55 -4,-44 -45", "-10 63,18 70,44 63", [[
    -2,
    -13,
    12,
    14,
  ], [31, -14, 11, 13]]],
};

/**
 * For each nose, its outline from the bridge round to the nostril, and where it shines.
 * @type {Record<string, [string, number, number]>}
 */
const NOSES = {
  button: ["19 6,30 7,36 16,29 24,17 23,13 18", 28, 12],
  snub: ["18 3,27 9,41 7,45 17,33 25,18 24,13 18", 37, 12],
  sharp: ["18 0,28 8,46 16,47 22,31 26,18 24,14 18", 36, 16],
  long: ["17 0,34 6,62 14,68 23,56 28,20 27,13 20", 54, 18],
  hook: ["16 -2,34 4,52 14,56 30,46 32,34 27,19 27,13 20", 42, 15],
  bulb: ["17 3,30 4,48 6,55 19,46 30,24 29,12 25,11 16", 42, 12],
};

/** The line between the lips of each shut mouth, and the dimples by it. @type {Record<string, string[]>} */
const SHUT = {
  smile: ["1 40,18 47,36 40", "-4 42,-1 38,2 36"],
  smirk: ["1 40,16 46,34 45", "-4 43,-1 38,3 36"],
  pursed: ["11 44,19 43,28 44", ""],
  wry: ["3 46,12 42,22 45,34 41", ""],
  set: ["3 45,18 42,35 44", ""],
  grin: ["1 39,18 42,36 39", "-4 41,-1 37,2 35"],
  gappy: ["1 39,18 42,36 39", "-4 41,-1 37,2 35"],
};

/**
 * For each kind of brows, how far the outer end, the middle and the inner end of each are raised.
 * @type {Record<string, number[][]>}
 */
const ARCHES = {
  arched: [[0, 6, 2], [0, 6, 2]],
  quizzical: [[2, 10, 5], [2, 1, -2]],
  level: [[1, 3, 0], [1, 3, 0]],
  anxious: [[-1, 3, 5], [-1, 3, 5]],
};
const ROUGE = "#b83a48";

/** Draw a shut mouth, small enough for the open one to hide. @type {(person: Person, skin: string) => string} */
function shutMouth({ mouth, lipstick }, skin) {
  const [[lips, dimple], ink] = [SHUT[mouth], blend(skin, INK, 0.85)];
  const corners = lips.split(",");
  const [left, right] = [corners[0], corners.at(-1)];
  const dimpled = dimple && creases(dimple, skin, 2);
  if (mouth === "grin" || mouth === "gappy") {
    const teeth = `${left}!,18 41,${right}!,29 49,18 52,7 49`;
    const gap = mouth === "gappy"
      ? flat("19 41!,26 41!,25 48!,19 48!", INK)
      : line("13 42,13 50;24 42,24 50", "#c9b8a8", 1.4);
    return dimpled + flat(teeth, WHITES) + gap +
      line(`${teeth},${left}!`, lipstick ? ROUGE : ink, lipstick ? 3.6 : 2.6);
  }
  if (lipstick) {
    return dimpled + flat(`${left}!,13 38,19 40!,24 38,${right}!,26 51,13 51`, ROUGE) +
      line(lips, dark(ROUGE, 0.8), 2.2);
  }
  return dimpled + line("13 52,19 53,25 52", blend(skin, "#8a3a3a", 0.42), 3.4) + line(lips, ink, 3);
}

/** Draw an open mouth, which looks right either way up. @type {(person: Person, skin: string) => Pinned} */
function speakingMouth({ lipstick }, skin) {
  const [outline, inside] = ["0 40,18 39,37 39,35 55,18 63,2 56", "#5a1a28"];
  const teeth = flat(oval(17, 53, 10, 4), "#a8444c") + line("-4 41,42 40", WHITES, 8) + line("4 63,32 63", WHITES, 6);
  const lips = lipstick ? line(`${outline},0 40`, ROUGE, 3.6) : "";
  return covering({ drawing: painted(outline, inside, teeth) + lips, pivot: [18, 38] }, 20, 21, skin);
}

/** Draw brows that taper outward. @type {(person: Person, sockets: number[][], slope: number) => Pinned[]} */
function taperedBrows({ brows, woman, young, old, swarthy, hairColour }, sockets, slope) {
  const thick = woman || young ? 5 : old ? 10 : 8.5;
  return sockets.map(([x, y, across, down], far) => {
    const [[outer, middle, inner], level, out] = [ARCHES[brows][far], y - down - 4 - thick / 2, far ? 1 : -1];
    const joints = [[x - out * (across - 2), level - inner + Math.max(slope, 0), thick], [
      x + out * 2,
      level - middle,
      thick,
    ], [x + out * (across + 4), level - outer, thick * 0.4]];
    const colour = swarthy ? "#2e2228" : dark(hairColour, 0.5);
    return { drawing: old ? inked(limb(joints), hairColour, 1.8) : flat(limb(joints), colour), pivot: [x, level] };
  });
}

/** Draw what age or youth puts on a face. @param {Person} person */
function complexion({ skin, old, young, woman, pattern, eyes, swarthy }) {
  const freckles = spots(
    [[-22, 14, 1.7], [-13, 17, 1.7], [-20, 22, 1.7], [-5, 14, 1.7], [50, 12, 1.6], [54, 18, 1.6]],
    blend(skin, "#6b3a22", 0.55),
  );
  const wrinkles =
    "-23 -12,-31 -16;-23 -7,-32 -6;-22 -2,-29 3;-14 7,-5 10,4 7;4 22,-7 32,-9 48;44 32,48 42,45 52;-8 -49,12 -52,32 -49";
  return blush(-22, 21, 15, swarthy ? 0.3 : woman || young ? 0.55 : 0.34) + blush(57, 20, 9, 0.3) +
    (old ? creases(wrinkles, skin, 1.8) : young || pattern === "spots" ? freckles : "") +
    (eyes === "sleepy" && !old ? creases("-12 6,-3 9,6 6", skin, 1.6) : "");
}

/**
 * Draw spectacles, of wire for the old and of horn for the rest.
 * @type {(person: Person, sockets: number[][]) => string}
 */
function frames({ old, trim }, [[x, y], [farX, farY]]) {
  const middle = (x + farX) / 2;
  const lenses = old
    ? `<circle cx="${middle - 21}" cy="${y}" r="20"/><circle cx="${middle + 20}" cy="${farY}" r="18"/>`
    : `<rect x="${middle - 40}" y="${y - 17}" width="38" height="34" rx="11"/><rect x="${middle + 2}" y="${
      farY - 16
    }" width="35" height="33" rx="11"/>`;
  const rims = `${lenses}<path d="M${middle - 41} ${y - 4}L-50-10"/>`;
  return `<g stroke="${INK}" stroke-width="${old ? 5 : 6.4}">${rims}</g>` +
    `<g stroke="${old ? GOLD : light(trim, 0.2)}" stroke-width="${old ? 2.4 : 3.2}">${rims}</g>`;
}

/** Draw a person's hat, if any. @param {Person} person */
const headgear = ({ hat, colour, trim }) =>
  moved(0, hat === "bubble" || hat === "toque" ? 0 : -7, HATS[hat](hat === "peaked" ? colour ?? NAVY : trim));

/**
 * Make the head's pieces, with its middle at this place and at this scale.
 * @type {(person: Person, place: number[]) => string[]}
 */
export function modernHead(person, place) {
  const { skin, hairColour, woman, young, hat, trim } = person;
  const [[jaw, chin, sockets], [bridge, shineX, shineY]] = [JAWS[person.face], NOSES[person.nose]];
  const [eyes, hairdo] = [eyesOf(person, sockets), HAIRDOS[person.hair](hairColour, light(trim, 0.15))];
  const [covered, sealed] = [hat !== "none" && hat !== "crown", hat === "bubble"];
  const [beard, moustache] = BRISTLES[person.whiskers]?.(hairColour, skin) ?? ["", ""];
  const muzzle = person.whiskers === "shaven" ? blend(skin, "#4a4058", 0.2) : skin;
  const stubble = muzzle === skin ? "" : flat("-46 20!,-20 38,4 29,40 27,80 30!,70 90!,-50 90!", muzzle) +
    spots(
      [[-26, 48, 1.2], [-16, 56, 1.2], [-12, 46, 1.2], [-4, 66, 1.2], [46, 50, 1.2], [48, 40, 1.2]],
      dark(muzzle, 0.6),
    );
  const ear = painted(
    "-44 -4,-56 -12,-67 -4,-65 12,-56 23,-44 19",
    skin,
    creases("-51 0,-59 -2,-58 9,-52 11", skin, 2),
    [3, 0],
  );
  const earring = person.old
    ? inked(oval(-56, 26, 5.5), WHITES, 1.6)
    : rod("-57 22,-65 33,-57 43,-49 33,-55 22", GOLD, 1.4);
  const nose = flat(bridge, blend(skin, "#d8604a", 0.3)) + line(bridge, blend(skin, INK, 0.8), 2.6) +
    flat(oval(shineX, shineY, 4.5, 2.6), light(skin, 0.6), 0.8) + creases("20 21,24 20,27 22", skin, 2);
  const front = moustache + (person.spectacles ? frames(person, sockets) : "") + nose;
  const drawing = [
    sealed ? BUBBLE_BACK : (covered ? "" : hairdo.crest ?? "") + (hairdo.behind ?? ""),
    painted(jaw, skin, stubble + complexion(person) + (chin && creases(chin, skin, 2)), [9, -3]),
    beard,
    sealed && woman ? HAIRDOS.braid(hairColour, trim).over : covered && !woman ? sideburn(hairColour) : hairdo.over,
    hairdo.hidesEar && !sealed ? "" : ear + (woman && !young && !sealed ? earring : ""),
    eyes.both("open"),
    shutMouth(person, muzzle),
    headgear(person),
    front,
  ].join("");
  const face = { eyes, mouth: speakingMouth(person, muzzle), brows: taperedBrows(person, sockets, eyes.slope) };
  return [
    hairdo.tail && !sealed
      ? headPiece("dangle", { drawing: hairdo.tail, pivot: [-54, -20] }, place, { on: "head", finish: "pinned" })
      : "",
    headPiece("head", { drawing, pivot: [0, 62] }, place, { on: "body" }),
    ...facePieces(face, place),
    // The nose is in the head for its cut edge, and here again so that a blink or an open mouth does not cover it.
    headPiece("nose", { drawing: front, pivot: [0, 0] }, place, { on: "head", finish: "painted" }),
  ];
}
