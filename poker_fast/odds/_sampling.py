"""Sampled equity: independent deals, in chunks that depend only on the job and the seed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from poker_fast._binding import equity as core
from poker_fast._support.chunks import Progress, run_chunks
from poker_fast.errors import LimitError
from poker_fast.odds._clashes import refuse
from poker_fast.odds._jobs import Query
from poker_fast.odds._results import Equity, add_counts, summarize

if TYPE_CHECKING:
    from concurrent.futures import Executor

_TRIAL_DEALS = 64
_RAREST = 500_000  # lineups drawn for each one in which no card is needed twice
_CHUNK_HANDS = 1 << 24  # drawn or judged in a chunk
_DEALING = 3  # what dealing a board costs, in such hands
_LONG_TRIAL_DRAWS = 1 << 20
_FIRST_LOOK = 1 << 12  # deals before the error is first trusted
_NO_LIMIT = 2**64 - 1


def _draws_per_deal(job: core.Job, deals: int, most_draws: int) -> int | None:
    """Returns the mean number of draws for each accepted lineup, or ``None`` if there is none."""
    if sum(map(bool, job.ranges)) < 2:
        return 1
    # The seed is fixed, so that no job is refused with one seed and done with another.
    counts, drawn = core.count_sample(job, 0, _NO_LIMIT, deals, most_draws)
    return max(drawn // counts[max(counts)], 1) if counts else None


def _chunk_size(job: core.Job, samples: int) -> int:
    """Returns the most deals in a chunk. Raises if rejection sampling would accept too few."""
    draws = _draws_per_deal(job, _TRIAL_DEALS, _TRIAL_DEALS * _RAREST)
    if draws is None:
        cause = f"a deal without a clash takes over {_RAREST:,} tries"
        refuse(job, LimitError(f"these ranges overlap too much to be sampled: {cause}"))
    work = len(job.ranges) * (4 if job.high_low or job.has_policy else 1) + _DEALING
    longer = min(samples, _CHUNK_HANDS // work) // 128
    if draws > work and samples * (work + draws) > _CHUNK_HANDS and longer > _TRIAL_DEALS:
        # The core takes more pains to avoid clashes when it has more deals to draw.
        draws = _draws_per_deal(job, longer, _LONG_TRIAL_DRAWS) or draws
    return max(_CHUNK_HANDS // (work + draws), _TRIAL_DEALS)


def _chunks(samples: int, first: int, largest: int) -> Iterator[tuple[int, int]]:
    """Yields each chunk's random stream and number of deals.

    The chunks grow with the sample, so that a target error is not overshot by much.
    """
    done = 0
    for stream in count():
        deals = min(max(first, done // 4), largest, samples - done)
        if not deals:
            return
        done += deals
        yield stream, deals


def _count(job: core.Job, seed: int, chunk: tuple[int, int]) -> core.Counts:
    return core.count_sample(job, seed, *chunk, _NO_LIMIT)[0]


def sample(
    query: Query,
    samples: int,
    target: float | None,
    seed: int,
    executor: Executor | None,
    progress: Progress | None,
) -> Equity:
    """Counts ``samples`` deals, or fewer once every player's error is within ``target``."""
    job = query.job
    largest = _chunk_size(job, samples)
    chunks = _chunks(samples, _FIRST_LOOK if target else largest, largest)
    counts: core.Counts = {}
    with closing(run_chunks(partial(_count, job, seed), chunks, executor)) as results:
        for more in results:
            add_counts(counts, more)
            done, total = counts[max(counts)], samples
            if target:
                excess = max(summarize(query, counts, seed).stderr) / target
                needed = done if excess <= 1 else int(done * excess * excess) + 1
                total = min(max(needed, _FIRST_LOOK), samples)
            if progress:
                progress(done, total)
            if done == total:
                break
    return summarize(query, counts, seed)
