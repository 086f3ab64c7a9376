"""Loads the C core, chooses its backend, and binds the calls that need no NumPy."""

from __future__ import annotations

import os

from poker_fast._support.checks import short_repr
from poker_fast.errors import PokerError

try:
    from poker_fast._core import ffi as ffi
    from poker_fast._core import lib as lib
except ModuleNotFoundError as error:
    if error.name != "poker_fast._core":
        raise
    from poker_fast._support.installing import needs_core

    raise ModuleNotFoundError(needs_core(), name=error.name) from None

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_CODES = {
    "avx512": lib.PF_AVX512,
    "avx2": lib.PF_AVX2,
    "neon": lib.PF_NEON,
    "portable": lib.PF_PORTABLE,
}
_DECK = ffi.typeof(f"uint8_t[{lib.PF_LARGEST_DECK}]")
MOST_JOKERS: int = lib.PF_MOST_JOKERS

lib.pf_build_tables()

SUPPORTED = tuple(name for name, code in _CODES.items() if lib.pf_backend_supported(code))
TABLE_BYTES: int = lib.pf_table_bytes()
# For the calls that go round cffi.
EVALUATE_KEYED = int(ffi.cast("uintptr_t", ffi.addressof(lib, "pf_evaluate_keyed")))
CARD_KEY = int(ffi.cast("uintptr_t", ffi.addressof(lib, "pf_card_key")))
DEAL_RANDOM = int(ffi.cast("uintptr_t", ffi.addressof(lib, "pf_deal_random")))
evaluate: Callable[[int], int] = lib.pf_evaluate
evaluate_plain: Callable[[int], int] = lib.pf_evaluate_plain
float_lanes: Callable[[], int] = lib.pf_float_lanes


def select_backend(name: str) -> None:
    """Switches the kernels. Call this only while no other thread is in the core."""
    global _backend
    _backend = name
    if name in SUPPORTED:
        lib.pf_select_backend(_CODES[name])


_backend = ""
select_backend(os.environ.get("POKER_FAST_BACKEND", "").strip().lower() or SUPPORTED[0])


def backend() -> str:
    """Returns the name of the kernels in use: ``avx512``, ``avx2``, ``neon`` or ``portable``.

    The best that the CPU can run is chosen at import, unless ``POKER_FAST_BACKEND`` names one. If
    that one cannot run, this and every batch function raise ``PokerError``.
    """
    if _backend not in SUPPORTED:
        cause = "this CPU cannot run" if _backend in _CODES else "is not a backend"
        raise PokerError(
            f"POKER_FAST_BACKEND is {short_repr(_backend)}, which {cause}: "
            f"choose from {', '.join(SUPPORTED)}"
        )
    return _backend


def shuffle_seeded(seed: int, jokers: int = 0) -> bytes:
    """Returns the order of the deck that a seed shuffles, with a byte for each card."""
    if jokers > MOST_JOKERS:
        raise TypeError("the core has no such deck")
    deck = ffi.new(_DECK)
    lib.pf_shuffle_seeded(seed, jokers, deck)
    return bytes(ffi.buffer(deck, 52 + jokers))
