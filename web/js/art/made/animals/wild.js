/**
 * Draw the bear, the fox, the monkey and the rabbit.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import {
  blend,
  dark,
  dot,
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
  spots,
} from "theater/art/made/brush.js";
import { blush } from "theater/art/made/face.js";
import { buckTeeth, ear, fluff, fur, gape, IVORY, jaw, MILK, nose } from "theater/art/made/animals/features.js";
import { arms, FEET, HANDS, legs } from "theater/art/made/animals/limbs.js";
import { braces, waistcoat } from "theater/art/made/animals/wardrobe.js";

/** A huge, drowsy bear. @type {Species} */
export const bear = {
  coats: ["#91603a", "#c79552", "#5c4a48"],
  draw({ coat, cloth }) {
    const tan = light(coat, 0.55);
    return {
      head: {
        at: [18, 148, 1.12],
        tilt: 3,
        pivot: [0, 52],
        face: [-60, -48, 84, 66],
        drawing: ear(oval(-50, -54, 25), oval(-48, -52, 13), coat, tan) +
          ear(oval(44, -58, 21, 23), oval(44, -56, 10, 12), coat, tan) +
          painted(
            "-4 -62,40 -52,60 -16,72 24,54 58,4 70,-46 60,-66 44!,-80 40!,-72 28!,-82 18!,-70 6,-56 -38",
            coat,
            fur([[-48, 16]], coat),
            [9, -3],
          ) +
          painted("22 -4,56 -4,80 16,76 46,42 64,6 54,-6 24", tan, "", [3, -4]),
        front: nose(56, 10, 2.1) + line("57 26,56 37!,38 41,17 39;56 37,63 40,70 38", INK, 3),
        sockets: [[-10, -20, 13, 14], [30, -23, 11, 13]],
        skin: coat,
        moods: ["sleepy", "stern", "level"],
        mouth: gape([42, 40, 28, 24], tan, "fangs"),
        hat: [-2, -62, -6, 0.9],
      },
      body: {
        outline: "-40 176,-84 224,-106 310,-110 396,-72 450,10 462,84 444,116 376,102 284,62 190",
        colour: coat,
        waist: 346,
        inside: flat("22 262,76 290,96 370,70 428,16 438,-32 410,-36 320", tan) +
          fur([[10, 300], [34, 334], [0, 356]], tan) + braces(26, 210, 388, cloth),
      },
      neck: [14, 222, 1.3],
      neckwear: ["", "tie", ""],
      arms: arms([[-72, 252], [80, 256]], ["belly", "hanging"], {
        colour: coat,
        hand: HANDS.paw(coat),
        length: 112,
        thick: 46,
      }),
      legs: legs([-50, 42], [[0, 428, 70], [0, 490, 54]], {
        colour: coat,
        foot: moved(-4, 0, FEET.paw(coat), "scale(1.4 1.1)"),
      }),
      tail: { at: [-102, 404], drawing: fluff(oval(-10, 0, 17), coat, 14) },
    };
  },
};

