"""Where the pickles of release 0.1 look for ``RoundView``."""

from typing import Any

from poker_fast.caribbean import views


class RoundView:
    """Gives such a pickle an empty view of today's class, whose fields it then fills in."""

    def __new__(cls) -> Any:
        return object.__new__(views.RoundView)
