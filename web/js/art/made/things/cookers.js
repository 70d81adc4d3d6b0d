/**
 * Draw the things that cook.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import {
  blend,
  CREAM,
  curly,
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
  flame,
  flank,
  flex,
  ICE,
  IRON,
  knob,
  MUSTARD,
  RED,
  SKY,
  slab,
  steam,
  STEEL,
  vents,
} from "theater/art/made/things/parts.js";

const [CRUST, COPPER, EMBER] = ["#a8622c", "#c8743c", "#e2662c"];

/** A worn-out cooker, with dials for eyes and a loaf in her glowing door. @type {Drawer} */
export function oven(design) {
  const { paint, trim } = coloursOf(design, ["#eadfc2", SKY, "#e6d098"]);
  const [panel, dial] = [light(paint, 0.72), blend(paint, "#8a6a8c", 0.4)];
  const loaf = painted(
    "212 394!,208 374,228 359,280 358,302 373,298 394!",
    CRUST,
    line("232 376,241 365;252 376,261 364;272 377,281 366", BUTTER, 4),
    [3, -4],
  );
  const glow = flat(oval(254, 378, 80, 54), "#f29a38") + flat(oval(255, 382, 62, 40), "#fbc755") +
    flat(oval(255, 384, 50, 30), "#fff0a8") +
    loaf + line("160 396,330 396", "#7a2f22", 4) + gleam("300 340,314 356;310 337,317 345", 4);
  const towel = painted(
    "150 306!,190 306!,192 350,196 388!,170 392,148 387!,152 348",
    CREAM,
    line("146 370,198 370;146 379,198 379", trim, 4) + line("167 312,168 362", dark(CREAM, 0.3), 2),
    [5, 0],
  );
  const body = painted(
    slab(96, 250, 342, 448, 14, -2),
    paint,
    flank("136 240!,138 450!", paint) + vents(106, 398, 3, paint) + line("138 426,344 426", dark(paint, 0.6)) +
      line("218 437,266 437", IRON, 5),
  ) +
    inked(slab(148, 302, 334, 419, 10), light(paint, 0.3)) + inked(slab(162, 324, 327, 411, 17), IRON) +
    painted(slab(168, 330, 321, 405, 13), EMBER, glow) +
    rod("150 312,242 314,332 311", GOLD, 6) + towel;
  const soot = flat("306 294!,314 276,324 280,330 260,340 266,350 244!,350 296!", INK, 0.22);
  const ring = each(
    [168, 290],
    (x) =>
      rod(`${x - 30} 128,${x - 30} 116,${x - 18} 115;${x + 30} 128,${x + 30} 116,${x + 18} 115`, IRON, 2.5) +
      inked(slab(x - 20, 119, x + 20, 132, 4), IRON),
  );
  const hob = each([-13, 13, 0], (x) => flame(290 + x, 120, x ? 0.7 : 1, "#6fa8d8")) + ring +
    painted(slab(84, 126, 354, 146, 7), IRON, gleam("146 132,250 132", 2.5), [3, -3]);
  const head = painted(
    slab(92, 122, 347, 294, 14, 3),
    paint,
    flank("134 110!,135 300!", paint) + vents(103, 168, 4, paint) + soot +
      inked("134 110!,350 110!,350 231!,244 235,135 232!", panel) + gleam("148 248,148 268;148 278,148 281"),
  ) +
    moved(0, -12, hob) + knob(154, 202, 11, IRON) + knob(333, 200, 9, IRON) + inked(oval(154, 168, 5), "#f0603c", 2);
  const pan = design.pick("pan", [
    rod("130 84,68 66", "#5a3a30", 9) +
    painted("124 72!,212 72!,208 106,198 116!,138 116!,128 106", COPPER, gleam("196 84,194 104", 4)) +
    inked(curly("150 72,206 70,204 86,190 84,184 98,172 82", 15), CREAM, 2) +
    moved(
      166,
      68,
      inked(oval(0, -21, 7, 6), IRON) + painted("-48 2!,-28 -13,28 -13,48 2!", COPPER, "", [4, -3]),
      "rotate(-9)",
    ),
    rod("128 70,112 74,128 88;208 70,224 74,208 88", IRON, 3) + moved(152, 54, steam(0, 0), "scale(0.46)") +
    rod("184 60,202 26", "#c89a5c", 6) + painted(
      slab(126, 54, 210, 116, 9),
      trim,
      each([146, 170, 194], (x) => dot(x, 88, 6, CREAM)),
    ) + inked(slab(120, 50, 216, 61, 4), CREAM),
  ]);
  const scale = inked(oval(0, 0, 27), dial, 2) +
    around([105, 130, 155, 180, 205, 230, 255], line("0 -28,0 -32", IRON, 2.2));
  return {
    body,
    head: { drawing: head, pivot: [220, 284] },
    face: {
      place: [243, 194, 1.12],
      skin: dial,
      eyes: "sleepy",
      brows: "woeful",
      lips: "glum",
      shape: "apart",
      mouth: [3, 47, 84, 36],
      under: moved(-28, 0, scale) + moved(30, -1, scale),
      nose: knob(4, 26, 14, RED),
      gullet: flat(oval(0, 0, 33, 11), EMBER) + flat(oval(0, 0, 20, 6), "#fbc755"),
      chin: paint,
    },
    limbs: {
      shoulders: [[116, 310], [340, 304]],
      hips: [168, 276, 436],
      hands: "mitt",
      shoes: "slipper",
      akimbo: true,
    },
    trim,
    hat: [176, 106, -7],
    topping: { drawing: moved(0, -12, pan), pivot: [168, 104] },
    dangles: [flex(114, 440)],
    stiff: 0.45,
  };
}

