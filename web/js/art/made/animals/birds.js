/**
 * Draw the songbird, the duck, the chicken, the owl and the penguin.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import { dark, dot, flat, INK, inked, light, line, moved, oval, painted } from "theater/art/made/brush.js";
import { AMBER, blush, fur, IVORY, jaw, marking, scallops } from "theater/art/made/animals/features.js";
import { FEET, legs, shanks, wings } from "theater/art/made/animals/limbs.js";

/** Draw the upper half of a beak. @type {(outline: string, shine: string, colour?: string) => string} */
const beak = (outline, shine, colour = AMBER) => painted(outline, colour, line(shine, light(colour, 0.55), 3), [2, -4]);

/**
 * Draw a fan of feathers round its root, each given as its degrees clockwise from upright and its length.
 * @type {(feathers: number[][], colours: string[]) => string}
 */
const fan = (feathers, colours) =>
  feathers.map(([degrees, long], i) => {
    const [colour, outline] = [
      colours[i % colours.length],
      `0 8!,${-long * 0.13} ${-long * 0.55},${-long * 0.1} ${-long * 0.9},0 ${-long},${long * 0.12} ${-long * 0.86},${
        long * 0.12
      } ${-long * 0.5}`,
    ];
    return moved(
      0,
      0,
      painted(outline, colour, line(`0 0,0 ${-long * 0.8}`, marking(colour), 2), [4, 0]),
      `rotate(${degrees})`,
    );
  }).join("");

/** The coats that go with a robin's red breast and a mallard's green head. */
const [ROBIN, MALLARD] = ["#9a6c48", "#b09274"];

/** A chirpy songbird, with its breast puffed out. @type {Species} */
export const bird = {
  coats: ["#5588b8", ROBIN, "#e6bd4c", "#c2483a"],
  draw({ coat, pick }) {
    const [breast, wing] = [coat === ROBIN ? "#dd7440" : light(coat, 0.68), marking(coat, 0.22)];
    const crest = pick("crest", [[[-50, 46], [-22, 58], [8, 46]], [[-84, 64], [-62, 78], [-38, 70]], [[-14, 38], [
      24,
      32,
    ]]]);
    return {
      head: {
        at: [20, 186, 1.16],
        tilt: -10,
        pivot: [-4, 46],
        face: [-52, -52, 108, 56],
        drawing: moved(-6, -52, fan(crest, [wing, coat])) +
          painted(
            "0 -62,42 -48,60 -8,54 36,34 58!,24 52!,10 66!,-2 55!,-20 64!,-28 52!,-46 54!,-60 10,-46 -42",
            coat,
            flat("-30 30,0 14,60 6,60 70,-20 70", breast) + blush(-22, 18),
          ) +
          inked("30 18!,88 19!,62 34,40 32", dark(AMBER, 0.15)),
        front: beak("26 20!,34 2,54 -4,82 4,108 18!,64 23", "52 3,76 8"),
        sockets: [[-8, -18, 16, 19], [33, -22, 12, 16]],
        skin: coat,
        moods: ["wide", "level", "stern"],
        mouth: jaw([62, 8, 38, 44], AMBER, true),
        hat: [0, -60, -6, 0.9],
      },
      body: {
        outline: "-24 218,-54 280,-82 346,-104 384!,-56 410,10 420,70 392,96 326,82 266,52 220",
        colour: coat,
        waist: 332,
        inside: flat("10 230,90 230,110 340,60 420,6 400,-8 320", breast) +
          scallops([[18, 310, 3], [28, 334, 2], [18, 358, 2]], dark(breast, 0.3), 16),
      },
      neck: [18, 260, 0.95],
      neckwear: ["", "scarf", "bow"],
      arms: wings([[-28, 286, -24], [76, 288, 36]], "feathered", wing, 0.95),
      legs: shanks([-28, 30], 400, "#c9844a"),
      tail: { at: [-80, 376], drawing: fan([[-84, 112], [-48, 118], [-66, 132]], [wing, wing, coat]) },
    };
  },
};

