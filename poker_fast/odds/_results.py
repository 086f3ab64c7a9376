"""What ``equity`` returns, and how the core's counts become it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from math import lcm, sqrt
from typing import TYPE_CHECKING

from poker_fast._binding.equity import MOST_PLAYERS, Counts
from poker_fast._support.notebooks import Tabular

if TYPE_CHECKING:
    from fractions import Fraction

    from poker_fast.cards import Card
    from poker_fast.odds._jobs import Query

_POT = 2 * lcm(*range(1, MOST_PLAYERS + 1))  # so that every share of a pot is a whole number


@dataclass(frozen=True, kw_only=True)
class Equity(Tabular):
    """The result of ``equity``. Each tuple has an entry for each player, in the order given.

    With weighted ranges, an exact count takes each deal as often as its weight, with the weights of
    each range in lowest terms. So ``wins[i] / deals`` is always a probability.

    Attributes:
        equity: The mean share of the pot.
        wins: The number of deals in which the player takes the whole pot.
        ties: The number of deals in which the player takes a part of the pot.
        deals: The number of deals counted.
        exact: Whether every deal was counted, rather than a sample.
        stderr: The standard error of ``equity``, which is 0 if it is exact.
        high_wins: The number of deals in which the player alone has the best high.
        high_ties: The number of deals in which the player shares the best high.
        low_wins: The number of deals in which the player alone has the best low.
        low_ties: The number of deals in which the player shares the best low.
        discards: The card that the player throws, or ``None`` if the cards given do not settle it.
        seed: The seed that repeats this sample, or ``None`` if the result is exact.
    """

    equity: tuple[float, ...]
    wins: tuple[int, ...]
    ties: tuple[int, ...]
    deals: int
    exact: bool
    stderr: tuple[float, ...]
    high_wins: tuple[int, ...]
    high_ties: tuple[int, ...]
    low_wins: tuple[int, ...]
    low_ties: tuple[int, ...]
    discards: tuple[Card | None, ...]
    seed: int | None
    _shares: tuple[int, ...]

    _notebook = "poker_fast.odds._notebook"

    @property
    def fractions(self) -> tuple[Fraction, ...]:
        """Returns each player's equity as an exact ``Fraction``. They add up to 1."""
        from fractions import Fraction

        return tuple(Fraction(share, _POT * self.deals) for share in self._shares)

    def __repr__(self) -> str:
        names = "equity", "wins", "ties", "deals", "exact", *(() if self.exact else ("stderr",))
        return f"Equity({', '.join(f'{name}={getattr(self, name)}' for name in names)})"


@cache
def _meaning(players: int, high_low: bool, cell: int) -> tuple[int, int, tuple[int, ...]]:
    """Decodes the number of one of the core's cells, which csrc/api/equity.h lays out.

    It returns the cell's player, their share of the pot, and the places in ``summarize``'s tallies
    that count it. Each player has six tallies: wins and ties of the pot, of the high, and of the
    low.
    """
    rest, lows = divmod(cell, players + 2 if high_low else 1)
    player, highs = divmod(rest, players + 1)
    if not high_low or lows > players:
        share, lows = _POT // highs, 0
    else:
        share = sum(_POT // (2 * ways) for ways in (highs, lows) if ways)
    tallies = [0 if share == _POT else 1]
    if highs:
        tallies.append(2 if highs == 1 else 3)
    if lows:
        tallies.append(4 if lows == 1 else 5)
    return player, share, tuple([6 * player + tally for tally in tallies])


def add_counts(total: Counts, more: Counts) -> None:
    """Adds a chunk's counts to those before it."""
    for cell, deals in more.items():
        total[cell] = total.get(cell, 0) + deals


def _stderr(shares: int, squares: int, deals: int) -> float:
    variance = (deals * squares - shares * shares) / (_POT * _POT * deals * max(deals - 1, 1))
    # An outcome too rare to have come up would add about 1 / deals, so never claim less.
    return max(sqrt(variance / deals), 1 / (deals + 1))


def summarize(query: Query, counts: Counts, seed: int | None) -> Equity:
    """Returns the ``Equity`` of the core's counts, which are exact if there is no seed."""
    players, high_low = len(query.discards), query.job.high_low
    last = max(counts)
    deals = counts[last]
    shares, squares, tallies = [0] * players, [0] * players, [0] * (6 * players)
    for cell, count in counts.items():
        if cell != last:
            player, share, counted_in = _meaning(players, high_low, cell)
            shares[player] += share * count
            if seed is not None:
                squares[player] += share * share * count
            for place in counted_in:
                tallies[place] += count
    rows, pots = tuple(tallies), _POT * deals
    # The dataclass's own constructor would take longer than a small job takes to count.
    result = object.__new__(Equity)
    fields = {
        "equity": tuple([share / pots for share in shares]),
        "wins": rows[0::6],
        "ties": rows[1::6],
        "deals": deals,
        "exact": seed is None,
        "stderr": (0.0,) * players
        if seed is None
        else tuple(map(_stderr, shares, squares, [deals] * players)),
        "high_wins": rows[2::6],
        "high_ties": rows[3::6],
        "low_wins": rows[4::6],
        "low_ties": rows[5::6],
        "discards": query.discards,
        "seed": seed,
        "_shares": tuple(shares),
    }
    object.__setattr__(result, "__dict__", fields)
    return result
