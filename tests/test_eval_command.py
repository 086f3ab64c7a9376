import csv
import io
import json
import random
import subprocess
import sys
import tracemalloc

import pytest

import poker_fast as pf
from poker_fast._binding.text import ODD, read_hands
from poker_fast.cards import mask_of
from poker_fast.cli import hand_files

HANDS = ["As Ks Qs Js Ts", "2c 2d 9h", "Th 9c 8d 7s 6h 2c 2d"]
WORDS = ["royal flush", "pair, twos, nine kicker", "straight, ten high"]
CLEAN = "".join(f"{h}\t{pf.evaluate(h)}\t{w}\n" for h, w in zip(HANDS, WORDS, strict=True))
TEXT = "\n".join(HANDS) + "\n"


def rows(header, form):
    return header + "\n" + "".join(form.format(n, hand) + "\n" for n, hand in enumerate(HANDS))


@pytest.fixture
def judge(cli, tmp_path):
    def run(content, *flags):
        path = tmp_path / "hands.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("eval", "--file", path, *flags)

    return run


def test_arguments(cli):
    assert cli("eval", *HANDS) == (0, CLEAN, "")
    assert cli("eval", *HANDS[0].split()).out == CLEAN.splitlines(True)[0]


def test_json_csv_and_counts(cli):
    fields = {"cards": HANDS[1], "category": "pair", "description": WORDS[1]}
    fields["value"] = pf.evaluate(HANDS[1])
    assert json.loads(cli("eval", *HANDS, "--json").out.splitlines()[1]) == fields
    table = list(csv.DictReader(io.StringIO(cli("eval", *HANDS, "--csv").out)))
    assert table[1] == {**fields, "value": str(fields["value"])}
    counts = json.loads(cli("eval", *HANDS, "--counts", "--json").out)
    assert counts["hands"] == 3
    assert {k for k, n in counts["categories"].items() if n} == {"royal flush", "pair", "straight"}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        *(((), "--file"), (("AsKx",), "'Kx'"), (("As", "As"), "twice"), (("--nope",), "--nope")),
        *((("--file", "absent.txt"), "absent.txt"), (("As", "--file", "x"), "not both")),
        (("As", "--json", "--csv"), "not both"),
    ],
)
def test_bad_arguments(cli, arguments, named):
    assert cli("eval", *arguments).refused(named)


SAVED = {
    "clean": TEXT,
    "no last line end": TEXT.strip(),
    "CRLF and a BOM": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": TEXT.replace("\n", "\r"),
    "UTF-16": TEXT.replace(" ", "\t").encode("utf-16"),
    "capitals and tens": TEXT.upper().replace("T", "10"),
    "symbols": TEXT.translate(str.maketrans("cdhs", "♣♦♥♠")),
    "emoji": TEXT.replace("s", "♠\ufe0f"),
    "joined": TEXT.replace(" ", ""),
    "empty rows": "\n,,\n" + TEXT.replace("\n", "\n ;;\n\n# a remark\n"),
    "a title and a header": "Hands as dealt\n\nc1;c2;c3;c4;c5;c6;c7\n" + TEXT.replace(" ", ";"),
    "a Windows-1252 title": ("Mains données\n" + TEXT).encode("cp1252"),
    "an index": rows(",cards", "{},{}"),
    "numbered": rows("number,cards", "#{},{}"),
    "other columns": rows("sep=;\nhand;player name;cards;won", '{};"Lee; ""Ann""";"{}";1,5'),
}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("block", [5, 1 << 17])
def test_files_as_people_save_them(judge, monkeypatch, name, block):
    monkeypatch.setattr("poker_fast._support.text.BLOCK", block)
    assert judge(SAVED[name])[:2] == (0, CLEAN)


def test_guesses_are_told_and_can_be_overruled(judge):
    assert "columns not read: 'id'" in judge(rows("id,cards", "{},{}")).err
    content = rows("Export\nid,Player,Cards", "{},AD,{}")  # initials that are also a card
    assert judge(content, "--columns", "cards") == (0, CLEAN, "")
    assert judge(content, "--columns", "hole").refused("no header has", "hole")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("As Kx\n" + TEXT, ("line 1:", "'Kx'")),
        ("AsKsQsJsXx\n" + TEXT, ("line 1:", "'Xx'")),
        ("nonsense\n", ("line 1:", "nonsense")),
        (TEXT + "\nAs As\n", ("line 5:", "As is given twice")),
        (TEXT + "2c3c4c5c6c7c8c9c", ("line 4:", "not 8")),
        (TEXT * 9000 + "total\n", ("line 27001:", "'to'")),
        ("cards,board\nAs Kx,2c\n", ("line 2:", "'Kx'")),
        ("id,cards\n1,As\ntotal,\n", ("line 3:", "nothing in the columns")),
        ('id,cards,note\n1,As,"two\nlines"\n', ("line 2:", "quoted cell")),
        (TEXT + "As\x1b[2J\n", ("line 4:", r"\x1b")),
        (TEXT.encode("utf-16-le"), ("line 1:", "NUL")),
        (TEXT + "As" * 10**6, ("line 4:", "too long")),
    ],
    ids=range(12),
)
def test_a_bad_line_is_named(judge, content, named):
    assert judge(content).refused("hands.csv", *named)


def test_hands_before_a_bad_line_are_printed(judge):
    assert judge(TEXT + "Zz\n" + TEXT).out == CLEAN


def test_an_empty_file_has_no_hands(judge):
    assert judge("") == (0, "", "")


@pytest.mark.parametrize("layout", [("", ()), (",", (0, 2)), (";", (1,)), ("\t", (1, 2, 63))])
def test_the_bulk_reader_agrees_with_its_twin(layout):
    rng, layout = random.Random(1), hand_files.Layout(*layout)
    cards = [str(pf.Card(card)) for card in range(52)]
    pieces = [*cards, *cards, *',,,;;;\t\t\t  ""' * 6, "10h", "a♠", "K♢", *"#A1x♠é['", "\ufe0f"]
    lines = ["".join(rng.choices(pieces, k=rng.randrange(12))) for _ in range(20_000)]
    text = "".join(line + "\n" for line in lines).encode()
    found, masks = read_hands(text, layout.delimiter, sum(1 << at for at in layout.columns))
    for line, row, mask in zip(lines, found.tolist(), masks.tolist(), strict=True):
        if row[0] != ODD:
            twin = layout.cards(line)
            assert (row, mask) == (hand_files.padded(twin), mask_of(twin)), line
    assert (masks != 0).sum() > 1500


def test_memory_does_not_grow_with_the_file():
    def peak(copies):
        stream = io.BytesIO(TEXT.encode() * copies)
        tracemalloc.start()
        try:
            count = sum(len(hands.masks) for hands in hand_files.HandReader(stream, (), print))
            assert count == 3 * copies
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(300_000) < 1.1 * peak(30_000)


def test_a_pipe_is_answered_line_by_line():
    command = [sys.executable, "-m", "poker_fast", "eval", "--file", "-"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, bufsize=1) as process:
        for hand, answer in zip(HANDS, CLEAN.splitlines(True), strict=True):
            process.stdin.write(hand + "\n")
            assert process.stdout.readline() == answer
        process.stdin.close()
        assert process.stdout.read() == ""
    assert process.returncode == 0


def test_version(cli):
    assert cli("--version").out.startswith(f"poker-fast {pf.__version__}")
