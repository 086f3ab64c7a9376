"""Checks the fields that shuffles, reveals and proofs share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from poker_fast._support.checks import check_int, check_list, check_type, short_repr
from poker_fast.decks import check_jokers
from poker_fast.errors import LimitError, PokerError

MAX_SEEDS = 64
MAX_SEED_BYTES = 1024
NEWEST_SCHEME = 2  # a saved shuffle or reveal has its scheme as its version

_HASH_BYTES = range(32, 33)
_SECRET_BYTES = range(32, 1025)
_NOT_HEX = re.compile("[^0-9a-f]")


def check_hex(name: str, text: object, sizes: range = _HASH_BYTES) -> str:
    """Returns lower-case hex digits. It accepts upper case, ``0x`` and line breaks, as pasted."""
    typed = check_type(name, text, str)
    if len(typed) > 8 * sizes.stop:
        raise LimitError(f"{name} is too long: it is at most {2 * sizes[-1]:,} hex digits")
    digits = "".join(typed.split()).lower().removeprefix("0x")
    if stray := _NOT_HEX.search(digits):
        raise PokerError(f"{name} must be hex digits, and {short_repr(stray[0])} is not one")
    if len(digits) % 2 or len(digits) // 2 not in sizes:
        least, most = 2 * sizes[0], 2 * sizes[-1]
        wanted = least if least == most else f"an even number from {least} to {most:,} of"
        raise PokerError(f"{name} must be {wanted} hex digits, not {len(digits)}")
    return digits


def check_secret(secret: object) -> str:
    return check_hex("the secret", secret, _SECRET_BYTES)


def check_seed(seed: object) -> str:
    text = check_type("a seed", seed, str)
    try:
        size = len(text[: MAX_SEED_BYTES + 1].encode())
    except UnicodeEncodeError:
        raise PokerError(f"the seed {short_repr(text)} is not valid Unicode") from None
    if size > MAX_SEED_BYTES:
        raise LimitError(f"the seed {short_repr(text)} is over {MAX_SEED_BYTES:,} bytes in UTF-8")
    return text


def check_seeds(seeds: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(check_seed, check_list("seeds", seeds, MAX_SEEDS)))


def check_scheme(scheme: int, jokers: int) -> tuple[int, int]:
    """Returns a scheme, and the number of jokers that it commits to."""
    scheme, jokers = check_int("scheme", scheme, 1, NEWEST_SCHEME), check_jokers(jokers)
    if scheme == 1 and jokers:
        raise PokerError(
            f"scheme 1 does not commit to jokers: give jokers={jokers} to deck() or verify()"
        )
    return scheme, jokers


def saved_jokers(scheme: int, jokers: int) -> dict[str, int]:
    """Returns the field that a saved shuffle or reveal of scheme 2 adds."""
    return {} if scheme == 1 else {"jokers": jokers}


def read_scheme(state: Mapping[str, Any]) -> tuple[int, int]:
    """Returns the scheme and the jokers of a saved shuffle or reveal."""
    return state["version"], 0 if state["version"] == 1 else state["jokers"]
