/** Draw what animals wear. A hat sits on its origin, and what goes round the neck hangs from its origin. */
import {
  CREAM,
  curly,
  dark,
  dot,
  flat,
  GOLD,
  INK,
  inked,
  light,
  line,
  moved,
  oval,
  painted,
  UMBER,
} from "theater/art/made/brush.js";

const [STRAW, LEATHER] = ["#e2c070", "#b07a44"];

/** Draw a flower. @type {(x: number, y: number, colour: string) => string} */
export const flower = (x, y, colour) => inked(curly(oval(x, y, 10), 9), colour, 2) + dot(x, y, 4.5, GOLD);

/** Draw a bow. @param {string} cloth */
const bow = (cloth) =>
  painted("0 0!,-16 -14,-30 -16!,-33 0,-28 16!,-14 11", cloth, dot(-20, -4, 3, CREAM) + dot(-24, 8, 2.5, CREAM), [
    2,
    -3,
  ]) +
  painted("0 0!,15 -14,28 -17!,31 0,27 15!,14 11", cloth, dot(20, -6, 3, CREAM) + dot(21, 7, 2.5, CREAM), [2, -3]) +
  inked(oval(0, 0, 7, 8), dark(cloth));

/** @satisfies {Record<string, (cloth: string) => string>} */
export const HATS = {
  bow,
  crown: () =>
    painted(
      "-32 4!,-44 -44!,-22 -24!,-14 -52!,1 -26!,16 -52!,23 -24!,44 -44!,32 4!,0 8",
      GOLD,
      line("-40 -4,0 1,40 -4", dark(GOLD, 0.4)) + [-19, 1, 20].map((x) => dot(x, -12, 4.5, "#a82c2c")).join(""),
    ) + [[-44, -46], [-14, -54], [16, -54], [44, -46]].map(([x, y]) => inked(oval(x, y, 4.5), CREAM, 2)).join(""),
  helmet: (cloth) =>
    painted("0 -40!,-8 -62,-36 -62,-52 -38!,-26 -44", cloth) +
    painted("-44 8!,-36 -26,0 -44,36 -26,44 8!,0 12", "#9aa5a8", line("-46 1,0 5,46 1", GOLD, 7)),
  bowler: (cloth) =>
    painted("-32 0!,-29 -30,0 -44,29 -30,32 0!", "#4a3a40", line("-36 -8,36 -8", cloth, 10)) +
    inked("-50 -8!,0 -2,50 -8!,40 6,0 9,-40 6", "#4a3a40"),
  boater: (cloth) =>
    painted("-33 0!,-32 -32!,0 -35,32 -32!,33 0!", STRAW, line("-36 -10,36 -10", cloth, 13)) +
    inked("-58 0,0 -4,58 0,50 8,0 10,-50 8", STRAW),
  cap: (cloth) =>
    inked("10 -6!,50 -4,66 8!,10 9!", dark(cloth, 0.35)) +
    painted(
      "-38 8!,-48 -12,-24 -32,20 -30,46 -8!,10 6",
      cloth,
      line("-6 -32,-16 -12,-16 6;-6 -32,16 -18,22 2", dark(cloth, 0.45), 2),
    ) +
    inked(oval(-6, -33, 6, 4), cloth),
  bonnet: (cloth) =>
    painted("-30 0!,-24 -26,2 -34,26 -25,30 0!", STRAW, line("-34 -8,34 -8", cloth, 11)) +
    inked("-62 8!,-36 -4,36 -5,64 -12!,46 6,-10 10", STRAW) + flower(-20, -14, "#e0908c") + flower(2, -12, CREAM),
};

/** Draw a band round the neck. @type {(colour: string, inside?: string) => string} */
const band = (colour, inside = "") => painted("-42 -16!,0 -8,38 -16!,41 2!,2 13,-45 2!", colour, inside, [4, -2]);

