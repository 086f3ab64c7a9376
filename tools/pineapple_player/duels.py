"""Matches with the luck taken out: each deal from every seat, less what the board gave or took."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from statistics import fmean, stdev

import poker_fast as pf
from poker_fast.pineapple import Action, Hand, Rules, View
from poker_fast.simulation import call_down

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


def _luck_of_deal(start: Hand, rng: Random) -> Callable[[Hand, int], float]:
    """For a seat in a finished hand, the sum over streets of the pot times its gain in equity.

    Each term has a mean of zero whatever the players do, so taking it off biases nothing.
    """
    rules, holes = start.rules, start.holes

    @cache
    def shares(live: tuple[int, ...], board: tuple[pf.Card, ...]) -> Sequence[float]:
        return pf.equity(
            [holes[seat] for seat in live],
            board,
            [card for seat, hole in enumerate(holes) if seat not in live for card in hole],
            game="pineapple" if rules.discard else "holdem",
            discard=rules.discard or "flop",
            samples=None if board else 1024,
            seed=rng.getrandbits(64),
            high_low=rules.high_low,
        ).equity

    def luck(hand: Hand, seat: int) -> float:
        live, pot, gained = tuple(range(len(holes))), 0, 0.0
        board: tuple[pf.Card, ...] = ()
        for event in hand.view(None).history:
            pot += -event.chips if event.kind == "return" else event.chips
            if event.kind == "fold":
                live = tuple(other for other in live if other != event.seat)
            if event.kind == "board" and seat in live:
                before, board, at = board, board + event.cards, live.index(seat)
                gained += pot * (shares(live, board)[at] - shares(live, before)[at])
        return gained

    return luck


def duel(
    hero: Seating, others: Seating, rules: Rules, *, seats: int, depth: int, deals: int, seed: int
) -> tuple[float, float]:
    """What one seat wins in big blinds a hundred hands, and the half-width of its 95% interval."""
    rng, rates = Random(seed), []
    for _ in range(deals):
        start = Hand(rules, [depth * rules.big_blind] * seats, pf.Deck(rng.getrandbits(64)))
        luck, won = _luck_of_deal(start, rng), 0.0
        for own in range(seats):
            hand = start.copy()
            players = [(hero if seat == own else others)(hand, rng) for seat in range(seats)]
            while (seat := hand.player) is not None:
                hand.apply(players[seat](hand.view(seat)))
            won += hand.payoffs()[own] - luck(hand, own)
        rates.append(100 * won / seats / rules.big_blind)
    return fmean(rates), 1.96 * stdev(rates) / deals**0.5
