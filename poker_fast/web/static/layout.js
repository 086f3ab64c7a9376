// The pieces of which the lobby, a tournament's page and the host's page are made.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { LOBBY } from "./routes.js";

/** @typedef {import("./dom.js").Children} Children */

/**
 * Fills an element with a bar, over a body that scrolls.
 * @param {HTMLElement} element
 * @param {Children} bar
 * @param {Children} body
 */
export function drawPage(element, bar, body) {
  element.className = "page";
  element.append(
    h("header", { class: "bar" }, h("div", { class: "row" }, bar)),
    h("div", { class: "page-body" }, body),
  );
}

export function backToLobby() {
  return h("a", { class: "icon-button", href: LOBBY, "aria-label": "Lobby" }, icon("back"));
}

/**
 * @param {string} title
 * @param {Children} content
 * @param {Children} [actions] which stand beside the title
 */
export function section(title, content, actions) {
  const heading = h("div", { class: "row heading" }, h("h2", { class: "grow" }, title), actions);
  return h("section", { class: "stack tight", "aria-label": title }, heading, content);
}

/**
 * Returns a button, which ignores further taps until what it started is done.
 * @param {Children} label
 * @param {() => unknown} action
 * @param {import("./dom.js").Attributes} attributes whose `class` is added to "button"
 */
export function button(label, action, { class: kind, ...attributes } = {}) {
  const element = h("button", { type: "button", class: ["button", kind], ...attributes }, label);
  element.addEventListener("click", async () => {
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    try {
      await action();
    } finally {
      element.removeAttribute("aria-busy");
    }
  });
  return element;
}

/**
 * @param {Children} text
 * @param {"" | "good" | "bad" | "accent"} [kind]
 */
export function badge(text, kind = "") {
  return h("span", { class: ["badge", kind] }, text);
}

/**
 * Returns a list, or if it has no items the words that say so.
 * @param {HTMLElement[]} items
 * @param {Children} whenEmpty
 * @param {string} [kind] "list" for rows, or "tiles" for a grid
 */
export function list(items, whenEmpty, kind = "list") {
  return items.length ? h("ul", { class: kind }, items) : h("p", { class: "empty" }, whenEmpty);
}

/**
 * Returns figures under their labels, leaving out the false entries.
 * @param {(false | [string, Children])[]} figures
 */
export function stats(figures) {
  const items = figures.map(
    (one) => one && h("div", {}, h("dt", {}, one[0]), h("dd", {}, one[1])),
  );
  return h("dl", { class: "stats" }, items);
}

/**
 * Returns a table. A heading that starts with ">" is that of a column of amounts.
 * @param {string[]} headings
 * @param {{cells: Children[], current?: boolean}[]} rows
 */
export function figures(headings, rows) {
  const kinds = headings.map((heading) => ({ class: heading.startsWith(">") && "amount" }));
  const head = headings.map((heading, at) => h("th", kinds[at], heading.replace(">", "")));
  const body = rows.map(({ cells, current }) =>
    h(
      "tr",
      { "aria-current": current || null },
      cells.map((cell, at) => h("td", kinds[at], cell)),
    ),
  );
  return h("table", { class: "figures" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/**
 * Returns content that is folded away under a title.
 * @param {string} title
 * @param {Children} content
 */
export function fold(title, content) {
  return h("details", { class: "fold" }, h("summary", {}, title, icon("next")), content);
}
