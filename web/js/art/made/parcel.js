/** Draw a stand-in for a prop that has no picture. */
import { hash } from "theater/maths.js";
import { line, painted, picture, piece } from "theater/art/made/brush.js";

const RIBBONS = ["#b8402f", "#5f7f45", "#2f7078", "#3a4a7c", "#7c3a5e"];

/** Draw a wrapped parcel as an SVG. The prop's id chooses the colour of its ribbon. @param {string} id */
export function madeParcel(id) {
  const ribbon = RIBBONS[Math.floor(hash(id) * RIBBONS.length)];
  const box = painted("14 38!,96 35!,99 101!,12 103!", "#d9b583", line("55 30,55 110;8 68,104 68", ribbon, 7));
  const bow = line("55 36,34 18,28 32,55 36;55 36,76 18,82 32,55 36", ribbon, 6);
  return picture("110 110", { grip: "55 22", hangs: 1 }, [piece("body", box + bow)]);
}
