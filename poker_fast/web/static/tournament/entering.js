// The way into a tournament, or back to one's table.

import { h } from "../dom.js";
import { button } from "../layout.js";
import { tableRoute } from "../routes.js";

/**
 * Returns the one button that a member most needs, if any.
 * @param {import("../app.js").App} app
 * @param {string} tournament
 * @param {import("../lobby/feed.js").You} you
 * @param {boolean} hasStarted
 */
export function entryButton(app, tournament, you, hasStarted) {
  const key = { "data-key": `enter ${tournament}` };
  if (you.table) {
    return h("a", { class: "button primary", href: tableRoute(you.table), ...key }, "Your table");
  }
  if (you.may.includes("register")) {
    const label = !hasStarted ? "Register" : you.entered ? "Re-enter" : "Enter late";
    const register = () => app.attempt("register", { tournament });
    return button(label, register, { class: "primary", ...key });
  }
  const unregister = () => app.attempt("unregister", { tournament });
  return you.may.includes("unregister") && button("Unregister", unregister, key);
}
