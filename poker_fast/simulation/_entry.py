"""``poker_fast.simulate``."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeAlias

from poker_fast._games import game_of
from poker_fast._support.checks import check_int, check_seed, check_type, short_repr
from poker_fast._support.chunks import Progress, check_executor
from poker_fast.errors import LimitError, PokerError
from poker_fast.simulation._checkpoints import Checkpoint, seed_or_short
from poker_fast.simulation._jobs import Job
from poker_fast.simulation._results import Interrupted, Result
from poker_fast.simulation._runner import Run, State

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from poker_fast._support.settings import BaseRules

Strategy: TypeAlias = str | Callable[[Any], Any]

MAX_HANDS = 10**18
MAX_STRATEGY_ID = 1000


def make_job(rules: object, **options: object) -> Job:
    """The job of the game whose rules these are. An option that is ``None`` was not given."""
    game = game_of(rules)
    kind = game.part("poker_fast.simulation").JOB
    given = {name: value for name, value in options.items() if value is not None}
    known = kind.options()
    for name in given:
        if name not in known:
            raise TypeError(
                f"a {game.name} simulation takes no {name}: it takes {', '.join(known)}"
            )
    job: Job = kind(rules, **given)
    return job


def _check_travels(job: Job, executor: Executor) -> None:
    pools = sys.modules.get("concurrent.futures.process")
    if pools is not None and isinstance(executor, pools.ProcessPoolExecutor):
        for player in job.players:
            try:
                pickle.dumps(player)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise TypeError(
                    f"the strategy {player.name} cannot go to another process ({error}): "
                    "define it at the top level of a module"
                ) from None


def _check_strategy_id(text: str) -> None:
    if not check_type("strategy_id", text, str).strip() or len(text) > MAX_STRATEGY_ID:
        raise PokerError(
            f"strategy_id is 1 to {MAX_STRATEGY_ID:,} characters, not {short_repr(text)}"
        )


def _result(job: Job, seed: int, state: State) -> Result:
    last = state.point()
    return Result(
        game=job.game.name,
        seed=seed,
        **last._asdict(),
        net=tuple(state.tally["net"]),
        rules=job.rules,
        settings=job.settings(),
        strategies=tuple(player.name for player in job.players),
        **job.summary(state.tally)._asdict(),
        convergence=(*[point for point in state.points if point.hands < last.hands], last),
    )


def run_job(
    job: Job,
    hands: int,
    seed: int | None,
    executor: Executor | None,
    checkpoint: str | os.PathLike[str] | None,
    progress: Progress | None,
    strategy_id: str | None = None,
) -> Result:
    """The rest of ``simulate``, for a caller that chooses the executor to suit the job."""
    hands = job.hands_to_play(check_int("hands", hands, 1, MAX_HANDS, LimitError))
    seed = None if seed is None else check_seed(seed)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {short_repr(progress)}")
    if strategy_id is not None:
        _check_strategy_id(strategy_id)
    if executor is not None:
        executor = check_executor(executor)
        _check_travels(job, executor)
    if checkpoint is None:
        job.check_new_run()
        file, seed = None, seed_or_short(seed)
        run = Run(job, seed, hands, executor, State())
    else:
        try:
            file = Checkpoint(checkpoint, job, seed, hands, strategy_id, executor)
        except KeyboardInterrupt:  # during the replay, so the file's hands are not vouched for
            raise Interrupted from None
        job, seed = file.job, file.seed
        run = Run(job, seed, hands, executor, file.state, sampled=file.sampled)
    try:
        with closing(run.steps()) as states:
            for state in states:
                if file:
                    file.note(state)
                if progress is not None:
                    progress(state.hands, hands)
    except KeyboardInterrupt:
        raise Interrupted(_result(job, seed, run.state) if run.state.hands else None) from None
    finally:
        if file:
            file.note(run.state)
            file.save()
    return _result(job, seed, run.state)


def simulate(
    rules: BaseRules,
    hands: int,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    strategy: Strategy | Sequence[Strategy] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    strategy_id: str | None = None,
    progress: Progress | None = None,
    players: int | None = None,
    stacks: int | Sequence[int] | None = None,
    rotate: bool | None = None,
    duplicate: bool | None = None,
    adjusted: bool | None = None,
    stake: int | None = None,
    ante: int | None = None,
    progressive: bool | None = None,
    five_plus_one: int | None = None,
    meter: int | None = None,
    bankroll: int | None = None,
    session: int | None = None,
) -> Result:
    """Plays so many hands under any game's rules. A seed gives one answer on any executor.

    ``strategy`` is a built-in player's name or a function of a view that returns an action, or in
    Pineapple and OFC a list with one for each player. ``checkpoint`` is a file to keep the work in
    and to resume from. It knows a function by its source and by replaying the first 4,096 hands, or
    else by a ``strategy_id`` of your choosing, and raises ``FileFormatError`` for another's file.
    ``progress`` is called with the hands finished and the hands in all.
    Ctrl-C raises ``Interrupted``, which holds the result so far.

    Pineapple and OFC take the number of ``players`` (6 and 2) and the ``stacks`` that every hand
    starts from (100 big blinds; in OFC, no table stakes). Player i sits in seat i, unless
    ``rotate`` moves the button round. OFC takes the ``stake`` of a point.

    Pineapple has two ways to compare players in fewer hands, and neither biases the result. With
    ``duplicate`` each deal is played once with each player in each seat, so ``hands`` is rounded up
    to whole deals. ``adjusted`` adds an estimate with the luck of the board taken off.

    Caribbean Stud takes the ``ante`` and the side bets as its ``Hand`` does, and needs the ``ante``
    where a cap makes the edge depend on it. A ``bankroll`` in chips
    also follows each ``session`` of so many hands (1,000), for the risk of ruin.
    """
    job = make_job(
        rules,
        strategy=strategy,
        players=players,
        stacks=stacks,
        rotate=rotate,
        duplicate=duplicate,
        adjusted=adjusted,
        stake=stake,
        ante=ante,
        progressive=progressive,
        five_plus_one=five_plus_one,
        meter=meter,
        bankroll=bankroll,
        session=session,
    )
    return run_job(job, hands, seed, executor, checkpoint, progress, strategy_id)
