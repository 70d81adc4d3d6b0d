/**
 * Draw the things that come out for tea.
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
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
  spots,
  times,
} from "theater/art/made/brush.js";
import { BUTTER, coloursOf, flame, flower, RED, ROSE, slab, STEEL, TEAL } from "theater/art/made/things/parts.js";

const [CHINA, JAM] = ["#f6eedc", "#c42f3a"];

/** A genteel teacup, who wears her saucer as a skirt and her spoon as a plume. @type {Drawer} */
export function cup(design) {
  const { paint, trim } = coloursOf(design, [CHINA, "#c4d8ec", "#f0c4c0"]);
  const pattern = design.pick("pattern", [
    flower(146, 226, 16, trim) + flower(160, 262, 9, GOLD),
    spots([[138, 218, 8], [160, 240, 8], [142, 260, 8]], trim),
  ]);
  const spoon = rod("186 156,150 92", STEEL, 7) +
    moved(141, 76, painted(oval(0, 0, 15, 24), STEEL, gleam("3 -12,6 2", 3), [4, -2]), "rotate(-28)");
  const vapour = line(
    "244 140,232 116,246 92,240 66,224 62,222 74;278 140,288 120,278 102,288 84,300 88",
    "#e4e4e8",
    4.5,
  );
  return {
    body: painted("180 394!,276 394!,268 420!,188 420!", dark(trim)) +
      painted(
        "112 376!,228 362,344 376!,312 402,228 413,144 402",
        trim,
        times(9, (i) => dot(148 + i * 20, 403 - (i - 4) ** 2 * 0.55, 3.4, CREAM)),
        [4, -6],
      ) +
      inked(oval(228, 375, 118, 15), GOLD) + flat(oval(228, 375, 108, 10), light(trim, 0.3)) +
      rod("126 190,92 164,64 184,70 230,102 256,136 262", paint, 14) + line("92 164,64 184,68 222", GOLD, 4) +
      painted("192 352!,266 352!,278 376!,228 382,180 376!", paint, line("170 374,228 379,284 374", GOLD, 5)) +
      painted(
        "106 148!,352 148!,344 240,320 316,272 358,188 358,140 316,114 240",
        paint,
        pattern + line("104 158,166 171,230 174,294 171,354 158", trim, 14) +
          times(12, (i) => dot(120 + i * 20, 175 - (i - 5.5) ** 2 * 0.42, 2.6, CREAM)) +
          inked(curly("130 330,180 344,230 348,280 344,330 328,300 380,160 380", 20), trim, 2),
        [12, -3],
      ) +
      inked(oval(229, 148, 124, 20), GOLD) +
      painted(oval(229, 148, 116, 15), CHINA, flat(oval(229, 155, 110, 14), "#a8693f") + gleam("246 153,286 150", 2.5)),
    face: {
      place: [246, 248, 1.4],
      skin: paint,
      eyes: "level",
      brows: "arch",
      pencil: "fine",
      lips: "smirk",
      rosy: true,
      mouth: [-8, 38, 60, 26],
      nose: painted("2 12,16 16,36 10!,32 23,15 31,0 27", blend(paint, ROSE, 0.55), "", [2, -3]),
    },
    limbs: {
      shoulders: [[132, 288], [330, 282]],
      hips: [198, 258, 408],
      hands: "glove",
      shoes: "heel",
      thick: 11,
      colour: dark(trim),
      dainty: true,
    },
    trim,
    hat: [226, 138, -6],
    topping: { drawing: vapour, pivot: [258, 148], inFront: true },
    dangles: [{ drawing: spoon, pivot: [186, 152] }],
  };
}

