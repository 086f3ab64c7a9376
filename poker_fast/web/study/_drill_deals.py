"""Deals decisions that are worth asking about, from hands that the automatic players play.

Each dealer returns a hand that has stopped at the decision. It passes over those whose answer is
obvious, and those where no answer can be shown to be wrong.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import TypeVar

from poker_fast import caribbean, ofc, pineapple
from poker_fast.caribbean.settlement import QUALIFYING
from poker_fast.decks import Deck
from poker_fast.pineapple.actions import CALL, CHECK, FOLD
from poker_fast.pineapple.pricing import Method, Price, method_for, price
from poker_fast.pineapple.streets import PREFLOP
from poker_fast.values import Category, evaluate

AnyHand = TypeVar("AnyHand")

_RULES = pineapple.Rules(small_blind=5, big_blind=10)
# The seats and the stack in big blinds, each as often as it is to be dealt. All have charts.
_TABLES = (6, 100), (6, 100), (6, 100), (6, 100), (2, 100), (2, 20)
_FOLDED_TO_THE_BUTTON = "fold, fold, fold"
_OBVIOUS = 0.6  # an action that leads by this share of the pot needs no thought
_MOST_MIXED = 0.25  # if the chart plays another way more often, its values may be noise
_CLOSE_EQUITIES = 0.025, 0.1  # the lead of the best discard over the next
_CLOSE_POINTS = 0.3, 4.0  # the lead of the best placing over the next
_ACE_QUEEN = evaluate("As Qd Tc 3c 2c")


def _deck(random: Random) -> Deck:
    return Deck(random.getrandbits(63))


def _first(hands: Iterator[AnyHand], teaches: Callable[[AnyHand], bool], tries: int) -> AnyHand:
    """Returns the first hand that teaches, or after so many tries any, to keep the wait short."""
    return next(filter(teaches, islice(hands, tries)), None) or next(hands)


def _to_act(hand: pineapple.Hand) -> pineapple.View:
    return hand.view(hand.player)


def _pineapple_decisions(
    random: Random, is_wanted: Callable[[pineapple.View], bool], table: tuple[int, int] = (6, 100)
) -> Iterator[pineapple.Hand]:
    """Yields one of the wanted decisions of each hand. The charts play before the flop."""
    seats, stack = table
    while True:
        hand = pineapple.Hand(_RULES, [stack * _RULES.big_blind] * seats, _deck(random))
        wanted, moves = [], list[pineapple.Action]()
        while hand.player is not None:
            if is_wanted(view := _to_act(hand)):
                wanted.append(len(moves))
            player = pineapple.expert_action if view.street == PREFLOP else pineapple.auto_action
            moves.append(player(view, random.getrandbits(63)))
            hand.apply(moves[-1])
        if wanted:
            again = hand.restarted()
            for move in moves[: random.choice(wanted)]:
                again.apply(move)
            yield again


def _price_of_any(view: pineapple.View) -> Price | None:
    return price(view, FOLD if view.to_call else CHECK)


def _priced(hands: Iterator[pineapple.Hand]) -> Iterator[pineapple.Hand]:
    return (hand for hand in hands if _price_of_any(_to_act(hand)))


def _is_tempting(view: pineapple.View) -> bool:
    """Whether the button would open the seat's hand. One that it would not is an easy fold."""
    chart = pineapple.chart(6, 100)
    folds = chart.public_state(_FOLDED_TO_THE_BUTTON).decision.strategy[0]
    return bool(folds[chart.classes.index(view.cards)] < 0.5)


def preflop(random: Random) -> pineapple.Hand:
    """The answer is drawn first, so that a fold is no likelier than a call or a raise."""
    table = random.choice(_TABLES)
    answers = random.choice([("fold",), ("check", "call"), ("raise",)])

    def teaches(hand: pineapple.Hand) -> bool:
        found = _price_of_any(view := _to_act(hand))
        if found is None or found.best.kind not in answers:
            return False
        if found.best == FOLD and table[0] > 2 and not _is_tempting(view):
            return False
        others = [action for action in found.values if action.kind != found.best.kind]
        if not others or sum(map(found.chances.__getitem__, others)) > _MOST_MIXED:
            return False
        lead = found.values[found.best] - max(map(found.values.__getitem__, others))
        prices = filter(None, (price(view, action) for action in others))
        return lead < _OBVIOUS * view.pot and any(one.cost > one.error for one in prices)

    hands = _pineapple_decisions(random, lambda view: method_for(view) == "chart", table)
    return _first(_priced(hands), teaches, tries=100)


