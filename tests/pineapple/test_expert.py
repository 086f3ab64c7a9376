"""The expert: what it reads, what it solves, and how little a best response gains from it."""

import copy
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.cards import cards_of, mask_of
from poker_fast.pineapple import Action, ForcedBets, Hand, Rules, auto_action, expert_action
from poker_fast.pineapple.expert import player, resolving
from poker_fast.pineapple.expert.player import expert_ranges, expert_strategy, own_strategy
from poker_fast.pineapple.expert.replay import replay
from poker_fast.pineapple.expert.trees import Betting, Tree, raises_so_far
from poker_fast.pineapple.players import Strategy, is_to_bet
from poker_fast.pineapple.reading import all_holes, indexes_of, is_clear_of, kept_cards
from tests.pineapple.play import SCALE, play, random_action, random_hand, random_room

RULES = Rules(big_blind=20)
HOLES, BOARD = ["Kc9d2c", "Js8s3c"], "Kh7s4s5cQh"
TURN = "raise 50, call, discard 2c, discard 3c, check, bet 33, call"
RIVER = f"{TURN}, check, check"


def dealt(script, holes=HOLES, board=BOARD, rules=RULES):
    return play(Hand.from_cards(rules, [2000] * len(holes), holes, board), script)


def forget():
    for cached in *vars(player).values(), *player._SOLVES.values():
        getattr(cached, "cache_clear", lambda: None)()


@pytest.fixture
def hasty(monkeypatch):
    """Two iterations a solve, for tests of everything but how well it plays."""
    efforts = dict.fromkeys(resolving._EFFORT, resolving._Effort(range(2, 3), 0))
    monkeypatch.setattr(resolving, "_EFFORT", efforts)
    forget()
    yield
    forget()


def oddly_begun(rng):
    """A hand at any table, which may have posts, a straddle on the button or a bomb pot."""
    hand = random_hand(rng, **random_room(rng))
    rules, stacks, deck = hand.rules, hand.starting_stacks, pf.Deck(rng.getrandbits(64))
    usual = rules.forced_bets(len(stacks))
    posts = tuple(rng.choice([0, 0, 4]) for _ in stacks)
    return rng.choice(
        [
            hand,
            Hand(rules, stacks, deck, bomb_pot=rng.randint(1, 9)),
            Hand(rules, stacks, deck, forced=usual._replace(posts=posts, dead=posts[::-1])),
            Hand(rules, stacks, deck, forced=usual._replace(blinds=(*usual.blinds[:-1], 8))),
            Hand(rules, stacks, deck, forced=ForcedBets((), (2,) * len(stacks))),
        ]
    )


def test_a_view_is_enough_to_play_the_betting_again():
    rng, replayed = random.Random(1), Counter()
    for _ in range(300 * SCALE):
        hand, seen = oddly_begun(rng), []
        while hand.player is not None:
            if is_to_bet(view := hand.view(None)):
                seen.append((view, hand.view(hand.player)))
            hand.apply(random_action(rng, hand) if is_to_bet(view) else hand.legal_actions()[0])
        if seen:
            again = replay(seen[-1][1])
            replayed[again is not None] += 1
            if again:
                assert again.now == seen[-1][0]
                assert [step.view.pot for step in again.steps] == [one.pot for one, _ in seen[:-1]]
                assert again.machine().legal() == (again.now.to_call, again.now.raise_range)
    assert replayed[True] > 50 * replayed[False]


@pytest.mark.lengthy
def test_acts_legally_under_any_rules_and_is_auto_where_it_does_not_solve(hasty):
    rng, sources = random.Random(2), Counter()
    while sources["solver"] < 40 * SCALE:
        hand = oddly_begun(rng)
        while hand.player is not None:
            view = hand.view(hand.player)
            action = expert_action(view, 5)
            assert action in view.legal_actions()
            if is_to_bet(view):
                strategy = own_strategy(view)
                sources[strategy.source] += 1
                assert all(one in view.legal_actions() for one in strategy.actions)
                assert strategy.chances.sum() == pytest.approx(1)
                assert strategy.source != "network" or action == auto_action(view, 5)
                assert strategy.source != "solver" or (view.street > 1 and len(view.live) == 2)
                action = random_action(rng, hand)
            hand.apply(action)


