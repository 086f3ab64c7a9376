// The form in which a spot is set up, or loaded from a file.

import { form } from "../../dialogs.js";
import { h, redraw } from "../../dom.js";
import { labelled, selectField, switchField, textField } from "../../fields.js";
import { counted } from "../../format.js";
import { button, fold } from "../../layout.js";
import { go } from "../../routes.js";
import { explain, toastError } from "../../toasts.js";
import { ask, route } from "../api.js";
import { cardsIn, chooseCards } from "../picker.js";
import { SEAT_NAMES } from "./types.js";

/** @typedef {import("./types.js").Form} Form */
/** @typedef {import("./types.js").Sizes} Sizes */

const SEATS = ["first", "last"];
const STREETS = ["flop", "turn", "river"];
const MOST_FILE_BYTES = 1 << 22;

/** @param {string[]} texts by street */
function forBoth(...texts) {
  const byStreet = Object.fromEntries(STREETS.map((street, at) => [street, texts[at]]));
  return { first: byStreet, last: byStreet };
}

/** @type {Form} */
const EXAMPLE = {
  board: "Qs Jh 2h 7d",
  first: "88+, A9s+, KTs+, AJo+, KQo",
  last: "99-22, ATs-A2s, K9s+, Q9s+, J9s+, T8s+, KJo+",
  pot: "180",
  stack: "910",
  discard: "flop",
  bets: forBoth("50%", "66%", "75%"),
  raises: forBoth("2.5x", "2.5x", "2.5x"),
  blinds: "",
  rules: "",
  locks: {},
};

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [hint]
 */
function longField(label, value, hint) {
  const area = h("textarea", { spellcheck: "false", autocapitalize: "off" }, value);
  return labelled(label, area, hint, () => area.value.trim());
}

/**
 * Returns the bets and raises by street: for both players alike, or for each.
 * @param {Form} start
 */
function sizeFields(start) {
  const kinds = /** @type {const} */ (["bets", "raises"]);
  const textOf = (
    /** @type {Sizes} */ sizes,
    /** @type {string} */ seat,
    /** @type {string} */ street,
  ) => sizes[seat][street] ?? "";
  const differ = kinds.some((kind) =>
    STREETS.some(
      (street) => textOf(start[kind], "first", street) !== textOf(start[kind], "last", street),
    ),
  );
  const apart = switchField("The last player has other sizes", differ);
  const inputs = SEATS.map((seat) =>
    STREETS.map((street) =>
      kinds.map((kind) => {
        const label = `${street} ${kind}${seat === "last" ? " of the last player" : ""}`;
        return h("input", {
          value: textOf(start[kind], seat, street),
          "aria-label": label,
          autocapitalize: "off",
        });
      }),
    ),
  );
  const [first, last] = inputs.map((rows) => {
    const cells = rows.map((row, at) => [h("span", {}, STREETS[at]), ...row]);
    return h("div", { class: "sizes" }, h("span"), h("b", {}, "Bets"), h("b", {}, "Raises"), cells);
  });
  const showLast = () => (last.hidden = !apart.read());
  apart.addEventListener("change", showLast);
  showLast();
  const read = (/** @type {number} */ kind) =>
    Object.fromEntries(
      SEATS.map((seat, at) => {
        const rows = inputs[apart.read() ? at : 0];
        return [
          seat,
          Object.fromEntries(STREETS.map((street, row) => [street, rows[row][kind].value])),
        ];
      }),
    );
  const hint = h(
    "small",
    { class: "muted" },
    "Lists such as 33%, 75%, all-in. A raise may be 2.5x.",
  );
  const element = h("div", { class: "stack tight" }, first, hint, apart, last);
  return Object.assign(element, { read: () => ({ bets: read(0), raises: read(1) }) });
}

/** @param {Form} start */
function spotForm(start) {
  const board = textField("Board", start.board, { autocapitalize: "off" });
  const rangeHint =
    "Such as 88+, AJs+, KQo:0.5. On a Pineapple flop, 20% or AxKxQy is of three cards.";
  const [first, last] = [
    longField(SEAT_NAMES[0], start.first),
    longField(SEAT_NAMES[1], start.last, rangeHint),
  ];
  const pot = textField("Pot", start.pot, { inputmode: "decimal" });
  const stack = textField("Shorter stack", start.stack, { inputmode: "decimal" });
  const discard = selectField("Game", start.discard, [
    ["flop", "Crazy Pineapple"],
    ["turn", "Pineapple, discard after the flop's betting"],
    ["preflop", "Pineapple, discard before the flop"],
    ["none", "Hold'em"],
  ]);
  const target = selectField("Solve to within", 0.005, [
    [0.02, "2% of the pot"],
    [0.005, "0.5% of the pot"],
    [0.001, "0.1% of the pot"],
  ]);
  for (const field of [discard, target]) field.classList.add("wordy");
  const sizes = sizeFields(start);
  const blinds = textField("Blinds", start.blinds, {
    hint: "Such as 0.5/1. The big blind is the least bet.",
  });
  const rules = longField(
    "Other rules",
    start.rules,
    "As in a rules file, such as betting = 'pot-limit'.",
  );
  const lockCount = Object.keys(start.locks).length;
  const keepLocks = switchField(`Keep its ${counted(lockCount, "lock")}`, true);
  const texts = Object.entries({ board, first, last, pot, stack, discard, blinds, rules });
  const read = () => ({
    ...Object.fromEntries(texts.map(([name, field]) => [name, field.read()])),
    ...sizes.read(),
    locks: keepLocks.read() ? start.locks : {},
  });

  const memory = h("p", { class: "note", role: "status" });
  let checks = 0;
  const check = async () => {
    const mine = ++checks;
    const text = await ask("solver/check", { form: read() }).then(
      (size) => `It takes ${size} of memory.`,
      explain,
    );
    if (mine === checks) memory.textContent = text;
  };
  const pickBoard = () =>
    chooseCards(
      "The board",
      { start: cardsIn(board.read()), least: 3, most: 5 },
      "Done",
      (names) => {
        /** @type {HTMLInputElement} */ (board.querySelector("input")).value = names.join(" ");
        check();
      },
    );
  board.classList.add("grow");
  const left = [h("div", { class: "row" }, board, button("Pick cards", pickBoard)), first, last];
  const more = fold("Blinds and other rules", h("div", { class: "stack" }, blinds, rules));
  const right = [h("div", { class: "fields" }, pot, stack, discard, target), sizes, more];
  const columns = [left, right].map((fields) => h("div", { class: "stack" }, fields));
  const solve = async () =>
    go(route("solver", await ask("solver/solve_form", { form: read(), target: target.read() })));
  const fields = [
    h("div", { class: "two-up spot-form", onchange: check }, columns),
    lockCount > 0 && keepLocks,
    memory,
  ];
  check();
  return form(fields, "Solve", solve);
}

/**
 * Returns the form, under a title and the button that loads a spot file.
 * @param {string} title
 * @param {Form} start
 */
export function drawForm(title, start = EXAMPLE) {
  const body = h("div", {}, spotForm(start));
  const input = h("input", { type: "file", accept: ".toml,.txt", hidden: true });
  const load = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const text = await file.slice(0, MOST_FILE_BYTES + 1).text();
    input.value = "";
    redraw(body, spotForm(await ask("solver/read_file", { text })));
  };
  input.addEventListener("change", () => load().catch(toastError));
  const open = button("Load a spot file", () => input.click(), { class: "quiet" });
  return [h("div", { class: "row" }, h("h2", { class: "grow" }, title), open, input), body];
}
