/**
 * Draw the robots whose shape is their build: the stout one and the little one.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import {
  CREAM,
  creases,
  curly,
  dot,
  flat,
  gleam,
  GOLD,
  INK,
  inked,
  light,
  line,
  moved,
  painted,
  rod,
} from "theater/art/made/brush.js";
import { eyeballs, faceOf, maw, TOOTH } from "theater/art/made/creatures/features.js";
import {
  ball,
  bezels,
  boot,
  box,
  gauge,
  hose,
  hoseArm,
  IRON,
  key,
  patch,
  pistonArm,
  RED,
  rivets,
  screw,
  STEEL,
  TEAL,
  trimFor,
} from "theater/art/made/creatures/tin.js";
import { blush } from "theater/art/made/face.js";

/** Draw a squat, soft-hearted boiler on tracks, with a great jaw. @type {Model} */
export function boiler(design, colour) {
  const [sockets, lips, trim] = [[[-8, -19, 15, 17], [36, -20, 13, 16]], [17, 17, 34, 36], trimFor(colour)];
  const dome = painted(
    "-60 34!,-60 -18,-40 -56,6 -70,48 -56,66 -18,68 34!",
    STEEL,
    gleam("-40 -30,-28 -50,-10 -58") + blush(-30, 6, 12),
  );
  const teeth = [-10, 38].map((x) => inked(box(x - 7, 9, x + 9, 30, 4), TOOTH, 2)).join("");
  const jaw = painted(
    "-68 8!,-40 12,-24 27,20 24,60 25,82 20!,80 52,56 70,0 74,-50 64,-68 40",
    trim,
    rivets("-34 54,10 63,68 52", trim) + gleam("48 36,68 33", 4),
  ) + screw(-52, 28, 10);
  const hatch = painted(
    box(-44, 366, 50, 416, 14),
    IRON,
    inked(box(-34, 375, 40, 407, 8), "#f0a23c", 2) +
      flat("-30 408!,-20 388!,-10 400!,4 382!,14 400!,26 388!,38 408!", "#d9542f") +
      line("-16 372,-16 410;3 372,3 410;22 372,22 410", IRON, 6),
  );
  const drum = painted(
    "-60 250,-102 274,-112 340,-98 412,-74 446!,0 454,76 446!,100 412,112 340,102 274,60 250",
    colour,
    line("-120 424,0 440,120 424", trim, 24) + rivets("-84 430,0 440,90 428", trim) +
      creases("-116 346,0 358,116 346", colour) + rivets("-100 339,0 349,104 338", colour) + patch(-72, 386, STEEL),
    [14, -4],
  );
  const wheels = [-72, -24, 24, 72].map((x) => ball(x, 477, 17, STEEL) + dot(x, 477, 5, RED)).join("");
  const track = box(-102, 448, 102, 503, 28);
  return {
    head: {
      drawing: dome + bezels(sockets, STEEL, CREAM) + teeth + jaw,
      nose: ball(16, 4, 8, RED),
      aerial: painted(box(-9, -20, 9, 8, 3), GOLD, "", [3, 0]) +
        painted("-17 -18!,-10 -31,10 -31,17 -18!", RED, "", [3, -2]),
      place: [10, 204, 1.2],
      neck: 56,
      box: [-56, -58, 136, 130],
      top: [4, -60, 0.9],
      sockets,
      face: faceOf(eyeballs(design, STEEL, "wide", sockets), sockets, maw(lips, "grille"), {
        thick: 8,
        gap: 12,
        slope: -7,
      }),
    },
    body: drum + hatch + gauge(-52, 318, 16) + ball(6, 328, 7, RED) + ball(28, 327, 7, CREAM),
    hips: 446,
    bib: [2, 316, 440, 66],
    shoulders: [-112, 112, 286],
    arm: design.is("strong") ? pistonArm(colour, trim) : hoseArm(design, colour, trim, 96, 20),
    base: `<path d="${track}" stroke="${INK}" stroke-width="9" stroke-dasharray="9 8" stroke-linecap="butt"/>` +
      painted(track, IRON) + wheels,
    dangles: [{
      drawing: rod("-66 272,-92 236,-94 186", IRON, 20) +
        painted("-116 164!,-72 164!,-80 190!,-108 190!", GOLD, "", [5, 0]) +
        inked(curly("-126 142,-128 126,-108 120,-90 136,-100 150", 17), CREAM, 2),
      pivot: [-66, 272],
    }],
  };
}

