/**
 * Draw the pig, the cow, the sheep and the horse.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import {
  blend,
  curly,
  dark,
  flat,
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
import { blush } from "theater/art/made/face.js";
import {
  ear,
  fluff,
  fur,
  gape,
  IVORY,
  lightness,
  marking,
  MILK,
  muzzle,
  nose,
  patches,
} from "theater/art/made/animals/features.js";
import { arms, FEET, HANDS, HORN, legs } from "theater/art/made/animals/limbs.js";
import { dungarees, flower } from "theater/art/made/animals/wardrobe.js";

/** A round, contented pig. @type {Species} */
export const pig = {
  coats: ["#eeaa9c", "#dba074", "#f2cdb8"],
  draw({ coat, cloth, pick }) {
    const [snout, mud] = [
      blend(coat, "#d9606a", 0.4),
      pick("markings", ["", spots([[-54, -26, 20, 24], [-48, 40, 9]], dark(coat, 0.35))]),
    ];
    return {
      head: {
        at: [12, 190, 1.1],
        tilt: -3,
        pivot: [0, 58],
        face: [-62, -50, 96, 70],
        drawing: ear("20 -56!,40 -88,82 -96!,78 -62,56 -30!", "40 -56!,70 -84!,58 -42!", coat, snout) +
          painted(
            "0 -62,42 -50,62 -14,74 28,54 62,0 74,-52 60,-74 22,-58 -30",
            coat,
            mud + blush(-32, 22, 19) + line("-10 62,14 66,38 60", dark(coat, 0.4)),
          ) +
          ear("-58 -20!,-84 -50,-94 -92!,-50 -86,-22 -54!", "-56 -36!,-80 -80!,-38 -58!", coat, snout) +
          line("0 43,11 48,30 49,42 44", INK, 3),
        front: muzzle("26 -4,48 -10,74 -12!,76 35!,50 34,28 28", coat) +
          line("38 -4,34 4;48 -6,44 4", dark(coat, 0.45), 2) +
          painted(oval(76, 11, 21, 25), snout, spots([[69, 11, 4, 8], [85, 10, 3.6, 7.5]], dark(snout, 0.75)), [3, -3]),
        sockets: [[-12, -18, 13, 15], [28, -27, 11, 13]],
        skin: coat,
        moods: ["wide", "level"],
        mouth: gape([21, 41, 28, 26], coat),
        hat: [0, -62, -6, 0.9],
      },
      body: {
        outline: "-36 236,-80 286,-102 364,-80 434,0 462,82 438,108 368,88 290,46 236",
        colour: coat,
        waist: 370,
        inside: dungarees(18, 250, 362, cloth),
      },
      neck: [10, 274, 1.05],
      neckwear: ["kerchief", ""],
      arms: arms([[-66, 302], [76, 304]], ["akimbo", "hanging"], {
        colour: coat,
        hand: HANDS.hoof(HORN),
        length: 76,
        thick: 34,
      }),
      legs: legs([-38, 38], [[0, 432, 52], [0, 486, 28]], {
        colour: coat,
        foot: FEET.hoof(HORN),
        inside: inked("-40 400!,40 400!,40 468!,-40 468!", cloth),
      }),
      tail: {
        at: [-92, 404],
        drawing: rod("4 0,-22 6,-44 -6,-42 -26,-26 -24,-30 -4,-52 6,-68 -8", coat, 7.5),
      },
    };
  },
};

