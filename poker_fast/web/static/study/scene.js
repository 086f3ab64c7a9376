// Draws one seat's view of a hand, in any of the games. The server's scene_of describes it.

import { card } from "../cards.js";
import { bdi, h, loadStyles } from "../dom.js";
import { badge } from "../layout.js";
import { ROW_SIZES, ROWS } from "../table/ofc/scene.js";
import { cardRow } from "./picker.js";

/** @typedef {import("../dom.js").Children} Children */
/** @typedef {import("../table/types.js").RowName} RowName */
/** @typedef {(string | null)[]} Cards null is a card face down */
/** @typedef {Record<RowName, {cards: Cards, hand: string | null, royalty: number}>} Rows */
/** @typedef {{name: string, own: boolean, to_act: boolean, payoff: string | null}} Seat */
/**
 * @typedef {object} PineappleScene
 * @property {"pineapple"} game
 * @property {string} title
 * @property {(Seat & {position: string, folded: boolean, stack: string, bet: string | null,
 *   cards: Cards})[]} seats
 * @property {Cards[]} boards
 * @property {string | null} pot
 * @property {string | null} to_call
 * @property {Cards} cards
 * @property {Cards} discards
 * @property {string | null} hand
 * @property {{name: string, steps: {who: string, what: string, kind: string, own: boolean}[]}[]}
 *   streets
 */
/** @typedef {Seat & {fantasyland: number, fouled: boolean, rows: Rows}} OfcSeat */
/**
 * @typedef {{game: "ofc", title: string, seats: OfcSeat[], cards: Cards, discards: Cards}} OfcScene
 */
/**
 * @typedef {object} StudScene
 * @property {"caribbean"} game
 * @property {string} title
 * @property {string} name
 * @property {Cards} cards
 * @property {string | null} hand
 * @property {Cards} dealer_cards
 * @property {string | null} dealer_hand
 * @property {[string, string][]} stakes
 * @property {string | null} outcome
 * @property {string | null} payoff
 */
/** @typedef {PineappleScene | OfcScene | StudScene} Scene */

await loadStyles(new URL("scene.css", import.meta.url));

/**
 * Returns the outlines of so many places for cards.
 * @param {number} count
 */
export function emptyPlaces(count) {
  return Array.from({ length: Math.max(count, 0) }, () => h("span", { class: "card-place" }));
}

/** @param {string | null} text */
function payoff(text) {
  const kind = text?.startsWith("+") ? "good" : text?.startsWith("−") ? "bad" : "";
  return text && badge(text, kind);
}

/**
 * Returns a figure after its label, or nothing if there is no figure.
 * @param {string} label
 * @param {string | null} text
 */
function figure(label, text) {
  return text !== null && h("span", { class: "scene-figure" }, `${label} `, h("b", {}, text));
}

/**
 * @param {Cards} cards
 * @param {Cards} discards
 */
export function ownCards(cards, discards) {
  const held = cards.map((name) => card(name));
  const thrown = [h("small", {}, "Discarded"), cardRow(discards, "tiny")];
  return [
    cards.length > 0 &&
      h("div", { class: "scene-cards", role: "group", "aria-label": "In hand" }, held),
    discards.length > 0 && h("div", { class: "scene-discards" }, thrown),
  ];
}

/** @param {PineappleScene} scene */
function pineapple(scene) {
  const seats = scene.seats.map((seat) =>
    h(
      "li",
      { class: [seat.own && "own", seat.folded && "folded"], "aria-current": seat.to_act || null },
      h("b", { class: "ellipsis" }, seat.position),
      h("span", { class: "amount" }, seat.stack),
      h("span", { class: "row" }, seat.folded ? "folded" : cardRow(seat.cards, "tiny")),
      payoff(seat.payoff) || (seat.bet && badge(seat.bet, "accent")),
      seat.name && h("span", { class: "seat-name ellipsis" }, bdi(seat.name)),
    ),
  );
  const boards = scene.boards.map((cards) =>
    h(
      "div",
      { class: "scene-cards", role: "group", "aria-label": "The board" },
      cards.map((name) => card(name)),
      emptyPlaces(5 - cards.length),
    ),
  );
  const streets = scene.streets.map(({ name, steps }) => {
    const lines = steps.map(({ who, what, kind, own }, at) => [
      at > 0 && ", ",
      h("span", { class: [`did-${kind}`, own && "own"] }, bdi(who), ` ${what}`),
    ]);
    return [h("dt", {}, name), h("dd", {}, lines)];
  });
  return [
    h("ul", { class: "scene-seats", "aria-label": "Seats" }, seats),
    ...boards,
    h("div", { class: "row" }, figure("Pot", scene.pot), figure("To call", scene.to_call)),
    h("div", { class: "scene-own" }, ownCards(scene.cards, scene.discards)),
    scene.hand && h("small", {}, scene.hand),
    streets.length > 0 && h("dl", { class: "scene-betting", "aria-label": "Betting" }, streets),
  ];
}

