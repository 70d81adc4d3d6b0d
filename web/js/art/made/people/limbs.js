/**
 * Draw the arms and legs of a person of the present day.
 *
 * @import { Fitting, Garb } from "theater/art/made/clothes/trimmings.js"
 */
import { mix, TAU } from "theater/maths.js";
import { creases, dark, GOLD, inked, limb, line, moved, painted, piece, pin } from "theater/art/made/brush.js";
import { FLOOR, MIDDLE } from "theater/art/made/design.js";
import { HAND } from "theater/art/made/person.js";

const FIST = "-10 -4!,-15 10,-13 25,0 29,13 25,16 12,10 -4!";

/**
 * Place an arm's shoulder, elbow and wrist. The leading arm hangs, to be free for props, and the far one has a stance.
 * @type {(fitting: Fitting, stance: string, side: number) => number[][]}
 */
function jointsOf({ at, physique: { neck, hips, girth }, young }, stance, side) {
  const [[x, y], [waist], [hip]] = [at(side * 98, 24), at(side * 100, 72), at(side * 100, 96)];
  const length = (hips - neck) * (young ? 0.56 : 0.62) + 10;
  const widest = side * Math.max(side * x, side * waist, side * hip - 6);
  // An arm that lies out over a belly is no longer for it.
  const drop = length - Math.abs(widest - x) * 0.5;
  /** @type {Record<string, number[][]>} */
  const bends = {
    loose: [[mix(x, widest, 0.7) + side * 14, y + drop * 0.48], [widest + side * 17, y + drop]],
    hip: [[Math.min(x, waist) - 38 - girth * 0.3, y + length * 0.42], [(waist + hip) / 2 - 12, y + length * 0.82]],
    pocket: [[widest - 28, y + length * 0.5], [hip + 22, y + length * 0.92]],
    tummy: [[x - 20, y + length * 0.56], [x + 24, y + length * 0.72]],
    carrying: [[x - 22, y + length * 0.58], [x + 14, y + length * 0.84]],
  };
  return [[x, y], ...bends[stance]];
}

/**
 * Make an arm's piece. `side` is 1 for the leading one, and -1 for the far one.
 * @type {(fitting: Fitting, garb: Garb, side: number) => string}
 */
export function modernArm(
  fitting,
  { sleeve, cuff = dark(sleeve), shortSleeved, padding = 1, glove, rings, epaulette, carried = "" },
  side,
) {
  const { skin, physique } = fitting;
  const stance = side > 0 ? "loose" : fitting.stance;
  const [[shoulder, elbow, wrist], girth] = [jointsOf(fitting, stance, side), Math.min(physique.girth * padding, 52)];
  /** Find a point on the way between two joints. @type {(from: number[], to: number[], share: number) => number[]} */
  const along = (from, to, share) => from.map((n, axis) => mix(n, to[axis], share));
  /** @type {(from: number[], to: number[]) => number} */
  const slant = (from, to) => Math.atan2(from[0] - to[0], to[1] - from[1]) * 360 / TAU;
  /**
   * Draw a band across the arm.
   * @type {(from: number[], to: number[], share: number, colour: string, width: number) => string}
   */
  const across = (from, to, share, colour, width) => {
    const [x, y] = along(from, to, share);
    return moved(x, y, line(`${-girth * 0.6} 0,${girth * 0.6} 0`, colour, width), `rotate(${slant(from, to)})`);
  };
  const [size, bare] = [(0.5 + physique.girth / 66) * (glove ? 1.3 : 1), shortSleeved ? 0.84 : 1];
  const paint = glove ?? skin;
  const fingers = stance === "hip"
    ? painted(FIST, paint, creases("-6 18,-6 27;1 19,1 29;8 18,8 26", paint, 1.8), [4, -1])
    : painted(HAND, paint, "", [4, -1]);
  const hand = moved(wrist[0], wrist[1], fingers, `rotate(${slant(elbow, wrist)}) scale(${size})`);
  const outline = limb([[...shoulder, girth * bare], [...elbow, girth * 0.98 * bare], [
    ...wrist,
    shortSleeved ? 20 * size : girth * 0.78,
  ]]);
  const trimmings = across(elbow, wrist, 0.96, cuff, 13) +
    (rings
      ? across(shoulder, elbow, 0.55, rings, 8) + across(shoulder, elbow, 0.85, dark(sleeve), 3) +
        across(elbow, wrist, 0.3, dark(sleeve), 3)
      : "");
  const arm = shortSleeved
    ? painted(outline, skin, "", [5, -2]) +
      painted(
        limb([[...shoulder, girth * 1.1], [...along(shoulder, elbow, 0.68), girth * 1.16]]),
        sleeve,
        across(shoulder, elbow, 0.66, cuff, 9),
      )
    : painted(outline, sleeve, trimmings, [6, -2]);
  const [x, y] = shoulder;
  const strap = epaulette
    ? moved(
      x,
      y - girth * 0.36,
      inked("-17 -5!,17 -5!,19 5!,-19 5!", GOLD, 2) + creases("-10 0,-11 5;0 0,0 5;10 0,11 5", GOLD, 1.6),
      `rotate(${side * 16})`,
    )
    : "";
  const held = stance === "carrying" ? moved(wrist[0], wrist[1], carried) : "";
  const palm = along(elbow, wrist, 1.4);
  const drawing = moved(MIDDLE, 0, held + hand + arm + strap + pin(x, y));
  const marks = { on: "body", finish: "pinned", pivot: `${MIDDLE + x} ${y}`, hand: `${MIDDLE + palm[0]} ${palm[1]}` };
  return piece(side > 0 ? "arm" : "far-arm", drawing, marks);
}

