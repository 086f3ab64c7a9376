// What every page is given: the signed-in member, and the way to the server.

import { Connection } from "./connection.js";
import { toastError } from "./toasts.js";

/**
 * @typedef {object} Me
 * @property {string} name
 * @property {boolean} host
 * @property {number} chips those that are free
 * @property {boolean} may_refill
 * @property {boolean} may_rename
 * @property {string[]} tables
 * @property {string[]} tournaments
 * @property {{table: string, deadline: number | null}[]} turns at tables that are not showing
 * @property {string[]} waiting
 * @property {{table: string, until: number}[]} kept
 */

/** @typedef {{game: string, title: string, about: string}} Game */
/** @typedef {{name: number, chat: number, chips: number}} Limits */
/**
 * A page draws itself in an element, and returns a function that ends its listening.
 * @typedef {(element: HTMLElement, app: App, name: string) => () => void} Mount
 */

export class App {
  connection = new Connection();
  /** Whether the socket is open and signed in. */
  connected = false;
  /** No page is mounted before the first greeting has filled these in. */
  me = /** @type {Me} */ ({});
  limits = /** @type {Limits} */ ({});
  /** @type {Game[]} */
  games = [];
  version = "";
  /** Whether the application signs its users in, so that there are no links or invitations. */
  hasOwnSignIn = false;
  /** @type {string | null} */
  token = null;

  constructor() {
    this.on("me", ({ me }) => (this.me = me));
    this.on("close", () => (this.connected = false));
  }

  /**
   * Takes in the server's greeting, and has the pages ask again for what they show.
   * @param {any} hello
   */
  signIn(hello) {
    this.connection.setClock(hello.time);
    this.games = hello.games;
    this.limits = hello.limits;
    this.version = hello.version;
    this.hasOwnSignIn = hello.own_sign_in;
    this.connected = true;
    this.connection.emit("me", hello);
    this.connection.emit("connected", null);
  }

  /**
   * Resolves to a request's result, or rejects with a RequestError.
   * @param {string} type
   * @param {object} [fields]
   */
  request(type, fields) {
    return this.connection.request(type, fields);
  }

  /**
   * Resolves to a request's result, or shows the refusal and resolves to null.
   * @param {string} type
   * @param {object} [fields]
   */
  attempt(type, fields) {
    return this.request(type, fields).catch((error) => {
      toastError(error);
      return null;
    });
  }

  /**
   * Sends a request whose failure does not matter, such as one that ends pushes.
   * @param {string} type
   * @param {object} [fields]
   */
  tell(type, fields) {
    this.request(type, fields).catch(() => {});
  }

  /**
   * Listens for a type of push, "connected" or "close". Returns a function that stops listening.
   * @param {string} type
   * @param {(message: any) => void} listener
   */
  on(type, listener) {
    return this.connection.on(type, listener);
  }

  /**
   * Calls a function now, if connected, and after each reconnection. Returns a function that
   * stops that.
   * @param {() => void} subscribe
   */
  whenConnected(subscribe) {
    if (this.connected) subscribe();
    return this.on("connected", subscribe);
  }

  /** Returns the server's time, in seconds since 1970. */
  now() {
    return this.connection.now();
  }
}
