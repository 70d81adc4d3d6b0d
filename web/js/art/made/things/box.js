/**
 * Draw any other object as the players would act it: in a cardboard box, with its name on.
 *
 * @import { Drawer } from "theater/art/made/things/figure.js"
 */
import { CREAM, dark, flat, inked, light, line, moved, painted, times } from "theater/art/made/brush.js";
import { label } from "theater/art/made/label.js";
import { coloursOf, flank, RED } from "theater/art/made/things/parts.js";

const [CARD, TAPE] = ["#cf9f62", "#ecd9a4"];

/** A box with a daubed face, a folded nose and a label stuck on with tape. @type {Drawer} */
export function box(design) {
  const { paint, trim } = coloursOf(design, [CARD, "#dcb884", "#c08c58"]);
  const tape = inked("-18 -7!,18 -7!,15 -2!,18 2!,16 7!,-18 7!,-15 2!,-18 -2!", TAPE, 1.4);
  const daub = design.colour
    ? flat("156 142!,240 136,328 140!,324 270,328 404!,300 398!,296 414!,286 400!,220 406,158 402!,162 270", paint)
    : "";
  const card = design.colour ? CARD : paint;
  const arrows = line(
    "116 398,116 368;109 377,116 367;123 379,116 367;134 402,134 372;127 381,134 371;141 383,134 371;108 406,142 412",
    RED,
    3,
  );
  const lift = design.pick("flaps", [0, 26, -18]);
  const flaps = painted(`104 118!,290 112!,${278 - lift / 2} 70!,${124 - lift / 2} 72!`, dark(card, 0.25)) +
    painted(`288 114!,336 128!,376 ${86 - lift}!,326 ${76 - lift}!`, card) +
    inked("100 116!,290 112!,336 128!,148 134!", "#5a3a30") +
    painted(`100 116!,148 134!,104 ${100 - lift}!,58 ${84 - lift}!`, light(card, 0.15), "", [3, -3]);
  return {
    body: flaps +
      painted(
        "100 116!,148 132!,336 126!,333 280,338 422!,150 432!,102 414!,104 270",
        card,
        daub + flank("148 110!,150 440!", card) + arrows +
          flat("228 120!,256 120!,256 152!,249 147!,242 153!,235 147!,228 152!", TAPE) +
          times(14, (i) => line(`${162 + i * 12.5} 421,${162 + i * 12.5} 430`, dark(card, 0.4), 1.6)),
      ) +
      painted("160 306!,324 303!,326 397!,162 400!", CREAM, "", [3, -3]) + moved(166, 308, tape, "rotate(-38)") +
      moved(320, 397, tape, "rotate(-38)"),
    label: { drawing: label(design.name, { x: 168, y: 312, width: 150, height: 80 }), pivot: [243, 352] },
    face: {
      place: [243, 202, 1.24],
      shape: "odd",
      skin: paint,
      eyes: design.pick("eyes", ["wide", "level", "stern"]),
      brows: design.pick("brows", ["woeful", "arch", "raised"]),
      lips: design.pick("lips", ["wobble", "smile", "buck"]),
      rosy: true,
      mouth: [1, 45, 72, 33],
      nose: inked("2 10!,32 33!,0 38!", light(CARD, 0.3)) + inked("2 10!,0 38!,-9 33!", dark(CARD, 0.25)),
    },
    limbs: {
      shoulders: [[120, 252], [334, 256]],
      hips: [190, 266, 416],
      hands: "bare",
      shoes: "boot",
      colour: design.pick("skin", ["#f0b48c", "#a8693f", "#e2a678"]),
      striped: true,
      thick: 15,
    },
    trim,
    hat: [226, 120, -4],
  };
}
