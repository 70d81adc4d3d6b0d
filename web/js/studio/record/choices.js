/**
 * What the user has chosen on the record page. It is kept for the tab, so that a reload or a visit to the play's own
 * page loses nothing.
 *
 * @typedef {{player: "model" | "understudy" | "me", model?: string}} SeatChoice
 * @typedef {{take: string, event: number | null, again: boolean}} RetakeChoice
 * @typedef {{play: string | null, scenes: string[] | null, cast: string | null, model: string | null,
 *   seats: Record<string, SeatChoice>, retake: RetakeChoice | null}} Choices
 *   `stage_server/app/studio/takes/choices.py` explains each field. Here `scenes` is null for the whole play.
 * @typedef {{play: string | null, title: string, scenes: {id: string, title: string, synopsis: string}[],
 *   casts: string[], usual_cast: string | null, seats: {role: string, parts: string[]}[]}} Form
 *   What there is to choose from.
 */
import { recallInTab, storeInTab } from "theater/studio/tab_storage.js";

const KEY = "hermes-puppet-theater/record";

/** The name under which these choices are kept. @param {Choices} choices */
const keyOf = ({ play, retake }) => `${KEY}/${retake ? `${retake.take}@${retake.event}` : play}`;

/** @param {string} key */
const recalled = (key) => JSON.parse(recallInTab(key) ?? "null");

/** The name of the play that was last chosen in this tab. @returns {string | null} */
export const lastPlay = () => recalled(KEY);

/**
 * The choices that were last made for this play or retake, or else the usual ones.
 * @param {string | null} play
 * @param {RetakeChoice | null} retake
 * @returns {Choices}
 */
export function choicesFor(play, retake) {
  const usual = { play, scenes: null, cast: null, model: null, seats: {}, retake };
  return { ...usual, ...recalled(keyOf(usual)) };
}

/** Keep the choices for this tab. @param {Choices} choices */
export function keep(choices) {
  storeInTab(keyOf(choices), JSON.stringify(choices));
  if (choices.play) storeInTab(KEY, JSON.stringify(choices.play));
}

/**
 * Drop the choices that the play no longer offers, as after it has been edited. Returns whether there were any.
 * @param {Choices} choices
 * @param {Form} form
 */
export function dropOutdated(choices, { scenes, casts, seats }) {
  const before = JSON.stringify(choices);
  if (choices.scenes?.some((chosen) => !scenes.some(({ id }) => id === chosen))) choices.scenes = null;
  if (choices.cast !== null && !casts.includes(choices.cast)) choices.cast = null;
  for (const chosen of Object.keys(choices.seats)) {
    if (!seats.some(({ role }) => role === chosen)) delete choices.seats[chosen];
  }
  return JSON.stringify(choices) !== before;
}

/** Make a name of the id of a role or a cast, as "Mrs brown" of `mrs-brown`. @param {string} id */
export const titled = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll(/[-_]/g, " ");

/** The choices as the studio takes them. @param {Choices} choices */
export const asRequest = (choices) => ({ ...choices, scenes: choices.scenes ?? [] });
