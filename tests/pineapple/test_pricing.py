"""What a betting decision costs, and the spot in which a player can study it."""

import copy
import random
from itertools import combinations

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.pineapple import Action, Hand, Rake, Rules
from poker_fast.pineapple.expert import player, resolving
from poker_fast.pineapple.players import is_to_bet
from poker_fast.pineapple.pricing import method_for, price, solves, spot_at
from tests.pineapple.play import SCALE, play, random_action, random_hand, random_room

RULES = Rules(small_blind=10, big_blind=20)
HOLDEM = Rules(small_blind=10, big_blind=20, discard=None)
HOLES, BOARD = ["Kc9d2c", "Js8s3c"], "Kh7s4s5cQh"
FLOP = "raise 50, call, discard 2c, discard 3c"
TURN = f"{FLOP}, check, bet 33, call"
RIVER = f"{TURN}, check, check"
PAIRS = list(combinations(range(52), 2))
FOLD, CHECK, CALL = map(Action.parse, ["fold", "check", "call"])


def dealt(script, holes=HOLES, board=BOARD, rules=RULES, stacks=None):
    hand = Hand.from_cards(rules, stacks or [2000] * len(holes), holes, board)
    return play(hand, script) if script else hand


def seen(*args, **kwargs):
    hand = dealt(*args, **kwargs)
    return hand.view(hand.player)


def forget():
    for cached in *vars(player).values(), *player._SOLVES.values(), *vars(solves).values():
        getattr(cached, "cache_clear", lambda: None)()


@pytest.fixture
def hasty(monkeypatch):
    """Few iterations a solve, for tests of everything but how exact it is."""
    efforts = dict.fromkeys(resolving._EFFORT, resolving._Effort(range(4, 5), 0))
    monkeypatch.setattr(resolving, "_EFFORT", efforts)
    forget()
    yield
    forget()


def enumerated(view, played, share_raked=0):
    """Each action's value on the river, by playing it out against each of the opponent's hands.

    Only the ranges and the opponent's strategy come from the solve. Later, the seat does what is
    best.
    """
    seat, (root, before) = view.seat, player.solved_so_far(view)
    own_pair = PAIRS.index(tuple(sorted(view.cards)))
    resolved, line = solves.solve_line(root, seat, [*before, played], own_pair)
    (opponent,) = set(view.live) - {seat}
    weights = player.expert_ranges(root, seat)[opponent].tolist()
    strength, outcomes, reach = pf.evaluate([*view.cards, *view.board]), {}, {}
    for pair, cards in enumerate(PAIRS):
        if not set(cards) & {*view.cards, *view.board}:
            other = pf.evaluate([*cards, *view.board])
            outcomes[pair] = 1 if strength > other else 0.5 if strength == other else 0
            reach[pair] = max(weights[pair], 1e-6 * max(weights))

    def after(line, reach, action):
        strategy = resolved.strategy(line)
        chances = strategy.chances[:, strategy.actions.index(action)].tolist()
        return {pair: weight * chances[pair] for pair, weight in reach.items()}

    def bets_of(line):
        bets = [0, 0]
        for at, action in enumerate(line):
            bets[at % 2] = max(bets) if action == CALL else action.amount or bets[at % 2]
        return bets

    own = view.live.index(seat)

    def total(line, reach):
        bets = bets_of(line)
        pot = root.pot + 2 * min(bets)
        pot -= int(pot * share_raked)
        if line[-1] == FOLD:
            won = -bets[own] if (len(line) - 1) % 2 == own else pot - min(bets)
            return won * sum(reach.values())
        if line[-1] == CALL or line == (CHECK, CHECK):
            return sum(w * (pot * outcomes[pair] - bets[own]) for pair, w in reach.items())
        actions = resolved.strategy(line).actions
        if len(line) % 2 == own:
            return max(total((*line, action), reach) for action in actions)
        return sum(total((*line, action), after(line, reach, action)) for action in actions)

    line = line[:-1]
    for at, action in enumerate(line):
        reach = reach if at % 2 == own else after(line[:at], reach, action)
    return {
        action: total((*line, action), reach) / sum(reach.values()) + bets_of(line)[own]
        for action in resolved.strategy(line).actions
    }


