"""Text that looks like a hand, and an archive, are replayed or else reported."""

import gzip
import io
import os
import sqlite3
import tracemalloc
import zipfile
from contextlib import suppress

import pytest

from poker_fast import histories
from poker_fast.histories import _archives
from poker_fast.histories.files import count_hands
from tests.histories.samples import GOOD
from tests.histories.stars_samples import CASH, results

HEADER, _, BODY = CASH.partition("\n")
FRENCH = """Main PokerStars n°123456789 : Hold'em No Limit (0,05 €/0,10 €) - 06/05/2024 7:08:09
Siège 1 : Ann (10 € en jetons)
Siège 2 : Bo (8 € en jetons)
"""
DAMAGED = {
    "a stray mark": f"»{CASH}",
    "junk": f"\x1a> {CASH}",
    "no start": CASH[13:],
    "no header": BODY,
    "no top half": CASH[CASH.index("*** TURN") :],
    "a cut header": f"{HEADER[:30]}\n{BODY}",
    "only a cut header": f"{HEADER[:30]}\n",
    "another language": FRENCH,
    "another site": "***** Hand History for Game 1 *****\nSeat 1: Ann ( $2 USD )\n",
}


def statuses(data):
    return [result.status for result in results(data)]


@pytest.mark.parametrize("gap", ["", "\n\n"])
@pytest.mark.parametrize("text", DAMAGED.values(), ids=DAMAGED)
def test_a_hand_with_a_damaged_header_is_an_error_of_its_own(text, gap):
    assert statuses(gap.join([text, CASH])) == ["error", "raked"]
    assert statuses(gap.join([CASH, text, CASH])) == ["raked", "error", "raked"]
    assert statuses(gap.join([CASH, text])) == ["raked", "error"]


def test_each_damaged_hand_is_counted_and_placed():
    found = results(f"{CASH}»{CASH}»{CASH}")
    assert [(result.line, result.status) for result in found] == [
        (1, "raked"),
        (34, "error"),
        (67, "error"),
    ]
    assert 'line 34, "»PokerStars Hand #101' in str(found[1].error)


def test_a_header_that_is_cut_anywhere_is_reported():
    for size in range(1, len(HEADER)):
        first, second = results(f"{CASH}\n{HEADER[:size]}")
        assert (first.status, bool(second.error)) == ("raked", True)


def test_phh_after_a_sites_text_is_reported():
    assert statuses(f"{CASH}\n{GOOD}") == ["raked", "error"]


@pytest.mark.parametrize("header", ["»[2]", "[2", "2]", "[1.2]", "# [2]", ""])
def test_a_phh_hand_with_a_damaged_header_is_reported(header):
    assert statuses(f"[1]\n{GOOD}{header}\n{GOOD}[3]\n{GOOD}")[-2:] == ["error", "match"]


@pytest.mark.parametrize(
    "data",
    [
        *[text.encode() for text in DAMAGED.values()],
        f"»{GOOD}".encode(),
        CASH.encode("utf-16-le"),
        bytes(300_000) + CASH.encode(),
        b"notes\n" * 50_000 + CASH.encode(),
        b"\xef\xbb\xbfcaf\xc3\n" + CASH.encode(),
    ],
    ids=[*DAMAGED, "PHH", "no mark", "zeroed", "far down", "bad bytes"],
)
def test_a_text_file_of_such_a_hand_is_reported_in_a_folder(cli, tmp_path, data):
    (tmp_path / "good.txt").write_text(CASH)
    (tmp_path / "hand.txt").write_bytes(data)
    (tmp_path / "notes.txt").write_text("Poker Game\nHand #3: I lost $20\nDay 2: won ($5)\n")
    status, out, errors = cli("replay", tmp_path)
    assert (status, errors.count("\n"), "hand.txt" in errors) == (2, 1, True)
    assert out.startswith("2 hands: 1 matched")


def test_a_folder_is_searched_under_other_endings_and_through_links(cli, tmp_path):
    hands, elsewhere = tmp_path / "hands", tmp_path / "elsewhere"
    hands.mkdir(), elsewhere.mkdir()
    for file in hands / "table.log", hands / "table", elsewhere / "table.txt":
        file.write_text(CASH)
    (hands / "prices.csv").write_bytes(b"\xef\xbb\xbfcaf\xc3\n")
    with suppress(OSError):
        (hands / "link").symlink_to(elsewhere), (elsewhere / "back").symlink_to(hands)
    if not (hands / "link").is_dir():  # wine makes none, and says nothing
        pytest.skip("no symbolic links")
    assert cli("replay", hands)[::2] == (0, "")
    assert cli("replay", hands).out.startswith("3 hands")


@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_bad_bytes_end_a_sites_text_after_the_hands_that_are_whole(gap):
    data = f"\ufeff{CASH}{gap}{CASH}{gap}".encode()
    ends = len(data) // 2 + 2 - len(gap), len(data) - len(gap)
    for at in {*range(3, len(data), 23), *[end + step for end in ends for step in range(-3, 4)]}:
        *found, last = results(data[:at] + b"\xff" + data[at:])
        assert [result.status for result in found] == ["raked"] * sum(at >= end for end in ends)
        line = data[:at].count(b"\n") + 1
        assert f"line {line} has a character" in str(last.error)


