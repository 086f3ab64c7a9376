"""One hand at a room's table, from its deal to its end: who must decide, and how long they have.

A ``LiveTable`` makes a ``HandInPlay`` at each deal, and passes it every action. The game's own hand
judges the actions. This module adds the deadlines, the labels of turns, and the decisions that
arrive before the hand can take them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_type, short_repr
from poker_fast._support.stored import appended
from poker_fast.errors import IllegalActionError
from poker_fast.ledger import Entry
from poker_fast.room import _advance_actions
from poker_fast.room._decisions import Decision, turn_label, with_seat_to_act
from poker_fast.room._hand_events import RecordedHand
from poker_fast.room._table_state import TableState

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand, SeatEvent

# This ends the turn label of a player who is not to act. Such a label is refused once their turn
# has come, so an action that was sent early never answers a bet that they have not seen.
NOT_YET = " to come"


class HandInPlay:
    """Applies the players' actions to a hand, and notes them in the table's feed.

    Attributes:
        open: The decisions that the table waits for, by name. There are several at once if they
            reveal nothing to each other.
        collected: The actions that came early. The hand takes simultaneous decisions in seat order,
            so each waits here for the seats before it.
        chosen: Each player's advance action, with the street that it is for.
        saved_hand: The hand's JSON for the ledger, to which each move is appended.
    """

    def __init__(self, table: TableState, entry: Entry, hand: AnyHand) -> None:
        self._table, self._feed, self._unit = table, table.feed, table.unit
        self.entry, self.hand, self.names = entry, hand, table.seating.seat_names
        self.saved_hand, self._hand_changed = entry.saved_hand, False
        self.open: dict[str, Decision] = {}
        self.collected: dict[str, str] = {}
        self.chosen: dict[str, tuple[str, int]] = {}
        self._moves, self._steps_noted = hand.moves(), 0
        self._steps_by_seat = Counter[int | None]()
        self._last_steps: Sequence[SeatEvent] = ()
        table.house_seats = [name for name in table.seating.dealt_in if table.members[name].house]
        self._feed.follow(RecordedHand(entry.id, hand, self.names, self._moves), table.house_seats)

    def to_dict(self) -> dict[str, Any]:
        """Returns what the hand itself does not hold, in JSON's types."""
        return {"collected": self.collected, "chosen": self.chosen}

    def restore(self, saved: dict[str, Any], *, restart: bool) -> None:
        """Takes up a stored hand. After a ``restart``, whoever is to act has a whole clock."""
        self.collected = saved["collected"]
        self.chosen = {name: (text, street) for name, (text, street) in saved["chosen"].items()}
        history = self.hand.history
        self._steps_noted = len(history)
        self._steps_by_seat.update(step.seat for step in history)
        self._open_decisions(announce=False)
        if not restart:
            self._feed.read_deadlines()
            for decision in self.open.values():
                decision.deadline = self._feed.deadlines.get(decision.seat, decision.deadline)
        else:
            self.delay(0)  # announces the new deadlines

    def store(self) -> None:
        """Queues the hand, if it has changed."""
        if self._hand_changed:
            self._unit.hands.append((self.entry, self.saved_hand))
            self._hand_changed = False

    # The clock.

    def _announce(self, name: str, decision: Decision, left: float | None) -> None:
        """Gives a decision so many seconds from now, and tells the table."""
        seat, bank = decision.seat, self._table.time_bank(name)
        decision.deadline = None if left is None else self._unit.now + left
        self._feed.add_turn(seat, self._steps_by_seat[seat], left, bank)

    def _open_decisions(self, *, announce: bool) -> None:
        """Starts the clock of each seat that must decide now, and has not been asked yet."""
        now, clock = self._unit.now, self._table.pace.clock
        for seat in self._table.seating.deciding:
            name = self.names[seat]
            if name not in self.open and name not in self.collected:
                self.open[name] = Decision(seat, now, None if clock is None else now + clock)
                if announce:
                    self._announce(name, self.open[name], clock)

    def delay(self, seconds: float) -> None:
        """Puts off every deadline, and announces the new ones."""
        for name, decision in self.open.items():
            if decision.deadline is not None:
                self._unit.changed[self._table] = None
                self._announce(name, decision, decision.deadline + seconds - self._unit.now)

    def restart_clocks(self) -> None:
        """Gives each open decision the whole of the table's clock, which has changed."""
        for name, decision in self.open.items():
            self._announce(name, decision, self._table.pace.clock)

    def first_due(self) -> tuple[float, str] | None:
        """Returns when the table must first act for a player, and for whom, or else ``None``."""
        first = None
        for name in self.open:
            if (due := self._due(name)) is not None and (first is None or due < first[0]):
                first = due, name
        return first

    def _due(self, name: str) -> float | None:
        """Returns when the table will take this player's open decision for them."""
        decision, member = self.open[name], self._table.members[name]
        if member.away:
            return decision.opened
        if member.bot:
            return max(decision.opened + self._table.pace.bot_seconds, decision.poll_at)
        if decision.deadline is None:
            return None
        return decision.deadline + self._table.time_bank(name)

    # Actions.

    def turn_of(self, seat: int) -> str:
        """Returns the label of the seat's open decision, or else of its next."""
        return turn_label(self.entry.id, seat, self._steps_by_seat[seat])

    def hand_for(self, name: str) -> AnyHand:
        """Returns the hand, with this player to act if their decision is open."""
        return with_seat_to_act(self.hand, self.open[name].seat) if name in self.open else self.hand

    def take(self, name: str, action: object, turn: str | None = None) -> None:
        """Plays a player's action, or collects it. ``move_on`` must follow."""
        seat = self.names.index(name)
        label = self.turn_of(seat)
        # An action out of turn is passed on to the hand, which gives the better error.
        out_of_turn = turn == label + NOT_YET and name not in self.open
        if turn not in (None, label) and not out_of_turn:
            raise IllegalActionError(
                f"{short_repr(turn)} is not the turn that {short_repr(name)} has now"
            )
        if name in self.collected:
            raise IllegalActionError(f"{short_repr(name)} has decided already")
        hand = self.hand_for(name)
        try:
            hand.apply(action, seat)
        except IllegalActionError as error:
            # The hand knows its players by seat, so put their names into the message.
            error.args = (error.worded(lambda seat: short_repr(self.names[seat])),)
            raise
        self._unit.changed[self._table] = None
        decision = self.open.pop(name, None)
        if decision and decision.deadline is not None and self._unit.now > decision.deadline:
            self._table.draw_on_bank(name, self._unit.now - decision.deadline)
        if hand is self.hand:
            self._record_move()
        else:  # the action was tried on a copy, as earlier seats have yet to decide
            self.collected[name] = hand.last_move()
            self._table.emit("decided", name=name)

    def _record_move(self) -> None:
        """Records the move that the hand has just taken, for the ledger and for the feed."""
        self._moves.append(move := self.hand.last_move())
        self.saved_hand, self._hand_changed = appended("hand", self.saved_hand, move), True
        self.note_steps()

    def note_steps(self) -> None:
        """Adds the new steps of the hand's history to the feed."""
        first = self._steps_noted
        self._last_steps = steps = self.hand.history_from(first)
        for step in steps:
            self._steps_by_seat[step.seat] += 1
        self._steps_noted += len(steps)
        self._feed.add_play(first, len(steps))

    def _pop_early_action(self, seat: int) -> str | None:
        """Removes and returns what the seat to act has decided on already, if anything."""
        name = self.names[seat]
        if name not in self.collected and name not in self.chosen:
            return None
        self._table.mark_changed()
        chosen = self.chosen.pop(name, None)
        present = not self._table.members[name].away
        in_advance = (
            _advance_actions.action_for(self.hand, seat, *chosen) if chosen and present else None
        )
        return self.collected.pop(name, in_advance)

    def move_on(self) -> None:
        """Plays what was decided early, then asks for the next decisions or notes the result."""
        while (seat := self.hand.player) is not None:
            if (action := self._pop_early_action(seat)) is None:
                self._open_decisions(announce=True)
                return
            self.hand.apply(action, seat)
            self._record_move()
        self._feed.add_result()

    def streets_run_out(self) -> int:
        """Returns how many streets the latest action brought."""
        return sum(step.kind == "board" for step in self._last_steps)

    def advance_turn(self, seat: int) -> str | None:
        """Returns the label under which the seat may choose an advance action, if it may."""
        street = _advance_actions.street_of(self.hand, seat)
        return None if street is None else f"{self.turn_of(seat)}/{street}"

    def choose(self, name: str, choice: str | None, turn: str) -> None:
        """Keeps an advance action for the player's turn, or plays it if that has come meanwhile."""
        seat = self.names.index(name)
        street = _advance_actions.street_of(self.hand, seat)
        if street is None or check_type("turn", turn, str) != self.advance_turn(seat):
            raise IllegalActionError(
                f"{short_repr(name)} has no bet to choose for the turn {short_repr(turn)}"
            )
        if choice is None:
            self.chosen.pop(name, None)
        elif not (action := _advance_actions.action_for(self.hand, seat, choice, street)):
            offered = ", ".join(
                repr(one["action"]) for one in _advance_actions.choices(self.hand, seat)
            )
            raise IllegalActionError(
                f"{short_repr(name)} may choose {offered}, not {short_repr(choice)}"
            )
        elif name in self.open:
            self.take(name, action)
        else:
            self.chosen[name] = choice, street
        self._table.mark_changed()
