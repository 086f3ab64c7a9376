import pytest

from poker_fast import pineapple
from poker_fast.ledger import ConflictError, Ledger
from poker_fast.room import Room


def test_a_reading_block_looks_at_the_ledger_once_and_a_change_looks_again(tmp_path):
    with Ledger(tmp_path / "ledger") as ledger:
        room = Room(ledger, now=0)
        room.open("T", pineapple.Rules(), now=0)
        with room.reading():
            before = room.view("T")
            Room(ledger, now=0)
            assert room.view("T") == before
            for call in lambda: room.pause("T", now=0), lambda: room.view("T"):
                with pytest.raises(ConflictError):
                    call()
        with pytest.raises(ConflictError), room.reading():
            pass
