"""``python -m docs.make_figures RUN.json`` writes a benchmark run into performance.md."""

import json
import re
import sys
from operator import itemgetter
from pathlib import Path

import matplotlib.pyplot as plt

from benchmarks.report import duration, table, times

PAGE = Path(__file__).with_name("performance.md")
CHART = PAGE.with_suffix(".svg")

PEERS = "OMPEval|OpenSpiel|PokerKit|pkrbot|pokerfast|NumPy|SystemRandom"

# Each table's rows, in order, as patterns for "the benchmark's name / what it was timed beside".
BESIDE_PEERS = (
    "evaluate_many, (avx512|avx2|portable) /",
    "evaluate, a list",
    "deal_many|Deck",
    "exact equity, (heads-up|six-way|three ranges|two hands on the turn)",
    "sampled equity, ((heads-up|six-way), ranges|the worst of)",
    "(hold'em|Crazy Pineapple), six seats calling down|hold'em, copy",
    "steps of rl.vector, .* Pineapple",
    "replay of",
)
OUR_OWN = (
    "import and",
    "evaluate_masks, avx512|parse_many",
    "Caribbean (analyze|advise|settle_many)",
    "Pineapple settle_many|OFC scoring|discards on",
    r"Fantasyland, (\d+ cards|.*, 14 cards) / time allowed|Fantasyland, .*worst deal",
    r"OFC advice, (\w+ street, heads-up|opening street, (three|.*, heads-up))",
    "solve.* / time allowed",
    "preflop",
    "expert, a decision",
    "simulate, .* / a hand of OMPEval",
    "steps of rl.vector, (Caribbean|heads-up OFC)",
    "review.* / time allowed",
    "study, a click",
    "first screen, lobby",
)
SCALING = (
    "evaluate_many, (int64.* / rows.max|.* / contiguous rows)",
    ".*two threads / one thread",
    ".*ten times|GAMELOGS",
    "durable actions, (200|each)",
    ".* / basic",
    "review of a hand, statistics alone",
)


def chosen(findings, patterns):
    """Return one finding for each piece of work that matches: the one with its strongest peer."""
    found = {}
    for pattern in patterns:
        rows = [f for f in findings if re.match(pattern, f"{f['name']} / {f['peer']}")]
        if not rows:
            print(f"no benchmark of this run matches {pattern!r}", file=sys.stderr)
        for row in rows:
            found[row["name"]] = min(row, found.get(row["name"], row), key=itemgetter("ratio"))
    return list(found.values())


def beside_peers(findings):
    """Return the chosen rows, and then every other case in which a peer wins."""
    shown = chosen(findings, BESIDE_PEERS)
    lost = [f for f in findings if re.match(PEERS, f["peer"]) and f["ratio"] < 1]
    return shown + [f for f in lost if f not in shown]


def compared(findings, other):
    rows = [(f["name"], duration(f["seconds"]), f["peer"], times(f["ratio"])) for f in findings]
    return table(("work", "ours", other, "our speed"), rows)


def draw(findings):
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    figure, axes = plt.subplots(figsize=(9.5, 0.26 * len(findings) + 0.8), layout="constrained")
    bars = axes.barh(
        [f"{f['name']} ({f['peer']})" for f in findings],
        [f["ratio"] - 1 for f in findings],
        left=1,
        color=["#1b7a57" if f["ratio"] >= 1 else "#b5482f" for f in findings],
    )
    axes.bar_label(bars, [times(f["ratio"]) for f in findings], padding=3)
    axes.set(xscale="log", xlabel="times as fast as the peer in brackets")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(x=0.14, y=0.01)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(CHART, metadata={"Date": None, "Creator": None})


def main():
    run = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    findings = [benchmark["extra_info"] for benchmark in run["benchmarks"]]
    peers, own = beside_peers(findings), chosen(findings, OUR_OWN)
    tables = iter(
        [
            compared(peers, "peer"),
            table(("work", "time"), [(f["name"], duration(f["seconds"])) for f in own]),
            compared(chosen(findings, SCALING), "beside"),
        ]
    )
    page = re.sub(r"(?m)(?:^\|.*\n)+", lambda _: next(tables) + "\n", PAGE.read_text("utf-8"))
    PAGE.write_text(page, encoding="utf-8")
    draw(peers)


if __name__ == "__main__":
    main()
