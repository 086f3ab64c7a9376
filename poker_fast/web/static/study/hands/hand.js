// Steps through one reviewed hand, with the verdict on each of the player's decisions.

import { bdi, h, redraw } from "../../dom.js";
import { icon } from "../../icons.js";
import { badge, button, figures } from "../../layout.js";
import { go } from "../../routes.js";
import { explain, toastError } from "../../toasts.js";
import { ask, route } from "../api.js";
import { amount } from "../figures.js";
import { drawScene } from "../scene.js";

/** @typedef {{played: string, page: "solver" | "charts" | "ofc" | null}} Decision */
/** @typedef {{move: number | null, scene: any, decision: Decision | null}} Step */
/**
 * @typedef {{played: string, better: string, cost: number, error: number, is_mistake: boolean,
 *   leak: string, values: [string, number][]}} Verdict
 */

const OPEN_LABELS = {
  solver: "Open in the solver",
  charts: "Open in the charts",
  ofc: "Open with the adviser",
};

/** @param {Verdict | null} verdict */
function drawVerdict(verdict) {
  if (!verdict) {
    const reason = "Bets are judged by the charts, and on the turn and river of heads-up pots.";
    return h("p", { class: "note" }, `This decision is not judged. ${reason}`);
  }
  const { played, better, cost, error, leak, values } = verdict;
  const margin = error ? `, give or take ${amount(error)}` : "";
  const [mark, words] = verdict.is_mistake
    ? [badge(leak, "bad"), `Better: ${better}. It cost ${amount(cost)}${margin}.`]
    : better === played
      ? [badge("Best", "good"), "Nothing that was weighed does better."]
      : [badge("Close", "good"), `${better} gains ${amount(cost)}, which is within the error.`];
  const rows = values.map(([name, value]) => ({
    cells: [name, amount(value)],
    current: name === played,
  }));
  return [h("div", {}, mark), h("p", {}, explain(words)), figures(["Action", ">Value"], rows)];
}

/**
 * @param {{number: number, move: number | null}} place
 * @param {Decision} decision
 */
function drawDecision(place, { played, page }) {
  const verdict = h("div", { class: "stack tight" }, h("span", { class: "spinner" }));
  ask("hands/verdict", place).then((found) => redraw(verdict, drawVerdict(found)), toastError);
  const open = () =>
    ask("hands/open_decision", place).then((parts) => go(route(...parts)), toastError);
  return h(
    "section",
    { class: "panel stack tight", "aria-label": "Your decision" },
    h("h3", {}, `You played: ${played}`),
    verdict,
    page && button(OPEN_LABELS[page], open, { class: "primary" }),
  );
}

/**
 * @param {number} number
 * @param {string | undefined} move at which to start, or else the player's first decision
 * @param {AbortSignal} signal
 */
export async function drawHand(number, move, signal) {
  /** @type {{title: string, net: string, steps: Step[]}} */
  const { title, net, steps } = await ask("hands/hand", { number });
  const isStart = (/** @type {Step} */ step) => (move ? String(step.move) === move : step.decision);
  let at = Math.max(steps.findIndex(isStart), 0);
  const [controls, body] = [h("div", { class: "row fill" }), h("div", { class: "two-up" })];
  const show = (/** @type {number} */ wanted) => {
    at = Math.min(Math.max(wanted, 0), steps.length - 1);
    const { move, scene, decision } = steps[at];
    const isLast = at === steps.length - 1;
    const next = steps.findIndex((step, later) => later > at && step.decision);
    // The address follows without a redraw, so that Back from the solver returns to this step.
    if (!signal.aborted) history.replaceState(null, "", route("hands", number, String(move)));
    redraw(
      controls,
      button([icon("back"), "Back"], () => show(at - 1), { disabled: !at }),
      button(["Next", icon("next")], () => show(at + 1), { disabled: isLast }),
      button(next < 0 ? "The end" : "Next decision", () => show(next < 0 ? steps.length : next), {
        disabled: isLast,
      }),
    );
    const result = isLast && h("p", { class: "panel" }, "Your result: ", h("b", {}, bdi(net)));
    redraw(body, drawScene(scene), decision ? drawDecision({ number, move }, decision) : result);
  };
  const onkey = (/** @type {KeyboardEvent} */ { key, altKey }) => {
    if (!altKey && key === "ArrowLeft") show(at - 1);
    if (!altKey && key === "ArrowRight") show(at + 1);
  };
  addEventListener("keydown", onkey, { signal });
  show(at);
  const back = h(
    "a",
    { class: "icon-button", href: route("hands"), "aria-label": "Every hand" },
    icon("back"),
  );
  return [h("div", { class: "row" }, back, h("h2", { class: "grow" }, bdi(title))), controls, body];
}
