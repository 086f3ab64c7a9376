"""Matches with the luck taken out: each deal from every seat, less what the board gave or took."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from poker_fast.pineapple import Action, Hand, Rules, View
from poker_fast.simulation import WinRate, call_down, run_job
from poker_fast.simulation._pineapple import PineappleJob

Player = Callable[[View, int], Action]
Seating = Callable[[Hand, Random], Callable[[View], Action]]
"""Makes a player for one hand. It may try actions on a copy, but looks at no hidden card."""


def seated(player: Player) -> Seating:
    """A player that needs only its view and a seed."""
    return lambda hand, rng: lambda view: player(view, rng.getrandbits(64))


def calls(view: View, seed: int) -> Action:
    return call_down(view)


def shoves(view: View, seed: int) -> Action:
    return Action("raise", view.raise_range[1]) if view.raise_range else call_down(view)


def raises_the_least(view: View, seed: int) -> Action:
    return Action("raise", view.raise_range[0]) if view.raise_range else call_down(view)


def stabs(size: float) -> Player:
    """Bets this share of the pot whenever nobody has bet or raised, and folds if somebody has."""

    def play(view: View, seed: int) -> Action:
        if any(e.kind in ("bet", "raise") and e.street == view.street for e in view.history):
            return view.default_action()
        if not view.raise_range:
            return call_down(view)
        least, most = view.raise_range
        total = max(view.bets) + round(size * (view.pot + view.to_call))
        return Action("raise", min(max(total, least), most))

    return play


class _Duel(PineappleJob):
    """``simulate``'s duplicate and adjusted deals, for players who are made anew for each hand."""

    def __init__(
        self, hero: Seating, others: Seating, rules: Rules, seats: int, depth: int
    ) -> None:
        self._seatings = [hero, *[others] * (seats - 1)]
        stand_ins = [partial(calls, seed=0) for _ in range(seats)]
        super().__init__(
            rules, stand_ins, seats, depth * rules.big_blind, duplicate=True, adjusted=True
        )

    def play_hand(self, hand: Hand, order: Sequence[int], seed: int) -> None:
        # Each seat has its own generator, so that two heroes who agree meet the same replies.
        players = [
            self._seatings[player](hand, Random(seed + seat)) for seat, player in enumerate(order)
        ]
        while (seat := hand.player) is not None:
            hand.apply(players[seat](hand.view(seat)))


def _of_hero(rate: WinRate | None) -> tuple[float, float]:
    assert rate is not None
    return rate.bb_per_100[0], rate.margin[0]


def duel(
    hero: Seating, others: Seating, rules: Rules, *, seats: int, depth: int, deals: int, seed: int
) -> tuple[float, float]:
    """What one seat wins in big blinds a hundred hands, and the half-width of its 95% interval."""
    job = _Duel(hero, others, rules, seats, depth)
    return _of_hero(run_job(job, deals * seats, seed, None, None, None).adjusted)


def rates_by_deal(
    hero: Seating, others: Seating, rules: Rules, *, seats: int, depth: int, deals: range, seed: int
) -> Iterator[float]:
    """What it wins on each of these deals of that duel, so that two duels can be paired."""
    job = _Duel(hero, others, rules, seats, depth)
    for deal in deals:
        yield _of_hero(job.summary(job.play(seed, range(deal, deal + 1), seats)).adjusted)[0]
