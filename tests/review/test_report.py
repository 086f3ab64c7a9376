"""Sources, units, hands that are left out, and spreading."""

import bz2
import gzip
import lzma
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from decimal import Decimal
from itertools import accumulate
from multiprocessing import get_context

import pytest

import poker_fast as pf
from poker_fast import histories, review
from poker_fast.ledger import Ledger
from tests.histories.card_room import KINDS, dealt
from tests.histories.samples import GOOD, phh
from tests.histories.stars_samples import CASH, TOURNAMENT, TWICE
from tests.review.hands import NAMES, careless, of_text, reviewed, text_of

HANDS = list(careless(24))
NET = sum(hand.payoffs()[0] for hand in HANDS)


def without_places(report):
    data = report.to_dict()
    return data | {"mistakes": [one | {"file": ""} for one in data["mistakes"]]}


def test_totals_graph_and_order():
    report = reviewed(*HANDS)
    assert (report.hands, report.net, report.unit, report.all_ins) == (24, NET, "chips", 12)
    assert [net for _, net, _ in report.graph] == [0, *accumulate(h.payoffs()[0] for h in HANDS)]
    assert report.games["Caribbean Stud"]["net"] == sum(h.payoffs()[0] for h in HANDS[1::2])
    costs = [mistake.cost for mistake in report.mistakes]
    assert costs == sorted(costs, reverse=True) and len(costs) == report.mistake_count > 5
    assert sum(costs) == pytest.approx(report.mistake_cost)
    few = of_text(text_of(HANDS), mistakes=3)
    assert (few.mistakes, few.mistake_cost) == (report.mistakes[:3], report.mistake_cost)
    assert of_text(text_of(HANDS), game="Caribbean").hands == 12


@pytest.mark.lengthy
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_hand_from_every_point_of_view(kind):
    for hand, _ in list(dealt(kind, 5))[: 1 if "ofc" in kind.lower() else 12]:
        for options in {"seat": 0}, {"spectator": True}:
            report = of_text(histories.dumps(hand, **options), "p1")
            assert (report.net, report.left_out) == (hand.payoffs()[0], {})


def test_a_ledger_agrees_with_its_history_and_keeps_tournament_chips_apart(tmp_path):
    path = tmp_path / "ledger.sqlite3"
    with Ledger(path) as ledger, ledger.transaction():
        ledger.buy_in("Ann", 10_000)
        table = ledger.table("one")
        for hand in HANDS:
            table = ledger.begin(table, hand, NAMES[:2], {"Ann": 100})
        (last,) = careless(1, 101)
        table = ledger.begin(table, last, NAMES[:2], {"Ann": 0}, money=False)
        ledger.begin(table, pf.caribbean.Hand(), NAMES[:2], {"Ann": 3})
    steps = []
    report = review.report(tmp_path, "Ann", solves="none", progress=lambda *at: steps.append(at))
    assert without_places(report) | {"others": []} == without_places(reviewed(*HANDS))
    assert [(one.unit, one.net) for one in report.others] == [
        ("tournament chips", last.payoffs()[0])
    ]
    assert steps[-1] == (25, 25)
    assert review.report(path, "Bo").net == -NET  # who has no account
    (tmp_path / "export.phhs").write_text(text_of(HANDS))
    with Ledger(path) as ledger:
        both = review.report([ledger, tmp_path / "export.phhs"], "Ann")
    assert (both.net, both.left_out) == (NET, {"duplicate": 24})


def test_units_are_never_added():
    euros = CASH.replace("$", "€").replace("USD", "EUR").replace("#101", "#7")
    report = of_text("\n\n".join([TOURNAMENT, euros, CASH, TWICE]), "Bo")
    assert [(one.unit, one.hands, one.net) for one in (report, *report.others)] == [
        ("USD", 2, Decimal("2.20")),
        ("tournament chips", 1, -70),
        ("EUR", 1, Decimal("1.40")),
    ]


def test_the_net_is_after_the_rake_of_a_record_with_unknown_stacks():
    text = phh(starting_stacks="[inf, inf, inf]", winnings=[0, 11.5, 0])
    assert of_text(text, "p2").net == Decimal("5.50")