/** A sly fox, dressed to be trusted. @type {Species} */
export const fox = {
  coats: ["#d4692f", "#b5502e", "#d9a05a"],
  draw({ coat, cloth }) {
    const sock = "#54383a";
    /** @type {(outline: string, lining: string, tip: number[]) => string} */
    const tipped = (outline, lining, tip) => painted(outline, coat, flat(lining, MILK) + spots([tip], sock), [4, -2]);
    return {
      head: {
        at: [6, 168, 1.04],
        tilt: 5,
        pivot: [-2, 46],
        face: [-58, -48, 128, 58],
        drawing: tipped("10 -50!,26 -94,52 -124!,60 -80,46 -24!", "26 -50!,46 -94!,46 -40!", [52, -122, 26, 26]) +
          tipped("-56 -14!,-70 -70,-58 -126!,-24 -94,-6 -50!", "-48 -34!,-52 -96!,-20 -52!", [-58, -124, 30, 28]) +
          painted(
            "-6 -56,32 -48,52 -18,58 20,38 46,0 56,-44 48,-72 46!,-62 34!,-98 22!,-74 12!,-86 0!,-60 -8,-46 -40",
            coat,
            flat("-104 20!,-50 6,-10 14,30 16,70 20,40 70,-80 60", MILK),
          ),
        front: inked("50 32!,60 32!,55 45!", IVORY, 1.8) + flat("-4 18!,116 6!,100 26,60 37,20 33", MILK) +
          flat("40 -8!,74 0,118 -2!,112 12,60 21,10 15!", coat) +
          line("46 -7,76 0,118 -2!,104 24,60 37,20 33,-6 17;-13 21,-6 15,1 13", blend(coat, INK, 0.85), 3) +
          nose(119, 1, 1.3),
        sockets: [[-14, -15, 17, 14], [29, -20, 13, 13]],
        skin: coat,
        moods: ["stern", "sleepy"],
        mouth: jaw([52, 20, 48, 46], MILK, true),
        hat: [-2, -56, -8, 0.85],
      },
      body: {
        outline: "-22 204,-42 256,-38 330,-44 386,-18 412,24 410,42 378,46 320,52 262,28 206",
        colour: coat,
        waist: 324,
        inside: flat(oval(16, 250, 28, 70), MILK) + waistcoat(14, 240, 358, cloth),
      },
      neck: [4, 230, 0.82],
      neckwear: ["kerchief", "tie"],
      arms: arms([[-34, 260], [42, 262]], ["akimbo", "offering"], {
        colour: coat,
        hand: HANDS.paw(sock),
        length: 100,
        thick: 24,
      }),
      legs: legs([-26, 26], [[0, 388, 38], [8, 436, 24], [-2, 490, 18]], {
        colour: coat,
        foot: FEET.paw(sock),
        inside: spots([[0, 490, 30, 44]], sock),
      }),
      tail: {
        at: [-34, 388],
        drawing: painted(
          "6 -8,-34 -6,-62 -30,-78 -78,-112 -116,-150 -128!,-142 -98," +
            "-156 -54,-150 -14!,-158 -10!,-130 28,-80 50,-28 38,6 12",
          coat,
          flat("-170 -140!,-70 -110!,-84 -72!,-102 -78!,-106 -54!,-124 -66!,-136 -42!,-170 -62!", MILK) +
            fur([[-110, -10], [-80, 16]], coat),
        ),
      },
    };
  },
};

/** A cheeky monkey, all arms and grin. @type {Species} */
export const monkey = {
  coats: ["#86553a", "#b9793c", "#625660"],
  draw({ coat, cloth }) {
    const bare = "#f0c49a";
    return {
      head: {
        at: [12, 186, 1.12],
        tilt: 3,
        pivot: [0, 58],
        face: [-52, -52, 76, 72],
        drawing: ear(oval(70, -12, 20, 25), oval(73, -12, 10, 14), bare) +
          painted(
            "-18 -64!,-22 -86!,-4 -72!,6 -94!,14 -72!,32 -82!,30 -60!,56 -34,60 16,30 56,-24 54,-58 16,-52 -40",
            coat,
          ) +
          ear(oval(-72, -2, 27, 30), oval(-73, -2, 15, 18), bare) +
          inked(
            "14 -40!,34 -54,54 -36,54 0!,74 22,70 58,24 78,-22 62,-32 28,-22 8!,-36 -18,-30 -46,-6 -54",
            bare,
            2.6,
          ) + blush(-14, 22, 11) +
          inked("-7 37!,24 39,55 37!,46 46,24 49,2 46", IVORY) +
          line("6 39,6 46;18 40,18 48;31 40,31 48;43 39,43 46", INK, 1.5),
        front: line("20 14,24 19;36 13,33 18", INK, 4) + line("14 9,27 4,41 8", dark(bare, 0.45), 2.2),
        sockets: [[-8, -20, 14, 17], [33, -21, 12, 16]],
        skin: bare,
        moods: ["wide", "level"],
        mouth: gape([24, 35, 40, 34], bare, "row"),
        hat: [4, -68, 8, 0.9],
      },
      body: {
        outline: "-22 236,-44 284,-46 350,-42 402,0 422,44 404,56 354,48 286,30 236",
        colour: coat,
        waist: 344,
        inside: flat(oval(16, 352, 29, 56), bare) + dot(20, 380, 2.4, dark(bare, 0.6)) +
          ["-60 230!,-2 240!,2 310,-10 346,-60 346!", "26 240!,70 230!,70 340!,40 340,28 306"].map((half) =>
            painted(half, cloth, line(half, GOLD, 9))
          ).join(""),
      },
      neck: [8, 274, 0.75],
      neckwear: ["", "beads", "kerchief"],
      arms: arms([[-38, 292], [48, 294]], ["slack", "hanging"], {
        colour: coat,
        hand: moved(0, 0, HANDS.fingers(bare), "scale(1.25)"),
        length: 138,
        thick: 23,
      }),
      legs: legs([-20, 22], [[0, 398, 34], [22, 444, 25], [4, 492, 20]], {
        colour: coat,
        foot: moved(0, 0, FEET.long(bare), "scale(0.72)"),
        splayed: true,
      }),
      tail: {
        at: [-36, 388],
        drawing: painted(
          limb([
            [4, 0, 17],
            [-56, 4, 16],
            [-104, -36, 16],
            [-110, -100, 15],
            [-88, -150, 15],
            [-112, -188, 14],
            [-150, -176, 14],
            [-152, -144, 13],
            [-130, -142, 9],
          ]),
          coat,
          "",
          [4, -2],
        ),
      },
    };
  },
};

