// Takes a player to the table at which a tournament has seated them.

import { currentRoute, currentTable, go, tableRoute, tournamentOf } from "./routes.js";

/**
 * Returns whether changing the page now could turn a tap into a wrong move, or lose a form.
 * @param {import("./app.js").App} app
 */
function isBusy(app) {
  const isSeatedHere = app.me.tables.includes(currentTable() ?? "");
  return isSeatedHere || currentRoute().page === "host" || !!document.querySelector("dialog form");
}

/**
 * Watches the member's tables for new seats in tournaments, also those given while the connection
 * was down. Returns a set, kept up to date, of those that they were too busy to be taken to.
 * @param {import("./app.js").App} app
 */
export function followSeats(app) {
  /** @type {Set<string>} */
  const unvisited = new Set();
  /** @type {string[] | null} */
  let known = null;
  app.on("signed out", () => (known = null));
  app.on("me", (message) => {
    const isPush = message.type === "me"; // The other source is the greeting of a new socket.
    const seats = app.me.tables.filter(tournamentOf);
    for (const table of seats.filter((one) => known && !known.includes(one))) {
      const isMove = tournamentOf(table) === tournamentOf(currentTable() ?? "");
      // The old table's page follows a move that it sees, once it has shown the last hand.
      if (isMove && isPush) continue;
      if (isMove) go(tableRoute(table), { replace: true });
      else if (isBusy(app)) unvisited.add(table);
      else go(tableRoute(table));
    }
    for (const table of unvisited) if (!seats.includes(table)) unvisited.delete(table);
    known = seats;
  });
  addEventListener("hashchange", () => unvisited.delete(currentTable() ?? ""));
  return unvisited;
}
