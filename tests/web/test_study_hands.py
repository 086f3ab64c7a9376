"""Stepping through reviewed hands in the study, and opening their decisions."""

import json
import re
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories, ofc, pineapple, review
from tests.web.pages import tap
from tests.web.servers import Refused

pytestmark = pytest.mark.unsanitized

NAMES = ["Ann", "<i>Bo</i>"]
RIVER = "raise 5, call, discard 2c, discard 3d, check, check, check, check, check, bet 7, fold"


def night(label=None):
    """Writes a hand of each game. Ann folds the nuts on a river, and a pair of nines in Stud."""
    crazy = pineapple.Hand.from_cards(
        pineapple.Rules(), [200, 200], ["AhKh2c", "JcTc3d"], "Qh9h4s7h2d"
    )
    for action in RIVER.split(", "):
        crazy.apply(action)
    stud = caribbean.Hand(ante=10, deck=pf.Deck.stacked("9s9d7c4h2c Kh"))
    stud.apply("fold")
    boards = ofc.Hand(deck=pf.Deck(3))
    while boards.player is not None:
        boards.apply(boards.view(boards.player).default_action())
    texts = [
        histories.dumps(hand, dealer=True, names=NAMES, label=label or number)
        for number, hand in enumerate((crazy, stud, boards), 1)
    ]
    Path("night.phhs").write_text("".join(texts[:2]))
    Path("ofc.phhs").write_text(texts[2])
    return crazy


def reviewed(app):
    for _ in range(200):
        if not (found := app.ask("hands/review"))["progress"]:
            return found
    raise AssertionError("the review has not ended")


def test_the_steps_show_only_what_the_player_saw(study):
    night()
    hand = study("night.phhs", player="Ann").ask("hands/hand", number=0)
    assert not re.search("Jc|Tc|3d", json.dumps(hand))
    seen = ["Qh" in json.dumps(step) for step in hand["steps"]]
    assert seen == sorted(seen) and not seen[0] and seen[-1]
    decisions = [step["decision"] for step in hand["steps"] if step["decision"]]
    assert [(one["played"], one["page"]) for one in decisions] == [
        ("call", "charts"),
        ("discard 2c", None),
        *[("check", "solver")] * 3,
        ("fold", "solver"),
    ]


def test_each_mistake_leads_to_its_hand_and_to_the_drills(study):
    night(label=7)  # two hands under one label
    app, report = study("night.phhs", player="Ann"), review.report("night.phhs", "Ann")
    mistakes = reviewed(app)["reports"][0]["mistakes"]
    assert [one["cost"] for one in mistakes] == [one.cost for one in report.mistakes]
    assert {one["number"] for one in mistakes} == {0, 1}
    for one in mistakes:
        verdict = app.ask("hands/verdict", number=one["number"], move=one["move"])
        assert (verdict["cost"], verdict["is_mistake"]) == (pytest.approx(one["cost"]), True)
    asked = app.ask("drills/deal", drill="mistakes")
    assert asked["score"]["due"] == len(mistakes)
    assert asked["question"]["origin"] == "From your hands: night.phhs, hand 7"
    with pytest.raises(Refused, match="not a decision of the player's"):
        app.ask("hands/verdict", number=0, move=0)


def test_a_hand_in_money_has_its_amounts_in_money(study):
    Path("cash.phh").write_text(
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [0.25, 0.5]\nmin_bet = 0.5\n"
        "starting_stacks = [50, 50]\ncurrency = 'USD'\n"
        "actions = ['d dh p1 ????', 'd dh p2 AhKh', 'p2 cbr 1.25', 'p1 f']\n"
    )
    hand = study("cash.phh").ask("hands/hand", number=0)
    assert hand["net"] == "+0.50 USD"
    assert hand["steps"][0]["decision"]["played"] == "raise 1.25"


def test_hands_that_are_nobodys_are_refused_in_one_line(cli, study):
    night()
    status, out, err = cli("study", "night.phhs", "--player", "Anne")
    assert (status, out) == (2, "") and "did you mean 'Ann'" in err


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_mistake_is_stepped_through_and_opened(devices, study, size):
    expect = pytest.importorskip("playwright.sync_api").expect
    night()
    page = study("night.phhs", player="Ann").open(devices, "hands", size)
    mistakes = page.get_by_role("region", name="The costliest mistakes")
    mistakes.get_by_role("link", name="Played fold").filter(has_text="Ah Kh").click()
    decision = page.get_by_role("region", name="Your decision")
    expect(decision).to_contain_text("folding too much on the river")
    expect(page.get_by_text("<i>Bo</i>").first).to_be_visible()
    tap(page, "Open in the solver")
    expect(page.locator("[data-line]")).to_have_attribute("data-line", "check, bet 7")
    expect(page.get_by_role("region", name="AKs").locator("[aria-current]")).to_have_count(1)
    page.go_back()
    expect(decision).to_contain_text("You played: fold")
    for _ in range(12):
        page.keyboard.press("ArrowLeft")
    tap(page, "Next decision")
    tap(page, "Open in the charts")
    expect(page.get_by_role("heading", name="BB to act: pot 3.5")).to_be_visible()


def test_an_ofc_decision_opens_with_the_adviser(devices, study):
    expect = pytest.importorskip("playwright.sync_api").expect
    night()
    page = study("ofc.phhs", player="Ann").open(devices, "hands/0")
    for _ in range(4):
        tap(page, "Next decision")
    tap(page, "Open with the adviser")
    expect(page).to_have_url(re.compile("#/ofc/."))
    expect(page.get_by_text("Foul").first).to_be_visible()
