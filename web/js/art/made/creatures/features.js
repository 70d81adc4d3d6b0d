/**
 * Draw the eyes, brows and mouths that robots, ghosts and monsters have in common.
 *
 * @import { Design } from "theater/art/made/design.js"
 * @import { Eyes, EyeState, Face, Pinned } from "theater/art/made/face.js"
 * @typedef {{drawing: string, hand: number[]}} Arm The leading arm. The far one is its mirror image.
 */
import { dot, each, flat, INK, inked, limb, line, moved, oval, painted, times } from "theater/art/made/brush.js";
import { covering, deadTongue, eyesOf } from "theater/art/made/face.js";

export const [TOOTH, TONGUE] = ["#fffaf0", "#dd7570"];
/** The greatest radius of an eye that `eyesOf` can draw a lid on. */
const LARGEST_EYE = 18;

/**
 * Draw any number of eyes, of any size.
 * @param {Design} design
 * @param {string} skin The colour round them.
 * @param {string} mood Wide, level, sleepy or stern.
 * @param {number[][]} sockets
 * @returns {Eyes}
 */
export function eyeballs({ is }, skin, mood, sockets) {
  const scale = Math.max(...sockets.flatMap(([, , ...radii]) => radii), LARGEST_EYE) / LARGEST_EYE;
  const traits = { skin, eyes: is("young") ? "wide" : mood, woman: is("woman") };
  const { both, slope } = eyesOf(traits, sockets.map((socket) => socket.map((length) => length / scale)));
  return { both: (state) => moved(0, 0, both(state), `scale(${scale})`), slope };
}

/**
 * Draw eyes that shine out of the dark, as on a screen or under a hood.
 * @type {(ground: string, glow: string, sockets: number[][]) => Eyes}
 */
export function glowingEyes(ground, glow, sockets) {
  /** @type {(across: number, down: number, inward: number) => Record<EyeState, string>} */
  const states = (across, down, inward) => {
    const ball = flat(oval(0, 0, across, down), glow) + dot(3, 2, across * 0.46, ground);
    return {
      open: ball + dot(5, -1, 2, "#fff"),
      half: ball +
        flat(`${-across - 1} ${-down - 1}!,${across + 1} ${-down - 1}!,${across + 1} 0!,${-across - 1} 0!`, ground),
      wide: flat(oval(0, 0, across + 2, down + 2), glow) + dot(1, 0, 3, ground),
      shut: line(`${2 - across} 3,0 7,${across - 2} 3`, glow, 4.5),
      glad: line(`${2 - across} 5,0 -7,${across - 2} 5`, glow, 5),
      screwed: line(`${-inward} -8,${inward} 0!,${-inward} 8`, glow, 4.5),
      dead: line("-8 -8,8 8;8 -8,-8 8", glow, 4.5),
    };
  };
  /** @param {EyeState} state */
  const both = (state) =>
    sockets.map(([x, y, across, down], far) =>
      moved(x, y, flat(oval(0, 0, across + 3, down + 3), ground) + states(across, down, far ? -8 : 8)[state])
    ).join("");
  return { both, slope: 0 };
}

/**
 * Draw an open mouth that hangs from this point. It has no tongue, since a frown turns it over.
 * @param {number[]} place The x and y of the top lip's middle, half its width, and its depth.
 * @param {"grille" | "fangs" | "buck" | "none"} teeth
 * @param {string} [skin] The colour with which to hide the shut mouth, if the open one might not.
 * @returns {Pinned}
 */
