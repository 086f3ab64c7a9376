"""What is particular to PostgreSQL: restarts, lost connections, passwords and shared databases."""

import json
import os
import signal
import subprocess
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast.ledger import Ledger, StorageError
from tests.ledger.club import begin, fill, raked
from tests.ledger.contender import NAMES
from tests.postgres import PASSWORD

pytestmark = pytest.mark.unsanitized


@pytest.fixture
def url(postgres):
    with postgres.databases() as new:
        yield new()


@pytest.fixture
def ledger(url):
    with Ledger(url, timeout=0) as opened:
        opened.buy_in("ann", 100)
        yield opened


def test_four_processes_contend_while_the_server_is_restarted(postgres, url, tmp_path):
    rooms, stop, seen = ["a", "b", "c", "d"], tmp_path / "stop", [0]

    def follow(hands):
        """Pages through the hands as they finish, until there are so many more."""
        goal, deadline = len(seen) + hands, time.monotonic() + 60
        while len(seen) < goal:
            assert time.monotonic() < deadline
            seen.extend(entry.id for entry, _ in ledger.finished_entries(after=seen[-1]))
            time.sleep(0.01)

    with Ledger(url) as ledger:
        with ledger.transaction():
            for room in rooms:
                ledger.dealer.claim(room)
            for name in NAMES:
                ledger.buy_in(name, 10**6)
        command = [sys.executable, "-m", "tests.ledger.contender", url]
        options = {"cwd": Path(__file__).parents[2], "stdout": subprocess.PIPE, "text": True}
        workers = [subprocess.Popen([*command, room, stop], **options) for room in rooms]
        try:
            assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * 4
            for crash in False, True:
                follow(30)
                postgres.restart(crash=crash)
            follow(30)
            stop.touch()
            reports = [json.loads(worker.communicate(timeout=60)[0]) for worker in workers]
        finally:
            for worker in workers:
                worker.kill()
        steps, due = [pair for done, _ in reports for pair in done], Counter()
        for sender, receiver in steps:
            due[sender] -= 5 + 7
            due[receiver] += 3 + 7
        assert all(done for done, _ in reports) and sum(failures for _, failures in reports)
        assert {one.name: one.balance - 10**6 for one in ledger.accounts()} == due
        assert ledger.house_accounts()["rake"] == ledger.house == 2 * len(steps)
        follow(len(steps) + 1 - len(seen))
        assert seen == list(range(len(steps) + 1))
        assert [one.id for one in ledger.transfers(limit=10_000)] == [*range(len(steps) + 3, 0, -1)]
        ledger.audit()


def test_rooms_store_plain_actions_side_by_side(ledger, url):
    with ledger.transaction():
        claim, entry = ledger.dealer.claim("side"), begin(ledger, "t", raked(), ["ann", "bo"])
    with Ledger(url, timeout=0) as other, ledger.transaction():
        ledger.dealer.claim("main")
        ledger.buy_in("ann", 1)
        with other.transaction():
            other.dealer.check_claim("side", claim)
            other.dealer.write_rows([("room/side/table/t", "seats", True)])
            other.dealer.store_hands([(entry, "played on")])
            other.dealer.append_feeds([("t", 1, "an event")])
    assert ledger.entry(1).saved_hand == "played on"


def cut(postgres, ledger):
    with postgres.connect() as db:
        process = ledger._store._writer.link.info.backend_pid
        db.execute("SELECT pg_terminate_backend(%s, 10000)", (process,))


def test_a_lost_connection_changes_nothing(postgres, ledger):
    with pytest.raises(StorageError, match="undid"), ledger.transaction():
        ledger.buy_in("ann", 1)
        cut(postgres, ledger)
        for _ in range(2):
            with pytest.raises(StorageError):
                ledger.buy_in("ann", 10)
    with pytest.raises(StorageError, match="all of it was stored or none"), ledger.transaction():
        ledger.buy_in("ann", 1)
        cut(postgres, ledger)
    assert ledger.buy_in("ann", 1000).balance == 1100
    cut(postgres, ledger)
    assert ledger.buy_in("ann", 1000).balance == 2100  # lost while idle, and nobody need know


def test_a_commit_whose_answer_is_lost_is_safe_to_retry_with_its_key(postgres, ledger, monkeypatch):
    writer = ledger._store._writer
    execute = writer.execute

    def unanswered(sql, *values):
        if sql == "COMMIT":
            execute(sql)
            cut(postgres, ledger)
        return execute(sql, *values)

    monkeypatch.setattr(writer, "execute", unanswered)
    with pytest.raises(StorageError, match="during the commit"):
        ledger.transfer("ann", "bo", 5, key="tip")
    assert ledger.account("bo").balance == 5
    ledger.transfer("ann", "bo", 5, key="tip")
    assert ledger.account("bo").balance == 5


