// What this browser remembers. Two servers mounted on one host keep apart by their paths.

const PREFIX = `poker-fast ${location.pathname} `;

/**
 * Returns a stored value, or null if there is none or the browser forbids storage.
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores a value, or with null forgets it.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Where storage is forbidden, a value lasts as long as the page.
  }
}
