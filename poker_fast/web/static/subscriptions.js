// Shares the server's pushes about the lobby or a tournament among all who listen to them.

import { toastError } from "./toasts.js";

/** @typedef {import("./app.js").App} App */

/**
 * The number of listeners for each subscription.
 * @type {Map<string, number>}
 */
const counts = new Map();

/**
 * Calls a listener with a request's result, also after each reconnection, and with the pushes
 * that follow it. Returns a function that stops that.
 * @param {App} app
 * @param {{request: string, push: string, tournament?: string}} subject
 * @param {(state: any) => void} listener
 * @param {(error: Error) => void} [onRefusal]
 */
export function subscribe(app, { request, push, tournament }, listener, onRefusal = toastError) {
  const key = JSON.stringify([request, tournament]);
  const count = (/** @type {number} */ change) => counts.set(key, (counts.get(key) ?? 0) + change);
  let isListening = true;
  const hear = (/** @type {any} */ state) => {
    if (isListening && state.tournament === tournament) listener(state);
  };
  const refused = (/** @type {import("./connection.js").RequestError} */ error) => {
    if (isListening && error.code !== "offline") onRefusal(error);
  };
  const ask = () => app.request(request, { tournament }).then(hear, refused);
  const stops = [app.on(push, hear), app.whenConnected(ask)];
  count(+1);
  return () => {
    if (!isListening) return;
    isListening = false;
    stops.forEach((stop) => stop());
    if (!count(-1).get(key)) app.tell(request, { tournament, on: false });
  };
}
