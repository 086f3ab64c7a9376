// Answering a question of OFC, by placing the cards as at a table.

import { card, cardWords } from "../../cards.js";
import { h, redraw } from "../../dom.js";
import { button } from "../../layout.js";
import { Placing } from "../../table/ofc/placing.js";
import { byRow, ROW_SIZES, ROWS } from "../../table/ofc/scene.js";
import { ask } from "../api.js";
import { drawScene, emptyPlaces } from "../scene.js";

/** @typedef {import("../../table/types.js").RowName} RowName */

const BOARD_CARDS = 13;

/**
 * @param {string} name
 * @param {() => unknown} onclick
 * @param {import("../../dom.js").Attributes} attributes
 */
function cardButton(name, onclick, attributes) {
  const labels = { "aria-label": cardWords(name), "data-key": name };
  return h("button", { type: "button", onclick, ...labels, ...attributes }, card(name));
}

/**
 * Returns the scene, in which the cards can be placed, and the controls that go under it.
 * @param {string} question
 * @param {import("../scene.js").OfcScene} scene
 * @param {(action: string) => Promise<unknown>} answer
 */
export function placeCards(question, scene, answer) {
  const { rows } = scene.seats.filter((seat) => seat.own)[0];
  const board = h("div", { class: "open-board placing" });
  const hand = h("div", { class: "scene-cards placing", role: "group", "aria-label": "In hand" });
  const controls = h("div", { class: "stack tight" });
  // A placing asks only this much of its table. Without a reply it shows no royalties.
  const request = (/** @type {string} */ _, /** @type {{rows: object}} */ draft) =>
    ask("drills/draft", { question, rows: draft.rows }).catch(() => null);
  const placing = new Placing(/** @type {any} */ ({ redraw: draw, app: { request } }));
  const held = (placing.held = scene.cards.flatMap((name) => name ?? []));
  const count = held.length === 3 ? 2 : Math.min(held.length, BOARD_CARDS);
  const room = byRow((row) => ROW_SIZES[row] - rows[row].cards.length);
  placing.offer = { count, room };

  /** @param {RowName} row */
  function drawRow(row) {
    const [added, { royalty }] = [placing.rows[row], (placing.verdict?.rows ?? rows)[row]];
    const target = { "aria-label": `Place in the ${row} row`, "data-key": row, class: "row-key" };
    const onclick = () => placing.place(placing.next, row);
    return h(
      "div",
      { role: "group", "aria-label": `${row} row` },
      h("button", { type: "button", onclick, disabled: !room[row], ...target }),
      rows[row].cards.map((name) => card(name)),
      added.map((name) => cardButton(name, () => placing.takeBack(name), { class: "placed" })),
      emptyPlaces(room[row] - added.length),
      royalty > 0 && h("b", { class: "row-royalty", title: "Royalty" }, `+${royalty}`),
    );
  }

  function sort() {
    placing.order = placing.order === "rank" ? "suit" : "rank";
    draw();
  }

  function draw() {
    const { tray, next, picked, isComplete } = placing;
    const keys = tray.map((name) =>
      cardButton(name, () => placing.pick(name), {
        class: [next.includes(name) && "next", isComplete && "spare"],
        "aria-pressed": picked.includes(name),
      }),
    );
    const left = count - placing.moves.length;
    const text = () => ROWS.map((row) => placing.rows[row].join("") || "-").join(" / ");
    const label = left ? `${left} to place` : "Answer";
    const fouls = placing.verdict?.must_foul;
    redraw(board, ROWS.map(drawRow));
    redraw(hand, keys);
    redraw(
      controls,
      h(
        "p",
        { class: ["note", fouls && "down"] },
        fouls ? "This fouls for certain." : "Tap a card, and then a row.",
      ),
      h(
        "div",
        { class: "row fill" },
        button("Undo", () => placing.undo(), { disabled: !placing.moves.length }),
        placing.isMany && button("Sort", sort),
        button(label, () => answer(text()), { class: "primary", disabled: left > 0 }),
      ),
    );
  }

  draw();
  return { picture: drawScene(scene, { board, hand }), controls };
}
