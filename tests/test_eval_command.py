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
    "a title with a word like a card": "Hands as dealt, listed as typed\n" + TEXT,
    "a fence": f"```csv\n{TEXT}```\n",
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


def cards_in(run):
    assert run.status == 0, run.err
    return [line.split("\t")[0] for line in run.out.splitlines()]


@pytest.mark.parametrize(
    ("content", "hands"),
    [
        ("who,hole\nAnn,As Kd\n#bob,Qs Qd\n#N/A,2c 2d\n# a, remark\n", ["As Kd", "Qs Qd", "2c 2d"]),
        ("player,hole\n#bob,Qs Qd\nAnn,As Kd\n", ["Qs Qd", "As Kd"]),
        ("#,player name,hole\n1,Ann Lee Smith,As Kd\n", ["As Kd"]),
        ("player,hole,board\nJD,As Kd,Ah 7c 2d\nKC,Qs Qd,\n", ["As Kd Ah 7c 2d", "Qs Qd"]),
        ("player,hole,board\nJD,As Kd\n", ["As Kd"]),
        ("id,hand,note\n1,As Kd,fine\n2,Qs Qd,good, but lucky,,\n", ["As Kd", "Qs Qd"]),
    ],
)
def test_other_cells_are_no_cards_and_hide_none(judge, content, hands):
    assert cards_in(judge(content)) == hands


def test_what_may_be_cards_is_never_passed_in_silence(judge):
    assert judge("id,hand\n1,As\n# 2,Qs Qd\n").refused("line 3", "## to skip", "space")
    assert judge("id,hand\n# 1,As\n2,Qs Qd\n").refused("line 2", "## to skip")
    assert cards_in(judge("id,hand\n1,As\n## 2,Qs Qd\n#3,2c\n")) == ["As", "2c"]
    assert cards_in(judge("hand,id\nAs,1\n# Qs Qd,2\n")) == ["As"]
    assert judge("host,hole\nJD,As Kd\n").refused("--columns host,hole", "--columns hole ")
    assert judge("hand\nAs Kd\n#N/A\n").refused("line 3", "#N/A")
    assert judge("id,hand\n1,As\n#bob,Qx Qs\n").refused("line 3", "'Qx'")
    for header in ("id,hand", "id,hand,,", "id,hand,note"):
        padding = "," * (header.count(",") - 1)
        content = f"{header}\n1,As Kd Ah{padding}\n2,Qs,Qd,Qc\n"
        assert judge(content).refused("line 3", "'Qd'")
        assert judge(content, "--columns", "hand").refused("line 3", "'Qd'")


@pytest.mark.parametrize("flags", [(), ("--counts",), ("--players", 2)])
@pytest.mark.parametrize("cell", ["Qh Qc", '"Q♥, Q♣"', " [qh qc]"])
def test_cards_in_a_column_that_was_not_chosen_are_refused(judge, cell, flags):
    content = f"id,hole,shared\n1,As Kd,\n2,Qs Qd,{cell}\n"
    both = "--columns hole,shared to read", "--columns hole to leave"
    assert judge(content, *flags).refused("line 3", "'shared'", *both)
    assert "four of a kind, queens" in judge(content, "--columns", "hole,shared").out
    assert "pair, queens" in judge(content, "--columns", "hole").out


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("hole;b 1;b 2\nQs Qd;Qh;Qc\n", '--columns "hole,b 1,b 2"'),
        ("hand,hole\n1,As\nQh Qc,Qs Qd\n", "--columns hand,hole"),
        ("player,hole\nJD,As\nQh,Qs Qd\n", "--columns player,hole"),
        ("note,dealt\nfine,As\nQh Qc,Qs Qd\n", "--columns note,dealt"),
        ("Ann Lee Smith,Monday night,As Kd\nBo Diddley,Monday night,Qs Qd\n", "line 1:"),
        ("Peter Miller opened holding As Kd\nQs Qd\n", "a heading or a hand"),
    ],
)
def test_no_guess_drops_a_card(judge, content, advice):
    assert judge(content).refused(advice)


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_the_bulk_reader_finds_every_card_that_is_left_out(delimiter):
    rng, layout = (
        random.Random(2),
        hand_files.Layout(delimiter, (1,), 4, guessed_from=tuple("abcd")),
    )
    pieces = ["Qh", "10c", "k♠", "2D", "Adam", "7", " ", "[", "-", '"', ",", "\ufeff", "", ""]
    lines, refused = [], set()
    for at in range(5000):
        cells = ["".join(rng.choices(pieces, k=rng.randrange(3))) for _ in range(4)]
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow([cells[0], "As", *cells[2:]])
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
        try:
            layout.cards(lines[-1][:-1])
        except pf.FileFormatError:
            refused.add(at)
    doubtful = set(layout.doubtful_lines("".join(lines)))
    assert len(refused) > 1000 and refused <= doubtful and len(doubtful) < 4000


