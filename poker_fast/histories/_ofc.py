"""The fields and actions of Pineapple OFC."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from poker_fast.cards import Card
from poker_fast.decks import Deck
from poker_fast.errors import CardError, FileFormatError, PokerError
from poker_fast.histories._notation import (
    Fields,
    Part,
    Played,
    Sightings,
    Step,
    StepError,
    amount,
    amounts,
    cards_text,
    check_turn,
    cut_off,
    field,
    read_steps,
)
from poker_fast.histories._rules import read_rules, write_rules
from poker_fast.ofc import Action, Hand, Rules
from poker_fast.ofc.moves import LATER_CARDS, LATER_TURNS, OPENING_CARDS

_VERBS = ("dh", "_place", "sd")


def write(hand: Hand, viewer: int | None) -> dict[str, Any]:
    """Returns the fields of a finished hand."""
    actions = []
    for event in hand.history:
        player = f"p{event.seat + 1}"
        own = cards_text(event.cards, hidden=viewer not in (None, event.seat))
        if event.kind == "deal":
            actions.append(f"d dh {player} {own}")
        else:
            actions.append(f"{player} _place {str(event.action).replace(' ', '')}")
            if event.cards:
                actions.append(f"{player} sd {own}")
    return {
        "variant": "ofc",
        "antes": [0] * hand.seat_count,
        "starting_stacks": hand.stacks,
        "actions": actions,
        **write_rules(hand.rules),
        "_stake": hand.stake,
        "_table_stakes": hand.stacks is not None,
        "_fantasyland": hand.fantasyland,
        "_repeats": hand.repeats,
    }


class _Deals:
    """The cards of each seat's deals, as dealt or as later placed and discarded."""

    def __init__(self, fantasyland: tuple[int, ...], steps: list[Step]) -> None:
        ordinary = [OPENING_CARDS] + [LATER_CARDS] * LATER_TURNS
        self.sizes = [[dealt] if dealt else ordinary for dealt in fantasyland]
        self.known: list[list[list[Card]]] = [[] for _ in fantasyland]
        self.placed: list[list[Action]] = [[] for _ in fantasyland]
        self.sightings = Sightings()
        for at, (verb, seat, given) in enumerate(steps):
            try:
                if verb:
                    self._see(verb, seat, given)
            except PokerError as error:
                raise StepError(at, error) from None

    def _see(self, verb: str, seat: int, given: Any) -> None:
        deals, placed, sizes = self.known[seat], self.placed[seat], self.sizes[seat]
        waiting = len(deals) > len(placed)
        if verb == "dh":
            if waiting or len(deals) == len(sizes):
                raise FileFormatError(f"p{seat + 1} is not due any cards")
            if len(given) != sizes[len(deals)]:
                raise CardError(f"this deal is of {sizes[len(deals)]} cards, not {len(given)}")
            deals.append([])
        elif verb == "_place":
            if not waiting:
                raise FileFormatError(f"p{seat + 1} has no cards to place")
            placed.append(Action.parse(given))
            given = placed[-1].cards
        elif waiting or not placed:
            raise FileFormatError("a discard follows the placing of the other cards")
        elif {*given} & {*placed[-1].cards}:
            raise CardError("a card that was placed cannot be discarded")
        elif len(given) != (left := sizes[len(deals) - 1] - len(placed[-1].cards)):
            raise CardError(f"the cards left to discard are {left}, not {len(given)}")
        size = sizes[len(deals) - 1]
        self.sightings.add((seat, len(deals)), deals[-1], size, given, again=verb != "dh")

    def deck(self, jokers: int) -> tuple[Deck, frozenset[Card]]:
        """Returns a deck that deals these cards in order, and its stand-ins for unknown cards."""
        filled = self.sightings.with_stand_ins
        by_seat = [
            [filled(deals[at] if at < len(deals) else (), n) for at, n in enumerate(sizes)]
            for deals, sizes in zip(self.known, self.sizes, strict=True)
        ]
        cards = [card for turn in zip_longest(*by_seat, fillvalue=()) for d in turn for card in d]
        return Deck.stacked(cards, jokers=jokers), frozenset(cards).difference(*chain(*self.known))


def _play(hand: Hand, steps: list[Step]) -> None:
    for at, (verb, seat, given) in enumerate(steps):
        if verb == "_place":
            try:
                if hand.rules.early_fantasyland and hand.fantasyland[seat]:
                    hand.apply(given, seat=seat)
                else:
                    check_turn(hand, seat)
                    hand.apply(given)
            except PokerError as error:
                raise StepError(at, error) from None
    if hand.player is not None:
        raise cut_off(steps, f"p{hand.player + 1} is to act")


def replay(fields: Fields) -> Played:
    """Plays a record through the engine."""
    stacks = amounts(fields, "starting_stacks")
    seats = len(stacks)
    setup: dict[str, Any] = {
        "rules": read_rules(Rules, fields),
        "players": seats,
        "stake": amount("_stake", field(fields, "_stake", object)),
        "stacks": stacks if field(fields, "_table_stakes", bool) else None,
        "fantasyland": amounts(fields, "_fantasyland", seats),
        "repeats": amounts(fields, "_repeats", seats),
    }
    jokers = setup["rules"].jokers
    fantasyland = Hand(deck=Deck(0, jokers=jokers), **setup).fantasyland
    steps = read_steps(fields, seats, _VERBS, jokers=True)
    deck, unknown = _Deals(fantasyland, steps).deck(jokers)
    hand = Hand(deck=deck, **setup)
    _play(hand, steps)
    return Played(hand, stacks, not unknown, unknown=unknown)


def deck_parts(fields: Fields, hand: Hand) -> Iterator[Part]:
    """Yields the deck from its top, as far as the record tells it."""
    deals = _Deals(hand.fantasyland, read_steps(fields, hand.seat_count, _VERBS, jokers=True))
    for at in range(1 + LATER_TURNS):
        for seat, sizes in enumerate(deals.sizes):
            if at < len(sizes):
                yield Part(f"p{seat + 1}'s deal {at + 1}", sizes[at], deals.known[seat][at])
