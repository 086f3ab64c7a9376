"""Reads histories and ledgers, and picks out one player's hands."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from difflib import get_close_matches
from typing import IO, Any, TypeAlias

from poker_fast._support.checks import printable, show
from poker_fast.errors import PokerError
from poker_fast.histories import Replay, replay
from poker_fast.histories._checking import GAME_OF_VARIANT
from poker_fast.histories._files import count_hands, files_in
from poker_fast.histories._money import GRAINS, nearest_grains
from poker_fast.histories._notation import VERSION_FIELD
from poker_fast.histories._replaying import replay_found
from poker_fast.ledger import Ledger
from poker_fast.ledger._money import MAX_NAME
from poker_fast.review._records import Problem, Record

Source: TypeAlias = str | os.PathLike[str] | IO[Any] | Ledger
Read: TypeAlias = Record | Problem | None  # the last for a hand that the player was not in

CHIPS, TOURNAMENT_CHIPS = "chips", "tournament chips"

_SQLITE = b"SQLite format 3\0"
_CURRENCIES = {"€": "EUR", "£": "GBP"}  # a dollar sign alone does not say which dollar
_OCCASION = "venue", "event", "table", "hand", "year", "month", "day", "time", "currency"
_LEFT_OUT = {"error": "unreadable", "unfinished": "unfinished", "differs": "misrecorded"}
_MOST_NAMES, _NAMES_SHOWN = 10_000, 8


def _is_ledger(source: object) -> bool:
    if not isinstance(source, str) or not os.path.isfile(source):  # a pipe is read only once
        return isinstance(source, Ledger)
    try:
        with open(source, "rb") as stream:
            return stream.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False  # reading it as a history will say why


def _opened(ledger: Any) -> AbstractContextManager[Ledger]:
    return nullcontext(ledger) if isinstance(ledger, Ledger) else Ledger(ledger)


def _unit(fields: Mapping[str, Any]) -> str:
    if "level" in fields or "tournament" in str(fields.get("event", "")).lower():
        return TOURNAMENT_CHIPS
    currency = str(fields.get("currency") or fields.get("currency_symbol") or "").strip()
    return printable(_CURRENCIES.get(currency, currency.upper()))[:20] or CHIPS


def _names(fields: Mapping[str, Any]) -> list[str]:
    """A seat without a name is ``p1`` and so on. A hand that was not read has none."""
    stacks, players = fields.get("starting_stacks"), fields.get("players")
    seats = len(stacks) if isinstance(stacks, list) else 0
    given = players if isinstance(players, list) and players else [""] * seats
    return [str(name) or f"p{seat}" for seat, name in enumerate(given, 1)]


def _record(result: Replay, names: list[str], seat: int, source: int) -> Record:
    """The net is what the record paid: after a site's rake, or with a cash-out for the pot."""
    outcome, fields = result._outcome, result.fields
    assert outcome and result.payoffs
    short = outcome.verdict.short
    net = nearest_grains(result.payoffs[seat]) - (short[seat] if short else 0)
    cash_out = outcome.cash_outs[seat] if outcome.cash_outs else 0
    if cash_out:
        net += cash_out - nearest_grains(fields["winnings"][seat])
    occasion = [fields.get(name) for name in _OCCASION]
    return Record(
        game=GAME_OF_VARIANT[fields["variant"]].name,
        saved=outcome.scaled,
        seat=seat,
        source=source,
        file=result.file,
        label=result.label,
        identity=ascii([*names, *filter(None, occasion)]),
        numbered="venue" in fields and "hand" in fields and VERSION_FIELD not in fields,
        unit=_unit(fields),
        chip=GRAINS // 10**result.decimals,
        net=net,
        rake=outcome.verdict.rake,
        cashed_out=bool(cash_out),
    )


