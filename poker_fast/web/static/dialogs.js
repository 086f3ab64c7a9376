// Modal dialogs, which on a phone are sheets that rise from the bottom.

import { h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { explain } from "./toasts.js";

/** @typedef {import("./dom.js").Children} Children */

let dialogCount = 0;

/**
 * Opens a dialog. Escape, its cross and a tap outside it close it, as does its `close()`.
 * @param {Children} title
 * @param {Children} content
 * @param {{wide?: boolean, onclose?: () => void}} options
 */
export function openDialog(title, content, { wide = false, onclose } = {}) {
  const id = `dialog-title-${++dialogCount}`;
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: ["dialog", wide && "wide"], "aria-labelledby": id },
    h(
      "header",
      {},
      h("h2", { id, tabindex: -1 }, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h("div", { class: "dialog-body" }, content),
  );
  const openerKey = document.activeElement?.getAttribute("data-key");
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener("click", (event) => {
    if (pressedOutside && event.target === dialog) dialog.close();
  });
  dialog.addEventListener("close", () => {
    const toasts = dialog.querySelector("#toasts");
    if (toasts) document.body.append(toasts);
    dialog.remove();
    // The button that opened it may have been redrawn since.
    const opener = openerKey && document.querySelector(`[data-key="${CSS.escape(openerKey)}"]`);
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    onclose?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Returns an item for an element of the class "menu". Choosing it closes the dialog that it is in.
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function command(name, label, action) {
  const item = h("button", { type: "button", "data-key": name }, icon(name), label);
  item.addEventListener("click", () => {
    item.closest("dialog")?.close();
    action();
  });
  return item;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Returns a form that waits for `submit`, and shows the reason if that throws.
 * @param {Children} fields
 * @param {string} label of the button that submits it
 * @param {() => unknown} submit
 */
export function form(fields, label, submit) {
  const problem = h("p", { class: "problem", role: "alert" });
  const button = h("button", { class: "button primary large" }, label);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (button.getAttribute("aria-busy") === "true") return;
    button.setAttribute("aria-busy", "true");
    problem.textContent = "";
    try {
      await submit();
    } catch (error) {
      problem.textContent = explain(error);
    } finally {
      button.removeAttribute("aria-busy");
    }
  };
  const foot = h("div", { class: "form-foot" }, problem, button);
  return h("form", { class: "stack", onsubmit }, fields, foot);
}

/**
 * Opens a form in a dialog, which closes once `submit` has succeeded.
 * @param {Children} title
 * @param {Children} fields
 * @param {string} label
 * @param {() => unknown} submit
 * @param {{wide?: boolean, onclose?: () => void}} [options]
 */
export function openForm(title, fields, label, submit, options) {
  const submitAndClose = async () => {
    await submit();
    dialog.close();
  };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(title, form(fields, label, submitAndClose), options);
  return dialog;
}

/**
 * Asks before something that cannot be undone, and resolves to the answer.
 * @param {Children} title
 * @param {Children} text
 * @param {string} label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirmDialog(title, text, label) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agreed) => () => {
      resolve(agreed);
      dialog.close();
    };
    const buttons = h(
      "div",
      { class: "row fill" },
      h("button", { class: "button", onclick: answer(false), autofocus: true }, "Cancel"),
      h("button", { class: "button danger", onclick: answer(true) }, label),
    );
    const content = h("div", { class: "stack" }, h("p", { class: "muted" }, text), buttons);
    /** @type {HTMLDialogElement} */
    const dialog = openDialog(title, content, { onclose: () => resolve(false) });
  });
}
