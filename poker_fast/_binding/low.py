"""Low hands, eight or better."""

from __future__ import annotations

from collections.abc import Callable

from poker_fast._binding.core import lib

evaluate_low: Callable[[int], int] = lib.pf_evaluate_low
