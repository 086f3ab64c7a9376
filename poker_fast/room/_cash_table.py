"""A cash table: players come and go, and the ledger holds their chips for as long as they sit.

``CashTable`` adds to ``LiveTable`` all that involves an account or a free choice of chair: buying
in, leaving, the waiting list, bots' rebuys, changes of stakes and closing.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from poker_fast._support.checks import check_chips, check_int, check_type, short_repr
from poker_fast._support.stored import load_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.fair import Shuffle
from poker_fast.ledger import Entry
from poker_fast.room import _bots
from poker_fast.room._admission import Departure, Departures, Limits, WaitingList
from poker_fast.room._clock import Pace
from poker_fast.room._hand_events import Event
from poker_fast.room._live_table import KIND, VERSION, LiveTable
from poker_fast.room._table_state import Member
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.seating import Seating, appearance, check_distinct, check_name

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.hands import AnyHand


class CashTable(LiveTable):
    """A table that plays for money. Each game has a subclass, in ``_cash_games.py``.

    Each method changes the ledger before the seating. If the ledger refuses, nothing in memory has
    then changed.
    """

    for_money = True
    # Whether a player who comes back soon must bring the stack that they left with.
    bars_ratholing: ClassVar[bool] = True

    def __init__(
        self,
        unit: UnitOfWork,
        name: str,
        seating: Seating,
        pace: Pace,
        limits: Limits,
        feed: str | None = None,
    ) -> None:
        super().__init__(unit, name, seating, pace, feed)
        self.limits, self._waiting, self._departures = limits, WaitingList(), Departures()
        self._closing = False
        self.bomb_pot: int | None = None  # the ante, if the next hand is a bomb pot

    # What each game supplies.

    @abstractmethod
    def _usual_stack(self) -> int:
        """Returns what a bot buys in for, if the limits allow it."""

    def _is_broke(self, name: str) -> bool:
        return not self.seating.chips_of(name)

    def _after_seating(self) -> None:
        """Does whatever the game does when a chair has been taken."""

    def take_meter(self, shared: str | None) -> None:
        """Joins the progressive meter named ``shared``, or else makes one, if the rules need it."""
        if shared is not None:
            raise RulesError(f"these rules have no progressive for the meter {short_repr(shared)}")

    def ante(self, name: str, chips: int, *, progressive: bool, five_plus_one: int) -> None:
        """Puts up a player's stakes for the next deal."""
        raise IllegalActionError("this game takes no stakes before the deal")

    def _check_bomb_pot(self, ante: int) -> int:
        raise IllegalActionError("this game has no bomb pots")

    # Storing and showing.

    def _extra_state(self) -> dict[str, Any]:
        return {
            "limits": vars(self.limits),
            "waiting": self._waiting.offers,
            "departures": self._departures.players,
            "closing": self._closing,
            "bomb_pot": self.bomb_pot,
        }

    def restore(self, state: Mapping[str, Any], entry: Entry | None, *, restart: bool) -> None:
        latest = self.unit.now + self.limits.return_seconds
        self._closing, self.bomb_pot = state["closing"], state["bomb_pot"]
        self._waiting = WaitingList(offers=state["waiting"])
        for name, (chips, used, until) in state["departures"].items():
            # After a restart the caller's clock may have another origin, so the wait is capped.
            self._departures.players[name] = Departure(chips, used, min(until, latest))
        if restart:
            self._renew_offers()
        super().restore(state, entry, restart=restart)

    def open(self) -> None:
        """Opens the table. One that reopens keeps the shuffle that it last committed to."""
        if stored := self.unit.read("table", self.name):
            with load_state(KIND, VERSION, stored) as state:
                self.shuffle, self.seeders = Shuffle.from_json(state["shuffle"]), state["seeders"]
            self._match_shuffle_to_rules()
        super().open()

    def details(self) -> Event:
        return {}

    def own_details(self, name: str | None) -> Event:
        least, most = self._buy_ins_of(name)
        return {
            "closing": self._closing,
            "bomb_pot": self.bomb_pot,
            "waiting": self._waiting.to_list(),
            "return_seconds": self.limits.return_seconds,
            "buy_in": {"least": least, "most": most},
        }

    # Coming and going.

    def _buy_ins_of(self, name: str | None) -> tuple[int, int]:
        """Returns the least and the most with which this player may sit down."""
        due_back, terms = self._departures.of(name, self.unit.now).chips, self.seating.terms
        return max(terms.min_buy_in, due_back), max(terms.max_buy_in, due_back)

    def _within_limits(self, chips: int) -> int:
        terms = self.seating.terms
        return min(max(chips, terms.min_buy_in), terms.max_buy_in)

    def _check_newcomer(self, name: str) -> None:
        check_name(name, self.unit.ledger)
        if self._closing:
            raise IllegalActionError(f"the table {short_repr(self.name)} is closing")
        if name in self.members:
            raise IllegalActionError(f"{short_repr(name)} is already at the table")
        check_distinct(name, self.members)

    def sit(self, name: str, chips: int, chair: int | None, member: Member, *, post: bool) -> int:
        """Seats a player, and returns the chair."""
        seating, (least, most) = self.seating, self._buy_ins_of(check_type("a name", name, str))
        self._check_newcomer(name)
        chair = seating.chair_for(name, chair)
        self._waiting.check_may_sit(name, len(seating.free_chairs))
        # Nobody leaves during their hand, so this can only be the dealer's seat in Caribbean Stud.
        if seating.in_play and name in seating.seat_names:
            raise IllegalActionError(
                f"{short_repr(name)} is the dealer's name until this hand is over"
            )
        chips, post = check_chips("a buy-in", chips, 1), check_type("post", post, bool)
        if chips < least and least > seating.terms.min_buy_in:
            raise RulesError(
                f"{short_repr(name)} left with {least:,} chips, and must bring as many back"
            )
        check_int("a buy-in", chips, least, most, RulesError)
        if not member.house:
            self.unit.dealer.hold(name, self.row, chips)
        elif name in self.unit.ledger:
            raise IllegalActionError(
                f"{short_repr(name)} has an account, so cannot play for the house"
            )
        seating.seat_player(name, chips, chair, unlimited=True)  # the limits were checked above
        seating.sit_in(name, post=post)
        self.members[name] = member
        member.bank_used = self._departures.of(name, self.unit.now).bank_used
        self._departures.players.pop(name, None)
        self.emit_sat(name)
        if name in self._waiting.offers:
            self._drop_from_list(name)
        self._after_seating()
        return chair

    def add_bot(
        self, player: str, name: str | None, chips: int | None, chair: int | None, *, rebuy: bool
    ) -> str:
        player = _bots.check_player(self.seating.game, player)
        if name is None:
            taken = set(map(appearance, [*self.members, *self._waiting.offers]))
            name = _bots.unused_name(lambda name: name in taken or name in self.unit.ledger)
        if chips is None:
            chips = self._within_limits(self._usual_stack())
        chips = check_chips("a buy-in", chips, 1)
        bot = Member(house=True, bot=player, rebuy=chips if check_type("rebuy", rebuy, bool) else 0)
        self.sit(name, chips, chair, bot, post=False)
        return name

    def add_chips(self, name: str, chips: int) -> None:
        """Moves free chips to a player's stack."""
        chips = check_chips("a buy-in", chips, 1)
        self.check_not_kicked(name)
        if not self.members[name].house:
            self.unit.dealer.hold(name, self.row, chips)
        self.seating.buy_in(name, chips)
        self.emit("added", name=name, chips=chips)

    def leave(self, name: str) -> None:
        """Frees a player's chair at once, or else when their hand is over. They are away in it."""
        if check_type("a name", name, str) in self._waiting.offers:
            self._drop_from_list(name)
        elif not self.seating.is_playing(name):
            self._stand_up(name)
        elif not self.seating.occupant(name).leaving:
            self.seating.leave_after_hand(name)
            if not self.members[name].bot:
                self.members[name].away = "absent"
            self.emit("leaving", name=name)

    def kick(self, name: str) -> None:
        if check_type("a name", name, str) not in self._waiting.offers:
            member = self.members[self.seating.occupant(name).name]
            member.kicked, member.away = True, "absent"
            self.emit("kicked", name=name)
        self.leave(name)

    def _stand_up(self, name: str) -> None:
        """Frees the chair and the chips of a player who is in no hand, and offers the chair."""
        has_account = not self.members[self.seating.occupant(name).name].house
        if has_account:
            self.unit.dealer.release(name, self.row)
        chips, _ = self.seating.unseat_player(name)
        bank_used, now = self.members.pop(name).bank_used, self.unit.now
        due_back = chips if self.bars_ratholing else 0
        if has_account and (due_back or bank_used):
            until = now + self.limits.return_seconds
            self._departures.note(name, Departure(due_back, bank_used, until), now)
        self.emit("left", name=name, chips=chips)
        if self._waiting.offer(len(self.seating.free_chairs), self.unit.now):
            self._emit_waiting()

    def sit_out(self, name: str, *, timed_out: bool = False) -> None:
        one, member = self.seating.occupant(name), self.members[name]
        if timed_out or member.away:
            # Acting again undoes a timeout, but not a choice to sit out: see ``_on_return``.
            member.away = "timed_out" if timed_out and not one.sitting_out else "absent"
            self.mark_changed()
        if not one.sitting_out:
            self.seating.sit_out(name, timed_out=timed_out)
            self.emit("sat_out", name=name)

    def sit_in(self, name: str, *, post: bool = False) -> None:
        self.check_not_kicked(name)
        one, member = self.seating.occupant(name), self.members[name]
        was_out = one.sitting_out or one.leaving or member.away
        before = self.seating.status(name)
        self.seating.sit_in(name, post=post)
        member.away = None
        self.mark_changed()
        if was_out or before != self.seating.status(name):
            self.emit("sat_in", name=name, **self.seating.status(name))

    def _on_return(self, name: str) -> None:
        """Sits in a player who had timed out. A choice to leave or to sit out still stands."""
        if self.members[name].away == "timed_out" and not self.seating.occupant(name).leaving:
            self.sit_in(name)
        else:
            self.members[name].away = None
            self.emit("back", name=name)

    # The waiting list.

    def _emit_waiting(self) -> None:
        self.emit("waiting", waiting=self._waiting.to_list())

    def _drop_from_list(self, *names: str) -> None:
        for name in names:
            del self._waiting.offers[name]
        self._waiting.offer(len(self.seating.free_chairs), self.unit.now)
        self._emit_waiting()

    def wait(self, name: str) -> None:
        """Puts a player who could afford to sit down on the waiting list."""
        self._check_newcomer(name)
        least, _ = self._buy_ins_of(name)
        self.unit.dealer.check_funds(name, least)
        self._waiting.add(name)
        self._waiting.offer(len(self.seating.free_chairs), self.unit.now)
        self._emit_waiting()
        self._unseat_bots_for_waiting()

    def _unseat_bots_for_waiting(self) -> None:
        """Makes one bot leave for each waiting player for whom no chair is free or coming free."""
        seating = self.seating
        wanted = len(self._waiting.offers) - len(seating.free_chairs) - len(seating.leaving)
        staying = [name for name in self.members if name not in seating.leaving]
        newest_bots_first = [name for name in reversed(staying) if self.members[name].bot]
        for name in newest_bots_first[: max(wanted, 0)]:
            self.leave(name)

    def due(self) -> float | None:
        due = super().due()
        offer_ends = self._waiting.due() if self._waiting.offers and not self.paused else None
        if offer_ends is None:
            return due
        return offer_ends if due is None else min(due, offer_ends)

    def wake(self) -> None:
        if expired := self._waiting.expired(self.unit.now):
            self._drop_from_list(*expired)
        super().wake()

    def _renew_offers(self) -> None:
        if self._waiting.due():
            self._waiting.renew(self.unit.now)
            self._emit_waiting()

    def _delay(self, seconds: float) -> None:
        self._renew_offers()
        super()._delay(seconds)

    # The house.

    def set_stakes(self, rules: BaseRules | None, stake: int | None, bomb_pot: int | None) -> None:
        """Changes the stakes of the hands to come. ``bomb_pot`` is as in ``Room.set_stakes``."""
        seating = self.seating
        ante = self.bomb_pot if bomb_pot is None else self._check_bomb_pot(bomb_pot)
        bomb_pot = ante or None
        seating.set_stakes(seating.rules if rules is None else rules, stake)
        seating.set_buy_ins(*self.limits.buy_ins(seating.rules))
        self.bomb_pot = bomb_pot
        self.emit(
            "stakes",
            rules=seating.rules.to_dict(),
            stake=seating.level_stake,
            min_buy_in=seating.terms.min_buy_in,
            max_buy_in=seating.terms.max_buy_in,
            bomb_pot=bomb_pot,
        )
        if self._match_shuffle_to_rules():
            self.emit("commitment", commitment=self.shuffle.commitment)

    def set_limits(self, limits: Limits) -> None:
        """Changes the limits for those who buy in from now on."""
        self.seating.set_buy_ins(*limits.buy_ins(self.seating.rules))
        self.limits = limits

    def close_after_hand(self) -> None:
        """Closes the table now, or else as soon as its hand is over."""
        if not self.play:
            self.close()
        elif not self._closing:
            self._closing = True
            self.emit("closing")

    def close(self) -> None:
        """Frees every chair, and closes the table."""
        if self.play:
            raise IllegalActionError(f"the table {short_repr(self.name)} has an unfinished hand")
        self.mark_changed()
        self._waiting, self._closing = WaitingList(), False
        for name in self.stacks():
            self._stand_up(name)
        super().close()

    # A hand.

    def _deal_due(self) -> float | None:
        return 0.0 if self.seating.can_deal else None  # a time of 0 is always due

    def _deal_from(self, deck: Deck) -> AnyHand:
        return self.seating.deal(deck)

    def _start_hand(self, deck: Deck) -> AnyHand:
        hand = self._deal_from(deck)
        for name in self.seating.dealt_in:
            if self.seating.occupant(name).sitting_out:  # to play a Fantasyland that is due
                self.members[name].away = "absent"
        return hand

    def _end_hand(self) -> None:
        self.seating.end_hand()
        self._between_hands()

    def _void_hand(self) -> None:
        self.seating.void_hand()
        self._between_hands()

    def _between_hands(self) -> None:
        """Lets players leave, closes the table if that was asked for, and buys broke bots in."""
        for member in self.members.values():
            member.away = None
        self.emit_stacks()
        for name in self.seating.leaving:
            self._stand_up(name)
        if self._closing:
            self.close()
        elif self._waiting.offers:
            self._unseat_bots_for_waiting()
        for name, member in self.members.items():
            if member.rebuy and self._is_broke(name):
                stack = self._within_limits(member.rebuy)
                if stack > self.seating.chips_of(name):
                    self.add_chips(name, stack - self.seating.chips_of(name))
