// The lists of a tournament's page: its players, prizes, tables, levels and terms.

import { avatar } from "../avatar.js";
import { bdi, h } from "../dom.js";
import { chips, counted, moment, ordinal } from "../format.js";
import { icon } from "../icons.js";
import { badge, figures, fold, list, section, stats } from "../layout.js";
import { tableRoute } from "../routes.js";
import { blindsInWords, length } from "./words.js";

/** @typedef {import("./feed.js").Entrant} Entrant */
/** @typedef {import("./feed.js").Standings} Standings */

/** So many levels are unfolded, from the one in play. */
const LEVELS_SHOWN = 6;

/** @param {Entrant} entrant */
export function entrantName({ name, bot, entries }) {
  return h(
    "span",
    { class: "row" },
    avatar(name, bot),
    h("span", { class: "name" }, bdi(name)),
    entries > 1 && badge(counted(entries, "entry", "entries")),
  );
}

/**
 * @param {Standings} standings
 * @param {string} me
 */
export function players({ entrants, status, over }, me) {
  if (!entrants.length) return section("Players", list([], "Nobody has registered yet."));
  if (status === "registering") {
    const rows = entrants.map((one) => ({ cells: [entrantName(one)], current: one.name === me }));
    return section("Players", figures(["Registered"], rows));
  }
  const ranked = [...entrants].sort(
    (one, other) => (one.place ?? 0) - (other.place ?? 0) || other.chips - one.chips,
  );
  const rows = ranked.map((one, at) => {
    const result = one.prize
      ? h("span", { class: "up" }, over ? "" : "won ", chips(one.prize))
      : h("span", { class: "muted" }, over ? "–" : "out");
    const rank = one.place ? ordinal(one.place) : one.table ? at + 1 : "–";
    const cells = [rank, entrantName(one), one.table && !one.place ? chips(one.chips) : result];
    return { cells, current: one.name === me };
  });
  const table = figures(["Place", "Player", over ? ">Prize" : ">Chips"], rows);
  table.classList.add("ranking");
  return section(over ? "Results" : "Standings", table);
}

/** @param {Standings} standings */
export function tables(standings) {
  const items = Object.entries(standings.tables).map(([table, stacks]) =>
    h(
      "li",
      {},
      h(
        "a",
        { class: "row", href: tableRoute(table), "data-key": `watch ${table}` },
        h("b", { class: "grow" }, `Table ${table.split("#").pop()}`),
        h("span", { class: "muted" }, counted(Object.keys(stacks).length, "player")),
        icon("watch"),
      ),
    ),
  );
  return !standings.over && items.length > 0 && section("Tables", list(items, null));
}

/** @param {Standings} standings */
export function prizes({ prizes, pool, over }) {
  const rows = prizes.map((prize, at) => ({ cells: [ordinal(at + 1), chips(prize)] }));
  return !over && pool > 0 && section("Prizes", figures(["Place", ">Prize"], rows));
}

/** @param {Standings} standings */
export function levels({ levels, level, status, over }) {
  const rows = levels.map((blinds, at) => ({
    cells: [at + 1, blindsInWords(blinds)],
    current: status === "running" && at === level,
  }));
  const [near, later] = [rows.slice(0, level + LEVELS_SHOWN), rows.slice(level + LEVELS_SHOWN)];
  const headings = ["Level", ">Stakes"];
  const more = later.length > 0 && fold("Later levels", figures(headings, later));
  return !over && section("Levels", [figures(headings, near), more]);
}

/** @param {Standings} standings */
export function terms(standings) {
  const { level_seconds, level_hands, break_every, add_on_chips, late_seconds } = standings;
  const level = level_seconds ? length(level_seconds) : counted(level_hands ?? 0, "hand");
  return section(
    "Terms",
    stats([
      ["Start", moment(standings.starts)],
      ["Starting stack", chips(standings.chips)],
      ["Each level", level],
      ["Chairs at a table", standings.chairs],
      ["Late entry", late_seconds ? `For ${length(late_seconds)}` : "None"],
      ["Re-entries", standings.re_entries || "None"],
      add_on_chips > 0 && ["Add-on", `${chips(add_on_chips)} chips for ${chips(standings.add_on)}`],
      break_every !== null && [
        "Breaks",
        `${length(standings.break_seconds)} every ${length(break_every)}`,
      ],
    ]),
  );
}
