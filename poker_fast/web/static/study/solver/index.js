// The solver. #/solver lists the open spots, #/solver/new is the form, and
// #/solver/NUMBER/line/STEP/STEP... is a point of one spot's tree.

import { confirmDialog } from "../../dialogs.js";
import { bdi, h, redraw } from "../../dom.js";
import { icon, iconButton } from "../../icons.js";
import { badge, button, fold, list, section } from "../../layout.js";
import { go } from "../../routes.js";
import { explain, toast, toastError } from "../../toasts.js";
import { ask, route } from "../api.js";
import { amount, percent, progressBar } from "../figures.js";
import { cardRow, cardsIn } from "../picker.js";
import { drawForm } from "./form.js";
import { drawNode } from "./node.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").OpenSpot} OpenSpot */

const reload = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** @type {OpenSpot | undefined} The solved spot on the page. Its ranges are long, so it is kept. */
let solved;

/** @param {State} spot */
async function closeSpot({ number, name, result }) {
  const text = "Its solution will be lost, unless you have saved it.";
  if (result && !(await confirmDialog(["Close ", bdi(name), "?"], text, "Close it"))) return;
  solved = undefined;
  await ask("solver/forget", { number }).then(reload, toastError);
}

/** @param {State} spot */
function spotRow(spot) {
  const { number, name, progress, result } = spot;
  const state = progress
    ? badge("Solving", "accent")
    : result
      ? badge(`Within ${percent(result.exploitability, 2)}`, result.missed_target ? "bad" : "good")
      : badge("Not solved");
  const link = h("a", { class: "grow", href: route("solver", number) }, bdi(name));
  return h(
    "li",
    { class: "row" },
    link,
    state,
    iconButton("close", `Close ${name}`, () => closeSpot(spot)),
  );
}

/**
 * Returns a solve's progress, which keeps itself up to date and ends by showing the solution.
 * @param {OpenSpot} spot
 * @param {AbortSignal} signal
 */
function drawProgress({ number }, signal) {
  const meter = h("div", { class: "stack tight" });
  const follow = async () => {
    while (!signal.aborted) {
      /** @type {State} */
      const { progress } = await ask("solver/state", { number });
      if (!progress) return signal.aborted || reload();
      const words = `${progress.done} of about ${progress.total} iterations`;
      redraw(
        meter,
        progressBar("Solving", progress),
        h("p", { class: "note" }, progress.done ? words : "Starting"),
      );
    }
  };
  follow().catch(toastError);
  const stop = button("Stop, and show what it has", () => ask("solver/stop").catch(toastError));
  return h("div", { class: "panel stack" }, h("h3", {}, "Solving"), meter, h("div", {}, stop));
}

/**
 * Returns the button that starts to solve a spot, or goes on with it.
 * @param {string} label
 * @param {number} number
 * @param {number} [target]
 * @param {string} [kind]
 */
function solveButton(label, number, target, kind) {
  const start = async () => {
    solved = undefined;
    await ask("solver/go_on", { number, target }).then(reload, toastError);
  };
  return button(label, start, { class: kind });
}

/** @param {OpenSpot} spot */
function gameOf({ bets, raises, locks, form }) {
  const lines = [`Pot ${form.pot}, stacks ${form.stack}.`, `Bets: ${bets}.`, `Raises: ${raises}.`];
  return [...lines, ...locks.map((lock) => `Locked ${lock}.`)].map((line) =>
    h("p", { class: "note" }, line),
  );
}

/** @param {OpenSpot} spot */
async function drawUnsolved(spot) {
  const problem = (/** @type {unknown} */ error) =>
    h("p", { class: "callout bad", role: "alert" }, explain(error));
  const memory = await ask("solver/check", { form: spot.form }).then(
    (size) =>
      spot.error ? problem(spot.error) : h("p", {}, `Solving it takes ${size} of memory.`),
    problem,
  );
  const board = cardRow(cardsIn(spot.form.board), "large");
  const solve = solveButton("Solve", spot.number, undefined, "primary large");
  return h("div", { class: "panel stack tight" }, board, gameOf(spot), memory, h("div", {}, solve));
}

/**
 * Returns how exact a solution is, what a lock has changed, and what can be done with it.
 * @param {OpenSpot} spot
 * @param {NonNullable<State["result"]>} result
 */
function drawResult({ number }, result) {
  const { ev, unlocked_ev: before, exploitability, missed_target: missed, target } = result;
  const exactness = `Exploitable for ${percent(exploitability, 2)} of the pot`;
  const changes = before?.map((old, seat) => `${amount(old)} to ${amount(ev[seat])}`);
  const save = () =>
    ask("solver/save", { number }).then(
      (path) => toast(`Saved as ${path}`, { seconds: 8 }),
      toastError,
    );
  const further = missed && target ? target : exploitability / 3 || undefined;
  return {
    note: h(
      "p",
      { class: missed ? "callout" : "note" },
      missed ? `${exactness}: it stopped short of its target.` : `${exactness}.`,
      changes &&
        ` The lock takes the first player from ${changes[0]}, and the last from ${changes[1]}.`,
    ),
    buttons: [
      solveButton("Solve further", number, further, "quiet"),
      button("Save", save, { class: "quiet" }),
    ],
  };
}

/**
 * @param {number} number
 * @param {string[]} parts
 * @param {AbortSignal} signal
 */
async function drawSpot(number, [page, ...line], signal) {
  /** @type {OpenSpot} */
  const spot = page && solved?.number === number ? solved : await ask("solver/spot", { number });
  if (page === "change") return drawForm("Change the spot", spot.form);
  const change = h(
    "a",
    { class: "button quiet", href: route("solver", number, "change") },
    "Change",
  );
  const heading = (/** @type {Node[]} */ ...buttons) =>
    h("div", { class: "row wrap" }, h("h2", { class: "grow" }, bdi(spot.name)), buttons);
  if (spot.progress) return [heading(), drawProgress(spot, signal)];
  if (!spot.result) return [heading(change), await drawUnsolved(spot)];
  solved = spot;
  const { note, buttons } = drawResult(spot, spot.result);
  return [
    heading(change, ...buttons),
    note,
    await drawNode(spot, page ? line : spot.line, signal),
    fold("What was solved", gameOf(spot)),
  ];
}

/** @type {import("../main.js").Draw} */
export async function draw([first, ...parts], signal) {
  if (first === "new") return drawForm("A new spot");
  if (first) return drawSpot(Number(first), parts, signal);
  /** @type {State[]} */
  const spots = await ask("solver/spots");
  if (!spots.length) return drawForm("A new spot");
  const add = button([icon("plus"), "New spot"], () => go(route("solver", "new")), {
    class: "primary",
  });
  return h("div", { class: "sections" }, section("Spots", list(spots.map(spotRow), ""), add));
}
