"""A Pineapple hand up to one decision, from what its player can see and would type."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from poker_fast._support.checks import check_int, check_list, short_repr
from poker_fast._support.numerals import split_numbers
from poker_fast.cards import Card, exactly, format_cards, mask_of, parse_cards
from poker_fast.cli.inputs import found_in
from poker_fast.errors import CardError, DuplicateCardError, IllegalActionError, PokerError
from poker_fast.pineapple import Action, Hand, Rules, View
from poker_fast.pineapple.players import is_to_bet
from poker_fast.pineapple.solver.amounts import (
    HUNDREDTHS,
    check_amount,
    from_parts,
    to_parts,
    typed_amount,
)
from poker_fast.pineapple.solver.lines import read_step
from poker_fast.pineapple.solver.spot_files import SpotDraft
from poker_fast.pineapple.streets import BOARD_SIZES, MAX_SEATS, STREET_NAMES

_USUAL_DEPTH = 100
_MOST_STEPS = 500
_SEPARATOR = re.compile(r"([/|])|[;\n]|(?<![0-9]),|,(?![0-9]{3})")  # not the comma of 1,500


class _Step(NamedTuple):
    """A piece of the line. A ``"street"`` marks the start of one, and may bring its ``cards``."""

    text: str
    kind: Literal["action", "discard", "street"]
    action: Action | None = None
    amount: float = 0
    cards: tuple[Card, ...] = ()


def _money(chips: float, scale: int) -> str:
    return f"{chips:,}" if scale == 1 else f"{chips / scale:,.2f}"


@dataclass(frozen=True)
class Decision:
    """A hand in which the player's ``seat`` is to bet. An amount typed as 1 is ``scale`` chips."""

    hand: Hand
    seat: int
    scale: int
    is_discard_assumed: bool

    @property
    def view(self) -> View:
        """What the player sees."""
        return self.hand.view(self.seat)

    @property
    def position(self) -> str:
        """Such as ``in the big blind``."""
        return _position(self.seat, self.hand.seat_count)

    def amount(self, chips: int) -> float:
        """Returns some of the hand's chips in the unit that was typed."""
        return from_parts(chips, self.scale)

    def money(self, chips: float) -> str:
        """Returns the same as text."""
        return _money(chips, self.scale)


def _position(seat: int, seats: int) -> str:
    if seat == seats - 1:
        return "on the button"
    if seat < 2:
        return "in the big blind" if seat or seats == 2 else "in the small blind"
    if seat == seats - 2:
        return "in the cutoff"
    return "under the gun" if seat == 2 else f"at UTG+{seat - 2}"


def _amount(name: str, text: str) -> float:
    try:
        return check_amount(name, typed_amount(name, text))
    except TypeError:
        raise PokerError(f"{name} must be a number, not {short_repr(text)}") from None


def _step(text: str) -> _Step:
    if text in "/|":
        return _Step(text, "street")
    try:
        return _Step(text, "street", cards=parse_cards(text))
    except DuplicateCardError:
        raise
    except CardError:
        action, amount = read_step("call" if text.lower() == "limp" else text)
    if action.card is not None:
        return _Step(text, "discard", cards=(action.card,))
    return _Step(text, "action", action, _amount(text, amount) if action.kind == "raise" else 0)


def _steps(line: str) -> list[_Step]:
    texts = filter(None, [text and text.strip() for text in _SEPARATOR.split(line)])
    with found_in("--line"):
        return list(map(_step, check_list("steps", texts, _MOST_STEPS)))


def _hole(text: str, steps: Sequence[_Step], rules: Rules) -> tuple[Sequence[Card], Card | None]:
    """Returns the cards that the player was dealt, and the discard if that was named."""
    kept, _, last = text.partition("/")
    thrown = exactly("the discard", last, 0, 1)
    hole = exactly("your hand, with any discard,", (*parse_cards(kept), *thrown), rules.hole_cards)
    named = {*thrown, *[step.cards[0] for step in steps if step.kind == "discard"]}
    if len(named) > 1 or not named <= set(hole):
        raise CardError(f"name one discard, from your own cards, not {format_cards(sorted(named))}")
    return hole, min(named, default=None)


