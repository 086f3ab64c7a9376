// Builds elements. Every string becomes a text node, so users' text is never parsed as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | (Child | Child[])[]} Children */
/**
 * Attributes by their HTML names. `onclick` and the like are listeners, `style` maps CSS
 * properties to values, and `class` may be a list whose false entries are dropped. An attribute
 * that is false, null or undefined is left out, except that `aria-` ones keep a false.
 * @typedef {Record<string, any>} Attributes
 */

const SVG = "http://www.w3.org/2000/svg";
const FOCUSABLE = "button, a[href], input, select, textarea, summary, [tabindex]";

/**
 * @param {Children[]} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children
    .flat(2)
    .flatMap((child) => (child === 0 || child ? [child instanceof Node ? child : `${child}`] : []));
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value === false) continue;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name === "style") {
      for (const key of Object.keys(value)) element.style.setProperty(key, String(value[key]));
    } else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * Returns a new HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Children} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * Returns a new SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  setAttributes(element, attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * Returns a user's text, isolated so that its direction cannot reorder the text around it.
 * @param {string} text
 */
export function bdi(text) {
  return h("bdi", {}, text);
}

/**
 * Replaces an element's children. If the focus was among them, it goes to the new element with
 * the same `data-key`, or else to the control in the same position.
 * @param {Element} parent
 * @param {...Children} children
 */
export function redraw(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && focused !== parent && parent.contains(focused);
  const position = hadFocus ? [...parent.querySelectorAll(FOCUSABLE)].indexOf(focused) : -1;
  parent.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const key = focused.dataset.key;
  const heir = parent.contains(focused)
    ? focused
    : key === undefined
      ? parent.querySelectorAll(FOCUSABLE)[position]
      : parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws an element only if `data` differs from what it was last drawn from, so that a push
 * about something else cannot take a button away from under a finger.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => Children} draw
 */
export function redrawIfChanged(parent, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(parent) === text) return;
  drawnFrom.set(parent, text);
  redraw(parent, draw());
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  const region = document.getElementById("announcements");
  const line = h("p", {}, text);
  region?.append(line);
  setTimeout(() => line.remove(), 10_000);
}

/** @type {Map<string, Promise<void>>} */
const styleSheets = new Map();

/**
 * Loads a style sheet once, and resolves when it applies.
 * @param {URL} url
 */
export function loadStyles(url) {
  let loading = styleSheets.get(url.href);
  if (!loading) {
    loading = new Promise((resolve, reject) => {
      const fail = () => {
        styleSheets.delete(url.href);
        reject(new Error("A part of the page could not be loaded."));
      };
      const onload = () => resolve();
      document.head.append(h("link", { rel: "stylesheet", href: url, onload, onerror: fail }));
    });
    styleSheets.set(url.href, loading);
  }
  return loading;
}
