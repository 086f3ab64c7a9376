"""The fields and actions of Caribbean Stud. The house sits after the players."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from poker_fast.cards import Card
from poker_fast.caribbean import Action, Hand, Round, Rules
from poker_fast.caribbean.rules import BET_IN_ANTES, HAND_CARDS, MAX_SEATS
from poker_fast.decks import Deck
from poker_fast.errors import CardError, FileFormatError, IllegalActionError, PokerError
from poker_fast.histories._notation import (
    Fields,
    Part,
    Played,
    Sightings,
    StepError,
    amount,
    amounts,
    by_seat,
    cards_text,
    cut_off,
    field,
    read_steps,
)
from poker_fast.histories._rules import read_rules, write_rules


def write(hand: Hand | Round, viewer: int | None) -> dict[str, Any]:
    """Returns the fields of a finished hand. All hands are shown at the end, whoever looks.

    The side bets are written as its own view has them: by seat in a ``Round``.
    """
    view, table = hand.view(0), hand.round_view(None)
    *players, dealer = hands = [*table.hands, table.dealer_cards]
    actions = [
        f"d dh p{seat + 1} {cards_text(cards, hidden=viewer not in (None, seat))}"
        for seat, cards in enumerate(players)
    ]
    hole = cards_text(dealer[1:], hidden=viewer is not None)
    actions.append(f"d dh p{len(hands)} {dealer[0]}{hole}")
    for seat, (ante, decision) in enumerate(zip(table.antes, table.decisions, strict=True), 1):
        move = f"cbr {BET_IN_ANTES * ante}" if decision is Action.BET else "f"
        actions.append(f"p{seat} {move}")
    actions += [f"p{seat} sm {cards_text(cards)}" for seat, cards in enumerate(hands, 1)]
    fields = {
        "variant": "caribbean",
        "antes": [*table.antes, 0],
        "starting_stacks": None,
        "actions": actions,
        **write_rules(hand.rules),
        "_progressive": view.progressive,
        "_five_plus_one": view.five_plus_one,
    }
    return fields | ({} if view.meter is None else {"_meter": view.meter})


def _read_actions(fields: Fields, antes: list[int]) -> tuple[list[Card], list[str]]:
    """Returns the cards in the order of the deal, and each player's choice."""
    house = len(antes)
    steps = read_steps(fields, house + 1, ("dh", "cbr", "f", "sm"))
    sightings, dealt, choices = Sightings(), set(), list[str]()
    hands: list[list[Card]] = [[] for _ in range(house + 1)]
    for at, (verb, seat, given) in enumerate(steps):
        try:
            if verb == "dh":
                if (
                    seat in dealt
                    or len(given) != HAND_CARDS
                    or (seat == house and given[0] is None)
                ):
                    raise CardError("each side is dealt five cards once, the house's first face up")
                dealt.add(seat)
            elif verb in ("cbr", "f"):
                if seat == house or seat != len(choices) or len(dealt) <= house:
                    raise IllegalActionError("each player acts once, in turn, after the deal")
                if verb == "cbr" and given != (bet := BET_IN_ANTES * antes[seat]):
                    template = "the bet is twice the ante: {least}, not {amount}"
                    raise IllegalActionError.about(template, amount=given, least=bet, most=bet)
                choices.append("bet" if verb == "cbr" else "fold")
            elif verb and (len(choices) < house or given is None):
                template = "every hand is shown, after {player} has acted"
                raise IllegalActionError.about(template, player=house - 1)
            if verb in ("dh", "sm"):
                sightings.add(seat, hands[seat], HAND_CARDS, given, again=verb == "sm")
        except PokerError as error:
            raise StepError(at, error) from None
    if len(choices) < house:
        raise cut_off(steps, "{player} is to act", len(choices))
    if any(len(cards) < HAND_CARDS for cards in hands):
        raise cut_off(steps, "every hand must be shown")
    return [card for cards in hands for card in cards], choices


def replay(fields: Fields) -> Played:
    """Plays a record through the engine. That of a ``Round`` has its side bets by seat."""
    is_round = isinstance(fields.get("_progressive"), list)
    stacks = amounts(fields, "starting_stacks", None if is_round else 2)
    if not 1 < len(stacks) <= MAX_SEATS + 1:
        raise FileFormatError(f"there must be stacks for 1 to {MAX_SEATS} players and the house")
    *antes, house = amounts(fields, "antes", len(stacks))
    if house:
        raise FileFormatError(f"the house posts no ante, not {house:,}")
    cards, choices = _read_actions(fields, antes)
    rules = read_rules(Rules, fields)
    meter = amount("_meter", fields["_meter"]) if "_meter" in fields else None
    hand: Hand | Round
    if is_round:
        hand = Round(
            rules,
            antes,
            Deck.stacked(cards),
            progressive=by_seat(fields, "_progressive", len(antes)),
            five_plus_one=amounts(fields, "_five_plus_one", len(antes)),
            meter=meter,
        )
    else:
        hand = Hand(
            rules,
            antes[0],
            Deck.stacked(cards),
            progressive=field(fields, "_progressive", bool),
            five_plus_one=amount("_five_plus_one", field(fields, "_five_plus_one", object)),
            meter=meter,
        )
    for choice in choices:
        hand.apply(choice)
    return Played(hand, stacks, True)


def deck_parts(fields: Fields, hand: Hand | Round) -> Iterator[Part]:
    """Yields the deck from its top, as far as the record tells it."""
    table = hand.round_view(None)
    for seat, cards in enumerate(table.hands, 1):
        yield Part(f"p{seat}'s hand", HAND_CARDS, cards)
    yield Part("the dealer's upcard", 1, table.dealer_cards[:1])
    yield Part("the dealer's other cards", HAND_CARDS - 1, table.dealer_cards[1:])
