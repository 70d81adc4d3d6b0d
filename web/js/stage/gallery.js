/**
 * Draw the court from the front, side by side in their gallery. This is what the camera sees when it cuts to a heckler.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 */
import { chain, scale, shift } from "theater/maths.js";
import { COURT } from "theater/shared.js";
import { seatedStance } from "theater/stage/acting.js";
import { mark, place, STILL, WIDTH } from "theater/stage/display.js";
import { reactingInSeat } from "theater/stage/house.js";
import { faceOf, feetOf, pose } from "theater/stage/rig.js";
import { courtSeat, SEAT_COUNT, seatIndex, sittersAt } from "theater/stage/theatre.js";

/** How far down the gallery the top of each face is. */
export const GALLERY_BROW = 500;
/** How far apart the gallery's arches are. */
const ARCH = 480;
/** How many times larger the court is here than in front of the stage. */
const GALLERY_SIZE = 1.6;

/** Find the middle of the arch under which one of the court sits. @param {Play} play @param {string} puppet */
export function galleryX(play, puppet) {
  const isAlone = play.roles[COURT]?.puppets.length === 1;
  return WIDTH / 2 + (isAlone ? 0 : seatIndex(play, puppet) - (SEAT_COUNT - 1) / 2) * ARCH;
}

/** Find the point half-way between the outermost of the court. @param {Play} play */
export function galleryMiddle(play) {
  const places = (play.roles[COURT]?.puppets ?? []).map((puppet) => galleryX(play, puppet));
  return places.length ? (Math.min(...places) + Math.max(...places)) / 2 : WIDTH / 2;
}

/**
 * Make the items of the gallery and of the court in it, from back to front. Only the heckler's arch is fully lit.
 * @param {Moment} moment
 * @param {string} heckler
 * @returns {{far: Item[], near: Item[]}} A bubble's tail goes between these.
 */
export function galleryAt(moment, heckler) {
  const { art, timeline: { play } } = moment;
  /** @type {(...only: string[]) => Item[]} */
  const pieces = (...only) => place("gallery", art.theatre("gallery"), STILL, { only });
  const court = sittersAt(moment).flatMap((puppet) => {
    const [cutout, x, { facing }] = [art.puppet(puppet), galleryX(play, puppet), courtSeat(play, puppet)];
    const y = GALLERY_BROW + (feetOf(cutout)[1] - faceOf(cutout).y) * GALLERY_SIZE;
    const stance = { ...reactingInSeat(moment, seatedStance(moment, puppet)), facing };
    const halo = chain(shift(x, GALLERY_BROW + 70), scale(3.6));
    return [
      ...mark(moment, `halo/${puppet}`, "glow", halo, stance.speaking),
      ...pose(moment, stance, { x: x - facing * 24, y, size: GALLERY_SIZE }).items,
    ];
  });
  const shades = [-2, -1, 0, 1, 2].filter((arch) => WIDTH / 2 + arch * ARCH !== galleryX(play, heckler))
    .flatMap((arch) =>
      place(`gallery/shade/${arch}`, art.theatre("gallery"), shift(arch * ARCH, 0), { only: ["shade"] })
    );
  return { far: [...pieces("wall"), ...shades, ...pieces("arches")], near: [...court, ...pieces("front")] };
}
