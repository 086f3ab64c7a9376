"""Describes in words the game that was solved: its sizes, its locks and any shortfall.

A solution holds only for that game, so the command line, the pages and the notebook all show these
sentences with every result.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from poker_fast.pineapple.solver.locks import EVERY_HAND
from poker_fast.pineapple.solver.sizes import SEATS, check_sizes, read_sizes
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.streets import STREET_NAMES
from poker_fast.pineapple.structures import FixedLimit

DISCARDS = ("discard the highest", "discard the middle", "discard the lowest")
"""How a grid tells the discards of a hand apart."""

_RANGES_SHOWN, _LONGEST_RANGE = 4, 60


def _by_seat(lists: Iterable[Mapping[str, str]]) -> str:
    """Returns one text for the sizes by seat and street. It names the seats if they differ."""
    first, last = (
        "; ".join(f"{street} {text or 'none'}" for street, text in texts.items())
        if any(texts.values())
        else "none"
        for texts in lists
    )
    return first if first == last else f"first to act: {first}. Last to act: {last}"


def sizes_beside_amounts(sizes: Mapping[str, Iterable[str]]) -> str:
    """Returns text such as ``25% = 2, 33% = 2``, from the sizes that became each action."""
    return ", ".join(
        f"{size} = {action.split()[1]}" for action, words in sizes.items() for size in words
    )


def _first_bets(spot: Spot) -> Iterator[tuple[int, str, Mapping[str, Iterable[str]]]]:
    """Yields each seat and street of the line where all check, with the sizes of its bets."""
    node = spot.new_game().root.betting_node
    while node.children:
        if node.seat is not None and node.kind == "bet":
            yield node.seat, STREET_NAMES[node.street], node.sizes or {}
        node = node.passive


def bets_text(spot: Spot) -> str:
    """Returns each size of bet, beside the amount that it becomes if nobody has bet before."""
    lists: list[dict[str, str]] = [{}, {}]
    for seat, street, sizes in _first_bets(spot):
        lists[seat][street] = sizes_beside_amounts(sizes)
    return _by_seat(lists)


def raises_text(spot: Spot) -> str:
    """Returns the sizes of raise, on the streets where there is a bet to raise."""
    lists: list[dict[str, str]] = [{}, {}]
    raises = check_sizes("raises", spot.raises)
    for bettor, street, bets in _first_bets(spot):
        if bets and isinstance(spot.rules.betting, FixedLimit):
            lists[0][street] = lists[1][street] = "limit"
        elif bets:
            sizes = [read_sizes("raises", raises[seat].get(street, "")) for seat in SEATS]
            for seat in (0, 1) if sizes[1 - bettor] else (1 - bettor,):
                lists[seat][street] = ", ".join(size.text for size in sizes[seat])
    return _by_seat(lists)


def _entry_text(hands: str, chances: Mapping[str, float]) -> str:
    hands = hands if len(hands) <= _LONGEST_RANGE else f"{hands[:_LONGEST_RANGE]}..."
    mix = ", ".join(f"{action} {100 * chance:.3g}%" for action, chance in chances.items())
    return f"{'every hand' if hands == EVERY_HAND else ' '.join(hands.split())}: {mix}"


def lock_texts(spot: Spot) -> list[str]:
    """Returns a text for each lock, with the first few of its ranges."""
    texts = []
    for line, lock in spot.locks.items():
        entries = [_entry_text(*entry) for entry in islice(lock.items(), _RANGES_SHOWN)]
        if len(lock) > _RANGES_SHOWN:
            entries.append(f"and {len(lock) - _RANGES_SHOWN:,} more")
        texts.append(f"{f'after {line}' if line.strip() else 'at the start'}, {'; '.join(entries)}")
    return texts


def game_of(spot: Spot) -> tuple[str, ...]:
    """Returns the sentences that say which game was solved."""
    locks = [f"Locked {lock}." for lock in lock_texts(spot)] or ["Locks: none."]
    return f"Bets: {bets_text(spot)}.", f"Raises: {raises_text(spot)}.", *locks


def letters_of(actions: Sequence[str]) -> list[str]:
    """Returns one character for each action. Several sizes of bet are numbered."""
    keys = ["x" if text == "check" else text.removeprefix("discard the ")[0] for text in actions]
    numbers = iter("123456789ABCDEFG")
    return [key if keys.count(key) == 1 else next(numbers) for key in keys]


def shortfalls(summary: Mapping[str, Any]) -> Iterator[str]:
    """Yields the sentences that say where a solution falls short, given its figures by name."""
    if summary["missed_target"]:
        yield f"It missed its target of {100 * summary['target']:g}% of the pot."
    if not summary["exact"]:
        yield "Betting depends on the kept cards alone."
    elif summary["shortlisted"]:
        yield "Discards are from a shortlist."
