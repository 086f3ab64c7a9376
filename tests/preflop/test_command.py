"""``poker-fast pineapple preflop``, and its page in a browser."""

import csv
import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from poker_fast import pineapple
from poker_fast.cli.commands import _preflop_page
from poker_fast.pineapple.preflop.display import lines
from tests.web.browser import SIZES

PUSH = "--discard none --stacks 10 --raises all-in --workers 1"


@pytest.fixture
def preflop(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda flags="", *more: cli("pineapple", "preflop", *flags.split(), *more)


def data(run):
    assert (run.status, run.err) == (0, "")
    return json.loads(run.out)


def test_with_no_arguments_it_says_what_each_seat_opens(preflop):
    out, chart = preflop().out, pineapple.chart(6, 100)
    for folds, position in enumerate(["UTG", "HJ", "CO", "BTN", "SB"]):
        plays = 1 - chart.node(["fold"] * folds).frequencies["fold"]
        assert f"\n{position} plays {plays:.0%} of hands. These rules match " in out
    assert "It is approximate" in out and max(map(len, out.splitlines())) <= 80


def test_the_grid_of_a_line(preflop):
    out = preflop("--position BB --line", "BTN raise").out
    rows = {
        line[0]: line.replace("~", " ").split()[1:] for line in out.splitlines() if line[1:2] == " "
    }
    assert "After BTN raise" in out and "BB to act" in out and "Otherwise fold" in out
    assert rows["A"][0][0] in "rp" and rows["3"][:10].count(".") > 5 and len(rows["2"]) == 1


def test_a_cell_that_mixes_has_a_tilde(preflop):
    cells = data(preflop("--stack 20 --json"))["grid"]["cells"]
    unsure = [cell for cell in cells if cell["agreement"] < 0.7]
    assert unsure and preflop("--stack 20").out.count("~") == len(unsure) + 1  # one is in the key
    for cell in cells:
        if len(cell["bands"]) == 1 and cell["bands"][0]["least"] is None:
            assert cell["agreement"] == pytest.approx(cell["chances"][cell["bands"][0]["action"]])


def test_one_hand_in_each_format(preflop):
    chart, flags = pineapple.chart(2, 50), "--stack 50 --line raise --hand AhKd7d"
    line = next(line for line in chart.lines() if line.startswith("raise"))
    chances, values = chart.strategy(line, "AhKd7d"), chart.action_values(line, "AhKd7d")
    out = preflop(flags).out
    assert "Kd 7d Ah (K7s, third card A)" in out
    assert f"{chances['call']:.0%} {values['call']:+.2f}" in " ".join(out.split())
    assert data(preflop(flags, "--json"))["node"]["strategy"] == {"AxKy7y": chances}
    rows = list(csv.DictReader(preflop(flags, "--csv").out.splitlines()))
    assert {row["action"]: float(row["chance"]) for row in rows} == chances
    assert {(row["position"], row["cell"], row["third"]) for row in rows} == {("BB", "K7s", "A")}


def test_it_solves_holdem_and_saves_and_loads(preflop):
    out = preflop(PUSH, "--save", "push.zip").out
    assert "all-in" in out and "pairs              22+" in out and "counted exactly" in out
    found = data(preflop("--load push.zip --line all-in --json"))
    assert found["ev"] == pytest.approx([0.0454, -0.0454], abs=3e-4)
    assert found["node"]["frequencies"]["call"] == pytest.approx(0.374, abs=0.01)
    assert found["summary"]["fit"]["agreement"] > 0.98 and len(found["grid"]["cells"]) == 169
    more = data(preflop("--load push.zip --iterations 3 --target 0 --json --save push.zip"))
    assert more["iterations"] == found["iterations"] + 3


def test_ctrl_c_shows_what_there_is(preflop, monkeypatch):
    @contextmanager
    def impatient(label):
        def progress(done, total):
            if done == 2:
                raise KeyboardInterrupt

        yield progress

    monkeypatch.setattr("poker_fast.cli.commands._preflop.progress_bar", impatient)
    out = " ".join(preflop(PUSH).out.split())
    assert "2 iterations, when it was stopped" in out and "missed its target" in out


FILE = """
Players = 3
stack = "1,000/1500/800"
raises = ["2.5x,all-in", "all-in"]
limps = "Small Blind"
postflop = "Checked"
payouts = [65, 35]
[rules]
blinds = "50/100"
ante = 10
discard = "none"
"""


def test_a_file_means_what_the_flags_do(preflop, monkeypatch):
    def stop(spot, **options):
        spots.append(spot)
        raise KeyboardInterrupt

    spots = []
    monkeypatch.setattr(pineapple, "solve", stop)
    Path("spot.toml").write_text(FILE)
    preflop("spot.toml")
    preflop(
        "--stacks 1000/1500/800 --raises 2.5x,all-in --raises all-in --limps small-blind "
        "--postflop checked --prizes 65/35 --blinds 50/100 --set ante=10 --discard none"
    )
    preflop("spot.toml --stacks 900 --limps no")
    preflop("--stack 12.5 --seats 3 --solve")
    wanted = pineapple.Preflop(
        rules=pineapple.Rules(small_blind=50, big_blind=100, ante=10, discard=None),
        stacks=[1000, 1500, 800],
        raises=["2.5x,all-in", "all-in"],
        limps="small-blind",
        postflop="checked",
        prizes=[65, 35],
        blinds=(50, 100),
    )
    assert spots[:2] == [wanted, wanted]
    assert (spots[2].stacks, spots[2].limps) == ((900,) * 3, False)
    assert (spots[3].stacks, spots[3].blinds) == ((12.5,) * 3, (0.5, 1))


def test_a_line_goes_on_into_a_flop(preflop):
    line, chart = "BTN raise, BB raise, BTN call", pineapple.chart(2, 100)
    found = pineapple.Spot.from_toml(preflop("--seats 2 --flop Ks7h2d --line", line).out)
    node = chart.node(lines.follow(chart.spot, line).line)
    assert (found.pot, found.stack, found.blinds) == (node.pot, node.stacks[0], (0.5, 1))
    for seat, text in enumerate(found.ranges):
        weights = {term.split(":")[0]: float(term.split(":")[1]) for term in text.split(", ")}
        most = max(node.ranges[seat].values())
        for name in chart.classes.names:
            assert abs(weights.get(name, 0) - node.ranges[seat].get(name, 0) / most) < 0.002


def test_a_flop_keeps_the_rules(preflop):
    table = "--betting fixed-limit:2/4 --blinds 1/2 --set rake=5 --discard none --stacks 20"
    run = preflop(f"{table} --postflop checked --iterations 8 --line limp --flop Ks7h2d")
    rules = pineapple.Rules(
        betting=pineapple.FixedLimit(2, 4), rake=pineapple.Rake(percent=5), discard=None
    )
    assert pineapple.Spot.from_toml(run.out).rules == rules


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--stack 35", "add --solve"),
        ("--seats 6 --stack 20", "add --solve"),
        ("--raises all-in", "give the stacks"),
        ("--stacks 20/30 --seats 3 --solve", "3 seats, but 2 stacks"),
        ("--stacks 1,500 --solve", "one number or several"),
        ("--stacks 20 --limps sometimes", "limps must be"),
        ("--stacks 20 --set high_low=yes", "high_low"),
        ("--position MP", "the positions are SB, BB, UTG"),
        ("--position BB", "BB has no decision"),
        ("--line fold --flop Ks7h2d", "BB takes the pot"),
        ("--line raise --flop Ks7h2d --json", "no --json"),
        ("--stack 20 --line fold --csv", "nobody is to act"),
        ("--load x --stack 20", "nothing can change"),
        ("notes.txt", "there is no setting 'board'"),
        # These are found before a solve that would take an hour.
        ("--seats 6 --stack 40 --solve --line check", "not among fold"),
        ("--seats 6 --stack 40 --solve --hand AhKh", "3 cards"),
        ("--seats 6 --stack 40 --solve --html notes.txt", "name another file"),
        ("--seats 6 --stack 40 --solve --save notes.txt", "name another file"),
        ("--seats 6 --stack 40 --solve --save a --html a", "written twice"),
    ],
)
def test_refusals(preflop, flags, cause):
    Path("notes.txt").write_text('board = "Ks7h2d"')
    assert preflop(flags).refused(cause)


