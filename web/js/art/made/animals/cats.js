/**
 * Draw cats, of three builds and four kinds of marking.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import { blend, CREAM, flat, INK, line, moved, oval, painted, spots } from "theater/art/made/brush.js";
import { ear, fur, gape, lightness, marking, MILK, nose, patches } from "theater/art/made/animals/features.js";
import { arms, FEET, HANDS, legs } from "theater/art/made/animals/limbs.js";

/**
 * Each build of cat. An ear is the x and y of its root, its tilt and its scale, and `wide` is the width of its
 * markings. The thickness of the arms and their length are in `arm`.
 */
const BUILDS = {
  alley: {
    at: [10, 170, 1.12],
    tilt: -7,
    skull: "0 -58,44 -52,68 -22,74 2!,90 12!,76 22!,84 36!,60 47,14 64,-40 53," +
      "-62 43!,-86 40!,-74 25!,-94 12!,-72 2!,-62 -32,-36 -52",
    ears: [[-40, -40, -22, 1], [46, -42, 20, 0.92]],
    sockets: [[-12, -13, 18, 17], [40, -15, 15, 16]],
    moods: ["stern", "level"],
    trunk: "-24 208,-34 252,-58 280,-60 330,-74 400,-44 444,24 446,64 416,64 352,72 292,44 252,38 212",
    neck: [6, 242, 0.95],
    wide: 1,
    shoulders: [[-50, 286], [60, 288]],
    arm: [28, 94],
    hips: [-38, 32],
    leg: [[0, 414, 52], [-2, 460, 32], [0, 490, 26]],
    tail: "8 -10,-50 -8!,-84 -52!,-58 -100!,-92 -176,-108 -182,-114 -166,-84 -102!,-110 -50!,-60 14!,8 14",
  },
  loaf: {
    at: [12, 204, 1.14],
    tilt: -4,
    skull: "4 -56,50 -48,74 -18,94 14,90 30!,94 40!,72 56,14 72,-52 62,-84 46!,-80 36!,-94 26!,-86 8,-70 -22,-42 -48",
    ears: [[-46, -36, -30, 0.68], [52, -38, 28, 0.64]],
    sockets: [[-14, -12, 18, 15], [42, -14, 16, 14]],
    moods: ["sleepy"],
    trunk: "-44 240,-84 290,-112 370,-106 440,-60 476,20 480,90 462,116 400,102 312,60 244",
    neck: [12, 282, 1.25],
    wide: 1.5,
    shoulders: [[-72, 318], [88, 320]],
    arm: [36, 80],
    hips: [-46, 44],
    leg: [[0, 446, 56], [0, 490, 40]],
    tail: "8 -14,-34 -14,-46 -50,-38 -100,-48 -156,-78 -172,-98 -146,-88 -96,-92 -36,-60 14,8 18",
  },
  slink: {
    at: [14, 142, 1.04],
    tilt: -12,
    skull: "6 -54,48 -46,68 -20,82 4!,58 32,42 56,22 66,-6 54,-38 30,-76 4!,-58 -24,-34 -46",
    ears: [[-36, -32, -28, 1.22], [46, -36, 24, 1.1]],
    sockets: [[-12, -14, 20, 14], [42, -16, 16, 13]],
    moods: ["sleepy", "stern"],
    trunk: "-6 170,-8 230,-18 262,-42 286,-32 340,-52 392,-30 422,20 420,40 390,34 344,54 292,34 256,30 170",
    neck: [12, 232, 0.62],
    wide: 0.66,
    shoulders: [[-36, 290], [46, 292]],
    arm: [21, 100],
    hips: [-26, 20],
    leg: [[0, 398, 42], [6, 446, 23], [-2, 490, 18]],
    tail: "8 -8,-44 -2,-72 -36,-66 -92,-58 -146,-78 -182,-112 -184,-128 -160," +
      "-112 -150,-94 -160,-78 -138,-86 -86,-90 -26,-52 16,8 10",
  },
};

