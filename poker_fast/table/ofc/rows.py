"""How a board's rows read on the felt: the order of their cards, and a few words for each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import poker_fast as pf
from poker_fast import ofc
from poker_fast.table.cards import RANKS, is_joker
from poker_fast.table.words import brief

StandIns: TypeAlias = Mapping[pf.Card, pf.Card]
Reading: TypeAlias = tuple[Sequence[pf.Card], str]


def stand_ins(board: ofc.Board, rules: ofc.Rules) -> StandIns:
    """Returns the card that each joker stands for. Until the board is finished they are wild."""
    rows = board.shown_rows(rules) if board.complete else []
    return {joker: card for row in rows for joker, card in row.stand_ins.items()}


def read_high(cards: Sequence[pf.Card], standing: StandIns) -> Reading:
    """Orders and labels a high row: wild jokers first, then groups, then kickers."""
    wild = [card for card in cards if is_joker(card) and card not in standing]
    laid = {standing.get(card, card): card for card in cards if card not in wild}
    ordered = wild + [laid[card] for card in (pf.best_five(laid) if laid else ())]
    if wild or not laid:
        return ordered, "wild" if wild else ""
    category = pf.evaluate(laid).category
    return ordered, brief(category) if category else ""


@lru_cache(maxsize=64)
def read_low(cards: tuple[pf.Card, ...], rules: ofc.Rules) -> Reading:
    """Orders a low middle from the top down, and labels it by its two highest or as a draw."""
    ordered, alone = sorted(cards, reverse=True), ofc.Board(middle=cards)
    if not cards:
        return ordered, "low"
    if alone.must_foul(rules=rules):
        return ordered, "no low"
    highest = [RANKS[card.rank] for card in ordered[:2]]
    return ordered, f"{highest[0]} draw" if alone.room[1] else f"{'-'.join(highest)} low"
