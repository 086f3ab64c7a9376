"""One table's hands from the deal to the payoff: the shuffle, the shot clock and the feed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from poker_fast._games import game_of
from poker_fast._support.checks import instance, show
from poker_fast._support.stored import dump_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.fair import Shuffle
from poker_fast.hands import card_names
from poker_fast.ledger import Snapshot
from poker_fast.room._clock import check_seconds
from poker_fast.room._desk import Desk
from poker_fast.room._feed import Event, Feed
from poker_fast.room._seating import AnyHand, Seating

KIND, VERSION = "room_table", 1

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
    """Each call checks, then changes, then tells. The desk stores what was told."""

    for_money: bool

    def __init__(self, desk: Desk, name: str, row: Snapshot, seating: Seating, pace: Pace) -> None:
        self.desk, self.name, self.seating, self.pace = desk, name, seating, pace
        self.feed = Feed(desk.ledger, row.table)
        self.closed = False
        self.house: list[str] = []  # those who play for the house, with no account
        self._row = row
        self._shuffle = Shuffle()
        self._seeders: list[str] = []
        self._state_changed = self._hand_changed = False
        self._saved_hand = row.entry.saved_hand if row.entry else ""
        self._told = 0  # of the hand's events
        self._events_by_seat = Counter[int | None]()
        self._announced: str | None = None
        self._deadline: float | None = None
        self._rest_until = 0.0
        self._expecting_since: float | None = None

    @abstractmethod
    def _start_hand(self, deck: Deck, now: float) -> AnyHand:
        """Has the seating deal."""

    @abstractmethod
    def _book(self, now: float) -> None:
        """Has the seating settle."""

    @abstractmethod
    def sit_out(self, name: str, now: float) -> None:
        """For a player who asks, or whose clock has run out."""

    @abstractmethod
    def sit_in(self, name: str, now: float, *, post: bool = False) -> None:
        """The reverse."""

    @abstractmethod
    def _own_state(self) -> Mapping[str, Any]:
        """What this kind of table stores besides."""

    def _is_absent(self, name: str) -> bool:
        """Whether the player's hands are folded at once, with no clock."""
        return False

    def _details(self) -> Event:
        """What this kind of table adds to a view, and to the event of a deal."""
        return {}

    # Storing.

    def tell(self, kind: str, /, **facts: Any) -> None:
        """Adds a public event, about a change to what the table stores."""
        self._state_changed = True
        self._add({"type": kind, **facts})

    def _add(self, event: Event, owner: str | None = None, private: Event | None = None) -> None:
        self.desk.changed[self] = None
        self.feed.add(event, owner, private)

    def store(self, now: float) -> None:
        """Writes the events, the hand and the state."""
        self.feed.store(now)
        if self._hand_changed:
            self._store_hand(None)
        if self._state_changed:
            state = {
                "closed": self.closed,
                "seating": self.seating.to_dict(),
                "pace": vars(self.pace),
                "house": self.house,
                "shuffle": self._shuffle.to_json(),
                "seeders": self._seeders,
                **self._own_state(),
            }
            self._row = self.desk.ledger.keep(self._row, dump_state(KIND, VERSION, state))
            self._state_changed = False
        self.desk.news[self.name] = None

    def restore(self, state: Mapping[str, Any], now: float) -> None:
        """Takes up where ``store`` left off. Whoever is to act gets a whole clock again."""
        self.house, self._seeders = state["house"], state["seeders"]
        self._shuffle = Shuffle.from_json(state["shuffle"])
        self._rest_until = now + self.pace.pause
        if self.seating.names and self._row.entry:
            hand = self._row.entry.hand()
            self.seating.resume(hand)
            self._told = len(hand.history)
            self._events_by_seat.update(event.seat for event in hand.history)
            if hand.player is not None:
                self._announced = self._turn_of(hand.player)
                self._start_clock(self.seating.names[hand.player], now)
        self.set_alarm(now)

    def open(self) -> None:
        """Begins the feed."""
        self.tell("opened", **self._description())
        self.tell("commitment", commitment=self._shuffle.commitment)

    # The clock.

    def _start_clock(self, name: str, now: float) -> None:
        clock = 0 if self._is_absent(name) else self.pace.clock
        self._deadline = None if clock is None else now + clock

    def _due(self, now: float) -> float | None:
        seating, clock = self.seating, self.pace.clock
        if seating.in_play:
            return self._deadline
        if self.closed or not seating.can_deal:
            self._expecting_since = None
            return None
        if not seating.expecting:
            return self._rest_until
        if self._expecting_since is None:
            self._expecting_since = now
        return None if clock is None else max(self._rest_until, self._expecting_since + clock)

    def set_alarm(self, now: float) -> None:
        """For the next time-out or deal."""
        self.desk.alarms.set(self.name, self._due(now))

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
        hand: Any = self.seating.hand
        name = self.seating.names[hand.player]
        absent = self._is_absent(name)
        if not absent:
            self._add({"type": "timeout", "name": name})
            self.sit_out(name, now)
        folds = absent and "fold" in hand.legal_actions()
        hand.apply("fold" if folds else hand.view(hand.player).default_action())
        self._played(hand, now)

    # A hand.

    def add_seed(self, name: str, seed: str) -> None:
        """Mixes a seated player's text into the next shuffle."""
        if self.seating.seat(name).name in self._seeders:
            raise IllegalActionError(f"{show(name)} has given a seed for the next hand already")
        self._shuffle.add_seed(seed)
        self._seeders.append(name)
        self.tell("seed", name=name, seed=seed)

    def _deal(self, now: float) -> None:
        seating, shuffle = self.seating, self._shuffle
        self.desk.changed[self] = None
        for name in seating.expecting:
            self.sit_out(name, now)
        stacks = self.stacks()
        hand = self._start_hand(shuffle.deck(jokers=seating.rules.deck_jokers), now)
        self._shuffle, self._seeders, self._expecting_since = Shuffle(), [], None
        self._told, self._events_by_seat = 0, Counter()
        names = seating.names
        holds = {name: 0 for name in seating.dealt_in if name not in self.house}
        self._row = self.desk.ledger.begin(
            self._row, hand, names, holds, shuffle=shuffle, money=self.for_money
        )
        assert self._row.entry
        self._saved_hand = self._row.entry.saved_hand
        self.tell(
            "hand",
            hand=self._hand_number,
            names=names,
            stacks=stacks,
            commitment=shuffle.commitment,
            **self._details(),
        )
        self.tell("commitment", commitment=self._shuffle.commitment)
        self._move_on(hand, now)

    def act(self, name: str, action: Any, turn: str | None, now: float) -> None:
        """Plays a player's action."""
        if not self.seating.is_playing(name):
            raise IllegalActionError(f"{show(name)} is in no hand at the table {show(self.name)}")
        hand: Any = self.seating.hand
        seat = self.seating.names.index(name)
        if turn is not None and instance("turn", turn, str) != self._turn_of(seat):
            raise IllegalActionError(f"{show(turn)} is not the turn that {show(name)} has now")
        hand.apply(action, seat)
        self._played(hand, now)

    def _played(self, hand: AnyHand, now: float) -> None:
        self.desk.changed[self] = None
        self._saved_hand, self._hand_changed = hand.json_after(self._saved_hand), True
        if hand.player is None:  # its money moves before anybody leaves with it
            self._store_hand(hand.payoffs())
        self._move_on(hand, now)

    def _store_hand(self, payoffs: tuple[int, ...] | None) -> None:
        assert self._row.entry
        self.desk.ledger.dealer.store_hand(self._row.entry, self._saved_hand, payoffs)
        self._hand_changed = False

    @property
    def _hand_number(self) -> int | None:
        return self._row.entry.id if self._row.entry and self.seating.names else None

    def _turn_of(self, seat: int) -> str:
        """A label that no other decision has. Only the seat's own action changes it in its turn."""
        return f"{self._hand_number}.{seat}.{self._events_by_seat[seat]}"

    def _move_on(self, hand: AnyHand, now: float) -> None:
        public = hand.view(None)
        self._tell_play(hand, public.history)
        if hand.player is not None:
            self._tell_turn(hand, hand.player, now)
            return
        self._rest_until = now + self.pace.pause
        result = public.to_dict()["result"] | {"rake": -sum(hand.payoffs())}
        self.tell("result", hand=self._hand_number, **result)
        self._book(now)

    def _tell_play(self, hand: AnyHand, public: Any) -> None:
        """The dealer's history has each event with its cards, in the place of the public one."""
        names, dealers = self.seating.names, None
        for at in range(self._told, len(public)):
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
        self._told = len(public)

    def _tell_turn(self, hand: AnyHand, seat: int, now: float) -> None:
        turn, name = self._turn_of(seat), self.seating.names[seat]
        if turn == self._announced:  # another has set Fantasyland meanwhile
            return
        self._announced = turn
        self._start_clock(name, now)
        view = hand.view(seat)
        told = {"type": "turn", "name": name, "seat": seat, "deadline": self._deadline}
        own = {"turn": turn, "cards": card_names(view.cards), "legal_actions": [*view.offers()]}
        self._add(told, name, own)

    # What it looks like.

    def stacks(self) -> dict[str, int]:
        """Each player's chips, between hands."""
        return {seat.name: seat.chips for seat in self.seating.seats}

    def _description(self) -> Event:
        seating = self.seating
        return {
            "table": self.name,
            "game": game_of(seating.rules).name,
            "rules": seating.rules.to_dict(),
            "stake": seating.stake,
            "chairs": seating.terms.chairs,
            "min_buy_in": seating.terms.min_buy_in,
            "max_buy_in": seating.terms.max_buy_in,
            **asdict(self.pace),
            **self._details(),
        }

    def view(self, name: str | None) -> Event:
        """The table as this player may see it, as of the last event of its feed."""
        seating, hand = self.seating, self.seating.hand
        seat = seating.names.index(name) if name in seating.dealt_in else None
        players = [
            {
                "name": one.name,
                "chair": one.chair,
                "chips": one.chips,
                "sitting_out": one.sitting_out or self._is_absent(one.name),
            }
            for one in seating.seats
        ]
        return {
            "number": self.feed.stored,
            **self._description(),
            "players": players,
            "commitment": self._shuffle.commitment,
            "seeds": list(self._shuffle.seeds),
            "hand": self._hand_number,
            "names": list(seating.names),
            "view": None if hand is None else hand.view(seat).to_dict(),
            "turn": self._turn_of(seat) if seating.in_play and seat is not None else None,
            "deadline": self._deadline if seating.in_play else None,
        }
