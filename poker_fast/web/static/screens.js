// The screens that fill the page when there is no lobby or table to show.

import { h } from "./dom.js";

/** @typedef {import("./dom.js").Children} Children */

/** @param {HTMLElement} screen */
export function showScreen(screen) {
  const main = /** @type {HTMLElement} */ (document.getElementById("app"));
  main.replaceChildren(screen);
  main.focus({ preventScroll: true });
}

/**
 * Returns a screen with a card in its middle.
 * @param {...Children} content
 */
export function cardScreen(...content) {
  const logo = h("img", { src: "favicon.svg", alt: "", width: 56, height: 56 });
  return h("div", { class: "gate" }, h("div", { class: "panel stack" }, logo, ...content));
}

/**
 * @param {string} title
 * @param {Children} text
 * @param {string} [label] of a button
 * @param {() => unknown} [onclick]
 */
export function messageScreen(title, text, label, onclick) {
  return cardScreen(
    h("h1", {}, title),
    h("p", { class: "muted" }, text),
    label && h("button", { class: "button primary large", onclick }, label),
  );
}
