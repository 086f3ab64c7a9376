"""Saves a run to a file, and resumes it. A kill at any moment leaves the file whole."""

from __future__ import annotations

import hashlib
import json
import logging
import time
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._support.checks import check_int, check_seed, printable, seed_or_fresh, short_repr
from poker_fast._support.files import check_output, open_to_read, replacing
from poker_fast._support.stored import MAX_STATE_CHARS, dump_state, load_state
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.simulation._jobs import Job
from poker_fast.simulation._marks import Mark, marks, old_mark
from poker_fast.simulation._replays import makes_same_moves
from poker_fast.simulation._results import Point
from poker_fast.simulation._runner import Sample, State

if TYPE_CHECKING:
    from concurrent.futures import Executor

_KIND, _VERSION = "checkpoint", 3
_SECONDS_BETWEEN_SAVES = 1
_OLD_FIELDS = ("job", "seed", "rounds", "tally", "points")
_FIELDS = (*_OLD_FIELDS, "samples", "end")
_VOUCH = "give a strategy_id (--strategy-id) to vouch for it"


def _checksum(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def seed_or_short(seed: int | None) -> int:
    """Returns the seed, or draws one short enough for spreadsheets and JSON to keep exactly."""
    return seed_or_fresh(None) % 10**15 if seed is None else seed


def _difference(name: str, saved: Any, wanted: Any) -> str | None:
    """Describes the first setting that differs, or returns ``None`` if none does."""
    if saved == wanted:
        return None
    if isinstance(saved, dict) and isinstance(wanted, dict):
        for key in {**wanted, **saved}:
            if found := _difference(f"{name}.{key}", saved.get(key), wanted.get(key)):
                return found
    return f"{name.lstrip('.')} is {short_repr(saved)} there, and {short_repr(wanted)} here"


def _state_from(data: dict[str, Any], *, cut: bool = False) -> State:
    points = [Point(n, tuple(mean), tuple(error)) for n, mean, error in data["points"]]
    samples = [Sample(*sample) for sample in data.get("samples", ())]
    return State(data["rounds"], data["tally"], tuple(points), tuple(samples), cut)


def _state_data(state: State) -> dict[str, Any]:
    return {name: value for name, value in state._asdict().items() if name != "cut"}


def _names(players: list[Mark]) -> str:
    return " or ".join(dict.fromkeys(player.name for player in players))


def _changed(saved: list[Mark], players: list[Mark]) -> list[Mark]:
    """Returns the built-in players who play otherwise than those of the saved marks."""
    seats = zip(saved, players, strict=False)
    return [new for old, new in seats if (old.probes, old.revision) != (new.probes, new.revision)]


def _read_marks(saved: list[Any], version: int, ours: list[Mark], named: bool) -> list[Mark]:
    """Returns a file's marks. Those of an older version are read with the help of ``ours``."""
    if version > 2:
        return [Mark(**mark) for mark in saved]
    seats = zip(saved, ours, strict=False)
    return [old_mark(text, here, version, named=named) for text, here in seats]


def _warn(message: str) -> None:
    logging.getLogger("poker_fast").warning("poker-fast: %s", message)


class _Saved(NamedTuple):
    """The contents of a checkpoint file.

    ``state`` ends with a whole round, so it can be resumed. ``end`` is the final state of a run
    that may have finished inside a round.
    """

    version: int
    settings: dict[str, Any]
    strategy_id: str | None
    players: list[Mark]
    seed: int
    state: State
    end: State | None


class Checkpoint:
    """Reads the file if there is one, and writes it from then on.

    It supplies a missing ``seed``, the ``state`` to go on from, and the ``job`` with the players
    who began the file. If ``sampled``, the run must record how the caller's functions play.
    The file notes the version that it was ``begun_in``, which says who its built-in players are.
    """

    def __init__(
        self,
        file: Any,
        job: Job,
        seed: int | None,
        hands: int,
        strategy_id: str | None,
        executor: Executor | None,
    ) -> None:
        # `_read` refuses a plain file that is no checkpoint, and can say what is wrong with it.
        self._path = check_output("the checkpoint", file, "a checkpoint", lambda _: True)
        self._name, self._strategy_id = printable(str(file)), strategy_id
        self.job, self._begun_in = job, _VERSION
        self.sampled = strategy_id is None and any(player.callers_own for player in job.players)
        self.seed, self.state = seed_or_short(seed), State()
        self._end: State | None = None
        self._written: tuple[State, State | None] | None = None
        self._read_only, self._due = False, 0.0
        if self._path.exists() and self._path.stat().st_size:
            try:
                saved = self._read()
                self._check_job(saved, seed, hands)
            except PokerError as error:
                raise type(error)(f"{self._name}: {error}") from None
            self._resume(saved, hands, executor)
        else:
            job.check_new_run()
            self._players = marks(job, _VERSION)
        self.save()  # a file that cannot be written is found out now, not after an hour

    def _settings(self) -> dict[str, Any]:
        return {
            "game": self.job.game.name,
            "rules": self.job.rules.to_dict(),
            **self.job.settings(),
        }

    def _read(self) -> _Saved:
        with open_to_read(self._path) as stream:
            data = stream.read(MAX_STATE_CHARS + 1)
        with load_state(_KIND, _VERSION, data) as saved:
            version = saved["version"]
            body = {name: saved[name] for name in (_FIELDS if version > 2 else _OLD_FIELDS)}
            if saved["sha256"] != _checksum(body):
                raise FileFormatError("the checkpoint is damaged: it does not match its checksum")
            settings = dict(body["job"])
            strategy_id, players = settings.pop("strategy_id", None), settings.pop("strategy")
            begun_in = check_int("begun_in", settings.pop("begun_in", version), 1, version)
            named = strategy_id is not None
            ours = marks(self.job, begun_in)
            if version == 2 and _changed(_read_marks(players, version, ours, named), ours):
                # Release 0.1 saved a run that it took over from version 1 as version 2.
                first = marks(self.job, 1)
                if not _changed(_read_marks(players, version, first, named), first):
                    begun_in, ours = 1, first
            self._begun_in, self._players = begun_in, ours
            return _Saved(
                version=version,
                settings=self._as_written_today(settings),
                strategy_id=strategy_id,
                players=_read_marks(players, version, ours, named),
                seed=check_seed(body["seed"]),
                state=_state_from(body),
                end=_state_from(body["end"], cut=True) if body.get("end") else None,
            )

    def _as_written_today(self, saved: dict[str, Any]) -> dict[str, Any]:
        """Returns saved settings, with the default of each one that their release lacked."""
        job = self.job
        if saved["game"] != job.game.name:
            return saved
        options = job.options()
        defaults = {name: options[name] for name in job.settings()}
        rules = type(job.rules).from_dict(saved["rules"]).to_dict()
        return {**defaults, **saved, "rules": job.with_idle_rules(rules)}

    def _check_job(self, saved: _Saved, seed: int | None, hands: int) -> None:
        """Refuses a file of another simulation, as far as that shows without playing a hand."""
        theirs, ours = saved.players, self._players
        differs = (
            _difference("", saved.settings, json.loads(json.dumps(self._settings())))
            or _difference("strategy_id", saved.strategy_id or self._strategy_id, self._strategy_id)
            or _difference("strategy", [one.name for one in theirs], [one.name for one in ours])
            or _difference("the seed", saved.seed, saved.seed if seed is None else seed)
        )
        if differs:
            raise FileFormatError(f"the checkpoint is of another simulation: {differs}")
        for there, here in zip(theirs, ours, strict=True):
            if (there.table, there.callers_own) != (here.table, here.callers_own):
                raise FileFormatError(
                    "the checkpoint is of another simulation: "
                    f"its strategy is another player named {here.name}"
                )
            if here.callers_own and self.sampled and saved.version < 3:
                raise FileFormatError(
                    f"a checkpoint of version {saved.version} does not record how the strategy "
                    f"{here.name} plays: if it is the one that began the run, {_VOUCH}"
                )
            if self.sampled and there.source and here.source and there.source != here.source:
                raise FileFormatError(
                    f"the source of the strategy {here.name} has changed since the checkpoint: "
                    f"name a new file, or if it plays as it did, {_VOUCH}"
                )
        if saved.state.hands > hands:
            raise PokerError(
                f"the checkpoint holds {saved.state.hands:,} hands, more than the {hands:,} asked"
            )

    def _resume(self, saved: _Saved, hands: int, executor: Executor | None) -> None:
        """Takes the saved state, if today's players are those who played it."""
        self.seed, last = saved.seed, saved.end or saved.state
        changed = _changed(saved.players, self._players)
        formers = [one.name for one in self.job.players if one.as_in(self._begun_in) is not one]
        self.job = self.job.as_in(self._begun_in)
        if self.sampled and not makes_same_moves(self.job, self.seed, last.samples, executor):
            own = [player for player in self._players if player.callers_own]
            raise FileFormatError(
                f"{self._name}: the strategy {_names(own + changed)} does not play the "
                "checkpoint's hands as it did. If it has changed, name a new file. If it only "
                f"draws random numbers or keeps state, {_VOUCH}"
            )
        if changed and last.hands:
            self._give_totals(last, hands, _names(changed))
            return
        self.state, self._end = saved.state, saved.end
        if formers:
            players = " and ".join(dict.fromkeys(formers))
            _warn(f"{self._name}: the run goes on with {players} as in the release that began it")

    def _give_totals(self, last: State, hands: int, player: str) -> None:
        """Reports the saved hands of a player who has since changed, and refuses to add any."""
        cause = (
            f"{self._name}: the built-in strategy {player} has changed since the checkpoint was "
            "written, so the run cannot go on"
        )
        if hands != last.hands:
            net = " / ".join(f"{chips:+,}" for chips in last.tally["net"])
            raise FileFormatError(
                f"{cause}. It holds {last.hands:,} hands, with net chips of {net}: "
                f"ask for {last.hands:,} hands to get its whole result, or name a new file"
            )
        _warn(f"{cause}. These are the earlier player's totals")
        self.state, self._read_only = last, True

    def note(self, state: State) -> None:
        """Takes a later state, and saves it if that is due. A cut round could not be resumed."""
        if state.cut:
            self._end = state
        elif state is not self.state:
            self.state, self._end = state, None
        if time.monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        """Writes the latest state."""
        state, end = latest = self.state, self._end
        if self._read_only or latest == self._written:
            return
        players = {
            "strategy_id": self._strategy_id,
            "strategy": [player._asdict() for player in self._players],
            "begun_in": self._begun_in,
        }
        body = {
            "job": {**self._settings(), **players},
            "seed": self.seed,
            **_state_data(state),
            "end": end and _state_data(end),
        }
        text = dump_state(_KIND, _VERSION, {**body, "sha256": _checksum(body)})
        with replacing(self._path) as stream:
            stream.write(text.encode())
        self._written, self._due = latest, time.monotonic() + _SECONDS_BETWEEN_SAVES
