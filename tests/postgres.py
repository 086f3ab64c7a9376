"""A throw-away PostgreSQL server for the tests, on a Unix socket in a folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

PASSWORD = "hunter2-s3cret"
_MEMORY = "/dev/shm"
_SETTINGS = ("listen_addresses=", "fsync=off", "shared_buffers=32MB", "max_connections=200")


def unsynced(ledger):
    """Returns the ledger, set not to wait for the disk. The server never does."""
    if isinstance(ledger.path, Path):
        with ledger.transaction():
            pass
        ledger._store._writer.execute("PRAGMA synchronous = OFF")
    return ledger


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


def _owner():
    """PostgreSQL refuses to run as root."""
    import pwd

    if os.geteuid():
        return {}
    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or users["nobody"]
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


class Server:
    def __init__(self, programs, folder):
        self.folder, self._programs, self._process = folder, programs, None
        self._free, self._made = [], 0
        owner = _owner()
        self._as_owner = {"cwd": folder, **owner}
        if owner:
            os.chown(folder, owner["user"], owner["group"])
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        options = "-D data -U club -A password --pwfile password -E UTF8 --no-locale --no-sync"
        command = [programs / "initdb", *options.split()]
        subprocess.run(command, check=True, capture_output=True, **self._as_owner)

    def url(self, database="postgres"):
        host = quote(str(self.folder), safe="")
        return f"postgresql://club:{PASSWORD}@{host}:5432/{database}"

    def connect(self, url=None):
        import psycopg

        return psycopg.connect(
            url or self.url(), autocommit=True, options="-csearch_path=poker_fast"
        )

    def start(self):
        import psycopg

        command = [self._programs / "postgres", "-D", "data", "-k", self.folder, "-p", "5432"]
        with (self.folder / "log").open("ab") as log:
            command += [f"--{setting}" for setting in _SETTINGS]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_owner)
        deadline = time.monotonic() + 60
        while True:
            try:
                return self.connect().close()
            except psycopg.OperationalError:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    pytest.fail(f"PostgreSQL did not start: {(self.folder / 'log').read_text()}")
                time.sleep(0.02)

    def stop(self, *, crash=False):
        """After a ``crash``, the next start recovers from the server's log."""
        if self._process is not None:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait(60)

    def restart(self, *, crash=False):
        self.stop(crash=crash)
        self.start()

    @contextmanager
    def databases(self):
        """Yields a function that gives an empty database's address. They are emptied for reuse."""
        taken = []

        def new():
            if not self._free:
                self._made += 1
                with self.connect() as db:
                    db.execute(f"CREATE DATABASE club{self._made}")
                self._free.append(self.url(f"club{self._made}"))
            taken.append(self._free.pop())
            return taken[-1]

        yield new
        for url in taken:
            with self.connect(url) as db:
                db.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid <> "
                    "pg_backend_pid() AND datname = current_database() AND usename IS NOT NULL"
                )
                db.execute("DROP SCHEMA IF EXISTS poker_fast, public CASCADE; CREATE SCHEMA public")
            self._free.append(url)


@contextmanager
def running_server():
    pytest.importorskip("psycopg")
    if os.name != "posix" or (programs := _programs()) is None:
        pytest.skip("no PostgreSQL server")
    # A cluster is thousands of files, which are much quicker in memory. A socket's path is short.
    in_memory = os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 2 << 30
    with tempfile.TemporaryDirectory(prefix="pg", dir=_MEMORY if in_memory else None) as folder:
        server = Server(programs, Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)
