// A table, as the lobby and the host's page list it.

import { avatar } from "../avatar.js";
import { confirmDialog } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { chips } from "../format.js";
import { badge, button } from "../layout.js";
import { go, tableRoute, tableTitle } from "../routes.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("./feed.js").Table} Table */

/** @param {Table} table */
function stateBadge({ failed, paused, resting, closing, practice }) {
  if (failed) return badge("Stopped by a fault", "bad");
  if (paused && !resting) return badge("Paused", "accent");
  return closing ? badge("Closing", "accent") : practice && badge("Practice");
}

/** @param {Table} table */
function chairs({ players, chairs, waiting }) {
  const taken = players.map((player) =>
    h("span", { title: `${player.name}: ${chips(player.chips)}` }, avatar(player.name, player.bot)),
  );
  const free = Array.from({ length: chairs - players.length }, () => h("span", { class: "free" }));
  const peopleFirst = [...players].sort((one, other) => Number(one.bot) - Number(other.bot));
  const names = peopleFirst.flatMap(({ name }, at) => [at > 0 && ", ", bdi(name)]);
  const count = [`${players.length} of ${chairs} chairs`, waiting && `${chips(waiting)} waiting`];
  return [
    h("div", { class: "avatars", "aria-hidden": true }, taken, free),
    h(
      "p",
      { class: "ellipsis muted tile-note" },
      count.filter(Boolean).join(", "),
      players.length > 0 && " · ",
      names,
    ),
  ];
}

/**
 * @param {Table} table
 * @param {import("../dom.js").Children} actions
 * @param {boolean} [isMine]
 */
export function tableTile(table, actions, isMine = false) {
  const title = tableTitle(table.table);
  return h(
    "li",
    { class: ["tile", isMine && "mine"], "data-game": table.game, "aria-label": title },
    h("div", { class: "row" }, h("h3", { class: "ellipsis" }, bdi(title)), stateBadge(table)),
    h("p", { class: "tile-note" }, h("b", {}, table.title), ` · ${table.stakes}`),
    chairs(table),
    h("div", { class: "row fill tile-actions" }, actions),
  );
}

/**
 * @param {string} table
 * @param {import("../dom.js").Children} label
 * @param {string} kind
 */
export function tableLink(table, label, kind) {
  const link = { class: ["button", kind], href: tableRoute(table), "data-key": `open ${table}` };
  return h("a", link, label);
}

/**
 * Returns the button by which a member gets a chair at a table, or gives up waiting for one.
 * @param {App} app
 * @param {Table} listed
 */
function seatButton(app, { table, players, chairs, waiting }) {
  const key = { "data-key": `seat ${table}` };
  const isKept = app.me.kept.some((kept) => kept.table === table);
  if (!isKept && app.me.waiting.includes(table)) {
    return button("Stop waiting", () => app.attempt("leave", { table }), key);
  }
  if (!isKept && (waiting || players.length >= chairs)) {
    return button("Wait for a chair", () => app.attempt("wait", { table }), key);
  }
  const sit = async () => (await app.attempt("sit", { table })) && go(tableRoute(table));
  return button(isKept ? "Take your chair" : "Sit down", sit, { class: "primary", ...key });
}

/**
 * Returns a table with what this member can do there.
 * @param {App} app
 * @param {Table} listed
 */
export function playerTile(app, listed) {
  const { table } = listed;
  if (app.me.tables.includes(table)) {
    const leave = async () => {
      const text = "You keep your chips. A hand that you are in is played out for you.";
      if (await confirmDialog(["Leave ", bdi(table), "?"], text, "Leave")) {
        await app.attempt("leave", { table });
      }
    };
    const actions = [
      tableLink(table, "Return", "primary"),
      !listed.tournament &&
        button("Leave", leave, { class: "quiet", "data-key": `leave ${table}` }),
    ];
    return tableTile(listed, actions, true);
  }
  const isOpen = !listed.tournament && !listed.practice && !listed.closing;
  const watch = tableLink(table, "Watch", "quiet");
  return tableTile(listed, [isOpen && seatButton(app, listed), watch]);
}
