/**
 * Draw the things that nobody made: a plant, a rock and the moon.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import {
  CREAM,
  curly,
  dark,
  dot,
  each,
  flat,
  GOLD,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
  star,
} from "theater/art/made/brush.js";
import { blush } from "theater/art/made/face.js";
import { coloursOf, flower, MOSS, NAVY, RED, ROSE } from "theater/art/made/things/parts.js";

const LEAF = "#5f9450";

/** A temperamental pot plant, with a great head of leaves, one of them wilting. @type {Drawer} */
export function plant(design) {
  const { paint, trim } = coloursOf(design, ["#d07c50", "#dc9460", "#c87058"]);
  const blade = design.pick("leaf", [
    "0 0!,-20 -14,-26 -46,-14 -80,8 -110!,20 -74,26 -42,18 -12",
    "0 -6!,-20 4,-40 -14,-36 -48,-14 -74,6 -98!,18 -72,38 -46,40 -14,20 4",
  ]);
  /** @type {(turn: number, stalk: number, green: string) => string} */
  const leaf = (turn, stalk, green) =>
    moved(
      224 + turn * 0.4,
      250,
      rod(`0 0,3 ${-stalk / 2},0 ${-stalk - 4}`, green, 4) +
        moved(
          0,
          -stalk,
          painted(
            blade,
            green,
            line("0 0,2 -44,3 -86;1 -18,-16 -36;1 -18,18 -36;2 -46,-10 -62;2 -46,13 -62", light(green, 0.4), 2),
          ),
          `rotate(${turn * 0.5}) scale(0.8)`,
        ),
      `rotate(${turn})`,
    );
  const wilted = rod("190 250,140 226,104 228,90 248", "#b0a04c", 4) +
    moved(90, 244, painted(blade, "#c4b050", line("0 0,3 -86", dark("#c4b050", 0.4), 2)), "rotate(192) scale(0.62)");
  const pivot = [224, 250];
  return {
    body: painted(
      "134 270!,316 270!,306 350,290 428!,226 434,162 428!,146 350",
      paint,
      flat("120 270!,330 270!,330 292!,226 298,120 292!", dark(paint, 0.3)) +
        line("168 430,176 406,168 396,174 380", dark(paint, 0.7), 2),
      [13, 0],
    ) +
      inked(curly("138 244,180 234,270 234,312 244,226 256", 20), "#5a3a30") +
      painted(
        "120 242!,226 248,330 242!,326 280!,226 287,124 280!",
        light(paint, 0.12),
        line(
          "134 270,150 256,166 272,182 258,198 274,214 259,230 274,246 259,262 273,278 257,294 271,310 255",
          CREAM,
          3.4,
        ),
      ),
    face: {
      place: [234, 330, 1.16],
      skin: paint,
      eyes: "sleepy",
      brows: "woeful",
      lips: "glum",
      mouth: [-2, 44, 62, 34],
      hair: "#3f6b4f",
      rosy: true,
      nose: inked("2 14,14 17,24 27,15 35,0 32", light(paint, 0.25)),
    },
    limbs: {
      shoulders: [[144, 316], [310, 316]],
      hips: [194, 256, 420],
      hands: "bare",
      shoes: "boot",
      colour: LEAF,
      thick: 10,
      akimbo: true,
    },
    trim,
    hat: [228, 238, -5],
    dangles: [
      { drawing: leaf(-27, 118, dark(LEAF, 0.2)) + leaf(27, 112, dark(LEAF, 0.2)) + leaf(-1, 136, LEAF), pivot },
      { drawing: wilted, pivot: [190, 246] },
      {
        drawing: leaf(-44, 48, light(LEAF, 0.15)) + leaf(50, 44, light(LEAF, 0.15)) +
          rod("226 250,236 214,234 186", LEAF, 4) +
          flower(234, 184, 30, design.pick("flower", [ROSE, CREAM, "#e6bd4c"])),
        pivot,
      },
    ],
  };
}

