"""The actions of Crazy Pineapple and of hold'em."""

from __future__ import annotations

from typing import Any

from poker_fast._binding import replay as core
from poker_fast._binding.betting import Machine
from poker_fast.cards import Card, exactly, mask_of
from poker_fast.errors import CardError, FileFormatError, PokerError
from poker_fast.histories._notation import (
    Fields,
    Played,
    Seen,
    Sightings,
    Step,
    StepError,
    amounts,
    cards_text,
    check_turn,
    cut_off,
    field,
    read_steps,
)
from poker_fast.histories._stakes import read_stakes, write_stakes
from poker_fast.pineapple import Action, Hand, Rules
from poker_fast.pineapple.actions import DISCARDS
from poker_fast.pineapple.machine import packed
from poker_fast.pineapple.rules import check_stacks
from poker_fast.pineapple.streets import lay_out

_HOLDEM_VERBS = ("cc", "f", "cbr", "dh", "db", "sm")
_VERBS = (*_HOLDEM_VERBS, "sd")
_WITH_CARDS = frozenset(("dh", "db", "sm", "sd"))
_CODES = {"fold": "f", "check": "cc", "call": "cc", "muck": "sm"}


def write(hand: Hand, viewer: int | None) -> dict[str, Any]:
    """The fields of a finished hand."""
    actions, shows, burns, last_move = [], [], "", 0
    for kind, seat, _, _, total, cards in hand.history:
        player = "d" if seat is None else f"p{seat + 1}"
        own = cards_text(cards, hidden=viewer not in (None, seat))
        if kind == "burn":
            burns += own
        elif kind == "board":
            actions.append(f"d db {cards_text(cards)}")
        elif kind in ("show", "muck"):
            shows.append(f"{player} sm {cards_text(cards)}".rstrip())
        elif kind not in ("ante", "blind", "return", "win"):
            move = f"sd {own}" if cards else _CODES.get(kind, f"cbr {total}")
            actions.append(f"d dh {player} {own}" if kind == "deal" else f"{player} {move}")
            last_move = len(actions)
    actions[last_move:last_move] = shows  # all-in hands are shown before the board runs out
    fields = write_stakes(hand.rules, hand.forced)
    fields |= {"starting_stacks": hand.starting_stacks, "actions": actions}
    return fields | ({"_burns": burns} if burns and viewer is None else {})


class _Cards:
    """All that the actions tell of the cards. The engine needs them before the play begins."""

    def __init__(self, steps: list[Step], rules: Rules, seats: int) -> None:
        self.size = rules.hole_cards
        self.kept = 3 if rules.discard == "showdown" else 2
        self.sightings = Sightings()
        self.holes: list[list[Card]] = [[] for _ in range(seats)]
        self.board: list[Card] = []
        self.dealt = [0] * seats
        self.thrown: dict[int, Card] = {}
        self.threw_unseen: list[int] = []
        self.shown: dict[int, Seen] = {}
        self.mucked: list[int] = []
        for at, (verb, seat, cards) in enumerate(steps):
            try:
                if verb in _WITH_CARDS:
                    self._see(verb, seat, cards)
            except PokerError as error:
                raise StepError(at, error) from None

    def _see(self, verb: str, seat: int, cards: Any) -> None:
        if verb == "db":
            if None in cards:
                raise CardError("the board's cards must be known")
            if len(self.board) + len(cards) > 5:
                raise CardError("the board has only five cards")
            self.sightings.add(seat, self.board, 5, cards, again=False)
            return
        if verb == "sm" and seat in self.mucked:
            raise FileFormatError(f"p{seat + 1} has already mucked")
        if cards is None:
            self.mucked.append(seat)
            return
        if verb == "dh":
            self.dealt[seat] += len(cards)
        if self.dealt[seat] > self.size or len(cards) > self.size:
            raise CardError(f"a player has only {self.size} cards")
        self.sightings.add(seat, self.holes[seat], self.size, cards, again=verb != "dh")
        if verb == "sm":
            self.shown[seat] = cards
        elif verb == "sd" and len(cards) > 1:
            raise CardError("a player discards one card")
        elif verb == "sd" and cards[0] is None:
            self.threw_unseen.append(seat)
        elif verb == "sd":
            self.thrown.setdefault(seat, cards[0])

    def known_at_showdown(self, seat: int) -> bool:
        """Whether the cards that a seat ends with are known, and are not held back."""
        shown = self.shown.get(seat)
        if shown:
            return len(shown) >= self.kept and None not in shown
        decided = self.size == self.kept or seat in self.thrown
        return decided and len(self.holes[seat]) == self.size

    def discard(self, seat: int, held: tuple[Card, ...]) -> Card:
        """For an unknown discard, a card that the seat does not show later."""
        return next((card for card in held[::-1] if card not in self.shown.get(seat, ())), held[0])


def _skip_idle_check(hand: Hand, dealt: int) -> None:
    """A blind with nothing to call and nobody to raise has no choice, which some records omit."""
    idle = hand.player is not None and not (hand.to_call or hand.raise_range or hand.discarding)
    if idle and dealt == len(hand.board):
        hand.apply("check")


