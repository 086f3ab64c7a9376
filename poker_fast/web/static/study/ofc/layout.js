// A position as it is being laid out. The server's _ofc_layout.py describes its address.

import { ROW_SIZES, ROWS } from "../../table/ofc/scene.js";
import { route } from "../api.js";

/**
 * A board's rows, or its part of the address if it is in Fantasyland.
 * @typedef {string[][] | string} Board
 */
/**
 * The player's board is the first.
 * @typedef {{variant: string, ahead: number, hand: string[], discards: string[], boards: Board[]}}
 *   Layout
 */
/**
 * A place for cards. Its `cards` are the layout's own list, and `size` is the most that it holds.
 * @typedef {{name: string, cards: string[], size: number}} Area
 */
/** @typedef {{choices: [string, string][], jokers: number, most_cards: number}} Variant */

export const HAND = "Your hand";
export const DISCARDS = "Your discards";
const [OPENING_CARDS, LATER_CARDS, MOST_DISCARDS] = [5, 3, 4];

/** @returns {Board} */
export const emptyBoard = () => [[], [], []];

/** @param {string} text */
const cardsOf = (text) => [...(text.match(/[2-9TJQKA][cdhs]|X[12]/g) ?? [])];

/**
 * @param {string[]} parts of the address
 * @returns {Layout}
 */
export function readLayout(parts) {
  const [variant = "usual", ahead = "0", hand = "", discards = "", ...texts] = parts;
  const [own = "--", opponent = "--", ...third] = texts.slice(0, 3);
  const boards = [own, opponent, ...third].map((text) => {
    const rows = text.split("-");
    return rows.length === ROWS.length ? rows.map(cardsOf) : text;
  });
  return {
    variant,
    ahead: Number(ahead),
    hand: cardsOf(hand),
    discards: cardsOf(discards),
    boards,
  };
}

/** @param {Layout} layout */
export function partsOf({ variant, ahead, hand, discards, boards }) {
  const texts = boards.map((board) =>
    typeof board === "string" ? board : board.map((row) => row.join("")).join("-"),
  );
  return [variant, `${ahead}`, hand.join(""), discards.join(""), ...texts];
}

/** @param {Layout} layout */
export function addressOf(layout) {
  return route("ofc", ...partsOf(layout));
}

/**
 * @param {Layout} layout
 * @param {number} board
 */
export function boardName({ boards }, board) {
  return !board ? "You" : boards.length === 2 ? "Opponent" : `Opponent ${board}`;
}

/**
 * Returns a board's rows from the top, of which one in Fantasyland has none.
 * @param {Layout} layout
 * @param {number} board
 * @returns {Area[]}
 */
export function rowsOf(layout, board) {
  const rows = layout.boards[board];
  const owner = board ? `${boardName(layout, board)}'s` : "Your";
  if (typeof rows === "string") return [];
  return ROWS.map((row, at) => ({
    name: `${owner} ${row}`,
    cards: rows[at],
    size: ROW_SIZES[row],
  }));
}

/**
 * Returns every area, in the order in which a full one hands on to the next.
 * @param {Layout} layout
 * @param {Variant} variant
 * @returns {Area[]}
 */
export function areasOf(layout, variant) {
  const [own, ...others] = layout.boards.map((_, board) => rowsOf(layout, board));
  const hasOpened = own.some(({ cards }) => cards.length > 0);
  const size = !own.length ? variant.most_cards : hasOpened ? LATER_CARDS : OPENING_CARDS;
  return [
    ...others.flat(),
    ...own,
    { name: HAND, cards: layout.hand, size },
    { name: DISCARDS, cards: layout.discards, size: MOST_DISCARDS },
  ];
}
