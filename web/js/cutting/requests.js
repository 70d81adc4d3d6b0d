/**
 * The cutting room's requests to the stage. `stage_server/app/cutting_room.py` answers them.
 *
 * @typedef {{fault?: string, taken?: string, command: string, export: string, preview: string, digest: string,
 *   running_time_s: number, dropped: unknown[], warnings: string[]}} Answer
 *   A cut that the stage has made. `taken` is the digest of another cut that has the name, and so stopped a save.
 * @typedef {{number: number, path: string, saved_at: number}} Earlier A cut that was replaced, and is kept.
 * @typedef {{fault?: string, digest: string | null, take: string | null, earlier: Earlier[], free: string,
 *   note: string}} Saved
 *   What is saved under a name.
 * @typedef {{cut: Answer, saved: Saved, "put-back": {fault?: string, replaced: boolean}}} Answers
 * @typedef {<K extends keyof Answers>(route: K, body: object) => Promise<Answers[K]>} Post
 */

/**
 * Make the function that posts a request with the lobby's token. It never rejects: a failure is the answer's `fault`.
 * @type {(token: string) => Post}
 */
export const postingWith = (token) => (route, body) =>
  fetch(`lobby/${route}`, { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(body) })
    .then((response) => response.json())
    .catch(() => ({ fault: "The theater is out of reach. The cut is kept here." }));

/**
 * Fetch the digest of a saved cut: a hash of its log. It is null for a take, or if the stage is out of reach.
 * @type {(take: string) => Promise<string | null>}
 */
export const digestOf = (take) =>
  fetch(`lobby/digest?${new URLSearchParams({ take })}`)
    .then(async (response) => (await response.json()).digest)
    .catch(() => null);
