// The controls that a table of Caribbean Stud always offers.

import { openDialog } from "../../dialogs.js";
import { h } from "../../dom.js";
import { openPastHands } from "../past.js";
import { openRules } from "../rules.js";
import { leave } from "../seating.js";

/**
 * @param {import("../types.js").Table} table
 * @param {() => import("../types.js").View} currentView
 */
export function studStrip(table, currentView) {
  const version = () => openDialog("Version", h("p", {}, `Poker Fast ${table.app.version}`));
  const controls = {
    Payoff: () => openRules(table, "pays"),
    Rules: () => openRules(table),
    "Game logs": () => openPastHands(table, "caribbean"),
    Version: version,
    Exit: () => leave(table, currentView()),
  };
  const buttons = Object.entries(controls).map(([label, onclick]) =>
    h("button", { onclick }, label),
  );
  return h("nav", { class: "stud-strip", "aria-label": "Game" }, buttons);
}
