/**
 * Take a picture off its flat background. Image generators rarely give transparency. A raster comes here with any
 * chequerboard or unevenly lit paper already removed, by `stage_server/play/backgrounds.py`.
 */

/** How far, in steps of 255 in any channel, a pixel may be from the background's colour and still be it. */
const ALIKE = 26;
/** The share of the picture's edge that must be the background's colour. */
const FLAT_SHARE = 0.65;
/** If less than this share of the picture would be left, nothing is removed. */
const LEAST_LEFT = 0.005;
/** A part smaller than this share of what is left is a stray mark, and is removed too. */
const SPECK = 0.004;

/**
 * Find the one or two colours that the edge of the picture is made of, or none if it has more.
 * @param {Uint8ClampedArray} data
 * @param {number[]} edge
 */
function backgroundColours(data, edge) {
  if (edge.filter((pixel) => data[pixel * 4 + 3] < 128).length > edge.length / 4) return [];
  /** @type {{colour: number[], count: number}[]} */
  const found = [];
  for (const pixel of edge) {
    const known = found.find(({ colour }) => distance(data, pixel, colour) <= ALIKE * 0.7);
    if (known) known.count++;
    else found.push({ colour: [...data.subarray(pixel * 4, pixel * 4 + 3)], count: 1 });
  }
  const [first, second] = found.sort((a, b) => b.count - a.count);
  // A second colour is background only if it is grey beside grey. Otherwise it is the figure, running off the edge.
  const chosen = second && [first, second].every(({ colour }) => vividness(colour) < 16 && colour[0] > 150)
    ? [first, second]
    : [first];
  return chosen.reduce((sum, { count }) => sum + count, 0) > edge.length * FLAT_SHARE
    ? chosen.map(({ colour }) => colour)
    : [];
}

/** Measure how far a colour is from grey. @param {number[]} colour */
const vividness = (colour) => Math.max(...colour) - Math.min(...colour);

/** @type {(data: Uint8ClampedArray, pixel: number, colour: number[]) => number} */
const distance = (data, pixel, [red, green, blue]) =>
  Math.max(
    Math.abs(data[pixel * 4] - red),
    Math.abs(data[pixel * 4 + 1] - green),
    Math.abs(data[pixel * 4 + 2] - blue),
  );

/**
 * Make a picture's flat background transparent, if it has one. Only what can be reached from the edge goes, so the
 * whites of eyes stay. A green screen goes wherever it is.
 * @param {CanvasRenderingContext2D} drawn
 */
export function removeBackground(drawn) {
  const { width, height } = drawn.canvas;
  const image = drawn.getImageData(0, 0, width, height);
  const { data } = image;
  const count = width * height;
  /** @type {number[]} */
  const edge = [];
  for (let x = 0; x < width; x++) edge.push(x, count - 1 - x);
  for (let y = 0; y < height; y++) edge.push(y * width, y * width + width - 1);
  const colours = backgroundColours(data, edge);
  if (!colours.length) return;
  /** @param {number} pixel */
  const off = (pixel) => Math.min(distance(data, pixel, colours[0]), distance(data, pixel, colours.at(-1) ?? []));
  /** @param {number} pixel */
  const beside = (
    pixel,
  ) => [pixel % width ? pixel - 1 : -1, (pixel + 1) % width ? pixel + 1 : -1, pixel - width, pixel + width];
  const seen = new Uint8Array(count);
  /** @type {(from: number[], through: (pixel: number) => boolean) => number[]} */
  const flood = (from, through) => {
    const reached = from.filter((pixel) => !seen[pixel] && through(pixel) && (seen[pixel] = 1));
    for (let at = 0; at < reached.length; at++) {
      for (const next of beside(reached[at])) {
        if (seen[next] === 0 && through(next) && (seen[next] = 1)) reached.push(next);
      }
    }
    return reached;
  };
  const greenScreen = vividness(colours[0]) > 140;
  const background = flood(
    greenScreen ? [...seen.keys()] : edge,
    (pixel) => off(pixel) <= ALIKE * (greenScreen ? 2 : 1),
  );
  const left = count - background.length;
  if (left < count * LEAST_LEFT) return;
  const gone = seen.slice();
  for (let pixel = 0; pixel < count; pixel++) {
    const part = seen[pixel] ? [] : flood([pixel], () => true);
    if (part.length < left * SPECK) { for (const speck of part) gone[speck] = 1; }
  }
  for (let pixel = 0; pixel < count; pixel++) {
    // The outermost pixels are part background, and would leave a fringe.
    if (gone[pixel] || gone[pixel - 1] || gone[pixel + 1] || gone[pixel - width] || gone[pixel + width]) {
      data[pixel * 4 + 3] = 0;
    }
  }
  // Dust, or a hairline, would leave nothing to see.
  if (data.some((value, at) => at % 4 === 3 && value > 0)) drawn.putImageData(image, 0, 0);
}
