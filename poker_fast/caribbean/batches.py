"""Settlement of arrays or frames, for callers who bring their own cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import caribbean as core
from poker_fast._support import columns
from poker_fast._support.arrays import deliver, output, overlaps
from poker_fast._support.checks import short_repr
from poker_fast._support.columns import Arrays, Columns, integers
from poker_fast._support.frames import as_frame
from poker_fast.cards import refuse_row
from poker_fast.caribbean.rules import Rules, Stakes, check_rules, check_stakes
from poker_fast.caribbean.settlement import case_of, nets_by_code, winnings
from poker_fast.caribbean.strategies import Strategy, table_of
from poker_fast.errors import CardError, LimitError, PokerError, RulesError

_MOST = 2**63 - 1
_STEP = 1 << 14  # rows at a time, so that the steps between the codes and the chips stay in cache


def as_int64(nets: Sequence[int]) -> NDArray[np.int64]:
    """Returns the amounts as an array, or raises ``LimitError`` if one does not fit 64 bits."""
    largest = max(map(abs, nets))
    if largest > _MOST:
        raise LimitError(
            f"a hand could win {short_repr(largest)} chips, too many for a 64-bit array"
        )
    return np.array(nets, np.int64)


@lru_cache(maxsize=16)  # pricing every case would be most of the time of a small batch
def _prices(rules: Rules, stakes: Stakes) -> NDArray[np.int64]:
    return as_int64(nets_by_code(rules, stakes))


def _hands(name: str, rows: ArrayLike) -> Columns:
    if isinstance(rows, list | tuple) and not rows:
        rows = np.empty((0, 5), np.uint8)
    cards = integers(name, rows, 2)
    if cards.shape[1] != 5:
        raise CardError(f"a row of {name} must be 5 cards, not {cards.shape[1]}")
    return cards


def _is_one(value: object) -> bool:
    return not isinstance(value, Sequence) and not getattr(value, "ndim", 0)


def _bets(bet: Any, n: int) -> Columns:
    if _is_one(bet) and np.asarray(bet).dtype != np.bool_:
        raise TypeError(
            f"bet must be a bool, an array of bools or a Strategy, not {short_repr(bet)}"
        )
    bets = columns.read("bet", bet, columns.BOOLS)
    if bets.shape not in ((), (n,)):
        raise PokerError(f"bet must have shape ({n},), not {bets.shape}")
    return bets if bets.shape else bets.for_each_of(n)


def _stake(name: str, stake: Any, n: int, least: int, most: int) -> tuple[Columns | None, Any]:
    """Returns each row's stake (``None`` if one serves for all), and the largest stake."""
    if _is_one(stake):
        return None, stake
    stakes = integers(name, stake, 1)
    if stakes.rows != n:
        raise PokerError(f"{name} must have shape ({n},), not {stakes.shape}")
    low, high = stakes.bounds() or (least, least)
    if low < least or high > most:
        row, chips = stakes.first_outside(least, most)
        raise RulesError(f"row {row}: {name} must be from {least:,} to {most:,}, not {chips}")
    return stakes, high