/** An unimpressed boulder, with moss for hair and a daisy growing in it. @type {Drawer} */
export function rock(design) {
  const { paint, trim } = coloursOf(design, ["#a09ca0", "#b8a080", "#8a9aa4"]);
  const facets = flat("60 200!,170 150!,152 246!,168 340!,140 450!,60 450!", dark(paint, 0.2)) +
    flat("168 410!,290 416!,360 370!,360 460!,130 460!", dark(paint, 0.28)) +
    flat("268 140!,330 190!,350 290!,318 240!,300 196!", light(paint, 0.25)) +
    line(
      "170 160,152 246;152 246,168 340;168 340,150 420;152 246,100 262;354 330,326 344;" +
        "326 344,330 366;330 366,312 384;112 392,128 376;128 376,122 356",
      dark(paint, 0.65),
      2.4,
    ) +
    each([[186, 380], [198, 392], [130, 226], [318, 300], [180, 396]], ([x, y]) => dot(x, y, 2.8, dark(paint, 0.45))) +
    flat(curly(oval(132, 416, 15, 10), 9), "#cfc078");
  const sprout = design.pick("sprout", [
    rod("220 150,214 112,228 80", MOSS, 3) + inked("215 120!,198 102,182 104!,196 120", MOSS, 2) +
    flower(230, 74, 25, CREAM),
    painted("208 150!,212 104!,230 104!,234 150!", CREAM) +
    painted(
      "180 110!,194 80,222 70,250 82,262 110!",
      RED,
      each([[204, 94], [228, 84], [244, 100]], ([x, y]) => dot(x, y, 5.5, CREAM)),
    ),
  ]);
  return {
    body: painted(
      "134 184!,190 140!,266 142!,322 188!,334 250!,356 300!,350 392!," +
        "314 444!,210 450!,118 440!,86 380!,92 296!,108 250!",
      paint,
      facets,
      [6, -3],
    ) +
      painted(curly("124 192,150 158,190 134,262 136,284 160,240 168,196 172,166 196,138 212", 19), MOSS, "", [3, -5]),
    face: {
      place: [246, 250, 1.42],
      skin: paint,
      eyes: "level",
      brows: "flat",
      lips: "flat",
      shape: "beady",
      mouth: [0, 60, 84, 36],
      hair: dark(MOSS, 0.1),
      pencil: "fluffy",
      nose: painted(
        "-4 4!,10 4!,30 36!,18 46!,-8 44!,-12 34!",
        light(paint, 0.14),
        line("8 8,12 36;12 36,28 37", dark(paint, 0.4), 1.6),
        [4, -4],
      ),
    },
    limbs: {
      shoulders: [[108, 318], [346, 318]],
      hips: [176, 268, 436],
      hands: "bare",
      shoes: "boot",
      colour: dark(paint, 0.1),
      thick: 15,
    },
    trim,
    hat: [224, 138, -3],
    topping: { drawing: sprout, pivot: [220, 146] },
    stiff: 0.4,
  };
}

/** A drowsy crescent moon, up to its chin in a cloud and dangling a star. @type {Drawer} */
export function moon(design) {
  const { paint, trim } = coloursOf(design, ["#f3d878", "#e8e6d4"]);
  const cloud = design.pick("cloud", ["#dfe4ee", "#b4b4d4"]);
  const craters = each(
    [[122, 206, 12], [144, 296, 15], [160, 122, 9], [116, 250, 6], [196, 334, 8]],
    ([x, y, size]) => painted(oval(x, y, size), dark(paint, 0.1), "", [3, 3]),
  );
  const crescent =
    "318 58!,280 86,266 124,276 156,274 192!,300 214,322 236,308 252,278 252!,288 268!,270 279!,288 292!," +
    "290 306,322 312,364 290!,322 350,234 376,150 350,100 284,88 200,122 116,200 62,264 50";
  return {
    body: painted(
      curly("128 372,170 346,280 346,322 376,300 418,226 430,146 418", 44),
      cloud,
      line("166 398,180 384,198 392,190 404;250 408,266 394,284 402", dark(cloud, 0.35), 2.4),
      [6, -8],
    ),
    head: {
      drawing: painted(crescent, paint, craters + line("282 240,290 236,298 242", dark(paint, 0.6)), [12, -4]),
      pivot: [222, 362],
    },
    face: {
      place: [228, 182, 1.4],
      shape: "tall",
      pencil: "fine",
      skin: paint,
      eyes: "sleepy",
      brows: "raised",
      lips: "smirk",
      mouth: [7, 64, 58, 34],
      under: blush(-34, 44, 16),
      hair: "#8a5a34",
    },
    limbs: {
      shoulders: [[132, 372], [316, 372]],
      hips: [186, 260, 416],
      hands: "glove",
      shoes: "curled",
      colour: NAVY,
      striped: true,
      thick: 11,
    },
    trim,
    hat: [170, 92, -30],
    dangles: [{ drawing: line("316 60,330 112", INK, 2.2) + star(332, 128, 22, GOLD), pivot: [316, 60], on: "head" }],
    stiff: 0.7,
  };
}
