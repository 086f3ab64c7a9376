"""Statistics against a plain count, and the chances that trackers do and do not count."""

import json
import lzma
import os
import statistics
import tomllib
from collections import defaultdict
from itertools import groupby

import pytest

import poker_fast as pf
from poker_fast import pineapple, review
from tests.notebooks.reading import Shown
from tests.review.hands import NAMES, careless, of_text, open_face, played, reviewed, text_of

THOROUGH = os.environ.get("POKER_FAST_THOROUGH") == "1"
SHARES = "vpip", "pfr", "three_bet", "continuation_bet", "went_to_showdown", "won_at_showdown"
POSITIONS = {5: "SB BB UTG CO BTN", 6: "SB BB UTG HJ CO BTN"}
CHECKS = "check, check, check, check"


def count_by_hand(record, me):
    """Returns what a seat did with each chance that it had, from a PHH record's text alone."""
    steps = [action.split() for action in record["actions"] if not action.startswith("d dh")]
    streets = [[]]
    for who, what, *amount in steps:
        if what == "db":
            streets.append([])
        elif what != "sm":
            streets[-1].append((int(who[1:]) - 1, what, *map(int, amount)))
    blinds, antes = record["blinds_or_straddles"], record["antes"]
    stacks = [stack - ante for stack, ante in zip(record["starting_stacks"], antes, strict=True)]
    did, raisers, price, live = {}, [], max(blinds), set(range(len(stacks)))
    for seat, what, *amount in streets[0]:
        if seat == me:
            free = not raisers and blinds[me] == price
            did["vpip"] = did.get("vpip") or what == "cbr" or (what == "cc" and not free)
            did["pfr"] = did.get("pfr") or what == "cbr"
            deeper = {other for other in live if stacks[other] > price}
            if len(raisers) == 1 and me in deeper and len(deeper) > 1:
                did["three_bet"] = what == "cbr"
        if what == "cbr":
            raisers, price = [*raisers, seat], amount[0]
        if what == "f":
            live.remove(seat)
    if len(streets) > 1 and me in live:
        first = next((step for step in streets[1] if step[0] == me or step[1] == "cbr"), None)
        if raisers[-1:] == [me] and first and first[0] == me:
            did["continuation_bet"] = first[1] == "cbr"
        live -= {step[0] for street in streets for step in street if step[1] == "f"}
        did["went_to_showdown"] = me in live and len(live) > 1
    net = record["finishing_stacks"][me] - record["starting_stacks"][me]
    if did.get("went_to_showdown"):
        # In these records a share of a pot always gives back at least the seat's own bets.
        did["won_at_showdown"] = net >= -antes[me]
    return did | {"big blinds": net / blinds[1]}


def assert_counted(stats, hands):
    won = [100 * hand["big blinds"] for hand in hands]
    assert (stats.hands, stats.bb_per_100) == (len(won), pytest.approx(statistics.mean(won)))
    if len(won) > 1:
        margin = 1.96 * statistics.stdev(won) / len(won) ** 0.5
        ends = statistics.mean(won) - margin, statistics.mean(won) + margin
        assert stats.bb_per_100_interval == pytest.approx(ends)
    for share in SHARES:
        did = [hand[share] for hand in hands if share in hand]
        assert stats.chances[share] == len(did), share
        assert getattr(stats, share) == (sum(did) / len(did) if did else None), share


@pytest.mark.lengthy
@pytest.mark.parametrize("files", ["pluribus.phhs", "wsop*.phh", "more.phhs.xz"][: 2 + THOROUGH])
def test_public_hands_against_a_plain_count(shared, files):
    paths, records = sorted((shared / "phh").glob(files)), []
    for path in paths:
        data = tomllib.loads(
            lzma.decompress(path.read_bytes()).decode()
            if path.suffix == ".xz"
            else path.read_text()
        )
        records += [data] if path.suffix == ".phh" else data.values()
    for seat in range(len(records[0]["antes"])) if THOROUGH or len(paths) > 1 else (1, 4):
        by_position = defaultdict(list)
        for record in records:
            if seat < (seats := len(record["antes"])):
                by_position[POSITIONS[seats].split()[seat]].append(count_by_hand(record, seat))
        stats = review.report(paths, f"p{seat + 1}", solves="none").stats
        assert_counted(stats, [hand for hands in by_position.values() for hand in hands])
        assert set(stats.positions) == set(by_position)
        for name, hands in by_position.items():
            assert_counted(stats.positions[name], hands)


