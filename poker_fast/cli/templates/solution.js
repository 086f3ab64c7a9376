const tree = JSON.parse(document.getElementById("tree").textContent);
const RANKS = "AKQJT98765432";
const SEATS = ["First to act", "Last to act"];
const RARE = 0.005; // of the likeliest holding: any less likely is not shown
const rounded = (value) => value.toFixed(tree.scale === 1 ? 1 : 2).replace(/^-(?=[0.]+$)/, "");
const chips = (value) => (Number.isNaN(value) ? "" : rounded(value));
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const isCard = (step) => /^[2-9TJQKA][cdhs]$/.test(step);
const place = (name) => 4 * RANKS.indexOf(name[0]) + "shdc".indexOf(name[1]);
let chosen = null; // the cell whose combinations are shown

// Amounts come as whole parts, of which a chip has `scale`, and may be too large for a number.
function amount(parts) {
  const scale = BigInt(tree.scale), rest = parts % scale;
  const fraction = rest ? `.${String(rest).padStart(2, "0")}`.replace(/0$/, "") : "";
  return (parts / scale).toLocaleString("en") + fraction;
}

function cellOf(high, low) {
  return high[0] + low[0] + (high[0] === low[0] ? "" : high[1] === low[1] ? "s" : "o");
}

// A decision's numbers are rows by holding: weight, equity, each chance, each value, and for a
// discard the chance that it is made.
async function holdingsAt(node) {
  const numbers = new Int16Array(await unpacked(node.numbers).arrayBuffer());
  const names = tree.holdings[node.seat], count = node.actions.length;
  return names.map((name, at) => {
    const number = (row) => {
      const stored = numbers[row * names.length + at];
      return stored === tree.unknown ? NaN : stored / tree.unit;
    };
    const cards = name.replace("/", "").match(/../g);
    return {
      cards,
      hand: [...cards].sort((a, b) => place(a) - place(b)),
      cell: cellOf(...cards),
      weight: number(0),
      equity: number(1),
      chances: node.actions.map((_, action) => number(2 + action)),
      values: node.actions.map((_, action) => node.largest * number(2 + count + action)),
      share: number(2 + 2 * count),
    };
  }).reverse();
}

function mixOf(node, holdings) {
  const weight = sum(holdings, (one) => one.weight) || 1;
  return node.actions.map((_, action) => sum(holdings, (one) => one.weight * one.chances[action]) / weight);
}

function valued(chance, value, values, ...before) {
  const isBest = value === Math.max(...values.filter((other) => !Number.isNaN(other)));
  return option(chance, chips(value), isBest, ...before);
}

function bettingTable(node, held) {
  const rows = held.map((one) => [
    make("span", {}, ...one.cards.map((name, at) => card(name, at === 2))),
    one.weight.toFixed(2),
    percent(one.equity),
    mixBar(node.colours, one.chances),
    ...one.chances.map((chance, action) => valued(chance, one.values[action], one.values)),
  ]);
  return table(["hand", "weight", "equity", "", ...node.actions], rows);
}

function discardTable(held, all) {
  const hands = new Map(held.map((one) => [one.hand.join(""), []]));
  for (const one of all) hands.get(one.hand.join(""))?.push(one);
  const rows = [...hands.values()].map((choices) => {
    const valueOf = (one) => one.values[one.hand.indexOf(one.cards[2])];
    choices.sort((a, b) => b.share - a.share || valueOf(b) - valueOf(a));
    const options = choices.map((one) => valued(one.share, valueOf(one), choices.map(valueOf), card(one.cards[2])));
    return [make("span", {}, ...choices[0].hand.map((name) => card(name))), ...options];
  });
  return table(["hand", "best discard", "second", "third"], rows);
}

function showHands(node, held, all) {
  const discarding = node.kind === "discard";
  showCell(
    chosen,
    make("h2", {}, discarding ? `Hands that keep ${chosen}` : chosen),
    cellMix(node.actions, node.colours, mixOf(node, held)),
    make("p", { className: "faint" }, "Each hand has its chances, with their values in chips."),
    discarding ? discardTable(held, all) : bettingTable(node, held),
  );
}

