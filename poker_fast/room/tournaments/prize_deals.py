"""Deals in which a tournament's remaining players agree to divide the prizes and stop.

An offer stops the dealing. Once no hand is in play it is put to the players, and it ends when all
accept, one refuses, or its time runs out. If all accept, ``Tournament.make_deal`` ends play.
"""

from __future__ import annotations

from collections.abc import Mapping

from poker_fast.errors import IllegalActionError
from poker_fast.room.tournaments.director_base import DirectorBase, Offer


class PrizeDeals(DirectorBase):
    """The part of a ``Director`` that offers deals. At most one offer is open at a time."""

    def _after_change(self) -> None:
        """Removes a finished tournament from the room, or puts a waiting offer to the players."""
        if self.tournament.over:
            self._set_offer(None)
            self.unit.parts.pop(self.row, None)
        elif self.offer and self.offer.deadline is None and not self.floor.in_play:
            self._put_to_players(self.offer)

    def _set_offer(self, offer: Offer | None) -> None:
        """Opens or stores an offer, or with ``None`` ends it. An offer stops the levels' clock."""
        is_news = offer is not self.offer
        self.offer, self._offer_changed = offer, True
        self._begin_change()
        if is_news and self.paused:  # otherwise ``_begin_change`` has announced it
            self.announce()

    def offer_deal(self, amounts: Mapping[str, int] | None, seconds: float) -> int:
        """Stops the dealing until the players have answered, and returns the offer's number."""
        self.tournament._check_prizes_are_final()
        agreed = None if amounts is None else self.tournament._check_amounts(amounts)
        if self.offer:
            raise IllegalActionError(f"the offer {self.offer.number} has yet to be answered")
        self.offers += 1
        offer = Offer(number=self.offers, by_icm=agreed is None, amounts=agreed, seconds=seconds)
        self._set_offer(offer)
        self._after_change()
        return offer.number

    def _put_to_players(self, offer: Offer) -> None:
        """Fixes an offer's amounts and starts its clock, now that no hand is in play.

        A bot accepts what its stack is worth by ICM, or more. The offer ends if it gives a bot
        less, or has an amount for a player who has gone out since it was made.
        """
        worth = self.tournament.icm()
        amounts = offer.amounts = offer.amounts or worth
        bots = [name for name in worth if self.entrants[name].bot]
        if amounts.keys() != worth.keys() or any(amounts[name] < worth[name] for name in bots):
            self._set_offer(None)
            return
        offer.deadline = self.unit.now + offer.seconds
        self.announce()
        self._accept(offer, bots)

    def _accept(self, offer: Offer, names: list[str]) -> None:
        offer.accepted += names
        self._set_offer(offer)
        if len(offer.accepted) == self.floor.seated:
            self.tournament.make_deal(offer.amounts)
            self._after_change()

    def answer_deal(self, name: str, number: int, *, accept: bool) -> None:
        """Takes a player's answer. One refusal ends the offer, and play ends once all accept."""
        offer = self.offer
        self.tournament._playing(name)
        deadline = offer.deadline if offer else None
        if not offer or offer.number != number or (deadline and self.unit.now > deadline):
            raise IllegalActionError(f"the offer {number} is not open")
        if not accept:
            self._set_offer(None)
        elif deadline is None:
            raise IllegalActionError("a deal can be accepted once the hands in play are over")
        elif name not in offer.accepted:
            self._accept(offer, [name])