def holdem(actions, stacks=(100,) * 3, forced=None, bomb_pot=None, **rules):
    """Seat 0 has the best hand, and the others tie."""
    holes = ["AsAh", "2c3d", "2d3h", "2h3s"][: len(stacks)]
    hand = pineapple.Hand.from_cards(
        pineapple.Rules(discard=None, **rules),
        stacks,
        holes,
        "KcQd9h8s7c",
        forced=forced,
        bomb_pot=bomb_pot,
    )
    return played(hand, actions)


def stats_of(*hands, seat):
    return of_text(text_of(hands), NAMES[seat]).stats


POST = pineapple.ForcedBets(blinds=(1, 2, 0, 0), posts=(0, 0, 2, 0))
CASES = {
    # By seat, a letter for each of SHARES: the chance was taken, not taken, or did not come.
    "a walk": (holdem("fold, fold"), "nn---- ------ nn----"),
    "a limped pot": (holdem(f"fold, call, check, {CHECKS}, check, check"), "yn--yy nn--yn nn----"),
    "a straddle is a blind": (
        holdem("call, fold, check, bet 4, fold", straddles=(4,)),
        "yn--n- nn---- nn--n-",
    ),
    "a post is a blind": (
        holdem("check, fold, fold, check, bet 2, fold", (100,) * 4, POST),
        "nn---- nn--n- nn--n- nn----",
    ),
    "a blind that is all-in": (holdem("fold, call", (100, 2, 100)), "yn--yy ----yn nn----"),
    "a bomb pot": (holdem("bet 5, fold, fold", bomb_pot=5), "------ ------ ------"),
    "a three-bet, and a continuation bet": (
        holdem("raise 6, raise 18, fold, call, bet 20, fold"),
        "yyyyn- nn---- yy--n-",
    ),
    "a bet into the raiser": (holdem("raise 6, call, fold, bet 9, fold"), "ynn-n- nnn--- yy--n-"),
    "the raiser checks": (
        holdem("raise 6, call, fold, check, check, bet 9, fold"),
        "ynn-n- nnn--- yy-nn-",
    ),
    "a limp and a reraise": (holdem("call, raise 8, fold, raise 24, fold"), "yy---- nnn--- yyy---"),
    "an all-in that cannot be raised": (holdem("all-in, call, fold"), "yn--yy nn---- yy--yn"),
    "a short all-in does not reopen the betting": (
        holdem("call, all-in, call, call, bet 2, fold", (3, 100, 100)),
        "yy--yy ynn-yn yn--n-",
    ),
    "a split pot is won": (
        holdem(f"call, fold, check, {CHECKS}, check, check"),
        "nn---- nn--yy yn--yy",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_what_counts_as_a_chance(case):
    hand, expected = CASES[case]
    for seat, letters in enumerate(expected.split()):
        stats = stats_of(hand, seat=seat)
        found = "".join({1: "y", 0: "n", None: "-"}[getattr(stats, share)] for share in SHARES)
        assert (seat, found) == (seat, letters)
        assert (stats.bb_per_100, stats.bb_per_100_interval) == (50 * hand.payoffs()[seat], None)


@pytest.mark.parametrize(
    ("blinds", "names"),
    [
        ((2, 1), "BB BTN"),
        ((1, 2, 0, 0), "SB BB CO BTN"),
        ((2, 0, 0, 0), "BB UTG CO BTN"),
        ((1, 2, 4, 0, 0, 0), "SB BB UTG HJ CO BTN"),
        ((1, 2, 0, 0, 0, 0, 0, 0), "SB BB UTG UTG+1 LJ HJ CO BTN"),
    ],
)
def test_positions(blinds, names):
    rules, forced = pineapple.Rules(discard=None), pineapple.ForcedBets(blinds)
    hand = pineapple.Hand(rules, [100] * len(blinds), pf.Deck(1), forced=forced)
    played(hand, ", ".join(["fold"] * (len(blinds) - 1)))
    found = [name for seat in range(len(blinds)) for name in stats_of(hand, seat=seat).positions]
    assert found == names.split()


def test_each_hand_counts_in_its_own_big_blinds(cli, tmp_path):
    hands = [holdem("fold, raise 6, fold"), holdem("fold, fold", big_blind=10)]
    hands.append(holdem("fold, fold", (100,) * 3, big_blind=20, small_blind=5))
    (tmp_path / "a.phhs").write_text(text_of(hands, decimals=2))
    stats = json.loads(cli("review", tmp_path, "--player", "Ann", "--json").out)["stats"]
    assert stats["bb_per_100"] == pytest.approx(100 * (1 - 0.5 - 0.25) / 3)
    assert (stats["vpip"], stats["pfr"], stats["three_bet"]) == (1 / 3, 1 / 3, None)
    assert stats["positions"]["SB"]["chances"]["vpip"] == 3


def test_ofc_beside_the_adviser_on_the_same_cards(monkeypatch):
    monkeypatch.setattr("poker_fast.review._ofc._unless_advised", lambda *_: None)
    deals = ["AsAdAc2h2d", "QsQd3c4c5c", "KsKh9d9c9h", "2s7d8cJhKd"]
    quick = [open_face(cards) for cards in deals]
    hands = [open_face(deals[0], ["AsAdAc / 2h / 2d"]), *quick[1:]]
    in_fantasyland = open_face("", fantasyland=[14, 0])
    report = reviewed(*hands, in_fantasyland)
    for stats, its_hands in (report.ofc_stats, hands), (report.ofc_stats.adviser, quick):
        sheets = [hand.result.to_dict()["boards"][0] for hand in its_hands]
        assert (stats.hands, stats.fouls) == (4, statistics.mean(one["fouled"] for one in sheets))
        assert stats.royalties == statistics.mean(one["royalties"] for one in sheets)
        assert stats.fantasyland == statistics.mean(one["fantasyland"] > 0 for one in sheets)
    assert report.ofc_stats.fouls > report.ofc_stats.adviser.fouls and report.stats is None
    assert "Adviser      4" in review.describe(report)
    unseen = reviewed(*hands, seat=1).ofc_stats
    assert (unseen.fouls, unseen.adviser) == (report.ofc_stats.fouls, None)


def test_leaks_hold_every_mistake_costliest_first():
    text = text_of(careless(24))
    report, listed = of_text(text, mistakes=0), sorted(of_text(text).mistakes, key=lambda m: m.leak)
    costs = {name: [m.cost for m in group] for name, group in groupby(listed, lambda m: m.leak)}
    expected = sorted(costs.items(), key=lambda item: -sum(item[1]))
    assert {"betting less than ace-king", "discarding the wrong card"} <= set(costs)
    assert [(leak.name, leak.count, leak.cost) for leak in report.leaks] == [
        (name, len(each), pytest.approx(sum(each))) for name, each in expected
    ]
    assert f"\n{report.leaks[0].name}  " in review.describe(report)


def test_in_a_notebook():
    pytest.importorskip("pandas")
    text = text_of([*careless(4), holdem("fold, raise 6, fold")]).replace("Ann", "<i>Ann")
    report = of_text(text, "<i>Ann")
    for words in "<i>Ann", "VPIP", report.leaks[0].name, report.mistakes[0].situation:
        assert words in Shown(report).text
    assert "33% (3)" in Shown(report.stats).text
    assert report.to_frame().cost.sum() == pytest.approx(report.mistake_cost)
    frame = report.stats.to_frame().set_index("position")
    assert frame.pfr.to_dict() == {"All": 1 / 3, "SB": 1, "BB": 0}
    assert (frame.pfr_chances["BB"], frame.three_bet.isna().all()) == (2, True)
