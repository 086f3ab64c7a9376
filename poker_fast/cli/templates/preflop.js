const chart = JSON.parse(byId("chart").textContent);
const stepsOf = (line) => (line ? line.split(", ") : []);
let chosen = null; // the cell whose hands are listed

function navigation(line, label, isCurrent) {
  const button = link(stepsOf(line), label);
  button.setAttribute("aria-current", String(isCurrent));
  return button;
}

// Each step leads back to the decision at which it was taken. Folds round the table go unsaid.
function showLine(line) {
  const steps = stepsOf(line), entered = new Set(), buttons = [];
  steps.forEach((step, at) => {
    const before = steps.slice(0, at).join(", "), { position } = chart.nodes[before];
    if (step === "fold" && !entered.has(position)) return;
    entered.add(position);
    buttons.push(navigation(before, `${position} ${step}`, false));
  });
  const caption = (text) => make("span", { className: "faint" }, text);
  const opening = (one) => navigation(one, chart.nodes[one].position, one === line);
  byId("openings").replaceChildren(caption("First in"), ...chart.openings.map(opening));
  byId("line").replaceChildren(...(buttons.length ? [caption("After"), ...buttons] : []));
}

function showActions(line, actions) {
  byId("actions").replaceChildren(...actions.map(({ name, label, letter, colour, share }) => {
    const parts = [make("kbd", {}, letter), label, make("b", {}, percent(share))];
    const button = link([...stepsOf(line), name], ...parts);
    button.style.background = colour;
    return button;
  }));
}

function showHands(decision) {
  const cell = decision.cells[chosen], rows = [];
  for (const at of chart.classes[chart.names.indexOf(chosen)] ?? []) {
    if (!decision.reach[at]) continue;
    const option = (_, action) => make(
      "span",
      {},
      `${decision.chances[action][at]}% `,
      make("span", { className: "faint" }, decision.values[action][at]?.toFixed(2) ?? ""),
    );
    const cards = make("span", {}, ...chart.hands[at].split(" ").map((name) => card(name)));
    rows.push([cards, `${decision.reach[at]}%`, ...decision.actions.map(option)]);
  }
  byId("hands").hidden = !cell;
  byId("hands").replaceChildren(
    make("h2", {}, chosen, make("span", { className: "faint" }, " · each chance, and its value")),
    make("p", { className: "faint" }, decision.error),
    table(["hand", "in range", ...decision.actions.map(({ label }) => label)], rows),
  );
  for (const button of byId("grid").children) {
    button.setAttribute("aria-pressed", String(button.dataset.cell === chosen));
  }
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
      chosen = name;
      showHands(decision);
      const isOutOfSight = byId("hands").getBoundingClientRect().top > innerHeight;
      if (isOutOfSight) byId("hands").scrollIntoView();
    };
    button.append(bar);
  }
  button.append(make("span", {}, name), ...(cell?.texts ?? []).map((text) => make("b", {}, text)));
  return button;
}

function showRules({ rules, otherwise, rulesFit }) {
  const parts = Object.entries(rules).flatMap(([action, rows]) => {
    const rule = table([], rows);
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
    byId("key").textContent = decision.key;
    if (!decision.cells[chosen]) chosen = decision.closest;
    showRules(decision);
    showHands(decision);
  } else if (!node || node.flopLine) {
    const command = `${chart.command} --line "${node?.flopLine ?? line}"`;
    const flop = `${command} --flop Ks7h2d | poker-fast pineapple solve -`;
    const words = node ? "To solve a flop" : "Unless a chart leaves it out, this line is shown by";
    byId("end").append(`${words}: `, make("code", {}, node ? flop : command));
  }
  document.body.dataset.line = line;
}

addEventListener("hashchange", show);
if (!location.href.includes("#")) history.replaceState(null, "", `#${chart.start}`);
show();
