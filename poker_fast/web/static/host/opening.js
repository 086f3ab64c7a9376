// The forms that open a table and schedule a tournament.

import { openForm } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { choiceField, switchField, textField } from "../fields.js";
import { specifiedFields } from "../forms.js";
import { currentLobby } from "../lobby/feed.js";
import { inOrderOfGames } from "../lobby/games.js";
import { go, tableRoute, tournamentRoute } from "../routes.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../forms.js").FieldSpec[]} Specs */
/**
 * @typedef {object} GameForms
 * @property {string} game
 * @property {string} title
 * @property {Specs} rules
 * @property {Specs} table
 * @property {Specs | null} tournament
 */

/**
 * Returns a choice of game, and the fields of the game that is chosen. Each game keeps what has
 * been typed for it.
 * @param {GameForms[]} games
 * @param {(forms: GameForms) => Specs} specsOf
 */
function gameFields(games, specsOf) {
  /** @type {[number, string][]} */
  const titles = games.map(({ title }, at) => [at, title]);
  const choice = choiceField("Game", 0, titles);
  const forms = games.map((game) => specifiedFields(specsOf(game)));
  const fields = h("div", {}, forms[0]);
  choice.addEventListener("change", () => redraw(fields, forms[choice.read()]));
  const read = () => ({ game: games[choice.read()].game, values: forms[choice.read()].read() });
  return { choice, fields, read };
}

/**
 * @param {string} stem
 * @param {string[]} taken
 */
function unusedName(stem, taken) {
  let number = 1;
  while (taken.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/**
 * Resolves to the games' forms and the lobby, or to null if they cannot be had.
 * @param {App} app
 * @returns {Promise<[GameForms[], import("../lobby/feed.js").Lobby] | null>}
 */
async function formsAndLobby(app) {
  const forms = await app.attempt("forms");
  return forms && [inOrderOfGames(forms.games), await currentLobby(app)];
}

/** @param {App} app */
export async function openTable(app) {
  const loaded = await formsAndLobby(app);
  if (!loaded) return;
  const [games, lobby] = loaded;
  const taken = lobby.tables.map(({ table }) => table);
  const name = textField("Name", unusedName("Table", taken), { required: true, dir: "auto" });
  const sit = switchField("Take a seat myself", true);
  const game = gameFields(games, (forms) => [...forms.rules, ...forms.table]);
  const open = async () => {
    const { table } = await app.request("open", { table: name.read(), ...game.read() });
    if (sit.read() && (await app.attempt("sit", { table }))) go(tableRoute(table));
  };
  const fields = [game.choice, h("div", { class: "stack tight" }, name, sit), game.fields];
  openForm("New table", fields, "Open the table", open, { wide: true });
}

/** @param {App} app */
export async function scheduleTournament(app) {
  const loaded = await formsAndLobby(app);
  if (!loaded) return;
  const [games, lobby] = loaded;
  const taken = lobby.tournaments.map(({ tournament }) => tournament);
  const name = textField("Name", unusedName("Tournament", taken), { required: true, dir: "auto" });
  const game = gameFields(
    games.filter((forms) => forms.tournament),
    (forms) => [...(forms.tournament ?? []), ...forms.rules],
  );
  const schedule = async () => {
    const { tournament } = await app.request("schedule", {
      tournament: name.read(),
      ...game.read(),
    });
    go(tournamentRoute(tournament));
  };
  const fields = [game.choice, name, game.fields];
  openForm("New tournament", fields, "Schedule it", schedule, { wide: true });
}
