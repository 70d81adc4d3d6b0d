/**
 * Draw the fridge, and the things that come out for tea.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import {
  blend,
  CREAM,
  curly,
  dark,
  dot,
  flat,
  GOLD,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
} from "theater/art/made/brush.js";
import {
  coloursOf,
  each,
  flame,
  flank,
  flower,
  gleam,
  ICE,
  IRON,
  MINT,
  MOSS,
  MUSTARD,
  RED,
  rod,
  ROSE,
  SKY,
  slab,
  star,
  steam,
  STEEL,
  TEAL,
  times,
} from "theater/art/made/things/parts.js";

const CHINA = "#f6eedc";

/** A tall, chilly fridge in a muffler, with icicles on its nose. @type {Drawer} */
export function fridge(design) {
  const { paint, trim } = coloursOf(design, [MINT, "#f0e8d4", SKY]);
  const drawing = moved(
    252,
    352,
    inked("-30 -34!,30 -34!,30 36!,-30 36!", "#fffaf0", 2) +
      line("-16 24,-16 2;14 24,14 2;-22 4,-1 -14;-1 -14,20 4;-4 24,-4 12;-4 12,4 12;4 12,4 24", RED, 2.6) +
      line("-25 27,25 26", MOSS, 3.4) + dot(18, -20, 6, GOLD) + inked(oval(0, -34, 6), TEAL, 2),
    "rotate(7)",
  );
  const stripes = times(9, (i) => line(`${128 + i * 25} 230,${124 + i * 25} 290`, CREAM, 7));
  const milk =
    painted("172 84!,172 44,182 30,182 16!,202 16!,202 30,212 44,212 84!", "#fffaf0", line("168 58,216 58", SKY, 14), [
      5,
      0,
    ]) + inked(slab(179, 10, 205, 19, 3), RED, 2) +
    painted("228 84!,228 58!,282 44!,288 84!", "#eec552", dot(246, 66, 5, MUSTARD) + dot(272, 60, 6, MUSTARD), [4, -2]);
  const fruit = painted(oval(200, 46, 17), RED) + painted(oval(232, 40, 18), "#8fae54") +
    rod("240 56,264 42,272 20", "#eec552", 11) + painted("170 54!,278 54!,262 76,246 86!,202 86!,186 76", trim);
  return {
    body: painted(
      slab(118, 220, 322, 462, 14),
      paint,
      flank("156 210!,156 470!", paint) + line("156 436,324 436", dark(paint, 0.6)) +
        times(8, (i) => line(`${182 + i * 16} 444,${182 + i * 16} 454`, dark(paint, 0.7), 3.4)),
    ) +
      rod("176 292,174 330,176 368", "#e8ecea", 8) + drawing + star(204, 406, 13, MUSTARD) +
      inked(oval(296, 410, 9), ROSE, 2),
    head: {
      drawing: painted(
        "118 258!,117 150,128 98,170 78,250 76,304 92,321 140,322 258!",
        paint,
        flank("190 70!,160 112,156 270!", paint) + gleam("286 98,304 116,308 136") +
          inked(
            "110 60!,330 60!,330 110!,306 104!,300 120!,292 98!,270 94!,264 108!,256 93!,196 93!," +
              "188 110!,180 97!,164 102!,156 132!,146 108!,136 116!,130 140!,110 120!",
            ICE,
            2,
          ),
      ) + rod("174 186,174 224", "#e8ecea", 8) +
        painted("110 246,160 250,240 256,326 246,330 266,244 280,160 276,110 268", trim, stripes, [3, -4]),
      pivot: [220, 256],
    },
    face: {
      place: [250, 148, 1.16],
      skin: paint,
      shape: "narrow",
      eyes: "level",
      brows: "flat",
      lips: "flat",
      mouth: [-3, 50, 64, 33],
      nose: inked("22 28!,32 26!,29 52!", ICE, 1.8) +
        painted("0 6,14 12,36 19,32 32,6 33,-5 23", "#7fa8d0", gleam("14 20,21 23", 3), [3, -3]),
    },
    limbs: { shoulders: [[134, 300], [318, 298]], hips: [180, 264, 450], hands: "mitt", shoes: "boot" },
    trim,
    hat: [222, 80, -5],
    topping: { drawing: design.pick("larder", [milk, fruit]), pivot: [222, 82] },
    dangles: [{
      drawing: moved(
        124,
        258,
        rod("-62 12,-76 14;-60 22,-74 26;-56 32,-68 38", CREAM, 2) +
          painted("10 -12!,-30 -8,-66 4!,-54 38!,-24 20,10 14!", trim, line("-20 -14,-12 24;-44 -8,-34 32", CREAM, 7)),
      ),
      pivot: [124, 258],
      on: "head",
    }],
    stiff: 0.4,
  };
}

