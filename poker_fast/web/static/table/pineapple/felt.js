// The felt of Crazy Pineapple.

import { avatar } from "../../avatar.js";
import { card, cardWords, chipStack } from "../../cards.js";
import { h, redrawIfChanged } from "../../dom.js";
import { chips, shortChips } from "../../format.js";
import { drawPlate, emptyChair, plateOf } from "../plate.js";
import { briefHand, chairsFrom, maySit, offers } from "../views.js";
import { createBetting } from "./betting.js";
import { spotsFor } from "./layout.js";
import { sceneOf } from "./scene.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Player} Player */
/** @typedef {ReturnType<typeof sceneOf>} Scene */

const CROWD = 10;

/**
 * Returns the cards of the hands that won, and by seat a few words on how each hand did.
 * @param {any} result
 */
function verdictOf(result) {
  /** @type {string[]} */
  const best = [];
  /** @type {string[]} */
  const words = [];
  for (const { seat, run, hand, best_five, low_five } of result?.hands ?? []) {
    const [high, low] = ["high", "low"].map((half) =>
      result.pots.some(
        (/** @type {any} */ pot) =>
          pot.run === run && pot[half].some((/** @type {any} */ share) => share.seat === seat),
      ),
    );
    best.push(...(high ? best_five : []), ...(low ? low_five : []));
    if (result.boards.length === 1) {
      words[seat] = low ? (high ? "High and low" : "Low") : briefHand(hand).split(",")[0];
    } else if (high || low) {
      words[seat] = words[seat] ? `${words[seat]}, ${run + 1}` : `Run ${run + 1}`;
    }
  }
  return { best, words };
}

/**
 * Returns the classes of a card at a showdown.
 * @param {string | null} name
 * @param {string[]} best
 */
function emphasis(name, best) {
  return best.length > 0 && name !== null && !best.includes(name) && "dim";
}

/**
 * Returns all that the middle of the table shows.
 * @param {View} view
 * @param {Scene} scene
 * @param {string[]} best
 */
function middleOf({ view: hand, hand: number }, { boards, pot, middle }, best) {
  /** @type {number[]} */
  const pots = hand?.pots.map((/** @type {any} */ one) => one.amount);
  const isCurrent = pots.reduce((sum, amount) => sum + amount, 0) === middle;
  const { length: blinds } = hand?.history.filter(({ kind }) => kind === "blind") ?? [];
  const isBomb = !blinds && hand?.history.some(({ kind }) => kind === "deal");
  const [isOver, rake] = [Boolean(hand?.result), hand?.result?.rake];
  return { number, boards, best, pot, middle, pots: isCurrent ? pots : [], isBomb, isOver, rake };
}

/** @param {ReturnType<typeof middleOf>} middle */
function drawMiddle({ number, boards, best, pot, middle, pots, isBomb, isOver, rake }) {
  const parts = pots.map((amount, at) => `${at ? "Side" : "Main"}\u00a0${shortChips(amount)}`);
  const notes = [...(parts.length > 1 ? parts : []), rake && `Rake\u00a0${chips(rake)}`].filter(
    Boolean,
  );
  const rows = boards.map((board, run) =>
    h(
      "div",
      { class: "board", role: "group", "aria-label": run ? `Run ${run + 1}` : "Board" },
      Array.from({ length: 5 }, (_, at) => {
        const name = board[at];
        if (!name) return h("span", { class: ["slot", name === null && "shared"] });
        const moves = { "data-move": `${number} ${name}`, "data-from": "dealer" };
        return card(name, { class: emphasis(name, best), ...moves });
      }),
    ),
  );
  const label = `${isBomb ? "Bomb pot" : "Pot"} ${shortChips(pot)}`;
  return [
    h(
      "div",
      { class: "pot", "data-anchor": "pot" },
      middle > 0 && !isOver && chipStack(middle, { "data-move": `${number} pot` }),
      pot > 0 && (isOver || isBomb || pot !== middle) && h("span", { class: "amount" }, label),
    ),
    h("div", { class: ["boards", `runs-${boards.length}`], "data-anchor": "dealer" }, rows),
    h("p", { class: "pot-notes amount" }, notes.join(" · ")),
  ];
}

/**
 * @param {import("../types.js").Table} table
 * @returns {import("../types.js").Felt}
 */