@pytest.mark.parametrize(("ending", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(tmp_path, ending, packer):
    packed = packer.compress(CASH.encode())
    (tmp_path / f"a.txt.{ending}").write_bytes(packed)
    (tmp_path / f"cut.txt.{ending}").write_bytes(packed[:-30])
    (tmp_path / f"plain.phh.{ending}").write_text(GOOD)
    report = review.report(tmp_path, "Bo", progress=lambda *_: None)
    assert (report.net, report.left_out) == (Decimal("1.40"), {"unreadable": 2})
    assert f"cut.txt.{ending}: cannot unpack it" in report.problems[0]


def test_the_same_hand_counts_once_but_hands_that_only_look_alike_all_count(tmp_path):
    def hands(*texts):
        paths = [tmp_path / f"{at}.phhs" for at in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return review.report(paths, "Ann").hands

    another_view = CASH.replace("Dealt to Cy [As Ks]", "Dealt to Ann [2c 3c]")
    assert hands(CASH + "\n\n" + CASH, another_view) == 1
    assert hands(CASH, CASH.replace("#101", "#102")) == 2
    assert hands(text_of(HANDS[:4]), text_of(HANDS[2:6])) == 6
    assert hands(text_of(HANDS[:1] * 3)) == 3
    folds = [pf.pineapple.Hand(pf.pineapple.Rules(), [9, 9], pf.Deck(seed)) for seed in (1, 2)]
    for hand in folds:
        hand.apply("fold")
    assert hands(*[text_of([hand], spectator=True) for hand in folds]) == 2
    assert hands(*[text_of(folds, seat=0)] * 2) == 2


def test_hands_that_do_not_replay_are_counted():
    hands = [
        GOOD,
        phh(finishing_stacks=[106, 94, 100]),
        phh("d dh p1 ????, d dh p2 ????, d dh p3 ????, p3 cc"),
        "variant = 'PO'\n",
        phh(players=["p2"]),
        phh(players=["x", "y", "z"], finishing_stacks=[106, 94, 100]),  # not this player's
    ]
    report = of_text("".join(f"[{at}]\n{hand}" for at, hand in enumerate(hands, 1)), "p2")
    assert (report.hands, report.net) == (1, 6)
    assert report.left_out == {"misrecorded": 1, "unfinished": 1, "unreadable": 2}
    assert [problem.split(", ")[1][:6] for problem in report.problems] == [
        f"hand {label}" for label in (2, 3, 4, 5)
    ]


def test_a_files_only_hand_is_named_by_the_file_when_it_cannot_be_judged(tmp_path, monkeypatch):
    def refuse(*_):
        raise pf.PokerError("no luck")

    (tmp_path / "one.phh").write_text(GOOD)
    monkeypatch.setattr("poker_fast.review._pineapple.examine", refuse)
    with pytest.raises(pf.PokerError, match=r"one\.phh: no luck"):
        review.report(tmp_path, "p2")


def test_refusals(tmp_path):
    with pytest.raises(pf.PokerError, match=r"'ANN' is in no .* mean 'Ann'\? .* 'Ann', 'Bo', 'Cy'"):
        of_text(CASH, "ANN")
    with pytest.raises(pf.PokerError, match="the players are 'p1', 'p2', 'p3'"):
        of_text(GOOD)
    with pytest.raises(pf.PokerError, match="no finished ofc hand"):
        of_text(CASH, game="ofc")
    with pytest.raises(FileNotFoundError):
        review.report(tmp_path / "missing.sqlite3", "Ann")
    assert not list(tmp_path.iterdir())
    for options in {"mistakes": -1}, {"game": "bridge"}, {"player": ""}:
        with pytest.raises(pf.PokerError):
            of_text(CASH, **options)
    for source in 5, b"a.phh", [None]:
        with pytest.raises(TypeError, match="a source is"):
            review.report(source, "Ann")


@pytest.mark.unsanitized
def test_the_same_answer_however_spread(tmp_path, monkeypatch):
    monkeypatch.setattr("poker_fast.review._entry._MOST_READ", 5)
    path, steps = tmp_path / "hands.phhs", []
    path.write_text(text_of(HANDS))
    (tmp_path / "stars.txt").write_text(TWICE)
    alone = review.report(tmp_path, "Ann", progress=lambda *step: steps.append(step))
    assert steps == [(done, 25) for done in (5, 10, 15, 20, 25)]
    for pool in ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn")):
        with pool:
            assert review.report(tmp_path, "Ann", executor=pool) == alone


@pytest.mark.unsanitized
def test_memory_and_the_graph_do_not_grow(tmp_path, monkeypatch):
    monkeypatch.setattr("poker_fast.review._tallies._MOST_POINTS", 20)
    monkeypatch.setattr("poker_fast.review._caribbean.CHUNK_HANDS", 10)
    monkeypatch.setattr("poker_fast._support.text.BLOCK", 4096)
    hand, path = text_of(HANDS[1:2]).partition("\n")[2], tmp_path / "hands.phhs"

    def peak(hands):
        """Of a review of hands that come newest first, and then all again."""
        texts = [f"[{at}]\n{hand}year = {3000 - at}\nmonth = 1\nday = 1\n" for at in range(hands)]
        path.write_text("".join(texts * 2))
        tracemalloc.start()
        try:
            return review.report(path, "Ann", mistakes=5), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    (_, few), (report, many) = peak(200), peak(777)
    assert 10 < len(report.graph) <= 21 and report.graph[-1][0] == 777
    assert all(net == hands * HANDS[1].payoffs()[0] for hands, net, _ in report.graph)
    assert many < few + 300_000  # keeping the 1,154 further records would take megabytes


@pytest.mark.lengthy
def test_public_hands(shared):
    path = shared / "phh" / "pluribus.phhs"
    results = list(histories.replay(path))
    report = review.report(path, "p2", solves="none")
    assert report.hands == len(results) == 1000
    assert report.net == sum(result.recorded_stacks[1] - 10_000 for result in results)
