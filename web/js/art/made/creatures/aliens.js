/**
 * Draw the monsters from other worlds: an alien and a slime.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import {
  creases,
  dark,
  dot,
  each,
  flat,
  gleam,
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
import { eyeballs, faceOf, fleshArm, maw, TOOTH } from "theater/art/made/creatures/features.js";
import { ball, RED } from "theater/art/made/creatures/tin.js";
import { blush } from "theater/art/made/face.js";

/** Draw a tentacle through these joints, with suckers on it. @type {(joints: number[][], skin: string) => string} */
const tentacle = (joints, skin) =>
  painted(
    limb(joints),
    skin,
    spots(joints.slice(1, -1).map(([x, y, thick]) => [x + 2, y, thick * 0.16]), light(skin, 0.6)),
    [5, -2],
  );

/**
 * Draw a visitor in a silver tunic, on tentacles. It has three eyes, or its twin a head like a saucer.
 * @type {Model}
 */
export function alien(design, skin, twin) {
  const [squat, suit] = [twin % 2, "#c4ccd4"];
  const sockets = squat
    ? [[-26, -16, 22, 24], [48, -17, 19, 22]]
    : [[-22, 0, 18, 20], [15, -54, 18, 19], [48, -1, 15, 19]];
  const skull = painted(
    squat
      ? "0 -62,70 -52,104 -12,78 34,44 62,14 70,-24 58,-72 30,-100 -14,-64 -52"
      : "0 -100,58 -86,82 -38,72 18,46 56,14 72,-20 58,-58 18,-82 -36,-62 -84",
    skin,
    spots(
      squat ? [[-74, -18, 7], [-66, 6, 4], [12, -48, 5]] : [[-46, -64, 9], [-26, -82, 6], [-62, -40, 5], [54, -62, 5]],
      dark(skin, 0.18),
    ) + blush(-24, 32, 10),
    [10, -3],
  );
  /** @param {number} side */
  const feeler = (side) =>
    rod(`${side * 22} 10,${side * 28} -18,${side * 48} -30`, skin, 6) + ball(side * 54, -32, 11, "#f6d56a");
  const tunic = painted(
    "-26 256,-44 280,-40 336,-66 394!,0 406,70 394!,46 336,48 280,30 256",
    suit,
    line("-60 342,0 350,60 342", RED, 14) + line("-80 388,0 400,80 388", GOLD, 10) + gleam("40 366,48 382"),
  ) + ball(2, 308, 11, GOLD) + line("-10 306,-16 317,2 314,20 300,12 299", RED, 2.6) + ball(6, 350, 9, "#8fd0c8");
  const ear = painted("-56 0!,-104 -20!,-88 16,-48 26!", skin, creases("-88 -6,-64 12", skin));
  return {
    head: {
      drawing: (squat ? "" : ear) + skull + line("4 45,18 50,31 42", INK, 3) + dot(12, 26, 2, INK) +
        dot(20, 26, 2, INK),
      aerial: squat ? feeler(1) : feeler(-1) + feeler(1),
      place: [4, 176, 1.04],
      neck: 64,
      box: [-48, -76, 118, 144],
      top: [0, squat ? -56 : -92, 1],
      sockets,
      face: faceOf(
        eyeballs(design, skin, squat ? "wide" : "level", sockets),
        sockets,
        maw([17, 40, 18, 20], "buck", skin),
        { colour: dark(skin, 0.65), thick: 5, gap: 6 },
      ),
    },
    body: painted("-30 280!,-76 230!,2 248,82 230!,36 280!", RED) + rod("8 230,6 268", skin, 16) + tunic +
      rod("-26 262,4 272,32 262", GOLD, 8),
    hips: 390,
    bib: [4, 300, 398, 42],
    shoulders: [-48, 52, 292],
    arm: fleshArm(design, { skin, sleeve: suit, length: 116, thick: 22 }),
    leg: tentacle(
      [[0, 388, 36], [-6, 440, 30], [8, 484, 24], [42, 494, 18], [66, 474, 13], [56, 454, 9], [42, 462, 4]],
      skin,
    ),
    farLeg: tentacle([[6, 388, 34], [14, 432, 28], [8, 474, 24], [-18, 495, 18], [-48, 492, 12], [-66, 500, 4]], skin),
    stance: 26,
    dangles: [{
      drawing: tentacle([[-40, 384, 30], [-54, 436, 25], [-88, 462, 20], [-124, 446, 15], [-130, 412, 10], [
        -148,
        400,
        4,
      ]], dark(skin, 0.1)),
      pivot: [-44, 390],
    }],
  };
}

