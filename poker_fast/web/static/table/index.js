// The page of a table: the bar, the felt, the dock, and beside them the chat and the log.

import { alertPlayer, setTurnInTitle } from "../alerts.js";
import { announce, h, loadStyles, redrawIfChanged } from "../dom.js";
import { countdown } from "../countdown.js";
import { LOBBY } from "../routes.js";
import { explain, toast } from "../toasts.js";
import { createBar } from "./bar.js";
import { Director } from "./director.js";
import { createDock } from "./dock.js";
import { hintButton } from "./hints.js";
import { createNews } from "./news.js";
import { createPanel } from "./panel.js";
import { reviewButtons } from "./past.js";
import { askToAddChips, askToSit, seatingPrompt, statusLine } from "./seating.js";
import { createStage } from "./stage.js";
import { studStrip } from "./stud/strip.js";
import { isInPlay, offers, playerNamed } from "./views.js";
import { createWitness } from "./witness.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Push} Push */
/** @typedef {import("./types.js").App} App */

const STYLES = ["table.css", "felt.css", "pineapple/felt.css", "stud/felt.css", "ofc/felt.css"];

function loadTableStyles() {
  return Promise.all(STYLES.map((path) => loadStyles(new URL(path, import.meta.url))));
}

/**
 * Returns what is written across the felt while nothing can be played.
 * @param {App} app
 * @param {View} view
 */
function curtainOf(app, view) {
  if (view.closed && !view.tournament) return h("p", {}, "Closed");
  if (view.failed) return h("p", {}, "Stopped by a fault. The host can resume the table.");
  if (view.paused) return h("p", {}, "Paused by the host");
  if (!view.break_until || isInPlay(view)) return null;
  return h("p", {}, "Break ", countdown(app, view.break_until));
}

class TablePage {
  /** @type {View | null} */
  shown = null;
  /** @type {ReturnType<typeof createStage> | null} */
  stage = null;
  /**
   * The number of the last event received, which may not have been shown yet.
   * @type {number | null}
   */
  received = null;
  /** @type {string | null} */
  alertedTurn = null;
  curtain = h("div", { class: "curtain", role: "status" });

  /**
   * @param {HTMLElement} element
   * @param {App} app
   * @param {string} name
   */
  constructor(element, app, name) {
    this.element = element;
    this.app = app;
    /** @type {import("./types.js").Table} */
    this.table = {
      app,
      name,
      send: (type, fields) => app.attempt(type, { table: name, ...fields }),
      act: ({ turn }, action) => this.act(turn, action),
      sit: (chair) => this.shown && askToSit(this.table, this.shown, chair),
      redraw: () => this.shown && this.draw(this.shown, true),
    };
    this.dock = createDock(app);
    this.panel = createPanel(this.table);
    this.bar = createBar(this.table, this.panel);
    this.news = createNews(this.table);
    this.witness = createWitness(this.table);
    this.director = new Director(
      () => app.now(),
      (view, moves) => this.draw(view, moves),
      (push) => this.onShown(push),
    );
  }

  /**
   * The turn whose action is on its way, so that a second tap sends nothing.
   * @type {string | null}
   */
  answeredTurn = null;

  /**
   * @param {string | null} turn
   * @param {string} action
   */
  async act(turn, action) {
    if (turn === this.answeredTurn) return;
    this.answeredTurn = turn;
    await this.table.send("act", { action, turn });
    if (this.answeredTurn === turn) this.answeredTurn = null;
  }

  async watch() {
    const { app, name } = this.table;
    try {
      await loadTableStyles();
      if (!this.element.isConnected) return;
      const reply = await app.request("watch", { table: name, after: this.received });
      if (!this.element.isConnected) return;
      this.panel.chat.setLines(reply.chat);
      this.receive(reply);
      this.director.catchUp(reply);
    } catch (error) {
      if (!app.connected) return;
      this.shown = null;
      const lobby = h("a", { class: "button primary", href: LOBBY }, "Back to the lobby");
      const words = [h("h1", {}, "This table cannot be shown"), h("p", {}, explain(error)), lobby];
      this.element.replaceChildren(h("div", { class: "table-missing stack" }, words));
    }
  }

  /** @param {Push} push */
  receive(push) {
    this.received = push.view.number;
    this.witness.observe(push);
  }