/** A flustered rabbit, with one ear that will not stay up. @type {Species} */
export const rabbit = {
  coats: ["#efe6d8", "#bd9468", "#a09ca4"],
  draw({ coat, cloth }) {
    return {
      head: {
        at: [8, 216, 1],
        tilt: -4,
        frown: -8,
        pivot: [0, 58],
        face: [-58, -56, 72, 72],
        drawing: ear(
          "-38 -44!,-66 -104,-72 -166,-52 -200,-24 -168,-10 -110,-8 -54!",
          "-26 -62!,-50 -112,-52 -176!,-28 -120",
          coat,
        ) +
          ear("6 -56!,6 -116,22 -162,50 -160,52 -110,34 -46!", "20 -64!,20 -116,34 -146!,38 -108", coat) +
          painted("20 -160,46 -174,86 -150,106 -102!,66 -114,40 -142", coat, "", [2, -5]) +
          painted(
            "0 -66,34 -56,50 -18,68 14,66 46,16 68,-40 58,-60 44!,-76 40!,-64 28!,-76 16!,-56 6,-46 -40",
            coat,
            blush(-28, 24),
          ) +
          line("-14 30,-50 34,-88 52;60 22,82 12,104 14;60 30,82 30,100 40", INK, 1.7),
        front: buckTeeth(27, 40, 1.2) + flat("26 10,4 14,-6 28,4 41,18 42,27 34!,36 41,50 39,58 26,46 12", IVORY) +
          line("-7 28,3 40,17 42,27 33!,37 41,50 38,57 28;27 33,27 20", INK, 2.6) + nose(27, 15, 1.1, "#d9747a"),
        sockets: [[-10, -16, 15, 19], [30, -18, 12, 18]],
        skin: coat,
        moods: ["wide"],
        mouth: gape([26, 40, 24, 28], coat),
        hat: [0, -62, -4, 0.85],
      },
      body: {
        outline: "-24 262,-40 316,-58 390,-52 440,0 456,48 440,58 390,46 316,30 262",
        colour: coat,
        waist: 374,
        inside: flat(oval(16, 310, 32, 50), IVORY) + fur([[-30, 424], [16, 428]], coat) +
          waistcoat(14, 290, 408, cloth),
      },
      neck: [6, 286, 0.85],
      neckwear: ["kerchief", "tie", "bow"],
      arms: arms([[-36, 316], [42, 316]], ["akimbo", "hanging"], {
        colour: coat,
        hand: HANDS.paw(coat),
        length: 78,
        thick: 25,
      }),
      legs: legs([-34, 32], [[0, 426, 54], [2, 462, 40], [-4, 490, 24]], {
        colour: coat,
        foot: FEET.long(coat),
        splayed: true,
      }),
      tail: { at: [-52, 420], drawing: fluff(oval(-22, 0, 25), IVORY, 15) },
    };
  },
};
