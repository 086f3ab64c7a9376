// The host's controls for a tournament.

import { command, confirmDialog, openDialog } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { icon } from "../icons.js";
import { button, list, section } from "../layout.js";
import { inOrder, tournamentTile } from "../lobby/tournaments.js";
import { proposeDeal } from "../tournament/deal.js";
import { followTournament } from "../tournament/feed.js";
import { redrawBetweenTaps } from "../updates.js";
import { botButtons, playerList } from "./controls.js";
import { scheduleTournament } from "./opening.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../tournament/feed.js").Standings} Standings */

/**
 * @param {App} app
 * @param {Standings} standings
 */
function commands(app, { name: tournament, status, paused, offer }) {
  const cancel = async () => {
    const text =
      "Until a prize has been paid, everybody gets their money back. After that, those who " +
      "remain share the remaining prizes by their stacks.";
    if (await confirmDialog(["Call off ", bdi(tournament), "?"], text, "Call it off")) {
      await app.attempt("cancel", { tournament });
    }
  };
  const start = () => app.attempt("start", { tournament });
  const toggle = () => app.attempt(paused ? "resume" : "pause", { table: tournament });
  const isRunning = status === "running";
  return [
    !isRunning && command("next", "Start now", start),
    (isRunning || paused) &&
      command(paused ? "play" : "pause", paused ? "Resume" : "Pause", toggle),
    isRunning && !offer && command("chips", "Offer a deal", () => proposeDeal(app, tournament)),
    command("close", "Call it off", cancel),
  ];
}

/**
 * @param {App} app
 * @param {Standings} standings
 */
function controls(app, standings) {
  if (standings.over) return list([], "This tournament is over.");
  const isRunning = standings.status === "running";
  const players = standings.entrants.filter(({ table }) => table || !isRunning);
  const consequence = isRunning
    ? "Their stack is blinded off, and they cannot enter again."
    : "They get their buy-in back, and cannot enter again.";
  return [
    h("div", { class: "menu" }, commands(app, standings)),
    botButtons(app, standings.name, standings.game, standings.entries_open),
    playerList(app, standings.name, players, consequence),
  ];
}

/**
 * Opens the controls for a tournament.
 * @param {App} app
 * @param {string} tournament
 */
export function manageTournament(app, tournament) {
  const content = h("div", { class: "stack tight" });
  const onclose = followTournament(app, tournament, (standings) =>
    redrawBetweenTaps(content, standings, () => controls(app, standings)),
  );
  openDialog(bdi(tournament), content, { onclose });
}

/**
 * Returns the host's list of tournaments.
 * @param {App} app
 * @param {import("../lobby/feed.js").Lobby} lobby
 */
export function tournamentsTab(app, { tournaments }) {
  const tiles = inOrder(tournaments).map((listed) => {
    const { tournament, state } = listed;
    const manage = () => manageTournament(app, tournament);
    const isLive = state === "registering" || state === "running";
    const key = { "data-key": `manage ${tournament}` };
    return tournamentTile(app, listed, isLive && button("Manage", manage, key));
  });
  const schedule = button([icon("plus"), "Schedule"], () => scheduleTournament(app), {
    class: "primary",
  });
  return section("Tournaments", list(tiles, "No tournament is scheduled.", "tiles"), schedule);
}
