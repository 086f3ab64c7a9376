"""The core plays the same seeded hands as each game's ``Hand``, to the last chip and count."""

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.simulation._caribbean import STREAM_HANDS
from poker_fast.simulation._entry import make_job
from poker_fast.simulation._pineapple import PineappleJob
from tests.simulation.strategies import advised, caller, figures, pair_or_better, quick

SIDE_BETS = caribbean.Rules(
    progressive=caribbean.Progressive(), five_plus_one=caribbean.FivePlusOne(), max_payout=25
)


def assert_twins(rules, hands, name, function, **options):
    assert make_job(rules, strategy=name, **options).in_core
    assert not make_job(rules, strategy=function, **options).in_core
    core = pf.simulate(rules, hands, 7, strategy=name, **options)
    assert figures(core) == figures(pf.simulate(rules, hands, 7, strategy=function, **options))
    assert core.hands == hands and sum(core.net) == 0
    return core


def test_caribbean():
    assert_twins(caribbean.Rules(), 600, "best", advised)
    options = {"ante": 5, "progressive": True, "five_plus_one": 2, "meter": 10**6}
    assert_twins(SIDE_BETS, 3000, "pair", pair_or_better, bankroll=90, session=70, **options)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ({}, {}),
        ({"discard": "preflop"}, {"players": 14}),
        ({"discard": "turn", "high_low": True, "small_blind": 1, "big_blind": 3}, {"players": 5}),
        ({"discard": "showdown", "high_low": True}, {"players": 9}),
        ({"discard": None, "betting": pineapple.FixedLimit(2, 4)}, {"players": 2}),
        ({"discard": "preflop", "high_low": True, "big_blind": 10**13 + 1}, {}),
        (
            {"big_blind": 7, "ante": 2, "big_blind_ante": 5, "straddles": [15], "high_low": True},
            {"stacks": [40, 9, 100, 1, 12, 5, 17]},
        ),
        ({"big_blind": 10}, {"stacks": [100, 3]}),
        ({"big_blind": 10}, {"stacks": [100, 3, 7], "rotate": True}),
    ],
)
def test_pineapple(rules, options):
    assert_twins(pineapple.Rules(**rules), 200, "call", caller, **options)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ({}, {"players": 2}),
        ({"rake": pineapple.Rake(percent=5, cap=6), "ante": 1, "straddles": (4,)}, {}),
        ({"discard": "preflop", "betting": pineapple.PotLimit()}, {"players": 14}),
        ({"discard": "turn", "high_low": True}, {"stacks": [3, 40, 200], "rotate": True}),
        ({"discard": "showdown", "high_low": True, "betting": pineapple.HalfPotLimit()}, {}),
        ({"discard": None, "betting": pineapple.FixedLimit(2, 4)}, {"players": 4}),
        ({"betting": pineapple.SpreadLimit(2, 10), "big_blind_ante": 2}, {"players": 3}),
        ({"big_blind": 10**15}, {"players": 3}),
    ],
)
def test_the_automatic_pineapple_player(rules, options, monkeypatch):
    rules = pineapple.Rules(**rules)
    seats = options.get("players") or len(options.get("stacks", range(6)))
    options = options | {"strategy": [*["auto"] * (seats - 1), "call" if seats % 2 else "auto"]}
    options |= {"adjusted": True, "duplicate": seats == 3 and "rotate" not in options}
    assert make_job(rules, **options).in_core
    core = pf.simulate(rules, 70, 7, **options)
    monkeypatch.setattr(PineappleJob, "_on_machine", lambda self: False)
    assert not make_job(rules, **options).in_core
    assert figures(core) == figures(pf.simulate(rules, 70, 7, **options))


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ({}, {}),
        ({"royalties": ofc.RUSSIAN, "repeat": "classic", "progressive": True}, {"players": 3}),
        ({"progressive": True, "repeat_same_cards": True, "repeat_middle": True}, {"rotate": True}),
        ({"button_always_moves": True, "repeat": "never"}, {"stacks": [9, 40, 25], "stake": 2}),
        ({"repeat_needs_both": True, "scoop_bonus": 0}, {"stake": 10**14}),
        ({"fantasyland": False}, {"stacks": [5, 30, 8], "rotate": True}),
        ({"middle": "deuce", "repeat_same_cards": True}, {"players": 3}),
        ({"jokers": 1}, {"rotate": True}),
        ({"jokers": 2, "progressive": True, "repeat": "classic"}, {"players": 3}),
    ],
)
def test_ofc(rules, options):
    result = assert_twins(ofc.Rules(**rules), 140, "quick", quick, **options)
    assert all(result.outcomes["in_fantasyland"]) == rules.get("fantasyland", True)


@pytest.mark.parametrize(
    ("rules", "function", "edge"),
    [(caribbean.Rules(), advised, STREAM_HANDS), (pineapple.Rules(), caller, 1 << 16)],
)
def test_across_the_end_of_a_stream(rules, function, edge):
    hands = range(edge - 70, edge + 70)
    assert make_job(rules).play(3, hands, 140) == make_job(rules, strategy=function).play(
        3, hands, 140
    )


def test_the_block_discards_are_the_policys(backend):
    """Many more discards than whole hands could check, through the batch showdown."""
    from poker_fast._binding.discard import policy_discard

    rows = pf.deal_many(2000, 50, seed=5)
    boards = rows[:, [43, 44, 45, 47, 49]]
    kept = []
    for row in rows.tolist():
        holes = [row[at : at + 3] for at in range(0, 42, 3)]
        for hole in holes:
            hole.remove(policy_discard(hole, row[43:46]))
        kept.append(holes)
    nets = pineapple.settle_many(kept, boards, 2).sum(axis=0)
    assert pf.simulate(pineapple.Rules(), 2000, 5, players=14).net == tuple(nets)


def test_amounts_past_the_cores_limit_are_still_exact():
    huge = pf.simulate(ofc.Rules(), 30, 1, stake=10**18)
    assert huge.net == tuple(10**18 * net for net in pf.simulate(ofc.Rules(), 30, 1).net)
    rules = [pineapple.Rules(big_blind=big) for big in (60, 6 * 10**17)]  # pots divide evenly
    small, large = (pf.simulate(each, 50, 1) for each in rules)
    assert large.net == tuple(10**16 * net for net in small.net)
    assert large.stderr == pytest.approx([10**16 * error for error in small.stderr])
