"""Checks of arguments that every layer shares, so that each mistake has one message."""

from __future__ import annotations

from itertools import islice
from operator import index

from poker_fast.errors import LimitError, PokerError, RulesError

TYPE_CHECKING = False  # importing typing would double the time of `import poker_fast`
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable
    from typing import Any, TypeVar

    T = TypeVar("T")

MAX_CHIPS = 10**18
MAX_SEED = 2**64 - 1
_SHOWN = 60


class Word(str):
    """Normalised text that remembers how it was ``typed``, so that a message can quote that."""

    typed: str

    @classmethod
    def of(cls, tidy: str, typed: str) -> Word:
        """Returns the text ``tidy``, which was typed as ``typed``."""
        word = cls(tidy)
        word.typed = typed
        return word

    def __repr__(self) -> str:
        return repr(self.typed)


def short_repr(value: object) -> str:
    """Returns ``value`` for a message: short, on one line, and with control characters escaped."""
    if isinstance(value, Word):
        value = value.typed
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    if isinstance(value, str):
        return repr(value[:_SHOWN]) + ("..." if len(value) > _SHOWN else "")
    import reprlib

    try:
        text = printable(reprlib.repr(value))
    except ValueError:  # holds an int too long to print
        return f"a {type(value).__name__}"
    return text if len(text) <= 2 * _SHOWN else text[: 2 * _SHOWN] + "..."


def printable(text: str) -> str:
    """Returns ``text`` with an escape in place of each character that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def error_text(error: Exception) -> str:
    """Returns an error's message, shortened and escaped, since it may quote any of the input."""
    text = printable(str(error))
    return text if len(text) <= 5 * _SHOWN else f"{text[: 3 * _SHOWN]}...{text[-_SHOWN:]}"


def check_int(
    name: str, value: Any, least: int, most: int, error: type[PokerError] = PokerError
) -> int:
    """Returns ``value`` as an int within bounds. NumPy ints pass, but bools and floats do not."""
    if type(value) is not int:
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise TypeError(f"{name} must be a whole number, not {short_repr(value)}")
        value = int(index(value))
    if not least <= value <= most:
        raise error(f"{name} must be from {least:,} to {most:,}, not {short_repr(value)}")
    return value  # type: ignore[no-any-return]


def check_chips(name: str, value: Any, least: int = 0) -> int:
    """Returns a whole number of chips from ``least`` to ``MAX_CHIPS``, or raises ``RulesError``."""
    return check_int(name, value, least, MAX_CHIPS, RulesError)


def check_seed(seed: Any) -> int:
    """Returns the seed, if it fits the 64 bits of the C generators."""
    return check_int("seed", seed, 0, MAX_SEED)


def seed_or_fresh(seed: Any) -> int:
    """Returns the caller's seed, or a random one for ``None``. It is not meant for real deals."""
    import os

    return int.from_bytes(os.urandom(8)) if seed is None else check_seed(seed)


def check_type(name: str, value: object, kind: type[T]) -> T:
    """Returns ``value`` if it is an instance of ``kind``, or raises ``TypeError``."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {short_repr(value)}")
    return value


def check_choice(
    name: str, value: object, choices: Collection[str], error: type[PokerError] = RulesError
) -> str:
    """Returns ``value`` if it is one of the choices, or raises ``error``."""
    text = check_type(name, value, str)
    if text not in choices:
        raise error(
            f"{name} must be one of {', '.join(map(repr, choices))}, not {short_repr(value)}"
        )
    return text


def _refuse_mapping(name: str, items: object) -> None:
    from collections.abc import Mapping

    if isinstance(items, Mapping) and items:
        raise TypeError(f"{name} must be a list, not a mapping, whose values would be passed over")


def check_ordered(name: str, items: T) -> T:
    """Returns ``items``, or raises ``TypeError`` for a mapping or for a set, which has no order."""
    if not isinstance(items, (str, list, tuple)):
        from collections.abc import MappingView, Set

        _refuse_mapping(name, items)
        if isinstance(items, Set) and not isinstance(items, MappingView) and len(items) > 1:
            raise TypeError(f"{name} must be a list, not a set, which has no order")
    return items


def check_list(
    name: str,
    items: Iterable[T],
    most: int,
    error: type[PokerError] = LimitError,
    *,
    ordered: bool = True,
) -> list[T]:
    """Returns at most ``most`` items as a list, without reading an endless iterable to its end.

    Text, bytes and a mapping raise ``TypeError``. So does a set, if the items must be ``ordered``.
    """
    if not isinstance(items, (list, tuple)):
        if isinstance(items, (str, bytes, bytearray)) or not hasattr(items, "__iter__"):
            raise TypeError(f"{name} must be a list or other iterable, not {short_repr(items)}")
        if ordered:
            check_ordered(name, items)
        else:
            _refuse_mapping(name, items)
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        raise error(f"too many {name}: the most is {most:,}")
    return listed


def names_in(names: Iterable[T]) -> Iterable[T]:
    """Returns the keys of a mapping by name, such as one of stacks, or else ``names`` itself."""
    return names.keys() if hasattr(names, "keys") else names
