"""What a hand's lines say, player by player. Amounts are in grains.

A line counts only if all of it is a known form with a seated player's name, so chat cannot pass for
play. Other lines are skipped: if one of them moved chips, the sums give that away.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from poker_fast._support.checks import show
from poker_fast.errors import FileFormatError, LimitError
from poker_fast.histories._stars.amounts import AMOUNT, grains, sign
from poker_fast.histories._stars.boards import Boards, cards_in

MAX_SEATS = 23  # all that one deck could deal to; the game has its own limit on those dealt in

_CARDS = r"\[([^\]]*)\]"
_SEAT = re.compile(rf"Seat (\d{{1,3}}): (.+) \( ?({AMOUNT}) in chips\b.*")
_NOTES = r"(?:,? and is all.in| and has reached the \S+ cap| ?\([^()]*\))*"
_WAGER = re.compile(rf"(calls|bets|raises(?: {AMOUNT})? to|raises|ALLIN) ({AMOUNT}){_NOTES}")
_PASS = re.compile(rf"(folds|checks)(?: {_CARDS})?{_NOTES}")
_POST = re.compile(rf"(?i:posts?((?: [a-z&]+){{0,5}})|(straddle)s?) ({AMOUNT}){_NOTES}")
_SHOW = re.compile(rf"(shows|mucks|doesn't show)(?: hand)?(?: {_CARDS})?(?: .*)?")
_STREET = re.compile(r"\*\*\* ?([A-Z -]+?) ?\*\*\*(.*)")
_DEALT = re.compile(rf"Dealt to (.+) {_CARDS}")
_RETURNED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_COLLECTED = re.compile(
    rf"(.+) collected \(?({AMOUNT})\)? from (?:the )?(?:main |side )?pot[\d -]*"
)
_CASHED_OUT = re.compile(rf"(.+?):? [Cc]ashed [Oo]ut the hand for ({AMOUNT})(?: \| .*)?")
_ADDED = re.compile(rf"(?:STP added|Cash Drop to Pot) ?: (?:total )?({AMOUNT})")
_TOTAL = re.compile(rf"Total pot ({AMOUNT})")
_FEE = re.compile(rf"\| (?:Rake|Jackpot|Bingo|Fortune|Tax|Splash Fee|Fee):? ({AMOUNT})")
_RESULT = re.compile(r"Seat (\d{1,3}): (.*)")
_TURNED_OVER = re.compile(rf"\b(showed|mucked) {_CARDS}")
_WON = re.compile(rf"\b(?:won|collected) \(?({AMOUNT})")
_CANCELLED = re.compile(r"Hand (?:was )?cancell?ed\.?", re.IGNORECASE)
_LEFT = re.compile(r"(.+) (?:leaves|has left) the table")


@dataclass(eq=False, slots=True)
class Player:
    """One who is seated. Only those who post or act are dealt in."""

    number: int
    name: str
    stack: int
    dealt_in: bool = False
    returned: int = 0
    collected: int = 0
    won_by_summary: int = 0
    cashed_out: int | None = None
    cards: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    folded: bool = False
    mucked: bool = False
    left_at: int | None = None  # the moves that had been made

    @property
    def paid(self) -> bool:
        """Whether the site gave the player any part of a pot."""
        return bool(self.collected or self.won_by_summary)

    def holds(self, text: str | None) -> list[str]:
        """Takes note of the cards in ``text``, and gives them."""
        cards = cards_in(text or "")
        self.cards += [card for card in cards if card not in self.cards]
        return cards


class Post(NamedTuple):
    """A forced bet. ``kind`` is the site's own words, such as ``small blind``."""

    player: Player
    kind: str
    amount: int


class Move(NamedTuple):
    """``verb`` is a player's, such as ``folds`` or ``raises to``, or else cards of the board."""

    player: Player | None
    verb: str
    amount: int
    line: str


