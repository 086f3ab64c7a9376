// The lobby's tables, tournaments and people, kept up to date.

import { subscribe } from "../subscriptions.js";

/**
 * @typedef {object} Table
 * @property {string} table
 * @property {string} game
 * @property {string} title
 * @property {string} stakes
 * @property {number} chairs
 * @property {{name: string, chips: number, bot: boolean}[]} players
 * @property {number} waiting
 * @property {boolean} paused
 * @property {boolean} resting
 * @property {boolean} failed
 * @property {boolean} closing
 * @property {boolean} practice
 * @property {string | null} tournament
 */

/** @typedef {{entered: boolean, table: string | null, may: string[]}} You */

/**
 * @typedef {object} Tournament
 * @property {string} tournament
 * @property {string} game
 * @property {string} title
 * @property {"registering" | "running" | "finished" | "cancelled"} state
 * @property {boolean} paused
 * @property {number} starts
 * @property {number} buy_in
 * @property {number} fee
 * @property {number} entrants
 * @property {number} left
 * @property {You} you
 */

/**
 * @typedef {object} Lobby
 * @property {Table[]} tables
 * @property {Tournament[]} tournaments
 * @property {string[]} online
 * @property {import("../chat.js").Line[]} [chat] only on connecting
 */

/**
 * Calls a function with the lobby, at once and whenever it changes. Returns a function that stops.
 * @param {import("../app.js").App} app
 * @param {(lobby: Lobby) => void} listener
 */
export function watchLobby(app, listener) {
  return subscribe(app, { request: "lobby", push: "lobby" }, listener);
}

/**
 * Resolves to the lobby as it is now.
 * @param {import("../app.js").App} app
 * @returns {Promise<Lobby>}
 */
export function currentLobby(app) {
  return new Promise((resolve) => {
    const stop = watchLobby(app, (lobby) => {
      stop();
      resolve(lobby);
    });
  });
}
