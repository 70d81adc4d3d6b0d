/**
 * The cutting room's requests to the stage. `stage_server/app/cutting_room.py` answers them.
 *
 * @import { EventRef, Recipe, Source } from "theater/cutting/draft.js"
 * @typedef {{source: Source, runs: number[][], seconds: number, text: string}} Gap What fitting drops in one place.
 * @typedef {{fault?: string, taken?: string, command: string, export: string, preview: string, digest: string,
 *   running_time_s: number, dropped: Gap[], warnings: string[]}} Answer
 *   A cut that the stage has made. `taken` is the digest of another cut that has the name, and so stopped a save.
 * @typedef {{number: number, path: string, saved_at: number}} Earlier A cut that was replaced, and is kept.
 * @typedef {{fault?: string, name: string, digest: string | null, take: string | null, earlier: Earlier[],
 *   free: string, note: string}} Saved
 *   What is saved under a name.
 * @typedef {{cut: Answer, saved: Saved, "put-back": {fault?: string, replaced: boolean}}} Answers
 * @typedef {<K extends keyof Answers>(route: K, body: object) => Promise<Answers[K]>} Post
 * @typedef {{place: number, id: number, scene: string | null, kind: string, text: string, name?: string,
 *   invented?: string[], emotion?: string | null, edited?: boolean}} Line
 * @typedef {{event: EventRef, run: number, played: {text: string, emotion?: string | null}}} Original
 *   The event of a take that a line is, or is a copy of, and how it was played there. Lines that follow one another in
 *   that take have the same `run`.
 * @typedef {{lines: Line[], sources?: Record<number, Original>, document?: Recipe, digest?: string, preview?: string,
 *   has_its_takes?: boolean}} Opened
 *   A take's lines. A cut or a preview has their `sources`, by place. Only a saved cut has the rest: its recipe, its
 *   digest, the id of a preview that plays the same, and whether the recipe's takes are still here.
 */
import { ask, inStudio, withQuery } from "theater/page/studio.js";

/** Fetch the token for saving cuts. A server that faces a network gives none. @returns {Promise<string | null>} */
const fetchToken = async () => (await (await fetch("lobby")).json()).token;

/** Post to `theater replay`, whose token is new each time that it is started. @type {Post} */
async function postToReplay(route, body) {
  try {
    const headers = { Authorization: `Bearer ${await fetchToken()}` };
    return await (await fetch(`lobby/${route}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  } catch {
    return /** @type {never} */ ({ fault: "The theater is out of reach. The cut is kept here." });
  }
}

/**
 * Make the function that posts a request. It never rejects: a failure is the answer's `fault`.
 * @returns {Promise<Post | undefined>} Nothing if this server makes no cuts.
 */
export async function connect() {
  if (inStudio) return (route, body) => ask(`lobby/${route}`, body);
  return await fetchToken() ? postToReplay : undefined;
}

/**
 * Fetch a take's lines, and if it is to be cut, whatever that needs.
 * @param {string} take
 * @param {boolean} canCut
 * @returns {Promise<Opened | undefined>}
 */
export async function fetchLines(take, canCut) {
  const opened = canCut && await fetch(withQuery("lobby/open", { take }));
  if (opened && opened.ok) return opened.json();
  const listed = await fetch(withQuery("lobby/lines", { take }));
  return listed.ok ? { lines: await listed.json() } : undefined;
}

/**
 * Fetch the names that the user has given to takes, by the takes' ids. Nothing if the stage is out of reach.
 * @returns {Promise<Map<string, string> | undefined>}
 */
export const fetchNames = () =>
  fetch("lobby/names").then(async (response) => new Map(Object.entries(await response.json()))).catch(() => undefined);

/**
 * Fetch the digest of a saved cut: a hash of its log. It is null for a take, or if the stage is out of reach.
 * @type {(take: string) => Promise<string | null>}
 */
export const digestOf = (take) =>
  fetch(withQuery("lobby/digest", { take }))
    .then(async (response) => (await response.json()).digest)
    .catch(() => null);
