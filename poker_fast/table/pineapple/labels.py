"""The labels on the Crazy Pineapple felt. A list holds alternative wordings, the best first."""

from __future__ import annotations

from collections.abc import Sequence

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.table.canvas import FAINT, NOTICE, TEXT, Ink, net_ink
from poker_fast.table.words import brief, net_texts, short

_DONE = {"check": "checks", "discard": "discarded", "show": "shows"}
_PUT_IN = {"blind": "posts", "call": "calls", "bet": "bets", "raise": "raises to"}
_CLIPPED = {pf.Category.FULL_HOUSE: "f. house", pf.Category.STRAIGHT_FLUSH: "s. flush"}


def mucked(view: pineapple.View, seat: int) -> bool:
    return any(event.kind == "muck" and event.seat == seat for event in view.history)


def _winning_seats(result: pineapple.Showdown) -> list[int]:
    return list(dict.fromkeys(share.seat for pot in result.pots for share in pot.high + pot.low))


def _names_of(category: pf.Category) -> list[str]:
    return [brief(category), _CLIPPED.get(category, brief(category))]


def _outcome(view: pineapple.View, result: pineapple.Showdown, seat: int) -> tuple[list[str], Ink]:
    net = result.payoffs[seat]
    shown = [hand.high.category for hand in result.hands if hand.seat == seat]
    # A hand that was run twice has two values, which stand beside the boards.
    words = ["mucked"] if mucked(view, seat) else _names_of(shown[0]) if len(shown) == 1 else []
    amounts = net_texts(net) if net or len(shown) > 1 else [""]
    texts = [f"{amount} {word}".strip() for word in words for amount in amounts] + amounts
    if seat not in _winning_seats(result):
        return texts, FAINT
    return [form for text in texts for form in (f" {text or 0} ", text)], net_ink(max(net, 0))


def note(view: pineapple.View, seat: int) -> tuple[list[str], Ink]:
    """Returns the note that goes under a player's name."""
    if view.result:
        return _outcome(view, view.result, seat)
    if seat not in view.live:
        return ["folded"], FAINT
    if mucked(view, seat):
        return ["mucked"], FAINT
    bet = view.bets[seat]
    if view.all_in[seat]:
        return [f"ALL IN {short(bet)}", "ALL IN"] if bet else ["ALL IN"], NOTICE
    kinds = [e.kind for e in view.history if e.seat == seat and e.street == view.street]
    if bet:
        verb = next(_PUT_IN[kind] for kind in reversed(kinds) if kind in _PUT_IN)
        return [f"{words} {short(bet)}" for words in (verb, verb.split()[-1], "")], NOTICE
    return [_DONE.get(kinds[-1], "") if kinds else ""], TEXT


def winners(run: pineapple.Showdown, names: Sequence[str]) -> list[str]:
    """Names the players who won anything on one board."""
    seats = _winning_seats(run)
    if len(seats) > 1:
        return [", ".join(names[seat] for seat in seats), f"{len(seats)} winners"]
    category = next(hand.high.category for hand in run.hands if hand.seat in seats)
    return [*[f"{names[seats[0]]}: {words}" for words in _names_of(category)], names[seats[0]]]


def pots(view: pineapple.View) -> list[str]:
    result = view.result
    if result:
        by_pot = zip(*[run.pots for run in result.runs], strict=True)
        amounts = [sum(part.amount for part in parts) for parts in by_pot]
    else:
        amounts = [pot.amount for pot in view.pots]
    total = f"Pot {sum(amounts) if result else view.pot:,}"
    rake = f", rake {result.rake:,}" if result and result.rake else ""
    if len(amounts) < 2:
        return [total + rake]
    each = f"main {short(amounts[0])}, side {', '.join(map(short, amounts[1:]))}"
    return [f"{total}{rake}: {each}", f"{total} in {len(amounts)} pots{rake}", total + rake]


def holding(view: pineapple.View) -> str:
    """Describes the player's best hand so far, which uses at most two hole cards."""
    if not view.board or view.seat not in view.live or len(view.boards) > 1:
        return ""
    cards = view.cards
    pairs = [cards[:at] + cards[at + 1 :] for at in range(3)] if len(cards) == 3 else [cards]
    words = pf.describe(max(pf.evaluate(pair + view.board) for pair in pairs))
    return ", ".join(part for part in words.split(", ")[:2] if "kicker" not in part)
