// The cards that may come next, side by side, with what each does to the play and the values.

import { card } from "../../cards.js";
import { h, redraw } from "../../dom.js";
import { choiceField } from "../../fields.js";
import { toastError } from "../../toasts.js";
import { ask } from "../api.js";
import { amount, percent, strategyBar } from "../figures.js";
import { RANKS, SUITS } from "../picker.js";
import { heat } from "./range.js";

/** @typedef {import("./types.js").Group & {actions: string[]}} Figures */

/** @type {import("./range.js").Measure} */
let measure = "equity";

/**
 * Returns a link for each card. They can be followed at once, and their figures come one by one.
 * @param {import("./types.js").Place} place
 * @param {string[]} board
 * @param {(line: string[]) => string} address
 * @param {AbortSignal} signal
 */
export function drawNextCards(place, board, address, signal) {
  /** @type {Map<string, {link: HTMLElement, text: HTMLElement, figures?: Figures}>} */
  const tiles = new Map();
  const links = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)).map((name) => {
    if (board.includes(name)) return h("span");
    const text = h("span", { class: "figure" }, "…");
    const face = card(name, { style: { "--card": "28px" } });
    const link = h("a", { href: address([...place.line, name]), "data-key": name }, face, text);
    tiles.set(name, { link, text });
    return link;
  });
  const draw = () => {
    const figure = measure === "value" ? "value" : "equity";
    const numbers = [...tiles.values()].flatMap(({ figures }) => figures?.[figure] ?? []);
    const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
    for (const { link, text, figures } of tiles.values()) {
      if (!figures) continue;
      const isBar = measure === "strategy" && figures.chances.length > 0;
      const share = ((figures[figure] ?? 0) - least) / (most - least || 1);
      link.style.setProperty("--colour", isBar ? "" : heat(share));
      const words = figure === "value" ? amount(figures.value) : percent(figures.equity);
      redraw(text, isBar ? strategyBar(figures.actions, figures.chances) : words);
    }
  };
  const fetchAll = async () => {
    for (const [name, tile] of tiles) {
      if (signal.aborted) return;
      tile.figures = await ask("solver/after_card", { ...place, card: name });
      draw();
    }
  };
  fetchAll().catch(toastError);
  const measures = choiceField("Compare the cards by", measure, [
    ["equity", "First player's equity"],
    ["value", "First player's value"],
    ["strategy", "First player's play"],
  ]);
  measures.classList.add("tabs");
  measures.addEventListener("change", () => {
    measure = /** @type {typeof measure} */ (measures.read());
    draw();
  });
  const deck = h("nav", { class: "next-cards", "aria-label": "The next card" }, links);
  return h("div", { class: "stack tight" }, measures, deck);
}
