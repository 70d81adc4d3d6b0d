/** Draw a stand-in for a prop that has no picture. */
import { line, painted, picture, piece } from "theater/art/made/brush.js";
import { label } from "theater/art/made/label.js";

/** Draw a cardboard sign on a stick as an SVG, with a prop's name on it. @param {string} name */
export function madeSign(name) {
  const stick = painted("92 90!,108 90!,107 196!,93 196!", "#b9814a", "", [4, 0]);
  const creases = line("12 26,30 12;170 112,190 98", "#a87c4c", 2);
  const card = painted("8 14!,100 9,190 12!,193 112!,104 116,11 113!", "#d9b583", creases, [5, -4]);
  const words = label(name, { x: 20, y: 20, width: 162, height: 86 });
  return picture("200 204", { grip: "100 176", hangs: 1, reads: 1 }, [piece("body", stick + card + words)]);
}
