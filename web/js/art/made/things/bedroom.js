/**
 * Draw the things that are found by a bed.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import { CREAM, dark, dot, flat, GOLD, INK, inked, light, line, moved, oval, painted } from "theater/art/made/brush.js";
import {
  around,
  BUTTER,
  coloursOf,
  each,
  flank,
  flex,
  flower,
  gleam,
  IRON,
  NAVY,
  RED,
  rod,
  SKY,
  slab,
  STEEL,
  TEAL,
  times,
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
    "176 92,160 180,132 250;194 94,184 130;180 226,174 256;276 94,280 112;314 224,322 250",
    dark(shade, 0.3),
    2,
  );
  return {
    body: rod("224 240,224 306", GOLD, 12) + painted("180 428!,268 428!,284 452!,164 452!", GOLD, "", [5, -4]) +
      painted(
        "202 296!,246 296!,250 314,286 340,292 380,256 432!,192 432!,156 380,162 340,198 314",
        paint,
        line("150 346,224 358,298 346;170 410,224 418,280 410", GOLD, 4) + flower(232, 386, 20, CREAM) +
          gleam("268 364,270 384"),
        [11, -3],
      ) + inked(slab(194, 290, 254, 302, 5), GOLD),
    head: {
      drawing: rod("226 90,226 72", GOLD, 4) + inked(oval(226, 66, 9), GOLD) + fringe +
        painted(
          "166 88!,226 84,288 88!,306 168,346 242!,290 256,226 260,162 256,106 242!,148 168",
          shade,
          pleats + line("160 93,226 91,294 93", trim, 14) + line("104 238,162 252,226 256,290 252,348 238", trim, 12),
          [13, 0],
        ),
      pivot: [224, 262],
    },
    face: {
      place: [236, 154, 1.2],
      skin: shade,
      shape: "tall",
      eyes: "wide",
      brows: "raised",
      lips: "grin",
      mouth: [3, 45, 72, 33],
      hair: "#8a5a34",
      nose: inked("2 13!,10 11!,14 18,24 26,19 38,5 38,0 28,3 20", "#fffbe0") +
        line("8 23,9 31,12 27,16 30", "#e08a30", 1.8),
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
    hat: [226, 84, -6],
    dangles: [{
      drawing: times(7, (i) => inked(oval(312, 262 + i * 7, 3), GOLD, 1.4)) +
        inked("312 306!,320 324,312 329,304 324", GOLD, 2),
      pivot: [312, 254],
      on: "head",
    }, flex(170, 444)],
    stiff: 0.8,
  };
}

/** A fretful alarm clock, whose hands are its moustache. @type {Drawer} */
export function clock(design) {
  const { paint, trim } = coloursOf(design, [RED, TEAL, "#d99a2b"]);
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
  return {
    body: painted("114 112!,252 44!,290 380!,150 428!", dark(paint, 0.2)) + leaves +
      painted(
        "112 110!,148 122!,318 116!,313 430!,150 436!,114 424!,104 340,103 190",
        paint,
        flank("148 100!,150 440!", paint) + bands +
          line("166 138,302 134;302 134,298 414;298 414,167 419;167 419,166 138", GOLD, 2.6),
      ) + corners +
      inked(slab(184, 342, 282, 396, 8), CREAM) +
      line("198 360,208 354,214 362,224 354,232 362,244 354,252 361,268 356", INK, 3) +
      line("208 378,258 377", dark(CREAM, 0.6), 2.6),
    face: {
      place: [234, 204, 1.28],
      skin: paint,
      shape: "beady",
      eyes: "level",
      brows: "arch",
      lips: "glum",
      mouth: [-1, 56, 66, 38],
      hair: CREAM,
      nose: painted("0 8,14 10,34 26,38 44!,20 39,2 38,-3 26", light(paint, 0.22), "", [3, -4]),
    },
    limbs: {
      shoulders: [[122, 270], [316, 286]],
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

/** The odd sock: darned, forlorn, and still wearing its peg. @type {Drawer} */
export function sock(design) {
  const { paint, trim } = coloursOf(design, ["#e6bd4c", SKY, "#e8dcc4"]);
  const knit = design.pick("knit", [
    each([310, 338], (y) => line(`110 ${y},190 ${y + 8},290 ${y - 4}`, trim, 14)) +
    line("274 340,230 380,208 440;298 350,262 388,246 450", trim, 14),
    each(
      [[150, 316], [194, 322], [238, 318], [216, 380], [260, 392]],
      ([x, y]) => flat(`${x} ${y - 26}!,${x + 21} ${y}!,${x} ${y + 26}!,${x - 21} ${y}!`, trim),
    ),
  ]);
  const darn = times(
    4,
    (i) => line(`${134 + i * 8} 380,${138 + i * 8} 410;128 ${386 + i * 7},166 ${383 + i * 7}`, CREAM, 2.2),
  );
  const stitches = times(5, (i) => moved(144 + i % 2 * 9, 166 + i * 22, line("0 0,4 6,8 0", dark(paint, 0.4), 1.8)));
  const peg = moved(
    160,
    98,
    painted("-13 -64!,-3 -64!,0 -30!,3 -64!,13 -64!,10 26!,-10 26!", "#d8a868", line("0 -20,0 26", INK, 2), [3, 0]) +
      rod("-11 -18,11 -18", STEEL, 3),
    "rotate(-18)",
  );
  return {
    body: painted(
      "128 128!,284 128!,286 210,272 296,284 342,330 366,354 402,334 438," +
        "270 444,200 434,142 426,116 390,128 330,122 290,130 230",
      paint,
      knit + stitches + inked(oval(126, 402, 52, 50), trim) + darn + inked(oval(352, 406, 46, 60), trim) +
        inked(oval(332, 398, 10, 12), INK),
      [11, -4],
    ) +
      painted(
        "120 92!,200 98,286 86!,290 132!,204 142,122 136!",
        CREAM,
        line("116 116,202 122,292 111", trim, 10) +
          times(11, (i) => line(`${132 + i * 15} 86,${133 + i * 15} 144`, dark(CREAM, 0.35), 1.8)),
      ),
    face: {
      place: [220, 196, 1.18],
      skin: paint,
      shape: "tall",
      eyes: "wide",
      brows: "woeful",
      lips: "wobble",
      mouth: [-2, 46, 60, 34],
      nose: inked(oval(6, 28, 12), NAVY) +
        each([[2, 24], [10, 24], [2, 32], [10, 32]], ([x, y]) => dot(x, y, 1.8, CREAM)),
    },
    limbs: {
      shoulders: [[134, 272], [274, 270]],
      hips: [184, 260, 424],
      hands: "bare",
      shoes: "slipper",
      colour: light(paint, 0.2),
      thick: 10,
    },
    trim,
    hat: [206, 94, -3],
    topping: { drawing: peg, pivot: [162, 104], inFront: true },
    dangles: [{
      drawing: rod("284 128,304 134,316 152,306 164,300 152,322 148,330 176", CREAM, 1.5),
      pivot: [284, 128],
    }],
    stiff: 0.8,
  };
}
