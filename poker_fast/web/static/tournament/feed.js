// A tournament's standings, kept up to date.

import { subscribe } from "../subscriptions.js";

/** @typedef {import("./words.js").Blinds} Blinds */

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {boolean} bot
 * @property {number} entries
 * @property {string | null} table
 * @property {number} chips
 * @property {number | null} place
 * @property {number | null} prize
 */

/**
 * @typedef {object} Offer
 * @property {number} number
 * @property {boolean} by_icm
 * @property {Record<string, number> | null} amounts
 * @property {number | null} deadline
 * @property {string[]} accepted
 */

/**
 * @typedef {object} Standings
 * @property {string} name
 * @property {string} game
 * @property {string} title
 * @property {"registering" | "running" | "finished" | "cancelled"} status
 * @property {boolean} over
 * @property {boolean} paused
 * @property {number} starts
 * @property {number} min_players
 * @property {number} buy_in
 * @property {number} fee
 * @property {number} chips
 * @property {number} chairs
 * @property {number} late_seconds
 * @property {number} re_entries
 * @property {number} add_on
 * @property {number} add_on_chips
 * @property {number | null} level_hands
 * @property {number | null} level_seconds
 * @property {number | null} break_every
 * @property {number} break_seconds
 * @property {boolean} entries_open
 * @property {number} entries_close
 * @property {number} level
 * @property {Blinds} blinds
 * @property {{blinds: Blinds, hands: number | null, time: number | null} | null} next_level
 * @property {boolean} on_break
 * @property {number | null} break_until
 * @property {boolean} hand_for_hand
 * @property {number} players
 * @property {number} left
 * @property {number} pool
 * @property {Blinds[]} levels
 * @property {number[]} prizes
 * @property {Entrant[]} entrants
 * @property {Record<string, Record<string, number>>} tables
 * @property {Offer | null} offer
 * @property {import("../lobby/feed.js").You} you
 */

/**
 * Calls a function with the standings, at once and whenever they change. Returns a function that
 * stops.
 * @param {import("../app.js").App} app
 * @param {string} tournament
 * @param {(standings: Standings) => void} listener
 * @param {(error: Error) => void} [onRefusal]
 */
export function followTournament(app, tournament, listener, onRefusal) {
  const subject = { request: "follow", push: "tournament", tournament };
  return subscribe(app, subject, ({ standings }) => listener(standings), onRefusal);
}