/** A kettle that is always near the boil, with its spout for a nose. @type {Drawer} */
export function kettle(design) {
  const { paint, trim } = coloursOf(design, ["#dd8a4c", "#6fa8a8", "#e6bd4c"]);
  const spots = design.pick("spots", [true, false])
    ? each([[122, 300], [150, 246], [146, 346], [108, 356]], ([x, y]) => flat(oval(x, y, 10), CREAM))
    : gleam("152 240,130 276,122 316;121 330,121 336", 7);
  const spout = painted(
    "226 296,252 282,282 286,302 262,316 226,340 200!,364 218!,346 246,336 292,302 326,250 330,228 318",
    light(paint, 0.12),
    gleam("290 296,312 270,324 238", 4),
    [3, -7],
  ) +
    moved(352, 209, inked(oval(0, 0, 18, 7), IRON), "rotate(36)");
  const handle = rod("132 240,114 168,144 108,206 88,262 108,286 166,272 236", STEEL, 6) +
    rod("156 101,206 87,252 101", trim, 20) + gleam("174 90,206 83,228 86", 3);
  const lid = painted(oval(204, 160, 14), trim, "", [4, -3]) +
    painted("146 206!,170 178,204 169,240 178,264 206!,204 212", STEEL, gleam("222 182,240 192", 4));
  const foot = line("80 412,210 422,340 412", IRON, 20) +
    times(7, (i) => inked(oval(124 + i * 29, 402 - Math.abs(i - 3) * 1.4, 3.2), GOLD, 1.4));
  return {
    body: handle +
      painted(
        "100 418!,86 372,94 300,122 234,164 204,204 198,248 204,290 234,320 300,330 372,318 418!,210 428",
        paint,
        spots + foot,
        [12, -3],
      ),
    snout: steam(354, 206) + spout,
    face: {
      place: [224, 262, 1.2],
      skin: paint,
      shape: "odd",
      eyes: "stern",
      brows: "cross",
      lips: "glum",
      mouth: [-2, 68, 76, 36],
    },
    limbs: { shoulders: [[104, 318], [322, 346]], hips: [172, 252, 416], hands: "glove", shoes: "boot", akimbo: true },
    trim,
    hat: [204, 202, -4],
    topping: { drawing: lid, pivot: [204, 204], inFront: true },
  };
}

/** A genteel teacup, who wears her saucer as a skirt and her spoon as a plume. @type {Drawer} */
export function cup(design) {
  const { paint, trim } = coloursOf(design, [CHINA, SKY, ROSE]);
  const pattern = design.pick("pattern", [
    each([[158, 240, 17], [188, 286, 11]], ([x, y, size]) => flower(x, y, size, trim)),
    each([[150, 240], [172, 276], [150, 296], [184, 322]], ([x, y]) => flat(oval(x, y, 8), trim)),
  ]);
  const spoon = rod("196 180,158 104", STEEL, 7) +
    moved(150, 88, painted(oval(0, 0, 15, 24), STEEL, gleam("3 -12,6 2", 3), [4, -2]), "rotate(-26)");
  return {
    body: painted("170 384!,282 384!,272 414!,180 414!", dark(paint, 0.1)) +
      painted(
        "92 366!,226 350,354 366!,318 394,226 406,130 394",
        paint,
        line("100 378,160 393,226 397,292 393,348 377", trim, 5),
        [4, -6],
      ) +
      inked(oval(224, 365, 131, 15), light(paint, 0.3)) + inked(slab(128, 342, 152, 366, 4), "#fffaf0", 2) +
      rod("136 214,100 196,76 222,88 270,122 298,156 306", paint, 13) +
      painted("190 346!,266 346!,278 368!,228 374,178 368!", paint, line("170 366,228 371,284 366", GOLD, 5)) +
      painted(
        "118 172!,342 172!,334 250,308 318,268 352,192 352,152 318,126 250",
        paint,
        pattern + line("116 190,170 203,230 206,290 203,344 190", trim, 7),
        [12, -3],
      ) +
      inked(oval(230, 172, 113, 20), GOLD) +
      painted(oval(230, 172, 105, 15), CHINA, flat(oval(230, 179, 100, 14), "#a8693f") + gleam("246 177,286 174", 2.5)),
    face: {
      place: [252, 252, 1.14],
      skin: paint,
      eyes: "sleepy",
      brows: "arch",
      lips: "smirk",
      mouth: [-4, 44, 56, 34],
      nose: painted("2 12,18 16,42 6!,36 24,16 34,0 29", blend(paint, ROSE, 0.55), "", [2, -3]),
    },
    limbs: {
      shoulders: [[158, 308], [318, 294]],
      hips: [194, 258, 402],
      hands: "glove",
      shoes: "heel",
      thick: 10,
      colour: dark(trim),
    },
    trim,
    hat: [226, 162, -6],
    topping: { drawing: steam(258, 172), pivot: [258, 172], inFront: true },
    dangles: [{ drawing: spoon, pivot: [196, 176] }],
  };
}

