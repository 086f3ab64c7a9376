// A placing in the making, which the player may change until they confirm it.

import { sortCards } from "../../cards.js";
import { announce } from "../../dom.js";
import { offers, playerNamed } from "../views.js";
import { byRow, ROW_SIZES, ROWS } from "./scene.js";

/** @typedef {import("../types.js").RowName} RowName */
/** @typedef {import("../types.js").View} View */
/** @typedef {[name: string, row: RowName][]} Moves */
/**
 * What the server says of a draft.
 * @typedef {{legal: boolean, action: string, must_foul: boolean,
 *   rows: import("../types.js").RowWords}} Verdict
 */

/** With more cards than this in hand, several can be picked at once, and they can be sorted. */
const MANY = 5;
const RETRY_MILLISECONDS = 400;
/** A player in Fantasyland may arrange a board before it is their turn to set it. */
const WHOLE_BOARD = { count: 13, room: ROW_SIZES };
const FOUL = "This fouls for certain";

export class Placing {
  /** @type {string[]} */
  held = [];
  /** @type {string[]} */
  picked = [];
  /** @type {Moves} */
  moves = [];
  /** @type {Verdict | null} */
  verdict = null;
  /** @type {typeof WHOLE_BOARD | undefined} */
  offer;
  /** @type {"rank" | "suit"} */
  order = "rank";
  /** @type {Moves[]} */
  #earlier = [];
  /** @type {Moves | null} */
  #judged = null;
  #turn = "";

  /** @param {import("../types.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * Starts afresh if the cards are another turn's.
   * @param {View} view
   * @param {string[]} held
   */
  keepUp(view, held) {
    const turn = `${view.hand} ${held}`;
    const me = playerNamed(view, this.table.app.me.name);
    const mayPrepare = held.length > MANY && this.table.sit && !me?.away && !me?.sitting_out;
    this.offer = offers(view, "place")[0] ?? (mayPrepare ? WHOLE_BOARD : undefined);
    if (turn === this.#turn) return;
    [this.#turn, this.held, this.verdict] = [turn, held, null];
    [this.picked, this.moves, this.#earlier] = [[], [], []];
  }

  get isMany() {
    return this.held.length > MANY;
  }

  get isComplete() {
    return this.moves.length === this.offer?.count;
  }

  /** The cards that are still in hand. */
  get tray() {
    const left = this.held.filter((name) => !this.moves.some(([placed]) => placed === name));
    return sortCards(left, this.isMany ? this.order : "rank");
  }

  /** The cards that a tap on a row would place: those that are picked, or else the first. */
  get next() {
    if (!this.offer || (this.isComplete && !this.picked.length)) return [];
    return this.picked.length ? this.picked : this.tray.slice(0, 1);
  }

  get rows() {
    return byRow((row) => this.moves.flatMap(([name, to]) => (to === row ? [name] : [])));
  }

  /** @param {string} name */
  pick(name) {
    const others = this.isMany ? this.picked.filter((one) => one !== name) : [];
    this.picked = this.picked.includes(name) ? others : [...others, name];
    this.table.redraw();
  }

  /**
   * Puts in a row as many of the cards as fit. Once enough are placed, another takes the place of
   * the last that went there.
   * @param {string[]} names
   * @param {RowName} row
   */
  place(names, row) {
    if (!this.offer) return;
    let { moves } = this;
    for (const name of names) {
      let others = moves.filter(([placed]) => placed !== name);
      const inRow = others.filter(([, to]) => to === row);
      if (others.length === this.offer.count) others = others.filter((one) => one !== inRow.at(-1));
      const taken = others.filter(([, to]) => to === row).length;
      if (others.length < this.offer.count && taken < this.offer.room[row]) {
        moves = [...others, [name, row]];
      }
    }
    if (moves !== this.moves) this.#change(moves);
  }

  /** @param {string} name */
  takeBack(name) {
    const moves = this.moves.filter(([placed]) => placed !== name);
    if (moves.length < this.moves.length) this.#change(moves);
  }

  /** @param {import("../types.js").Rows} rows */
  placeAll(rows) {
    const movesTo = (/** @type {RowName} */ row) => rows[row].map((name) => [name, row]);
    this.#change(/** @type {Moves} */ (ROWS.flatMap(movesTo)));
  }

  undo() {
    const moves = this.#earlier.pop();
    if (moves) this.#show(moves);
  }

  /** @param {Moves} moves */
  #change(moves) {
    this.#earlier.push(this.moves);
    this.#show(moves);
  }

  /** @param {Moves} moves */
  #show(moves) {
    [this.moves, this.picked] = [moves, []];
    this.table.redraw();
    this.#judge();
  }

  async #judge() {
    const { moves, rows, table } = this;
    const verdict = await table.app.request("draft", { table: table.name, rows }).catch((error) => {
      const retry = () => moves === this.moves && this.offer && this.#judge();
      if (error.code !== "refused") setTimeout(retry, RETRY_MILLISECONDS);
    });
    if (!verdict || moves !== this.moves) return;
    if (verdict.must_foul && !this.verdict?.must_foul) announce(FOUL);
    [this.verdict, this.#judged] = [verdict, moves];
    table.redraw();
  }

  /**
   * @param {View} view
   * @returns {import("../types.js").Controls}
   */
  controls(view) {
    const { verdict, table, offer } = this;
    const sort = () => {
      this.order = this.order === "rank" ? "suit" : "rank";
      table.redraw();
    };
    const detail = this.order === "rank" ? "by suit" : "by rank";
    const sorting = this.isMany ? [{ label: "Sort", detail, shortcut: "S", press: sort }] : [];
    if (!offer) return {};
    const isTurn = offers(view).length > 0;
    const isReady = isTurn && this.#judged === this.moves && verdict?.legal;
    const left = offer.count - this.moves.length;
    const confirm = {
      label: "Confirm",
      detail: verdict?.must_foul ? "the foul" : "",
      kind: verdict?.must_foul ? "danger" : "primary",
      shortcut: "Enter",
      disabled: !isReady,
      press: () => verdict && table.act(view, verdict.action),
    };
    const undo = { label: "Undo", shortcut: "U", disabled: !this.#earlier.length };
    const task = left ? `Place ${left}${this.moves.length ? " more" : " cards"}` : "Your turn";
    const words = isTurn ? task : "Arrange your cards. You set them last.";
    const warning = { label: FOUL, kind: "warning" };
    return {
      upper: [verdict?.must_foul ? warning : { label: words }],
      lower: [{ ...undo, press: () => this.undo() }, ...sorting, confirm],
    };
  }
}
