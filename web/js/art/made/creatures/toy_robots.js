/**
 * Draw five robots of middling build, each a different tin toy.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import {
  CREAM,
  creases,
  dark,
  dot,
  flat,
  gleam,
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
import { eyeballs, faceOf, glowingEyes, maw } from "theater/art/made/creatures/features.js";
import {
  ball,
  bezels,
  boot,
  box,
  dent,
  gauge,
  grille,
  hose,
  hoseArm,
  IRON,
  key,
  patch,
  RED,
  rivets,
  screw,
  STEEL,
  trimFor,
} from "theater/art/made/creatures/tin.js";
import { blush, covering } from "theater/art/made/face.js";

/** Draw three coloured lamps in a row. @type {(x: number, y: number) => string} */
const lamps = (x, y) => [RED, GOLD, "#8fb860"].map((colour, i) => ball(x + i * 19, y, 7, colour)).join("");

/** Draw a cross, square clockwork robot. @type {Model} */
function clockwork(design, colour) {
  const [sockets, lips, trim] = [[[0, -16, 15, 15], [42, -17, 13, 14]], [22, 24, 32, 28], trimFor(colour)];
  const side = dark(colour, 0.24);
  const skull = painted(
    box(-64, -60, 70, 60, 12),
    colour,
    flat("-70 -70!,-32 -70!,-32 70!,-70 70!", side) + creases("-32 -60,-32 60", colour) +
      rivets("-22 -51,66 -51", colour) + dent(-16, 44, colour),
  );
  const panel = inked(box(-26, 266, 66, 356), CREAM) + gauge(0, 294, 15) + inked(box(28, 278, 58, 310, 4), IRON) +
    line("31 296,37 296!,41 284!,46 305!,50 294!,55 294", "#b6e0a0", 2.2) + lamps(-8, 336);
  return {
    head: {
      drawing: skull + ball(-54, -2, 19, trim) + screw(-56, -2, 9) + bezels(sockets, colour, STEEL) + grille(lips, -3),
      nose: painted("21 -6!,44 16!,14 17!", trim, "", [3, -2]),
      aerial: painted(
        "-15 -12!,-19 -34,0 -52,19 -34,15 -12!",
        "#f6d56a",
        creases("-5 -12,-6 -30!,0 -24!,6 -30!,5 -12", GOLD, 1.8) + gleam("7 -42,12 -34", 3),
      ) + painted(box(-19, -16, 19, 6, 3), STEEL),
      place: [4, 166, 1],
      neck: 64,
      box: [-34, -56, 104, 114],
      top: [4, -56, 1.05],
      sockets,
      face: faceOf(eyeballs(design, colour, "stern", sockets), sockets, maw(lips, "grille"), { thick: 9, gap: 11 }),
    },
    body: hose("6 214,6 250", 44) +
      painted(
        "-78 242!,82 242!,76 396!,-70 396!",
        colour,
        flat("-90 230!,-42 230!,-38 400!,-90 400!", side) + line("-90 386,90 386", trim, 24) +
          rivets("-60 385,74 385", trim) + rivets("-30 253,76 253", colour) + patch(-56, 342, STEEL) + panel,
      ),
    hips: 392,
    bib: [18, 272, 410, 52],
    shoulders: [-76, 80, 266],
    arm: hoseArm(design, colour, trim, 96, 19),
    leg: hose("0 388,0 430", 26) +
      painted("-20 420!,20 420!,24 478!,-24 478!", colour, rivets("0 432,0 470", colour, 14)) + boot(trim),
    stance: 36,
    dangles: [{ drawing: key(-112, 300) + rod("-108 300,-60 300", GOLD, 9), pivot: [-70, 300] }],
  };
}