/** An indignant duck. @type {Species} */
export const duck = {
  coats: ["#f5eedc", "#ecc653", MALLARD],
  draw({ coat }) {
    const [bill, hood] = ["#e88c34", coat === MALLARD ? "#4f8a62" : coat];
    return {
      head: {
        at: [20, 148, 1.12],
        tilt: -5,
        frown: 6,
        pivot: [-6, 50],
        face: [-48, -56, 124, 62],
        drawing: painted(
          "-12 -62!,-30 -84!,-6 -76!,0 -92!,12 -66!,38 -50,50 -14,50 30,14 56,-30 50,-52 14,-44 -38",
          hood,
          blush(-24, 20, 13),
        ) +
          inked("8 30!,104 34!,90 48,50 52,22 46", dark(bill, 0.15)),
        front: beak("2 28!,14 14,38 0,62 10,96 12,120 8,124 24,100 38,50 39,20 35", "70 18,96 19,112 16", bill) +
          line("46 12,52 14", INK, 3) + line("-3 33,0 26,6 22", INK, 2.6),
        sockets: [[-8, -19, 15, 20], [29, -22, 12, 18]],
        skin: hood,
        moods: ["stern", "level", "wide"],
        mouth: jaw([60, 24, 50, 48], bill),
        hat: [0, -64, -8, 0.85],
      },
      body: {
        outline: "-10 180,-12 250,-34 300,-80 322,-118 306!,-112 366,-76 426,0 448,68 424,94 360,76 298,44 250,40 180",
        colour: coat,
        waist: 354,
        inside: scallops([[24, 350, 2], [14, 376, 3]], marking(coat, 0.3), 16),
      },
      neck: [15, 236, 0.76],
      neckwear: ["kerchief", "bow", "tie"],
      arms: wings([[-14, 318, -48], [70, 312, 34]], "feathered", marking(coat, 0.12), 0.95),
      legs: shanks([-42, 28], 426, bill, FEET.web(bill)),
      tail: { at: [-102, 334], drawing: fan([[-64, 58], [-12, 58], [-38, 72]], [coat]) },
    };
  },
};

/** A chicken in a flap. A man is a cockerel, with a taller comb and a green tail. @type {Species} */
export const chicken = {
  coats: ["#c4733a", "#f5eedc", "#e0b060"],
  draw({ coat, is }) {
    const [red, hackle] = ["#c8402f", light(coat, 0.35)];
    const comb = painted(
      "-30 4!,-50 -18,-40 -32,-24 -20!,-24 -44,-6 -48,2 -26!,14 -46,30 -40,24 -18!,42 -22,46 -8,28 10!",
      red,
    );
    const plumes = is("man") ? ["#2f6a60", "#3f4f6c"] : [marking(coat, 0.25), coat];
    return {
      head: {
        at: [26, 160, 1.1],
        tilt: 6,
        frown: -8,
        pivot: [-6, 66],
        face: [-48, -52, 94, 70],
        drawing: moved(0, -52, comb, is("man") ? "scale(1.25)" : "") +
          painted(
            "0 -60,36 -48,50 -10,48 40,56 92!,34 82!,26 106!,6 88!,-12 108!,-24 86!,-48 98!,-46 76!,-68 78!,-52 30,-46 -34",
            hackle,
            blush(-22, 18, 13) + fur([[-26, 54], [2, 60]], hackle),
          ) +
          painted("40 24!,58 30,64 56,54 68,44 56!,34 68,26 54", red) +
          inked("30 18!,76 19!,56 32,38 30", dark(AMBER, 0.15)),
        front: beak("24 20!,32 4,50 -2,76 6,94 24!,60 22", "48 4,68 9"),
        sockets: [[-10, -17, 17, 19], [30, -21, 12, 15]],
        skin: hackle,
        moods: ["wide"],
        mouth: jaw([56, 9, 33, 42], AMBER, true),
        hat: [4, -58, 4, 1],
      },
      body: {
        outline: "-16 216,-40 272,-80 290,-108 280!,-110 350,-72 414,4 438,76 412,104 344,90 278,60 216",
        colour: coat,
        waist: 340,
        inside: scallops([[24, 318, 3], [14, 344, 3], [22, 370, 3], [-6, 396, 3]], marking(coat), 17),
      },
      neck: [22, 272, 0.95],
      neckwear: [""],
      arms: wings([[-22, 308, -38], [84, 302, 32]], "feathered", marking(coat, 0.15), 0.92),
      legs: shanks([-34, 32], 416, AMBER),
      tail: { at: [-88, 318], drawing: fan([[-78, 92], [4, 110], [-52, 122], [-24, 134]], plumes) },
    };
  },
};