@pytest.mark.parametrize(
    ("script", "played"),
    [
        (RIVER, "check"),
        (RIVER, "bet 111"),
        (RIVER, "bet 1917"),
        (f"{RIVER}, check", "check"),
        (f"{RIVER}, check", "bet 90"),
        (f"{RIVER}, check, bet 111", "fold"),
        (f"{RIVER}, check, bet 111", "call"),
        (f"{RIVER}, check, bet 111", "raise 222"),
        (f"{RIVER}, bet 55", "call"),
    ],
)
def test_river_costs_equal_an_enumeration(script, played):
    view, played = seen(script), Action.parse(played)
    found, values = price(view, played), enumerated(view, played)
    values = {action: values[action] for action in found.values}
    assert found.method == "river"
    assert found.values == pytest.approx(values, abs=0.05)
    assert found.cost == pytest.approx(max(values.values()) - values[played], abs=0.05)
    assert found.values[found.best] == max(found.values.values())
    assert sum(found.chances.values()) == pytest.approx(1, abs=1e-4)


def test_a_raked_river_of_holdem_equals_an_enumeration():
    rules = Rules(small_blind=10, big_blind=20, discard=None, rake=Rake(percent=10))
    script = "raise 50, call, check, check, check, check, check, bet 60"
    view = seen(script, ["Kc9d", "Js8s"], rules=rules)
    found, values = price(view, FOLD), enumerated(view, FOLD, share_raked=0.1)
    assert found.values[CALL] == pytest.approx(values[CALL], abs=0.1)
    assert found.cost > found.error > 0


def test_folding_the_nuts_costs_the_pot_and_calling_with_nothing_costs_the_call():
    script = f"{RIVER}, check, bet 111"
    nuts = price(seen(script, ["8d6d2c", HOLES[1]]), FOLD)
    assert nuts.values[CALL] == pytest.approx(166 + 111, rel=0.05)
    assert nuts.best.kind == "raise"
    assert nuts.cost >= nuts.values[CALL] > nuts.error
    nothing = price(seen(script, ["3d2d2c", HOLES[1]]), CALL)
    assert nothing.values[CALL] == pytest.approx(-111, abs=1)
    assert nothing.cost > nothing.error


def test_the_opponent_has_a_sound_answer_to_a_bet_that_the_expert_never_makes():
    view, shove = seen(RIVER), Action("raise", 1917)
    root, _ = player.solved_so_far(view)
    resolved, line = solves.solve_line(root, 0, [shove], PAIRS.index(tuple(sorted(view.cards))))
    answer = resolved.strategy(line)

    def calls(cards):
        row = PAIRS.index(tuple(sorted(pf.parse_cards(cards))))
        return answer.chances[row, answer.actions.index(CALL)]

    assert calls("8d6d") > 0.99
    assert calls("Td9d") < 0.01
    found = price(view, "all-in")
    assert found.played == shove
    assert found.cost > 0


def test_an_all_in_on_the_turn_is_priced_by_the_equity_against_the_range():
    view = seen(f"{TURN}, check, all-in", stacks=[200, 200])
    root, line = player.solved_so_far(view)
    shoves = player.solve_for(root, 0, line).strategy((CHECK,))
    weights = player.expert_ranges(root, 0)[1] * shoves.chances[:, shoves.actions.index(line[1])]
    hands = {PAIRS[at]: weights[at] / weights.max() for at in np.flatnonzero(weights)}
    share = pf.equity([view.cards, hands], view.board, game="holdem").equity[0]
    found = price(view, CALL)
    assert found.method == "turn"
    assert found.values[CALL] == pytest.approx(share * 400 - 117, abs=found.error / 2)


def test_a_price_reads_only_the_view_and_no_cache():
    view = seen(f"{RIVER}, check, bet 111")
    first = price(view, CALL)
    forget()
    assert price(seen(f"{RIVER}, check, bet 111", [HOLES[0], "AsAd3c"]), CALL) == first
    assert price(copy.copy(view), "call") == first


def test_the_decisions_of_a_street_share_a_solve():
    price(seen(RIVER), CHECK)
    before = [cache.cache_info().misses for cache in player._SOLVES.values()]
    assert price(seen(f"{RIVER}, check, bet 111"), CALL)
    assert [cache.cache_info().misses for cache in player._SOLVES.values()] == before


def test_a_bet_that_tells_nothing_of_the_opponent_is_not_judged():
    script = f"{FLOP}, check, bet 9000, call, check, check"
    hand = dealt(script, stacks=[20_000, 20_000])
    assert not pineapple.advise(hand).range_known
    assert method_for(hand.view(0)) == "river"
    assert price(hand.view(0), CHECK) is None