/** A placid cow, with a daisy half eaten. @type {Species} */
export const cow = {
  coats: ["#f3ecdc", "#b5733f", "#dcb47c"],
  draw({ coat, is }) {
    const [blotch, snout] = [lightness(coat) > 200 ? "#4a4048" : MILK, "#eeb0a0"];
    return {
      head: {
        at: [14, 150, 1.08],
        tilt: 4,
        pivot: [-4, 64],
        face: [-52, -50, 96, 90],
        drawing: painted("-40 -42!,-66 -60,-70 -84,-56 -106!,-50 -78,-22 -58!", "#e6cf9c") +
          painted("22 -58!,48 -78,52 -104!,68 -82,64 -60,42 -42!", "#e6cf9c") +
          ear("42 -36!,74 -48,102 -34!,78 -14,46 -16!", "54 -28!,92 -33!,70 -20", coat) +
          ear(
            "-44 -36!,-84 -42,-116 -18!,-84 -2,-46 -12!",
            "-56 -24!,-80 -31,-104 -19!,-80 -11",
            lightness(coat) > 200 ? blotch : coat,
          ) +
          painted(
            "0 -64,38 -54,52 -16,58 40,10 76,-42 54,-54 0,-42 -48",
            coat,
            spots([[-52, 22, 22, 26], [46, -58, 22, 18]], blotch),
          ) +
          fluff("-20 -66,2 -74,22 -66,14 -54,-12 -54", dark(coat, 0.45), 14) +
          painted("30 8,72 6,96 32,90 68,44 90,-4 80,-20 48,-4 18", snout, "", [4, -5]) +
          line("14 60,28 65,56 65,69 61", INK, 3) +
          line("68 60,98 68,114 88", "#5f8446", 4) + flower(116, 94, IVORY),
        front: spots([[34, 32, 6, 8], [72, 28, 5, 7]], dark(snout, 0.7)),
        sockets: [[-12, -17, 15, 17], [29, -19, 13, 16]],
        skin: coat,
        moods: ["sleepy", "level"],
        mouth: gape([42, 58, 36, 25], snout, "row"),
        hat: [0, -66, -5, 0.85],
      },
      body: {
        outline: "-34 196,-66 252,-82 330,-88 396,-56 438,14 446,72 426,92 366,76 280,42 200",
        colour: coat,
        waist: 340,
        inside: patches(
          "-90 340,-46 350,-24 384,-44 410,-60 440,-100 410;40 300,66 290," +
            "100 320,92 366,58 356,50 330;-30 290,-6 296,0 322,-24 330",
          blotch,
        ),
        over: is("man")
          ? ""
          : [[12, 430], [32, 434], [52, 426]].map(([x, y]) => inked(oval(x, y, 5.5, 12), snout)).join("") +
            painted(oval(30, 408, 33, 22), snout),
      },
      neck: [6, 248, 1.2],
      neckwear: ["bell"],
      arms: arms([[-56, 274], [66, 280]], ["akimbo", "hanging"], {
        colour: coat,
        hand: HANDS.hoof(HORN),
        length: 98,
        thick: 33,
      }),
      legs: legs([-44, 36], [[0, 416, 50], [0, 456, 33], [0, 486, 29]], { colour: coat, foot: FEET.hoof(HORN) }),
      tail: {
        at: [-78, 392],
        drawing: painted(limb([[4, 0, 11], [-30, 6, 10], [-50, 32, 9], [-56, 54, 9]]), coat) +
          painted("-54 44,-42 64,-50 86,-72 98!,-68 84!,-78 82!,-72 60", HORN),
      },
    };
  },
};

/** A put-upon sheep: a long face in a cloud of wool. @type {Species} */
export const sheep = {
  coats: ["#f5edda", "#ddd0b8", "#c9c4c4"],
  draw({ coat, pick }) {
    const skin = lightness(coat) < 110 ? "#c9ab90" : pick("face", ["#8a7672", "#d9b494", "#a8846a"]);
    const curls = [[-60, 300], [-8, 330], [44, 350], [-70, 380], [-20, 396], [34, 404], [70, 316]]
      .map(([x, y]) => `${x} ${y},${x + 4} ${y + 11},${x + 16} ${y + 10},${x + 16} ${y},${x + 9} ${y + 1}`).join(";");
    return {
      head: {
        at: [26, 190, 1.1],
        tilt: 4,
        frown: -7,
        pivot: [-10, 40],
        face: [-48, -46, 76, 84],
        drawing: ear("38 -34!,72 -28,94 6!,62 2,42 -12!", "52 -20!,84 -2!,62 -4", skin) +
          painted("-2 -58,36 -48,52 -12,74 28,72 68,36 86,-6 70,-40 26,-46 -28", skin, blush(-14, 24, 12)) +
          fluff("-52 -44,-42 -74,-6 -90,34 -80,50 -52,20 -56,-18 -54", coat, 22) +
          line("18 58,28 53,42 53,52 50!,58 53;52 50,52 36", INK, 2.8),
        front: nose(52, 30, 1.3, "#5a3a44"),
        ear: {
          drawing: ear("-36 -34!,-76 -24,-104 18!,-66 12,-38 -12!", "-50 -18!,-72 -12,-92 9!,-66 3", skin),
          pivot: [-40, -24],
        },
        sockets: [[-10, -14, 15, 17], [30, -16, 13, 16]],
        skin,
        moods: ["sleepy", "sleepy", "level"],
        mouth: gape([38, 52, 26, 24], skin),
        hat: [-4, -84, -8, 0.9],
      },
      body: {
        outline: curly("-30 208,40 214,84 262,104 330,92 394,44 428,-30 430,-88 400,-108 334,-86 256", 34),
        colour: coat,
        waist: 340,
        inside: line(curls, marking(coat, 0.3), 2.6),
      },
      neck: [14, 276, 1.2],
      neckwear: ["beads", "scarf", ""],
      arms: arms([[-62, 296], [84, 310]], ["slack", "hanging"], {
        colour: skin,
        hand: HANDS.hoof(HORN),
        length: 92,
        thick: 19,
      })
        .map((arm) => ({ ...arm, drawing: arm.drawing + fluff(oval(0, 4, 19, 21), coat, 15) })),
      legs: legs([-30, 28], [[0, 408, 21], [5, 456, 18], [0, 486, 18]], {
        colour: skin,
        foot: moved(0, 0, FEET.hoof(HORN), "scale(0.85)"),
      }),
      tail: { at: [-100, 376], drawing: fluff(oval(-20, 12, 17, 21), coat, 15) },
    };
  },
};