def discard(random: Random) -> pineapple.Hand:
    """Two of the discards are close, and yet one is better."""

    def teaches(hand: pineapple.Hand) -> bool:
        view, (least, most) = _to_act(hand), _CLOSE_EQUITIES
        opponents = ["random"] * (len(view.live) - 1)
        choices = pineapple.discards(view.cards, view.board, opponents, samples=2_000, seed=0)
        _, second, best = sorted(choice.equity for choice in choices)
        return least < best - second < most

    return _first(_pineapple_decisions(random, lambda view: view.discarding), teaches, tries=30)


def late_street(method: Method, random: Random) -> pineapple.Hand:
    """Solves are slow, so the network first passes over the hands that simply give up."""
    faces_a_bet = random.random() < 0.6

    def is_wanted(view: pineapple.View) -> bool:
        if method_for(view) != method or bool(view.to_call) != faces_a_bet:
            return False
        gives_up = FOLD if faces_a_bet else CHECK
        return any(pineapple.auto_action(view, seed) != gives_up for seed in range(8))

    def teaches(hand: pineapple.Hand) -> bool:
        found = _price_of_any(view := _to_act(hand))
        if found is None:
            return False
        values = found.values
        if view.to_call and values[CALL] > view.pot / 2:  # nobody would fold
            values = {action: value for action, value in values.items() if action != FOLD}
        return max(values.values()) - min(values.values()) > found.error

    return _first(_priced(_pineapple_decisions(random, is_wanted)), teaches, tries=2)


def _ofc_decisions(random: Random, placed: int, dealt: int = 0) -> Iterator[ofc.Hand]:
    """Yields turns of a seat that has so many cards placed, or was ``dealt`` Fantasyland."""
    while True:
        players = random.choice([2, 2, 3])
        seat = random.randrange(players)
        fantasyland = [dealt * (one == seat) for one in range(players)]
        hand = ofc.Hand(deck=_deck(random), fantasyland=fantasyland)
        while hand.player != seat or len(hand.view(seat).board.cards) < placed:
            hand.apply(ofc.quick_action(hand.view(hand.player)))
        yield hand


def _has_close_placings(hand: ofc.Hand) -> bool:
    view, (least, most) = hand.view(hand.player), _CLOSE_POINTS
    best, *others = ofc.advise(view, samples=100, seed=0)
    return bool(others) and best.foul < 1 and least < best.ev - others[0].ev <= most


def ofc_opening(random: Random) -> ofc.Hand:
    """The five cards do not simply go to one row."""

    def teaches(hand: ofc.Hand) -> bool:
        return sum(map(bool, ofc.quick_action(hand.view(hand.player)).rows)) > 1

    return _first(_ofc_decisions(random, 0), teaches, tries=10)


def ofc_street(random: Random) -> ofc.Hand:
    """The last street is mostly forced, so it comes less often."""
    placed = random.choice([5, 5, 7, 7, 9, 9, 11])
    return _first(_ofc_decisions(random, placed), _has_close_placings, tries=12)


def ofc_fantasyland(random: Random) -> ofc.Hand:
    """Another kind of setting comes near the best."""
    return _first(_ofc_decisions(random, 0, dealt=14), _has_close_placings, tries=8)


def stud(random: Random) -> caribbean.Hand:
    """Most are ace-kings. The rest are small pairs under the upcard, and hands just short."""
    wanted = random.choices(["ace-king", "small pair", "ace-queen"], [8, 1, 1])[0]
    while True:
        hand = caribbean.Hand(ante=10, deck=_deck(random))
        value = evaluate((view := hand.view(0)).cards)
        is_unpaired = value.category is Category.HIGH_CARD
        holdings = {
            "ace-king": is_unpaired and value >= QUALIFYING,
            "small pair": value.category is Category.PAIR
            and value.ranks[0] < min(view.upcard.rank, 4),
            "ace-queen": _ACE_QUEEN <= value < QUALIFYING,
        }
        if holdings[wanted]:
            return hand
