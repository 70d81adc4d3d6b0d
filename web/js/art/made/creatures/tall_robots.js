/**
 * Draw the tall robots.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import {
  CREAM,
  creases,
  dark,
  dot,
  each,
  flat,
  gleam,
  GOLD,
  INK,
  inked,
  line,
  moved,
  oval,
  painted,
  rod,
} from "theater/art/made/brush.js";
import { eyeballs, faceOf, maw } from "theater/art/made/creatures/features.js";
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
  RED,
  rivets,
  screw,
  STEEL,
  trimFor,
} from "theater/art/made/creatures/tin.js";
import { blush } from "theater/art/made/face.js";

/** Draw a tall, superior robot with a head like a coffee pot, and a tie. @type {Model} */
export function manager(design, colour) {
  const [sockets, lips, trim] = [[[-3, -22, 15, 16], [37, -23, 12, 15]], [20, 36, 25, 30], trimFor(colour)];
  const skull = painted(
    "-54 -66!,2 -72,58 -66!,52 0,46 62!,4 69,-38 62!,-46 0",
    colour,
    flat("-60 -70!,-34 -70!,-24 70!,-60 70!", dark(colour, 0.2)) + gleam("-27 -56,-22 8", 6) + blush(-8, 14, 11) +
      dent(-38, -44, dark(colour, 0.2)),
  );
  const jaw =
    painted("-42 26!,-14 30,-6 44!,52 42!,54 66!,8 76,-36 66!", colour, rivets("-24 60,8 67,48 61", colour, 14), [
      8,
      -3,
    ]) + screw(-31, 38, 7);
  const lid = painted("-58 -64!,-40 -84,4 -92,46 -84,62 -64!,2 -62", trim, gleam("14 -83,38 -77", 4)) +
    rod("-58 -64,2 -63,62 -64", GOLD, 5);
  const ear = painted(box(-66, -30, -44, 8), trim, "", [4, -2]) + painted(box(-76, -20, -64, -2, 4), GOLD, "", [2, -2]);
  const shirt = flat("-22 220!,46 220!,14 330!", CREAM) +
    creases("-22 224,-20 262!,-8 264!,14 330!,38 264!,48 260!,46 224", colour, 2.8);
  const pens = rod("-44 280,-46 260", RED, 3) + rod("-35 280,-34 264", GOLD, 3) +
    inked(box(-52, 276, -26, 300, 4), trim, 2);
  const tie =
    painted("7 246!,21 246!,28 300!,15 320!,1 300!", RED, line("0 272,28 258;0 290,30 276;0 308,30 294", GOLD, 3.4), [
      3,
      0,
    ]) + inked("3 232!,25 232!,20 248!,8 248!", RED) +
    inked("-14 220!,14 232!,-4 246!", CREAM, 2) + inked("40 220!,14 232!,32 246!", CREAM, 2);
  const chest = painted(
    "-66 232!,0 222,70 232!,60 286,38 340!,4 346,-32 340!,-56 286",
    colour,
    shirt + gleam("54 268,40 316") + rivets("-26 332,4 338,36 332", colour, 14),
    [11, -3],
  );
  return {
    head: {
      drawing: ear + skull + jaw + lid + bezels(sockets, colour) + grille(lips, -4),
      nose: painted("17 -6!,86 16!,20 21!,14 8", GOLD, gleam("28 3,60 12", 3), [0, -5]),
      aerial: rod("0 0,0 -18!,9 -23!,-7 -30!,2 -35!,2 -42", STEEL, 3) + ball(2, -47, 9, RED),
      place: [8, 142, 0.98],
      neck: 68,
      box: [-46, -62, 112, 136],
      top: [2, -78, 0.92],
      sockets,
      face: faceOf(eyeballs(design, colour, "sleepy", sockets), sockets, maw(lips, "grille"), { gap: 12, slope: 4 }),
    },
    body: hose("10 196,10 232", 22) + hose("3 310,3 332", 38, IRON) +
      painted("-36 326!,4 322,42 326!,38 346,4 356,-32 346", trim, screw(8, 339, 6)) +
      moved(0, 49, chest + pens + tie, "scale(1 0.78)"),
    hips: 340,
    bib: [8, 256, 366, 44],
    shoulders: [-64, 66, 242],
    arm: hoseArm(design, colour, trim, 118, 13),
    leg: rod("0 342,3 408", STEEL, 13) +
      painted("-7 408!,13 408!,16 478!,-14 478!", colour, gleam("7 442,8 466", 3), [5, 0]) +
      ball(3, 408, 13, trim) + boot(IRON, 54) + inked("-19 470!,15 470!,24 486!,-21 490!", CREAM, 2) +
      dot(-6, 480, 2.4, INK),
    stance: 24,
  };
}

/** Draw a gangling, inquisitive robot, with a lamp for a head and a drainpipe on stilts for the rest. @type {Model} */
export function lamplighter(design, colour) {
  const [sockets, trim, glow] = [[[6, -12, 14, 17], [44, -13, 12, 16]], trimFor(colour), "#fbe7a4"];
  const shade = painted(box(-92, -22, -54, 18), STEEL, creases("-80 -24,-80 20;-70 -24,-70 20", STEEL), [0, -5]) +
    painted(
      "14 -70!,-30 -58,-60 -30,-64 22,-30 56,14 68!",
      colour,
      gleam("-44 -30,-26 -46") + rivets("-52 -14,-52 24", colour, 13) + dent(-36, 30, colour),
      [2, -9],
    );
  const bulb = painted(oval(24, -1, 57, 69), trim) +
    painted(oval(27, -1, 47, 59), glow, blush(-4, 20, 10) + blush(60, 17, 8) + gleam("40 -50,52 -42", 4), [4, -2]);
  const pipe = painted(
    "-34 240!,-2 234,30 240!,26 340!,-2 345,-30 340!",
    colour,
    gleam("16 262,15 300", 4) + rivets("-20 262,-19 322", colour, 14) + gauge(2, 276, 10),
    [9, 0],
  );
  const collars = each(
    [232, 324],
    (y) => painted(box(-39, y, 35, y + 20, 5), trim, rivets(`-26 ${y + 10},30 ${y + 10}`, trim), [5, -2]),
  );
  const tap = rod("24 306,44 306,47 318", GOLD, 6) + rod("38 304,38 294;31 293,45 293", RED, 2);
  return {
    head: {
      drawing: shade + bulb + line("12 27,27 33,42 26", INK, 3.2),
      aerial: rod("-30 8,-38 -8", STEEL, 4) + ball(-41, -14, 9, RED),
      place: [34, 126, 0.98],
      neck: 16,
      box: [-22, -54, 102, 116],
      top: [4, -62, 0.8],
      sockets,
      face: faceOf(eyeballs(design, glow, "wide", sockets), sockets, maw([27, 24, 20, 22], "buck", glow), {
        thick: 5,
        slope: -3,
      }),
    },
    body: hose("-2 236,-14 208,-62 186,-76 148,-40 124", 16) + tap + pipe + collars,
    hips: 338,
    bib: [0, 258, 360, 32],
    shoulders: [-42, 40, 256],
    arm: hoseArm(design, colour, trim, 132, 10),
    leg: rod("0 338,12 412!,2 490", STEEL, 6) + rod("4 366,11 404", colour, 12) + ball(12, 414, 11, trim) +
      painted("-22 505!,-14 488,4 482,24 489,34 505!", colour, line("-30 503,40 503", IRON, 7), [4, -2]),
    stance: 26,
  };
}
