"use strict";
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const byId = (id) => document.getElementById(id);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function card(name, dead = false) {
  const className = `card ${name[1]}${dead ? " dead" : ""}`;
  return make("span", { className }, name[0] + SUITS[name[1]]);
}

function link(steps, ...children) {
  return make("button", { onclick: () => (location.hash = steps.join(", ")) }, ...children);
}

function mixBar(colours, shares) {
  const part = (colour, at) => make("i", { style: `flex:${shares[at]};background:${colour}` });
  return make("div", { className: "mix" }, ...colours.map(part));
}

function table(heads, rows) {
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const body = make("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return make("table", {}, make("thead", {}, row("th", heads)), body);
}

// Returns a Response of the bytes that `packed` in pages.py was given.
function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}