  /** @param {View} view */
  build(view) {
    this.stage?.stop();
    const stage = (this.stage = createStage(this.table, view.game));
    const strip = view.game === "caribbean" && studStrip(this.table, () => this.shown ?? view);
    stage.element.append(this.curtain);
    const parts = [this.bar.element, strip, stage.element, this.dock.element, this.panel.element];
    this.element.replaceChildren(h("div", { class: "table-page" }, parts));
    return stage;
  }

  /**
   * @param {View} view
   * @param {boolean} moves
   */
  draw(view, moves) {
    const wasBroke = this.shown?.extras.broke;
    const stage = view.game === this.shown?.game && this.stage ? this.stage : this.build(view);
    this.shown = view;
    stage.draw(view, moves);
    this.bar.draw(view);
    const { closed, failed, paused, break_until } = view;
    const stoppage = [closed, failed, paused, break_until, isInPlay(view)];
    redrawIfChanged(this.curtain, stoppage, () => curtainOf(this.app, view));
    this.dock.show(this.controls(view, stage.felt), offers(view).length ? view.turn : null);
    setTurnInTitle(offers(view).length > 0, "table");
    if (offers(view).length && view.turn !== this.alertedTurn) {
      this.alertedTurn = view.turn;
      alertPlayer();
      if (document.querySelector("dialog[open]")) toast("It is your turn.", { kind: "good" });
    }
    const hasGoneBroke = view.extras.broke && !wasBroke && !document.querySelector("dialog[open]");
    if (hasGoneBroke && view.game === "caribbean") askToAddChips(this.table, view);
  }

  /**
   * Returns the game's controls, with the chair's and the clock where the game leaves room.
   * @param {View} view
   * @param {import("./types.js").Felt} felt
   * @returns {import("./types.js").Controls}
   */
  controls(view, felt) {
    const { name } = this.app.me;
    const game = felt.controls(view);
    if (offers(view).length) {
      const until = view.deciding.find((one) => one.name === name)?.deadline;
      const bank = playerNamed(view, name)?.time_bank;
      const clock = { label: "Your turn", kind: "turn", until, bank };
      const hint = view.extras.hints ? [hintButton(this.table, felt)] : [];
      const upper = game.above ? game.upper : [{ ...clock, ...game.upper?.[0] }, ...hint];
      return { ...game, upper };
    }
    const prompt = game.lower ? null : seatingPrompt(this.table, view, this.news.farewell);
    const upper = view.view?.result && view.hand !== null ? reviewButtons(this.app, view.hand) : [];
    return prompt ?? { upper, lower: [statusLine(view, name)], ...game };
  }

  /** @param {Push} push */
  onShown(push) {
    this.panel.log.add(push);
    this.news.take(push);
    this.table.redraw();
    const isOwnTurn = push.events.some(
      ({ type, turn }) => type === "turn" && turn === push.view.turn,
    );
    if (isOwnTurn && offers(push.view).length) announce("It is your turn.");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const isTyping = target.matches("input, textarea") && event.key !== "Escape";
    if (isModified || isTyping || document.querySelector("dialog[open]")) return;
    if (event.key === "Enter" && target.matches("button, a")) return;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    if (this.stage?.felt.onKey?.(event) || this.dock.pressKey(key)) event.preventDefault();
  }

  stop() {
    for (const part of [this.director, this.stage, this.panel, this.news]) part?.stop();
    setTurnInTitle(false, "table");
    this.app.tell("unwatch", { table: this.table.name });
  }
}

/** @type {import("../app.js").Mount} */
export function mount(element, app, name) {
  const page = new TablePage(element, app, name);
  const listening = new AbortController();
  const { signal } = listening;
  document.addEventListener("keydown", (event) => page.onKey(event), { signal });
  document.addEventListener("visibilitychange", () => page.director.catchUp(), { signal });
  document.addEventListener("close", () => page.dock.guard(), { signal, capture: true });
  const endings = [
    app.on("table", (push) => {
      if (push.table !== name || page.received === null) return;
      page.receive(push);
      page.director.add(push);
    }),
    app.whenConnected(() => page.watch()),
  ];
  return () => {
    listening.abort();
    for (const end of endings) end();
    page.stop();
  };
}
