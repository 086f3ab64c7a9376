// Cuts the way from one view to the next into frames, so that the play can be followed.

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Step} Step */
/**
 * A frame is held for `seconds`. A `suspense` is part of an all-in, and is never skipped.
 * @typedef {{view: View, seconds: number, suspense: boolean}} Frame
 */

const STAKES = ["ante", "blind", "progressive", "five_plus_one"];
const SHOWN_TOGETHER = [STAKES, ["deal"], ["discard"], ["show"], ["run"]];
const UNSEEN = ["burn", "showdown", "runs"];
const PAYMENTS = ["win", "rake", "settle"];
/** @type {Record<string, number>} */
const SECONDS = { ante: 0.2, blind: 0.2, deal: 0.35, show: 0.8, place: 0.6 };
const USUAL_SECONDS = 0.45;

/**
 * Returns the steps in the order of showing them. Hands that are all in are turned up before the
 * board is run out, also under rules that show them last.
 * @param {Step[]} steps
 */
function inOrderOfShowing(steps) {
  const board = steps.findIndex((step) => step.kind === "board");
  if (board < 0) return steps;
  const later = steps.slice(board);
  const isShow = (/** @type {Step} */ step) => step.kind === "show";
  return [...steps.slice(0, board), ...later.filter(isShow), ...later.filter((s) => !isShow(s))];
}

/**
 * Returns the view with those who left a tournament's table by this hand, whose cards stay up.
 * @param {View | null} before
 * @param {View} view
 * @returns {View}
 */
function withDeparted(before, view) {
  if (!before || !view.tournament || before.hand !== view.hand || !view.view?.result) return view;
  const departed = [...before.players, ...(before.departed ?? [])].filter(
    ({ seat, chair }) => seat !== null && !view.players.some((player) => player.chair === chair),
  );
  return { ...view, departed };
}

/**
 * Returns the frames that lead to a view, and last the view itself. Until then a finished hand is
 * drawn on the table as it was before, since the stacks, the chairs and the name of the viewer's
 * hand would each give the result away.
 * @param {View | null} before
 * @param {View} view
 * @returns {Frame[]}
 */
export function framesBetween(before, view) {
  const last = { view: withDeparted(before, view), seconds: 0, suspense: false };
  const hand = view.view;
  const known = before?.hand === view.hand ? before.view : null;
  if (!before || !hand || known?.result) return [last];

  const old = hand.history.slice(0, known?.history.length ?? 0);
  const fresh = inOrderOfShowing(
    hand.history.slice(old.length).filter(({ kind }) => ![...UNSEEN, ...PAYMENTS].includes(kind)),
  );
  const base = hand.result ? before : view;
  const players = base.players.map((player) => {
    const seat = view.names.indexOf(player.name);
    return base === view || known ? player : { ...player, seat: seat < 0 ? null : seat };
  });
  const isRunOut = Boolean(hand.result) && fresh.some(({ kind }) => kind === "board");
  const isSameTurn = before.turn === view.turn && Boolean(known?.legal_actions.length);
  /** @type {Frame[]} */
  const frames = [];
  for (const [at, { kind }] of fresh.entries()) {
    const next = fresh[at + 1]?.kind;
    if (SHOWN_TOGETHER.some((kinds) => kinds.includes(kind) && kinds.includes(next))) continue;
    if (!next && !hand.result) break;
    const history = [...old, ...fresh.slice(0, at + 1)];
    const suspense = isRunOut && (next === "board" || !next);
    const isSameStreet = known && !fresh.slice(0, at + 1).some((step) => step.kind === "board");
    frames.push({
      view: {
        ...base,
        passing: true,
        players,
        departed: [],
        hand: view.hand,
        names: view.names,
        button: view.button,
        view: {
          ...hand,
          history,
          result: null,
          legal_actions: isSameTurn ? hand.legal_actions : [],
        },
        deciding: [],
        in_advance: view.in_advance,
        extras: {
          ...base.extras,
          hand_name: isSameStreet ? before.extras.hand_name : null,
          rows: known ? base.extras.rows : null,
          sheet: null,
        },
      },
      seconds: suspense ? view.runout_seconds : (SECONDS[kind] ?? USUAL_SECONDS),
      suspense,
    });
  }
  return [...frames, last];
}
