// Shows a table's pushes in order and at a pace that can be followed, or else catches up at once.

import { settings } from "../settings.js";
import { framesBetween } from "./frames.js";

/** @typedef {import("./types.js").Push} Push */
/** @typedef {import("./types.js").View} View */

/** A push that is older than this when its turn comes is drawn without its frames. */
const MAX_LAG_SECONDS = 2;

export class Director {
  /** @type {Push[]} */
  #waiting = [];
  /** @type {{push: Push, frames: import("./frames.js").Frame[]} | null} */
  #playing = null;
  /** @type {View | null} */
  #reached = null;
  #timer = 0;

  /**
   * @param {() => number} now the server's time
   * @param {(view: View, moves: boolean) => void} draw
   * @param {(push: Push) => void} onShown is called once all of a push may be known
   */
  constructor(now, draw, onShown) {
    this.now = now;
    this.draw = draw;
    this.onShown = onShown;
  }

  /** @param {Push} push */
  add(push) {
    const isNewHand = this.#playing && this.#playing.push.view.hand !== push.view.hand;
    if (isNewHand) this.catchUp();
    this.#waiting.push(push);
    if (this.#isStale(push)) this.catchUp();
    else if (!this.#playing) this.#advance();
  }

  /**
   * Draws the table as it stands, and skips all that has not been shown.
   * @param {Push} [latest]
   */
  catchUp(latest) {
    const missed = [this.#playing?.push ?? [], this.#waiting, latest ?? []].flat();
    this.stop();
    for (const push of missed) {
      this.#reached = framesBetween(this.#reached, push.view).slice(-1)[0].view;
    }
    if (this.#reached && missed.length) this.draw(this.#reached, false);
    for (const push of missed) this.onShown(push);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#playing = null;
    this.#waiting = [];
  }

  /** @param {Push} push */
  #isStale(push) {
    return push.reset || document.hidden || this.now() - push.time > MAX_LAG_SECONDS;
  }

  #advance() {
    if (!this.#playing) {
      const [push] = this.#waiting;
      if (!push) return;
      if (this.#isStale(push)) return this.catchUp();
      this.#waiting.shift();
      const frames = framesBetween(this.#reached, push.view).filter(
        ({ view, seconds, suspense }) =>
          !view.passing || (seconds > 0 && (suspense || !settings.reducedMotion)),
      );
      this.#playing = { push, frames };
    }
    const { push, frames } = this.#playing;
    const [{ view, seconds }] = frames.splice(0, 1);
    this.draw(view, true);
    if (frames.length) {
      this.#timer = setTimeout(() => this.#advance(), seconds * 1000);
    } else {
      this.#reached = view;
      this.#playing = null;
      this.onShown(push);
      this.#advance();
    }
  }
}