def test_a_chart_price_is_the_charts_value_in_chips():
    chart = pineapple.chart(2, 100)
    values = chart.action_values("raise 2.5", "AhAsKh")
    found = price(seen("raise 50", ["AhAsKh", HOLES[1]], ""), FOLD)
    assert found.method == "chart"
    assert found.values == pytest.approx(
        {FOLD: 0, CALL: 20 * values["call"], Action("raise", 150): 20 * values["raise 7.5"]}
    )
    assert list(found.chances.values()) == list(chart.strategy("raise 2.5", "AhAsKh").values())
    assert found.cost == pytest.approx(20 * max(values.values()))
    assert found.cost > 5 * found.error > 0


@pytest.mark.parametrize(
    ("seats", "script", "line"),
    [
        (2, "raise 50, raise 150", "raise 2.5, raise 7.5"),
        (6, "fold, fold, fold, raise 50, fold", "fold, fold, fold, raise 2.5, fold"),
        (3, "raise 50, fold", "fold, fold, fold, raise 2.5, fold"),
    ],
)
def test_a_later_decision_is_priced_by_its_own_line(seats, script, line):
    view = seen(script, [None] * seats, "")
    values = pineapple.chart(2 if seats == 2 else 6, 100).action_values(line, view.cards)
    assert price(view, CALL).values[CALL] == pytest.approx(20 * values["call"])


def test_another_size_or_a_rake_widens_a_charts_error_and_a_far_size_is_not_judged():
    view = seen("")
    usual, larger = price(view, "raise 50"), price(view, "raise 70")
    assert larger.values[Action("raise", 70)] == usual.values[Action("raise", 50)]
    assert Action("raise", 50) not in larger.values
    assert larger.error > usual.error
    raked = Rules(small_blind=10, big_blind=20, rake=Rake(percent=5))
    assert price(seen("", rules=raked), "raise 50").error > usual.error
    assert price(view, "raise 200") is None
    assert price(view, "all-in") is None


def test_a_shove_over_a_short_stack_is_the_charts_all_in():
    view = seen("", stacks=[200, 5000])
    value = pineapple.chart(2, 10).action_values("", HOLES[1])["raise 10"]
    assert price(view, "all-in").values[Action("raise", 5000)] == pytest.approx(20 * value)


def test_no_charted_action_is_valued_below_the_chips_that_it_puts_in():
    for seed in range(40):  # most of these hands would have folded at first
        hand = Hand(Rules(big_blind=20), [2000] * 6, pf.Deck(seed))
        for action in "raise 50", "raise 180", "fold", "fold", "fold", "fold":
            hand.apply(action)
        assert price(hand.view(2), "call").values[Action("call")] >= -130
        assert (pineapple.advise(hand).values or {}).get(Action("call"), 0) >= -130


def test_a_limp_that_the_chart_lacks_is_not_judged():
    view = seen("", [None] * 6)
    assert price(view, CALL) is None
    assert price(view, FOLD).method == "chart"


@pytest.mark.parametrize(
    ("view", "method"),
    [
        (seen(""), "chart"),
        (seen("", ["Kc9d", "Js8s"], rules=HOLDEM), None),
        (seen("raise 50, call"), None),
        (seen(FLOP), None),
        (seen(TURN), "turn"),
        (seen(RIVER), "river"),
        (dealt(RIVER).view(1), None),
        (dealt(RIVER).view(None), None),
        (dealt("fold").view(0), None),
        (seen(RIVER, rules=Rules(small_blind=10, big_blind=20, high_low=True)), None),
        (seen("call, call, check, check, check, check", [None] * 3, rules=HOLDEM), None),
    ],
)
def test_which_decisions_have_a_method(view, method):
    assert method_for(view) == method
    if method is None:
        assert price(view, CHECK) is None


def test_an_illegal_action_is_refused():
    for priced in price, spot_at:
        with pytest.raises(pf.IllegalActionError, match="raise 5 cannot be played"):
            priced(seen(RIVER), "bet 5")


def test_a_fold_where_a_check_is_free_costs_all_that_the_hand_is_worth():
    rules = Rules(small_blind=10, big_blind=20, open_fold=True)
    found = price(seen(RIVER, rules=rules), FOLD)
    assert found.values[FOLD] == found.chances[FOLD] == 0
    assert found.cost == found.values[found.best] > 100


