// A tournament's page: how it stands, and what the member can do in it.

import { countdown } from "../countdown.js";
import { bdi, h, redraw } from "../dom.js";
import { chips, counted, ordinal, shortChips } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { backToLobby, badge, button, drawPage, list, stats } from "../layout.js";
import { explain, toastError } from "../toasts.js";
import { redrawBetweenTaps } from "../updates.js";
import { dealPanel, proposeDeal } from "./deal.js";
import { entryButton } from "./entering.js";
import { followTournament } from "./feed.js";
import { levels, players, prizes, tables, terms } from "./standings.js";
import { blindsInWords, price, startTime, stateBadge } from "./words.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("./feed.js").Standings} Standings */

/**
 * Returns the headline: the start, the level, a break or the winner.
 * @param {App} app
 * @param {Standings} standings
 */
function headline(app, standings) {
  const { status, break_until, entrants } = standings;
  if (status === "registering") return ["Starts ", ...startTime(app, standings.starts)];
  if (status === "cancelled") return "It was called off";
  if (status === "finished") {
    const winners = entrants.filter(({ place }) => place === 1);
    const names = winners.flatMap(({ name }, at) => [at > 0 && " and ", bdi(name)]);
    return [icon("trophy"), " ", ...names, winners.length === 1 ? " wins" : " win"];
  }
  if (break_until) return ["On a break for ", countdown(app, break_until)];
  if (standings.on_break) return "On a break";
  return `Level ${standings.level + 1}: ${blindsInWords(standings.blinds)}`;
}

/**
 * Returns the lines under the headline.
 * @param {App} app
 * @param {Standings} standings
 */
function notes(app, standings) {
  const { status, next_level: next, players, min_players } = standings;
  const mine = standings.entrants.find(({ name }) => name === app.me.name);
  const isRunning = status === "running";
  const lines = [
    status === "registering" && mine && "You are registered, and will be taken to your table.",
    status === "registering" &&
      players < min_players &&
      `It needs ${counted(min_players - players, "more player")} to start.`,
    mine?.place &&
      `You finished ${ordinal(mine.place)}${mine.prize ? `, and won ${chips(mine.prize)}` : ""}.`,
    isRunning && mine && !mine.place && !mine.table && "You are out.",
    isRunning &&
      next && [
        `Next: ${blindsInWords(next.blinds)}`,
        next.hands !== null && ` in ${counted(next.hands, "hand")}`,
        ...(next.time === null ? [] : [" in ", countdown(app, next.time)]),
        ".",
      ],
    isRunning &&
      standings.entries_open &&
      !standings.paused && ["Entries close in ", countdown(app, standings.entries_close), "."],
  ];
  return lines.map((line) => line && h("p", {}, line));
}

/**
 * @param {App} app
 * @param {Standings} standings
 */
function actions(app, { name: tournament, you, status, offer, add_on, add_on_chips }) {
  const addOn = `Add ${shortChips(add_on_chips)} chips for ${shortChips(add_on)}`;
  return [
    entryButton(app, tournament, you, status === "running"),
    you.may.includes("add_on") &&
      button(addOn, () => app.attempt("add_on", { tournament }), { "data-key": "add-on" }),
    you.may.includes("deal") &&
      !offer &&
      button("Propose a deal", () => proposeDeal(app, tournament), { "data-key": "deal" }),
  ];
}

/**
 * @param {App} app
 * @param {Standings} standings
 */
function summary(app, standings) {
  const { status, left, players } = standings;
  const inPlay = standings.entrants.reduce((sum, one) => sum + one.chips, 0);
  const isRunning = status === "running";
  return [
    h(
      "div",
      { class: "row wrap" },
      stateBadge(status, standings.paused),
      isRunning && standings.hand_for_hand && badge("Hand for hand", "accent"),
      h("small", {}, `${standings.title} · ${price(standings)}`),
    ),
    h("p", { class: "big-figure" }, headline(app, standings)),
    h("div", {}, notes(app, standings)),
    stats([
      ["Prize pool", shortChips(standings.pool)],
      ["Players", isRunning ? `${chips(left)} of ${chips(players)}` : chips(players)],
      isRunning && left > 0 && ["Average stack", shortChips(Math.round(inPlay / left))],
    ]),
  ];
}

/** @type {import("../app.js").Mount} */
export function mount(element, app, tournament) {
  const [top, buttons] = [h("div", { class: "stack" }), h("div", { class: "row wrap actions" })];
  const [deal, field, structure] = [1, 2, 3].map(() => h("div", { class: "sections" }));
  const banner = h("div", { class: "panel stack banner", hidden: true }, top, buttons);
  const manage = () =>
    import("../host/tournaments.js").then(
      ({ manageTournament }) => manageTournament(app, tournament),
      toastError,
    );
  const bar = [
    backToLobby(),
    h("h1", { class: "ellipsis grow" }, bdi(tournament)),
    app.me.host && iconButton("host", "Manage", manage),
  ];
  const columns = h("div", { class: "columns" }, field, structure);
  drawPage(element, bar, h("div", { class: "sections narrow" }, deal, banner, columns));

  /** @param {Standings} standings */
  function draw(standings) {
    const { you, status, offer, level, starts } = standings;
    banner.hidden = false;
    redraw(top, summary(app, standings));
    redrawBetweenTaps(buttons, [you, status, !offer], () => actions(app, standings));
    redrawBetweenTaps(deal, [offer, you], () => dealPanel(app, standings));
    redrawBetweenTaps(field, [standings.entrants, status], () => [
      players(standings, app.me.name),
      tables(standings),
    ]);
    redrawBetweenTaps(structure, [standings.prizes, level, starts, status], () => [
      prizes(standings),
      levels(standings),
      terms(standings),
    ]);
  }

  return followTournament(app, tournament, draw, (error) => redraw(deal, list([], explain(error))));
}