class Reader:
    """The hands of some sources. It keeps some of the names that it meets, to suggest them."""

    def __init__(self, sources: Sequence[Source], player: str, game: str | None) -> None:
        self._player, self._game = player, game
        self._met = Counter[str]()
        self._sources: list[str | OSError | IO[Any] | Ledger] = []
        for source in sources:
            if isinstance(source, str | os.PathLike):
                path = os.fsdecode(source)
                os.stat(path)  # a mistyped name is refused before any work
                self._sources += files_in(path, also=(".sqlite3",))
            elif isinstance(source, Ledger) or hasattr(source, "read"):
                self._sources.append(source)
            else:
                raise TypeError(f"a source is a path, an open file or a Ledger, not {show(source)}")

    def count(self) -> int:
        """About how many hands there are to read, those of open files and pipes apart."""
        hands = 0
        for source in self._sources:
            if _is_ledger(source):
                with _opened(source) as ledger:
                    hands += ledger._count(self._account(ledger), self._game)
            elif isinstance(source, str) and os.path.isfile(source):
                hands += count_hands(source)
        return hands

    def __iter__(self) -> Iterator[Read]:
        for number, source in enumerate(self._sources):
            if isinstance(source, Ledger) or _is_ledger(source):
                with _opened(source) as ledger:
                    yield from self._from_ledger(ledger, number)
            else:
                named = isinstance(source, str | OSError)
                for result in replay_found(source) if named else replay(source):  # type: ignore[arg-type]
                    yield from self._from_history(result, number)

    def _seats(self, names: Sequence[str]) -> list[int]:
        """The player's. Against the house one may play several."""
        if len(self._met) < _MOST_NAMES:
            self._met.update([name[:MAX_NAME] for name in names])
        return [seat for seat, name in enumerate(names) if name == self._player]

    def _from_history(self, result: Replay, source: int) -> Sequence[Read]:
        names, status = _names(result.fields), result.status
        seats, game = self._seats(names), GAME_OF_VARIANT.get(str(result.fields.get("variant")))
        other_game = game and self._game not in (None, game.name)
        if (names and not seats) or other_game or status == "cancelled":
            return [None]
        if status in _LEFT_OUT:
            message = result.error or f"{result.where}: its result is not what its play comes to"
            return [Problem(_LEFT_OUT[status], str(message))]
        if len(names) != len(result.payoffs or ()):
            return [
                Problem("unreadable", f"{result.where}: players must have a name for each seat")
            ]
        return [_record(result, names, seat, source) for seat in seats]

    def _account(self, ledger: Ledger) -> str | None:
        """The name to look up. One who plays for the house has no account, and is searched for."""
        storable = len(self._player) <= MAX_NAME and self._player.isprintable()
        return self._player if storable and ledger.account(self._player).hands else None

    def _from_ledger(self, ledger: Ledger, source: int) -> Iterator[Read]:
        for page in ledger._pages(self._account(ledger), self._game):
            for entry, for_money in page:
                seats = self._seats(entry.names)
                if not (seats and entry.payoffs):
                    yield None
                    continue
                yield Record(
                    game=entry.game,
                    saved=entry._hand,
                    seat=seats[0],
                    source=source,
                    file=str(ledger.path),
                    label=str(entry.id),
                    identity=ascii([*entry.names]),
                    unit=CHIPS if for_money else TOURNAMENT_CHIPS,
                    chip=GRAINS,
                    net=entry.payoffs[seats[0]] * GRAINS,
                )

    def not_found(self, problems: Sequence[str]) -> PokerError:
        """The error for a player with no hand to review. ``problems`` are of those left out."""
        hand = f"{self._game} hand" if self._game else "hand"
        words = [f"{show(self._player)} is in no finished {hand} that could be read"]
        if self._met and self._player not in self._met:
            folded = {name.casefold(): name for name in self._met}
            if near := get_close_matches(self._player.casefold(), folded, 1):
                words.append(f"did you mean {show(folded[near[0]])}?")
            names = [show(name) for name, _ in self._met.most_common(_NAMES_SHOWN)]
            more = " and others" if len(self._met) > len(names) else ""
            words.append(f"the players are {', '.join(names)}{more}")
        return PokerError("; ".join([*words, *problems[:1]]).replace("?;", "?"))
