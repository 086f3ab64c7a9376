// The felt of Caribbean Stud.

import { alertPlayer } from "../../alerts.js";
import { card, chipStack, sortCards } from "../../cards.js";
import { countdown } from "../../countdown.js";
import { h, redrawIfChanged } from "../../dom.js";
import { chips } from "../../format.js";
import { drawPlate, emptyChair, netTag, plateOf } from "../plate.js";
import { briefHand, chairsFrom, maySit, playerNamed } from "../views.js";
import { createStaking } from "./staking.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Player} Player */
/** @typedef {import("../types.js").Stakes} Stakes */
/** @typedef {Record<string, number>} Wagers */

const SPOTS = { five_plus_one: "5+1", ante: "Ante", bet: "Bet", progressive: "Jackpot" };
/** @type {Record<string, string>} */
const OUTCOMES = {
  fold: "You fold",
  no_qualify: "The dealer does not qualify",
  win: "You beat the dealer",
  push: "A tie",
  lose: "The dealer wins",
};

/**
 * Returns what the history so far shows of a seat, which may be the dealer's.
 * @param {View} view
 * @param {number | null} seat
 */
function seatIn({ view: hand, hand: number }, seat) {
  const steps = hand?.history.filter((step) => step.seat === seat) ?? [];
  const find = (/** @type {string} */ kind) => steps.find((step) => step.kind === kind);
  const shown = hand?.result?.hands.find((/** @type {any} */ one) => one.seat === seat);
  /** @type {string[] | undefined} */
  const known = shown?.cards ?? (find("show") ?? find("deal"))?.cards;
  const faces = known && (seat === (hand?.seat_count ?? 0) - 1 ? known : sortCards(known));
  const settlement = seat === null ? undefined : hand?.result?.settlements[seat];
  return {
    key: `${number} ${seat}`,
    cards: faces ? Array.from({ length: 5 }, (_, at) => faces[at] ?? null) : [],
    words: shown ? briefHand(shown.hand) : "",
    isOut: Boolean(find("fold")),
    /** @type {Wagers} */
    wagers: Object.fromEntries(Object.keys(SPOTS).map((kind) => [kind, find(kind)?.chips ?? 0])),
    /** @type {{outcome: string, wagers: Wagers} | undefined} */
    settlement,
    /** @type {number | undefined} */
    net: settlement && seat !== null ? hand?.result.payoffs[seat] : undefined,
  };
}

/**
 * @param {View} view
 * @param {Stakes} stakes
 * @returns {Wagers}
 */
function wagersOf({ rules }, { ante, five_plus_one, progressive }) {
  return { ante, five_plus_one, progressive: progressive ? rules.progressive.cost : 0 };
}

/** @param {Wagers} wagers */
function total(wagers) {
  return Object.values(wagers).reduce((sum, amount) => sum + amount, 0);
}

/**
 * Returns all that is shown of a player. Stakes for the next deal replace those of the last.
 * @param {View} view
 * @param {Player} player
 * @param {Stakes | null} [draft]
 */
function playerIn(view, player, draft) {
  const seat = seatIn(view, player.seat);
  const next = view.passing && player.seat !== null ? null : (player.stakes ?? draft);
  const isNew = next && total(wagersOf(view, next)) > 0;
  const wagers = isNew ? wagersOf(view, next) : seat.wagers;
  const stack = player.chips - (isNew || !seat.settlement ? total(wagers) : 0);
  const past = isNew ? { settlement: undefined, net: undefined } : {};
  return { ...seat, ...past, wagers, plate: plateOf(view, player, Math.max(stack, 0)) };
}

/**
 * @param {ReturnType<typeof seatIn>} seat
 * @param {string} label
 */
function drawCards({ key, cards, isOut }, label) {
  const faces = cards.map((name, at) =>
    card(name, { "data-move": `${key} ${at}`, "data-from": "shoe" }),
  );
  const slots = Array.from({ length: 5 }, () => h("span", { class: "slot" }));
  const names = { class: ["five", isOut && "folded"], role: "group", "aria-label": label };
  return h("div", names, faces.length ? faces : slots);
}

/**
 * @param {import("../types.js").Table} table
 * @returns {import("../types.js").Felt}
 */
