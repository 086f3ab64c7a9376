// The shot clock, and the time bank that follows it.

import { h } from "../dom.js";
import { duration } from "../format.js";

/** @typedef {import("./types.js").App} App */

const HURRY_SECONDS = 5;

/**
 * Keeps an element up with the clock for as long as it is on the page.
 * @param {App} app
 * @param {HTMLElement} element
 * @param {number} deadline
 * @param {number} bank
 * @param {(left: number, inBank: boolean) => void} show
 */
function run(app, element, deadline, bank, show) {
  const update = () => {
    const toDeadline = deadline - app.now();
    const inBank = toDeadline <= 0 && bank > 0;
    const left = Math.max(0, inBank ? toDeadline + bank : toDeadline);
    element.classList.toggle("in-bank", inBank);
    element.classList.toggle("hurry", toDeadline + bank < HURRY_SECONDS);
    show(left, inBank);
  };
  const timer = setInterval(() => (element.isConnected ? update() : clearInterval(timer)), 250);
  update();
  return element;
}

/**
 * Returns a bar that shrinks as the time runs out.
 * @param {App} app
 * @param {{deadline: number, length: number, bank: number}} clock
 */
export function clockBar(app, { deadline, length, bank }) {
  const bar = h("span", { class: "clock-bar" });
  return run(app, bar, deadline, bank, (left, inBank) =>
    bar.style.setProperty("scale", `${Math.min(1, left / (inBank ? bank : length))} 1`),
  );
}

/**
 * Returns the time that is left, in figures.
 * @param {App} app
 * @param {number} deadline
 * @param {number} bank
 */
export function clockFace(app, deadline, bank) {
  const face = h("span", { class: "clock-face amount", role: "timer" });
  const reserve = bank >= 1 ? ` + ${Math.floor(bank)} s` : "";
  return run(app, face, deadline, bank, (left, inBank) => {
    face.textContent = inBank ? `Time bank ${duration(left)}` : duration(left) + reserve;
  });
}
