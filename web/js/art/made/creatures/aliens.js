/**
 * Draw the monsters from other worlds: an alien and a slime.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import {
  creases,
  dark,
  dot,
  flat,
  gleam,
  GOLD,
  INK,
  inked,
  light,
  line,
  moved,
  painted,
  rod,
  spots,
} from "theater/art/made/brush.js";
import { eyeballs, faceOf, fleshArm, maw, TOOTH } from "theater/art/made/creatures/features.js";
import { ball } from "theater/art/made/creatures/tin.js";
import { blush } from "theater/art/made/face.js";

/** Draw a three-eyed visitor with a great brain, a silver tunic and tentacles. @type {Model} */
export function alien(design, skin) {
  const [sockets, suit] = [[[-18, -4, 14, 17], [16, -26, 14, 16], [46, -4, 12, 16]], "#c4ccd4"];
  const skull = painted(
    "0 -96,56 -82,78 -36,66 16,42 52,14 68,-18 54,-54 16,-78 -34,-60 -80",
    skin,
    spots([[-44, -62, 9], [-22, -76, 6], [-56, -38, 5], [40, -68, 5]], dark(skin, 0.18)) + blush(-22, 26, 10),
    [10, -3],
  );
  /** @param {number} side */
  const feeler = (side) =>
    rod(`${side * 22} 10,${side * 28} -18,${side * 48} -30`, skin, 6) + ball(side * 54, -32, 11, "#f6d56a");
  const tentacle = painted(
    "-18 384!,18 384!,16 440,24 478,44 482,54 462!,62 490,38 505,4 496,-14 450",
    skin,
    spots([[8, 458, 3.6], [14, 478, 3.6], [30, 493, 3.6]], light(skin, 0.6)),
    [6, -2],
  );
  const tunic = painted(
    "-26 256,-46 280,-46 340,-70 402!,0 414,74 402!,50 340,50 280,30 256",
    suit,
    line("-60 350,0 358,60 350", "#b8402f", 14) + line("-80 396,0 408,80 396", GOLD, 10) + gleam("42 374,50 390"),
  ) +
    ball(4, 314, 11, GOLD) + line("-8 312,-14 323,4 320,22 306,14 305", "#b8402f", 2.6) + ball(8, 358, 9, "#8fd0c8");
  return {
    head: {
      drawing: painted("-56 -4!,-98 -22!,-84 12,-48 22!", skin, creases("-84 -8,-60 10", skin)) + skull +
        line("4 42,18 46,32 39", INK, 3) + dot(13, 22, 2, INK) + dot(21, 22, 2, INK),
      aerial: feeler(-1) + feeler(1),
      place: [4, 180, 1.06],
      neck: 62,
      box: [-48, -56, 118, 122],
      top: [0, -88, 1],
      sockets,
      face: faceOf(eyeballs(design, skin, "level", sockets), sockets, maw([17, 39, 19, 22], "buck"), {
        colour: dark(skin, 0.65),
        thick: 5,
        gap: 7,
      }),
    },
    body: painted("-30 280!,-76 226!,2 244,82 226!,36 280!", "#b8402f") + rod("8 230,6 268", skin, 16) + tunic +
      rod("-26 262,4 272,32 262", GOLD, 8),
    hips: 396,
    bib: [4, 300, 404, 42],
    shoulders: [-44, 48, 290],
    arm: fleshArm(design, { skin, sleeve: suit, length: 82, thick: 22 }),
    leg: tentacle,
    stance: 34,
    dangles: [{ drawing: moved(-50, 0, tentacle, "scale(-1 1)"), pivot: [-50, 396] }],
  };
}

/** Draw a happy heap of slime, with one eye, and its last meal inside it. @type {Model} */
export function slime(design, goo) {
  const sockets = [[14, -38, 33, 35]];
  const bone = moved(
    -46,
    424,
    [[-20, -5], [-20, 5], [20, -5], [20, 5]].map(([x, y]) => dot(x, y, 7, light(goo, 0.6))).join("") +
      line("-20 0,20 0", light(goo, 0.6), 9),
    "rotate(-24)",
  );
  const bubbles = spots([[40, 420, 11], [62, 446, 6], [18, 452, 7], [-64, 362, 6], [-8, 388, 5]], light(goo, 0.4));
  const heap = painted(
    "10 168,70 184,104 240,112 306,104 330,120 390,120 450,150 490,116 504,60 498,10 505,-50 498,-110 505,-168 496,-146 470,-118 446,-120 392,-102 336,-108 300,-92 230,-52 182",
    goo,
    flat("-180 470,-100 462,-70 482,-30 466,20 484,70 466,150 470,160 520!,-180 520!", dark(goo, 0.2)) + bone +
      bubbles + gleam("-58 226,-40 200;-68 250,-67 246") +
      creases("-104 334,-86 346,-84 376,-72 378,-68 352,-50 356;50 372,62 374,66 396,78 394,82 362,104 330", goo),
    [14, -2],
  );
  return {
    head: {
      drawing: blush(-42, 24) + blush(66, 20, 9) + inked("2 55!,16 56!,15 70!,3 69!", TOOTH, 2) +
        inked("22 56!,34 54!,34 65!,23 66!", TOOTH, 2) + line("-28 42,-6 53,22 56,52 42", INK, 3.6),
      aerial: rod("0 6,-4 -16,-20 -26", goo, 7) + ball(-26, -26, 10, goo),
      place: [4, 274, 1],
      box: [-42, -88, 114, 170],
      top: [4, -98, 1],
      sockets,
      face: faceOf(eyeballs(design, goo, "wide", sockets), sockets, maw([13, 44, 42, 46], "buck"), {
        colour: dark(goo, 0.65),
        thick: 8,
        gap: 9,
      }),
    },
    body: heap,
    hips: 490,
    bib: [8, 376, 474, 62],
    shoulders: [-100, 106, 340],
    arm: fleshArm(design, { skin: goo, length: 62, thick: 30 }),
  };
}