/**
 * Draw a slumping heap of slime, with its last meal inside it. It has one eye, or its twin two odd ones.
 * @type {Model}
 */
export function slime(design, goo, twin) {
  const sockets = twin % 2 ? [[-14, -34, 26, 28], [42, -30, 16, 18]] : [[14, -40, 33, 34]];
  const pale = light(goo, 0.72);
  const fishBone = moved(
    -30,
    418,
    rod("-30 0,22 0;-16 -11,-12 0,-16 11;-3 -14,1 0,-3 14;9 -14,13 0,9 14", pale, 1.6) +
      inked("-28 0!,-44 -13!,-40 0,-44 13!", pale, 2) +
      inked("22 -14!,38 -9,48 1!,38 10,22 14!", pale, 2) + line("29 -5,35 1;35 -5,29 1", INK, 1.8),
    "rotate(-18)",
  );
  const bubbles = each(
    [[44, 402, 11], [60, 432, 6], [24, 440, 7], [-62, 352, 6]],
    ([x, y, radius]) =>
      inked(oval(x, y, radius), light(goo, 0.35), 1.2) + dot(x + radius * 0.3, y - radius * 0.3, radius * 0.25, TOOTH),
  );
  const heap = painted(
    "16 176,76 180,122 220,140 280,136 322,139 352,128 362,119 350,116 330,102 350,100 396,124 440,130 478,84 490,30 484,-30 492,-100 486,-148 472,-150 432,-122 402,-120 362,-90 322,-76 268,-54 216,-46 190,-66 176,-88 186,-96 170,-76 148,-40 146,-12 162",
    goo,
    flat("-180 440,-110 446,-90 472,-66 456,-20 462,4 478,30 456,90 452,160 440,160 520!,-180 520!", dark(goo, 0.2)) +
      fishBone + bubbles +
      gleam("-38 232,-18 204;-50 260,-49 256;-104 372,-88 346;-132 446,-124 430", 7) +
      creases(
        "-84 312,-62 326,-58 352,-46 356,-42 336,-18 346;30 362,44 364,46 384,58 384,62 362,102 350;-122 402,-104 408,-100 428,-90 428,-86 412",
        goo,
      ),
    [14, -2],
  );
  const lobe = painted(
    "-18 -10,6 -20,30 4,46 44,68 70,70 96,60 98,54 88,52 118,42 128,33 116,34 92,24 102,14 94,18 66,4 36,-16 16",
    goo,
    gleam("22 8,34 38", 4),
    [6, -2],
  ) +
    inked("43 136!,49 150,43 156,37 150", goo, 2);
  const scale = design.is("strong") ? 0.92 : 0.76;
  const drool = inked("44 46!,56 42!,57 62,52 76,45 70,47 58", light(goo, 0.5), 1.8);
  return {
    head: {
      drawing: blush(-50, 14) + blush(72, 8, 9) +
        painted(
          "-30 28,-8 34,20 36,44 30,62 24,62 38,42 50,14 52,-14 48,-32 40",
          "#4a1626",
          inked("-8 28!,8 28!,7 43!,-7 42!", TOOTH, 1.6) + inked("28 26!,40 26!,40 39!,29 40!", TOOTH, 1.6),
        ) + drool,
      aerial: ball(66, -6, 11, light(goo, 0.3)) + ball(84, -32, 7, light(goo, 0.3)),
      place: [28, 278, 1],
      box: [-42, -88, 118, 170],
      top: [4, -98, 1],
      sockets,
      face: faceOf(eyeballs(design, goo, "sleepy", sockets), sockets, maw([15, 23, 54, 50], "buck", goo), {
        colour: dark(goo, 0.65),
        thick: 8,
        gap: 8,
      }),
    },
    body: heap,
    hips: 480,
    bib: [0, 366, 468, 62],
    shoulders: [-114, 108, 374],
    arm: { drawing: moved(0, 0, lobe, `scale(${scale})`), hand: [46 * scale, 92 * scale] },
    base: painted(
      "-150 478,-60 470,120 474,164 490,130 504,40 502,-50 506,-140 502,-176 492",
      dark(goo, 0.12),
      gleam("120 490,142 492", 3),
    ),
  };
}
