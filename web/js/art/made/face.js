/**
 * Draw what moves in any made puppet's face: eyes, brows and mouth. A face is drawn round its own middle, facing right.
 *
 * @typedef {"open" | "shut" | "dead" | typeof EXPRESSIVE_EYES[number]} EyeState
 * @typedef {{both: (state: EyeState) => string, slope: number}} Eyes
 *   `both` draws the pair in a state. Any but `open` must cover the open pair. `slope` is how stern the brows are.
 * @typedef {{drawing: string, pivot: number[]}} Pinned A drawing, and the point about which it moves.
 * @typedef {{eyes: Eyes, mouth?: Pinned, tongue?: string, brows: Pinned[]}} Face
 *   The mouth is drawn wide open, and hangs from its pivot. The rear brow is first.
 */
import { dark, dot, flat, INK, inked, line, moved, oval, painted, piece } from "theater/art/made/brush.js";

/** For each kind of eye, how far the lids hang, and how they and the brows slope. @type {Record<string, number[]>} */
const EYES = { wide: [0, -4], level: [0.26, 0], sleepy: [0.48, -1], stern: [0.34, 4] };
const EXPRESSIVE_EYES = /** @type {const} */ (["screwed", "glad", "half", "wide"]);
const SOCKETS = [[-5, -10, 13, 15], [36, -12, 11, 14]];

/**
 * Draw a pair of eyes open, shut, crossed out, and in each expression.
 * @param {{skin: string, eyes: string, woman?: boolean}} traits `eyes` is wide, level, sleepy or stern.
 * @param {number[][]} [sockets] The middle and the two radii of each eye, the rear one first.
 * @returns {Eyes}
 */
export function eyesOf({ skin, eyes, woman }, sockets = SOCKETS) {
  const [[hang, slope], lid] = [EYES[eyes], dark(skin, 0.13)];
  const drawn = sockets.map(([x, y, across, down], far) => {
    const [white, edge, tilt] = [oval(x, y, across, down), y - down + 2 * down * hang, (far ? -1 : 1) * slope * 0.6];
    const lidLine = `${x - across - 2} ${edge - tilt},${x + across + 2} ${edge + tilt}`;
    const lowered = hang
      ? flat(`${x - 20} ${y - 20}!,${lidLine.replace(",", "!,")}!,${x + 20} ${y - 20}!`, lid) + line(lidLine, INK, 3.2)
      : "";
    const out = far ? x + across : x - across;
    const lash = woman ? line(`${out} ${y - 5},${out + (far ? 8 : -8)} ${y - 12}`, INK, 2.6) : "";
    const [bare, inward] = [flat(oval(x, y, across + 3, down + 3), skin), far ? -across : across];
    const upperHalf = `${x - 20} ${y - 20}!,${x - 20} ${y + 1}!,${x + 20} ${y + 1}!,${x + 20} ${y - 20}!`;
    return {
      screwed: bare +
        line(`${x - inward} ${y - 8},${x + inward} ${y + 1};${x + inward} ${y + 1},${x - inward} ${y + 8}`, INK, 4.2),
      glad: bare + line(`${x - across} ${y + 5},${x} ${y - 6},${x + across} ${y + 5}`, INK, 4.2),
      half: painted(white, "#fffaf0", flat(white, "#fffaf0") + dot(x - 1, y + 4, 5, INK) + flat(upperHalf, lid)) +
        line(`${x - across - 2} ${y + 1},${x + across + 2} ${y + 1}`, INK, 3.8),
      wide: inked(oval(x, y - 1, across + 3, down + 4), "#fffaf0") + dot(x + 1, y - 1, 3.4, INK),
      open: painted(
        white,
        "#fffaf0",
        flat(white, "#fffaf0") + dot(x + 3, y + 2, hang ? 5.6 : 6.6, INK) + dot(x + 5, y, 2, "#fff") + lowered,
      ) + lash,
      shut: inked(white, lid) + line(`${x - across} ${y + 2},${x} ${y + down * 0.55},${x + across} ${y + 2}`, INK, 3.2),
      dead: bare +
        line(`${x - 9} ${y - 9},${x + 9} ${y + 9};${x + 9} ${y - 9},${x - 9} ${y + 9}`, INK, 4.2),
    };
  });
  /** @param {keyof typeof drawn[0]} state */
  const both = (state) => drawn.map((eye) => eye[state]).join("");
  return { both, slope };
}

