/**
 * Draw the hair and the whiskers of the present day, round the middle of a head that faces right.
 *
 * @typedef {object} Hairdo
 * @property {string} [behind] What is behind the face.
 * @property {string} over What is in front of it. It keeps clear of the brows.
 * @property {string} [crest] What stands so high behind it that a hat hides it.
 * @property {string} [tail] What sways, from the back of the head.
 * @property {boolean} [hidesEar]
 */
import {
  creases,
  curly,
  dark,
  each,
  gleam,
  GOLD,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
  times,
} from "theater/art/made/brush.js";

/**
 * Draw a mass of hair, with the light on these strands.
 * @type {(outline: string, colour: string, strands?: string) => string}
 */
const locks = (outline, colour, strands) =>
  painted(outline, colour, strands ? line(strands, light(colour, 0.34), 2.6) : "", [5, 3]);

/**
 * Draw a mass of curls, with the light on those at these places.
 * @type {(outline: string, colour: string, places: number[][], step?: number) => string}
 */
const curls = (outline, colour, places, step = 19) =>
  painted(
    curly(outline, step),
    colour,
    each(places, ([x, y]) =>
      moved(x, y, line("-6 3,-3 -4,4 -4,6 2", colour > "#d0" ? dark(colour) : light(colour, 0.3), 2.2))),
    [4, 3],
  );

/** Draw hair that is drawn back from a parting. @param {string} colour */
const swept = (colour) =>
  locks(
    "-52 12!,-66 -26,-48 -66,2 -80,44 -68,60 -28!,46 -49,24 -63!,-4 -54,-34 -41,-42 -8",
    colour,
    "-56 -28,-36 -58,6 -72;-44 -38,-22 -56,4 -63;34 -68,48 -56",
  );

/** Draw the short hair that shows under a hat. @param {string} colour */
export const sideburn = (colour) => locks("-52 8!,-64 -24,-54 -58!,20 -62!,-26 -44,-35 -24,-35 6!", colour);

