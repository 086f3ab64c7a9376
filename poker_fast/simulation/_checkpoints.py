"""A job's state in a file that a kill at any moment leaves whole."""

from __future__ import annotations

import hashlib
import json
import time
from typing import Any

from poker_fast._support.checks import check_seed, seed_or_fresh, show
from poker_fast._support.files import check_file, replacing
from poker_fast._support.stored import MAX_STATE_CHARS, dump_state, load_state
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.simulation._jobs import Job
from poker_fast.simulation._marks import made_first_mark, marks
from poker_fast.simulation._results import Point
from poker_fast.simulation._runner import State

_KIND, _VERSION = "checkpoint", 2
_SECONDS_BETWEEN_SAVES = 1


def _checksum(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def seed_or_short(seed: int | None) -> int:
    """The seed, or a fresh one that spreadsheets and readers of JSON keep to the last digit."""
    return seed_or_fresh(None) % 10**15 if seed is None else seed


def _difference(name: str, saved: Any, wanted: Any) -> str | None:
    """The first setting that differs, in words."""
    if saved == wanted:
        return None
    if isinstance(saved, dict) and isinstance(wanted, dict):
        for key in {**wanted, **saved}:
            if found := _difference(f"{name}.{key}", saved.get(key), wanted.get(key)):
                return found
    return f"{name.lstrip('.')} is {show(saved)} there, and {show(wanted)} here"


def _as_written_today(saved: dict[str, Any], job: Job) -> dict[str, Any]:
    """A saved job, with the default of each rule and option that its release did not have."""
    if saved["game"] != job.game.name:
        return saved
    options = job.options()
    defaults = {name: options[name] for name in job.settings()}
    rules = type(job.rules).from_dict(saved["rules"])
    return {**defaults, **saved, "rules": rules.to_dict()}


class Checkpoint:
    """Reads the file if there is one, and writes it from then on.

    It supplies a missing ``seed``, and the ``job`` with the players who began the file.
    """

    def __init__(
        self, file: object, job: Job, seed: int | None, hands: int, strategy_id: str | None
    ) -> None:
        self._path = check_file("the checkpoint", file)
        self.job = job
        self._job: dict[str, Any] = {
            "game": job.game.name,
            "rules": job.rules.to_dict(),
            **job.settings(),
            "strategy_id": strategy_id,
            "strategy": marks(job, named=strategy_id is not None),
        }
        self.seed, self.state = seed_or_short(seed), State()
        self._saved: State | None = None
        self._due = 0.0
        if self._path.exists() and self._path.stat().st_size:
            try:
                self._read(job, seed, hands)
            except PokerError as error:
                raise type(error)(f"{file}: {error}") from None
        self.save()  # a file that cannot be written is found out now, not after an hour

    def _read(self, job: Job, seed: int | None, hands: int) -> None:
        with self._path.open("rb") as stream:
            data = stream.read(MAX_STATE_CHARS + 1)
        with load_state(_KIND, _VERSION, data) as saved:
            body = {name: saved[name] for name in ("job", "seed", "rounds", "tally", "points")}
            if saved["sha256"] != _checksum(body):
                raise FileFormatError("the checkpoint is damaged: it does not match its checksum")
            points = [Point(n, tuple(mean), tuple(error)) for n, mean, error in body["points"]]
            self.seed = check_seed(body["seed"])
            self.state = State(body["rounds"], body["tally"], tuple(points))
            played, theirs = self.state.hands, _as_written_today(body["job"], job)
            if theirs["strategy"] != self._job["strategy"]:
                self._seat_former_players(theirs["strategy"], saved["version"])
            if saved["version"] == 1:
                theirs |= self._players_of_version_1(theirs["strategy"], job)
        differs = _difference("", theirs, json.loads(json.dumps(self._job))) or _difference(
            "the seed", self.seed, self.seed if seed is None else seed
        )
        if differs:
            raise FileFormatError(f"the checkpoint is of another simulation: {differs}")
        if played > hands:
            raise PokerError(
                f"the checkpoint holds {played:,} hands, more than the {hands:,} asked"
            )

    def _seat_former_players(self, saved: list[str], version: int) -> None:
        """If they wrote the file, as they did all of version 1, it goes on under their marks."""
        if any(player.former for player in self.job.players):
            former = marks(self.job, named=self._job["strategy_id"] is not None, formerly=True)
            if version == 1 or saved == former:
                self.job, self._job["strategy"] = self.job.with_former_players(), former

    def _players_of_version_1(self, saved: list[str], job: Job) -> dict[str, Any]:
        """Today's mark for each function that made its old one. The file had no id to differ."""
        today = list(saved)
        for seat, player in enumerate(job.players[: len(saved)]):
            if player.callers_own and made_first_mark(player, saved[seat]):
                today[seat] = self._job["strategy"][seat]
        return {"strategy_id": self._job["strategy_id"], "strategy": today}

    def note(self, state: State) -> None:
        """Takes a later state, and saves it if that is due. A cut round could not be resumed."""
        if not state.cut:
            self.state = state
        if time.monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        """Writes the latest state."""
        state = self.state
        if state is self._saved:
            return
        body = {"job": self._job, "seed": self.seed, **state._asdict()}
        del body["cut"]
        text = dump_state(_KIND, _VERSION, {**body, "sha256": _checksum(body)})
        with replacing(self._path) as stream:
            stream.write(text.encode())
        self._saved, self._due = state, time.monotonic() + _SECONDS_BETWEEN_SAVES
