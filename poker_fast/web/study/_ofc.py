"""The page on which an OFC position is laid out and advised on."""

from __future__ import annotations

from functools import lru_cache

from poker_fast import ofc
from poker_fast.errors import PokerError
from poker_fast.hands import card_names
from poker_fast.ofc.moves import without
from poker_fast.ofc.rules import FANTASYLAND_CARDS, most_cards
from poker_fast.web._wire import Json
from poker_fast.web.study._ofc_layout import VARIANTS, Layout, read_rules
from poker_fast.web.study._requests import request
from poker_fast.web.study._scenes import ofc_rows

_SEED = 0  # so that a position has the same figures whenever it is opened


def placing_of(view: ofc.View, action: ofc.Action) -> Json:
    """Returns the board after a move, with the cards that the move added and discarded."""
    return {
        "rows": ofc_rows(view.board.after(action), view.rules),
        "added": card_names(action.cards) if view.board.cards else [],
        "discards": card_names(without(view.cards, action.cards)),
    }


def _outcome(layout: Layout) -> str:
    if layout.cards:
        raise PokerError("your board is finished, so you can hold no cards")
    boards, rules = layout.boards, layout.rules
    earned = f"has {sum(row.royalty for row in layout.board.shown_rows(rules))} in royalties"
    text = f"Your board is finished, and {'fouls' if ofc.fouled(layout.board, rules) else earned}."
    if len(boards) <= len(layout.opponents) or not all(board.complete for board in boards):
        return f"{text} Finish the other boards to see the score."
    return f"{text} You score {ofc.score_sheet(boards, rules).points[0]:+} in points."


def _notes(layout: Layout, view: ofc.View) -> list[str]:
    rules, notes = layout.rules, []
    if view.must_foul():
        notes.append("This board fouls, however it is played.")
    has_begun = [
        bool(layout.board.cards) or at >= len(layout.opponents) - layout.ahead
        for at, board in enumerate(layout.opponents)
        if isinstance(board, ofc.Board) and not board.cards
    ]
    if any(has_begun):
        notes.append("An opponent's board is empty, so its cards count as still to come.")
    if rules.fantasyland:
        worth = ofc.fantasyland_values(rules)[: most_cards(rules) - FANTASYLAND_CARDS + 1]
        amounts = "/".join(f"{amount:g}" for amount in worth)
        notes.append(f"Points count Fantasyland as {amounts} from each opponent.")
    return notes


@lru_cache(maxsize=16)  # Back returns to positions that were advised on
def _advice(address: tuple[str, ...]) -> Json:
    layout = Layout.read(address)
    if missing := _outcome(layout) if layout.board.complete else layout.missing():
        return {"status": missing, "moves": [], "notes": []}
    view = layout.view()
    moves = [
        {
            **placing_of(view, move.action),
            "action": str(move.action),
            "value": move.ev,
            "error": None if move.exact else move.stderr,
            "foul": move.foul,
            "fantasyland": move.fantasyland,
            "address": layout.after(move.action).address,
        }
        for move in ofc.advise(view, seed=_SEED)
    ]
    return {"status": None, "moves": moves, "notes": _notes(layout, view)}


class Ofc:
    """The position is all in the page's address, so nothing is kept here."""

    @request
    def variant(self, name: str) -> Json:
        """Returns what a variant deals, and the variants to choose among."""
        rules = read_rules(name)
        choices = [(key, words) for key, (words, _) in VARIANTS.items()]
        return {
            "choices": choices if name in VARIANTS else [(name, "The hand's own rules"), *choices],
            "jokers": rules.jokers,
            "most_cards": most_cards(rules),
        }

    @request
    def advise(self, address: list[str]) -> Json:
        """Returns every move, best first, or else a ``status`` that says what is still needed."""
        return _advice(tuple(address))
