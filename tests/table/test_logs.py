import json
import threading

import pytest
from textual import events

from poker_fast import caribbean, ofc, pineapple
from poker_fast.fair import Proof
from poker_fast.room import Room
from poker_fast.table.caribbean.game import Stud
from poker_fast.table.export import export_all, export_hand
from poker_fast.table.ofc.game import OpenFace
from poker_fast.table.pineapple.game import CashGame
from poker_fast.table.sitting import Sitting
from tests.review.hands import poker, stud
from tests.table.player import played_out, sit

pytestmark = pytest.mark.unsanitized


@pytest.fixture
def played(ledger, tame):
    """A finished hand of each game, and then one of Caribbean Stud that is not."""
    for kind in Stud, CashGame, OpenFace:
        played_out(Sitting.open(ledger, "Ann", kind).deal())
    Sitting.open(ledger, "Ann", Stud).deal()
    return ledger


async def test_browsing(ledger):
    table = ledger.table("another program's")
    for _ in range(40):
        hand = caribbean.Hand()
        hand.apply("fold")
        table = ledger.begin(table, hand, ["Ann", "\x1b[2J[b]House"], {"Ann": 3})
    async with sit(ledger) as ann:
        await ann.press("g")
        await ann.sees("\\x1b[2J[b]House", "The player folds")
        logs = ann.app.screen
        steps = [("up", 40), ("down", 39), ("pagedown", 26), ("pagedown", 13), ("pagedown", 1)]
        steps += [("down", 1), ("pageup", 14), ("up", 15), ("home", 40), ("end", 1)]
        for key, number in steps:
            await ann.press(key)
            assert logs.chosen.id == number
            await ann.sees(f" {number}  20")
        await ann.click("NEWER", "NEWER", "OLDER", " 20  20")
        assert logs.chosen.id == 20
        ann.app.post_message(events.MouseScrollDown(None, 5, 5, 0, 0, 0, False, False, False))
        await ann.until(lambda: logs.chosen.id == 19)
        await ann.pilot.resize_terminal(120, 40)
        await ann.sees(" 19  20", " 7  20")
        assert logs.chosen.id == 19
        await ann.click("JUMP")
        await ann.type("7")
        await ann.press("enter", "s")
        await ann.sees("Hand 7 was stored without a shuffle")
        await ann.press("escape", "g", "g")
        await ann.sees("Crazy Pineapple", "No hands yet")


async def test_each_game_replays_and_an_unfinished_hand_does_not(played):
    async with sit(played) as ann:
        await ann.press("g")
        assert "REPLAY" not in ann.live()
        await ann.press("s")
        await ann.sees("Its secret is revealed when the hand is over")
        await ann.press("escape")
        for number, ending in (3, "Ann v Bea"), (2, "Net: "), (1, "Player's net"):
            await ann.press("down", "enter")
            await ann.sees(f"REPLAY OF HAND {number}", "Step 0 of")
            await ann.click("ALL CARDS")
            assert "░" not in ann.text
            await ann.click("NEXT", "BACK", "END")
            await ann.sees(ending)
            await ann.click("START")
            assert ending not in ann.text
            await ann.press("end", "left", "left", "left")
            assert ending not in ann.text
            await ann.press("p")
            await ann.sees(ending)
            await ann.click("CLOSE")


