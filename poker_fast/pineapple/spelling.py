"""Reads the short forms of Crazy Pineapple's settings, as people type them in flags and files."""

from __future__ import annotations

import re
from typing import Any, ClassVar

from poker_fast._support.checks import short_repr
from poker_fast._support.numerals import read_amounts
from poker_fast._support.spelling import TO_ONE, Draft, spelled, tidy_name
from poker_fast.errors import RulesError
from poker_fast.pineapple.streets import MAX_SEATS
from poker_fast.pineapple.structures import STRUCTURES, FixedLimit, NoLimit, SpreadLimit

_STRUCTURES = {
    **{name.replace("-", ""): name for name in STRUCTURES},
    **dict.fromkeys(("no", "nl"), "no-limit"),
    **dict.fromkeys(("pot", "pl"), "pot-limit"),
    **dict.fromkeys(("fixed", "limit", "fl"), "fixed-limit"),
    "halfpot": "half-pot-limit",
    "spread": "spread-limit",
}
_SIZES = {FixedLimit.name: ("small_bet", "big_bet"), SpreadLimit.name: ("least", "most")}
_OF_BETTING = ("cap", "min_bet", "uncapped_heads_up")


def _structure(text: str, typed: str) -> dict[str, Any]:
    """Returns a structure's settings, from text like ``"pot limit"`` or ``"fixed-limit:5/10"``."""
    word, sizes = re.split(r"(?=[0-9]|\Z)", text.lower(), maxsplit=1)
    name = _STRUCTURES.get(re.sub(r"[-_:=\s]", "", word))
    if name is None:
        raise RulesError(f"{typed} must be one of {', '.join(STRUCTURES)}, not {short_repr(text)}")
    if not sizes:
        return {"structure": name}
    if name not in _SIZES:
        raise RulesError(f"{name} has no sizes to give: {short_repr(text)}")
    amounts = read_amounts(name, sizes, 2)
    return {"structure": name, **dict(zip(_SIZES[name], amounts, strict=False))}


def _chips(value: Any, typed: str, most: int) -> Any:
    """Returns a list of amounts, given one, a list, their text or none."""
    one = spelled(value)
    if one is None or one is False:
        return []
    if isinstance(value, str):
        return read_amounts(typed, TO_ONE.sub("", value), most)
    return [one] if type(one) is int else one


def _rake(old: Any, value: Any) -> Any:
    """Returns the rake's settings so far, updated by ``value``. A bare number is the percent."""
    new = spelled(value)
    if new is None or new is False:
        return None
    old, new = old or {}, new if isinstance(new, dict) else {"percent": new}
    if isinstance(old.get("cap"), dict) and isinstance(new.get("cap"), dict):
        new["cap"] = old["cap"] | new["cap"]
    return old | new


class PineappleDraft(Draft):
    """Blinds, straddles and the structure may be text. A fixed limit defaults to the big blind."""

    aliases: ClassVar = {"straddle": "straddles"}
    short_forms = ("blinds", *_OF_BETTING)
    presets = ("blinds",)
    hint = "a limit such as cap, or "

    def _read_blinds(self, value: Any, typed: str) -> Any:
        return _chips(value, typed, 2)

    def put(self, name: str, value: Any, typed: str) -> None:
        if name == "blinds":
            blinds = self._read_blinds(value, typed)
            if not isinstance(blinds, list) or len(blinds) not in (1, 2):
                raise RulesError(
                    f"{typed} takes the big blind, or both as 1/2, not {short_repr(value)}"
                )
            self.settings["small_blind"] = blinds[0] if len(blinds) == 2 else None
            self.settings["big_blind"] = blinds[-1]
        elif name == "straddles":
            self.settings[name] = _chips(value, typed, MAX_SEATS - 2)
        elif name == "rake":
            self.settings[name] = _rake(self.settings.get(name), value)
        elif name == "showdown" and isinstance(value, str):
            self.settings[name] = tidy_name(value)
        elif name == "betting" and isinstance(value, str):
            self.settings[name] = _structure(value, typed)
        elif name == "betting" and isinstance(value, dict) and "structure" in value:
            self.settings[name] = spelled(value) | _structure(str(value["structure"]), typed)
        else:
            super().put(name, value, typed)

    def rules(self) -> Any:
        settings = dict(self.settings)
        limits = {name: settings.pop(name) for name in _OF_BETTING if name in settings}
        betting = settings.pop("betting", {})
        if isinstance(betting, dict):
            betting = {"structure": NoLimit.name, **betting, **limits}
            if betting["structure"] == FixedLimit.name:
                betting.setdefault("small_bet", self.build(settings).big_blind)
            if betting["structure"] == SpreadLimit.name and "most" not in betting:
                raise RulesError("spread-limit needs its least and most bet, as spread-limit:2/10")
        return self.build({**settings, "betting": betting})
