"""The rules of a tournament on one table or many: entries, levels, places and prizes.

``Tournament`` has no ledger and no clock, so it serves a simulation as well as a room. This file
has the calls that change it, and ``state.py`` those that read and save it. After each change,
``_move_on`` places those who are out, balances the tables and looks for a winner.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from math import ceil
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from poker_fast._support.checks import check_chips, check_list, check_type, short_repr
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.room._clock import check_seconds
from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.floor import FloorTable, Move
from poker_fast.room.tournaments.prizes import Finish, divide_by_icm, finishes_of
from poker_fast.room.tournaments.state import TournamentState
from poker_fast.room.tournaments.structure import MAX_PLAYERS, Structure
from poker_fast.seating import check_name, check_names, finishing_places

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.hands import AnyHand


class Tournament(TournamentState):
    """A tournament of Crazy Pineapple or OFC, played until one player has all the chips.

    Give it to ``Room.start``, or run it yourself: call ``deal`` on a table that is ``ready``, play
    the hand, and call ``settle``. It draws for chairs, raises the levels, balances the tables and
    works out the prizes, but moves no money. A call that is refused changes nothing.

    With ``late_entry``, ``re_entries`` or an add-on, entries stay open until ``close_entries``, and
    nobody is placed before that.

    Args:
        rules: The ``Rules`` of Pineapple or OFC, without a rake.
        players: The names of 2 to 10,000 players.
        chips: The starting stack. These chips are not money.
        buy_in: The money that each entry puts into the prize pool.
        prizes: The proportions in which the places share the pool, from the first down.
        chairs: The chairs at each table. Each game has its own default.
        levels: The stakes of each level, of which the last goes on for ever. In Pineapple each is a
            multiple of the rules' blinds, or whole ``Rules``. In OFC each is the chips for a point.
        level_hands: A level lasts until one table has dealt so many more hands. The default is 10.
        level_seconds: A level lasts so many seconds instead.
        seed: Fixes the draw, and every deck that the tournament shuffles itself.
        accounts: A ledger, whose players may enter under names that a new player could not.
        late_entry: Whether new players may ``enter`` after the start. ``re_entries`` and an add-on
            allow that too.
        re_entries: How often each player may enter again after going out.
        add_on: The price of the add-on, which needs ``add_on_chips``.
        add_on_chips: The chips that the add-on gives.

    Raises:
        RulesError: No tournament can be played on these terms, or two names look alike.
        LimitError: There are too many players or levels.

    Example:
        >>> from poker_fast import pineapple
        >>> from poker_fast.room import Tournament
        >>> rules, players = pineapple.Rules(big_blind=50), ["Ann", "Bo", "Cy"]
        >>> tournament = Tournament(rules, players, chips=100, buy_in=10, prizes=[2, 1], seed=1)
        >>> while not tournament.over:
        ...     table = tournament.ready[0]
        ...     hand = tournament.deal(table)
        ...     while hand.player is not None:
        ...         hand.apply(pineapple.basic_action(hand.view(hand.player)))
        ...     tournament.settle(table)
        >>> [(finish.place, finish.prize) for finish in tournament.finishes]
        [(1, 20), (2, 10), (3, 0)]
    """

    def __init__(
        self,
        rules: BaseRules,
        players: Iterable[str],
        *,
        chips: int,
        buy_in: int = 0,
        prizes: Iterable[int] = (1,),
        chairs: int | None = None,
        levels: Iterable[int | BaseRules] | None = None,
        level_hands: int | None = None,
        level_seconds: float | None = None,
        seed: int | None = None,
        accounts: Container[str] = (),
        late_entry: bool = False,
        re_entries: int = 0,
        add_on: int = 0,
        add_on_chips: int = 0,
    ) -> None:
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
        names = check_names(check_list("players", players, MAX_PLAYERS), accounts)
        if len(names) < 2:
            raise RulesError(f"a tournament needs 2 players or more, not {len(names)}")
        structure.check_capacity(len(names), len(names), 0)
        late = check_type("late_entry", late_entry, bool) or structure.re_entries > 0
        late = late or structure.add_on_chips > 0
        if not late:  # the field is final, so there can be no more prizes than players
            check_list("prizes", structure.shares, len(names), RulesError)
        self._prepare(structure)
        for name in names:
            self._entrants.add(Entrant(name=name, order=self._entrants.next_order()))
        self._draw()
        if not late:
            self.close_entries()

    def _open_table(self) -> FloorTable:
        """Opens an empty table. One that opens late starts from the others' count of hands."""
        number = self._last_table = self._last_table + 1
        seating = self._structure.new_table(number)
        table = FloorTable(number=number, seating=seating, dealt=self._settled, level=self.level)
        self._structure.set_level(seating, table.level)
        self._floor.refile(table)
        self._listener.opened(table)
        return table

    def _draw(self) -> None:
        """Opens as few tables as will seat everyone, and seats the players at random."""
        seed, chips = self._structure.seed, self._structure.chips
        draw = (SystemRandom() if seed is None else Random(seed)).random
        drawn = sorted(self._entrants.in_order(), key=lambda _: draw())
        count = ceil(len(drawn) / self._structure.chairs)
        for first in range(count):
            table = self._open_table()
            for chair, one in enumerate(drawn[first::count]):
                table.seating.seat_player(one.name, chips, chair)
                one.table = table.number
                self._listener.sat(one)
            self._floor.refile(table)

    # Entries.

    def _check_open(self) -> None:
        if not self._entries_open:
            raise IllegalActionError("the tournament's entries are closed")

    def _check_entry(self, name: str, accounts: Container[str]) -> None:
        self._check_open()
        entrants, most = self._entrants, self._structure.re_entries
        one = entrants.get(check_type("a name", name, str))
        if one is None:
            entrants.check_new(check_name(name, accounts))
        elif one.rank is None:
            raise IllegalActionError(f"{short_repr(name)} is in the tournament already")
        elif one.entries > most:
            raise IllegalActionError(f"{short_repr(name)} has no re-entry left: the most is {most}")
        players = len(entrants) + (one is None)
        self._structure.check_capacity(players, entrants.entries + 1, entrants.add_ons)

    def enter(self, name: str, *, accounts: Container[str] = ()) -> int:
        """Seats a late entrant, or a player who is out, with the starting stack.

        Args:
            name: The player.
            accounts: A ledger, as for the constructor.

        Returns:
            The number of their table, which is a new one if the others were full.

        Raises:
            IllegalActionError: Entries are closed, or the player is in already or has no re-entry
                left.
            RulesError: The name is not valid, or looks like another player's.
        """
        self._check_entry(name, accounts)
        one = self._entrants.get(name) or Entrant(name=name, order=0, entries=0)
        self._seat(self._add_entry(one))
        return one.table

    def _add_entry(self, one: Entrant) -> Entrant:
        """Counts an entry that has been checked, of a new entrant or of one who is out."""
        entrants = self._entrants
        if one.name not in entrants:
            entrants.add(one)
        self._unplaced.pop(one.name, None)
        one.order, one.rank, one.has_add_on = entrants.next_order(), None, False
        one.entries += 1
        entrants.entries += 1
        return one

    def _seat(self, one: Entrant) -> None:
        if self._floor.is_full:
            self._open_table()
        one.table = self._floor.seat(one.name, self._structure.chips)
        self._listener.sat(one)
        self._move_on()

    def _check_add_on(self, name: str) -> None:
        entrants = self._entrants
        if not self._structure.add_on_chips:
            raise IllegalActionError("the tournament has no add-on")
        self._check_open()
        if self._playing(name).has_add_on:
            raise IllegalActionError(f"{short_repr(name)} has had the add-on of this entry")
        self._structure.check_capacity(len(entrants), entrants.entries, entrants.add_ons + 1)

    def add_on(self, name: str) -> None:
        """Sells a player the add-on, once for each entry. Its chips play from the next hand.

        Raises:
            IllegalActionError: There is no add-on, entries are closed, or the player is out or has
                had it.
        """
        self._check_add_on(name)
        one = self._entrants[name]
        self._table(one.table).seating.buy_in(name, self._structure.add_on_chips)
        one.has_add_on = True
        one.add_ons += 1
        self._entrants.add_ons += 1

    def close_entries(self) -> None:
        """Ends late entries and add-ons, which fixes the prizes, and places those who are out.

        Raises:
            IllegalActionError: Entries are closed already.
        """
        self._check_open()
        self._entries_open, self._final_prizes = False, list(self.prizes)
        self._move_on()

    # A hand.

    def deal(
        self, table: int, deck: Deck | None = None, *, seconds: float | None = None
    ) -> AnyHand:
        """Deals a table's next hand, and returns it. Play it to its end, and then call ``settle``.

        Args:
            table: The number of a table that is ``ready``.
            deck: A whole deck to deal from. By default the tournament shuffles one.
            seconds: The seconds since the start, which are needed if the levels go by the clock.

        Raises:
            IllegalActionError: The table is not ready, the deck is short, or ``seconds`` is
                missing.
        """
        found, structure = self._table(table), self._structure
        if not found.can_deal:
            cause = "it has one player" if found.size < 2 else "it waits, hand for hand"
            cause = "its hand is not settled" if found.seating.in_play else cause
            raise IllegalActionError(f"table {table} cannot deal: {cause}")
        if seconds is None and structure.level_seconds is not None:
            raise IllegalActionError("the levels go by the clock: give the seconds since the start")
        jokers = structure.rules.deck_jokers
        if deck is None:
            deck = Deck(structure.derived_seed(found.number, found.dealt), jokers=jokers)
        if len(to_deal_from(deck, jokers)) < 52 + jokers:
            raise IllegalActionError(f"a tournament deals from whole decks, not {len(deck)} cards")
        if seconds is not None:
            self._seconds = max(self._seconds, check_seconds("seconds", seconds))
        found.level = self.level
        structure.set_level(found.seating, found.level)
        hand = found.seating.deal(deck)
        found.dealt += 1
        self._dealt = max(self._dealt, found.dealt)
        self._floor.refile(found)
        return hand

    def settle(self, table: int) -> None:
        """Pays a table's finished hand to the stacks, places those who are out, and moves players.

        Raises:
            IllegalActionError: The table has no finished hand to settle.
        """
        found, hand = self._table(table), self.hand(table)
        if hand is None or hand.player is not None:
            raise IllegalActionError(f"table {table} has no finished hand to settle")
        seating = found.seating
        began = {name: seating.occupant(name).chips for name in seating.seat_names}
        seating.end_hand()
        self._settled = max(self._settled, found.dealt)
        found.waits = self._hand_for_hand
        for name in [name for name in began if not seating.chips_of(name)]:
            seating.unseat_player(name)
            one = self._entrants[name]
            one.order = self._entrants.next_order()
            one.rank = self._unplaced[name] = self._round, began[name]
            self._listener.went_out(one)
        self._floor.refile(found)
        self._move_on()

    def void(self, table: int) -> None:
        """Calls off a table's hand. No chip moves, and the hand counts toward no level.

        Raises:
            IllegalActionError: The table has no hand in play.
        """
        self._call_off(self._table(table))
        self._dealt = self._most_dealt()

    def _call_off(self, table: FloorTable) -> None:
        table.seating.void_hand()
        table.dealt -= 1
        self._floor.refile(table)

    def _move_on(self) -> None:
        """Places players, evens the tables and finds a winner, unless a round is unfinished."""
        floor, was_hand_for_hand = self._floor, self._hand_for_hand
        if was_hand_for_hand and (floor.in_play or floor.ready):
            return
        self._round += 1
        if not self._entries_open:
            self._place_those_out()
            if floor.seated < 2:
                self._end(dict.fromkeys(self._stacks(), self._final_prizes[0]))
                return
        for change in floor.rebalance():
            if isinstance(change, Move):
                self._entrants[change.name].table = change.target
                self._listener.moved(change)
            else:
                self._listener.closed(change)
        on_the_bubble = floor.seated <= len(self._final_prizes) + 1
        self._hand_for_hand = on_the_bubble and not self._entries_open and len(floor.tables) > 1
        if was_hand_for_hand or self._hand_for_hand:
            # Hands that are in play as hand for hand begins are its first round, so the idle tables
            # wait for them. At the start of a later round none is in play, and no table waits.
            for table in floor.tables.values():
                table.waits = bool(floor.in_play) and not table.seating.in_play
                floor.refile(table)
            self._listener.new_round()

    def _place_those_out(self) -> None:
        unplaced, self._unplaced = self._unplaced, {}
        for finish in finishes_of(unplaced, self._floor.seated, self._final_prizes):
            self._place(finish)

    def _place(self, finish: Finish) -> None:
        one = self._entrants[finish.name]
        one.rank, one.finish = None, finish
        self._listener.finished(one, finish)

    # The end.

    def _end(self, amounts: Mapping[str, int] | None) -> None:
        """Places those still playing by their stacks, with these prizes, and closes the tables.

        With ``None``, for a tournament that is refunded, it places nobody.
        """
        if amounts is not None:
            self._place_those_out()
            for name, place in finishing_places(self._stacks()).items():
                self._entrants[name].order = self._entrants.next_order()
                self._place(Finish(name=name, place=place, prize=amounts[name]))
        for number in list(self._floor.tables):
            self._floor.remove(number)
            self._listener.closed(number)
        self._entries_open = self._hand_for_hand = False

    def _check_not_over(self) -> None:
        if self.over:
            raise IllegalActionError("the tournament is over")

    def _check_prizes_are_final(self) -> None:
        self._check_not_over()
        if self._entries_open:
            raise IllegalActionError("no prize is final until entries close")

    def icm(self) -> dict[str, int]:
        """Returns what each remaining player's stack is worth by the Independent Chip Model (ICM).

        The amounts are whole chips of money, and add up to the remaining prizes.

        Raises:
            IllegalActionError: Entries are still open, or the tournament is over.
        """
        self._check_prizes_are_final()
        return divide_by_icm(self._stacks(), self._final_prizes[: self._floor.seated])

    def _check_amounts(self, amounts: Mapping[str, int]) -> dict[str, int]:
        self._check_prizes_are_final()
        if not isinstance(amounts, Mapping):
            raise TypeError(f"amounts must map names to money, not {short_repr(amounts)}")
        checked = {self._playing(n).name: check_chips("an amount", amounts[n]) for n in amounts}
        if missing := [name for name in self._stacks() if name not in checked]:
            raise RulesError(f"the deal has no amount for {short_repr(missing[0])}")
        given, left = sum(checked.values()), sum(self._final_prizes[: self._floor.seated])
        if given != left:
            raise RulesError(f"the deal shares {given:,}, and the remaining prizes are {left:,}")
        return checked

    def make_deal(self, amounts: Mapping[str, int] | None = None) -> None:
        """Ends the tournament by a deal to which all who remain have agreed.

        They are placed by their stacks.

        Args:
            amounts: The money for each remaining player, by name. The default is ``icm()``.

        Raises:
            IllegalActionError: Entries are open, a hand is in play, or the tournament is over.
            RulesError: The amounts leave out a player, or do not add up to the remaining prizes.
        """
        shared = self.icm() if amounts is None else self._check_amounts(amounts)
        if self._floor.in_play:
            raise IllegalActionError(f"table {self._floor.in_play[0]} has a hand in play")
        self._end(shared)

    def cancel(self) -> dict[str, int]:
        """Calls off the hands in play, ends the tournament, and returns the refunds by name.

        Until a prize has been won, every buy-in and add-on is refunded. After that there are no
        refunds: those who remain are placed by their stacks, and share their prizes by ICM.

        Raises:
            IllegalActionError: The tournament is over already.
        """
        self._check_not_over()
        for number in list(self._floor.in_play):
            self._call_off(self._floor.tables[number])
        self._cancelled, everyone = True, self._entrants.in_order()
        if any(one.finish and one.finish.prize for one in everyone):
            self._end(self.icm())
            return {}
        self._end(None)
        return {one.name: self._structure.pool(one.entries, one.add_ons) for one in everyone}
