// Sends a seed for each shuffle, and notes what a deal's proof will have to agree with.

import { recall, remember } from "../storage.js";
import { placesOf } from "./places.js";
import { playerNamed } from "./views.js";

/**
 * A commitment as it was seen before the deal. The `seed` is this browser's, and `isTaken` says
 * that the server mixed it in. `number` is that of the last event seen with it.
 * @typedef {{commitment: string, number: number, seed?: string, isTaken?: boolean}} Pledge
 */
/** @typedef {{hand: number, pledge?: Pledge, shown: import("./places.js").Span[]}} Note */

const MAX_NOTES = 100;
const MAX_PLEDGES = 16;

function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns what this browser noted of a hand.
 * @param {number} hand
 * @returns {Note | undefined}
 */
export function noteOf(hand) {
  return recall("deals")?.findLast((/** @type {Note} */ note) => note.hand === hand);
}

/** @param {Note} note */
function keep(note) {
  /** @type {Note[]} */
  const others = (recall("deals") ?? []).filter(
    (/** @type {Note} */ one) => one.hand !== note.hand,
  );
  remember("deals", [...others, note].slice(-MAX_NOTES));
}

/** @param {import("./types.js").Table} table */
export function createWitness({ app, name }) {
  // Another member's notes, or those of an earlier server at this address, would accuse falsely.
  const owner = app.token?.slice(-6) ?? app.me.name;
  if (recall("witness") !== owner) for (const key of ["deals", "pledges"]) remember(key, null);
  remember("witness", owner);

  /** @type {() => Map<string, Pledge>} */
  const pledges = () => new Map(recall("pledges") ?? []);
  let pledge = pledges().get(name);
  /** The commitment for which a seed has been sent on this connection. */
  let seeded = "";

  /** @param {import("./types.js").Push} push */
  function noteDeals({ events, view }) {
    // After a gap in the events, the noted commitment may have gone to a hand that was missed.
    const isUnbroken = pledge && events.length > 0 && events[0].number <= pledge.number + 1;
    for (const { type, number, hand, commitment } of events) {
      if (pledge && number <= pledge.number) continue;
      if (type === "hand" && pledge && (isUnbroken || commitment === pledge.commitment)) {
        const other = noteOf(hand); // Another tab may have given the seed.
        if (!other?.pledge?.isTaken) keep({ hand, pledge, shown: other?.shown ?? [] });
        pledge = undefined;
      } else if (type === "commitment" && isUnbroken && commitment !== pledge?.commitment) {
        pledge = undefined;
      }
    }
    if (view.view && view.hand !== null && events.some(({ type }) => type === "play")) {
      const note = noteOf(view.hand) ?? { hand: view.hand, shown: [] };
      const spans = [...note.shown, ...placesOf(view.view)].map((span) => JSON.stringify(span));
      const shown = [...new Set(spans)].map((span) => JSON.parse(span));
      if (shown.length > note.shown.length) keep({ ...note, shown });
    }
  }

  return {
    /** @param {import("./types.js").Push} push */
    observe(push) {
      const { commitment, number, seeds, closed } = push.view;
      noteDeals(push);
      if (pledge?.commitment !== commitment) pledge = { commitment, number };
      pledge.number = number;
      pledge.isTaken ||= pledge.seed !== undefined && seeds.includes(pledge.seed);
      const isSeated = !closed && playerNamed(push.view, app.me.name);
      if (isSeated && !pledge.isTaken && seeded !== commitment) {
        seeded = commitment;
        pledge.seed ??= randomSeed();
        app.request("seed", { table: name, seed: pledge.seed, commitment }).catch(({ code }) => {
          if (code === "offline") seeded = "";
        });
      }
      const others = [...pledges()].filter(([table]) => table !== name);
      remember("pledges", [...others, [name, pledge]].slice(-MAX_PLEDGES));
    },
  };
}
