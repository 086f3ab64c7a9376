"""The responses and the estimators of tools/pineapple_player, against plain play through Hand."""

import os
from itertools import product
from math import hypot, inf
from random import Random
from statistics import fmean

import numpy as np
import pytest

import poker_fast as pf
from poker_fast.cards import CARDS, mask_of
from poker_fast.pineapple import Action, Hand
from poker_fast.pineapple.expert.player import expert_action, expert_strategy, own_strategy
from poker_fast.pineapple.players import Strategy, auto_strategy
from poker_fast.pineapple.reading import all_holes, kept_cards

pytest.importorskip("tools.pineapple_player")  # a wheel is tested without the tools

from tools.pineapple_player import assess, trials
from tools.pineapple_player.estimator import Effort, Estimator
from tools.pineapple_player.margins import exact_margins, sampled_margins
from tools.pineapple_player.response import SIZES, LocalResponse, River, options
from tools.pineapple_player.states import HOLES, RULES, Choice, Player, Shipped, State, off_board

pytestmark = pytest.mark.lengthy

THOROUGH = os.environ.get("POKER_FAST_THOROUGH") == "1"
BOARD = pf.parse_cards("9h8h2cKd5h")
OWN, OPPONENTS = ["AhQh3s", "9s7d6c", "Jc4d3c"], ["KsJs3s", "Th7h6c", "8s8c4d", "AdJcTs", "QsQd5c"]


def hands(texts):
    return np.array([HOLES.tolist().index(mask_of(pf.parse_cards(text))) for text in texts])


def state_of(script, board, stack=2000):
    return State(stack, tuple(board), tuple(map(Action.parse, script.split(", "))))


def checked_to(street, stack=2000):
    return state_of("call, check" + ", check, check" * (street - 1), BOARD[: 2 + street], stack)


def real_hand(state, holes, board):
    hand = Hand.from_cards(RULES, [state.stack] * 2, holes, board)
    for action in state.actions:
        hand = after(hand, action)
    return hand


def after(hand, action):
    hand = hand.copy()
    hand.apply(action)
    while hand.discarding:
        hand.apply(hand.view(hand.player).default_action())
    return hand


def chances_in(hand, player, holes):
    actions, chances = player.choice(State.of(hand.view(None)), hands([holes[hand.player]]))
    return [pair for pair in zip(actions, chances[0].tolist(), strict=True) if pair[1]]


def share_no_card(*texts):
    return len({card for text in texts for card in pf.parse_cards(text)}) == 3 * len(texts)


class Caller(Player):
    def compute(self, state, hands):
        return Choice(options(state.view, ())[:1], np.ones((len(hands), 1), np.float32))


class Toy(Player):
    """Bets its better hands more often, and folds its worse ones, from the street ``first`` on."""

    def __init__(self, nerve, sizes, first=0):
        super().__init__()
        self.nerve, self.sizes, self.first = nerve, sizes, first

    def compute(self, state, hands):
        if state.view.street < self.first:
            return Caller().compute(state, hands)
        actions = options(state.view, self.sizes)
        cards = HOLES[hands] | np.uint64(mask_of(state.board[-4:]))
        strength = pf.categories(pf.evaluate_masks(cards)) + hands / len(HOLES)
        odds = {"raise": self.nerve * strength**2, "fold": 0.5 / self.nerve / (0.5 + strength)}
        odds = np.array([odds.get(action.kind, np.ones(len(hands))) for action in actions])
        return Choice(actions, (odds / odds.sum(axis=0)).T.astype(np.float32))


class Narrow(Toy):
    """A toy that has come this far with a few hands alone."""

    def reach(self, state, seat):
        return super().reach(state, seat) * np.isin(np.arange(len(HOLES)), hands(OPPONENTS))


def margin(own, opponent, board, **more):
    return 2 * pf.equity([own, opponent], board, game="pineapple", **more).equity[0] - 1


@pytest.mark.parametrize("cards", [3, 4, 5])
def test_margins_after_the_flop_are_exact(cards):
    found = exact_margins(BOARD[:cards], hands(OPPONENTS), hands(OWN))
    for (row, opponent), (column, own) in product(enumerate(OPPONENTS), enumerate(OWN)):
        known = margin(own, opponent, BOARD[:cards]) if share_no_card(own, opponent) else 0
        assert found[row, column] == pytest.approx(known, abs=1e-6)


