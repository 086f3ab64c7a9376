"""``poker-fast replay``: plays hand histories through the engine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import IO, TYPE_CHECKING, Annotated, Any, cast

import typer

from poker_fast._support.checks import printable
from poker_fast._support.text import counted
from poker_fast.cli.inputs import open_input
from poker_fast.cli.output import say, say_json, tell

if TYPE_CHECKING:
    from poker_fast.histories import Replay

_TOTALS = {
    "match": "matched",
    "raked": "matched but for the rake",
    "odd_chip": "matched but for a split odd chip",
    "unrecorded": "with no stacks recorded",
    "cancelled": "cancelled by the site",
    "differs": "differed",
    "unfinished": "unfinished",
    "error": "could not be replayed",
}


def _replays(files: Iterable[str]) -> Iterator[Replay]:
    from poker_fast import histories
    from poker_fast.histories.files import files_in
    from poker_fast.histories.reading import replay_found

    for file in files:
        if file != "-":
            for found in files_in(file):
                yield from replay_found(found)
            continue
        try:
            with open_input(file) as stream:
                yield from histories.replay(cast("IO[bytes]", stream))
        except OSError as error:
            yield from replay_found(OSError(error.errno, error.strerror or str(error), file))


def _number(amount: int | Decimal | None) -> float | None:
    """Returns an amount for JSON. An unknown stack is infinite, and becomes null."""
    if amount is None or isinstance(amount, int):
        return amount
    return float(amount) if amount.is_finite() else None


def _numbers(amounts: Sequence[int | Decimal | None] | None) -> list[float | None] | None:
    return None if amounts is None else list(map(_number, amounts))


def _as_json(result: Replay, explain: bool) -> dict[str, Any]:
    variant = result.fields.get("variant")
    report = {
        "file": result.file,
        "hand": result.label,
        "line": result.line,
        "variant": variant if isinstance(variant, str) else None,
        "status": result.status,
        "finishing_stacks": _numbers(result.finishing_stacks),
        "recorded_stacks": _numbers(result.recorded_stacks),
        "payoffs": _numbers(result.payoffs),
        "rake": _number(result.rake),
        "error": result.error and str(result.error),
        "net": _numbers(result.net),
        "cash_outs": _numbers(result.cash_outs),
    }
    if explain:
        report["explanation"] = None if result.error else result.explain()
    return report


def _listed(amounts: Iterable[object] | None) -> str:
    return f"[{', '.join(map(str, amounts or ()))}]".replace("Infinity", "inf")


def _against_the_record(result: Replay) -> str:
    words = f", recorded {_listed(result.recorded_stacks)}" if result.recorded_stacks else ""
    if result.status == "odd_chip":
        return f"{words}: the record splits an odd chip, or gives it to another winner"
    if "winnings" in result.fields:
        words += f", recorded winnings {_listed(result.fields['winnings'])}"
    for name, title in ("_total_pot", "total pot"), ("_rake", "rake"):
        if name in result.fields:
            words += f", {title} {result.fields[name]}"
    return f"{words}: DIFFERS"


def _report(result: Replay, explain: bool) -> None:
    status = result.status
    if status in ("match", "raked", "cancelled") and not explain:
        return
    line = f"{result.where}: finishes {_listed(result.finishing_stacks)}"
    if None in (_numbers(result.finishing_stacks) or ()):
        line += f", payoffs {_listed(result.payoffs)}"
    if status == "raked":
        line += f", before a rake of {result.rake}"
    elif status in ("odd_chip", "differs"):
        line += _against_the_record(result)
    say(line)
    if explain:
        say("".join(f"  {text}\n" for text in result.explain().split("\n")))


def _summary(totals: Counter[str], rakes: dict[str, int | Decimal]) -> str:
    """Returns the closing line of totals. It names the rake's currencies if there are several."""
    named = [f"{rake:,} {unit}" if len(rakes) > 1 else f"{rake:,}" for unit, rake in rakes.items()]
    words = _TOTALS | {"raked": f"{_TOTALS['raked']} ({' and '.join(named)} raked)"}
    parts = [f"{totals[status]:,} {words[status]}" for status in words if totals[status]]
    return f"{counted(totals.total(), 'hand')}: {', '.join(parts)}"


def replay(
    files: Annotated[
        list[str],
        typer.Argument(help="PHH or PokerStars files, folders or zips, or - for standard input."),
    ],
    explain: Annotated[bool, typer.Option("--explain", help="Say who won each hand.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a hand.")] = False,
) -> None:
    """Play hand histories, in PHH or PokerStars' text, through the engine and check the payouts.

    Exits 1 if any differ by more than a rake, and 2 if any hand could not be played to its end.
    """
    totals: Counter[str] = Counter()
    rakes: dict[str, int | Decimal] = {}
    for result in _replays(files):
        status = result.status
        totals[status] += 1
        if status == "raked":
            unit = printable(str(result.fields.get("currency", "chips")))[:20]
            rakes[unit] = rakes.get(unit, 0) + result.rake
        if result.error:
            tell(f"poker-fast: {result.error}")
        if as_json:
            say_json(_as_json(result, explain))
        elif not result.error:
            _report(result, explain)
    if not as_json and totals.total() > totals["error"]:
        say(_summary(totals, rakes))
    if totals["error"] or totals["unfinished"]:
        raise typer.Exit(2)
    if totals["differs"]:
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(replay)
