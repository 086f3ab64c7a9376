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

/**
 * Returns the tournament that a table belongs to, or null. No other table's name has a #.
 * @param {string} table
 */
export function tournamentOf(table) {
  return table.includes("#") ? table.slice(0, table.lastIndexOf("#")) : null;
}

/**
 * Returns a table's name for people, as in "Friday, table 2".
 * @param {string} table
 */
export function tableTitle(table) {
  return table.replace(/#(\d+)$/, ", table $1");
}

/** Returns the name of the table whose page is open, or null. */
export function currentTable() {
  const { page, name } = currentRoute();
  return page === "table" ? name : null;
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
