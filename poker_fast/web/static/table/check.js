// Checks a deal's proof in the browser, against what the browser saw before and during the hand.

import { cardWords } from "../cards.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { icon } from "../icons.js";
import { verifyProof } from "../proof.js";
import { explain } from "../toasts.js";
import { placesOf } from "./places.js";
import { noteOf } from "./witness.js";

/** @typedef {{outcome: "passed" | "unknown" | "failed", text: string}} Finding */
/** @typedef {ReturnType<typeof verifyProof>} Proof */
/** @typedef {import("./witness.js").Pledge} Pledge */

/** @type {(outcome: Finding["outcome"], text: string) => Finding} */
const finding = (outcome, text) => ({ outcome, text });

/**
 * @param {Proof} proof
 * @param {Pledge | undefined} pledge
 */
function checkCommitment({ commitment }, pledge) {
  if (!pledge) return finding("unknown", "This browser did not see a commitment before the deal.");
  return pledge.commitment === commitment
    ? finding("passed", "The deck is the one that the dealer committed to before the deal.")
    : finding("failed", "The deck is not the one that the dealer committed to before the deal.");
}

/**
 * @param {Proof} proof
 * @param {Pledge | undefined} pledge
 */
function checkSeed({ seeds }, pledge) {
  if (pledge?.seed && seeds.includes(pledge.seed)) {
    return finding("passed", "This browser’s random seed went into the shuffle.");
  }
  return pledge?.isTaken
    ? finding("failed", "The dealer took this browser’s seed, and left it out of the shuffle.")
    : finding("unknown", "No seed from this browser reached the dealer before the deal.");
}

/**
 * @param {Proof} proof
 * @param {import("./places.js").Span[]} spans
 */
function checkCards(proof, spans) {
  const places = new Map([...proof.cards].map(([place, name]) => [name, place]));
  for (const { cards, from, count } of spans) {
    for (const name of cards) {
      const place = places.get(name) ?? -1;
      if (place < from || place >= from + count) {
        return finding("failed", `The ${cardWords(name)} did not come from its place in the deck.`);
      }
    }
  }
  const seen = counted(new Set(spans.flatMap(({ cards }) => cards)).size, "card");
  return finding("passed", `Every card that you saw came from its place in the deck (${seen}).`);
}

/**
 * Returns what can be said of a deal.
 * @param {string} text the proof
 * @param {import("./types.js").Hand} hand as the server tells it now
 * @param {import("./witness.js").Note | undefined} note
 * @returns {Finding[]}
 */
export function checkDeal(text, hand, note) {
  let proof;
  try {
    proof = verifyProof(text);
  } catch (error) {
    return [finding("failed", explain(error))];
  }
  return [
    checkCommitment(proof, note?.pledge),
    checkSeed(proof, note?.pledge),
    checkCards(proof, [...(note?.shown ?? []), ...placesOf(hand)]),
  ];
}

const LOOKS = /** @type {const} */ ({
  failed: { symbol: "close", tone: "down", verdict: "The deal does not match its proof" },
  unknown: { symbol: "warning", tone: "muted", verdict: "The deal is proved only in part" },
  passed: { symbol: "check", tone: "up", verdict: "The deal is proved" },
});
const LIMITS =
  "This was worked out in your browser. It cannot show that the cards you never saw made a real " +
  "deck, and the server knows every card as it deals.";

/**
 * @param {import("./types.js").App} app
 * @param {number} hand
 */
export async function openProof(app, hand) {
  const proved = await app.attempt("proof", { hand });
  const replay = proved && (await app.attempt("replay", { hand }));
  if (!replay) return;
  const findings = checkDeal(proved.proof, replay.steps.at(-1).view.view, noteOf(hand));
  const outcomes = findings.map(({ outcome }) => outcome);
  const worst = outcomes.includes("failed") ? "failed" : outcomes.includes("unknown") && "unknown";
  const { tone, verdict } = LOOKS[worst || "passed"];
  const lines = findings.map(({ outcome, text }) =>
    h("li", {}, h("span", { class: LOOKS[outcome].tone }, icon(LOOKS[outcome].symbol)), text),
  );
  const content = [
    h("h3", { class: worst !== "unknown" && tone }, verdict),
    h("ul", { class: "findings" }, lines),
    h("small", { class: "muted" }, "Commitment ", h("code", {}, proved.commitment)),
    h("small", { class: "muted" }, LIMITS),
  ];
  openDialog(`The deal of hand ${hand}`, h("div", { class: "stack proof" }, content));
}
