import gzip
import io
import json
import os
import tracemalloc

import pytest

import poker_fast as pf
from poker_fast import histories
from tests.histories.samples import DEAL, GOOD, SPLIT, phh

TWO = f"[1]\n{GOOD}\n[2]\n{GOOD}"


def results(data):
    return list(histories.replay(io.BytesIO(data if isinstance(data, bytes) else data.encode())))


def statuses(data):
    return [result.status for result in results(data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    text = f"# Café\n\n{TWO}city = 'Liège'".replace("\n", newline)
    first, second = results(text.encode(encoding))
    assert (first.status, second.status, second.fields["city"]) == ("match", "match", "Liège")
    assert (first.line, second.line) == (3, 12)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (TWO + "\ufeff" + TWO, ["1", "2", "1", "2"]),
        (f"  [ 'final table' ] # late\n{GOOD}[\"x.y\"]\n{GOOD}", ["final table", "x.y"]),
        (f"[[hands]]\n{GOOD}[[hands]]\n{GOOD}", ["hands", "hands"]),
        (f"[1]\n{GOOD}[1._more]\na = 1\n[[1._list]]\n[2]\n{GOOD}", ["1", "2"]),
        (f"```toml\n{GOOD}```\n".replace(" ", "\xa0").replace("NT", "nt"), [None]),
        (f"{GOOD}[_more]\na = 1\n", [None]),
        (f"[1]\n{GOOD}_note = '''\n[9]\n\"\"\"\n'''\n[2]\n{GOOD}", ["1", "2"]),
        (f'[1]\n{GOOD}_note = """a\\\n[9]\nb"""" # \'\'\'\n[2]\n{GOOD}', ["1", "2"]),
        (f"[1]\n{GOOD}_note = \"'''\"\n[2]\n{GOOD}", ["1", "2"]),
        (f"[1]\n{GOOD}_grid = [\n  [1],\n  [2]\n]\n[2]\n{GOOD}", ["1", "2"]),
        (GOOD.replace("', '", "', # note\n  '"), [None]),
    ],
)
def test_hands_are_told_apart_as_toml_would(text, labels):
    class Trickle(io.StringIO):
        def read(self, size):
            return super().read(3)

    for found in results(text), histories.replay(Trickle(text)):
        assert [(r.label, r.status) for r in found] == [(label, "match") for label in labels]


def test_a_cut_anywhere_is_reported_and_spoils_no_other_hand():
    whole = GOOD.index("finishing_stacks")
    for size in range(len(GOOD) - 1):
        cut = "unrecorded" if size in (whole - 1, whole) else "error"
        assert statuses(f"[1]\n{GOOD}[2]\n{GOOD[:size]}") == ["match", cut]
        assert statuses(f"[1]\n{GOOD[:size]}\n[2]\n{GOOD}") == [cut, "match"]


@pytest.mark.parametrize("text", [GOOD, GOOD.replace("', '", "',\n  '")])
def test_a_cut_in_the_actions_names_the_last_whole_one(text):
    (result,) = results(f"[7]\n{text[: text.index('cbr 6')]}")
    assert "hand 7: cut off at line" in str(result.error)
    assert "after action 4, 'p3 f'" in str(result.error)


@pytest.mark.parametrize("end", ["hand", "hand =", "hand = [1,", "_x = {a = 1, b", "event = 'Fri"])
def test_a_cut_after_the_actions_is_called_one(end):
    (result,) = results(GOOD + end)
    assert str(result.error).endswith("cut off at line 8")


def test_a_field_repeated_on_the_last_line_is_no_cut():
    (result,) = results(f"{GOOD}min_bet = 2")
    assert "line 8, 'min_bet = 2', is not TOML" in str(result.error)


@pytest.mark.parametrize(
    "junk",
    [
        "x = " + "[" * 100_000,
        "x = " + "[" * 17 + "]" * 17,
        "x = " + "{a = " * 5000,
        "a." * 200_000 + "a = 1",
        "[1" + ".a" * 200_000 + "]",
        "x = '" + "y" * 3_000_000,
        "# padding\n" * 120_000,
        "x = '''" + "y\n" * 600_000,
    ],
    ids=lambda junk: repr(junk[:8]),
)
def test_a_hand_past_the_limits_fails_alone(junk):
    first, second = results(f"[1]\n{GOOD}{junk}\n[2]\n{GOOD}")
    assert isinstance(first.error, pf.LimitError)
    assert second.status == "match"


