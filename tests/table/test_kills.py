"""Real processes, killed without warning while they play."""

import asyncio
import json
import multiprocessing
import os
import random
import signal
import time
from itertools import count
from multiprocessing.connection import wait

import pytest

from poker_fast import ofc
from poker_fast.ledger import Ledger
from poker_fast.table.app import TableApp
from poker_fast.table.game_screen import GameScreen
from poker_fast.table.sitting import Sitting
from poker_fast.table.storage_names import room_row
from tests.postgres import unsynced
from tests.table.player import automatic, first_legal, step

pytestmark = pytest.mark.unsanitized

GAMES = ("caribbean", "pineapple", "ofc")
TIMES = 10 if os.environ.get("POKER_FAST_THOROUGH") else 1
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # on Windows that is as sudden


@pytest.fixture(scope="module")
def context():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    late = [f"table.{game}.screen" for game in GAMES] + [f"{game}.players" for game in GAMES[1:]]
    late = [f"poker_fast.{module}" for module in (*late, "caribbean.seating")]
    context.set_forkserver_preload(
        [__name__, "textual.pilot", "textual.drivers.linux_driver", *late]
    )
    return context


def progress(entry):
    return (entry.id, json.loads(entry.hand().to_json())) if entry else (0, None)


def play_in_the_app(path, game, pipe):
    """Plays for ever, and reports each position as it goes to the screen."""
    ofc.auto_action, show = ofc.quick_action, GameScreen._show

    def report(screen, sitting):
        pipe.send(progress(sitting.entry))
        show(screen, sitting)

    async def play(pilot):
        while True:
            await asyncio.sleep(0.005)
            screen = next((s for s in app.screen_stack if isinstance(s, GameScreen)), None)
            if screen and screen.may_deal:
                screen.deal()
            elif screen and screen.may_act and not screen.sitting.bots_turn:
                screen.act(automatic(screen.scene.hand.view(screen.scene.seat)))

    GameScreen._show = report
    app = TableApp(unsynced(Ledger(path)), "Ann", game, pace=0)
    app.run(headless=True, auto_pilot=play)


def check_nothing_is_lost(path, game, shown):
    """The ledger adds up, and holds all that was shown, with the same cards."""
    with Ledger(path) as ledger:
        ledger.audit()
        number, seen = shown
        if number:
            stored = progress(ledger.entry(number))[1]
            assert {**stored, "actions": stored["actions"][: len(seen["actions"])]} == seen
        sitting = Sitting.open(ledger, "Ann", TableApp.screen_of(game).kind)
        assert ledger.account("Ann").balance + ledger.house == 10**6
        if sitting.in_play:  # the room has kept step with the hand
            assert sitting.account.held
            step(sitting, first_legal)


@pytest.fixture
def path(tmp_path):
    with Ledger(tmp_path / "ledger.sqlite3") as ledger:
        ledger.buy_in("Ann", 10**6)
        return ledger.path


def test_three_tables_at_once_are_killed_at_any_moment(context, path):
    dice = random.Random(1)
    for _ in range(6 * TIMES):
        running, shown = {}, {}
        steps = {game: dice.randint(1, 10) for game in GAMES}
        for game in GAMES:
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(
                target=play_in_the_app, args=(path, game, theirs), daemon=True
            )
            process.start()
            theirs.close()
            running[ours] = game, process
        while running:
            for pipe in wait(running):
                game, process = running[pipe]
                try:
                    shown[game] = pipe.recv()
                except (EOFError, OSError):
                    process.join()
                    pipe.close()
                    del running[pipe]
                    assert steps[game] <= 0, f"{game} ended by itself"
                steps[game] -= 1
                if not steps[game]:
                    time.sleep(dice.random() / 100)  # to land anywhere in the next step
                    process.kill()
        for game in GAMES:
            check_nothing_is_lost(path, game, shown[game])


def die_at_write(path, number):
    """Deals and loses a hand, and dies just before the write or commit of that number.

    To die before any other statement leaves the same files.
    """

    def trace(sql):
        if (
            not sql.startswith(("SELECT", "BEGIN", "SAVEPOINT", "RELEASE"))
            and next(counter) == number
        ):
            os.kill(os.getpid(), KILL)

    ledger, counter = unsynced(Ledger(path)), count(1)
    sitting = Sitting.open(ledger, "Ann", TableApp.screen_of("caribbean").kind)
    ledger._store._writer.set_trace_callback(trace)
    sitting.deal(ante=10).play("fold")


def test_a_kill_before_each_write_of_a_hand(context, path, tmp_path):
    with Ledger(path) as ledger:
        Sitting.open(ledger, "Ann", TableApp.screen_of("caribbean").kind)
    fresh, stages = path.read_bytes(), []
    for number in range(1, 400):
        (copy := tmp_path / f"{number}.sqlite3").write_bytes(fresh)
        process = context.Process(target=die_at_write, args=(copy, number))
        process.start()
        process.join()
        with Ledger(copy) as ledger:
            ledger.audit()
            account, table = ledger.account("Ann"), ledger.table(room_row("caribbean", "Ann"))
            stages.append((account.balance - 10**6, account.held, table.in_play))
        if not process.exitcode:
            break
    assert len(stages) > 20
    assert list(dict.fromkeys(stages)) == [(0, 0, False), (0, 30, True), (-10, 0, False)]