export function maw([x, y, half, depth], teeth, skin) {
  const inside = "#4a1626";
  const outline = teeth === "grille"
    ? `${-half} 0!,${half} 0!,${half - 2} ${depth}!,${2 - half} ${depth}!`
    : `${-half} -1!,0 1,${half} -3!,${half * 0.84} ${depth * 0.72},0 ${depth},${-half * 0.84} ${depth * 0.72}`;
  /** @type {(count: number, tooth: (x: number, half: number) => string) => string} */
  const row = (count, tooth) =>
    times(count, (i) => inked(tooth((2 * i + 1 - count) * half / count, half / count), TOOTH, 1.5));
  /** @type {(from: number, to: number) => (x: number, half: number) => string} */
  const square = (from, to) => (u, w) => `${u - w} ${from}!,${u + w} ${from}!,${u + w} ${to}!,${u - w} ${to}!`;
  const drawn = {
    grille: row(5, square(-2, 8)) + row(5, square(depth - 7, depth + 2)),
    fangs: row(5, (u, w) => `${u - w} -4!,${u + w} -4!,${u} ${depth * 0.36}!`) +
      row(4, (u, w) => `${u - w} ${depth + 2}!,${u + w} ${depth + 2}!,${u} ${depth * 0.66}!`),
    buck: each(
      [-1, 1],
      (side) =>
        inked(square(-2, depth * 0.36)(side * half * 0.24, half * 0.24), TOOTH, 1.5) +
        inked(square(depth * 0.76, depth + 2)(side * half * 0.36, half * 0.16), TOOTH, 1.5),
    ),
    none: "",
  };
  const mouth = { drawing: moved(x, y, painted(outline, inside, flat(outline, inside) + drawn[teeth])), pivot: [x, y] };
  return skin ? covering(mouth, half, depth * 0.9, skin) : mouth;
}

/**
 * Make a face of these eyes and this mouth, with a brow over the first eye and the last.
 * @param {Eyes} eyes
 * @param {number[][]} sockets
 * @param {Pinned} mouth
 * @param {{colour?: string, thick?: number, gap?: number, slope?: number}} [brow] Below 0, `slope` is woeful.
 * @returns {Face & {mouth: Pinned}}
 */
export function faceOf(eyes, sockets, mouth, { colour = INK, thick = 7, gap = 9, slope = eyes.slope } = {}) {
  const over = sockets.length > 1 ? [sockets[0], sockets[sockets.length - 1]] : sockets;
  const brows = over.map(([x, y, across, down], far) => {
    const [level, tilt] = [y - down - gap, far ? -slope : slope];
    const stroke = `${x - across} ${level + 1 - tilt},${x} ${level - (thick < 6 ? 4 : 2)},${x + across} ${
      level + 1 + tilt
    }`;
    return { drawing: line(stroke, colour, thick), pivot: [x, level] };
  });
  const [x, y] = mouth.pivot;
  return { eyes, mouth, brows, tongue: moved(x - 22, y - 38, deadTongue()) };
}

/**
 * Draw an arm of flesh with three fingers and a thumb. A strong creature's is huge.
 * @param {Design} design
 * @param {{skin: string, sleeve?: string, length: number, thick: number, claws?: boolean}} build
 * @returns {Arm}
 */
export function fleshArm({ is }, { skin, sleeve, length, thick, claws }) {
  const girth = is("strong") ? Math.max(thick * 1.6, 58) : thick;
  const [wrist, size] = [girth * (is("strong") ? 0.9 : 0.74), 0.55 + girth / 62];
  const nails = claws
    ? [[-13, 33], [0, 39], [12, 35]].map(([x, y]) =>
      inked(`${x - 4} ${y - 4}!,${x + 4} ${y - 4}!,${x - 1} ${y + 10}!`, TOOTH, 1.6)
    ).join("")
    : "";
  const palm = "-12 -8!,-17 12,-18 32,-11 36,-7 24!,-5 39,4 39,6 24!,9 35,17 33,16 16!,25 21,29 14,19 3,12 -8!";
  const hand = moved(30, length, nails + painted(palm, skin, "", [3, -1]), `rotate(-8) scale(${size})`);
  const outline = limb([[0, 0, girth], [22, length * 0.5, girth * (is("strong") ? 1.15 : 0.9)], [30, length, wrist]]);
  const cuff = sleeve ? line(`-10 ${length - 2},70 ${length - 8}`, TOOTH, 14) : "";
  const join = sleeve ? "" : flat(oval(30, length - 1, Math.min(wrist / 2, 13 * size) - 3, 7), skin);
  return { drawing: hand + painted(outline, sleeve ?? skin, cuff, [6, -1]) + join, hand: [33, length + 20 * size] };
}
