/**
 * Draw the dog and the mouse.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import { curly, dark, flat, INK, inked, limb, line, moved, oval, painted, spots } from "theater/art/made/brush.js";
import { blush } from "theater/art/made/face.js";
import {
  buckTeeth,
  ear,
  fur,
  jaw,
  lightness,
  marking,
  MILK,
  muzzle,
  nose,
  PINK,
  tongueOut,
} from "theater/art/made/animals/features.js";
import { arms, FEET, HANDS, legs } from "theater/art/made/animals/limbs.js";
import { jersey, waistcoat } from "theater/art/made/animals/wardrobe.js";

/** The ears of each breed of dog: the far one, and the near one. */
const DOG_EARS = {
  hound: ["24 -60,52 -60,70 -30,70 0,48 -6", "-28 -58,-54 -54,-78 -14,-88 44,-68 70,-44 48,-36 -6"],
  terrier: ["10 -60!,26 -96,54 -108,78 -84!,50 -82!,44 -36!", "-52 -22!,-76 -66,-74 -116!,-38 -94,-18 -56!"],
  spaniel: [curly("24 -62,56 -62,72 -26,66 4,44 -6"), curly("-62 -54,-30 -58,-36 -8,-40 42,-74 52,-92 14", 20)],
};

/** An eager dog, with its chest and its tongue out. @type {Species} */
export const dog = {
  coats: ["#d29a54", "#f0e6d2", "#96603a", "#9a9aa2"],
  draw({ coat, pick }) {
    const breed = pick("breed", /** @type {const} */ (["hound", "terrier", "spaniel"]));
    const [pattern, [farEar, nearEar]] = [pick("markings", ["patch", "spots", "saddle"]), DOG_EARS[breed]];
    const brown = lightness(coat) > 200 ? "#6b4a3c" : marking(coat, 0.5);
    const onBody = {
      patch: spots([[-50, 384, 30, 34]], brown),
      spots: spots([[-36, 390, 11, 10], [-6, 416, 8, 8], [-8, 350, 7, 8], [-44, 424, 7, 6], [-50, 340, 8, 9]], brown),
      saddle: flat("-70 260,-20 280,-10 350,-30 404,-80 410", brown),
    }[pattern];
    return {
      head: {
        at: [16, 160, 1.14],
        tilt: -11,
        pivot: [-4, 54],
        face: [-50, -58, 114, 66],
        drawing: painted(farEar, brown) +
          painted(
            "-4 -70,30 -62,47 -32,52 0,54 40,24 62,-24 58,-52 26,-54 -30,-36 -60",
            coat,
            flat("8 -74!,18 -74!,22 -10,70 20,50 66,4 64,-10 24,10 -8", MILK) +
              (pattern === "patch" ? spots([[-16, -24, 27, 31]], brown) : "") +
              (pattern === "spots" ? spots([[-28, 22, 7], [-16, 42, 5], [-34, 38, 4]], brown) : blush(-22, 16, 12)),
          ) + inked("8 32!,80 36!,70 56,40 62,18 52", MILK, 3),
        front: tongueOut(42, 46) +
          muzzle("30 -2,56 -6,88 -8,106 10,100 34,72 46,36 44,10 35,-4 20", MILK) +
          line("-11 24,-4 18,4 17", INK, 2.6) +
          nose(96, 0, 2) + spots([[58, 20, 1.8], [68, 28, 1.8], [54, 31, 1.8]], brown),
        ear: {
          drawing: painted(
            nearEar,
            brown,
            breed === "terrier"
              ? flat("-48 -42!,-64 -96!,-32 -60!", PINK)
              : line("-54 -20,-62 14,-62 40", dark(brown, 0.4)),
          ),
          pivot: [-38, -46],
        },
        sockets: [[-12, -24, 15, 18], [26, -27, 13, 17]],
        skin: coat,
        patch: pattern === "patch" ? brown : undefined,
        moods: ["wide"],
        mouth: jaw([46, 28, 44, 58], MILK),
        hat: [-2, -68, -8, 0.9],
      },
      body: {
        outline: "-26 204,-50 270,-60 350,-64 410,-30 440,26 436,52 396,72 330,74 276,44 208",
        colour: coat,
        waist: 348,
        inside: flat("6 220!,70 230,74 330,40 410,14 400,10 340!,0 328!,8 318!,-4 290", MILK) + onBody +
          fur([[34, 310]], MILK),
      },
      neck: [8, 236, 1],
      neckwear: ["tag", "kerchief", "tag"],
      arms: arms([[-40, 274], [56, 280]], ["slack", "offering"], {
        colour: coat,
        hand: HANDS.paw(MILK),
        length: 88,
        thick: 31,
      }),
      legs: legs([-36, 26], [[0, 408, 46], [4, 452, 32], [-2, 490, 27]], {
        colour: coat,
        foot: moved(0, 0, FEET.paw(MILK), "scale(1.15)"),
      }),
      tail: {
        at: [-46, 400],
        drawing: painted(
          "8 -10,-30 -16,-56 -46,-66 -96!,-82 -56,-70 -10,-34 14,8 14",
          pattern === "saddle" ? brown : coat,
          spots([[-72, -84, 24, 28]], MILK),
        ),
      },
    };
  },
};