/** An owl that knows better. @type {Species} */
export const owl = {
  coats: ["#96683f", "#8d8a96", "#c99a5a"],
  draw({ coat }) {
    const [disc, wing] = [light(coat, 0.72), marking(coat, 0.25)];
    return {
      head: {
        at: [6, 180, 1.08],
        tilt: 5,
        pivot: [0, 52],
        face: [-66, -52, 82, 62],
        drawing: painted(
          "4 -62,44 -62,88 -100!,84 -66!,94 -68!,84 -30,88 16,60 56,0 70,-60 56,-88 14,-82 -32,-98 -68!,-84 -66!,-90 -102!,-42 -64",
          coat,
          scallops([[-12, -54, 3]], wing, 11),
          [9, -3],
        ) +
          inked("16 -30!,46 -52,76 -32,80 12,54 44,20 50!,-24 50,-62 22,-62 -28,-24 -54", disc) +
          [[-20, -8, 31], [48, -9, 26]].map(([x, y, radius]) => inked(oval(x, y, radius, radius + 2), AMBER, 1.6)).join(
            "",
          ),
        front: beak("18 4,31 12,33 28,22 48!,8 30,7 12", "22 12,26 22", "#d9853a"),
        sockets: [[-20, -8, 23, 24], [48, -9, 18, 22]],
        skin: AMBER,
        moods: ["stern", "sleepy", "level"],
        mouth: jaw([20, 20, 24, 46], "#d9853a"),
        hat: [2, -62, -4, 1.05],
      },
      body: {
        outline: "-56 214,-88 290,-94 380,-62 450,4 472,68 450,96 380,90 290,62 214",
        colour: coat,
        waist: 360,
        inside: flat(oval(18, 366, 58, 98), disc) +
          scallops([[-12, 314, 3], [-24, 342, 4], [-24, 370, 4], [-14, 398, 3], [-2, 426, 2]], wing),
      },
      neck: [16, 262, 1],
      neckwear: ["bow", "", "tie"],
      arms: wings([[-66, 284, -8], [80, 286, 14]], "feathered", wing, 1.2),
      legs: shanks([-38, 34], 448, AMBER),
      tail: { at: [-54, 430], drawing: fan([[-108, 70], [-138, 70], [-122, 82]], [wing]) },
    };
  },
};

/** A penguin with the manner of a head waiter. @type {Species} */
export const penguin = {
  coats: ["#3f4058", "#56647c", "#4a4048"],
  draw({ coat, pick }) {
    const bill = "#e88c34";
    const plume = pick("crest", [
      "",
      inked("-30 -36!,-62 -58,-88 -54!,-68 -46!,-90 -34!,-66 -34!,-78 -16!", "#e6bd4c", 2),
    ]);
    return {
      head: {
        at: [10, 172, 1.1],
        tilt: -13,
        pivot: [0, 48],
        face: [-50, -52, 104, 58],
        drawing: painted(
          "0 -68,42 -54,60 -12,62 40,40 62,0 68,-46 60,-64 36,-60 -14,-42 -54",
          coat,
          flat("16 -30!,34 -48,54 -30,64 20,50 70,-14 72,-36 30,-36 -24,-12 -50", IVORY) + blush(-18, 20, 13),
        ) +
          plume + inked("24 18!,82 20!,58 32,34 30", dark(bill, 0.15)),
        front: beak("20 20!,30 4,52 0,82 6,104 24!,60 22", "50 6,76 11", bill),
        sockets: [[-8, -15, 14, 16], [35, -18, 11, 15]],
        skin: IVORY,
        moods: ["sleepy", "stern", "wide"],
        mouth: jaw([57, 9, 38, 44], bill, true),
        hat: [0, -66, -6, 0.95],
      },
      body: {
        outline: "-48 204,-70 290,-86 390,-70 460,4 484,72 462,94 390,82 290,62 204",
        colour: coat,
        waist: 366,
        inside: painted("-18 210,-32 300,-44 400,-22 466,30 478,74 446,84 380,70 290,54 210", IVORY) +
          flat(oval(18, 256, 40, 24), "#e6bd4c", 0.45) +
          [310, 342, 374].map((y) => dot(24 + (y - 310) / 16, y, 4.5, coat)).join(""),
      },
      neck: [14, 250, 1.05],
      neckwear: ["bow"],
      arms: wings([[-58, 270, -33], [72, 272, 33]], "flipper", coat),
      legs: legs([-22, 28], [[0, 458, 24], [0, 494, 18]], { colour: bill, foot: FEET.web(bill), splayed: true }),
      tail: { at: [-66, 446], drawing: painted("4 -26!,-22 6,-56 26!,-20 30,16 18!", coat) },
    };
  },
};
