// A player's name plate, and an empty chair, which look the same at every game.

import { hueOf } from "../avatar.js";
import { bdi, h } from "../dom.js";
import { chips, shortChips, signed } from "../format.js";
import { clockBar } from "./clock.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {ReturnType<typeof plateOf>} Plate */

/**
 * Returns why a player is not playing, if they are not.
 * @param {import("./types.js").Player} player
 */
function absence(player) {
  if (player.leaving) return "Leaving";
  if (player.sitting_out) return "Sitting out";
  if (player.away) return "Away";
  const waits = player.seat === null && player.waits_for_big_blind;
  return waits || player.waits_for_fantasyland ? "Waiting" : "";
}

/**
 * Returns all that a plate shows.
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Player} player
 * @param {number} stack
 */
export function plateOf(view, player, stack) {
  const decision = view.deciding.find(({ name }) => name === player.name);
  const { deadline = null } = decision ?? {};
  const length = view.clock;
  return {
    name: player.name,
    bot: player.bot,
    stack,
    absence: absence(player),
    hasButton: view.button === player.chair && view.view !== null,
    isDeciding: Boolean(decision),
    clock: deadline !== null && length ? { deadline, length, bank: player.time_bank } : null,
  };
}

/**
 * @param {Table} table
 * @param {Plate} plate
 * @param {string} [inPlaceOfStack]
 */
export function drawPlate(table, plate, inPlaceOfStack) {
  const { name, stack, isDeciding, clock } = plate;
  return h(
    "div",
    {
      class: ["plate", isDeciding && "deciding", plate.absence && "absent"],
      style: { "--hue": hueOf(name) },
      title: `${name}: ${chips(stack)}`,
    },
    h("span", { class: "plate-name ellipsis" }, bdi(name)),
    h("span", { class: "plate-stack amount" }, inPlaceOfStack || shortChips(stack)),
    plate.hasButton && h("span", { class: "puck", role: "img", "aria-label": "Button" }, "D"),
    isDeciding && h("span", { class: "visually-hidden" }, "to act"),
    clock && clockBar(table.app, clock),
  );
}

/**
 * Returns a player's gain or loss.
 * @param {number} amount
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function netTag(amount, attributes = {}) {
  const tone = amount > 0 ? "gain" : amount < 0 ? "loss" : "";
  const figure = Math.abs(amount) < 100_000 ? signed(amount) : shortChips(amount);
  return h("span", { class: ["tag amount", tone], ...attributes }, figure);
}

/**
 * @param {Table} table
 * @param {number} chair
 * @param {boolean} isOffered whether the viewer may take it
 */
export function emptyChair({ sit }, chair, isOffered) {
  if (!sit || !isOffered) return h("span", { class: "chair" });
  const names = { "aria-label": `Sit in chair ${chair + 1}`, "data-key": `chair ${chair}` };
  return h("button", { class: "chair", onclick: () => sit(chair), ...names }, "Sit");
}
