"""Measures the OFC players heads-up: ``python -m tools.ofc_selfplay --help``.

A player is ``rules``, ``quick``, ``auto``, the adviser with a number of samples, or with jokers
``usual``. All runs are seeded, and every ± is a 95% interval.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import ofc_advise as binding
from poker_fast.cards import ALL_BITS, ALL_CARDS, mask_of
from poker_fast.ofc import adviser_worth
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.rules import most_cards
from tools.ofc_exact import exact_values
from tools.ofc_rule_player import rule_action
from tools.ofc_usual_network import usual_action

SIMPLE = {"rules": rule_action, "quick": ofc.quick_action, "usual": usual_action}
LUCK_SHUFFLES = 12
LAST_STREETS = 16
CLOSE_MARGIN = 1  # points
EXACT_TURNS = (
    "fourth street, first to act",
    "fourth street, on the button",
    "last street, first to act",
    "last street, on the button",
)


def act(player, hand, seed):
    view = hand.view(hand.player)
    if player in SIMPLE:
        return SIMPLE[player](view)
    samples = player if player == "auto" else int(player)
    return ofc.auto_action(view, seed * 64 + len(hand.history), samples=samples)


def undealt(hand):
    """The deck as it was before the seat to act was dealt its cards."""
    dealt = {card for event in hand.history[:-1] for card in event.cards}
    return [card for card in ALL_CARDS[: 52 + hand.rules.jokers] if card not in dealt]


def luck(hand, seed):
    """How much better the three cards in hand rate than others from the same deck would.

    Its mean is zero however good or bad the ratings are, so taking it off a result adds no bias.
    """
    view, deck = hand.view(hand.player), undealt(hand)
    objective, gone = Position(view).objective, mask_of(view.discards)
    boards = [view.board.masks, view.boards[1 - view.seat].masks]

    def rating(cards):
        held = sum(ALL_BITS[card] for card in cards)
        return binding.best_option(objective, binding.pack_position(boards, held, gone, (0, 0)))[1]

    rng, others = random.Random(seed * 64 + len(hand.history)), []
    for _ in range(LUCK_SHUFFLES):
        rng.shuffle(deck)
        others += [rating(deck[at : at + 3]) for at in range(0, len(deck) - 2, 3)]
    return rating(view.cards) - np.mean(others)


def mirrored_pair(players, rules, seed):
    """What the first player wins a hand: points, with Fantasyland's worth, and less the luck."""
    worth = dict(enumerate(ofc.fantasyland_values(rules), 14))
    results = []
    for seat in 0, 1:
        hand, lucky = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers)), 0
        while hand.player is not None:
            if hand.boards[hand.player].cards:  # the mirror cancels the luck of the openings
                lucky += luck(hand, seed) * (1 if hand.player == seat else -1)
            hand.apply(act(players[0 if hand.player == seat else 1], hand, seed))
        points, earned = hand.result.points[seat], hand.result.fantasyland
        total = points + worth.get(earned[seat], 0) - worth.get(earned[1 - seat], 0)
        results.append((points, total, total - lucky))
    return np.mean(results, axis=0)


def own_play(player, rules, seed):
    """A hand's royalties, fouls and Fantasylands a board. Its last street is dealt many times."""
    hand, actions = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers)), []
    while len(hand.boards[1].cards) < 11:
        actions.append(act(player, hand, seed))
        hand.apply(actions[-1])
    dealt = [card for event in hand.history[:-1] if event.kind == "deal" for card in event.cards]
    rest, rng, boards = undealt(hand), random.Random(seed), []
    for _ in range(1 if player in SIMPLE else LAST_STREETS):
        deck = pf.Deck.stacked(dealt + rng.sample(rest, 6), jokers=rules.jokers)
        ending = ofc.Hand(rules, deck=deck)
        for action in actions:
            ending.apply(action)
        while ending.player is not None:
            ending.apply(act(player, ending, seed))
        sheet = ending.result
        boards += zip(sheet.royalties, sheet.fouled, map(bool, sheet.fantasyland), strict=True)
    return np.mean(boards, axis=0)


