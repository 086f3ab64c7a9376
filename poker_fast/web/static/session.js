// Signs in: by a member's link, by an invitation, or by the token that this browser has kept.

import { REPLACED, RequestError, REVOKED } from "./connection.js";
import { bdi, h } from "./dom.js";
import { joinScreen } from "./join.js";
import { closePage, openPage } from "./router.js";
import { currentRoute, currentTable, LOBBY, tableRoute } from "./routes.js";
import { cardScreen, messageScreen, showScreen } from "./screens.js";
import { recall, remember } from "./storage.js";
import { toast, toastError } from "./toasts.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {{page: string, name: string, isAgreed?: boolean}} Link */

const SCREENS = {
  connecting: ["Connecting", "One moment."],
  unreachable: ["The server is not answering", "This page keeps trying, and opens when it can."],
  uninvited: ["You need an invitation", "This room is private. Ask its host for a link."],
  anonymous: ["Sign in first", "Sign in to this site, and then open this page again."],
  expired: [
    "This invitation has ended",
    "It has run out, or the host has taken it back. Ask the host for a new one.",
  ],
  badLink: ["This link does not work", "It is incomplete, or was revoked. Ask for a new one."],
  revoked: ["You are signed out", "Your access has been revoked. Ask the host for a new link."],
};

/**
 * Resolves to a request's result, or to null if its token or invitation is no good.
 * @param {App} app
 * @param {string} type
 * @param {object} fields
 */
function ifAuthorized(app, type, fields) {
  return app.request(type, fields).catch((error) => {
    if (error instanceof RequestError && ["unauthorized", "malformed"].includes(error.code)) {
      return null;
    }
    throw error;
  });
}

/**
 * Resolves to the names of this browser's member and of a token's, if they are two people.
 * @param {App} app
 * @param {string} token
 */
async function clashOfMembers(app, token) {
  const kept = recall("token") ?? app.token;
  if (!kept || kept === token) return null;
  const own = await ifAuthorized(app, "whose", { token: kept });
  const other = own && (await ifAuthorized(app, "whose", { token }));
  return other && other.name !== own.name ? [own.name, other.name] : null;
}

/**
 * Takes a chair or, if the table is full, a place on its waiting list.
 * @param {App} app
 * @param {string} table
 */
function sitOrWait(app, table) {
  return app.request("sit", { table }).catch((refusal) =>
    app.request("wait", { table }).then(
      () => sitWhenKept(app, table),
      () => toastError(refusal),
    ),
  );
}

/**
 * Takes the chair that a guest has asked for once it is free, if they are looking at its table.
 * @param {App} app
 * @param {string} table
 */
function sitWhenKept(app, table) {
  const stop = app.on("me", () => {
    const isKept = app.me.kept.some((one) => one.table === table);
    if (isKept || !app.me.waiting.includes(table)) stop();
    if (isKept && currentTable() === table && !document.hidden) app.attempt("sit", { table });
  });
}

class Session {
  /** @type {"waiting" | "naming" | "playing" | "ended"} */
  #state = "waiting";
  /**
   * The secret of the link that was opened, until it has been used. The history's entry keeps it,
   * out of sight, so that it outlasts a reload.
   * @type {Link | null}
   */
  #link = history.state?.link ?? null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    app.token = recall("token");
    app.on("open", () => this.#greet().catch((error) => this.#retry(error)));
    app.on("close", (code) => this.#closed(code));
    addEventListener("hashchange", () => {
      if (this.takeLink()) this.start();
      else if (this.#state === "playing") openPage(app);
    });
  }

  /** Takes a link's secret out of the address bar, and returns whether there was one. */
  takeLink() {
    const route = currentRoute();
    if (route.page !== "enter" && route.page !== "join") return false;
    this.#link = route;
    history.replaceState({ link: route }, "", LOBBY);
    return true;
  }

  start() {
    this.#show("connecting");
    this.#state = "waiting";
    this.app.connection.start();
  }

  /** @param {keyof typeof SCREENS} name */
  #show(name) {
    this.app.connected = false;
    closePage();
    showScreen(messageScreen(SCREENS[name][0], SCREENS[name][1]));
    this.app.connection.emit("signed out", null);
  }

  /** @param {keyof typeof SCREENS} name */
  #end(name) {
    this.#state = "ended";
    this.app.connection.stop();
    this.#show(name);
  }

