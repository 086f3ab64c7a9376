"""A table across hands: the seating of Crazy Pineapple, with its button and blinds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal, Self

from poker_fast._games import PINEAPPLE
from poker_fast._support.checks import (
    MAX_CHIPS,
    check_chips,
    check_choice,
    check_int,
    check_list,
    check_type,
    short_repr,
)
from poker_fast._support.records import Record
from poker_fast._support.settings import BaseRules
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import Card
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.pineapple.entry import ENTRIES, Debt
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.positions import Positions, dealt_in, first_positions, next_positions
from poker_fast.pineapple.rules import Rules, check_bomb_pot, check_rules
from poker_fast.seating import (
    MAX_LEVELS,
    Schedule,
    Seating,
    Terms,
    check_distinct,
    check_name,
    clockwise,
    derived_seed,
)
from poker_fast.seating.base import MAX_HANDS

_KIND, _VERSION = "pineapple_table", 3


class Player(Record):
    """A player at a ``Table``.

    Attributes:
        name: The player's name, which is unique at the table.
        chair: The player's chair, numbered clockwise from 0.
        chips: The player's stack. During a hand it leaves out what they have put in.
        sitting_out: Whether the player is left out of the next deal.
        owes_blind: Whether the player owes a blind, as a newcomer or for having missed one.
    """

    _tuple_fields = "name chair chips sitting_out owes_blind"

    name: str
    chair: int
    chips: int
    sitting_out: bool = False
    owes_blind: bool = False


def _check_schedule(rules: Rules, later: Mapping[int, Rules] | None) -> Schedule[Rules]:
    if later is not None and not isinstance(later, Mapping):
        raise TypeError(f"schedule must map numbers of hands to rules, not {short_repr(later)}")
    levels = {0: check_rules(rules)}
    for start, level in check_list("levels", (later or {}).items(), MAX_LEVELS):
        checked = check_rules(level)
        levels[check_int("the start of a level", start, 1, MAX_HANDS, RulesError)] = checked
    return Schedule(levels)


class Table(Seating):
    """A table of players who play one hand after another, with a moving button and blinds.

    Chairs are numbered clockwise. ``deal`` returns a ``Hand``. Play it to its end, and the players'
    chips are updated by themselves.

    Args:
        rules: The rules of the first hand.
        chairs: The number of chairs.
        schedule: Maps a number of hands dealt to the rules from then on, for rising blinds.
        min_buy_in: The fewest chips that a player may sit down with.
        max_buy_in: The most chips that a player may sit down with, or top up to.
        seed: Makes the decks repeatable. Every deck can then be foreseen, so leave it out for real
            play.
        entry: With ``"post"``, whoever comes into a running game posts, or waits for the big blind.
            ``"free"`` deals them in for nothing, which suits only a game that players cannot leave
            and join at will, such as a tournament.

    Raises:
        RulesError: A setting is out of range.

    Example:
        >>> from poker_fast import pineapple
        >>> table = pineapple.Table(pineapple.Rules(), chairs=6, seed=1)
        >>> table.join("Ann", 200), table.join("Bo", 200)
        (0, 1)
        >>> table.deal().apply("fold")
        >>> sorted(player.chips for player in table.players)
        [199, 201]
    """

    game = PINEAPPLE
    """The game that is dealt here, with its name and title."""
    last_hand: Hand | None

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
        self._schedule = _check_schedule(rules, schedule)
        terms = Terms(chairs=chairs, min_buy_in=min_buy_in, max_buy_in=max_buy_in, seed=seed)
        super().__init__(terms)
        self._entry = ENTRIES[check_choice("entry", entry, ENTRIES)]()
        self._draw: dict[str, Card] = {}
        self._first_button: int | None = None
        self._positions: Positions | None = None
        self._earlier: Positions | None = None  # those of the hand before

    @classmethod
    def empty(cls, rules: BaseRules, terms: Terms, *, tournament: bool = False) -> Self:
        """Returns a table that is entered by posting, or in a ``tournament`` for nothing."""
        entry: Literal["free", "post"] = "free" if tournament else "post"
        return cls(check_type("rules", rules, Rules), **vars(terms), entry=entry)

    @property
    def rules(self) -> Rules:
        """Returns the rules of the next hand. Set them to raise the blinds by your own clock."""
        return self._schedule.at(self._hands_dealt)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._schedule = self._schedule.changed(self._hands_dealt, check_rules(rules))

    def _set_rules(self, rules: BaseRules) -> None:
        self.rules = check_type("rules", rules, Rules)

    def set_level(self, rules: BaseRules, factor: int) -> None:
        """Sets the rules to ``rules`` with stakes ``factor`` times as high, for a tournament.

        It also turns on ``open_fold``, so that an absent player can always be folded.
        """
        self.rules = replace(check_type("rules", rules, Rules).scaled(factor), open_fold=True)

    @property
    def chairs(self) -> int:
        """Returns the number of chairs, taken or not."""
        return self.terms.chairs

    @property
    def entry(self) -> str:
        """Returns how players come into a running game: ``"free"`` or ``"post"``."""
        return self._entry.name

    @property
    def waiting(self) -> tuple[str, ...]:
        """Returns the names of the players who are sitting in and wait for the big blind."""
        sitting_in = [player.name for player in self.players if not player.sitting_out]
        return tuple(filter(self._entry.waits, sitting_in))

    @property
    def players(self) -> tuple[Player, ...]:
        """Returns everyone seated, in the order of their chairs."""
        return tuple([self.player(one.name) for one in self.occupants])

    @property
    def hand(self) -> Hand | None:
        """Returns the hand being played, or else the last one, or ``None`` before the first."""
        return self.last_hand

    @property
    def names(self) -> tuple[str, ...]:
        """Returns the names of the players in ``hand``, by seat."""
        return self.seat_names

    @property
    def positions(self) -> Positions | None:
        """Returns the chairs of the button and the blinds in ``hand``, if there is one."""
        return self._positions

    @property
    def button_chair(self) -> int | None:
        """Returns the chair of the button in ``hand``, or ``None`` before the first deal."""
        return self._positions.button if self._positions else None

    @property
    def draw(self) -> dict[str, Card]:
        """Returns the card that each player drew for the first button, by name."""
        return dict(self._draw)

    @property
    def can_deal(self) -> bool:
        """Returns whether no hand is being played, and two players are sitting in with chips."""
        self._end_finished_hand()
        return super().can_deal

    def player(self, name: str) -> Player:
        """Returns the player of this name."""
        one = self.occupant(name)
        return Player(
            name=name,
            chair=one.chair,
            chips=self.chips_of(name),
            sitting_out=one.sitting_out or one.leaving,
            owes_blind=name in self._entry.debts,
        )

    def chips_of(self, name: str) -> int:
        """Returns the chips in front of a player, which leave out what they have put in the pot."""
        stack, hand = self.occupant(name).chips, self.last_hand
        if hand is None or not self.is_playing(name):
            return stack
        seat = self.seat_names.index(name)
        return stack + hand.stacks[seat] - hand.starting_stacks[seat]

    def owed(self, name: str) -> int:
        """Returns what a player would post, dead and live together, to be dealt in at once."""
        debt = self._entry.debts.get(self.occupant(name).name, Debt())
        return debt.dead(self.rules) + debt.live(self.rules)

    def status(self, name: str) -> dict[str, Any]:
        """Returns whether a player ``waits_for_big_blind``, and what chips the player ``owes``."""
        one = self.occupant(name)
        waits = self._entry.waits(name) and not (one.sitting_out or one.leaving)
        return {"waits_for_big_blind": waits, "owes": self.owed(name)}

    def by_turn(self, chairs: Iterable[int]) -> list[int]:
        """Returns these chairs, from the one that is due the big blind soonest."""
        return clockwise(chairs, self._positions.big_blind if self._positions else -1)

    def _end_finished_hand(self) -> None:
        """Ends the hand if it is over, so that the caller never has to call ``end_hand``."""
        if self.in_play and self.last_hand is not None and self.last_hand.player is None:
            self.end_hand()

    def _check_total(self, added: int) -> None:
        if sum([one.chips for one in self._occupants.values()]) + added > MAX_CHIPS:
            raise RulesError(f"a table holds at most {MAX_CHIPS:,} chips")

    def _arrive(self, name: str, carried: object) -> None:
        self._entry.join(name, running=self._hands_dealt > 0)

    def _depart(self, name: str) -> None:
        if self._hands_dealt:
            self._entry.leave(name)

    def join(self, name: str, chips: int, chair: int | None = None, *, post: bool = False) -> int:
        """Seats a player in ``chair``, or the first free one, and returns the chair.

        With ``entry="post"``, a player who joins a running game waits for the big blind, unless
        ``post`` is true. Raises a ``PokerError`` if the name or the chair is taken, the table is
        full, or ``chips`` is outside the limits of a buy-in.
        """
        check_type("post", post, bool)
        self._end_finished_hand()
        chair = self.chair_for(check_name(name), chair)
        check_distinct(name, self._occupants)
        self.seat_player(name, chips, chair)
        self.sit_in(name, post=post)
        return chair

    def leave(self, name: str) -> int:
        """Frees a player's chair, once their hand is over, and returns their chips."""
        self._end_finished_hand()
        return self.unseat_player(name)[0]

    def buy_in(self, name: str, chips: int) -> None:
        """Adds chips, up to a stack of ``max_buy_in``. They play from the next hand."""
        self._end_finished_hand()
        super().buy_in(name, chips)

    def cash_out(self, name: str, chips: int) -> None:
        """Takes chips off a player's stack, once their hand is over. They keep their chair.

        Where entry is by posting, ``min_buy_in`` must stay on the table.
        """
        self._end_finished_hand()
        one, least = self._between_hands(name), self.terms.min_buy_in
        amount = check_int("the chips taken", chips, 0, one.chips, RulesError)
        if amount and self.entry == "post" and one.chips - amount < least:
            raise RulesError(
                f"taking {amount:,} of {one.chips:,} chips leaves less than min_buy_in, {least:,}"
            )
        one.chips -= amount

    def sit_in(self, name: str, *, post: bool = False) -> None:
        """Deals a player in again after sitting out.

        With ``entry="post"``, a player who owes blinds waits for the big blind, unless ``post`` is
        true. With ``entry="free"``, one who missed the big blind posts a live one.
        """
        super().sit_in(name, post=post)
        self._entry.choose(name, post)

    def _deck(self, number: int) -> Deck:
        seed = self.terms.seed
        return Deck(None if seed is None else derived_seed(f"pineapple {seed} {number}"))

    def _ready(self) -> dict[int, str]:
        """Returns by chair those who are sitting in with chips. Raises unless a hand can start."""
        self._end_finished_hand()
        if self.in_play:
            raise IllegalActionError("the hand being played is not over")
        ready = {one.chair: one.name for one in self._next_players()}
        if len(ready) < 2:
            raise IllegalActionError(f"a hand needs 2 players with chips, not {len(ready)}")
        return ready

    def draw_for_button(self, deck: Deck | None = None) -> str:
        """Deals each player a card, and returns the name of the one who wins the first button.

        The highest card wins, and equal ranks go by suit: spades, hearts, diamonds, clubs. The
        first ``deal`` makes the draw if it has not been made. Raises ``IllegalActionError`` after
        that.
        """
        if self._hands_dealt:
            raise IllegalActionError("the draw for the button comes before the first hand")
        names = list(self._ready().values())
        deck = self._deck(0) if deck is None else to_deal_from(deck)
        self._draw = dict(zip(names, deck.deal(len(names)), strict=True))
        winner = max(names, key=self._draw.__getitem__)
        self._first_button = self.occupant(winner).chair
        return winner

    def _line_up(self, ready: Mapping[int, str], bomb_pot: bool) -> tuple[Positions, list[int]]:
        """Returns the next hand's positions, and its chairs by seat."""
        last = self._positions
        if last is None:
            first = self._first_button
            first = self.occupant(self.draw_for_button()).chair if first is None else first
            chairs = list(ready)
            positions = first_positions(chairs, first)
        elif bomb_pot:
            return last, clockwise(self._entry.in_bomb_pot(ready), last.button)
        else:
            chairs = self._entry.admitted(ready, last)
            positions = next_positions(chairs, last)
        return positions, dealt_in(chairs, positions)

    def deal(self, deck: Deck | None = None, *, bomb_pot: int | None = None) -> Hand:
        """Moves the button and the blinds, and returns a new hand.

        Args:
            deck: The deck to deal from. By default the table shuffles one.
            bomb_pot: The ante of a bomb pot. The button and the blinds then stay where they are, so
                that nobody skips a blind.

        Raises:
            IllegalActionError: A hand is still being played, or fewer than two players are sitting
                in with chips.
        """
        ready, last, rules = self._ready(), self._positions, self.rules
        deck = self._deck(self._hands_dealt + 1) if deck is None else deck
        ante = check_bomb_pot(bomb_pot)
        if last is None:
            # Refuses a bad deck before the draw is made, and does not use up a good one.
            Hand(rules, [1] * len(ready), to_deal_from(deck).copy())
        positions, chairs = self._line_up(ready, bomb_pot=ante > 0)
        names = [ready[chair] for chair in chairs]
        stacks = [self._occupants[name].chips for name in names]
        forced = None if ante else self._entry.forced_bets(rules, ready, chairs, positions)
        hand = Hand(rules, stacks, deck, forced=forced, bomb_pot=ante)

        if last is None or not ante:
            everyone = {one.chair: one.name for one in self.occupants}
            self._entry.record(everyone, ready, chairs, last, positions)
        else:
            self._entry.before = {}
        self._earlier, self._positions = last, positions
        self._begin_hand(hand, names)
        return hand

    def _deciding_from(self, seat: int) -> tuple[int, ...]:
        hand = self.last_hand
        if hand is not None and (hand.discarding or hand.most_runs):
            return tuple([live for live in hand.view(None).live if live >= seat])
        return (seat,)

    def _undo_deal(self) -> None:
        if self._hands_dealt == 1:  # the game has not begun, so nobody owes anything
            self._entry = type(self._entry)()
        elif self._earlier is None:
            self._infer_earlier()
        self._entry.undo()
        self._positions, self._earlier = self._earlier, None

    def _infer_earlier(self) -> None:
        """Works out from the hand's own blinds what its deal changed: release 0.1 kept no note."""
        hand, now = self.last_hand, self._positions
        assert hand and now
        if hand.bomb_pot:
            self._earlier = now
            return
        chairs = [self._occupants[name].chair for name in self.seat_names]
        if len(chairs) == 2:
            button = small = now.big_blind
        else:
            button, small = [at for at in chairs if at != now.button][-1], now.button
        self._earlier = Positions(button=button, small_blind=small, big_blind=now.small_blind)
        forced, ante = hand.forced, hand.rules.ante
        for name, chair, live, dead in zip(
            self.seat_names, chairs, forced.posts, forced.dead, strict=False
        ):
            if chair != now.big_blind and (live or dead > ante):
                self._entry.before[name] = Debt(small=dead > ante, big=live > 0, posting=True)

    def _saved(self) -> dict[str, Any]:
        settled = self._hands_dealt - self.in_play
        coming = [level for level in self._schedule.levels() if level[0] > settled]
        return {
            "levels": [[start, rules.to_stored()] for start, rules in coming],
            "entry": self._entry.to_dict(),
            "draw": {name: str(card) for name, card in self._draw.items()},
            "first_button": self._first_button,
            "positions": self._positions and dict(vars(self._positions)),
            "earlier": self._earlier and dict(vars(self._earlier)),
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        def chair(value: object) -> int:
            return check_int("a chair", value, 0, self.chairs - 1)

        levels = {start: Rules.from_dict(rules) for start, rules in saved["levels"]}
        hand = self.last_hand if self.in_play and self._hands_dealt in levels else None
        self._schedule = _check_schedule(hand.rules if hand else self.rules, levels)
        self._entry = ENTRIES[check_choice("entry", saved["entry"]["name"], ENTRIES)]()
        self._entry.restore(saved["entry"])
        for name in self._entry.debts | self._entry.before:
            self.occupant(name)
        self._draw = {name: Card(card) for name, card in saved["draw"].items()}
        if saved["first_button"] is not None:
            self._first_button = chair(saved["first_button"])
        if bool(self.seat_names) != bool(self._hands_dealt and self.last_hand):
            raise RulesError("its hand and its count of hands do not match")
        if self._hands_dealt:
            self._positions = Positions(**{k: chair(at) for k, at in saved["positions"].items()})
        if saved.get("earlier") is not None:
            self._earlier = Positions(**{k: chair(at) for k, at in saved["earlier"].items()})
        if self.last_hand and self.in_play:
            for name, stack in zip(self.seat_names, self.last_hand.starting_stacks, strict=True):
                check_chips("the stack of a player in the hand", self.occupant(name).chips, stack)
        elif self.last_hand and self.last_hand.player is not None:
            raise RulesError("its hand is unfinished, and yet not in play")
        self._check_total(0)

    def to_json(self) -> str:
        """Returns the whole table, with the hand being played and its hidden cards."""
        self._end_finished_hand()
        hand = self.last_hand and self.last_hand.to_json()
        return dump_state(_KIND, _VERSION, {**self.to_dict(), "hand": hand})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Returns the table that ``to_json`` saved."""
        with load_state(_KIND, _VERSION, text) as state:
            hand = (
                Hand.from_json(state["hand"]) if state["hands_dealt"] and state["names"] else None
            )
            return cls.from_dict(_upgraded(state, hand), hand)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<pineapple.Table, {len(self._occupants)} players, {self._hands_dealt} hands dealt>"


def _upgraded(state: dict[str, Any], hand: Hand | None) -> dict[str, Any]:
    """Returns a saved table of any version as version 3."""
    players = check_type("players", state["players"], list)
    if state["version"] == 1:  # it had free entry, and kept a missed blind with the player
        owing = [
            one["name"] for one in players if check_type("owes_blind", one["owes_blind"], bool)
        ]
        debts = {name: {"big": True} for name in owing}
        state |= {"entry": {"name": "free", "debts": debts, "left": []}, "leaving": []}
    if state["version"] <= 2:  # a player's chips left out the stack that a hand was "holding"
        held = {}
        if hand and check_type("holding", state["holding"], bool):
            held = dict(zip(state["names"], hand.starting_stacks, strict=True))
        for one in players:
            one["chips"] = check_chips("chips", one["chips"]) + held.get(one["name"], 0)
            one["leaving"] = one["name"] in check_type("leaving", state["leaving"], list)
        levels, (least, most) = dict(state["levels"]), state["buy_in"]
        terms = {"min_buy_in": least, "max_buy_in": most, "seed": state["seed"]}
        positions = zip(
            ("button", "small_blind", "big_blind"), state["positions"] or (), strict=False
        )
        state |= {
            "rules": levels.pop(0),
            "levels": list(levels.items()),
            "terms": {"chairs": state["chairs"], **terms},
            "in_play": bool(held),
            "positions": dict(positions),
        }
    return state
