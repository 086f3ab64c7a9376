"""The study's solver and charts in a browser."""

import re
from pathlib import Path

import pytest

from tests.web.pages import dialog, fill, tap

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.unsanitized

SPOT = """board = "QsJh2h7d"
first = "QQ+,AK,AQ,T9s"
last = "JJ,77,KQs,98s"
pot = 100
stack = 500
bets = "75%"
"""
_TOO_WIDE = """() => [...document.querySelectorAll(".page-body, .hand-grid button, .button")]
    .filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)"""


def at_line(page, line):
    expect(page.locator("[data-line]")).to_have_attribute("data-line", line)
    assert page.evaluate(_TOO_WIDE) == []


def action(page, name):
    page.get_by_role("navigation", name="Actions").get_by_role("link", name=name).click()


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_spot_is_loaded_solved_walked_and_locked(devices, study, size):
    page = study().open(devices, "solver", size)
    file = {"name": "spot.toml", "mimeType": "text/plain", "buffer": SPOT.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_label("Pot", exact=True)).to_have_value("100")
    fill(page, {"Last to act": "JJ,<b>77</b>"})
    tap(page, "Solve")
    expect(page.get_by_role("alert")).to_contain_text("<b>77</b>")
    fill(page, {"Last to act": "JJ,77,KQs,98s"})
    tap(page, "Solve")
    at_line(page, "")

    first = page.get_by_role("region", name="First to act")
    first.get_by_role("button", name=re.compile("^AQo:")).click()
    expect(first.get_by_role("region", name="AQo").locator("tbody tr")).to_have_count(9)
    page.get_by_label("Equity", exact=True).check()
    expect(first.get_by_role("button", name=re.compile("^QQ:"))).to_contain_text(
        re.compile(r"9\d%")
    )
    action(page, "check")
    at_line(page, "check")
    action(page, "check")
    cards = page.get_by_role("navigation", name="The next card").get_by_role("link")
    expect(cards.filter(has_text="%")).to_have_count(48)
    cards.get_by_role("img", name="king of clubs").click()
    at_line(page, "check, check, Kc")
    expect(first.get_by_role("button", name="straight", exact=True)).to_be_visible()

    page.get_by_role("list", name="The line so far").get_by_role("link").first.click()
    at_line(page, "")
    tap(page, "Lock this node")
    tap(page, "bet 75")
    tap(page, "Paint every hand")
    tap(page, "check")
    tap(first, "overpair")
    tap(page, "Solve again")
    expect(page.get_by_text("The lock takes the first player from")).to_be_visible()
    expect(first.get_by_role("button", name="KK: check 100%, bet 75 0%")).to_be_visible()
    expect(first.get_by_role("button", name="AKo: check 0%, bet 75 100%")).to_be_visible()
    tap(page, "Solver")
    expect(page.get_by_role("region", name="Spots").get_by_role("listitem")).to_have_count(2)


def test_a_chart_leads_to_a_flop(devices, study):
    page = study().open(devices, "charts", "phone")
    tap(page, "BTN")
    expect(page.get_by_role("heading", name="BTN to act")).to_be_visible()
    page.get_by_role("button", name=re.compile("^K7s:")).click()
    expect(page.get_by_role("region", name="K7s").get_by_role("row").nth(1)).to_be_visible()
    assert page.evaluate(_TOO_WIDE) == []
    for step, after in ("raise", "SB to act"), ("fold", "BB to act"), ("call", "see the flop"):
        action(page, step)
        expect(page.get_by_role("heading", name=after)).to_be_visible()
    tap(page, "Choose a flop")
    for name in "nine of hearts", "eight of hearts", "two of hearts":
        tap(dialog(page, "The flop"), name)
    tap(page, "Open in the solver")
    expect(page.get_by_text("Pot 5.5, stacks 97.5.")).to_be_visible()
    expect(page.get_by_text("Solving it takes")).to_be_visible()


def test_a_solve_shows_its_progress_and_can_be_stopped(devices, study):
    Path("spot.toml").write_text(
        SPOT.replace('"75%"', '"33%,75%"\nraises = "3x"').replace("QQ+", "30%")
    )
    app = study("spot.toml")
    page = app.open(devices, "solver")
    app.ask("solver/go_on", number=1, target=1e-9)
    tap(page, "spot.toml")
    expect(page.get_by_text(re.compile(r"\d+ of about"))).to_be_visible()
    tap(page, "Stop, and show what it has")
    expect(page.get_by_text("it stopped short of its target")).to_be_visible()
    at_line(page, "")
