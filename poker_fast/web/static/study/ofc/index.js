// Lays out an OFC position, which is all in the address, and lists the adviser's moves.

import { h, loadStyles, redraw } from "../../dom.js";
import { choiceField, selectField } from "../../fields.js";
import { sentence } from "../../format.js";
import { badge, button, section } from "../../layout.js";
import { go } from "../../routes.js";
import { explain } from "../../toasts.js";
import { ask, route } from "../api.js";
import { amount, percent } from "../figures.js";
import { chooseHand, drawEditor, edit } from "./editor.js";
import { addressOf, emptyBoard, partsOf, readLayout } from "./layout.js";
import { drawMove, signedAmount } from "./moves.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Variant} Variant */
/**
 * @typedef {import("./moves.js").Placed & {action: string, value: number, error: number | null,
 *   foul: number, fantasyland: number, address: string[]}} Move
 */
/** @typedef {{status: string | null, moves: Move[], notes: string[]}} Advice */

const FIRST_MOVES = 6;
/** Advice is asked for once the taps have paused for this long. */
const PAUSE_MILLISECONDS = 120;

/** @type {Map<string, Variant>} */
const variants = new Map();

/**
 * @param {Layout} layout
 * @param {Variant} variant
 */
function drawSettings(layout, { choices }) {
  const rules = selectField("Variant", layout.variant, choices);
  rules.addEventListener("change", () => edit((changed) => (changed.variant = rules.read())));
  const players = selectField("Players", layout.boards.length, [
    [2, "2 players"],
    [3, "3 players"],
  ]);
  players.addEventListener("change", () =>
    edit((changed) => {
      changed.boards = [...changed.boards, emptyBoard()].slice(0, players.read());
      changed.ahead = Math.min(changed.ahead, players.read() - 1);
    }),
  );
  const places = layout.boards.length > 2 ? ["first", "second", "last"] : ["first", "last"];
  const words = places.map((place) => `Act ${place}`);
  const order = choiceField("Who acts first", layout.ahead, [...words.entries()]);
  order.classList.add("tabs");
  order.addEventListener("change", () => edit((changed) => (changed.ahead = order.read())));
  const startAgain = () => {
    chooseHand();
    go(addressOf({ ...layout, hand: [], discards: [], boards: layout.boards.map(emptyBoard) }));
  };
  return h("div", { class: "ofc-settings" }, rules, players, order, button("New hand", startAgain));
}

/**
 * @param {Advice} advice
 * @param {boolean} inFantasyland
 */
function drawAdvice({ moves, notes }, inFantasyland) {
  const items = moves.map((move, at) => {
    const error = move.error === null ? "exact" : `±${amount(move.error)}`;
    const behind = amount(moves[0].value - move.value);
    const facts = [
      h("span", {}, h("b", {}, signedAmount(move.value)), " ", h("small", {}, error)),
      at ? h("small", {}, `${behind} behind`) : badge("Best", "good"),
      h("small", {}, `Foul ${percent(move.foul)}`),
      h("small", {}, `${inFantasyland ? "Repeat" : "Fantasyland"} ${percent(move.fantasyland)}`),
    ];
    const link = { href: route("ofc", ...move.address), "data-move": move.action };
    return () =>
      h("li", {}, h("a", { class: "move", onclick: play, ...link }, drawMove(move, facts)));
  });
  const list = h(
    "ol",
    { class: "moves" },
    items.slice(0, FIRST_MOVES).map((item) => item()),
  );
  const more = button(`Show all ${moves.length}`, () => {
    list.append(...items.slice(FIRST_MOVES).map((item) => item()));
    more.remove();
  });
  const note = h("p", { class: "note" }, ["Tap a move to play it.", ...notes].join(" "));
  return section("The adviser's moves", [note, list, moves.length > FIRST_MOVES && more]);
}

function play() {
  chooseHand();
  document.querySelector(".laid")?.scrollIntoView({ block: "nearest" });
}

/** @type {import("../main.js").Draw} */
export async function draw(parts, signal) {
  await loadStyles(new URL("ofc.css", import.meta.url));
  const layout = readLayout(parts);
  /** @type {Variant} */
  const variant =
    variants.get(layout.variant) ?? (await ask("ofc/variant", { name: layout.variant }));
  variants.set(layout.variant, variant);
  const editor = h("div", { class: "ofc-editor" });
  const status = h("div", { class: "ofc-status", role: "status" });
  const results = h("div", { class: "ofc-advice" });

  function drawTable() {
    const { felt, keys } = drawEditor(layout, variant, drawTable);
    keys.prepend(status);
    redraw(editor, felt, keys);
  }

  async function advise() {
    if (signal.aborted) return;
    redraw(status, h("span", { class: "spinner", "aria-label": "Thinking" }));
    try {
      /** @type {Advice} */
      const advice = await ask("ofc/advise", { address: partsOf(layout) });
      if (advice.status) return redraw(status, advice.status);
      redraw(results, drawAdvice(advice, typeof layout.boards[0] === "string"));
      const show = () => results.scrollIntoView({ behavior: "smooth" });
      const best = `The best move is worth ${signedAmount(advice.moves[0].value)}.`;
      redraw(
        status,
        h("span", { class: "grow" }, best),
        button("See moves", show, { class: "primary" }),
      );
    } catch (error) {
      redraw(status, h("span", { class: "down", role: "alert" }, sentence(explain(error))));
    }
  }

  drawTable();
  setTimeout(advise, PAUSE_MILLISECONDS);
  const help = "Tap a row, your hand or your discards, and then the cards that go there.";
  results.append(h("p", { class: "empty" }, `${help} The adviser's moves appear here.`));
  const columns = h("div", { class: "two-up" }, editor, results);
  return h("div", { class: "stack tight" }, drawSettings(layout, variant), columns);
}