def test_margins_before_the_flop_have_no_bias():
    opponents = np.repeat(hands(["Th7h6c"]), 4)
    found = sampled_margins((), opponents, hands(["KcKs3s"]), runouts=400, seed=1, parts=4)
    known = margin("KcKs3s", "Th7h6c", "", samples=100_000, seed=1)
    assert known > 0.3 and found.mean() == pytest.approx(known, abs=0.09)  # 2.7 standard errors


def test_a_rivers_full_strategy_keeps_what_a_discard_blocks():
    board = pf.parse_cards("Kc9d2s2d2c")  # kings cannot lose if they threw the last deuce
    pairs = all_holes(2)[all_holes(2) & np.uint64(mask_of(board)) == 0]
    others = pf.evaluate_masks(pairs | np.uint64(mask_of(board)))
    pairs, others = pairs[np.argsort(others)[-200:]], np.sort(others)[-200:]

    def calls_if_it_cannot_lose(view, holes):
        values = pf.evaluate_masks(kept_cards(RULES, board[:3], holes) | np.uint64(mask_of(board)))
        loses = ((others > values[:, None]) & (pairs & holes[:, None] == 0)).any(axis=1)
        chances = np.stack([loses, ~loses], axis=1).astype(np.float32)
        return Strategy((Action("fold"), Action("call")), chances, "network")

    state = state_of("call, check, check, check, check, check, raise 100", board)
    for strategy in calls_if_it_cannot_lose, auto_strategy:
        table = Shipped(strategy).full_strategy(state).chances[off_board(board)]
        assert np.array_equal(table, strategy(state.view, HOLES[off_board(board)]).chances)
    calls = Shipped(calls_if_it_cannot_lose).full_strategy(state).chances[:, 1]
    assert calls[hands(["KhKs2h", "KhKs3h"])].tolist() == [1, 0]


def test_a_range_is_the_chance_of_the_real_actions():
    script = "raise 60, call, check, raise 40, call, raise 50"
    state, player = state_of(script, BOARD[:4]), Toy(1, [[1, 1 / 3, 0.25], [1]])
    for seat, (own, opponent) in enumerate([("AhQh3s", "Th7h6c"), ("Th7h6c", "AhQh3s")]):
        holes = [own, opponent] if seat == 0 else [opponent, own]
        hand, chance = real_hand(State(2000), holes, BOARD), 1
        for action in state.actions:
            chance *= dict(chances_in(hand, player, holes))[action] if hand.player == seat else 1
            hand = after(hand, action)
        assert player.reach(state, seat)[hands([own])] == pytest.approx(chance, rel=1e-5)


@pytest.mark.parametrize("street", [1, 2, 3])
def test_against_a_caller_it_shoves_what_is_ahead_and_checks_the_rest(street):
    state, response = checked_to(street), LocalResponse(Caller())
    actions, action_values = response.action_values(state, hands(OWN))
    known = np.array([margin(own, "random", state.board, samples=None) for own in OWN])
    stakes = [20 + action.amount for action in actions]
    assert len(actions) > 5 and action_values == pytest.approx(np.outer(known, stakes), abs=0.02)
    best = [max(20 * one, 2000 * one) for one in known]
    assert min(known) < 0 < max(known) and action_values.max(axis=1) == pytest.approx(
        best, abs=0.02
    )
    if street == 3:
        river = River(state, 0, hands(OWN), Caller())
        assert river.played_by(response) == pytest.approx(best, abs=0.02)
        assert river.best_response(SIZES) == pytest.approx(best, abs=0.02)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_exact_response_is_that_of_a_search_through_real_hands(seat):
    state, sizes, own = checked_to(3, stack=200), [[0.5, inf], [inf]], "9s7d6c"
    opponent, plays = Narrow(1, [[1], [0.5]], first=3), Toy(2, sizes)

    def value(deals, is_best):
        """``deals`` are hands that look the same to the seat, each with its holes and chance."""
        hand = deals[0][0]
        if hand.player is None:
            return sum(chance * hand.payoffs()[seat] for hand, _, chance in deals)
        if hand.player == seat:

            def value_of(action):
                return value([(after(one, action), *rest) for one, *rest in deals], is_best)

            if is_best:
                return max(map(value_of, options(hand.view(seat), sizes)))
            return sum(share * value_of(one) for one, share in chances_in(hand, plays, deals[0][1]))
        by_action = {}
        for hand, holes, chance in deals:
            for action, share in chances_in(hand, opponent, holes):
                deal = after(hand, action), holes, chance * share
                by_action.setdefault(action, []).append(deal)
        return sum(value(some, is_best) for some in by_action.values())

    tables = [[own, one][:: 1 - 2 * seat] for one in OPPONENTS if share_no_card(own, one)]
    deals = [(real_hand(state, holes, BOARD), holes, 1 / len(tables)) for holes in tables]
    river = River(state, seat, hands([own]), opponent)
    assert river.best_response(sizes)[0] == pytest.approx(value(deals, True), abs=1e-3)
    assert river.played_by(plays)[0] == pytest.approx(value(deals, False), abs=1e-3)
    assert value(deals, True) > value(deals, False) + 1


