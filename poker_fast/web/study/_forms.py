"""A spot as the solver's form has it: every field is text, as a flag of ``pineapple solve`` is."""

from __future__ import annotations

from typing import Any

import msgspec

from poker_fast.errors import RulesError
from poker_fast.pineapple import Rules, Spot
from poker_fast.pineapple.solver.amounts import typed_amount
from poker_fast.pineapple.solver.locks import Locks
from poker_fast.pineapple.solver.sizes import Sizes, check_sizes
from poker_fast.pineapple.solver.spot_files import SpotDraft
from poker_fast.pineapple.spot_text import range_text, setting_line

_OTHER_RULES = "betting", "rake"


class Form(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """``bets`` and ``raises`` go by seat and street. ``rules`` are lines of a rules file."""

    board: str
    first: str
    last: str
    pot: str
    stack: str
    discard: str
    bets: Sizes
    raises: Sizes
    blinds: str = ""
    rules: str = ""
    locks: Locks = {}


def form_of(spot: Spot) -> Form:
    """Returns the form that ``spot_of`` reads as the same game."""
    rules, usual = spot.rules.to_dict(), Rules().to_dict()
    blinds = spot.blinds or (spot.rules.small_blind, spot.rules.big_blind)
    has_blinds = spot.blinds or blinds != (usual["small_blind"], usual["big_blind"])
    first, last = map(range_text, spot.ranges)
    changed = [name for name in _OTHER_RULES if rules[name] != usual[name]]
    return Form(
        board=str(spot.board),
        first=first,
        last=last,
        pot=str(spot.pot),
        stack=str(spot.stack),
        discard=spot.rules.discard or "none",
        bets=check_sizes("bets", spot.bets),
        raises=check_sizes("raises", spot.raises),
        blinds="/".join(map(str, blinds)) if has_blinds else "",
        rules="\n".join(setting_line(name, rules[name]) for name in changed),
        locks=dict(spot.locks),
    )


def spot_of(form: Form) -> Spot:
    """Returns the spot of a form, or raises a ``PokerError`` that says what is wrong with it."""
    needed = {"the board": form.board, "the pot": form.pot, "the stack": form.stack}
    needed |= {"the first player's range": form.first, "the last player's range": form.last}
    for name, text in needed.items():
        if not text.strip():
            raise RulesError(f"give {name}")
    draft = SpotDraft()
    draft.set("discard", form.discard)
    if form.blinds.strip():
        draft.set("blinds", form.blinds)
    if form.rules.strip():
        draft.take_file(form.rules)
    settings: dict[str, Any] = {
        "board": form.board,
        "ranges": (form.first, form.last),
        "pot": typed_amount("pot", form.pot),
        "stack": typed_amount("stack", form.stack),
        "bets": form.bets,
        "raises": form.raises,
        "locks": form.locks,
    }
    return Spot.from_typed(settings, draft)
