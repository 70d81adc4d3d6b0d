/**
 * Draw a person in an old play, pinned like the stock puppets.
 *
 * @import { Play } from "theater/shared.js"
 */
import { CREAM, limb, line, moved, painted, picture, piece, pin } from "theater/art/made/brush.js";
import { periodClothes } from "theater/art/made/clothes/period.js";
import { FLOOR, MIDDLE } from "theater/art/made/design.js";
import { headPieces } from "theater/art/made/head.js";
import { traitsOf } from "theater/art/made/traits.js";

/** The outline of an open hand, from its wrist. */
export const HAND =
  "-9 -4!,-12 10,-15 26,-13 35,-8 30!,-8 41,-3 42,-1 32!,1 44,6 43,7 31!,11 39,15 36,13 19!,21 24,25 20,17 8,9 -4!";
const SHOE = "-13 -22!,12 -22!,20 -15,38 -13,45 -5,42 0!,-15 0!,-17 -10";

/** Make the piece for a fairy's wing, which grows from this point. @type {(x: number, y: number) => string} */
export function wingPiece(x, y) {
  const wing = painted(
    `0 0!,-50 -70,-110 -76,-112 -20,-66 10!,-98 50,-66 78,-24 50`,
    "#cfe6dc",
    line("-8 0,-90 -52;-8 6,-70 52", "#7fb0a8"),
  );
  return piece("dangle", moved(x + 16, y, wing), { on: "body", pivot: `${x} ${y}` });
}

/**
 * Draw one of a play's people as an SVG, from its name and its looks.
 * @param {Pick<Play, "puppets">} play
 * @param {string} id
 */
export function drawPerson(play, id) {
  const traits = traitsOf(play, id);
  const { skin, trim, build: { head, size, shoulder, waist, hip, legs } } = traits;
  const neck = Math.round(head + 58 * size);
  const clothes = periodClothes(traits, neck);
  const { body, sleeve, hose, skirted } = clothes;
  const cuff = sleeve === CREAM ? trim : CREAM;
  const [stance, thick, reach] = [
    Math.max(hip * 0.42, 20),
    skirted ? 20 : Math.max(hip * 0.5, 27),
    (legs - neck) * 0.5 + 8,
  ];

  /** @type {(name: string, side: number) => string} */
  const leg = (name, side) => {
    const x = MIDDLE + side * (skirted ? 22 : stance);
    const shoe = moved(
      x + side * 2,
      FLOOR,
      painted(SHOE, "#4a3430", line("22 -10,32 -9", "#8a7060", 3), [4, -2]),
      skirted ? "scale(0.85)" : "",
    );
    return piece(
      name,
      painted(
        limb([[x, legs - 8, thick], [x + side * 2, 488, thick * 0.72]]),
        hose,
        "",
        [5, 0],
      ) + shoe,
      { pivot: `${x} ${legs}` },
    );
  };
  /** @type {(name: string, side: number) => string} */
  const arm = (name, side) => {
    const [x, y, girth] = [
      MIDDLE + side * (shoulder - 6),
      neck + 36,
      (22 + shoulder * 0.18) * (traits.strong ? 1.4 : 1),
    ];
    const [toX, toY] = [x + side * (Math.max(waist - shoulder, 0) * 0.7 + (skirted ? 46 : 24)), y + reach];
    const hand = moved(
      toX,
      toY,
      painted(HAND, skin, "", [4, -1]),
      `rotate(${-side * 12})${traits.strong ? " scale(1.4)" : ""}`,
    );
    const elbow = [(x + toX) / 2 + side * 5, (y + toY) / 2];
    const cloth = painted(
      limb(
        [[x, y, girth], [...elbow, girth * (traits.strong ? 1.05 : 0.88)], [toX, toY, girth * 0.72]],
      ),
      sleeve,
      line(`${toX - 24} ${toY - 3},${toX + 24} ${toY - 3}`, cuff, 12),
      [6, -2],
    );
    const marks = { on: "body", finish: "pinned", pivot: `${x} ${y}`, hand: `${toX + side * 4} ${toY + 20}` };
    return piece(name, hand + cloth + pin(x, y), marks);
  };
  const apron = traits.apron
    ? painted(
      `-20 ${neck + 44}!,42 ${neck + 44}!,46 ${neck + 96}!,${hip * 0.8 + 12} ${legs + 24}!,${-hip * 0.6} ${
        legs + 24
      }!,-24 ${neck + 96}!`,
      CREAM,
    )
    : "";
  const face = `${MIDDLE + 6 - 56 * size} ${head - 44 * size} ${118 * size} ${106 * size}`;
  return picture("440 520", { feet: `${MIDDLE} ${FLOOR}`, face }, [
    traits.wings ? wingPiece(MIDDLE - shoulder, neck + 50) : "",
    leg("far-leg", -1),
    leg("leg", 1),
    arm("far-arm", -1),
    piece("body", moved(MIDDLE, 0, body + apron), { pivot: `${MIDDLE} ${legs}` }),
    ...headPieces(traits, MIDDLE + 6, head),
    arm("arm", 1),
  ]);
}
