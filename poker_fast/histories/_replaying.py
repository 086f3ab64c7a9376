"""``Replay``: a hand that was played again, and how its result compares with the record's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import field as attribute
from decimal import Decimal
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import printable
from poker_fast.errors import PokerError
from poker_fast.histories._checking import Outcome, check, part_for, play, pot_part_for
from poker_fast.histories._notation import (
    CANCELLED,
    Fields,
    Played,
    UnfinishedError,
    player_label,
)
from poker_fast.histories.amounts import from_grains, in_units, in_words, nearest_grains
from poker_fast.histories.files import where_is

if TYPE_CHECKING:
    from datetime import datetime

    from poker_fast.fair import Proof, Reveal
    from poker_fast.hands import AnyHand


@dataclass(frozen=True)
class Replay:
    """One hand of a history, played again and compared with its record.

    Amounts are by seat, and in the file's own units.

    Attributes:
        file: The name of the file that holds the hand.
        label: The hand's name in a file of many hands, or else ``None``.
        line: The line on which the hand starts.
        fields: The record's PHH fields, with ``Decimal`` for floats.
        finishing_stacks: The stacks that the play comes to, before any rake that the hand's rules
            do not state. They are ``None`` if the hand could not be played to its end.
        recorded_stacks: The finishing stacks that the record gives, or ``None`` if it has none.
        error: Why the hand could not be played, naming the file and the hand, or else ``None``.
    """

    file: str
    label: str | None
    line: int
    fields: Mapping[str, Any] = attribute(default_factory=dict, repr=False)
    finishing_stacks: tuple[int | Decimal, ...] | None = None
    recorded_stacks: tuple[int | Decimal, ...] | None = None
    error: PokerError | None = None

    @cached_property
    def _outcome(self) -> Outcome | None:
        was_played = self.finishing_stacks is not None and "actions" in self.fields
        return check(dict(self.fields)) if was_played else None

    @cached_property
    def _played(self) -> Played | None:
        return self._outcome and (self._outcome.played or play(self._outcome.scaled))

    @property
    def where(self) -> str:
        """Returns the file and the hand as text, for a message."""
        return where_is(self.file, self.label)

    @property
    def hand(self) -> AnyHand | None:
        """Returns the finished hand in whole chips, or ``None`` if a player's card is hidden."""
        return self._played.hand if self._played and self._played.exact else None

    @property
    def decimals(self) -> int:
        """Returns the decimals of the file's amounts that ``hand`` counts: 2 means cents."""
        return self._outcome.scaled.decimals if self._outcome else 0

    @property
    def payoffs(self) -> tuple[int | Decimal, ...] | None:
        """Returns each seat's ``finishing_stacks`` less its starting stack."""
        if self._outcome is None:
            return self.finishing_stacks and (0,) * len(self.finishing_stacks)
        starting = self._outcome.scaled.fields["starting_stacks"]
        seats = zip(starting, self._outcome.chips, strict=True)
        return tuple([in_units(after - before, self.decimals) for before, after in seats])

    @property
    def net(self) -> tuple[int | Decimal, ...] | None:
        """Returns what each seat really won or lost, in the record's units.

        It is after rake and fees, and counts cash-outs, insurance and money that the site added to
        the pot. A record that gives no result has its ``payoffs``. It is ``None`` for a hand that
        could not be played, or whose result ``"differs"``.
        """
        outcome, payoffs = self._outcome, self.payoffs
        if outcome is None or payoffs is None:
            return payoffs if self.status == "cancelled" else None
        if outcome.verdict.status == "differs":
            return None
        net = list(map(nearest_grains, payoffs))
        for seat, lack in enumerate(outcome.verdict.short):
            net[seat] -= lack
        for seat, extra in enumerate(outcome.extras):
            net[seat] += extra
        for seat, cash_out in enumerate(outcome.cash_outs):
            if cash_out is not None:
                net[seat] += cash_out - nearest_grains(self.fields["winnings"][seat])
        return tuple(map(from_grains, net))

    @property
    def cash_outs(self) -> tuple[int | Decimal | None, ...] | None:
        """Returns what each seat was paid for cashing out, or ``None`` for one that did not.

        The whole is ``None`` for a hand that could not be played.
        """
        if self._outcome and self._outcome.cash_outs:
            return tuple([paid and from_grains(paid) for paid in self._outcome.cash_outs])
        return self.finishing_stacks and (None,) * len(self.finishing_stacks)

    @property
    def time(self) -> datetime | None:
        """Returns when the hand started, in UTC, or ``None`` if the record does not tell.

        A time with no zone is taken as UTC.
        """
        from poker_fast.histories._times import played_at  # zoneinfo is slow to load

        return played_at(self.fields)

    @property
    def rake(self) -> int | Decimal:
        """Returns what the house took, by the hand's own rules or as a ``"raked"`` record shows."""
        if self._outcome is None:
            return 0
        outcome = self._outcome
        by_rule = sum(outcome.scaled.fields["starting_stacks"]) - sum(outcome.chips)
        return from_grains(by_rule * outcome.scaled.chip + outcome.verdict.rake)

    @property
    def status(self) -> str:
        """Returns how the result compares with the record's.

        - ``"match"``: they agree.
        - ``"raked"``: the only difference is that the winners got less.
        - ``"odd_chip"``: the only difference is who got an odd chip.
        - ``"differs"``: they disagree in another way.
        - ``"unrecorded"``: the file gives no result.
        - ``"cancelled"``: the site called the hand off.
        - ``"unfinished"``: the record stops early.
        - ``"error"``: the hand could not be read or played.
        """
        if self._outcome:
            return self._outcome.verdict.status
        if self.finishing_stacks is None:
            return "unfinished" if isinstance(self.error, UnfinishedError) else "error"
        if self.fields.get(CANCELLED):
            return "cancelled"
        if self.recorded_stacks is None:
            return "unrecorded"
        return "match" if self.finishing_stacks == self.recorded_stacks else "differs"

    def explain(self) -> str:
        """Returns text that says who won and why, from the cards that were shown.

        Raises the ``error`` of a hand that could not be played.
        """
        if self.status == "cancelled":
            return "The site cancelled the hand."
        if self._played is None:
            raise self.error or PokerError("the hand was not played")
        names = player_names(self.fields, self._played.hand.seat_count)
        money = partial(in_words, decimals=self.decimals)
        if pots := pot_part_for(self.fields["variant"]):
            return pots.explain(self._played, names, money)
        return self._played.hand.explain(names, money=money)

    def verify(self, reveal: Reveal | Proof) -> int:
        """Checks this hand against a reveal or a proof, and returns the number of cards checked.

        Raises ``fair.CommitmentError`` if a card that the record names lies elsewhere in that deck
        or is not opened by the proof, if its ``_commitment`` is another, or if it names no card.
        """
        from poker_fast.histories.verifying import verify

        if self._outcome is None or self._played is None:
            raise self.error or PokerError(f"{self.where}: the hand was not played")
        fields = self._outcome.scaled.fields
        parts = part_for(fields["variant"]).deck_parts(fields, self._played.hand)
        return verify(self.fields, parts, reveal, self._played.hand.rules.deck_jokers)


def player_names(fields: Fields, seats: int) -> list[str]:
    """Returns the record's names if they tell the seats apart, and otherwise ``p1`` and so on."""
    players = fields.get("players")
    if isinstance(players, list) and len(players) == seats:
        given = [printable(name)[:50] if isinstance(name, str) else "" for name in players]
        if all(map(str.strip, given)) and len(set(given)) == seats:
            return given
    return list(map(player_label, range(seats)))
