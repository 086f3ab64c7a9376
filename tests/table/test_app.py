"""What holds at every table."""

import ast
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast._games import GAMES
from poker_fast.ledger import Ledger
from poker_fast.table.app import TableApp
from poker_fast.table.controls import Control
from poker_fast.table.pineapple.game import CashGame
from poker_fast.table.sitting import Sitting
from poker_fast.table.words import bot_names
from tests.table.player import played_out, sit

pytestmark = pytest.mark.unsanitized

PUBLIC = ("caribbean", "pineapple", "ofc", "fair", "ledger", "histories", "room", "review")


def test_the_table_uses_the_public_api_alone():
    modules = {"pf": pf, "poker_fast": pf}
    for name in PUBLIC:
        modules[name] = modules[f"poker_fast.{name}"] = import_module(f"poker_fast.{name}")
    modules["poker_fast.seating"] = import_module("poker_fast.seating")
    modules["poker_fast.hands"] = SimpleNamespace(__all__=["AnyHand"])  # for annotations
    modules["poker_fast._support.settings"] = SimpleNamespace(__all__=["BaseRules"])
    modules["poker_fast._games"] = SimpleNamespace(__all__=["GAMES"])  # and the registry
    modules["poker_fast.room.adopting"] = SimpleNamespace(__all__=["adopt"])  # and the migration
    modules["poker_fast._support.numerals"] = SimpleNamespace(__all__=["whole_number"])
    modules["poker_fast._support.text"] = SimpleNamespace(__all__=["counted"])
    modules["poker_fast._support.files"] = SimpleNamespace(__all__=["creating"])  # for exports
    modules["poker_fast.histories.details"] = SimpleNamespace(__all__=["date_fields"])
    modules["poker_fast.pineapple.advice_words"] = SimpleNamespace(__all__=["AdviceWords"])
    files = list((Path(pf.__file__).parent / "table").rglob("*.py"))
    used = set()
    for node in [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]:
        if isinstance(node, ast.Import):
            assert not [alias for alias in node.names if alias.name.startswith("poker_fast.")]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            if re.match(r"poker_fast(?!\.table)", node.module):
                used |= {(node.module, alias.name) for alias in node.names}
        elif isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value)
            if owner in modules and owner not in ("ledger", "room"):  # a Ledger, a Room
                used.add((owner, node.attr))
            if re.match("_[a-z]", node.attr) and node.attr not in ("_replace", "_asdict"):
                assert owner in ("self", "cls"), ast.unparse(node)
    assert len(used) > 30
    for module, name in used:
        assert name in (*modules[module].__all__, *PUBLIC, "__version__"), (module, name)


async def test_the_lobby_leads_to_each_game_and_back(ledger, tame):
    async with sit(ledger) as ann:
        await ann.click("Caribbean Stud")
        await ann.press("1", "d", "l")
        await ann.sees("A hand is waiting", "(3 in play)")
        await ann.press("right", "right", "left", "enter", "enter")
        await ann.sees("CRAZY PINEAPPLE")
        await ann.click("BUY-IN", "Enter BUY IN", "LOBBY")
        await ann.press("3", "escape")
        await ann.sees("PINEAPPLE OFC", "Balance 2,000")


@pytest.mark.parametrize(
    ("game", "keys"), [("caribbean", "3d"), ("pineapple", "dc"), ("ofc", "dbbbmmc")]
)
async def test_a_hand_resumes_where_it_stood(ledger, tame, game, keys):
    async with sit(ledger, game, **({} if game == "caribbean" else {"players": 3})) as ann:
        await ann.press(*keys)
        felt, saved = ann.lines[:17], ann.hand.to_json()
        controls = [c for c in ann.table.controls() if isinstance(c, Control)]
        assert len({control.keys.split()[0] for control in controls}) == len(controls)
    other = {"caribbean": caribbean.Rules(max_ante=9), "pineapple": pineapple.Rules(ante=1)}
    async with sit(ledger, game, rules=other.get(game, ofc.Rules(scoop_bonus=0))) as ann:
        assert (ann.lines[:17], ann.hand.to_json()) == (felt, saved)


