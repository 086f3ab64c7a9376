"""What every open table of a room does: it shuffles, deals, runs the shot clocks and settles.

``LiveTable`` is the base of ``CashTable`` and ``TournamentTable``, which say who is dealt in and
what follows a hand. ``Room.tick`` calls ``wake`` to deal or to act for a player, and ``Room.act``
calls ``act``. Both end in ``_move_on``, which settles the hand in the ledger once it is over.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import short_repr
from poker_fast._support.stored import dump_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.fair import Shuffle
from poker_fast.ledger import Entry, house_shares
from poker_fast.room import _bots, _views
from poker_fast.room._clock import Pace
from poker_fast.room._hand_events import Event
from poker_fast.room._hand_in_play import HandInPlay
from poker_fast.room._seatings import seating_data
from poker_fast.room._table_state import HANDS_TO_REFILL_BANK, Member, TableState
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.seating import Seating

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

KIND, VERSION = "room_table", 2


class LiveTable(TableState):
    """An open table. ``play`` is its hand in play, and ``shuffle`` is for the next hand.

    Each method validates its arguments, updates the seating and emits events. The unit of work
    commits them together.
    """

    def __init__(
        self, unit: UnitOfWork, name: str, seating: Seating, pace: Pace, feed: str | None = None
    ) -> None:
        super().__init__(unit, name, seating, pace, feed)
        self.play: HandInPlay | None = None
        self.closed = False
        self.shuffle = self._new_shuffle()
        self.seeders: list[str] = []  # those who have given a seed for the next shuffle
        self._rest_until = 0.0  # the end of the pause between hands

    # What each kind of table supplies.

    @abstractmethod
    def _deal_due(self) -> float | None:
        """Returns the earliest time of a deal, ignoring the pause, or ``None`` if none is due."""

    @abstractmethod
    def _start_hand(self, deck: Deck) -> AnyHand:
        """Deals the next hand from this deck, and returns it."""

    @abstractmethod
    def _end_hand(self) -> None:
        """Pays the finished hand to the stacks, and emits what follows from that."""

    @abstractmethod
    def _void_hand(self) -> None:
        """Calls off the seating's hand, and emits what follows from that."""

    @abstractmethod
    def sit_out(self, name: str, *, timed_out: bool = False) -> None:
        """Sits out a player who asks for it, or whose clock has run out."""

    @abstractmethod
    def sit_in(self, name: str, *, post: bool = False) -> None:
        """Brings back a player who is sitting out or away."""

    @abstractmethod
    def _on_return(self, name: str) -> None:
        """Takes note that a player who was away has acted."""

    @abstractmethod
    def _extra_state(self) -> Mapping[str, Any]:
        """Returns what this kind of table adds to its stored state."""

    @abstractmethod
    def details(self) -> Event:
        """Returns what this kind of table adds to a view, and to the events around each hand."""

    def own_details(self, name: str | None) -> Event:
        """Returns what this kind of table adds to a view for this viewer, but to no event."""
        return {}

    def _action_when_away(self, hand: AnyHand, seat: int) -> object:
        return hand.view(seat).default_action()

    # Showing and storing.

    def own_keys(self, name: str | None) -> Event:
        """Returns the keys in which this player's view differs from a spectator's."""
        return _views.own_hand(self, self.play, name) | self.own_details(name)

    def view(self, name: str | None) -> Event:
        """Returns the table as this player may see it, as of the last event of its feed."""
        public = {
            "number": self.feed.last,
            **_views.terms(self),
            **self.details(),
            "closed": self.closed,
            "paused": self.paused,
            "failed": self.failure is not None,
            "players": _views.players(self),
            "commitment": self.shuffle.commitment,
            "seeds": list(self.shuffle.seeds),
            "next_deal": self.next_deal(),
            **_views.last_hand(self, self.play),
            **self.own_details(None),
        }
        return public if name is None else _views.overlaid(public, self.own_keys(name))

    def emit_sat(self, name: str) -> None:
        """Tells the table of a player who has just been seated."""
        one, bot = self.seating.occupant(name), self.members[name].bot is not None
        status = self.seating.status(name)
        self.emit("sat", name=name, chair=one.chair, chips=one.chips, bot=bot, **status)

    def emit_stacks(self) -> None:
        """Tells the table where everyone stands between hands."""
        self.emit("stacks", stacks=self.stacks(), status=_views.statuses(self), **self.details())

    def store(self) -> None:
        self.feed.store(closed=self.closed)
        self.unit.news[self.name] = None
        if self.play:
            self.play.store()
        if self._state_changed:
            state = {"closed": self.closed, "shuffle": self.shuffle.to_json()}
            state |= {"seeders": self.seeders, **self._state()}
            text = dump_state(KIND, VERSION, state)
            self.unit.write("table", self.name, text, live=not self.closed)
            self._state_changed = False

    def _state(self) -> dict[str, Any]:
        if self.closed:
            return {"view": self.view(None)}
        members = {name: member.to_dict() for name, member in self.members.items()}
        return {
            "seating": seating_data(self.seating),
            "pace": vars(self.pace),
            "members": {name: fields for name, fields in members.items() if fields},
            "paused_at": self._paused_at,
            "house_seats": self.house_seats,
            "rest_until": self._rest_until,
            "failure": self.failure,
            "play": self.play and self.play.to_dict(),
            **self._extra_state(),
        }

    def _add_to_room(self) -> None:
        self.unit.tables[self.name] = self.unit.parts[self.row] = self

    def open(self) -> None:
        """Enters a new table in the room, and begins its feed."""
        self._add_to_room()
        self.emit("opened", **_views.terms(self) | self.details())
        self.emit("commitment", commitment=self.shuffle.commitment)

    def restore(self, state: Mapping[str, Any], entry: Entry | None, *, restart: bool) -> None:
        """Takes up where ``store`` left off. ``entry`` is the seating's last hand."""
        now = self.unit.now
        self.members |= {name: Member(**fields) for name, fields in state["members"].items()}
        self.shuffle, self.seeders = Shuffle.from_json(state["shuffle"]), state["seeders"]
        self._paused_at, self.failure = state["paused_at"], state["failure"]
        self._rest_until = state["rest_until"]
        if restart:  # the caller's clock may have another origin, so no stored time holds
            self._rest_until = now + self.pace.pause
            self._paused_at = now if self.paused else None
            self.mark_changed()
        self.hand_number, self.house_seats = entry.id if entry else None, state["house_seats"]
        if entry and self.seating.in_play and self.seating.last_hand:
            self.play = HandInPlay(self, entry, self.seating.last_hand)
            self.play.restore(state["play"], restart=restart)
        self._add_to_room()

    def close(self) -> None:
        """Takes the table out of the room. Its feed and its last view stay in the ledger."""
        self.closed = True
        self.emit("closed")
        del self.unit.tables[self.name], self.unit.parts[self.row]

    # The clock.

    def pause(self, failure: str | None = None) -> None:
        if not self.paused:
            self._paused_at, self.failure = self.unit.now, failure
            self.emit("paused", failed=failure is not None)

    def resume(self) -> None:
        if self._paused_at is not None:
            stopped = self.unit.now - self._paused_at
            self._paused_at = self.failure = None
            self.emit("resumed")
            self._delay(stopped)

    def _delay(self, seconds: float) -> None:
        """Puts off all that was running when the table was paused."""
        if self.play:
            self.play.delay(seconds)

    def set_pace(self, pace: Pace) -> None:
        """Changes the timings, and announces them. A new ``clock`` restarts each open decision."""
        new_clock, self.pace = pace.clock != self.pace.clock, pace
        self.emit("terms", **_views.terms(self))
        if self.play and new_clock:
            self.play.restart_clocks()
            # The new deadlines count from now, so ``resume`` must add only the rest of the pause.
            self._paused_at = self.unit.now if self.paused else None

    def next_deal(self) -> float | None:
        """Returns the time of the next deal, or ``None`` if the table cannot deal as it stands."""
        due = None if self.play or self.paused or self.closed else self._deal_due()
        return None if due is None else max(due, self._rest_until)

    def due(self) -> float | None:
        if not self.play or self._paused_at is not None:
            return self.next_deal()
        first = self.play.first_due()
        return first[0] if first else None

    def wake(self) -> None:
        """Deals, or else takes the decisions that are overdue, up to the first move of a bot."""
        now, play = self.unit.now, self.play
        if play is None or self.paused:
            if (due := self.next_deal()) is not None and due <= now:
                self._deal()
            return
        while self.play is play and (first := play.first_due()) and first[0] <= now:
            is_bot = self.members[first[1]].bot is not None
            self._decide_for(play, first[1])
            if is_bot:
                return

    def _decide_for(self, play: HandInPlay, name: str) -> None:
        """Acts for a player who is away, for a bot, or for a player whose time has run out."""
        member, seat, hand = self.members[name], play.open[name].seat, play.hand_for(name)
        if member.away:
            action = self._action_when_away(hand, seat)
        elif member.bot:
            game, decision = self.seating.game, play.open[name]
            action = _bots.think(self.unit, game, member.bot, hand.view(seat), decision)
            if action is None:  # a slow bot is still thinking
                return
        else:
            action = hand.view(seat).default_action()
            self.emit("timeout", name=name)
            self.sit_out(name, timed_out=True)
        play.take(name, action)
        self._move_on(play)

    # A hand.

    def _new_shuffle(self) -> Shuffle:
        # Scheme 2 commits to each card apart, so a proof can open some cards and not the rest.
        return Shuffle(scheme=2, jokers=self.seating.rules.deck_jokers)

    def _match_shuffle_to_rules(self) -> bool:
        """Replaces a shuffle that has other jokers than the rules, and returns whether it did."""
        unfit = self.shuffle.scheme > 1 and self.shuffle.jokers != self.seating.rules.deck_jokers
        if unfit:
            self.shuffle, self.seeders = self._new_shuffle(), []
        return unfit

    def add_seed(self, name: str, seed: str) -> None:
        """Mixes a seated player's text into the next shuffle."""
        if self.seating.occupant(name).name in self.seeders:
            raise IllegalActionError(
                f"{short_repr(name)} has given a seed for the next hand already"
            )
        self.shuffle.add_seed(seed)
        self.seeders.append(name)
        self.emit("seed", name=name, seed=seed)

    def _accounts_dealt_in(self) -> list[str]:
        return [name for name in self.seating.dealt_in if not self.members[name].house]

    def _deal(self) -> None:
        """Deals from the committed shuffle, stores the hand, and commits to the next shuffle."""
        seating, shuffle, stacks = self.seating, self.shuffle, self.stacks()
        self.mark_changed()
        hand = self._start_hand(shuffle.deck(jokers=seating.rules.deck_jokers))
        self.shuffle, self.seeders = self._new_shuffle(), []
        refill = self.pace.time_bank / HANDS_TO_REFILL_BANK
        for name in seating.dealt_in:
            member = self.members[name]
            member.bank_used = max(member.bank_used - refill, 0)
        entry = self.unit.dealer.begin_hand(
            self.row,
            seating.game.name,
            seating.seat_names,
            self._accounts_dealt_in(),
            hand.to_json(),
            shuffle.reveal(),
            money=self.for_money,
        )
        play = self.play = HandInPlay(self, entry, hand)
        self.hand_number = entry.id
        self.emit(
            "hand",
            hand=entry.id,
            names=seating.seat_names,
            stacks=stacks,
            button=seating.button_chair,
            commitment=shuffle.commitment,
            **self.details(),
        )
        self.emit("commitment", commitment=self.shuffle.commitment)
        play.note_steps()
        self._move_on(play)

    def check_not_kicked(self, name: str) -> None:
        """Raises unless the player is seated, and has not been kicked."""
        if self.members[self.seating.occupant(name).name].kicked:
            raise IllegalActionError(
                f"{short_repr(name)} has been removed from the game by the house"
            )

    def _play_of(self, name: str) -> HandInPlay:
        """Returns the hand in which this player may act."""
        if not self.play or name not in self.play.names or name not in self.members:
            raise IllegalActionError(
                f"{short_repr(name)} is in no hand at the table {short_repr(self.name)}"
            )
        if self._paused_at is not None:
            raise IllegalActionError(f"the table {short_repr(self.name)} is paused")
        if self.members[name].kicked:
            self.check_not_kicked(name)
        return self.play

    def act(self, name: str, action: object, turn: str) -> None:
        """Plays a player's action."""
        play = self._play_of(name)
        play.take(name, action, turn)
        self._acted(play, name)

    def choose_in_advance(self, name: str, choice: str | None, turn: str) -> None:
        """Keeps a player's advance action for their turn, or with ``None`` drops it."""
        play = self._play_of(name)
        play.choose(name, choice, turn)
        self._acted(play, name)

    def _acted(self, play: HandInPlay, name: str) -> None:
        if self.members[name].away:
            self._on_return(name)
        self._move_on(play)

    def _move_on(self, play: HandInPlay) -> None:
        """Asks for the next decisions after an action, or settles the hand if it is over."""
        play.move_on()
        hand = play.hand
        if hand.player is None:
            # The ledger pays the hand first, since ``_end_hand`` may let players leave with chips.
            accounts = self._accounts_dealt_in()
            house = house_shares(hand, play.names, accounts) if self.for_money else {}
            self.unit.dealer.settle_hand(play.entry, play.saved_hand, hand.payoffs(), house)
            rest = self.pace.pause + self.pace.runout_seconds * play.streets_run_out()
            self.play, self._rest_until = None, self.unit.now + rest
            self.mark_changed()
            self._end_hand()

    def void(self) -> None:
        """Calls off the hand in play, so that every stack is as it was before the deal."""
        if not (play := self.play):
            raise IllegalActionError(f"the table {short_repr(self.name)} has no hand in play")
        self.unit.dealer.void_hand(play.entry, play.saved_hand)
        self.play, self.hand_number, self._rest_until = None, None, self.unit.now + self.pace.pause
        self.emit("voided", hand=play.entry.id)
        self._void_hand()
