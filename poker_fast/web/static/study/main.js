// Shows the page that the address names, under the bar of tabs.

import { closeDialogs } from "../dialogs.js";
import { h, redraw } from "../dom.js";
import { drawPage } from "../layout.js";
import { showScreen } from "../screens.js";
import { explain } from "../toasts.js";
import { currentRoute, enter, route } from "./api.js";

/**
 * Resolves to a page's content for the parts of its address. The old content stays until then.
 * The signal is aborted once the address changes again.
 * @typedef {(parts: string[], signal: AbortSignal) => Promise<import("../dom.js").Children>} Draw
 */

/** @type {[string, string, () => Promise<{draw: Draw}>][]} */
const PAGES = [
  ["solver", "Solver", () => import("./solver/index.js")],
  ["charts", "Charts", () => import("./charts/index.js")],
  ["hands", "Hands", () => import("./hands/index.js")],
  ["ofc", "OFC", () => import("./ofc/index.js")],
  ["drills", "Drills", () => import("./drills/index.js")],
];

const tabs = h("nav", { class: "segments grow", "aria-label": "Pages" });
const content = h("div", { class: "study" });
/** @type {Map<string, string>} */
const lastAddresses = new Map();
let visit = new AbortController();
let shownPlace = "";

async function openPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  closeDialogs();
  enter();
  const [name, ...parts] = currentRoute();
  const [page, title, load] = PAGES.find(([one]) => one === name) ?? PAGES[0];
  lastAddresses.set(page, route(page, ...parts));
  document.title = `${title} · Study`;
  // A tab returns to where its page was left, and the open tab to the start of its page.
  const links = PAGES.map(([one, words]) => {
    const href = (one !== page && lastAddresses.get(one)) || route(one);
    return h("a", { href, "aria-current": one === page ? "page" : null }, words);
  });
  redraw(tabs, links);
  content.setAttribute("aria-busy", "true");
  const drawn = await load()
    .then(({ draw }) => draw(parts, signal))
    .catch((error) => h("p", { class: "callout bad", role: "alert" }, explain(error)));
  if (signal.aborted) return;
  content.removeAttribute("aria-busy");
  redraw(content, drawn);
  const place = route(page, parts[0] ?? "");
  if (place !== shownPlace) content.parentElement?.scrollTo(0, 0);
  shownPlace = place;
}

const screen = h("div");
const logo = h("img", { src: "../favicon.svg", alt: "", width: 28, height: 28, class: "logo" });
drawPage(screen, [logo, h("h1", { class: "logo" }, "Study"), tabs], content);
showScreen(screen);
addEventListener("hashchange", openPage);
openPage();
