// Tells the player of what has happened at the table, once the felt has shown it.

import { chips, ordinal } from "../format.js";
import { go, tableRoute } from "../routes.js";
import { toast } from "../toasts.js";

/** A tournament's player sees the last hand for this long before going to another table. */
const MOVE_SECONDS = 2;

/** @param {import("./types.js").Table} table */
export function createNews({ app }) {
  let timer = 0;

  /**
   * @param {import("./types.js").TableEvent} event
   * @param {(text: string) => void} tell
   */
  function takeOwn(event, tell) {
    if (event.type === "sat") news.farewell = "";
    if (event.type === "kicked") news.farewell = "The host has removed you from the table.";
    if (event.type === "out") news.farewell ||= "You are out of the tournament.";
    if (event.type === "timeout") tell("Your time ran out.");
    if (event.type === "finished") {
      const prize = event.prize ? `, and win ${chips(event.prize)}` : "";
      news.farewell = `You finish ${ordinal(event.place)}${prize}.`;
    }
    if (event.type === "moved") {
      news.farewell = "You are moving to another table.";
      const follow = () => go(tableRoute(event.to), { replace: true });
      timer = setTimeout(follow, MOVE_SECONDS * 1000);
    }
  }

  const news = {
    /** Why the viewer has lost their chair, if they have. */
    farewell: "",
    /** @param {import("./types.js").Push} push */
    take({ events, reset }) {
      const tell = (/** @type {string} */ text) => void (reset || toast(text));
      for (const event of events) {
        if (event.type === "voided") tell("The host has voided the hand. Every bet goes back.");
        if (event.type === "closing") tell("The table closes after this hand.");
        if (event.type === "stakes" && event.bomb_pot) tell("The next hand is a bomb pot.");
        if (event.name === app.me.name && !(reset && event.type === "moved")) takeOwn(event, tell);
      }
    },
    stop: () => clearTimeout(timer),
  };
  return news;
}