def test_bad_bytes_end_phh_after_the_hands_that_are_whole():
    data = f"\ufeff[1]\n{GOOD}[2]\n{GOOD}".encode()
    for at in range(3, len(data) + 1):
        *found, last = results(data[:at] + b"\xff" + data[at:])
        assert [result.status for result in found] == ["match"] * (at > data.index(b"[2]"))
        assert "has a character that is cut off" in str(last.error)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_zip_is_searched_as_a_folder(cli, tmp_path):
    files = {
        "may/GG0506 - Vega - 6max.txt": CASH * 2,
        "may/": "",
        "club.phh": GOOD,
        "old.txt.gz": gzip.compress(CASH.encode()),
        "april.zip": zipped({"a.txt": CASH}),
        "notes.txt": "Call less.",
        "__MACOSX/._club.phh": b"\0\5",
    }
    path = tmp_path / "Export.ZIP"
    path.write_bytes(zipped(files))
    (tmp_path / "photos.zip").write_bytes(zipped({"a.png": b"\0"}))
    names = [result.file.removeprefix(f"{path}/") for result in histories.replay(path)]
    assert names == [
        "april.zip/a.txt",
        "club.phh",
        *["may/GG0506 - Vega - 6max.txt"] * 2,
        "old.txt.gz",
    ]
    assert count_hands(str(path)) == 5
    for given in path, tmp_path:
        assert cli("replay", given) == (
            0,
            "5 hands: 1 matched, 4 matched but for the rake (0.60 raked)\n",
            "",
        )
    assert cli("replay", tmp_path / "photos.zip").refused("the archive holds no .phh")


def with_password(data):
    at = data.index(b"PK\1\2") + 8
    return data[:at] + b"\1" + data[at + 1 :]


ONE = {"a.txt": CASH}


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.7z", b"7z\xbc\xaf", "cannot unpack this archive"),
        ("a.RAR", b"Rar!", "cannot unpack this archive"),
        ("a.tar.gz", gzip.compress(bytes(1024)), "cannot unpack this archive"),
        ("a.zip", zipped({"b.rar": b"Rar!"}), "a.zip/b.rar: cannot unpack"),
        ("a.zip", zipped(ONE)[:-30], "cannot unpack it"),
        ("a.zip", zipped(ONE, zipfile.ZIP_STORED).replace(b"Vega", b"Lyra"), "Bad CRC"),
        ("a.zip", with_password(zipped(ONE)), "password"),
        ("a.zip", zipped(ONE, zipfile.ZIP_BZIP2), "only Deflate"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped(ONE)})}), "nested at most 2"),
        ("a.txt.bz2", b"plain", "cannot unpack it"),
        ("a.gz", gzip.compress(CASH.encode())[:-20], "cannot unpack it"),
    ],
    ids=range(11),
)
def test_an_archive_that_cannot_be_unpacked_is_an_error(cli, tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    assert cli("replay", tmp_path).refused(name, words)
    assert cli("replay", tmp_path / name).refused(name, words)


def test_a_zip_that_is_damaged_anywhere_gives_its_hand_or_an_error(tmp_path):
    data, path = zipped(ONE), tmp_path / "a.zip"
    for at in [*range(60), *range(len(data) - 90, len(data))]:
        path.write_bytes(data[:at] + b"\xff" + data[at + 1 :])
        assert [result.status for result in histories.replay(path)] in (["raked"], ["error"])


@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("MAX_INDEX_BYTES", {f"{number}.txt": "" for number in range(2000)}),
        ("MAX_INNER_BYTES", {"b.zip": bytes(100_001)}),
    ],
)
def test_what_an_archive_holds_in_memory_is_bounded(cli, tmp_path, monkeypatch, limit, files):
    monkeypatch.setattr(_archives, limit, 100_000)
    (tmp_path / "a.zip").write_bytes(zipped(files))
    assert cli("replay", tmp_path).refused("at most 100,000 bytes")


def test_a_member_is_not_held_in_memory(tmp_path):
    path = tmp_path / "a.zip"
    path.write_bytes(zipped({"a.txt": CASH + "x" * 30_000_000 + "\n" + CASH}))
    tracemalloc.start()
    try:
        assert [result.status for result in histories.replay(path)] == ["error", "raked"]
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["club.phhs", "club.txt", "club.zip", "club.txt.gz"])
def test_only_sqlite_opens_a_database(cli, tmp_path, monkeypatch, name):
    def guarded(file, *args, real=open, **options):
        assert isinstance(file, int) or os.path.basename(file) != name
        return real(file, *args, **options)

    database = sqlite3.connect(tmp_path / name)
    database.execute("CREATE TABLE chips (amount)")
    monkeypatch.setattr("builtins.open", guarded)
    assert cli("replay", tmp_path).refused("SQLite database")
    assert cli("replay", tmp_path / name).refused("SQLite database")
    assert count_hands(str(tmp_path / name)) == 0
    database.close()
