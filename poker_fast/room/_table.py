"""One table's hands from the deal to the payoff: the shuffle, the shot clock and the feed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, cast

from poker_fast._games import OFC
from poker_fast._support.checks import instance, show
from poker_fast._support.stored import dump_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.fair import Shuffle
from poker_fast.hands import card_names
from poker_fast.ledger import Snapshot
from poker_fast.room._clock import check_seconds
from poker_fast.room._feed import Event, Feed
from poker_fast.room._seatings import seating_data
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.seating import Seating

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand, SeatEvent
    from poker_fast.ofc import Match

KIND, VERSION = "room_table", 2

_WITH_OWN_CARDS = frozenset(("deal", "discard", "place"))


@dataclass(frozen=True, kw_only=True)
class Pace:
    """The seconds for a decision (``None`` is no limit), and those between hands."""

    clock: float | None
    pause: float

    def __post_init__(self) -> None:
        clock = None if self.clock is None else check_seconds("clock", self.clock)
        object.__setattr__(self, "clock", clock)
        object.__setattr__(self, "pause", check_seconds("pause", self.pause))


class LiveTable(ABC):
    """Each method validates its arguments, updates the seating and emits events.

    The unit of work commits them together.
    """

    for_money: bool

    def __init__(
        self, unit: UnitOfWork, name: str, row: Snapshot, seating: Seating, pace: Pace
    ) -> None:
        self.unit, self.name, self.seating, self.pace = unit, name, seating, pace
        self.feed = Feed(unit.ledger, row.table)
        self.closed = False
        self.house: list[str] = []  # those who play for the house, with no account
        self._row = row
        self.shuffle = Shuffle()
        self._seeders: list[str] = []
        self._state_changed = self._hand_changed = False
        self._saved_hand = row.entry.saved_hand if row.entry else ""
        self._emitted = 0  # of the hand's events
        self._events_by_seat = Counter[int | None]()
        self._announced: str | None = None
        self._deadline: float | None = None
        self._rest_until = 0.0
        self._expecting_since: float | None = None

    @abstractmethod
    def _start_hand(self, deck: Deck, now: float) -> AnyHand:
        """Deals the next hand from this deck, and returns it."""

    @abstractmethod
    def _end_hand(self) -> None:
        """Pays the finished hand to the stacks, and emits what follows from that."""

    @abstractmethod
    def sit_out(self, name: str, now: float, *, timed_out: bool = False) -> None:
        """Sits out a player who asks for it, or whose clock has run out."""

    @abstractmethod
    def sit_in(self, name: str, now: float, *, post: bool = False) -> None:
        """Takes back ``sit_out``."""

    @abstractmethod
    def _own_state(self) -> Mapping[str, Any]:
        """What this kind of table stores besides."""

    @abstractmethod
    def _is_absent(self, name: str) -> bool:
        """Returns whether the player's turns are played for them at once, with no clock."""

    def _yet_to_ante(self) -> list[str]:
        """Returns those for whose stakes the deal waits a while."""
        return []

    def _details(self) -> Event:
        """What this kind of table adds to a view, and to the event of a deal."""
        stake = cast("Match", self.seating).fantasyland_stake if self.seating.game is OFC else None
        return {"fantasyland_stake": stake} if stake else {}

    # Storing.

    def emit(self, kind: str, /, **facts: Any) -> None:
        """Adds a public event, about a change to what the table stores."""
        self._state_changed = True
        self._add({"type": kind, **facts})

    def _add(self, event: Event, owner: str | None = None, private: Event | None = None) -> None:
        self.unit.changed[self] = None
        self.feed.add(event, owner, private)

    def store(self, now: float) -> None:
        """Writes the events, the hand and the state."""
        self.feed.store(now)
        if self._hand_changed:
            self._store_hand(None)
        if self._state_changed:
            state = {
                "closed": self.closed,
                "seating": seating_data(self.seating),
                "pace": vars(self.pace),
                "house": self.house,
                "shuffle": self.shuffle.to_json(),
                "seeders": self._seeders,
                **self._own_state(),
            }
            self._row = self.unit.ledger.keep(self._row, dump_state(KIND, VERSION, state))
            self._state_changed = False
        self.unit.news[self.name] = None

    def restore(self, state: Mapping[str, Any], now: float) -> None:
        """Takes up where ``store`` left off. Whoever is to act gets a whole clock again."""
        self.house, self._seeders = state["house"], state["seeders"]
        self.shuffle = Shuffle.from_json(state["shuffle"])
        self._rest_until = now + self.pace.pause
        if hand := self.seating.last_hand:
            self._emitted = len(hand.history)
            self._events_by_seat.update(event.seat for event in hand.history)
            if hand.player is not None:
                self._announced = self._turn_of(hand.player)
                self._start_clock(self.seating.seat_names[hand.player], now)
        self.set_alarm(now)

    def open(self) -> None:
        """Begins the feed."""
        self.emit("opened", **self._description())
        self.emit("commitment", commitment=self.shuffle.commitment)

    # The clock.

    def _start_clock(self, name: str, now: float) -> None:
        clock = 0 if self._is_absent(name) else self.pace.clock
        self._deadline = None if clock is None else now + clock

    def _restart_clock_of(self, name: str, now: float) -> None:
        """Starts the clock again if it is the turn of this player, who has gone or come back."""
        hand = self.seating.last_hand
        if hand and hand.player is not None and self.seating.seat_names[hand.player] == name:
            self._start_clock(name, now)

    def _due(self, now: float) -> float | None:
        seating, clock = self.seating, self.pace.clock
        if seating.in_play:
            return self._deadline
        if self.closed or not seating.can_deal:
            self._expecting_since = None
            return None
        if not self._yet_to_ante():
            return self._rest_until
        if self._expecting_since is None:
            self._expecting_since = now
        return None if clock is None else max(self._rest_until, self._expecting_since + clock)

    def set_alarm(self, now: float) -> None:
        """For the next time-out or deal."""
        self.unit.alarms.set(self.name, self._due(now))

    def wake(self, now: float) -> None:
        """Times out the player to act, or deals, if that is still due."""
        due = self._due(now)
        if due is None or due > now:  # another table's hand has just moved a player
            self.set_alarm(now)
        elif self.seating.in_play:
            self._time_out(now)
        else:
            self._deal(now)

    def _time_out(self, now: float) -> None:
        hand = self.seating.last_hand
        assert hand and hand.player is not None
        name = self.seating.seat_names[hand.player]
        absent = self._is_absent(name)
        if not absent:
            self._add({"type": "timeout", "name": name})
            self.sit_out(name, now, timed_out=True)
        folds = absent and "fold" in hand.legal_actions()
        hand.apply("fold" if folds else hand.view(hand.player).default_action())
        self._played(hand, now)

    # A hand.

    def add_seed(self, name: str, seed: str) -> None:
        """Mixes a seated player's text into the next shuffle."""
        if self.seating.occupant(name).name in self._seeders:
            raise IllegalActionError(f"{show(name)} has given a seed for the next hand already")
        self.shuffle.add_seed(seed)
        self._seeders.append(name)
        self.emit("seed", name=name, seed=seed)

    def _deal(self, now: float) -> None:
        seating, shuffle = self.seating, self.shuffle
        self.unit.changed[self] = None
        for name in self._yet_to_ante():
            self.sit_out(name, now)
        stacks = self.stacks()
        hand = self._start_hand(shuffle.deck(jokers=seating.rules.deck_jokers), now)
        self.shuffle, self._seeders, self._expecting_since = Shuffle(), [], None
        self._emitted, self._events_by_seat = 0, Counter()
        names = seating.seat_names
        holds = {name: 0 for name in seating.dealt_in if name not in self.house}
        self._row = self.unit.ledger.begin(
            self._row, hand, names, holds, shuffle=shuffle, money=self.for_money
        )
        assert self._row.entry
        self._saved_hand = self._row.entry.saved_hand
        self.emit(
            "hand",
            hand=self._hand_number,
            names=names,
            stacks=stacks,
            commitment=shuffle.commitment,
            **self._details(),
        )
        self.emit("commitment", commitment=self.shuffle.commitment)
        self._move_on(hand, now)

    def act(self, name: str, action: object, turn: str | None, now: float) -> None:
        """Plays a player's action."""
        hand = self.seating.last_hand
        if not self.seating.is_playing(name) or hand is None:
            raise IllegalActionError(f"{show(name)} is in no hand at the table {show(self.name)}")
        seat = self.seating.seat_names.index(name)
        if turn is not None and instance("turn", turn, str) != self._turn_of(seat):
            raise IllegalActionError(f"{show(turn)} is not the turn that {show(name)} has now")
        hand.apply(action, seat)
        self._played(hand, now)

    def _played(self, hand: AnyHand, now: float) -> None:
        self.unit.changed[self] = None
        self._saved_hand, self._hand_changed = hand.json_after(self._saved_hand), True
        if hand.player is None:  # its money moves before anybody leaves with it
            self._store_hand(hand.payoffs())
        self._move_on(hand, now)

    def _store_hand(self, payoffs: tuple[int, ...] | None) -> None:
        assert self._row.entry
        self.unit.ledger.dealer.store_hand(self._row.entry, self._saved_hand, payoffs)
        self._hand_changed = False

    @property
    def _hand_number(self) -> int | None:
        return self._row.entry.id if self._row.entry and self.seating.seat_names else None

    def _turn_of(self, seat: int) -> str:
        """A label that no other decision has. Only the seat's own action changes it in its turn."""
        return f"{self._hand_number}.{seat}.{self._events_by_seat[seat]}"

    def _move_on(self, hand: AnyHand, now: float) -> None:
        public = hand.view(None)
        self._emit_play(hand, public.history)
        if hand.player is not None:
            self._emit_turn(hand, hand.player, now)
            return
        self._rest_until = now + self.pace.pause
        result = public.to_dict()["result"] | {"rake": -sum(hand.payoffs())}
        self.emit("result", hand=self._hand_number, **result)
        self._end_hand()

    def _emit_play(self, hand: AnyHand, public: Sequence[SeatEvent]) -> None:
        """The dealer's history has each event with its cards, in the place of the public one."""
        names, dealers = self.seating.seat_names, None
        for at in range(self._emitted, len(public)):
            event = public[at]
            name = None if event.seat is None else names[event.seat]
            told = {"type": "play", "name": name, **event.to_dict(), "text": event.describe(names)}
            if name and event.kind in _WITH_OWN_CARDS and self.seating.is_playing(name):
                dealers = dealers or hand.history
                own = dealers[at]
                self._add(told, name, {**own.to_dict(), "text": own.describe(names)})
            else:
                self._add(told)
            self._events_by_seat[event.seat] += 1
        self._emitted = len(public)

    def _emit_turn(self, hand: AnyHand, seat: int, now: float) -> None:
        turn, name = self._turn_of(seat), self.seating.seat_names[seat]
        if turn == self._announced:  # another has set Fantasyland meanwhile
            return
        self._announced = turn
        self._start_clock(name, now)
        view = hand.view(seat)
        public_event = {"type": "turn", "name": name, "seat": seat, "deadline": self._deadline}
        own = {"turn": turn, "cards": card_names(view.cards), "legal_actions": [*view.offers()]}
        self._add(public_event, name, own)

    # What it looks like.

    def stacks(self) -> dict[str, int]:
        """Each player's chips, between hands."""
        return {one.name: self.seating.chips_of(one.name) for one in self.seating.occupants}

    def _description(self) -> Event:
        seating = self.seating
        return {
            "table": self.name,
            "game": seating.game.name,
            "rules": seating.rules.to_dict(),
            "stake": seating.level_stake,
            "chairs": seating.terms.chairs,
            "min_buy_in": seating.terms.min_buy_in,
            "max_buy_in": seating.terms.max_buy_in,
            **asdict(self.pace),
            **self._details(),
        }

    def view(self, name: str | None) -> Event:
        """The table as this player may see it, as of the last event of its feed."""
        seating, hand = self.seating, self.seating.last_hand
        seat = seating.seat_names.index(name) if name in seating.dealt_in else None
        players = [
            {
                "name": one.name,
                "chair": one.chair,
                "chips": seating.chips_of(one.name),
                "sitting_out": one.sitting_out or self._is_absent(one.name),
            }
            for one in seating.occupants
        ]
        return {
            "number": self.feed.stored,
            **self._description(),
            "players": players,
            "commitment": self.shuffle.commitment,
            "seeds": list(self.shuffle.seeds),
            "hand": self._hand_number,
            "names": list(seating.seat_names),
            "view": None if hand is None else hand.view(seat).to_dict(),
            "turn": self._turn_of(seat) if seating.in_play and seat is not None else None,
            "deadline": self._deadline if seating.in_play else None,
        }
