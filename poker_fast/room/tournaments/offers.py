"""A deal that has been offered to a tournament's remaining players."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(kw_only=True)
class Offer:
    """No hand is dealt while it stands, and it is put to the players once none is in play.

    From then until the ``deadline``, so many ``seconds`` later, each may accept. The ``amounts``
    of a deal ``by_icm`` are not known before that.
    """

    number: int
    by_icm: bool
    amounts: dict[str, int] | None
    seconds: float
    deadline: float | None = None
    accepted: list[str] = field(default_factory=list)
