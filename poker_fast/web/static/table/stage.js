// Holds a game's felt, and scales it to the room that there is.

import { h } from "../dom.js";
import { settings } from "../settings.js";
import { withMotion } from "./motion.js";
import { openFaceFelt } from "./ofc/felt.js";
import { pineappleFelt } from "./pineapple/felt.js";
import { studFelt } from "./stud/felt.js";

/** @typedef {import("./types.js").View} View */

const FELTS = { caribbean: studFelt, ofc: openFaceFelt, pineapple: pineappleFelt };
/** A felt's measures are in em, and this many pixels make one at its least size. */
const EM = 12;
const MAX_SCALE = 1.7;

/**
 * @param {import("./types.js").Table} table
 * @param {View["game"]} game
 */
export function createStage(table, game) {
  const felt = FELTS[game](table);
  const element = h("section", { class: "stage", "aria-label": "Table" }, felt.element);
  /** @type {View | null} */
  let shown = null;
  let isWide = false;

  function fit() {
    const scaleOf = (/** @type {number[]} */ [width, height]) =>
      Math.min(element.clientWidth / width, element.clientHeight / height);
    const [tall, wide] = [scaleOf(felt.size.tall), scaleOf(felt.size.wide)];
    isWide = wide > tall;
    element.classList.toggle("wide", isWide);
    element.style.setProperty("font-size", `${EM * Math.min(Math.max(tall, wide), MAX_SCALE)}px`);
    if (shown) felt.draw(shown, isWide);
  }
  const resizes = new ResizeObserver(fit);
  resizes.observe(element);

  return {
    element,
    felt,
    /**
     * @param {View} view
     * @param {boolean} moves whether the pieces move to their places
     */
    draw(view, moves) {
      const redraw = () => felt.draw((shown = view), isWide);
      if (moves && !settings.reducedMotion) withMotion(element, redraw);
      else redraw();
    },
    stop: () => resizes.disconnect(),
  };
}
