"""The options that describe a Crazy Pineapple table, for any command that needs one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from poker_fast._support.checks import show
from poker_fast._support.settings import tidy_name
from poker_fast.cli.inputs import typed_rules
from poker_fast.errors import RulesError

if TYPE_CHECKING:
    from poker_fast.pineapple import Rules

Blinds = Annotated[
    str | None, typer.Option(metavar="SMALL/BIG", help="The blinds, or the big one. Default: 1/2.")
]
Betting = Annotated[
    str | None,
    typer.Option(
        metavar="STRUCTURE",
        help="no-limit (the default), pot-limit, half-pot-limit, fixed-limit:5, fixed-limit:5/10 "
        "or spread-limit:2/10.",
    ),
]
Discard = Annotated[
    str | None,
    typer.Option(
        metavar="WHEN", help="flop (the default), turn, preflop, showdown, or none for hold'em."
    ),
]
HighLow = Annotated[bool, typer.Option("--high-low", help="Split each pot, eight or better.")]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Another rule: ante=1, big_blind_ante=2, straddles=4/8, open_fold=yes, min_bet=4, "
        "cap=5 or uncapped_heads_up=yes; repeat it for more.",
    ),
]

_AMOUNT = r"(?:0|[1-9][0-9]{0,23})"  # no leading zero, so that 1,000 is not read as two
_SIZES = {"fixed-limit": ("small_bet", "big_bet"), "spread-limit": ("least", "most")}
_STRUCTURES = {
    **dict.fromkeys(("nolimit", "no", "nl"), "no-limit"),
    **dict.fromkeys(("potlimit", "pot", "pl"), "pot-limit"),
    **dict.fromkeys(("halfpotlimit", "halfpot"), "half-pot-limit"),
    **dict.fromkeys(("fixedlimit", "fixed", "limit", "fl"), "fixed-limit"),
    **dict.fromkeys(("spreadlimit", "spread"), "spread-limit"),
}
_OF_BETTING = ("cap", "min_bet", "uncapped_heads_up")
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}


def amounts(name: str, text: str, most: int) -> list[int]:
    """Whole numbers typed as ``5``, ``5/10``, ``5-10`` or ``5,10``."""
    words = re.split(r"\s*[-/,\s]\s*", text.strip())
    if len(words) > most or not all(re.fullmatch(_AMOUNT, word) for word in words):
        raise RulesError(
            f"{name} takes 1 to {most} whole numbers, such as 1000/2000, not {show(text)}"
        )
    return [int(word) for word in words]


def _betting(text: str, big_blind: int) -> dict[str, Any]:
    word, sizes = re.split(r"(?=[0-9]|\Z)", text.lower(), maxsplit=1)
    name = _STRUCTURES.get(re.sub(r"[-_:=\s]", "", word))
    if name is None:
        known = ", ".join(dict.fromkeys(_STRUCTURES.values()))
        raise RulesError(f"--betting must be one of {known}, not {show(text)}")
    if name not in _SIZES:
        if sizes:
            raise RulesError(f"{name} has no sizes to give: {show(text)}")
        return {"structure": name}
    given = amounts(name, sizes, 2) if sizes else [big_blind]
    if name == "spread-limit" and len(given) < 2:
        raise RulesError("spread-limit needs its least and most bet, as in spread-limit:2/10")
    return {"structure": name, **dict(zip(_SIZES[name], given, strict=False))}


def _setting(item: str) -> tuple[str, object]:
    key, equals, value = item.partition("=")
    name, word = tidy_name(key), value.strip().lower()
    if not equals:
        raise RulesError(f"--set takes NAME=VALUE, not {show(item)}")
    if name in ("straddle", "straddles"):
        return "straddles", amounts("straddles", word, 12)
    return name, int(word) if re.fullmatch(f"-?{_AMOUNT}", word) else _WORDS.get(word, word)


def rules_from(
    blinds: str | None = None,
    betting: str | None = None,
    discard: str | None = None,
    high_low: bool = False,
    changes: list[str] | None = None,
) -> Rules:
    """The default rules with the flags laid over them. A fixed limit defaults to the big blind."""
    from poker_fast.pineapple import Rules

    settings: dict[str, Any] = {"high_low": high_low}
    if blinds is not None:
        given = reversed(amounts("--blinds", blinds, 2))
        settings.update(zip(("big_blind", "small_blind"), given, strict=False))
    if discard is not None:
        settings.update([_setting(f"discard={discard}")])
    for text in changes or ():
        settings.update(map(_setting, re.split(r"[,;](?=[^,;]*=)", text)))
    extra = {name: settings.pop(name) for name in _OF_BETTING if name in settings}
    with typed_rules():
        structure = _betting(betting or "no-limit", Rules.from_dict(settings).big_blind)
        return Rules.from_dict({**settings, "betting": structure | extra})
