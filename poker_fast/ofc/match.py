"""A run of hands at one table: a cash game, a match of a set length, or a tournament."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from poker_fast._support.checks import MAX_CHIPS, at_most, check_seed, chips, instance, whole
from poker_fast._support.stored import dump_state, load_state
from poker_fast.decks import Deck
from poker_fast.errors import FileFormatError, IllegalActionError, RulesError
from poker_fast.ofc.boards import MAX_PLAYERS
from poker_fast.ofc.hand import Hand
from poker_fast.ofc.progress import MAX_HANDS, Progress, read_progress, with_item
from poker_fast.ofc.rules import Rules, check_rules
from poker_fast.ofc.scoring import ScoreSheet
from poker_fast.ofc.seats import by_seat, check_names, count_players

MAX_LEVELS = 1000
_KIND, _VERSION = "ofc_match", 2
_SETUP = ("stake", "stacks", "names", "level_hands", "hands", "seed")


class Standing(NamedTuple):
    """A player's place, from 1, and the chips won so far. Players who tie share a place."""

    place: int
    player: int
    name: str
    net: int
    playing: bool


def _check_stakes(stake: int | Iterable[int], level_hands: int | None) -> tuple[int, ...]:
    levels = at_most("stakes", stake, MAX_LEVELS) if isinstance(stake, Iterable) else [stake]
    stakes = tuple([chips("stake", level, 1) for level in levels])
    if not stakes:
        raise RulesError("a schedule needs at least one stake")
    if len(stakes) > 1 and level_hands is None:
        raise RulesError("a schedule of stakes needs level_hands, the hands played at each")
    return stakes


