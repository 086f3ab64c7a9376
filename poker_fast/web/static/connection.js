// The socket: requests and their replies, pushes, the server's clock, and reconnecting.

const PING_SECONDS = 20;
const PATIENCE_SECONDS = 10;
const PATIENCE_ON_WAKING_SECONDS = 3;
const MAX_RETRY_SECONDS = 5;

/** The close codes after which it does not reconnect. */
export const REVOKED = 4401;
export const REPLACED = 4409;

/** A refusal by the server, or with the code "offline" a request that got no reply. */
export class RequestError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

function offline() {
  return new RequestError("offline", "There is no connection to the server.");
}

/**
 * A socket that keeps itself open. Beside the server's pushes it emits "open", and "close" with
 * the close code.
 */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  /** @type {Map<string, Set<(message: any) => void>>} */
  #listeners = new Map();
  #lastId = 0;
  #failures = 0;
  #stopped = true;
  #clockOffset = 0;
  #retryTimer = 0;
  #silenceTimer = 0;

  constructor() {
    const wake = () => document.hidden || this.check();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    setInterval(() => this.#ping(PATIENCE_SECONDS), PING_SECONDS * 1000);
  }

  /** Opens a new socket in place of any other. */
  start() {
    this.stop();
    this.#stopped = false;
    const url = new URL("socket", document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      this.#heard();
      this.emit("open", null);
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.drop(event.code);
    this.#expectToHear(PATIENCE_SECONDS);
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#retryTimer);
    this.#heard();
    const socket = this.#socket;
    this.#socket = null;
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    for (const { reject } of this.#unanswered.values()) reject(offline());
    this.#unanswered.clear();
  }

  /**
   * Gives up the socket, and tries another after a wait that grows with each failure.
   * @param {number} [code]
   */
  drop(code = 1006) {
    this.stop();
    if (code !== REVOKED && code !== REPLACED) {
      this.#stopped = false;
      const seconds = Math.min(MAX_RETRY_SECONDS, 0.2 * 1.6 ** this.#failures++);
      this.#retryTimer = setTimeout(() => this.start(), seconds * (750 + 500 * Math.random()));
    }
    this.emit("close", code);
  }

  /** Reconnects at once or tests the socket, which may have died unnoticed in a locked phone. */
  check() {
    if (this.#socket) this.#ping(PATIENCE_ON_WAKING_SECONDS);
    else if (!this.#stopped) this.start();
  }

  /**
   * Sends a request and resolves to its result. It is never queued or sent again, since an action
   * that arrives late may not be what the player wants.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<any>}
   */
  request(type, fields = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw offline();
      const id = ++this.#lastId;
      this.#unanswered.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...fields, id, type }));
    });
  }

  /**
   * Listens for a type of push. Returns a function that stops listening.
   * @param {string} type
   * @param {(message: any) => void} listener
   */
  on(type, listener) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * @param {string} type
   * @param {unknown} message
   */
  emit(type, message) {
    const listeners = this.#listeners.get(type) ?? new Set();
    for (const listener of [...listeners]) if (listeners.has(listener)) listener(message);
  }

  /** Returns the server's time, in seconds since 1970. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /**
   * Takes the time from an accepted greeting or a ping, either of which shows a sound connection.
   * @param {number} time
   */
  setClock(time) {
    this.#clockOffset = time - Date.now() / 1000;
    this.#failures = 0;
  }

  /** @param {any} message */
  #receive(message) {
    this.#heard();
    if (message.type !== "reply") return this.emit(message.type, message);
    const waiting = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.ok) waiting?.resolve(message.result);
    else waiting?.reject(new RequestError(message.error.code, message.error.message));
  }

  /** @param {number} patience in seconds */
  #ping(patience) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#expectToHear(patience);
    this.request("ping").then(
      ({ time }) => this.setClock(time),
      () => {}, // A ping that is lost shows as silence.
    );
  }

  /** @param {number} seconds */
  #expectToHear(seconds) {
    this.#silenceTimer ||= setTimeout(() => this.drop(), seconds * 1000);
  }

  #heard() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }
}
