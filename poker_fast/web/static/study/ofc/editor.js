// The boards of a position that is being laid out, and the cards to tap onto them.

import { card } from "../../cards.js";
import { h } from "../../dom.js";
import { button } from "../../layout.js";
import { go } from "../../routes.js";
import { toast } from "../../toasts.js";
import { currentRoute } from "../api.js";
import { deck, SUITS } from "../picker.js";
import { emptyPlaces } from "../scene.js";
import {
  addressOf,
  areasOf,
  boardName,
  DISCARDS,
  emptyBoard,
  HAND,
  readLayout,
  rowsOf,
} from "./layout.js";

/** @typedef {import("./layout.js").Area} Area */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Variant} Variant */

const SUIT_NAMES = ["Spades", "Hearts", "Diamonds", "Clubs"];
const LEAST_FANTASYLAND = 14;

/** The area that a tapped card goes to, and the suit that a narrow screen offers. */
const chosen = { area: HAND, suit: 0 };

/** Makes the next cards go to the player's hand. */
export function chooseHand() {
  chosen.area = HAND;
}

/**
 * Changes the position. It is read afresh, since a quick tap may come before the page is redrawn.
 * @param {(layout: Layout) => void} change
 */
export function edit(change) {
  const layout = readLayout(currentRoute().slice(1));
  change(layout);
  go(addressOf(layout), { replace: true });
}

/**
 * Adds a card to the chosen area, or takes it away if it is there.
 * @param {string} name
 * @param {Area[]} areas
 */
function toggleCard(name, areas) {
  const at = areas.findIndex((area) => area.name === chosen.area);
  const { cards, size } = areas[at];
  if (cards.includes(name)) cards.splice(cards.indexOf(name), 1);
  else if (cards.length >= size) toast(`${chosen.area} is full: take a card back, or tap a row.`);
  else if (cards.push(name) === size && ![HAND, DISCARDS].includes(chosen.area)) {
    chosen.area = areas[at + 1].name;
  }
}

/**
 * @param {Area} area
 * @param {() => void} onchange
 */
function areaButton({ name, cards, size }, onchange) {
  const onclick = () => {
    chosen.area = name;
    onchange();
  };
  const state = { "aria-label": name, "aria-pressed": name === chosen.area, "data-key": name };
  return h(
    "button",
    { type: "button", class: "area", onclick, ...state },
    cards.map((one) => card(one)),
    emptyPlaces(size - cards.length),
  );
}

/**
 * Returns the choice of how many cards an opponent in Fantasyland was dealt.
 * @param {Layout} layout
 * @param {number} board
 * @param {Variant} variant
 */
function cardsDealt(layout, board, { most_cards }) {
  const length = most_cards - LEAST_FANTASYLAND + 1;
  const counts = Array.from({ length }, (_, more) => `${LEAST_FANTASYLAND + more}`);
  const buttons = counts.map((count) =>
    button(count, () => edit(({ boards }) => (boards[board] = count)), {
      "aria-pressed": layout.boards[board] === count,
      "aria-label": `${count} cards`,
    }),
  );
  return [h("small", {}, "Cards dealt"), h("div", { class: "row wrap" }, buttons)];
}

/**
 * @param {Layout} layout
 * @param {number} board
 * @param {Variant} variant
 * @param {() => void} onchange
 */
function drawBoard(layout, board, variant, onchange) {
  const [name, rows] = [boardName(layout, board), rowsOf(layout, board)];
  const toggle = () =>
    edit((changed) => {
      const hidden = board ? `${LEAST_FANTASYLAND}` : "fantasyland";
      changed.boards[board] = rows.length ? hidden : emptyBoard();
      if (!board) changed.discards = [];
    });
  const state = { "aria-pressed": !rows.length, "data-key": `${name} in Fantasyland` };
  const fantasyland = button("Fantasyland", toggle, { class: "fantasyland", ...state });
  return h(
    "div",
    { class: ["laid-board", !board && "own"], role: "group", "aria-label": name },
    h("div", { class: "row" }, h("b", { class: "grow" }, name), fantasyland),
    rows.map((row) => areaButton(row, onchange)),
    board > 0 && !rows.length && cardsDealt(layout, board, variant),
  );
}

/**
 * @param {Area[]} areas
 * @param {Variant} variant
 * @param {() => void} onchange
 */
function drawKeys(areas, variant, onchange) {
  const jokers = ["X1", "X2"].slice(0, variant.jokers);
  const names = jokers.length ? [...SUIT_NAMES, "Jokers"] : SUIT_NAMES;
  if (chosen.suit >= names.length) chosen.suit = 0;
  const suits = names.map((name, at) => {
    const onclick = () => {
      chosen.suit = at;
      onchange();
    };
    const state = { "aria-label": name, "aria-pressed": at === chosen.suit, "data-key": name };
    const face = card(at < SUITS.length ? `A${SUITS[at]}` : jokers[0], { "aria-hidden": true });
    return h("button", { type: "button", class: "suit-key", onclick, ...state }, face);
  });
  const isChosen = (/** @type {Area} */ area) => area.name === chosen.area;
  const own = areas.find(isChosen)?.cards ?? [];
  const taken = areas.flatMap((area) => (isChosen(area) ? [] : area.cards));
  const pick = (/** @type {string} */ name) =>
    edit((layout) => toggleCard(name, areasOf(layout, variant)));
  const cards = deck(pick, { taken, chosen: own, jokers });
  cards.children[chosen.suit].classList.add("offered");
  const takeBack = () => edit((layout) => areasOf(layout, variant).find(isChosen)?.cards.pop());
  const undo = button("Take back", takeBack, { disabled: !own.length, "data-key": "take back" });
  const target = h("span", { class: "target grow" }, "Adding to ", h("b", {}, chosen.area));
  return h("div", { class: "keys" }, h("div", { class: "row" }, suits, target, undo), cards);
}

/**
 * Returns the boards, and the keys that put cards on them.
 * @param {Layout} layout
 * @param {Variant} variant
 * @param {() => void} onchange is called when another area or suit is chosen
 */
export function drawEditor(layout, variant, onchange) {
  const areas = areasOf(layout, variant);
  if (!areas.some(({ name }) => name === chosen.area)) chooseHand();
  const [own, ...others] = layout.boards.map((_, at) => drawBoard(layout, at, variant, onchange));
  const [hand, discards] = areas.slice(-2);
  const hasDiscards = discards.cards.length > 0 || rowsOf(layout, 0).length > 0;
  const held = h(
    "div",
    { class: "laid-hand" },
    h("div", {}, h("small", {}, "In hand"), areaButton(hand, onchange)),
    hasDiscards && h("div", {}, h("small", {}, "Discarded"), areaButton(discards, onchange)),
  );
  const kinds = [others.length === 1 && "heads-up", !rowsOf(layout, 0).length && "in-fantasyland"];
  const felt = h("div", { class: ["laid", ...kinds] }, others, own, held);
  return { felt, keys: drawKeys(areas, variant, onchange) };
}