/**
 * Make a leg's piece. In trousers the two together are as wide as the hips.
 * @type {(fitting: Fitting, garb: Garb, side: number) => string}
 */
export function modernLeg(
  { at, physique: { hips, feet, knees, splayed, girth }, young },
  { hose, skirted, baggy, turnUp, patched, rings, shoe },
  side,
) {
  const [[back], [front]] = [at(-100, 100), at(100, 100)];
  const [top, foot] = [at(side * (skirted ? 36 : 48), 100)[0], feet[side > 0 ? 1 : 0]];
  const thigh = (front - back) * (skirted ? 0.3 : 0.5);
  const ankle = skirted ? 9 + girth * 0.26 : baggy ? Math.min(thigh, 44) : 13 + girth * 0.4;
  const [kneeX, kneeY] = [(top + foot) / 2 + knees, (hips + 484) / 2];
  const hem = baggy ? 476 : 486;
  const patch = patched && side > 0
    ? moved(kneeX + 2, kneeY, inked("-10 -10!,10 -11!,11 10!,-10 11!", "#d9a441", 1.8), "rotate(8)")
    : "";
  const marks = (skirted ? "" : creases(`${kneeX - 8} ${kneeY + 4},${kneeX + 2} ${kneeY + 8}`, hose, 2)) + patch +
    (turnUp ? line(`${foot - 40} ${hem - 8},${foot + 40} ${hem - 8}`, turnUp, 14) : "") +
    (rings ? line(`${kneeX - 40} ${kneeY - 8},${kneeX + 40} ${kneeY - 8}`, rings, 8) : "");
  const leg = painted(
    limb([[top, hips - 10, thigh], [kneeX, kneeY, mix(thigh, ankle, 0.5)], [foot, hem, ankle]]),
    hose,
    marks,
    [6, 0],
  );
  const size = young ? 0.8 : skirted ? 0.88 : 1;
  const shod = moved(foot, FLOOR, shoe, `scale(${splayed && !skirted && side < 0 ? -size : size} ${size})`);
  return piece(side > 0 ? "leg" : "far-leg", moved(MIDDLE, 0, baggy && !rings ? shod + leg : leg + shod), {
    pivot: `${MIDDLE + top} ${hips}`,
  });
}
