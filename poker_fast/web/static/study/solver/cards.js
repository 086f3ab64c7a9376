// The cards that may come next, side by side, with what each does to the play and the values.

import { card } from "../../cards.js";
import { h, redraw } from "../../dom.js";
import { choiceField } from "../../fields.js";
import { toastError } from "../../toasts.js";
import { ask } from "../api.js";
import { amount, percent, strategyBar } from "../figures.js";
import { RANKS, SUITS } from "../picker.js";
import { heat } from "./range.js";

/** @typedef {import("./types.js").Group} Group */
/** @typedef {{actions: string[], cards: {card: string, sides: Group[]}[]}} Comparison */

/** @type {import("./range.js").Measure} */
let measure = "equity";

/**
 * Returns a link for each card. They can be followed at once, and their figures come later.
 * @param {import("./types.js").Place} place
 * @param {string[]} board
 * @param {(line: string[]) => string} address
 */
export function drawNextCards(place, board, address) {
  const tiles = h("nav", { class: "next-cards", "aria-label": "The next card" });
  /** @type {Comparison} */
  let comparison = { actions: [], cards: [] };
  const draw = () => {
    const byCard = new Map(comparison.cards.map((one) => [one.card, one.sides[0]]));
    const figure = measure === "value" ? "value" : "equity";
    const numbers = [...byCard.values()].map((side) => side[figure] ?? 0);
    const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
    const tile = (/** @type {string} */ name) => {
      if (board.includes(name)) return h("span");
      const side = byCard.get(name);
      const link = { href: address([...place.line, name]), "data-key": name };
      const face = card(name, { style: { "--card": "28px" } });
      if (!side) return h("a", link, face, h("span", {}, "…"));
      if (measure === "strategy" && side.chances.length) {
        return h("a", link, face, strategyBar(comparison.actions, side.chances));
      }
      const style = { "--colour": heat(((side[figure] ?? 0) - least) / (most - least || 1)) };
      return h(
        "a",
        { ...link, style },
        face,
        figure === "value" ? amount(side.value) : percent(side.equity),
      );
    };
    redraw(
      tiles,
      SUITS.map((suit) => RANKS.map((rank) => tile(rank + suit))),
    );
  };
  const measures = choiceField("Compare the first player's", measure, [
    ["equity", "First player's equity"],
    ["value", "First player's value"],
    ["strategy", "First player's play"],
  ]);
  measures.classList.add("tabs");
  measures.addEventListener("change", () => {
    measure = /** @type {typeof measure} */ (measures.read());
    draw();
  });
  draw();
  ask("solver/next_cards", place).then((found) => {
    comparison = found;
    draw();
  }, toastError);
  return h("div", { class: "stack tight" }, measures, tiles);
}
