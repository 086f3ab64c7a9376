// The controls of Caribbean Stud: the chips put down before a deal, and then to bet or to fold.

import { chips, sentence, shortChips } from "../../format.js";
import { isInPlay, offers, playerNamed } from "../views.js";

/** @typedef {import("../types.js").View} View */
/** @typedef {import("../types.js").Stakes} Stakes */
/** @typedef {import("../types.js").Controls} Controls */
/** @typedef {"ante" | "five_plus_one"} Spot */

/** @type {Stakes} */
const NOTHING = { ante: 0, progressive: false, five_plus_one: 0 };
const MAX_CHIPS_OFFERED = 6;

/** @param {import("../types.js").Table} table */
export function createStaking(table) {
  let draft = NOTHING;
  /** @type {Stakes | null} */
  let previous = null;
  /** @type {Spot} */
  let spot = "ante";
  /** Why the server would refuse the draft. */
  let problem = "";

  /** @param {Stakes} stakes */
  async function change(stakes) {
    [draft, problem] = [stakes, ""];
    table.redraw();
    if (!stakes.ante) return;
    const request = table.app.request("stakes", { table: table.name, ...stakes });
    const answer = await request.catch(() => null);
    if (draft !== stakes || !answer?.reason) return;
    problem = sentence(answer.reason);
    table.redraw();
  }

  async function deal() {
    const stakes = draft;
    if (!(await table.send("ante", stakes))) return;
    [previous, spot] = [stakes, "ante"];
    change(NOTHING);
  }

  /**
   * Returns the limits of the viewer's stakes, if they may put any down now.
   * @param {View} view
   */
  function limitsIn(view) {
    const me = playerNamed(view, table.app.me.name);
    const isBusy = view.passing || (isInPlay(view) && me?.seat !== null);
    const isBarred = view.closed || view.paused || view.extras.broke || me?.leaving;
    return (me && !me.stakes && !isBusy && !isBarred && view.extras.antes) || null;
  }

  /**
   * @param {View} view
   * @returns {Controls}
   */
  function controls(view) {
    const { view: hand } = view;
    if (hand && hand.seat !== null) previous = hand.stakes[hand.seat];
    const [[bet], [fold]] = [offers(view, "bet"), offers(view, "fold")];
    if (bet) {
      const folding = () => table.act(view, fold.action);
      const betting = () => table.act(view, bet.action);
      const lower = [
        { label: "Fold", kind: "danger", shortcut: "F", press: folding },
        { label: "Bet", detail: chips(bet.chips), kind: "good", shortcut: "B", press: betting },
      ];
      return { lower };
    }
    if (playerNamed(view, table.app.me.name)?.stakes && !view.paused) {
      const upper = [{ label: "Your ante is up", until: view.next_deal, kind: "calm" }];
      return { upper, lower: [{ label: "Take it back", press: () => table.send("sit_out") }] };
    }
    const limits = limitsIn(view);
    if (!limits) return {};
    const most = spot === "ante" ? limits.most : (limits.five_plus_one ?? 0);
    const upper = limits.chips.slice(0, MAX_CHIPS_OFFERED).map((value) => ({
      label: `Chip of ${chips(value)}`,
      chip: value,
      disabled: draft[spot] >= most,
      press: () => change({ ...draft, [spot]: Math.min(draft[spot] + value, most) }),
    }));
    const isEmpty = !Object.values(draft).some(Boolean);
    const rebet = () => previous && change(previous);
    const clear = () => change(NOTHING);
    const detail = previous ? shortChips(previous.ante) : "";
    const mayDeal = draft.ante > 0 && !problem;
    const lower = [
      { label: "Clear", shortcut: "C", disabled: isEmpty, press: clear },
      { label: "Rebet", detail, shortcut: "R", disabled: !previous, press: rebet },
      { label: "Deal", kind: "primary", shortcut: "D", disabled: !mayDeal, press: deal },
    ];
    return { upper, lower };
  }

  return {
    controls,
    /**
     * Returns the stakes being put down, or null if none may be.
     * @param {View} view
     */
    draftIn: (view) => limitsIn(view) && { stakes: draft, spot, problem },
    /** @param {Spot | "progressive"} name */
    touch(name) {
      if (name === "progressive") return change({ ...draft, progressive: !draft.progressive });
      spot = name;
      return table.redraw();
    },
  };
}
