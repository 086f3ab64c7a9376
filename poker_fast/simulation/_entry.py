"""The entry point ``simulate``, which checks its arguments, builds a job and runs it."""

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
    """Returns the job for the game of these rules. An option that is ``None`` was not given."""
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


def _check_players_pickle(job: Job, executor: Executor) -> None:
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
    """Plays a job as ``simulate`` does, for a caller that picks the executor to suit the job."""
    hands = job.hands_to_play(check_int("hands", hands, 1, MAX_HANDS, LimitError))
    seed = None if seed is None else check_seed(seed)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {short_repr(progress)}")
    if strategy_id is not None:
        _check_strategy_id(strategy_id)
    if executor is not None:
        executor = check_executor(executor)
        _check_players_pickle(job, executor)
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
    """Plays many hands of any game, and returns what each seat won.

    A seed gives the same result, to the last digit, on any executor. An option that is ``None``
    has its game's default.

    Args:
        rules: The ``Rules`` of Caribbean Stud, Crazy Pineapple or OFC, which choose the game.
        hands: The number of hands to play.
        seed: Fixes every deal. Without it one is drawn, or read from the checkpoint.
        executor: A ``concurrent.futures.Executor`` or a Dask ``Client`` to spread the work over.
        strategy: A built-in player's name, or a function that takes a view and returns an action.
            Crazy Pineapple and OFC also take a list with one for each player.
        checkpoint: A file to save the work in, and to resume from. It recognises a function by its
            source, and by replaying the first 4,096 hands.
        strategy_id: Any text, by which the checkpoint recognises your functions instead.
        progress: A function that is called with the hands finished and the hands in all.
        players: The number of players: 6 by default in Crazy Pineapple, and 2 in OFC.
        stacks: The stack that every hand starts from, for all players or for each. The default is
            100 big blinds in Crazy Pineapple, and no table stakes in OFC.
        rotate: Moves the button round the table. Otherwise player i always sits in seat i.
        duplicate: In Crazy Pineapple, plays each deal once with each player in each seat, so
            ``hands`` is rounded up to whole deals.
        adjusted: In Crazy Pineapple, adds a win rate with the luck of the board taken off.
        stake: In OFC, the chips for a point.
        ante: In Caribbean Stud, the ante. It is required where a cap makes the edge depend on it.
        progressive: In Caribbean Stud, places the progressive side bet.
        five_plus_one: In Caribbean Stud, the chips on the 5+1 side bet.
        meter: In Caribbean Stud, the progressive's meter, which stands still during the run.
        bankroll: In Caribbean Stud, the chips that each session starts with, for a risk of ruin.
        session: The hands in each such session, 1,000 by default.

    Raises:
        TypeError: An option does not belong to the game, or has the wrong type.
        PokerError: An option is out of range, or the rules forbid it.
        FileFormatError: The checkpoint is damaged, or belongs to another simulation.
        Interrupted: Ctrl-C stopped the run. The exception holds the result so far.

    Example:
        >>> import poker_fast as pf
        >>> result = pf.simulate(pf.pineapple.Rules(), 1000, seed=1, players=3)
        >>> result.hands, result.strategies, sum(result.net)
        (1000, ('call', 'call', 'call'), 0)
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
