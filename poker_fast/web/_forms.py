"""The forms by which the host opens a table or schedules a tournament, under any rules."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from poker_fast._games import GAMES, OFC, PINEAPPLE, Game
from poker_fast._support.settings import BaseRules
from poker_fast.errors import FileFormatError, PokerError, RulesError
from poker_fast.web._fields import Field, flattened, grouped, nested, read_values
from poker_fast.web._requests import check_chips
from poker_fast.web._wire import Json
from poker_fast.web.games import PRESENTERS

TIMINGS = "clock", "time_bank", "pause", "bot_seconds", "runout_seconds"
BUY_INS = "min_buy_in", "max_buy_in"

_RULES_FILE = Field(
    "rules_file",
    "Rules in TOML",
    "lines",
    optional=True,
    help="A rules file's text. If you give one, it replaces the rules above.",
    group="A rules file",
    advanced=True,
)


def rules_fields(game: Game) -> list[Field]:
    """Returns the fields of a game's rules."""
    return [*PRESENTERS[game.name].FIELDS, _RULES_FILE]


def _chairs(game: Game) -> Field:
    choices = {count: str(count) for count in game.chairs}
    return Field("chairs", "Chairs", "choice", game.usual_chairs, choices=choices)


def _timings(game: Game, pace: float) -> list[Field]:
    presenter = PRESENTERS[game.name]

    def wait(name: str, label: str, seconds: float) -> Field:
        return Field(name, label, "number", round(seconds * pace, 3))

    clock = Field(
        "clock",
        "Seconds to act",
        "number",
        presenter.CLOCK,
        optional=True,
        help="Empty for no limit.",
    )
    return [
        *grouped("The clock", clock, Field("time_bank", "Time bank, in seconds", "number", 30)),
        *grouped(
            "The pace",
            wait("pause", "Seconds between hands", presenter.PAUSE),
            wait("bot_seconds", "Seconds that a bot takes", 0.8),
            wait("runout_seconds", "Seconds for each street of an all-in", 1.2),
            advanced=True,
        ),
    ]


def table_fields(game: Game, pace: float) -> list[Field]:
    """Returns the fields of a cash table."""
    usual = ("20 big blinds", "250 big blinds") if game is PINEAPPLE else ("no limit", "no limit")
    buy_ins = [
        Field(name, label, "int", optional=True, help=f"Empty for {words}.")
        for name, label, words in zip(BUY_INS, ("Least buy-in", "Most buy-in"), usual, strict=True)
    ]
    stake = [Field("stake", "Chips for a point", "int", 1)] if game is OFC else []
    bots = Field("bots", "Bots", "int", 0, help="A bot gives up its chair for a person.")
    return [*grouped("The table", *stake, _chairs(game), bots, *buy_ins), *_timings(game, pace)]


def tournament_fields(game: Game, pace: float) -> list[Field] | None:
    """Returns the fields of a tournament, if the game has them."""
    if game.against_house:
        return None
    levels = "Chips for a point at each level" if game is OFC else "Times the blinds at each level"
    return [
        *grouped(
            "The tournament",
            Field("starts_in", "Minutes until it starts", "number", 10),
            Field("buy_in", "Buy-in", "int", 100),
            Field("chips", "Starting stack", "int", 100 if game is OFC else 200),
            Field("prizes", "Prizes", "ints", [1], help="Each place's share, as in 50, 30, 20."),
            _chairs(game),
            Field("bots", "Bots", "int", 0),
            Field(
                "level_by",
                "A level lasts",
                "choice",
                "minutes",
                choices={"minutes": "Some minutes", "hands": "Some hands"},
            ),
            Field(
                "level_minutes", "Minutes in a level", "number", 8, when={"level_by": ["minutes"]}
            ),
            Field("level_hands", "Hands in a level", "int", 10, when={"level_by": ["hands"]}),
        ),
        *grouped(
            "Entries, levels and breaks",
            Field("fee", "Fee", "int", 0),
            Field("min_players", "Fewest players", "int", 2),
            Field(
                "late_minutes",
                "Minutes of late entry",
                "number",
                0,
                help="Re-entries and the add-on are open for as long.",
            ),
            Field("re_entries", "Re-entries", "int", 0),
            Field("add_on", "The add-on's price", "int", 0),
            Field("add_on_chips", "The add-on's chips", "int", 0),
            Field(
                "levels",
                levels,
                "ints",
                optional=True,
                help="Empty for 1, 2, 3, 5, 8, 12 and so on.",
            ),
            Field(
                "break_every",
                "Minutes between breaks",
                "number",
                optional=True,
                help="Empty for no breaks.",
            ),
            Field("break_minutes", "Minutes in a break", "number", 5),
            advanced=True,
        ),
        *_timings(game, pace),
    ]


def all_forms(pace: float) -> Json:
    """Returns every game's forms, as a page is sent them."""

    def listed(fields: list[Field] | None) -> list[Json] | None:
        return None if fields is None else [one.to_dict() for one in fields]

    games = [
        {
            "game": game.name,
            "title": game.title,
            "rules": listed(rules_fields(game)),
            "table": listed(table_fields(game, pace)),
            "tournament": listed(tournament_fields(game, pace)),
        }
        for game in GAMES.values()
    ]
    return {"games": games}


def _amounts(data: Any, name: str = "") -> Iterator[tuple[str, int]]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else ((name, one) for one in data):
            yield from _amounts(value, key)
    elif isinstance(data, int):
        yield name, data


def read_form(game: Game, fields: list[Field], values: Json) -> tuple[BaseRules, Json]:
    """Returns the rules that a form's values give, and the values of these other ``fields``."""
    presenter, read = PRESENTERS[game.name], read_values([*rules_fields(game), *fields], values)
    try:
        if (read["rules_file"] or "").strip():
            rules = game.rules.from_toml(read["rules_file"])
        else:
            rules = game.rules.from_dict(nested(presenter.FIELDS, read))
    except (FileFormatError, TypeError) as error:  # neither is about the ledger or the server
        raise RulesError(str(error)) from None
    for name, amount in _amounts(rules.to_dict()):
        check_chips(name, amount)
    presenter.check_limits(rules)
    return rules, {one.name: read[one.name] for one in fields if one.name in read}


def values_of(game: Game, data: Json) -> Json:
    """Returns the values that give these rules. Those that no field can hold come as a file."""
    rules, values = game.rules.from_dict(data), flattened(PRESENTERS[game.name].FIELDS, data)
    with suppress(PokerError):
        if read_form(game, [], values)[0] == rules:
            return values | {"rules_file": None}
    defaults = {one.name: one.default for one in PRESENTERS[game.name].FIELDS}
    return defaults | {"rules_file": rules.to_toml()}
