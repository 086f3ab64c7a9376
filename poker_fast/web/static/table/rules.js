// The rules and the pay tables of a table, as the server words them.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";

/**
 * @typedef {object} Section
 * @property {string} kind
 * @property {string} heading
 * @property {string[]} paragraphs
 * @property {string[]} columns
 * @property {string[][]} rows
 */

/** @param {Section} section */
function drawSection({ heading, paragraphs, columns, rows }) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  const body = h(
    "tbody",
    {},
    rows.map((cells) => line("td", cells)),
  );
  return h(
    "section",
    { class: "stack tight" },
    h("h3", {}, heading),
    paragraphs.map((text) => h("p", { class: "muted" }, text)),
    rows.length > 0 &&
      h("table", { class: "figures pays" }, h("thead", {}, line("th", columns)), body),
  );
}

/**
 * @param {import("./types.js").Table} table
 * @param {"rules" | "pays"} [only]
 */
export async function openRules(table, only) {
  /** @type {{title: string, sections: Section[]} | null} */
  const rules = await table.send("rules");
  if (!rules) return;
  const sections = rules.sections.filter(({ kind }) => !only || kind === only).map(drawSection);
  openDialog(only === "pays" ? "Payoff" : rules.title, h("div", { class: "stack" }, sections));
}
