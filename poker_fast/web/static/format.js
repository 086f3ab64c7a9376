// Writes amounts and times for people.

const WHOLE = new Intl.NumberFormat("en-US");
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Returns an amount in full, as in 12,500.
 * @param {number} amount
 */
export function chips(amount) {
  return WHOLE.format(amount);
}

/**
 * Returns an amount in at most six characters, as in 12,500 or 1.25M.
 * @param {number} amount
 */
export function shortChips(amount) {
  return Math.abs(amount) < 100_000 ? chips(amount) : SHORT.format(amount);
}

/**
 * Returns a gain or a loss with its sign.
 * @param {number} amount
 */
export function signed(amount) {
  return (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));
}

/**
 * Returns a count with its noun, as in "1 player" or "2 players".
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${chips(count)} ${count === 1 ? one : many}`;
}

/**
 * Returns a place, as in 1st or 12th.
 * @param {number} place
 */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return chips(place) + ((!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/**
 * Returns the time that is left, as in 4:05 or 1:04:05.
 * @param {number} seconds
 */
export function duration(seconds) {
  const left = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(left % 60)}`;
}

/**
 * Returns a moment in the reader's time zone, with its day unless that is today.
 * @param {number} seconds since 1970
 */
export function moment(seconds) {
  const date = new Date(seconds * 1000);
  const time = date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  if (date.toDateString() === new Date().toDateString()) return time;
  const day = date.toLocaleDateString([], { weekday: "short", day: "numeric", month: "short" });
  return `${day}, ${time}`;
}

/**
 * Returns a message of the server's as a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}
