"""Finished hands of each game, and their review."""

import io

import poker_fast as pf
from poker_fast import caribbean, histories, ofc, pineapple, review

NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"


def text_of(hands, **options):
    options["dealer"] = not {"seat", "spectator"} & set(options)
    return "".join(
        histories.dumps(hand, names=NAMES[: hand.seat_count], label=label, **options)
        for label, hand in enumerate(hands, 1)
    )


def of_text(text, player="Ann", solves="none", **options):
    """Betting is slow to judge, so a test must ask for it."""
    return review.report(io.StringIO(text), player, solves=solves, **options)


def reviewed(*hands, player="Ann", **options):
    return of_text(text_of(hands, **options), player)


def played(hand, actions):
    for action in actions.split(", "):
        hand.apply(action)
    return hand


def stud(cards, action, ante=10, rules=None):
    return played(caribbean.Hand(rules, ante, pf.Deck.stacked(cards)), action)


def poker(holes, board, actions, stacks=None, seed=0, **rules):
    stacks = stacks or [100] * len(holes)
    hand = pineapple.Hand.from_cards(pineapple.Rules(**rules), stacks, holes, board, seed=seed)
    return played(hand, actions)


def open_face(cards, first=(), **setup):
    """After the ``first`` moves, the quick player's."""
    hand, first = ofc.Hand(deck=pf.Deck.stacked(cards), **setup), list(first)
    while hand.player is not None:
        hand.apply(first.pop(0) if first else ofc.quick_action(hand.view(hand.player)))
    return hand


def careless(count, first_seed=0):
    """Hands of Caribbean Stud and Crazy Pineapple in turn, played without a look at the cards."""
    for seed in range(first_seed, first_seed + count):
        if seed % 2:
            yield played(caribbean.Hand(None, 10, pf.Deck(seed)), "bet")
            continue
        hand = played(pineapple.Hand(pineapple.Rules(), [50, 50], pf.Deck(seed)), "call, check")
        for _ in range(2):
            hand.apply(hand.legal_actions()[0])
        yield played(hand, "all-in, call")
