"""Settlement over NumPy arrays, for callers who bring their own cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import caribbean as core
from poker_fast._support.arrays import card_bytes, deliver, integers, output
from poker_fast._support.checks import show
from poker_fast.cards import refuse_row
from poker_fast.caribbean.rules import Rules, Stakes, check_rules, check_stakes
from poker_fast.caribbean.settlement import case_of, nets_by_code, winnings
from poker_fast.caribbean.strategies import Strategy, table_of
from poker_fast.errors import CardError, LimitError, PokerError, RulesError

_MOST = 2**63 - 1
_STEP = 1 << 14  # rows at a time, so that the steps between the codes and the chips stay in cache


def as_int64(nets: Sequence[int]) -> NDArray[np.int64]:
    """Amounts as an array, if they fit one."""
    largest = max(map(abs, nets))
    if largest > _MOST:
        raise LimitError(f"a hand could win {show(largest)} chips, too many for a 64-bit array")
    return np.array(nets, np.int64)


@lru_cache(maxsize=16)  # pricing every case would be most of the time of a small batch
def _prices(rules: Rules, stakes: Stakes) -> NDArray[np.int64]:
    return as_int64(nets_by_code(rules, stakes))


def _hands(name: str, rows: ArrayLike) -> NDArray[Any]:
    if isinstance(rows, list | tuple) and not rows:
        return np.empty((0, 5), np.uint8)
    array = integers(name, rows, 2)
    if array.shape[1] != 5:
        raise CardError(f"a row of {name} must be 5 cards, not {array.shape[1]}")
    return array


def _bytes(hands: NDArray[Any]) -> NDArray[np.uint8]:
    return hands.view(np.uint8) if hands.itemsize == 1 else card_bytes(hands)


def _is_one(value: object) -> bool:
    return not isinstance(value, Sequence) and not getattr(value, "ndim", 0)


def _decisions(bet: Any, n: int, rules: Rules) -> core.Table | NDArray[np.uint8]:
    if isinstance(bet, Strategy):
        return table_of(bet, rules, rules.min_ante)
    if isinstance(bet, np.ma.MaskedArray) and np.ma.is_masked(bet):
        raise PokerError("bet has masked entries: fill or drop them")
    try:
        bets = np.asarray(bet)
    except ValueError:
        raise PokerError("bet has rows of different lengths") from None
    if bets.dtype != np.bool_ and bets.size:
        raise TypeError(f"bet must be a bool, an array of bools or a Strategy, not {show(bet)}")
    if bets.shape not in ((), (n,)):
        raise PokerError(f"bet must have shape ({n},), not {bets.shape}")
    return np.ascontiguousarray(np.broadcast_to(bets, n), np.bool_).view(np.uint8)


def _stake(name: str, stake: Any, n: int, least: int, most: int) -> tuple[Any, Any]:
    """Each row's stake (``None`` if one serves for all), and the largest."""
    if _is_one(stake):
        return None, stake
    array = integers(name, stake, 1)
    if len(array) != n:
        raise PokerError(f"{name} must have shape ({n},), not {array.shape}")
    low, high = (int(array.min()), int(array.max())) if n else (least, least)
    if low < least or high > most:
        row = int(array.argmin() if low < least else array.argmax())
        raise RulesError(f"row {row}: {name} must be from {least:,} to {most:,}, not {array[row]}")
    return array.astype(np.int64), high


@lru_cache(maxsize=16)
def _unit_prices(rules: Rules, unit: Stakes) -> tuple[NDArray[np.int64], ...]:
    """By code, the net on each wager for stakes of one chip and no cap, and a limit for the ante.

    An ante past its limit wins the cap; holding it there keeps the product inside 64 bits.
    """
    uncapped = replace(rules, max_payout=None)
    nets = [winnings(uncapped, unit, *case_of(code)) for code in range(core.CODES)]
    limit = [(rules.max_payout or 0) // bet + 1 if bet > 0 else _MOST for _, bet, _, _ in nets]
    return *np.array(nets, np.int64).T.copy(), np.array(limit, np.int64)


def _nets_by_row(
    rules: Rules,
    stakes: Stakes,
    codes: NDArray[np.uint16],
    antes: NDArray[np.int64] | None,
    sides: NDArray[np.int64] | None,
    nets: NDArray[np.int64],
) -> None:
    unit = stakes._replace(ante=1, five_plus_one=min(stakes.five_plus_one, 1))
    on_ante, on_bet, progressive, on_side, limit = _unit_prices(rules, unit)
    cap = rules.max_payout
    for start in range(0, len(codes), _STEP):
        part = slice(start, start + _STEP)
        code = codes[part].astype(np.intp)
        ante = stakes.ante if antes is None else antes[part]
        if cap is None:
            net = on_bet[code] * ante
        else:
            net = np.minimum(on_bet[code] * np.minimum(limit[code], ante), cap)
        net += on_ante[code] * ante
        if stakes.progressive:
            net += progressive[code]
        if stakes.five_plus_one:
            net += on_side[code] * (stakes.five_plus_one if sides is None else sides[part])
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
    """``settle`` for each row of two (n, 5) integer arrays. The dealer's column 0 is the upcard.

    ``ante``, ``bet`` and ``five_plus_one`` are each one value, or an array with one for each row.
    ``bet`` may also be a ``Strategy``. A bad row is named, and ``out`` is then left as it was.
    """
    rules = check_rules(rules)
    player, dealer = _hands("player_cards", player_cards), _hands("dealer_cards", dealer_cards)
    n = len(player)
    if len(dealer) != n:
        raise PokerError(f"player_cards has {n:,} rows, but dealer_cards has {len(dealer):,}")
    antes, top_ante = _stake("ante", ante, n, rules.min_ante, rules.max_ante)
    sides, top_side = _stake("five_plus_one", five_plus_one, n, 0, rules.max_ante)
    stakes = check_stakes(rules, top_ante, progressive, top_side, meter)
    by_code = _prices(rules, stakes)  # raises unless the largest stakes' wins and losses fit
    if sides is not None:
        _prices(rules, stakes._replace(five_plus_one=0))  # a lost side bet could hide an excess
    decisions = _decisions(bet, n, rules)
    output(out, dealer, np.int64)
    nets = output(out, player, np.int64)

    codes = np.empty(n, np.uint16)
    done = core.judge(decisions, bool(stakes.five_plus_one), _bytes(player), _bytes(dealer), codes)
    if done < n:
        refuse_row(done, player[done].tolist() + dealer[done].tolist())
    if antes is None and sides is None:
        for start in range(0, n, _STEP):
            by_code.take(codes[start : start + _STEP], out=nets[start : start + _STEP], mode="clip")
    else:
        _nets_by_row(rules, stakes, codes, antes, sides, nets)
    return deliver(nets, out)
