// Clocks that count down wherever they are put.

import { h } from "./dom.js";
import { duration } from "./format.js";

/**
 * Returns an element that shows the time left until a moment, for as long as it is on the page.
 * @param {import("./app.js").App} app
 * @param {number} until by the server's clock
 */
export function countdown(app, until) {
  const element = h("span", { class: "amount", role: "timer" }, duration(until - app.now()));
  const timer = setInterval(() => {
    if (element.isConnected) element.textContent = duration(until - app.now());
    else clearInterval(timer);
  }, 250);
  return element;
}
