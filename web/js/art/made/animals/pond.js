/**
 * Draw the frog and the fish.
 *
 * @import { Species } from "theater/art/made/animals/species.js"
 */
import { dark, flat, INK, light, line, moved, oval, painted } from "theater/art/made/brush.js";
import { blush, gape, jaw, marking, scallops, spots } from "theater/art/made/animals/features.js";
import { arms, FEET, HANDS, legs, wings } from "theater/art/made/animals/limbs.js";

/** A self-satisfied frog, on bandy legs. @type {Species} */
export const frog = {
  coats: ["#7fa64c", "#4f9a7c", "#b3a548"],
  draw({ coat }) {
    const [belly, wart] = [light(coat, 0.68), marking(coat, 0.28)];
    return {
      head: {
        at: [8, 196, 1.1],
        tilt: -5,
        pivot: [0, 50],
        face: [-78, -90, 98, 58],
        drawing: painted(oval(47, -57, 30, 38), coat) +
          painted(
            "6 -42!,50 -34,86 -14,100 14,78 46,10 62,-58 50,-88 16,-78 -18,-58 -36!,-56 -76,-26 -95,3 -76",
            coat,
            flat("-64 10!,-20 26,40 27,102 10!,90 70,-50 70", belly) + blush(-58, 2, 14) +
              spots([[-72, 24, 5], [-66, -18, 4]], wart),
          ) +
          line("-58 10,-20 26,40 27,97 12;-64 16,-58 8,-50 5", INK, 3.2) + line("42 -10,45 -6;62 -12,63 -8", INK, 3.6),
        sockets: [[-26, -52, 20, 21], [47, -53, 18, 20]],
        skin: coat,
        moods: ["sleepy", "level", "wide"],
        mouth: gape([22, 25, 58, 30]),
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
      neckwear: ["bow", "kerchief", "scarf"],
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
    const [belly, fin, lip] = [light(coat, 0.62), pick("fins", ["#e6b44c", "#d8604a", "#ecc890"]), "#e3868a"];
    const lobe = painted(
      "-14 410!,14 410!,34 450,70 478,92 504!,62 498!,48 505!,30 497!,12 503!,-4 470",
      fin,
      line("4 440,30 497;12 440,62 498", dark(fin, 0.45), 2),
    );
    return {
      head: {
        at: [26, 190, 1.05],
        frown: -6,
        pivot: [-10, 30],
        face: [-50, -62, 118, 66],
        drawing: painted(
          "-52 -70!,0 -76,56 -54,92 -10,104 26,78 62,30 84,-14 84!,-52 50,-68 -8",
          coat,
          flat("-30 60,30 40,100 20,100 90,0 100", belly) + blush(-6, 26) +
            line("-40 -8,-34 24,-16 52;-52 4,-46 30,-34 50", dark(coat, 0.45)),
        ) +
          painted("58 34!,84 30,112 34,112 50,88 54", lip, "", [2, -4]),
        front: painted("52 36!,72 18,98 8,118 16,114 32,84 34", lip, line("90 16,106 16", light(lip, 0.6), 3), [2, -4]),
        sockets: [[4, -20, 23, 25], [56, -28, 16, 21]],
        skin: coat,
        moods: ["wide", "level"],
        mouth: jaw([86, 22, 29, 50], lip),
        hat: [0, -74, 4, 0.95],
      },
      body: {
        outline: "0 120,-52 140,-84 210,-84 290,-54 364,-24 412,-22 436,6 442,24 430,30 396,66 336,94 260,70 170",
        colour: coat,
        waist: 326,
        inside: flat("50 250,110 250,70 360,26 430,10 400,26 330", belly) +
          scallops([[-72, 190, 2], [-80, 216, 2], [-76, 242, 3], [-80, 268, 4], [-70, 294, 4], [-58, 320, 4], [
            -46,
            346,
            3,
          ], [-34, 372, 2]], marking(coat, 0.35)),
      },
      neck: [34, 284, 0.9],
      neckwear: ["", "bow", "tie"],
      arms: wings([[-30, 290, -32], [74, 300, 40]], "fin", fin),
      legs: [{ at: [-4, 420], drawing: moved(0, 0, lobe, "scale(-1 1)") }, { at: [4, 420], drawing: lobe }],
      tail: {
        at: [-56, 200],
        drawing: painted(
          "56 -70!,30 -112,-4 -136!,-12 -108!,-46 -112!,-44 -80!,-80 -70!,-66 -42!,-94 -16!,-70 2!,-84 38!,-56 44!,-54 84!,0 80!",
          fin,
          line("30 -60,-12 -108;10 -44,-44 -80;-6 -22,-66 -42;-14 4,-70 2;-14 30,-56 44", dark(fin, 0.45), 2),
        ),
      },
    };
  },
};
