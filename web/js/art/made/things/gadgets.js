/**
 * Draw the machines of the office and the hall.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import {
  CREAM,
  curly,
  dark,
  dot,
  flat,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
} from "theater/art/made/brush.js";
import {
  around,
  BUTTER,
  coloursOf,
  each,
  flank,
  flex,
  gleam,
  IRON,
  MINT,
  MOSS,
  RED,
  rod,
  SKY,
  slab,
  STEEL,
  TEAL,
  times,
  vents,
} from "theater/art/made/things/parts.js";

const [BEIGE, PAPER] = ["#ddd0b0", "#fffaf0"];

/** A gossip of a telephone, who wears the receiver as hair and talks through the dial. @type {Drawer} */
export function phone(design) {
  const { paint, trim } = coloursOf(design, ["#cc5440", MINT, "#e6bd4c"]);
  const cups = each(
    [-1, 1],
    (side) =>
      moved(
        side * 102,
        44,
        inked(slab(-30, 12, 30, 30, 6), IRON) + painted("-38 20!,-30 -10,0 -26,30 -10,38 20!", paint, "", [5, -3]),
        `rotate(${-side * 14})`,
      ),
  );
  const receiver = painted(
    "-122 26!,-100 -12,-50 -30,50 -30,100 -12,122 26!,80 30!,56 6,-56 6,-80 30!",
    paint,
    gleam("10 -20,54 -18,84 -8"),
    [3, -7],
  ) + cups;
  const coil = Array.from(
    { length: 33 },
    (_, i) =>
      `${(92 - Math.sin(i / 10) * 34 + Math.cos(i * Math.PI / 2) * 11).toFixed(0)} ${
        (206 + i * 5.8 + Math.sin(i * Math.PI / 2) * 12).toFixed(0)
      }`,
  ).join(",");
  const holes = around([60, 90, 120, 150, 180, 210, 240, 270, 300], inked(oval(0, -45, 7), IRON, 1.6));
  return {
    body: each([186, 258], (x) => rod(`${x} 190,${x} 140`, STEEL, 9)) +
      painted(
        "160 174,224 168,290 174,312 230,330 330,346 400!,98 400!,114 330,136 230",
        paint,
        flank("178 160!,158 270,140 410!", paint) + gleam("312 288,320 330"),
      ) + painted(slab(92, 392, 352, 418, 8), IRON, "", [4, -4]),
    face: {
      place: [236, 226, 1.12],
      skin: paint,
      shape: "odd",
      eyes: "level",
      brows: "arch",
      lips: "grin",
      mouth: [3, 72, 60, 40],
      under: moved(3, 85, inked(oval(0, 0, 58), CREAM) + holes + inked(oval(0, 0, 34), light(paint, 0.3), 2)),
      nose: painted("0 8,14 12,40 22!,16 32,-2 28", light(paint, 0.25), "", [2, -3]),
    },
    limbs: {
      shoulders: [[126, 324], [326, 318]],
      hips: [184, 262, 408],
      hands: "glove",
      shoes: "brogue",
      striped: true,
    },
    trim,
    hat: [224, 104, -4],
    dangles: [{ drawing: rod(`${coil},110 400`, dark(paint, 0.2), 2), pivot: [102, 300] }, {
      drawing: moved(222, 130, receiver, `rotate(${design.pick("tilt", [-5, 5])})`),
      pivot: [222, 140],
      inFront: true,
    }],
  };
}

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
  const jam = painted(
    "-46 10!,-52 -30!,-36 -52!,-54 -82!,-28 -112!,2 -98!,30 -122!,54 -88!,38 -60!,54 -34!,46 10!",
    PAPER,
    line("-36 -52,6 -66;6 -66,38 -60;6 -66,2 -98;-52 -30,0 -28;0 -28,6 -66", dark(PAPER, 0.4), 2),
  );
  const sheet = painted(
    "182 352!,296 352!,304 390,322 428!,262 436,206 430!,190 392",
    PAPER,
    each(
      [TEAL, "#c8508c", "#e6bd4c", IRON],
      (ink, at) => line(`${214 + at * 20} 368,${218 + at * 21} 392,${224 + at * 22} ${412 - at % 2 * 12}`, ink, 9),
    ),
    [4, -2],
  );
  return {
    body: painted("130 200!,104 132!,300 132!,304 200!", IRON) + moved(178, 186, page, "rotate(-15)") +
      moved(270, 196, design.pick("paper", [jam, page]), "rotate(22)") +
      painted(
        slab(92, 212, 350, 392, 16, 6),
        paint,
        flank("136 200!,132 400!", paint) + vents(103, 244, 3, paint) + flat(curly(oval(156, 372, 9), 8), IRON) +
          dot(172, 382, 3, IRON),
      ) +
      painted(slab(94, 186, 348, 218, 9, 10), dark(paint, 0.35), gleam("150 195,240 195", 3), [4, -4]) +
      inked(oval(322, 203, 7), "#f0603c", 2) + inked(oval(300, 203, 5), "#9fe08a", 2) +
      inked(slab(164, 346, 320, 362, 5), INK) + painted("172 360!,314 360!,344 402!,184 402!", IRON) + sheet,
    face: {
      place: [240, 258, 1.2],
      skin: paint,
      shape: "narrow",
      eyes: "stern",
      brows: "cross",
      lips: "smirk",
      mouth: [2, 36, 92, 32],
      nose: painted(slab(-7, 13, 17, 28, 5), trim, "", [3, -3]),
    },
    limbs: {
      shoulders: [[112, 282], [344, 298]],
      hips: [172, 266, 382],
      hands: "glove",
      shoes: "brogue",
      akimbo: true,
    },
    trim,
    hat: [270, 186, 8],
    dangles: [flex(116, 392)],
  };
}

