// Shows the page that the address names. A page's code is fetched when it is first opened.

import { setPageTitle } from "./alerts.js";
import { closeDialogs } from "./dialogs.js";
import { h } from "./dom.js";
import { currentRoute, tableTitle } from "./routes.js";
import { messageScreen, showScreen } from "./screens.js";

/** @type {Map<string, () => Promise<{mount: import("./app.js").Mount}>>} */
const PAGES = new Map([
  ["table", () => import("./table/index.js")],
  ["tournament", () => import("./tournament/index.js")],
  ["host", () => import("./host/index.js")],
]);

let unmount = () => {};
let visits = 0;

export function closePage() {
  visits++;
  closeDialogs();
  unmount();
  unmount = () => {};
}

/** @param {import("./app.js").App} app */
export async function openPage(app) {
  closePage();
  const visit = visits;
  const { page, name } = currentRoute();
  const load = PAGES.get(page) ?? (() => import("./lobby/index.js"));
  const module = await load().catch(() => null);
  if (visit !== visits) return;
  if (!module) {
    // A browser remembers a failed import until the page is loaded again.
    const text = "The server could not be reached.";
    const reload = () => location.reload();
    showScreen(messageScreen("This page did not load", text, "Try again", reload));
    unmount = app.on("connected", reload);
    return;
  }
  const element = h("div");
  showScreen(element);
  setPageTitle(page === "host" ? "Host" : tableTitle(name));
  unmount = module.mount(element, app, name);
}