class Match:
    """Two or three players, numbered clockwise. Call ``deal``, play the hand, then ``settle``.

    With ``stacks`` the hands are for table stakes, and a player with no chips left is out. Without
    them the match only keeps the score. ``stake`` is the chips for a point, or a schedule: a list
    of stakes, each lasting ``level_hands`` hands and the last for ever. The match ends when one
    player is left, or after ``hands`` hands and any Fantasyland that is then due. The last player
    has the first ``button`` unless another is named. A ``seed`` fixes every deck, so it is
    not for real play.
    """

    __slots__ = (
        "_bought",
        "_hand",
        "_hands",
        "_level_hands",
        "_names",
        "_now",
        "_rules",
        "_seed",
        "_stakes",
    )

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
        self._rules = check_rules(rules)
        players = count_players(players, stacks=stacks, names=names)
        self._names = check_names(names, players, "Player")
        self._bought = None if stacks is None else by_seat("stacks", stacks, players, 1, MAX_CHIPS)
        self._stakes = _check_stakes(stake, level_hands)
        self._level_hands, self._hands = (
            None if count is None else whole(name, count, 1, MAX_HANDS, RulesError)
            for name, count in (("level_hands", level_hands), ("hands", hands))
        )
        self._seed = None if seed is None else check_seed(seed)
        button = players - 1 if button is None else button
        self._now = Progress.start(players, whole("button", button, 0, players - 1, RulesError))
        self._hand: Hand | None = None

    @property
    def rules(self) -> Rules:
        """The table's rules."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names."""
        return self._names

    @property
    def hand(self) -> Hand | None:
        """The hand that is dealt and not yet settled, if there is one."""
        return self._hand

    @property
    def hands_played(self) -> int:
        """The hands settled so far, Fantasyland hands included."""
        return self._now.played

    @property
    def stake(self) -> int:
        """The chips for a point, in this hand or the next to be dealt."""
        level = self._now.played // self._level_hands if self._level_hands else 0
        return self._stakes[min(level, len(self._stakes) - 1)]

    @property
    def seats(self) -> tuple[int, ...]:
        """The player in each seat of this hand or the next, from the left of the button."""
        return self._now.seats

    @property
    def button(self) -> int:
        """The player in the last seat."""
        return self.seats[-1]

    @property
    def net(self) -> tuple[int, ...]:
        """The chips that each player has won so far. With the next two, they sum to zero."""
        return self._now.net

    @property
    def rake(self) -> int:
        """The chips that the house has taken so far."""
        return self._now.rake

    @property
    def departed_net(self) -> int:
        """The chips won by earlier players, whose seats others have taken."""
        return self._now.departed_net

    @property
    def stacks(self) -> tuple[int, ...] | None:
        """Each player's chips, if the match is for table stakes."""
        now = self._now
        return self._bought and tuple(map(sum, zip(self._bought, now.added, now.net, strict=True)))

    @property
    def fantasyland(self) -> tuple[int, ...]:
        """The Fantasyland cards of each player in this hand or the next, or 0."""
        return self._now.fantasyland

    @property
    def over(self) -> bool:
        """Whether no more hands can be dealt."""
        return len(self.seats) < 2 or self._played_out()

    def _played_out(self) -> bool:
        enough = self._hands is not None and self._now.played >= self._hands
        return enough and not any(self.fantasyland)

    def standings(self) -> list[Standing]:
        """Best first: those still playing by their chips, then the others, last out first."""
        held, seats = self.stacks or self.net, self.seats
        return sorted(
            Standing(
                place or 1 + len([other for other in seats if held[other] > held[player]]),
                player,
                self._names[player],
                self.net[player],
                not place,
            )
            for player, place in enumerate(self._now.places)
        )

    def _between_hands(self, verb: str, *, or_over: bool = False) -> None:
        if self._hand is not None:
            raise IllegalActionError(f"cannot {verb}: a hand is dealt and not yet settled")
        if self.over and not or_over:
            raise IllegalActionError(f"cannot {verb}: the match is over")

    def deal(self, deck: Deck | None = None) -> Hand:
        """Starts the next hand, from this deck if one is given. ``seats`` says who sits where."""
        self._between_hands("deal")
        now = self._now
        if deck is None and self._seed is not None:
            # Hashed, so that matches with neighbouring seeds share no deck.
            digest = hashlib.sha256(f"ofc match {self._seed} {now.played}".encode()).digest()
            deck = Deck(int.from_bytes(digest[:8]), jokers=self._rules.jokers)
        self._hand = now.deal(self._rules, self.stake, deck, self.stacks)
        return self._hand

    def settle(self, hand: Hand | None = None) -> ScoreSheet:
        """Books the finished hand and moves the button. The sheet goes by that hand's seats.

        ``hand`` is for a caller who played on a copy of the hand that was dealt, or restored it.
        """
        if self._hand is None:
            raise IllegalActionError("cannot settle: no hand is dealt")
        if hand is None:
            hand = self._hand
        elif not instance("hand", hand, Hand).continues(self._hand):
            raise IllegalActionError("cannot settle: that is not the hand that was dealt")
        sheet = hand._finished()
        self._now = self._now.after_hand(self._rules, sheet, self.stacks)
        self._hand = None
        return sheet

    def join(self, name: str, chips: int | None = None) -> int:
        """Seats a player between hands, with ``chips`` for table stakes, and gives their number.

        A player who is out gets their own seat back. A newcomer takes the third seat, or else that
        of the player longest out, and must wait until any Fantasyland that is due has been played.
        """
        (name,) = check_names([name], 1, "Player")
        self._between_hands("join", or_over=True)
        if self._played_out():
            raise IllegalActionError("cannot join: the match is over")
        stacks = self.stacks
        if (chips is None) != (stacks is None):
            cause = "has no stacks" if stacks is None else "is for table stakes, so give chips"
            raise IllegalActionError(f"cannot join: the match {cause}")
        stack = 0 if chips is None else whole("chips", chips, 1, MAX_CHIPS, RulesError)
        if name in self._names:
            player = self._names.index(name)
            if player in self.seats:
                raise IllegalActionError(f"cannot join: {name} is playing already")
            change = stack - stacks[player] if stacks else 0
            self._now = self._now.after_returning(player).after_adding(player, change)
            return player
        player = self._empty_seat()
        self._names = with_item(self._names, player, name)
        self._bought = self._bought and with_item(self._bought, player, stack)
        self._now = self._now.after_joining(player)
        return player

    def _empty_seat(self) -> int:
        if len(self.seats) == MAX_PLAYERS:
            raise IllegalActionError(f"cannot join: all {MAX_PLAYERS} seats are taken")
        if any(self.fantasyland) and not self.over:
            raise IllegalActionError("cannot join: Fantasyland is due, and is played first")
        places = self._now.places
        return len(places) if len(places) < MAX_PLAYERS else places.index(max(places))

    def leave(self, player: int) -> None:
        """Takes a player out between hands. They keep their chips, and lose any Fantasyland."""
        player = whole("player", player, 0, len(self._names) - 1)
        self._between_hands("leave")
        if player not in self.seats:
            raise IllegalActionError(f"cannot leave: {self._names[player]} is out already")
        self._now = self._now.after_leaving(player)

    def add_chips(self, player: int, amount: int) -> None:
        """Adds to a stack between hands, or takes from it. Adding buys an out player back in."""
        player = whole("player", player, 0, len(self._names) - 1)
        self._between_hands("add chips", or_over=True)
        stacks = self.stacks
        if stacks is None:
            raise IllegalActionError("cannot add chips: the match has no stacks")
        amount = whole(
            "amount", amount, self._least(player) - stacks[player], MAX_CHIPS, RulesError
        )
        self._now = self._now.after_adding(player, amount)

    def _least(self, player: int) -> int:
        """The fewest chips that a player can hold: one, to be still in."""
        return 1 if player in self.seats else 0

    def to_json(self) -> str:
        """The whole match, with the hidden and undealt cards of a hand in play."""
        given = self._stakes, self._bought, self._names, self._level_hands, self._hands, self._seed
        setup = dict(zip(_SETUP, given, strict=True))
        hand = self._hand and {
            "cards": self._hand._setup()["cards"],
            "actions": self._hand._actions(),
        }
        body = {"rules": self._rules.to_stored(), "setup": setup, **vars(self._now), "hand": hand}
        return dump_state(_KIND, _VERSION, body)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The match that ``to_json`` saved."""
        with load_state(_KIND, _VERSION, text) as state:
            setup = {name: state["setup"][name] for name in _SETUP}
            match = cls(Rules.from_dict(state["rules"]), **setup)
            match._now = read_progress(state, match.rules, len(match.names))
            for player, stack in enumerate(match.stacks or ()):
                if stack < match._least(player):
                    raise RulesError(f"player {player} cannot hold {stack:,} chips")
            if state["hand"] is not None:
                cards = state["hand"]["cards"]
                hand = match.deal(Deck.stacked(cards, jokers=match.rules.jokers))
                if hand._setup()["cards"] != cards:
                    raise FileFormatError("the saved match has the wrong cards for its hand")
                for action in instance("actions", state["hand"]["actions"], list):
                    hand._replay(instance("an action", action, str))
        return match

    def copy(self) -> Self:
        """A branch that plays on by itself."""
        twin = object.__new__(type(self))
        for name in Match.__slots__:
            setattr(twin, name, getattr(self, name))
        twin._hand = self._hand and self._hand.copy()
        return twin

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        state = "over" if self.over else f"stake {self.stake:,}"
        return f"<ofc.Match after {self.hands_played:,} hands: {state}, net {list(self.net)}>"
