/** Find where a picture's drawing is: whether it has one at all, and the frame for an SVG that declares none. */
import { inkBounds } from "theater/art/baking.js";
import { blankCanvas } from "theater/art/paper.js";

/** The side, in pixels, of the canvas on which a drawing is looked for. */
const PROBE = 800;
/** How far from the origin a drawing is looked for, in the SVG's units. */
const REACH = 6000;

/** Tell whether anything is drawn on a canvas. @param {CanvasRenderingContext2D} drawn */
export function hasInk(drawn) {
  const { width, height } = inkBounds(drawn);
  return width * height > 1;
}

/**
 * Give an SVG a `viewBox` round its drawing, if it has neither that nor a size. A browser would crop it to 300 by 150.
 * @param {Element} root
 * @param {Blob} file The SVG that `root` was read from. It is returned if it needs no frame.
 * @param {(file: Blob) => Promise<HTMLImageElement>} decode
 */
export async function framed(root, file, decode) {
  const hasSize = ["width", "height"].every((side) => /^\s*[\d.]+[a-z]*\s*$/i.test(root.getAttribute(side) ?? ""));
  if (hasSize || root.hasAttribute("viewBox") || root.querySelector("parsererror")) return file;
  /** @type {(box: number[], width: number, height: number) => Blob} */
  const showing = (box, width, height) => {
    root.setAttribute("viewBox", box.join(" "));
    root.setAttribute("width", String(width));
    root.setAttribute("height", String(height));
    return new Blob([new XMLSerializer().serializeToString(root)], { type: file.type });
  };
  // A sheet that fills whatever frame there is would hide the drawing's extent.
  const sheets = [...root.querySelectorAll('rect[width="100%"]')];
  for (const sheet of sheets) sheet.setAttribute("width", "0");
  let [x, y, side] = [-REACH, -REACH, 2 * REACH];
  let box = [x, y, side, side];
  for (let look = 0; look < 2; look++) { // the second look is closer
    const probe = blankCanvas(PROBE, PROBE);
    probe.drawImage(await decode(showing([x, y, side, side], PROBE, PROBE)), 0, 0);
    const [ink, unit] = [inkBounds(probe), side / PROBE];
    box = [x + (ink.x - 2) * unit, y + (ink.y - 2) * unit, (ink.width + 4) * unit, (ink.height + 4) * unit];
    [x, y, side] = [box[0], box[1], Math.max(box[2], box[3])];
  }
  for (const sheet of sheets) {
    for (const [name, value] of Object.entries({ x, y, width: "100%" })) sheet.setAttribute(name, String(value));
  }
  return showing(box, box[2] * PROBE / side, box[3] * PROBE / side);
}
