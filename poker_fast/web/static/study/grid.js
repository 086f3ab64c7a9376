// The 13 x 13 grid of hands, and the table of the hands in one of its cells.

import { h } from "../dom.js";
import { figures } from "../layout.js";
import { amount, percent } from "./figures.js";
import { RANKS, cardRow, cardsIn } from "./picker.js";

/**
 * What a cell shows. `fullness` is the part of it that is coloured, from 0 to 1.
 * @typedef {object} Cell
 * @property {string} image
 * @property {number} fullness
 * @property {string} label
 * @property {string[]} [notes]
 * @property {boolean} [marked]
 */

/**
 * Returns the name of the cell of two cards, such as AQo.
 * @param {string[]} cards
 */
export function cellOf(cards) {
  const [high, low] = cards.slice(0, 2).sort((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]));
  return high[0] + low[0] + (high[0] === low[0] ? "" : high[1] === low[1] ? "s" : "o");
}

/**
 * Returns the grid. A cell that is not among `cells` is blank, and cannot be chosen.
 * @param {string} label
 * @param {Map<string, Cell>} cells
 * @param {string | null} chosen
 * @param {(name: string) => unknown} onpick
 */
export function handGrid(label, cells, chosen, onpick) {
  const buttons = RANKS.map((row, down) =>
    RANKS.map((column, across) => {
      const name = cellOf([`${row}s`, column + (across > down ? "s" : "h")]);
      const cell = cells.get(name);
      const style = cell && { "--image": cell.image, "--fullness": Math.max(cell.fullness, 0.08) };
      const state = { disabled: !cell, "aria-pressed": name === chosen, style };
      const labels = { "aria-label": cell ? `${name}: ${cell.label}` : name, title: cell?.label };
      return h(
        "button",
        {
          type: "button",
          class: [cell?.marked && "marked"],
          "data-key": `${label} ${name}`,
          onclick: () => onpick(name),
          ...state,
          ...labels,
        },
        h("b", {}, name),
        cell?.notes?.map((note) => h("small", {}, note)),
      );
    }),
  );
  return h("div", { class: "hand-grid", role: "group", "aria-label": label }, buttons);
}

/**
 * Returns a hand such as "AhKh/As" as cards. Its discard is dimmed.
 * @param {string} name
 */
function handCards(name) {
  const row = cardRow(cardsIn(name), "tiny");
  if (name.includes("/")) row.lastElementChild?.classList.add("discarded");
  return row;
}

/**
 * Returns a table of hands. Each action has its chance, over its value.
 * @template {{name: string, chances: (number | null)[], values: (number | null)[]}} Hand
 * @param {Hand[]} hands
 * @param {string[]} actions
 * @param {[string, (hand: Hand) => string][]} columns which stand before the actions
 * @param {(hand: Hand) => boolean} [isOwn]
 */
export function handTable(hands, actions, columns, isOwn = () => false) {
  const headings = [
    "Hand",
    ...[...columns.map(([title]) => title), ...actions].map((t) => `>${t}`),
  ];
  const rows = hands.map((hand) => ({
    current: isOwn(hand),
    cells: [
      handCards(hand.name),
      ...columns.map(([, text]) => text(hand)),
      ...actions.map((_, at) => [
        h("b", { class: !hand.chances[at] && "muted" }, percent(hand.chances[at])),
        h("small", { class: "muted" }, amount(hand.values[at])),
      ]),
    ],
  }));
  return h("div", { class: "hand-table", tabindex: 0 }, figures(headings, rows));
}
