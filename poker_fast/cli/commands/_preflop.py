"""``poker-fast pineapple preflop``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from poker_fast._support.files import check_file
from poker_fast.cli.commands import _rules, _solving
from poker_fast.cli.inputs import found_in, read_bytes
from poker_fast.cli.output import CsvFlag, JsonFlag, SeedOption, one_format, progress_bar
from poker_fast.cli.threads import Workers, thread_pool
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.pineapple import Preflop, PreflopSolution


def _text(metavar: str, about: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=about)


def _chart(flags: dict[str, Any]) -> PreflopSolution:
    """Returns the shipped chart that fits these flags, choosing the one with the most seats."""
    from poker_fast.pineapple import chart
    from poker_fast.pineapple.preflop.charts import CHARTS
    from poker_fast.pineapple.preflop.spot_files import read_field

    stacks = read_field("stacks", flags.get("stacks", 100))
    seats = flags.get("seats", len(stacks) if len(stacks) > 1 else None)
    for size, depth in sorted(CHARTS, reverse=True):
        if seats in (None, size) and stacks in ([depth], [depth] * size):
            return chart(size, depth)
    shipped = ", ".join(f"{size} seats at {depth}" for size, depth in CHARTS)
    raise PokerError(f"the charts are of {shipped} big blinds: add --solve to solve another spot")


def _spot(file: str | None, flags: dict[str, Any], rules: dict[str, Any]) -> Preflop:
    from poker_fast.pineapple.preflop.spot_files import preflop_from, read_field, read_preflop_file
    from poker_fast.pineapple.solver.spot_files import SpotDraft

    draft, settings = SpotDraft(), {}
    if file is not None:
        with found_in(file):
            settings = read_preflop_file(read_bytes(file), draft)
    _rules.changed_rules(draft, **rules)
    return preflop_from(settings | {name: read_field(name, flags[name]) for name in flags}, draft)


def preflop(
    file: _solving.SpotFile = None,
    seats: Annotated[
        int | None,
        typer.Option("--seats", "--players", help="Default: 6 for a chart that has them, else 2."),
    ] = None,
    stacks: Annotated[
        str | None,
        _text(
            "AMOUNTS",
            "One for all, or 20/15/30 from the button's left: big blinds, unless you give blinds.",
            "--stacks",
            "--stack",
        ),
    ] = None,
    line: Annotated[
        str, typer.Option(help="Show the play after this, such as 'CO raise, BTN call'.")
    ] = "",
    position: Annotated[
        str | None, _text("NAME", "Then fold round to this seat, such as UTG, BTN or BB.")
    ] = None,
    hand: Annotated[str | None, _text("CARDS", "Show this hand alone, with its values.")] = None,
    flop: Annotated[
        str | None,
        _text("CARDS", "Print the spot on this flop after the line, for 'pineapple solve -'."),
    ] = None,
    solve: Annotated[
        bool,
        typer.Option("--solve", help="Solve, and use no chart. A file or a flag below implies it."),
    ] = False,
    raises: Annotated[
        list[str] | None,
        _text("SIZES", "Such as all-in, or 2.5x,all-in. Repeat it for each later raise."),
    ] = None,
    limps: Annotated[str | None, _text("yes|no|small-blind", "Who may limp.")] = None,
    most_players: Annotated[int | None, typer.Option(help="That may call into a pot.")] = None,
    prizes: Annotated[str | None, _text("AMOUNTS", "Such as 50/30/20, to play by ICM.")] = None,
    postflop: Annotated[
        str | None, _text("played|checked", "Play the flop in buckets, or check it down.")
    ] = None,
    bets: Annotated[str | None, _text("SIZES", "After the flop, such as 66%.")] = None,
    postflop_raises: Annotated[str | None, _text("SIZES", "After the flop.")] = None,
    buckets: Annotated[int | None, typer.Option(help="On each street after the flop.")] = None,
    discard: Annotated[
        str | None, _text("WHEN", "flop (the default), turn, preflop, or none for hold'em.")
    ] = None,
    betting: _rules.Betting = None,
    blinds: Annotated[str | None, _text("SMALL/BIG", "The blinds. Default: 0.5/1.")] = None,
    rules: _rules.RulesFile = None,
    changes: _rules.Changes = None,
    target: Annotated[
        float | None,
        typer.Option(help="The exploitability to reach: big blinds, or hundredths of the prizes."),
    ] = None,
    seconds: _solving.Seconds = None,
    iterations: _solving.Iterations = None,
    memory: _solving.Memory = None,
    seed: SeedOption = None,
    save: Annotated[str | None, _text("FILE", "Keep the solution.")] = None,
    load: Annotated[
        str | None, _text("FILE", "Show a saved solution, or go on with it, if asked to solve.")
    ] = None,
    html: _solving.Html = None,
    workers: Workers = 0,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """What to play before the flop, from a chart or by solving. Ctrl-C stops a solve early."""
    _solving.check_room_to_load()

    from poker_fast import pineapple
    from poker_fast.cli.commands._preflop_report import Report

    one_format(as_json, as_csv)
    table = _rules.given(seats=seats, stacks=stacks)
    tree = _rules.given(raises=raises, limps=limps, most_players=most_players, prizes=prizes)
    tree |= _rules.given(
        postflop=postflop, bets=bets, postflop_raises=postflop_raises, buckets=buckets
    )
    game = _rules.given(discard=discard, betting=betting, blinds=blinds)
    options = _rules.given(target=target, seed=seed, **_solving.limits(seconds, iterations, memory))
    has_spot, solves = any((file, tree, game, rules, changes)), solve or bool(options)
    work: Any
    if load is not None:
        if has_spot or table:
            raise PokerError("--load goes on with the saved spot, which nothing can change")
        work, source = pineapple.PreflopSolution.load(check_file("--load", load)), ["--load", load]
    elif has_spot or solves:
        work = _spot(file, table | tree, {"file": rules, "changes": changes, **game})
        solves, source = True, ["--load", save or "FILE"]
    else:
        work = _chart(table)
        source = ["--seats", str(len(work.spot.stacks)), "--stack", f"{work.spot.stacks[0]:g}"]
    report = Report(
        line=line,
        position=position,
        hand=hand,
        flop=flop,
        save=save,
        html=html,
        as_json=as_json,
        as_csv=as_csv,
        source=source,
    )
    report.check(getattr(work, "spot", work))
    if solves:
        with (
            _solving.refusing_without_threads(),
            thread_pool(_solving.threads_with_room(workers)) as pool,
            progress_bar("solving") as progress,
        ):
            work = pineapple.solve(work, executor=pool, progress=progress, **options)
    report(work)