def test_bytes_that_are_not_text_name_their_line_once(judge):
    run = judge("A♠ K♠\nQs Qd\n".encode() + b"2c \xe2\x99\n")
    assert run.refused("line 3") and run.err.count("line ") == 1


def test_several_hands_a_line(judge):
    content = (
        "9H 9C 6S 7S KD 2C 3S JS JD TD\n"
        "AH KH QH JH 9C AS KS QS JS 9D\n"
        "2C 2D 2H 3C 4D AC KC QD JD 9S\n"
    )
    assert judge(content).refused("line 1", "--players 2")
    lines = [line.split("\t") for line in judge(content, "--players", 2).out.splitlines()]
    assert [line[-1] for line in lines] == ["hand 2 wins", "hands 1, 2 tie", "hand 1 wins"]
    assert lines[0][3:5] == ["2c 3s Js Jd Td", str(pf.evaluate("2c 3s Js Jd Td"))]
    shown = list(map(json.loads, judge(content, "--players", 2, "--json").out.splitlines()))
    assert [line["winners"] for line in shown] == [[2], [1, 2], [1]]
    table = list(csv.DictReader(io.StringIO(judge(content, "--players", 2, "--csv").out)))
    assert (table[1]["winners"], table[2]["category_1"]) == ("1 2", "three of a kind")
    counts = json.loads(judge(content, "--players", 2, "--counts", "--json").out)
    assert (counts["hands"], counts["wins"], counts["ties"]) == (6, [1, 1], 1)
    assert judge(content, "--players", 3).refused("10 cards", "3 equal hands")
    assert judge("As Kd As Qd", "--players", 2).refused("As is given twice")
    assert judge(content, "--players", 0).refused("--players")


@pytest.mark.parametrize(
    "content",
    [
        "1,1,2,13,3,10,4,2,4,11,0\n",
        "1 1 2 13 3 10 4 2 4 11\n",
        "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS\n1,1,2,13,3,10,4,2,4,11,0\n",
        "id;R1;S1;R2;S2;R3;S3;R4;S4;R5;S5;class\n1;1;1;13;2;10;3;2;4;11;4;0\n",
    ],
)
def test_numbered_cards(judge, content):
    assert judge(content).refused("--numbered")
    assert cards_in(judge(content, "--numbered")) == ["Ah Ks Td 2c Jc"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("5,1,1,2", "suit 5"), ("1,14,1,2", "rank 14"), ("1,2,1,2", "twice"), ("1,2,3", "not 4")],
)
def test_bad_numbered_cards(judge, line, cause):
    assert judge(f"1,1,1,2\n{line}\n", "--numbered").refused("line 2", cause)


def test_a_word_does_not_make_a_numbered_hand_a_heading(judge):
    header = "S1,C1,S2,C2,S3,C3,Remarks\n"
    assert cards_in(judge(header + "1,1,1,2,1,3,checked\n", "--numbered")) == ["Ah 2h 3h"]
    assert judge(header + "NaN,1,1,2,1,3,\n1,1,1,2,1,3,\n", "--numbered").refused("line 2", "NaN")


def test_hands_before_a_bad_line_are_printed(judge):
    assert judge(TEXT + "Zz\n" + TEXT).out == CLEAN


def test_an_empty_file_has_no_hands(judge):
    assert judge("") == (0, "", "")


@pytest.mark.parametrize(
    "layout", [("", ()), (",", (0, 2), 3), (";", (1,), 2), ("\t", (1, 2, 63), 64)]
)
def test_the_bulk_reader_agrees_with_its_twin(layout):
    rng, layout = random.Random(1), hand_files.Layout(*layout)
    cards = [str(pf.Card(card)) for card in range(52)]
    pieces = [*cards, *cards, *',,,;;;\t\t\t  ""' * 6, "10h", "a♠", "K♢", *"#A1x♠é['", "\ufe0f"]
    lines = ["".join(rng.choices(pieces, k=rng.randrange(12))) for _ in range(20_000)]
    text = "".join(line + "\n" for line in lines).encode()
    columns = sum(1 << at for at in layout.columns)
    found, masks = read_hands(text, layout.delimiter, columns, layout.width)
    for line, row, mask in zip(lines, found.tolist(), masks.tolist(), strict=True):
        if row[0] != ODD:
            twin = layout.cards(line) or ()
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
