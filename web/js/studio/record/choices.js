/**
 * What the user has chosen on the record page. It is kept for the tab, so that a reload or a visit to the play's own
 * page loses nothing.
 *
 * @typedef {{player: "model" | "understudy" | "me", model?: string}} SeatChoice
 * @typedef {{take: string, event: number | null, again: boolean}} RetakeChoice
 * @typedef {{play: string | null, scenes: string[] | null, cast: string | null, model: string | null,
 *   seats: Record<string, SeatChoice>, retake: RetakeChoice | null}} Choices
 *   `stage_server/app/studio/takes/choices.py` explains each field. Here `scenes` is null for the whole play.
 * @typedef {{play: string | null, title: string, scenes: {id: string, synopsis: string}[], casts: string[],
 *   usual_cast: string | null, seats: {role: string, parts: string[]}[]}} Form
 *   What there is to choose from.
 */

const KEY = "hermes-puppet-theater/record";

/** The name under which these choices are kept. @param {Choices} choices */
const keyOf = ({ play, retake }) => `${KEY}/${retake ? `${retake.take}@${retake.event}` : play}`;

/** Read what this tab has kept, if it can. @param {string} key */
function recalled(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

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
  try {
    sessionStorage.setItem(keyOf(choices), JSON.stringify(choices));
    if (choices.play) sessionStorage.setItem(KEY, JSON.stringify(choices.play));
  } catch {
    // The page works without storage.
  }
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

/** The choices as the studio takes them. @param {Choices} choices */
export const asRequest = (choices) => ({ ...choices, scenes: choices.scenes ?? [] });
