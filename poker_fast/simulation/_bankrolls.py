"""Sessions of Caribbean Stud on one bankroll: their paths, and how many are ruined."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_chips, check_int
from poker_fast.errors import LimitError, RulesError
from poker_fast.simulation._results import Bankroll
from poker_fast.simulation._tallies import Tally, merged

MAX_SESSION = 10**6
_PATHS = 20
_STEPS = 200
_BATCH_HANDS = 1 << 15  # so that the balances stay in cache


class Sessions:
    """Follows a bankroll through sessions of ``length`` hands.

    The core reports each hand as a code, and ``nets`` has the chips that each code wins.
    """

    def __init__(self, start: int, length: int, needed: int, nets: Sequence[int]) -> None:
        self.start, self.needed = check_chips("bankroll", start), needed
        self.length = check_int("session", length, 1, MAX_SESSION, LimitError)
        if self.start < needed:
            raise RulesError(f"a bankroll of {self.start:,} is too small: a hand needs {needed:,}")
        if self.start + self.length * max(map(abs, nets)) >= 2**63:
            raise LimitError(f"a session of {self.length:,} hands could win over 2**63 chips")
        self._nets = np.array(nets, np.int64)
        self._steps = sorted({self.length * step // _STEPS for step in range(_STEPS + 1)})

    def _batch(self, first: int, codes: NDArray[np.uint16]) -> Tally:
        won = self._nets.take(codes).cumsum(axis=1)
        broke = won < self.needed - self.start
        ruined = broke.any(axis=1)
        played = np.where(ruined, broke.argmax(axis=1) + 1, self.length)
        final = won[np.arange(len(won)), played - 1]
        steps = np.searchsorted(self._steps, played[ruined])
        tally = {
            "sessions": [len(won), int((final > 0).sum()), sum(final.tolist())],
            "ruins": np.bincount(steps, minlength=len(self._steps)).tolist(),
        }
        for row in range(min(_PATHS - first, len(won))):
            path = won[row, np.minimum(self._steps[1:], played[row]) - 1] + self.start
            tally[f"path {first + row}"] = [self.start, *path.tolist()]
        return tally

    def follow(self, first: int, codes: NDArray[np.uint16]) -> Tally:
        """Returns the tally of some whole sessions, which are numbered from ``first``."""
        rows, batch = codes.reshape(-1, self.length), max(_BATCH_HANDS // self.length, 1)
        tally: Tally = {}
        for at in range(0, len(rows), batch):
            tally = merged(tally, self._batch(first + at, rows[at : at + batch]))
        return tally

    def summary(self, tally: Tally) -> Bankroll:
        """Returns the ``Bankroll`` for a tally of at least one session."""
        sessions, ahead, won = tally["sessions"]
        return Bankroll(
            start=self.start,
            needed=self.needed,
            session=self.length,
            sessions=sessions,
            ruined=sum(tally["ruins"]),
            ahead=ahead,
            mean_final=(self.start * sessions + won) / sessions,
            steps=tuple(self._steps),
            ruined_by=tuple(np.cumsum(tally["ruins"]).tolist()),
            paths=tuple(tuple(tally[f"path {row}"]) for row in range(min(_PATHS, sessions))),
        )
