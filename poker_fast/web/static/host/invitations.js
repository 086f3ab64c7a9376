// The invitations that are open.

import { openForm } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { numberField, selectField } from "../fields.js";
import { counted, moment } from "../format.js";
import { icon } from "../icons.js";
import { button, list, section } from "../layout.js";
import { invite } from "../sharing.js";

/** @typedef {import("../app.js").App} App */

/**
 * @typedef {object} Invitation
 * @property {string | number} invitation
 * @property {string | null} table
 * @property {number} made
 * @property {number} expires
 * @property {number} uses
 */

/**
 * @param {App} app
 * @param {import("../lobby/feed.js").Table[]} tables
 * @param {() => unknown} refresh
 */
function newInvitation(app, tables, refresh) {
  /** @type {[string | null, string][]} */
  const places = tables
    .filter(({ practice, tournament }) => !practice && !tournament)
    .map(({ table }) => [table, table]);
  const table = selectField("Guests arrive at", null, [[null, "The lobby"], ...places]);
  const uses = numberField("Guests", 50, { min: 1, required: true });
  const hours = selectField("It lasts", 168, [
    [1, "An hour"],
    [24, "A day"],
    [168, "A week"],
  ]);
  const fields = [table, h("div", { class: "row fill" }, uses, hours)];
  openForm("New invitation", fields, "Make the link", async () => {
    await invite(app, table.read(), { uses: uses.read(), hours: hours.read() });
    await refresh();
  });
}

/**
 * @param {App} app
 * @param {Invitation[]} invitations
 * @param {import("../lobby/feed.js").Table[]} tables
 * @param {() => unknown} refresh
 */
export function invitationsTab(app, invitations, tables, refresh) {
  const items = invitations.map(({ invitation, table, made, expires, uses }) => {
    const revoke = () => app.attempt("revoke", { invitation }).then(refresh);
    return h(
      "li",
      { class: "row" },
      h(
        "span",
        { class: "grow lines" },
        h("b", { class: "ellipsis" }, "To ", table ? bdi(table) : "the lobby"),
        h("small", { class: "muted" }, `Made ${moment(made)}, ${counted(uses, "use")} left`),
        h("small", { class: "muted" }, `Ends ${moment(expires)}`),
      ),
      button("Revoke", revoke, { class: "quiet", "data-key": `revoke ${invitation}` }),
    );
  });
  const make = button([icon("invite"), "Invite"], () => newInvitation(app, tables, refresh), {
    class: "primary",
  });
  const note = "Guests who have joined stay in when you revoke their invitation.";
  const content = [list(items, "No invitation is open."), h("small", { class: "muted" }, note)];
  return section("Invitations", content, make);
}
