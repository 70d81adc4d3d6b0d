/**
 * Draw the monsters of fairy tales: a heap of fur, a dragon and a troll.
 *
 * @import { Model } from "theater/art/made/creatures/figure.js"
 */
import { mix } from "theater/maths.js";
import {
  blend,
  CREAM,
  creases,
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
  spots,
  UMBER,
} from "theater/art/made/brush.js";
import { eyeballs, faceOf, fleshArm, maw, TONGUE, TOOTH } from "theater/art/made/creatures/features.js";
import { blush } from "theater/art/made/face.js";

const HORN = "#ecd9a8";

/**
 * Draw a fang from its root. It points up if its length is above 0.
 * @type {(x: number, y: number, length: number) => string}
 */
const fang = (x, y, length) =>
  inked(`${x - 6} ${y}!,${x - 4} ${y - length * 0.6},${x + 1} ${y - length}!,${x + 6} ${y}!`, TOOTH, 2);

/** Draw a thick leg with three claws. @type {(top: number, skin: string) => string} */
const paw = (top, skin) =>
  painted(`-24 ${top},0 ${top - 14},24 ${top},20 472!,40 480,48 505!,-26 505!,-22 470`, skin) +
  [12, 28, 44].map((x) => inked(`${x - 7} 504!,${x - 2} 491,${x + 12} 505!`, TOOTH, 1.8)).join("");

/** Make a path that follows a ring of points in curved tufts of three sizes, which hang down. @param {string} ring */
function shaggy(ring, step = 34) {
  const corners = ring.split(",").map((corner) => corner.split(" ").map(Number));
  const roots = corners.flatMap(([x, y], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    const count = Math.max(Math.round(Math.hypot(toX - x, toY - y) / step), 1);
    return Array.from({ length: count }, (_, i) => [mix(x, toX, i / count), mix(y, toY, i / count)]);
  });
  const tufts = roots.map(([x, y], at) => {
    const [toX, toY] = roots[(at + 1) % roots.length];
    const size = [0.62, 0.3, 0.46][at % 3];
    const [outX, outY] = [(toY - y) * size, (x - toX) * size];
    const falls = toY > y;
    const [[highX, highY], [lowX, lowY]] = falls ? [[x, y], [toX, toY]] : [[toX, toY], [x, y]];
    const tip = `${mix(highX, lowX, 0.9) + outX} ${mix(highY, lowY, 0.9) + outY + step * size * 0.6}`;
    const [back, under] = [
      `${mix(highX, lowX, 0.3) + outX * 0.9} ${mix(highY, lowY, 0.3) + outY * 0.9}`,
      `${lowX + outX * 0.3} ${lowY + outY * 0.3 + 5}`,
    ];
    return `Q${falls ? back : under} ${tip}Q${falls ? under : back} ${toX} ${toY}`;
  });
  return `M${roots[0].join(" ")}${tufts.join("")}Z`;
}

/** Draw a great heap of fur, with an underbite. It has two horns, or its twin one. @type {Model} */
export function furball(design, fur, twin) {
  const [sockets, muzzle] = [[[-14, -18, 18, 20], [40, -18, 14, 16]], light(fur, 0.45)];
  const horn = painted(
    "-16 10!,-46 -6,-56 -42,-36 -74!,-30 -42,-14 -26,12 -18!",
    HORN,
    creases("-52 -12,-26 -32;-58 -40,-32 -46", HORN, 2),
    [4, -2],
  );
  const horns = twin % 2
    ? moved(14, 130, horn, "rotate(40)")
    : moved(-44, 150, horn) + moved(60, 150, horn, "scale(-0.86 0.86)");
  const coat = shaggy("10 122,60 134,90 190,104 290,108 376,74 428,0 440,-74 428,-110 376,-104 290,-80 190,-44 134");
  const tummy = painted(
    shaggy("16 326,58 344,66 390,16 412,-36 390,-28 344", 24),
    muzzle,
    creases("2 356,0 372;18 364,18 384;34 354,38 370", muzzle, 2),
  );
  const tufts = creases(
    "-62 214,-70 232,-68 248;-50 236,-54 252;-70 380,-74 396,-70 408;-56 392,-56 406;-14 140,-22 154;10 136,8 150;30 140,36 152",
    fur,
  );
  const jaw = painted(
    "-42 36,-16 42,20 44,52 40,72 32,72 58,48 76,14 80,-22 74,-44 58",
    muzzle,
    creases("4 68,18 70,32 67", muzzle, 2),
    [3, -5],
  );
  const size = design.is("strong") ? 1.25 : 1;
  const pelt = moved(30, 84, each([-14, 0, 14], (x) => fang(x, 22, -18)) + painted(oval(0, 10, 23, 20), muzzle)) +
    painted(shaggy("-6 -20,22 -10,40 34,52 76,10 82,-8 44,-20 4", 26), fur, "", [7, -1]);
  return {
    head: {
      drawing: blush(-44, 10) + fang(-18, 44, 22) + fang(50, 42, 19) + inked("6 46!,7 34!,18 34!,19 46!", TOOTH, 2) +
        jaw,
      nose: painted("-2 4,16 -1,34 4,28 18,6 19", dark(fur, 0.55), gleam("16 5,26 6", 3), [2, -2]),
      place: [12, 210, 1.14],
      box: [-44, -54, 118, 134],
      top: [-4, -74, 0.95],
      sockets,
      face: faceOf(eyeballs(design, fur, "wide", sockets), sockets, maw([15, 23, 52, 46], "fangs", fur), {
        colour: dark(fur, 0.7),
        thick: 9,
        gap: 10,
        slope: 2,
      }),
    },
    body: horns + painted(coat, fur, tummy + tufts, [16, -4]),
    hips: 430,
    bib: [14, 322, 430, 62],
    shoulders: [-100, 108, 312],
    arm: { drawing: moved(0, 0, pelt, `scale(${size})`), hand: [32 * size, 100 * size] },
    leg: paw(430, dark(fur, 0.15)),
    stance: 48,
  };
}

