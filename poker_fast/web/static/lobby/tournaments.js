// A tournament, as the lobby and the host's page list it.

import { bdi, h } from "../dom.js";
import { chips, counted } from "../format.js";
import { badge } from "../layout.js";
import { tournamentRoute } from "../routes.js";
import { price, startTime, stateBadge } from "../tournament/words.js";

/** @typedef {import("./feed.js").Tournament} Tournament */

const ORDER = ["running", "registering", "finished", "cancelled"];

/**
 * Returns those in play, then those to come, then the latest of those that are over.
 * @param {Tournament[]} tournaments
 */
export function inOrder(tournaments) {
  return [...tournaments].sort(
    (one, other) =>
      ORDER.indexOf(one.state) - ORDER.indexOf(other.state) ||
      (one.starts - other.starts) * (one.state === "registering" ? 1 : -1),
  );
}

/**
 * @param {import("../app.js").App} app
 * @param {Tournament} listed
 * @param {import("../dom.js").Children} actions beside the link to its page
 */
export function tournamentTile(app, listed, actions) {
  const { tournament, state, you } = listed;
  const field =
    state === "running"
      ? `${chips(listed.left)} of ${counted(listed.entrants, "player")} left`
      : counted(listed.entrants, "player");
  const isOver = state === "finished" || state === "cancelled";
  const link = { class: "button quiet", href: tournamentRoute(tournament) };
  return h(
    "li",
    { class: ["tile", you.table && "mine"], "data-game": listed.game, "aria-label": tournament },
    h(
      "div",
      { class: "row" },
      h("h3", { class: "ellipsis" }, bdi(tournament)),
      state === "registering" && you.entered
        ? badge("Registered", "good")
        : stateBadge(state, listed.paused),
    ),
    h("p", { class: "tile-note" }, h("b", {}, listed.title), ` · ${price(listed)}`),
    h(
      "p",
      { class: "muted tile-note" },
      field,
      state === "registering" && [" · starts ", startTime(app, listed.starts)],
    ),
    h(
      "div",
      { class: "row fill tile-actions" },
      actions,
      h("a", { ...link, "data-key": `details ${tournament}` }, isOver ? "Results" : "Details"),
    ),
  );
}
