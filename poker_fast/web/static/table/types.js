// The shapes that the table's modules share. poker_fast/room/messages.py and
// docs/reference/protocol.md describe the server's.

/** @typedef {import("../app.js").App} App */
/** @typedef {"top" | "middle" | "bottom"} RowName */
/** @typedef {Record<RowName, string[]>} Rows */
/** @typedef {Record<RowName, {hand: string | null, royalty: number}>} RowWords */
/** @typedef {{ante: number, progressive: boolean, five_plus_one: number}} Stakes */
/** @typedef {{least: number, most: number, usual: number}} BuyIn */
/** @typedef {{name: string, deadline: number | null}} Deadline */
/** @typedef {{number: number, time: number, type: string} & Record<string, any>} TableEvent */

/**
 * @typedef {object} Offer
 * @property {string} kind
 * @property {string} action
 * @property {number} chips
 * @property {number} least
 * @property {number} most
 * @property {string} card
 * @property {number} runs
 * @property {number} count
 * @property {Record<RowName, number>} room
 */

/**
 * @typedef {object} Step
 * @property {string} kind
 * @property {number} seat null for the dealer's steps in Pineapple
 * @property {string[]} cards
 * @property {number} chips
 * @property {number} street
 * @property {number} total
 * @property {number} run
 * @property {number} runs
 * @property {Rows | null} rows
 */

/**
 * A hand as one player sees it. Each game adds fields of its own.
 * @typedef {{
 *   game: string, rules: any, seat: number | null, seat_count: number, cards: string[],
 *   legal_actions: Offer[], history: Step[], result: any,
 * } & Record<string, any>} Hand
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} chair
 * @property {number | null} seat
 * @property {number} chips
 * @property {boolean} bot
 * @property {boolean} sitting_out
 * @property {boolean} away
 * @property {boolean} leaving
 * @property {number} time_bank
 * @property {boolean} [waits_for_big_blind]
 * @property {number} [owes]
 * @property {number} [fantasyland]
 * @property {boolean} [waits_for_fantasyland]
 * @property {Stakes | null} [stakes]
 */

/**
 * @typedef {object} Sheet
 * @property {string[]} names
 * @property {{label: string, text: string, points: number}[]} lines
 * @property {number} points
 * @property {number} chips
 */

/**
 * @typedef {object} Extras
 * @property {string} title
 * @property {string} stakes
 * @property {boolean} practice
 * @property {BuyIn | null} sit
 * @property {BuyIn | null} add_chips
 * @property {boolean} broke
 * @property {boolean} hints
 * @property {string | null} hand_name
 * @property {{label: string, to: number, action: string}[]} [raises]
 * @property {string} [raise_word]
 * @property {number} [raise_step]
 * @property {{least: number, most: number, chips: number[], progressive: number | null,
 *   five_plus_one: number | null} | null} [antes]
 * @property {RowWords[] | null} [rows]
 * @property {Sheet[] | null} [sheet]
 * @property {{left: number, place: number | null} | null} [field]
 */

/**
 * The server's view of a table, or a frame on the way to one.
 * @typedef {object} View
 * @property {boolean} [passing] whether it is such a frame, whose history is cut short
 * @property {Player[]} [departed] those who have left a tournament's table with the last hand
 * @property {number} number
 * @property {string} table
 * @property {"pineapple" | "caribbean" | "ofc"} game
 * @property {any} rules
 * @property {number} chairs
 * @property {number | null} clock
 * @property {number} runout_seconds
 * @property {boolean} closed
 * @property {boolean} [closing]
 * @property {boolean} paused
 * @property {boolean} failed
 * @property {Player[]} players
 * @property {Deadline[]} [waiting]
 * @property {string} commitment
 * @property {string[]} seeds
 * @property {number | null} next_deal
 * @property {number | null} hand
 * @property {string[]} names
 * @property {number | null} button
 * @property {Hand | null} view
 * @property {Deadline[]} deciding
 * @property {string | null} turn
 * @property {string | null} decided
 * @property {{turn: string, choices: Offer[], chosen: string | null} | null} in_advance
 * @property {number | null} [bomb_pot]
 * @property {number} [meter]
 * @property {{stake: number, hands: number}} [next_stake]
 * @property {string} [tournament]
 * @property {number} [level]
 * @property {Record<string, number>} [blinds]
 * @property {{hands: number | null, time: number | null} | null} [next_level]
 * @property {number | null} [break_until]
 * @property {boolean} [hand_for_hand]
 * @property {number | null} [offer]
 * @property {Extras} extras
 */

/** @typedef {{events: TableEvent[], view: View, reset: boolean, time: number}} Push */

/**
 * What a felt may ask of the page that it lies on.
 * @typedef {object} Table
 * @property {App} app
 * @property {string} name
 * @property {(type: string, fields?: object) => Promise<any>} send a request about this table
 * @property {(view: View, action: string) => unknown} act
 * @property {((chair: number) => void) | null} sit null in a replay
 * @property {() => void} redraw
 */

/**
 * A button of the dock, or without `press` a line of text.
 * @typedef {object} Item
 * @property {string} label
 * @property {string} [detail]
 * @property {string} [kind] its classes
 * @property {() => unknown} [press]
 * @property {string} [shortcut]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {number} [chip] the value of a chip, which is drawn in place of the label
 * @property {import("../icons.js").IconName} [icon]
 * @property {number | null} [until] a moment to count down to
 * @property {number} [bank] the seconds of time bank that follow it
 */

/** @typedef {{above?: HTMLElement, upper?: Item[], lower?: Item[]}} Controls */
/** @typedef {{action: string, text: string, lines: string[], turn: string, rows?: Rows}} Hint */

/**
 * @typedef {object} Felt
 * @property {HTMLElement} element
 * @property {{tall: number[], wide: number[]}} size the least width and height of each layout
 * @property {(view: View, isWide: boolean) => void} draw
 * @property {(view: View) => Controls} controls
 * @property {(hint: Hint) => void} [follow] sets up a hint's action, without playing it
 * @property {(event: KeyboardEvent) => boolean} [onKey] returns whether it took the key
 */

export {};