/** @satisfies {Record<string, (cloth: string) => string>} */
export const NECKWEAR = {
  bow: (cloth) => `<g transform="translate(4 12)">${bow(cloth)}</g>`,
  bell: (cloth) =>
    band(cloth) + dot(6, 42, 5, dark(GOLD, 0.6)) +
    painted("-10 39!,-7 18,5 10,17 18,22 38!,6 41", GOLD, line("-12 32,6 34,24 31", dark(GOLD, 0.5), 2), [4, 0]),
  tag: (cloth) =>
    band(cloth, [-30, -12, 24].map((x) => dot(x, x === -12 ? 1 : -2, 3, CREAM)).join("")) +
    inked(oval(8, 22, 11), GOLD) + line("4 22,12 22", dark(GOLD, 0.5), 3),
  kerchief: (cloth) =>
    painted(
      "-42 -14!,0 -6,38 -14!,34 14,10 44!,-26 18",
      cloth,
      [[-22, 6], [-2, 14], [20, 8], [10, 29]].map(([x, y]) => dot(x, y, 3.4, CREAM)).join(""),
    ),
  scarf: (cloth) =>
    painted(
      "-16 0!,10 2!,8 36,12 72!,-16 74!,-19 36",
      cloth,
      line("-22 26,14 26;-22 44,14 44;-22 62,14 61", light(cloth, 0.7), 6),
    ) +
    line("-13 75,-14 83;-6 75,-6 84;2 74,2 83;9 73,11 82", cloth, 3.5) +
    painted(
      "-44 -18,0 -10,40 -18,44 4,2 18,-46 6",
      cloth,
      line("-28 -16,-32 16;-6 -12,-8 20;18 -14,20 18", light(cloth, 0.7), 6),
    ),
  tie: (cloth) =>
    painted("0 10!,12 10!,21 58!,9 72!,-5 59!", cloth, line("-6 34,22 24;-6 52,24 41", light(cloth, 0.6), 4), [3, 0]) +
    inked("6 4!,-34 -14!,-18 22!", CREAM) + inked("6 4!,38 -14!,28 20!", CREAM) +
    inked("-2 2!,14 2!,12 16!,0 16!", cloth),
  beads: (cloth) =>
    [[-36, -2], [-32, 14], [-25, 29], [-14, 42], [36, -2], [34, 14], [29, 29], [19, 42], [2, 49]]
      .map(([x, y], at) =>
        inked(oval(x, y, at === 8 ? 11 : 8.5), at % 2 ? GOLD : cloth, 2) + dot(x + 2, y - 3, 2, CREAM)
      )
      .join(""),
  rosette: (cloth) =>
    band(cloth) + inked("8 26!,22 30!,12 74!,4 64!,-6 70!", cloth, 2) +
    inked("16 30!,30 26!,44 66!,33 62!,26 72!", cloth, 2) +
    inked(curly(oval(19, 22, 18), 10), cloth, 2) + inked(oval(19, 22, 11), GOLD, 2) + line("16 19,20 16,20 28", INK, 2),
  satchel: (cloth) =>
    line("-30 -8,0 56,36 112", dark(UMBER, 0.6), 13) + line("-30 -8,0 56,36 112", LEATHER, 8) +
    moved(
      32,
      128,
      painted("-30 -22!,30 -22!,32 18,22 26,-22 26,-32 18", LEATHER) +
        painted("-32 -24!,32 -24!,28 2,0 8,-28 2", cloth, "", [3, -3]) + inked(oval(0, 6, 5.5), GOLD, 1.8),
      "rotate(-8)",
    ),
  pearls: () =>
    [[-38, -4], [-30, 7], [-19, 15], [36, -3], [30, 9], [20, 17], [-7, 20], [7, 21]]
      .map(([x, y]) => inked(oval(x, y, 6.5), CREAM, 1.8)).join(""),
};

/** Draw an apron, to be kept within a body. @type {(x: number, top: number, waist: number, cloth: string) => string} */
export const apron = (x, top, waist, cloth) =>
  line(
    `-140 ${waist - 8},${x} ${waist + 2},140 ${waist - 8};${x - 22} ${top + 30},${x - 28} ${top};${x + 22} ${
      top + 30
    },${x + 24} ${top}`,
    cloth,
    7,
  ) +
  painted(
    `${x - 26} ${top + 28}!,${x + 26} ${top + 28}!,${x + 32} ${waist}!,${x + 56} ${waist + 62}!,${x} ${waist + 70},${
      x - 56
    } ${waist + 62}!,${x - 34} ${waist}!`,
    CREAM,
    line(`${x - 60} ${waist + 52},${x} ${waist + 60},${x + 60} ${waist + 52}`, cloth, 5) +
      inked(
        `${x - 14} ${waist + 14}!,${x + 18} ${waist + 14}!,${x + 14} ${waist + 38},${x - 10} ${waist + 38}`,
        cloth,
        2,
      ),
  );

/** Draw spectacles over eyes in these sockets. @param {number[][]} sockets */
export function spectacles(sockets) {
  const lenses = sockets.map(([x, y, across, down]) => oval(x, y, across + 6, down + 4));
  const [[x, y, across], [farX, farY, farAcross]] = sockets;
  const wire = lenses.map((lens) => [...lens, lens[0], lens[1]].map(([u, v]) => `${u} ${v}`).join(",")).join(";") +
    `;${x + across + 6} ${y - 3},${farX - farAcross - 6} ${farY - 3};${x - across - 6} ${y - 2},${x - across - 26} ${
      y - 6
    }`;
  return lenses.map((lens) => flat(lens, "#dff0f0", 0.15)).join("") + line(wire, dark(GOLD, 0.7), 5.4) +
    line(wire, GOLD, 2.8);
}