  /** @param {string | null} token */
  #keep(token) {
    remember("token", (this.app.token = token));
  }

  async #greet() {
    const [app, link] = [this.app, this.#link];
    if (link?.page === "enter") {
      const names = link.isAgreed ? null : await clashOfMembers(app, link.name);
      if (names) return this.#askToSwitch(link, names);
      const hello = await ifAuthorized(app, "hello", { token: link.name });
      if (hello) {
        this.#keep(link.name);
        return this.#enter(hello, null);
      }
    }
    // Another tab may have joined, or have been given a new token.
    const token = (app.token = recall("token") ?? app.token);
    const invitation = link?.page === "join" && link.name;
    const invited = invitation && (await ifAuthorized(app, "invitation", { invitation }));
    const hello = await ifAuthorized(app, "hello", { token });
    if (hello) {
      if (link?.page === "enter") toast(`${SCREENS.badLink[0]}.`, { kind: "error" });
      return this.#enter(hello, invited ? invited.table : null);
    }
    if (invitation && invited) return this.#askName(invitation, invited);
    if (link) this.#end(link.page === "join" ? "expired" : "badLink");
    else this.#end(token ? "revoked" : "uninvited");
  }

  /**
   * A browser keeps one token, and its member may have no other way back to their seat.
   * @param {Link} link
   * @param {string[]} names
   */
  #askToSwitch(link, [own, other]) {
    this.#state = "ended";
    this.app.connection.stop();
    const choose = (/** @type {Link | null} */ chosen) => () => {
      history.replaceState({ link: (this.#link = chosen) }, "", LOBBY);
      this.start();
    };
    const stay = { class: "button primary large", onclick: choose(null) };
    const change = { class: "button large", onclick: choose({ ...link, isAgreed: true }) };
    const text = ["This browser plays as ", bdi(own), ", and the link signs in ", bdi(other), ". "];
    showScreen(
      cardScreen(
        h("h1", {}, "This link is another player’s"),
        h("p", { class: "muted" }, text, "If you switch, you will need a link to come back."),
        h("button", stay, h("span", { class: "ellipsis" }, "Stay as ", bdi(own))),
        h("button", change, h("span", { class: "ellipsis" }, "Switch to ", bdi(other))),
      ),
    );
  }

  /**
   * @param {string} invitation
   * @param {import("./join.js").Invitation} invited
   */
  #askName(invitation, invited) {
    if (this.#state === "naming") return;
    this.#state = "naming";
    const join = async (/** @type {string} */ name) => {
      const hello = await ifAuthorized(this.app, "join", { invitation, name });
      if (!hello) return this.#end("expired");
      this.#keep(hello.token);
      this.app.me = hello.me; // Sitting down pushes a newer one.
      if (hello.table) await sitOrWait(this.app, hello.table);
      this.#enter({ ...hello, me: this.app.me }, hello.table);
    };
    const screen = joinScreen(invited, join);
    showScreen(screen);
    screen.querySelector("input")?.focus();
  }

  /**
   * @param {any} hello
   * @param {string | null} table to which they were invited
   */
  #enter(hello, table) {
    if (this.#link) history.replaceState(null, "", table ? tableRoute(table) : LOBBY);
    this.#link = null;
    const isSameMember = this.#state === "playing" && hello.me.name === this.app.me.name;
    if (!isSameMember) closePage();
    this.#state = "playing";
    this.app.signIn(hello);
    if (!isSameMember) openPage(this.app);
  }

  /** @param {unknown} error */
  #retry(error) {
    if (!(error instanceof RequestError)) throw error;
    if (error.code === "anonymous") this.#end("anonymous");
    else if (error.code !== "offline") this.app.connection.drop();
  }

  /** @param {number} code */
  #closed(code) {
    if (code === REVOKED && (recall("token") ?? this.app.token) !== this.app.token) this.start();
    else if (code === REVOKED) this.#end("revoked");
    else if (code === REPLACED) {
      this.#end("connecting");
      const text = "You have this room open in too many other tabs.";
      showScreen(messageScreen("Open elsewhere", text, "Play here", () => this.start()));
    } else if (this.#state === "waiting") this.#show("unreachable");
  }
}

/** @param {App} app */
export function startSession(app) {
  const session = new Session(app);
  session.takeLink();
  session.start();
}
