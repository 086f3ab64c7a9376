"""The errors that bad input raises. A value of the wrong type raises ``TypeError`` instead."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Self


class PokerError(ValueError):
    """Raised for bad input. The message names the value and the cause, and nothing has changed."""


class CardError(PokerError):
    """Raised for something that is not a card, or for the wrong number of cards."""


class DuplicateCardError(CardError):
    """Raised when one card is given in two places."""


class IllegalActionError(PokerError):
    """Raised for an action that is unreadable, or that the rules do not allow now.

    The error carries the facts that its message names. The other attributes are ``None``.

    Attributes:
        seat: The seat that tried to act.
        player: The seat that is to act.
        amount: The chips that were asked for, such as the total of a raise.
        least: The smallest amount allowed.
        most: The largest amount allowed.
        to_call: The chips that a call costs.
    """

    seat: int | None = None
    player: int | None = None
    amount: int | None = None
    least: int | None = None
    most: int | None = None
    to_call: int | None = None
    _template = ""

    @classmethod
    def about(cls, template: str, **facts: int | None) -> Self:
        """Returns an error whose message is ``template``, with each ``{fact}`` filled in.

        The template is the package's own text, and never a caller's.
        """
        error = cls()
        vars(error).update(facts, _template=template)
        error.args = (error.worded(),)
        return error

    def worded(
        self,
        name: Callable[[int], str] = "seat {}".format,
        money: Callable[[int], str] = "{:,}".format,
    ) -> str:
        """Returns the message, with each seat as ``name`` gives it and chips as ``money`` does."""
        if not self._template:
            return str(self)
        words = {
            fact: name(value) if fact in ("seat", "player") else money(value)
            for fact, value in vars(self).items()
            if isinstance(value, int)
        }
        return self._template.format_map(words)


class RulesError(PokerError):
    """Raised for rules, stakes or seats with which no game can be played."""


class FileFormatError(PokerError):
    """Raised for a file or saved state that is damaged, of another kind, or too new to read."""


class LimitError(PokerError):
    """Raised for input, or a job, that is past a documented limit of size."""