async def test_exports_are_read_by_replay_and_verify(played, tmp_path, cli):
    folder = tmp_path / "out"
    async with sit(played) as ann:
        await ann.press("g", "down", "down", "e", "down")
        ann.app.screen.focused.value = str(folder)
        await ann.press("enter", "e", "enter", "e", "right", "enter")
        assert "Wrote 3 hands" in ann.log
        await ann.press("e", "down")
        ann.app.screen.focused.value = str(played.path)
        await ann.press("enter")
        assert "Cannot export" in ann.log
    endings = ".phh", ".proof.json", ".reveal.json"
    names = ["all-hands.phhs", *[stem + end for stem in ("hand-2-2", "hand-2") for end in endings]]
    assert sorted(path.name for path in folder.iterdir()) == names
    entry = played.entry(2)
    dealt = " ".join(map(str, entry.hand().history[2].cards))
    run = cli(
        "verify", folder / "hand-2.reveal.json", "--commitment", entry.commitment, "--cards", dealt
    )
    assert run.status == 0 and len(dealt) == 8
    proof = Proof.from_json((folder / "hand-2.proof.json").read_bytes())
    assert proof.commitment == entry.commitment
    assert cli("verify", folder / "hand-2.proof.json", "--commitment", entry.commitment).status == 0
    run = cli("replay", "--json", folder / "hand-2.phh", folder / "all-hands.phhs")
    lines = [json.loads(line) for line in run.out.splitlines()]
    assert run.status == 0 and len(lines) == 4
    assert lines[0]["finishing_stacks"] == list(entry.hand().stacks)


async def test_a_voided_hand_is_neither_replayed_nor_exported(ledger, tmp_path):
    room = Room(ledger, now=0)
    for table, rules in ("a", pineapple.Rules()), ("b", ofc.Rules()):
        room.open(table, rules, now=0)
        room.sit(table, "Ann", 100, now=0)
        room.add_bot(table, now=0)
        room.tick(0)
        room.void(table, now=0)
    async with sit(ledger) as ann:
        for key in "g", "down":
            await ann.press(key)
            assert ann.text.count("voided") == 2 and "REPLAY" not in ann.live()
        await ann.press("s")
        await ann.sees("the secret matches")
        await ann.press("escape", "e", "down")
        ann.app.screen.focused.value = str(tmp_path)
        await ann.press("enter")
        assert "Wrote 0 hands" in ann.log


def test_an_export_that_is_cut_off_leaves_no_file(played, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    folder = tmp_path / "out"
    with pytest.raises(OSError, match="No space"):
        export_all(played, "Ann", None, str(folder), lambda written: written < 2 or full())
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        export_hand(played, "Ann", played.entry(2), str(folder))
    assert not list(folder.iterdir())


def test_a_long_export_can_be_stopped(played, tmp_path):
    report = export_all(played, "Ann", None, str(tmp_path), lambda written: written < 2)
    assert report.startswith("Stopped after 2 hands")
    assert (tmp_path / "all-hands.phhs").read_text().count("actions = ") == 2


async def test_the_total_and_the_review(ledger):
    ledger.buy_in("Ann", 1000)
    table = ledger.table("another program's")
    shove = poker(["AsAh", "KdKc"], "Kh7d2c3s9h", "all-in, call", discard=None)
    for hand in stud("9s9d7c4h2cKh", "fold"), shove:
        table = ledger.begin(table, hand, ["Ann", "Bo"], {"Ann": 100})
    ledger.begin(table, stud("Qs9d7c4h2cKh", "fold", 50), ["Ann", "Bo"], {"Ann": 0}, money=False)
    async with sit(ledger) as ann:
        await ann.press("g")
        await ann.sees("Total -110", "CLOSE")
        await ann.click("REVIEW")
        await ann.sees("-110  chips, in 2 hands", "All-in luck", "not added together")
        await ann.press("escape", "g")
        await ann.sees("Total -10 ")
        await ann.press("v", "end")
        await ann.sees("better  bet")


async def test_a_long_review_counts_and_stops_when_closed(played, monkeypatch):
    ended = threading.Event()

    def endless(*_, progress, **__):
        try:
            while not ended.wait(0.01):
                progress(1, 3)
        finally:
            ended.set()

    monkeypatch.setattr("poker_fast.review.report", endless)
    async with sit(played) as ann:
        await ann.press("g")
        await ann.pilot.press("v")
        await ann.sees("Reviewed 1 of 3 hands")
        await ann.press("escape")
        await ann.until(ended.is_set)
