"""The study's drills."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

pytest.importorskip("starlette")

from poker_fast import Deck, PokerError, caribbean, ofc, pineapple
from poker_fast.hands import cards_seen
from poker_fast.web.study import _drills
from poker_fast.web.study._drill_kinds import KINDS, answers_to, kind_of
from poker_fast.web.study._drill_scores import ScoreFile
from poker_fast.web.study._drills import Drills
from poker_fast.web.study._own_mistakes import OwnMistake
from tests.web.pages import tap

STORED = Path(__file__).parents[1] / "stored" / "3" / "drills.json"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(_drills, "Random", lambda: Random(1))


def royal_flush():
    """It is always bet. It wins 1 ante from a dealer who does not qualify, and else far more."""
    return caribbean.Hand(ante=10, deck=Deck.stacked("As Ks Qs Js Ts 2c 3d 4h 7c 9d")).view(0)


def stud_answers(question):
    """Returns the right and the wrong answer, by the adviser."""
    scene = question["scene"]
    best = str(caribbean.advise(scene["cards"], scene["dealer_cards"][0]).action)
    return best, "fold" if best == "bet" else "bet"


def play(drills, drill="stud", *, right=True):
    question = drills.deal(drill)["question"]
    return question, drills.answer(question["id"], stud_answers(question)[not right])


def tally(score, name):
    return next((k["answered"], k["right"], k["cost"]) for k in score["kinds"] if k["name"] == name)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_dealt_without_its_answer_and_graded(kind, tmp_path):
    drills = Drills(tmp_path / "data", tuple)
    question = drills.deal(kind)["question"]
    view = drills._open[question["id"]].view
    assert (question["kind"], set(question)) == (kind, {"id", "kind", "origin", "scene", "answers"})
    sent = set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(question)))
    assert sent == set(map(str, cards_seen(view)))
    assert not (tmp_path / "data").exists()
    with pytest.raises(PokerError):
        drills.answer(question["id"], "discard 1x")

    action = question["answers"][0]["action"] if question["answers"] else view.legal_actions()[0]
    reply = drills.answer(question["id"], str(action))
    verdict, values = reply["verdict"], {m["action"]: m["value"] for m in reply["verdict"]["moves"]}
    assert verdict["cost"] == pytest.approx(max(values.values()) - values[verdict["played"]])
    assert verdict["right"] == (verdict["cost"] <= verdict["error"]) != verdict["comes_back"]
    assert tally(reply["score"], kind)[:2] == (1, verdict["right"])
    with pytest.raises(PokerError, match="no longer open"):
        drills.answer(question["id"], str(action))


def test_the_deals_are_mostly_not_trivial():
    random = Random(2)
    ranks = [{c.rank for c in KINDS["stud"].deal(random).view(0).cards} for _ in range(30)]
    assert sum(len(held) == 5 and {11, 12} <= held for held in ranks) >= 18

    views = [hand.view(hand.player) for hand in map(KINDS["preflop"].deal, [random] * 12)]
    assert {kind_of(view) for view in views} == {"preflop"}
    assert all(len(answers_to(view)) > 1 for view in views)
    assert 1 <= sum(pineapple.expert_action(view, 0).kind == "fold" for view in views) <= 7


def test_a_missed_decision_comes_back_at_growing_intervals_until_it_is_right_twice(tmp_path):
    missed, reply = play(Drills(tmp_path, tuple), right=False)
    advice = caribbean.advise(missed["scene"]["cards"], missed["scene"]["dealer_cards"][0])
    cost = pytest.approx(float(abs(advice.bet_ev - advice.fold_ev)))
    assert tally(reply["score"], "stud") == (1, 0, cost)
    drills = Drills(tmp_path, tuple)  # another run
    drills._random.seed(5)
    assert drills.deal("mistakes")["question"] is None
    asked = [play(drills)[0] for _ in range(50)]
    assert [at for at, one in enumerate(asked) if one["scene"] == missed["scene"]] == [4, 25]
    score = drills.score()
    assert tally(score, "stud") == (51, 50, cost)
    assert [score[name] for name in ("streak", "best_streak", "due", "later")] == [50, 50, 0, 0]


def test_a_reviewed_mistake_is_asked_until_it_is_right_twice_in_a_row(tmp_path, monkeypatch):
    own = [OwnMistake(key="hand 7", game="caribbean", title="Hand 7", view=royal_flush)]
    now = [0.0]
    monkeypatch.setattr(_drills, "time", type("Clock", (), {"time": lambda: now[0]}))
    drills = Drills(tmp_path, lambda: own)
    twins = [drills.deal("mistakes")["question"] for _ in range(2)]
    assert twins[0]["origin"] == "From your hands: Hand 7"
    assert all(drills.answer(one["id"], "bet")["verdict"]["comes_back"] for one in twins)
    for wait, right in (86_400, False), (600, True), (86_400, True):
        now[0] += wait - 1
        assert drills.deal("mistakes")["question"] is None
        now[0] += 1
        assert Drills(tmp_path, tuple).score()["due"] == 0  # its hand is not at hand there
        play(drills, "mistakes", right=right)
    now[0] += 10**7
    assert Drills(tmp_path, lambda: own).deal("mistakes")["question"] is None


def test_two_studies_keep_each_others_answers(tmp_path):
    def answer_many(number):
        file = ScoreFile(tmp_path / "new")
        for at in range(20):
            count = {"key": f"{number} {at}", "kind": "stud", "hand": None, "cost": 1, "now": 0}
            file.update(lambda scores, count=count: scores.count(**count))
        return file.problem

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(answer_many, range(2))) == [None, None]
    scores = ScoreFile(tmp_path / "new").read()
    assert (scores.answered, len(scores.missed)) == (40, 40)


def test_stored_scores_keep_opening(tmp_path):
    shutil.copy(STORED, tmp_path)
    drills = Drills(tmp_path, tuple)
    score = drills.score()
    assert (tally(score, "stud"), score["best_streak"], score["due"]) == ((3, 2, 0.25), 2, 3)
    for kind in "stud", "discard", "streets":
        assert drills.deal(kind)["question"]["origin"] == "You missed this one"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version":1,"tallies"', '"version":2,"tallies"', "upgrade poker-fast"),
        ('"streak":0', '"streak":-1', "damaged"),
        ('"kind":"stud"', '"kind":"razz"', "razz"),
        ('"kind":"stud"', '"kind":"river"', "pineapple"),
        ("]}", "", "bad JSON"),
    ],
)
def test_a_damaged_or_newer_file_is_reported_and_left_alone(tmp_path, old, new, words):
    text = STORED.read_text().replace(old, new)
    (tmp_path / "drills.json").write_text(text)
    drills = Drills(tmp_path, tuple)
    assert words in drills.score()["problem"]
    play(drills)
    score = play(drills)[1]["score"]
    assert (tally(score, "stud"), words in score["problem"]) == ((2, 2, 0), True)
    assert (tmp_path / "drills.json").read_text() == text


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    score = play(Drills(tmp_path / "file" / "data", tuple))[1]["score"]
    assert ("not being saved" in score["problem"], score["streak"]) == (True, 1)


@pytest.mark.unsanitized
@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_the_drills_are_answered_by_tapping(devices, study, tmp_path, size):
    expect = pytest.importorskip("playwright.sync_api").expect
    (tmp_path / "data").mkdir()
    shutil.copy(STORED, tmp_path / "data")
    page = study().open(devices, "drills", size)
    page.get_by_role("link", name="Your mistakes 3 mistakes to try again").click()
    verdict = page.locator(".verdict")
    tap(page, "Fold")  # a royal flush
    expect(verdict).to_contain_text(re.compile("That costs .* antes.*folding a pair or better"))
    expect(page.get_by_role("row", name="Fold Yours")).to_contain_text("1.00")

    tap(page, "Next")
    tap(page, "Discard the two of clubs")  # and keep three aces
    expect(verdict).to_contain_text(re.compile("Right.*once more"))

    tap(page, "Next")
    view = ofc.Hand.from_json(json.loads(STORED.read_text())["missed"]["c"]["hand"]).view(0)
    best = ofc.advise(view)[0].action
    expect(page.get_by_role("button", name="2 to place")).to_be_disabled()
    for row, cards in zip(("top", "middle", "bottom"), best.rows, strict=True):
        for card in cards:
            page.locator(f"[data-key='{card}']").click()
            tap(page, f"Place in the {row} row")
    tap(page, "Answer")
    expect(verdict).to_contain_text("Right")
    expect(page.get_by_text("Streak 2")).to_be_visible()
    assert page.locator(".page-body").evaluate("one => one.scrollWidth <= one.clientWidth")
    tap(page, "See every move")
    expect(page.locator("a.move").first).to_be_visible()
    page.go_back()
    expect(page.get_by_text("3 mistakes will come back later")).to_be_visible()
    tap(page, "All drills")
    expect(page.get_by_role("link", name="Bet or fold")).to_contain_text("2 of 4 right")
