"""Environments for learning: Gymnasium for Caribbean Stud, PettingZoo for the other two games,
and ``vector`` for thousands of tables of any of them.

Importing this registers ``poker_fast/CaribbeanStud-v0``, ``poker_fast/CrazyPineapple-v0`` and
``poker_fast/PineappleOFC-v0`` with Gymnasium.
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
from poker_fast.rl._vector import vector

__all__ = ["CaribbeanEnv", "OfcEnv", "PineappleEnv", "vector"]

_gymnasium.register("poker_fast/CaribbeanStud-v0", "poker_fast.rl:CaribbeanEnv")
_gymnasium.register(
    "poker_fast/CrazyPineapple-v0",
    "poker_fast.rl._single:SeatEnv",
    vector_entry_point="poker_fast.rl._single:SeatVectorEnv",
    kwargs={"game": "pineapple", "opponent": "call"},
)
_gymnasium.register(
    "poker_fast/PineappleOFC-v0",
    "poker_fast.rl._single:SeatEnv",
    vector_entry_point="poker_fast.rl._single:SeatVectorEnv",
    kwargs={"game": "ofc", "opponent": "quick"},
)