/** A greedy upright vacuum cleaner, with a full bag for a head and its hose for a trunk. @type {Drawer} */
export function vacuum(design) {
  const { paint, trim } = coloursOf(design, ["#d9837c", "#8fae7c", SKY]);
  const hose = "238 216,276 230,312 222,330 190,336 160";
  const cloth = design.pick("cloth", [
    times(6, (i) => line(`120 ${124 + i * 40},210 ${134 + i * 40},300 ${124 + i * 40}`, dark(paint, 0.25), 5)) +
    line("178 100,150 230,190 346;204 100,196 230,204 346;236 100,250 230,220 346", dark(paint, 0.25), 5),
    times(9, (i) => line(`${166 + i * 12} 100,${124 + i * 22} 230,${182 + i * 7} 346`, light(paint, 0.4), 4)),
  ]) + flat(oval(228, 208, 62, 84), paint);
  const patch = moved(
    170,
    290,
    inked("-16 -15!,16 -15!,16 15!,-16 15!", trim, 2) +
      line("-20 -6,-12 -6;-20 6,-12 6;12 -6,20 -6;12 6,20 6", CREAM, 2),
    "rotate(-12)",
  );
  return {
    body: rod("186 400,158 250,146 70", STEEL, 9) + rod("146 76,140 42,116 28,92 38", trim, 14) +
      painted(slab(166, 326, 250, 408, 16), STEEL, vents(200, 362, 3, STEEL)) +
      times(16, (i) => rod(`${160 + i * 12} 440,${160 + i * 12.4} 458`, "#c89a5c", 3)) +
      painted("116 442!,120 404,170 388,260 392,330 404,354 442!", trim, gleam("250 402,300 408", 4)) +
      inked(slab(110, 432, 360, 448, 6), CREAM) + painted(oval(318, 414, 13, 11), BUTTER, "", [3, -2]) +
      inked(oval(138, 436, 24), IRON) + inked(oval(138, 436, 9), STEEL),
    head: {
      drawing: painted(
        "164 106!,214 98,258 104!,284 160,296 240,276 310,236 346!,184 346!,142 308,126 236,138 160",
        paint,
        cloth + patch + line("178 108,170 136;200 104,197 122;196 344,188 326;226 344,234 326", dark(paint, 0.5), 2),
        [12, -3],
      ) + painted(slab(156, 92, 264, 112, 6), STEEL, "", [3, -3]) + inked(slab(178, 338, 242, 352, 5), IRON),
      pivot: [210, 344],
    },
    snout: rod(hose, STEEL, 22) +
      `<g stroke-dasharray="2.4 7" stroke-linecap="butt">${line(hose, dark(STEEL, 0.6), 22)}</g>` +
      moved(
        336,
        162,
        times(7, (i) => rod(`${i * 10 - 30} -26,${i * 11 - 33} -40`, "#c89a5c", 3)) +
          painted("-13 6!,-14 -8,-38 -14!,-38 -28!,38 -28!,38 -14!,14 -8,13 6!", trim, "", [3, -3]),
        "rotate(16)",
      ),
    face: {
      place: [226, 176, 1.15],
      skin: paint,
      shape: "tall",
      eyes: "wide",
      brows: "cross",
      lips: "grin",
      mouth: [-2, 66, 68, 40],
    },
    limbs: {
      shoulders: [[134, 240], [286, 272]],
      hips: [192, 272, 440],
      hands: "glove",
      shoes: "slipper",
      akimbo: true,
    },
    trim,
    hat: [214, 92, 4],
    dangles: [flex(122, 424)],
  };
}
