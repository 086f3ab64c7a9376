"""What a hand's lines say, player by player. Amounts are in grains.

A line counts only if all of it is a known form with a seated player's name, so chat cannot pass for
play. Any other line that may move money is kept as ``not_understood``.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError, LimitError
from poker_fast.histories._stars.amounts import AMOUNT, grains, sign
from poker_fast.histories._stars.boards import Boards
from poker_fast.histories._stars.header import Header
from poker_fast.histories._stars.notices import may_move_money
from poker_fast.histories._stars.players import Move, Player, Post
from poker_fast.histories._stars.summary import Summary

MAX_SEATS = 23  # all that one deck could deal to; the game has its own limit on those dealt in


def _form(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_CARDS = r"\[([^\]]*)\]"
_SEAT = _form(rf"Seat (\d{{1,3}}): (.+) \( ?({AMOUNT}) in chips\b.*")
_NOTES = r"(?:,? and is all.in| ALLIN| and has reached the \S+ cap| ?\([^()]*\))*"
_WAGER = _form(rf"(calls|bets|raises(?: {AMOUNT})? to|raises|ALLIN) ({AMOUNT}){_NOTES}")
_PASS = _form(rf"(folds|checks)(?: {_CARDS})?{_NOTES}")
_POST = _form(rf"(?:posts?((?: [a-z&]+){{0,5}})|(straddle|AUTOBB)s?) ({AMOUNT}){_NOTES}")
_SHOW = _form(rf"(shows|mucks|doesn't show)(?: hand)?(?: {_CARDS})?(?: [^$€£¥₮₹₽]*)?")
_PAYMENT = _form(
    r"(?:(?P<returned>RETURN)|(?P<risk>Pays Cashout Risk)|(?P<received>Receives Cashout)"
    r"|(?P<premium>pays? premium of all-in insurance|Pays All-in Insurance premium)"
    r"|gets? (?:\w+ )?compensation of all-in insurance|Receives All-in Insurance compensation)"
    rf" \(?(?P<amount>{AMOUNT})\)?"
)
_STREET = _form(r"\*\*\* ?([A-Z -]+?) ?\*\*\*(.*)")
_DEALT = _form(rf"Dealt to (.+) {_CARDS}")
_RETURNED = _form(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_COLLECTED = _form(rf"(.+) collected \(?({AMOUNT})\)? from (?:the )?(?:main |side )?pot[\d -]*")
_CASHED_OUT = _form(rf"(.+?):? cashed out the hand for ({AMOUNT})(?: \| Cash ?Out Fee {AMOUNT})?")
_ADDED = _form(
    rf"(?:STP added|Cash Drop to Pot|((?:\w+ )?SPLASH) dropped) ?:? (?:total )?({AMOUNT})"
)
_CANCELLED = _form(r"Hand (?:was )?cancell?ed\.?")
_LEFT = _form(r"(.+) (?:leaves|has left) the table")


class Transcript:
    """One hand, after its header. ``summary`` is ``None`` if the text stops before that."""

    def __init__(self, lines: Iterable[str], header: Header) -> None:
        self.button = header.button
        self.players: dict[str, Player] = {}
        self._seats: dict[int, Player] = {}
        self.dealt_face_up: set[Player] = set()
        self.posts: list[Post] = []
        self.moves: list[Move] = []
        self.boards = Boards()
        self.sign = ""
        self.added = 0  # to the pot, by the site
        self.splash = 0  # counted in the pot, but usually paid outside the hand
        self.cancelled = False
        self.not_understood = ""
        self.summary: Summary | None = None
        self._tournament = "event" in header.about
        rest = iter(lines)
        for line in rest:
            if line and not self._said_by_player(line) and not self._said_by_dealer(line):
                self._other(line)
            if self.summary:
                self._read_summary(self.summary, rest)

    def _read_summary(self, summary: Summary, lines: Iterable[str]) -> None:
        """After an empty line, a line is the hand's only if it has a player's name or seat."""
        over = False
        for line in lines:
            if not line:
                over = True
            elif not summary.read(line):
                if line.startswith(("Seat ", "Total ")) and not over:
                    self.not_understood = self.not_understood or line
                elif not over or line.startswith(("Seat ", "Total ", *self.players)):
                    self._other(line)

    def _other(self, line: str) -> None:
        if _CANCELLED.fullmatch(line):
            self.cancelled = True
        elif may_move_money(line, self.players, self._tournament or not self.sign):
            self.not_understood = self.not_understood or line

    def _said_by_player(self, line: str) -> bool:
        name, _, words = line.rpartition(": ")
        player = self.players.get(name.rstrip())
        if player is None:
            return False
        if words == "folds" or words == "checks":
            self._pass(player, words, line)
        elif found := _WAGER.fullmatch(words):
            verb = found[1].lower()
            verb = "raises to" if verb.endswith("to") else verb
            self.moves.append(Move(player, verb, grains(found[2]), line))
        elif found := _POST.fullmatch(words):
            kind = (found[1] or found[2] or "").strip().lower()
            self.posts.append(Post(player, kind, grains(found[3])))
        elif found := _PASS.fullmatch(words):
            player.holds(found[2])
            self._pass(player, found[1].lower(), line)
        elif found := _SHOW.fullmatch(words):
            cards = player.holds(found[2])
            if found[1].lower() == "shows":
                player.shown += [card for card in cards if card not in player.shown]
            else:
                player.mucked = True
            return True
        elif found := _PAYMENT.fullmatch(words):
            _note_payment(player, found)
            return True
        else:
            return False
        player.dealt_in = True
        return True

    def _pass(self, player: Player, verb: str, line: str) -> None:
        if not player.folded:  # one who is away may be folded twice
            self.moves.append(Move(player, verb, 0, line))
            player.folded = verb == "folds"
        elif verb == "checks":
            raise FileFormatError(f"{short_repr(line)} comes after that player's fold")

    def _said_by_dealer(self, line: str) -> bool:
        players = self.players
        if line[0] == "*" and (found := _STREET.match(line)):
            return self._street(found[1].upper(), found[2], line)
        if not self.moves and (found := _SEAT.fullmatch(line)):
            self._seat(int(found[1]), found[2].strip(), found[3])
        elif line.removeprefix("Dealt to ") in players or (not players and line[:6] == "Table "):
            pass
        elif (found := _DEALT.fullmatch(line)) and (player := players.get(found[1].strip())):
            if player.holds(found[2]):
                self.dealt_face_up.add(player)
        elif (found := _RETURNED.fullmatch(line)) and (player := players.get(found[2].strip())):
            player.returned += grains(found[1])
        elif (found := _COLLECTED.fullmatch(line)) and (player := players.get(found[1].strip())):
            player.collected += grains(found[2])
        elif (found := _CASHED_OUT.fullmatch(line)) and (player := players.get(found[1].strip())):
            player.deals().cash_outs.add(grains(found[2]))
        elif (found := _ADDED.fullmatch(line)) and found[1]:
            self.splash += grains(found[2])
        elif found:
            self.added += grains(found[2])
        elif (found := _LEFT.fullmatch(line)) and (player := players.get(found[1].strip())):
            player.left_at = len(self.moves)
        else:
            return False
        return True

    def _seat(self, number: int, name: str, stack: str) -> None:
        if name in self.players or number in self._seats:
            raise FileFormatError(
                f"seat {number}, or its player {short_repr(name)}, is listed twice"
            )
        if len(self.players) == MAX_SEATS:
            raise LimitError(f"a table has at most {MAX_SEATS} seats")
        self.players[name] = self._seats[number] = Player(number, name, grains(stack))
        self.sign = self.sign or sign(stack)

    def _street(self, heading: str, rest: str, line: str) -> bool:
        if heading == "SUMMARY":
            self.summary = Summary(self._seats)
        elif cards := self.boards.deal(heading, rest, line):
            self.moves.append(Move(None, cards, 0, line))
        return not rest or rest.endswith("]")


def _note_payment(player: Player, found: re.Match[str]) -> None:
    amount = grains(found["amount"])
    if found["returned"]:
        player.returned += amount
    elif found["risk"]:
        player.deals().risk += amount
    elif found["received"]:
        player.deals().received += amount
    else:
        player.deals().insurance += -amount if found["premium"] else amount
