// The games, each of which starts against bots at one tap.

import { card } from "../cards.js";
import { openForm } from "../dialogs.js";
import { h } from "../dom.js";
import { specifiedFields } from "../forms.js";
import { icon, iconButton } from "../icons.js";
import { button } from "../layout.js";
import { go, tableRoute } from "../routes.js";
import { toast } from "../toasts.js";
import { currentLobby } from "./feed.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../app.js").Game} Game */

/**
 * The cards that stand for each game, in the order in which the games are offered.
 * @type {Record<string, string[]>}
 */
const POSTERS = {
  pineapple: ["Ah", "Ks", "Kd"],
  ofc: ["Qc", "Qh", "Qs"],
  caribbean: ["Js", "Kc", "Ad"],
};

/**
 * @template {{game: string}} T
 * @param {T[]} games
 */
export function inOrderOfGames(games) {
  const place = (/** @type {T} */ { game }) => [...Object.keys(POSTERS), game].indexOf(game);
  return [...games].sort((one, other) => place(one) - place(other));
}

/**
 * @param {App} app
 * @param {Game} game
 */
async function chooseRules(app, { game, title }) {
  const form = await app.attempt("play_form", { game });
  if (!form) return;
  const isOwn = (/** @type {import("./feed.js").Table} */ one) =>
    one.practice && one.game === game && app.me.tables.includes(one.table);
  if ((await currentLobby(app)).tables.some(isOwn)) {
    return toast(`Leave your game of ${title} first, to start one with other options.`);
  }
  const fields = specifiedFields(form.fields);
  openForm(title, fields, "Play", async () => {
    const { bots, player, ...values } = fields.read();
    const { table } = await app.request("play", { game, bots, player, values });
    go(tableRoute(table));
  });
}

/**
 * @param {App} app
 * @param {Game} game
 */
export function gameTile(app, game) {
  const play = async () => {
    const opened = await app.attempt("play", { game: game.game });
    if (opened) go(tableRoute(opened.table));
  };
  const cards = (POSTERS[game.game] ?? []).map((name) => card(name));
  const face = [
    h("span", { class: "fan", "aria-hidden": true }, cards),
    h(
      "span",
      { class: "game-words" },
      h("strong", {}, game.title),
      h("small", { id: `about-${game.game}` }, game.about),
      h("span", { class: "game-play" }, icon("play"), "Play"),
    ),
  ];
  return h(
    "li",
    { class: "game", "data-game": game.game },
    button(face, play, {
      "aria-label": `Play ${game.title} against bots`,
      "aria-describedby": `about-${game.game}`,
    }),
    iconButton("settings", `Options for ${game.title}`, () => chooseRules(app, game)),
  );
}