/**
 * Returns a board of OFC, on which the `added` cards stand out.
 * @param {Rows} rows
 * @param {string[]} [added]
 */
export function drawBoard(rows, added = []) {
  const lines = ROWS.map((row) => {
    const { cards, hand, royalty } = rows[row];
    return h(
      "div",
      { role: "group", "aria-label": `${row} row`, title: hand },
      cards.map((name) => card(name, { class: name && added.includes(name) && "added" })),
      emptyPlaces(ROW_SIZES[row] - cards.length),
      royalty > 0 && h("b", { class: "row-royalty", title: "Royalty" }, `+${royalty}`),
    );
  });
  return h("div", { class: "open-board" }, lines);
}

/**
 * @param {OfcSeat} seat
 * @param {HTMLElement} board
 */
function ofcSeat(seat, board) {
  const label = h(
    "div",
    { class: "row wrap" },
    h("b", { class: "ellipsis" }, bdi(seat.name)),
    seat.fantasyland > 0 && badge("Fantasyland"),
    seat.fouled && badge("Fouled", "bad"),
    payoff(seat.payoff),
  );
  const state = { "aria-label": seat.name, "aria-current": seat.to_act || null };
  return h(
    "div",
    { class: ["scene-board", seat.own && "own"], role: "group", ...state },
    label,
    board,
  );
}

/**
 * @param {OfcScene} scene
 * @param {{board?: HTMLElement, hand?: HTMLElement}} own
 */
function ofc(scene, { board, hand }) {
  const others = scene.seats.filter((seat) => !seat.own);
  const own = scene.seats.find((seat) => seat.own);
  return [
    h(
      "div",
      { class: "scene-others" },
      others.map((seat) => ofcSeat(seat, drawBoard(seat.rows))),
    ),
    own && ofcSeat(own, board ?? drawBoard(own.rows)),
    h("div", { class: "scene-own" }, hand, ownCards(hand ? [] : scene.cards, scene.discards)),
  ];
}

/** @param {StudScene} scene */
function stud(scene) {
  /** @type {(name: string, cards: Cards, hand: string | null) => HTMLElement} */
  const seat = (name, cards, hand) =>
    h(
      "div",
      { class: "scene-hand", role: "group", "aria-label": name },
      h("span", {}, h("b", {}, bdi(name)), hand && ` · ${hand}`),
      h(
        "div",
        { class: "scene-cards" },
        cards.map((one) => card(one)),
      ),
    );
  return [
    seat("Dealer", scene.dealer_cards, scene.dealer_hand),
    h(
      "div",
      { class: "row wrap" },
      scene.stakes.map(([label, text]) => figure(label, text)),
    ),
    seat(scene.name, scene.cards, scene.hand),
    scene.outcome && h("div", { class: "row" }, badge(scene.outcome), payoff(scene.payoff)),
  ];
}

/**
 * Returns the picture of a scene.
 * @param {Scene} scene
 * @param {{board?: HTMLElement, hand?: HTMLElement}} [own] in OFC, controls to draw in place of
 *   the seat's own board and the cards in its hand
 */
export function drawScene(scene, own = {}) {
  const parts =
    scene.game === "ofc"
      ? ofc(scene, own)
      : scene.game === "pineapple"
        ? pineapple(scene)
        : stud(scene);
  const title = h("figcaption", {}, scene.title);
  return h("figure", { class: "scene", "data-game": scene.game }, title, ...parts);
}
