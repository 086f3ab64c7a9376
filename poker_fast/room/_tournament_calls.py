"""The calls of ``Room`` that schedule tournaments, take entries and show the standings.

Each finds the tournament's ``Director``, and leaves the work to that. Play at a tournament's tables
goes through the same calls as at a cash table.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_int, check_type, short_repr
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.room._clock import Pace, check_seconds
from poker_fast.room._names import NUMBER_SIGN, check_title
from poker_fast.room._room_base import RoomBase
from poker_fast.room.tournaments import standings
from poker_fast.room.tournaments.director import Director
from poker_fast.room.tournaments.loading import read_tournament
from poker_fast.room.tournaments.pool import check_not_pool
from poker_fast.room.tournaments.structure import Structure
from poker_fast.room.tournaments.timetable import Plan
from poker_fast.room.tournaments.tournament import Tournament
from poker_fast.seating import check_name, check_stored_name
from poker_fast.seating.base import MAX_HANDS

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules


class TournamentCalls(RoomBase):
    """The part of ``Room`` that is about tournaments.

    ``register``, ``unregister``, ``add_on`` and ``answer_deal`` are for players' requests, and
    trust the name that they are given. The other calls that change a tournament are the house's.
    """

    def _unfinished(self, name: str) -> Director | None:
        """Returns the director of a tournament, or ``None`` if that is over."""
        row = self._unit.row_name("tournament", check_type("a tournament's name", name, str))
        if isinstance(found := self._unit.parts.get(row), Director):
            return found
        self._check_readable("tournament", name)
        if not self._stored_row("structure", name):
            raise IllegalActionError(f"there has been no tournament named {short_repr(name)}")
        return None

    def _director(self, name: str) -> Director:
        """Returns the director of a tournament, and refuses one that is over."""
        if not (found := self._unfinished(name)):
            raise IllegalActionError(f"the tournament {short_repr(name)} is over")
        return found

    def _check_unused(self, name: str) -> None:
        """Refuses a name that is in play, or that any earlier tournament had."""
        self._check_name_is_free(check_title("a name", name, NUMBER_SIGN))
        if self._stored_row("structure", name):
            raise IllegalActionError(f"there has been a tournament named {short_repr(name)}")

    def start(
        self,
        name: str,
        tournament: Tournament,
        *,
        now: float,
        clock: float | None = 30,
        pause: float = 3,
        time_bank: float = 0,
        runout_seconds: float = 0,
    ) -> None:
        """Starts a tournament whose players are known, such as a sit-and-go.

        It takes every player's buy-in, or none. The room runs a copy of ``tournament``, at tables
        named ``name#1``, ``name#2`` and so on, and pays each prize as its place is decided. The
        timings are as in ``open``.

        Raises:
            BalanceError: A player cannot pay the buy-in.
            IllegalActionError: The name has been used, or the tournament has dealt a hand or has
                its entries open. Use ``schedule`` for late entries.
        """
        with self._changing(now):
            check_type("tournament", tournament, Tournament)
            self._check_unused(name)
            pace = Pace(
                clock=clock, pause=pause, time_bank=time_bank, runout_seconds=runout_seconds
            )
            if tournament.hands_dealt or tournament.over:
                raise IllegalActionError("that tournament has begun already")
            if tournament.entries_open:
                raise IllegalActionError("that tournament's entries are open: use schedule for it")
            copy = tournament._unplayed_copy()
            director = Director(self._unit, name, copy, Plan(starts=self._unit.now), pace)
            for player in director.entrants:
                check_not_pool(check_name(player, self._ledger))
            director.start_drawn()

    def schedule(
        self,
        name: str,
        rules: BaseRules,
        *,
        now: float,
        starts: float,
        chips: int,
        buy_in: int = 0,
        fee: int = 0,
        prizes: Iterable[int] = (1,),
        min_players: int = 2,
        late_seconds: float = 0,
        re_entries: int = 0,
        add_on: int = 0,
        add_on_chips: int = 0,
        chairs: int | None = None,
        levels: Iterable[int | BaseRules] | None = None,
        level_hands: int | None = None,
        level_seconds: float | None = None,
        break_every: float | None = None,
        break_seconds: float = 300,
        clock: float | None = 30,
        pause: float = 3,
        time_bank: float = 0,
        bot_seconds: float = 0,
        runout_seconds: float = 0,
        seed: int | None = None,
    ) -> None:
        """Opens registration for a tournament, which ``tick`` begins at the time ``starts``.

        The timings of its tables are as in ``open``, and the arguments that are not listed here are
        as in ``Tournament``.

        Args:
            name: A name of 1 to 64 printable characters, without ``#``.
            now: The time, in seconds, by a clock that goes on through a restart.
            starts: The time of the start, by the same clock.
            fee: What each entry pays to the house, on top of ``buy_in`` to the prize pool.
            min_players: With fewer players at the start, the tournament is cancelled.
            late_seconds: How long after the start late entries, re-entries and the add-on are open.
            break_every: The seconds of play between breaks, or ``None`` for no breaks.
            break_seconds: The length of a break.
            seed: Fixes the draw for chairs and buttons. It never fixes a room's decks.

        Raises:
            IllegalActionError: The name has been used.
            RulesError: The start has passed, or no tournament can be played on these terms.
        """
        with self._changing(now):
            self._check_unused(name)
            structure = Structure(
                rules,
                chips=chips,
                buy_in=buy_in,
                prizes=prizes,
                chairs=chairs,
                levels=levels,
                level_hands=level_hands,
                level_seconds=level_seconds,
                seed=seed,
                re_entries=re_entries,
                add_on=add_on,
                add_on_chips=add_on_chips,
            )
            plan = Plan(
                starts=starts,
                fee=fee,
                min_players=min_players,
                late_seconds=late_seconds,
                break_every=break_every,
                break_seconds=break_seconds,
            )
            pace = Pace(
                clock=clock,
                pause=pause,
                time_bank=time_bank,
                bot_seconds=bot_seconds,
                runout_seconds=runout_seconds,
            )
            if plan.starts < now:
                raise RulesError(f"starts is a time, and {short_repr(starts)} has passed")
            if structure.add_on_chips and not plan.late_seconds:
                raise RulesError("an add-on is sold during late_seconds, which is 0")
            structure.check_capacity(plan.min_players, plan.min_players, 0)
            Director(self._unit, name, Tournament._empty(structure), plan, pace).open()

    def register(self, tournament: str, name: str, *, now: float) -> None:
        """Enters a player in a tournament, and takes the buy-in and the fee from their account.

        The same call serves for a late entry and for a re-entry, which are seated at once.

        Raises:
            BalanceError: The account has too few free chips.
            IllegalActionError: Entries are closed, or the player is in already, has no re-entry
                left or has been kicked.
        """
        with self._changing(now):
            self._director(tournament).register(name)

    def unregister(self, tournament: str, name: str, *, now: float) -> None:
        """Withdraws a player before the start, and refunds the buy-in and the fee.

        Raises:
            IllegalActionError: The player is not registered, or the tournament has started.
        """
        with self._changing(now):
            director = self._director(tournament)
            director.check_not_bot(name)
            director.unregister(name)

    def add_on(self, tournament: str, name: str, *, now: float) -> None:
        """Sells a player the add-on, once for each entry. Its chips play from the next hand.

        Raises:
            BalanceError: The account has too few free chips.
            IllegalActionError: There is no add-on, entries are closed, or the player is out or has
                had it.
        """
        with self._changing(now):
            director = self._director(tournament)
            director.check_not_bot(name)
            director.add_on(name)

    def start_early(self, tournament: str, *, now: float) -> None:
        """Starts a scheduled tournament now. The time for late entries counts from here.

        Raises:
            IllegalActionError: It has started already, or has fewer than ``min_players``.
        """
        with self._changing(now):
            self._director(tournament).start_early()

    def cancel(self, tournament: str, *, now: float) -> None:
        """Ends a tournament, and calls off its hands in play.

        Until a prize has been paid, every buy-in, add-on and fee is refunded. After that, those who
        remain share the remaining prizes by ICM.

        Raises:
            IllegalActionError: There is no such tournament, or it is over.
        """
        with self._changing(now):
            self._director(tournament).cancel()

    def offer_deal(
        self,
        tournament: str,
        *,
        now: float,
        amounts: Mapping[str, int] | None = None,
        seconds: float = 120,
    ) -> int:
        """Offers to divide the remaining prizes among the players, and returns the offer's number.

        The hands in play are finished and no more are dealt. ``standings`` then has the amounts
        under ``offer``, and each player replies with ``answer_deal``.

        Args:
            tournament: The tournament's name.
            now: The time, in seconds.
            amounts: The money for each remaining player, by name. The default divides it by ICM.
            seconds: How long the players have to answer, once the hands are finished.

        Raises:
            IllegalActionError: Entries are open, another offer is open, or the tournament is over.
            RulesError: The amounts leave out a player, or do not add up to the remaining prizes.
        """
        with self._changing(now):
            return self._director(tournament).offer_deal(amounts, check_seconds("seconds", seconds))

    def answer_deal(
        self, tournament: str, name: str, accept: bool, *, now: float, offer: int
    ) -> None:
        """Takes a remaining player's answer to the ``offer`` of this number.

        If one player refuses, play goes on. When all have accepted they are paid, and the
        tournament ends.

        Raises:
            IllegalActionError: The offer is not open, the player is out, or they accept while a
                hand is still in play.
        """
        with self._changing(now):
            director = self._director(tournament)
            director.check_not_bot(name)
            number = check_int("offer", offer, 1, MAX_HANDS)
            director.answer_deal(name, number, accept=check_type("accept", accept, bool))

    def tournaments(self, name: str | None = None, *, finished: bool = False) -> list[str]:
        """Returns the names of the tournaments that are to come or in play, in order.

        Args:
            name: A player, to list only the tournaments that they have entered.
            finished: Whether to list those that are over instead.
        """
        self._begin_read()
        unit, player = self._unit, None if name is None else check_stored_name(name)
        titles = {part.name for part in unit.parts.values() if isinstance(part, Director)}
        if check_type("finished", finished, bool):
            live = unit.read_all("tournament")
            titles = unit.read_all("tournament", live_only=False).keys() - live.keys()
        if player is not None:
            suffix = f"{NUMBER_SIGN}{player}"
            titles = {title for title in titles if unit.read("entrant", title + suffix)}
        return sorted(titles)

    def tournament_news(self) -> list[str]:
        """Returns the tournaments whose standings may have changed since this was last called."""
        self._begin_read()
        changed, self._unit.tournament_news = self._unit.tournament_news, {}
        return list(changed)

    def _director_to_show(self, name: str) -> Director:
        """Returns a director to read from. That of a finished tournament is built from its rows."""
        self._begin_read()
        if director := self._unfinished(name):
            return director
        return read_tournament(self._unit, name, self._stored_row("tournament", name) or "", {})

    def standings(self, name: str, *, brief: bool = False) -> dict[str, Any]:
        """Returns a tournament's terms, entrants, stacks and places, as a ``messages.Standings``.

        With ``brief`` it returns a ``messages.TournamentSummary``, whose size does not grow with
        the field. A finished tournament can be read too.

        Raises:
            IllegalActionError: There has been no such tournament, or a batch is open.
        """
        director = self._director_to_show(name)
        summary = standings.summary(director)
        return summary if check_type("brief", brief, bool) else summary | standings.lists(director)

    def entrant(self, tournament: str, name: str) -> dict[str, Any] | None:
        """Returns a player's table, chips and finish in a tournament, as a ``messages.Entrant``.

        It returns ``None`` for a player who has not entered.

        Raises:
            IllegalActionError: There has been no such tournament, or a batch is open.
        """
        director = self._director_to_show(tournament)
        one = director.entrants.get(check_type("a name", name, str))
        return standings.entrant(director, one) if one else None
