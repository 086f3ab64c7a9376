"""A table across hands: who sits where, with what chips, and whose blinds are next."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from poker_fast._support.checks import MAX_CHIPS, at_most, check_seed, chips, instance, show, whole
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import Card
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.positions import (
    Positions,
    between,
    dealt_in,
    first_positions,
    next_positions,
)
from poker_fast.pineapple.rules import MAX_SEATS, ForcedBets, Rules, check_rules

MAX_NAME = 100
MAX_LEVELS = 1000
_MAX_HANDS = 10**18
_KIND, _VERSION = "pineapple_table", 1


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
    ``seed`` every deck can be foreseen, so leave it out for real play.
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
        self._players: dict[str, Player] = {}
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
        if self._hand and self._holding and name in self._names:
            return player._replace(chips=player.chips + self._hand.stacks[self._names.index(name)])
        return player

    def _playing(self) -> bool:
        return self._hand is not None and self._hand.player is not None

    def _ready(self) -> dict[int, Player]:
        return {one.chair: one for one in self.players if one.chips and not one.sitting_out}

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

    def join(self, name: str, chips: int, chair: int | None = None) -> int:
        """Seats a player in ``chair``, or the first free one, and returns the chair."""
        amount = whole("a buy-in", chips, self._min_buy_in, self._max_buy_in, RulesError)
        return self._seat(name, amount, chair)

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
        return player.chips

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
        """Takes chips off a player's stack, once their hand is over. They keep their chair."""
        amount = whole("the chips taken", chips, 0, self._between_hands(name).chips, RulesError)
        self._pay_out()
        self._change(name, chips=self._players[name].chips - amount)

    def sit_out(self, name: str) -> None:
        """Deals a player out from the next hand. They keep their chair."""
        self._change(name, sitting_out=True)

    def sit_in(self, name: str) -> None:
        """Deals a player in again. If the big blind passed them by, they post one, live."""
        self._change(name, sitting_out=False)

    def _deck(self, number: int) -> Deck:
        if self._seed is None:
            return Deck()
        digest = hashlib.sha256(f"pineapple {self._seed} {number}".encode()).digest()
        return Deck(int.from_bytes(digest[:8]))

    def _enough(self) -> dict[int, Player]:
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
        names = [player.name for player in self._enough().values()]
        deck = self._deck(0) if deck is None else instance("deck", deck, Deck).copy()
        self._draw = dict(zip(names, deck.deal(len(names)), strict=True))
        winner = max(names, key=self._draw.__getitem__)
        self._first_button = self._players[winner].chair
        return winner

    def deal(self, deck: Deck | None = None) -> Hand:
        """Moves the button and the blinds, and starts a hand."""
        ready, last, rules = self._enough(), self._positions, self.rules
        deck = self._deck(self._hands_dealt + 1) if deck is None else deck
        if last is None:
            Hand(rules, [1] * len(ready), deck)  # refuses a bad deck before the draw is made
            first = self._first_button
            first = self.player(self.draw_for_button()).chair if first is None else first
            positions = first_positions(list(ready), first)
        else:
            positions = next_positions(list(ready), last)
        seated = [ready[chair] for chair in dealt_in(list(ready), positions)]
        forced = _forced_bets(rules, seated, positions)
        hand = Hand(rules, [player.chips for player in seated], deck, forced=forced)

        self._pay_out()
        for player in self.players:
            if player in seated:
                self._change(player.name, chips=0, owes_blind=False)
            elif last and between(last.big_blind, player.chair, positions.big_blind):
                self._change(player.name, owes_blind=True)
        self._hand, self._names = hand, tuple(player.name for player in seated)
        self._positions, self._holding = positions, True
        self._hands_dealt += 1
        return hand

    def to_json(self) -> str:
        """The whole table, with the hand being played and its hidden cards."""
        state = {
            "levels": [[start, rules.to_dict()] for start, rules in sorted(self._schedule.items())],
            "chairs": self._chairs,
            "buy_in": [self._min_buy_in, self._max_buy_in],
            "seed": self._seed,
            "players": [player._asdict() for player in self._players.values()],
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
            table = cls(levels.pop(0), state["chairs"], schedule=levels, **limits)
            table._restore(state)
        return table

    def _restore(self, state: Mapping[str, Any]) -> None:
        def chair(value: object) -> int:
            return whole("a chair", value, 0, self._chairs - 1)

        for saved in instance("players", state["players"], list):
            self._seat(saved["name"], chips("chips", saved["chips"]), chair(saved["chair"]))
            flags = {key: instance(key, saved[key], bool) for key in ("sitting_out", "owes_blind")}
            self._change(saved["name"], **flags)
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


def _forced_bets(rules: Rules, seated: list[Player], positions: Positions) -> ForcedBets:
    forced = rules.forced_bets(len(seated))
    if len(seated) == 2:
        return forced
    if seated[0].chair == positions.big_blind:  # the small blind is dead
        blinds = (rules.big_blind, *rules.straddles, *forced.posts)[: len(seated)]
        forced = forced._replace(blinds=blinds, dead=(*forced.dead[1:], 0))
    owing = [one.owes_blind and one.chair != positions.big_blind for one in seated]
    return forced._replace(posts=tuple([rules.big_blind if owes else 0 for owes in owing]))
