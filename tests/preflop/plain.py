"""A plain model of a game before the flop: sampled deals, each line paid by a real ``Hand``."""

from itertools import combinations

import numpy as np

import poker_fast as pf
from poker_fast import pineapple
from poker_fast._binding.discard import policy_discard
from poker_fast.pineapple.preflop.classes import classes


def worth(spot, stacks):
    """By seat, the chips, or the prize value. Of two who go out, the larger stack ranks higher."""
    if spot.prizes is None:
        return np.array(stacks, float)
    values = np.array(pf.icm(stacks, spot.prizes))
    prizes = [*spot.prizes, *[0] * len(stacks)]
    order = sorted(range(len(stacks)), key=lambda seat: (not stacks[seat], -spot.stacks[seat]))
    for seat in np.flatnonzero(np.array(stacks) == 0):
        level = [at for at in order if not stacks[at] and spot.stacks[at] == spot.stacks[seat]]
        values[seat] = np.mean([prizes[order.index(at)] for at in level])
    return values


def finish(spot, holes, board, steps):
    """Plays the steps, then checks down with the policy's discards. Returns each seat's result."""
    hand = pineapple.Hand.from_cards(spot.rules, spot.stacks, holes, board)
    for step in steps:
        hand.apply(step)
    while hand.player is not None:
        hand.apply(hand.view(hand.player).default_action())
    return worth(spot, hand.view(0).stacks) - worth(spot, spot.stacks)


class Sample:
    """Deals, and a solution's values on them. Deals with one order of hands are paid alike."""

    def __init__(self, solution, deals, seed=1):
        self.solution, self.spot = solution, solution.spot
        seats, size = len(self.spot.stacks), self.spot.rules.hole_cards
        cards = pf.deal_many(deals, seats * size + 5, seed=seed)
        self.holes, self.boards = cards[:, 5:].reshape(deals, seats, size), cards[:, :5]
        self.classes = classes(size).table[tuple(self.holes.transpose(2, 1, 0))]
        values = np.array([self._values(self.holes[:, seat]) for seat in range(seats)])
        order = sum((values[seat] > values).sum(axis=0) * seats**seat for seat in range(seats))
        _, self.examples, self.outcomes = np.unique(order, return_index=True, return_inverse=True)
        self.results = {}
        self._gather([])

    def _values(self, holes):
        if holes.shape[1] == 3:
            flops = self.boards[:, : 0 if self.spot.rules.discard == "preflop" else 3]
            thrown = np.array(list(map(policy_discard, holes.tolist(), flops.tolist())))
            holes = holes[holes != thrown[:, None]].reshape(-1, 2)
        return pf.evaluate_many(np.hstack([holes, self.boards]))

    def _gather(self, steps):
        """Fills in ``results``: by line and seat, each deal's result if all follow the solution."""
        here = self.solution.public_state(steps)
        if not here.moves:
            deals = [(self.holes[at].tolist(), self.boards[at].tolist()) for at in self.examples]
            found = np.array([finish(self.spot, *deal, steps) for deal in deals]).T[
                :, self.outcomes
            ]
        else:
            chances = here.decision.strategy[:, self.classes[here.betting_node.seat]]
            after = [self._gather([*steps, name]) for name in here.moves]
            found = sum(chance * results for chance, results in zip(chances, after, strict=True))
        self.results[here.line] = found
        return found

    def others_reach(self, line, seat):
        """By deal, the chance that the other seats play the line."""
        reach = self.solution.public_state(line).reach()
        return np.prod(
            [own[self.classes[at]] for at, own in enumerate(reach) if at != seat], axis=0
        )

    def best_response(self, seat, fitted, line=""):
        """By deal, the seat's result from a line on, choosing what is best on ``fitted``."""
        here = self.solution.public_state(line)
        if not here.moves:
            return self.results[here.line][seat]
        after = np.array([self.best_response(seat, fitted, here.then(m).line) for m in here.moves])
        held = self.classes[here.betting_node.seat]
        if here.betting_node.seat != seat:
            return (here.decision.strategy[:, held] * after).sum(axis=0)
        weights, width = self.others_reach(line, seat) * fitted, len(self.solution.classes)
        sums = [np.bincount(held, weights * results, width) for results in after]
        return after[np.argmax(sums, axis=0)[held], np.arange(len(held))]

    def exploitability(self):
        """What responses gain on fresh deals, and on those that they were fitted to."""
        half, low, high = np.arange(len(self.boards)) % 2, [], []
        for seat, played in enumerate(self.results[""]):
            crossed = np.where(half, *(self.best_response(seat, part) for part in (1 - half, half)))
            low.append((crossed - played).mean())
            high.append((self.best_response(seat, 1) - played).mean())
        unit = self.spot.big_blind if self.spot.prizes is None else sum(self.spot.prizes) / 100
        return np.mean(low) / unit, np.mean(high) / unit


def play_out(solution, hands, seed=1):
    """By hand and seat, the results of real hands in which every seat follows the solution."""
    spot, rng, results = solution.spot, np.random.default_rng(seed), []
    for number in range(hands):
        hand = pineapple.Hand(spot.rules, spot.stacks, pf.Deck(seed * hands + number))
        line, dealt = [], 0
        while hand.player is not None:
            view = hand.view(hand.player)
            if view.discarding:
                hand.apply(view.default_action())
                continue
            line, dealt = [*line, *view.board[dealt:]], len(view.board)
            chances = solution.strategy(line, view.cards)
            line.append(
                list(chances)[np.searchsorted(np.cumsum([*chances.values()])[:-1], rng.random())]
            )
            hand.apply(line[-1])
        results.append(worth(spot, hand.view(0).stacks) - worth(spot, spot.stacks))
    return np.array(results)


def pairs_beside(board):
    """Each two cards that are not on the board, highest first."""
    return list(combinations([card for card in range(51, -1, -1) if card not in board], 2))
