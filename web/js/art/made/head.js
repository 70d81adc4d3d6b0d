/**
 * Draw the head of a person in an old play, round its own middle and facing right.
 *
 * @import { Traits } from "theater/art/made/traits.js"
 */
import {
  blend,
  CREAM,
  curly,
  dark,
  dot,
  flat,
  GOLD,
  INK,
  inked,
  light,
  limb,
  line,
  oval,
  painted,
} from "theater/art/made/brush.js";
import { MODERN_HATS } from "theater/art/made/clothes/hats.js";
import { browsOf, eyesOf, facePieces, headPiece } from "theater/art/made/face.js";

/** @type {Record<string, string>} */
const FACES = {
  round: "0 -64,42 -54,60 -16,66 22,48 56,4 68,-42 54,-60 16,-52 -36",
  long: "0 -68,38 -58,54 -20,56 24,46 62,14 80,-24 66,-50 20,-50 -40",
  square: "0 -62,46 -58,58 -20,62 30,54 62,4 70,-48 62,-58 24,-54 -44",
  pointed: "0 -66,42 -56,58 -14,56 24,42 56,22 74,-16 58,-52 22,-54 -36",
  pear: "0 -64,36 -56,54 -18,70 26,56 60,4 72,-48 58,-62 22,-48 -38",
};
/** @type {Record<string, string>} */
const NOSES = {
  button: "18 2,30 5,37 15,29 24,16 22",
  snub: "18 0,28 7,44 4,46 16,32 24,18 21",
  sharp: "18 -4,30 4,56 18!,32 24,19 22",
  long: "17 -8,36 2,80 18!,42 26,19 23",
  hook: "17 -10,40 -4,60 14,54 34!,38 24,19 23",
  bulb: "16 -2,28 4,47 4,57 17,47 30,25 29,15 21",
};
const SWEPT = "-58 4!,-62 -36,-40 -68,4 -76,44 -64,60 -30!,36 -46,12 -56!,-14 -38,-42 -26,-46 4!";

/**
 * For each style of hair, the outline that is behind the face and the one that is over it.
 * @type {Record<string, string[]>}
 */
const HAIR = {
  parted: ["", "-56 6!,-64 -36,-42 -70,4 -80,46 -68,62 -36!,30 -44,-12 -54!,-28 -36,-42 -28,-44 8!"],
  curly: [
    curly("-60 18,-72 -30,-50 -66,0 -78,44 -66,0 0"),
    curly("-54 -6,-56 -46,-24 -72,20 -74,50 -56,26 -46,-16 -44,-38 -28", 18),
  ],
  fringe: [curly("-56 26,-74 -6,-64 -40,-36 -44,-30 10", 17), "-48 -40!,-30 -66,6 -72,36 -62!,4 -64,-26 -58"],
  spiky: [
    "",
    "-54 4!,-78 -16!,-62 -30!,-80 -56!,-50 -58!,-52 -88!,-20 -74!,-6 -100!,14 -76!,42 -92!,44 -66!,70 -62!,54 -38!,36 -46!,24 -34!,6 -46!,-12 -34!,-26 -42!,-42 -22!",
  ],
  quiff: ["", "-56 4!,-62 -40,-34 -72,10 -84,46 -102,74 -86,62 -54,34 -44,-8 -48,-38 -32,-44 6!"],
  bowl: ["", "-64 10!,-68 -36,-42 -72,4 -80,48 -66,64 -34!,10 -38,-34 -34!,-40 10!"],
  bun: ["-44 -52,-70 -76,-98 -58,-94 -24,-62 -16", SWEPT],
  topknot: ["-30 -66,-40 -96,-10 -114,22 -98,16 -66", SWEPT],
  long: ["0 -76,48 -62,68 -10,70 40,64 66!,30 40,-26 48,-34 96,-56 124!,-84 104,-74 40,-74 -20,-50 -64", SWEPT],
  bob: [
    "0 -76,50 -62,70 -10,70 48!,0 52,-62 58!,-80 36,-74 -24,-48 -66",
    "-60 30!,-64 -34,-40 -70,4 -78,46 -64,62 -32!,10 -38,-32 -34!,-36 30!",
  ],
  curls: [
    curly("-66 56,-84 6,-74 -46,-36 -82,20 -86,60 -58,70 -6,62 40", 24),
    curly("-54 -10,-54 -50,-20 -74,24 -74,52 -52,24 -46,-14 -46,-38 -30", 19),
  ],
  braid: [curly(limb([[-58, -10, 30], [-76, 40, 24], [-80, 104, 16]]).reverse(), 19), SWEPT],
};

/** @type {Record<string, (colour: string) => string>} */
export const WHISKERS = {
  none: () => "",
  shaven: (colour) => flat("-40 30,0 34,58 28,50 60,8 70,-30 56", colour, 0.16),
  walrus: (colour) => painted("28 20,54 24,68 48!,46 44,28 38!,4 46,-16 48!,-2 26", colour, "", [2, -5]),
  handlebar: (colour) =>
    painted("28 23!,6 22,-14 28,-26 14!,-30 36,-6 44,28 34!,58 43,82 34,80 12!,68 26,50 21", colour, "", [2, -5]),
  chops: (colour) => painted(curly("-46 -6,-30 0,-22 30,-12 46,-34 54,-52 34", 14), colour, "", [3, -3]),
  beard: (colour) =>
    painted(
      "-48 8!,-30 30,0 32,26 26,52 30,60 20!,62 60,44 96,18 116!,-16 96,-46 58",
      colour,
      line("8 40,26 44,44 39", INK, 3),
    ),
};