/** Draw an eager little clockwork robot, shaped like a fairy cake. @type {Model} */
export function tot(design, colour) {
  const [sockets, plate, trim] = [[[-12, -3, 16, 18], [40, -4, 14, 17]], light(colour, 0.12), "#5fa8a0"];
  const confetti = [[-54, -38, 60], [-36, -52, -30], [-12, -59, 30], [12, -57, -20], [32, -56, 40], [-65, -20, -20]]
    .map(([x, y, turn], i) => moved(x, y, line("-4 0,4 0", [RED, TEAL, GOLD][i % 3], 4), `rotate(${turn})`)).join("");
  const skull = painted(
    "0 -68,52 -56,76 -12,70 34,36 58,-14 60,-58 42,-76 0,-54 -50",
    CREAM,
    confetti +
      painted(
        "-90 -14!,-62 -6,-52 -36,-38 -38,-22 -48,14 -46,44 -48,90 -30!,90 80!,-90 80!",
        plate,
        flat("-90 -40!,-46 -40!,-48 10,-40 70!,-90 70!", colour) + creases("-46 -34,-48 10,-40 56", colour, 1.8) +
          rivets("-41 -22,-42 10,-35 50", colour, 14),
        [24, -6],
      ) + blush(-21, 33, 11) + blush(52, 30, 9),
  );
  const grin = line("-1 27,15 35,33 26", INK, 3) + inked("10 35!,21 35!,21 41!,10 41!", TOOTH, 1.6);
  const pleats = [-56, -34, -12, 10, 32, 54].map((x) => `${x * 0.7} 372,${x * 1.3} 446`).join(";");
  const skirt = painted(
    "-50 372!,52 372!,84 432!,62 430!,50 444!,28 436!,12 448!,-8 438!,-26 446!,-42 434!,-62 440!,-68 428!,-84 428!",
    trim,
    line(pleats, light(trim, 0.5), 5),
  );
  const heart = inked("10 358!,-8 340,-4 326,10 333!,24 326,28 340", RED) + gleam("19 333,21 338", 3);
  /** @param {number} side */
  const feeler = (side) =>
    rod(
      `${side * 18} 6,${side * 24} -12!,${side * 36} -14!,${side * 26} -24!,${side * 42} -27!,${side * 40} -40`,
      STEEL,
      2.6,
    ) + ball(side * 42, -46, 11, side > 0 ? RED : GOLD);
  return {
    head: {
      drawing: skull + bezels(sockets, plate, CREAM) + ball(-68, 12, 15, trim) + screw(-68, 12, 6) + grin +
        ball(15, 18, 4.5, RED),
      aerial: feeler(-1) + feeler(1),
      place: [4, 206, 1.46],
      neck: 60,
      box: [-50, -46, 124, 102],
      top: [2, -60, 0.8],
      sockets,
      face: faceOf(eyeballs(design, plate, "wide", sockets), sockets, maw([15, 25, 22, 24], "buck", plate), {
        thick: 4.5,
        gap: 12,
        slope: -2,
      }),
    },
    body: hose("6 280,6 310", 30) + skirt +
      painted(
        "-36 300!,4 296,44 300!,58 340,56 378!,2 386,-54 378!,-54 340",
        colour,
        line("-60 374,2 382,60 374", CREAM, 13) + heart + rivets("-36 316,-42 362", colour),
      ),
    hips: 420,
    bib: [6, 326, 424, 46],
    shoulders: [-50, 54, 324],
    arm: hoseArm(design, colour, trim, 74),
    leg: hose("0 420,0 476", 16) + boot(colour, 46),
    stance: 30,
    dangles: [{ drawing: key(-84, 344) + rod("-80 344,-40 344", GOLD, 9), pivot: [-50, 344] }],
  };
}
