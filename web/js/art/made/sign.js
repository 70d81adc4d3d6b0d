/** Draw a stand-in for a prop that has no picture. */
import { hash } from "theater/maths.js";
import { dark, flat, inked, light, line, moved, painted, picture, piece } from "theater/art/made/brush.js";
import { label } from "theater/art/made/label.js";

const CARDBOARD = "#dfb982";
/** The colours of tape, one of which a sign is mended with, so that two signs on one stage differ. */
const TAPES = ["#c8503c", "#3f9094", "#efc04e", "#84a05c", "#6f8fc0"];
/** The flap of a box: cut straight at its sides, and torn along the top and at one corner. */
const FLAP = "12 44!,30 37!,44 42!,66 33!,84 39!,108 33!,126 38!,150 31!,170 36!,192 30!,222 34!,226 84,225 122!," +
  "214 128!,211 140!,198 144!,192 153!,100 154,14 152!,10 96";
/** Its top layer of paper, which has come away from the ribs where it was torn. */
const FACING = "0 58!,24 50!,42 54!,62 47!,88 51!,112 46!,134 50!,158 45!,182 49!,204 45!,236 52!,236 106!,218 114!," +
  "207 126!,203 136!,184 141!,172 160!,0 160!";

/** Draw a strip of tape with torn ends, about the origin. @param {string} colour */
const tape = (colour) =>
  inked("-27 -9!,26 -10!,22 -5!,27 0!,22 4!,26 9!,-26 10!,-22 5!,-27 1!,-22 -4!", colour, 1.8) +
  line("-14 -4,12 -5", light(colour, 0.5), 2);

/** Draw a piece torn off a cardboard box as an SVG, with a prop's name on it. @param {string} name */
export function madeSign(name) {
  const ribs = Array.from({ length: 27 }, (_, rib) => `${14 + rib * 8} 0,${14 + rib * 8} 160`).join(";");
  const inside = line(ribs, "#96663f", 3.2) + inked(FACING, CARDBOARD, 1.6) +
    flat("0 58!,19 52!,20 147!,180 147!,172 160!,0 160!", dark(CARDBOARD), 0.7);
  const string = ["#4e3630", "#c99a58"].map((colour, coat) => line("46 42,118 10!,192 36", colour, 7 - coat * 3.6));
  const strip = tape(TAPES[Math.floor(hash(name) * TAPES.length)]);
  const tapes = moved(44, 41, strip, "rotate(-14)") + moved(194, 37, strip, "rotate(17)");
  const words = moved(0, 0, label(name, { x: 22, y: 56, width: 186, height: 86 }), "rotate(-2 118 98)");
  // It hangs below the hand, where neither the arm nor the head hides the words, whichever way its holder faces.
  return picture("236 162", { grip: "118 22", hangs: 1, reads: 1 }, [
    piece("body", string.join("") + painted(FLAP, CARDBOARD, inside) + tapes + words),
  ]);
}
