"""Reads a line of play, such as ``"check, bet 94, call, 7d"``, and finds its public state.

A public state is what both players know: a node of the betting tree, and the board. Users name one
by its line, both to read a solution and to place a lock. The solver before the flop shares the
functions that read a step.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeAlias

from poker_fast._support.checks import check_list, short_repr
from poker_fast._support.numerals import may_mark_thousands, plain_number
from poker_fast.cards import Card, format_cards, parse_cards
from poker_fast.errors import (
    CardError,
    DuplicateCardError,
    IllegalActionError,
    LimitError,
    PokerError,
)
from poker_fast.pineapple.actions import Action, read_action
from poker_fast.pineapple.solver.tree import BettingNode

LineLike: TypeAlias = str | Sequence[str | Action | Card]

MAX_STEPS = 10_000
_LONGEST_STEP = 40
_RAISE = re.compile(r"\s*+(?:bet|raise)(?:\s++to)?\s++(.++)", re.IGNORECASE)


def read_step(step: object) -> tuple[Action, str]:
    """Returns an action, and its amount as a line spells it. The amount may have a fraction."""
    found = _RAISE.fullmatch(step) if isinstance(step, str) else None
    if found and not may_mark_thousands(found[1]) and (plain := plain_number(found[1])):
        amount = f"{Decimal(plain):f}"
        return Action("raise", 1), amount.rstrip("0").rstrip(".") if "." in amount else amount
    action = read_action(step)
    return action, str(action.amount)


def steps_of(line: LineLike) -> list[str | Action | Card]:
    """Returns the steps of a line: text with commas between them, or a list of them."""
    if isinstance(line, str):
        if len(line) > MAX_STEPS * _LONGEST_STEP:
            raise LimitError(f"the line {short_repr(line)} has over {MAX_STEPS:,} steps")
        line = [step for step in line.split(",") if step.strip()]
    return check_list("steps in a line", line, MAX_STEPS)


def action_text(node: BettingNode, action: object, stack: int) -> str:
    """Returns the tree's own name for an action at a node, however the user spelt it."""
    (kind, _, _), amount = read_step(action)
    if kind == "all-in":  # a call that leaves both seats all-in, or else a bet of the whole stack
        texts = [text for text, child in node.children.items() if min(child.spent) == stack]
        texts += [text for text, child in node.children.items() if max(child.spent) == stack]
    else:
        texts = [f"bet {amount}", f"raise {amount}"] if kind == "raise" else [kind]
    for text in texts:
        if text in node.children:
            return text
    raise IllegalActionError(f"{short_repr(str(action))} is not among {', '.join(node.children)}")


@dataclass(frozen=True, kw_only=True)
class PublicState:
    """A betting node and a board, with the line that leads to them.

    Attributes:
        betting_node: Where the betting stands.
        board: The cards dealt so far, in their real suits.
        stack: Each seat's stack at the start of the spot, in parts.
        steps: The actions and cards of the line.
        dead: Each seat's discard, if the line named it. This is private, and serves only to choose
            the holding that the user asks about.
    """

    betting_node: BettingNode
    board: tuple[Card, ...]
    stack: int
    steps: tuple[str, ...] = ()
    dead: tuple[Card | None, ...] = (None, None)

    @property
    def line(self) -> str:
        """Returns the line that leads here, in its standard spelling."""
        return ", ".join(self.steps)

    def _after(self, text: str) -> PublicState:
        return replace(
            self, betting_node=self.betting_node.children[text], steps=(*self.steps, text)
        )

    def past_discards(self) -> PublicState:
        """Returns the state after any discards that are due, or else this one."""
        return (
            self._after("discard").past_discards() if self.betting_node.kind == "discard" else self
        )

    def _past_checks(self, discards: bool) -> PublicState:
        """Returns the state after any forced checks, and with ``discards`` after those too."""
        while self.betting_node.forced and (discards or self.betting_node.kind == "bet"):
            self = self._after(*self.betting_node.children)
        return self

    def _what_is_due(self) -> str:
        if self.betting_node.kind == "deal":
            return "a card is due"
        if self.betting_node.seat is None:
            return "the hand is over"
        return f"the choices are {', '.join(self.betting_node.children)}"

    def _dealt(self, card: Card) -> PublicState:
        here = self._past_checks(discards=True)
        if here.betting_node.kind != "deal":
            raise IllegalActionError(f"{card} cannot be dealt: {here._what_is_due()}")
        if card in self.board:
            raise DuplicateCardError(f"{card} is on the board already")
        steps = (*here.steps, str(card))
        return replace(
            here, betting_node=here.betting_node.passive, board=(*here.board, card), steps=steps
        )

    def _discarding(self, card: Card | None) -> PublicState:
        here = self._past_checks(discards=False)
        if here.betting_node.kind != "discard":
            raise IllegalActionError(f"no discard is due: {here._what_is_due()}")
        dead = (card, None) if here.betting_node.seat == 0 else (here.dead[0], card)
        return replace(here._after("discard"), dead=dead)

    def then(self, step: object) -> PublicState:
        """Returns the state after one action, or after some cards.

        Discards may be left out, and so may checks where nobody can bet.
        """
        if isinstance(step, Card):
            return self._dealt(step)
        if isinstance(step, str) and step.strip().lower() == "discard":
            return self._discarding(None)
        if isinstance(step, str) and (cards := cards_in(step)):
            for card in cards:
                self = self._dealt(card)
            return self
        action, _ = read_step(step)
        if action.kind == "discard":
            return self._discarding(action.card)
        here = self.past_discards()
        if here.betting_node.kind != "bet":
            raise IllegalActionError(
                f"{short_repr(str(step))} cannot be played: {here._what_is_due()}"
            )
        return here._after(action_text(here.betting_node, step, self.stack))

    def follow(self, line: LineLike) -> PublicState:
        """Returns the state that a line leads to from here."""
        for step in steps_of(line):
            try:
                self = self.then(step)
            except PokerError as error:
                where = f"after {short_repr(self.line)}" if self.steps else "at the start"
                raise type(error)(f"on {format_cards(self.board, '')}, {where}: {error}") from None
        return self


def cards_in(text: str) -> tuple[Card, ...]:
    """Returns the cards that a step deals, or none if it is an action."""
    try:
        return parse_cards(text)
    except DuplicateCardError:
        raise
    except CardError:
        return ()