/** Draw a cheerful television on one wheel. @type {Model} */
function television(design, colour) {
  const [sockets, trim, screen, glow] = [[[-4, -10, 13, 17], [40, -11, 12, 16]], trimFor(colour), "#24424a", "#bff0c8"];
  const set =
    painted(box(-88, -66, 86, 62, 22), colour, creases("-78 22,-56 22;-78 31,-56 31;-76 40,-56 40", colour, 3)) +
    inked(box(-48, -56, 78, 52, 26), CREAM) +
    inked(box(-41, -50, 72, 46, 24), screen) + gleam("-33 -22,-30 -36,-20 -42", 3) + screw(-67, -32, 10) +
    screw(-67, -4, 8);
  const mouth = {
    drawing: flat("-4 17!,18 19,42 16!,36 35,18 41,1 35", glow),
    pivot: [18, 18],
  };
  const spokes = line("-30 462,34 462;2 430,2 494;-20 440,24 484;24 440,-20 484", IRON, 2);
  return {
    head: {
      drawing: set + line("2 20,18 27,36 19", glow, 4),
      aerial: rod("0 -6,-40 -56;0 -6,22 -40!,48 -48", STEEL, 3) + ball(-40, -56, 7, RED) + ball(48, -48, 7, RED) +
        ball(0, 0, 17, IRON),
      place: [4, 162, 1.04],
      neck: 64,
      box: [-44, -54, 120, 104],
      top: [4, -62, 1.05],
      sockets,
      face: faceOf(glowingEyes(screen, glow, sockets), sockets, covering(mouth, 23, 22, screen), {
        colour: glow,
        thick: 4.5,
        slope: -2,
      }),
    },
    body: hose("6 220,6 262", 20) +
      painted(
        "-52 262!,4 252,58 262!,58 316,32 372,4 388,-26 372,-52 316",
        colour,
        line("-70 338,4 350,70 338", CREAM, 16) + line("-70 338,4 350,70 338", trim, 6) + lamps(-10, 312) +
          dent(-30, 290, colour) + gleam("46 296,44 322"),
      ) +
      inked("8 264!,-18 250!,-18 280!,34 250!,34 280!", trim) + ball(8, 265, 6, trim),
    hips: 384,
    bib: [6, 292, 384, 40],
    shoulders: [-54, 58, 278],
    arm: hoseArm(design, colour, trim, 92, 12),
    base: painted(oval(2, 462, 44), IRON) + inked(oval(2, 462, 30), CREAM) + spokes +
      painted("-50 456!,-36 420,2 406,40 420,54 448!,2 434", trim, gleam("12 416,32 425", 4)) +
      rod("2 376,2 462", STEEL, 9) +
      screw(2, 462, 9),
    dangles: [{
      drawing: rod("-36 346,-70 372,-66 410,-96 420,-110 398", IRON, 3) +
        rod("-119 380,-123 368;-108 377,-112 365", GOLD, 2) + inked("-126 382!,-100 375!,-101 396,-116 401", CREAM),
      pivot: [-36, 346],
    }],
  };
}

/** Draw a suspicious, one-eyed robot like a spinning top, with its valves under glass. @type {Model} */
function sentry(design, colour) {
  const [sockets, lips, trim] = [[[18, -8, 27, 25]], [18, 38, 26, 24], trimFor(colour)];
  const valves = [[-22, -76], [2, -88], [26, -74]].map(([x, y]) =>
    inked(box(x - 7, y, x + 7, -40, 7), "#f0a23c", 1.8) + line(`${x} ${y + 9},${x} -50`, RED, 2)
  ).join("");
  const glass = painted("-52 -44!,-44 -86,2 -108,48 -86,56 -44!", "#cfe6dc", valves + gleam("24 -94,40 -78,45 -62"));
  const bands = line("-130 372,0 390,130 372", CREAM, 26) +
    line("-84 378,-66 393!,-46 375!,-24 398!,0 380!,24 398!,46 375!,68 393!,86 376", RED, 5) +
    line("-130 452,0 470,130 452", trim, 26) + rivets("-96 457,0 470,104 456", trim);
  return {
    head: {
      drawing: glass +
        painted(
          "-62 -50!,2 -54,66 -50!,72 10,62 64!,2 72,-58 64!,-68 10",
          CREAM,
          flat("-80 24!,-20 34,-14 80!,-80 80!", colour) + line("-80 62,2 72,80 62", colour, 16) +
            rivets("-50 -36,-54 10,-46 56", STEEL) + screw(-38, 46, 7) + blush(56, 28, 9),
        ) + rod("-62 -50,2 -53,66 -50", GOLD, 6) + bezels(sockets, CREAM, trim) + grille(lips, -2),
      place: [4, 172, 1.04],
      neck: 68,
      box: [-36, -52, 106, 120],
      top: [2, -92, 0.78],
      sockets,
      face: faceOf(eyeballs(design, CREAM, "level", sockets), sockets, maw(lips, "grille"), {
        thick: 10,
        gap: 11,
        slope: 3,
      }),
    },
    body: hose("4 230,4 272", 34, IRON) + rod("-84 288,88 288", STEEL, 11) +
      moved(
        0,
        -28,
        painted(
          "-48 300!,4 294,54 300!,64 364,104 466!,4 482,-96 466!,-58 364",
          colour,
          bands + gauge(6, 336, 18) + patch(-44, 424, STEEL) + lamps(4, 430) + gleam("46 330,50 354"),
          [14, -2],
        ),
      ) +
      painted(box(-46, 260, 54, 278, 9), GOLD, rivets("-32 269,48 269", GOLD), [4, -3]),
    hips: 440,
    bib: [6, 294, 416, 52],
    shoulders: [-86, 90, 288],
    arm: hoseArm(design, colour, trim, 70),
    leg: painted(oval(0, 470, 35), IRON) + inked(oval(0, 470, 22), CREAM) +
      line("-20 470,20 470;0 450,0 490;-14 456,14 484;14 456,-14 484", RED, 3) + screw(0, 470, 8),
    stance: 56,
  };
}

