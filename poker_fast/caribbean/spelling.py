"""Caribbean Stud's own short forms of its settings."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from poker_fast._support.checks import short_repr
from poker_fast._support.numerals import refuse_commas
from poker_fast._support.spelling import Draft, spelled, tidy_name
from poker_fast._support.stored import check_version
from poker_fast.caribbean.tables import CATEGORY_NAMES, CONTRIBUTION, WHOLE_STAKE
from poker_fast.errors import FileFormatError, RulesError

FILE_VERSION = 2  # in version 1, a progressive with no contribution is fed the whole stake
_SIDE_BETS = ("progressive", "five_plus_one")


def _ten_pays(text: str, typed: str) -> dict[str, str]:
    line = re.sub(r"(?i)even[ -]money", "1", text.strip())
    # A comma parts pays only where nothing else does, since it may be that of 1,000.
    pays = re.split(r",?\s+|[-/;]", re.sub(r"\s*([-/;])\s*", r"\1", line))
    if len(pays) == 1:
        pays = re.split(",(?!0[0-9])", line)
        refuse_commas(typed, ",".join(pay.replace(",", "") for pay in pays))
    if len(pays) != len(CATEGORY_NAMES):
        raise RulesError(
            f"{typed} takes NAME=PAY, or ten pays from royal flush to high card, "
            f"not {short_repr(text)}"
        )
    return dict(zip(reversed(CATEGORY_NAMES), pays, strict=True))


class CaribbeanDraft(Draft):
    """A pay outside any table is the pay table's, and a side bet may be turned on or off."""

    aliases: ClassVar = {
        "ace_king": "high_card",
        "pay": "paytable",
        "pays": "paytable",
        "pay_table": "paytable",
        "5+1": "five_plus_one",
    }
    short_forms = CATEGORY_NAMES
    hint = "a pay such as royal_flush, or "

    def put(self, name: str, value: Any, typed: str) -> None:
        if name in CATEGORY_NAMES:
            name, value = "paytable", {name: value}
        elif name == "paytable" and isinstance(value, str):
            value = _ten_pays(value, typed)
        elif name in _SIDE_BETS and isinstance(offered := spelled(value), bool):
            value = {} if offered else None
        super().put(name, value, typed)

    def take_document(self, document: dict[str, Any]) -> Any:
        key = next((key for key in document if tidy_name(key) == "version"), None)
        version = FILE_VERSION if key is None else spelled(document[key])
        check_version("the rules file", version, FILE_VERSION)
        # Every version is spelt as the first is.
        super().take_document(document if key is None else {**document, key: 1})
        if version == 1 and self.settings.get("progressive") is not None:
            self.settings["progressive"].setdefault("contribution", WHOLE_STAKE)
        return self.rules()

    def rules(self) -> Any:
        """Names the contribution, so that no typed progressive is taken for a saved one."""
        jackpot = self.settings.get("progressive")
        if not isinstance(jackpot, dict):
            return super().rules()
        jackpot = {"contribution": CONTRIBUTION, **jackpot}
        return self.build({**self.settings, "progressive": jackpot})

    def check_file(self, settings: Mapping[str, Any]) -> None:
        if "ante" in settings:
            raise FileFormatError("the ante is not a rule: give it apart, or set min_ante")
        super().check_file(settings)
        for name in CATEGORY_NAMES:
            if name in settings and "paytable" in settings:
                raise FileFormatError(f"{name} is outside [paytable]: move it below that line")
