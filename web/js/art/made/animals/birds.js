/**
 * Draw the songbird, the duck, the chicken, the owl and the penguin.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import { curly, dark, dot, flat, INK, inked, light, line, moved, oval, painted } from "theater/art/made/brush.js";
import { blush } from "theater/art/made/face.js";
import { AMBER, fur, IVORY, jaw, marking, scallops } from "theater/art/made/animals/features.js";
import { FEET, foldedWings, legs, shanks, wings } from "theater/art/made/animals/limbs.js";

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

/** A chirpy songbird, as round as a ball. @type {Species} */
export const bird = {
  coats: ["#5588b8", ROBIN, "#e6bd4c", "#6fa8b8"],
  draw({ coat, pick }) {
    const [breast, wing] = [coat === ROBIN ? "#e58a4c" : light(coat, 0.68), marking(coat, 0.42)];
    const crest = pick("crest", [[[-46, 46], [-18, 62], [12, 48]], [[-74, 62], [-50, 76], [-26, 68]], [[-14, 50], [
      26,
      42,
    ]]]);
    return {
      neckless: true,
      sideOn: true,
      head: {
        at: [38, 262, 1.3],
        tilt: -7,
        pivot: [-10, 20],
        face: [-46, -52, 90, 50],
        drawing: blush(-26, 18, 13) + inked("30 18!,72 18!,56 33,38 31", dark(AMBER, 0.15)),
        front: beak("24 20!,32 4,50 -1,70 5,88 18!,56 23", "48 5,64 8"),
        sockets: [[-10, -18, 17, 20], [29, -20, 13, 17]],
        skin: coat,
        moods: ["wide", "level", "wide"],
        mouth: jaw([52, 9, 30, 40], AMBER, true),
        hat: [-14, -66, -4, 0.85],
      },
      body: {
        outline: "16 170,80 192,116 256,122 330,92 400,14 436,-64 412,-104 350,-88 270,-52 196",
        colour: coat,
        waist: 366,
        inside: flat("-4 330,16 296,70 284,140 280,130 400,40 450,-20 420", breast) +
          scallops([[40, 346, 3], [28, 370, 3], [24, 394, 2]], dark(breast, 0.35), 16),
        under: moved(12, 180, fan(crest, [wing, coat])),
      },
      neck: [36, 326, 1],
      neckwear: [""],
      arms: foldedWings([[-24, 322, -54], [98, 330, 52]], wing, light(coat, 0.3), 0.82),
      legs: shanks([-22, 36], 420, "#c9844a"),
      tail: { at: [-84, 340], drawing: fan([[-48, 126], [-16, 132], [-32, 152]], [wing, wing, coat]) },
    };
  },
};