/** @type {Record<string, (cloth: string) => string>} */
export const HATS = {
  none: () => "",
  crown: () =>
    painted(
      "-42 -52!,-54 -106!,-28 -84!,-14 -116!,6 -86!,28 -114!,34 -82!,58 -100!,46 -50!,2 -58",
      GOLD,
      [-22, 4, 28].map((x) => dot(x, -69, 5, "#a82c2c")).join(""),
    ),
  helmet: (cloth) =>
    painted("-14 -86,-30 -112,-70 -104,-84 -62!,-52 -80", cloth) +
    painted("-62 -2!,-64 -48,-36 -84,8 -90,50 -72,70 -36!,-30 -38!,-38 4!", "#9aa5a8", line("-66 -46,70 -44", GOLD, 7)),
  top: (cloth) =>
    painted("-42 -54!,-52 -120!,46 -126!,42 -56!", "#3d3340", line("-50 -68,50 -70", cloth, 15)) +
    inked("-72 -56!,0 -58,76 -60!,64 -44,0 -44,-60 -42", "#3d3340"),
  bowler: (cloth) =>
    painted("-50 -50!,-44 -90,0 -108,44 -92,52 -52!", "#5a4038", line("-56 -60,56 -62", cloth, 11)) +
    inked("-70 -56!,0 -54,74 -58!,62 -42,0 -40,-58 -40", "#5a4038"),
  brim: (cloth) =>
    painted("-46 -50!,-40 -104,-18 -108,2 -98,24 -110,42 -102,50 -52!", "#b9814a", line("-56 -62,56 -64", cloth, 11)) +
    painted("-100 -72!,-56 -54,0 -54,60 -56,104 -76!,82 -42,0 -36,-78 -40", "#b9814a", "", [2, -5]),
  bonnet: (cloth) =>
    painted("-26 -84,-52 -116,-96 -106!,-66 -92,-46 -70", CREAM) +
    painted("-44 -54!,-34 -92,10 -100,44 -86,48 -56!", cloth) +
    painted("-92 -36!,-50 -62,20 -68,94 -62!,50 -44,-20 -40", cloth, "", [2, -5]) +
    inked(curly(oval(30, -72, 11), 9), "#e0908c"),
  ...MODERN_HATS,
};

/**
 * Draw the head and the pieces that are pinned to it, with its middle at this place.
 * @param {Traits} traits
 * @param {number} x
 * @param {number} y
 */
export function headPieces(traits, x, y) {
  const { skin, hairColour, woman, old, build: { size } } = traits;
  const [[behind, over], eyes, shadow] = [HAIR[traits.hair], eyesOf(traits), blend(skin, INK, 0.6)];
  const strands = line("-44 -46,-24 -62,0 -66;14 -68,34 -60", light(hairColour, 0.3), 2.2);
  const cheeks = flat(oval(-18, 24, 16, 11), "#dd5f55", woman ? 0.45 : 0.26) +
    (old ? line("-22 -40,10 -44,40 -42;-20 8,-6 12,6 8", shadow, 1.6) : "");
  const whiskers = WHISKERS[traits.whiskers](hairColour);
  const ear = ["bob", "long", "curls", "bowl"].includes(traits.hair)
    ? ""
    : painted("-46 -6,-58 -13,-68 -4,-66 12,-57 23,-46 18", skin, line("-52 -2,-60 -2,-59 9", shadow, 2), [3, 0]) +
      (woman ? inked(oval(-57, 29, 5), GOLD, 1.6) : "");
  const lips = woman
    ? inked("6 43!,16 38,22 40,28 38,38 42!,22 50", "#b83a48", 1.8)
    : line("4 42,22 46,40 41", blend(skin, INK, 0.75), 3);
  const glasses = traits.spectacles
    ? `<g stroke="${GOLD}" stroke-width="3.4"><circle cx="-5" cy="-10" r="20"/><circle cx="38" cy="-12" r="18"/><path d="M-25-12L-52-8"/></g>`
    : "";
  const nose = flat(NOSES[traits.nose], blend(skin, "#d8604a", 0.22)) +
    line(NOSES[traits.nose], blend(skin, INK, 0.8), 2.8);
  const hair = traits.hair === "fringe" && traits.hat !== "none" ? "" : painted(over, hairColour, strands, [5, 3]);
  const head = [
    behind && painted(behind, hairColour),
    painted(FACES[traits.face], skin, cheeks, [9, -3]),
    traits.hat === "helmet" ? "" : hair,
    ear,
    eyes.both("open"),
    lips,
    whiskers,
    glasses,
    nose,
    HATS[traits.hat](traits.trim),
  ];
  const brows = browsOf(eyes, dark(hairColour, 0.3), woman ? 4.5 : 8);
  return [
    headPiece("head", { drawing: head.join(""), pivot: [0, 62] }, [x, y, size], { on: "body" }),
    ...facePieces({ eyes, brows }, [x, y, size]),
  ];
}