/** @type {Record<string, (colour: string, ribbon: string) => Hairdo>} */
export const HAIRDOS = {
  parted: (colour) => ({
    over: locks(
      "-52 10!,-66 -30,-54 -62,-30 -72!,6 -88,46 -80,66 -58,58 -36!,42 -52,8 -52,-22 -58!,-36 -32,-36 6!",
      colour,
      "-22 -66,8 -78,44 -70;6 -64,34 -64,54 -52;-54 -22,-48 -50",
    ),
  }),
  receding: (colour) => ({
    over: locks(
      "-52 10!,-66 -26,-54 -60,-14 -76,22 -74,42 -60!,22 -54!,2 -62,-22 -56,-34 -32,-36 6!",
      colour,
      "-54 -20,-44 -54,-14 -69,16 -67",
    ),
  }),
  curly: (colour) => ({
    behind: curls("-54 22,-72 -18,-60 -52,-20 -40", colour, [[-62, -26]]),
    over: curls("-48 -10,-62 -48,-36 -80,14 -88,50 -72,54 -54,16 -58,-24 -52,-40 -30", colour, [
      [-44, -54],
      [-20, -72],
      [8, -76],
      [36, -70],
    ]),
  }),
  fringe: (colour) => ({
    behind: curls("-52 26,-72 0,-66 -34,-40 -40,-30 10", colour, [[-62, -22]], 16),
    over: gleam("14 -55,28 -51", 6) +
      line(
        "-50 -36,-30 -68,6 -74,34 -62;-46 -36,-24 -60,8 -66,24 -60;-52 -38,-42 -70,-16 -84",
        dark(colour, 0.1),
        3.4,
      ) +
      locks("-54 4!,-58 -24,-46 -42!,-36 -22,-37 6!", colour),
  }),
  wild: (colour) => ({
    behind: locks(
      "-40 32!,-66 40,-88 30!,-72 22!,-96 14,-108 -8!,-84 -6!,-102 -28,-100 -58!,-80 -42!,-80 -68,-60 -92!,-56 -70,-36 -56!,36 -54!,58 -66,66 -84!,76 -62,70 -46!,90 -50!,82 -28,50 -12!",
      colour,
    ) +
      creases("-58 16,-76 12,-90 4;-56 -12,-78 -20,-90 -36;-52 -36,-66 -52,-68 -68;54 -36,64 -48,68 -62", colour, 1.8),
    over: gleam("10 -57,26 -53", 6) + line("-6 -64,-12 -82,-2 -90;6 -66,10 -82,22 -84", colour, 4),
  }),
  spiky: (colour) => ({
    over: locks(
      "-52 10!,-62 -12,-78 -22!,-64 -32,-78 -60!,-54 -60,-50 -90!,-26 -76,-2 -102!,8 -80,44 -94!,42 -72,74 -64!,56 -52,58 -36!,38 -52!,26 -44!,10 -56!,-10 -45!,-20 -54!,-35 -30,-36 4!",
      colour,
      "-46 -46,-42 -68;-18 -62,-6 -82;16 -66,30 -78",
    ),
  }),
  quiff: (colour) => ({
    over: locks(
      "-52 10!,-64 -32,-44 -68,-4 -84,34 -104,70 -102!,62 -92,78 -82!,60 -58,30 -52,-16 -54!,-34 -34,-36 12!",
      colour,
      "-48 -40,-20 -68,24 -84,50 -96;4 -62,36 -70,60 -80",
    ),
  }),
  bowl: (colour) => ({
    behind: locks("-40 44!,-58 36,-78 40!,-68 20,-76 -20,-40 -40", colour),
    over: locks(
      "-54 4!,-70 -30,-52 -68,-22 -80!,-30 -96!,-6 -84!,34 -80,62 -58,72 -34!,52 -46!,48 -40!,26 -54!,22 -46!,-4 -56!,-14 -45!,-26 -48!,-36 -26,-38 4!",
      colour,
      "-54 -30,-44 -58,-22 -70;4 -74,30 -68,48 -56",
    ),
  }),
  bob: (colour) => ({
    behind: locks("0 -78,48 -66,70 -24,76 18,60 48!,30 30,-20 54,-50 56,-78 36,-80 -14,-54 -62", dark(colour, 0.14)),
    over: locks(
      "-28 46!,-58 44,-76 14,-72 -34,-42 -72,6 -82,48 -68,64 -28!,44 -46,28 -60!,2 -50,-28 -38,-40 -4,-40 26",
      colour,
      "-60 24,-62 -20,-40 -56,0 -72;-46 -30,-24 -52,8 -62;38 -66,52 -50",
    ),
    hidesEar: true,
  }),
  long: (colour) => ({
    behind: locks(
      "0 -78,48 -66,68 -24,70 12,78 40,62 60!,40 30,-22 44,-34 72,-62 92,-92 86,-106 66!,-86 62,-88 34,-76 4,-76 -30,-50 -66",
      colour,
      "-84 76,-68 60,-72 30;-60 78,-50 56",
    ),
    over: locks(
      "-42 52!,-62 30,-64 0,-68 -34,-42 -72,6 -82,48 -68,64 -24!,40 -44,18 -62!,-6 -46,-32 -32,-38 0,-46 26",
      colour,
      "-54 14,-56 -26,-34 -56,2 -70;32 -66,50 -50",
    ),
    hidesEar: true,
  }),
  bun: (colour, ribbon) => ({
    crest: rod("-82 -70,-12 -112", GOLD, 3) +
      locks("-56 -54,-70 -82,-52 -104,-22 -100,-12 -70", colour, "-56 -76,-48 -92,-32 -90;-44 -72,-36 -82") +
      rod("-56 -60,-38 -72,-18 -78", ribbon, 7),
    over: swept(colour) + line("-36 -24,-33 4,-38 20,-32 30", colour, 3),
  }),
  topknot: (colour, ribbon) => ({
    tail: locks(
      "-42 -62,-58 -92,-90 -92,-110 -56,-102 -10,-118 26!,-86 12,-74 -24,-70 -54",
      colour,
      "-64 -80,-88 -76,-96 -44,-92 -6",
    ) + inked(oval(-52, -68, 10, 13), ribbon),
    over: swept(colour),
  }),
  braid: (colour, ribbon) => ({
    tail: locks("-84 92!,-100 116!,-88 113!,-84 124!,-76 112!,-66 116!,-74 92!", colour) +
      times(
        6,
        (i) =>
          moved(
            -79 + i * i * 0.7 + (i % 2 ? 4 : -4),
            82 - i * 16,
            painted(oval(0, 0, 10 + i * 0.6, 14), colour, line("-2 -6,1 6", light(colour, 0.34)), [3, -2]),
            `rotate(${i % 2 ? 38 : -24})`,
          ),
      ) +
      rod("-87 95,-72 96", ribbon, 6),
    over: swept(colour),
  }),
  bunches: (colour, ribbon) => ({
    behind: each(
      [1, -1],
      (side) =>
        moved(
          0,
          0,
          locks("-52 -44,-70 -66,-98 -56,-108 -22,-100 6!,-92 -10!,-80 0!,-76 -26", colour, "-72 -54,-92 -44,-96 -22") +
            inked(oval(-61, -44, 9, 12), ribbon),
          `scale(${side * 0.96} 1)`,
        ),
    ),
    over: swept(colour),
  }),
  curls: (colour, ribbon) => ({
    crest: curls("-56 36,-88 6,-92 -44,-62 -88,-6 -104,46 -90,74 -52,72 -8,40 10", colour, [
      [-76, -10],
      [-74, -48],
      [-50, -76],
      [-14, -90],
      [24, -86],
      [56, -62],
    ], 23),
    behind: curls("-50 34,-72 6,-66 -44,-30 -40", colour, []),
    over: locks("-52 6!,-60 -34,-34 -66,8 -72,44 -62,58 -32!,36 -50,2 -55,-28 -42,-40 -12", colour) +
      rod("-56 -22,-38 -56,4 -70,44 -60", ribbon, 8),
  }),
  perm: (colour) => ({
    behind: curls("-50 32,-76 10,-78 -36,0 -60,62 -48,66 -12", colour, [[-66, -24], [-64, 18]], 18),
    over: curls("-50 -14,-68 -48,-44 -82,4 -92,46 -80,60 -54,20 -62,-20 -56,-42 -36", colour, [[-52, -52], [-32, -72], [
      -4,
      -78,
    ], [26, -76]], 18),
  }),
};

