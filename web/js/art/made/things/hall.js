/**
 * Draw the machines that live in the hall.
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
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  rod,
  times,
} from "theater/art/made/brush.js";
import { around, BUTTER, coloursOf, flank, IRON, slab, STEEL } from "theater/art/made/things/parts.js";

/** A gossip of a telephone, who wears the receiver as hair and talks through the dial. @type {Drawer} */
export function phone(design) {
  const { paint, trim } = coloursOf(design, ["#d45c48", "#e6bd4c", "#e8946c"]);
  const cups = each(
    [-1, 1],
    (side) =>
      moved(
        side * 112,
        40,
        inked(slab(-30, 12, 30, 30, 6), IRON) + painted("-38 20!,-30 -10,0 -26,30 -10,38 20!", paint, "", [5, -3]),
        `rotate(${-side * 16})`,
      ),
  );
  const receiver = painted(
    "-132 22!,-108 -14,-54 -32,54 -32,108 -14,132 22!,88 26!,62 4,-62 4,-88 26!",
    paint,
    gleam("10 -22,58 -20,90 -10"),
    [3, -7],
  ) + cups;
  const coil = times(5, (i) => {
    const [x, y] = [92 - Math.sin(i * 0.7 + 0.3) * 16, 168 + i * 46];
    return `${x} ${y},${x - 6} ${y + 24},${x - 24} ${y + 38},${x - 38} ${y + 24},${x - 24} ${y + 10},${x - 6} ${
      y + 24
    },`;
  });
  const holes = around(
    [45, 72, 99, 126, 153, 180, 207, 234, 261, 288, 315],
    inked(oval(0, -47, 6.5), dark(paint, 0.45), 1.6),
  );
  const dial = inked(oval(0, 0, 59), GOLD) + inked(oval(0, 0, 55), CREAM, 1.4) + holes + rod("30 22,48 40", STEEL, 3) +
    line("-9 12,0 14,9 12", dark(CREAM, 0.5));
  return {
    body: each([178, 268], (x) => rod(`${x} 160,${x} 108;${x - 12} 100,${x} 112,${x + 12} 100`, STEEL, 8)) +
      painted(
        "160 150,226 142,296 150,320 200,334 300,356 416!,92 416!,112 300,132 200",
        paint,
        flank("172 136!,148 260,128 420!", paint) + gleam("322 256,326 280"),
      ) + painted(slab(86, 408, 362, 434, 8), IRON, "", [4, -4]),
    face: {
      place: [238, 220, 1.56],
      skin: paint,
      chin: CREAM,
      eyes: "wide",
      brows: "woeful",
      pencil: "fine",
      lips: "grin",
      mouth: [1, 54, 66, 28],
      under: moved(1, 66, dial, "scale(1 0.9)"),
    },
    limbs: {
      shoulders: [[120, 330], [338, 324]],
      hips: [184, 264, 424],
      hands: "glove",
      shoes: "brogue",
      striped: true,
    },
    trim,
    hat: [224, 72, -4],
    dangles: [{ drawing: rod(`104 146,${coil}88 400,110 414`, dark(paint, 0.15), 4), pivot: [98, 280] }, {
      drawing: moved(224, 94, receiver, `rotate(${design.pick("tilt", [-4, 4])})`),
      pivot: [224, 104],
      inFront: true,
    }],
  };
}

/** Draw a wheel. @type {(x: number, y: number, size: number) => string} */
const wheel = (x, y, size) =>
  inked(oval(x, y, size), IRON) +
  moved(x, y, inked(oval(0, 0, size * 0.58), STEEL) + around([0, 120, 240], dot(0, -size * 0.3, size / 10, IRON)));

/** A greedy upright vacuum cleaner on wheels, with a full bag for a head and its hose for a trunk. @type {Drawer} */
export function vacuum(design) {
  const { paint, trim } = coloursOf(design, ["#8fb4cc", "#a4b884", "#b8a0c8"]);
  const hose = "244 254,280 266,314 258,328 226,336 196,352 180";
  const pleats = "190 118,170 152,150 214;202 120,196 150;216 120,226 148;228 118,256 152;" +
    "198 384,160 350,142 300,146 250;206 386,186 362;216 386,214 368;226 386,244 364;234 384,280 350";
  const check = `<g opacity="0.5">${
    line("110 334,216 350,320 338;110 358,216 372,320 360;140 140,210 134,280 140", CREAM, 9) +
    times(9, (i) => line(`${124 + i * 23} 330,${152 + i * 16} 392`, CREAM, 8))
  }</g>`;
  const patch = moved(
    ...design.pick("patch", /** @type {[number, number][]} */ ([[160, 240], [160, 306]])),
    inked("-15 -14!,15 -14!,15 14!,-15 14!", trim, 2) +
      line("-19 -6,-11 -6;-19 6,-11 6;11 -6,19 -6;11 6,19 6", CREAM, 2),
    "rotate(-12)",
  );
  /** @param {number} x */
  const caster = (x) => wheel(x, 486, 19);
  return {
    body: rod("150 440,104 300,100 200,116 76", STEEL, 10) + rod("116 80,116 48,98 30,72 36", trim, 15) +
      rod("116 88,170 74,204 78,208 96", IRON, 4) +
      rod("216 376,212 420", STEEL, 36) + line("194 398,234 399;192 408,232 409", dark(STEEL, 0.6)) +
      times(10, (i) => rod(`${204 + i * 10} 480,${204 + i * 10.4} 498`, "#c89a5c", 3)) +
      painted(
        "112 474!,116 432,160 412,240 414,320 432,360 456,366 474!",
        trim,
        gleam("226 426,290 438", 4) +
          times(3, (i) => line(`${182 + i * 14} 434,${180 + i * 14} 452`, dark(trim, 0.6), 4)),
      ) +
      inked(slab(106, 466, 372, 481, 6), CREAM) + inked(oval(326, 444, 17, 15), STEEL) +
      painted(oval(329, 444, 11), BUTTER, "", [3, -2]) + wheel(128, 467, 38),
    head: {
      drawing: painted("194 116!,176 94!,196 98!,208 88!,220 98!,242 92!,224 116!", paint, "", [3, -2]) + painted(
        "190 114!,228 114!,272 150,298 214,314 290,294 354,240 386!,194 386!,142 360,120 300,130 226,152 156",
        paint,
        check + line(pleats, dark(paint, 0.55), 2.8) + patch,
        [14, -4],
      ) + inked(slab(184, 108, 234, 121, 5), trim) + inked(slab(188, 378, 246, 392, 5), IRON),
      pivot: [216, 384],
    },
    snout: rod(hose, STEEL, 22) +
      `<g stroke-dasharray="2.4 7" stroke-linecap="butt">${line(hose, dark(STEEL, 0.6), 22)}</g>` +
      moved(
        348,
        184,
        painted("-14 6!,-16 -12,-36 -38!,36 -38!,16 -12,14 6!", trim, gleam("8 -10,18 -26", 3), [4, -2]) +
          inked(oval(0, -39, 37, 10), light(trim)) + flat(oval(0, -39, 29, 6), IRON),
        "rotate(44)",
      ),
    face: {
      place: [226, 208, 1.45],
      skin: paint,
      shape: "tall",
      eyes: "wide",
      brows: "cross",
      lips: "grin",
      mouth: [-2, 55, 68, 28],
    },
    limbs: {
      shoulders: [[132, 296], [300, 306]],
      hips: [172, 334, 486],
      hands: "glove",
      shoes: [caster(172), caster(334)],
      dainty: true,
    },
    trim,
    hat: [210, 118, 4],
  };
}
