// The host's controls for a table.

import { command, confirmDialog, openDialog, openForm } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { numberField } from "../fields.js";
import { isSame, specifiedFields } from "../forms.js";
import { icon } from "../icons.js";
import { button, list, section } from "../layout.js";
import { watchLobby } from "../lobby/feed.js";
import { tableLink, tableTile } from "../lobby/tables.js";
import { tableTitle } from "../routes.js";
import { invite } from "../sharing.js";
import { toast } from "../toasts.js";
import { redrawBetweenTaps } from "../updates.js";
import { botButtons, playerList } from "./controls.js";
import { openTable } from "./opening.js";
import { manageTournament } from "./tournaments.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../lobby/feed.js").Table} Table */

/**
 * @param {App} app
 * @param {string} table
 */
async function changeSettings(app, table) {
  const settings = await app.attempt("settings", { table });
  if (!settings) return;
  const fields = specifiedFields(settings.fields, settings.values);
  const before = fields.read();
  const save = async () => {
    const changes = Object.entries(fields.read()).filter(([at, one]) => !isSame(one, before[at]));
    if (!changes.length) return;
    await app.request("change", { table, values: Object.fromEntries(changes) });
    toast("The changes apply from the next hand.", { kind: "good" });
  };
  openForm(["Change ", bdi(table)], fields, "Save", save, { wide: true });
}

/**
 * @param {App} app
 * @param {string} table
 */
function callBombPot(app, table) {
  const hint = "Everybody puts this in, and the next hand starts on the flop. 0 calls it off.";
  const ante = numberField("Ante", null, { required: true, autofocus: true, hint });
  openForm("Bomb pot", ante, "Set it", () => app.request("bomb_pot", { table, ante: ante.read() }));
}

/**
 * @param {App} app
 * @param {Table} listed
 */
function commands(app, listed) {
  const { table, game, failed, closing, tournament, practice } = listed;
  const voidHand = async () => {
    const text = "The hand in play is called off, and every stake in it is returned.";
    if (!(await confirmDialog("Void this hand?", text, "Void the hand"))) return;
    if (await app.attempt("void", { table })) toast("The hand is void.");
  };
  const closeTable = async () => {
    const text = "It closes when the hand in play is over, and the players keep their chips.";
    if (await confirmDialog(["Close ", bdi(table), "?"], text, "Close the table")) {
      await app.attempt("close", { table });
    }
  };
  const isStopped = failed || (listed.paused && !listed.resting);
  const toggle = () => app.attempt(isStopped ? "resume" : "pause", { table });
  const resume = failed ? "Try again" : "Resume";
  const isCash = !tournament && !closing;
  const mayInvite = isCash && !practice && !app.hasOwnSignIn;
  return [
    mayInvite && command("invite", "Invite to this table", () => invite(app, table)),
    command(isStopped ? "play" : "pause", isStopped ? resume : "Pause", toggle),
    isCash && command("settings", "Change the rules", () => changeSettings(app, table)),
    isCash &&
      game === "pineapple" &&
      command("chips", "Call a bomb pot", () => callBombPot(app, table)),
    command("undo", "Void this hand", voidHand),
    isCash && command("close", "Close the table", closeTable),
    tournament &&
      command("trophy", "Manage the tournament", () => manageTournament(app, tournament)),
  ];
}

/**
 * @param {App} app
 * @param {Table} listed
 */
function controls(app, listed) {
  const { table, players, tournament } = listed;
  const consequence = tournament
    ? "Their stack is blinded off, and they cannot enter again."
    : "Their hand is played out for them, and they leave with their chips.";
  return [
    h("div", { class: "menu" }, commands(app, listed)),
    !tournament && botButtons(app, table, listed.game, players.length < listed.chairs),
    playerList(app, table, players, consequence),
  ];
}

/**
 * Opens the controls for a table.
 * @param {App} app
 * @param {string} table
 */
export function manageTable(app, table) {
  const content = h("div", { class: "stack tight" });
  const onclose = watchLobby(app, ({ tables }) => {
    const listed = tables.find((one) => one.table === table) ?? null;
    redrawBetweenTaps(content, listed, () =>
      listed ? controls(app, listed) : list([], "This table is not open."),
    );
  });
  openDialog(bdi(tableTitle(table)), content, { onclose });
}

/**
 * Returns the host's list of tables.
 * @param {App} app
 * @param {import("../lobby/feed.js").Lobby} lobby
 */
export function tablesTab(app, { tables }) {
  const tiles = tables.map((listed) => {
    const { table } = listed;
    const key = { "data-key": `manage ${table}` };
    const manage = button("Manage", () => manageTable(app, table), key);
    return tableTile(listed, [manage, tableLink(table, "Watch", "quiet")]);
  });
  const open = button([icon("plus"), "New table"], () => openTable(app), { class: "primary" });
  return section("Tables", list(tiles, "No table is open.", "tiles"), open);
}
