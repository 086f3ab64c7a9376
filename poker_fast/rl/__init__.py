"""Environments for learning: Gymnasium for Caribbean Stud, PettingZoo for the other two games,
and ``vector`` for thousands of tables of any of them.

The environments need the extra ``[rl]``, and ``vector`` does not. Where Gymnasium is installed,
importing this registers ``poker_fast/CaribbeanStud-v0``, ``poker_fast/CrazyPineapple-v0`` and
``poker_fast/PineappleOFC-v0`` with it.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from poker_fast._support.installing import needs_extra as _needs_extra
from poker_fast.rl._features import Features
from poker_fast.rl._vector import vector

__all__ = ["CaribbeanEnv", "Features", "OfcEnv", "PineappleEnv", "vector"]

_HOMES = {"CaribbeanEnv": "_caribbean", "OfcEnv": "_ofc", "PineappleEnv": "_pineapple"}

if TYPE_CHECKING:
    from poker_fast.rl._caribbean import CaribbeanEnv
    from poker_fast.rl._ofc import OfcEnv
    from poker_fast.rl._pineapple import PineappleEnv
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
        except ImportError as error:
            raise ImportError(_needs_extra(f"{__name__}.{name}", "rl"), name=error.name) from error

    def __dir__():
        return __all__


def _register() -> None:
    try:
        import gymnasium
    except ImportError:
        return
    gymnasium.register("poker_fast/CaribbeanStud-v0", "poker_fast.rl:CaribbeanEnv")
    for name, game, opponent in (
        ("CrazyPineapple", "pineapple", "call"),
        ("PineappleOFC", "ofc", "quick"),
    ):
        gymnasium.register(
            f"poker_fast/{name}-v0",
            "poker_fast.rl._single:SeatEnv",
            vector_entry_point="poker_fast.rl._single:SeatVectorEnv",
            kwargs={"game": game, "opponent": opponent},
        )


_register()
