"""A table across hands: who sits where, with what chips, and whose blinds are next."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self

from poker_fast._support.checks import (
    MAX_CHIPS,
    at_most,
    check_seed,
    chips,
    instance,
    one_of,
    show,
    whole,
)
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import Card
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.pineapple.entry import ENTRIES, Debt
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.positions import (
    Positions,
    clockwise,
    dealt_in,
    first_positions,
    next_positions,
)
from poker_fast.pineapple.rules import MAX_SEATS, Rules, check_bomb_pot, check_rules

MAX_NAME = 100
MAX_LEVELS = 1000
_MAX_HANDS = 10**18
_KIND, _VERSION = "pineapple_table", 2


class Player(NamedTuple):
    """Someone at the table. During a hand, ``chips`` leaves out what they have put in."""

    name: str
    chair: int
    chips: int
    sitting_out: bool = False
    owes_blind: bool = False


class Table:
    """Players in chairs numbered clockwise, and one hand after another.

    ``deal`` gives a ``Hand``; play it to its end, and the players' chips follow by themselves.
    ``schedule`` maps a number of hands dealt to the rules from then on, for rising blinds. With a
    ``seed`` every deck can be foreseen, so leave it out for real play. Whoever comes into a
    running game posts, or waits for the big blind. ``entry="free"`` deals them in for nothing,
    which suits only a game that players cannot leave and join at will, such as a tournament.
    """

    def __init__(
        self,
        rules: Rules,
        chairs: int = 9,
        *,
        schedule: Mapping[int, Rules] | None = None,
        min_buy_in: int = 1,
        max_buy_in: int = MAX_CHIPS,
        seed: int | None = None,
        entry: Literal["free", "post"] = "post",
    ) -> None:
        if schedule is not None and not isinstance(schedule, Mapping):
            raise TypeError(f"schedule must map numbers of hands to rules, not {show(schedule)}")
        self._schedule = {0: check_rules(rules)}
        for after, level in at_most("levels", (schedule or {}).items(), MAX_LEVELS):
            after = whole("the start of a level", after, 1, _MAX_HANDS, RulesError)
            self._schedule[after] = check_rules(level)
        self._chairs = whole("chairs", chairs, 2, MAX_SEATS, RulesError)
        self._min_buy_in = chips("min_buy_in", min_buy_in, 1)
        self._max_buy_in = chips("max_buy_in", max_buy_in, self._min_buy_in)
        self._seed = None if seed is None else check_seed(seed)
        self._entry = ENTRIES[one_of("entry", entry, ENTRIES)]()
        self._players: dict[str, Player] = {}
        self._leaving: set[str] = set()
        self._draw: dict[str, Card] = {}
        self._first_button: int | None = None
        self._positions: Positions | None = None
        self._hands_dealt = 0
        self._hand: Hand | None = None
        self._names: tuple[str, ...] = ()
        self._holding = False  # whether the chips of those dealt in are still counted in the hand

    @property
    def rules(self) -> Rules:
        """The rules of the next hand. Set them to raise the blinds by a clock of your own."""
        return self._schedule[max(start for start in self._schedule if start <= self._hands_dealt)]

    @rules.setter
    def rules(self, rules: Rules) -> None:
        later = {at: level for at, level in self._schedule.items() if at > self._hands_dealt}
        self._schedule = {0: check_rules(rules), **later}

    @property
    def chairs(self) -> int:
        """The number of chairs, taken or not."""
        return self._chairs

    @property
    def entry(self) -> str:
        """How players come into a running game: ``"free"`` or ``"post"``."""
        return self._entry.name

    @property
    def waiting(self) -> tuple[str, ...]:
        """Those who are sitting in, and wait for the big blind."""
        sitting_in = [player.name for player in self.players if not player.sitting_out]
        return tuple(filter(self._entry.waits, sitting_in))

    @property
    def leaving(self) -> tuple[str, ...]:
        """Those who have asked to leave after the hand, and have yet to ``leave``."""
        return tuple([player.name for player in self.players if player.name in self._leaving])

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone seated, in the order of their chairs."""
        return tuple(sorted(map(self.player, self._players), key=lambda found: found.chair))

    @property
    def hand(self) -> Hand | None:
        """The hand being played, or else the last one."""
        return self._hand

    @property
    def names(self) -> tuple[str, ...]:
        """The players of ``hand``, by seat."""
        return self._names

    @property
    def positions(self) -> Positions | None:
        """The chairs of the button and the blinds in ``hand``."""
        return self._positions

    @property
    def hands_dealt(self) -> int:
        """How many hands have been dealt, the one being played included."""
        return self._hands_dealt

    @property
    def draw(self) -> dict[str, Card]:
        """The card that each player drew for the first button."""
        return dict(self._draw)

    @property
    def can_deal(self) -> bool:
        """Whether no hand is being played, and two players are sitting in with chips."""
        return not self._playing() and len(self._ready()) > 1

    def player(self, name: str) -> Player:
        """The player of this name."""
        if instance("a name", name, str) not in self._players:
            raise IllegalActionError(f"{show(name)} is not at the table")
        player = self._players[name]
        if player.owes_blind != (name in self._entry.debts):
            player = player._replace(owes_blind=not player.owes_blind)
        if self._hand and self._holding and name in self._names:
            return player._replace(chips=player.chips + self._hand.stacks[self._names.index(name)])
        return player

    def owed(self, name: str) -> int:
        """What a player would post, dead and live together, to be dealt in without waiting."""
        debt = self._entry.debts.get(self.player(name).name, Debt())
        return debt.dead(self.rules) + debt.live(self.rules)

    def _playing(self) -> bool:
        return self._hand is not None and self._hand.player is not None

    def _ready(self) -> dict[int, str]:
        return {one.chair: one.name for one in self.players if one.chips and not one.sitting_out}

    def _pay_out(self) -> None:
        if self._holding and not self._playing():
            self._players = {player.name: player for player in self.players}
            self._holding = False

    def _change(self, name: str, **changes: Any) -> None:
        self._players[name] = self._players[self.player(name).name]._replace(**changes)

    def _check_room(self, amount: int) -> None:
        in_pot = self._hand.pot if self._hand and self._playing() else 0
        if sum(player.chips for player in self.players) + in_pot + amount > MAX_CHIPS:
            raise RulesError(f"a table holds at most {MAX_CHIPS:,} chips")

    def _seat(self, name: str, amount: int, chair: int | None) -> int:
        if not 0 < len(instance("a name", name, str)) <= MAX_NAME or not name.isprintable():
            raise RulesError(f"a name is 1 to {MAX_NAME} printable characters, not {show(name)}")
        if name in self._players:
            raise IllegalActionError(f"{show(name)} is already at the table")
        free = set(range(self._chairs)) - {player.chair for player in self._players.values()}
        if not free:
            raise IllegalActionError(f"all {self._chairs} chairs are taken")
        chair = min(free) if chair is None else whole("chair", chair, 0, self._chairs - 1)
        if chair not in free:
            raise IllegalActionError(f"chair {chair} is taken")
        self._check_room(amount)
        self._players[name] = Player(name, chair, amount)
        return chair

    def join(self, name: str, chips: int, chair: int | None = None, *, post: bool = False) -> int:
        """Seats a player in ``chair``, or the first free one, and returns the chair.

        Where entry is by posting, they wait for the big blind unless they ``post``.
        """
        instance("post", post, bool)
        amount = whole("a buy-in", chips, self._min_buy_in, self._max_buy_in, RulesError)
        chair = self._seat(name, amount, chair)
        self._entry.join(name, running=self._hands_dealt > 0)
        self._entry.choose(name, post)
        return chair

    def _between_hands(self, name: str) -> Player:
        player = self.player(name)
        if self._playing() and name in self._names:
            raise IllegalActionError(f"{show(name)} cannot take chips away until the hand is over")
        return player

    def leave(self, name: str) -> int:
        """Frees a player's chair, once their hand is over, and returns their chips."""
        player = self._between_hands(name)
        self._pay_out()
        del self._players[name]
        self._leaving.discard(name)
        if self._hands_dealt:
            self._entry.leave(name)
        return player.chips

    def leave_after_hand(self, name: str) -> None:
        """Lets a player finish their hand, and deals them no other. ``sit_in`` takes it back.

        Their chips stay in their chair until ``leave`` returns them.
        """
        self.sit_out(name)
        self._leaving.add(name)

    def buy_in(self, name: str, chips: int) -> None:
        """Adds chips, up to a stack of ``max_buy_in``. They play from the next hand."""
        held = self.player(name).chips
        if self._hand and self._playing() and name in self._names:
            held = self._players[name].chips + self._hand.starting_stacks[self._names.index(name)]
        if held >= self._max_buy_in:
            raise RulesError(f"{show(name)} has {held:,} chips, and max_buy_in allows no more")
        least, most = 1 if held else self._min_buy_in, self._max_buy_in - held
        amount = whole("a buy-in", chips, least, most, RulesError)
        self._check_room(amount)
        self._change(name, chips=self._players[name].chips + amount)

    def cash_out(self, name: str, chips: int) -> None:
        """Takes chips off a player's stack, once their hand is over. They keep their chair.

        Where entry is by posting, ``min_buy_in`` must stay on the table.
        """
        held = self._between_hands(name).chips
        amount = whole("the chips taken", chips, 0, held, RulesError)
        if amount and self.entry == "post" and held - amount < self._min_buy_in:
            raise RulesError(
                f"taking {amount:,} of {held:,} chips leaves less than min_buy_in, "
                f"{self._min_buy_in:,}"
            )
        self._pay_out()
        self._change(name, chips=self._players[name].chips - amount)

    def sit_out(self, name: str) -> None:
        """Deals a player out from the next hand. They keep their chair."""
        self._change(name, sitting_out=True)

    def sit_in(self, name: str, *, post: bool = False) -> None:
        """Deals a player in again. If the big blind passed them by, they post one, live.

        Where entry is by posting, one who owes waits for the big blind unless they ``post``.
        """
        instance("post", post, bool)
        self._change(name, sitting_out=False)
        self._leaving.discard(name)
        self._entry.choose(name, post)

    def _deck(self, number: int) -> Deck:
        if self._seed is None:
            return Deck()
        digest = hashlib.sha256(f"pineapple {self._seed} {number}".encode()).digest()
        return Deck(int.from_bytes(digest[:8]))

    def _enough(self) -> dict[int, str]:
        if self._playing():
            raise IllegalActionError("the hand being played is not over")
        ready = self._ready()
        if len(ready) < 2:
            raise IllegalActionError(f"a hand needs 2 players with chips, not {len(ready)}")
        return ready

    def draw_for_button(self, deck: Deck | None = None) -> str:
        """Deals a card each, and names who has the highest. The first ``deal`` does it if need be.

        Equal ranks go by suit: spades, hearts, diamonds, clubs.
        """
        if self._hands_dealt:
            raise IllegalActionError("the draw for the button comes before the first hand")
        names = list(self._enough().values())
        deck = self._deck(0) if deck is None else to_deal_from(deck)
        self._draw = dict(zip(names, deck.deal(len(names)), strict=True))
        winner = max(names, key=self._draw.__getitem__)
        self._first_button = self._players[winner].chair
        return winner

    def _line_up(self, ready: Mapping[int, str], bomb_pot: bool) -> tuple[Positions, list[int]]:
        """The next hand's positions, and its chairs by seat."""
        last = self._positions
        if last is None:
            first = self._first_button
            first = self.player(self.draw_for_button()).chair if first is None else first
            chairs = list(ready)
            positions = first_positions(chairs, first)
        elif bomb_pot:
            return last, clockwise(self._entry.in_bomb_pot(ready), last.button)
        else:
            chairs = self._entry.admitted(ready, last)
            positions = next_positions(chairs, last)
        return positions, dealt_in(chairs, positions)

    def deal(self, deck: Deck | None = None, *, bomb_pot: int | None = None) -> Hand:
        """Moves the button and the blinds, and starts a hand.

        ``bomb_pot`` is the ante of a bomb pot. For that they stay, so that nobody skips a blind.
        """
        ready, last, rules = self._enough(), self._positions, self.rules
        deck = self._deck(self._hands_dealt + 1) if deck is None else deck
        ante = check_bomb_pot(bomb_pot)
        if last is None:
            # Refuses a bad deck before the draw is made, and does not use up a good one.
            Hand(rules, [1] * len(ready), to_deal_from(deck).copy())
        positions, chairs = self._line_up(ready, bomb_pot=ante > 0)
        names = tuple([ready[chair] for chair in chairs])
        stacks = [self.player(name).chips for name in names]
        forced = None if ante else self._entry.forced_bets(rules, ready, chairs, positions)
        hand = Hand(rules, stacks, deck, forced=forced, bomb_pot=ante)

        self._pay_out()
        if last is None or not ante:
            everyone = {player.chair: player.name for player in self.players}
            self._entry.record(everyone, ready, chairs, last, positions)
        for name in names:
            self._change(name, chips=0)
        self._hand, self._names = hand, names
        self._positions, self._holding = positions, True
        self._hands_dealt += 1
        return hand

    def to_json(self) -> str:
        """The whole table, with the hand being played and its hidden cards."""
        state = {
            "levels": [
                [start, rules.to_stored()] for start, rules in sorted(self._schedule.items())
            ],
            "chairs": self._chairs,
            "buy_in": [self._min_buy_in, self._max_buy_in],
            "seed": self._seed,
            "players": [
                {key: getattr(player, key) for key in ("name", "chair", "chips", "sitting_out")}
                for player in self._players.values()
            ],
            "entry": self._entry.to_dict(),
            "leaving": self.leaving,
            "draw": {name: str(card) for name, card in self._draw.items()},
            "first_button": self._first_button,
            "positions": self._positions,
            "hands_dealt": self._hands_dealt,
            "hand": self._hand and self._hand.to_json(),
            "names": self._names,
            "holding": self._holding,
        }
        return dump_state(_KIND, _VERSION, state)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The table that ``to_json`` saved."""
        with load_state(_KIND, _VERSION, text) as state:
            levels = {start: Rules.from_dict(rules) for start, rules in state["levels"]}
            least, most = state["buy_in"]
            limits = {"min_buy_in": least, "max_buy_in": most, "seed": state["seed"]}
            if state["version"] == 1:
                state |= _as_version_2(state)
            entry = state["entry"]["name"]
            table = cls(levels.pop(0), state["chairs"], schedule=levels, entry=entry, **limits)
            table._restore(state)
        return table

    def _restore(self, state: Mapping[str, Any]) -> None:
        def chair(value: object) -> int:
            return whole("a chair", value, 0, self._chairs - 1)

        for saved in instance("players", state["players"], list):
            self._seat(saved["name"], chips("chips", saved["chips"]), chair(saved["chair"]))
            if instance("sitting_out", saved["sitting_out"], bool):
                self.sit_out(saved["name"])
        self._entry.restore(state["entry"])
        for name in self._entry.debts:
            self.player(name)
        for name in instance("leaving", state["leaving"], list):
            self.leave_after_hand(name)
        self._draw = {name: Card(card) for name, card in state["draw"].items()}
        if state["first_button"] is not None:
            self._first_button = chair(state["first_button"])
        self._hands_dealt = whole("hands_dealt", state["hands_dealt"], 0, _MAX_HANDS)
        if not self._hands_dealt:
            return
        self._positions = Positions(*map(chair, state["positions"]))
        self._hand = Hand.from_json(state["hand"])
        self._names = tuple(instance("a name", name, str) for name in state["names"])
        self._holding = instance("holding", state["holding"], bool)
        names = set(self._names)
        away = names - set(self._players) if self._holding else self._playing()
        if away or not len(names) == len(self._names) == len(self._hand.stacks):
            raise RulesError("its hand and its players do not match")
        self._check_room(0)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<pineapple.Table, {len(self._players)} players, {self._hands_dealt} hands dealt>"


def _as_version_2(state: Mapping[str, Any]) -> dict[str, Any]:
    """What version 1 lacks. It had free entry, and kept a missed blind with the player."""
    players = instance("players", state["players"], list)
    owing = [one["name"] for one in players if instance("owes_blind", one["owes_blind"], bool)]
    debts = {name: {"big": True} for name in owing}
    return {"entry": {"name": "free", "debts": debts, "left": []}, "leaving": []}
