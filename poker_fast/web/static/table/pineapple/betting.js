// The controls of Crazy Pineapple: bets and their size, the discard, the showdown and the runs.

import { cardWords } from "../../cards.js";
import { h } from "../../dom.js";
import { chips, shortChips } from "../../format.js";
import { capital, offers } from "../views.js";
import { runWords } from "./scene.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Item} Item */
/** @typedef {import("../types.js").Offer} Offer */
/** @typedef {import("../types.js").Controls} Controls */

const SLIDER_STEPS = 100;
const GAP = { label: "" };

/**
 * Returns a slider and a typed amount. The slider is fine at its low end, where most bets are.
 * @param {Offer} raise
 * @param {number} step
 * @param {() => void} onChange
 */
function createSizer({ least, most }, step, onChange) {
  const slider = h("input", {
    type: "range",
    max: SLIDER_STEPS,
    value: 0,
    "aria-label": "Bet size",
  });
  const limits = { min: least, max: most, value: least };
  const typed = h("input", {
    type: "number",
    inputmode: "numeric",
    "aria-label": "Amount",
    ...limits,
  });

  /** @param {number} amount */
  function placeSlider(amount) {
    slider.valueAsNumber = SLIDER_STEPS * Math.sqrt(Math.max(0, amount - least) / (most - least));
    slider.setAttribute("aria-valuetext", chips(amount));
  }
  slider.addEventListener("input", () => {
    const share = (slider.valueAsNumber / SLIDER_STEPS) ** 2;
    const round = Math.round((least + share * (most - least)) / step) * step;
    typed.valueAsNumber =
      share === 1 ? most : share ? Math.min(Math.max(round, least), most) : least;
    slider.setAttribute("aria-valuetext", chips(typed.valueAsNumber));
    onChange();
  });
  typed.addEventListener("input", () => {
    placeSlider(typed.valueAsNumber || least);
    onChange();
  });
  typed.addEventListener("focus", () => typed.select());
  placeSlider(least);
  return {
    element: h("form", { class: "sizer" }, slider, typed),
    typed,
    /** Returns the amount, or null if it is not one that may be bet. */
    read: () => (typed.value && typed.validity.valid ? typed.valueAsNumber : null),
    /** @param {number} amount */
    set(amount) {
      typed.valueAsNumber = amount;
      placeSlider(amount);
      onChange();
    },
  };
}

