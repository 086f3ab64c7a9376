"""The fields and actions of Caribbean Stud. The player is p1, and the house p2."""

from __future__ import annotations

from typing import Any

from poker_fast.cards import Card
from poker_fast.caribbean import Hand, Rules
from poker_fast.caribbean.rules import BET_IN_ANTES
from poker_fast.decks import Deck
from poker_fast.errors import CardError, FileFormatError, IllegalActionError, PokerError
from poker_fast.histories._notation import (
    Fields,
    Played,
    Sightings,
    StepError,
    amount,
    amounts,
    cards_text,
    cut_off,
    field,
    read_steps,
    with_nulls,
    without_nulls,
)

_CARDS = 5


def write(hand: Hand, viewer: int | None) -> dict[str, Any]:
    """The fields of a finished hand. Both hands are shown at the end, whoever looks."""
    view = hand.view(0)
    player, dealer = view.cards, view.dealer_cards
    bet = next((event.chips for event in hand.history if event.kind == "bet"), 0)
    fields = {
        "variant": "caribbean",
        "antes": [view.ante, 0],
        "starting_stacks": None,
        "actions": [
            f"d dh p1 {cards_text(player, hidden=viewer not in (None, 0))}",
            f"d dh p2 {dealer[0]}{cards_text(dealer[1:], hidden=viewer is not None)}",
            f"p1 cbr {bet}" if bet else "p1 f",
            f"p1 sm {cards_text(player)}",
            f"p2 sm {cards_text(dealer)}",
        ],
        "_rules": without_nulls(hand.rules.to_dict()),
        "_progressive": view.progressive,
        "_five_plus_one": view.five_plus_one,
    }
    return fields | ({} if view.meter is None else {"_meter": view.meter})


def replay(fields: Fields) -> Played:
    """Plays a record through the engine."""
    stacks, (ante, house) = amounts(fields, "starting_stacks", 2), amounts(fields, "antes", 2)
    if house:
        raise FileFormatError(f"the house posts no ante, not {house:,}")
    steps = read_steps(fields, 2, ("dh", "cbr", "f", "sm"))
    sightings, dealt, choice = Sightings(), set(), None
    hands: list[list[Card]] = [[], []]
    for at, (verb, seat, given) in enumerate(steps):
        try:
            if verb == "dh":
                if seat in dealt or len(given) != _CARDS or (seat and given[0] is None):
                    raise CardError("each side is dealt five cards once, the house's first face up")
                dealt.add(seat)
            elif verb in ("cbr", "f"):
                if seat or choice or len(dealt) < 2:
                    raise IllegalActionError("only p1 acts, once, after the deal")
                if verb == "cbr" and given != BET_IN_ANTES * ante:
                    raise IllegalActionError(f"the bet is twice the ante of {ante:,}")
                choice = "bet" if verb == "cbr" else "fold"
            elif verb and (choice is None or given is None):
                raise IllegalActionError("both sides show, after p1 has acted")
            if verb in ("dh", "sm"):
                sightings.add(seat, hands[seat], _CARDS, given, again=verb == "sm")
        except PokerError as error:
            raise StepError(at, error) from None
    if choice is None or any(len(cards) < _CARDS for cards in hands):
        raise cut_off(steps, "both hands must be shown" if choice else "p1 is to act")
    hand = Hand(
        Rules.from_dict(with_nulls(field(fields, "_rules", dict))),
        ante,
        Deck.stacked(hands[0] + hands[1]),
        progressive=field(fields, "_progressive", bool),
        five_plus_one=amount("_five_plus_one", field(fields, "_five_plus_one", object)),
        meter=amount("_meter", fields["_meter"]) if "_meter" in fields else None,
    )
    hand.apply(choice)
    return Played(hand, stacks, True)