export function pineappleFelt(table) {
  const betting = createBetting(table);
  const middle = h("div", { class: "middle" });
  const ring = h("div", { class: "ring" });
  const element = h("div", { class: "pineapple" }, h("div", { class: "baize" }), middle, ring);

  /**
   * Returns all that a player's seat shows.
   * @param {View} view
   * @param {Player} player
   * @param {Scene | null} scene
   * @param {ReturnType<typeof verdictOf>} verdict
   */
  function seatOf(view, player, scene, { best, words }) {
    const seat = player.seat === null ? undefined : scene?.seats[player.seat];
    const isOver = Boolean(view.view?.result);
    const isOwn = player.name === table.app.me.name;
    const stack = seat && (!isOver || view.departed?.includes(player)) ? seat.stack : player.chips;
    const handName = isOwn && seat && !seat.isOut && view.extras.hand_name;
    const shownWords = seat?.isShown && player.seat !== null && words[player.seat];
    return {
      key: `${view.hand} ${player.chair}`,
      anchor: `chair ${player.chair}`,
      plate: plateOf(view, player, stack),
      isAllIn: seat?.stack === 0 && !isOver,
      seat,
      best: seat?.isShown ? best : [],
      words: shownWords || (handName && briefHand(handName)),
      isOwn,
      discards: isOwn ? offers(view, "discard").map((offer) => offer.card) : [],
      chosen: isOwn && betting.discardIn(view),
    };
  }

  /** @param {ReturnType<typeof seatOf>} shown */
  function drawHole({ key, seat, best, isOwn, discards, chosen }) {
    const cards = (seat?.cards ?? []).map((name, at) => {
      const face = card(name, {
        class: [emphasis(name, best), name === chosen && "chosen"].find(Boolean),
        "data-move": `${key} ${isOwn ? name : at}`,
        "data-from": "dealer",
        "data-to": "dealer",
      });
      if (!name || !discards.includes(name)) return face;
      const names = {
        "aria-label": cardWords(name),
        "aria-pressed": name === chosen,
        "data-key": name,
      };
      const onclick = () => betting.chooseDiscard(name);
      return h("button", { class: "card-button", onclick, ...names }, face);
    });
    const classes = ["hole", seat?.isShown && "shown", seat?.isOut && "folded"];
    return h(
      "div",
      { class: classes, role: "group", "aria-label": (isOwn && "Your cards") || null },
      cards,
    );
  }

  /** @param {ReturnType<typeof seatOf>} shown */
  function drawSeat(shown) {
    const { key, anchor, plate, seat, words } = shown;
    const tag = (!seat?.cards.length && plate.absence) || seat?.deed || plate.absence;
    const bet = { class: "bet", "data-move": `${key} bet`, "data-from": anchor, "data-to": "pot" };
    const winnings = { class: "bet won", "data-move": `${key} won`, "data-from": "pot" };
    return [
      seat?.cards.length ? drawHole(shown) : !tag && avatar(plate.name, plate.bot),
      drawPlate(table, plate, shown.isAllIn ? "All in" : ""),
      words && h("span", { class: ["tag words", seat?.won && "gain"] }, words),
      tag && !plate.isDeciding && h("span", { class: ["tag deed", tag.toLowerCase()] }, tag),
      seat?.bet ? chipStack(seat.bet, bet) : null,
      seat?.won ? chipStack(seat.won, winnings) : null,
    ];
  }

  /** @type {import("../types.js").Felt["draw"]} */
  function draw(view, isWide) {
    const { name } = table.app.me;
    const scene = view.view && sceneOf(view.view);
    const verdict = verdictOf(view.view?.result);
    const centre = scene && middleOf(view, scene, verdict.best);
    const spots = spotsFor(view.chairs, isWide);
    const isOffered = maySit(view, name);
    element.classList.toggle("crowded", view.chairs > CROWD);
    redrawIfChanged(middle, centre, () => centre && drawMiddle(centre));
    redrawIfChanged(ring, view.chairs, () => spots.map(() => h("div", { role: "group" })));
    for (const [at, { chair, player }] of chairsFrom(view, name).entries()) {
      const place = /** @type {HTMLElement} */ (ring.children[at]);
      const shown = player && seatOf(view, player, scene, verdict);
      const states = [
        shown?.isOwn && "own",
        shown?.seat?.isOut && "out",
        shown?.seat?.won && "winner",
      ];
      place.className = ["seat", spots[at].edge, ...states].filter(Boolean).join(" ");
      place.dataset.anchor = `chair ${chair}`;
      place.setAttribute("aria-label", player?.name ?? "Empty chair");
      place.style.setProperty("--x", String(spots[at].x));
      place.style.setProperty("--y", String(spots[at].y));
      redrawIfChanged(place, shown ?? [chair, isOffered], () =>
        shown ? drawSeat(shown) : emptyChair(table, chair, isOffered),
      );
    }
  }

  return { element, size: { tall: [360, 470], wide: [620, 340] }, draw, ...betting };
}
