"""Neither automatic player folds a hand that cannot lose, where a call gains."""

import random
from collections import Counter
from itertools import combinations

import pytest

import poker_fast as pf
from poker_fast._binding import player as core
from poker_fast.pineapple import Hand, Rake, Rules, advise, auto_action, basic_action
from poker_fast.pineapple.basic import pot_odds_action
from poker_fast.pineapple.machine import packed
from poker_fast.pineapple.players import is_safe_call, network_action
from poker_fast.pineapple.showdown import judge
from poker_fast.simulation._pineapple import PineappleJob

BROADWAY = "QhJdTcAsKh"
DECK = pf.Deck(0).deal(52)


def facing_a_bet(holes, board, street=3, stacks=(200, 200), bet="all-in", **rules):
    """Everyone limps and checks until seat 0 bets on that street. Seat 1 is then to act."""
    holes = [*holes, *[None] * (len(stacks) - len(holes))]
    hand = Hand.from_cards(Rules(**{"discard": None} | rules), stacks, holes, board)
    while hand.street < street or hand.discarding:
        stay(hand)
    hand.apply(bet)
    assert hand.player == 1
    return hand


def stay(hand):
    view = hand.view(hand.player)
    hand.apply("call" if view.to_call else view.default_action())


def gain_of_calling(hand, folding=()):
    """What seat 1 ends with if it calls and the hand is checked down, less what a fold leaves."""
    behind, hand = hand.stacks[1], hand.copy()
    while hand.player is not None:
        hand.apply("fold") if hand.player in folding and hand.to_call else stay(hand)
    return hand.stacks[1] - behind


def kinds(player, hand):
    return {player(hand.view(1), seed).kind for seed in range(12)}


SAFE = {
    "the board plays": ([None, "6s3d"], BROADWAY, {}),
    "after a discard": ([None, "6s3d2c"], BROADWAY, {"discard": "flop"}),
    "with three cards": ([None, "6s3d2c"], BROADWAY, {"discard": "showdown"}),
    "six seats": ([None, "6s3d"], BROADWAY, {"stacks": [200] * 6}),
    "side pots": ([None, "6s3d"], BROADWAY, {"stacks": [300, 200, 40, 90]}),
    "no low is possible": ([None, "6s3d"], BROADWAY, {"high_low": True}),
    "a wheel on the board": ([None, "7s6d"], "5h4d3c2sAh", {"high_low": True}),
    "quads and an ace": ([None, "6s3d"], "9h9d9c9sAh", {}),
    "a small rake": ([None, "6s3d"], BROADWAY, {"rake": Rake(percent=5, cap=2)}),
    "a royal flush on the flop": ([None, "AhKh"], "QhJhTh", {"street": 1}),
    "quads on the turn": ([None, "As3d"], "9h9d9c9s", {"street": 2}),
}


@pytest.mark.parametrize("name", SAFE)
def test_a_hand_that_cannot_lose_is_never_folded(name):
    holes, board, settings = SAFE[name]
    hand = facing_a_bet(holes, board, **settings)
    assert is_safe_call(hand.view(1)) and gain_of_calling(hand) > 0
    assert "fold" not in kinds(auto_action, hand) | kinds(basic_action, hand)
    chances = {action.kind: chance for action, chance in advise(hand).chances.items()}
    assert chances["fold"] == 0


def test_the_players_of_old_checkpoints_still_fold_it():
    hand = facing_a_bet([None, "6s3d"], BROADWAY)
    assert kinds(network_action, hand) == kinds(pot_odds_action, hand) == {"fold"}


@pytest.mark.parametrize("rake", [Rake(percent=5), Rake(percent=5, cap=4)])
def test_a_split_that_the_rake_makes_worthless_is_still_folded(rake):
    hand = facing_a_bet([None, "6s3d"], BROADWAY, rake=rake)
    assert gain_of_calling(hand) <= 0
    assert kinds(auto_action, hand) == kinds(basic_action, hand) == {"fold"}


def test_the_nuts_that_few_hands_tie_is_worth_the_rake():
    hand = facing_a_bet(["KcKd", "As3d"], "4h4s4c4d5s", stacks=[200] * 3, rake=Rake(percent=5))
    assert "fold" in kinds(network_action, hand) - kinds(auto_action, hand)


@pytest.mark.parametrize(
    ("holes", "board", "discard", "safe"),
    [
        (["QdJd", "QcJs"], "4h5d8c9sTh", None, True),
        (["QdJdAc", "QcJsKd"], "4h5d8c9sTh", "showdown", True),
        (["9d8d", "9c8s"], "5h6d7cKsQh", None, True),
        (["9d8dAc", "9c8sKd"], "5h6d7c2sQh", "showdown", False),
    ],
)
def test_a_straight_cannot_lose_unless_one_hand_ties_it_and_takes_the_low(
    holes, board, discard, safe
):
    hand = facing_a_bet(holes, board, high_low=True, discard=discard)
    assert is_safe_call(hand.view(1)) == (gain_of_calling(hand) > 0) == safe


