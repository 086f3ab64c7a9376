// Choosing cards by tapping them, and showing a few in a row.

import { card, cardWords } from "../cards.js";
import { openForm } from "../dialogs.js";
import { h, redraw } from "../dom.js";

export const RANKS = [..."AKQJT98765432"];
export const SUITS = [..."shdc"];

/**
 * Returns the cards in a text such as "Qs Jh2h".
 * @param {string} text
 */
export function cardsIn(text) {
  const found = text.replaceAll("10", "T").match(/[2-9TJQKA][cdhs]/gi) ?? [];
  return found.map((name) => name[0].toUpperCase() + name[1].toLowerCase());
}

/**
 * Returns cards side by side, which never wrap. Null is a card face down.
 * @param {(string | null)[]} names
 * @param {"tiny" | "small" | "large"} [size]
 */
export function cardRow(names, size = "small") {
  return h(
    "span",
    { class: ["card-row", size] },
    names.map((name) => card(name)),
  );
}

/**
 * Returns the deck as buttons, by suit and rank.
 * @param {(name: string) => unknown} onpick
 * @param {{taken?: string[], chosen?: string[], jokers?: string[]}} options
 */
export function deck(onpick, { taken = [], chosen = [], jokers = [] } = {}) {
  const names = [...SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)), ...jokers];
  const buttons = names.map((name) => {
    const state = { disabled: taken.includes(name), "aria-pressed": chosen.includes(name) };
    const labels = { "aria-label": cardWords(name), "data-key": `deck ${name}` };
    const onclick = () => onpick(name);
    return h("button", { type: "button", onclick, ...state, ...labels }, card(name));
  });
  const suits = [0, 1, 2, 3, 4].map((suit) => buttons.slice(13 * suit, 13 * suit + 13));
  const rows = suits.map((row) => row.length > 0 && h("div", {}, row));
  return h("div", { class: "deck", role: "group", "aria-label": "The deck" }, rows);
}

/**
 * Opens a dialog in which to choose from `least` to `most` cards.
 * @param {string} title
 * @param {{start: string[], least: number, most: number, more?: Node | false}} options
 * @param {string} label of the button that takes them
 * @param {(names: string[]) => unknown} submit
 */
export function chooseCards(title, { start, least, most, more }, label, submit) {
  let chosen = start.slice(0, most);
  const body = h("div", { class: "stack" });
  const onpick = (/** @type {string} */ name) => {
    const others = chosen.filter((one) => one !== name);
    chosen = others.length < chosen.length ? others : [...others.slice(0, most - 1), name];
    draw();
  };
  const draw = () => {
    const blanks = Array(Math.max(least - chosen.length, 0)).fill(null);
    redraw(body, cardRow([...chosen, ...blanks], "large"), deck(onpick, { chosen }));
  };
  draw();
  const finish = () => {
    if (chosen.length < least) throw new Error(`choose at least ${least} cards`);
    return submit(chosen);
  };
  openForm(title, [body, more], label, finish, { wide: true });
}
