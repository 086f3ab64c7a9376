// Locks a node: the player chooses a strategy, and paints it on cells and classes of hand.

import { h } from "../../dom.js";
import { switchField } from "../../fields.js";
import { button } from "../../layout.js";
import { go } from "../../routes.js";
import { toastError } from "../../toasts.js";
import { ask, route } from "../api.js";
import { coloursOf } from "../figures.js";

const EVERY_HAND = "every hand";

export class Brush {
  /**
   * @param {import("./types.js").Place} place
   * @param {string[]} actions
   * @param {() => void} onchange
   * @param {() => void} oncancel
   */
  constructor(place, actions, onchange, oncancel) {
    /** @type {{group: string, weights: number[]}[]} */
    this.strokes = [];
    this.onchange = onchange;
    this.inputs = actions.map((action, at) => {
      const limits = { type: "number", min: 0, max: 100, inputmode: "numeric" };
      return h("input", { ...limits, value: at ? 0 : 100, "aria-label": `Percent to ${action}` });
    });
    const colours = coloursOf(actions);
    const choices = actions.map((action, at) => {
      const always = () =>
        this.inputs.forEach((input, other) => (input.value = other === at ? "100" : "0"));
      const style = { "--colour": colours[at] };
      return h("div", {}, button(action, always, { class: "action", style }), this.inputs[at]);
    });
    const hint =
      "Otherwise the solver changes them to make up for the hands that you have painted.";
    const holdRest = switchField("Hold the other hands as they are", true, hint);
    const solve = () =>
      ask("solver/lock", { ...place, strokes: this.strokes, hold_rest: holdRest.read() }).then(
        (number) => go(route("solver", number)),
        toastError,
      );
    const undo = () => {
      this.strokes.pop();
      onchange();
    };
    this.element = h(
      "section",
      { class: "panel brush stack tight", "aria-label": "Lock" },
      h(
        "p",
        {},
        "Choose an action, or a mix in percent. Then tap the cells or classes that are to play so.",
      ),
      h("div", { class: "actions-row" }, choices),
      holdRest,
      h(
        "div",
        { class: "row wrap" },
        button("Solve again", solve, { class: "primary" }),
        button("Paint every hand", () => this.paint(EVERY_HAND)),
        button("Undo", undo),
        button("Cancel", oncancel, { class: "quiet" }),
      ),
    );
  }

  /** @param {string} group */
  paint(group) {
    const weights = this.inputs.map((input) => Math.max(input.valueAsNumber || 0, 0));
    if (!weights.some(Boolean)) return toastError("give some action a chance first");
    this.strokes.push({ group, weights });
    this.onchange();
  }

  /**
   * Returns the strategy last painted on a group or on every hand, if any was.
   * @param {string} name
   */
  chancesOf(name) {
    const stroke = this.strokes.filter(({ group }) => group === name || group === EVERY_HAND).pop();
    const total = stroke?.weights.reduce((sum, weight) => sum + weight) ?? 1;
    return stroke?.weights.map((weight) => weight / total);
  }
}
