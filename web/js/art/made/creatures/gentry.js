/**
 * Draw the ghosts of the well-born.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import {
  blend,
  creases,
  curly,
  dark,
  each,
  flat,
  GOLD,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
} from "theater/art/made/brush.js";
import { eyeballs, faceOf, fleshArm, maw, TOOTH } from "theater/art/made/creatures/features.js";
import { HOLLOW, PALLOR, rings, wisp } from "theater/art/made/creatures/mist.js";
import { ball } from "theater/art/made/creatures/tin.js";
import { blush } from "theater/art/made/face.js";

/** Draw a stout, haughty courtier, whose head floats above its ruff on a curl of vapour. @type {Model} */
export function courtier(design, tint) {
  const [skin, sockets, woman] = [blend(tint, PALLOR, 0.7), [[-7, -8, 14, 16], [32, -17, 12, 15]], design.is("woman")];
  const hair = blend(tint, HOLLOW, 0.45);
  /** @param {string} drawing */
  const tilted = (drawing) => moved(0, 0, drawing, "rotate(-12)");
  const moustache = woman
    ? ""
    : painted("24 25!,2 25,-14 24,-22 10!,-24 28,-6 36,24 32!,56 35,76 24,74 6!,66 20,48 24", hair, "", [1, -3]);
  const cap = woman ? painted(curly("-58 -10,-64 -60,-30 -92,20 -94,54 -58,10 -54,-36 -40"), hair) : painted(
    "-60 -38!,-80 -64,-30 -88,36 -86,68 -64,52 -50!,0 -56",
    dark(tint, 0.3),
    line("-66 -40,0 -59,60 -52", GOLD, 7),
  );
  const skull = painted(curly("-64 26,-68 -36,-30 -40,-30 32", 18), hair) +
    painted("0 -62,42 -54,58 -16,66 26,50 60,8 72,-40 56,-54 16,-50 -36", skin, blush(-24, 18, 13), [9, -3]) + cap +
    (woman ? "" : painted("8 62!,21 58,34 61!,34 78,44 88!,20 84", hair, "", [2, -2]));
  const slashes = each(
    [-60, -28, 8, 44, 74],
    (x) => inked(`${x * 0.8} 322!,${x + 6} 346,${x} 372!,${x - 7} 346`, skin, 1.8),
  );
  const doublet = painted(
    "-40 272,-78 298,-94 352,-80 396!,-96 418!,0 432,100 418!,88 396!,108 354,86 298,44 272",
    tint,
    slashes + line("-100 388,0 404,100 388", hair, 13) + ball(12, 403, 11, GOLD),
    [12, -3],
  );
  const pleats = [-66, -44, -20, 6, 32, 56, 78].map((x) => `${x * 0.5 + 3} 278,${x} 302`).join(";");
  const ruff =
    painted(curly("-76 276,-40 260,48 260,86 276,56 300,-46 300", 17), TOOTH, creases(pleats, PALLOR, 1.8), [2, -5]) +
    inked(oval(6, 271, 27, 9), hair);
  const vapour = painted(
    "-10 272!,-2 256,-22 244,-28 222,-8 196!,22 190!,-2 216,0 230,24 242,28 260,22 273!",
    PALLOR,
    creases("8 268,12 250,-12 236,-12 216", PALLOR, 1.6),
    [4, -1],
  ) +
    rod("-24 238,-44 236,-48 222,-40 220", PALLOR, 3);
  return {
    head: {
      drawing: tilted(skull) + line("17 40,28 41,41 35", woman ? "#b83a48" : INK, woman ? 6 : 3),
      nose: tilted(moustache + painted("17 4,30 6,46 2,50 15,36 25,18 22", light(skin, 0.2), "", [1, -4])),
      aerial: painted(
        "-30 0!,-44 -26,-80 -34,-108 -10!,-86 -12!,-90 2!,-66 -4!,-62 8",
        PALLOR,
        creases("-34 -2,-60 -20,-94 -16", PALLOR, 1.8),
      ),
      place: [4, 132, 0.98],
      neck: 50,
      box: [-50, -50, 116, 116],
      top: [-12, -66, 1],
      sockets,
      groomed: true,
      face: faceOf(eyeballs(design, skin, "level", sockets), sockets, maw([28, 34, 19, 20], "buck", skin), {
        colour: dark(hair, 0.4),
        thick: 5.5,
        slope: 3,
      }),
    },
    body: doublet + ruff + vapour,
    hips: 410,
    bib: [8, 318, 424, 56],
    shoulders: [-80, 88, 320],
    arm: fleshArm(design, { skin, sleeve: tint, length: 64, thick: 36 }),
    leg: wisp(400, skin),
  };
}

