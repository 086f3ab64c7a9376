"""Equities in a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from poker_fast._support.blocks import Block, Grid, Square, TextTable, table_of
from poker_fast._support.colours import shades
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast.odds._by_hand import HandEquities, HandEquity
from poker_fast.odds._results import Equity
from poker_fast.odds.grid import CELLS, PLACE_OF_CELL

_TALLIES = ("wins", "ties", "high_wins", "high_ties", "low_wins", "low_ties")


@rows_of.register
def _players(result: Equity) -> TextTable:
    players = range(len(result.equity))
    columns = {
        "player": players,
        **{name: getattr(result, name) for name in ("equity", "stderr", *_TALLIES)},
        "deals": [result.deals for _ in players],
        "discard": [None if card is None else str(card) for card in result.discards],
    }
    return TextTable(list(columns), list(zip(*columns.values(), strict=True)))


@blocks_of.register
def _show_equity(result: Equity) -> Iterator[Block]:
    columns: dict[str, Sequence[object]] = {"player": range(len(result.equity))}
    columns["equity"] = [f"{share:.2%}" for share in result.equity]
    if not result.exact:
        columns["standard error"] = [f"{error:.3%}" for error in result.stderr]
    has_lows = any(result.low_wins + result.low_ties)
    for name in _TALLIES if has_lows else _TALLIES[:2]:
        counts = getattr(result, name)
        columns[name.replace("_", " ")] = [f"{count / result.deals:.2%}" for count in counts]
    if any(card is not None for card in result.discards):
        columns["discard"] = result.discards
    yield TextTable(list(columns), list(zip(*columns.values(), strict=True)))
    how = "all counted exactly" if result.exact else f"sampled with seed {result.seed}"
    yield f"Deals: {result.deals:,}, {how}."


@rows_of.register
def _hands(hands: HandEquities) -> TextTable:
    return table_of(hands, "hand", "combos", "equity", "stderr", "deals")


def _square(hand: HandEquity, shade: str) -> Square:
    tip = f"Equity {hand.equity:.2%}; combinations: {hand.combos:,}"
    return Square([f"{100 * hand.equity:.1f}"], [(shade, 1)], tip=tip)


@blocks_of.register
def _show_hands(hands: HandEquities) -> Iterator[Block]:
    if hands and all(one.hand in PLACE_OF_CELL for one in hands):
        squares = map(_square, hands, shades([one.equity for one in hands]))
        yield Grid(CELLS, dict(zip([one.hand for one in hands], squares, strict=True)))
        yield "Each cell has its equity, in percent. Suited is above the diagonal."
    else:
        rows = [(one.hand, f"{one.equity:.2%}", one.combos) for one in hands]
        yield TextTable(("hand", "equity", "combos"), rows)
    if error := max((one.stderr for one in hands), default=0):
        yield f"These are sampled, and no standard error is above {error:.3%}."
