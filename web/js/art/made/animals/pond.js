/**
 * Draw the frog and the fish.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import { dark, flat, INK, light, line, moved, oval, painted, spots } from "theater/art/made/brush.js";
import { blush } from "theater/art/made/face.js";
import { gape, jaw, marking, scallops } from "theater/art/made/animals/features.js";
import { arms, FEET, HANDS, legs, wings } from "theater/art/made/animals/limbs.js";

/** A self-satisfied frog, on bandy legs. @type {Species} */
export const frog = {
  coats: ["#7fa64c", "#4f9a7c", "#b3a548"],
  draw({ coat }) {
    const [belly, wart] = [light(coat, 0.68), marking(coat, 0.28)];
    return {
      head: {
        at: [8, 196, 1.1],
        tilt: -1,
        pivot: [0, 50],
        face: [-78, -90, 98, 58],
        drawing: painted(oval(47, -57, 30, 38), coat) +
          painted(
            "6 -42!,50 -34,86 -14,100 14,78 46,10 62,-58 50,-88 16,-78 -18,-58 -36!,-56 -76,-26 -95,3 -76",
            coat,
            flat("-70 14!,-20 14,40 14,102 8!,90 70,-50 70", belly) + blush(-58, 2, 14) +
              spots([[-72, 24, 5], [-66, -18, 4]], wart),
          ) +
          line("-32 23,-8 29,46 29,72 23", INK, 3.4) + line("42 -10,45 -6;62 -12,63 -8", INK, 3.6),
        sockets: [[-26, -52, 20, 21], [47, -53, 18, 20]],
        skin: coat,
        moods: ["sleepy", "level", "wide"],
        mouth: gape([20, 20, 64, 31], belly),
        hat: [8, -88, 2, 0.8],
      },
      body: {
        outline: "-40 240,-60 300,-72 366,-48 416,6 430,58 414,80 364,66 298,48 240",
        colour: coat,
        waist: 342,
        inside: flat(oval(20, 350, 48, 76), belly) +
          line("-14 340,20 346,56 338;-16 364,20 371,58 362;-8 388,20 394,50 386", dark(belly, 0.25), 2) +
          spots([[-52, 372, 8], [-40, 398, 5]], wart),
      },
      neck: [10, 270, 1.05],
      neckwear: ["beads", "bow", "kerchief"],
      arms: arms([[-48, 296], [60, 298]], ["belly", "offering"], {
        colour: coat,
        hand: moved(0, 0, HANDS.fingers(coat), "scale(1.3 1.1)"),
        length: 84,
        thick: 19,
      }),
      legs: legs([-30, 34], [[0, 400, 44], [46, 408, 38], [66, 428, 28], [44, 460, 19], [16, 492, 15]], {
        colour: coat,
        foot: moved(0, 0, FEET.web(coat), "scale(1.2 1)"),
        splayed: true,
        inside: spots([[44, 402, 7], [62, 418, 4]], wart),
      }),
    };
  },
};

/** A bewildered fish, which stands on its tail. @type {Species} */
export const fish = {
  coats: ["#e58a3a", "#5f9cb0", "#8fa87c"],
  draw({ coat, pick }) {
    const [belly, fin, lip] = [light(coat, 0.62), pick("fins", ["#e6b44c", "#d8604a", "#ecc890"]), light(coat, 0.42)];
    const lobe = painted(
      "-14 410!,14 410!,34 450,70 478,92 504!,62 498!,48 505!,30 497!,12 503!,-4 470",
      fin,
      line("4 440,30 497;12 440,62 498", dark(fin, 0.45), 2),
    );
    return {
      neckless: true,
      sideOn: true,
      head: {
        at: [40, 214, 1.08],
        frown: -6,
        pivot: [-16, 10],
        face: [-50, -70, 104, 70],
        drawing: blush(-22, 22, 14) + painted("20 48!,54 38,92 36,98 52,80 62,50 58", lip, "", [2, -4]),
        front: painted("12 52!,24 34,54 20,88 14,103 24,96 38,56 40", lip, line("66 25,88 21", light(lip, 0.7), 3), [
          2,
          -4,
        ]),
        sockets: [[-12, -20, 25, 27], [38, -21, 17, 22]],
        skin: coat,
        moods: ["wide", "level"],
        mouth: jaw([60, 28, 39, 54], lip),
        hat: [-22, -88, -2, 0.95],
      },
      body: {
        outline: "6 114,68 128,112 178,128 244,112 306,70 362,30 406,22 434," +
          "0 442,-22 434,-30 400,-70 346,-102 272,-96 192,-56 134",
        colour: coat,
        waist: 346,
        inside: flat("20 290,70 268,140 250,100 350,26 440,6 400", belly) +
          flat("-40 110!,-46 190,-32 256,8 300!,4 360,-4 440!,-140 400!,-140 110!", marking(coat, 0.14)) +
          line("-40 124,-46 190,-32 256,14 302,76 316", dark(coat, 0.6), 3) +
          scallops([[-92, 196, 2], [-102, 222, 2], [-92, 248, 2], [-102, 274, 3], [-90, 300, 4], [-76, 326, 4], [
            -62,
            352,
            3,
          ], [-46, 378, 2]], marking(coat, 0.45)),
      },
      neck: [44, 318, 1.1],
      neckwear: [""],
      arms: wings([[-30, 296, -40], [98, 322, 46]], "fin", fin, 1.05),
      legs: [{ at: [-4, 420], drawing: moved(0, 0, lobe, "scale(-1 1)") }, { at: [4, 420], drawing: lobe }],
      tail: {
        at: [-62, 206],
        drawing: painted(
          "56 -70!,30 -112,-4 -136!,-12 -108!,-46 -112!,-44 -80!,-80 -70!," +
            "-66 -42!,-94 -16!,-70 2!,-84 38!,-56 44!,-54 84!,0 80!",
          fin,
          line("30 -60,-12 -108;10 -44,-44 -80;-6 -22,-66 -42;-14 4,-70 2;-14 30,-56 44", dark(fin, 0.45), 2),
        ),
      },
    };
  },
};
