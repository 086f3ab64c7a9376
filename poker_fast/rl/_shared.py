"""What all the environments share."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_choice, check_int, check_type, short_repr
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, PokerError

RENDER_MODES = ("ansi", "human")
_MAX_SEED = 2**128 - 1  # as those that Gymnasium draws for itself


def check_seed(seed: object) -> int:
    """Returns the seed, if NumPy's generator can take it."""
    return check_int("seed", seed, 0, _MAX_SEED)


def check_render_mode(mode: str | None) -> str | None:
    """Returns the mode, if it is ``None`` or one that the environments have."""
    return None if mode is None else check_choice("render_mode", mode, RENDER_MODES, PokerError)


def shown(text: str, mode: str | None) -> str | None:
    """Prints the text in ``"human"`` mode, and returns it in ``"ansi"`` mode."""
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None


def next_deck(
    random: np.random.Generator, options: Mapping[str, Any] | None = None, jokers: int = 0
) -> Deck:
    """Returns the ``"deck"`` among the options of ``reset``, or else one from the generator."""
    if options is not None and not isinstance(options, Mapping):
        check_type("options", options, dict)
    if unknown := [name for name in options or () if name != "deck"]:
        # Not an error: PettingZoo's own test of the API passes an option that it made up.
        warnings.warn(
            f"reset ignores {short_repr(unknown)}: its one option is 'deck'", stacklevel=3
        )
    if options and options.get("deck") is not None:
        return check_type("deck", options["deck"], Deck)
    return Deck(int(random.integers(2**63)), jokers=jokers)


def action_number(action: object, count: int) -> int:
    """Returns the action as an ``int``, if it is an element of ``Discrete(count)``."""
    return check_int("an action", action, 0, count - 1, IllegalActionError)


def masked(number: int) -> IllegalActionError:
    """Returns the error for an action that the mask does not offer."""
    return IllegalActionError(f"action {number} is not legal now: its mask is 0")


def card_flags(groups: Iterable[Iterable[int]], deck: int = 52) -> NDArray[np.int8]:
    """Returns, for each group of cards in turn, a flag for every card of the deck."""
    listed = list(groups)
    flags = np.zeros(deck * len(listed), np.int8)
    flags[[deck * at + card for at, cards in enumerate(listed) for card in cards]] = 1
    return flags


def not_dealt() -> IllegalActionError:
    """Returns the error for a call that needs a hand before one has been dealt."""
    return IllegalActionError("no hand is dealt: call reset() first")
