// The pages' addresses, which are all in the fragment.

export const LOBBY = "#/";

/** @param {string} table */
export function tableRoute(table) {
  return `#/table/${encodeURIComponent(table)}`;
}

/** @param {string} tournament */
export function tournamentRoute(tournament) {
  return `#/tournament/${encodeURIComponent(tournament)}`;
}

/** Returns the kind of page that the address names, and the name that follows it. */
export function currentRoute() {
  const [, page = "", name = ""] = location.hash.split("/");
  try {
    return { page, name: decodeURIComponent(name) };
  } catch {
    return { page: "", name: "" };
  }
}

/**
 * Goes to a page. With `replace`, the back button skips the page that is left.
 * @param {string} route
 * @param {{replace?: boolean}} options
 */
export function go(route, { replace = false } = {}) {
  if (replace) location.replace(route);
  else location.hash = route;
}

/** Returns the page's URL without its fragment. */
export function baseUrl() {
  return new URL(".", document.baseURI).href;
}