export function studFelt(table) {
  const staking = createStaking(table);
  const [dealer, others, verdict, spots, own] = ["dealer", "others", "verdict", "spots", "own"].map(
    (name) => h("div", { class: `stud-${name}` }),
  );
  const parts = [h("div", { class: "baize" }), dealer, others, verdict, spots, own];
  const element = h("div", { class: "stud" }, parts);
  dealer.dataset.anchor = "shoe";
  own.dataset.anchor = "own";
  /** Whether the deal was waiting for the viewer's ante. */
  let wasAwaited = false;

  // A replay knows the stakes of a round, but not the stacks.
  const noStack = table.sit ? "" : " ";

  /** @param {ReturnType<typeof playerIn>} one */
  function drawOther(one) {
    const { key, plate, net, wagers, words } = one;
    const stake = total(wagers);
    const tag = one.isOut ? "Fold" : words.split(",")[0] || (!one.cards.length && plate.absence);
    return h(
      "div",
      { class: "stud-seat", role: "group", "aria-label": plate.name },
      drawCards(one, "Cards"),
      drawPlate(table, plate, noStack),
      h(
        "div",
        { class: "stud-tags" },
        tag && h("span", { class: "tag" }, tag),
        net === undefined
          ? stake > 0 && chipStack(stake)
          : netTag(net, { "data-move": `${key} net`, "data-from": "shoe" }),
      ),
    );
  }

  /**
   * @param {keyof typeof SPOTS} name
   * @param {ReturnType<typeof playerIn> | undefined} me
   * @param {ReturnType<typeof staking.draftIn>} draft
   */
  function drawSpot(name, me, draft) {
    const amount = me?.wagers[name] ?? 0;
    const net = amount ? me?.settlement?.wagers[name] : undefined;
    const isLost = net !== undefined && net < 0;
    const moves = { "data-move": `${name} ${amount}`, "data-from": "own" };
    const content = [
      h("span", { class: "spot-name" }, SPOTS[name]),
      amount > 0 && !isLost && chipStack(amount, moves),
      net !== undefined && netTag(net, { "data-move": `${me?.key} ${name}`, "data-from": "shoe" }),
    ];
    if (!draft || name === "bet") return h("div", { class: ["spot", name] }, content);
    const isOn = name === "progressive" ? draft.stakes.progressive : draft.spot === name;
    const names = { class: ["spot", name], "aria-pressed": isOn, "data-key": name };
    return h("button", { ...names, onclick: () => staking.touch(name) }, content);
  }

  /** @param {View} view */
  function drawDealer(view) {
    const house = seatIn(view, view.view ? view.view.seat_count - 1 : null);
    const { meter } = view;
    redrawIfChanged(dealer, [house, meter], () => [
      meter !== undefined && h("p", { class: "meter" }, "Jackpot ", h("b", {}, chips(meter))),
      drawCards(house, "Dealer’s cards"),
      h("span", { class: "tag" }, house.words ? `Dealer: ${house.words}` : "Dealer"),
    ]);
  }

  /** @param {View} view */
  function draw(view) {
    const { name } = table.app.me;
    const player = playerNamed(view, name);
    const draft = staking.draftIn(view);
    const me = player && playerIn(view, player, draft?.stakes);
    const isOffered = maySit(view, name);
    drawDealer(view);

    const chairs = chairsFrom(view, name).slice(me ? 1 : 0);
    const seats = chairs.map((one) => (one.player ? playerIn(view, one.player) : one.chair));
    redrawIfChanged(others, [seats, isOffered], () =>
      seats.map((one) =>
        typeof one === "number" ? isOffered && emptyChair(table, one, true) : drawOther(one),
      ),
    );

    const outcome = me?.settlement && OUTCOMES[me.settlement.outcome];
    const due = draft && view.next_deal;
    const invitation = draft && !draft.stakes.ante && "Place your ante";
    const decision = view.decided && `You ${view.decided}`;
    const line = draft?.problem || outcome || decision || invitation || "";
    const isAwaited = Boolean(due) && !player?.sitting_out;
    if (isAwaited && !wasAwaited) alertPlayer();
    wasAwaited = isAwaited;
    redrawIfChanged(verdict, [line, due, me?.net], () => [
      h("span", { class: draft?.problem && "problem" }, line),
      me?.net !== undefined && netTag(me.net),
      due ? h("span", { class: "tag" }, "Deal in ", countdown(table.app, due)) : null,
    ]);

    const names = /** @type {(keyof typeof SPOTS)[]} */ (Object.keys(SPOTS));
    const open = names.filter((one) => me && view.rules[one] !== null);
    redrawIfChanged(spots, [open, me?.wagers, me?.settlement, draft], () =>
      open.map((one) => drawSpot(one, me, draft)),
    );
    const handName = me?.cards.length && view.extras.hand_name;
    const words = me?.words || (handName ? briefHand(handName) : "");
    redrawIfChanged(own, [me, words], () => {
      const tag = words || me?.plate.absence;
      const label = h("div", { class: "stud-label" }, tag && h("span", { class: "tag" }, tag));
      return me && [drawCards(me, "Your cards"), label, drawPlate(table, me.plate, noStack)];
    });
  }

  return {
    element,
    size: { tall: [360, 440], wide: [600, 330] },
    draw,
    controls: staking.controls,
  };
}
