// Small questions about a view.

/** @typedef {import("./types.js").View} View */

/**
 * @param {View} view
 * @param {string} name
 */
export function playerNamed(view, name) {
  return view.players.find((player) => player.name === name);
}

/** @param {View} view */
export function isInPlay(view) {
  return view.view !== null && !view.view.result;
}

/**
 * Returns the viewer's legal actions, by kind.
 * @param {View} view
 * @param {string} [kind]
 */
export function offers(view, kind) {
  const all = view.paused ? [] : (view.view?.legal_actions ?? []);
  return all.filter((offer) => !kind || offer.kind === kind);
}

/**
 * Returns every chair with its player, clockwise from the viewer's.
 * @param {View} view
 * @param {string} name the viewer's
 */
export function chairsFrom(view, name) {
  const everyone = [...view.players, ...(view.departed ?? [])];
  const first = everyone.find((player) => player.name === name)?.chair ?? 0;
  return Array.from({ length: view.chairs }, (_, at) => {
    const chair = (first + at) % view.chairs;
    return { chair, player: everyone.find((player) => player.chair === chair) };
  });
}

/**
 * Returns whether the viewer may take a free chair. Those that are kept for others are not free.
 * @param {View} view
 * @param {string} name the viewer's
 */
export function maySit(view, name) {
  const kept = (view.waiting ?? []).filter((one) => one.deadline !== null && one.name !== name);
  const isOpen = Boolean(view.extras.sit) && !view.closed && !playerNamed(view, name);
  return isOpen && view.players.length + kept.length < view.chairs;
}

/**
 * Returns a hand's name without its kickers, as in "Pair, tens".
 * @param {string} name
 */
export function briefHand(name) {
  return capital(name.replace(/, [^,]* kickers?/, ""));
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Returns a user's text, isolated so that its direction cannot reorder the sentence that it is in.
 * @param {string} text
 */
export function isolated(text) {
  return `\u2068${text}\u2069`;
}
