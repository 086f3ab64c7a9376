// A form drawn from the server's list of fields, so that the client knows no rule.

import { h } from "./dom.js";
import { labelled, numberField, selectField, switchField } from "./fields.js";
import { fold } from "./layout.js";

/**
 * @typedef {object} FieldSpec
 * @property {string} name
 * @property {string} label
 * @property {"int" | "number" | "bool" | "text" | "lines" | "ints" | "choice"} type
 * @property {any} default
 * @property {string | null} help
 * @property {string} group
 * @property {boolean} advanced
 * @property {boolean} optional
 * @property {Record<string, unknown[]>} when
 * @property {{value: unknown, label: string}[]} choices
 */

/** @typedef {Record<string, unknown>} Values */

/** A choice with a longer label takes a phone's whole width. */
const SHORT_LABEL = 11;

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * @param {string} label
 * @param {string} text
 */
function readWholeNumbers(label, text) {
  const grouped = text.match(/\d+,\d{3}(?!\d)/);
  if (grouped) {
    throw new Error(`${label}: ${grouped[0]} may be one number or two. Part numbers with spaces`);
  }
  const parts = text.split(/[\s,;/]/).filter(Boolean);
  const bad = parts.find((part) => !/^\d{1,15}$/.test(part));
  if (bad) throw new Error(`${label}: ${bad} is not a whole number`);
  return parts.map(Number);
}

/**
 * @param {FieldSpec} spec
 * @param {any} value
 * @returns {import("./fields.js").Field<unknown>}
 */
function control({ label, type, help, optional, choices }, value) {
  const hint = help ?? undefined;
  if (type === "bool") return switchField(label, Boolean(value), hint);
  if (type === "int" || type === "number") {
    const step = type === "number" && "any";
    return numberField(label, value, { hint, step, required: !optional });
  }
  if (type === "choice") {
    /** @type {[unknown, string][]} */
    const listed = choices.map((one) => [one.value, one.label]);
    return selectField(label, value, listed, hint);
  }
  const text = (type === "ints" ? value?.join(" ") : value) ?? "";
  const input =
    type === "lines"
      ? h("textarea", { rows: 4, spellcheck: "false", autocapitalize: "off" }, text)
      : h("input", { type: "text", value: text, autocapitalize: "off" });
  return labelled(label, input, hint, () => {
    const typed = input.value.trim();
    if (optional && !typed) return null;
    return type === "ints" ? readWholeNumbers(label, typed) : typed;
  });
}

/**
 * Returns the fields in their groups, the advanced ones folded away. `read` gives the values of
 * those that apply.
 * @param {FieldSpec[]} specs
 * @param {Values} [values] in place of the defaults
 * @returns {import("./fields.js").Field<Values>}
 */
export function specifiedFields(specs, values = {}) {
  const fields = new Map(
    specs.map((spec) => {
      const value = spec.name in values ? values[spec.name] : spec.default;
      const field = control(spec, value);
      const isWordy = spec.choices.some(({ label }) => label.length > SHORT_LABEL);
      field.classList.toggle("wordy", isWordy);
      field.classList.toggle("whole", spec.type === "lines");
      return [spec.name, field];
    }),
  );
  /** @param {FieldSpec} spec */
  const fieldOf = (spec) => /** @type {ReturnType<control>} */ (fields.get(spec.name));
  /** @type {(spec: FieldSpec) => boolean} */
  const applies = ({ when }) =>
    specs
      .filter((other) => other.name in when)
      .every((other) => {
        const isAllowed = when[other.name].some((one) => isSame(one, fieldOf(other).read()));
        return isAllowed && applies(other);
      });

  /** @param {boolean} advanced */
  const groups = (advanced) => {
    const chosen = specs.filter((spec) => spec.advanced === advanced);
    return [...new Set(chosen.map((spec) => spec.group))].map((group) => {
      const members = chosen.filter((spec) => spec.group === group);
      const grid = h("div", { class: "fields" }, members.map(fieldOf));
      const isSequel = specs.some((spec) => spec.group === group && !spec.advanced);
      const element = advanced
        ? fold(isSequel ? `${group}: more` : group, grid)
        : h("div", { class: "stack tight" }, h("h3", { class: "group" }, group), grid);
      return { element, members };
    });
  };
  const parts = [...groups(false), ...groups(true)];
  const element = h("div", { class: "stack" }, ...parts.map((part) => part.element));

  const showWhatApplies = () => {
    for (const spec of specs) {
      const isHidden = (fieldOf(spec).hidden = !applies(spec));
      fieldOf(spec).querySelector("input, select, textarea")?.toggleAttribute("disabled", isHidden);
    }
    for (const part of parts) part.element.hidden = !part.members.some(applies);
  };
  const unfold = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest("details")?.setAttribute("open", "");
  element.addEventListener("change", showWhatApplies);
  element.addEventListener("invalid", unfold, { capture: true });
  showWhatApplies();

  const read = () =>
    Object.fromEntries(specs.filter(applies).map((spec) => [spec.name, fieldOf(spec).read()]));
  return Object.assign(element, { read });
}
