// Saves the player's hand histories as a file.

import { h } from "./dom.js";
import { toast } from "./toasts.js";

/** @param {import("./app.js").App} app */
export async function downloadHistories(app) {
  const headers = new Headers(app.token ? { Authorization: `Bearer ${app.token}` } : {});
  const file = await fetch("histories", { headers })
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (!file) return toast("Your hands could not be fetched. Try again.", { kind: "error" });
  if (!file.size) return toast("You have not finished a hand yet.");
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  h("a", { href, download: "hands.phhs" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
