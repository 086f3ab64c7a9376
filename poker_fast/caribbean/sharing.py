"""The edge when the players show each other their cards.

To bet a pair or better has one exact edge, whatever else is seen. So only what best play gains over
that rule is sampled, which is nothing on most hands and never a large pay.
"""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import ceil, comb, sqrt
from typing import TYPE_CHECKING

from poker_fast._binding import caribbean as core
from poker_fast._support.checks import check_int, seed_or_fresh
from poker_fast._support.chunks import Progress, check_progress, run_chunks
from poker_fast.caribbean.analysis import analyze
from poker_fast.caribbean.rules import MAX_SEATS, Rules, Stakes, any_ante, check_rules
from poker_fast.caribbean.settlement import gains_by_code, nets_by_code
from poker_fast.errors import LimitError
from poker_fast.odds.calculator import check_target

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_DEALS = 10**9
_BATCH_DEALS = 64  # the error is judged by the spread between batches
_CHUNK_BATCHES = 128
_FIRST_LOOK = 32_768  # hands before the error is trusted: the gains are rare, and skewed


@dataclass(frozen=True, kw_only=True)
class SharedEdge:
    """A sampled house edge for players who see each other's cards, leaving out the side bets.

    Attributes:
        players: The number of players at the table.
        house_edge: Each player's mean loss, in antes.
        stderr: The standard error of ``house_edge``.
        deals: The number of deals to the whole table that were sampled.
        seed: The seed that gives the same deals again.
    """

    players: int
    house_edge: float
    stderr: float
    deals: int
    seed: int


def _batch_gains(rules: Rules, ante: int, players: int, seed: int, chunk: int) -> list[int]:
    """Returns the chips that best play gains over betting a pair or better, for each batch.

    Each figure is summed over the batch's deals, its players and the dealer's possible hands.
    """
    gains = gains_by_code(rules, ante)
    chips = [net + ante for net in nets_by_code(rules, Stakes(ante))]
    streams = range(chunk * _CHUNK_BATCHES, (chunk + 1) * _CHUNK_BATCHES)
    batches = [core.share_cards(players, gains, seed, stream, _BATCH_DEALS) for stream in streams]
    return [sum(map(int.__mul__, counts, chips)) for counts in batches]


def shared_edge(
    players: int,
    rules: Rules | None = None,
    ante: int | None = None,
    *,
    target_error: float = 0.0002,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> SharedEdge:
    """Returns the house edge when 1 to 7 players see each other's cards and all play perfectly.

    Deals are sampled until the standard error is within ``target_error``. An ``executor`` spreads
    the work and does not change the result. ``progress(done, total)`` is called after each chunk.

    Raises:
        RulesError: A cap makes the edge depend on the ante, and none was given.
        LimitError: The target would take more than 10^9 deals.
    """
    players, rules = check_int("players", players, 1, MAX_SEATS), check_rules(rules)
    ante, target, seed = any_ante(rules, ante), check_target(target_error), seed_or_fresh(seed)
    check_progress(progress)
    scale = _BATCH_DEALS * players * comb(51 - 5 * players, 4) * ante  # makes a batch's mean
    batches = total = squares = 0
    work = partial(_batch_gains, rules, ante, players, seed)
    with closing(run_chunks(work, count(), executor)) as chunks:
        for gains in chunks:
            batches += len(gains)
            total += sum(gains)
            squares += sum(gain * gain for gain in gains)
            stderr = sqrt((batches * squares - total**2) / (batches - 1)) / (batches * scale)
            deals = batches * _BATCH_DEALS
            needed = max(ceil(deals * (stderr / target) ** 2), _FIRST_LOOK // players, deals)
            if needed > MAX_DEALS:
                raise LimitError(
                    f"an error of {target:g} takes about {needed:.1e} deals at this table, "
                    f"and the limit is {MAX_DEALS:,}: allow a larger one"
                )
            if progress:
                progress(deals, needed)
            if needed == deals:
                break
    edge = float(analyze(rules, ante, "pair").house_edge) - total / (batches * scale)
    return SharedEdge(players=players, house_edge=edge, stderr=stderr, deals=deals, seed=seed)
