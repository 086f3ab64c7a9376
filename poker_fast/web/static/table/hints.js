// Advice from the server, which offers it only against bots.

import { card } from "../cards.js";
import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { sentence } from "../format.js";
import { withCards } from "./log.js";

/**
 * @param {import("./types.js").Table} table
 * @param {import("./types.js").Felt} felt
 * @returns {import("./types.js").Item}
 */
export function hintButton(table, felt) {
  async function press() {
    /** @type {import("./types.js").Hint | null} */
    const hint = await table.send("hint");
    if (!hint || !felt.element.isConnected) return;
    felt.follow?.(hint);
    const figures = hint.lines.map((line) => h("p", { class: "muted" }, withCards(line, card)));
    const advice = [h("p", {}, h("b", {}, withCards(sentence(hint.text), card))), figures];
    openDialog("Hint", h("div", { class: "stack tight hint" }, advice));
  }
  return { label: "Hint", icon: "hint", kind: "quiet snug", shortcut: "H", press };
}
