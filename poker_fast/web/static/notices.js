// Tells the player, wherever they are, of a turn, a chair, a move or a lost connection.

import { alertPlayer, setTurnInTitle } from "./alerts.js";
import { countdown } from "./countdown.js";
import { announce, bdi, h, redrawIfChanged } from "./dom.js";
import { sentence } from "./format.js";
import { icon } from "./icons.js";
import { followSeats } from "./moves.js";
import { currentTable, tableRoute, tableTitle, tournamentOf } from "./routes.js";
import { toast } from "./toasts.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {{kind: string, text: string, table?: string, tournament?: string}} Notice */

const MAX_BANNERS = 2;
/** A connection that is back within this time is not worth a banner. */
const GRACE_SECONDS = 0.7;

/**
 * @param {App} app
 * @param {string} words
 * @param {string} table
 * @param {number | null} until
 */
function tableBanner(app, words, table, until) {
  return h(
    "a",
    { class: "notice", href: tableRoute(table), "data-key": table },
    h("span", { class: "ellipsis" }, words, bdi(tableTitle(table))),
    until !== null && countdown(app, until),
    icon("next"),
  );
}

/** @param {App} app */
export function showNotices(app) {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("notices"));
  let isSignedIn = false;
  let isLost = false;
  let storageTrouble = "";
  const unvisited = followSeats(app);

  function banners() {
    if (!isSignedIn) return [];
    const trouble = { class: "notice trouble", role: "alert" };
    if (isLost) {
      return h("p", trouble, h("span", { class: "spinner" }), "Connection lost. Reconnecting…");
    }
    if (storageTrouble) return h("p", trouble, icon("warning"), storageTrouble);
    const { turns, kept } = app.me;
    const seats = [...unvisited].filter((table) => !turns.some((turn) => turn.table === table));
    const calls = [
      ...turns.map(({ table, deadline }) => ({ words: "Your turn at ", table, until: deadline })),
      ...kept.map(({ table, until }) => ({ words: "Your chair is free at ", table, until })),
      ...seats.map((table) => ({ words: "You are seated at ", table, until: null })),
    ];
    return calls
      .filter(({ table }) => table !== currentTable())
      .slice(0, MAX_BANNERS)
      .map(({ words, table, until }) => tableBanner(app, words, table, until));
  }

  function draw() {
    const { turns, kept } = app.me;
    const state = [isSignedIn, isLost, storageTrouble, turns, kept, [...unvisited], location.hash];
    redrawIfChanged(shelf, state, banners);
    setTurnInTitle(isSignedIn && turns.length > 0);
  }

  app.on("me", draw);
  addEventListener("hashchange", draw);
  app.on("connected", () => {
    if (isLost) announce("The connection is back.");
    [isSignedIn, isLost, storageTrouble] = [true, false, ""];
    draw();
  });
  app.on("signed out", () => {
    isSignedIn = false;
    draw();
  });
  app.on("close", () => {
    setTimeout(() => {
      isLost = isSignedIn && !app.connected;
      draw();
    }, GRACE_SECONDS * 1000);
  });
  app.on("notice", (/** @type {Notice} */ notice) => {
    const [{ kind }, text] = [notice, sentence(notice.text)];
    // A tournament's table tells of a move or a finish itself, once it has shown the hand.
    if (notice.tournament && notice.tournament === tournamentOf(currentTable() ?? "")) return;
    if (kind === "storage") storageTrouble = text;
    else if (["turn", "seat", "moved"].includes(kind)) {
      alertPlayer();
      // A dialog covers the banner.
      if (document.querySelector("dialog[open]")) toast(text, { kind: "good" });
      else announce(text);
    } else toast(text, { seconds: 6 });
    if (kind === "recovered") storageTrouble = "";
    draw();
  });
}
