// The chat and the log. They stand beside the felt on a wide screen, and are dialogs on a phone.

import { chatPanel } from "../chat.js";
import { openDialog } from "../dialogs.js";
import { bdi, h } from "../dom.js";
import { iconButton } from "../icons.js";
import { toast } from "../toasts.js";
import { createLog } from "./log.js";

const MAX_PREVIEW = 60;

/** @param {import("./types.js").Table} table */
export function createPanel(table) {
  const unread = h("span", { class: "count" });
  const log = createLog(table);
  const chat = chatPanel(table.app, table.name, ({ name, text }) => {
    if (chat.element.offsetParent) return;
    unread.textContent = String(Number(unread.textContent) + 1);
    const letters = [...text];
    const preview = letters.slice(0, MAX_PREVIEW).join("") + (letters[MAX_PREVIEW] ? "…" : "");
    toast([h("b", {}, bdi(name)), " ", bdi(preview)]);
  });

  /**
   * Returns a part's place beside the felt, and the button that borrows it for a dialog.
   * @param {"chat" | "log"} symbol
   * @param {string} title
   * @param {HTMLElement} part
   */
  function house(symbol, title, part) {
    const home = h("section", { "aria-label": title }, h("h2", {}, title), part);
    const button = iconButton(symbol, title, () => {
      if (part === chat.element) unread.textContent = "";
      openDialog(title, part, { onclose: () => home.append(part) });
    });
    button.classList.add("panel-button");
    return { home, button };
  }

  const parts = [house("log", "Log", log.element), house("chat", "Chat", chat.element)];
  parts[1].button.append(unread);
  return {
    element: h(
      "aside",
      { class: "table-panel" },
      parts.map(({ home }) => home),
    ),
    buttons: parts.map(({ button }) => button),
    chat,
    log,
    stop() {
      chat.stop();
      log.stop();
    },
  };
}
