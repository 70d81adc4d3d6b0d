/**
 * Draw the ghosts of the graveyard: a bedsheet, a miser and Death.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import {
  blend,
  creases,
  curly,
  dark,
  dot,
  flat,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
} from "theater/art/made/brush.js";
import { eyeballs, faceOf, fleshArm, glowingEyes, maw, TOOTH } from "theater/art/made/creatures/features.js";
import { HOLLOW, PALLOR, rings, wisp } from "theater/art/made/creatures/mist.js";
import { box, STEEL } from "theater/art/made/creatures/tin.js";
import { blush } from "theater/art/made/face.js";

/** Draw a chain along a curve. @param {string} stroke */
const chain = (stroke) =>
  `<g stroke-dasharray="7 15">${line(stroke, INK, 15) + line(stroke, STEEL, 10.5) + line(stroke, INK, 3.6)}</g>` +
  `<g stroke-dasharray="10 12" stroke-dashoffset="12.5">${line(stroke, INK, 7) + line(stroke, STEEL, 3.4)}</g>`;

/** Draw an anxious bedsheet, with a peg still on it and its socks showing. @type {Model} */
export function bedsheet(design, tint) {
  const cloth = design.colour ? light(tint, 0.4) : "#f4efe4";
  const sockets = [[-8, -10, 15, 19], [40, -12, 13, 18]];
  const hem = "-130 392,-60 416,0 404,60 418,130 392";
  const darn = moved(
    -44,
    344,
    inked(box(-20, -18, 20, 18, 2), "#d9837c", 2) +
      [[-8, -6], [9, -4], [0, 8]].map(([x, y]) => dot(x, y, 3.4, TOOTH)).join("") +
      line("-25 -8,-15 -8;-25 8,-15 8;15 -8,25 -8;15 8,25 8;0 -23,0 -13;0 13,0 23", INK, 1.8),
    "rotate(-10)",
  );
  const sheet = painted(
    "8 92,62 112,86 180,86 280,96 370,116 436!,82 428,56 450,24 432,-8 452,-42 432,-76 448,-104 424,-140 420!,-98 360,-80 270,-74 180,-48 114",
    cloth,
    line(hem, "#7d93ad", 9) + moved(0, -14, line(hem, "#7d93ad", 3)) +
      creases("-46 380,-54 430;20 330,24 428;62 340,78 424;-58 250,-68 310", light(cloth)) + darn,
    [14, -3],
  );
  const flap = painted(
    "-16 -12,8 -20,38 14,56 66,52 104,38 98,28 112,16 92!,-6 96!,-16 44",
    cloth,
    creases("12 30,18 84", light(cloth)),
    [6, -2],
  );
  const scale = design.is("strong") ? 1.5 : 1;
  return {
    head: {
      drawing: rings(sockets, HOLLOW) + blush(-24, 28) + blush(56, 24, 9) +
        line("2 38,10 34,18 39,27 34,35 38", INK, 3.4),
      aerial: moved(
        0,
        0,
        inked("-9 8!,-9 -38!,-2 -38!,0 -14!,2 -38!,9 -38!,9 8!", "#cf9a58") + line("-9 -12,9 -12", STEEL, 4),
        "rotate(-16)",
      ),
      place: [6, 186, 1.1],
      box: [-40, -52, 110, 112],
      top: [0, -78, 0.95],
      sockets,
      face: faceOf(glowingEyes(HOLLOW, TOOTH, sockets), sockets, maw([18, 31, 22, 36], "none", cloth), {
        colour: HOLLOW,
        thick: 5.5,
        gap: 15,
        slope: -6,
      }),
    },
    body: sheet,
    hips: 410,
    bib: [10, 284, 406, 54],
    shoulders: [-74, 78, 268],
    arm: { drawing: moved(0, 0, flap, `scale(${scale})`), hand: [40 * scale, 92 * scale] },
    leg: painted(
      "-12 400!,12 400!,12 478,36 484,42 497,30 505,-12 503",
      TOOTH,
      line("-20 456,20 456;-20 474,20 474;38 478,32 510", "#b8402f", 9),
      [4, 0],
    ),
    stance: 30,
  };
}

