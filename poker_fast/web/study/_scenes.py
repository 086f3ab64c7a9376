"""One seat's view of a hand in any game, as ``static/study/scene.js`` draws it.

A card is its name, or ``None`` if it lies face down.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from poker_fast import caribbean, ofc, pineapple
from poker_fast._support.checks import short_repr
from poker_fast.cards import ALL_NAMES, Card
from poker_fast.caribbean.rules import BET_IN_ANTES
from poker_fast.hands import name_of
from poker_fast.ofc.boards import cards_by_row
from poker_fast.ofc.tables import ROWS
from poker_fast.pineapple.preflop.spot import position_names
from poker_fast.pineapple.streets import STREET_NAMES
from poker_fast.values import evaluate
from poker_fast.web._wire import Json
from poker_fast.web.games.ofc_rows import named_rows
from poker_fast.web.games.words import hand_words

if TYPE_CHECKING:
    from poker_fast.hands import SeatView

_BETTING_WORDS = {
    "fold": "folds",
    "check": "checks",
    "call": "calls {chips}",
    "bet": "bets {total}",
    "raise": "raises to {total}",
    "win": "wins {chips}",
}


@dataclass(frozen=True, kw_only=True)
class _Writer:
    """Writes the names, cards and amounts of one scene."""

    names: Sequence[str] | None
    unknown: frozenset[Card]
    money: Callable[[int], str]

    def name(self, seat: int, otherwise: str) -> str:
        return otherwise if self.names is None else name_of(seat, self.names)

    def cards(self, cards: Iterable[Card]) -> list[str | None]:
        return [None if card in self.unknown else ALL_NAMES[card] for card in cards]

    def held(self, cards: Iterable[Card]) -> list[str | None]:
        """Returns cards from the highest down, with those that are not known last."""
        return self.cards(sorted(cards, key=lambda card: (card in self.unknown, -card)))

    def hand(self, cards: Sequence[Card]) -> str | None:
        is_known = len(cards) >= 5 and self.unknown.isdisjoint(cards)
        return hand_words(evaluate(cards)) if is_known else None

    def payoff(self, chips: int) -> str:
        return ("+" if chips > 0 else "\N{MINUS SIGN}" if chips else "") + self.money(abs(chips))


def _betting(view: pineapple.View, names: Sequence[str], write: _Writer) -> list[Json]:
    events = [event for event in view.history if event.kind in _BETTING_WORDS]
    streets = []
    for street, group in groupby(events, lambda event: event.street):
        steps = []
        for event in group:
            assert event.seat is not None
            amounts = {"chips": write.money(event.chips), "total": write.money(event.total)}
            words = _BETTING_WORDS[event.kind].format(**amounts)
            own = event.seat == view.seat
            steps.append({"who": names[event.seat], "what": words, "kind": event.kind, "own": own})
        streets.append({"name": STREET_NAMES[street].capitalize(), "steps": steps})
    return streets


def _pineapple(view: pineapple.View, write: _Writer) -> Json:
    positions, rules, seats = position_names(len(view.stacks)), view.rules, []
    discarded = {event.seat for event in view.history if event.kind == "discard"}
    for seat, shown in enumerate(view.shown):
        cards = view.cards if seat == view.seat else shown
        face_down = [None] * (rules.hole_cards - (seat in discarded)) if seat in view.live else []
        payoff = view.stacks[seat] - view.starting_stacks[seat]
        seats.append(
            {
                "name": write.name(seat, ""),
                "position": positions[seat],
                "own": seat == view.seat,
                "to_act": seat == view.player,
                "folded": seat not in view.live,
                "stack": "all-in" if view.all_in[seat] else write.money(view.stacks[seat]),
                "bet": write.money(view.bets[seat]) if view.bets[seat] else None,
                "cards": write.held(cards) or face_down,
                "payoff": write.payoff(payoff) if view.result and payoff else None,
            }
        )
    has_one_hand = len(view.cards) == 2 and len(view.boards) == 1
    owes = view.to_call and view.seat == view.player
    blinds = f"{write.money(rules.small_blind)}/{write.money(rules.big_blind)}"
    title = "Crazy Pineapple" if rules.discard else "Hold'em"
    return {
        "game": "pineapple",
        "title": f"{title}{' hi-lo' * rules.high_low}, {rules.betting.name}, blinds {blinds}",
        "seats": seats,
        "boards": [write.cards(board) for board in view.boards],
        "pot": write.money(view.pot) if view.pot else None,
        "to_call": write.money(view.to_call) if owes else None,
        "cards": write.held(view.cards),
        "discards": write.cards([] if view.discarded is None else [view.discarded]),
        "hand": write.hand(view.cards + view.board) if has_one_hand else None,
        "streets": _betting(view, [write.name(*one) for one in enumerate(positions)], write),
    }


def ofc_rows(board: ofc.Board, rules: ofc.Rules, unknown: frozenset[Card] = frozenset()) -> Json:
    """Returns each row's cards, from the highest down, with its hand and royalty if it is known."""
    write = _Writer(names=None, unknown=unknown, money=str)
    named = named_rows(rules, cards_by_row(board)) if unknown.isdisjoint(board.cards) else {}
    return {
        name: {"cards": write.held(row), **named.get(name, {"hand": None, "royalty": 0})}
        for name, row in zip(ROWS, board.rows, strict=True)
    }


