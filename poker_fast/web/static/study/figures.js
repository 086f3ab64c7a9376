// Numbers and strategies as the study pages show them.

import { h } from "../dom.js";

const PASSIVE_COLOURS = new Map([
  ["fold", "#35588f"],
  ["check", "#257a4d"],
  ["call", "#257a4d"],
]);

/**
 * Returns a share as a percentage, or a dash if it is not known.
 * @param {number | null} share
 * @param {number} [places]
 */
export function percent(share, places = 0) {
  return share === null ? "–" : `${(100 * share).toFixed(places)}%`;
}

/**
 * Returns an amount to about three figures, or a dash if it is not known.
 * @param {number | null} value
 */
export function amount(value) {
  if (value === null) return "–";
  const size = Math.abs(value);
  const places = size >= 100 ? 0 : size >= 10 ? 1 : 2;
  const text = size.toLocaleString("en-US", {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/**
 * Returns each action's colour. The bets come last, and darken with their size.
 * @param {string[]} actions
 */
export function coloursOf(actions) {
  const bets = actions.filter((action) => !PASSIVE_COLOURS.has(action));
  return actions.map((action) => {
    const size = bets.indexOf(action) / Math.max(bets.length - 1, 1);
    return PASSIVE_COLOURS.get(action) ?? `hsl(${8 - 18 * size} 62% ${47 - 22 * size}%)`;
  });
}

/**
 * Returns a CSS image with a stripe for each action, the largest bet on the left.
 * @param {(number | null)[]} chances
 * @param {string[]} colours
 */
export function stripes(chances, colours) {
  let end = 0;
  const stops = [...chances.keys()].reverse().map((at) => {
    const start = end;
    end += 100 * (chances[at] ?? 0);
    return `${colours[at]} ${start.toFixed(1)}% ${end.toFixed(1)}%`;
  });
  return `linear-gradient(to right, ${stops.join(", ")})`;
}

/**
 * Returns a strategy as a bar, which a screen reader hears in words.
 * @param {string[]} actions
 * @param {(number | null)[]} chances
 */
export function strategyBar(actions, chances) {
  const words = actions.map((action, at) => `${action} ${percent(chances[at])}`).join(", ");
  const style = { "background-image": stripes(chances, coloursOf(actions)) };
  return h("span", { class: "strategy", role: "img", "aria-label": words, title: words, style });
}

/**
 * Returns a link for each action, with how often it is taken.
 * @param {string[]} actions
 * @param {{label: string, share: number | null, note?: string, href: string}[]} links
 */
export function actionLinks(actions, links) {
  const colours = coloursOf(actions);
  const items = links.map(({ label, share, note, href }, at) =>
    h(
      "a",
      { class: "button action", href, style: { "--colour": colours[at] }, "data-key": label },
      h("span", {}, label, note && h("small", {}, note)),
      h("b", {}, percent(share, 1)),
    ),
  );
  return h("nav", { class: "actions-row", "aria-label": "Actions" }, items);
}

/**
 * Returns the steps of a line so far. Each leads back to the moment before it.
 * @param {{who: string, what: import("../dom.js").Children, href: string}[]} steps
 */
export function trail(steps) {
  const items = steps.map(({ who, what, href }) =>
    h("li", {}, h("a", { href }, h("small", {}, who), h("span", {}, what))),
  );
  return steps.length > 0 && h("ol", { class: "trail", "aria-label": "The line so far" }, items);
}

/**
 * Returns a bar that shows how far a long job has come.
 * @param {string} label
 * @param {{done: number, total: number}} progress
 */
export function progressBar(label, { done, total }) {
  return h("progress", { "aria-label": label, max: total, value: done || null });
}
