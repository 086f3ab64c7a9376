"""The betting of hold'em and Crazy Pineapple, priced by a chart or a solve, and its leaks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import TypeAlias

from poker_fast.cards import Card, format_cards
from poker_fast.hands import cards_seen, seat_to_act
from poker_fast.histories.amounts import GRAINS, from_grains
from poker_fast.pineapple import Action, Hand, View
from poker_fast.pineapple.preflop.spot import position_names
from poker_fast.pineapple.pricing import method_for, price
from poker_fast.pineapple.streets import PREFLOP, RIVER, STREET_NAMES
from poker_fast.review._decisions import decisions
from poker_fast.review._findings import Findings, Unsolved, mistakes_among
from poker_fast.review.verdicts import Verdict

# By the kind of action played, and then that of the better one. None stands for any other.
_Leaks: TypeAlias = dict[str, dict[str | None, str]]

_LEAKS_UNRAISED: _Leaks = {
    "fold": {None: "opening too tight"},
    "check": {None: "not raising limpers"},
    "call": {None: "limping"},
    "raise": {"raise": "sizing raises badly before the flop", None: "opening too loose"},
}
_LEAKS_RAISED: _Leaks = {
    "fold": {None: "folding too much to {faced}s"},
    "call": {"raise": "{next}ting too little", None: "calling {faced}s too loose"},
    "raise": {"raise": "sizing raises badly before the flop", None: "{next}ting too loose"},
}
_LEAKS_AFTER_THE_FLOP: _Leaks = {
    "fold": {None: "folding too much on the {street}"},
    "check": {None: "missing bets on the {street}"},
    "call": {"raise": "missing raises on the {street}", None: "calling too much on the {street}"},
    "raise": {
        "raise": "sizing bets badly on the {street}",
        "check": "betting too much on the {street}",
        None: "raising too much on the {street}",
    },
}
_RAISES = "raise", "three-bet", "four-bet", "five-bet"


def _leak(view: View, played: Action, better: Action) -> str:
    raises = sum(event.kind in ("bet", "raise") for event in view.history)
    if view.street != PREFLOP:
        names = _LEAKS_AFTER_THE_FLOP[played.kind]
    else:
        names = (_LEAKS_RAISED if raises else _LEAKS_UNRAISED)[played.kind]
    level = min(raises, len(_RAISES) - 1)
    name = names.get(better.kind, names[None])
    return name.format(
        street=STREET_NAMES[view.street], faced=_RAISES[level - 1], next=_RAISES[level]
    )


def _money(chips: int, chip: int) -> str:
    return f"{Decimal(from_grains(chips * chip)):f}"


def _situation(view: View, chip: int) -> str:
    cards = format_cards(sorted(view.cards, reverse=True))
    position = position_names(len(view.stacks))[seat_to_act(view)]
    where = f"on {format_cards(view.board)}" if view.board else f"before the flop ({position})"
    facing = f" and {_money(view.to_call, chip)} to call" if view.to_call else ""
    return f"{cards} {where} with a pot of {_money(view.pot, chip)}{facing}"


def judge_bet(view: View, action: Action, chip: int = GRAINS) -> Verdict | None:
    """Returns the verdict on a fold, a check, a call or a raise, if it can be priced.

    Its text gives amounts in the record's unit, where one chip is worth ``chip`` grains.
    """
    if (found := price(view, action)) is None:
        return None

    def text(one: Action) -> str:
        return f"raise {_money(one.amount, chip)}" if one.kind == "raise" else str(one)

    played, values, cost = found.played, found.values, found.cost
    better = found.best if cost else played
    # The best action may be a rare bluff, and then the usual one says more of what went wrong.
    usual = max(found.chances, key=found.chances.__getitem__)
    lesson = usual if values[usual] - values[played] > found.error else better
    return Verdict(
        situation=_situation(view, chip),
        played=text(played),
        better=text(better),
        cost=cost,
        error=found.error,
        leak=_leak(view, played, lesson),
        values={text(one): value for one, value in values.items()},
    )


def _priceable(
    hand: Hand, seat: int, unknown: frozenset[Card]
) -> Iterator[tuple[str, int, View, Action]]:
    """Yields the seat's decisions that have a method and no unknown card, each after its method."""
    for move, view, action in decisions(hand, seat):
        if (method := method_for(view)) and (not unknown or unknown.isdisjoint(cards_seen(view))):
            yield method, move, view, action


def _with_verdicts(findings: Findings, verdicts: dict[int, Verdict | None]) -> Findings:
    judged = sum(verdict is not None for verdict in verdicts.values())
    return replace(
        findings,
        decisions=findings.decisions + judged,
        betting_not_judged=findings.betting_not_judged - judged,
        mistakes=findings.mistakes + mistakes_among(verdicts),
    )


def with_charts(
    findings: Findings, hand: Hand, seat: int, unknown: frozenset[Card], chip: int
) -> Findings:
    """Returns the findings with the charted decisions judged, and a note of those to solve."""
    verdicts, to_solve = {}, []
    for method, move, view, action in _priceable(hand, seat, unknown):
        if method == "chart":
            verdicts[move] = judge_bet(view, action, chip)
        else:
            to_solve.append(view)
    if to_solve:
        last = to_solve[-1]
        unsolved = Unsolved(len(to_solve), last.pot / last.rules.big_blind, last.street == RIVER)
        findings = replace(findings, unsolved=unsolved)
    return _with_verdicts(findings, verdicts)


def with_solves(
    findings: Findings, hand: Hand, seat: int, unknown: frozenset[Card], chip: int
) -> Findings:
    """Returns the findings with the decisions that were ``unsolved`` judged."""
    verdicts = {
        move: judge_bet(view, action, chip)
        for method, move, view, action in _priceable(hand, seat, unknown)
        if method != "chart"
    }
    return _with_verdicts(replace(findings, unsolved=None), verdicts)
