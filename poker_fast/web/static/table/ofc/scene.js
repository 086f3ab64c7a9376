// What lies on each board of OFC after the steps of a hand's history.

/** @typedef {import("../types.js").RowName} RowName */
/** @typedef {import("../types.js").Rows} Rows */

/** @type {RowName[]} */
export const ROWS = ["top", "middle", "bottom"];
export const ROW_SIZES = { top: 3, middle: 5, bottom: 5 };

/**
 * Returns something for each row.
 * @template T
 * @param {(row: RowName) => T} make
 * @returns {Record<RowName, T>}
 */
export function byRow(make) {
  return { top: make("top"), middle: make("middle"), bottom: make("bottom") };
}

/**
 * Returns a seat's rows, the cards that it holds and has discarded as far as the viewer knows them,
 * and whether it has set its board face down.
 * @param {import("../types.js").Hand | null} hand
 * @param {number | null} seat
 */
export function boardIn(hand, seat) {
  const steps = hand?.history.filter((step) => step.seat === seat) ?? [];
  const placings = steps.filter(({ kind }) => kind === "place");
  const last = steps.at(-1);
  return {
    rows: byRow((row) => placings.flatMap(({ rows }) => rows?.[row] ?? [])),
    held: last?.kind === "deal" ? last.cards : [],
    discards: placings.flatMap(({ cards }) => cards),
    isHidden: placings.some(({ rows }) => !rows),
  };
}