class Transcript:
    """One hand, after its header."""

    def __init__(self, lines: Iterable[str], button: int | None) -> None:
        self.button = button
        self.players: dict[str, Player] = {}
        self.posts: list[Post] = []
        self.moves: list[Move] = []
        self.boards = Boards()
        self.final_board = ""  # as the summary has it
        self.sign = ""
        self.added = 0  # to the pot, by the site
        self.total_pot: int | None = None
        self.rake: int | None = None
        self.cancelled = self.summed_up = False
        for line in lines:
            if _CANCELLED.fullmatch(line):
                self.cancelled = True
            elif self.summed_up:
                self._summary(line)
            elif not self._said_by_player(line):
                self._said_by_dealer(line)

    def _said_by_player(self, line: str) -> bool:
        name, _, words = line.rpartition(": ")
        player = self.players.get(name.rstrip())
        if player is None:
            return False
        if found := _PASS.fullmatch(words):
            if found[2]:
                player.holds(found[2])
            if not player.folded:  # one who is away may be folded twice
                self.moves.append(Move(player, found[1], 0, line))
            elif found[1] == "checks":
                raise FileFormatError(f"{show(line)} comes after that player's fold")
            player.folded = player.folded or found[1] == "folds"
        elif found := _WAGER.fullmatch(words):
            verb = "raises to" if found[1].endswith("to") else found[1]
            self.moves.append(Move(player, verb, grains(found[2]), line))
        elif found := _POST.fullmatch(words):
            self.posts.append(
                Post(player, (found[1] or found[2] or "").strip().lower(), grains(found[3]))
            )
        elif found := _SHOW.fullmatch(words):
            cards = player.holds(found[2])
            if found[1] == "shows":
                player.shown += [card for card in cards if card not in player.shown]
            else:
                player.mucked = True
            return True
        else:
            return False
        player.dealt_in = True
        return True

    def _said_by_dealer(self, line: str) -> None:
        players = self.players
        if found := _STREET.match(line):
            self._street(found[1], found[2], line)
        elif (found := _SEAT.fullmatch(line)) and not self.moves:
            self._seat(int(found[1]), found[2].strip(), found[3])
        elif (found := _DEALT.fullmatch(line)) and found[1].strip() in players:
            players[found[1].strip()].holds(found[2])
        elif (found := _RETURNED.fullmatch(line)) and found[2].strip() in players:
            players[found[2].strip()].returned += grains(found[1])
        elif (found := _COLLECTED.fullmatch(line)) and found[1].strip() in players:
            players[found[1].strip()].collected += grains(found[2])
        elif (found := _CASHED_OUT.fullmatch(line)) and found[1].strip() in players:
            players[found[1].strip()].cashed_out = grains(found[2])
        elif found := _ADDED.fullmatch(line):
            self.added += grains(found[1])
        elif (found := _LEFT.fullmatch(line)) and found[1].strip() in players:
            players[found[1].strip()].left_at = len(self.moves)

    def _seat(self, number: int, name: str, stack: str) -> None:
        if name in self.players or number in [other.number for other in self.players.values()]:
            raise FileFormatError(f"seat {number}, or its player {show(name)}, is listed twice")
        if len(self.players) == MAX_SEATS:
            raise LimitError(f"a table has at most {MAX_SEATS} seats")
        self.players[name] = Player(number, name, grains(stack))
        self.sign = self.sign or sign(stack)

    def _street(self, heading: str, rest: str, line: str) -> None:
        if heading == "SUMMARY":
            self.summed_up = True
        elif cards := self.boards.deal(heading, rest, line):
            self.moves.append(Move(None, cards, 0, line))

    def _summary(self, line: str) -> None:
        if line.startswith("*** HOLE CARDS"):
            raise FileFormatError("another hand follows it, whose first line we cannot read")
        if found := _RESULT.fullmatch(line):
            number = int(found[1])
            for player in self.players.values():
                if player.number == number and found[2].startswith(player.name):
                    _result(player, found[2][len(player.name) :])
        elif (found := _TOTAL.match(line)) and self.total_pot is None:
            fees = _FEE.findall(line)
            self.total_pot = grains(found[1])
            self.rake = sum(map(grains, fees)) if fees else None
        elif line.startswith("Board "):
            self.final_board = line.removeprefix("Board ")
        elif line.startswith("Hand was run "):
            self.boards.state_runs(line.removeprefix("Hand was run "))


def _result(player: Player, words: str) -> None:
    if found := _TURNED_OVER.search(words):
        cards = player.holds(found[2])
        if found[1] == "showed" and len(cards) > len(player.shown):
            player.shown = cards
    if "mucked" in words:
        player.mucked = True
    player.won_by_summary = sum(map(grains, _WON.findall(words)))