async def test_the_shuffle_is_published_seeded_and_revealed(ledger, cli):
    async with sit(ledger, "caribbean") as ann:
        await ann.click("SHUFFLE")
        (published,) = re.findall("[0-9a-f]{64}", ann.text)
        assert published[:16] in "".join(line.plain for line in ann.table._story.told)
        await ann.click("ADD A SEED")
        await ann.type("-it's mine")
        await ann.press("enter")
    async with sit(ledger, "caribbean") as ann:
        await ann.press("1", "d", "s")
        assert published in ann.text and "Secret" not in ann.text
        await ann.press("escape", "f", "s", "c")
        view, command = ann.hand.view(0), shlex.split(ann.app.clipboard)
        await ann.press("1", "d", "f")
    assert ledger.entry(1).reveal.seeds == ("-it's mine",)
    assert len(ledger.entry(2).reveal.seeds[0]) == 32
    assert ledger.entry(1).reveal.scheme == 2
    assert f"--commitment={published}" in command
    assert cli(*command[1:], "--cards", pf.format_cards(view.cards + view.dealer_cards)).status == 0


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[red]x[/b]", "[red]x[/b]"),
        ("\x1b[2J\x07", "\\x1b[2J\\x07"),
        ("李é\u0301:x:", "李é\u0301:x:"),
    ],
)
async def test_a_name_stays_text(ledger, tame, name, shown):
    ledger.buy_in(shown, 1000)
    async with sit(ledger, "pineapple", name, size=(120, 40), players=2) as player:
        await player.press("d", "m", "r", "1", "d")
        assert shown in player.lines[0] and f"{shown} raises to 200" in player.log
        await player.press("w")
        await player.sees(f"{shown} shows")
        assert player.text.replace("\n", "").isprintable()


def test_no_guest_has_the_players_name():
    assert len({"bea", *map(str.lower, bot_names("BEA", 13))}) == 14
    assert bot_names("Bea ", 1) == ["Cyrus"]


