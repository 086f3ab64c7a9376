// The dialog of a player's settings and account.

import { command, confirmDialog, openDialog, openForm } from "./dialogs.js";
import { bdi, h } from "./dom.js";
import { switchField, textField } from "./fields.js";
import { downloadHistories } from "./histories.js";
import { baseUrl } from "./routes.js";
import { changeSetting, settings } from "./settings.js";
import { showLink } from "./sharing.js";
import { remember } from "./storage.js";
import { toast } from "./toasts.js";

/** @typedef {import("./app.js").App} App */

/**
 * @param {import("./settings.js").Setting} name
 * @param {string} label
 * @param {string} hint
 */
function settingSwitch(name, label, hint) {
  const field = switchField(label, settings[name], hint);
  field.addEventListener("change", () => changeSetting(name, field.read()));
  return field;
}

/** @param {App} app */
function rename(app) {
  const name = textField("Your name", app.me.name, { required: true, autofocus: true });
  openForm("Change your name", name, "Save", async () => {
    await app.request("rename", { name: name.read() });
    toast(["You play as ", bdi(app.me.name), "."], { kind: "good" });
  });
}

/** @param {App} app */
async function linkDevice(app) {
  const link = await app.attempt("link", { base: baseUrl() });
  const text = ["Whoever opens this plays as ", bdi(app.me.name), ", so keep it to yourself."];
  if (link) showLink("Play on another device", text, link);
}

/** @param {App} app */
async function signOutElsewhere(app) {
  const text = "Every other device, and every link that signs you in, stops working.";
  if (!(await confirmDialog("Sign out everywhere else?", text, "Sign them out"))) return;
  const link = await app.attempt("link", { base: baseUrl(), revoke: true });
  if (!link) return;
  remember("token", (app.token = link.token));
  showLink("Your new link", "This is the only link that signs you in. Keep it to yourself.", link);
}

/** @param {App} app */
export function openSettings(app) {
  const switches = [
    settingSwitch("fourColours", "Four-colour deck", "Diamonds are blue, and clubs are green."),
    settingSwitch("reducedMotion", "Reduce motion", "Cards and chips appear without moving."),
    settingSwitch("sound", "Sound", "A chime tells you that it is your turn."),
    "vibrate" in navigator && settingSwitch("vibration", "Vibration", "A phone buzzes as well."),
  ];
  const account = h(
    "div",
    { class: "menu ruled" },
    command("download", "Download my hands", () => downloadHistories(app)),
    app.me.may_rename && command("players", "Change my name", () => rename(app)),
    app.token && command("link", "Play on another device", () => linkDevice(app)),
    app.token && command("shield", "Sign out everywhere else", () => signOutElsewhere(app)),
  );
  const about = h("small", { class: "muted" }, `Poker Fast ${app.version}. Chips are play money.`);
  const content = h("div", { class: "stack tight" }, switches, account, about);
  openDialog("Settings", content);
}
