"""A player's hands and their decisions, for the pages that step through them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING

from poker_fast.cards import Card
from poker_fast.errors import PokerError
from poker_fast.histories.amounts import from_grains
from poker_fast.histories.details import Playable
from poker_fast.review._decisions import decisions
from poker_fast.review._reader import Reader
from poker_fast.review._records import Problem, Record, identity_of, play_saved, unreadable
from poker_fast.review._sources import Source, listed
from poker_fast.review._store import Store, temporary_store

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

__all__ = ["PlayedHand", "Source", "decisions", "played_hands"]


@dataclass(frozen=True, kw_only=True)
class PlayedHand:
    """One of a player's hands. ``file`` and ``label`` are a ``Mistake``'s ``file`` and ``hand``.

    ``game`` is ``"caribbean"``, ``"pineapple"`` or ``"ofc"``, and the player is ``names[seat]``.
    The player's ``net``, and what one ``chip`` of the hand is worth, are in the ``unit``.
    """

    file: str
    label: str | None
    game: str
    names: tuple[str, ...]
    seat: int
    net: int | Decimal
    unit: str
    chip: int | Decimal
    _saved: Playable | str = field(repr=False, compare=False)

    def play(self) -> tuple[AnyHand, frozenset[Card]]:
        """Returns the finished hand, and its stand-ins for the cards that the record hides.

        The hand is the dealer's copy, so show the player only their own ``view`` of it.
        """
        return play_saved(self.game, self._saved)


def _keep(record: Record, store: Store[PlayedHand]) -> Problem | None:
    """Stores the hand, or returns why it is left out."""
    played = PlayedHand(
        file=record.file,
        label=record.label,
        game=record.game,
        names=record.names,
        seat=record.seat,
        net=from_grains(record.net),
        unit=record.unit,
        chip=from_grains(record.chip),
        _saved=record.saved,
    )
    try:
        hand, unknown = played.play()
    except PokerError as error:
        return unreadable(record, error)
    store.add(record, played, identity_of(record, hand, unknown))
    return None


def played_hands(
    sources: Source | Iterable[Source], player: str | None = None
) -> Iterator[PlayedHand]:
    """Yields the hands that ``report`` would count: each once, in order of time.

    The arguments and the errors are those of ``report``. All the sources are read, and any error
    is raised, when the first hand is asked for.
    """
    store: Store[PlayedHand]
    with temporary_store() as store:
        with closing(Reader(listed(sources), None)) as reader:
            reader.choose(player)
            problems: list[str] = []
            for hand in reader:
                problem = _keep(hand, store) if isinstance(hand, Record) else hand
                if problem and not problems:
                    problems.append(problem.message)
            if not len(store):
                raise reader.not_found(problems)
        store.merge_duplicates()
        yield from store.hands()
