// The screen on which a guest picks a name.

import { card } from "./cards.js";
import { form } from "./dialogs.js";
import { bdi, h } from "./dom.js";
import { textField } from "./fields.js";
import { cardScreen } from "./screens.js";

/**
 * @typedef {object} Invitation
 * @property {string} host
 * @property {string | null} table
 * @property {string | null} title of the table's game
 * @property {import("./app.js").Limits} limits
 */

/**
 * @param {Invitation} invitation
 * @param {(name: string) => Promise<void>} join
 */
export function joinScreen({ host, table, title, limits }, join) {
  const name = textField("Your name", "", {
    required: true,
    maxlength: limits.name,
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
    dir: "auto",
  });
  const games = table ? [title, " at ", bdi(table)] : "Crazy Pineapple, OFC and Caribbean Stud";
  const screen = cardScreen(
    h("h1", {}, "You are invited"),
    h("p", { class: "muted" }, bdi(host), " is dealing ", games, "."),
    form(name, table ? "Take a seat" : "Join", () => join(name.read())),
    h("small", { class: "muted" }, "Chips are play money. There is nothing to install."),
  );
  const cards = ["As", "Kh", "Qd"].map((one) => card(one));
  screen.querySelector("img")?.replaceWith(h("div", { class: "fan", "aria-hidden": true }, cards));
  return screen;
}
