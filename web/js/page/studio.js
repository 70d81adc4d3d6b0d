/**
 * Send requests to the studio, with the token that came in the address which it printed.
 *
 * @typedef {{fault?: string, taken?: string, status?: number}} Refusal
 *   What a failed request gives. `taken` is the digest of whatever stopped a save. A `status` of 0 means no answer.
 */
import { recall, store } from "theater/page/stored.js";

const KEY = "hermes-puppet-theater/studio-token";
export const OUT_OF_REACH =
  "The studio is out of reach. Start it again on the same port, and open the address that it prints.";

/** Whether this page is served by `theater studio`. */
export const inStudio = "studio" in document.body.dataset;

/** Keep the token in an address, for every tab to use. Returns false if it has none. @param {string} address */
export function keepTokenIn(address) {
  const token = /[?&]token=([\w-]+)/.exec(address)?.[1];
  if (token) store(KEY, token);
  return Boolean(token);
}

// The token leaves the address bar, so that it is not in a link that is copied or bookmarked.
if (inStudio && keepTokenIn(location.search)) {
  const address = new URL(location.href);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/**
 * Fetch from the studio, with the token.
 * @param {string} path Such as `studio/status`.
 * @param {RequestInit} [options]
 */
export const fetchWithToken = (path, options = {}) =>
  fetch(path, { ...options, headers: { Authorization: `Bearer ${recall(KEY)}` } });

/**
 * Make a request, and return the JSON of its answer. It never rejects: a failure is the answer's `fault`.
 * @template T
 * @param {string} path
 * @param {object | Blob} [body] With a body it is a POST: of JSON, or of a file's bytes.
 * @returns {Promise<T & Refusal>}
 */
export async function ask(path, body) {
  try {
    const posted = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
    const response = await fetchWithToken(path, posted);
    const answer = await response.json();
    return response.ok ? answer : { ...answer, status: response.status };
  } catch {
    return /** @type {T & Refusal} */ ({ fault: OUT_OF_REACH, status: 0 });
  }
}

/** Add a query to a path, as in `play?name=duo`. @type {(path: string, query: Record<string, string>) => string} */
export const withQuery = (path, query) => `${path}?${new URLSearchParams(query)}`;