def test_the_nut_low_is_safe_at_a_price_that_a_quarter_of_the_pot_pays():
    for bet, safe in ("bet 5", True), ("all-in", False):
        hand = facing_a_bet(["Ad2d", "Ac2c"], "4d7d8dKsQh", bet=bet, high_low=True, ante=10)
        assert is_safe_call(hand.view(1)) == (gain_of_calling(hand) > 0) == safe


def brute_force(hole, board, **settings):
    """Tries every runout and every opposing hand. Deals that compare alike are played once."""
    unseen, high_low = [card for card in DECK if card not in hole + board], settings["high_low"]
    gains, deals = {}, Counter()
    for runout in combinations(unseen, 5 - len(board)):
        full = board + runout
        own = judge(1, hole, full, high_low)
        for held in combinations([card for card in unseen if card not in runout], len(hole)):
            opponent = judge(0, held, full, high_low)
            high = (own.high > opponent.high) - (own.high < opponent.high)
            low = (
                (own.low > opponent.low) - (own.low < opponent.low)
                if own.low or opponent.low
                else high
            )
            if (high, low) not in gains:
                gains[high, low] = gain_of_calling(facing_a_bet([held, hole], full, **settings))
            if high + low < 0 and gains[high, low] <= 0:
                return False
            deals[high, low] += 1
    return sum(count * gains[key] for key, count in deals.items()) > 0


@pytest.mark.parametrize(
    ("street", "discard", "spots"), [(3, None, 400), (2, None, 60), (3, "showdown", 25)]
)
def test_safe_calls_are_those_that_brute_force_finds(street, discard, spots):
    rng, found = random.Random(street), []
    for _ in range(spots):
        ranks = rng.choice(["AKQJT", "A2345", "A2345678", "A9", "456789"])
        size = 3 if discard else 2
        cards = tuple(
            rng.sample([card for card in DECK if str(card)[0] in ranks], 2 + street + size)
        )
        hole, board = cards[:size], cards[size:]
        settings = {
            "street": street,
            "discard": discard,
            "high_low": rng.random() < 0.6,
            "rake": rng.choice([None, Rake(percent=10), Rake(percent=5, cap=3)]),
            "stacks": rng.choice([(200, 200), (200, 31), (45, 200)]),
            "ante": rng.choice([0, 11]),
            "bet": rng.choice(["all-in", "bet 5"]),
        }
        found.append(is_safe_call(facing_a_bet([None, hole], board, **settings).view(1)))
        assert found[-1] == brute_force(hole, board, **settings), (hole, board, settings)
    assert any(found) and not all(found)


def test_a_safe_call_gains_among_many_opponents_and_no_other_move_changes():
    rng, safe, changed = random.Random(5), 0, 0
    for seed in range(1200):
        ranks = rng.choice(["AKQJT", "AKQJT", "A234"])
        cards = rng.sample([card for card in DECK if str(card)[0] in ranks], 15)
        stacks = [rng.choice([9, 40, 200]) for _ in range(rng.randint(3, 5))]
        holes = [cards[5 + 2 * seat : 7 + 2 * seat] for seat in range(len(stacks))]
        hand = facing_a_bet(holes, cards[:5], rng.choice([1, 2, 3, 3]), stacks, ante=1)
        view = hand.view(1)
        old, new = network_action(view, seed), auto_action(view, seed)
        if is_safe_call(view):
            safe, changed = safe + 1, changed + (old.kind == "fold")
            assert gain_of_calling(hand, rng.sample(range(2, 5), rng.randint(0, 3))) > 0
            assert str(new) == ("call" if old.kind == "fold" else str(old))
        else:
            assert new == old
    assert safe > 10 and changed


@pytest.mark.parametrize("rake", [None, Rake(percent=5, cap=2)])
@pytest.mark.parametrize(("seed", "number"), [(7, 32749), (12, 9741), (22, 27002)])
def test_the_core_makes_the_same_safe_calls_as_auto_action(rake, seed, number, monkeypatch):
    rules = Rules(discard=None, rake=rake, big_blind_ante=2)
    table = core.AutomaticTable(
        packed(rules, rules.forced_bets(2)), [200, 200], [True, True], rotate=False
    )
    new, old = (
        next(core.play(table._replace(network_only=flag), seed, [(0, number, number + 1)]))
        for flag in (False, True)
    )
    assert (new != old).any()  # these deals put Broadway on the board, and the network folds it
    monkeypatch.setattr(PineappleJob, "_on_machine", lambda self: False)
    job = PineappleJob(rules, "auto", stacks=[200, 200])
    assert job.play(seed, range(number, number + 1), 1)["net"] == new[0, :, core.NET].tolist()
