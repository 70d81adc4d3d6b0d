/** Draw the hats of the present day, round the middle of the head that they are on. */
import { CREAM, curly, dark, dot, GOLD, inked, light, line, oval, painted } from "theater/art/made/brush.js";
import { WHITES } from "theater/art/made/clothes/trimmings.js";

const BUBBLE = oval(4, -6, 92, 90);
/** The inside of a space helmet, which goes behind the head. */
export const BUBBLE_BACK = inked(BUBBLE, "#a9d0d4");

/** @type {Record<string, (cloth: string) => string>} */
export const MODERN_HATS = {
  cap: (cloth) =>
    inked(oval(-2, -93, 6, 4), dark(cloth)) +
    painted(
      "-64 -34!,-58 -70,-4 -92,44 -78,60 -48!,0 -46",
      cloth,
      inked("-4 -92!,44 -82,62 -46!,-8 -44!,-14 -70", CREAM, 2) + dot(22, -66, 8, cloth),
    ) +
    painted("-6 -46!,50 -58,92 -56,108 -42!,60 -42", cloth, "", [2, -4]),
  woolly: (cloth) =>
    inked(curly(oval(-10, -110, 14), 10), CREAM, 2) +
    painted(
      "-58 -52!,-48 -86,-4 -102,40 -88,56 -60!",
      cloth,
      line("-54 -70,-38 -84!,-24 -72!,-8 -86!,8 -74!,24 -86!,38 -74!,50 -82", CREAM, 4),
    ) +
    painted(
      "-66 -56!,-2 -68,62 -64!,64 -42!,0 -46,-66 -30!",
      light(cloth, 0.2),
      line([-50, -34, -18, -2, 14, 30, 46].map((x) => `${x} -72,${x} -30`).join(";"), dark(cloth), 2.4),
    ),
  hard: () =>
    painted(
      "-62 -44!,-52 -82,0 -100,48 -84,62 -48!",
      "#e6b23c",
      line("-6 -100,8 -78,10 -50;14 -100,28 -78,30 -50", dark("#e6b23c"), 3),
    ) +
    painted("-72 -46!,0 -54,64 -56,88 -44!,0 -42,-72 -34!", "#e6b23c", "", [2, -4]),
  peaked: (cloth) =>
    painted("-56 -56!,-78 -78,-20 -96,48 -110,74 -94,56 -60!", cloth) +
    painted(
      "-58 -60!,0 -67,58 -64!,58 -46!,0 -48,-58 -38!",
      CREAM,
      `<g stroke-dasharray="9 9" stroke-linecap="butt">${
        line("-58 -55,0 -63,60 -60;60 -51,0 -53,-58 -44", dark(cloth, 0.5), 9)
      }</g>`,
    ) +
    inked("-14 -48!,56 -52,90 -38!,44 -39", "#2e2838") +
    inked("20 -94!,30 -98!,40 -94!,39 -80,30 -72!,21 -80", GOLD, 2),
  toque: () =>
    painted(
      curly("-50 -70,-68 -98,-38 -118,8 -122,50 -116,66 -94,48 -70", 40),
      WHITES,
      line("-28 -70,-36 -98;2 -72,2 -104;28 -72,36 -98", dark(WHITES), 2.6),
    ) +
    painted("-54 -70!,0 -76,52 -74!,54 -47!,0 -50,-56 -40!", WHITES),
  bubble: () =>
    `<g opacity="0.75">${line("-68 -34,-52 -62,-26 -78;-74 -14,-74 -12", "#fff", 7)}</g>` +
    line("-62 -72,-78 -100", "#555062", 4) + inked(oval(-80, -104, 7), "#c2452f") +
    painted(
      "-58 60!,4 72,64 60!,66 78!,4 92,-60 78!",
      "#a9b4b8",
      [-34, 4, 42].map((x) => dot(x, x === 4 ? 82 : 77, 3.4, "#c2452f")).join(""),
      [4, -4],
    ),
};