def test_on_the_river_it_comes_close_to_the_exact_response_and_never_beats_it():
    rng, auto, local, exact = Random(1), Shipped(auto_strategy), 0, 0
    sizes = SIZES if THOROUGH else [[0.25, 1, inf], [inf]]
    for seat in [0, 1] * 10 if THOROUGH else [0]:
        state = trials.river_of_self_play(auto, rng)
        river = River(state, seat, trials.hands_of(state, seat, auto, 1)[::4], auto)
        found = river.played_by(LocalResponse(auto, sizes=sizes))
        best, usual = river.best_response(sizes), river.played_by(auto)
        assert (found <= best + 0.01).all()
        local += (found - usual).mean() / state.view.pot
        exact += (best - usual).mean() / state.view.pot
    assert local > 0.7 * exact > 0


def test_a_rivers_hands_are_drawn_as_they_would_be_dealt():
    state, own = checked_to(3), Caller()
    # Two of the five share a jack of clubs, so each of those meets three hands and not four.
    own.reach = lambda *_: np.isin(np.arange(len(HOLES)), hands([*OPPONENTS[1:], "Jc4h3c"])) * 1.0
    drawn = np.concatenate([trials.hands_of(state, 0, own, seed) for seed in range(8)])
    shares = [(drawn == one).mean() for one in hands([*OPPONENTS[1:], "Jc4h3c"])]
    assert shares == pytest.approx(np.array([4, 4, 3, 4, 3]) / 18, abs=0.015)


@pytest.mark.skipif(not THOROUGH, reason="solves for some seconds")
def test_the_expert_that_is_measured_is_the_one_that_plays():
    expert, streets = Shipped(expert_strategy), set()
    for seed in range(6):
        hand = Hand(RULES, [2000, 2000], pf.Deck(seed))
        dealt = [pf.format_cards(hole) for hole in hand.holes]
        while hand.player is not None:
            view = hand.view(hand.player)
            played = own_strategy(view)
            known = zip(played.actions, played.chances[0].tolist(), strict=True)
            assert chances_in(hand, expert, dealt) == [pair for pair in known if pair[1]]
            streets.add(view.street)
            hand = after(hand, expert_action(view, seed))
    assert streets == {0, 1, 2, 3}


def test_it_sees_no_hidden_card():
    state, chosen = checked_to(2), set()
    for opponent, river in ("KsKh3s", "5h"), ("7c4s3d", "Ac"):
        hand = real_hand(state, ["AhQh3c", opponent], (*BOARD[:4], pf.Card(river)))
        assert State.of(hand.view(0)) == state
        chosen.add(LocalResponse(Toy(1, [[1]], first=2)).action(hand.view(0), seed=1))
    assert len(chosen) == 1


def test_a_state_is_refused_under_other_rules():
    with pytest.raises(ValueError, match="equal stacks"):
        State.of(Hand(RULES, [100, 200]).view(None))


