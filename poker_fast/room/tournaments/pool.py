"""A tournament's prize pool in the ledger: it takes buy-ins and fees, and pays prizes and refunds.

All the money of a room's tournament moves here. ``prizes.py`` works out the amounts.
"""

from __future__ import annotations

import re

from poker_fast._support.checks import short_repr
from poker_fast.errors import RulesError
from poker_fast.ledger import Ledger
from poker_fast.room.tournaments.entrants import Entrant

_POOL = re.compile("room/[^/]+/tournament/")


def check_not_pool(name: str) -> None:
    """Refuses a player who has the name of a pool's account."""
    if _POOL.match(name):
        raise RulesError(f"{short_repr(name)} is the name of a prize pool, not of a player")


class Pool:
    """The pool's own account. All of its chips are held, so that nothing else can spend them.

    Fees go to the house's "fees" account. The house's "bots" account pays and collects for a bot.
    """

    def __init__(self, ledger: Ledger, account: str) -> None:
        self._dealer, self._account = ledger.dealer, account

    def _move(self, one: Entrant, chips: int, fee: int, reason: str, fee_reason: str) -> None:
        """Moves chips to the pool and a fee to the house, or both back if they are negative."""
        dealer, pool = self._dealer, self._account
        if one.bot:  # it has no account, so its fee passes through the pool's
            steps = [(-chips - fee, "bots", reason), (fee, "fees", fee_reason)]
            for amount, account, why in sorted(steps):  # the pool is paid before it pays
                dealer.charge(pool, amount, account=account, table=pool, reason=why)
        else:
            sides = (one.name, pool) if chips > 0 else (pool, one.name)
            dealer.transfer(*sides, abs(chips), table=pool, reason=reason)
            dealer.charge(one.name, fee, account="fees", table=pool, reason=fee_reason)

    def take(self, one: Entrant, chips: int, reason: str, *, fee: int = 0) -> None:
        """Takes a buy-in or the like, with its fee. Raises ``BalanceError`` if they lack either."""
        self._move(one, chips, fee, reason, "fee")
        if chips:
            self._dealer.hold(self._account, self._account, chips)

    def pay(self, one: Entrant, chips: int, reason: str, *, fee: int = 0) -> None:
        """Pays a prize, or a refund with its fees."""
        if chips:
            self._dealer.release(self._account, self._account, chips)
        self._move(one, -chips, -fee, reason, "refund of a fee")
