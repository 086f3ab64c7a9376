// The two rows of buttons under the felt.
//
// A tap must never land on a button that has only just taken another's place. So a row whose
// buttons have changed takes no tap, and no key, until the old ones have been gone for a moment.

import { chip } from "../cards.js";
import { h, redrawIfChanged } from "../dom.js";
import { shortChips } from "../format.js";
import { icon } from "../icons.js";
import { clockFace } from "./clock.js";

/** @typedef {import("./types.js").App} App */
/** @typedef {import("./types.js").Item} Item */

const GUARD_MILLISECONDS = 450;

class Row {
  /** @type {Item[]} */
  #items = [];
  #meaning = "";
  #armedAt = 0;
  #touchedAt = Infinity;
  #timer = 0;

  /**
   * @param {App} app
   * @param {string} name
   */
  constructor(app, name) {
    this.app = app;
    this.element = h("div", { class: ["dock-row", name] });
    this.element.addEventListener("pointerdown", () => (this.#touchedAt = performance.now()));
  }

  /**
   * @param {Item[]} items
   * @param {unknown} occasion differs whenever the same buttons would mean something else
   */
  show(items, occasion) {
    const labels = items.flatMap(({ label, press }) => (press ? [label] : []));
    const meaning = labels.length ? JSON.stringify([labels, occasion]) : "";
    if (this.#meaning && meaning !== this.#meaning) this.guard();
    this.#items = items;
    this.#meaning = meaning;
    redrawIfChanged(this.element, items, () => items.map((item, at) => this.#drawItem(item, at)));
    this.#showGuard();
  }

  guard() {
    this.#armedAt = performance.now() + GUARD_MILLISECONDS;
    this.#showGuard();
  }

  /** @param {string} key */
  pressKey(key) {
    const at = this.#items.findIndex(({ shortcut }) => shortcut === key);
    if (at >= 0) this.#press(at, performance.now());
    return at >= 0;
  }

  /**
   * @param {number} at
   * @param {number} began when the finger came down
   */
  #press(at, began) {
    const item = this.#items[at];
    if (began >= this.#armedAt && !item.disabled) item.press?.();
  }

  #showGuard() {
    const wait = this.#armedAt - performance.now();
    for (const [at, { press, disabled }] of this.#items.entries()) {
      const isInert = Boolean(disabled) || wait > 0;
      if (press) this.element.children[at].setAttribute("aria-disabled", String(isInert));
    }
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.#showGuard(), wait);
  }

  /**
   * @param {Item} item
   * @param {number} at
   */
  #drawItem(item, at) {
    const { label, detail, kind, until } = item;
    const symbol = item.icon && icon(item.icon);
    if (!item.press) {
      const clock = typeof until === "number" && clockFace(this.app, until, item.bank ?? 0);
      return h("p", { class: ["dock-text", kind] }, symbol, h("span", {}, label), clock);
    }
    const onclick = (/** @type {MouseEvent} */ event) => {
      const byKey = event.detail === 0;
      this.#press(at, byKey ? performance.now() : Math.min(this.#touchedAt, performance.now()));
    };
    return h(
      "button",
      {
        class: [item.chip ? "chip-button" : "button", kind],
        onclick,
        "aria-label": item.chip ? label : null,
        "aria-pressed": item.pressed,
        "aria-keyshortcuts": item.shortcut,
        "data-key": label,
      },
      symbol,
      item.chip
        ? chip(item.chip, item.chip < 1000 ? shortChips(item.chip) : compact(item.chip))
        : h("span", {}, label, detail && [" ", h("b", { class: "amount" }, detail)]),
      item.shortcut?.length === 1 && h("kbd", { "aria-hidden": true }, item.shortcut),
    );
  }
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact" }).format;

/** @param {App} app */
export function createDock(app) {
  const [upper, lower] = [new Row(app, "upper"), new Row(app, "lower")];
  const above = h("div", { class: "dock-above" });
  const names = { class: "dock", "aria-label": "Actions", tabindex: -1 };
  const element = h("section", names, above, upper.element, lower.element);
  return {
    element,
    /**
     * @param {import("./types.js").Controls} controls
     * @param {string | null} turn
     */
    show(controls, turn) {
      const hadFocus = element.contains(document.activeElement);
      if (above.firstChild !== (controls.above ?? null))
        above.replaceChildren(controls.above ?? "");
      above.hidden = !controls.above;
      upper.show(controls.upper ?? [], null);
      lower.show(controls.lower ?? [], turn);
      if (hadFocus && !element.contains(document.activeElement)) element.focus();
    },
    /** Guards the bets, as when a dialog's buttons have just uncovered them. */
    guard: () => lower.guard(),
    /** Presses the button that has this shortcut, and returns whether there is one. */
    pressKey: (/** @type {string} */ key) => lower.pressKey(key) || upper.pressKey(key),
  };
}
