/**
 * Draw the fridge and the kettle.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import {
  CREAM,
  dark,
  dot,
  gleam,
  GOLD,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
  spots,
  star,
  times,
} from "theater/art/made/brush.js";
import {
  coloursOf,
  flank,
  ICE,
  IRON,
  MINT,
  MOSS,
  MUSTARD,
  RED,
  ROSE,
  SKY,
  slab,
  steam,
  STEEL,
  TEAL,
} from "theater/art/made/things/parts.js";

/** A tall, chilly fridge in a muffler, with icicles on its nose. @type {Drawer} */
export function fridge(design) {
  const { paint, trim } = coloursOf(design, [MINT, "#f0e8d4", "#b4d4d8"]);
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
  const { paint, trim } = coloursOf(design, ["#c8743c", "#6fa8a8", "#8f9cc8"]);
  const enamel = design.pick("spots", [true, false])
    ? spots([[122, 300, 10], [150, 246, 10], [146, 346, 10], [108, 356, 10]], CREAM)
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
        enamel + foot,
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
      rosy: true,
      mouth: [-2, 68, 76, 36],
    },
    limbs: { shoulders: [[104, 318], [322, 346]], hips: [172, 252, 416], hands: "glove", shoes: "boot", akimbo: true },
    trim,
    hat: [204, 202, -4],
    topping: { drawing: lid, pivot: [204, 204], inFront: true },
  };
}