/** Draw a moustache. @param {string} colour */
const moustache = (colour) =>
  painted(
    "22 22,44 24,58 42!,40 39,22 35!,2 40,-16 44!,-2 26",
    colour,
    line("2 32,12 28;34 29,44 33", light(colour, 0.34), 2),
    [1, -3],
  );

/**
 * For each kind of whiskers, what lies under the mouth and what hangs over it.
 * @type {Record<string, (colour: string, skin: string) => string[]>}
 */
export const BRISTLES = {
  walrus: (colour) => ["", moustache(colour)],
  handlebar: (
    colour,
  ) => [
    "",
    painted(
      "24 24!,4 23,-14 28,-24 22,-20 12!,-34 20,-28 38,-4 41,24 33!,52 40,76 34,80 16,68 10!,70 22,60 27,44 22",
      colour,
      line("-14 34,6 30;42 29,58 33", light(colour, 0.34), 2),
      [1, -3],
    ),
  ],
  beard: (colour, skin) => [
    painted(
      curly("-44 4,-34 4,-22 30,20 30,56 22,64 20,68 52,52 84,18 96,-22 84,-48 50", 17),
      colour,
      line("-32 44,-26 62;-10 68,-4 80;18 74,20 86;44 66,42 76;56 46,55 56", light(colour, 0.34), 2.6),
      [5, -3],
    ) +
    inked("-4 36,20 30,42 36,41 58,18 65,-3 58", skin, 2),
    moustache(colour),
  ],
};
