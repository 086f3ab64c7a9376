"""Caribbean Stud: the exact cost of a wrong bet or fold. Side bets pay the same either way."""

from __future__ import annotations

from poker_fast._games import CARIBBEAN
from poker_fast.cards import Card, format_cards
from poker_fast.caribbean import Hand, Round, advise
from poker_fast.review._findings import Findings, Slip

CHUNK_HANDS = 200


def examine(hand: Hand | Round, seat: int, unknown: frozenset[Card]) -> Findings:
    """A record shows every hand, so nothing is ``unknown``. The house decides nothing."""
    if seat == hand.seat_count - 1:
        return Findings(game=CARIBBEAN.title)
    view = hand.view(seat)
    advice = advise(view.cards, view.upcard, view.rules, view.ante)
    played = [event.kind for event in view.history if event.kind in ("bet", "fold")][seat]
    slip = Slip(
        situation=f"{format_cards(sorted(view.cards, reverse=True))} against {view.upcard}",
        played=played,
        better=str(advice.action),
        cost=float(abs(advice.bet_ev - advice.fold_ev) * view.ante),
    )
    slips = () if played == advice.action else (slip,)
    return Findings(game=CARIBBEAN.title, decisions=1, slips=slips)