def _ofc(view: ofc.View, write: _Writer) -> Json:
    seats, count, rules = [], len(view.boards), view.rules
    known = [write.unknown.isdisjoint(board.cards) for board in view.boards]
    sheet = view.result if all(known) else None
    for seat, board in enumerate(view.boards):
        if view.seat is None:
            name = f"Seat {seat}"
        else:
            place = (seat - view.seat) % count
            name = "You" if not place else "Opponent" if count == 2 else f"Opponent {place}"
        seats.append(
            {
                "name": write.name(seat, name),
                "own": seat == view.seat,
                "to_act": seat == view.player,
                "fantasyland": view.fantasyland[seat],
                "fouled": known[seat] and board.complete and board.fouled,
                "rows": ofc_rows(board, rules, write.unknown),
                "payoff": write.payoff(sheet.chips[seat]) if sheet else None,
            }
        )
    variants = {
        "deuce to seven": rules.middle == "deuce",
        "one joker": rules.jokers == 1,
        "two jokers": rules.jokers == 2,
        "progressive": rules.progressive,
    }
    return {
        "game": "ofc",
        "title": ", ".join(["Pineapple OFC", *filter(variants.get, variants)]),
        "seats": seats,
        "cards": write.held(view.cards),
        "discards": write.cards(view.discards + view.dead),
    }


def _caribbean(view: caribbean.View, write: _Writer) -> Json:
    result = view.result
    stakes = [("Ante", write.money(view.ante))]
    if result is None or result.outcome is not caribbean.Outcome.FOLD:
        stakes.append(("Bet" if result else "To bet", write.money(BET_IN_ANTES * view.ante)))
    if view.progressive:
        stakes.append(("Progressive", "placed"))
    if view.five_plus_one:
        stakes.append(("5+1", write.money(view.five_plus_one)))
    return {
        "game": "caribbean",
        "title": "Caribbean Stud",
        "name": write.name(0, "You" if view.seat == 0 else "Player"),
        "cards": write.held(view.cards) or [None] * 5,
        "hand": write.hand(view.cards),
        "dealer_cards": write.cards(view.dealer_cards) + [None] * (5 - len(view.dealer_cards)),
        "dealer_hand": write.hand(view.dealer_cards),
        "stakes": stakes,
        "outcome": result.outcome.label if result else None,
        "payoff": write.payoff(result.net) if result else None,
    }


def scene_of(
    view: SeatView,
    names: Sequence[str] | None = None,
    *,
    unknown: frozenset[Card] = frozenset(),
    money: Callable[[int], str] = "{:,}".format,
) -> Json:
    """Returns the picture of a view at any moment of a hand, which has only what the view holds.

    ``names`` are the players', by seat. The ``unknown`` cards are drawn face down, and no hand that
    has one is named. ``money`` writes an amount of chips.
    """
    if isinstance(view, caribbean.RoundView):
        seat = view.seat if view.cards else 0
        assert seat is not None
        names, view = None if names is None else [names[seat]], view.alone(seat)
    write = _Writer(names=names, unknown=unknown, money=money)
    if isinstance(view, pineapple.View):
        return _pineapple(view, write)
    if isinstance(view, ofc.View):
        return _ofc(view, write)
    if isinstance(view, caribbean.View):
        return _caribbean(view, write)
    raise TypeError(f"view must be a seat's view of a hand, not {short_repr(view)}")
