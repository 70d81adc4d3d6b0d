/**
 * Draw the things that are found by a bed.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import {
  CREAM,
  dark,
  dot,
  each,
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
  times,
} from "theater/art/made/brush.js";
import {
  around,
  BUTTER,
  coloursOf,
  flank,
  flex,
  flower,
  IRON,
  NAVY,
  RED,
  slab,
  STEEL,
  TEAL,
} from "theater/art/made/things/parts.js";

/** A bright table lamp, whose face is on its fringed shade. @type {Drawer} */
export function lamp(design) {
  const { paint, trim } = coloursOf(design, [TEAL, "#b8604a", "#7c5a90"]);
  const shade = design.colour ? light(paint, 0.6) : BUTTER;
  const fringe = design.pick("fringe", [
    times(
      11,
      (i) =>
        moved(116 + i * 22, 256 - (i - 5) ** 2 * 0.5, line("0 -6,0 10", INK, 2.4) + inked(oval(0, 14, 7), trim, 2)),
    ),
    times(17, (i) => moved(114 + i * 14, 256 - (i - 8) ** 2 * 0.2, inked("-5 -6!,5 -6!,7 22!,-7 22!", GOLD, 1.8))),
  ]);
  const pleats = line(
    "170 72,154 164,132 236;176 206,170 242;310 204,320 236",
    dark(shade, 0.3),
    2,
  );
  return {
    body:
      painted(oval(224, 264, 40, 36), "#fffbe0", line("214 290,214 276,224 282,234 276,234 290", "#e08a30"), [0, 0]) +
      painted("180 428!,268 428!,284 452!,164 452!", GOLD, "", [5, -4]) +
      painted(
        "202 296!,246 296!,250 314,286 340,292 380,256 432!,192 432!,156 380,162 340,198 314",
        paint,
        line("150 346,224 358,298 346;170 410,224 418,280 410", GOLD, 4) + flower(232, 386, 20, CREAM) +
          gleam("268 364,270 384"),
        [11, -3],
      ) + inked(slab(194, 290, 254, 302, 5), GOLD),
    head: {
      drawing: rod("226 70,226 52", GOLD, 4) + inked(oval(226, 46, 9), GOLD) + moved(0, -14, fringe) +
        painted(
          "160 68!,226 64,294 68!,312 154,346 228!,290 242,226 246,162 242,106 228!,142 154",
          shade,
          pleats + line("154 73,226 71,300 73", trim, 14) + line("104 224,162 238,226 242,290 238,348 224", trim, 12),
          [13, 0],
        ),
      pivot: [224, 262],
    },
    face: {
      place: [232, 142, 1.4],
      skin: shade,
      eyes: "sleepy",
      brows: "raised",
      pencil: "fine",
      lips: "smile",
      painted: true,
      mouth: [3, 41, 52, 24],
      hair: "#6b4226",
      nose: line("5 20,13 27,6 31", dark(shade, 0.6), 2.4) + dot(31, 41, 1.8, INK),
    },
    limbs: {
      shoulders: [[168, 338], [280, 338]],
      hips: [190, 256, 442],
      hands: "glove",
      shoes: "heel",
      thick: 10,
      colour: GOLD,
      akimbo: true,
    },
    trim,
    glow: [224, 286],
    hat: [226, 66, -6],
    dangles: [{
      drawing: times(7, (i) => inked(oval(312, 254 + i * 8, 3), GOLD, 1.4)) +
        inked("312 306!,320 324,312 329,304 324", GOLD, 2),
      pivot: [312, 246],
      on: "head",
    }, flex(170, 444)],
    stiff: 0.8,
  };
}

