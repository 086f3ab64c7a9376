// The player's reviewed hands. #/hands is the review, and #/hands/NUMBER/MOVE is one hand.

import { bdi, h, redraw } from "../../dom.js";
import { choiceField, selectField } from "../../fields.js";
import { counted } from "../../format.js";
import { icon } from "../../icons.js";
import { button, figures, list, section, stats } from "../../layout.js";
import { explain, toastError } from "../../toasts.js";
import { ask, route } from "../api.js";
import { amount, percent, progressBar } from "../figures.js";
import { cardRow } from "../picker.js";
import { drawHand } from "./hand.js";

/**
 * @typedef {{number: number, move: number, title: string, situation: string, played: string,
 *   better: string, cost: number, error: number, leak: string}} Mistake
 */
/** @typedef {{title: string, headings: string[], rows: [string, string][][]}} Table */
/**
 * @typedef {{player: string, unit: string, hands: number, net: string, luck: number | null,
 *   cost: number, mistake_count: number, share_judged: number | null, tables: Table[],
 *   mistakes: Mistake[]}} Report
 */
/**
 * @typedef {{count: number, progress: {done: number, total: number} | null, reports: Report[],
 *   warnings: string[]}} Review
 */
/**
 * @typedef {{number: number, title: string, game: string, net: string, cards: (string | null)[]}}
 *   Listed
 */

const MISTAKES_A_PAGE = 10;

/** @param {Table} table */
function drawTable({ title, headings, rows }) {
  const cellsOf = (/** @type {[string, string][]} */ row) =>
    row.map(([figure, note]) => [figure, note && h("small", { class: "muted" }, note)]);
  const table = figures(
    headings.map((heading, at) => (at ? `>${heading}` : heading)),
    rows.map((row) => ({ cells: cellsOf(row) })),
  );
  return section(title, h("div", { class: "hand-table", tabindex: 0 }, table));
}

/** @param {Mistake} mistake */
function mistakeRow({ number, move, title, situation, played, better, cost }) {
  const words = h(
    "div",
    { class: "lines grow" },
    h("span", {}, situation),
    h("small", {}, `Played ${played}. Better: ${better}.`),
    h("small", { class: "muted" }, bdi(title)),
  );
  const link = { class: "row", href: route("hands", number, move) };
  return h(
    "li",
    {},
    h("a", link, words, h("b", { class: "amount down" }, amount(cost)), icon("next")),
  );
}

/** @param {Mistake[]} mistakes */
function drawMistakes(mistakes) {
  const leaks = [...new Set(mistakes.map((one) => one.leak))];
  const choices = /** @type {[string, string][]} */ (leaks.map((one) => [one, one]));
  const leak = selectField("Leak", "", [["", "All of them"], ...choices]);
  const body = h("div", { class: "stack tight" });
  const show = (/** @type {number} */ count) => {
    const chosen = mistakes.filter((one) => !leak.read() || one.leak === leak.read());
    const more = chosen.length > count && button("More mistakes", () => show(3 * count));
    redraw(body, list(chosen.slice(0, count).map(mistakeRow), "No mistake was found."), more);
  };
  leak.addEventListener("change", () => show(MISTAKES_A_PAGE));
  show(MISTAKES_A_PAGE);
  return section("The costliest mistakes", [leaks.length > 1 && leak, body]);
}

/** @param {Report} report */
function drawReport({ player, unit, hands, net, luck, cost, share_judged, tables, mistakes }) {
  const totals = stats([
    ["Net", net],
    luck !== null && ["All-in luck", amount(luck)],
    ["Cost of mistakes", amount(cost)],
    ["Decisions judged", percent(share_judged)],
  ]);
  totals.classList.add("wide");
  const title = h("h2", {}, bdi(player), `: ${counted(hands, "hand")}, in `, bdi(unit));
  return [
    h("div", { class: "stack tight" }, title, totals),
    ...tables.map(drawTable),
    drawMistakes(mistakes),
  ];
}

/** @param {Listed} hand */
function handRow({ number, title, game, net, cards }) {
  const words = h(
    "div",
    { class: "lines grow" },
    h("span", {}, game),
    h("small", { class: "muted ellipsis" }, bdi(title)),
  );
  const result = h(
    "b",
    { class: ["amount", net !== "0" && (net[0] === "-" ? "down" : "up")] },
    net,
  );
  const link = { class: "row", href: route("hands", number) };
  return h("li", {}, h("a", link, cardRow(cards, "tiny"), words, result, icon("next")));
}

/** @param {number} count */
function drawAllHands(count) {
  const order = choiceField("Order", "latest", [
    ["latest", "Latest"],
    ["lost", "Most lost"],
    ["won", "Most won"],
  ]);
  order.classList.add("tabs");
  const body = h("div", { class: "stack tight" });
  const show = async (/** @type {Listed[]} */ before) => {
    const wanted = order.read();
    const hands = [
      ...before,
      ...(await ask("hands/listed", { order: wanted, start: before.length })),
    ];
    if (wanted !== order.read()) return;
    const more = hands.length < count && button("More hands", () => show(hands).catch(toastError));
    redraw(body, list(hands.map(handRow), ""), more);
  };
  order.addEventListener("change", () => show([]).catch(toastError));
  show([]).catch(toastError);
  return section("Every hand", [order, body]);
}

/** @type {import("../main.js").Draw} */
export async function draw([number, move], signal) {
  if (number) return drawHand(Number(number), move, signal);
  /** @type {Review} */
  let review = await ask("hands/review");
  if (!review.count) {
    const command = h("code", {}, "poker-fast study FILE...");
    return h(
      "p",
      { class: "empty" },
      "To step through your own hands, give their histories or a ledger: ",
      command,
    );
  }
  const summary = h("div", { class: "sections" });
  const follow = async () => {
    while (review.progress && !signal.aborted) {
      redraw(summary, section("Reviewing your hands", progressBar("Reviewing", review.progress)));
      review = await ask("hands/review");
    }
    const notes = review.warnings.map((text) => h("p", { class: "callout" }, explain(text)));
    redraw(summary, notes, review.reports.map(drawReport));
  };
  follow().catch(toastError);
  return h("div", { class: "columns" }, summary, drawAllHands(review.count));
}
