"""Environments for learning: Gymnasium for Caribbean Stud, PettingZoo for the other two games.

Importing this registers ``poker_fast/CaribbeanStud-v0`` with Gymnasium.
"""

try:
    import gymnasium as _gymnasium
    import pettingzoo as _pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ImportError as error:
    from poker_fast._support.installing import needs_extra

    raise ImportError(needs_extra("poker_fast.rl", "rl"), name=error.name) from error

from poker_fast.rl._caribbean import CaribbeanEnv
from poker_fast.rl._ofc import OfcEnv
from poker_fast.rl._pineapple import PineappleEnv

__all__ = ["CaribbeanEnv", "OfcEnv", "PineappleEnv"]

_gymnasium.register("poker_fast/CaribbeanStud-v0", "poker_fast.rl:CaribbeanEnv")
