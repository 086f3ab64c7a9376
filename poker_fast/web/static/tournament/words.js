// A tournament's terms in words.

import { countdown } from "../countdown.js";
import { chips, moment, shortChips } from "../format.js";
import { badge } from "../layout.js";

/**
 * @typedef {object} Blinds
 * @property {number} [small_blind]
 * @property {number} [big_blind]
 * @property {number} [ante]
 * @property {number} [big_blind_ante]
 * @property {number} [stake]
 */

/** @param {Blinds} blinds */
export function blindsInWords({ small_blind = 0, big_blind = 0, ante, big_blind_ante, stake }) {
  if (stake !== undefined) return `${shortChips(stake)} a point`;
  return [
    `${shortChips(small_blind)}/${shortChips(big_blind)}`,
    ante && `ante ${shortChips(ante)}`,
    big_blind_ante && `big blind ante ${shortChips(big_blind_ante)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {{buy_in: number, fee: number}} terms */
export function price({ buy_in, fee }) {
  if (!buy_in && !fee) return "free entry";
  return `buy-in ${chips(buy_in)}${fee ? ` + ${chips(fee)}` : ""}`;
}

/** @param {number} seconds */
export function length(seconds) {
  return seconds % 60 ? `${chips(seconds)} s` : `${chips(seconds / 60)} min`;
}

/**
 * Returns a countdown to a start that is near, or else its time.
 * @param {import("../app.js").App} app
 * @param {number} starts
 */
export function startTime(app, starts) {
  return starts - app.now() < 3600 ? ["in ", countdown(app, starts)] : [moment(starts)];
}

/**
 * @param {string} state
 * @param {boolean} paused
 */
export function stateBadge(state, paused) {
  if (state === "cancelled") return badge("Cancelled");
  if (state === "finished") return badge("Finished");
  if (paused) return badge("Paused", "accent");
  return state === "running" ? badge("In play", "good") : badge("Registering", "accent");
}
