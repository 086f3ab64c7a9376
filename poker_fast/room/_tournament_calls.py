"""The calls by which a room runs tournaments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_int, check_type, short_repr
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.room._base import MAX_TITLE, RoomBase, check_title
from poker_fast.room._clock import Pace, check_seconds
from poker_fast.room._exports import NUMBER_SIGN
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
    trust the name that they are given. The others are the house's.
    """

    def _stored_row(self, kind: str, name: str) -> str | None:
        could_be = len(name) <= MAX_TITLE and name.isprintable()
        return self._unit.read(kind, name) if could_be else None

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
        if not (found := self._unfinished(name)):
            raise IllegalActionError(f"the tournament {short_repr(name)} is over")
        return found

    def _check_unused(self, name: str) -> None:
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
        """Takes every buy-in, or none, and runs a copy of the tournament on ``name#1`` and so on.

        A prize is paid as its place is decided. The timings are as in ``open``.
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
            game = tournament._unplayed_copy()
            director = Director(self._unit, name, game, Plan(starts=self._unit.now), pace)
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
        """Opens registration for a tournament that ``tick`` begins at the time ``starts``.

        With fewer than ``min_players`` by then, it is cancelled. Each entry pays ``buy_in`` to the
        pool and ``fee`` to the house. Late entries, ``re_entries`` and the add-on are open for
        ``late_seconds`` after the start. A break of ``break_seconds`` follows each ``break_every``
        seconds of play. The timings are as in ``open``, and the rest as in ``Tournament``, except
        that a ``seed`` fixes only the draw for seats and buttons.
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
            structure.check_room(plan.min_players, plan.min_players, 0)
            Director(self._unit, name, Tournament._empty(structure), plan, pace).open()

    def register(self, tournament: str, name: str, *, now: float) -> None:
        """Enters a player: before the start, late, or again. It takes the buy-in and the fee.

        Raises ``BalanceError`` if they lack those, and ``IllegalActionError`` if they are in
        already, have no re-entry left, or entries are closed.
        """
        with self._changing(now):
            self._director(tournament).register(name)

    def unregister(self, tournament: str, name: str, *, now: float) -> None:
        """Takes back ``register`` before the start, and refunds the buy-in and the fee."""
        with self._changing(now):
            (director := self._director(tournament)).check_not_bot(name)
            director.unregister(name)

    def add_on(self, tournament: str, name: str, *, now: float) -> None:
        """Sells a player the add-on, once for each entry. Its chips play from the next hand."""
        with self._changing(now):
            (director := self._director(tournament)).check_not_bot(name)
            director.add_on(name)

    def start_early(self, tournament: str, *, now: float) -> None:
        """Starts a scheduled tournament now, if it has its ``min_players``."""
        with self._changing(now):
            self._director(tournament).start_early()

    def cancel(self, tournament: str, *, now: float) -> None:
        """Ends a tournament, and calls off its hands in play.

        Until a prize has been paid, every buy-in, add-on and fee is refunded. After that, those
        who remain share the remaining prizes by ICM.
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
        """Offers the remaining prizes by ICM, or in these ``amounts``. Returns the offer's number.

        The hands in play are finished and no more are dealt. ``standings`` then has the amounts
        under ``offer``, and the players have so many ``seconds`` to call ``answer_deal``.
        """
        with self._changing(now):
            return self._director(tournament).offer_deal(amounts, check_seconds("seconds", seconds))

    def answer_deal(
        self, tournament: str, name: str, accept: bool, *, now: float, offer: int
    ) -> None:
        """Takes a remaining player's answer to the ``offer`` of this number.

        If one refuses, play goes on. When all have accepted they are paid, and the tournament ends.
        """
        with self._changing(now):
            (director := self._director(tournament)).check_not_bot(name)
            number = check_int("offer", offer, 1, MAX_HANDS)
            director.answer_deal(name, number, accept=check_type("accept", accept, bool))

    def tournaments(self, name: str | None = None, *, finished: bool = False) -> list[str]:
        """Returns the tournaments to come and in play: all, or those that this player entered.

        With ``finished`` it returns instead those that are over.
        """
        self._showing()
        unit, player = self._unit, None if name is None else check_stored_name(name)
        titles = {part.name for part in unit.parts.values() if isinstance(part, Director)}
        if check_type("finished", finished, bool):
            live = unit.read_all("tournament")
            titles = unit.read_all("tournament", live_only=False).keys() - live.keys()
        if player is not None:
            titles = {at for at in titles if unit.read("entrant", f"{at}{NUMBER_SIGN}{player}")}
        return sorted(titles)

    def tournament_news(self) -> list[str]:
        """Returns the tournaments whose standings may have changed since this was last called."""
        self._showing()
        changed, self._unit.tournament_news = self._unit.tournament_news, {}
        return list(changed)

    def _shown(self, name: str) -> Director:
        self._showing()
        if director := self._unfinished(name):
            return director
        return read_tournament(self._unit, name, self._stored_row("tournament", name) or "", {})

    def standings(self, name: str, *, brief: bool = False) -> dict[str, Any]:
        """Returns a tournament's terms, entrants, stacks and places: a ``messages.Standings``.

        ``brief`` gives a ``messages.TournamentSummary``, which does not grow with the field.
        """
        director = self._shown(name)
        summary = standings.summary(director)
        return summary if check_type("brief", brief, bool) else summary | standings.lists(director)

    def entrant(self, tournament: str, name: str) -> dict[str, Any] | None:
        """Returns a player's table, chips and finish, a ``messages.Entrant``, if they entered."""
        director = self._shown(tournament)
        one = director.entrants.get(check_type("a name", name, str))
        return standings.entrant(director, one) if one else None
