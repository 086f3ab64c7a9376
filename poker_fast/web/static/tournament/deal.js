// A deal: an offer to divide the remaining prizes, which everyone who is left must accept.

import { countdown } from "../countdown.js";
import { confirmDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { chips } from "../format.js";
import { badge, button, figures } from "../layout.js";
import { entrantName } from "./standings.js";

/** @typedef {import("../app.js").App} App */

/**
 * @param {App} app
 * @param {string} tournament
 */
export async function proposeDeal(app, tournament) {
  const text =
    "Play stops after this hand, and the remaining prizes are offered by the players' stacks " +
    "(ICM). If anyone declines, play goes on.";
  if (await confirmDialog("Propose a deal?", text, "Propose")) {
    await app.attempt("deal", { tournament });
  }
}

/**
 * @param {App} app
 * @param {import("./feed.js").Standings} standings
 */
export function dealPanel(app, { name: tournament, offer, entrants, you }) {
  if (!offer) return null;
  const { amounts, deadline, accepted } = offer;
  const answer = (/** @type {boolean} */ accept) => () =>
    app.attempt("answer_deal", { tournament, accept, offer: offer.number });
  const rows = entrants
    .filter(({ table }) => table)
    .map((one) => ({
      cells: [
        entrantName(one),
        accepted.includes(one.name) && badge("Accepted", "good"),
        chips(amounts?.[one.name] ?? 0),
      ],
      current: one.name === app.me.name,
    }));
  const mayAnswer = you.may.includes("answer_deal");
  return h(
    "section",
    { class: "panel stack offer", "aria-label": "Deal" },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, "A deal is on offer"),
      deadline !== null && countdown(app, deadline),
    ),
    amounts
      ? figures(["Player", ">Answer", ">Gets"], rows)
      : h("p", { class: "muted" }, "The amounts come when the hands in play are over."),
    mayAnswer &&
      h(
        "div",
        { class: "row fill" },
        button("Play on", answer(false), { "data-key": "decline" }),
        button("Accept", answer(true), { class: "primary", "data-key": "accept" }),
      ),
  );
}
