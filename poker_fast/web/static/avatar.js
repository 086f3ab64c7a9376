// A player's initial, on a colour that follows from their name.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * Returns the hue, from 0 to 359, by which a player is known everywhere.
 * @param {string} name
 */
export function hueOf(name) {
  return [...name].reduce((hue, letter) => (hue * 47 + (letter.codePointAt(0) ?? 0)) % 360, 0);
}

/**
 * @param {string} name
 * @param {boolean} [isBot]
 */
export function avatar(name, isBot = false) {
  return h(
    "span",
    { class: ["avatar", isBot && "bot"], style: { "--hue": hueOf(name) }, "aria-hidden": true },
    isBot ? icon("bot") : [...name][0].toUpperCase(),
  );
}
