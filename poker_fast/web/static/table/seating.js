// Sitting down, waiting, sitting out, adding chips and leaving, and what the dock says of them.

import { confirmDialog, openForm } from "../dialogs.js";
import { h } from "../dom.js";
import { numberField, switchField } from "../fields.js";
import { chips, ordinal } from "../format.js";
import { go, LOBBY, tournamentRoute } from "../routes.js";
import { isInPlay, isolated, maySit, playerNamed } from "./views.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Item} Item */
/** @typedef {{upper: Item[], lower: Item[]}} Prompt */

/**
 * Returns a typed amount with a slider, each of which moves the other.
 * @param {Table} table
 * @param {import("./types.js").BuyIn} buyIn
 */
function amountField({ app }, { least, most, usual }) {
  const means = app.me.may_refill
    ? "Your balance is refilled first."
    : `You have ${chips(app.me.chips)} free.`;
  const hint = `From ${chips(least)} to ${chips(most)}. ${means}`;
  const field = numberField("Chips", usual, { min: least, max: most, required: true, hint });
  const input = /** @type {HTMLInputElement} */ (field.querySelector("input"));
  const range = { type: "range", min: least, max: most, value: usual };
  const slider = h("input", { ...range, "aria-label": "Amount", disabled: least === most });
  slider.addEventListener("input", () => (input.value = slider.value));
  input.addEventListener("input", () => (slider.value = input.value));
  field.append(slider);
  return field;
}

/**
 * @param {Table} table
 * @param {View} view
 * @param {number} [chair]
 */
export function askToSit(table, view, chair) {
  if (!view.extras.sit) return;
  const amount = amountField(table, view.extras.sit);
  const hasBlinds = view.game === "pineapple" && view.hand !== null;
  const wait = switchField("Wait for the big blind", false, "Or else post it, and play at once.");
  openForm("Buy in", [amount, hasBlinds && wait], "Take the seat", () => {
    const fields = { chips: amount.read(), chair, post: !wait.read() };
    return table.app.request("sit", { table: table.name, ...fields });
  });
}

/**
 * @param {Table} table
 * @param {View} view
 */
export function askToAddChips(table, view) {
  if (!view.extras.add_chips) return;
  const amount = amountField(table, view.extras.add_chips);
  const why = view.extras.broke
    ? "You have too few chips for a hand."
    : "They play from the next hand.";
  const note = h("p", { class: "muted" }, why);
  openForm(view.extras.broke ? "Buy in again" : "Add chips", [note, amount], "Buy chips", () =>
    table.app.request("add_chips", { table: table.name, chips: amount.read() }),
  );
}

/**
 * Gives up the chair, if the viewer has one to give up, and goes to the lobby.
 * @param {Table} table
 * @param {View} view
 */
export async function leave(table, view) {
  const me = playerNamed(view, table.app.me.name);
  if (me && !view.tournament && !view.closed) {
    const text = "The rest of this hand is played for you, and you may lose what you have put in.";
    const isPlaying = isInPlay(view) && me.seat !== null && !view.view?.folded?.[me.seat];
    if (isPlaying && !(await confirmDialog("Leave the table?", text, "Leave"))) return;
    if (!(await table.send("leave"))) return;
  }
  go(LOBBY);
}

/** @type {(text: string, ...lower: Item[]) => Prompt} */
const prompt = (text, ...lower) => ({ upper: [{ label: text }], lower });

/** @param {View} view */
function wayOut({ tournament }) {
  return tournament
    ? { label: "See the tournament", press: () => go(tournamentRoute(tournament)) }
    : { label: "Back to the lobby", press: () => go(LOBBY) };
}

/**
 * @param {Table} table
 * @param {View} view
 * @param {string} farewell
 * @returns {Prompt}
 */
function promptToWatcher(table, view, farewell) {
  const { name } = table.app.me;
  const waiting = view.waiting ?? [];
  const place = waiting.findIndex((one) => one.name === name);
  const giveUp = { label: "Leave the list", press: () => table.send("leave") };
  if (maySit(view, name)) {
    const sit = { label: "Sit down", kind: "primary", press: () => askToSit(table, view) };
    if (place < 0) return prompt(farewell || "You are watching.", sit);
    const kept = { label: "A chair is kept for you", until: waiting[place].deadline };
    return { upper: [kept], lower: [giveUp, sit] };
  }
  if (place >= 0) return prompt(`You are ${ordinal(place + 1)} on the waiting list.`, giveUp);
  if (!view.extras.sit) return prompt(farewell || "You are watching.", wayOut(view));
  const join = { label: "Join the waiting list", kind: "primary", press: () => table.send("wait") };
  const queue = waiting.length ? ` ${waiting.length} waiting.` : "";
  return prompt(`The table is full.${queue}`, join);
}

/**
 * Returns what the viewer is asked about their chair, if anything.
 * @param {Table} table
 * @param {View} view
 * @param {string} farewell why the viewer has lost their chair, if they have
 * @returns {Prompt | null}
 */
export function seatingPrompt(table, view, farewell) {
  const me = playerNamed(view, table.app.me.name);
  if (view.closed) return prompt(farewell || "This table has closed.", wayOut(view));
  if (!me) return promptToWatcher(table, view, farewell);
  if (farewell) return prompt(farewell, wayOut(view));
  if (view.offer && !isInPlay(view)) {
    const see = { ...wayOut(view), label: "See the deal", kind: "primary" };
    return prompt("Play waits while a deal is on offer.", see);
  }
  /** @type {(label: string, post?: boolean) => Item} */
  const sitIn = (label, post = true) => ({
    label,
    kind: post ? "primary" : "",
    press: () => table.send("sit_in", { post }),
  });
  if (view.extras.broke) {
    const buy = { label: "Buy in again", kind: "primary", press: () => askToAddChips(table, view) };
    const stand = { label: "Leave", press: () => leave(table, view) };
    return prompt("You are out of chips.", stand, { ...buy, disabled: !view.extras.add_chips });
  }
  const post = sitIn(`Post ${chips(me.owes ?? 0)} and play`);
  if (me.leaving) return prompt("You leave after this hand.", sitIn("Stay"));
  if (me.sitting_out || me.away) {
    const isDealtIn = isInPlay(view) && me.seat !== null && !me.away;
    const text = isDealtIn ? "You sit out from the next hand." : "You are sitting out.";
    const choices = me.owes ? [sitIn("Wait for the big blind", false), post] : [sitIn("I’m back")];
    return prompt(view.tournament ? "You are away, and your hands are folded." : text, ...choices);
  }
  if (me.waits_for_big_blind) return prompt("You are waiting for the big blind.", post);
  return null;
}

/**
 * Returns what the table is waiting for.
 * @param {View} view
 * @param {string} name the viewer's
 * @returns {Item}
 */
export function statusLine(view, name) {
  const others = view.deciding.filter((one) => one.name !== name);
  if (view.paused) return { label: "The table is paused." };
  if (view.passing) return { label: "" };
  if (others.length > 1) return { label: `Waiting for ${others.length} players` };
  if (others.length) return { label: `Waiting for ${isolated(others[0].name)}` };
  if (isInPlay(view)) return { label: "" };
  if (view.break_until) return { label: "Play goes on after the break." };
  if (view.next_deal !== null) {
    const label = view.bomb_pot ? `Bomb pot for ${chips(view.bomb_pot)} in` : "Next hand in";
    return { label, until: view.next_deal, kind: "calm" };
  }
  return { label: view.tournament ? "Waiting for the other tables" : "Waiting for players" };
}
