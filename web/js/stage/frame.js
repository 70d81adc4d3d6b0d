/**
 * The frame: the rectangle that the viewer sees, in units of which its shorter side has 1080.
 *
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {top: number, floor: number}} Frame
 *   Words are kept between the lines `top` and `floor`. In an upright frame, a phone app's buttons lie beyond them.
 */

const SHORTER_SIDE = 1080;
const WIDEST = 1920;
/** A frame is upright if its height is at least this many times its width. */
const UPRIGHT = 1.5;

/** Make the frame for a picture of this many pixels, which is no wider than 16:9. @param {Size} size @returns {Frame} */
export function frameFor(size) {
  const unit = Math.min(size.width, size.height) / SHORTER_SIDE;
  const [across, height] = [Math.round(size.width / unit), Math.round(size.height / unit)];
  // A size in whole pixels is seldom exactly 16:9.
  const width = across > WIDEST * 0.98 ? WIDEST : across;
  if (height < width * UPRIGHT) return { width, height, top: 0, floor: height };
  return { width, height, top: Math.round(height * 0.1), floor: Math.round(height * 0.8) };
}

/** The 16:9 frame, which can hold the whole theatre. */
export const WIDE_FRAME = frameFor({ width: 16, height: 9 });

/** Say whether a frame is narrower than 16:9, and so cannot hold the whole theatre. @param {Frame} frame */
export const isNarrow = (frame) => frame.width < WIDEST;

/** Find how many pixels a unit of the frame must have to fill this size. @param {Size} size @param {Frame} frame */
export const zoomToFill = (size, frame) => Math.max(size.width / frame.width, size.height / frame.height);
