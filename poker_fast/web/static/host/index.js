// The host's page: tables, tournaments, members and invitations.

import { bdi, h } from "../dom.js";
import { backToLobby, button, drawPage } from "../layout.js";
import { watchLobby } from "../lobby/feed.js";
import { go, LOBBY } from "../routes.js";
import { redrawBetweenTaps } from "../updates.js";
import { invitationsTab } from "./invitations.js";
import { membersTab } from "./members.js";
import { tablesTab } from "./tables.js";
import { tournamentsTab } from "./tournaments.js";

const TABS = { tables: "Tables", tournaments: "Tournaments", players: "Players", links: "Links" };
/** The server does not push accounts or invitations. */
const REFRESH_SECONDS = 5;

/**
 * @param {import("../app.js").App} app
 * @param {string} table or a tournament
 * @param {() => unknown} refresh
 */
function failure(app, table, refresh) {
  const retry = () => app.attempt("resume", { table }).then(refresh);
  return h(
    "div",
    { class: "callout bad row", role: "alert" },
    h("p", { class: "grow" }, h("b", {}, bdi(table)), " was stopped by a fault. See the log."),
    button("Try again", retry, { "data-key": `retry ${table}` }),
  );
}

/** @type {import("../app.js").Mount} */
export function mount(element, app, name) {
  if (!app.me.host) {
    go(LOBBY, { replace: true });
    return () => {};
  }
  const offered = Object.entries(TABS).filter(([key]) => key !== "links" || !app.hasOwnSignIn);
  const tab = offered.some(([key]) => key === name) ? name : "tables";
  const links = offered.map(([key, title]) =>
    h("a", { href: `#/host/${key}`, "aria-current": key === tab ? "page" : null }, title),
  );
  const [failures, content] = [h("div", { class: "stack tight" }), h("div")];
  const tabs = h("nav", { class: "segments tabs", "aria-label": "Host" }, links);
  const bar = [backToLobby(), h("h1", {}, "Manage the room")];
  drawPage(element, bar, h("div", { class: "sections narrow" }, tabs, failures, content));

  /** @type {import("../lobby/feed.js").Lobby | undefined} */
  let lobby;
  /** @type {import("./members.js").Accounts | undefined} */
  let accounts;
  /** @type {import("./invitations.js").Invitation[] | undefined} */
  let invitations;

  function drawTab() {
    if (tab === "players") return accounts && membersTab(app, accounts, refresh);
    if (!lobby) return null;
    if (tab === "tables") return tablesTab(app, lobby);
    if (tab === "tournaments") return tournamentsTab(app, lobby);
    return invitations && invitationsTab(app, invitations, lobby.tables, refresh);
  }

  function draw() {
    const failed = accounts?.failures ?? [];
    redrawBetweenTaps(failures, failed, () => failed.map((table) => failure(app, table, refresh)));
    const shown = tab === "players" ? accounts : [lobby?.tables, lobby?.tournaments, invitations];
    redrawBetweenTaps(content, shown ?? null, drawTab);
  }

  async function refresh() {
    if (!app.connected || document.hidden) return;
    accounts = (await app.attempt("members")) ?? accounts;
    if (tab === "links") invitations = (await app.attempt("invitations"))?.invitations;
    draw();
  }

  const timer = setInterval(refresh, REFRESH_SECONDS * 1000);
  const stopWatching = watchLobby(app, (latest) => {
    lobby = latest;
    draw();
  });
  const stops = [stopWatching, app.whenConnected(refresh), () => clearInterval(timer)];
  return () => stops.forEach((stop) => stop());
}