/** Draw a pot-bellied dragon, whose wings are too small for it. Its twin has a frill for horns. @type {Model} */
export function dragon(design, hide, twin) {
  const [sockets, belly, fin] = [[[-12, -30, 15, 18], [24, -34, 12, 16]], "#f0d48c", blend(hide, "#c2452f", 0.7)];
  /** @type {(x: number, y: number, turn: number) => string} */
  const spike = (x, y, turn) => moved(x, y, inked("-13 6!,-6 -14,4 -24!,13 6!", fin), `rotate(${turn})`);
  const horn = painted("-10 4!,-18 -24,-40 -48!,-6 -34,12 -4!", HORN, creases("-20 -16,4 -24", HORN, 2), [3, -2]);
  const crest = twin % 2
    ? painted(
      "10 -56!,0 -98!,-26 -78,-56 -96!,-62 -62,-100 -56!,-84 -26,-108 4!,-76 14,-78 50!,-36 40!",
      fin,
      creases("-6 -60,0 -96;-34 -54,-56 -94;-50 -34,-98 -55;-56 -4,-106 4", fin, 2),
    )
    : spike(-54, -16, -84) + spike(-50, 18, -104) + moved(14, -54, horn, "rotate(18)") + moved(-26, -52, horn);
  const jaw = painted("-36 20!,88 26!,80 50,30 62,-20 54", belly);
  const skull = painted(
    "-6 -64,32 -60,48 -22!,72 -22,88 -32,108 -16,110 14,88 32,30 34,-10 28!,-22 48,-52 34,-60 -10,-44 -50",
    hide,
    blush(-28, 8) + spots([[50, -6, 4], [62, -10, 3], [58, 2, 3]], dark(hide)),
    [7, -5],
  );
  const trunk = painted(
    "-30 196!,30 196!,44 262,84 330,92 400,56 446,-10 454,-68 432,-82 366,-52 290",
    hide,
    inked("8 190!,60 190!,110 340,90 440,20 446,-16 390,-4 300", belly, 2) +
      creases(
        "4 270,24 275,48 270;-4 304,30 311,72 302;-12 340,36 349,90 338;-16 378,40 388,94 376;-8 414,40 422,88 412",
        belly,
        2,
      ) + spots([[-48, 384, 7], [-36, 408, 5], [-58, 406, 4]], dark(hide)),
    [12, -3],
  );
  const wing = painted(
    "-40 290!,-70 214,-104 186!,-150 210,-172 258!,-142 250,-126 280!,-102 268,-84 300!,-64 290",
    light(fin, 0.2),
    creases("-104 188,-126 278;-104 188,-84 298", fin, 3),
  );
  const tail = spike(-104, 418, -6) + inked("-170 384!,-192 376!,-176 336!,-150 372!", fin) +
    painted("-50 376!,-90 414,-136 414,-164 372!,-176 378!,-164 432,-110 460,-40 446!", hide, "", [2, -8]);
  return {
    head: {
      drawing: crest + jaw + skull + creases("-16 22,-8 30", hide, 3) +
        flat(oval(92, -12, 5, 7), dark(hide, 0.75)),
      nose: fang(30, 34, -15) + fang(72, 34, -13),
      place: [6, 164, 1.04],
      neck: 50,
      box: [-44, -62, 152, 124],
      top: [-4, -58, 0.8],
      sockets,
      face: faceOf(eyeballs(design, hide, "level", sockets), sockets, maw([42, 34, 46, 34], "none"), {
        colour: dark(hide, 0.65),
        gap: 7,
        slope: 2,
      }),
    },
    body: spike(-38, 250, -70) + spike(-76, 346, -76) + trunk,
    hips: 426,
    bib: [30, 300, 428, 52],
    shoulders: [-46, 52, 292],
    arm: fleshArm(design, { skin: hide, length: 62, thick: 28, claws: true }),
    leg: paw(426, hide),
    stance: 42,
    dangles: [{ drawing: wing, pivot: [-44, 290] }, { drawing: tail, pivot: [-50, 416] }],
  };
}

