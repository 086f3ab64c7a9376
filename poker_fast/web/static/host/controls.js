// What the host's controls for a table and for a tournament have in common.

import { avatar } from "../avatar.js";
import { confirmDialog } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { chips } from "../format.js";
import { button, list } from "../layout.js";
import { toast } from "../toasts.js";

/** @typedef {import("../app.js").App} App */

/**
 * Returns the buttons that add a bot to a table or a tournament.
 * @param {App} app
 * @param {string} table
 * @param {string} game
 * @param {boolean} hasRoom
 */
export function botButtons(app, table, game, hasRoom) {
  const add = (/** @type {string} */ player, /** @type {string} */ label) =>
    button(label, () => app.attempt("add_bot", { table, player }), {
      disabled: !hasRoom,
      "data-key": player,
    });
  const buttons = [add("auto", "Add a bot"), add("easy", "Add an easy bot")];
  if (game === "pineapple") buttons.push(add("expert", "Add an expert bot"));
  return h("div", { class: "row tile-actions" }, buttons);
}

/**
 * Returns the players of a table or a tournament, each with a button that removes them.
 * @param {App} app
 * @param {string} table
 * @param {{name: string, bot: boolean, chips: number}[]} players
 * @param {string} consequence of a kick
 */
export function playerList(app, table, players, consequence) {
  const items = players.map(({ name, bot, chips: stack }) => {
    const kick = async () => {
      if (!bot && !(await confirmDialog(["Kick ", bdi(name), "?"], consequence, "Kick"))) return;
      if (await app.attempt("kick", { table, name })) toast([bdi(name), " has been removed."]);
    };
    const word = bot ? "Remove" : "Kick";
    const names = { "aria-label": `${word} ${name}`, "data-key": `kick ${name}` };
    return h(
      "li",
      { class: "row" },
      avatar(name, bot),
      h("span", { class: "ellipsis grow" }, bdi(name)),
      stack > 0 && h("span", { class: "amount muted" }, chips(stack)),
      button(word, kick, { class: "quiet kick", ...names }),
    );
  });
  return list(items, "Nobody is here yet.", "list plain");
}