/**
 * Draw a waistcoat, to be kept within a body, from the x of its buttons and the y of its top and its hem.
 * @type {(x: number, top: number, hem: number, cloth: string) => string}
 */
export function waistcoat(x, top, hem, cloth) {
  const meet = top + (hem - top) * 0.5;
  return painted(
    `-150 ${top - 30}!,${x - 36} ${top - 30}!,${x - 26} ${top + 20},${x} ${meet}!,${x + 22} ${top + 20},${x + 28} ${
      top - 30
    }!,150 ${top - 30}!,150 ${hem - 24}!,${x + 20} ${hem + 8}!,${x} ${hem - 8}!,${x - 20} ${hem + 10}!,-150 ${
      hem - 24
    }!`,
    cloth,
    line(`${x} ${meet},${x} ${hem - 8};${x - 52} ${hem - 28},${x - 28} ${hem - 24}`, dark(cloth, 0.6)) +
      line(`${x - 38} ${hem - 24},${x - 22} ${hem - 12},${x - 4} ${hem - 24}`, GOLD, 2.4) +
      [meet + 8, (meet + hem) / 2 - 5, hem - 18].map((y) => inked(oval(x + 7, y, 3.6), GOLD, 1.4)).join(""),
  );
}

/**
 * Draw dungarees, to be kept within a body.
 * @type {(x: number, top: number, waist: number, cloth: string) => string}
 */
export const dungarees = (x, top, waist, cloth) =>
  line(`${x - 28} ${waist - 30},${x - 40} ${top};${x + 28} ${waist - 30},${x + 26} ${top}`, dark(cloth), 10) +
  painted(
    `-150 ${waist - 14}!,${x - 44} ${waist}!,${x - 36} ${waist - 40}!,${x + 36} ${waist - 40}!,${
      x + 44
    } ${waist}!,150 ${waist - 14}!,150 520!,-150 520!`,
    cloth,
    line(
      `${x - 16} ${waist - 16}!,${x + 18} ${waist - 16}!,${x + 16} ${waist + 8},${x - 14} ${waist + 8},${x - 16} ${
        waist - 16
      }`,
      light(cloth, 0.5),
      2,
    ) +
      inked(
        `${x - 62} ${waist + 34}!,${x - 38} ${waist + 30}!,${x - 34} ${waist + 52}!,${x - 58} ${waist + 56}!`,
        GOLD,
        2,
      ),
  ) + [-27, 27].map((side) => inked(oval(x + side, waist - 30, 4.5), GOLD, 1.6)).join("");

/**
 * Draw trousers and braces, to be kept within a body.
 * @type {(x: number, top: number, waist: number, cloth: string) => string}
 */
export function braces(x, top, waist, cloth) {
  const straps = `${x - 46} ${waist},${x - 48} ${top + 70},${x - 40} ${top};${x + 44} ${waist},${x + 42} ${top + 70},${
    x + 24
  } ${top}`;
  return painted(
    `-150 ${waist - 24}!,${x} ${waist + 4},150 ${waist - 24}!,150 520!,-150 520!`,
    cloth,
    line(
      `-150 ${waist - 8},${x} ${waist + 20},150 ${waist - 8};${x + 2} ${waist + 20},${x} ${waist + 60}`,
      dark(cloth, 0.55),
    ),
  ) + line(straps, dark(cloth, 0.8), 16) + line(straps, cloth, 11) + line(straps, CREAM, 2.5) +
    [-46, 44].map((side) => inked(oval(x + side, waist + 6, 6), GOLD, 1.8)).join("");
}

/** Draw a striped jersey, to be kept within a body. @type {(top: number, hem: number, cloth: string) => string} */
export function jersey(top, hem, cloth) {
  const stripes = Array.from({ length: Math.floor((hem - top) / 22) + 1 }, (_, i) => hem - 18 - i * 22)
    .map((y) => `-150 ${y - 20},10 ${y + 4},150 ${y - 20}`);
  return painted(
    `-150 ${top - 30}!,150 ${top - 30}!,150 ${hem - 20}!,10 ${hem + 4},-150 ${hem - 20}!`,
    cloth,
    line(stripes.join(";"), CREAM, 8),
  );
}
