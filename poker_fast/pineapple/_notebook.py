"""Shows advice on a bet or a discard in a notebook."""

from __future__ import annotations

from collections.abc import Iterator
from math import nan

from poker_fast._support.blocks import Block, TextTable
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast.cards import format_cards
from poker_fast.pineapple.advice import Advice
from poker_fast.pineapple.advice_words import UNKNOWN_RANGE, source_text
from poker_fast.pineapple.discarding import Discards


@rows_of.register
def _choices(choices: Discards) -> TextTable:
    rows = [(str(one.card), format_cards(one.kept), one.equity, one.stderr) for one in choices]
    return TextTable(("card", "kept", "equity", "stderr"), rows)


@blocks_of.register
def _show_discards(choices: Discards) -> Iterator[Block]:
    rows = [
        (card, kept, f"{equity:.2%}", f"{error:.3%}" if error else "exact")
        for card, kept, equity, error in _choices(choices).rows
    ]
    yield TextTable(("throw", "keep", "equity", "standard error"), rows, left=2)


@rows_of.register
def _actions(advice: Advice) -> TextTable:
    values = advice.values or {}
    rows = [(str(one), chance, values.get(one, nan)) for one, chance in advice.chances.items()]
    return TextTable(("action", "chance", "value"), rows)


@blocks_of.register
def _show_advice(advice: Advice) -> Iterator[Block]:
    header = ("action", "chance") if advice.values is None else ("action", "chance", "value")
    rows = [
        (action, f"{chance:.0%}", f"{value:+,.1f}")[: len(header)]
        for action, chance, value in _actions(advice).rows
    ]
    yield TextTable(header, rows)
    equity = f"Your equity on the ranges that the expert reads is {advice.equity:.0%}."
    yield equity if advice.range_known else UNKNOWN_RANGE
    if advice.needed:
        yield f"A call for a pot of {advice.pot:,} needs {advice.needed:.0%}, later bets apart."
    yield source_text(advice)
