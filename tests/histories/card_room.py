"""Seeded finished hands under every card-room rule, each with the reveal of its shuffle."""

import random

from poker_fast import caribbean, fair, ofc, pineapple
from tests.pineapple.play import SCALE, random_action, random_hand, random_room


def shuffled(rng):
    shuffle = fair.Shuffle(rng.randbytes(32).hex())
    return shuffle.deck(), shuffle.reveal()


def play_out(rng, hand):
    while hand.player is not None:
        if hand.showing:
            hand.apply(rng.choice(["show", "muck"]))
        elif hand.most_runs:
            hand.apply(f"run {max(rng.randint(1, hand.most_runs) for _ in range(3))}")
        else:
            hand.apply(random_action(rng, hand))
    return hand


def pineapple_hand(rng, deck):
    like = random_hand(rng, **random_room(rng))
    bomb_pot = rng.choice([None, None, 5])
    return play_out(rng, pineapple.Hand(like.rules, like.starting_stacks, deck, bomb_pot=bomb_pot))


def posted_hand(rng, deck):
    """At a table where players come back after missing their blinds."""
    rules = pineapple.Rules(discard=rng.choice([None, "flop"]), **random_room(rng))
    table, names = pineapple.Table(rules, entry="post", seed=rng.getrandbits(32)), "ABCDEF"
    for name in names:
        table.join(name, 100)
    away = rng.sample(names, 2)
    for _ in range(rng.randint(2, 6)):
        hand = table.deal()
        while hand.player is not None:
            hand.apply(hand.view(hand.player).default_action())
        for name in away:
            table.sit_out(name)
    for name in away:
        table.sit_in(name, post=True)
    return play_out(rng, table.deal(deck))


def caribbean_round(rng, deck):
    jackpot = caribbean.Progressive(pair="1%", contribution=rng.choice([100, "62.5"]))
    rules = caribbean.Rules(progressive=jackpot, five_plus_one=caribbean.FivePlusOne())
    seats = range(rng.randint(1, 7))
    hand = caribbean.Meter(jackpot, rng.randint(10_000, 99_999)).deal(
        rules,
        [rng.randint(1, 200) for _ in seats],
        deck,
        progressive=[rng.random() < 0.5 for _ in seats],
        five_plus_one=[rng.choice([0, 3]) for _ in seats],
    )
    for _ in seats:
        hand.apply(rng.choice(["bet", "fold"]))
    return hand


def place(rng, hand, seat):
    view = hand.view(seat)
    if len(view.cards) > 5:
        rows = view.cards[:3], view.cards[3:8], view.cards[8:13]
        hand.apply(" / ".join("".join(map(str, row)) for row in rows), seat=seat)
    else:
        hand.apply(rng.choice(list(hand.legal_actions())))


def ofc_hand(rng, deck):
    rake = rng.choice([None, ofc.Rake("4.5"), ofc.Rake(10, cap=7)])
    rules, seats = ofc.Rules(early_fantasyland=rng.random() < 0.7, rake=rake), rng.choice([2, 3])
    hand = ofc.Hand(
        rules,
        stake=10,
        deck=deck,
        stacks=rng.choice([None, [rng.randint(1, 200) for _ in range(seats)]]),
        fantasyland=[rng.choice([0, 14]) for _ in range(seats)],
    )
    while hand.player is not None:
        early = [at for at in range(seats) if rules.early_fantasyland and hand.view(at).cards]
        place(rng, hand, rng.choice([hand.player, *early]))
    return hand


KINDS = {
    "pineapple": (pineapple_hand, 70),
    "posts": (posted_hand, 15),
    "caribbean": (caribbean_round, 20),
    "ofc": (ofc_hand, 25),
}


def dealt(kind, part=1):
    """Hands of a kind and their reveals; with ``part=5``, a fifth as many."""
    rng, (make, count) = random.Random(kind), KINDS[kind]
    for _ in range(count * SCALE // part):
        deck, reveal = shuffled(rng)
        yield make(rng, deck), reveal


def viewers(hand):
    """The options of ``dumps`` for the dealer, a spectator and each seat."""
    return [
        {"dealer": True},
        {"spectator": True},
        *[{"seat": seat} for seat in range(hand.seat_count)],
    ]
