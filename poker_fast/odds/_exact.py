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
from poker_fast.odds._jobs import Question, listed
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
    """``counter`` takes a span of the numbers below ``steps``."""

    cost: int
    steps: int
    counter: Callable[[tuple[int, int]], core.Counts]


def _plans(job: core.Job, renamings: int) -> Iterator[Plan]:
    sizes = [len(hands) // 4 for hands in job.ranges]
    alike = renamings.bit_count()
    unseen = 52 - len(job.board) - job.dead.bit_count()
    waits = len(job.board) < 3 and job.has_policy and job.discard == core.ON_FLOP
    awaited = 3 - len(job.board) if waits else 0
    to_come = 5 - len(job.board) - awaited
    halves = 3 if job.high_low else 1
    holdings = len(sizes) + (2 * job.cards.count(3) if job.discard == core.NEVER else 0)

    lineups = comb(unseen, awaited) * prod(sizes)
    fixed, each = _LINEUP_COSTS[to_come]
    cost = lineups * (_SKIP_COST + halves * (fixed + each * holdings) // alike)
    yield Plan(cost, lineups, partial(core.count_lineups, job, renamings, -1))

    widest = max(sizes)
    if widest == 1:
        return
    field = sizes.index(widest)
    steps = lineups // widest
    if not to_come:
        cost = steps * (_SKIP_COST + halves * (30 + each * holdings + widest // 2) // alike)
        yield Plan(cost, steps, partial(core.count_lineups, job, renamings, field))
    elif to_come <= 2 and job.has_policy and job.cards[field] == 3:
        board_cost = 10 * holdings + 180 * halves
        cost = steps * (20_000 + 5 * widest + comb(unseen - awaited, to_come) * board_cost)
        yield Plan(cost, steps, partial(core.count_lineups, job, renamings, field))

    if job.cards == (2, 2) and not job.high_low:
        boards = comb(unseen, to_come)
        cost = boards * (_SKIP_COST + (400 + 8 * min(sum(sizes), 1326)) // alike)
        yield Plan(cost, boards, partial(core.count_sweep, job, renamings))


def cheapest(question: Question, most: int = MAX_COST) -> Plan | None:
    """The best plan, unless it costs more than ``most`` or a lineup could outweigh 64 bits."""
    job = listed(question.job)
    plan = min(_plans(job, 1), key=_COST)
    if plan.steps > 1 and plan.cost > _WORTH_SYMMETRY:
        plan = min(_plans(job, core.symmetries(job)), key=_COST)
    return plan if plan.cost <= most and not question.heaviest >> 64 else None


def too_large(question: Question) -> LimitError:
    """The refusal of a job that has no plan."""
    job = listed(question.job)
    advice = "sample it with samples= (on the command line, --samples)"
    if question.heaviest >> 64:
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
    question: Question, plan: Plan | None, executor: Executor | None, progress: Progress | None
) -> Equity:
    """Carries out the plan, or refuses the job if there is none."""
    if plan is None:
        refuse(question.job, too_large(question))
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
    return summarize(question, counts, None)
