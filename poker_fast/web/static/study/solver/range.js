// One player's range at a node: by cell of the grid, by class of hand, and hand by hand.

import { h, redraw } from "../../dom.js";
import { figures, section, stats } from "../../layout.js";
import { toastError } from "../../toasts.js";
import { ask } from "../api.js";
import { amount, coloursOf, percent, strategyBar, stripes } from "../figures.js";
import { cellOf, handGrid, handTable } from "../grid.js";
import { SEAT_NAMES } from "./types.js";

/** @typedef {import("./types.js").Group} Group */
/** @typedef {"strategy" | "equity" | "value"} Measure */

const RANGE_COLOUR = "#8a6d22";

/** The group that is open in each seat's panel, which stays so from node to node. */
const chosenGroups = /** @type {(string | null)[]} */ ([null, null]);

/**
 * Returns a colour from red for 0, through amber, to green for 1.
 * @param {number} share
 */
export function heat(share) {
  return `hsl(${135 * Math.min(Math.max(share, 0), 1)} 55% 30%)`;
}

export class RangePanel {
  /**
   * @param {import("./types.js").Place} place
   * @param {import("./types.js").TreeNode} node
   * @param {number} seat
   * @param {import("./types.js").OpenSpot["hand"]} ownHand which the player of a reviewed hand held
   */
  constructor(place, node, seat, ownHand) {
    this.place = place;
    this.node = node;
    this.seat = seat;
    this.side = node.sides[seat];
    this.actions = node.kind === "bet" && node.seat === seat ? node.actions : [];
    this.ownCards = ownHand?.seat === seat ? ownHand.cards : [];
    /** @type {import("./brush.js").Brush | null} */
    this.brush = null;
    /** @type {Measure} */
    this.measure = "strategy";
    this.hands = h("div");
    this.element = h("section", { class: "stack", "aria-label": SEAT_NAMES[seat] });
    this.showHands().catch(toastError);
  }

  get chosen() {
    return chosenGroups[this.seat] ?? (this.ownCards.length ? cellOf(this.ownCards) : null);
  }

  /** @param {string} group */
  pick(group) {
    if (this.brush) return this.brush.paint(group);
    chosenGroups[this.seat] = group;
    this.draw(this.measure);
    this.showHands().then(() => this.hands.scrollIntoView({ block: "nearest" }), toastError);
  }

  async showHands() {
    const group = this.chosen;
    if (!group) return;
    /** @type {{hands: Group[], more: number}} */
    const { hands, more } = await ask("solver/hands", { ...this.place, seat: this.seat, group });
    if (group !== this.chosen) return;
    const isDiscarding = this.node.kind === "discard" && this.node.seat === this.seat;
    /** @type {[string, (hand: Group) => string][]} */
    const columns = [
      isDiscarding
        ? ["Chosen", (hand) => percent(hand.kept)]
        : ["In range", (hand) => percent(hand.combos)],
      ["Equity", (hand) => percent(hand.equity)],
      ["Value", (hand) => amount(hand.value)],
    ];
    const isOwn = (/** @type {Group} */ hand) =>
      this.ownCards.length > 0 && this.ownCards.every((name) => hand.name.includes(name));
    const notes = [
      this.actions.length > 0 && "Under each chance is the action's value.",
      more && `${more} more are not shown.`,
    ];
    const note = h("p", { class: "note" }, notes.filter(Boolean).join(" "));
    redraw(
      this.hands,
      hands.length > 0 && section(group, [handTable(hands, this.actions, columns, isOwn), note]),
    );
  }

  /**
   * Returns a group's strategy, as the brush has painted it if it has.
   * @param {Group} group
   */
  chancesOf(group) {
    return this.brush?.chancesOf(group.name) ?? group.chances;
  }

  /**
   * @param {Group} group
   * @param {number} fullest the largest part of its hands that any cell still has
   * @returns {import("../grid.js").Cell}
   */
  cell(group, fullest) {
    const { equity, value } = group;
    const mix = this.actions.map((action, at) => `${action} ${percent(group.chances[at])}`);
    const label = [...mix, `equity ${percent(equity)}`, `value ${amount(value)}`].join(", ");
    const fullness = group.combos / group.most / fullest;
    const plain = (/** @type {string} */ colour) => `linear-gradient(${colour}, ${colour})`;
    if (this.measure === "strategy" || this.brush) {
      const image = mix.length
        ? stripes(this.chancesOf(group), coloursOf(this.actions))
        : plain(RANGE_COLOUR);
      return { image, fullness, label, marked: Boolean(this.brush?.chancesOf(group.name)) };
    }
    const [share, note] =
      this.measure === "equity"
        ? [equity ?? 0, percent(equity)]
        : [(value ?? 0) / this.node.pot, amount(value)];
    return { image: plain(heat(share)), fullness, label, notes: [note] };
  }

  /**
   * @param {string} title
   * @param {Group[]} groups
   */
  classTable(title, groups) {
    const isActing = this.actions.length > 0;
    const rows = groups.map((group) => {
      const onclick = () => this.pick(group.name);
      return {
        current: this.brush
          ? Boolean(this.brush.chancesOf(group.name))
          : group.name === this.chosen,
        cells: [
          h("button", { type: "button", onclick, "data-key": group.name }, group.name),
          percent(group.share, 1),
          percent(group.equity),
          amount(group.value),
          ...(isActing ? [strategyBar(this.actions, this.chancesOf(group))] : []),
        ],
      };
    });
    return figures([title, ">Share", ">Equity", ">Value", ...(isActing ? ["Strategy"] : [])], rows);
  }

  /** @param {Measure} measure */
  draw(measure) {
    this.measure = measure;
    const { cells, made, draws, all } = this.side;
    const title = h("h3", {}, SEAT_NAMES[this.seat]);
    if (!all.length) {
      return redraw(this.element, title, h("p", { class: "empty" }, "Play never comes here."));
    }
    const totals = stats([
      ["Equity", percent(all[0].equity, 1)],
      ["Value", amount(all[0].value)],
      ["Hands", amount(all[0].combos)],
    ]);
    totals.classList.add("wide");
    const fullest = Math.max(...cells.map((group) => group.combos / group.most));
    const shown = new Map(cells.map((group) => [group.name, this.cell(group, fullest)]));
    redraw(
      this.element,
      h("div", { class: "row" }, h("div", { class: "grow" }, title), totals),
      handGrid(SEAT_NAMES[this.seat], shown, this.brush ? null : this.chosen, (name) =>
        this.pick(name),
      ),
      !this.brush && this.hands,
      this.classTable("Made hand", made),
      this.node.board.length < 5 && this.classTable("Draw", draws),
    );
  }
}