/** An anxious mouse, which is mostly ears. @type {Species} */
export const mouse = {
  coats: ["#a59c9c", "#b98a5e", "#efe4d4", "#736a78"],
  draw({ coat, cloth, pick }) {
    const outfit = pick("outfit", ["", jersey(290, 404, cloth), waistcoat(14, 296, 408, cloth)]);
    return {
      head: {
        at: [8, 226, 1.1],
        tilt: -3,
        frown: -7,
        pivot: [-2, 48],
        face: [-52, -52, 112, 60],
        drawing: ear(oval(40, -92, 44, 50), oval(42, -88, 29, 35), coat) +
          ear(oval(-62, -72, 58, 60), oval(-57, -68, 41, 43), coat) +
          painted(
            "-6 -56,30 -48,50 -16,56 20,40 46,0 56,-38 44,-54 8,-42 -36",
            coat,
            blush(-22, 22) + flat(oval(22, 52, 34, 16), MILK),
          ) +
          line("-6 -55,-10 -70;2 -55,4 -72", INK, 2.4),
        front: buckTeeth(54, 36, 0.9) + muzzle("40 -6,66 2,98 6,98 22,66 36,34 39,12 30", coat) +
          line("7 34,12 29,18 27", INK, 2.4) +
          nose(101, 10, 1.3, "#d9747a") +
          line("66 18,40 12,22 15;66 23,46 22,30 27;82 2,92 -16,106 -26;76 1,78 -16,86 -32", INK, 1.5),
        sockets: [[-10, -14, 15, 18], [27, -19, 12, 16]],
        skin: coat,
        moods: ["wide", "level", "wide"],
        mouth: jaw([44, 24, 33, 44], coat),
        hat: [-4, -56, -8, 0.8],
      },
      body: {
        outline: "-20 268,-36 320,-60 390,-52 440,0 460,50 442,62 390,42 320,26 268",
        colour: coat,
        waist: 376,
        inside: flat(oval(18, 392, 36, 56), MILK) + fur([[-38, 410]], coat) + outfit,
      },
      neck: [4, 296, 0.8],
      neckwear: ["satchel", "scarf", "satchel"],
      arms: arms([[-30, 322], [36, 322]], ["belly", "offering"], {
        colour: coat,
        hand: HANDS.fingers(PINK),
        length: 72,
        thick: 20,
      }),
      legs: legs([-32, 26], [[0, 436, 30], [0, 470, 15], [0, 494, 13]], {
        colour: coat,
        foot: moved(0, 0, FEET.long(PINK), "scale(0.66)"),
      }),
      tail: {
        at: [-46, 428],
        drawing: painted(
          limb([[4, 0, 13], [-44, 22, 12], [-96, 4, 11], [-102, -44, 10], [-76, -82, 8], [-92, -118, 7], [
            -122,
            -116,
            3,
          ]]),
          PINK,
          "",
          [3, -2],
        ),
      },
    };
  },
};
