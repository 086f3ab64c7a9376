"""``poker-fast pineapple solve``, and its page in a browser."""

import csv
import json
import re
from contextlib import contextmanager

import pytest

from poker_fast import pineapple
from poker_fast.cli.commands import _solve_page
from tests.solver.spots import EIGHT_HANDS, polarised, small, three_cards
from tests.solver.test_spots import FILE

SOLVE = "pineapple", "solve", "--workers", "1"
RIVER = [
    "--board",
    "2c2d7h8sJs",
    "--first",
    "AA,43s,53s,54s",
    "--last",
    "KK",
    "--pot",
    "1,000",
    "--stack",
    "5000",
]
POLARISED = *SOLVE, *RIVER, "--bets", "first=100%", "--discard", "none", "--target", "0.02%"


@pytest.fixture(autouse=True)
def spot_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spot.toml").write_text(FILE)


def test_the_grid(cli):
    lines = cli(*POLARISED).out.splitlines()
    assert float(lines[1].split()[3]) == pytest.approx(500, abs=0.2)
    assert re.fullmatch(r" b +(49\.[5-9]|50\.[0-5])%  bet 1000", lines[6])
    rows = {line[0]: line[1:].split() for line in lines[9:22]}
    assert rows["A"] == ["b:100"] + ["."] * 12
    assert {*rows["5"][10:12]} <= {"x:74", "x:75", "x:76"} and rows["4"][9] == "."
    assert max(map(len, lines)) <= 80


def test_json_has_the_solution_and_the_node(cli):
    data = json.loads(cli(*SOLVE, "spot.toml", "--line", "check", "--json").out)
    solution = pineapple.solve(small())
    assert (tuple(data["ev"]), data["exploitability"]) == (solution.ev, solution.exploitability)
    assert data["node"]["strategy"] == solution.node("check").strategy
    assert pineapple.Spot.from_dict(data["spot"]) == small()


def test_csv_has_a_row_for_each_hand_and_action(cli):
    rows = list(csv.DictReader(cli(*POLARISED, "--line", "bet 1000", "--csv").out.splitlines()))
    assert len(rows) == 6 * 2
    calls = [float(row["chance"]) for row in rows if row["action"] == "call"]
    assert sum(calls) / 6 == pytest.approx(0.5, abs=0.005)


def test_flags_change_the_file(cli):
    flags = [
        "--pot",
        "50",
        "--last",
        "QQ",
        "--bets",
        "last.turn=10%,20%;river=all-in",
        "--raises",
        "none",
        "--set",
        "rake=5",
    ]
    spot = json.loads(cli(*SOLVE, "spot.toml", *flags, "--iterations", 0, "--json").out)["spot"]
    assert (spot["pot"], spot["ranges"], spot["rules"]["rake"]["percent"]) == (
        50,
        ["AA,88:0.5,JTs,A3s", "QQ"],
        5,
    )
    assert spot["bets"]["last"] == {"flop": "60%", "turn": "10%,20%", "river": "all-in"}
    assert (spot["bets"]["first"]["turn"], spot["raises"]["first"]) == ("60%", {})


def test_several_boards_are_saved_and_go_on(cli):
    boards = ["--board", "Qs8h3h7s", "--board", "2c2d9sTs"]
    lines = cli(*SOLVE, "spot.toml", *boards, "--iterations", 2, "--save", "{board}.zip").out
    assert [line.split()[0] for line in lines.splitlines()[:3]] == ["board", "Qs8h3h7s", "2c2d9sTs"]
    data = json.loads(cli(*SOLVE, "--load", "Qs8h3h7s.zip", "--iterations", 3, "--json").out)
    assert tuple(data["ev"]) == pineapple.solve(small(), iterations=5).ev


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--first and --last"),
        (RIVER[2:], "give the board"),
        (["spot.toml", "--pot", "lots"], "pot must be a number"),
        (["spot.toml", "--target", "0.5"], "write 0.5%"),
        (["spot.toml", "--memory", "0.1MB"], "0.1 MB is allowed"),
        (["spot.toml", "--exact", "maybe"], "yes, no or auto"),
        (["spot.toml", "--bets", "flip=50%"], "not by 'flip'"),
        (["spot.toml", "--line", "bet 5"], "not among check, bet 61"),
        (["spot.toml", "--set", "high_low=yes"], "does not support high_low"),
        (["spot.toml", "--html", "nowhere/page.html"], "folder that does not exist"),
        (["spot.toml", "--board", "2c3c4c", "--board", "2c3c5c", "--save", "x"], "written twice"),
        (["spot.toml", "--load", "spot.toml"], "nothing can change"),
        (["--load", "spot.toml"], "not a saved solution"),
        (["missing.toml"], "missing.toml"),
    ],
)
def test_refusals(cli, flags, cause):
    assert cli(*SOLVE, *flags).refused(cause)


