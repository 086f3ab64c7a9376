// The preflop charts. The address is #/charts/NUMBER/STEP/STEP...

import { h, redraw } from "../../dom.js";
import { selectField, switchField } from "../../fields.js";
import { button, fold, section } from "../../layout.js";
import { go } from "../../routes.js";
import { toastError } from "../../toasts.js";
import { ask, route } from "../api.js";
import { actionLinks, amount, coloursOf, percent, stripes, trail } from "../figures.js";
import { handGrid, handTable } from "../grid.js";
import { chooseCards } from "../picker.js";

/**
 * @typedef {object} Decision
 * @property {string[]} actions
 * @property {string[]} labels
 * @property {string[]} letters
 * @property {number[]} frequencies
 * @property {{name: string, fullness: number, chances: number[], marks: string[]}[]} cells
 * @property {string} key
 * @property {[string, [string, string][]][]} rules
 * @property {string} otherwise
 * @property {string} fit
 */
/**
 * @typedef {{name: string, combos: number, error: number, chances: number[], values: number[]}}
 *   StartingHand
 */
/** @typedef {{number: number, line: string[]}} Place */

/** @type {string | null} */
let chosenCell = null;

/** @param {Decision} decision */
function rulesOf({ rules, otherwise, fit }) {
  const lists = rules.map(([heading, families]) => [
    h("h3", {}, heading),
    h(
      "dl",
      { class: "rules" },
      families.map(([name, hands]) => [h("dt", {}, name), h("dd", {}, hands)]),
    ),
  ]);
  return section("In a few rules", [
    ...lists,
    h("p", {}, otherwise),
    h("p", { class: "note" }, fit),
  ]);
}

/**
 * @param {Place} place
 * @param {Decision} decision
 * @param {string} unit
 */
function drawDecision(place, decision, unit) {
  const { actions, labels, letters, frequencies } = decision;
  const colours = coloursOf(actions);
  const fullest = Math.max(...decision.cells.map((cell) => cell.fullness));
  const cells = new Map(
    decision.cells.map(({ name, fullness, chances, marks }) => {
      const label = labels.map((action, at) => `${action} ${percent(chances[at])}`).join(", ");
      const image = stripes(chances, colours);
      return [name, { image, fullness: fullness / fullest, notes: marks, label }];
    }),
  );
  const [grid, hands] = [h("div"), h("div")];

  async function choose(/** @type {string | null} */ cell) {
    chosenCell = cell;
    redraw(
      grid,
      handGrid("Starting hands", cells, cell, (name) => choose(name).catch(toastError)),
    );
    if (!cell || !cells.has(cell)) {
      return redraw(
        hands,
        h("p", { class: "empty" }, "Choose a cell to see its hands and values."),
      );
    }
    /** @type {StartingHand[]} */
    const found = await ask("charts/hands", { ...place, cell });
    if (cell !== chosenCell) return;
    const table = handTable(found, labels, [
      ["In range", (hand) => percent(hand.combos)],
      ["Error", (hand) => `±${amount(hand.error)}`],
    ]);
    const note = h("p", { class: "note" }, `Under each chance is the action's value, in ${unit}.`);
    redraw(hands, section(cell, [table, note]));
  }

  choose(chosenCell).catch(toastError);
  const links = actions.map((action, at) => ({
    label: labels[at],
    note: at ? `(${letters[at]})` : "",
    share: frequencies[at],
    href: route("charts", place.number, ...place.line, action),
  }));
  return [
    actionLinks(actions, links),
    h(
      "div",
      { class: "two-up" },
      h("div", { class: "stack tight" }, grid, h("p", { class: "note" }, decision.key)),
      h("div", { class: "stack" }, hands, rulesOf(decision)),
    ),
  ];
}

/**
 * @param {Place} place
 * @param {boolean} hasDiscard
 */
function chooseFlop(place, hasDiscard) {
  const hint = "That takes gigabytes and minutes. Otherwise both players discard by the policy.";
  const discard = switchField("Solve the discard too", false, hint);
  const options = { start: [], least: 3, most: 3, more: hasDiscard && discard };
  chooseCards("The flop", options, "Open in the solver", async (names) => {
    const fields = { ...place, board: names.join(""), solve_discard: discard.read() };
    go(route("solver", await ask("charts/flop", fields)));
  });
}

/** @type {import("../main.js").Draw} */
export async function draw([first = "0", ...line]) {
  const place = { number: Number(first), line };
  const node = await ask("charts/node", place);
  /** @type {{charts: string[], openings: string[], steps: {name: string, position: string}[]}} */
  const { charts, openings, steps } = node;
  const chart = selectField("Chart", place.number, [...charts.entries()]);
  chart.addEventListener("change", () => go(route("charts", chart.read())));
  const isOpening = line.every((step) => step === "fold");
  const positions = openings.map((name, folds) => {
    const href = route("charts", place.number, ...Array(folds).fill("fold"));
    return h("a", { href, "aria-current": (isOpening && folds === line.length) || null }, name);
  });
  const past = steps.map(({ name, position }, at) => ({
    who: position,
    what: name,
    href: route("charts", place.number, ...line.slice(0, at)),
  }));
  const opening = h("nav", { class: "segments tabs", "aria-label": "First in" }, positions);
  const flop = () => chooseFlop(place, node.has_discard);
  return [
    h(
      "div",
      { class: "two-up" },
      chart,
      h("div", { class: "field" }, h("label", {}, "First in"), opening),
    ),
    trail(past),
    h("h2", {}, node.status),
    node.decision && drawDecision(place, node.decision, node.unit),
    node.has_flop && h("div", {}, button("Choose a flop", flop, { class: "primary large" })),
    fold("What was solved", h("p", { class: "note" }, node.about)),
  ];
}
