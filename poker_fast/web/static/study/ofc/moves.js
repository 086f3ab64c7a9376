// Moves of OFC, each drawn as the board that it leads to.

import { h } from "../../dom.js";
import { amount } from "../figures.js";
import { cardRow } from "../picker.js";
import { drawBoard } from "../scene.js";

/** @typedef {{rows: import("../scene.js").Rows, added: string[], discards: string[]}} Placed */

/**
 * Returns a value with its sign.
 * @param {number} value
 */
export function signedAmount(value) {
  const text = amount(value);
  return value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

/**
 * Returns the board after a move, beside the `facts` about it and what it discards.
 * @param {Placed} move
 * @param {import("../../dom.js").Children} facts
 */
export function drawMove({ rows, added, discards }, facts) {
  const thrown = discards.length > 0 && h("small", {}, "Discard ", cardRow(discards, "tiny"));
  return [drawBoard(rows, added), h("div", { class: "move-facts" }, facts, thrown)];
}
