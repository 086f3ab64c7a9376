// What the server sends to the solver's page.

/** @typedef {Record<string, Record<string, string>>} Sizes by seat and street */
/**
 * @typedef {object} Form
 * @property {string} board
 * @property {string} first
 * @property {string} last
 * @property {string} pot
 * @property {string} stack
 * @property {string} discard
 * @property {Sizes} bets
 * @property {Sizes} raises
 * @property {string} blinds
 * @property {string} rules
 * @property {object} locks
 */
/**
 * @typedef {object} State
 * @property {number} number
 * @property {string} name
 * @property {string | null} error
 * @property {{done: number, total: number} | null} progress
 * @property {{ev: number[], unlocked_ev: number[] | null, exploitability: number,
 *   target: number | null, missed_target: boolean} | null} result
 */
/**
 * @typedef {State & {form: Form, line: string[], bets: string, raises: string, locks: string[],
 *   hand: {seat: number, cards: string[]} | null}} OpenSpot
 */
/**
 * The mean figures of some hands. `chances` and `values` are by action, for the player to act.
 * @typedef {object} Group
 * @property {string} name
 * @property {number} combos
 * @property {number} most
 * @property {number} share
 * @property {number} kept
 * @property {number | null} equity
 * @property {number | null} value
 * @property {number[]} chances
 * @property {(number | null)[]} values
 */
/**
 * @typedef {object} TreeNode
 * @property {{name: string, seat: number | null}[]} steps
 * @property {string[]} board
 * @property {number} pot
 * @property {number[]} stacks
 * @property {"bet" | "discard" | "deal" | "fold" | "showdown"} kind
 * @property {number | null} seat
 * @property {string[]} actions
 * @property {Record<string, string[]>} sizes
 * @property {boolean} is_locked
 * @property {Record<"cells" | "made" | "draws" | "all", Group[]>[]} sides
 */
/** @typedef {{number: number, line: string[]}} Place */

export const SEAT_NAMES = ["First to act", "Last to act"];
