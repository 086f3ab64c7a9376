// Playing cards and stacks of chips. A card's width is the CSS property --card.

import { h, svg } from "./dom.js";
import { shortChips } from "./format.js";

const RANKS = "23456789TJQKA";
const RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const SUITS = "cdhs";
const SUIT_WORDS = ["clubs", "diamonds", "hearts", "spades"];
const SUIT_PATHS = [
  "M12 1a5.3 5.3 0 00-4.7 7.8 5.3 5.3 0 103.6 8.3c-.2 2.5-1.2 4.4-3.1 5.9h8.4c-1.9-1.5-2.9-3.4-3.1-5.9a5.3 5.3 0 103.6-8.3A5.3 5.3 0 0012 1z",
  "M12 .5Q16 7 21.5 12 16 17 12 23.5 8 17 2.5 12 8 7 12 .5z",
  "M12 22.5C9 18 1.2 13.5 1.2 7.6 1.2 1.3 9.8-.2 12 6c2.2-6.2 10.8-4.7 10.8 1.6C22.8 13.5 15 18 12 22.5z",
  "M12 .7C9 5.2 1.7 9 1.7 14.2c0 5 6.5 6.3 9.2 2.7-.2 2.6-1.2 4.6-3.1 6.1h8.4c-1.9-1.5-2.9-3.5-3.1-6.1 2.7 3.6 9.2 2.3 9.2-2.7C22.3 9 15 5.2 12 .7z",
];
const STAR = "M12 1l3.2 7.3 7.8.8-5.9 5.3 1.7 7.8-6.8-4-6.8 4 1.7-7.8L1 9.1l7.8-.8z";

/** The least value of each colour of chip, from the highest, and the colour. */
const CHIP_COLOURS = /** @type {const} */ ([
  [5000, "#a85a2a"],
  [1000, "#a57c0a"],
  [500, "#7b4bc0"],
  [100, "#23272e"],
  [25, "#1c8a54"],
  [10, "#1d7f96"],
  [5, "#c93a36"],
  [0, "#3a6fc4"],
]);

const isJoker = (/** @type {string} */ name) => name[0] === "X";

/**
 * Returns a card's name in words, as in "ace of spades".
 * @param {string} name
 */
export function cardWords(name) {
  if (isJoker(name)) return "joker";
  return `${RANK_WORDS[RANKS.indexOf(name[0])]} of ${SUIT_WORDS[SUITS.indexOf(name[1])]}`;
}

/**
 * Returns cards from the highest down, by rank or first by suit. Jokers lead.
 * @param {string[]} names
 * @param {"rank" | "suit"} [by]
 */
export function sortCards(names, by = "rank") {
  const worth = (/** @type {string} */ name) => {
    const [rank, suit] = [RANKS.indexOf(name[0]), SUITS.indexOf(name[1])];
    return isJoker(name) ? 100 : by === "rank" ? rank * 4 + suit : suit * 13 + rank;
  };
  return [...names].sort((a, b) => worth(b) - worth(a));
}

/**
 * Returns a card such as "As" or the joker "X1", or with null a card face down.
 * @param {string | null} name
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function card(name, attributes = {}) {
  const classes = ["card", attributes.class].flat();
  if (!name) return h("span", { ...attributes, class: [...classes, "back"], "aria-hidden": true });
  const suit = SUITS.indexOf(name[1]);
  const pip = (/** @type {string} */ size) =>
    svg("svg", { class: size, viewBox: "0 0 24 24" }, svg("path", { d: SUIT_PATHS[suit] ?? STAR }));
  return h(
    "span",
    {
      ...attributes,
      class: [...classes, SUIT_WORDS[suit] ?? "joker"],
      role: "img",
      "aria-label": cardWords(name),
      "data-card": name,
    },
    h("b", {}, isJoker(name) ? "JK" : name[0].replace("T", "10")),
    pip("pip"),
  );
}

/**
 * Returns one chip in the colour of its value.
 * @param {number} value
 * @param {string} [face] what is written on it
 */
export function chip(value, face) {
  const [, colour] = CHIP_COLOURS.find(([least]) => value >= least) ?? CHIP_COLOURS[0];
  return h("span", { class: "chip", style: { "--chip": colour } }, face);
}

/**
 * Returns a small pile of chips beside its amount.
 * @param {number} amount
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function chipStack(amount, attributes = {}) {
  const height = Math.min(String(amount).length, 3);
  const pile = Array.from({ length: height }, (_, at) => chip(amount / 5 ** (height - 1 - at)));
  return h(
    "span",
    { ...attributes, class: ["chip-stack", attributes.class].flat() },
    h("span", { class: "pile" }, pile),
    h("span", { class: "amount" }, shortChips(amount)),
  );
}
