"""``python -m docs.make_figures RUN.json`` writes a benchmark run into performance.md."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

from benchmarks.report import ratios, times

PAGE = Path(__file__).with_name("performance.md")
CHART = PAGE.with_suffix(".svg")
PEERS = ("OMPEval", "pkrbot", "NumPy", "SystemRandom", "pokerfast", "PokerKit")
# Others are whole games, which stand beside OMPEval's bare evaluations only for scale.
SAME_WORK = re.compile("evaluate|deal|Deck|exact equity|sampled equity|Crazy Pineapple|replay")


def draw(findings: list[dict[str, Any]]) -> None:
    shown = [f for f in findings if f["peer"].startswith(PEERS) and SAME_WORK.match(f["name"])]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    figure, axes = plt.subplots(figsize=(8.5, 0.26 * len(shown) + 0.8), layout="constrained")
    bars = axes.barh(
        [f"{f['name']} ({f['peer']})" for f in shown],
        [f["ratio"] - 1 for f in shown],
        left=1,
        color="#1b7a57",
    )
    axes.bar_label(bars, [times(f["ratio"]) for f in shown], padding=3)
    axes.set(xscale="log", xlabel="times as fast as the peer in brackets, on one core")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(x=0.08, y=0.01)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(CHART, metadata={"Date": None, "Creator": None})


def main() -> None:
    run = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    findings = [benchmark["extra_info"] for benchmark in run["benchmarks"]]
    findings.sort(key=lambda finding: not SAME_WORK.match(finding["name"]))
    page = PAGE.read_text(encoding="utf-8")
    first_table = re.compile(r"(?:^\|.*\n)+", re.M)
    PAGE.write_text(first_table.sub(ratios(findings) + "\n", page, count=1), encoding="utf-8")
    draw(findings)


if __name__ == "__main__":
    main()