/** A birthday cake that is delighted with itself, with a cherry for a nose. @type {Drawer} */
export function cake(design) {
  const { paint, trim } = coloursOf(design, [ROSE, "#a8704c", MINT]);
  const sponge = light(paint, 0.3);
  const candles = each(
    design.pick("candles", [[192, 224, 256], [224], [204, 244]]),
    (x) =>
      flame(x, 68, 1) + painted(
        slab(x - 7, 70, x + 7, 134, 3),
        CREAM,
        times(4, (i) => line(`${x - 9} ${86 + i * 14},${x + 9} ${78 + i * 14}`, trim, 5)),
        [3, 0],
      ),
  );
  const icing = "112 214,130 190,224 184,318 190,336 214,336 246,324 250,318 224,300 216,282 220,262 211,230 216," +
    "200 212,186 222,180 244,166 244,160 226,148 230,144 268,128 270,124 242,113 240";
  return {
    body: painted("196 384!,252 384!,250 408,280 428!,168 428!,198 408", STEEL) +
      inked(curly("96 372,352 372,344 392,224 398,104 392", 19), "#fffaf0", 2) +
      painted(slab(88, 362, 360, 380, 7), STEEL, "", [4, -4]),
    head: {
      drawing: painted(slab(160, 130, 288, 200, 10), paint, line("156 176,224 181,292 176", RED, 6)) +
        painted(
          "156 140,170 122,224 118,278 122,292 140,288 160,276 148,260 150," +
            "252 164,240 150,214 149,204 166,192 150,174 148,162 162",
          CREAM,
          "",
          [3, -4],
        ) +
        painted(slab(116, 196, 332, 366, 12, 2), sponge, "", [16, 0]) +
        painted(
          icing,
          CREAM,
          each(
            [[140, 206], [176, 200], [212, 198], [250, 199], [292, 202], [320, 214]],
            ([x, y], at) => line(`${x} ${y},${x + 6} ${y + (at % 2 ? 4 : -4)}`, [RED, TEAL, GOLD][at % 3], 3.4),
          ),
          [3, -4],
        ) +
        times(10, (i) => painted(oval(122 + i * 22.6, 362, 12, 10), CREAM, "", [2, -3])),
      pivot: [224, 366],
    },
    face: {
      place: [246, 266, 1.1],
      skin: sponge,
      shape: "apart",
      eyes: "wide",
      brows: "raised",
      lips: "smile",
      mouth: [2, 39, 84, 36],
      hair: "#6b4226",
      nose: painted(oval(4, 21, 13), "#c42f3a", gleam("7 19,11 22", 3), [3, -3]),
    },
    limbs: {
      shoulders: [[122, 312], [330, 312]],
      hips: [192, 256, 418],
      hands: "glove",
      shoes: "slipper",
      striped: true,
      thick: 11,
      colour: dark(paint, 0.15),
    },
    trim,
    hat: [224, 122, -6],
    topping: { drawing: candles, pivot: [224, 130] },
    stiff: 0.4,
  };
}