@pytest.mark.lengthy
def test_walking_the_page_on_a_phone(preflop, browser, monkeypatch):
    monkeypatch.setattr(_preflop_page, "MOST_DECISIONS", 1)
    for _ in range(2):  # a page may replace another
        assert preflop("--html chart.html --position BB --line", "BTN raise").status == 0
    width, height = SIZES["phone"]
    page, faults = browser.new_page(viewport={"width": width, "height": height}), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith("http") and faults.append(request))
    page.goto(Path("chart.html").resolve().as_uri())

    def go(selector, status):
        page.click(selector)
        page.wait_for_selector(f"#status:has-text('{status}')")

    page.wait_for_selector("#status:has-text('BB to act')")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert "It is approximate" in page.inner_text("header")
    go("#actions button:has-text('call')", "BB and BTN see the flop")
    assert '--line "BTN raise' in page.inner_text("#end")
    go("#openings button:has-text('UTG')", "UTG to act")
    page.click("[data-cell=K7s]")
    chance = pineapple.chart(6, 100).strategy("", "AhKd7d")["fold"]
    assert page.inner_text("#hands tbody tr").split()[:3] == ["K♥7♥A♠", "100%", f"{chance:.0%}"]
    assert page.inner_text("[data-cell=AA]").split() == ["AA", "r"]
    assert "pairs" in page.inner_text("#rules")
    go("#actions button:has-text('raise')", "The page ends here")
    assert faults == []
