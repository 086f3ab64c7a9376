// The chat of the lobby or of a table.

import { hueOf } from "./avatar.js";
import { bdi, h, redraw } from "./dom.js";
import { moment } from "./format.js";
import { icon } from "./icons.js";

/** @typedef {{number: number, time: number, name: string, text: string}} Line */

const MAX_LINES = 200;

/** @param {Line} line */
function drawLine({ time, name, text }) {
  const speaker = h("b", { style: { "--hue": hueOf(name) } }, bdi(name));
  return h("p", { title: moment(time) }, speaker, " ", bdi(text));
}

/**
 * Returns a panel, whose `element` fills the height that it is given and may be moved about.
 * Give `setLines` the `chat` of each reply to `lobby` or `watch`, and call `stop` when done.
 * @param {import("./app.js").App} app
 * @param {string | null} table null for the lobby
 * @param {(line: Line) => void} [onLine] is called with each new line
 */
export function chatPanel(app, table, onLine) {
  const empty = h("p", { class: "muted" }, "No messages yet.");
  const lines = h("div", { class: "chat-lines", role: "log", "aria-label": "Chat", tabindex: 0 });
  const input = h("input", {
    type: "text",
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: app.limits.chat,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
  });
  const send = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    if (!(await app.attempt("chat", { text, table }))) input.value ||= text;
  };
  const button = h("button", { class: "icon-button", "aria-label": "Send" }, icon("send"));
  const entry = h("form", { class: "row", onsubmit: send }, input, button);
  const scrollToEnd = () => void (lines.scrollTop = lines.scrollHeight);
  const resizes = new ResizeObserver(scrollToEnd);
  resizes.observe(lines);
  lines.append(empty);

  const stopListening = app.on("chat", (push) => {
    if (push.table !== table) return;
    const wasAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
    empty.remove();
    lines.append(drawLine(push.line));
    if (lines.children.length > MAX_LINES) lines.firstElementChild?.remove();
    if (wasAtEnd || push.line.name === app.me.name) scrollToEnd();
    onLine?.(push.line);
  });

  return {
    element: h("div", { class: "chat" }, lines, entry),
    /** @param {Line[]} recent */
    setLines(recent) {
      redraw(lines, recent.length ? recent.map(drawLine) : empty);
      scrollToEnd();
    },
    stop() {
      stopListening();
      resizes.disconnect();
    },
  };
}