def _check_show(hand: Hand, seat: int, shown: Seen) -> None:
    if hand.player is not None and seat in hand.view(None).live:
        raise FileFormatError(f"it is not the showdown: {_state(hand)}")
    for card in shown:
        if card is not None and card not in hand.holes[seat]:
            raise CardError(f"{card} was discarded")


def _play(hand: Hand, steps: list[Step], cards: _Cards) -> None:
    """The engine deals the board as soon as it is due, so ``dealt`` is how far the record is."""
    dealt, to_deal = 0, len(cards.holes) * cards.size
    for at, (verb, seat, given) in enumerate(steps):
        try:
            if verb == "dh":
                to_deal -= len(given)
                continue
            if not verb:
                continue
            if to_deal:
                raise FileFormatError("not all the hole cards have been dealt")
            if verb == "db":
                if dealt == len(hand.board):
                    _skip_idle_check(hand, dealt)
                dealt += len(given)
                if dealt > len(hand.board):
                    raise FileFormatError(f"those cards are not due: {_state(hand)}")
            elif verb == "sm":
                _skip_idle_check(hand, dealt)
                _check_show(hand, seat, given or ())
            else:
                if hand.player != seat:
                    _skip_idle_check(hand, dealt)
                    check_turn(hand, seat)
                if dealt != len(hand.board):
                    raise FileFormatError("the board must be dealt first")
                if verb == "f":
                    hand.apply("fold")
                elif verb == "cc":
                    hand.apply("call" if hand.to_call else "check")
                elif verb == "cbr":
                    hand.apply(Action("raise", given))
                else:
                    card = cards.discard(seat, hand.holes[seat]) if given[0] is None else given[0]
                    hand.apply(DISCARDS[card])
        except PokerError as error:
            raise StepError(at, str(error).replace(f"seat {seat} ", f"p{seat + 1} ")) from None
    if to_deal:
        raise cut_off(steps, "not all the hole cards have been dealt")
    if hand.player is not None:
        raise cut_off(steps, _state(hand))
    if dealt != len(hand.board):
        raise cut_off(steps, "the board is not all dealt")


def _state(hand: Hand) -> str:
    return "the play is over" if hand.player is None else f"p{hand.player + 1} is to act"


def _check_winners(hand: Hand, steps: list[Step], cards: _Cards, gives_stacks: bool) -> None:
    """Unknown cards lose to shown ones if the record says so, or is whole enough to give stacks."""
    for pot in hand.result.pots if hand.result else ():
        holding = [seat for seat in pot.eligible if seat not in cards.mucked]
        unknown = [seat for seat in holding if not cards.known_at_showdown(seat)]
        if len(holding) < 2 or not unknown:
            continue
        silent = [seat for seat in unknown if not cards.shown.get(seat)]
        if unknown == holding or (silent and not gives_stacks):
            who = (silent or unknown)[0] + 1
            raise cut_off(steps, f"p{who} has neither shown nor mucked, so the winner is unknown")


def _burns(fields: Fields) -> tuple[Card, ...]:
    return exactly("_burns", field(fields, "_burns", str), 0, 3) if "_burns" in fields else ()


def quick_stacks(fields: Fields) -> tuple[int, ...] | None:
    """The stacks that ``replay`` would come to, from the machine in C. Or ``None``: ask that."""
    try:
        stacks = check_stacks(amounts(fields, "starting_stacks"))
        stakes = packed(*read_stakes(fields, len(stacks)))
        if stakes is None:
            return None
        actions = field(fields, "actions", list)
        return core.replay(Machine(stakes, stacks), mask_of(_burns(fields)), actions)
    except (PokerError, TypeError):
        return None


def replay(fields: Fields) -> Played:
    """Plays a record through the engine."""
    stacks = check_stacks(amounts(fields, "starting_stacks"))
    seats = len(stacks)
    rules, forced = read_stakes(fields, seats)
    steps = read_steps(
        fields, seats, _HOLDEM_VERBS if rules.discard in (None, "showdown") else _VERBS
    )
    cards = _Cards(steps, rules, seats)
    burns: list[Card] = []
    cards.sightings.add("burns", burns, 3, _burns(fields), again=False)
    filled, size = cards.sightings.with_stand_ins, cards.size
    holes = [filled(hole, size) for hole in cards.holes]
    deck = lay_out(holes, filled(cards.board, 5), filled(burns, 3))
    known = holes == cards.holes
    doubtful = cards.shown if known and size == cards.kept else range(seats)
    hidden = [
        seat for seat in doubtful if seat not in cards.mucked and not cards.known_at_showdown(seat)
    ]
    hand = Hand._recorded(rules, stacks, deck, forced, tuple(cards.mucked + hidden))
    _play(hand, steps, cards)
    if hidden:
        _check_winners(hand, steps, cards, "finishing_stacks" in fields)
    guessed = any(not cards.known_at_showdown(seat) for seat in cards.threw_unseen)
    return Played(hand, stacks, known and not guessed)