/** A fretful alarm clock, whose hands are its moustache. @type {Drawer} */
export function clock(design) {
  const { paint, trim } = coloursOf(design, [RED, NAVY, "#d99a2b"]);
  const metal = design.pick("bells", [GOLD, STEEL]);
  const bell = rod("0 -96,0 -176", IRON, 5) + inked(oval(0, -180, 7), metal) +
    painted("-48 -132!,-38 -160,0 -175,38 -160,48 -132!", metal, gleam("14 -164,30 -153", 4));
  const hand = "0 -4!,30 -3!,36 -9!,60 0!,36 9!,30 3!,0 4!";
  const hours = around([30, 60, 120, 150, 210, 240, 300, 330], line("0 -82,0 -89", IRON, 3)) +
    around([0, 90, 180, 270], line("0 -80,0 -89", RED, 6));
  const key = rod("110 262,76 262", metal, 7) +
    each([246, 278], (y) => rod(`78 262,72 ${y},58 ${y},62 ${(y + 262) / 2},78 262`, metal, 5));
  return {
    body: key + painted(oval(210, 278, 116, 120), dark(paint, 0.25)) +
      painted(oval(228, 278, 116, 120), paint, gleam("290 190,316 218", 5)) + inked(oval(233, 278, 100, 104), metal) +
      painted(oval(234, 278, 93, 97), CREAM, moved(234, 278, hours), [5, 5]),
    face: {
      place: [237, 248, 1.2],
      shape: "odd",
      skin: CREAM,
      eyes: "wide",
      brows: "woeful",
      lips: "wobble",
      pencil: "fine",
      mouth: [0, 50, 58, 34],
      whiskered: true,
      nose: each(
        ["rotate(12) scale(0.85 1)", "rotate(166)"],
        (turn) => moved(3, 29, inked(hand, design.is("old") ? STEEL : IRON, 1.8), turn),
      ) + painted(oval(3, 28, 10), RED, "", [3, -2]),
    },
    limbs: { shoulders: [[108, 316], [336, 312]], hips: [184, 260, 376], hands: "glove", shoes: "brogue" },
    trim,
    hat: [220, 156, 0],
    topping: {
      drawing: rod("220 170,220 124", IRON, 4) + inked(slab(204, 110, 236, 128, 6), metal),
      pivot: [220, 166],
    },
    dangles: [-38, 38].map((turn) => ({
      drawing: moved(220, 264, bell, `rotate(${turn})`),
      pivot: [220 + turn * 1.9, 182],
    })),
  };
}

/** A pompous old volume with gilt corners and a ribbon. @type {Drawer} */
export function book(design) {
  const { paint, trim } = coloursOf(design, ["#b8503f", "#4f8a78", "#6480b0"]);
  const leaves = each(
    [[300, 52, 316], [332, 66, 340], [358, 88, 360], [342, 108, 340]],
    ([x, y, foot], at) =>
      painted(
        `140 124!,190 ${y + 16},${x - 50} ${y + 8},${x} ${y}!,${x - 4} 250,${foot} ${384 + at * 9}!,150 428!`,
        CREAM,
        times(3, (i) => line(`${x - 70} ${y + 20 + i * 9},${x - 14} ${y + 14 + i * 9}`, dark(CREAM, 0.35), 1.8)),
        [-4, 4],
      ),
  );
  const bands = each([152, 168, 382, 398], (y) => line(`104 ${y - 6},126 ${y},150 ${y}`, GOLD, 5));
  const corners = inked("282 118!,320 116!,319 154!,304 134", GOLD, 2) +
    inked("278 432!,314 430!,314 394!,300 414", GOLD, 2);
  const marker = design.pick("marker", [
    painted("196 120!,190 80,166 58,140 62!,150 48!,140 36!,176 36,210 68,218 120!", trim, "", [4, -2]),
    painted(
      "208 120!,190 80,168 44,140 20!,182 28,208 62,212 96",
      CREAM,
      line("210 118,192 66,160 32;194 70,204 62;184 54,172 54", dark(CREAM, 0.5), 2),
    ),
  ]);
  const halfMoons = line(
    "-43 11,-4 11;-43 11,-38 25,-23 30,-8 25,-4 11;8 10,42 10;8 10,12 24,25 29,38 24,42 10;-4 12,2 8,8 11;-43 11,-56 2",
    "#8a5a1c",
    3.2,
  );
  return {
    body: painted("114 112!,252 44!,290 380!,150 428!", dark(paint, 0.2)) + leaves +
      painted(
        "112 110!,148 122!,318 116!,313 430!,150 436!,114 424!,104 340,103 190",
        paint,
        flank("148 100!,150 440!", paint) + bands +
          line("162 170,162 136;162 136,196 135;162 386,162 421;162 421,196 420", GOLD, 3),
      ) + corners +
      inked(oval(233, 250, 79, 108), GOLD) + inked(oval(233, 250, 73, 102), CREAM, 1.6) +
      line("190 382,200 374,206 384,218 374,226 384,238 374,246 383,258 374,274 380;206 399,260 398", GOLD, 3.4),
    face: {
      place: [234, 222, 1.36],
      skin: CREAM,
      eyes: "level",
      brows: "arch",
      pencil: "fluffy",
      lips: "glum",
      mouth: [-1, 52, 60, 30],
      hair: "#a8a0a0",
      nose: painted("0 10,10 14,24 32,20 42,4 42,-5 32", "#eeb494", "", [2, -3]) +
        (design.is("spectacles") ? "" : moved(0, 4, halfMoons)),
    },
    limbs: {
      shoulders: [[122, 270], [318, 306]],
      hips: [186, 258, 424],
      hands: "glove",
      shoes: "curled",
      striped: true,
      akimbo: true,
    },
    trim,
    hat: [226, 92, -9],
    topping: { drawing: moved(-36, 6, marker), pivot: [170, 110] },
  };
}

