// The player's finished hands, each of which can be replayed and checked.

import { card } from "../cards.js";
import { openDialog } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { moment, signed } from "../format.js";
import { downloadHistories } from "../histories.js";
import { icon } from "../icons.js";
import { openProof } from "./check.js";
import { openReplay } from "./replay.js";

/** @typedef {import("./types.js").Table} Table */

const MAX_CARDS_LISTED = 5;

/**
 * Returns the ways to look into a finished hand.
 * @param {import("./types.js").App} app
 * @param {number} hand
 * @returns {import("./types.js").Item[]}
 */
export function reviewButtons(app, hand) {
  return [
    { label: "Replay", icon: "play", kind: "quiet", press: () => openReplay(app, hand) },
    { label: "Check the deal", icon: "shield", kind: "quiet", press: () => openProof(app, hand) },
  ];
}

/**
 * @param {Table} table
 * @param {number} hand
 */
export function handButtons({ app }, hand) {
  const buttons = reviewButtons(app, hand).map(({ label, icon: symbol, press }) => {
    const names = { class: "button quiet", "aria-label": `${label}, hand ${hand}` };
    return h("button", { ...names, onclick: press }, symbol && icon(symbol), label);
  });
  return h("div", { class: "row hand-buttons" }, buttons);
}

/**
 * @param {Table} table
 * @param {{hand: number, table: string, time: number, net: number, cards: string[]}} entry
 */
function drawEntry(table, { hand, time, net, cards, table: place }) {
  const title = h("div", { class: "grow" }, h("b", {}, `Hand ${hand}`));
  title.append(h("small", { class: "muted ellipsis" }, moment(time), " · ", bdi(place)));
  const held = h(
    "span",
    { class: "held" },
    cards.slice(0, MAX_CARDS_LISTED).map((one) => card(one)),
  );
  const amount = h("b", { class: ["amount", net > 0 && "up", net < 0 && "down"] }, signed(net));
  return h("li", {}, h("div", { class: "row" }, title, held, amount), handButtons(table, hand));
}

/**
 * @param {Table} table
 * @param {string} game
 */
export async function openPastHands(table, game) {
  const list = h("ol", { class: "past-hands" });
  const more = h("button", { class: "button", onclick: load }, "Earlier hands");
  /** @type {number | null} */
  let before = null;

  async function load() {
    more.disabled = true;
    const page = await table.app.attempt("hands", { game, before });
    more.disabled = false;
    if (!page) return false;
    list.append(...page.hands.map((/** @type {any} */ entry) => drawEntry(table, entry)));
    before = page.next;
    more.hidden = before === null;
    return true;
  }

  if (!(await load())) return;
  const download = { class: "button", onclick: () => downloadHistories(table.app) };
  const content = list.children.length
    ? [h("button", download, icon("download"), "Download my hands"), list, more]
    : h("p", { class: "muted" }, "You have not finished a hand of this game yet.");
  openDialog("My past hands", h("div", { class: "stack tight" }, content));
}
