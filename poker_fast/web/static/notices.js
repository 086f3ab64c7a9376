// Tells the player, wherever they are, of a turn, a chair, a move or a lost connection.

import { alertPlayer, setTurnInTitle } from "./alerts.js";
import { countdown } from "./countdown.js";
import { announce, bdi, h, redrawIfChanged } from "./dom.js";
import { sentence } from "./format.js";
import { icon } from "./icons.js";
import { currentRoute, go, tableRoute } from "./routes.js";
import { toast } from "./toasts.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {{kind: string, text: string, table?: string, tournament?: string}} Notice */

const MAX_BANNERS = 2;
/** A connection that is back within this time is not worth a banner. */
const GRACE_SECONDS = 0.7;

/** @param {string | undefined} table */
function isShowing(table) {
  const { page, name } = currentRoute();
  return page === "table" && name === table;
}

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
    h("span", { class: "ellipsis" }, words, bdi(table)),
    until !== null && countdown(app, until),
    icon("next"),
  );
}

/**
 * Takes the player to the table at which a tournament has seated them, unless that would take
 * them away from a decision or a form. Their turn there brings a banner in any case.
 * @param {App} app
 * @param {Notice} notice
 */
function followMove(app, { table, tournament }) {
  const { page, name } = currentRoute();
  const atOldTable = page === "table" && name.startsWith(`${tournament}#`);
  const isDeciding = app.me.turns.some((turn) => isShowing(turn.table));
  const isBusy = page === "host" || isDeciding || document.querySelector("dialog[open] form");
  if (table && (atOldTable || !isBusy)) go(tableRoute(table), { replace: atOldTable });
}

/** @param {App} app */
export function showNotices(app) {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("notices"));
  let isSignedIn = false;
  let isLost = false;
  let storageTrouble = "";

  function banners() {
    if (!isSignedIn) return [];
    const trouble = { class: "notice trouble", role: "alert" };
    if (isLost) {
      return h("p", trouble, h("span", { class: "spinner" }), "Connection lost. Reconnecting…");
    }
    if (storageTrouble) return h("p", trouble, icon("warning"), storageTrouble);
    const turns = app.me.turns.filter(({ table }) => !isShowing(table));
    const chairs = app.me.kept.filter(({ table }) => !isShowing(table));
    return [
      ...turns.map(({ table, deadline }) => tableBanner(app, "Your turn at ", table, deadline)),
      ...chairs.map(({ table, until }) => tableBanner(app, "A chair is free at ", table, until)),
    ].slice(0, MAX_BANNERS);
  }

  function draw() {
    const { turns, kept } = app.me;
    const state = [isSignedIn, isLost, storageTrouble, turns, kept, location.hash];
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
    const text = sentence(notice.text);
    if (["turn", "seat", "moved"].includes(notice.kind)) alertPlayer();
    if (notice.kind === "storage") storageTrouble = text;
    else if (notice.kind === "turn" || notice.kind === "seat") announce(text);
    else toast(text, { seconds: 6 });
    if (notice.kind === "recovered") storageTrouble = "";
    if (notice.kind === "moved") followMove(app, notice);
    draw();
  });
}
