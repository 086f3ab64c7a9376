const chart = JSON.parse(byId("chart").textContent);
const stepsOf = (line) => (line ? line.split(", ") : []);
const hasRoom = matchMedia("(min-width: 861px)").matches; // for panels beside the grid
let chosen = null; // the cell whose hands are listed

// Each step leads back to the decision at which it was taken. Folds round the table go unsaid.
function showLine(line) {
  const steps = stepsOf(line), entered = new Set(), buttons = [];
  steps.forEach((step, at) => {
    const before = steps.slice(0, at).join(", "), { position } = chart.nodes[before];
    if (step === "fold" && !entered.has(position)) return;
    entered.add(position);
    buttons.push(navigation(steps.slice(0, at), `${position} ${step}`, false));
  });
  const caption = (text) => make("span", { className: "faint" }, text);
  const opened = chart.openings.findLast((one) => `${line}, `.startsWith(one && `${one}, `));
  const opening = (one) => navigation(stepsOf(one), chart.nodes[one].position, one === opened);
  byId("openings").replaceChildren(caption("First in"), ...chart.openings.map(opening));
  byId("line").replaceChildren(...(buttons.length ? [caption("Go back to"), ...buttons] : []));
}

function showActions(line, actions) {
  byId("actions").replaceChildren(...actions.map(({ name, label, letter, colour, share }) =>
    actionButton([...stepsOf(line), name], colour, share, make("span", { className: "letter" }, letter), label)));
}

function showHands(decision) {
  const cell = decision.cells[chosen], rows = [];
  byId("invitation").hidden = Boolean(cell);
  if (!cell) return showCell(null);
  const labels = decision.actions.map(({ label }) => label);
  const colours = decision.actions.map(({ colour }) => colour);
  for (const at of chart.classes[chart.names.indexOf(chosen)]) {
    if (!decision.reach[at]) continue;
    const chances = decision.chances.map((row) => row[at] / 100);
    const values = decision.values.map((row) => row[at]);
    // Sampled values are too rough to say which action is best, so none stands out.
    const options = chances.map((chance, action) => option(chance, values[action]?.toFixed(2) ?? "", false));
    const cards = make("span", {}, ...chart.hands[at].split(" ").map((name) => card(name)));
    rows.push([cards, `${decision.reach[at]}%`, mixBar(colours, chances), ...options]);
  }
  showCell(
    chosen,
    make("h2", {}, chosen),
    cellMix(labels, colours, cell.chances.map((chance) => chance / 100)),
    make("p", { className: "faint" }, `Each hand has its chances, with their values in ${chart.unit}. ${decision.error}`),
    table(["hand", "in range", "", ...labels], rows),
  );
}

function cellButton(name, decision) {
  const cell = decision.cells[name], button = make("button", { disabled: !cell });
  button.dataset.cell = name;
  if (cell) {
    const bar = mixBar(decision.actions.map(({ colour }) => colour), cell.chances);
    const chance = ({ label }, at) => `${label} ${cell.chances[at]}%`;
    bar.style.height = `${100 * Math.sqrt(cell.reach)}%`;
    button.title = decision.actions.map(chance).join("\n");
    button.classList.toggle("passive", !cell.texts.length);
    button.onclick = () => {
      chosen = chosen === name && !hasRoom ? null : name; // a second tap makes way for the rules
      showHands(decision);
      revealHands();
    };
    button.append(bar);
  }
  button.append(make("span", {}, name), ...(cell?.texts ?? []).map((text) => make("b", {}, text)));
  return button;
}

function showRules({ rules, otherwise, rulesFit }) {
  const parts = Object.entries(rules).flatMap(([action, rows]) => {
    // A range such as A9s-A5s must not break at its dash.
    const unbroken = (hands) => make("div", {}, ...hands.split(" ").flatMap((one) => [make("span", {}, one), " "]));
    const rule = table([], rows.map(([title, hands]) => [title, unbroken(hands)]));
    rule.tHead.remove();
    return [make("h3", {}, action), rule];
  });
  byId("rules").replaceChildren(
    make("h2", {}, "To remember"),
    ...parts,
    make("p", {}, otherwise),
    make("p", { className: "faint" }, rulesFit),
  );
}

async function show() {
  const asked = location.hash, steps = stepsOf(decodeURIComponent(asked.slice(1)));
  const isKnown = steps.every((_, at) => Object.hasOwn(chart.nodes, steps.slice(0, at).join(", ")));
  const line = isKnown ? steps.join(", ") : "";
  const node = Object.hasOwn(chart.nodes, line) ? chart.nodes[line] : null;
  const decision = node?.decision && (await unpacked(node.decision).json());
  if (location.hash !== asked) return;
  showLine(line);
  byId("status").textContent = node?.status ?? "The page ends here";
  byId("end").replaceChildren();
  showActions(line, decision?.actions ?? []);
  document.querySelector("main").hidden = !decision;
  if (decision) {
    byId("grid").replaceChildren(...chart.names.map((name) => cellButton(name, decision)));
    byId("reading").textContent = decision.key;
    if (!decision.cells[chosen]) chosen = hasRoom ? decision.closest : null;
    showRules(decision);
    showHands(decision);
  } else if (!node || node.flopLine) {
    const command = `${chart.command} --line "${node?.flopLine ?? line}"`;
    const flop = `${command} --flop Ks7h2d | poker-fast pineapple solve -`;
    const words = node ? "To solve a flop" : "Unless a chart leaves it out, this line is shown by";
    byId("end").append(`${words}: `, make("code", { className: "panel" }, node ? flop : command));
  }
  document.body.dataset.line = line;
}

byId("key").open = hasRoom;
addEventListener("hashchange", show);
if (!location.href.includes("#")) history.replaceState(null, "", `#${chart.start}`);
show();