/** Draw a mournful king or queen in a trailing mantle, whose beard or hair ends in a wisp. @type {Model} */
export function monarch(design, tint) {
  const [skin, sockets, woman] = [
    blend(tint, PALLOR, 0.66),
    [[-3, -13, 13, 15], [34, -14, 11, 14]],
    design.is("woman"),
  ];
  const [ring, mantle] = [blend(skin, "#6a5a8c", 0.4), dark(tint, 0.36)];
  const mane = painted(
    woman
      ? "0 -74,48 -62,68 -10,70 50,54 76!,-10 70,-50 96,-104 92,-132 60,-122 36!,-110 58,-86 52,-74 10,-72 -30,-48 -62"
      : "-20 -62,-62 -46,-74 -4,-82 26,-106 30!,-88 50,-54 54,-30 30",
    PALLOR,
    creases(woman ? "-60 -20,-62 30,-84 72,-112 68" : "-58 -30,-62 14,-80 38", PALLOR, 1.8),
  );
  const skull = painted(
    "0 -66,40 -58,54 -22,54 20,48 56,20 72,-22 58,-50 18,-50 -40",
    skin,
    rings(sockets, ring) + creases("-14 16,-10 28", skin, 2),
    [9, -3],
  );
  const beard = painted(
    "-48 6!,-28 28,20 30,54 20!,66 60,58 108,36 146,40 172,66 178!,38 192,8 172,0 130,-32 86,-50 46",
    PALLOR,
    creases("-26 52,-6 92,16 128,20 166;22 76,32 108,26 136;50 62,48 96", PALLOR, 1.8),
  );
  const fringe = painted("-52 14!,-60 -36,-36 -68,6 -76,46 -62,60 -26!,40 -48,18 -60!,-10 -48,-38 -30", PALLOR);
  const moustache = painted(
    "22 22,46 24,66 44,80 46!,62 54,42 40,22 34!,0 42,-16 56,-36 50!,-20 44,-4 26",
    PALLOR,
    "",
    [1, -3],
  );
  const tails = each(
    [[-58, 262], [-30, 278], [-34, 250], [62, 262], [-4, 284], [40, 282]],
    ([x, y]) => flat(`${x} ${y - 7}!,${x + 4} ${y + 4},${x} ${y + 7},${x - 4} ${y + 4}`, HOLLOW),
  );
  const cape = painted(
    curly("-30 228,40 228,76 258,60 292,4 300,-56 290,-78 260", design.is("crown") ? 24 : 12),
    TOOTH,
    design.is("crown") ? tails : "",
    [3, -5],
  );
  const robe = painted(
    "-30 236,-68 270,-78 340,-104 396,-150 420!,-112 432,-84 422!,-62 442,-30 424!,0 440,30 420!,56 432,78 414!,68 340,68 270,36 236",
    mantle,
    inked("-6 240!,40 240!,52 440!,-22 440!", tint, 2) + line("-8 280,-22 440;42 280,52 440", GOLD, 6) +
      creases("-56 320,-78 400;-36 340,-46 416", mantle) + line("-12 346,16 352,46 346", GOLD, 9),
    [12, -3],
  );
  return {
    head: {
      drawing: mane + skull + (woman ? fringe : beard) +
        line("8 47,20 43,32 47", woman ? dark(ring, 0.4) : INK, woman ? 6 : 3),
      nose: (woman ? "" : moustache) +
        painted(woman ? "18 4,30 8,40 18,30 24,17 22" : "17 0,36 4,54 20,50 32,34 27,17 24", skin, "", [2, -4]),
      place: [10, 166, 1.02],
      neck: 60,
      box: [-48, -52, 110, 126],
      top: [0, -56, 1.05],
      sockets,
      groomed: true,
      face: faceOf(
        eyeballs(design, ring, "sleepy", sockets),
        sockets,
        maw([20, 40, 17, 24], "none", woman ? skin : PALLOR),
        { colour: dark(mantle, 0.5), thick: 6, slope: -6 },
      ),
    },
    body: robe + cape,
    hips: 400,
    bib: [10, 300, 416, 46],
    shoulders: [-70, 76, 298],
    arm: fleshArm(design, { skin, sleeve: mantle, length: 80, thick: 34 }),
    leg: wisp(400, skin),
  };
}
