"""Decodes users' files into text, and words a count for a message.

A file may be UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark. chardet detects the
encoding once. Nothing is replaced or dropped: bytes that are not in that encoding are an error that
names their line.
"""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Callable, Iterator

from poker_fast.errors import FileFormatError

BLOCK = 1 << 17
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
_LONGEST_CHARACTER = 4
_FIRST_LINE_BEYOND_ASCII = re.compile(rb"[\x80-\xff][^\n]*\n?")
# Two decoders take almost any bytes, so they would garble text in UTF-8 instead of failing at it.
_UTF_8_WITHIN = {
    "cp1252": re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}"),
    "utf-16": re.compile(rb"(?<![ -~])(?:[ -~]{8,}\r?\n){2}"),
}

# No decoder gives a lone surrogate, so one can mark the place of bytes that it cannot decode.
_UNDECODED = "\udfff"
codecs.register_error(__name__, lambda error: (_UNDECODED, error.end))


def counted(count: int, noun: str) -> str:
    """Returns a count with its noun, such as ``1 hand`` or ``2,000 hands``."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def not_text() -> FileFormatError:
    """Returns the error for a file that is not text at all."""
    return FileFormatError("not text: it holds NUL bytes (unpack it, or save it as UTF-8)")


def _encoding(block: bytes) -> str:
    """Returns the encoding of the first line that is not ASCII, which the others must share."""
    import chardet

    sample = next(_FIRST_LINE_BEYOND_ASCII.finditer(block)).end()
    found = chardet.detect(
        block, max_bytes=sample, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if found is None:
        raise not_text()
    return found


def _decoded(read: Callable[[int], bytes | str]) -> Iterator[str]:
    """Yields a stream's text, with ``_UNDECODED`` where its bytes are bad."""
    encoding, decoder = "ascii", codecs.getincrementaldecoder("ascii")()
    while block := read(BLOCK):
        if isinstance(block, bytes):
            if encoding == "ascii" and not block.isascii():  # until here, all of them agree
                if not block.endswith(b"\n"):
                    block += read(_LONGEST_CHARACTER)  # type: ignore[operator]
                encoding = _encoding(block)
                decoder = codecs.getincrementaldecoder(encoding)(__name__)
            if encoding in _UTF_8_WITHIN and (stray := _UTF_8_WITHIN[encoding].search(block)):
                yield decoder.decode(block[: stray.start()]) + _UNDECODED
            block = decoder.decode(block)
        yield block
    yield decoder.decode(b"", final=True)


def text_blocks(read: Callable[[int], bytes | str]) -> Iterator[str]:
    """Yields a stream's text, block by block as its ``read`` gives it, with ``\\n`` for line ends.

    At bytes that cannot be decoded it yields the text before them, and then raises a
    ``FileFormatError``.
    """
    newlines, line = io.IncrementalNewlineDecoder(None, translate=True), 1
    for block in _decoded(read):
        sound, bad, _ = block.partition(_UNDECODED)
        text = newlines.decode(sound, final=bool(bad))
        line += text.count("\n")
        yield text
        if bad:
            raise FileFormatError(
                f"line {line:,} has a character that is cut off, or is not in the encoding of the "
                "text before it: mend it, and save the file as UTF-8"
            )
    yield newlines.decode("", final=True)


def as_text(data: bytes | str) -> str:
    """Returns a whole file's text, with ``\\n`` for line ends."""
    stream = io.BytesIO(data) if isinstance(data, bytes) else io.StringIO(data)
    blocks = []
    for block in text_blocks(stream.read):
        if "\0" in block:
            raise not_text()
        blocks.append(block)
    return "".join(blocks).removeprefix("\ufeff")
