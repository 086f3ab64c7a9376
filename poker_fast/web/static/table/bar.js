// The bar above the felt, with what is played, and the table's menu.

import { countdown } from "../countdown.js";
import { command, openDialog } from "../dialogs.js";
import { bdi, h, redrawIfChanged } from "../dom.js";
import { counted, ordinal, shortChips } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { openSettings } from "../preferences.js";
import { go, LOBBY, tournamentRoute } from "../routes.js";
import { invite } from "../sharing.js";
import { openPastHands } from "./past.js";
import { openRules } from "./rules.js";
import { askToAddChips, leave } from "./seating.js";
import { playerNamed } from "./views.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").View} View */

/**
 * @param {Table} table
 * @param {View} view
 */
function openMenu(table, view) {
  const { app, name } = table;
  const { tournament, closed } = view;
  const me = closed ? undefined : playerNamed(view, app.me.name);
  const manage = async () => (await import("../host/tables.js")).manageTable(app, name);
  const items = [
    me && view.extras.add_chips && command("chips", "Add chips", () => askToAddChips(table, view)),
    me && !me.sitting_out && command("pause", "Sit out", () => table.send("sit_out")),
    me?.sitting_out && command("play", "Sit in", () => table.send("sit_in")),
    tournament && command("trophy", "Tournament", () => go(tournamentRoute(tournament))),
    command("hint", "Rules", () => openRules(table)),
    command("log", "My past hands", () => openPastHands(table, view.game)),
    app.me.host && !closed && command("invite", "Invite a friend", () => invite(app, name)),
    app.me.host && !closed && command("host", "Manage the table", manage),
    command("settings", "Settings", () => openSettings(app)),
    me && !tournament && command("leave", "Leave the table", () => leave(table, view)),
  ];
  openDialog(bdi(name), h("div", { class: "menu" }, items));
}

/** @param {View} view */
function blindsOf({ blinds = {} }) {
  const { stake, small_blind: small, big_blind: big } = blinds;
  if (stake) return `${shortChips(stake)} a point`;
  const ante = blinds.ante || blinds.big_blind_ante;
  return `${shortChips(small)}/${shortChips(big)}${ante ? `, ante ${shortChips(ante)}` : ""}`;
}

/**
 * Returns the viewer's place in a tournament, as in "3rd of 12".
 * @param {View} view
 */
function standing({ extras: { field } }) {
  if (!field?.left) return "";
  return field.place ? `${ordinal(field.place)} of ${field.left}` : `${field.left} left`;
}

/**
 * @param {Table} table
 * @param {ReturnType<typeof import("./panel.js").createPanel>} panel
 */
export function createBar(table, panel) {
  const { app } = table;
  /** @type {View} */
  let shown;
  const heading = h("div", { class: "table-heading" });
  const element = h(
    "header",
    { class: "table-bar" },
    h("a", { class: "icon-button", href: LOBBY, "aria-label": "Lobby" }, icon("back")),
    heading,
    panel.buttons,
    iconButton("menu", "Menu", () => openMenu(table, shown)),
  );

  /** @param {View} view */
  function draw(view) {
    shown = view;
    const { tournament, extras, level = 0 } = view;
    const next = view.next_level ?? view.next_stake;
    const time = view.next_level?.time;
    const title = tournament ? `Level ${level + 1} · ${blindsOf(view)}` : view.table;
    const facts = [
      ...(tournament ? [standing(view)] : [extras.stakes, extras.title]),
      view.closing && "closing",
      view.hand_for_hand && "hand for hand",
      view.waiting?.length && `${view.waiting.length} waiting`,
      next?.hands && `up in ${counted(next.hands, "hand")}`,
      time && "up in ",
    ].filter(Boolean);
    redrawIfChanged(heading, [title, facts, time, view.offer], () => [
      h("h1", { class: "ellipsis" }, bdi(title)),
      tournament && view.offer
        ? h("a", { href: tournamentRoute(tournament) }, "A deal is on offer")
        : h("p", { class: "ellipsis" }, facts.join(" · "), time ? countdown(app, time) : null),
    ]);
  }

  return { element, draw };
}