def test_a_frozen_server_does_not_hang_a_call(ledger):
    link = ledger._store._writer.link
    process, link.patience = link.info.backend_pid, 0.2
    try:
        with pytest.raises(StorageError, match="does not answer"), ledger.transaction():
            os.kill(process, signal.SIGSTOP)
            ledger.buy_in("ann", 1)
    finally:
        os.kill(process, signal.SIGCONT)
    assert ledger.buy_in("ann", 10).balance == 110


def test_no_password_is_shown(postgres, url, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    front, _, back = url.partition(f":{PASSWORD}")
    for good in url, url.replace("postgresql:", "postgres:"), f"{front}{back}?password={PASSWORD}":
        with Ledger(good) as ledger:
            assert ledger.path == front + back and PASSWORD not in repr(ledger)
    for bad in (
        url + "_missing",
        url.replace(PASSWORD, PASSWORD + "x"),
        url.replace(":5432", ":1"),  # another socket's name in the server's own folder
        *(url.replace(PASSWORD, f"x{mark}{PASSWORD}") for mark in ("@", "/", "?", "%", "\0")),
        f"{front}{back}?password=x&{PASSWORD}",
        f"{url}?nonsense=1",
        f"postgresql://club:{PASSWORD}/club",
        url.replace("postgresql", "postgresql+psycopg"),
        url.replace("postgresql", "PostgreSQL"),
        url.replace("://", ":/"),
        f" {url}",
        Path(url),
        f"user=club password={PASSWORD}",
    ):
        with pytest.raises(StorageError) as caught:
            Ledger(bad)
        chain = [caught.value]
        while chain[-1].__context__:
            chain.append(chain[-1].__context__)
        told = "".join(traceback.format_exception(caught.value)) + repr(chain)
        assert PASSWORD not in told
    with Ledger(url) as ledger, pytest.raises(pf.PokerError, match="is a file") as caught:
        ledger.backup(url)
    for args in ("audit", url), ("audit", url + "x"), ("copy", url, url), ("backup", url, url):
        assert PASSWORD not in repr(cli("ledger", *args))
    assert PASSWORD not in repr(cli("review", url + "x"))
    assert not list(tmp_path.iterdir())


def test_a_database_is_shared_with_other_programs(postgres, url):
    with postgres.connect(url) as db:
        db.execute("CREATE TABLE public.accounts AS SELECT 'theirs' AS name")
        with pytest.raises(StorageError, match="holds no ledger"):
            Ledger(url, read_only=True)
        db.execute("CREATE SCHEMA poker_fast; CREATE TABLE poker_fast.notes ()")
        with pytest.raises(pf.FileFormatError, match="not a poker-fast ledger"):
            Ledger(url)
        db.execute("DROP TABLE poker_fast.notes")
        with fill(Ledger(url)) as ledger:
            db.execute("UPDATE about SET version = 4")
            for call in lambda: Ledger(url), lambda: ledger.buy_in("ann", 1):
                with pytest.raises(pf.FileFormatError, match="upgrade"):
                    call()
        db.execute("UPDATE about SET version = 3; DROP TABLE holds")
        with pytest.raises(pf.FileFormatError, match="damaged"):
            Ledger(url)
        assert db.execute("SELECT * FROM public.accounts").fetchall() == [("theirs",)]


def test_the_order_and_the_names_do_not_depend_on_the_databases_locale(postgres):
    import psycopg

    with postgres.connect() as db:
        db.execute("CREATE DATABASE latin TEMPLATE template0 ENCODING LATIN1")
        with pytest.raises(StorageError, match="LATIN1"):
            Ledger(postgres.url("latin"))
        try:
            db.execute("CREATE DATABASE en TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE en")
        except psycopg.Error:
            pytest.skip("this server has no ICU")
    with Ledger(postgres.url("en")) as ledger:
        for name in "aBéZ":
            ledger.buy_in(name, 1)
        assert [account.name for account in ledger.accounts(after="B")] == list("Zaé")


def test_without_psycopg_the_message_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "poker_fast.ledger._postgres", raising=False)
    with pytest.raises(StorageError, match=r"extra \[postgres\].*psycopg"):
        Ledger(f"postgresql:///club?host={tmp_path}")
