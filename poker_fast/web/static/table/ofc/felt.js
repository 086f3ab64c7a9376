// The felt of Pineapple OFC.

import { card, cardWords } from "../../cards.js";
import { h, redraw, redrawIfChanged } from "../../dom.js";
import { drawPlate, emptyChair, netTag, plateOf } from "../plate.js";
import { briefHand, capital, chairsFrom, maySit } from "../views.js";
import { allowDragging } from "./dragging.js";
import { Placing } from "./placing.js";
import { boardIn, byRow, ROW_SIZES, ROWS } from "./scene.js";
import { openScoreSheet } from "./sheet.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").RowName} RowName */
/** @typedef {ReturnType<typeof seatOf>} Seat */

/** @type {Record<string, RowName>} */
const ROW_KEYS = { 1: "top", 2: "middle", 3: "bottom", t: "top", m: "middle", b: "bottom" };

/**
 * Returns all that is shown of a player and their board.
 * @param {View} view
 * @param {import("../types.js").Player} player
 */
function seatOf(view, player) {
  const { view: hand, extras } = view;
  const at = player.seat ?? -1;
  const scored = hand?.result?.boards[at];
  const { rows, held, discards, isHidden } = boardIn(hand, player.seat);
  /** @type {import("../types.js").RowWords | undefined} */
  const words = scored ?? extras.rows?.[at];
  const stack = view.departed?.includes(player) ? hand?.stacks[at] : player.chips;
  return {
    number: view.hand,
    anchor: `chair ${player.chair}`,
    plate: plateOf(view, player, stack),
    rows,
    held,
    discards,
    isHidden,
    words: byRow((row) => ({ hand: words?.[row].hand, royalty: words?.[row].royalty ?? 0 })),
    isLow: (hand ?? view).rules.middle === "deuce",
    isFouled: Boolean(scored?.fouled),
    /** @type {number | undefined} */
    fantasyland: scored ? scored.fantasyland : hand?.fantasyland[at],
    /** @type {number | undefined} */
    net: hand?.result?.chips[at],
  };
}

/**
 * @param {Seat} seat
 * @param {RowName} row
 */
function drawRowWords({ words, isLow, isFouled }, row) {
  const { hand, royalty } = words[row];
  const name = hand ? briefHand(hand) : isLow && row === "middle" && "Deuce to seven";
  return [
    name && h("span", { class: "row-name" }, name),
    royalty > 0 && !isFouled && h("span", { class: "royalty", title: "Royalty" }, `+${royalty}`),
  ];
}

/**
 * @param {import("../types.js").Table} table
 * @returns {import("../types.js").Felt}
 */
