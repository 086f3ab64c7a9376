"""The limits that docs/reference/protocol.md states, and the bucket that measures a rate."""

from __future__ import annotations

import time

MESSAGE_BYTES = 8192
REQUESTS_A_SECOND, REQUEST_BURST = 20, 60
UNANSWERED = 32
FLOOD = 100  # refusals for the rate, of which one a second is forgiven
CHAT_CHARACTERS, CHAT_LINES, CHAT_BURST = 300, 50, 5
SLOW_JOBS = 8
DOWNLOADS = 4
SIGN_IN_SECONDS, SIGN_IN_FAILURES = 30.0, 5
SILENT_SECONDS = 120.0
UNREAD_BYTES = 1 << 20
CONNECTIONS, MEMBER_CONNECTIONS, STRANGER_CONNECTIONS = 2000, 8, 32
WATCHED = 8
GUESTS = 1000
NAME_CHARACTERS, NAMES = 20, 10
TOKENS = 10
INVITATIONS = 200
TABLES, PRACTICE_TABLES = 500, 100
TOURNAMENTS = 20
CHIPS = 10**9
PAYOUT = 10**12
MISSED_EVENTS, LOG_EVENTS = 500, 100

STARTING_CHIPS = 10_000
BROKE_BELOW = 1000
ABANDONED_SECONDS = 600.0
# The hands that a table deals with no person taking part, before it rests.
UNWATCHED_HANDS, WATCHED_HANDS, TOURNAMENT_HANDS = 20, 100, 1000


class Bucket:
    """Allows ``rate`` uses a second, and ``burst`` of them at once."""

    __slots__ = ("_burst", "_left", "_rate", "_time")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._time = rate, burst, burst, time.monotonic()

    def take(self) -> bool:
        """Returns whether one more use is allowed, and counts it if so."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._time) * self._rate, self._burst)
        self._time, allowed = now, self._left >= 1
        self._left -= allowed
        return allowed