/** An indignant duck. @type {Species} */
export const duck = {
  coats: ["#f5eedc", "#ecc653", MALLARD],
  draw({ coat }) {
    const [bill, mallard] = ["#e88c34", coat === MALLARD];
    const hood = mallard ? "#4f8a62" : coat;
    const breast = flat(
      "-30 250,100 250,120 380,66 420,34 380,20 330,-10 300",
      mallard ? "#96523a" : light(coat, 0.55),
    );
    return {
      sideOn: true,
      head: {
        at: [24, 150, 1.16],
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
        sockets: [[-9, -19, 16, 21], [29, -22, 13, 19]],
        skin: hood,
        moods: ["stern", "level", "wide"],
        mouth: jaw([60, 24, 50, 48], bill),
        hat: [0, -64, -8, 0.85],
      },
      body: {
        outline: "-8 180,-10 250,-30 294,-80 312,-128 290!,-120 360,-80 424,0 448,72 424,104 358,86 296,50 252,44 180",
        colour: coat,
        waist: 354,
        inside: breast +
          scallops([[40, 322, 2], [48, 346, 2], [52, 370, 2]], mallard ? light(coat) : marking(coat, 0.3), 16) +
          (mallard ? flat("-30 170!,70 170!,70 250!,-30 250!", hood) + line("-20 248,18 257,60 248", IVORY, 13) : ""),
      },
      neck: [18, 250, 0.8],
      neckwear: mallard ? [""] : ["kerchief", "beads", "tie"],
      arms: foldedWings([[8, 338, -70], [82, 322, 50]], marking(coat, 0.14), "#3f64a8", 0.98),
      legs: shanks([-42, 28], 426, bill, FEET.web(bill)),
      tail: { at: [-112, 318], drawing: fan([[-58, 58], [-6, 58], [-32, 72]], [mallard ? "#4a4048" : coat]) },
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
      sideOn: true,
      head: {
        at: [26, 160, 1.1],
        tilt: 6,
        frown: -8,
        pivot: [-6, 66],
        face: [-48, -52, 94, 70],
        drawing: moved(0, -52, comb, is("man") ? "scale(1.25)" : "") +
          painted(
            "0 -60,36 -48,50 -10,48 40,56 92!,34 82!,26 106!,6 88!," +
              "-12 108!,-24 86!,-48 98!,-46 76!,-68 78!,-52 30,-46 -34",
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
        inside: scallops([[44, 318, 2], [42, 344, 3], [34, 370, 3], [10, 396, 3]], marking(coat), 17),
      },
      neck: [22, 272, 0.95],
      neckwear: [""],
      arms: foldedWings([[0, 324, -60], [84, 308, 48]], marking(coat, 0.2), marking(coat, 0.5), 0.9),
      legs: shanks([-34, 32], 416, AMBER),
      tail: { at: [-88, 318], drawing: fan([[-78, 92], [4, 110], [-52, 122], [-24, 134]], plumes) },
    };
  },
};

/** An owl that knows better. @type {Species} */
export const owl = {
  coats: ["#96683f", "#8d8a96", "#c99a5a"],
  draw({ coat }) {
    const [disc, wing] = [light(coat, 0.8), marking(coat, 0.32)];
    const tuft = fan([[62, 58], [44, 74], [24, 60]], [wing, coat, wing]);
    const discs = [[-34, -6, 52], [50, -7, 45]];
    return {
      neckless: true,
      head: {
        at: [6, 208, 1],
        tilt: 4,
        pivot: [4, 6],
        face: [-82, -60, 94, 72],
        drawing: discs.map(([x, y, radius]) => inked(curly(oval(x, y, radius + 3, radius + 8), 16), wing, 2)).join("") +
          discs.map(([x, y, radius]) => flat(oval(x, y, radius - 1, radius + 4), disc)).join(""),
        front: beak("12 10,27 18,28 38,14 64!,-2 40,-3 19", "17 20,21 32", "#d9853a"),
        sockets: [[-30, -4, 30, 31], [50, -5, 25, 29]],
        skin: disc,
        iris: "#f4b840",
        moods: ["level", "stern", "wide"],
        mouth: jaw([13, 34, 26, 50], "#d9853a"),
        hat: [2, -82, -4, 1.1],
      },
      body: {
        outline:
          "6 124,70 130,106 170,112 240,108 320,98 400,64 454,4 472,-58 454,-94 400,-104 320,-106 240,-98 170,-60 130",
        colour: coat,
        waist: 366,
        inside: flat(oval(16, 380, 62, 88), disc) + scallops([[-10, 134, 3]], wing, 11) +
          scallops([[-16, 326, 3], [-28, 352, 4], [-28, 378, 4], [-16, 404, 3], [-4, 430, 2]], wing),
        under: moved(70, 148, tuft) + moved(-60, 148, tuft, "scale(-1 1)"),
      },
      neck: [16, 290, 1],
      neckwear: ["bow", "", "tie"],
      arms: wings([[-82, 296, -8], [94, 298, 14]], "feathered", wing, 1.15),
      legs: shanks([-38, 34], 448, AMBER),
      tail: { at: [-54, 430], drawing: fan([[-108, 70], [-138, 70], [-122, 82]], [wing]) },
    };
  },
};

/** A penguin with the manner of a head waiter. @type {Species} */
export const penguin = {
  coats: ["#3f4058", "#56647c", "#4a4048"],
  draw({ coat, pick }) {
    const [bill, yellow] = ["#e88c34", "#e6bd4c"];
    const plume = pick("crest", [
      inked("-30 -40!,-62 -66,-92 -66!,-72 -54!,-98 -42!,-70 -40!,-86 -20!,-56 -32", yellow, 2),
      flat("-50 -14,-42 8,-34 40!,-56 26,-62 2", yellow),
    ]);
    return {
      neckless: true,
      sideOn: true,
      head: {
        at: [18, 190, 1.2],
        tilt: -11,
        pivot: [-4, 4],
        face: [-50, -52, 104, 58],
        drawing: flat("14 -32!,32 -48,50 -32,56 6,44 44,6 58,-30 40,-40 -4,-34 -36,-12 -52", IVORY) +
          blush(-18, 20, 13) +
          plume + inked("24 18!,78 20!,58 32,34 30", dark(bill, 0.15)),
        front: beak("20 20!,30 4,52 0,80 6,98 24!,60 22", "50 6,74 11", bill),
        sockets: [[-10, -15, 15, 17], [33, -17, 12, 16]],
        skin: IVORY,
        moods: ["sleepy", "stern", "wide"],
        mouth: jaw([55, 9, 36, 42], bill, true),
        hat: [-4, -66, -2, 0.9],
      },
      body: {
        outline: "10 106,62 124,90 184,100 270,116 370,96 452,10 486,-76 456,-100 376,-82 274,-68 184,-40 124",
        colour: coat,
        waist: 366,
        inside: painted("0 236,-26 296,-44 390,-24 462,30 478,82 446,100 370,84 290,60 230", IVORY) +
          flat(oval(28, 286, 40, 24), yellow, 0.45) +
          [330, 362, 394].map((y) => dot(34 + (y - 330) / 16, y, 5, coat)).join(""),
      },
      neck: [26, 268, 1.15],
      neckwear: ["bow"],
      arms: wings([[-58, 284, -28], [84, 286, 38]], "flipper", light(coat, 0.06)),
      legs: legs([-22, 28], [[0, 458, 24], [0, 494, 18]], { colour: bill, foot: FEET.web(bill), splayed: true }),
      tail: { at: [-74, 446], drawing: painted("4 -26!,-22 6,-56 26!,-20 30,16 18!", coat) },
    };
  },
};
