"""Exact equity: the cheapest way to count a job, and whether that is cheap enough.

Costs are rough nanoseconds on one core. They are constants, never timings, so that the same jobs
are refused on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import pairwise
from math import comb, prod
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from poker_fast._binding import equity as core
from poker_fast._support.chunks import Progress, run_chunks
from poker_fast.errors import LimitError
from poker_fast.odds._clashes import refuse, refuse_clash
from poker_fast.odds._jobs import Query, with_random_listed
from poker_fast.odds._results import Equity, add_counts, summarize

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_COST = 60 * 10**9
_CHUNK_COST = 40 * 10**6
_WORTH_SYMMETRY = 100_000  # finding the symmetries of a smaller job costs more than it saves
_SKIP_COST = 10  # of a lineup or board that clashes, or that symmetry makes needless
# For one lineup, by the cards to come: a fixed part, and a part for each two cards that may play.
_LINEUP_COSTS = ((10, 6), (150, 20), (200, 40), (600, 200), (2000, 600), (8000, 2000))
_COST = attrgetter("cost")


class Plan(NamedTuple):
    """One way to count a job exactly.

    Attributes:
        cost: The estimated time, in nanoseconds.
        steps: The number of lineups or boards to enumerate.
        counter: Counts the deals of the steps in a span ``(start, stop)``.
    """

    cost: int
    steps: int
    counter: Callable[[tuple[int, int]], core.Counts]


def _plans(job: core.Job, symmetries: int) -> Iterator[Plan]:
    """Yields each algorithm of csrc/equity/ that can count the job, with its cost.

    ``symmetries`` has a bit for each permutation of the suits that leaves the job unchanged.
    """
    sizes = [len(hands) // 4 for hands in job.ranges]
    symmetry_count = symmetries.bit_count()
    unseen = 52 - len(job.board) - job.dead.bit_count()
    waits_for_flop = len(job.board) < 3 and job.has_policy and job.discard == core.ON_FLOP
    flop_to_come = 3 - len(job.board) if waits_for_flop else 0
    to_come = 5 - len(job.board) - flop_to_come
    low_factor = 3 if job.high_low else 1  # high-low is about three times the work
    holdings = len(sizes) + (2 * job.cards.count(3) if job.discard == core.NEVER else 0)

    # Any job can be counted lineup by lineup (lineups.c).
    lineups = comb(unseen, flop_to_come) * prod(sizes)
    fixed, each = _LINEUP_COSTS[to_come]
    cost = lineups * (_SKIP_COST + low_factor * (fixed + each * holdings) // symmetry_count)
    yield Plan(cost, lineups, partial(core.count_lineups, job, symmetries, -1))

    # The widest range may be taken whole, for each lineup of the others (river.c and field.c).
    widest = max(sizes)
    if widest == 1:
        return
    field = sizes.index(widest)
    steps = lineups // widest
    if not to_come:
        cost = steps * (
            _SKIP_COST + low_factor * (30 + each * holdings + widest // 2) // symmetry_count
        )
        yield Plan(cost, steps, partial(core.count_lineups, job, symmetries, field))
    elif to_come <= 2 and job.has_policy and job.cards[field] == 3:
        board_cost = 10 * holdings + 180 * low_factor
        cost = steps * (20_000 + 5 * widest + comb(unseen - flop_to_come, to_come) * board_cost)
        yield Plan(cost, steps, partial(core.count_lineups, job, symmetries, field))

    # Two hold'em ranges can be counted board by board (sweep.c).
    if job.cards == (2, 2) and not job.high_low:
        boards = comb(unseen, to_come)
        cost = boards * (_SKIP_COST + (400 + 8 * min(sum(sizes), 1326)) // symmetry_count)
        yield Plan(cost, boards, partial(core.count_sweep, job, symmetries))


def cheapest(query: Query, most: int = MAX_COST) -> Plan | None:
    """Returns the cheapest plan, or ``None`` if it costs more than ``most``.

    There is no plan either if the weight of one lineup could overflow 64 bits.
    """
    job = with_random_listed(query.job)
    plan = min(_plans(job, 1), key=_COST)
    if plan.steps > 1 and plan.cost > _WORTH_SYMMETRY:
        plan = min(_plans(job, core.symmetries(job)), key=_COST)
    return plan if plan.cost <= most and not query.heaviest >> 64 else None


def too_large(query: Query) -> LimitError:
    """Returns the error for a job that has no plan."""
    job = with_random_listed(query.job)
    advice = "sample it with samples= (on the command line, --samples)"
    if query.heaviest >> 64:
        return LimitError(f"so many ranges with such fine weights cannot be counted: {advice}")
    unseen = 52 - len(job.board) - job.dead.bit_count()
    deals = 1
    for hands, cards in sorted(zip(job.ranges, job.cards, strict=True), key=lambda r: len(r[0])):
        deals *= min(len(hands) // 4, comb(unseen, cards))
        unseen -= cards
    deals *= comb(unseen, 5 - len(job.board))
    if job.has_policy and job.discard == core.ON_FLOP and len(job.board) < 3:
        deals *= comb(5 - len(job.board), 2)  # which of the board's cards came on the flop
    size = f"{deals:,}" if deals < 10**18 else f"{deals:.1e}"
    return LimitError(f"this job has up to {size} deals, too many to count exactly: {advice}")


def count(
    query: Query, plan: Plan | None, executor: Executor | None, progress: Progress | None
) -> Equity:
    """Carries out the plan, or refuses the job if there is none."""
    if plan is None:
        refuse(query.job, too_large(query))
    chunks = min(plan.cost // _CHUNK_COST + 1, plan.steps)
    counts: core.Counts = {}
    if chunks == 1 and executor is None and progress is None:
        counts = plan.counter((0, plan.steps))
    else:
        spans = pairwise([plan.steps * at // chunks for at in range(chunks + 1)])
        with closing(run_chunks(plan.counter, spans, executor)) as results:
            for done, more in enumerate(results, 1):
                add_counts(counts, more)
                if progress:
                    progress(done, chunks)
    if not counts:
        refuse_clash()
    return summarize(query, counts, None)
