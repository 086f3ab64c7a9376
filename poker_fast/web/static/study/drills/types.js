// What the server sends the drills.

/** @typedef {{action: string, label: string, card: string | null}} Answer */
/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} kind
 * @property {string | null} origin
 * @property {import("../scene.js").Scene} scene
 * @property {Answer[] | null} answers in OFC there are none to choose among
 */
/**
 * @typedef {object} Verdict
 * @property {boolean} right
 * @property {number} cost
 * @property {number} error
 * @property {string | null} leak
 * @property {string} played
 * @property {string} better
 * @property {(Answer & import("../ofc/moves.js").Placed & {value: number})[]} moves
 * @property {string[] | null} ofc_address
 * @property {boolean} comes_back
 */
/**
 * @typedef {{name: string, game: string, title: string, unit: string, answered: number,
 *   right: number, cost: number}} Kind
 */
/**
 * @typedef {{kinds: Kind[], streak: number, best_streak: number, due: number, later: number,
 *   problem: string | null}} Score
 */

export {};
