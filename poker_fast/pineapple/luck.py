"""Measures the luck of the board in a finished hand, as csrc/pineapple/player/luck.c does."""

from __future__ import annotations

from collections import Counter

from poker_fast._binding.player import street_luck
from poker_fast.cards import mask_of
from poker_fast.pineapple.events import Event
from poker_fast.pineapple.hand import Hand

_SIGNS = {"call": 1, "bet": 1, "raise": 1, "return": -1}


def _wagered(event: Event) -> int:
    return _SIGNS.get(event.kind, 0) * event.chips


def board_luck(hand: Hand, seed: int) -> list[float]:
    """Returns, by seat, the chips that the board's cards gave above what could be expected."""
    view, history, rules, seats = hand.view(None), hand.history, hand.rules, range(hand.seat_count)
    put_in = [  # the blinds and antes, to begin with
        view.committed[seat] - sum(_wagered(event) for event in history if event.seat == seat)
        for seat in seats
    ]
    held = [mask_of(event.cards) for event in history if event.kind == "deal"]
    dealt, live, luck = sum(held), set(seats), [0.0 for _ in seats]
    runs = Counter(event.street for event in history if event.kind == "board")
    for event in history:
        if event.seat is not None:
            put_in[event.seat] += _wagered(event)
            if event.kind == "fold":
                live.remove(event.seat)
            elif event.kind == "discard":
                held[event.seat] ^= mask_of(event.cards)
        elif event.kind == "board":
            gains = street_luck(
                event.street,
                seed,
                board=view.boards[event.run],
                put_in=put_in,
                dead=view.dead,
                held=held,
                dealt=dealt,
                live=live,
                rake=None if rules.rake is None else rules.rake._terms(len(seats)),
                discard=rules.discard,
                high_low=rules.high_low,
            )
            for seat, gain in enumerate(gains):
                luck[seat] += gain / runs[event.street]
    return luck
