// Says how an answer did, and what each move was worth.

import { h } from "../../dom.js";
import { badge, figures } from "../../layout.js";
import { route } from "../api.js";
import { amount } from "../figures.js";
import { drawMove, signedAmount } from "../ofc/moves.js";
import { cardRow } from "../picker.js";

/** @typedef {import("./types.js").Verdict} Verdict */

/**
 * Returns a cost, with enough places that a small one does not read as none.
 * @param {number} cost
 */
export function costText(cost) {
  return cost > 0 && cost < 0.1 ? `${Number(cost.toPrecision(2))}` : amount(cost);
}

/**
 * @param {Verdict} verdict
 * @param {string} unit
 */
export function headline({ right, cost, error, leak, comes_back }, unit) {
  const lost = `${costText(cost)} ${unit}`;
  let [title, words] = ["Right", "Nothing does better."];
  if (!right) {
    title = `That costs ${lost}`;
    words = `${error ? `Give or take ${costText(error)}. ` : ""}Leak: ${leak}.`;
  } else if (cost) {
    words = `Another move may gain ${lost}, which is within the error of ${costText(error)}.`;
  }
  const again = comes_back && (right ? " It will come back once more." : " It will come back.");
  const attributes = { class: ["verdict", right ? "right" : "wrong"], role: "status" };
  return h("div", attributes, h("h3", {}, title), h("p", {}, words, again));
}

/**
 * @param {Verdict} verdict
 * @param {string} unit
 */
export function drawValues({ moves, played, better, ofc_address }, unit) {
  const marks = (/** @type {string} */ action) => [
    action === better && badge("Best", "good"),
    action === played && badge("Yours", "accent"),
  ];
  if (ofc_address) {
    const boards = moves.map((move) => {
      const value = h("span", {}, h("b", {}, signedAmount(move.value)), " ", h("small", {}, unit));
      return h("li", { class: "move" }, drawMove(move, [value, ...marks(move.action)]));
    });
    const link = { class: "button quiet", href: route("ofc", ...ofc_address) };
    return [h("ul", { class: "moves" }, boards), h("a", link, "See every move")];
  }
  // In Caribbean Stud a bet and a fold may differ only in the third place.
  const isClose = moves.length === 2 && moves[0].value - moves[1].value < 0.1;
  const rows = moves.map(({ action, label, card, value }) => ({
    cells: [
      h("span", { class: "row" }, label, card && cardRow([card], "tiny"), marks(action)),
      isClose ? value.toFixed(3).replace("-", "−") : signedAmount(value),
    ],
  }));
  return [figures(["Move", `>Value in ${unit}`], rows)];
}