/** A smug cat, with a paw on its hip. A pale one has dark points. @type {Species} */
export const cat = {
  coats: ["#dd8a3c", "#8f92a0", "#4a4252", "#ecdcbc"],
  draw({ coat, pick, is }) {
    const build = BUILDS[
      is("stout") ? "loaf" : is("tall") ? "slink" : pick("shape", /** @type {const} */ (["loaf", "slink", "alley"]))
    ];
    const { at, tilt, sockets, moods, wide, arm: [thick, length] } = build;
    const pattern = lightness(coat) > 190 ? "points" : pick("markings", ["tabby", "bib", "patched"]);
    const [tabby, patched, points] = ["tabby", "patched", "points"].map((name) => pattern === name);
    const stripe = points ? blend(coat, "#5a3c34", 0.8) : marking(coat, 0.48);
    const [paw, mask] = [tabby ? coat : points ? stripe : MILK, blend(coat, "#7c5440", 0.62)];
    const brow = "-14 -62!,-2 -62!,-5 -40!;6 -62!,18 -62!,13 -34!;26 -62!,36 -58!,29 -42!";
    const onHead = (tabby ? patches(`${brow};-84 -16!,-44 -2!,-88 2!;-100 14!,-48 14!,-96 30!`, stripe) : "") +
      (patched ? flat("-100 -70,-6 -70,10 -20,-6 14,-50 18,-100 0", stripe) : "") +
      (points ? flat("14 -50,52 -40,70 -10,58 30,20 50,-26 28,-44 -10,-26 -40", mask) : "") +
      flat(pattern === "bib" ? "16 -22!,32 8,76 26,54 76,-20 76,-44 32,0 10" : oval(22, 46, 36, 30), MILK);
    const flank = "-90 330!,-30 348!,-90 354!;-96 368!,-34 386!,-96 394!;-96 406!,-38 420!," +
      "-90 432!;90 350!,52 366!,90 372!;90 390!,48 404!,90 412!";
    const onBody = (tabby ? patches(flank, stripe) : "") +
      (patched ? spots([[-58, 400, 42, 38], [64, 330, 22, 30]], stripe) : "") +
      (points ? spots([[-66, 410, 44, 76]], blend(coat, mask, 0.5)) : "") +
      flat("-4 190!,44 190!,48 300,44 400,16 440,-14 402,-12 340!,-22 326!,-14 318!,-20 288", MILK) +
      fur([[14, 326], [20, 378]], MILK);
    const ears = build.ears.map(([x, y, turn, size], far) =>
      moved(
        x,
        y,
        ear("-30 8!,-22 -38,0 -74!,22 -38,30 8!", "-17 0!,0 -54!,17 0!", points || (patched && !far) ? stripe : coat),
        `rotate(${turn}) scale(${size})`,
      )
    );
    return {
      head: {
        at,
        tilt,
        pivot: [0, 52],
        face: [-62, -48, 74, 60],
        drawing: ears.join("") + painted(build.skull, coat, onHead, [8, -3]) +
          line(
            "-22 24,-60 14,-104 20;-22 31,-60 32,-98 46;58 20,84 8,110 8;58 27,86 26,108 34",
            lightness(coat) < 100 ? CREAM : INK,
            1.8,
          ),
        front: flat("22 10,0 12,-10 24,0 35,14 36,23 29!,32 36,46 34,53 24,44 11", MILK) +
          line("-8 29,2 35,14 36,23 28!,33 36,44 34,51 29;23 28,23 18", INK, 2.8) + nose(23, 14, 1, "#d9747a"),
        sockets,
        skin: points ? mask : coat,
        patch: patched ? stripe : undefined,
        moods,
        mouth: gape([22, 33, 24, 26], MILK, "fangs"),
        hat: [4, -56, -6, 0.95],
      },
      body: { outline: build.trunk, colour: coat, waist: 360, inside: moved(0, 0, onBody, `scale(${wide} 1)`) },
      neck: build.neck,
      neckwear: ["bell", "tag", "kerchief"],
      arms: arms(build.shoulders, wide > 1 ? ["belly", "hanging"] : ["akimbo", "offering"], {
        colour: coat,
        hand: HANDS.paw(paw),
        length,
        thick,
      }),
      legs: legs(build.hips, build.leg, { colour: coat, foot: FEET.paw(paw), inside: spots([[0, 496, 30, 36]], paw) }),
      tail: {
        at: [-56 * wide, build.leg[0][1]],
        drawing: painted(
          build.tail,
          points ? stripe : coat,
          tabby
            ? line("-40 -16,-66 20;-40 -44,-110 -36;-36 -82,-110 -84;-36 -120,-100 -122;-52 -176,-98 -144", stripe, 11)
            : spots([[-96, -170, 56, 36]], pattern === "bib" ? MILK : stripe),
        ),
      },
    };
  },
};