async def test_the_screen_answers_while_others_think(ledger, tame, monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(ofc, "auto_action", lambda view: go.wait() and ofc.quick_action(view))
    monkeypatch.setattr(ofc, "advise", lambda view, real=ofc.advise: go.wait() and real(view, 1))
    try:
        async with sit(ledger, "ofc", players=2) as ann:
            await ann.press("d", *"bbbmm")
            await ann.pilot.press("h")
            await ann.sees("Working…")
            await ann.pilot.press("escape", "c")
            await ann.sees("Bea is to place")
            await ann.pilot.press("u")
            await ann.sees("Build a top row")
            await ann.pilot.press("escape")
            go.set()
            await ann.sees("Place 2 cards")
    finally:
        go.set()


async def test_two_windows_at_one_table(ledger, decks):
    decks.append("9c 7c 5d 4s 2s Kc Kd 6s 5s 3d")
    async with sit(ledger, "caribbean") as ann:
        await ann.press("3", "d")
        with Ledger(ledger.path) as second:
            async with sit(second, "caribbean") as twin:
                await twin.press("b")
        await ann.press("f")  # too late to lose less
        await ann.sees("DEALER WINS  -75", "Balance 925")
        assert "Another window played" in ann.log
        await ann.press("r")
        ledger.cash_out("Ann", 900)
        await ann.press("d")
        await ann.sees("25 free chips, and 75 are needed", "Balance 25")
    ledger.audit()


def test_looking_does_not_disturb_another_window(ledger, tame):
    first = Sitting.open(ledger, "Ann", CashGame).deal()
    with Ledger(ledger.path) as second:
        assert Sitting.open(second, "Ann", CashGame).game.seen == first.game.seen
    assert not played_out(first).account.held


async def test_a_bot_that_fails_can_be_tried_again(ledger, tame, monkeypatch):
    async with sit(ledger, "ofc", players=2) as ann:
        with monkeypatch.context() as patch:
            patch.setattr(ofc, "auto_action", lambda view: int(pf.format_cards(view.cards)))
            await ann.press("d", *"bbbmmc")
        assert ann.log.endswith("An automatic player failed to move (ValueError).")
        await ann.click("TRY AGAIN")
        await ann.sees("Place 2 cards")


async def test_a_locked_ledger_loses_nothing(ledger, tame):
    with Ledger(ledger.path, timeout=0) as impatient, closing(sqlite3.connect(ledger.path)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        async with sit(impatient, "caribbean") as ann:
            await ann.sees("TRY AGAIN")
            lock.rollback()
            await ann.press("enter", "1", "d")
            lock.execute("BEGIN IMMEDIATE")
            await ann.press("f")
            assert "locked" in ann.log and "FOLD" in ann.live()
            lock.rollback()
            await ann.press("f")
            assert ann.balance == 999


async def test_a_newer_table_is_left_untouched(ledger):
    ledger.keep(ledger.table("ofc/Ann"), '{"format": "poker_fast.table", "version": 4}')
    before, app = ledger.path.read_bytes(), TableApp(ledger, "Ann", "ofc")
    await app.run_async(headless=True)
    assert "a newer release" in str(app.return_value) and ledger.path.read_bytes() == before


async def test_without_colour_none_is_sent(ledger, decks, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    decks.append("Th Js 8d 4c 2h")
    async with sit(ledger, "caribbean") as ann:
        await ann.press("1", "d")
        await ann.sees("│  ♠  ││  ♡  ││  ♢  ││  ♣  │", "[  FOLD  ]", " rebet ")
        await ann.press("i")
        update = ann.app.screen._compositor.render_full_update()
        styles = {s.style for line in update.strips for strip in line for s in strip if s.style}
        assert all(c is None or c.is_default for s in styles for c in (s.color, s.bgcolor))


async def test_the_log_scrolls_and_a_small_window_says_so(ledger):
    async with sit(ledger, "caribbean") as ann:
        await ann.press("1", "d", "f")
        assert "Welcome" not in ann.text
        await ann.press("pageup", "pageup", "pageup")
        await ann.sees("Welcome")
        await ann.pilot.resize_terminal(60, 9)
        await ann.sees("at least 80 x 24")
        await ann.pilot.resize_terminal(120, 40)
        await ann.sees("You lose 1.", "Player: ")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["bridge"], "must be one of"),
        (["caribbean", "--blinds", "1/2"], "--blinds is an option of play pineapple"),
        (["--players", "3"], "play pineapple or play ofc"),
        (["ofc", "--players", "4"], "from 2 to 3"),
        (["ofc", "--rules", "-"], "needs a file"),
        (["pineapple", "--betting", "wild"], "--betting must be"),
        (["--name", " "], "a name cannot be empty"),
        (["--pace", "11"], "--pace must be"),
        (["caribbean", "--pay", "flush=6", "--progressive"], "needs a terminal"),
    ],
)
def test_the_command_refuses(cli, tmp_path, args, words):
    assert cli("play", "--data", tmp_path, *args).refused(words)
    assert not list(tmp_path.iterdir())


def test_the_command_leaves_a_damaged_file_alone(cli, tmp_path):
    (file := tmp_path / "ledger.sqlite3").write_bytes(b"not a ledger" * 99)
    assert cli("play", "--data", tmp_path).refused("ledger.sqlite3", "left untouched")
    assert file.read_bytes() == b"not a ledger" * 99


def test_the_command_says_how_to_install_its_extra(cli, monkeypatch):
    monkeypatch.setattr("poker_fast.cli.commands.play.find_spec", lambda name: None)
    assert cli("play").refused("[play]", '"textual>=')


def test_the_lobby_waits_for_no_game_and_no_room():
    code = "import sys, poker_fast.table.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "poker_fast.table.lobby" in loaded
    assert not {f"poker_fast.{name}" for name in ("room", *GAMES)} & set(loaded)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["tab\there\x1b[2J", " ", "x" * 200], ids=range(3))
async def test_a_stored_account_plays_whatever_its_name(tmp_path, tame, game, name):
    stored = Path(__file__).parents[1] / "stored" / "2" / "seating.sqlite3"
    with Ledger(shutil.copy(stored, tmp_path)) as ledger:
        async with sit(ledger, game, name) as player:
            await player.press(*["escape"] * (game != "caribbean"))  # past the options
            assert "\x1b" not in player.text + player.log
        sitting = Sitting.open(ledger, name, TableApp.screen_of(game).kind).deal()
        sitting = played_out(sitting)
        async with sit(ledger, game, name) as player:
            await player.press("e" if game == "ofc" else "w")
            assert player.balance == 2000 + sitting.entry.payoffs[sitting.scene.seat]
            assert "\x1b" not in player.text and player.table.scene
