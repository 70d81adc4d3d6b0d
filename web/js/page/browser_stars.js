/**
 * The stars that are kept in the browser, as those of `theater replay` are, and their passage to the studio.
 *
 * @typedef {{take: string, digest?: string | null, id: number, place: number}} EventRef
 *   An event: its take's id, the digest of that log if it is a cut, and its id and its position there.
 */
import { DRAFT_KEY, recallJson } from "theater/page/stored.js";
import { ask } from "theater/page/studio.js";

export const STARS_KEY = "hermes-puppet-theater/stars/1";
/** How many stars are sure to fit in one request. */
const AT_ONCE = 400;

/** This browser's stars. @returns {EventRef[]} */
export function browserStars() {
  const stars = recallJson(STARS_KEY) ?? recallJson(DRAFT_KEY)?.stars; // earlier releases kept them in the draft
  if (!Array.isArray(stars)) return [];
  return stars.filter((star) => typeof star?.take === "string" && [star.id, star.place].every(Number.isSafeInteger));
}

/** Offer this browser's stars to the studio, which stores those that it has never stored before. */
export async function carryOverStars() {
  const stars = browserStars();
  while (stars.length) await ask("studio/library/carry", { stars: stars.splice(0, AT_ONCE) });
}
