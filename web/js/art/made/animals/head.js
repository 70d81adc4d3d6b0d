/**
 * Finish an animal's head with eyes, brows and whatever it wears, and cut it into pieces.
 *
 * @import { Design } from "theater/art/made/design.js"
 * @import { Eyes, Pinned } from "theater/art/made/face.js"
 * @import { Head } from "theater/art/made/animals/species.js"
 */
import { through, turn } from "theater/maths.js";
import { blend, CREAM, INK, light, line, moved, spots } from "theater/art/made/brush.js";
import { eyesOf, facePieces, headPiece } from "theater/art/made/face.js";
import { fluff, IVORY, lightness, marking, tongueOut } from "theater/art/made/animals/features.js";
import { HATS, spectacles } from "theater/art/made/animals/wardrobe.js";

/** The largest radius of an eye that `eyesOf` can put a lid on. */
const LARGEST_EYE = 18;
const SHUT = ["shut", "glad", "screwed", "dead"];

/**
 * Draw the eyes, each on a ring of plain fur so that no marking is cut into when they change.
 * @param {Design} design
 * @param {Head} head
 * @returns {Eyes}
 */
function eyesFor({ is, pick }, { sockets, skin, patch, moods, iris = IVORY }) {
  const mood = is("young") ? "wide" : is("old") ? "sleepy" : pick("eyes", moods);
  const zoom = Math.max(sockets[0][2] / LARGEST_EYE, sockets[0][3] / LARGEST_EYE, 1);
  const small = sockets.map((socket) => socket.map((n) => n / zoom));
  /** @type {(colour: string, some: number[][]) => Eyes} */
  const ringed = (colour, some) => {
    const { both, slope } = eyesOf({ skin: colour, eyes: mood, woman: is("woman") }, some);
    const rings = spots(some.map(([x, y, across, down]) => [x, y, across + 3, down + 3]), colour);
    return {
      slope,
      both(state) {
        // An eye that is only a line would be lost on dark fur.
        if (SHUT.includes(state)) return both(state).replaceAll(INK, lightness(colour) < 100 ? CREAM : INK);
        return (state === "open" ? rings : "") + both(state).replaceAll(IVORY, iris);
      },
    };
  };
  const [pair, rear] = [ringed(skin, small), patch && ringed(patch, small.slice(0, 1))];
  return {
    slope: pair.slope,
    both: (state) => moved(0, 0, pair.both(state) + (rear ? rear.both(state) : ""), `scale(${zoom})`),
  };
}

/**
 * Draw a brow over each eye. An old animal's are white and bushy.
 * @param {Design} design
 * @param {Head} head
 * @param {number} slope
 * @returns {Pinned[]}
 */
const browsFor = ({ is }, { sockets, skin }, slope) =>
  sockets.map(([x, y, across, down], far) => {
    const [top, tilt] = [y - down - 9, far ? -slope : slope];
    const [left, right] = [`${x - across} ${top + 3 - tilt}`, `${x + across} ${top + 3 + tilt}`];
    const drawing = is("old") && !is("woman")
      ? fluff(`${left},${x} ${top - 5},${right},${x} ${top + 4}`, "#f3eee4", 10)
      : line(
        `${left},${x} ${top - 1},${right}`,
        lightness(skin) < 100 ? light(skin, 0.6) : blend(skin, INK, 0.8),
        is("woman") ? 4 : 6,
      );
    return { drawing, pivot: [x, top] };
  });

/**
 * Choose what an animal wears on its head, if anything.
 * @param {Design} design
 * @returns {keyof typeof HATS | undefined}
 */
function hatOf({ is, pick }) {
  if (is("crown")) return "crown";
  if (is("helmet")) return "helmet";
  if (is("hat")) return is("woman") ? "bonnet" : pick("hat", ["bowler", "boater", "cap"]);
  return is("woman") ? "bow" : undefined;
}

/** Write the box round a face, for `data-face`. @type {(head: Head, place: number[]) => string} */
export function faceBox({ face: [left, top, right, bottom], tilt = 0 }, [x, y, size]) {
  const [u, v] = through(turn(tilt), [(left + right) / 2, (top + bottom) / 2]);
  const [width, height] = [(right - left) * size, (bottom - top) * size];
  return [x + u * size - width / 2, y + v * size - height / 2, width, height].map(Math.round).join(" ");
}

/**
 * Make the head and the pieces that are pinned to it: what goes `behind` the body, and what goes `inFront`.
 * @param {Design} design
 * @param {Head} head
 * @param {number[]} place The x and y of its middle in the picture, and its scale.
 * @param {string} cloth
 * @param {boolean} neckless
 */
export function headPieces(design, head, place, cloth, neckless) {
  const { front = "", ear, sockets, mouth, pivot, tilt = 0, hat: [x, y, rake, size] } = head;
  /** @param {string} drawing */
  const turned = (drawing) => moved(0, 0, drawing, `rotate(${tilt})`);
  /** @type {(pinned: Pinned) => Pinned} */
  const tilted = ({ drawing, pivot: [u, v] }) => ({ drawing: turned(drawing), pivot: through(turn(tilt), [u, v]) });
  const [eyes, hat] = [eyesFor(design, head), hatOf(design)];
  const bags = design.is("old")
    ? line(
      sockets.map(([u, v, across, down]) =>
        `${u - across} ${v + down + 1},${u} ${v + down + 8},${u + across * 0.7} ${v + down + 4}`
      ).join(";"),
      marking(head.skin, 0.6),
      2,
    )
    : "";
  // The front is drawn in the head too, so that it gets the head's cut edge.
  const drawing = head.drawing + bags + eyes.both("open") + front +
    (hat ? moved(x, y, HATS[hat](cloth), `rotate(${rake}) scale(${size})`) : "");
  const over = front + (design.is("spectacles") ? spectacles(sockets) : "");
  // The mouth takes only part of the tilt, which a frown reverses.
  const [[u, v], [toU, toV]] = [mouth.pivot, tilted(mouth).pivot];
  const level = moved(toU - u, toV - v, mouth.drawing, `rotate(${tilt * 0.4} ${u} ${v})`);
  const tongue = tongueOut(mouth.pivot[0] - 4, mouth.pivot[1] + 12);
  const whole = tilted({ drawing, pivot });
  const inFront = [
    headPiece("head", whole, place, { on: "body", finish: neckless ? "painted" : "cut" }),
    ear ? headPiece("dangle", tilted(ear), place, { on: "head", finish: "pinned" }) : "",
    ...facePieces({
      eyes: { ...eyes, both: (state) => turned(eyes.both(state)) },
      mouth: { ...tilted(mouth), drawing: level },
      tongue: turned(tongue),
      brows: browsFor(design, head, design.is("young") ? eyes.slope : head.frown ?? eyes.slope).map(tilted),
    }, place),
    over && headPiece("muzzle", tilted({ drawing: over, pivot }), place, { on: "head", finish: "painted" }),
  ];
  // A copy behind the body gives a painted face a cut edge only where its beak or its hat sticks out.
  return { behind: neckless ? headPiece("rim", whole, place, { on: "head" }) : "", inFront };
}
