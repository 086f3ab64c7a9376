"""Puts a deal to the remaining players of a room's tournament, and takes their answers."""

from __future__ import annotations

from collections.abc import Mapping

from poker_fast.errors import IllegalActionError
from poker_fast.room.tournaments.hosted import HostedTournament
from poker_fast.room.tournaments.offers import Offer


class Deals(HostedTournament):
    """The part of a ``Director`` that has at most one offer open at a time."""

    def _settle_down(self) -> None:
        """Does what follows from a change: puts an offer to the players, or leaves the room."""
        if self.game.over:
            self._set_offer(None)
            self.unit.parts.pop(self.row, None)
        elif self.offer and self.offer.deadline is None and not self.floor.in_play:
            self._put_offer(self.offer)

    def _set_offer(self, offer: Offer | None) -> None:
        is_news = offer is not self.offer
        self.offer, self._offer_changed = offer, True
        self._touch()
        if is_news and self.paused:  # else its clock has just stopped or started, which is told
            self.announce()

    def offer_deal(self, amounts: Mapping[str, int] | None, seconds: float) -> int:
        """Stops the dealing until the players have answered, and returns the offer's number."""
        self.game._check_prizes_are_final()
        agreed = None if amounts is None else self.game._check_amounts(amounts)
        if self.offer:
            raise IllegalActionError(f"the offer {self.offer.number} has yet to be answered")
        self.offers += 1
        offer = Offer(number=self.offers, by_icm=agreed is None, amounts=agreed, seconds=seconds)
        self._set_offer(offer)
        self._settle_down()
        return offer.number

    def _put_offer(self, offer: Offer) -> None:
        """A bot accepts what its stack is worth by ICM, or more. Less ends the offer, and so does
        having an amount for a player who has gone out since."""
        worth = self.game.icm()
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
            self.game.make_deal(offer.amounts)
            self._settle_down()

    def answer_deal(self, name: str, number: int, *, accept: bool) -> None:
        """Takes a player's answer. One refusal ends the offer, and the last consent ends play."""
        offer = self.offer
        self.game._playing(name)
        deadline = offer.deadline if offer else None
        if not offer or offer.number != number or (deadline and self.unit.now > deadline):
            raise IllegalActionError(f"the offer {number} is not open")
        if not accept:
            self._set_offer(None)
        elif deadline is None:
            raise IllegalActionError("a deal can be accepted once the hands in play are over")
        elif name not in offer.accepted:
            self._accept(offer, [name])