/** Draw a round, dozy robot with a funnel on its head and springs for legs. @type {Model} */
function tinker(design, colour) {
  const [sockets, trim] = [[[-4, -12, 14, 16], [34, -13, 12, 15]], trimFor(colour)];
  const skull = painted(
    "-50 -48!,54 -48!,62 0,52 44,6 62,-40 46,-56 0",
    STEEL,
    blush(-20, 20) + creases("-42 14,-26 42,-2 56", STEEL),
  ) + screw(-46, 8, 9);
  const funnel =
    painted("-66 10!,-14 -42!,-16 -66!,-32 -78!,-22 -90!,6 -72!,12 -42!,66 4!,0 6", trim, gleam("12 -28,38 -6", 4)) +
    rod("-66 10,0 5,66 4", GOLD, 5);
  const belly = painted(
    oval(2, 318, 94, 88),
    colour,
    creases("-100 332,2 352,100 332", colour) + rivets("-84 346,2 361,96 342", colour) + gleam("52 266,72 292") +
      patch(-46, 300) + dent(30, 382, colour),
    [13, -5],
  );
  return {
    head: {
      drawing: skull + (design.is("hat") || design.is("crown") ? "" : moved(2, -55, funnel)) +
        line("2 37,10 41,24 42,36 37", INK, 3.2),
      nose: rod("20 10,50 12,68 2", GOLD, 13) + inked(oval(71, 0, 5, 8), IRON, 2),
      place: [8, 184, 1],
      neck: 58,
      box: [-48, -46, 114, 106],
      top: [2, -50, 1],
      sockets,
      face: faceOf(eyeballs(design, STEEL, "sleepy", sockets), sockets, maw([19, 34, 22, 20], "buck", STEEL), {
        thick: 5,
        gap: 6,
        slope: -4,
      }),
    },
    body: belly + inked(box(-8, 276, 46, 332, 14), CREAM) + gauge(19, 304, 15) + rod("-24 240,8 246,42 240", trim, 8),
    hips: 396,
    bib: [12, 272, 396, 56],
    shoulders: [-76, 78, 276],
    arm: hoseArm(design, colour, trim, 92, 13),
    leg: rod("0 392,14 414!,-14 422!,14 432!,-14 442!,14 452!,-14 462!,8 474", STEEL, 5) + boot(trim, 56),
    stance: 38,
  };
}

/** Draw a nervous robot with binoculars for eyes, a long neck and a bird's legs. @type {Model} */
function lookout(design, colour) {
  const [sockets, lips, trim] = [[[-8, -16, 20, 21], [48, -18, 16, 18]], [20, 28, 25, 24], trimFor(colour)];
  const barrels = painted("-14 -46!,-68 -36!,-74 -14,-68 6!,-14 14!", colour, line("-54 -50,-58 -14,-54 20", trim, 9));
  const chin = painted("-34 0!,62 0!,58 44,20 58,-26 48", colour, screw(-20, 32, 6));
  const hull = painted(
    "-92 318!,-40 292,30 290,72 322,70 376,20 406,-46 398,-82 364",
    colour,
    line("-100 366,0 384,90 360", CREAM, 14) + creases("-62 326,-58 348;-48 322,-44 350;-34 320,-30 352", colour, 4) +
      lamps(-6, 340) + gleam("30 302,54 318"),
    [10, -5],
  );
  return {
    head: {
      drawing: chin + barrels + bezels(sockets, light(colour), STEEL) + grille(lips, -4),
      aerial: rod("-20 4,-26 -30", STEEL, 3) + painted("-54 -40!,-34 -22,-6 -30,0 -56!", CREAM, "", [3, -3]) +
        rod("-27 -46,-32 -62", STEEL, 2) + dot(-32, -63, 5, RED),
      place: [22, 142, 1.08],
      neck: 50,
      box: [-38, -50, 112, 108],
      top: [-4, -42, 0.85],
      sockets,
      face: faceOf(eyeballs(design, light(colour), "wide", sockets), sockets, maw(lips, "grille"), {
        gap: 10,
        slope: -6,
      }),
    },
    body: rod("30 186,-12 244!,14 298", STEEL, 12) + rod("8 190,-34 236,-14 296", RED, 2) + ball(-12, 244, 14, trim) +
      hull +
      rod("-8 292,34 292", trim, 8),
    hips: 390,
    bib: [6, 320, 410, 44],
    shoulders: [-70, 58, 330],
    arm: hoseArm(design, colour, trim, 66, 11),
    leg: rod("0 388,-24 442!,2 490", STEEL, 9) + ball(-24, 442, 11, trim) +
      painted("-24 505!,-8 486,10 484,48 505!,18 499!,4 505!,-6 499!", GOLD, "", [2, -3]),
    stance: 30,
  };
}

export const TOY_ROBOTS = [clockwork, television, sentry, tinker, lookout];
