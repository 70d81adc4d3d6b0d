/**
 * Draw the machines of the office.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import { mix } from "theater/maths.js";
import {
  CREAM,
  curly,
  dark,
  dot,
  each,
  flat,
  gleam,
  INK,
  inked,
  line,
  moved,
  oval,
  painted,
  rod,
  times,
} from "theater/art/made/brush.js";
import { BUTTER, coloursOf, flank, flex, IRON, MOSS, RED, slab, TEAL, vents } from "theater/art/made/things/parts.js";

const [BEIGE, PAPER] = ["#ddd0b0", "#fffaf0"];

/** An anxious desktop computer in a tie, with its mouse for a tail. @type {Drawer} */
export function computer(design) {
  const { paint, trim } = coloursOf(design, [BEIGE, "#b4bcc4", "#d9a080"]);
  const screen = design.pick("screen", ["#a8dcc0", "#a9d0ea"]);
  const keys = times(27, (i) => {
    const [row, column] = [Math.floor(i / 9), i % 9];
    const [x, y] = [232 + (column - 4) * (20 + row * 2), 388 + row * 13];
    return row === 2 && column > 2 && column < 6
      ? ""
      : inked(slab(x - 8, y - 5, x + 8, y + 5, 2), i ? CREAM : RED, 1.5);
  }) + inked(slab(200, 409, 264, 419, 2), CREAM, 1.5);
  const note = moved(
    326,
    108,
    inked("-18 -18!,18 -18!,20 12,14 20!,-17 19!", BUTTER, 2) + line("-10 -6,-3 -9,3 -5,11 -8;-10 5,6 4", IRON, 2),
    "rotate(14)",
  );
  return {
    body: inked(slab(194, 260, 256, 312, 6), dark(paint, 0.3)) +
      painted(
        slab(132, 304, 318, 384, 8),
        paint,
        flank("162 300!,162 390!", paint) + line("262 330,304 330", INK, 5) + dot(300, 348, 4, MOSS) +
          vents(176, 328, 3, paint),
      ) +
      painted(
        "136 374!,326 374!,350 426!,346 436!,116 436!,112 426!",
        paint,
        line("112 427,350 427", dark(paint, 0.5), 2) + keys,
      ) +
      inked("226 310!,238 310!,246 354!,233 368!,219 354!", trim) +
      inked("206 296!,232 304!,258 296!,250 318!,232 308!,214 318!", PAPER, 2),
    head: {
      drawing: painted("150 98!,100 124,90 180,100 244,150 274!", dark(paint, 0.28), vents(104, 156, 6, paint)) +
        painted(
          slab(132, 84, 346, 286, 18),
          paint,
          dot(318, 272, 4.5, RED) + line("164 272,198 272", dark(paint, 0.5), 4),
        ) +
        inked(slab(151, 99, 333, 261, 22), IRON) +
        painted(slab(157, 105, 327, 255, 19), screen, gleam("172 142,176 124,192 117"), [5, 4]) + note,
      pivot: [226, 284],
    },
    face: {
      place: [245, 164, 1.22],
      skin: screen,
      shape: "apart",
      eyes: "wide",
      brows: "woeful",
      lips: "buck",
      pencil: "fine",
      mouth: [0, 39, 68, 31],
      nose: inked("-4 8!,18 24!,9 26!,13 33!,7 35!,4 28!,-3 33!", PAPER, 2.2),
    },
    limbs: { shoulders: [[140, 322], [314, 320]], hips: [192, 262, 426], hands: "glove", shoes: "trainer" },
    trim,
    hat: [232, 84, -5],
    dangles: [{
      drawing: rod("124 424,92 430,70 416,58 430,62 450", IRON, 1.5) +
        painted(oval(64, 468, 16, 22), paint, line("48 464,80 463;64 446,64 463", INK, 2), [4, -2]),
      pivot: [122, 424],
    }],
    stiff: 0.7,
  };
}

/** A spiteful printer, with a jam in its tray and ink down its front. @type {Drawer} */
export function printer(design) {
  const { paint, trim } = coloursOf(design, ["#c4c0bc", BEIGE, "#8fa4b8"]);
  const writing = times(
    5,
    (i) => line(`-32 ${-98 + i * 13},${i % 2 ? 18 : 32} ${-98 + i * 13}`, dark(PAPER, 0.45), 2.6),
  );
  const page = inked("-48 10!,-48 -118!,30 -118!,48 -100!,48 10!", PAPER) + writing;
  const jam = times(5, (i) => {
    const [[x, y], [toX, toY]] = [i, i + 1].map((fold) => [fold % 2 * 20 + fold * fold * 1.2, -fold * 22]);
    const type = each([0.35, 0.65], (u) => {
      const [atX, atY] = [mix(x, toX, u), mix(y, toY, u)];
      return line(`${atX - 28} ${atY},${atX + 34 - u * 24} ${atY}`, dark(PAPER, 0.55), 2.2);
    });
    return inked(
      `${x - 40} ${y}!,${x + 40} ${y}!,${toX + 40} ${toY}!,${toX - 40} ${toY}!`,
      i % 2 ? dark(PAPER, 0.16) : PAPER,
    ) + type;
  });
  const tongue = painted(
    "-29 4!,29 4!,32 40,46 74!,14 80,-18 78!,-27 42",
    PAPER,
    line("-19 18,19 18;-19 26,10 26", dark(PAPER, 0.5), 2) +
      each(
        [TEAL, "#c8508c", "#e6bd4c", IRON],
        (ink, at) => line(`${-15 + at * 12} 40,${-12 + at * 12.5} 54,${-7 + at * 13} ${70 - at % 2 * 8}`, ink, 7),
      ),
    [3, -2],
  );
  return {
    body: painted("130 190!,110 140!,250 140!,260 190!", IRON) + moved(170, 180, page, "rotate(-15)") +
      moved(264, 190, jam, `rotate(${design.pick("jam", [12, -4])})`) +
      painted(
        slab(92, 200, 350, 398, 16, 6),
        paint,
        flank("136 190!,132 404!", paint) + vents(103, 232, 3, paint) + flat(curly(oval(156, 372, 9), 8), IRON) +
          dot(172, 384, 3, IRON),
      ) +
      painted(slab(94, 176, 348, 208, 9, 10), trim, gleam("150 185,240 185", 3), [4, -4]) +
      inked(oval(322, 193, 7), "#f0603c", 2) + inked(oval(300, 193, 5), "#9fe08a", 2),
    face: {
      place: [240, 262, 1.5],
      skin: paint,
      shape: "narrow",
      eyes: "stern",
      brows: "cross",
      lips: "slot",
      mouth: [1, 38, 92, 28],
      under: moved(1, 38, tongue, "scale(0.94 1)"),
      nose: painted(slab(-7, 13, 17, 28, 5), trim, "", [3, -3]),
    },
    limbs: {
      shoulders: [[112, 282], [344, 298]],
      hips: [166, 262, 388],
      hands: "glove",
      shoes: "brogue",
      akimbo: true,
    },
    trim,
    hat: [270, 176, 8],
    dangles: [flex(116, 392)],
  };
}
