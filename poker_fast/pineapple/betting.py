"""The chips of a hand, and whose turn it is to move them. Knows no cards.

It is the plain twin of csrc/pineapple/betting.c: a rule changes in both or in neither.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import add

from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import Event, EventKind
from poker_fast.pineapple.rules import MAX_SEATS, ForcedBets, Rules
from poker_fast.pineapple.streets import PREFLOP, RIVER
from poker_fast.pineapple.structures import FixedLimit, NoLimit

_new = tuple.__new__  # a named tuple's own constructor would be a third of the cost of an action


def free_events(kind: EventKind) -> list[list[Event]]:
    """By street and seat, the events of a kind that moves no chip. All hands share them."""
    return [[Event(kind, seat, at) for seat in range(MAX_SEATS)] for at in range(RIVER + 1)]


_FOLDS, _CHECKS = free_events("fold"), free_events("check")


class Betting:
    """Each move is by the last seat of ``waiting``, and a round is over when that is empty."""

    __slots__ = (
        "acted",  # a bit for each seat that has acted in this round
        "base",  # what a raise adds to: the level, less a fixed-limit all-in that may be completed
        "bets",
        "capped",
        "collected",  # by seat, the antes and the bets of earlier rounds
        "count",  # the full bets and raises of this round
        "dead",
        "level",  # the bet to match
        "live",  # the seats that have not folded, in order
        "log",
        "rules",
        "stacks",
        "step",  # a full raise
        "street",
        "waiting",
    )

    def __init__(self, rules: Rules, stacks: Sequence[int], forced: ForcedBets) -> None:
        """Takes the antes, then the blinds, and opens the first round."""
        seats = len(stacks)
        blinds, antes, dead, posts = forced
        self.rules = rules
        self.stacks = list(stacks)
        self.live = live = list(range(seats))
        self.log: list[Event] = []
        self.street = PREFLOP
        self.collected, self.dead = [0] * seats, 0
        order = [1, 0] if seats == 2 else live  # of posting
        if any(antes):
            self.bets = self._post("ante", antes, order)
            self.collect()
        if any(dead):
            self.dead = sum(self._post("ante", dead, order))
        due = tuple(map(max, blinds, posts)) if any(posts) else blinds
        bets = self.bets = self._post("blind", due, order)

        # A short big blind stands for a whole one; a short straddle only for what it is.
        big = largest = rules.big_blind if any(blinds) else 0
        first = strongest = 0
        for seat in order:
            if blind := blinds[seat]:
                if blind > big:
                    blind = max(big, bets[seat])
                    if blind == blinds[seat] and blind > largest:
                        largest = blind
                if blind >= strongest:
                    first, strongest = seat + 1, blind
        self._open(max(big, *bets), largest, live[first:] + live[:first])
        if self.level:
            self._count_bet()

        # One whose blind already covers all that anybody else has is left with nothing to decide.
        if min(self.stacks) <= self.level:
            second = sorted(map(add, self.stacks, bets))[-2]
            self.waiting: list[int] = [seat for seat in self.waiting if bets[seat] < second]

    def _post(self, kind: str, amounts: Sequence[int], order: Sequence[int]) -> list[int]:
        stacks = self.stacks
        posted = [0] * len(stacks)
        for seat in order:
            if (due := amounts[seat]) and (stack := stacks[seat]):
                paid = posted[seat] = due if due < stack else stack
                stacks[seat] -= paid
                total = paid if kind == "blind" else 0
                self.log.append(_new(Event, (kind, seat, PREFLOP, paid, total, ())))
        return posted

    def _queue(self, order: list[int]) -> None:
        stacks = self.stacks
        self.waiting = order[::-1] if all(stacks) else [s for s in order[::-1] if stacks[s]]

    def _open(self, level: int, largest: int, order: list[int]) -> None:
        rules = self.rules
        self._queue(order)
        self.level: int = level
        self.base = level
        self.step = rules.betting._least(self.street, rules.big_blind, largest)
        self.acted = self.count = 0
        self.capped = False

    def open_round(self) -> None:
        """Starts the betting of a street after the first, if two players have chips to bet."""
        self._open(0, 0, self.live)
        if len(self.waiting) < 2:
            self.waiting.clear()

    def collect(self) -> None:
        """Ends a round: an uncalled bet goes back, and the others go to the pot."""
        bets = self.bets
        if not any(bets):
            return
        top = max(bets)
        if bets.count(top) == 1:
            seat, called = bets.index(top), sorted(bets)[-2]
            bets[seat] = called
            self.stacks[seat] += top - called
            self.log.append(_new(Event, ("return", seat, self.street, top - called, 0, ())))
        self.collected = list(map(add, self.collected, bets))
        self.bets = [0] * len(bets)

    def to_call(self) -> int:
        """What a call would cost."""
        seat = self.waiting[-1]
        owed, stack = self.level - self.bets[seat], self.stacks[seat]
        return owed if owed < stack else stack

    def may_fold(self) -> bool:
        """Even where an open fold is allowed, the last player with chips must stay for the pots."""
        return self.level > self.bets[self.waiting[-1]] or (
            self.rules.open_fold and self._with_chips() > 1
        )

    def _with_chips(self) -> int:
        return len([seat for seat in self.live if self.stacks[seat]])

    def _is_full(self, rise: int) -> bool:
        fixed = type(self.rules.betting) is FixedLimit
        return (2 * rise if fixed else rise) >= self.step

    def _bar_to_raising(self) -> str | None:
        seat, level, bets, stacks = self.waiting[-1], self.level, self.bets, self.stacks
        if bets[seat] + stacks[seat] <= level:
            return "calling takes the whole stack"
        if self.capped:
            return f"the round is capped at {self.rules.betting.cap} bets"
        if self.acted >> seat & 1 and not self._is_full(level - bets[seat]):
            return "an all-in for less than a full raise does not reopen the betting"
        for other in self.live:
            if other != seat and bets[other] + stacks[other] > level:
                return None
        return "no other player could answer"

    def raise_range(self) -> tuple[int, int] | None:
        """The least and the most that the seat may raise to."""
        if self._bar_to_raising():
            return None
        seat, bets, base, step = self.waiting[-1], self.bets, self.base, self.step
        structure, least, all_in = self.rules.betting, base + step, bets[seat] + self.stacks[seat]
        if type(structure) is NoLimit:  # spares adding up the pot
            return least if least < all_in else all_in, all_in
        pot = self.dead + sum(self.collected) + sum(bets) + self.level - bets[seat]
        most = base + structure._most(step, pot)
        return least if least < all_in else all_in, most if most < all_in else all_in

    def fold(self) -> None:
        """Gives up the hand."""
        waiting, live, bets = self.waiting, self.live, self.bets
        if self.level <= bets[waiting[-1]] and not self.may_fold():
            raise IllegalActionError.about(
                "{seat} cannot fold with nothing to call", seat=waiting[-1]
            )
        seat = waiting.pop()
        live.remove(seat)
        self.log.append(_FOLDS[self.street][seat])
        if len(live) == 1:
            waiting.clear()
        elif len(waiting) == 1 and self.level not in bets:
            # Only a short big blind holds the level up: whoever covers every bet owes nothing more.
            last = waiting[0]
            if bets[last] >= max([bets[other] for other in live]):
                self.level = bets[last]

    def check(self) -> None:
        """Passes."""
        seat = self.waiting[-1]
        if self.level > self.bets[seat]:
            raise IllegalActionError.about(
                "{seat} cannot check with {to_call} to call", seat=seat, to_call=self.to_call()
            )
        self.waiting.pop()
        self.acted |= 1 << seat
        self.log.append(_CHECKS[self.street][seat])

    def call(self) -> None:
        """Matches the bet, or as much of it as the stack allows."""
        seat, paid = self.waiting[-1], self.to_call()
        if not paid:
            raise IllegalActionError.about("{seat} has nothing to call, and may check", seat=seat)
        self.waiting.pop()
        self.acted |= 1 << seat
        self.stacks[seat] -= paid
        total = self.bets[seat] = self.bets[seat] + paid
        self.log.append(_new(Event, ("call", seat, self.street, paid, total, ())))

    def raise_to(self, total: int) -> None:
        """Bets or raises."""
        seat, stacks, rules = self.waiting[-1], self.stacks, self.rules
        allowed = self.raise_range()
        if allowed is None:
            raise IllegalActionError.about(
                f"{{seat}} cannot raise: {self._bar_to_raising()}", seat=seat
            )
        least, most = allowed
        if not least <= total <= most:
            sizes = "to exactly {least}" if least == most else "to {least} up to {most}"
            raise IllegalActionError.about(
                "{seat} cannot raise to {amount}, only " + sizes,
                seat=seat,
                amount=total,
                least=least,
                most=most,
            )
        paid, rise = total - self.bets[seat], total - self.base
        kind = "raise" if self.level else "bet"
        self.log.append(_new(Event, (kind, seat, self.street, paid, total, ())))
        if self._is_full(rise):
            self._count_bet()
            self.step = rules.betting._least(self.street, rules.big_blind, rise)
            self.base = total
        elif type(rules.betting) is not FixedLimit:
            self.base = total
        stacks[seat] -= paid
        self.level = self.bets[seat] = total
        self.acted |= 1 << seat
        live = self.live
        at = live.index(seat)
        self._queue(live[at + 1 :] + live[:at])

    def all_in(self) -> None:
        """Calls or raises with the whole stack."""
        seat = self.waiting[-1]
        total = self.bets[seat] + self.stacks[seat]
        if total <= self.level:
            self.call()
        else:
            self.raise_to(total)

    def is_closed(self) -> bool:
        """Between rounds, whether no more betting is possible."""
        return self._with_chips() < 2

    def _count_bet(self) -> None:
        structure = self.rules.betting
        self.count += 1
        if structure.cap is not None and self.count >= structure.cap:
            self.capped = not structure.uncapped_heads_up or self._with_chips() > 2

    def copy(self) -> Betting:
        """A twin that shares nothing which changes."""
        twin = object.__new__(Betting)
        twin.acted, twin.base, twin.capped = self.acted, self.base, self.capped
        twin.count, twin.dead, twin.level = self.count, self.dead, self.level
        twin.rules, twin.step, twin.street = self.rules, self.step, self.street
        twin.bets, twin.stacks, twin.log = self.bets[:], self.stacks[:], self.log[:]
        twin.live, twin.waiting, twin.collected = self.live[:], self.waiting[:], self.collected[:]
        return twin
