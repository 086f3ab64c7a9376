// The score sheet of a hand of OFC.

import { card } from "../../cards.js";
import { openDialog } from "../../dialogs.js";
import { bdi, h } from "../../dom.js";
import { chips, signed } from "../../format.js";
import { briefHand } from "../views.js";
import { ROWS } from "./scene.js";

/** @typedef {import("../types.js").View} View */

/** @param {number} amount */
function figure(amount) {
  return h("td", { class: ["amount", amount > 0 && "up", amount < 0 && "down"] }, signed(amount));
}

/**
 * @param {import("../types.js").Sheet} pair
 * @param {string | undefined} viewer whose points are given, if they are one of the two
 */
function drawPair({ names, lines, points, chips: won }, viewer) {
  const side = names[1] === viewer ? -1 : 1;
  const [first, second] = side > 0 ? names : [names[1], names[0]];
  /** @type {(label: string, text: string, amount: number) => HTMLElement} */
  const line = (label, text, amount) =>
    h("tr", {}, h("th", {}, label), h("td", { class: "muted" }, text), figure(side * amount || 0));
  return h(
    "table",
    { class: "figures" },
    h("caption", {}, bdi(first), " against ", bdi(second)),
    h(
      "tbody",
      {},
      lines.map((one) => line(one.label, one.text, one.points)),
    ),
    h("tfoot", {}, line("Points", "", points), line("Chips", "", won)),
  );
}

/**
 * @param {string} name
 * @param {any} board
 * @param {number} net
 */
function drawBoard(name, board, net) {
  const rows = ROWS.map((row) => {
    const { cards, hand, royalty } = board[row];
    const faces = h(
      "span",
      { class: "held" },
      cards.map((/** @type {string} */ one) => card(one)),
    );
    const prize = royalty > 0 && h("span", { class: "badge accent" }, `+${royalty}`);
    return h("div", { class: "row" }, faces, h("small", { class: "grow" }, briefHand(hand)), prize);
  });
  const heading = h(
    "div",
    { class: "row" },
    h("h3", { class: "grow ellipsis" }, bdi(name)),
    board.fouled && h("span", { class: "badge bad" }, "Foul"),
    board.fantasyland > 0 &&
      h("span", { class: "badge accent" }, `Fantasyland, ${board.fantasyland}`),
    h("b", { class: ["amount", net > 0 && "up", net < 0 && "down"] }, signed(net)),
  );
  return h("section", { class: "sheet-board" }, heading, rows);
}

/** @param {View} view of a finished hand */
export function scoreSheet({ names, view: hand, extras }) {
  const { boards, chips: nets, stake, rake } = hand?.result ?? {};
  const viewer = names[hand?.seat ?? -1];
  const terms = `A point is worth ${chips(stake)}.${rake ? ` The rake was ${chips(rake)}.` : ""}`;
  return h(
    "div",
    { class: "stack sheet" },
    names.map((name, seat) => drawBoard(name, boards[seat], nets[seat])),
    (extras.sheet ?? []).map((pair) => drawPair(pair, viewer)),
    h("small", { class: "muted" }, terms),
  );
}

/** @param {View} view of a finished hand */
export function openScoreSheet(view) {
  openDialog(`Score sheet of hand ${view.hand}`, scoreSheet(view));
}
