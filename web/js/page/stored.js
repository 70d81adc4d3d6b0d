/** Keep values in the browser between visits. If its storage is switched off or full, they last as long as the page. */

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

/** Store a value under a key. @param {string} key @param {string} value */
export function store(key, value) {
  try {
    localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