def test_an_estimate_that_visits_every_state_gives_the_mean_of_real_hands():
    state, own, opponents = checked_to(2, stack=60), OWN[:2], OPPONENTS[3:4]
    players = Toy(1, [[1]], first=2), Toy(0.3, [[0.5]], first=2)

    def value(hand, holes):
        if hand.player is None:
            return hand.payoffs()[0] / 20
        choices = chances_in(hand, players[hand.player], holes)
        return sum(chance * value(after(hand, action), holes) for action, chance in choices)

    known = 0
    for holes in product(own, opponents):
        seen = pf.parse_cards("".join(holes)) + state.board
        boards = [(*state.board, card) for card in CARDS if card not in seen]
        known += fmean(value(real_hand(state, holes, board), holes) for board in boards) / 2
    everything = Effort(0, 0, *[[1e-30] * 4] * 3)
    gains = Estimator(*players, 0, everything, seed=1).from_state(
        state, hands(own), hands(opponents), 1
    )
    assert sum(gains) == pytest.approx(known, abs=1e-4) and abs(gains[3]) > 0.01


def plain_play(own, opponent, stack, deals):
    rng, won = Random(2), []
    for deal in range(deals):
        hand, seat = Hand(RULES, [stack] * 2, pf.Deck(deal)), deal % 2
        while hand.player is not None:
            player = own if hand.player == seat else opponent
            hand.apply(player.action(hand.view(hand.player), rng.getrandbits(64)))
        won.append(hand.payoffs()[seat] / 20)
    return assess.interval(won)


def test_a_sampled_estimate_agrees_with_plain_play():
    own, opponent, deals = Toy(1, [[1], [inf]]), Toy(0.1, [[0.5]]), 100 if THOROUGH else 2
    effort = Effort(32, 48, (2, 2, 2), [1] * 4, [0.5] * 4, runouts=1, per_raise=2)
    estimators = [Estimator(own, opponent, seed % 2, effort, seed) for seed in range(60 * deals)]
    found, error = assess.interval([sum(estimator.whole_hand(200)) for estimator in estimators])
    known, its_error = plain_play(own, opponent, 200, 600 * deals)
    assert abs(found - known) < hypot(error, its_error) < known / 3


def test_a_player_wins_nothing_from_itself_in_duplicate():
    player, effort = Toy(1, [[1]]), Effort(32, 32, (2, 2, 2), [1] * 4, [1] * 4)
    assert trials.winnings(player, player, effort, seed=3) == pytest.approx([0] * 4, abs=0.01)


@pytest.fixture
def seeds_run(monkeypatch):
    seeds = []

    def measure(factor):
        return lambda seed: seeds.append(seed) or {"won": [float(factor * seed)]}

    for name, factor in ("lbr-turn-expert", 1), ("lbr-turn-auto", 3):
        monkeypatch.setitem(assess.MEASURES, name, measure(factor))
    return seeds


def test_a_run_goes_on_from_its_file(seeds_run, tmp_path, capsys):
    assess.main([str(tmp_path), "lbr-turn-expert=2"])
    with (tmp_path / "lbr-turn-expert.jsonl").open("a") as file:
        file.write('{"figures": {"wo')
    assess.main([str(tmp_path), "lbr-turn-expert=12", "lbr-turn-auto=10"])
    assert seeds_run == [0, 1, *range(1, 12), *range(10)]
    *_, expert, _, paired = capsys.readouterr().out.splitlines()
    # For 0 to 11, the deviation is the root of 13 and Student's t is 2.201. For 0 to 9 it is 2.262.
    assert expert.startswith("lbr-turn-expert, won: 5.50 ± 2.29 (12 deals")
    assert paired.startswith("lbr-turn, expert less auto: -9.00 ± 4.3")


def test_a_run_does_not_mix_two_players(seeds_run, tmp_path, monkeypatch, capsys):
    assess.run(tmp_path, "lbr-turn-expert", 2)
    monkeypatch.setitem(assess.MEASURES, "lbr-turn-expert", assess.MEASURES["lbr-turn-auto"])
    with pytest.raises(SystemExit):
        assess.main([str(tmp_path), "lbr-turn-expert=3"])
    assert "another player" in capsys.readouterr().err
    assert len(assess.read(tmp_path, "lbr-turn-expert")) == 2