@contextmanager
def opened(browser, path, solution, line=""):
    _solve_page.write_solution_page(path, solution, solution.spot.new_game().root.follow(line))
    page, faults, requests = browser.new_page(), [], []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.wait_for_selector("body[data-line]")
    yield page
    assert (faults, [url for url in requests if not url.startswith("blob:")]) == (
        [],
        [path.as_uri()],
    )


def go(page, selector, line):
    page.click(selector)
    page.wait_for_selector(f'body[data-line="{line}"]')


@pytest.mark.unsanitized
def test_walking_the_page(browser, tmp_path):
    solution = pineapple.solve(small(raises=None))
    with opened(browser, tmp_path / "page.html", solution) as page:
        assert page.locator("#grid button").count() == 169
        assert page.locator("#grid button:enabled").all_inner_texts() == ["AA", "A3s", "JTs", "88"]
        go(page, "#actions >> text=bet 61", "bet 61")
        go(page, "#actions >> text=call", "bet 61, call")
        assert page.locator("#deck button").count() == 48
        go(page, "#deck >> text=9♦", "bet 61, call, 9d")
        assert (page.inner_text("#pot"), page.inner_text("#stacks")) == ("223", "239 / 239")
        node = solution.node("bet 61, call, 9d")
        shown = [float(text[:-1]) / 100 for text in page.locator("#actions b").all_inner_texts()]
        assert shown == pytest.approx(list(node.frequencies.values()), abs=0.001)
        page.click("#grid >> text=JTs")
        row = page.wait_for_selector("#combos tr:has-text('J♥T♥')").inner_text()
        assert f"{node.equities[0]['JhTh']:.1%}" in row
        assert f"{node.action_values['JhTh']['bet 134']:.1f}" in row
        page.go_back()
        page.wait_for_selector('body[data-line="bet 61, call"]')


@pytest.mark.unsanitized
def test_the_page_shows_the_best_discards_and_where_it_ends(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(_solve_page, "MOST_HANDS", 5000)
    solution = pineapple.solve(three_cards(ranges=EIGHT_HANDS), 0.001)
    values = solution.node().action_values["KsKcTd"]
    with opened(browser, tmp_path / "page.html", solution) as page:
        page.click("#grid >> text=KK")
        row = page.locator("#combos tr:has-text('K♠K♣T♦') > :nth-child(2)")
        assert row.inner_text().split() == ["T♦", "100%", f"{values['discard Td']:.1f}"]
        go(page, "#actions button", "discard")
        go(page, "#actions button", "discard, discard")
        go(page, "#actions >> text=check", "discard, discard, check")
        go(page, "#actions >> text=check", "discard, discard, check, check")
        assert "--line 'discard, discard, check, check, As'" in page.inner_text("#status")


@pytest.mark.unsanitized
def test_text_in_the_page_stays_text(browser, tmp_path):
    solution, text = pineapple.solve(polarised("50%")), "</p><script>document.title='run'</script>"
    object.__setattr__(solution.spot, "ranges", (text, "KK"))  # as no notation allows today
    with opened(browser, tmp_path / "page.html", solution) as page:
        assert text in page.inner_text("footer") and page.title() == "2c2d7h8sJs solved"
