// Where the cards and the chips lie after the steps of a hand's history.

import { sortCards } from "../../cards.js";

/** @typedef {import("../types.js").Hand} Hand */
/**
 * @typedef {object} Seat
 * @property {number} stack
 * @property {number} bet
 * @property {number} won
 * @property {(string | null)[]} cards null for a card face down
 * @property {boolean} isOut whether it has folded or mucked
 * @property {boolean} isShown
 * @property {string} deed its last action on this street
 */

const SWEEPS = ["board", "show", "muck", "win", "discard", "runs", "showdown", "rake"];
/** @type {Record<string, string>} */
const DEEDS = {
  fold: "Fold",
  check: "Check",
  call: "Call",
  bet: "Bet",
  raise: "Raise",
  muck: "Muck",
};

/** @param {number} runs */
export function runWords(runs) {
  return `Run ${["once", "twice"][runs - 1] ?? `${runs} times`}`;
}

/**
 * @param {Hand} hand
 * @param {Seat} seat
 * @param {import("../types.js").Step} step
 */
function takeStep(hand, seat, { kind, chips, cards, runs, seat: number }) {
  const isOwn = number === hand.seat;
  seat.deed = kind === "run" ? runWords(runs) : (DEEDS[kind] ?? seat.deed);
  if (["ante", "blind", "call", "bet", "raise"].includes(kind)) {
    seat.stack -= chips;
    if (kind !== "ante") seat.bet += chips;
  } else if (kind === "return") {
    seat.stack += chips;
    seat.bet = Math.max(0, seat.bet - chips);
  } else if (kind === "win") {
    seat.stack += chips;
    seat.won += chips;
  } else if (kind === "deal") {
    const faceDown = Array(hand.rules.discard === null ? 2 : 3).fill(null);
    seat.cards = isOwn ? sortCards([...hand.cards, ...hand.discards]) : faceDown;
  } else if (kind === "discard") {
    seat.cards = isOwn ? sortCards(hand.cards) : seat.cards.slice(1);
  } else if (kind === "show") {
    [seat.cards, seat.isShown, seat.deed] = [sortCards(cards), true, ""];
  } else if (kind === "fold" || kind === "muck") {
    seat.isOut = true;
    if (!isOwn) seat.cards = [];
  }
}

/**
 * Returns the seats, the chips in the middle, and each run of the board. A later run has nulls
 * for the cards that it shares with the first.
 * @param {Hand} hand
 */
export function sceneOf(hand) {
  /** @type {Seat[]} */
  const seats = hand.starting_stacks.map((/** @type {number} */ stack) => {
    return { stack, bet: 0, won: 0, cards: [], isOut: false, isShown: false, deed: "" };
  });
  /** @type {(string | null)[][]} */
  const boards = [[]];
  for (const step of hand.history) {
    if (SWEEPS.includes(step.kind)) for (const seat of seats) seat.bet = 0;
    if (step.kind === "board") {
      for (const seat of seats) seat.deed = "";
      boards[step.run] ??= Array(step.cards.length > 1 ? 0 : step.street + 1).fill(null);
      boards[step.run].push(...step.cards);
    } else if (step.seat !== null) takeStep(hand, seats[step.seat], step);
  }
  const put = seats.map(({ stack, won }, at) => hand.starting_stacks[at] - stack + won);
  const pot = put.reduce((sum, chips) => sum + chips, 0);
  return { seats, boards, pot, middle: seats.reduce((rest, { bet }) => rest - bet, pot) };
}
