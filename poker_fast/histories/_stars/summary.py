"""A hand's summary: the pot, the fees, the board and each seat's result. Amounts are in grains."""

from __future__ import annotations

import re
from functools import lru_cache

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError
from poker_fast.histories._stars.amounts import AMOUNT, grains
from poker_fast.histories._stars.players import Player

_TOTAL = re.compile(rf"Total pot:? ({AMOUNT})", re.IGNORECASE)
_COLUMN = re.compile(rf"([^\d]*?):? ?({AMOUNT})\.?")
_PART_OF_THE_POT = re.compile(r"(?:main|side) pot", re.IGNORECASE)
_FEES = {"jackpot", "jackpot fee", "jp rake", "bbj", "bingo", "fortune", "tax", "splash fee", "fee"}
_RESULT = re.compile(r"Seat (\d{1,3}): (.*)")
_DIGIT = re.compile("[0-9]")
_TURNED_OVER = re.compile(r" ([Ss]howed|[Mm]ucked) \[([^\]]*)\]")
_PAYMENT = re.compile(
    r" (won|collected|Cashout Risk|EV Cashout|AII Premium|AII Payout|cashed out(?: the hand)? for"
    rf"|Cash Out Fee) \(?({AMOUNT})",
    re.IGNORECASE,
)
_MONEY = re.compile(r"[($€£¥₮₹₽](?: ?\d[\d,.']*(?![\w,.'-])|(?<=\d[€£])|(?<=\d [€£]))")


class Summary:
    """``rake`` is the column of that name, and ``fees`` are the others that are not zero."""

    def __init__(self, seats: dict[int, Player]) -> None:
        self._seats = seats
        self.total_pot: int | None = None
        self.rake: int | None = None
        self.fees: list[int] = []
        self.board = ""
        self.runs = ""  # in words, such as "twice"

    def read(self, line: str) -> bool:
        """Takes note of a line, and returns whether all of it was understood."""
        if found := _RESULT.fullmatch(line):
            player = self._seats.get(int(found[1]))
            if player is None or not found[2].startswith(player.name):
                return not _MONEY.search(found[2])
            return _read_result(player, found[2][len(player.name) :])
        if (found := _TOTAL.match(line)) and self.total_pot is None:
            self.total_pot = grains(found[1])
            columns = line.split("|")[1:]
            if len(columns) > len(_FEES):
                return False
            return all(map(self._read_column, columns))
        if line.startswith("Board "):
            self.board = line.removeprefix("Board ")
        elif line.startswith("Hand was run "):
            self.runs = line.removeprefix("Hand was run ")
        else:
            return False
        return True

    def _read_column(self, column: str) -> bool:
        name, amount = _column(column)
        if name == "rake":
            self.rake = (self.rake or 0) + amount
        elif name not in _FEES:
            return not amount or bool(_PART_OF_THE_POT.match(name))
        elif amount:
            self.fees.append(amount)
        return True


@lru_cache(maxsize=256)
def _column(text: str) -> tuple[str, int]:
    """Returns a column's name and amount. An odd one is all name, and not 0 if it has a digit."""
    if found := _COLUMN.fullmatch(text.strip()):
        return found[1].lower(), grains(found[2])
    return text.strip(), any(map(str.isdigit, text))


def _read_result(player: Player, words: str) -> bool:
    if "[" in words and (found := _TURNED_OVER.search(words)):
        cards = player.holds(found[2])
        if found[1].lower() == "showed" and len(cards) > len(player.shown):
            player.shown = cards
    if "mucked" in words:
        player.mucked = True
    if not _DIGIT.search(words):
        return True
    if "pot not awarded" in words:
        player.deals().pot_kept = True
    parts = _PAYMENT.split(words)  # other words, a kind of payment, its amount, and so on
    stated: dict[str, int] = {}
    for at in range(1, len(parts), 3):
        kind = parts[at].lower()
        stated[kind] = stated.get(kind, 0) + grains(parts[at + 1])
    player.won_by_summary = stated.pop("won", 0) + stated.pop("collected", 0)
    if stated:
        _note_side_deals(player, stated)
    return not _MONEY.search("".join(parts[::3]))


def _note_side_deals(player: Player, stated: dict[str, int]) -> None:
    """The lines of play come first. The summary counts where they say nothing."""
    deals = player.deals()
    deals.insurance = deals.insurance or stated.get("aii payout", 0) - stated.get("aii premium", 0)
    risk = stated.get("cashout risk")
    if not (deals.cash_outs or deals.risk or deals.received):
        deals.cash_outs = {paid for kind, paid in stated.items() if kind.startswith("cashed")}
        deals.risk = risk or 0
        # An "EV Cashout" is the whole payment, with what was collected from the pot.
        deals.received = max(0, stated.get("ev cashout", 0) - player.collected)
    elif risk not in (None, deals.risk) and not deals.received:
        raise FileFormatError(
            f"the summary and the play differ on {short_repr(player.name)}'s cash-out"
        )
