// The lobby: the games, the open tables, the tournaments, and who is here.

import { avatar } from "../avatar.js";
import { chatPanel } from "../chat.js";
import { openDialog } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { chips, shortChips } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { button, drawPage, list, section } from "../layout.js";
import { openSettings } from "../preferences.js";
import { invite } from "../sharing.js";
import { toast, toastError } from "../toasts.js";
import { entryButton } from "../tournament/entering.js";
import { redrawBetweenTaps } from "../updates.js";
import { watchLobby } from "./feed.js";
import { gameTile, inOrderOfGames } from "./games.js";
import { playerTile } from "./tables.js";
import { inOrder, tournamentTile } from "./tournaments.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("./feed.js").Lobby} Lobby */

/** @param {App} app */
function openBalance(app) {
  const refill = async () => {
    if (!(await app.attempt("refill"))) return;
    dialog.close();
    toast(`You have ${chips(app.me.chips)} chips.`, { kind: "good" });
  };
  const note = app.me.may_refill
    ? "You are running low. More play money costs nothing."
    : "This leaves out what you have at the tables. If you run low, you can get more here.";
  const content = h(
    "div",
    { class: "stack" },
    h("p", { class: "row big-figure amount" }, icon("chips"), chips(app.me.chips)),
    h("p", { class: "muted" }, note),
    app.me.may_refill && button("Get more play money", refill, { class: "primary large" }),
  );
  /** @type {HTMLDialogElement} */
  const dialog = openDialog([bdi(app.me.name), "’s chips"], content);
}

/** @param {App} app */
function balanceButton(app) {
  const label = [
    h("span", { class: "when-wide ellipsis" }, bdi(app.me.name)),
    icon("chips"),
    shortChips(app.me.chips),
    app.me.may_refill && icon("plus"),
  ];
  return button(label, () => openBalance(app), {
    class: "balance amount",
    "aria-label": `Balance: ${chips(app.me.chips)} chips`,
  });
}

/** @param {App} app */
function hostButtons(app) {
  const open = () =>
    import("../host/opening.js").then(({ openTable }) => openTable(app), toastError);
  return h(
    "div",
    { class: "row fill lobby-host" },
    button([icon("plus"), "New table"], open, { class: "primary" }),
    !app.hasOwnSignIn && button([icon("invite"), "Invite"], () => invite(app)),
  );
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
function openTables(app, { tables }) {
  const others = tables.filter(
    ({ table, practice, tournament }) => !practice && !tournament && !app.me.tables.includes(table),
  );
  const whenEmpty = app.me.tables.length
    ? "No other table is open."
    : app.me.host
      ? "Open a table, and send your friends its link."
      : "The host has not opened a table yet. The bots are always ready.";
  const tiles = others.map((table) => playerTile(app, table));
  return list(tiles, whenEmpty, "tiles");
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
function ownTables(app, { tables }) {
  const own = tables.filter(({ table }) => app.me.tables.includes(table));
  const tiles = own.map((table) => playerTile(app, table));
  return tiles.length > 0 && section("Your tables", list(tiles, null, "tiles"));
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
function tournaments(app, lobby) {
  const tiles = inOrder(lobby.tournaments).map((one) =>
    tournamentTile(app, one, entryButton(app, one.tournament, one.you, one.state === "running")),
  );
  return tiles.length > 0 && section("Tournaments", list(tiles, null, "tiles"));
}

/**
 * Returns the chat and who is here, which stand beside a wide lobby and open over a narrow one.
 * @param {App} app
 */
function company(app) {
  const [unread, online] = [h("span", { class: "count" }), h("ul", { class: "lobby-online" })];
  online.setAttribute("aria-label", "Here now");
  const chat = chatPanel(app, null, () => {
    if (!chat.element.offsetParent) unread.textContent = `${Number(unread.textContent) + 1}`;
  });
  const panel = h("div", { class: "lobby-company" }, online, chat.element);
  const aside = h("aside", { class: "panel" }, h("h2", {}, "Chat"), panel);
  const opener = iconButton("chat", "Chat", () => {
    unread.textContent = "";
    openDialog("Chat", panel, { onclose: () => aside.append(panel) });
  });
  opener.classList.add("lobby-chat-button");
  opener.append(unread);
  /** @param {Lobby} lobby */
  const update = (lobby) => {
    if (lobby.chat) chat.setLines(lobby.chat);
    redrawBetweenTaps(online, lobby.online, () =>
      lobby.online.map((name) => h("li", {}, avatar(name), bdi(name))),
    );
  };
  return { aside, opener, update, stop: chat.stop };
}

/** @type {import("../app.js").Mount} */
export function mount(element, app) {
  const [balance, own, open, events] = [h("div"), h("div"), h("div"), h("div")];
  const people = company(app);
  const hostLink = { class: "icon-button", href: "#/host", "aria-label": "Manage the room" };
  const bar = [
    h("img", { src: "favicon.svg", alt: "", width: 32, height: 32 }),
    h("h1", { class: "lobby-title" }, "Poker Fast"),
    balance,
    h("span", { class: "grow lobby-gap" }),
    people.opener,
    app.me.host && h("a", hostLink, icon("host"), h("span", { class: "when-wide" }, "Manage")),
    iconButton("settings", "Settings", () => openSettings(app)),
  ];
  const games = inOrderOfGames(app.games).map((game) => gameTile(app, game));
  const bots = section("Play against bots", list(games, null, "games"));
  const friends = section("Play with friends", [app.me.host && hostButtons(app), open]);
  const main = h("div", { class: "sections" });
  drawPage(element, bar, h("div", { class: "lobby" }, main, people.aside));

  /**
   * A guest comes for the host's games, so those go first if there are any. The order then stays.
   * @param {Lobby} lobby
   */
  function arrange({ tables, tournaments }) {
    const isLively =
      tables.some(({ practice }) => !practice) ||
      tournaments.some(({ state }) => state === "registering");
    if (isLively && !app.me.host) main.append(own, friends, events, bots);
    else main.append(own, bots, friends, events);
  }

  /** @type {Lobby | undefined} */
  let latest;
  function draw() {
    const [lobby, me] = [latest, app.me];
    redrawBetweenTaps(balance, [me.name, me.chips, me.may_refill], () => balanceButton(app));
    if (!lobby) return;
    const shown = [lobby.tables, me.tables, me.waiting, me.kept];
    redrawBetweenTaps(own, shown, () => ownTables(app, lobby));
    redrawBetweenTaps(open, shown, () => openTables(app, lobby));
    redrawBetweenTaps(events, lobby.tournaments, () => tournaments(app, lobby));
  }

  draw();
  const stopWatching = watchLobby(app, (lobby) => {
    if (!latest) arrange(lobby);
    people.update((latest = lobby));
    draw();
  });
  const stops = [stopWatching, app.on("me", draw), people.stop];
  return () => stops.forEach((stop) => stop());
}