export function openFaceFelt(table) {
  const placing = new Placing(table);
  const others = h("div", { class: "ofc-others" });
  const label = h("div", { class: "ofc-label" });
  const rows = byRow((row) => {
    const onclick = () => placing.place(placing.next, row);
    const target = h("button", {
      class: "row-target",
      "aria-keyshortcuts": ROWS.indexOf(row) + 1,
      "aria-label": `Place in the ${row}`,
      onclick,
    });
    return { target, cards: h("div"), words: h("div", { class: "row-words" }) };
  });
  const lines = ROWS.map((row) =>
    h("div", { class: ["ofc-row", row], "data-drop": row }, Object.values(rows[row])),
  );
  const board = h("div", { class: "ofc-rows" }, lines);
  const own = h("div", { class: "ofc-own", role: "group" }, label, board);
  const names = { role: "group", "aria-label": "Your cards", "data-drop": "tray" };
  const tray = h("div", { class: "ofc-tray", ...names });
  const element = h("div", { class: "ofc" }, h("div", { class: "baize" }), others, own, tray);
  others.dataset.anchor = "dealer";
  /**
   * The last finished hand, whose score can be read during the next.
   * @type {View | null}
   */
  let scored = null;

  allowDragging(element, (name, target) =>
    target === "tray" ? placing.takeBack(name) : placing.place([name], ROW_KEYS[target[0]]),
  );

  /** @type {(seat: Seat, name: string, more?: object) => HTMLElement} */
  const face = (seat, name, more) =>
    card(name, { "data-move": `${seat.number} ${name}`, "data-from": seat.anchor, ...more });

  /**
   * @param {Seat} seat
   * @param {RowName} row
   * @param {HTMLElement[]} [drafted]
   */
  function drawCards(seat, row, drafted = []) {
    const cards = [...seat.rows[row].map((name) => face(seat, name)), ...drafted];
    const rest = Array.from({ length: ROW_SIZES[row] - cards.length }, () =>
      seat.isHidden ? card(null) : h("span", { class: "slot" }),
    );
    const group = { class: "row-cards", role: "group", "aria-label": capital(row) };
    return h("div", group, cards, rest);
  }

  /** @param {Seat} seat */
  function drawLabel({ plate, isFouled, fantasyland, net, number, anchor }) {
    const tags = [
      net !== undefined && netTag(net, { "data-move": `${number} ${anchor}` }),
      isFouled && h("span", { class: "tag loss" }, "Foul"),
      fantasyland ? h("span", { class: "tag fantasy" }, "Fantasyland") : null,
      plate.absence && h("span", { class: "tag" }, plate.absence),
    ];
    return [drawPlate(table, plate), h("div", { class: "ofc-tags", "data-anchor": anchor }, tags)];
  }

  /** @param {Seat} seat */
  function drawOther(seat) {
    const lines = ROWS.map((row) =>
      h("div", { class: ["ofc-row", row] }, drawCards(seat, row), drawRowWords(seat, row)),
    );
    return h(
      "div",
      { class: "ofc-other", role: "group", "aria-label": seat.plate.name },
      h("div", { class: "ofc-label" }, drawLabel(seat)),
      h("div", { class: ["ofc-rows", seat.isFouled && "fouled"] }, lines),
    );
  }

  /**
   * @param {Seat} seat
   * @param {string} name
   * @param {() => void} onclick
   * @param {object} attributes
   */
  function cardButton(seat, name, onclick, attributes) {
    const all = { class: "card-button", "data-drag": name, "data-key": name, ...attributes };
    return h("button", { ...all, onclick }, face(seat, name, { "data-from": "dealer" }));
  }

  /**
   * @param {Seat | null} seat
   * @param {RowName} row
   */
  function drawOwnRow(seat, row) {
    const { target, cards, words } = rows[row];
    const drafted = placing.rows[row];
    target.hidden = !placing.offer?.room[row];
    redrawIfChanged(cards, [seat?.anchor, seat?.number, seat?.rows[row], drafted], () => {
      if (!seat) return null;
      const buttons = drafted.map((name) => {
        const press = () => (placing.picked.length ? target.click() : placing.takeBack(name));
        return cardButton(seat, name, press, { "aria-label": `Take back the ${cardWords(name)}` });
      });
      return drawCards(seat, row, buttons);
    });
    redraw(words, seat && drawRowWords(seat, row));
  }

  /** @param {Seat} seat */
  function drawTray(seat) {
    const cards = placing.tray.map((name) => {
      if (!placing.offer) return face(seat, name, { "data-from": "dealer" });
      const isSpare = placing.isComplete && !placing.picked.includes(name);
      return cardButton(seat, name, () => placing.pick(name), {
        class: ["card-button", isSpare && "spare", placing.next.includes(name) && "next"],
        "aria-label": cardWords(name) + (isSpare ? ", to discard" : ""),
        "aria-pressed": placing.picked.includes(name),
      });
    });
    const gone = seat.discards.map((name) => face(seat, name));
    const pile = h("div", { class: "discards", role: "group", "aria-label": "Discards" }, gone);
    const outcome = seat.net !== undefined && [
      "This hand",
      netTag(seat.net, { "data-move": `${seat.number} ${seat.anchor}`, "data-from": "dealer" }),
    ];
    return [cards, outcome && h("p", { class: "ofc-outcome" }, outcome), gone.length > 0 && pile];
  }

  /** @param {View} view */
  function draw(view) {
    const { name } = table.app.me;
    const chairs = chairsFrom(view, name);
    const isOffered = maySit(view, name);
    const [first, ...rest] = chairs.map(({ chair, player }) =>
      player ? seatOf(view, player) : chair,
    );
    const seat = typeof first === "number" ? null : first;
    if (view.view?.result) scored = view;
    placing.keepUp(view, seat?.held ?? []);
    if (seat && placing.verdict) seat.words = placing.verdict.rows;

    redrawIfChanged(others, [rest, isOffered], () =>
      rest.map((one) =>
        typeof one === "number" ? isOffered && emptyChair(table, one, true) : drawOther(one),
      ),
    );
    own.setAttribute("aria-label", seat?.plate.name ?? "Empty chair");
    redrawIfChanged(label, [first, isOffered], () =>
      seat ? drawLabel({ ...seat, net: undefined }) : emptyChair(table, chairs[0].chair, isOffered),
    );
    board.classList.toggle("fouled", Boolean(seat?.isFouled));
    board.classList.toggle("fouling", Boolean(placing.verdict?.must_foul));
    const { offer, moves, picked, order } = placing;
    for (const row of ROWS) drawOwnRow(seat, row);
    tray.classList.toggle("many", placing.isMany);
    tray.style.setProperty("--columns", String(Math.max(8, Math.ceil(placing.held.length / 2))));
    const inHand = [
      seat?.number,
      seat?.held,
      seat?.discards,
      seat?.net,
      offer,
      moves,
      picked,
      order,
    ];
    redrawIfChanged(tray, inHand, () => seat && drawTray(seat));
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key }) {
    const row = ROW_KEYS[key.toLowerCase()];
    if (!placing.offer || !row) return false;
    const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.drag;
    placing.place(focused && !placing.picked.length ? [focused] : placing.next, row);
    tray.querySelector("button")?.focus();
    if (placing.isComplete) element.focus();
    return true;
  }
  element.tabIndex = -1;

  return {
    element,
    size: { tall: [360, 490], wide: [660, 310] },
    draw,
    onKey,
    controls(view) {
      const controls = placing.controls(view);
      const last = scored;
      if (!last || controls.lower) return controls;
      const sheet = {
        label: last.hand === view.hand ? "Score sheet" : "Last score sheet",
        kind: "quiet",
      };
      return { upper: [{ ...sheet, press: () => openScoreSheet(last) }] };
    },
    follow({ rows: advised }) {
      const isCurrent = Object.values(advised ?? {})
        .flat()
        .every((name) => placing.held.includes(name));
      if (advised && isCurrent) placing.placeAll(advised);
    },
  };
}
