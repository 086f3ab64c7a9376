// Redraws lists that pushes change, without getting in the way of a tap.

import { redrawIfChanged } from "./dom.js";

const LONGEST_TAP_SECONDS = 0.8;

/**
 * What is waiting to be drawn while a finger or a button is down, or else null.
 * @type {Map<Element, () => void> | null}
 */
let postponed = null;
let tapTimer = 0;

function drawPostponed() {
  const waiting = postponed;
  postponed = null;
  waiting?.forEach((draw) => draw());
}

/** @param {number} seconds */
function endTapIn(seconds) {
  clearTimeout(tapTimer);
  tapTimer = setTimeout(drawPostponed, seconds * 1000);
}

addEventListener("pointerdown", () => {
  postponed ??= new Map();
  endTapIn(LONGEST_TAP_SECONDS);
});
addEventListener("click", () => endTapIn(0), { capture: true });

/**
 * Is `redrawIfChanged`, but waits for a tap to end. A button that is replaced under a finger
 * gets no click.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => import("./dom.js").Children} draw
 */
export function redrawBetweenTaps(parent, data, draw) {
  if (postponed) postponed.set(parent, () => redrawIfChanged(parent, data, draw));
  else redrawIfChanged(parent, data, draw);
}
