"""The options that describe a Pineapple OFC table, for any command that needs one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from poker_fast._support.checks import show
from poker_fast._support.settings import drop_heading, parse_file, tidy_name
from poker_fast.cli.inputs import found_in, read_bytes, typed_rules
from poker_fast.errors import FileFormatError, RulesError

if TYPE_CHECKING:
    from poker_fast.ofc import Rules

RulesFile = Annotated[
    str | None,
    typer.Option("--rules", metavar="FILE", help="Rules in TOML, or - for standard input."),
]
Royalties = Annotated[
    str | None, typer.Option(metavar="TABLE", help="american (the default) or russian.")
]
Progressive = Annotated[
    bool, typer.Option("--progressive", help="Fantasyland deals 14 to 17 cards, by the top row.")
]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="A rule or a royalty, such as repeat=classic, scoop_bonus=0, bottom.flush=5 or "
        "top.QQ=8; repeat it for more.",
    ),
]

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def _value(value: object) -> Any:
    """What text spells: a number, a yes or no, or a word."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return int(word) if re.fullmatch(r"[+-]?[0-9]{1,30}", word) else _WORDS.get(word, word)


def _change(rules: Rules, key: str, value: object) -> Rules:
    """The rules with one setting, or one royalty such as ``bottom.flush``, changed."""
    *tables, name = map(tidy_name, key.split("."))
    settings: dict[str, Any] = {**rules.to_dict(), "royalties": rules.royalties}
    with typed_rules():
        if tables:
            row = ".".join(tables)
            settings["royalties"] = rules.royalties.changed(**{row: {name: _value(value)}})
        else:
            settings[name] = _value(value)
        return type(rules).from_dict(settings)


def _file_settings(data: bytes) -> dict[str, object]:
    """A TOML file's settings by their dotted names, with the choice of royalty table first."""
    tables = [("", parse_file(data, 'repeat = "classic"'))]
    found: dict[str, object] = {}
    for prefix, table in tables:
        for key, value in table.items():
            name = prefix + tidy_name(key)
            if isinstance(value, dict) and name != "royalties":  # that one is a whole table
                tables.append((f"{name}.", value))
            elif name in found:
                raise FileFormatError(f"{show(name)} is set twice")
            else:
                found[name] = value
    drop_heading(found)
    return dict(sorted(found.items(), key=lambda setting: setting[0] != "royalties"))


def rules_from(
    file: str | None = None,
    royalties: str | None = None,
    progressive: bool = False,
    changes: list[str] | None = None,
) -> Rules:
    """The default rules, changed by the file, then by the flags, then by each ``--set``."""
    from poker_fast.ofc import Rules

    rules = Rules()
    if file is not None:
        with found_in(file):
            for key, value in _file_settings(read_bytes(file)).items():
                rules = _change(rules, key, value)
    if royalties is not None:
        rules = _change(rules, "royalties", royalties)
    if progressive:
        rules = _change(rules, "progressive", True)
    for text in changes or ():
        for item in re.split("[,;]", text):
            key, equals, value = item.partition("=")
            if not equals:
                raise RulesError(f"--set takes NAME=VALUE, not {show(item)}")
            rules = _change(rules, key, value)
    return rules
