"""``poker-fast pineapple solve``."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from poker_fast._support.checks import short_repr
from poker_fast._support.files import check_file
from poker_fast._support.numerals import plain_number
from poker_fast._support.spelling import spelled
from poker_fast.cli.commands import _rules, _solving
from poker_fast.cli.inputs import found_in, read_bytes
from poker_fast.cli.output import CsvFlag, JsonFlag, one_format, progress_bar
from poker_fast.cli.threads import Workers, thread_pool
from poker_fast.errors import PokerError, RulesError

if TYPE_CHECKING:
    from poker_fast.pineapple import Spot

_SIZES_HELP = "Give street=SIZES, or first.flop=SIZES, to set one; repeat it for more."


def _share(text: str) -> float:
    number, percent, rest = text.strip().partition("%")
    if rest or (plain := plain_number(number)) is None:
        raise PokerError(f"--target is a share of the pot, such as 0.5%, not {short_repr(text)}")
    if not percent and float(plain) >= 0.1:
        raise PokerError(f"--target {plain} is unclear: write {plain}%, or {100 * float(plain):g}%")
    return float(plain) / (100 if percent else 1)


def _exactness(text: str) -> bool | Literal["auto"]:
    value = spelled(text)
    if isinstance(value, bool):
        return value
    if value != "auto":
        raise PokerError(f"--exact must be yes, no or auto, not {short_repr(text)}")
    return "auto"


def _sizes(name: str, items: list[str], old: Any) -> Any:
    """Returns the bet sizes ``old``, with each flag's sizes laid over those before it."""
    from poker_fast.pineapple.solver.sizes import SEAT_NAMES, SEATS, STREETS, check_sizes

    sizes = check_sizes(name, old)
    for item in items:
        for part in re.split(r"[,;\s]+(?=[A-Za-z.]+\s*=)", item):
            where, _, text = part.rpartition("=")
            names = [word.strip() for word in where.lower().split(".")] if where else []
            nested: Any = text
            for word in names:
                nested = {word: nested}
            check_sizes(name, nested)
            for seat in [SEAT_NAMES[word] for word in names if word in SEAT_NAMES] or SEATS:
                sizes[seat] |= dict.fromkeys(set(names) & set(STREETS) or STREETS, text)
    return sizes


def _spots(file: str | None, flags: dict[str, Any], rules: dict[str, Any]) -> list[Spot]:
    from poker_fast.pineapple import Spot
    from poker_fast.pineapple.solver.amounts import typed_amount
    from poker_fast.pineapple.solver.spot_files import MAX_FILE_BYTES, SpotDraft, read_spot_file

    draft, settings = SpotDraft(), {}
    if file is not None:
        with found_in(file):
            settings = read_spot_file(read_bytes(file, MAX_FILE_BYTES), draft)
    _rules.changed_rules(draft, **rules)
    settings |= {key: typed_amount(key, flags[key]) for key in ("pot", "stack") if key in flags}
    ranges = settings.get("ranges", [None, None])
    if not isinstance(ranges, list) or len(ranges) != 2:
        raise RulesError(f"a spot needs two ranges, not {short_repr(ranges)}")
    settings["ranges"] = flags.get("first", ranges[0]), flags.get("last", ranges[1])
    if None in settings["ranges"]:
        raise RulesError("give the ranges of both players, with --first and --last")
    for name in "bets", "raises":
        try:
            settings[name] = _sizes(name, flags.get(name, []), settings.get(name))
        except TypeError as error:  # such as a number in the file, where text belongs
            raise RulesError(str(error)) from None
    boards = flags.get("board") or [settings.get("board")]
    settings["board"] = boards[0]
    for name in "board", "pot", "stack":
        if settings.get(name) is None:
            raise RulesError(f"give the {name}, with --{name}")
    return [Spot.from_typed(settings | {"board": board}, draft) for board in boards]


def solve(
    file: _solving.SpotFile = None,
    board: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CARDS", help="Three to five cards; repeat it to solve several boards."
        ),
    ] = None,
    first: Annotated[
        str | None, typer.Option("--first", "--oop", metavar="RANGE", help="Of the first to act.")
    ] = None,
    last: Annotated[
        str | None, typer.Option("--last", "--ip", metavar="RANGE", help="Of the last to act.")
    ] = None,
    pot: Annotated[str | None, typer.Option(metavar="CHIPS", help="In the middle.")] = None,
    stack: Annotated[str | None, typer.Option(metavar="CHIPS", help="The shorter stack.")] = None,
    bets: Annotated[
        list[str] | None,
        typer.Option(metavar="SIZES", help=f"Such as 33%,40c,2e,all-in, or none. {_SIZES_HELP}"),
    ] = None,
    raises: Annotated[
        list[str] | None,
        typer.Option(metavar="SIZES", help="Such as 50% or 2.5x, set as bets are."),
    ] = None,
    discard: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="flop (the default), turn, or none for hold'em."),
    ] = None,
    betting: _rules.Betting = None,
    blinds: _rules.Blinds = None,
    rules: _rules.RulesFile = None,
    changes: _rules.Changes = None,
    target: Annotated[
        str, typer.Option(metavar="SHARE", help="The exploitability to reach, of the pot.")
    ] = "0.5%",
    seconds: _solving.Seconds = None,
    iterations: _solving.Iterations = None,
    exact: Annotated[
        str, typer.Option(metavar="yes|no|auto", help="Whether betting may depend on the discard.")
    ] = "auto",
    memory: _solving.Memory = None,
    save: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Keep the solution. For several boards, put {board} in the name."
        ),
    ] = None,
    load: _solving.Load = None,
    line: Annotated[
        str, typer.Option(help="Show the strategy after this, such as 'check, bet 94, call, 7d'.")
    ] = "",
    html: _solving.Html = None,
    workers: Workers = 0,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Spread the boards over a Dask cluster.")
    ] = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """Equilibrium play for two players, from the flop, turn or river. Ctrl-C stops it early."""
    _solving.check_room_to_load()

    from poker_fast import pineapple
    from poker_fast.cli.commands._simulate_workers import executor_for
    from poker_fast.cli.commands._solve_sheet import Report, say_reports

    one_format(as_json, as_csv)
    flags = _rules.given(
        board=board, first=first, last=last, pot=pot, stack=stack, bets=bets, raises=raises
    )
    table = _rules.given(discard=discard, betting=betting, blinds=blinds)
    options: dict[str, Any] = {
        "target": _share(target),
        "exact": _exactness(exact),
        **_solving.limits(seconds, iterations, memory),
    }
    report = Report(line=line, save=save, html=html)
    if load is None:
        spots = _spots(file, flags, {"file": rules, "changes": changes, **table})
        work: Any = spots
    elif file or flags or rules or changes or table:
        raise PokerError("--load goes on with the saved spot, which nothing can change")
    else:
        work = [pineapple.Solution.load(check_file("--load", load))]
        spots = [work[0].spot]
    report.check(spots)
    several = len(work) > 1 or scheduler is not None
    spread = (
        thread_pool(_solving.threads_with_room(workers))
        if scheduler is None
        else executor_for(True, workers or None, scheduler)
    )
    with (
        _solving.refusing_without_threads(),
        spread as pool,
        progress_bar("boards" if several else "solving") as progress,
    ):
        if several:
            found = pineapple.solve(work, executor=pool, progress=progress, then=report, **options)
        else:
            found = [report(pineapple.solve(work[0], executor=pool, progress=progress, **options))]
    say_reports(found, as_json, as_csv)
