// The room's members: who is up and down, and what the host can do for each.

import { avatar } from "../avatar.js";
import { command, confirmDialog, openDialog, openForm } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { choiceField, numberField } from "../fields.js";
import { chips, counted, signed } from "../format.js";
import { icon } from "../icons.js";
import { badge, list, section, stats } from "../layout.js";
import { baseUrl, tableTitle } from "../routes.js";
import { showLink } from "../sharing.js";

/** @typedef {import("../app.js").App} App */

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {boolean} host
 * @property {boolean} online
 * @property {boolean} revoked
 * @property {number} balance
 * @property {number} chips
 * @property {number} net
 * @property {number} hands
 * @property {string[]} tables
 */

/** @typedef {{members: Member[], house: number, failures: string[]}} Accounts */

/** @param {number} net */
function upOrDown(net) {
  return h("b", { class: ["amount", net > 0 ? "up" : net < 0 ? "down" : "muted"] }, signed(net));
}

/**
 * @param {App} app
 * @param {Member} member
 * @param {() => unknown} refresh
 */
function manageMember(app, member, refresh) {
  const { name } = member;
  const isGuest = !member.host && !app.hasOwnSignIn;
  const give = () => {
    const sign = choiceField("Direction", 1, [
      [1, "Give"],
      [-1, "Take back"],
    ]);
    const limits = { min: 1, max: app.limits.chips, required: true, autofocus: true };
    const amount = numberField("Chips", 1000, limits);
    openForm([bdi(name), "’s chips"], [sign, amount], "Confirm", async () => {
      await app.request("give", { name, chips: sign.read() * (amount.read() ?? 0) });
      await refresh();
    });
  };
  const sendLink = async () => {
    const link = await app.attempt("guest_link", { name, base: baseUrl() });
    const text = ["Whoever opens this plays as ", bdi(name), ", so send it to nobody else."];
    if (link) showLink(["A link for ", bdi(name)], text, link);
    await refresh();
  };
  const revoke = async () => {
    const text =
      "They are signed out everywhere, and leave every table. Their chips are kept. An " +
      "invitation that is still open would let them join under another name.";
    if (!(await confirmDialog(["Revoke ", bdi(name), "?"], text, "Revoke"))) return;
    await app.attempt("revoke", { name });
    await refresh();
  };
  const content = h(
    "div",
    { class: "stack" },
    stats([
      ["Up or down", upOrDown(member.net)],
      ["Balance", chips(member.balance)],
      ["Free chips", chips(member.chips)],
      ["Hands", chips(member.hands)],
    ]),
    h(
      "div",
      { class: "menu ruled" },
      command("chips", "Give or take chips", give),
      isGuest &&
        command("link", member.revoked ? "Let them back in" : "Send a new link", sendLink),
      isGuest && !member.revoked && command("leave", "Revoke access", revoke),
    ),
  );
  openDialog(bdi(name), content);
}

/** @param {Member} member */
function whereabouts({ online, tables }) {
  if (!tables.length) return online ? "online" : "away";
  return tables.length === 1 ? ["at ", bdi(tableTitle(tables[0]))] : `at ${tables.length} tables`;
}

/**
 * @param {App} app
 * @param {Accounts} accounts
 * @param {() => unknown} refresh
 */
export function membersTab(app, { members, house }, refresh) {
  const ranked = [...members].sort((one, other) => other.net - one.net);
  const items = ranked.map((member) => {
    const { name } = member;
    const words = h(
      "span",
      { class: "grow lines" },
      h(
        "span",
        { class: "row" },
        h("b", { class: "ellipsis" }, bdi(name)),
        member.revoked ? badge("Revoked", "bad") : name === app.me.name && badge("You", "accent"),
      ),
      h(
        "small",
        { class: "ellipsis muted" },
        `${chips(member.balance)} · ${counted(member.hands, "hand")} · `,
        whereabouts(member),
      ),
    );
    const onclick = () => manageMember(app, member, refresh);
    const face = h("span", { class: ["presence", member.online && "online"] }, avatar(name));
    const row = { class: "row", onclick, "data-key": `member ${name}` };
    return h("li", {}, h("button", row, face, words, upOrDown(member.net), icon("next")));
  });
  const bank = h("p", { class: "muted" }, "The house and its bots: ", upOrDown(house));
  return section("Up and down", [list(items, null), bank]);
}