def test_the_tree_pays_as_the_hand_does():
    """The pot has a rake, an ante and the chips of a seat that folds on the river."""
    rules = Rules(
        big_blind=20, ante=3, discard=None, rake=pineapple.Rake(percent=5, cap={2: 9, 3: 70})
    )
    start = "call, call, check, " + "check, " * 6 + "bet 30, raise 90, fold"
    for result, holes in enumerate((["AcAd", "KcKd"], ["AcAd", "AhAs"], ["KcKd", "AcAd"])):
        hand = Hand.from_cards(rules, [700, 2000, 400], [*holes, "4h5h"], "2c3d7h8sJc")
        root = play(hand, start).view(None)
        tree = Tree(Betting(root, replay(root).machine(), raises_so_far(root)), (), False)
        ends = 0
        for line, (point, actions) in tree.decisions.items():
            for action, end in zip(actions, point.children.values(), strict=True):
                if end.payoffs:
                    over, ends = (
                        play(copy.copy(hand), ", ".join(map(str, (*line, action)))),
                        ends + 1,
                    )
                    won = [over.stacks[seat] - root.stacks[seat] for seat in (0, 1)]
                    assert won == [end.payoffs[0][result], end.payoffs[1][2 - result]]
        assert ends >= 6


def test_solves_a_pot_from_the_moment_that_it_is_heads_up(hasty):
    start = "call, call, check, discard 2c, discard 3c, discard 2d, " + "check, " * 6
    hand = dealt(start + "check, bet 45", [*HOLES, "AsAd2d"])
    assert own_strategy(hand.view(2)).source == "network"
    assert own_strategy(play(hand, "fold").view(0)).source == "solver"


@pytest.mark.parametrize(("seats", "blinds", "folds"), [(2, 20, 0), (2, 100, 0), (6, 100, 3)])
def test_plays_by_the_chart_where_one_applies(seats, blinds, folds):
    chart, line = pineapple.chart(seats, blinds), ["fold"] * folds
    for hole in "AsAdKs", "7s3d2c", "Ts9s4d":
        holes = [None] * (seats - 1) + [hole]
        hand = play(Hand.from_cards(RULES, [20 * blinds] * seats, holes), ", ".join(line))
        strategy = own_strategy(hand.view(seats - 1))
        assert strategy.source == "chart"
        assert strategy.chances[0] == pytest.approx(list(chart.strategy(line, hole).values()))
        assert strategy.values[0] / 20 == pytest.approx(
            list(chart.action_values(line, hole).values())
        )


def test_a_short_stack_does_not_play_the_chart_of_deep_opponents():
    hand = Hand(RULES, [2000, 2000, 160], pf.Deck(1))
    for seat in None, 2:
        assert expert_strategy(hand.view(seat), all_holes(3)[:1]).source == "network"


def test_a_seed_fixes_its_action_whatever_is_cached_or_hidden(hasty):
    script = f"{TURN}, check, bet 101, call, bet 77, raise 300"
    views = [dealt(script).view(0), dealt(script, ["Kc9d2c", "AsAd3c"]).view(0)]
    first = own_strategy(views[0])
    forget()
    with ThreadPoolExecutor(2) as pool:
        for again in pool.map(own_strategy, views):
            assert again.actions == first.actions
            assert np.array_equal(again.chances, first.chances)
    drawn = Counter(expert_action(views[1], seed) for seed in range(200))
    assert drawn == Counter(expert_action(views[0], seed) for seed in range(200))
    for action, chance in zip(first.actions, first.chances[0], strict=True):
        assert drawn[action] / 200 == pytest.approx(chance, abs=0.1)


@pytest.mark.parametrize(
    ("hole", "board", "is_safe"),
    [
        ("As6s2c", "Ks7s4s9cJh", True),
        ("Qs6s2c", "Ks7s4s9cJh", False),
        ("6s3d2c", "QhJdTcAsKh", True),
    ],
)
def test_makes_a_safe_call_even_if_a_solve_would_fold(monkeypatch, hole, board, is_safe):
    folds = Strategy((Action("fold"), Action("call")), np.array([[1, 0]], np.float32), "solver")
    monkeypatch.setattr(player, "_solved_strategy", lambda view, held: folds)
    view = dealt(f"{RIVER}, check, all-in", [hole, "Jc8d3c"], board).view(0)
    assert expert_action(view).kind == ("call" if is_safe else "fold")


def test_a_war_of_raises_takes_few_solves(hasty):
    hand = dealt(TURN)
    for total in range(21, 500, 21):
        hand.apply(Action("raise", total))
    play(hand, "call, check")
    assert own_strategy(hand.view(hand.player)).source == "solver"
    assert sum(solves.cache_info().misses for solves in player._SOLVES.values()) <= 7


