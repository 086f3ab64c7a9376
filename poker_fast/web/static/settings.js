// The player's preferences. They show on the root element, for the style sheets.

import { recall, remember } from "./storage.js";

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<() => void>} */
const listeners = new Set();

/** @type {Partial<Record<Setting, boolean>>} */
const chosen = recall("settings") ?? {};

/** @typedef {"fourColours" | "reducedMotion" | "sound" | "vibration"} Setting */

export const settings = {
  get fourColours() {
    return chosen.fourColours ?? true;
  },
  get reducedMotion() {
    return chosen.reducedMotion ?? prefersStillness.matches;
  },
  get sound() {
    return chosen.sound ?? true;
  },
  get vibration() {
    return chosen.vibration ?? true;
  },
};

function apply() {
  document.documentElement.classList.toggle("four-colours", settings.fourColours);
  document.documentElement.classList.toggle("reduced-motion", settings.reducedMotion);
  for (const listener of listeners) listener();
}

/**
 * @param {Setting} name
 * @param {boolean} value
 */
export function changeSetting(name, value) {
  chosen[name] = value;
  remember("settings", chosen);
  apply();
}

/**
 * Calls a function whenever a setting changes. Returns a function that stops that.
 * @param {() => void} listener
 */
export function onSettingsChange(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

prefersStillness.addEventListener("change", apply);
apply();