/** A birthday cake that is delighted with itself, though a slice has gone. Its nose is a cherry. @type {Drawer} */
export function cake(design) {
  const { paint, trim } = coloursOf(design, ["#e88c9c", "#9a5f40", "#e27c94"]);
  const coat = light(paint, 0.16);
  const candles = each(
    design.pick("candles", [[176, 204, 232], [186, 222], [168, 192, 216, 240]]),
    (x) =>
      flame(x, 52, 1) + painted(
        slab(x - 7, 54, x + 7, 116, 3),
        CREAM,
        times(4, (i) => line(`${x - 9} ${70 + i * 14},${x + 9} ${62 + i * 14}`, trim, 5)),
        [3, 0],
      ),
  );
  /**
   * Draw a cut face, with its jam and cream running from one edge to the other.
   * @type {(from: number[], to: number[], crumb: string) => string}
   */
  const cut = ([x, y], [toX, toY], crumb) =>
    painted(
      `${x} ${y}!,${toX} ${toY}!,${toX} ${toY + 160}!,${x} ${y + 160}!`,
      crumb,
      each([3, 54, 108], (down) => line(`${x} ${y + down},${toX} ${toY + down}`, CREAM, 16)) +
        each([62, 116], (down) => line(`${x} ${y + down},${toX} ${toY + down}`, JAM, 9)),
      [0, 0],
    );
  const icing = "166 196!,150 176!,224 168,322 174,346 196,346 236,334 240,328 208,306 200," +
    "286 203,262 196,232 200,204 198,192 210,188 236,176 238,168 222";
  const sprinkles = each(
    [[184, 190], [212, 188], [250, 187], [292, 188], [322, 190], [338, 214]],
    ([x, y], at) => line(`${x} ${y},${x + 6} ${y + (at % 2 ? 4 : -4)}`, [RED, TEAL, GOLD][at % 3], 3.4),
  );
  return {
    body: painted("196 384!,252 384!,250 408,280 428!,168 428!,198 408", STEEL) +
      inked(curly("90 372,358 372,350 392,224 398,98 392", 19), "#fffaf0", 2) +
      painted(slab(82, 358, 366, 380, 7), STEEL, "", [4, -4]),
    head: {
      drawing: inked("100 198!,112 178,170 166,240 168!,150 200!", CREAM) +
        cut([100, 198], [148, 184], BUTTER) + cut([148, 184], [170, 204], dark(BUTTER, 0.2)) +
        painted(slab(152, 112, 286, 178, 10), coat, line("148 158,220 163,290 158", JAM, 7)) +
        painted(
          "148 122,162 104,220 100,276 104,290 122,286 142,274 130,258 132," +
            "250 146,238 132,210 131,200 148,188 132,170 130,156 144",
          CREAM,
          "",
          [3, -4],
        ) +
        painted(oval(268, 96, 12), JAM, gleam("270 91,274 95", 3), [3, -3]) +
        painted("168 190!,334 184,342 210,342 350,332 366!,168 366!", coat, "", [8, 0]) +
        painted(icing, CREAM, sprinkles, [3, -4]) +
        times(8, (i) => painted(oval(178 + i * 22.6, 364, 12, 10), CREAM, "", [2, -3])) +
        each([[112, 364], [130, 361], [146, 366]], ([x, y]) => inked(oval(x, y, 3.5), BUTTER, 1.4)),
      pivot: [224, 366],
    },
    face: {
      place: [258, 260, 1.24],
      skin: coat,
      eyes: "wide",
      brows: "raised",
      pencil: "fluffy",
      lips: "smile",
      rosy: true,
      mouth: [0, 40, 78, 32],
      hair: CREAM,
      nose: painted(oval(3, 22, 12), JAM, gleam("6 19,10 22", 3), [3, -3]),
    },
    limbs: {
      shoulders: [[108, 334], [340, 326]],
      hips: [192, 256, 418],
      hands: "glove",
      shoes: "slipper",
      striped: true,
      thick: 12,
      colour: dark(paint, 0.15),
    },
    trim,
    hat: [220, 104, -6],
    topping: { drawing: candles, pivot: [220, 112] },
    stiff: 0.4,
  };
}