def _board(text: str, steps: Sequence[_Step]) -> tuple[Card, ...]:
    given = exactly("the board", text, 0, 5)
    in_line = tuple([card for step in steps if step.kind == "street" for card in step.cards])
    if given and given[: len(in_line)] != in_line:
        raise CardError(
            f"--board is {format_cards(given)}, but --line deals {format_cards(in_line)}"
        )
    return given or exactly("the board", in_line, 0, 5)


def _stacks(text: str | None, players: int | None, big_blind: float) -> list[float]:
    words = [] if text is None else split_numbers("--stacks", text)
    stacks = [_amount("a stack", word) for word in words] or [_USUAL_DEPTH * big_blind]
    count = check_int(
        "--players", max(2, len(stacks)) if players is None else players, 2, MAX_SEATS
    )
    if len(stacks) not in (1, count):
        raise PokerError(f"there are {count} players, but {len(stacks)} stacks")
    return stacks * (count // len(stacks))


def _discards(hand: Hand, thrown: Card | None) -> Iterator[Action]:
    """Yields those that are due: the card that was named from its holder, or else the policy's."""
    while hand.discarding:
        view = hand.view(hand.player)
        yield Action("discard", card=thrown) if thrown in view.cards else view.default_action()


def _when(hand: Hand) -> str:
    return f"on the {STREET_NAMES[hand.street]}" if hand.street else "before the flop"


def _is_new_street(hand: Hand) -> bool:
    bets = [event for event in hand.history if event.action and event.kind != "discard"]
    return bool(hand.street) and (not bets or bets[-1].street < hand.street)


def _play(hand: Hand, steps: Sequence[_Step], thrown: Card | None, scale: int) -> Hand:
    def name(seat: int) -> str:
        return f"the player {_position(seat, hand.seat_count)}"

    dealt = 0
    for number, step in enumerate(steps, 1):
        try:
            if step.action is not None:
                hand.apply(step.action._replace(amount=to_parts(step.amount, scale)))
            elif step.kind == "street" and hand.player is not None:
                dealt += len(step.cards)
                if not _is_new_street(hand) or (step.cards and dealt != len(hand.board)):
                    raise IllegalActionError(f"{name(hand.player)} is to act {_when(hand)}")
        except IllegalActionError as error:
            cause = error.worded(name, partial(_money, scale=scale))
            raise IllegalActionError(
                f"--line, step {number}, {short_repr(step.text)}: {cause}"
            ) from None
        for discard in _discards(hand, thrown):
            hand.apply(discard)
    if not is_to_bet(hand.view(None)):
        raise IllegalActionError("the betting is over after --line: end it where you are to act")
    return hand


def read_decision(
    draft: SpotDraft, cards: str, board: str, line: str, players: int | None, stacks: str | None
) -> Decision:
    """Returns the hand in which whoever is to act after the line holds these cards.

    With a fraction in any amount, the hand counts hundredths.
    """
    rules, steps = draft.rules(), _steps(line)
    small, big = draft.blinds() or (rules.small_blind, rules.big_blind)
    depths = _stacks(stacks, players, big)
    amounts = small, big, *depths, *[step.amount for step in steps]
    scale = HUNDREDTHS if any(amount % 1 for amount in amounts) else 1
    if big % 1:
        draft.check_fixed_limit()
    small, big, *chips = (to_parts(amount, scale) for amount in (small, big, *depths))
    rules = replace(rules.scaled(scale), small_blind=small, big_blind=big)
    (hole, thrown), shared = _hole(cards, steps, rules), _board(board, steps)
    mask_of(hole, shared)  # refuses a card in both

    def played(seat: int) -> Hand:
        holes = [hole if other == seat else None for other in range(len(chips))]
        return _play(Hand.from_cards(rules, chips, holes, shared), steps, thrown, scale)

    seat = played(0).player  # the betting does not depend on who holds what
    assert seat is not None
    hand = played(seat)
    if len(shared) != BOARD_SIZES[hand.street]:
        raise PokerError(
            f"--line ends {_when(hand)}, but the board has {len(shared)} cards: "
            "give every action, folds and checks too"
        )
    discarded = hand.view(seat).discarded
    if thrown is not None and discarded is None:
        raise CardError(f"{thrown} cannot have been discarded by this point of the hand")
    return Decision(hand, seat, scale, thrown is None and discarded is not None)