/** @param {import("../types.js").Table} table */
export function createBetting(table) {
  /**
   * What has been chosen so far belongs to one turn, and ends with it.
   * @type {string | null}
   */
  let turn = null;
  /** @type {string | null} */
  let discard = null;
  /** @type {ReturnType<typeof createSizer> | null} */
  let sizer = null;
  /**
   * The last bet chosen in advance. Such a choice brings no new view.
   * @type {{turn: string, choice: string | null} | null}
   */
  let early = null;

  /**
   * @param {View} view
   * @param {Offer} raise
   * @param {number} amount
   */
  function raiseLabel({ view: hand, extras }, raise, amount) {
    const isAllIn =
      amount === raise.most && hand?.legal_actions.some(({ kind }) => kind === "all-in");
    return isAllIn ? "All in" : (extras.raise_word ?? "Raise to");
  }

  /**
   * @param {View} view
   * @param {Offer} raise
   * @param {NonNullable<typeof sizer>} size
   * @returns {Controls}
   */
  function sizing(view, raise, size) {
    const amount = size.read();
    const confirm = () => amount !== null && table.act(view, `raise ${amount}`);
    const back = () => {
      sizer = null;
      table.redraw();
    };
    size.element.onsubmit = (event) => {
      event.preventDefault();
      confirm();
    };
    const upper = (view.extras.raises ?? []).map(({ label, to }) => {
      return { label, pressed: to === amount, kind: "preset", press: () => size.set(to) };
    });
    const range = `${shortChips(raise.least)} to ${shortChips(raise.most)}`;
    const label = amount === null ? range : raiseLabel(view, raise, amount);
    const detail = amount === null ? "" : chips(amount);
    const lower = [
      { label: "Back", shortcut: "Escape", press: back },
      { label, detail, kind: "primary double", disabled: amount === null, press: confirm },
    ];
    return { above: size.element, upper, lower };
  }

  /**
   * Returns the button for a raise, which opens the sizes unless there is only one.
   * @param {View} view
   * @returns {Item}
   */
  function raiseButton(view) {
    const [[raise], [allIn], [call]] = ["raise", "all-in", "call"].map((kind) =>
      offers(view, kind),
    );
    /** @type {(label: string, amount: number, action: string) => Item} */
    const outright = (label, amount, action) => {
      const press = () => table.act(view, action);
      const shortcut = allIn ? undefined : "R";
      return { label, detail: shortChips(amount), kind: "primary", shortcut, press };
    };
    if (!raise) {
      return allIn && allIn.chips !== call?.chips
        ? outright("All in", allIn.chips, allIn.action)
        : GAP;
    }
    if (raise.least === raise.most) {
      return outright(raiseLabel(view, raise, raise.most), raise.most, `raise ${raise.most}`);
    }
    const press = () => {
      sizer = createSizer(raise, view.extras.raise_step ?? 1, table.redraw);
      table.redraw();
      if (matchMedia("(pointer: fine)").matches) sizer.typed.focus();
    };
    const label = view.extras.raise_word === "Bet" ? "Bet" : "Raise";
    return { label, kind: "primary", shortcut: "R", press };
  }

  /**
   * @param {View} view
   * @returns {Controls}
   */
  function onTurn(view) {
    /** @type {(offer: Offer, label: string, more?: Partial<Item>) => Item} */
    const button = (offer, label, more) => {
      return { label, press: () => table.act(view, offer.action), ...more };
    };
    /** @type {(question: string, lower: Item[]) => Controls} */
    const ask = (question, lower) => ({ upper: [{ label: question }], lower });
    const kinds = ["fold", "check", "call", "raise", "all-in", "show", "muck", "run", "discard"];
    const [[fold], [check], [call], [raise], [allIn], [show], [muck], runs, discards] = kinds.map(
      (kind) => offers(view, kind),
    );
    if (discards.length) {
      const chosen = discards.find((offer) => offer.card === discard);
      const detail = chosen && `the ${cardWords(chosen.card)}`;
      const more = { detail, kind: "primary", shortcut: "D", disabled: !chosen };
      return ask("Pick a card to discard", [button(chosen ?? discards[0], "Discard", more)]);
    }
    if (runs.length) {
      return ask(
        "How many boards?",
        runs.map((offer) => button(offer, runWords(offer.runs))),
      );
    }
    if (show) {
      const mucking = button(muck, "Muck", { kind: "danger", shortcut: "M" });
      return ask("Showdown", [mucking, button(show, "Show", { kind: "good", shortcut: "S" })]);
    }
    if (sizer && raise) return sizing(view, raise, sizer);
    // No single key stakes a whole stack.
    const isAllIn = call && call.chips === allIn?.chips;
    const stay = { kind: "good", shortcut: isAllIn ? undefined : "C" };
    const cost = call && shortChips(call.chips);
    const callLabel = isAllIn ? "Call all in" : "Call";
    const lower = [
      fold ? button(fold, "Fold", { kind: "danger", shortcut: "F" }) : GAP,
      call ? button(call, callLabel, { ...stay, detail: cost }) : button(check, "Check", stay),
      raiseButton(view),
    ];
    return { lower };
  }

  /**
   * Returns the bets that may be chosen before the turn. They keep to the upper row, so that the
   * turn never puts a bet under a finger that was on its way to one of them.
   * @param {View} view
   * @returns {Controls}
   */
  function inAdvance({ in_advance: advance, paused }) {
    if (!advance || paused) return {};
    const { turn: label } = advance;
    const chosen = early?.turn === label ? early.choice : advance.chosen;
    const upper = advance.choices.map(({ action, chips: cost }) => {
      const pressed = chosen === action;
      const press = async () => {
        const fields = { choice: pressed ? null : action, turn: label };
        if (await table.send("act_in_advance", fields)) early = fields;
        table.redraw();
      };
      const words = cost ? `Call ${shortChips(cost)}` : capital(action);
      return { label: words, pressed, kind: "quiet advance", press };
    });
    return { upper };
  }

  /** @param {View} view */
  function keepUp(view) {
    if (view.turn !== turn) [turn, discard, sizer] = [view.turn, null, null];
  }

  /** @param {string} name */
  function chooseDiscard(name) {
    discard = name;
    table.redraw();
  }

  return {
    chooseDiscard,
    /**
     * Returns the card that the viewer has picked to discard, or has discarded before the others.
     * @param {View} view
     */
    discardIn(view) {
      keepUp(view);
      return view.decided?.match(/^discard (..)$/)?.[1] ?? discard;
    },
    /** @param {View} view */
    controls(view) {
      keepUp(view);
      return offers(view).length ? onTurn(view) : inAdvance(view);
    },
    /** @param {import("../types.js").Hint} hint */
    follow(hint) {
      const [kind, name] = hint.action.split(" ");
      if (hint.turn === turn && kind === "discard") chooseDiscard(name);
    },
  };
}
