// Where in the deck each card that was shown must have lain.
//
// This is the one thing that the page knows of the rules. A dealer who could name the places as
// well could deal any cards from an honest deck, so the server cannot be asked for them.

/** @typedef {import("./types.js").Hand} Hand */
/**
 * Cards that all come from the `count` places of the deck that begin at `from`.
 * @typedef {{cards: string[], from: number, count: number}} Span
 */

/**
 * Each seat gets its hole cards together, and then each street follows a burn.
 * @param {Hand} hand
 * @returns {Span[]}
 */
function pineapplePlaces(hand) {
  const count = hand.rules.discard === null ? 2 : 3;
  /** @type {(seat: number, cards: string[]) => Span} */
  const hole = (seat, cards) => ({ cards, from: seat * count, count });
  const spans = hand.seat === null ? [] : [hole(hand.seat, [...hand.cards, ...hand.discards])];
  let next = hand.seat_count * count;
  for (const { kind, seat, cards } of hand.history) {
    if (kind === "show") spans.push(hole(seat, cards));
    if (kind !== "board") continue;
    spans.push({ cards, from: next + 1, count: cards.length });
    next += 1 + cards.length;
  }
  return spans;
}

/**
 * Each seat gets five cards in turn, and then the dealer, whose first is face up.
 * @param {Hand} hand
 * @returns {Span[]}
 */
function studPlaces(hand) {
  /** @type {{seat: number, cards: string[]}[]} */
  const shown = hand.result?.hands ?? [];
  const dealt = hand.history.filter(({ kind }) => kind === "deal");
  return [...dealt, ...shown].map(({ seat, cards }) => ({
    cards,
    from: 5 * seat,
    count: cards.length,
  }));
}

/**
 * Five cards go to each seat, or a whole Fantasyland, and then three at a time in four rounds.
 * @param {Hand} hand
 * @returns {Span[]}
 */
function openFacePlaces(hand) {
  /** @type {number[]} */
  const fantasyland = hand.fantasyland;
  /** @type {Span[]} */
  const spans = [];
  let from = 0;
  for (let round = 0; round < 5; round++) {
    for (const [seat, held] of fantasyland.entries()) {
      if (held && round) continue;
      const count = round ? 3 : held || 5;
      const [deal, place] = ["deal", "place"].map(
        (kind) => hand.history.filter((step) => step.seat === seat && step.kind === kind)[round],
      );
      const cards = [...(deal?.cards ?? []), ...Object.values(place?.rows ?? {}).flat()];
      spans.push({ cards, from, count });
      from += count;
    }
  }
  return spans;
}

/** @param {Hand} hand */
export function placesOf(hand) {
  const places = { pineapple: pineapplePlaces, caribbean: studPlaces, ofc: openFacePlaces };
  const spans = places[/** @type {keyof typeof places} */ (hand.game)](hand);
  return spans.filter(({ cards }) => cards.length);
}