/** A vain horse, with a fine mane and a great many teeth. @type {Species} */
export const horse = {
  coats: ["#b06a3a", "#d9b57a", "#a8a0a4"],
  draw({ coat, pick }) {
    const [mane, snout] = [
      lightness(coat) < 85 ? "#b4aca8" : pick("mane", ["#54383a", MILK, "#7c4630"]),
      light(coat, 0.55),
    ];
    const strand = marking(mane);
    return {
      head: {
        at: [14, 130, 1.04],
        tilt: -2,
        pivot: [-16, 34],
        face: [-46, -44, 142, 104],
        drawing: ear("10 -48!,14 -82,32 -106!,42 -76,36 -40!", "22 -52!,31 -88!,32 -50!", coat) +
          painted(
            "-20 -62,-58 -54,-84 -22!,-70 -22!,-94 18!,-76 14!,-96 60!,-76 52!,-86 100!,-50 74,-30 20",
            mane,
            line("-50 -36,-68 0;-56 10,-72 44;-54 50,-68 78", strand),
          ) +
          painted(
            "-2 -58,34 -48,56 -16,96 14,128 40,130 88,94 110,52 94,14 56,-28 44,-48 4,-38 -40",
            coat,
            flat("8 -50!,22 -50!,50 -6,96 24!,76 32!,30 2", MILK) +
              flat("52 56,76 22,112 12,140 50,130 112,48 104", snout) + line("-26 14,-14 36,10 42", dark(coat, 0.45)),
          ) +
          ear("-40 -32!,-50 -72,-38 -108!,-18 -80,-12 -50!", "-33 -48!,-37 -90!,-22 -54!", coat) +
          painted("-22 -56,0 -74,34 -70,56 -50!,34 -54!,36 -44!,10 -54!,-4 -46!", mane, "", [2, -3]) +
          inked("68 71!,92 73,116 71!,109 79,92 82,76 79", IVORY, 2.6) +
          line("80 73,81 79;92 74,92 81;104 73,104 80", INK, 1.5),
        front: spots([[98, 42, 6, 8], [119, 42, 3.5, 7]], dark(snout, 0.7)),
        sockets: [[-13, -13, 17, 19], [27, -18, 13, 17]],
        skin: coat,
        moods: ["level", "sleepy", "wide"],
        mouth: gape([92, 68, 32, 32], snout, "row"),
        hat: [0, -66, -4, 0.8],
      },
      body: {
        outline: "-36 140,-44 206,-62 262,-46 326,-78 368,-70 410,-20 422,32 410,48 368,66 326,88 278,60 226,24 150",
        colour: coat,
        waist: 322,
        inside: flat("10 250,60 240,90 280,56 340,36 400,10 380,4 310", light(coat, 0.28)) +
          fur([[36, 300], [22, 346]], snout) +
          spots([[-52, 380, 7], [-34, 392, 5], [-56, 400, 4], [-34, 370, 4]], snout),
      },
      neck: [0, 236, 1],
      neckwear: ["rosette", "kerchief", "tie"],
      arms: arms([[-48, 266], [70, 274]], ["akimbo", "hanging"], {
        colour: coat,
        hand: HANDS.shod(HORN),
        length: 96,
        thick: 33,
      }),
      legs: legs([-38, 22], [[0, 390, 66], [8, 426, 42], [-4, 452, 25], [0, 484, 29]], {
        colour: coat,
        foot: moved(0, 0, FEET.solid(HORN), "scale(1.1 1)"),
        inside: spots([[0, 484, 30, 24]], MILK),
      }),
      tail: {
        at: [-68, 366],
        drawing: painted(
          "6 -6,-26 -24,-62 -12,-80 34,-84 74,-104 100!,-72 96!,-72 112!,-44 88!,-38 98!,-28 50,-20 18,6 10",
          mane,
          line("-36 -6,-58 30,-66 80;-32 14,-44 50,-48 76", strand),
        ),
      },
    };
  },
};
