"""``poker-fast simulate``: many hands of a game, on every core or on a cluster."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

import poker_fast as pf
from poker_fast._games import PINEAPPLE
from poker_fast._support.numerals import read_amounts
from poker_fast._support.plots import check_plot
from poker_fast.cli.commands import _rules, _simulate_sheet
from poker_fast.cli.groups import add_group
from poker_fast.cli.output import (
    CsvFlag,
    JsonFlag,
    SeedOption,
    one_format,
    progress_bar,
    say_blocks,
    say_csv,
    say_json,
    tell,
)
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.caribbean import Rules, Strategy
    from poker_fast.simulation import Result

_RESUMING = "; a run with --checkpoint can be resumed"
_FUNCTION = "or your function of a view, as FILE.py:FUNCTION"
_EACH = "Give one for all, or repeat it for each player."

Hands = Annotated[int, typer.Option(metavar="N", help="How many: 5000, 2,000,000, 1e9 or 10M.")]
Workers = Annotated[int | None, typer.Option(help="The cores to use. Default: all.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
]
Checkpoint = Annotated[
    str | None, typer.Option(metavar="FILE", help="Keep the work here, and resume from it.")
]
StrategyId = Annotated[
    str | None,
    typer.Option(
        metavar="TEXT", help="Vouch for your functions: the checkpoint knows them by this."
    ),
]
Plot = Annotated[
    str | None, typer.Option(metavar="FILE", help="Draw the result in a PNG, SVG or PDF file.")
]
Rotate = Annotated[
    bool, typer.Option("--rotate", help="Move the button, and report by player and not by seat.")
]


class _Common(NamedTuple):
    """The options of every game."""

    hands: int
    seed: int | None
    workers: int | None
    scheduler: str | None
    checkpoint: str | None
    plot: str | None
    as_json: bool
    as_csv: bool


def _strategies(given: list[str] | None) -> Any:
    from poker_fast.cli.commands._simulate_strategies import read_strategy

    each = [read_strategy(item) for text in given or () for item in text.split(",")]
    return each[0] if len(each) == 1 else each or None


def _stacks(text: str | None) -> int | list[int] | None:
    each = None if text is None else read_amounts("--stacks", text, PINEAPPLE.players[-1])
    return each[0] if each and len(each) == 1 else each


def _report(result: Result, common: _Common) -> None:
    if common.as_json:
        say_json(result.to_dict())
    elif common.as_csv:
        say_csv(_simulate_sheet.CSV_HEADER, _simulate_sheet.as_rows(result))
    else:
        from poker_fast.simulation.sheet import sheet_of

        say_blocks(sheet_of(result))
    if common.plot is not None:
        sys.stdout.flush()
        result.plot(common.plot)


def _check(common: _Common) -> None:
    """Finds the mistakes that would otherwise show only after the work."""
    one_format(common.as_json, common.as_csv)
    if common.plot is not None:
        path, _ = check_plot(common.plot)
        if common.checkpoint is not None and str(path) == os.path.realpath(common.checkpoint):
            raise PokerError("the plot and the checkpoint must be different files")


def _run(rules: BaseRules, common: _Common, strategy_id: str | None, **options: object) -> None:
    from poker_fast.cli.commands._simulate_workers import executor_for
    from poker_fast.simulation import Interrupted, blamed, make_job, run_job

    _check(common)
    hands, job = common.hands, make_job(rules, **options)
    try:
        with (
            executor_for(job.in_core, common.workers, common.scheduler, _RESUMING) as executor,
            progress_bar("Simulating") as progress,
        ):
            result = run_job(
                job, hands, common.seed, executor, common.checkpoint, progress, strategy_id
            )
    except Interrupted as stop:
        tell(f"poker-fast: {stop} of {job.hands_to_play(hands):,}")
        if stop.result:
            _report(stop.result, common)
        raise typer.Exit(130) from None
    except Exception as error:
        if note := blamed(error):
            raise PokerError(f"{note}: {type(error).__name__}: {error}") from None
        raise
    _report(result, common)


def _tabulated(function: Any, rules: Rules, ante: int | None) -> Strategy:
    try:
        with progress_bar("Tabulating") as progress:
            return pf.caribbean.Strategy(function, rules, ante, progress=progress)
    except PokerError:
        raise
    except (Exception, SystemExit) as error:
        raise PokerError(f"the strategy failed: {type(error).__name__}: {error}") from None


def caribbean(
    hands: Hands = 1_000_000,
    seed: SeedOption = None,
    strategy: Annotated[
        str, typer.Option(metavar="NAME", help=f"best, akj83, pair, ace-king, always, {_FUNCTION}.")
    ] = "best",
    tabulate: Annotated[
        bool, typer.Option("--tabulate", help="Ask the function about every hand once; play in C.")
    ] = False,
    rules_file: _rules.RulesFile = None,
    pays: _rules.Pays = None,
    max_payout: _rules.MaxPayout = None,
    changes: _rules.Changes = None,
    ante: _rules.Ante = None,
    progressive: Annotated[
        bool, typer.Option("--progressive", help="Place the progressive side bet.")
    ] = False,
    meter: Annotated[
        int | None, typer.Option(help="The meter's reading, in chips. Default: its seed.")
    ] = None,
    five_plus_one: Annotated[
        int, typer.Option(metavar="CHIPS", help="The stake on the 5+1 side bet.")
    ] = 0,
    bankroll: Annotated[
        int | None, typer.Option(metavar="CHIPS", help="Follow sessions that start with this.")
    ] = None,
    session: Annotated[
        int | None, typer.Option(metavar="N", help="The hands in a session. Default: 1,000.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    checkpoint: Checkpoint = None,
    strategy_id: StrategyId = None,
    plot: Plot = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """Caribbean Stud: the edge of a strategy, and the risk of ruin."""
    from poker_fast.cli.commands._simulate_strategies import read_strategy

    common = _Common(hands, seed, workers, scheduler, checkpoint, plot, as_json, as_csv)
    rules = _rules.changed_rules(
        pf.caribbean.Rules.draft(),
        rules_file,
        changes,
        max_payout=max_payout,
        progressive=progressive or meter is not None,
        five_plus_one=five_plus_one > 0,
        pay=pays,
    )
    player = read_strategy(strategy)
    if tabulate:
        _check(common)
        player = _tabulated(player, rules, ante)
    _run(
        rules,
        common,
        strategy=player,
        strategy_id=strategy_id,
        ante=ante,
        progressive=progressive,
        five_plus_one=five_plus_one,
        meter=meter,
        bankroll=bankroll,
        session=session,
    )


def pineapple(
    hands: Hands = 1_000_000,
    seed: SeedOption = None,
    players: Annotated[int | None, typer.Option(help="2 to 14. Default: 6.")] = None,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help=f"call (the default), auto, basic, expert, random, {_FUNCTION}. {_EACH}",
        ),
    ] = None,
    stacks: Annotated[
        str | None,
        typer.Option(metavar="CHIPS", help="One for all, or 100/50/20. Default: 100 big blinds."),
    ] = None,
    rotate: Rotate = False,
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Play each deal with each player in each seat.")
    ] = False,
    adjusted: Annotated[
        bool,
        typer.Option(
            "--adjusted", help="Also give win rates less the board's luck, all-in or not."
        ),
    ] = False,
    rules_file: _rules.RulesFile = None,
    blinds: _rules.Blinds = None,
    betting: _rules.Betting = None,
    discard: _rules.Discard = None,
    high_low: _rules.HighLow = False,
    changes: _rules.Changes = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    checkpoint: Checkpoint = None,
    strategy_id: StrategyId = None,
    plot: Plot = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """Crazy Pineapple: what each seat wins, and with which hands."""
    table = {"blinds": blinds, "betting": betting, "discard": discard, "high_low": high_low}
    _run(
        _rules.rules_from(PINEAPPLE, rules_file, changes, **table),
        _Common(hands, seed, workers, scheduler, checkpoint, plot, as_json, as_csv),
        strategy=_strategies(strategy),
        strategy_id=strategy_id,
        players=players,
        stacks=_stacks(stacks),
        rotate=rotate,
        duplicate=duplicate,
        adjusted=adjusted,
    )


def ofc(
    hands: Hands = 10_000,
    seed: SeedOption = None,
    players: Annotated[int | None, typer.Option(help="2 (the default) or 3.")] = None,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help=f"quick (the default), auto, random, {_FUNCTION}. {_EACH}"
        ),
    ] = None,
    stake: Annotated[int, typer.Option(help="The chips for a point.")] = 1,
    stacks: Annotated[
        str | None, typer.Option(metavar="CHIPS", help="Table stakes: one for all, or 50/20.")
    ] = None,
    rotate: Rotate = False,
    rules_file: _rules.RulesFile = None,
    royalties: _rules.Royalties = None,
    progressive: _rules.Progressive = False,
    changes: _rules.Changes = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    checkpoint: Checkpoint = None,
    strategy_id: StrategyId = None,
    plot: Plot = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
    middle: _rules.Middle = None,
    jokers: _rules.Jokers = None,
) -> None:
    """Pineapple OFC, with Fantasyland carried over: points, fouls and royalties."""
    _run(
        _rules.ofc_rules(rules_file, changes, royalties, progressive, middle, jokers),
        _Common(hands, seed, workers, scheduler, checkpoint, plot, as_json, as_csv),
        strategy=_strategies(strategy),
        strategy_id=strategy_id,
        players=players,
        stake=stake,
        stacks=_stacks(stacks),
        rotate=rotate,
    )


def register(app: typer.Typer) -> None:
    about = "Play many hands of a game, and report the means with their standard errors."
    add_group(app, "simulate", about, caribbean, pineapple, ofc)
