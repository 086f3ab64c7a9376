"""What a history of Crazy Pineapple or hold'em tells of the cards."""

from __future__ import annotations

from typing import Any

from poker_fast.cards import CARDS, Card
from poker_fast.errors import CardError, IllegalActionError, PokerError
from poker_fast.histories._notation import Seen, Sightings, Step, StepError
from poker_fast.pineapple import Rules
from poker_fast.values import evaluate

_WITH_CARDS = frozenset(("dh", "db", "sm", "sd", "absent"))


class Cards:
    """All that the actions tell of the cards. The engine needs them before the play begins."""

    def __init__(self, steps: list[Step], rules: Rules, seats: int) -> None:
        self.size = rules.hole_cards
        self.kept = 3 if rules.discard == "showdown" else 2
        self.sightings = Sightings()
        self.holes: list[list[Card]] = [[] for _ in range(seats)]
        self.board: list[Card] = []
        self.reruns: list[Card] = []  # the board cards of the runs after the first
        self.dealt = [0] * seats
        self.thrown: dict[int, Card] = {}
        self.threw_unseen: list[int] = []
        self.shown: dict[int, Seen] = {}
        self.mucked: list[int] = []
        for at, (verb, seat, cards) in enumerate(steps):
            try:
                if verb in _WITH_CARDS:
                    self._see(verb, seat, cards)
            except PokerError as error:
                raise StepError(at, error) from None

    def _see(self, verb: str, seat: int, cards: Any) -> None:
        if verb == "db":
            if None in cards:
                raise CardError("the board's cards must be known")
            if len(self.board) < 5 < len(self.board) + len(cards):
                raise CardError("the board has only five cards")
            board = self.board if len(self.board) < 5 else self.reruns
            self.sightings.add(seat, board, len(CARDS), cards, again=False)
            return
        if verb == "sm" and seat in self.mucked:
            raise IllegalActionError.about("{seat} has already mucked", seat=seat)
        if cards is None:
            self.mucked.append(seat)
            return
        if verb == "dh":
            self.dealt[seat] += len(cards)
        if self.dealt[seat] > self.size or len(cards) > self.size:
            raise CardError(f"a player has only {self.size} cards")
        self.sightings.add(seat, self.holes[seat], self.size, cards, again=verb != "dh")
        if verb == "sm":
            self._show(seat, cards)
        elif verb == "sd" and len(cards) > 1:
            raise CardError("a player discards one card")
        elif verb == "sd" and cards[0] is None:
            self.threw_unseen.append(seat)
        elif verb == "sd":
            self.thrown.setdefault(seat, cards[0])

    def _show(self, seat: int, cards: Seen) -> None:
        """Notes a show. A card once shown stays known, and no cards mean the hand as dealt."""
        earlier = self.shown.get(seat)
        if earlier is None or not cards:
            self.shown[seat] = cards
        elif earlier or None not in cards:
            known = tuple(dict.fromkeys(card for card in earlier + cards if card is not None))
            self.shown[seat] = known + (None,) * (self.kept - len(known))

    def half_shown(self) -> dict[int, list[Card]]:
        """Returns each hold'em hand that shows one card, with the worst card beside it, by seat."""
        hands = {}
        for seat, shown in self.shown.items():
            known = [card for card in shown if card is not None]
            if (
                self.size == 2
                and len(known) == 1
                and len(self.board) == 5
                and seat not in self.mucked
            ):
                hands[seat] = [*known, self._worst_beside([*self.board, *known])]
        return hands

    def _worst_beside(self, cards: list[Card]) -> Card:
        """Returns the unnamed card that makes the worst hand, avoiding the further runs' ranks."""
        ranks = {card.rank for card in self.reruns}
        return self.sightings.least_card(
            lambda card: (card.rank in ranks, evaluate([*cards, card]))
        )

    def known_at_showdown(self, seat: int) -> bool:
        """Returns whether the cards that a seat ends with are known, and are not held back."""
        shown = self.shown.get(seat)
        if shown:
            return len(shown) >= self.kept and None not in shown
        decided = self.size == self.kept or seat in self.thrown
        return decided and len(self.holes[seat]) == self.size

    def discard(self, seat: int, held: tuple[Card, ...]) -> Card:
        """Returns a card to stand for an unknown discard: one that the seat does not show later."""
        return next((card for card in held[::-1] if card not in self.shown.get(seat, ())), held[0])
