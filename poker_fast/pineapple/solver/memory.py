"""Chooses how to store a game so that it fits in memory, and refuses one that does not.

With a discard to come there are three forms, from the most exact: perfect recall of every discard,
perfect recall of a shortlist of them, and imperfect recall that forgets the discard.
``storage_plan`` counts the bytes of each.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from poker_fast._support.free_memory import free_bytes
from poker_fast.errors import LimitError
from poker_fast.pineapple.solver.game import Game
from poker_fast.pineapple.solver.storage_plan import StoragePlan

USUAL_BYTES = 6 * 10**9
"""What ``exact="auto"`` keeps within if it can, unless the caller allows another amount."""

# The least share of the holdings in a shortlist: one of each hand's three, and a few more.
_SHORTEST_LIST = 0.36


class StorageForm(NamedTuple):
    """How to store a game.

    Attributes:
        exact: Whether the betting recalls the discard.
        share: The share of the discards that are kept, which is under 1 for a shortlist.
        memory: The bytes that it may take.
    """

    exact: bool
    share: float
    memory: int


def size_text(count: int) -> str:
    """Returns a number of bytes as text, such as ``1.46 GB``."""
    return f"{count / 1e9:,.2f} GB" if count >= 10**8 else f"{count / 1e6:.1f} MB"


def check_fits(what: str, needed: int, allowed: int | None = None, advice: str = "") -> None:
    """Raises ``LimitError`` if ``needed`` is over ``allowed``, or over the memory that is free."""
    free = free_bytes()
    if needed > min(free, allowed or free):
        limit = (
            f"{size_text(allowed)} is allowed"
            if allowed and allowed < free
            else f"{size_text(free)} is free"
        )
        raise LimitError(f"{what} needs {size_text(needed)}, and {limit}{advice}")


def choose_form(game: Game, exact: bool | Literal["auto"], allowed: int | None) -> StorageForm:
    """Returns the most exact form within ``allowed``, and refuses it if that much is not free.

    The form decides the answer, so the choice never depends on the machine or on its load.
    """
    whole = StoragePlan(game, exact=True)
    form, advice = StorageForm(exact=True, share=1, memory=whole.memory), ""
    if game.discard is not None:
        forgetful = StorageForm(exact=False, share=1, memory=StoragePlan(game, exact=False).memory)
        budget = allowed or USUAL_BYTES
        share = (budget - whole.overhead) / max(whole.memory - whole.overhead, 1)
        if exact is False:
            form = forgetful
        elif exact == "auto" and whole.memory > budget:
            can_list = share >= _SHORTEST_LIST and forgetful.memory <= budget
            form = StorageForm(exact=True, share=share, memory=budget) if can_list else forgetful
        if form.exact:
            advice = "a lower memory= (--memory), " if exact == "auto" else ""
            advice += f"exact=False (which needs {size_text(forgetful.memory)}), "
    if not form.exact:
        game.check_locks_ignore_discard()
    advice += "fewer sizes, fewer raises, a shorter stack, narrower ranges or a later street"
    check_fits("this spot", form.memory, allowed, f": {advice} would shrink it")
    return form
