"""Reads the sources once, and picks out one player's hands."""

from __future__ import annotations

import os
import pickle
import tempfile
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from difflib import get_close_matches
from itertools import chain
from typing import IO, TypeAlias

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import PokerError
from poker_fast.histories import replay
from poker_fast.histories.files import count_hands
from poker_fast.histories.reading import replay_found
from poker_fast.ledger import Ledger
from poker_fast.review._found import Found, in_history, in_ledger
from poker_fast.review._records import Problem, Record
from poker_fast.review._sources import LedgerSource, Source, find
from poker_fast.seating.names import MAX_NAME

Read: TypeAlias = Record | Problem | None  # the last for a hand that the player was not in
_Item: TypeAlias = Found | int  # a history's hand, or the number of a source that is a ledger

_MOST_NAMES, _NAMES_SHOWN = 10_000, 8


def _count_names(counts: Counter[str], names: Iterable[str]) -> None:
    for name in names:
        if len(counts) < _MOST_NAMES or name[:MAX_NAME] in counts:
            counts[name[:MAX_NAME]] += 1


def _commonest(counts: Counter[str]) -> str:
    names = [short_repr(name) for name, _ in counts.most_common(_NAMES_SHOWN)]
    return ", ".join(names) + (" and others" if len(counts) > len(names) else "")


def _unpickled(file: IO[bytes], count: int) -> Iterator[_Item]:
    file.seek(0)
    return (pickle.load(file) for _ in range(count))


class Reader:
    """The hands of some sources. It keeps some of the names that it meets, to suggest them."""

    def __init__(self, sources: Sequence[Source], game: str | None) -> None:
        self._sources, self._game = list(find(sources)), game
        self._player, self._was_given = "", True
        self._met, self._heroes = Counter[str](), Counter[str]()
        self._open = ExitStack()
        unread = self._read()
        self._open.callback(unread.close)
        self._items: Iterator[_Item] = unread

    def close(self) -> None:
        self._open.close()

    def _read(self) -> Generator[_Item, None, None]:
        for number, source in enumerate(self._sources):
            if isinstance(source, LedgerSource):
                yield number
                continue
            results = replay_found(source) if isinstance(source, str | OSError) else replay(source)
            for result in results:
                found = in_history(result, number)
                _count_names(self._met, found.names)
                if found.hero is not None and self._is_of_the_game(found):
                    _count_names(self._heroes, [found.hero])
                yield found

    def _is_of_the_game(self, found: Found) -> bool:
        return self._game is None or found.game in (None, self._game)

    def choose(self, player: str | None) -> str:
        """Returns whose hands are to be read: ``player``, or else the histories' hero."""
        if player is not None and not check_type("player", player, str):
            raise PokerError("the player's name cannot be empty")
        self._was_given = player is not None
        self._player = self._first_hero() if player is None else player
        return self._player

    def _first_hero(self) -> str:
        """Reads on to the first hand that is one player's view, and returns that player.

        A pipe can be read only once, so the hands up to there wait in a temporary file.
        """
        waiting, problems = self._open.enter_context(tempfile.TemporaryFile()), list[str]()  # noqa: SIM115
        for count, item in enumerate(self._items, 1):
            pickle.dump(item, waiting)
            if isinstance(item, int):
                continue
            if item.hero is not None and self._is_of_the_game(item):
                self._items = chain(_unpickled(waiting, count), self._items)
                return item.hero
            if isinstance(item.record, Problem) and not problems:
                problems.append(item.record.message)
        for source in self._sources:
            if isinstance(source, LedgerSource):
                with source.open() as ledger:
                    for entry in ledger.entries(game=self._game, limit=1000):
                        _count_names(self._met, entry.names)
        if not self._met:
            raise PokerError("; ".join(["there is no hand that could be read", *problems]))
        raise self._undecided("no history is one player's view", self._met)

    def _undecided(self, cause: str, names: Counter[str]) -> PokerError:
        return PokerError(f"{cause}, so name the player (--player): {_commonest(names)}")

    def count(self) -> int:
        """Returns about how many hands there are to read, apart from open files and pipes."""
        hands = 0
        for source in self._sources:
            if isinstance(source, LedgerSource):
                with source.open() as ledger:
                    hands += ledger.count_entries(name=self._account(ledger), game=self._game)
            elif isinstance(source, str) and os.path.isfile(source):
                hands += count_hands(source)
        return hands

    def __iter__(self) -> Iterator[Read]:
        for item in self._items:
            if not self._was_given and len(self._heroes) > 1:
                deque(self._items, maxlen=0)  # meets the other heroes
                raise self._undecided("the histories are several players' views", self._heroes)
            for found in self._from_ledger(item) if isinstance(item, int) else [item]:
                records = found.records(self._player) if self._is_of_the_game(found) else []
                yield from records
                if not records:
                    yield None

    def _account(self, ledger: Ledger) -> str | None:
        """Returns the account to look up, or ``None`` to search, as for a player of the house."""
        storable = len(self._player) <= MAX_NAME and self._player.isprintable()
        return self._player if storable and ledger.account(self._player).hands else None

    def _from_ledger(self, number: int) -> Iterator[Found]:
        source = self._sources[number]
        assert isinstance(source, LedgerSource)
        with source.open() as ledger:
            account = self._account(ledger)
            for entry, for_money in ledger.finished_entries(name=account, game=self._game):
                _count_names(self._met, entry.names)
                yield in_ledger(entry, for_money, str(ledger.path), number)

    def not_found(self, problems: Sequence[str]) -> PokerError:
        """Returns the error for a player with no hand. ``problems`` are of the hands left out."""
        hand = f"{self._game} hand" if self._game else "hand"
        words = [f"{short_repr(self._player)} is in no finished {hand} that could be read"]
        if self._met and self._player not in self._met:
            folded = {name.casefold(): name for name in self._met}
            near = get_close_matches(self._player.casefold(), folded, 1)
            guess = f"did you mean {short_repr(folded[near[0]])}? " if near else ""
            words.append(f"{guess}the players are {_commonest(self._met)}")
        return PokerError("; ".join([*words, *problems[:1]]))
