"""How the commands take input: a file, or standard input for ``-``."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from poker_fast._support.files import open_to_read
from poker_fast._support.text import as_text
from poker_fast.errors import LimitError, PokerError

_SMALL_FILE_BYTES = 1 << 16


@contextmanager
def open_input(file: str) -> Iterator[io.BufferedIOBase]:
    """Opens a file, or standard input for ``-``, as a stream of bytes."""
    if file != "-":
        with open_to_read(file) as stream:
            yield cast("io.BufferedIOBase", stream)
    elif sys.stdin is None:
        raise OSError("standard input is closed")
    else:
        yield cast("io.BufferedIOBase", sys.stdin.buffer)


def read_bytes(file: str, most: int = _SMALL_FILE_BYTES) -> bytes:
    """Returns all the bytes of an input. One over ``most`` is refused before it is all read."""
    with open_input(file) as stream:
        data = stream.read(most + 1)
    if len(data) > most:
        what = "standard input" if file == "-" else "the file"
        raise LimitError(f"{what} is over {most:,} bytes")
    return data


def read_text(file: str, most: int = _SMALL_FILE_BYTES) -> str:
    """Returns all the text of an input, in whichever encoding it was saved."""
    return as_text(read_bytes(file, most))


@contextmanager
def found_in(place: str) -> Iterator[None]:
    """Puts ``place``, such as a file's name, before the message of an error in the block."""
    try:
        yield
    except PokerError as error:
        raise type(error)(f"{place}: {error}") from None
