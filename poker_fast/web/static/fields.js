// Labelled controls for forms. Each is an element with a function that reads its value.

import { h } from "./dom.js";

/**
 * @template T
 * @typedef {HTMLElement & {read: () => T}} Field
 */

let fieldCount = 0;

/**
 * Returns a control under its label, with a hint below.
 * @template T
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string | undefined} hint
 * @param {() => T} read
 * @returns {Field<T>}
 */
export function labelled(label, control, hint, read) {
  control.id = `field-${++fieldCount}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  const element = h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
  return Object.assign(element, { read });
}

/**
 * @param {string} label
 * @param {string} value
 * @param {import("./dom.js").Attributes & {hint?: string}} attributes
 */
export function textField(label, value, { hint, ...attributes } = {}) {
  const input = h("input", { type: "text", value, autocomplete: "off", ...attributes });
  return labelled(label, input, hint, () => input.value.trim());
}

/**
 * Returns a field of a number, which reads as null when it is empty. The number is whole unless
 * the attributes have a `step`.
 * @param {string} label
 * @param {number | null} value
 * @param {import("./dom.js").Attributes & {hint?: string}} attributes
 */
export function numberField(label, value, { hint, ...attributes } = {}) {
  const inputmode = attributes.step ? "decimal" : "numeric";
  const limits = { min: 0, max: Number.MAX_SAFE_INTEGER };
  const input = h("input", { type: "number", inputmode, value, ...limits, ...attributes });
  return labelled(label, input, hint, () => (input.value === "" ? null : input.valueAsNumber));
}

/**
 * @template T
 * @param {string} label
 * @param {T} value
 * @param {[T, string][]} choices each a value and its words
 * @param {string} [hint]
 */
export function selectField(label, value, choices, hint) {
  const options = choices.map(([one, words]) =>
    h("option", { selected: JSON.stringify(one) === JSON.stringify(value) }, words),
  );
  const select = h("select", {}, options);
  return labelled(label, select, hint, () => choices[select.selectedIndex][0]);
}

/**
 * Returns a few choices side by side.
 * @template T
 * @param {string} label
 * @param {T} value
 * @param {[T, string][]} choices
 * @returns {Field<T>}
 */
export function choiceField(label, value, choices) {
  const name = `field-${++fieldCount}`;
  const radio = { type: "radio", name };
  const radios = choices.map(([one]) => h("input", { ...radio, checked: one === value }));
  const labels = radios.map((one, at) => h("label", {}, one, h("span", {}, choices[at][1])));
  const group = h("div", { class: "segments", role: "radiogroup", "aria-label": label }, labels);
  return Object.assign(group, { read: () => choices[radios.findIndex((one) => one.checked)][0] });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {string} [hint]
 * @returns {Field<boolean>}
 */
export function switchField(label, checked, hint) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  const words = h("span", {}, label, hint && h("small", {}, hint));
  return Object.assign(h("label", { class: "switch" }, words, input), {
    read: () => input.checked,
  });
}
