"""Duplicate deals, the luck of the board, and big blinds a hundred hands."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import isnan
from statistics import fmean, stdev

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.pineapple import Hand, Rules
from poker_fast.pineapple.luck import board_luck
from poker_fast.simulation import call_down
from tests.pineapple.play import play
from tests.simulation.strategies import caller, tight

BOTH = {"duplicate": True, "adjusted": True}


def test_duplicate_deals_equal_a_plain_loop_and_the_sample_is_the_deal():
    rules, stacks, deals = Rules(big_blind=10), [200, 35, 90], 40
    players, rates = [tight, caller, caller], []
    for cards in pf.deal_many(deals, 17, seed=3).tolist():
        won = [0, 0, 0]
        for order in (0, 1, 2), (1, 2, 0), (2, 0, 1):
            hand = Hand(rules, [stacks[player] for player in order], pf.Deck.stacked(cards, 0))
            while (seat := hand.player) is not None:
                hand.apply(players[order[seat]](hand.view(seat)))
            for player, chips in zip(order, hand.payoffs(), strict=True):
                won[player] += chips
        rates.append([100 * chips / 3 / 10 for chips in won])
    result = pf.simulate(rules, 3 * deals - 2, 3, strategy=players, stacks=stacks, duplicate=True)
    assert result.hands == 3 * deals and result.adjusted is None
    by_player, t = list(zip(*rates, strict=True)), 2.0227  # Student's, for 39 degrees of freedom
    assert result.win_rate.bb_per_100 == pytest.approx([fmean(own) for own in by_player])
    margins = [t * stdev(own) / deals**0.5 for own in by_player]
    assert result.win_rate.margin == pytest.approx(margins, rel=0.002)


def test_players_who_play_alike_tie_on_every_deal():
    result = pf.simulate(Rules(), 60, 1, strategy=["call", caller], **BOTH)
    assert result.win_rate == result.adjusted == ((0, 0), (0, 0))


def test_too_few_deals_give_no_interval():
    result = pf.simulate(Rules(), 58, 1, strategy=["call", tight], duplicate=True)
    assert all(map(isnan, result.win_rate.margin))


def test_the_adjustment_changes_no_total_and_narrows_the_interval():
    options = {"strategy": ["auto", "call"], "stacks": 10, "rotate": True}
    plain, adjusted = (pf.simulate(Rules(), 400, 1, **options, adjusted=on) for on in (False, True))
    assert replace(adjusted, adjusted=None, settings=plain.settings) == plain
    assert adjusted.adjusted.margin[0] < 0.8 * plain.win_rate.margin[0]


def mean_chips(rules, holes, board, dead, pots):
    """What each seat may expect of the pots, by the equity calculator."""
    chips = [Fraction()] * len(holes)
    for amount, seats in pots:
        others = [hole for seat, hole in enumerate(holes) if seat not in seats]
        shares = pf.equity(
            [holes[seat] for seat in seats],
            board,
            dead + "".join(others),
            game="pineapple",
            discard=rules.discard,
            high_low=rules.high_low,
        )
        for seat, share in zip(seats, shares.fractions, strict=True):
            chips[seat] += amount * share
    return chips


@pytest.mark.parametrize("rules", [{}, {"high_low": True}, {"discard": "showdown"}])
def test_the_luck_of_an_all_in_is_the_result_less_the_equity(rules):
    """There is a side pot, a rake and a folded hand. The odd chips and the sample are the error."""
    rules = Rules(big_blind=2000, rake=pineapple.Rake(percent=10, cap=3000), **rules)
    holes, stacks = ["AsKs3d", "QhQd4c", "7c6c2h", "9d8dAh"], [100_000, 50_000, 100_000, 100_000]
    hand = Hand.from_cards(rules, stacks, holes, "Qs5s4h8cJs")
    play(hand, "all-in, fold, call, call")
    while hand.player is not None:
        hand.apply(call_down(hand.view(hand.player)))
    expected = mean_chips(rules, holes, "", "", [(147_000, (0, 1, 2)), (100_000, (0, 2))])
    luck = [
        fmean(own) for own in zip(*[board_luck(hand, seed) for seed in range(100)], strict=True)
    ]
    adjusted = [net - chips for net, chips in zip(hand.payoffs(), luck, strict=True)]
    paid = [*stacks[:3], 0]
    assert adjusted == pytest.approx([e - p for e, p in zip(expected, paid, strict=True)], abs=1500)


def bets_what_it_hits(view):
    """The pots and the folds then depend on the cards, and so does its wilful discard."""
    if view.discarding:
        return f"discard {max(view.cards)}"
    if view.street < 2:
        return call_down(view)
    hit = view.board[-1].rank % 3 == view.seat
    if hit and view.raise_range:
        return f"raise {view.raise_range[view.board[-1].suit % 2]}"
    return "fold" if view.to_call and view.board[-1].suit == view.seat else call_down(view)


@pytest.mark.parametrize(
    "rules", [{"high_low": True, "rake": pineapple.Rake(percent=5)}, {"discard": "turn"}]
)
def test_over_all_turns_and_rivers_the_luck_is_exactly_nothing(rules):
    """Twelve seats leave 13 cards, so that every runout can be played."""
    rules, cards = Rules(**rules), list(pf.Deck(5).deal(52))
    holes, flop, rest = [cards[at : at + 3] for at in range(0, 36, 3)], cards[36:39], cards[39:]
    runouts = [two for pair in combinations(rest, 2) for two in (pair, pair[::-1])]
    totals, pots = [], set()
    for runout in runouts:
        hand = Hand.from_cards(rules, [30, 9, 60, *[20] * 9], holes, [*flop, *runout])
        play(hand, ", ".join(["call", *["fold"] * 9, "call", "check"]))
        on_flop = None
        while hand.player is not None:
            if hand.street == 1 and on_flop is None:
                on_flop = board_luck(hand, 0)
            hand.apply(bets_what_it_hits(hand.view(hand.player)))
        totals.append([end - flop for end, flop in zip(board_luck(hand, 0), on_flop, strict=True)])
        pots.add(sum(pot.amount for pot in hand.result.pots))
    assert len(pots) > 2 and max(map(max, totals)) > 2
    assert [fmean(own) for own in zip(*totals, strict=True)] == pytest.approx([0] * 12, abs=1e-9)


def test_each_run_has_its_part_of_the_luck():
    rules = Rules(big_blind=200, discard=None, max_runs=3)
    hand = Hand.from_cards(rules, [6000, 6000], ["AsKs", "QhQd"], "Js5s4h", seed=2)
    play(hand, "call, check, all-in, call, run 3, run 3")
    before = play(hand.restarted(), "call, check")
    shares = pf.equity(["AsKs", "QhQd"], "Js5s4h").equity
    after_flop = board_luck(hand, 0)[0] - board_luck(before, 0)[0]
    assert hand.payoffs()[0] not in (-6000, 6000)
    assert hand.payoffs()[0] - after_flop == pytest.approx(12_000 * shares[0] - 6000)


def test_what_makes_no_sense_is_refused_by_name(cli):
    for rules in caribbean.Rules(), ofc.Rules():
        for name in BOTH:
            with pytest.raises(TypeError, match=f"simulation takes no {name}"):
                pf.simulate(rules, 10, **{name: True})
        assert pf.simulate(rules, 10).win_rate is None
    with pytest.raises(TypeError, match="adjusted"):
        pf.simulate(Rules(), 10, adjusted="no")
    assert cli("simulate", "pineapple", "--duplicate").refused("all of these are call")


def test_a_checkpoint_keeps_to_its_own_kind_of_run(tmp_path):
    options = {"strategy": ["call", tight, "call"], "checkpoint": tmp_path / "run.json"}
    assert pf.simulate(Rules(), 10, 1, **options, **BOTH).hands == 12
    assert pf.simulate(Rules(), 10, 1, **options, **BOTH).hands == 12
    for name in BOTH:
        with pytest.raises(pf.FileFormatError, match=f"{name} is True there"):
            pf.simulate(Rules(), 20, 1, **options, **BOTH | {name: False}, rotate=True)


def test_the_command(cli):
    command = "simulate pineapple --strategy auto,call --hands 99 --seed 1 --duplicate --adjusted"
    result = pf.simulate(Rules(), 99, 1, strategy=["auto", "call"], **BOTH)
    assert json.loads(cli(*command.split(), "--json").out) == result.to_dict()
    sheet, (rate, _), (margin, _) = cli(*command.split()).out, *result.adjusted
    assert "100 hands in 50 duplicate deals" in sheet and f"{rate:+,.0f} +/- {margin:,.0f}" in sheet
    assert f"adjusted,bb_per_100,0,100,{rate}" in cli(*command.split(), "--csv").out
