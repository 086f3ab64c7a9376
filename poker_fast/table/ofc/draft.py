"""A turn that is being laid out, and can be taken back until it is confirmed."""

from __future__ import annotations

import poker_fast as pf
from poker_fast import ofc
from poker_fast.table.cards import is_joker
from poker_fast.table.ofc.rows import StandIns, stand_ins


class Draft:
    """An unconfirmed turn. ``placed`` maps each card laid so far to its row, where 0 is the top."""

    def __init__(self, view: ofc.View) -> None:
        self.view = view
        self.cards = sorted(view.cards, reverse=True)
        self.due = 2 if len(view.cards) == 3 else min(len(view.cards), 13)
        self.placed: dict[pf.Card, int] = {}
        self.picked: pf.Card | None = self.cards[0]
        self._earlier: list[tuple[dict[pf.Card, int], pf.Card | None]] = []

    @property
    def left(self) -> list[pf.Card]:
        """Returns the cards still in hand. Those left at the end are discarded."""
        return [card for card in self.cards if card not in self.placed]

    @property
    def complete(self) -> bool:
        return len(self.placed) == self.due

    @property
    def action(self) -> ofc.Action:
        return ofc.Action(*[[c for c, at in self.placed.items() if at == row] for row in range(3)])

    @property
    def standing(self) -> StandIns:
        """Returns what the jokers would stand for, once the cards laid finish the board."""
        return stand_ins(self.view.board.after(self.action), self.view.rules)

    @property
    def may_undo(self) -> bool:
        return bool(self._earlier)

    def may_place(self, row: int) -> bool:
        return self.picked is not None and self.view.board.after(self.action).room[row] > 0

    def _become(self, placed: dict[pf.Card, int], near: pf.Card | None = None) -> None:
        """Moves on to this layout, and picks ``near`` or the next card in hand after it."""
        self._earlier.append((self.placed, self.picked))
        self.placed, at = placed, 0 if near is None else self.cards.index(near)
        turned = self.cards[at:] + self.cards[:at]
        self.picked = None if self.complete else next(c for c in turned if c not in placed)

    def place(self, row: int) -> None:
        if self.picked is not None and self.may_place(row):
            self._become({**self.placed, self.picked: row}, self.picked)

    def pick(self, card: pf.Card) -> None:
        """Chooses a card to place. One that was laid comes back to the hand."""
        if card in self.placed:
            self._become({c: row for c, row in self.placed.items() if c != card}, card)
        elif not self.complete:
            self.picked = card

    def step(self, by: int) -> None:
        if self.picked is not None:
            self.picked = self.left[(self.left.index(self.picked) + by) % len(self.left)]

    def lay(self, action: ofc.Action) -> None:
        self._become({card: at for at, row in enumerate(action.rows) for card in row})

    def undo(self) -> None:
        self.placed, self.picked = self._earlier.pop()

    def rearrange(self) -> None:
        """Switches the hand between sorting by rank and by suit. Jokers stay first."""
        by_rank = sorted(self.cards, reverse=True)
        by_suit = sorted(by_rank, key=lambda card: (not is_joker(card), -card.suit))
        self.cards = by_suit if self.cards == by_rank else by_rank

    def must_foul(self) -> bool:
        """Returns whether the cards laid so far make a foul certain, however the rest go."""
        view, laid = self.view, self.action
        if self.due == 13:  # only the cards still in hand can come
            deck = pf.Deck(0, jokers=view.rules.jokers)
            gone = set(deck.deal(len(deck))).difference(self.left)
            return view.board.after(laid).must_foul(gone, view.rules)
        return all(
            view.must_foul(action)
            for action in view.legal_actions()
            if all(card in action.rows[row] for card, row in self.placed.items())
        )
