"""Bytes as text: UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark."""

from __future__ import annotations

import codecs
import io
from collections.abc import Callable, Iterator

from poker_fast.errors import FileFormatError

BLOCK = 1 << 17
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_LONGEST_CHARACTER = 4


def not_text() -> FileFormatError:
    """The error for bytes that are none of these."""
    return FileFormatError("not text: it holds NUL bytes (unpack it, or save it as UTF-8)")


def _decoder(sample: bytes) -> codecs.IncrementalDecoder:
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample))
    if found["encoding"] is None:
        raise not_text()
    return codecs.getincrementaldecoder(found["encoding"])("replace")


def text_blocks(read: Callable[[int], bytes | str]) -> Iterator[str]:
    """A stream's text, block by block as its ``read`` gives it, with ``\\n`` for line ends.

    ASCII is the same in every encoding, so the first block that is not ASCII is the sample.
    """
    decoder, newlines = None, io.IncrementalNewlineDecoder(None, translate=True)
    while block := read(BLOCK):
        if isinstance(block, bytes):
            if decoder is None and not block.isascii():
                if not block.endswith(b"\n"):
                    block += read(_LONGEST_CHARACTER)  # type: ignore[operator]
                decoder = _decoder(block)
            block = decoder.decode(block) if decoder else block.decode("ascii")
        yield newlines.decode(block)
    yield newlines.decode(decoder.decode(b"", final=True) if decoder else "", final=True)


def as_text(data: bytes | str) -> str:
    """A whole file's text, with ``\\n`` for line ends."""
    stream = io.BytesIO(data) if isinstance(data, bytes) else io.StringIO(data)
    text = "".join(text_blocks(stream.read)).removeprefix("\ufeff")
    if "\0" in text:
        raise not_text()
    return text
