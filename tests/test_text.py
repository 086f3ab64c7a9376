import io

import pytest

import poker_fast as pf
from poker_fast._support.text import BLOCK, as_text, text_blocks

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("before", [0, BLOCK - 2, BLOCK - 1, BLOCK, 3 * BLOCK])
@pytest.mark.parametrize("words", ["é", "José won €5", "Müller’s\N{NO-BREAK SPACE}seat"])
def test_the_first_accent_may_come_anywhere(encoding, before, words):
    text = "x" * before + words + "\r\nnext\rlast"
    assert as_text(text.encode(encoding)) == "x" * before + words + "\nnext\nlast"


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_either_byte_order(encoding):
    assert as_text("\ufeffA♠ 🂡".encode(encoding)) == "A♠ 🂡"


def test_a_line_end_may_straddle_two_blocks():
    stream = io.BytesIO(b"x" * (BLOCK - 1) + b"\r\ny")
    assert "".join(text_blocks(stream.read))[-3:] == "x\ny"


@pytest.mark.parametrize("data", [bytes(range(256)), "As Kd".encode("utf-16-le"), b"\x89PNG\0\0"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(pf.FileFormatError, match="not text"):
        as_text(data)