/**
 * Draw a hunched troll, with a great nose and a toadstool growing on its head, or its twin a red tuft.
 * @type {Model}
 */
export function troll(design, skin, twin) {
  const [sockets, moss] = [[[-6, -20, 12, 13], [30, -21, 10, 12]], "#4f6b3a"];
  const ear = painted(
    "-44 -18!,-76 -34,-108 -32!,-90 4,-48 18!",
    skin,
    flat("-54 -8!,-92 -24!,-80 0,-54 10!", blend(skin, TONGUE, 0.5)),
  ) + line("-82 6,-88 18,-78 24,-73 12", GOLD, 4);
  const skull = painted(
    "0 -60,38 -52,54 -14,72 30,62 66,10 80,-44 66,-62 26,-46 -36",
    skin,
    creases("-4 68,16 71,38 67", skin) + spots([[-40, 40, 3], [-32, 52, 2.4], [-44, 54, 2]], dark(skin, 0.4)),
    [9, -4],
  );
  return {
    head: {
      drawing: moved(0, 0, ear, "scale(-0.9 0.9)") + skull + ear +
        painted(curly("-44 -40,-30 -64,10 -70,38 -54,0 -50", 15), moss) + fang(-16, 52, 28) + fang(56, 48, 24) +
        line("-22 53,-10 51,20 52,48 48,58 49", INK, 3.6),
      nose: painted(
        "12 -8!,30 -6,56 6,62 28,42 40,16 34,6 22",
        blend(skin, "#d8604a", 0.3),
        dot(46, 12, 4, dark(skin, 0.4)) + creases("18 28,26 26,30 32", skin),
        [3, -5],
      ),
      aerial: twin % 2
        ? painted("-30 6!,-56 -34!,-28 -24,-26 -62!,-4 -34,14 -66!,18 -30,44 -40!,28 6!", "#d9803a")
        : inked("-5 2!,-3 -40!,7 -40!,7 2!", CREAM) +
          painted(
            "-24 -34!,-14 -54,6 -58,22 -50,28 -34!",
            "#c2452f",
            spots([[-8, -44, 4], [10, -49, 3.4], [18, -39, 3]], CREAM),
            [3, -3],
          ),
      place: [26, 186, 1.08],
      neck: 50,
      box: [-46, -50, 116, 128],
      top: [-2, -58, 0.9],
      sockets,
      face: faceOf(eyeballs(design, skin, "stern", sockets), sockets, maw([18, 45, 44, 26], "buck"), {
        colour: dark(moss, 0.4),
        thick: 11,
        gap: 6,
      }),
    },
    body: painted(
      "-10 176,-76 196,-104 260,-94 340,-80 410,0 430,84 410,102 350,96 260,60 200",
      skin,
      creases("30 296,56 302,78 292", skin),
      [14, -3],
    ) +
      painted(
        "-94 218!,-62 196!,8 310,102 352!,100 420!,84 446!,62 428!,40 452!,12 432!,-16 454!,-40 430!,-70 448!,-96 414!,-100 320",
        "#9a6a3c",
        spots([[-62, 290, 9], [-30, 340, 11], [-72, 358, 8], [30, 366, 7]], UMBER) +
          line("-110 388,0 404,110 388", "#d9bc80", 9),
        [12, -3],
      ),
    hips: 426,
    bib: [12, 304, 430, 62],
    shoulders: [-96, 98, 272],
    arm: fleshArm(design, { skin, length: 128, thick: 46 }),
    leg: paw(426, skin),
    stance: 46,
  };
}