def fantasyland_hands(player, rules, seed):
    """For each size of Fantasyland, its points and repeats; then what the ordinary board earns.

    That board never sees the other, so it is played once and meets several.
    """
    sizes = range(14, most_cards(rules) + 1)
    hand = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers), fantasyland=(0, 14))
    while hand.player == 0:
        hand.apply(act(player, hand, seed))
    board, rng, found = hand.boards[0], random.Random(seed), []
    rest = [card for card in range(52 + rules.jokers) if card not in hand.view(0).seen]
    for size in sizes:
        sheets = []
        for _ in range(4):
            cards = rng.sample(rest, size)
            view = ofc.View(
                rules=rules, boards=[board, "//"], seat=1, cards=cards, fantasyland=(0, size)
            )
            other = view.board.after(ofc.quick_action(view))
            sheets.append(ofc.score_sheet([board, other], rules, fantasyland=(0, size)))
        points, repeats = np.mean([(s.points[1], s.fantasyland[1] > 0) for s in sheets], axis=0)
        found.append((points, repeats, sheets[0].fantasyland[0] == size))
    return np.transpose(found)


def close_moves(view, seed):
    """The moves that may be best. The first seat's fourth street takes seconds for each one."""
    if len(view.boards[1 - view.seat].cards) > 9:
        return view.legal_actions()
    moves = ofc.advise(view, seed=seed)
    return [move.action for move in moves if move.ev > moves[0].ev - CLOSE_MARGIN]


def loss(view, action, seed):
    actions = list(dict.fromkeys([action, *close_moves(view, seed)]))
    values = exact_values(view, actions) if actions[1:] else {action: 0}
    return max(values.values()) - values[action]


def losses(player, rules, seed):
    """What the player's move gives up to the best, at each of the last four turns of a hand.

    The quick player brings the hand that far.
    """
    hand, found = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers)), []
    while hand.player is not None:
        exact = len(hand.boards[1].cards) >= 9
        action = act(player if exact else "quick", hand, seed)
        if exact:
            found.append(loss(hand.view(hand.player), action, seed))
        hand.apply(action)
    return found


def interval(values, form):
    error = 1.96 * np.std(values, ddof=1) / len(values) ** 0.5
    return f"{np.mean(values):{form}} ± {error:{form.lstrip('+')}}"


def report_duel(results, rules):
    names = "points alone", "with Fantasyland's worth", "the same, less the luck of the cards"
    for name, column in zip(names, results.T, strict=True):
        print(f"{name}: {interval(column, '+.3f')} a hand")


def report_play(results, rules):
    royalties, fouls, fantasylands = results.T
    ratio = royalties.mean() / (1 - fouls.mean())
    live = ratio + (royalties - ratio * (1 - fouls)) / (1 - fouls.mean())  # the delta method
    print(f"royalties: {interval(royalties, '.2f')} a hand, {interval(live, '.2f')} a live hand")
    print(f"fouls: {interval(fouls, '.1%')}; Fantasyland: {interval(fantasylands, '.1%')}")


def report_worth(results, rules):
    def record(hands):
        return adviser_worth.SelfPlay(*map(tuple, hands.mean(axis=0).round(3).tolist()))

    print(record(results))
    batches = [
        adviser_worth.worth_from(record(part), rules) for part in np.array_split(results, 40)
    ]
    print("worth:", ", ".join(interval(size, ".2f") for size in np.transpose(batches)))


def report_losses(results, rules):
    for turn, lost in zip(EXACT_TURNS, results.T, strict=True):
        best = f"a best move in {np.mean(lost < 1e-4):.1%}; worst {lost.max():.2f}"
        print(f"{turn}: {interval(lost, '.4f')} a decision; {best}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "job",
        choices=["duel", "play", "worth", "exact"],
        help="the first player against the second; its self-play; Fantasyland's worth against it; "
        "what it loses to exact play",
    )
    parser.add_argument("players", nargs="+")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--progressive", action="store_true")
    parser.add_argument("--middle", choices=["high", "deuce"], default="high")
    parser.add_argument("--jokers", type=int, choices=[0, 1, 2], default=0)
    parser.add_argument("--workers", type=int, default=1)
    given = parser.parse_args()
    if len(given.players) != (2 if given.job == "duel" else 1):
        parser.error("a duel takes two players, and the other jobs one")
    work, report = {
        "duel": (partial(mirrored_pair, given.players), report_duel),
        "play": (partial(own_play, given.players[0]), report_play),
        "worth": (partial(fantasyland_hands, given.players[0]), report_worth),
        "exact": (partial(losses, given.players[0]), report_losses),
    }[given.job]
    rules = ofc.Rules(progressive=given.progressive, middle=given.middle, jokers=given.jokers)
    seeds = range(given.first_seed, given.first_seed + given.deals)
    with ProcessPoolExecutor(given.workers) as pool:
        report(np.array(list(pool.map(partial(work, rules), seeds, chunksize=20))), rules)


if __name__ == "__main__":
    main()