function showDecision(node, steps, all) {
  const discarding = node.kind === "discard";
  const held = all.filter((one) => one.weight >= RARE);
  const cells = new Map();
  for (const one of held) (cells.get(one.cell) ?? cells.set(one.cell, []).get(one.cell)).push(one);
  const weightOf = (name) => sum(cells.get(name), (one) => one.weight);
  const fullness = (name) => weightOf(name) / (name.length === 2 ? 6 : name[2] === "s" ? 4 : 12);
  const fullest = Math.max(...[...cells.keys()].map(fullness));
  if (!cells.has(chosen)) chosen = [...cells.keys()].sort((a, b) => weightOf(b) - weightOf(a))[0];

  const due = discarding ? "the discard" : node.three ? "betting, before the discard" : "betting";
  byId("status").textContent = held.length ? `${SEATS[node.seat]}: ${due}` : "Play never comes here";
  byId("actions").replaceChildren(...mixOf(node, all.filter((one) => one.weight > 0)).map((share, at) => {
    const action = node.actions[at], sizes = node.sizes[action];
    const label = sizes ? `${action} (${sizes.join(", ")})` : action;
    return actionButton([...steps, discarding ? "discard" : action], node.colours[at], share, label);
  }));
  for (let row = 0; row < 13; row++) {
    for (let column = 0; column < 13; column++) {
      const name = RANKS[Math.min(row, column)] + RANKS[Math.max(row, column)] + (row < column ? "s" : row > column ? "o" : "");
      const button = make("button", { disabled: !cells.has(name) });
      button.dataset.cell = name;
      button.onclick = () => {
        chosen = name;
        showHands(node, cells.get(name), all);
        revealHands();
      };
      if (cells.has(name)) {
        const mix = mixOf(node, cells.get(name)), bar = mixBar(node.colours, mix);
        bar.style.height = `${100 * Math.sqrt(fullness(name) / fullest)}%`;
        button.title = node.actions.map((action, at) => `${action} ${percent(mix[at])}`).join("\n");
        button.append(bar);
      }
      button.append(make("span", {}, name));
      byId("grid").append(button);
    }
  }
  if (held.length) showHands(node, cells.get(chosen), all);
}

function showDeck(steps, board) {
  const deck = Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const next = deck.find((name) => !board.includes(name));
  if (Object.hasOwn(tree.nodes, [...steps, next].join(", "))) {
    byId("status").textContent = `Deal the ${board.length === 3 ? "turn" : "river"}`;
    byId("deck").append(...deck.map((name) => (board.includes(name) ? make("span", {}) : link([...steps, name], card(name)))));
  } else if (tree.nodes[steps.join(", ")].spent[0] === tree.stack) {
    byId("status").textContent = "Both are all-in";
  } else {
    const line = [...tree.start, ...steps, next].join(", ");
    byId("status").textContent = `The page ends here. For one that goes on, add --line '${line}', with any card.`;
  }
}

async function show() {
  const asked = location.hash, typed = decodeURIComponent(asked.slice(1));
  const line = Object.hasOwn(tree.nodes, typed) ? typed : "";
  const node = tree.nodes[line], steps = line ? line.split(", ") : [];
  const holdings = node.numbers && (await holdingsAt(node));
  if (location.hash !== asked) return;
  const board = [...tree.board, ...steps.filter(isCard)], spent = node.spent.map(BigInt);
  for (const id of ["actions", "deck", "grid"]) byId(id).replaceChildren();
  showCell(null);
  byId("board").replaceChildren(...board.map((name) => card(name)));
  byId("pot").textContent = amount(BigInt(tree.pot) + spent[0] + spent[1]);
  byId("stacks").textContent = spent.map((put) => amount(BigInt(tree.stack) - put)).join(" / ");
  byId("line").replaceChildren(
    navigation([], tree.start.join(", ") || "start", !steps.length),
    ...steps.map((step, at) =>
      navigation(steps.slice(0, at + 1), isCard(step) ? card(step) : step, at === steps.length - 1)),
  );
  if (holdings) showDecision(node, steps, holdings);
  else if (node.kind === "deal") showDeck(steps, board);
  else byId("status").textContent = node.kind === "fold" ? "The hand is over" : "Showdown";
  document.body.dataset.line = line;
}

addEventListener("hashchange", show);
show();