/** A smug young microwave, all legs, with a quiff of popcorn. @type {Drawer} */
export function microwave(design) {
  const { paint, trim } = coloursOf(design, ["#d9803a", "#e6bd4c", "#b48cb0"]);
  const keys = times(
    9,
    (i) =>
      inked(
        slab(299 + i % 3 * 15, 222 + Math.floor(i / 3) * 16, 310 + i % 3 * 15, 233 + Math.floor(i / 3) * 16, 3),
        i === 8 ? RED : CREAM,
        1.6,
      ),
  );
  const timer = inked(slab(296, 184, 342, 210, 4), "#2c3a34") +
    line(
      "303 191,312 191,312 203,303 203,303 191;326 191,335 191,335 203," +
        "326 203,326 191;319 194,319 194.5;319 200,319 200.5",
      "#9fe08a",
      2.4,
    );
  const corn = each(
    [[176, 150], [236, 148], [206, 144], [190, 122], [226, 118], [262, 128], [252, 102], [284, 108], [298, 74]],
    ([x, y], at) =>
      moved(
        x,
        y,
        painted(
          "-4 -8!,4 -20,18 -16,16 -2!,22 10,10 20,0 12!,-14 18,-22 4,-16 -8",
          CREAM,
          flat(oval(-10, 12, 14, 9), BUTTER) + line("-4 -8,0 0,8 2", CRUST, 2),
          [3, -3],
        ),
        `rotate(${at * 77}) scale(${at > 7 ? 0.7 : 1.05})`,
      ),
  );
  const noodles = rod("236 112,292 62;240 118,302 76", "#c89a5c", 3) +
    inked(curly("170 126,182 106,222 100,254 122", 17), BUTTER) +
    painted("158 122!,266 122!,254 150,236 170!,188 170!,170 150", trim, line("160 136,266 136", CREAM, 5));
  return {
    body: each([112, 322], (x) => inked(slab(x - 13, 330, x + 13, 354, 5), IRON)) +
      painted(
        slab(84, 164, 354, 344, 14, -3),
        paint,
        flank("118 160!,120 350!", paint) + vents(91, 186, 4, paint) + line("290 166,289 344", dark(paint, 0.6)),
      ) +
      inked(slab(127, 175, 281, 333, 16), IRON) +
      painted(
        slab(134, 182, 274, 326, 12),
        BUTTER,
        inked(oval(204, 322, 58, 12), ICE, 2) + gleam("146 210,160 192;146 224,148 221", 4),
        [5, 4],
      ) + timer + keys + knob(319, 300, 15, trim),
    face: {
      place: [207, 232, 1.2],
      skin: BUTTER,
      shape: "narrow",
      eyes: "level",
      brows: "arch",
      lips: "grin",
      mouth: [1, 38, 76, 34],
      nose: inked("2 12,14 16,22 26,10 30,0 27", "#f0b060"),
    },
    limbs: {
      shoulders: [[100, 246], [350, 272]],
      hips: [184, 256, 334],
      hands: "glove",
      shoes: "trainer",
      thick: 13,
      akimbo: true,
    },
    trim,
    hat: [220, 162, 7],
    topping: { drawing: design.pick("dinner", [corn, noodles]), pivot: [214, 166] },
  };
}

/** An eager toaster, whose toast stands up like ears. @type {Drawer} */
export function toaster(design) {
  const { paint, trim } = coloursOf(design, ["#d9604a", STEEL]);
  const crumb = design.pick("toast", ["#efc983", "#e0ac64"]);
  const slice = "-38 30!,-38 -52!,-48 -66,-36 -88,0 -92,36 -88,48 -66,38 -52!,38 30!";
  /** @type {(x: number, y: number, tilt: number, spread: string) => string} */
  const toast = (x, y, tilt, spread) =>
    moved(
      x,
      y,
      inked(slice, CRUST, 3) + moved(2, -3, flat(slice, crumb), "scale(0.82 0.88)") +
        flat(oval(2, -42, 20, 26), CRUST, 0.3) + spread,
      `rotate(${tilt})`,
    );
  const shell = "100 392!,96 300,106 226,150 194,230 188,304 196,338 230,346 300,344 392!";
  return {
    body: rod("100 262,74 262", STEEL, 5) + painted(slab(56, 250, 88, 272, 7), trim, "", [3, -3]) +
      painted(
        shell,
        paint,
        flank("176 186!,146 240,140 400!", paint) + line("120 246,117 318", INK, 6) +
          gleam("304 214,324 238,329 272;330 286,330 292", 7) + line("160 199,230 191,304 201", light(paint, 0.6), 7) +
          line("142 366,346 366;142 375,346 375", dark(paint, 0.4), 2.4),
      ) +
      painted(slab(88, 384, 352, 410, 9), trim, gleam("150 392,300 392", 3), [4, -4]),
    face: {
      place: [246, 268, 1.36],
      skin: paint,
      shape: "tall",
      eyes: "wide",
      brows: "raised",
      lips: "buck",
      rosy: true,
      pencil: "fine",
      mouth: [1, 37, 72, 31],
      nose: knob(4, 24, 10, MUSTARD),
    },
    limbs: {
      shoulders: [[114, 338], [340, 326]],
      hips: [182, 262, 400],
      hands: "glove",
      shoes: "trainer",
      striped: true,
    },
    trim,
    hat: [170, 194, -20],
    dangles: [
      { drawing: toast(182, 196, -13, ""), pivot: [184, 204] },
      { drawing: toast(270, 180, 9, inked(slab(-12, -58, 16, -34, 5), "#fbe48a", 2)), pivot: [268, 200] },
    ],
  };
}