def test_what_is_within_the_limits_is_read():
    assert statuses(f"{GOOD}_x = {'[' * 16}{']' * 16}\n_y = '{'[.' * 99}' # {'{' * 99}") == [
        "match"
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "holds no hand"),
        (b"# only this\n", "holds no hand"),
        (gzip.compress(GOOD.encode()), "not text"),
        (GOOD.encode("utf-16-le"), "not text"),
        (b"***** Hand History for Game 1 *****\nSeat 1: Ann\n", "we read"),
        ((GOOD * 2).encode(), "each starts with a line like [1]"),
        (GOOD.replace("'p1 sm", "oops 'p1 sm").encode(), "'p2 cc', oops 'p1 sm"),
        (b'{"variant": "NT"}', "we read: only PHH"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_history_gets_one_message(data, words):
    (result,) = results(data)
    assert words in str(result.error)


def test_an_endless_stream_of_nothing_is_refused():
    class Zeros:
        def read(self, size):
            return bytes(size)

    assert [result.status for result in histories.replay(Zeros())] == ["error"]


def test_the_hands_before_a_fault_in_the_stream_still_replay():
    class Broken(io.BytesIO):
        def read(self, size):
            return super().read(size) or bytes(size)

    statuses = [result.status for result in histories.replay(Broken(f"{TWO}{TWO}".encode()))]
    assert statuses == ["match", "match", "match", "error"]


def test_memory_does_not_grow_with_the_hands():
    def peak(hands):
        stream = io.BytesIO(f"[1]\n{GOOD}_pad = '{'x' * 4000}'\n".encode() * hands)
        tracemalloc.start()
        try:
            assert sum(result.status == "match" for result in histories.replay(stream)) == hands
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(240) < peak(60) + 200_000


def test_loads_takes_one_hand():
    with pytest.raises(pf.FileFormatError, match="more than one"):
        histories.loads(TWO)
    for wrong in None, 3:
        with pytest.raises(TypeError):
            histories.loads(wrong)
        with pytest.raises(TypeError):
            histories.replay(wrong)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.phh").write_text(GOOD)
    return tmp_path


def test_the_command_counts_what_matches(cli, folder, monkeypatch):
    assert cli("replay", "good.phh") == (0, "1 hand: 1 matched\n", "")
    (folder / "deep").mkdir()
    (folder / "deep" / "two.PHHS").write_text(TWO)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TWO.encode())))
    assert cli("replay", ".", "-") == (0, "5 hands: 5 matched\n", "")
    assert "p2 wins 12 with three of a kind" in cli("replay", "good.phh", "--explain").out


def test_the_command_tells_a_difference_from_a_split_chip(cli, folder):
    (folder / "half.phh").write_text(
        phh(SPLIT, antes=[0, 0, 1], finishing_stacks=[100.5, 100.5, 99])
    )
    (folder / "wrong.phh").write_text(phh(finishing_stacks=[106, 94, 100]))
    half, wrong = cli("replay", "half.phh"), cli("replay", "wrong.phh")
    assert (half.status, wrong.status) == (0, 1)
    assert "the record splits an odd chip" in half.out
    assert "wrong.phh: finishes [94, 106, 100], recorded [106, 94, 100]: DIFFERS" in wrong.out


def test_the_command_goes_on_after_a_bad_hand_or_file(cli, folder):
    (folder / "mixed.phhs").write_text(f"[a]\n{phh(f'{DEAL}, p1 f')}[b]\n{GOOD}")
    run = cli("replay", "mixed.phhs", "absent.phh", "good.phh", "--json")
    lines = [json.loads(line) for line in run.out.splitlines()]
    assert [(line["hand"], line["finishing_stacks"]) for line in lines] == [
        ("a", None),
        ("b", [94, 106, 100]),
        (None, None),
        (None, [94, 106, 100]),
    ]
    first, second = run.err.splitlines()
    assert first == "poker-fast: mixed.phhs, hand a, action 4, 'p1 f': it is p3's turn"
    assert (run.status, "absent.phh" in second) == (2, True)
    (folder / "empty").mkdir()
    assert cli("replay", "empty").refused("holds no .phh")


@pytest.mark.parametrize("quotes", ["'''", '"""'])
@pytest.mark.parametrize("padding", [0, 400_000])
def test_a_string_left_open_spoils_only_its_own_hand(quotes, padding):
    later = f"{GOOD}_pad = '{'x' * padding}'\n"
    text = f"[1]\n{GOOD}_note = {quotes}oops\n[2]\n{later}[3]\n{later}[4]\n{later}[5]\n{GOOD}"
    for end in "", f"_note = {quotes}\nclosed\n{quotes}\n":
        found = [(result.label, result.line, result.status) for result in results(text + end)]
        matches = [(str(label), 9 * label - 8, "match") for label in range(2, 6)]
        assert found == [("1", 1, "error"), *matches]


def test_a_subfolder_that_cannot_be_read_is_an_error(cli, folder, monkeypatch):
    def scandir(path, real=os.scandir):
        if path.endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    (folder / "locked").mkdir()
    monkeypatch.setattr(os, "scandir", scandir)
    run = cli("replay", ".")
    assert (run.status, run.out) == (2, "2 hands: 1 matched, 1 could not be replayed\n")
    assert run.err.endswith("locked: Permission denied\n")


def test_the_command_on_raked_unknown_and_unfinished_hands(cli, folder):
    unknown = phh(starting_stacks="[inf, inf, 9.5]", winnings=[0, 11.4, 0])
    (folder / "raked.phh").write_text(unknown)
    (folder / "part.phh").write_text(phh(DEAL))
    assert cli("replay", "raked.phh") == (
        0,
        "1 hand: 1 matched but for the rake (0.60 raked)\n",
        "",
    )
    report = json.loads(cli("replay", "raked.phh", "--json").out)
    assert (report["finishing_stacks"], report["payoffs"]) == ([None, None, 9.5], [-6, 6, 0])
    assert (report["status"], report["rake"]) == ("raked", 0.6)
    assert cli("replay", "part.phh")[:2] == (2, "1 hand: 1 unfinished\n")