/** The odd sock: darned, forlorn, and still wearing its peg. It hops on its one foot. @type {Drawer} */
export function sock(design) {
  const { paint, trim } = coloursOf(design, ["#e6bd4c", "#e8946c", "#b8c888"]);
  const knit = design.pick("knit", [
    line("110 330,200 342,290 328;110 366,200 378,290 362", trim, 17),
    each(
      [[146, 346], [188, 354], [230, 352], [270, 342]],
      ([x, y]) => flat(`${x} ${y - 26}!,${x + 21} ${y}!,${x} ${y + 26}!,${x - 21} ${y}!`, trim),
    ),
  ]);
  const darn = times(
    4,
    (i) => line(`${130 + i * 8} 452,${134 + i * 8} 484;124 ${458 + i * 7},164 ${455 + i * 7}`, CREAM, 2.2),
  );
  const stitches = each(
    [[140, 200], [148, 222], [138, 244], [200, 440], [186, 418]],
    ([x, y]) => moved(x, y, line("0 0,4 6,8 0", dark(paint, 0.4), 1.8)),
  );
  const peg = moved(
    262,
    84,
    painted("-13 -60!,-3 -60!,0 -30!,3 -60!,13 -60!,10 26!,-10 26!", "#d8a868", line("0 -20,0 26", INK, 2), [3, 0]) +
      rod("-11 -18,11 -18", STEEL, 3),
    "rotate(20)",
  );
  // It has no legs to stride with, so the loose ends at its heel and toe wag instead.
  const threads = [
    "116 480,90 494,70 484,74 468,86 476,72 496,52 494",
    "384 480,404 494,420 484,414 472,406 482,422 498",
  ]
    .map((thread) => rod(thread, trim, 2));
  const wrinkles = line(
    "128 392,160 402,190 400;262 388,236 398,214 396;270 408,250 418,232 418",
    dark(paint, 0.55),
    2.6,
  );
  return {
    body: painted(
      "132 116!,304 116!,306 200,292 290,270 350,274 376,262 388!,278 402,272 410!,316 420,372 422,402 456,380 498," +
        "300 504,230 498,160 505,112 486,106 442,130 406!,120 392,134 378!,128 330,118 250,120 180",
      paint,
      knit + stitches + wrinkles + line("274 420,256 460,262 506;310 416,294 460,300 506", trim, 15) +
        inked(oval(122, 478, 58, 52), trim) + darn + inked(oval(392, 460, 54, 62), trim) +
        inked(oval(372, 452, 10, 12), INK),
      [11, -4],
    ) +
      painted(
        "306 72!,312 122!,240 130,170 126,140 136,122 172!,74 156!,90 108,136 78,220 76",
        CREAM,
        line("314 98,236 104,156 100,116 122,98 168", trim, 11) +
          times(10, (i) => line(`${164 + i * 15} 70,${168 + i * 15} 134`, dark(CREAM, 0.35), 1.8)) +
          line("140 74,156 130;114 86,144 134;94 104,136 142;80 128,130 156", dark(CREAM, 0.35), 1.8),
      ),
    face: {
      place: [226, 198, 1.62],
      skin: paint,
      shape: "tall",
      eyes: "wide",
      brows: "woeful",
      pencil: "fine",
      lips: "wobble",
      mouth: [-5, 44, 56, 28],
      nose: inked(oval(3, 27, 10), NAVY) +
        each([[0, 24], [6, 24], [0, 30], [6, 30]], ([x, y]) => dot(x, y, 1.5, CREAM)),
    },
    limbs: {
      shoulders: [[126, 280], [290, 282]],
      hips: [116, 384, 480],
      hands: "bare",
      shoes: threads,
      colour: paint,
      thick: 20,
      dainty: true,
    },
    trim,
    hat: [216, 80, -3],
    topping: { drawing: peg, pivot: [260, 90], inFront: true },
    stiff: 0.7,
  };
}
