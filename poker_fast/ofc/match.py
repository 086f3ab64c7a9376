"""A run of hands at one table: the seating of OFC, with its button and Fantasyland."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from poker_fast._games import OFC
from poker_fast._support.checks import (
    MAX_CHIPS,
    check_chips,
    check_int,
    check_list,
    check_type,
    names_in,
    short_repr,
)
from poker_fast._support.records import Record
from poker_fast._support.settings import BaseRules
from poker_fast._support.stored import dump_state, load_state
from poker_fast.decks import Deck
from poker_fast.errors import FileFormatError, IllegalActionError, RulesError
from poker_fast.ofc.boards import MAX_PLAYERS
from poker_fast.ofc.hand import Hand
from poker_fast.ofc.rules import Rules, check_rules
from poker_fast.ofc.scoring import ScoreSheet
from poker_fast.ofc.seats import by_seat, check_seats, count_players
from poker_fast.seating import (
    MAX_LEVELS,
    Occupant,
    Schedule,
    Seating,
    Terms,
    check_distinct,
    check_name,
    check_names,
    check_stored_name,
    clockwise,
    derived_seed,
    finishing_places,
)
from poker_fast.seating.base import MAX_HANDS, MAX_STACK

_MAX_LENGTH = 10**12  # of a level or a match, in hands
_KIND, _VERSION = "ofc_match", 3


class Standing(Record):
    """One player's position in a match.

    Attributes:
        place: The place, from 1. Players who tie share a place.
        player: The player's number.
        name: The player's name.
        net: The chips that the player has won so far.
        playing: Whether the player is still in the match.
    """

    _tuple_fields = "place player name net playing"

    place: int
    player: int
    name: str
    net: int
    playing: bool


@dataclass(frozen=True, kw_only=True)
class _Fantasyland:
    """A Fantasyland that is due: its cards, the repeats so far, and the stake that earned it."""

    cards: int
    repeats: int
    stake: int


def _check_length(name: str, hands: int | None) -> int | None:
    return None if hands is None else check_int(name, hands, 1, _MAX_LENGTH, RulesError)


def _check_schedule(stake: int | Iterable[int], level_hands: int | None) -> Schedule[int]:
    levels = check_list("stakes", stake, MAX_LEVELS) if isinstance(stake, Iterable) else [stake]
    stakes = [check_chips("stake", level, 1) for level in levels]
    if not stakes:
        raise RulesError("a schedule needs at least one stake")
    if len(stakes) > 1 and level_hands is None:
        raise RulesError("a schedule of stakes needs level_hands, the hands played at each")
    return Schedule.every(_check_length("level_hands", level_hands) or 1, stakes)


class Match(Seating):
    """A run of OFC hands at one table. Call ``deal``, play the hand, and then call ``settle``.

    The match carries the chips, the button and Fantasyland from hand to hand. Players are numbered
    clockwise, and keep their numbers.

    Args:
        rules: The table's rules, or ``None`` for the default ones.
        players: 2 or 3. It defaults to the length of ``stacks`` or ``names``, or else to 2.
        stake: The chips for a point, or a list of rising stakes whose last goes on for ever.
        stacks: Each player's chips, for table stakes. A player with none left is out. Without
            stacks the match only keeps the score.
        names: The players' names.
        level_hands: The number of hands played at each stake of a list.
        hands: The match ends after this many hands and any Fantasyland that is then due. It also
            ends when only one player is left.
        button: The player who has the first button. The default is the last player.
        seed: Fixes every deck, in every release, so it is not for real play.

    Raises:
        RulesError: The lists differ in length, or a list of stakes has no ``level_hands``.

    Example:
        >>> from poker_fast import ofc
        >>> match = ofc.Match(names=["Ann", "Bo"], hands=2, seed=1)
        >>> while not match.over:
        ...     hand = match.deal()
        ...     while hand.player is not None:
        ...         hand.apply(ofc.quick_action(hand.view(hand.player)))
        ...     sheet = match.settle()
        >>> sum(match.net)
        0
    """

    game = OFC
    """The game that is dealt here, with its name and title."""
    last_hand: Hand | None

    def __init__(
        self,
        rules: Rules | None = None,
        players: int | None = None,
        stake: int | Iterable[int] = 1,
        *,
        stacks: Iterable[int] | None = None,
        names: Iterable[str] | None = None,
        level_hands: int | None = None,
        hands: int | None = None,
        button: int | None = None,
        seed: int | None = None,
    ) -> None:
        self._open(check_rules(rules), Terms(chairs=MAX_PLAYERS, seed=seed))
        players = count_players(players, stacks=stacks, names=names)
        names = [f"Player {number}" for number in range(players)] if names is None else names
        listed = check_names(check_list("names", names_in(names), MAX_PLAYERS, RulesError))
        if len(listed) != players:
            raise RulesError(f"there are {players} players, and {len(listed)} names")
        for chair, stack in enumerate(by_seat("stacks", stacks, players, 1, MAX_CHIPS)):
            self._occupants[listed[chair]] = Occupant(name=listed[chair], chair=chair, chips=stack)
        self._table_stakes, self._knockout = stacks is not None, stacks is not None
        self._schedule = _check_schedule(stake, level_hands)
        self._length = _check_length("hands", hands)
        button = players - 1 if button is None else button
        self._button = check_int("button", button, 0, players - 1, RulesError)

    def _open(self, rules: Rules, terms: Terms) -> None:
        super().__init__(terms)
        self._rules = rules
        self._schedule = Schedule({0: 1})
        self._length = None
        self._table_stakes = True
        self._knockout = False  # whether a player who goes broke is out, or keeps their chair
        self._button = self.terms.chairs - 1  # it may rest on a chair that is not dealt in
        self._last_button: int | None = None  # where it was in the last settled hand
        self._fantasyland: dict[str, _Fantasyland] = {}
        self._stayed: list[str] = []  # those of the last hand who have not left or sat out since
        self._barred: list[str] = []  # those of it who chose to, and may not face its Fantasyland
        self._places: dict[str, int] = {}  # of those who are out
        self._net: dict[str, int] = {}
        self._rake = self._departed_net = 0

    @classmethod
    def empty(cls, rules: BaseRules, terms: Terms, *, tournament: bool = False) -> Self:
        """Returns a table for table stakes, where a player who goes broke keeps their chair."""
        match = object.__new__(cls)
        match._open(check_type("rules", rules, Rules), terms)
        return match

    @property
    def rules(self) -> Rules:
        """Returns the table's rules."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """Returns the players' names."""
        return tuple([one.name for one in self.occupants])

    @property
    def hand(self) -> Hand | None:
        """Returns the hand that is dealt and not yet settled, if there is one."""
        return self.last_hand if self.in_play else None

    @property
    def hands_played(self) -> int:
        """Returns the number of hands settled so far, Fantasyland hands included."""
        return self._hands_dealt - self.in_play

    @property
    def level_stake(self) -> int:
        """Returns the chips for a point at the current level, ignoring any Fantasyland due."""
        return self._schedule.at(self.hands_played)

    @property
    def next_level(self) -> tuple[int, int] | None:
        """Returns the hands left at this stake and the next stake, or ``None`` at the last."""
        hands = self._schedule.until_next(self.hands_played)
        return None if hands is None else (int(hands), self._schedule.at(self.hands_played + hands))

    @property
    def fantasyland_stake(self) -> int | None:
        """Returns the stake that earned the Fantasyland of this hand or the next, if that has one.

        If two that were earned at different tables must be played together, it is the lower.
        """
        due = [self._fantasyland.get(name) for name in self._line_up()]
        return min([one.stake for one in due if one], default=None)

    @property
    def stake(self) -> int:
        """Returns the chips for a point, in this hand or the next to be dealt."""
        return self.hand.stake if self.hand else self.fantasyland_stake or self.level_stake

    @property
    def seats(self) -> tuple[int, ...]:
        """Returns the player in each seat of this hand or the next, from the left of the button."""
        return tuple(map(self.names.index, self._line_up()))

    @property
    def button(self) -> int:
        """Returns the number of the player on the button, which is the last seat."""
        return (self.seats or [self._button])[-1]

    @property
    def button_chair(self) -> int | None:
        """Returns the button's chair in the hand in play, or else in the last hand, if any."""
        return self.occupant(self.seat_names[-1]).chair if self.in_play else self._last_button

    @property
    def net(self) -> tuple[int, ...]:
        """Returns the chips that each player has won so far.

        Together with ``rake`` and ``departed_net``, they sum to zero.
        """
        return tuple([self._net.get(name, 0) for name in self.names])

    @property
    def rake(self) -> int:
        """Returns the chips that the house has taken so far."""
        return self._rake

    @property
    def departed_net(self) -> int:
        """Returns the chips won by earlier players whose places others have taken."""
        return self._departed_net

    @property
    def stacks(self) -> tuple[int, ...] | None:
        """Returns each player's chips, if the match is for table stakes."""
        return tuple([one.chips for one in self.occupants]) if self._table_stakes else None

    @property
    def fantasyland(self) -> tuple[int, ...]:
        """Returns each player's number of Fantasyland cards in this hand or the next, or 0."""
        due = map(self._fantasyland.get, self.names)
        return tuple([one.cards if one else 0 for one in due])

    @property
    def over(self) -> bool:
        """Returns whether no more hands can be dealt."""
        return len(self._line_up()) < 2 or self._played_out()

    @property
    def can_deal(self) -> bool:
        """Returns whether no hand is being played, and the match is not over."""
        return not self.in_play and not self.over

    def _played_out(self) -> bool:
        enough = self._length is not None and self.hands_played >= self._length
        return enough and not self._fantasyland

    def standings(self) -> list[Standing]:
        """Returns the standings: those still playing by chips, then the others, last out first."""
        held = zip(self.names, self.stacks or self.net, strict=True)
        places = finishing_places({name: n for name, n in held if name not in self._places})
        standings = [
            Standing(
                place=places.get(name) or self._places[name],
                player=player,
                name=name,
                net=self._net.get(name, 0),
                playing=name in places,
            )
            for player, name in enumerate(self.names)
        ]
        return sorted(standings, key=lambda standing: standing.place)

    def status(self, name: str) -> dict[str, Any]:
        """Returns a player's Fantasyland status as a dict.

        ``fantasyland`` is the number of cards that they are due, or 0. ``waits_for_fantasyland``
        says whether they are ready to play but must wait for another player's Fantasyland.
        """
        one, due = self.occupant(name), self._fantasyland.get(name)
        ready = self._ready()
        waits = one in ready and any(other.name in self._fantasyland for other in ready)
        return {
            "fantasyland": due.cards if due else 0,
            "waits_for_fantasyland": waits and name not in self._line_up(),
        }

    # Stakes.

    def _set_rules(self, rules: BaseRules) -> None:
        if check_type("rules", rules, Rules) != self._rules and (self.in_play or self._fantasyland):
            raise RulesError("OFC's rules cannot change during a hand, or with Fantasyland due")
        self._rules = check_type("rules", rules, Rules)

    def set_stakes(self, rules: BaseRules, stake: int | None = None) -> None:
        """Changes the rules or the stake of the hands to come. Fantasyland keeps its own stake."""
        stake = self.level_stake if stake is None else check_chips("stake", stake, 1)
        self._set_rules(rules)
        self._schedule = self._schedule.changed(self.hands_played, stake)

    def set_schedule(self, stakes: int | Iterable[int], level_hands: int | None) -> None:
        """Plays each of the ``stakes`` for ``level_hands`` hands from now, and the last for ever.

        The first takes the place of the level in force. Fantasyland keeps its own stake.
        """
        levels = _check_schedule(stakes, level_hands).levels()
        # The first level keeps its start of 0, and the others count from the hands dealt so far.
        starts = {self._hands_dealt + at if at else 0: stake for at, stake in levels}
        self._schedule = Schedule(starts)

    def set_level(self, rules: BaseRules, factor: int) -> None:
        """Plays for so many chips a point. Other rules wait until no Fantasyland is due."""
        self.set_stakes(self._rules if self._fantasyland else rules, factor)

    # Who is dealt in.

    def _ready(self) -> list[Occupant]:
        return [
            one
            for one in self._occupants.values()
            if (one.chips or not self._table_stakes) and one.name not in self._places
            if (one.name in self._fantasyland or not one.sitting_out) and not one.leaving
        ]

    def _next_players(self) -> list[Occupant]:
        """Returns the players of the next hand.

        A Fantasyland is dealt even to a player who sits out, against those who have stayed since it
        was earned. If nobody has stayed, one newcomer plays, but never one who left to avoid it.
        """
        due, stayed, ready = self._fantasyland, self._stayed, self._ready()
        if not (holders := [one for one in ready if one.name in due]):
            return ready
        playing = [one for one in ready if one.name in stayed]
        if not any(one.name in stayed for one in holders):  # it comes from another table
            playing.append(holders[0])
        waiting = [one for one in ready if one not in playing and one.name not in self._barred]
        return playing if len(playing) > 1 else playing + waiting[:1]

    def _line_up(self) -> tuple[str, ...]:
        """Returns the players of this hand or the next, by seat."""
        if self.in_play:
            return self.seat_names
        names = {one.chair: one.name for one in self._next_players()}
        return tuple([names[chair] for chair in self.by_turn(names)])

    def by_turn(self, chairs: Iterable[int]) -> list[int]:
        """Returns these chairs, from the one that is to act first in the next hand."""
        return clockwise(chairs, self._button)

    def sit_out(self, name: str, *, timed_out: bool = False) -> None:
        """Deals a player out from the next hand, once any Fantasyland of theirs has been played."""
        super().sit_out(name, timed_out=timed_out)
        if name not in self._fantasyland:
            self._note_absence(name, by_choice=not timed_out)

    def _note_absence(self, name: str, *, by_choice: bool) -> None:
        played = self.seat_names or self._stayed  # a hand that is called off leaves no names
        self._stayed = [other for other in self._stayed if other != name]
        if by_choice and name in played and name not in self._barred:
            self._barred.append(name)

    # A hand.

    def _check_between_hands(self, verb: str, *, or_over: bool = False) -> None:
        if self.in_play:
            raise IllegalActionError(f"cannot {verb}: a hand is dealt and not yet settled")
        if not or_over and self.over:
            raise IllegalActionError(f"cannot {verb}: the match is over")

    def deal(self, deck: Deck | None = None) -> Hand:
        """Starts the next hand, from this deck if one is given. ``seats`` says who sits where."""
        self._check_between_hands("deal")
        names, seed = self._line_up(), self.terms.seed
        if deck is None and seed is not None:
            label = f"ofc match {seed} {self._hands_dealt}"
            deck = Deck(derived_seed(label), jokers=self._rules.jokers)
        due = [self._fantasyland.get(name) for name in names]
        hand = Hand(
            self._rules,
            len(names),
            self.stake,
            deck,
            stacks=list(map(self.chips_of, names)) if self._table_stakes else None,
            fantasyland=[one.cards if one else 0 for one in due],
            repeats=[one.repeats if one else 0 for one in due],
        )
        self._begin_hand(hand, names)
        return hand

    def settle(self, hand: Hand | None = None) -> ScoreSheet:
        """Books the finished hand and moves the button. The sheet goes by that hand's seats.

        ``hand`` is for a caller who played on a copy of the hand that was dealt, or restored it.
        """
        if self.hand is None:
            raise IllegalActionError("cannot settle: no hand is dealt")
        if hand is None:
            hand = self.hand
        elif not check_type("hand", hand, Hand).continues(self.hand):
            raise IllegalActionError("cannot settle: that is not the hand that was dealt")
        sheet = hand.score_sheet()
        self.last_hand = hand
        self.end_hand()
        return sheet

    def _carry_over(self) -> None:
        assert self.last_hand
        sheet, names, knocked_out = self.last_hand.score_sheet(), self.seat_names, {}
        for name, won, cards in zip(names, sheet.chips, sheet.fantasyland, strict=True):
            played = self._fantasyland.pop(name, None)
            if self._knockout and self.chips_of(name) + won == 0:
                knocked_out[name] = self.chips_of(name)
            elif cards:
                repeats = played.repeats + 1 if played else 0
                self._fantasyland[name] = _Fantasyland(
                    cards=cards, repeats=repeats, stake=sheet.stake
                )
        still_in = len(self._occupants) - len(self._places) - len(knocked_out)
        self._places |= finishing_places(knocked_out, ahead=still_in)
        earned = self._fantasyland.keys() & names
        self._stayed = [n for n in names if n in earned or not self.occupant(n).sitting_out]
        self._barred = [n for n in self._barred if n in names and n not in self._stayed]
        following = next(name for name in names if name not in knocked_out)
        button_stays = earned and not self._rules.button_always_moves
        self._button = self.occupant(names[-1] if button_stays else following).chair
        self._last_button = self.button_chair
        self._rake += sheet.rake

    def _pay(self, name: str, won: int) -> None:
        self._net[name] = self._net.get(name, 0) + won
        if self._table_stakes:
            super()._pay(name, won)

    # Coming and going.

    def _check_buy_in(self, name: str, held: int, amount: int) -> int:
        if not self._table_stakes:
            raise IllegalActionError("cannot add chips: the match has no stacks")
        if name in self._places:
            raise IllegalActionError(
                f"{short_repr(name)} is out, and comes back by join or add_chips"
            )
        return super()._check_buy_in(name, held, amount)

    def _arrive(self, name: str, carried: object) -> None:
        if isinstance(carried, _Fantasyland):
            self._fantasyland[name] = carried
        if carried is not None:  # a tournament has moved them, so they ducked nothing
            self._barred = [other for other in self._barred if other != name]
        self._places = {other: place + 1 for other, place in self._places.items()}

    def _depart(self, name: str) -> _Fantasyland | Literal[False]:
        self._departed_net += self._net.pop(name, 0)
        self._note_absence(name, by_choice=name not in self._places)
        was = self._places.pop(name, 0)
        self._places = {other: place - (place > was) for other, place in self._places.items()}
        return self._fantasyland.pop(name, False)

    def _check_may_enter(self, verb: str, name: str) -> None:
        must_wait = name in self._barred or (name not in self._stayed and not self.over)
        if self.fantasyland_stake and must_wait:
            raise IllegalActionError(f"cannot {verb}: Fantasyland is due, and is played first")

    def _bring_in(self, name: str) -> None:
        """Deals a player into the next hand. If they were out, those out later drop a place."""
        was = self._places.pop(name, 0)
        self._places = {other: place + (place <= was) for other, place in self._places.items()}
        if name not in self._stayed:
            self._stayed.append(name)
        self.sit_in(name)

    def join(self, name: str, chips: int | None = None) -> int:
        """Seats a player between hands, with ``chips`` for table stakes, and gives their number.

        A player who is out gets their own seat back. A newcomer takes the third seat, or else that
        of the player longest out. While a Fantasyland is due, an opponent who left is refused, and
        so is a newcomer unless its player has no opponent.
        """
        check_name(name, self._occupants)
        self._check_between_hands("join", or_over=True)
        if self._played_out():
            raise IllegalActionError("cannot join: the match is over")
        if (chips is not None) != self._table_stakes:
            cause = "is for table stakes, so give chips" if chips is None else "has no stacks"
            raise IllegalActionError(f"cannot join: the match {cause}")
        stack = 0 if chips is None else check_int("chips", chips, 1, MAX_CHIPS, RulesError)
        if name in self._occupants and name not in self._places:
            raise IllegalActionError(f"cannot join: {short_repr(name)} is playing already")
        if not self.free_chairs and not self._places:
            raise IllegalActionError(f"cannot join: all {self.terms.chairs} seats are taken")
        self._check_may_enter("join", name)
        if name not in self._occupants:
            check_distinct(name, self._occupants)
            if seated := self._line_up():  # a newcomer does not inherit a button that rests there
                self._button = self.occupant(seated[-1]).chair
            if not self.free_chairs:
                self.unseat_player(max(self.names, key=lambda other: self._places.get(other, 0)))
            self._occupants[name] = Occupant(name=name, chair=self.free_chairs[0], chips=0)
            self._arrive(name, None)
        self._occupants[name].chips = stack
        self._bring_in(name)
        return self.names.index(name)

    def _numbered(self, player: int) -> Occupant:
        return self.occupants[check_int("player", player, 0, len(self._occupants) - 1)]

    def leave(self, player: int) -> None:
        """Takes a player out between hands. They keep their chips, and lose any Fantasyland."""
        name = self._numbered(player).name
        self._check_between_hands("leave")
        if name in self._places:
            raise IllegalActionError(f"cannot leave: {short_repr(name)} is out already")
        self._places[name] = len(self._occupants) - len(self._places)
        self._note_absence(name, by_choice=True)
        self._fantasyland.pop(name, None)

    def add_chips(self, player: int, amount: int) -> None:
        """Adds to a stack between hands, or takes from it. Adding buys an out player back in.

        That is refused as ``join`` is, unless they went broke in the last hand.
        """
        one = self._numbered(player)
        self._check_between_hands("add chips", or_over=True)
        if not self._table_stakes:
            raise IllegalActionError("cannot add chips: the match has no stacks")
        is_out = one.name in self._places
        amount = check_int(
            "amount", amount, (0 if is_out else 1) - one.chips, MAX_CHIPS, RulesError
        )
        if is_out and amount > 0:
            self._check_may_enter("buy back in", one.name)
            self._bring_in(one.name)
        one.chips += amount

    # Saving.

    def _saved(self) -> dict[str, Any]:
        return {
            "levels": self._schedule.levels(),
            "length": self._length,
            "table_stakes": self._table_stakes,
            "knockout": self._knockout,
            "button": self._button,
            "last_button": self._last_button,
            "fantasyland": {name: dict(vars(due)) for name, due in self._fantasyland.items()},
            "stayed": list(self._stayed),
            "barred": list(self._barred),
            "places": dict(self._places),
            "net": dict(self._net),
            "rake": self._rake,
            "departed_net": self._departed_net,
        }

    def _restore(self, saved: Mapping[str, Any]) -> None:
        def by_name(field: str, least: int, most: int) -> dict[str, int]:
            numbers = saved[field].items()
            return {
                self.occupant(name).name: check_int(field, n, least, most) for name, n in numbers
            }

        levels = check_list("levels", check_type("levels", saved["levels"], list), MAX_LEVELS)
        stakes = {
            check_int("a level", at, 0, MAX_HANDS): check_chips("stake", n, 1) for at, n in levels
        }
        self._schedule = Schedule({0: stakes[0], **stakes})
        self._length = _check_length("hands", saved["length"])
        self._table_stakes = check_type("table_stakes", saved["table_stakes"], bool)
        self._knockout = check_type("knockout", saved["knockout"], bool) and self._table_stakes
        self._button = check_int("button", saved["button"], 0, self.terms.chairs - 1)
        if (last_button := saved.get("last_button")) is not None:
            self._last_button = check_int("last_button", last_button, 0, self.terms.chairs - 1)
        for name, due in saved["fantasyland"].items():
            check_seats(self._rules, 1, due["stake"], None, [due["cards"]], [due["repeats"]])
            self._fantasyland[self.occupant(name).name] = _Fantasyland(**due)
        self._stayed = [self.occupant(n).name for n in check_type("stayed", saved["stayed"], list)]
        barred = check_type("barred", saved.get("barred", []), list)
        self._barred = list(map(check_stored_name, barred))
        still_in = len(self._occupants) - len(saved["places"])
        self._places = by_name("places", still_in + 1, len(self._occupants))
        self._net = by_name("net", -MAX_STACK, MAX_STACK)
        self._rake = check_int("rake", saved["rake"], 0, MAX_STACK)
        self._departed_net = check_int("departed_net", saved["departed_net"], -MAX_STACK, MAX_STACK)
        if won := sum(self.net) + self._departed_net + self._rake:
            raise RulesError(f"the chips won come to {won:,}, not to zero")
        for one in self.occupants:
            is_out = one.name in self._places
            out_with_fantasyland = is_out and one.name in self._fantasyland
            in_without_chips = not is_out and self._knockout and not one.chips
            if out_with_fantasyland or in_without_chips:
                raise RulesError(f"{short_repr(one.name)} is both in the match and out of it")
        if self.hand and (self.hand.rules != self._rules or self._places.keys() & self.seat_names):
            raise RulesError("its hand is not one that it could have dealt")
        if self.hand and self._table_stakes:
            for name, stack in zip(self.seat_names, self.hand.stacks or (), strict=True):
                check_int(
                    "the stack of a player in the hand", self.chips_of(name), stack, MAX_STACK
                )

    def to_json(self) -> str:
        """Returns the whole match, with the hidden and undealt cards of a hand in play."""
        hand = self.hand and self.hand.to_json()
        return dump_state(_KIND, _VERSION, {**self.to_dict(), "hand": hand})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Returns the match that ``to_json`` saved."""
        with load_state(_KIND, _VERSION, text) as state:
            hand = state["hand"]
            if state["version"] == _VERSION:
                return cls.from_dict(state, None if hand is None else Hand.from_json(hand))
            match = cls.from_dict(_upgraded(state), None)
            if hand is not None:  # it was saved as its cards and actions alone
                dealt = match.deal(Deck.stacked(hand["cards"], jokers=match.rules.jokers))
                unplayed = json.loads(dealt.to_json())
                if unplayed["setup"]["cards"] != hand["cards"]:
                    raise FileFormatError("the saved match has the wrong cards for its hand")
                match.last_hand = Hand.from_json(
                    json.dumps(unplayed | {"actions": hand["actions"]})
                )
        return match

    def copy(self) -> Self:
        """Returns a copy that can be played on without changing this match."""
        twin = self._with_own_occupants()
        for name, value in vars(twin).items():
            setattr(twin, name, value.copy() if isinstance(value, dict | list | Hand) else value)
        return twin

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        state = "over" if self.over else f"stake {self.stake:,}"
        return f"<ofc.Match after {self.hands_played:,} hands: {state}, net {list(self.net)}>"


def _upgraded(old: Mapping[str, Any]) -> dict[str, Any]:
    """Returns a saved match of version 1 or 2, whose lists went by player, as version 3.

    Everyone who is in plays its next hand, at the stake then in force, as they would have done.
    """
    setup = old["setup"]
    names = check_type("names", setup["names"], list)

    def by_name(field: str, numbers: list[int]) -> dict[str, int]:
        checked = by_seat(
            field, check_type(field, numbers, list), len(names), -MAX_STACK, MAX_STACK
        )
        return dict(zip(names, checked, strict=True))

    net, added, cards, repeats, places = (
        by_name(field, old[field]) for field in ("net", "added", "fantasyland", "repeats", "places")
    )
    table_stakes = setup["stacks"] is not None
    stacks = dict.fromkeys(names, 0)
    if table_stakes:
        bought = by_name("stacks", setup["stacks"])
        stacks = {name: bought[name] + added[name] + net[name] for name in names}
    schedule = _check_schedule(setup["stake"], setup["level_hands"])
    stake = schedule.at(check_int("played", old["played"], 0, 2 * _MAX_LENGTH))
    return {
        "rules": old["rules"],
        "terms": {"chairs": MAX_PLAYERS, "seed": setup["seed"]},
        "players": [
            vars(Occupant(name=name, chair=chair, chips=stacks[name]))
            for chair, name in enumerate(names)
        ],
        "hands_dealt": old["played"],
        "names": [],
        "in_play": False,
        "levels": schedule.levels(),
        "length": setup["hands"],
        "table_stakes": table_stakes,
        "knockout": table_stakes,
        "button": old["button"],
        "fantasyland": {
            name: {"cards": cards[name], "repeats": repeats[name], "stake": stake}
            for name in names
            if cards[name]
        },
        "stayed": [name for name in names if not places[name]],
        "places": {name: place for name, place in places.items() if place},
        "net": net,
        "rake": old.get("rake", 0),
        "departed_net": old.get("departed_net", 0),
    }
