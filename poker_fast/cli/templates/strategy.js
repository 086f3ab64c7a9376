// What the solver's page and the preflop page share. It goes with strategy.css.
const HANDS_IN_SIGHT = 220; // the pixels of a cell's hands that a tap brings on the screen

function navigation(steps, label, isCurrent) {
  const button = link(steps, label);
  button.setAttribute("aria-current", String(isCurrent));
  return button;
}

function actionButton(steps, colour, share, ...label) {
  const button = link(steps, make("span", {}, ...label), make("b", {}, percent(share)));
  button.style.background = colour;
  return button;
}

// A chance with its value, which stands out if it is the best.
function option(chance, value, isBest, ...before) {
  const worth = make("span", { className: isBest ? "value best" : "value" }, value);
  return make("span", {}, ...before, ` ${Math.round(100 * chance)}% `, worth);
}

// The chance of each action for a whole cell.
function cellMix(actions, colours, chances) {
  const part = (action, at) =>
    make("span", { style: `background:${colours[at]}` }, `${action}: ${Math.round(100 * chances[at])}%`);
  return make("p", { className: "cell-mix" }, ...actions.map(part));
}

// Gives the table of hands the first of its forms that shows every figure.
function fitHands() {
  const panel = document.querySelector(".hands"), hands = panel.querySelector("table");
  delete panel.dataset.form;
  for (const form of ["stacked", "wrapped"]) {
    if (!hands || hands.offsetWidth <= panel.firstElementChild.offsetWidth) return;
    panel.dataset.form = form;
  }
}

// Fills the panel of hands, and marks their cell in the grid. Without a cell the panel is hidden.
function showCell(name, ...parts) {
  const panel = document.querySelector(".hands");
  panel.hidden = !name;
  panel.replaceChildren(...parts);
  const heads = panel.querySelectorAll("th");
  for (const entry of panel.querySelectorAll("td")) entry.dataset.head = heads[entry.cellIndex].textContent;
  fitHands();
  for (const button of byId("grid").children) {
    button.setAttribute("aria-pressed", String(button.dataset.cell === name));
  }
}

// Scrolls no further than it must, so that the grid stays within reach.
function revealHands() {
  const { top, height } = document.querySelector(".hands").getBoundingClientRect();
  if (height) scrollBy(0, Math.max(top + Math.min(height, HANDS_IN_SIGHT) - innerHeight, 0));
}

addEventListener("resize", fitHands);
