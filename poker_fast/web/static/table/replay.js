// Plays a finished hand again, on the felt of its game.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { iconButton } from "../icons.js";
import { framesBetween } from "./frames.js";
import { scoreSheet } from "./ofc/sheet.js";
import { createStage } from "./stage.js";

/** @typedef {import("./types.js").View} View */

const SECONDS_A_FRAME = 1;

/**
 * @param {{view: View}[]} steps
 * @returns {View[]}
 */
function viewsOf(steps) {
  return steps.flatMap(({ view }, at) =>
    framesBetween(steps[at - 1]?.view ?? null, view).map((frame) => frame.view),
  );
}

/**
 * @param {import("./types.js").App} app
 * @param {number} hand
 */
export async function openReplay(app, hand) {
  const replay = await app.attempt("replay", { hand });
  if (!replay) return;
  const views = viewsOf(replay.steps);
  const last = views.length - 1;
  const idle = async () => null;
  const table = { app, name: replay.table, send: idle, act: idle, sit: null, redraw: idle };
  const stage = createStage(table, replay.game);
  const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Step" });
  const play = iconButton("play", "Play", () => run(true));
  const pause = iconButton("pause", "Pause", () => run(false));
  let timer = 0;

  /** @param {number} at */
  function show(at) {
    const isNext = at === slider.valueAsNumber + 1;
    slider.valueAsNumber = at;
    stage.draw(views[slider.valueAsNumber], isNext);
    if (at >= last) run(false);
  }

  /** @param {boolean} isOn */
  function run(isOn) {
    const hadFocus = document.activeElement === (isOn ? play : pause);
    [play.hidden, pause.hidden] = [isOn, !isOn];
    if (hadFocus) (isOn ? pause : play).focus();
    clearInterval(timer);
    if (!isOn) return;
    if (slider.valueAsNumber === last) show(0);
    timer = setInterval(() => show(slider.valueAsNumber + 1), SECONDS_A_FRAME * 1000);
  }

  const stepBy = (/** @type {number} */ by) => () => {
    run(false);
    show(slider.valueAsNumber + by);
  };
  slider.addEventListener("input", stepBy(0));
  const [back, next] = [
    iconButton("back", "Back", stepBy(-1)),
    iconButton("next", "Next", stepBy(1)),
  ];
  const result = views[last].extras.sheet ? scoreSheet(views[last]) : h("pre", {}, replay.text);
  const content = [
    stage.element,
    h("div", { class: "row" }, back, play, pause, next, slider),
    h("details", { class: "fold" }, h("summary", {}, "The result"), result),
  ];
  const onclose = () => {
    run(false);
    stage.stop();
  };
  openDialog(`Hand ${hand}`, h("div", { class: "replay" }, content), { wide: true, onclose });
  run(true);
  show(0);
}