@lru_cache(maxsize=16)
def _unit_prices(rules: Rules, unit: Stakes) -> tuple[NDArray[np.int64], ...]:
    """Returns arrays by code: each wager's uncapped net for a stake of 1, and an ante limit.

    Any ante past the limit wins the cap. Clamping the ante to the limit keeps the product of the
    ante and the pay inside 64 bits.
    """
    uncapped = replace(rules, max_payout=None)
    nets = [winnings(uncapped, unit, *case_of(code)) for code in range(core.CODES)]
    limit = [(rules.max_payout or 0) // bet + 1 if bet > 0 else _MOST for _, bet, _, _ in nets]
    return *np.array(nets, np.int64).T.copy(), np.array(limit, np.int64)


def _nets_by_row(
    rules: Rules,
    stakes: Stakes,
    codes: NDArray[np.uint16],
    antes: Columns,
    sides: Columns,
    nets: NDArray[np.int64],
) -> None:
    unit = stakes._replace(ante=1, five_plus_one=min(stakes.five_plus_one, 1))
    on_ante, on_bet, progressive, on_side, limit = _unit_prices(rules, unit)
    cap = rules.max_payout
    for part, ((ante,), (side,)) in columns.pieces(antes, sides, most=_STEP):
        code, ante = codes[part].astype(np.intp), ante.astype(np.int64, copy=False)
        if cap is None:
            net = on_bet[code] * ante
        else:
            net = np.minimum(on_bet[code] * np.minimum(limit[code], ante), cap)
        net += on_ante[code] * ante
        if stakes.progressive:
            net += progressive[code]
        if stakes.five_plus_one:
            net += on_side[code] * side.astype(np.int64, copy=False)
        nets[part] = net


def settle_many(
    player_cards: ArrayLike,
    dealer_cards: ArrayLike,
    ante: ArrayLike | None = None,
    bet: ArrayLike | Strategy = True,
    rules: Rules | None = None,
    *,
    progressive: bool = False,
    five_plus_one: ArrayLike = 0,
    meter: int | None = None,
    out: NDArray[np.int64] | None = None,
) -> NDArray[np.int64]:
    """Returns the player's net chips for each row of two (n, 5) arrays or frames of cards.

    Args:
        player_cards: The player's five cards in each row.
        dealer_cards: The dealer's five cards in each row, the upcard first.
        ante: One ante, or one for each row. The default is the table's least.
        bet: Whether the player bets: one bool, one for each row, or a ``Strategy``.
        rules: The table's rules, or ``None`` for the default ones.
        progressive: Whether every row places the progressive.
        five_plus_one: One stake on the 5+1, or one for each row.
        meter: The progressive's reading. It defaults to the meter's seed.
        out: An int64 array of n to fill. An error leaves it as it was.

    Raises:
        CardError: A row has an invalid or repeated card. The message names the row.
        RulesError: The table does not take a stake.
        LimitError: The largest possible win does not fit 64 bits.
    """
    rules = check_rules(rules)
    player, dealer = _hands("player_cards", player_cards), _hands("dealer_cards", dealer_cards)
    n = player.rows
    if dealer.rows != n:
        raise PokerError(f"player_cards has {n:,} rows, but dealer_cards has {dealer.rows:,}")
    antes, top_ante = _stake("ante", as_frame(ante), n, rules.min_ante, rules.max_ante)
    sides, top_side = _stake("five_plus_one", as_frame(five_plus_one), n, 0, rules.max_ante)
    stakes = check_stakes(rules, top_ante, progressive, top_side, meter)
    by_code = _prices(rules, stakes)  # raises unless the largest stakes' wins and losses fit
    if sides is not None:
        _prices(rules, stakes._replace(five_plus_one=0))  # a lost side bet could hide an excess
    table = table_of(bet, rules, rules.min_ante) if isinstance(bet, Strategy) else None
    bets = _bets(as_frame(bet) if table is None else True, n)
    cards = columns.side_by_side(player, dealer)
    nets, codes = output(out, cards, np.int64), np.empty(n, np.uint16)

    def judge(at: slice, hands: Arrays, chosen: Arrays) -> int:
        return core.judge(table, chosen, bool(stakes.five_plus_one), hands, codes[at])

    if (bad := columns.first_bad_row(judge, cards, bets)) is not None:
        refuse_row(bad, cards.row(bad))
    if antes is None and sides is None:
        for start in range(0, n, _STEP):
            by_code.take(codes[start : start + _STEP], out=nets[start : start + _STEP], mode="clip")
    else:
        antes = antes or columns.of_array(np.broadcast_to(stakes.ante, n))
        sides = sides or columns.of_array(np.broadcast_to(stakes.five_plus_one, n))
        if overlaps(nets, antes, sides):
            nets = np.empty(n, np.int64)
        _nets_by_row(rules, stakes, codes, antes, sides, nets)
    return deliver(nets, out)
