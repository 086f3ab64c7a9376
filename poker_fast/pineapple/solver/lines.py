"""A line of play as text, such as ``"check, bet 94, call, 7d"``, and where it leads."""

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
    """The name of a choice at a node of betting, however it is spelt."""
    (kind, _, _), amount = read_step(action)
    if kind == "all-in":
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
    """Where a line leads. ``dead`` has the discards that it names, by seat."""

    betting_node: BettingNode
    board: tuple[Card, ...]
    stack: int
    steps: tuple[str, ...] = ()
    dead: tuple[Card | None, ...] = (None, None)

    @property
    def line(self) -> str:
        """In its one spelling."""
        return ", ".join(self.steps)

    def _after(self, text: str) -> PublicState:
        return replace(
            self, betting_node=self.betting_node.children[text], steps=(*self.steps, text)
        )

    def past_discards(self) -> PublicState:
        """Here, or after any discards that are due."""
        return (
            self._after("discard").past_discards() if self.betting_node.kind == "discard" else self
        )

    def _past_checks(self, discards: bool) -> PublicState:
        while self.betting_node.forced and (discards or self.betting_node.kind == "bet"):
            self = self._after(*self.betting_node.children)
        return self

    def _expected(self) -> str:
        if self.betting_node.kind == "deal":
            return "a card is due"
        if self.betting_node.seat is None:
            return "the hand is over"
        return f"the choices are {', '.join(self.betting_node.children)}"

    def _dealt(self, card: Card) -> PublicState:
        here = self._past_checks(discards=True)
        if here.betting_node.kind != "deal":
            raise IllegalActionError(f"{card} cannot be dealt: {here._expected()}")
        if card in self.board:
            raise DuplicateCardError(f"{card} is on the board already")
        steps = (*here.steps, str(card))
        return replace(
            here, betting_node=here.betting_node.passive, board=(*here.board, card), steps=steps
        )

    def _discarding(self, card: Card | None) -> PublicState:
        here = self._past_checks(discards=False)
        if here.betting_node.kind != "discard":
            raise IllegalActionError(f"no discard is due: {here._expected()}")
        dead = (card, None) if here.betting_node.seat == 0 else (here.dead[0], card)
        return replace(here._after("discard"), dead=dead)

    def then(self, step: object) -> PublicState:
        """After an action or cards. Discards, and checks where nobody may bet, can be left out."""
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
                f"{short_repr(str(step))} cannot be played: {here._expected()}"
            )
        return here._after(action_text(here.betting_node, step, self.stack))

    def follow(self, line: LineLike) -> PublicState:
        """Where a line leads from here."""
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
