/** Keep values in the browser between visits. If its storage is switched off or full, they last as long as the page. */

/** Where the draft of a cut is stored. Another key would lose the drafts that users have. */
export const DRAFT_KEY = "hermes-puppet-theater/reel/1";

/** @type {Map<string, string>} */
const unstored = new Map();

/** Read a stored value, or null if there is none. @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Read the JSON that is stored under a key. Null if there is none, or it is something else. @param {string} key */
export function recallJson(key) {
  try {
    return JSON.parse(recall(key) ?? "null");
  } catch {
    return null;
  }
}

/** Store a value under a key. @param {string} key @param {string} value */
export function store(key, value) {
  try {
    localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
