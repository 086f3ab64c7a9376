// Short messages that come and go at the top of the page.

import { h } from "./dom.js";
import { sentence } from "./format.js";

const MAX_TOASTS = 3;

/**
 * Shows a message for a few seconds. It never takes a tap that was meant for the page.
 * @param {import("./dom.js").Children} message
 * @param {{kind?: "info" | "good" | "error", seconds?: number}} options
 */
export function toast(message, { kind = "info", seconds = kind === "error" ? 6 : 3.5 } = {}) {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const element = h("p", { class: ["toast", kind], role: kind === "error" && "alert" }, message);
  for (const old of [...shelf.children]) {
    if (old.textContent === element.textContent) old.remove();
  }
  // An open dialog covers all that is outside it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shelf);
  shelf.append(element);
  if (shelf.children.length > MAX_TOASTS) shelf.firstElementChild?.remove();
  setTimeout(() => element.remove(), seconds * 1000);
}

/**
 * Returns what to tell the player about a failure.
 * @param {unknown} error
 */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/**
 * Shows why something was refused.
 * @param {unknown} error
 */
export function toastError(error) {
  toast(explain(error), { kind: "error" });
}