@pytest.mark.parametrize("board", ["Kh7s4d5c", "Kh7s4s5h", "Ks7s4s4c", "Ks7s4s2s"])
def test_a_pair_that_stands_in_on_the_turn_makes_the_same_hands(board):
    board, pairs = pf.parse_cards(board), all_holes(2)
    clear = is_clear_of(pairs, board)
    weights = np.random.default_rng(1).random(len(pairs)) ** 8 * clear
    representatives = resolving._representatives(board, weights, 0)
    rivers = np.array([mask_of([card]) for card in range(52) if card not in board], np.uint64)
    sevens = pairs[clear, None] | rivers | np.uint64(mask_of(board))
    made = np.zeros((len(pairs), len(rivers)), int)
    made[clear] = pf.evaluate_masks(sevens.ravel()).reshape(sevens.shape)
    is_dealt = (pairs | pairs[representatives])[:, None] & rivers == 0
    assert (made == made[representatives])[is_dealt & clear[:, None]].all()
    assert len(set(representatives)) < 400


@pytest.mark.lengthy
def test_its_own_range_is_that_of_the_hands_with_which_it_would_have_come_there():
    hand, holes = dealt(""), all_holes(3)
    holes = holes[is_clear_of(holes, pf.parse_cards(BOARD))]
    weights = np.ones(len(holes))
    for text in f"{TURN}, check, bet 101, call".split(", "):
        view, action = hand.view(None), Action.parse(text)
        if view.player == 0 and is_to_bet(view):
            strategy = expert_strategy(view, holes)
            weights *= strategy.chances[:, strategy.actions.index(action)]
        hand.apply(action)
    pairs = indexes_of(kept_cards(RULES, hand.board[:3], holes), 2)
    real = np.bincount(pairs, weights / weights.sum(), len(all_holes(2)))
    assert np.abs(expert_ranges(hand.view(None), 0)[0] - real).sum() / 2 < 0.02


class RiverResponse:
    """What a best response wins on a river, by plain sums over every two pairs.

    It may bet any of the ``shares`` of the pot, and go all-in at any time.
    """

    def __init__(self, hand, expert, shares):
        view = hand.view(None)
        clear = is_clear_of(all_holes(2), view.board)
        self.pairs, self.expert, self.shares = all_holes(2)[clear], expert, shares
        self.stack = view.stacks[1 - expert]
        values = pf.evaluate_masks(self.pairs | np.uint64(mask_of(view.board))).astype(int)
        self.meets = (self.pairs[:, None] & self.pairs == 0).astype(np.float32)
        self.equity = self.meets * (np.sign(values[:, None] - values) + 1).astype(np.float32) / 2
        self.ranges = {seat: held[clear] for seat, held in expert_ranges(view, expert).items()}
        theirs, own = self.ranges[expert].astype(np.float32), self.ranges[1 - expert]
        self.wins = own @ self._values(hand, theirs) / (own @ self.meets @ theirs)

    def _values(self, hand, reach):
        view = hand.view(None)
        if len(view.live) == 1:
            return (view.stacks[1 - self.expert] - self.stack) * (self.meets @ reach)
        if hand.player is None:
            spent = self.stack - view.starting_stacks[0] + view.collected[0]
            return sum(view.collected) * (self.equity @ reach) - spent * (self.meets @ reach)

        def after(action, reach):
            return self._values(play(copy.copy(hand), str(action)), reach)

        if hand.player == self.expert:
            actions, chances, *_ = expert_strategy(view, self.pairs)
            taken = zip(actions, chances.T, strict=True)
            return sum(after(action, reach * row) for action, row in taken if reach @ row)
        bets = [f"bet {round(share * view.pot)}" for share in self.shares]
        tried = ["fold", "check", "call", "all-in", *([] if view.to_call else bets)]
        return np.max([after(one, reach) for one in tried if one in hand.legal_actions()], axis=0)


@pytest.mark.lengthy
@pytest.mark.parametrize("expert", [0, 1])
def test_a_best_response_with_other_sizes_gains_under_a_hundredth_of_the_pot(expert):
    hand = dealt(f"{TURN}, check, bet 101, call")
    response = RiverResponse(hand, expert, shares=(0.5, 0.9))
    names = [pf.format_cards(cards_of(pair), "") for pair in response.pairs.tolist()]
    ranges = [
        {name: weight for name, weight in zip(names, held / held.max(), strict=True) if weight}
        for _, held in sorted(response.ranges.items())
    ]
    spot = pineapple.Spot(
        rules=Rules(big_blind=20, discard=None),
        board=BOARD,
        ranges=ranges,
        pot=hand.pot,
        stack=hand.stacks[0],
        bets="50%,90%,all-in",
        raises="all-in",
    )
    due = pineapple.solve(spot, target=0.001).ev[1 - expert]
    assert -0.01 < (response.wins - due) / hand.pot < 0.01


def test_is_a_player_in_a_simulation(hasty):
    def nets(strategy):
        return pf.simulate(RULES, 6, 3, strategy=[strategy, "call"]).net

    assert nets("expert") == nets("expert") != nets("auto")
