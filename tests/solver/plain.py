"""The slow and obvious twin of a walk: every holding against every other, on every real board.

It takes from a solution only the names of the actions and their chances.
"""

from fractions import Fraction
from functools import cache

import numpy as np

import poker_fast as pf
from poker_fast.odds import parse_range


def holdings(spot, seat, game):
    """Each as its name, its hand's name, its kept cards, all its cards, and its hand's weight."""
    board, found = set(pf.parse_cards(spot.board)), []
    for hand, weight in parse_range(spot.ranges[seat], game).items():
        whole = pf.format_cards(hand, "")
        for dead in [] if board & set(hand) else hand if len(hand) == 3 else [None]:
            kept = [card for card in hand if card != dead]
            name = pf.format_cards(kept, "") + ("" if dead is None else f"/{dead}")
            found.append((name, whole, kept, set(hand), weight))
    return found


class Plain:
    def __init__(self, solution):
        self.solution, self.spot = solution, solution.spot
        self.three = self.spot.rules.discard is not None
        self.seats = [
            holdings(self.spot, s, "pineapple" if self.three else "holdem") for s in (0, 1)
        ]
        self.apart = np.array([[not a[3] & b[3] for b in self.seats[1]] for a in self.seats[0]])
        self.hands = [np.array([[a[1] == b[1] for b in seat] for a in seat]) for seat in self.seats]
        self.root = frozenset(pf.parse_cards(self.spot.board))
        self.node, self.shapes = cache(solution.node), {}
        self.results, self.chances = cache(self.results), cache(self.chances)

    def cards_after(self, board):
        """The cards that may come, and how many of them neither seat holds."""
        cards = [pf.Card(card) for card in range(52) if card not in board]
        return cards, len(cards) - (6 if self.three else 4)

    def can_meet(self, board):
        live = [np.array([not one[3] & board for one in seat]) for seat in self.seats]
        return self.apart & np.outer(*live)

    def results(self, board):
        """For each two holdings, the chances that the first seat ties and that it wins."""
        if len(board) < 5:
            cards, unseen = self.cards_after(board)
            return sum(self.results(board | {card}) for card in cards) / unseen
        values = [
            np.array([0 if one[3] & board else pf.evaluate([*one[2], *board]) for one in seat])
            for seat in self.seats
        ]
        lead = np.subtract.outer(*values)
        return self.can_meet(board) & np.array([lead == 0, lead > 0])

    def shape(self, steps):
        """The betting is the same whatever cards come."""
        key = tuple("card" if isinstance(step, pf.Card) else step for step in steps)
        return self.shapes.get(key) or self.shapes.setdefault(key, self.node(steps))

    def is_settled(self, steps, board):
        """Whether nobody has another choice to make."""
        node = self.shape(steps)
        if node.player is not None:
            return list(node.frequencies) == ["check"] and self.is_settled((*steps, "check"), board)
        if len(board) == 5 or steps[-1] == "fold":
            return True
        card = next(pf.Card(card) for card in range(52) if card not in board)
        return self.is_settled((*steps, card), board | {card})

    def payout(self, steps, board):
        node, rake = self.shape(steps), self.spot.rules.rake
        pot = node.pot
        if rake is not None:
            pot -= min(int(pot * Fraction(rake.percent) / 100), rake.cap or pot)
        can_meet = self.can_meet(board)
        if steps[-1:] == ("fold",):
            first = can_meet * (pot if self.shape(steps[:-1]).player else 0)
        else:
            tie, win = self.results(board)
            first = tie * (pot - pot // 2) + win * pot
        spent = [self.spot.stack - chips for chips in node.stacks]
        return [first - can_meet * spent[0], (can_meet * (pot - spent[1]) - first).T]

    def chances(self, steps, action):
        node = self.node(steps)
        found = []
        for name, whole, *_ in self.seats[node.player]:
            mix = node.strategy.get(name) or node.strategy.get(whole, {})
            found.append(mix.get(f"discard {name[-2:]}" if action == "discard" else action, 0))
        return np.array(found)

    def values(self, seat, best, steps=(), board=None, reach=None):
        """Of each holding of the seat, summed over the other's range."""
        if reach is None:
            board, reach = self.root, np.array([one[4] for one in self.seats[1 - seat]])
            reach = reach / 3 if self.three else reach
        node = self.shape(steps)

        def after(step, reach=reach, board=board):
            return self.values(seat, best, (*steps, step), board, reach)

        if self.is_settled(steps, board):
            return self.payout(steps, board)[seat] @ reach
        if node.player is None:
            cards, unseen = self.cards_after(board)
            return sum(after(card, board=board | {card}) for card in cards) / unseen
        actions = list(node.frequencies)
        if actions == ["check"]:
            return after("check")
        if actions == ["discard"] and node.player != seat:
            return after("discard", self.hands[1 - seat] @ reach * self.chances(steps, "discard"))
        if actions == ["discard"]:
            values = after("discard")
            if best:
                return np.where(self.hands[seat], values, -np.inf).max(axis=1)
            return self.hands[seat] @ (values * self.chances(steps, "discard"))
        if node.player != seat:
            return sum(after(action, reach * self.chances(steps, action)) for action in actions)
        if best:
            return np.max([after(action) for action in actions], axis=0)
        return sum(self.chances(steps, action) * after(action) for action in actions)

    def result(self, seat, best):
        weights = [np.array([one[4] for one in either]) for either in self.seats]
        deals = weights[0] @ self.apart @ weights[1] / (3 if self.three else 1)
        return weights[seat] @ self.values(seat, best) / deals

    def measure(self):
        """The two seats' results, and the exploitability."""
        ev = [self.result(seat, best=False) for seat in (0, 1)]
        gains = sum(self.result(seat, best=True) for seat in (0, 1)) - sum(ev)
        return ev, gains / 2 / self.spot.pot