@pytest.mark.skipif(SCALE == 1, reason="it solves a hundred streets")
def test_the_expert_makes_no_mistakes_and_a_player_who_only_calls_makes_many():
    def calling(view, seed):
        return (CALL if view.to_call else CHECK) if is_to_bet(view) else view.default_action()

    def big_blinds_lost(choose, hands=40):
        lost = 0
        for seed in range(hands):
            hand = Hand(RULES, [2000, 2000], pf.Deck(seed))
            while hand.player is not None:
                view, is_reviewed = hand.view(hand.player), hand.player == seed % 2
                action = (choose if is_reviewed else pineapple.auto_action)(view, seed)
                if is_reviewed and (found := price(view, action)) and found.cost > found.error:
                    lost += found.cost / RULES.big_blind
                hand.apply(action)
        return 100 * lost / hands

    assert big_blinds_lost(pineapple.expert_action) < 3
    assert big_blinds_lost(calling) > 30


def assert_leads_to(view, spot, line):
    """The line ends where the seat faces the real pot and call, and may hold its real hand."""
    game = spot.new_game()
    point, own = game.root.follow(line).betting_node, view.live.index(view.seat)
    beyond = max(view.bets) - view.bets[view.seat] - view.to_call  # what the seat cannot call
    assert point.seat == own
    assert spot.pot + sum(point.spent) == view.pot - beyond
    assert point.spent[1 - own] - point.spent[own] == view.to_call
    assert any(set(pf.parse_cards(hand)) <= set(view.cards) for hand in spot.ranges[own])


@pytest.mark.parametrize(
    ("script", "line", "pot", "stack"),
    [
        (FLOP, "", 100, 1950),
        (f"{FLOP}, check, bet 37, raise 121", "check, bet 37, raise 121", 100, 1950),
        (f"{TURN}, bet 41, all-in", "bet 41, raise 1917", 166, 1917),
        (f"{RIVER}, bet 20, raise 40, raise 60", "bet 20, raise 40, raise 60", 166, 1917),
    ],
)
def test_a_spot_has_the_real_pot_and_sizes(script, line, pot, stack):
    view = seen(script)
    spot, found = spot_at(view)
    assert (found, spot.pot, spot.stack) == (line, pot, stack)
    assert_leads_to(view, spot, line)


def test_a_spot_solves_with_a_stray_hand_and_the_action_to_come():
    view = seen(f"{RIVER}, check, bet 111", ["3d2d2c", HOLES[1]])
    spot, line = spot_at(view, "raise 333")
    assert spot == pineapple.Spot.from_dict(spot.to_dict())
    strategy = pineapple.solve(spot, iterations=30).strategy(line, "3d2d")
    assert "raise 333" in strategy
    assert strategy["call"] < 0.01


@pytest.mark.parametrize(
    ("street", "line", "pot"),
    [
        ("check, bet 30, call, raise 90, fold", "check, bet 30, raise 90", 90),
        ("bet 30, call, raise 90, raise 250, fold", "bet 30, raise 90, raise 250", 90),
        ("check, bet 30, raise 90, raise 250, fold", "check, bet 90, raise 250", 90),
        ("check, check, bet 30, fold", "check, bet 30", 60),
    ],
)
def test_a_pot_that_became_heads_up_in_mid_street(street, line, pot):
    view = seen(f"call, call, check, {street}", [None] * 3, rules=HOLDEM)
    spot, found = spot_at(view)
    assert (found, spot.pot) == (line, pot)
    assert_leads_to(view, spot, found)


def test_there_is_no_spot_before_the_flop_or_for_three():
    assert spot_at(seen("")) is None
    assert spot_at(seen("call, call, check", [None] * 3, rules=HOLDEM)) is None
    assert spot_at(dealt(RIVER).view(1)) is None


@pytest.mark.usefixtures("hasty")
def test_any_table_is_priced_or_left_alone():
    rng, priced, spots = random.Random(27), 0, 0
    while priced < 8 * SCALE or spots < 15 * SCALE:
        hand = random_hand(rng, **random_room(rng))
        while hand.player is not None:
            view = hand.view(hand.player)
            action = random_action(rng, hand) if is_to_bet(view) else view.default_action()
            if found := price(view, action):
                priced += 1
                assert all(one in view.legal_actions() for one in found.values)
                assert found.values.keys() == found.chances.keys()
                assert found.cost == found.values[found.best] - found.values[found.played] >= 0
                assert 0 < found.error < np.inf
            if opened := spot_at(view, action):
                spots += 1
                assert_leads_to(view, *opened)
            hand.apply(action)
