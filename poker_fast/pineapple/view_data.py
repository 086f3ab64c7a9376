"""The parts of a view in JSON's types."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from poker_fast.hands import card_names
from poker_fast.pineapple.pots import Pot, Share
from poker_fast.pineapple.showdown import Award, Showdown, ShownHand
from poker_fast.values import describe


def pot_data(pot: Pot | Award) -> dict[str, Any]:
    """Returns a pot's chips, and the seats that can win them."""
    return {"amount": pot.amount, "eligible": list(pot.eligible)}


def _shares_data(shares: Iterable[Share]) -> list[dict[str, Any]]:
    return [{"seat": one.seat, "chips": one.chips, "odd_chip": one.odd_chip} for one in shares]


def _hand_data(hand: ShownHand) -> dict[str, Any]:
    return {
        "seat": hand.seat,
        "cards": card_names(hand.cards),
        "hand": describe(hand.high),
        "best_five": card_names(hand.best_five),
        "low_five": card_names(hand.low_five),
        "run": hand.run,
    }


def _award_data(pot: Award) -> dict[str, Any]:
    shares = {"high": _shares_data(pot.high), "low": _shares_data(pot.low)}
    return {**pot_data(pot), **shares, "rake": pot.rake, "run": pot.run}


def showdown_data(result: Showdown) -> dict[str, Any]:
    """Returns the hands shown and the winners of each pot, each with the number of its run."""
    return {
        "payoffs": list(result.payoffs),
        "rake": result.rake,
        "boards": [card_names(board) for board in result.boards],
        "hands": list(map(_hand_data, result.hands)),
        "pots": list(map(_award_data, result.pots)),
    }