/** Draw a gaunt, gloomy miser, with his jaw tied up and a cash box on a chain. @type {Model} */
export function miser(design, tint) {
  const [skin, coat, sockets] = [blend(tint, PALLOR, 0.66), tint, [[-4, -14, 13, 16], [34, -15, 11, 15]]];
  const ring = blend(skin, "#6a5a8c", 0.4);
  const band = line("-22 -74,-44 -20,-34 44,14 84", blend(TOOTH, INK, 0.7), 21) +
    line("-22 -74,-44 -20,-34 44,14 84", TOOTH, 16);
  const skull = painted(
    "0 -70,40 -60,54 -22,50 24,46 62,20 84,-20 66,-50 20,-52 -42",
    skin,
    rings(sockets, ring) + creases("-14 20,-10 40,-4 52;-6 -54,14 -57,34 -53", skin, 2) + band,
    [9, -3],
  );
  const tied = painted("0 8!,-34 -8,-46 -34!,-14 -24", TOOTH, "", [2, -4]) +
    painted("0 8!,4 -26,30 -44!,26 -12", TOOTH, "", [2, -4]) + inked(oval(0, 2, 9), TOOTH);
  const tails = painted(
    "-24 226,-52 250,-50 320,-70 380,-104 420!,-66 410!,-56 430!,-32 402!,-12 414!,8 386!,34 412!,44 394!,62 404!,50 320,52 250,28 226",
    coat,
    inked("-10 226!,36 226!,34 366!,12 384!,-12 366!", skin, 2) +
      [306, 328, 350].map((y) => dot(12, y, 3.4, dark(coat, 0.5))).join("") + creases("-28 236,-30 280!,-12 304", coat),
  );
  const cashBox = painted(box(-170, 424, -112, 466, 4), "#6a6478", creases("-172 438,-110 438", "#6a6478")) +
    inked(box(-148, 432, -134, 450, 3), "#dba540", 2);
  return {
    head: {
      drawing: painted("-40 -46,-74 -50!,-62 -32!,-88 -18!,-66 -8!,-80 20!,-44 12", PALLOR) + skull +
        line("6 55,22 48,38 53", INK, 3),
      nose: painted("17 -4!,40 4,60 28,56 40,36 30,18 26!", skin, "", [2, -5]),
      aerial: moved(-20, -6, tied),
      place: [10, 162, 1.04],
      neck: 66,
      box: [-48, -58, 108, 138],
      top: [0, -60, 0.95],
      sockets,
      face: faceOf(eyeballs(design, ring, "sleepy", sockets), sockets, maw([22, 45, 19, 28], "none", skin), {
        colour: dark(coat, 0.6),
        thick: 6,
        slope: -6,
      }),
    },
    body: tails + inked(curly("-4 238,30 238,24 282,4 282", 12), TOOTH, 2) + chain("-48 262,-10 322,52 356") +
      chain("-56 352,0 368,54 362"),
    hips: 380,
    bib: [8, 286, 396, 42],
    shoulders: [-46, 48, 262],
    arm: fleshArm(design, { skin, sleeve: coat, length: 98, thick: 26 }),
    leg: wisp(372, skin),
    dangles: [{ drawing: chain("-46 350,-108 370,-140 426") + cashBox, pivot: [-46, 350] }],
  };
}

/** Draw a cheerful skeleton in a ragged hood, with an hourglass at its belt. @type {Model} */
export function wraith(design, tint) {
  const [robe, bone, sockets] = [blend(tint, HOLLOW, design.colour ? 0.2 : 0.55), "#f1e8d0", [[-4, -8, 11, 13], [
    37,
    -9,
    9,
    12,
  ]]];
  const hood = painted(
    "-124 -52!,-84 -86,-20 -92,44 -74,76 -20,76 44,44 80,-20 80,-64 50,-70 -10,-80 -48",
    robe,
    creases("-72 -62,-52 -40,-54 20", robe) + inked("14 -66,56 -44,68 10,54 58,10 74,-34 50,-46 0,-30 -48", HOLLOW),
  );
  const skull = painted(
    "14 -54,48 -42,60 -8,56 20,46 28!,44 54,18 62,-8 54,-10 30!,-28 20,-34 -10,-20 -44",
    bone,
    rings(sockets, HOLLOW) + creases("22 -54,18 -44!,25 -39!,21 -33", bone, 1.8),
    [6, -2],
  ) +
    flat("19 10!,26 25!,13 25!", HOLLOW) +
    line("-3 38,18 44,40 37;2 34,1 46;13 37,13 50;24 37,24 50;35 34,36 46", INK, 2.2);
  const bones = rod("26 70,32 104;36 68,38 102", bone, 2.6) +
    rod("28 116,22 130!,24 144;35 118,34 134!,38 150;41 116,46 131!,52 143;44 108,56 114!,62 124", bone, 2.6) +
    inked(oval(35, 110, 11, 9), bone);
  const sleeve = painted(
    "-16 -6,2 -18,20 -2,38 40,60 78!,44 72!,38 88!,26 76!,14 100!,6 84!,-12 116!,-10 56",
    robe,
    creases("8 24,8 70;22 34,30 64", robe),
    [6, -1],
  );
  const hourglass = line("-24 344,-30 372", "#c9a46a", 3) +
    inked("-44 374!,-16 374!,-28 392!,-16 410!,-44 410!,-32 392!", "#cfe6dc", 2) +
    flat("-41 409!,-30 398!,-19 409!", "#d9803a") + line("-47 373,-13 373;-47 411,-13 411", "#dba540", 5);
  const body = painted(
    "-30 226,-56 256,-56 340,-78 410,-126 452!,-86 448!,-84 474!,-52 448!,-30 478!,-8 448!,20 474!,36 444!,70 462!,62 400,54 330,58 256,34 226",
    robe,
    creases("-40 400,-52 446;2 356,-8 446;36 370,36 442;-30 262,8 280,44 260", robe) +
      line("-70 334,0 346,70 334", "#c9a46a", 8),
  );
  return {
    head: {
      drawing: hood + skull,
      place: [8, 166, 1.08],
      neck: 68,
      box: [-36, -54, 100, 118],
      top: [4, -78, 0.95],
      sockets,
      face: faceOf(glowingEyes(HOLLOW, "#f6d56a", sockets), sockets, maw([18, 37, 26, 28], "grille"), {
        thick: 4.5,
        gap: 13,
        slope: 2,
      }),
    },
    body: body + hourglass,
    hips: 400,
    bib: [8, 286, 420, 44],
    shoulders: [-56, 60, 276],
    arm: { drawing: bones + sleeve, hand: [36, 118] },
    leg: wisp(410, blend(tint, PALLOR, 0.5)),
  };
}
