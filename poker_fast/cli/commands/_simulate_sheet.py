"""A simulation's result as tables, or as the rows of a CSV file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import floor, isnan, log10
from typing import TYPE_CHECKING

import poker_fast as pf
from poker_fast._games import GAMES
from poker_fast.cli.output import counted, say, say_table

if TYPE_CHECKING:
    from poker_fast.simulation import Bankroll, Result, WinRate

CSV_HEADER = ("section", "name", "seat", "hands", "value")

_LABELS = {
    "no_qualify": "dealer does not qualify",
    "in_fantasyland": "played in Fantasyland",
    "entry": "Fantasyland earned",
    "repeat": "Fantasyland repeated",
    "fantasyland": "Fantasyland earned",
    "five_plus_one_edge": "5+1 edge",
    "royalties": "royalties a hand",
    "low": "low at a showdown",
    "middle_ten_low": "middle ten-high low",
    "middle_nine_low": "middle nine-high low",
    "middle_eight_low": "middle eight-high low",
    "middle_seven_low": "middle seven-high low",
    "middle_perfect_low": "middle 7-5-4-3-2 low",
}


def _label(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " "))


def _estimate(value: float, error: float, sign: str = "") -> tuple[str, str]:
    """A figure and its standard error, to two digits of the error."""
    places = max(1 - floor(log10(error)), 0) if error > 0 else 2
    return f"{value:{sign},.{places}f}", "-" if isnan(error) else f"{error:,.{places}f}"


def _percent(value: float, error: float) -> str:
    figure, margin = _estimate(100 * value, 100 * error)
    return f"{figure}%" if margin == "-" else f"{figure}% (standard error {margin}%)"


def _print_counts(title: str, counts: Mapping[str, tuple[int, ...]], result: Result) -> None:
    say()
    rows = [[_label(name), *(f"{n:,}" for n in by_seat)] for name, by_seat in counts.items()]
    if not GAMES[result.game].against_house:
        say_table((title, *_seat_names(result)), rows)
        return
    for row, (count,) in zip(rows, counts.values(), strict=True):
        row.append(f"{count / result.hands:.4%}")
    say_table((title, "hands", "share"), rows)


def _seat_names(result: Result) -> list[str]:
    if GAMES[result.game].against_house:
        return ["player", "house"]
    word = "player" if result.settings["rotate"] else "seat"
    return [f"{word} {seat}" for seat in range(len(result.mean))]


def _print_rates(result: Result) -> None:
    say()
    rates = result.rates
    if GAMES[result.game].against_house:
        for name, (edge,) in rates.items():
            if name.endswith("_edge"):
                say(f"{_label(name).capitalize()}: {_percent(edge, *rates[f'{name}_stderr'])}")
        return
    rows = []
    for name, by_seat in rates.items():
        form = ".3f" if name == "royalties" else ".2%"
        rows.append([_label(name), *("-" if isnan(r) else format(r, form) for r in by_seat)])
    say_table(("rate", *_seat_names(result)), rows)


def _win_rates(result: Result) -> dict[str, WinRate]:
    rates = {"win_rate": result.win_rate, "adjusted": result.adjusted}
    return {name: rate for name, rate in rates.items() if rate}


def _print_win_rates(result: Result) -> None:
    def interval(rate: float, margin: float) -> str:
        return " +/- ".join(_estimate(rate, margin, "+")).removesuffix(" +/- -")

    if rates := _win_rates(result):
        say("\nBig blinds a hundred hands, with 95% intervals:")
        titles = ("as played", "less the board's luck")[: len(rates)]
        columns = (map(interval, *rate) for rate in rates.values())
        rows = zip(_seat_names(result), result.strategies, *columns, strict=True)
        say_table(("", "strategy", *titles), list(rows), left=2)


def _print_bankroll(bankroll: Bankroll) -> None:
    say(
        f"\nSessions: {bankroll.sessions:,} of {bankroll.session:,} hands, "
        f"from {bankroll.start:,} chips; ruined below {bankroll.needed:,}"
    )
    say(f"Risk of ruin: {_percent(bankroll.risk_of_ruin, bankroll.stderr)}")
    say(f"Ahead at the end: {bankroll.ahead / bankroll.sessions:.2%}")
    say(f"Mean final balance: {bankroll.mean_final:,.2f}")


def _stakes(result: Result) -> dict[str, tuple[int, ...]]:
    """The blinds and the stacks, where the game has them, and the ante where a cap may bind."""
    rules, stakes = result.rules, {}
    if isinstance(rules, pf.pineapple.Rules):
        stakes["blinds"] = (rules.small_blind, rules.big_blind, *rules.straddles)
    if getattr(rules, "max_payout", None) is not None:
        stakes["ante"] = (result.settings["ante"],)
    if stacks := result.settings.get("stacks"):
        stakes["stacks"] = tuple(stacks)
    return stakes


def print_sheet(result: Result) -> None:
    """The means, the rates, then the counts."""
    hands = counted(result.hands, "hand")
    if result.settings.get("duplicate"):
        hands += f" in {counted(result.hands // len(result.net), 'duplicate deal')}"
    say(f"{GAMES[result.game].title}: {hands}, seed {result.seed}")
    for name, amounts in _stakes(result).items():
        say(f"{name.capitalize()}: {' / '.join(f'{amount:,}' for amount in amounts)}")
    say()
    columns = _seat_names(result), (*result.strategies, ""), result.mean, result.stderr, result.net
    say_table(
        ("", "strategy", "chips a hand", "standard error", "chips in all"),
        [
            (seat, strategy, *_estimate(mean, error, "+"), f"{net:+,}")
            for seat, strategy, mean, error, net in zip(*columns, strict=False)
        ],
        left=2,
    )
    if result.rake:
        say(f"\nRake: {result.rake:,} chips in all, {result.rake / result.hands:,.2f} a hand")
    _print_win_rates(result)
    _print_rates(result)
    if result.bankroll:
        _print_bankroll(result.bankroll)
    _print_counts("outcome", result.outcomes, result)
    _print_counts("category", result.categories, result)


def as_rows(result: Result) -> Iterator[tuple[object, ...]]:
    """One figure a row, with the number of hands that it is about."""
    data, hands = result.to_dict(), result.hands
    yield "run", "game", None, hands, result.game
    yield "run", "seed", None, hands, result.seed
    if result.rake:
        yield "chips", "rake", None, hands, result.rake
    chips = {name: data[name] for name in ("mean", "stderr", "net")}
    for section, figures in (
        ("run", {"strategy": result.strategies, **_stakes(result)}),
        ("chips", chips),
        *((name, data[name]) for name in _win_rates(result)),
        ("rate", data["rates"]),
        ("outcome", data["outcomes"]),
        ("category", data["categories"]),
    ):
        for name, by_seat in figures.items():
            for seat, value in enumerate(by_seat):
                yield section, name, seat, hands, value
    for point in data["convergence"]:
        for name in ("mean", "stderr"):
            for seat, value in enumerate(point[name]):
                yield "convergence", name, seat, point["hands"], value
    if bankroll := data["bankroll"]:
        steps, paths = bankroll.pop("steps"), enumerate(bankroll.pop("paths"))
        series = {"ruined_by": bankroll.pop("ruined_by"), **{f"path_{i}": p for i, p in paths}}
        for name, value in bankroll.items():
            yield "bankroll", name, 0, bankroll["session"], value
        for name, values in series.items():
            for step, value in zip(steps, values, strict=True):
                yield "bankroll", name, 0, step, value
