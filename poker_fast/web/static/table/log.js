// The log of a table, which is also what a screen reader hears of the play.

import { card, cardWords } from "../cards.js";
import { announce, bdi, h } from "../dom.js";
import { chips, ordinal, signed } from "../format.js";
import { handButtons } from "./past.js";

/** @typedef {import("./types.js").TableEvent} TableEvent */

const MAX_LINES = 400;
const CARD = /\b([2-9TJQKA][cdhs]|X[12])\b/;
const CARD_GAP = new RegExp(`${CARD.source} (?=${CARD.source})`, "g");
const UNTOLD_STEPS = ["burn", "showdown", "settle"];

/**
 * What follows a player's name.
 * @type {Record<string, (event: TableEvent) => string>}
 */
const DEEDS = {
  sat: (event) => `sits down with ${chips(event.chips)}`,
  added: (event) => `adds ${chips(event.chips)}`,
  left: (event) => `leaves with ${chips(event.chips)}`,
  sat_out: () => "sits out",
  sat_in: () => "is back",
  timeout: () => "runs out of time",
  kicked: () => "is removed by the host",
  moved: () => "moves to another table",
  out: () => "is out",
  finished: (event) => `finishes ${ordinal(event.place)}`,
};
/** @type {Record<string, string>} */
const NOTICES = {
  paused: "The table is paused",
  resumed: "Play goes on",
  voided: "The hand is voided",
  stakes: "The stakes change",
  closed: "The table closes",
};

/**
 * Returns the name that an event begins with, if any, and the rest of its words.
 * @param {TableEvent} event
 * @returns {[string, string] | null}
 */
function wordsOf(event) {
  const { type, name, text } = event;
  if (type === "play") {
    const isBlank = event.kind === "deal" && !event.cards.length;
    if (isBlank || UNTOLD_STEPS.includes(event.kind)) return null;
    return name && text.startsWith(name) ? [name, text.slice(name.length)] : ["", text];
  }
  if (type in DEEDS) return [name, ` ${DEEDS[type](event)}`];
  return type in NOTICES ? ["", NOTICES[type]] : null;
}

/**
 * Returns text in which each card is replaced.
 * @template T
 * @param {string} text
 * @param {(name: string) => T} replace
 */
export function withCards(text, replace) {
  return text.split(CARD).map((part, at) => (at % 2 ? replace(part) : part));
}

/** @param {import("./types.js").Table} table */
export function createLog(table) {
  const element = h("div", { class: "log", "aria-label": "Play", role: "group", tabindex: 0 });
  const scrollToEnd = () => void (element.scrollTop = element.scrollHeight);
  const resizes = new ResizeObserver(scrollToEnd);
  resizes.observe(element);
  let last = 0;

  /**
   * @param {TableEvent} event
   * @param {string[]} speech gets the words to read out
   */
  function drawEvent(event, speech) {
    if (event.type === "hand") return h("h3", {}, `Hand ${event.hand}`);
    if (event.type === "result") {
      const nets = Object.entries(event.net).filter(([, net]) => net);
      speech.push(...nets.map(([name, net]) => `${name} ${signed(net)}`));
      const lines = nets.map(([name, net]) =>
        h("p", {}, bdi(name), " ", h("b", { class: net > 0 ? "up" : "down" }, signed(net))),
      );
      return h("div", { class: "log-result" }, lines, handButtons(table, event.hand));
    }
    const [name, rest] = wordsOf(event) ?? [];
    if (!rest) return null;
    speech.push(name + withCards(rest.replace(CARD_GAP, "$1, "), cardWords).join(""));
    const names = { class: event.type !== "play" && "muted" };
    return h(
      "p",
      names,
      name && h("b", {}, bdi(name)),
      withCards(rest, (one) => card(one)),
    );
  }

  return {
    element,
    /** @param {import("./types.js").Push} push */
    add({ events, reset, time }) {
      const wasAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 60;
      /** @type {string[]} */
      const speech = [];
      for (const event of events.filter(({ number }) => number > last)) {
        const isRecent = !reset && time - event.time < 5;
        const line = drawEvent(event, isRecent ? speech : []);
        if (line) element.append(line);
        last = event.number;
      }
      while (element.children.length > MAX_LINES) element.firstElementChild?.remove();
      if (wasAtEnd) scrollToEnd();
      if (speech.length) announce(speech.join(". "));
    },
    stop: () => resizes.disconnect(),
  };
}