/**
 * Draw the brows that go with eyes in their usual sockets.
 * @type {(eyes: Eyes, colour: string, thick: number) => Pinned[]}
 */
export const browsOf = ({ slope }, colour, thick) => [
  { drawing: line(`-19 ${-31 - slope},-6 -35,8 ${-32 + slope}`, colour, thick), pivot: [-5, -33] },
  { drawing: line(`26 ${-33 + slope},38 -36,49 ${-32 - slope}`, colour, thick), pivot: [37, -34] },
];

/** Draw a rosy cheek. @type {(x: number, y: number, across?: number, opacity?: number) => string} */
export const blush = (x, y, across = 13, opacity = 0.5) => flat(oval(x, y, across, across * 0.68), "#e4726a", opacity);

/**
 * Put a patch of the face's colour behind an open mouth, to hide the shut one. The patch hangs from the pivot and is as
 * deep as the mouth, so that it still covers when a frown turns the piece over.
 * @type {(mouth: Pinned, half: number, depth: number, colour: string) => Pinned}
 */
export function covering({ drawing, pivot: [x, y] }, half, depth, colour) {
  const patch = `<rect x="${x - half}" y="${y - 2}" width="${half * 2}" height="${
    depth + 4
  }" rx="7" fill="${colour}"/>`;
  return { drawing: patch + drawing, pivot: [x, y] };
}

/** Draw a person's open mouth. @returns {Pinned} */
export function openMouth() {
  const teeth = flat("0 32!,44 32!,44 43!,0 45!", "#fffaf0") + flat(oval(20, 62, 14, 9), "#dd7570");
  return { drawing: painted("3 39!,22 39,41 37!,36 55,22 62,8 55", "#5a1a28", teeth), pivot: [22, 39] };
}

/** Draw the tongue that hangs from a dead person's mouth. */
export const deadTongue = () => inked("14 40!,27 49!,15 69,3 72,-1 60", "#dd7570") + line("18 48,9 61", "#a8444c", 2);

/**
 * Make one piece of a head from a drawing that is made round the head's middle.
 * @param {string} name
 * @param {Pinned} pinned
 * @param {number[]} place The x and y of the head's middle in the picture, and its scale.
 * @param {Record<string, unknown>} marks
 */
export const headPiece = (name, { drawing, pivot: [u, v] }, [x, y, size], marks) =>
  piece(name, moved(x, y, drawing, `scale(${size})`), { pivot: `${x + u * size} ${y + v * size}`, ...marks });

/**
 * Make the pieces with which a face blinks, talks and reacts. The open eyes belong in the piece that they are `on`.
 * @param {Face} face
 * @param {number[]} place The x and y of the face's middle in the picture, and its scale.
 */
export function facePieces({ eyes, mouth = openMouth(), tongue = deadTongue(), brows }, place, on = "head") {
  /** @type {(name: string, drawing: string, pivot?: number[]) => string} */
  const part = (name, drawing, pivot = [0, 0]) => headPiece(name, { drawing, pivot }, place, { on, finish: "painted" });
  return [
    ...EXPRESSIVE_EYES.map((state) => part(`eyes-${state}`, eyes.both(state))),
    part("lids", eyes.both("shut")),
    part("dead", eyes.both("dead")),
    part("mouth", mouth.drawing, mouth.pivot),
    ...tongue ? [part("dead-tongue", tongue)] : [],
    ...brows.map(({ drawing, pivot }, index) => part(index ? "brow" : "far-brow", drawing, pivot)),
  ];
}
