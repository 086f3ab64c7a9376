"""The errors that bad input raises. A value of the wrong type raises ``TypeError`` instead."""


class PokerError(ValueError):
    """Bad input. The message names the value and the cause, and nothing has changed."""


class CardError(PokerError):
    """Something that is not a card, or the wrong number of cards."""


class DuplicateCardError(CardError):
    """One card in two places."""


class IllegalActionError(PokerError):
    """An action that is unreadable, or that the rules do not allow now."""


class RulesError(PokerError):
    """Rules, stakes or seats that no game can be played with."""


class FileFormatError(PokerError):
    """A file or saved state that is damaged, of another kind, or from a newer release."""


class LimitError(PokerError):
    """Input or a job past a documented limit of size."""
