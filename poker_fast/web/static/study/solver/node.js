// One point of a solved tree: the line so far, what can follow, and both ranges.

import { h, redraw } from "../../dom.js";
import { choiceField } from "../../fields.js";
import { chips } from "../../format.js";
import { badge, button, stats } from "../../layout.js";
import { ask, route } from "../api.js";
import { actionLinks, trail } from "../figures.js";
import { cardRow } from "../picker.js";
import { Brush } from "./brush.js";
import { drawNextCards } from "./cards.js";
import { RangePanel } from "./range.js";
import { SEAT_NAMES } from "./types.js";

/** @typedef {import("./types.js").TreeNode} TreeNode */

/** @type {import("./range.js").Measure} */
let measure = "strategy";

/** @param {TreeNode} node */
function statusOf({ kind, seat, board }) {
  if (seat !== null)
    return `The ${seat ? "last" : "first"} player is to ${kind === "bet" ? "act" : "discard"}`;
  if (kind === "deal") return `The ${board.length === 3 ? "turn" : "river"} is to come`;
  return kind === "fold" ? "The hand ends in a fold" : "The hand goes to a showdown";
}

/**
 * @param {import("./types.js").OpenSpot} spot
 * @param {string[]} asked the line, in any spelling
 * @param {AbortSignal} signal
 */
export async function drawNode({ number, hand }, asked, signal) {
  /** @type {TreeNode} */
  const node = await ask("solver/node", { number, line: asked });
  const { actions, seat, steps } = node;
  const place = { number, line: steps.map((step) => step.name) };
  const address = (/** @type {string[]} */ line) => route("solver", number, "line", ...line);
  const past = steps.map((step, at) => ({
    who: step.seat === null ? "" : SEAT_NAMES[step.seat].split(" ")[0],
    what: step.seat === null ? cardRow([step.name], "tiny") : step.name,
    href: address(place.line.slice(0, at)),
  }));
  const whole = seat === null ? undefined : node.sides[seat].all[0];
  const links = actions.map((action, at) => ({
    label: action,
    note: node.sizes[action]?.join(", "),
    share: node.kind === "discard" ? 1 : (whole?.chances[at] ?? null),
    href: address([...place.line, action]),
  }));

  const panels = [0, 1].map((side) => new RangePanel(place, node, side, hand));
  const drawPanels = () => panels.forEach((panel) => panel.draw(measure));
  const measures = choiceField("The grids show", measure, [
    ["strategy", "Strategy"],
    ["equity", "Equity"],
    ["value", "Value"],
  ]);
  measures.classList.add("tabs", "grow");
  measures.addEventListener("change", () => {
    measure = /** @type {typeof measure} */ (measures.read());
    drawPanels();
  });
  drawPanels();

  const choices = h("div", {});
  const canLock = node.kind === "bet" && actions.length > 1 && whole;
  const setBrush = (/** @type {Brush | null} */ brush) => {
    if (seat === null) return;
    panels[seat].brush = brush;
    lock.hidden = Boolean(brush);
    redraw(choices, brush ? brush.element : actionLinks(actions, links));
    drawPanels();
  };
  const startLock = () => setBrush(new Brush(place, actions, drawPanels, () => setBrush(null)));
  const lock = button("Lock this node", startLock, { class: "quiet" });
  setBrush(null);
  return h(
    "div",
    { class: "stack", "data-line": place.line.join(", ") },
    h(
      "div",
      { class: "row wrap" },
      h("div", { class: "grow" }, cardRow(node.board, "large")),
      stats([
        ["Pot", chips(node.pot)],
        ["Stacks", node.stacks.map(chips).join(" / ")],
      ]),
    ),
    trail(past),
    h(
      "div",
      { class: "row" },
      h("h3", {}, statusOf(node)),
      node.is_locked && badge("Locked", "accent"),
    ),
    node.kind === "deal" ? drawNextCards(place, node.board, address, signal) : choices,
    h("div", { class: "row wrap" }, measures, canLock && lock),
    h(
      "div",
      { class: "two-up" },
      (seat === 1 ? [...panels].reverse() : panels).map((panel) => panel.element),
    ),
  );
}
