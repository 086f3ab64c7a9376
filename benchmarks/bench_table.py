"""The table, as a person meets it: a real process on a terminal, timed until its words appear."""

import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import poker_fast as pf
from benchmarks.harness import Peer, Seconds
from poker_fast import caribbean
from poker_fast.cli.commands.play import LEDGER_FILE
from poker_fast.ledger import Ledger

pty = pytest.importorskip("pty")
pytest.importorskip("textual")


def _folder_with(folder, hands):
    """A ledger of so many pushed hands."""
    with Ledger(folder / LEDGER_FILE) as ledger, ledger.transaction():
        ledger.buy_in("Ann", 1000)
        hand = caribbean.Hand(deck=pf.Deck.stacked("AsKd9c5h2s AhKc9d5s2h"))
        hand.apply("bet")
        table = ledger.table("old")
        for _ in range(hands):
            table = ledger.begin(table, hand, ["Ann", "Opponent"], {"Ann": 3})
    return folder


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory):
    return {hands: _folder_with(tmp_path_factory.mktemp("data"), hands) for hands in (100, 100_000)}


@contextmanager
def _table(folder, *game):
    """Gives a function that types some keys, and waits for some words."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "poker_fast", "play", *game, "--name=Ann", f"--data={folder}"]
    environment = {**os.environ, "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def wait_for(words, keys=b""):
        os.write(ours, keys)
        seen = b""
        while words not in seen:
            assert select.select([ours], [], [], 30)[0], seen.decode(errors="replace")
            seen += os.read(ours, 1 << 16)

    try:
        yield wait_for
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("game", ["lobby", "caribbean", "pineapple", "ofc"])
def bench_first_screen(race, ledgers, game):
    def start():
        began = time.perf_counter()
        with _table(ledgers[100_000], *[game] * (game != "lobby")) as wait_for:
            wait_for(b"Balance 1,000")
            return Seconds(time.perf_counter() - began)

    race.within(f"first screen, {game}", start, seconds=1, checksum=game, rounds=3)


def bench_gamelogs(race, ledgers):
    def open_logs(hands):
        with _table(ledgers[hands]) as wait_for:
            wait_for(b"Balance 1,000")
            began = time.perf_counter()
            wait_for(b"Opponent", b"g")
            return Seconds(time.perf_counter() - began)

    # As quickly, to within the noise of a process that draws 60 frames a second.
    race.against(
        "GAMELOGS opens, 100,000 hands",
        lambda: open_logs(100_000),
        Peer("100 hands", lambda: open_logs(100)),
        bar=0.9,
        checksum="gamelogs",
        rounds=5,
    )
