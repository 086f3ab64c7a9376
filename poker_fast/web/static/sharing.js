// Shows a link as a QR code, and as text to copy or share.

import { openDialog } from "./dialogs.js";
import { bdi, h, svg } from "./dom.js";
import { icon } from "./icons.js";
import { baseUrl } from "./routes.js";
import { toast } from "./toasts.js";

/** @typedef {{link: string, qr: {size: number, path: string}, local?: boolean}} Link */

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.focus();
  input.select();
  // A page on plain HTTP has no clipboard API, but may copy what is selected.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if (copied || document.execCommand("copy")) toast("The link is copied.", { kind: "good" });
  else toast("The link is selected. Copy it from the box.");
}

/**
 * @param {import("./dom.js").Children} title
 * @param {import("./dom.js").Children} text which says who the link is for
 * @param {Link} link
 */
export function showLink(title, text, { link, qr, local }) {
  const input = h("input", { type: "text", readonly: true, value: link, "aria-label": "Link" });
  input.addEventListener("click", () => input.select());
  const viewBox = `0 0 ${qr.size} ${qr.size}`;
  const code = { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" };
  const share = () => navigator.share({ url: link }).catch(() => {}); // It rejects if dismissed.
  const buttons = h(
    "div",
    { class: "row fill" },
    h("button", { class: "button primary", onclick: () => copy(input) }, icon("copy"), "Copy link"),
    "share" in navigator &&
      h("button", { class: "button", onclick: share }, icon("share"), "Share"),
  );
  const warning = h(
    "p",
    { class: "callout" },
    "This link works on this computer alone. For friends on your network, start the server with ",
    h("code", {}, "--host 0.0.0.0"),
    ".",
  );
  const content = [h("p", { class: "muted" }, text), svg("svg", code, svg("path", { d: qr.path }))];
  return openDialog(title, h("div", { class: "stack" }, content, local && warning, input, buttons));
}

/**
 * The latest invitation to each table. The server keeps only hashes, so it cannot repeat a link.
 * @type {Map<string | null, Link & {invitation: unknown}>}
 */
const latest = new Map();

/**
 * Resolves to the latest invitation to a table, if it is still open.
 * @param {import("./app.js").App} app
 * @param {string | null} table
 */
async function stillOpen(app, table) {
  const link = latest.get(table);
  /** @type {{invitation: unknown}[] | undefined} */
  const open = link && (await app.attempt("invitations"))?.invitations;
  return open?.some(({ invitation }) => invitation === link?.invitation) && link;
}

/**
 * Shows an invitation to the lobby or to a table. Only the host may.
 * @param {import("./app.js").App} app
 * @param {string | null} [table]
 * @param {{uses: number | null, hours: number}} [terms] of a new one
 */
export async function invite(app, table = null, terms = undefined) {
  const link =
    (!terms && (await stillOpen(app, table))) ||
    (await app.attempt("invite", { base: baseUrl(), table, ...terms }));
  if (!link) return;
  if (!terms) latest.set(table, link);
  const place = table ? ["takes a seat at ", bdi(table)] : ["joins the lobby"];
  const text = ["Whoever scans or opens this picks a name and ", ...place, "."];
  showLink("Invite friends", text, link);
}
