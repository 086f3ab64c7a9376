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


NAME = "Zoë 李"
DAMAGED = {
    "a cut-off character after a mark": ("\ufeffone\ntwo\n".encode() + NAME.encode()[:-1] + b"\n"),
    "a cut-off character": f"é\ntwo\n{NAME}".encode()[:-1] + b"\nfour",
    "a cut-off end": f"é\ntwo\n{NAME}".encode()[:-1],
    "UTF-8, then Windows-1252": "José\ntwo\n".encode() + "José\n".encode("cp1252"),
    "Windows-1252, then UTF-8": "José\ntwo\n".encode("cp1252") + "José\n".encode(),
    "a byte that Windows-1252 lacks": "José\r\ntwo\r".encode("cp1252") + b"\x81",
    "UTF-16, then ASCII": "one\ntwo\n".encode("utf-16") + b"variant = 'NT'\nmin_bet = 20\n",
    "half a character of UTF-16": "one\ntwo\nthree".encode("utf-16")[:-1],
    "half a pair of UTF-16": "one\ntwo\n\ud83c!".encode("utf-16", "surrogatepass"),
}


@pytest.mark.parametrize("data", DAMAGED.values(), ids=DAMAGED)
def test_bytes_that_cannot_be_decoded_are_an_error_that_names_their_line(data):
    read = []
    with pytest.raises(pf.FileFormatError, match="line 3 has a character"):
        read.extend(text_blocks(io.BytesIO(data).read))
    first, second, _ = "".join(read).split("\n")
    assert first in ("one", "é", "José") and second == "two"
    assert "\ufffd" not in "".join(read)


@pytest.mark.parametrize(("first", "then"), [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_a_change_of_encoding_is_found_blocks_later(first, then):
    data = "José\n".encode(first) + b"x\n" * BLOCK + "José\n".encode(then)
    with pytest.raises(pf.FileFormatError, match=f"line {BLOCK + 2:,} "):
        as_text(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_character_may_hold_the_byte_of_a_line_end(encoding):
    assert as_text("上 🂡\n下".encode(encoding)) == "上 🂡\n下"
