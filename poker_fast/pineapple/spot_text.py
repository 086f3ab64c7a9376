"""Writes the parts of a spot as people type them, which is the reverse of ``solver.spot_files``.

The command line uses it to print a spot file, and the study to fill in its form.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from poker_fast._support.toml import value_text
from poker_fast.cards import parse_cards
from poker_fast.pineapple.preflop.classes import classes


def _spelt(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _spelt(item) for name, item in value.items()}
    return "none" if value is None else value


def setting_line(name: str, value: Any) -> str:
    """Returns the line of TOML that gives a setting this value."""
    return f"{name} = {value_text(_spelt(value))}"


def _by_class(weights: Mapping[str, float]) -> Mapping[str, float]:
    """Returns the weights by class, if no class has hands of different weights or lacks any."""
    every = classes(len(parse_cards(next(iter(weights)))))
    found = {every.index(hand): weight for hand, weight in weights.items()}
    is_even = all(found[every.index(hand)] == weight for hand, weight in weights.items())
    if not is_even or every.combos[list(found)].sum() != len(weights):
        return weights
    return {every.names[at]: weight for at, weight in found.items()}


def range_text(given: str | Mapping[str, float]) -> str:
    """Returns one of a spot's ``ranges`` as text. Weights have four decimal places."""
    if isinstance(given, str):
        return given
    terms = _by_class(given).items()
    return ", ".join(f"{hands}:{max(weight, 0.0001):.4f}" for hands, weight in terms)
