// Line icons on a grid of 24, which take the colour of the text around them.

import { h, svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  send: "M4 12l16-7-6 15-3-6zM11 14l9-9",
  settings: "M4 7h8M17 7h3M4 17h3M12 17h8M12 7a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M7 17a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0",
  invite: "M6 8a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M3 20c0-7 13-7 13 0M19 8v6M16 11h6",
  players: "M5.5 8a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M3 20c0-7 12-7 12 0M16 4.7a3.5 3.5 0 010 6.6M18 15c2 .8 3 2.5 3 5",
  bot: "M5 9h14v10H5zM12 9V5M11 4.5h2M9.5 13v1M14.5 13v1M2.5 13v2M21.5 13v2",
  host: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  trophy: "M7 4h10v6a5 5 0 01-10 0zM7 6H4c0 3.5 1 5 3.2 5.3M17 6h3c0 3.5-1 5-3.2 5.3M12 15v5M8 20h8",
  watch: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 106 0 3 3 0 10-6 0",
  chips: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M7.5 12a4.5 4.5 0 109 0 4.5 4.5 0 10-9 0M12 3v4M12 17v4M3 12h4M17 12h4",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  warning: "M12 4l10 16H2zM12 10v4M12 17v.2",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M9 12h10",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * Returns an icon, which screen readers skip.
 * @param {IconName} name
 */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/**
 * Returns a button that shows only an icon.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  const names = { "aria-label": label, title: label, "data-key": label };
  return h("button", { type: "button", class: "icon-button", onclick, ...names }, icon(name));
}
