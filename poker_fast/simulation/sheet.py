"""A simulation's result as lines and tables, for a terminal or a notebook."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import floor, isnan, log10

from poker_fast import pineapple
from poker_fast._games import GAMES
from poker_fast._support.blocks import TextTable
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast._support.text import counted
from poker_fast.simulation._results import Bankroll, Result, WinRate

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
    """Returns a figure and its standard error as text, rounded to two digits of the error."""
    places = max(1 - floor(log10(error)), 0) if error > 0 else 2
    return f"{value:{sign},.{places}f}", "-" if isnan(error) else f"{error:,.{places}f}"


def _percent(value: float, error: float) -> str:
    figure, margin = _estimate(100 * value, 100 * error)
    return f"{figure}%" if margin == "-" else f"{figure}% (standard error {margin}%)"


def _seat_names(result: Result) -> list[str]:
    if GAMES[result.game].against_house:
        return ["player", "house"]
    word = "player" if result.settings["rotate"] else "seat"
    return [f"{word} {seat}" for seat in range(len(result.mean))]


def _counts(title: str, counts: Mapping[str, tuple[int, ...]], result: Result) -> TextTable:
    rows = [[_label(name), *(f"{n:,}" for n in by_seat)] for name, by_seat in counts.items()]
    if not GAMES[result.game].against_house:
        return TextTable((title, *_seat_names(result)), rows)
    for row, (count,) in zip(rows, counts.values(), strict=True):
        row.append(f"{count / result.hands:.4%}")
    return TextTable((title, "hands", "share"), rows)


def _rates(result: Result) -> Iterator[str | TextTable]:
    rates = result.rates
    if GAMES[result.game].against_house:
        for name, (edge,) in rates.items():
            if name.endswith("_edge"):
                yield f"{_label(name).capitalize()}: {_percent(edge, *rates[f'{name}_stderr'])}"
        return
    rows = []
    for name, by_seat in rates.items():
        form = ".3f" if name == "royalties" else ".2%"
        rows.append([_label(name), *("-" if isnan(r) else format(r, form) for r in by_seat)])
    yield TextTable(("rate", *_seat_names(result)), rows)


def win_rates_of(result: Result) -> dict[str, WinRate]:
    """Returns the rates in big blinds that the result has, by the names of their fields."""
    rates = {"win_rate": result.win_rate, "adjusted": result.adjusted}
    return {name: rate for name, rate in rates.items() if rate}


def _win_rates(result: Result) -> Iterator[str | TextTable]:
    def interval(rate: float, margin: float) -> str:
        return " +/- ".join(_estimate(rate, margin, "+")).removesuffix(" +/- -")

    if rates := win_rates_of(result):
        yield "\nBig blinds a hundred hands, with 95% intervals:"
        titles = ("as played", "less the board's luck")[: len(rates)]
        columns = (map(interval, *rate) for rate in rates.values())
        rows = zip(_seat_names(result), result.strategies, *columns, strict=True)
        yield TextTable(("", "strategy", *titles), list(rows), left=2)


def _bankroll(bankroll: Bankroll) -> Iterator[str]:
    yield (
        f"\nSessions: {bankroll.sessions:,} of {bankroll.session:,} hands, "
        f"from {bankroll.start:,} chips; ruined below {bankroll.needed:,}"
    )
    yield f"Risk of ruin: {_percent(bankroll.risk_of_ruin, bankroll.stderr)}"
    yield f"Ahead at the end: {bankroll.ahead / bankroll.sessions:.2%}"
    yield f"Mean final balance: {bankroll.mean_final:,.2f}"


def stakes_of(result: Result) -> dict[str, tuple[int, ...]]:
    """Returns the blinds and stacks, where the game has them, and the ante where a cap may bind."""
    rules, stakes = result.rules, {}
    if isinstance(rules, pineapple.Rules):
        stakes["blinds"] = (rules.small_blind, rules.big_blind, *rules.straddles)
    if getattr(rules, "max_payout", None) is not None:
        stakes["ante"] = (result.settings["ante"],)
    if stacks := result.settings.get("stacks"):
        stakes["stacks"] = tuple(stacks)
    return stakes


@blocks_of.register
def sheet_of(result: Result) -> Iterator[str | TextTable]:
    """Yields the means, the rates, and then the counts. An empty line parts them."""
    hands = counted(result.hands, "hand")
    if result.settings.get("duplicate"):
        hands += f" in {counted(result.hands // len(result.net), 'duplicate deal')}"
    yield f"{GAMES[result.game].title}: {hands}, seed {result.seed}"
    for name, amounts in stakes_of(result).items():
        yield f"{name.capitalize()}: {' / '.join(f'{amount:,}' for amount in amounts)}"
    yield ""
    columns = _seat_names(result), (*result.strategies, ""), result.mean, result.stderr, result.net
    yield TextTable(
        ("", "strategy", "chips a hand", "standard error", "chips in all"),
        [
            (seat, strategy, *_estimate(mean, error, "+"), f"{net:+,}")
            for seat, strategy, mean, error, net in zip(*columns, strict=False)
        ],
        left=2,
    )
    if result.rake:
        yield f"\nRake: {result.rake:,} chips in all, {result.rake / result.hands:,.2f} a hand"
    yield from _win_rates(result)
    yield ""
    yield from _rates(result)
    if result.bankroll:
        yield from _bankroll(result.bankroll)
    for title, counts in ("outcome", result.outcomes), ("category", result.categories):
        yield ""
        yield _counts(title, counts, result)


@rows_of.register
def _seats(result: Result) -> TextTable:
    """Returns a data frame's rows: one for each strategy, and so none for the house."""
    seats = range(len(result.strategies))
    columns: dict[str, Sequence[object]] = {
        "seat": seats,
        "strategy": result.strategies,
        "hands": [result.hands for _ in seats],
        "mean": result.mean,
        "stderr": result.stderr,
        "net": result.net,
    }
    for name, rate in win_rates_of(result).items():
        columns |= {name: rate.bb_per_100, f"{name}_margin": rate.margin}
    columns |= result.rates
    return TextTable(
        list(columns), [[column[seat] for column in columns.values()] for seat in seats]
    )
