/** Keep values for this tab alone, through a reload. If the browser's storage is switched off or full, none is kept. */

/** Read a value that this tab has kept, or null if there is none. @param {string} key */
export function recallInTab(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Keep a value for this tab. @param {string} key @param {string} value */
export function storeInTab(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The pages work without it.
  }
}
