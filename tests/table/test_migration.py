"""Stored tables. Each ``tables.json`` is what the release that wrote them made of each next."""

import json
import shutil
from pathlib import Path

import pytest

from poker_fast import ofc, pineapple
from poker_fast._games import GAMES
from poker_fast.ledger import Ledger, StorageError
from poker_fast.table import sitting as sittings
from poker_fast.table.app import TableApp
from poker_fast.table.caribbean.views import view_of
from poker_fast.table.game import Scene
from poker_fast.table.sitting import Sitting
from poker_fast.table.storage_names import own_row
from tests.postgres import unsynced
from tests.table.player import first_legal, played_out, sit

pytestmark = pytest.mark.unsanitized

STORED = Path(__file__).parents[1] / "stored"
TABLES = [
    pytest.param(folder, old, id=f"{folder} {old['game']} {old['player']}")
    for folder in "123"
    for old in json.loads((STORED / folder / "tables.json").read_bytes())
]


@pytest.fixture
def folder():
    return "1"


@pytest.fixture
def ledger(folder, tmp_path):
    with unsynced(Ledger(shutil.copy(STORED / folder / "tables.sqlite3", tmp_path))) as ledger:
        yield ledger
        ledger.audit()


@pytest.fixture
def first_moves(monkeypatch):
    """Bots that play as the guests did for ``tables.json``."""
    for game, name in (pineapple, "auto_action"), (pineapple, "basic_action"), (ofc, "auto_action"):
        monkeypatch.setattr(game, name, first_legal)


def opened(ledger, player, game):
    return Sitting.open(ledger, player, TableApp.screen_of(game).kind)


def is_hand(scene, game, text):
    hand = GAMES[game].load_hand(text)
    if game == "caribbean":
        return view_of(scene) == view_of(Scene(hand, scene.names, 0))
    return scene.hand.to_json() == hand.to_json()


@pytest.mark.parametrize(("folder", "old"), TABLES)
def test_a_table_goes_on_as_it_would_have(ledger, first_moves, old):
    name, before = old["game"], ledger.account(old["player"])
    opened(ledger, old["player"], name)
    sitting = opened(ledger, old["player"], name)
    game = sitting.game
    assert game.rules == GAMES[name].rules.from_dict(old["rules"])
    assert (game.settings, game.headline) == (old["settings"], old["headline"])
    assert getattr(game, "meter", None) == old["meter"]
    assert (sitting.commitment, list(sitting.seeds)) == (old["commitment"], old["seeds"])
    assert (sitting.account, sitting.in_play) == (before, old["in_play"])
    assert is_hand(sitting.scene, name, old["hand"]) if old["hand"] else sitting.scene is None
    assert not ledger.table(own_row(name, old["player"])).in_play
    assert [one["name"] for one in game.seen["players"] if not one["bot"]] in ([], [old["player"]])

    sitting = played_out(sitting, first_legal)
    if old["in_play"]:
        assert list(sitting.entry.payoffs) == old["payoffs"]
        assert sitting.account.balance == before.balance + old["payoffs"][sitting.scene.seat]
        assert sitting.account.hands == before.hands + 1
        assert before.held > sitting.account.held
    else:
        assert game.needed == old["needed"]

    sitting = sitting.add_seed(old["seed"]) if "seed" in old else sitting
    sitting = sitting.deal()  # with the same cards, stacks, button, stake and Fantasyland
    assert is_hand(sitting.scene, name, old["next_hand"])
    assert sitting.entry.commitment == old["commitment"]
    assert name == "caribbean" or list(sitting.scene.names) == old["next_names"]


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_of_version_2_plays_on_against_the_real_bots(tmp_path, game):
    with Ledger(shutil.copy(STORED / "2" / "ledger.sqlite3", tmp_path)) as ledger:
        sitting = opened(ledger, "Flo", game)
        assert sitting.in_play
        sitting = played_out(sitting, first_legal)
        assert sitting.account.balance == 100_000 + sitting.entry.payoffs[sitting.scene.seat]
        assert sitting.deal().entry.id > sitting.entry.id
        ledger.audit()


@pytest.mark.parametrize("folder", ["2"])
def test_stored_guests_are_as_easy_as_they_were(ledger, monkeypatch):
    asked = []
    monkeypatch.setattr(
        pineapple, "basic_action", lambda view: asked.append(1) or first_legal(view)
    )
    monkeypatch.setattr(pineapple, "auto_action", None)
    played_out(opened(ledger, "easy", "pineapple"), first_legal)
    assert asked


@pytest.mark.parametrize("folder", ["1", "2"])
def test_a_migration_that_fails_leaves_the_table_as_it_was(ledger, monkeypatch):
    def fail(*state):
        raise StorageError("the disk is full")

    before = ledger.tables(), ledger.entries()
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(sittings, "_state", fail)  # the last of its writes
        opened(ledger, "Dealer", "ofc")
    assert (ledger.tables(), ledger.entries()) == before
    assert opened(ledger, "Dealer", "ofc").in_play


async def test_old_and_new_hands_on_the_screen(ledger, tmp_path, cli):
    async with sit(ledger, name="Dealer") as player:
        assert player.text.count("A hand is waiting") == 3
        await player.press("1")
        await player.sees("BET 14 or FOLD", "Jackpot 10,003")
        await player.press("f")
        await player.sees("YOU FOLD")
    async with sit(ledger, "caribbean", name="a/b") as player:
        await player.press("r", "d", "f", "g", "g")
        for _ in "new", "old":
            await player.press("enter", "c")
            assert "░" not in player.text
            await player.press("e")
            await player.sees("Player's net")
            await player.press("escape", "e", "down")
            player.app.screen.focused.value = str(tmp_path / "out")
            await player.press("enter", "down")
    files = list((tmp_path / "out").glob("*.phh"))
    assert len(files) == 2 and cli("replay", *files).status == 0
