"""Our rake against the site's, on the public hands.

The files do not state their terms. PokerStars' rake page gives the method: a percentage of the pot
rounded half to even, a cap by the number dealt in, and nothing before the flop. The no-limit
figures are its schedule of 2012 to 2014 as recalled, with no copy of those years to check against;
the hands themselves reach only the caps of 0.50, 1.50 and 3. The two rows marked so are inferred
from one hand each, and show only that a round percentage fits it.
"""

from dataclasses import replace

from poker_fast import histories, pineapple
from poker_fast.pineapple import Rake

# By variant and big blind. Amounts are cents.
TERMS = {
    ("NT", 10): Rake(percent="4.5", cap={2: 50, 3: 100, 5: 150}),
    ("NT", 25): Rake(percent="4.5", cap={2: 50, 3: 100, 5: 200}),
    ("NT", 50): Rake(percent="4.5", cap={2: 50, 3: 150, 5: 250}),
    ("NT", 100): Rake(percent="4.5", cap={2: 50, 3: 150, 5: 280}),
    ("NT", 200): Rake(percent="6.5"),  # inferred: a table in euros
    ("NT", 1000): Rake(percent="4.5", cap={2: 50, 3: 150, 5: 300}),
    ("FT", 100): Rake(percent=4),  # inferred
}
# The hands that disagree, as our rake and the site's: we round each pot down.
A_CENT_APART = {
    "109681313810": (5, 6),  # 4.5% of 127 is 5.715
    "83504515230": (2, 3),  # 4.5% of 60 is 2.7
    "85998509763": (88, 89),  # 4.5% of 1,984 is 89.28, but we round its main and side pot apart
}


def our_rake(result):
    """The same cards and moves at a table of ours that rakes."""
    free = result._played.hand
    rake = TERMS[result.fields["variant"], free.rules.big_blind]
    rules = replace(free.rules, rake=rake)
    hand = pineapple.Hand.from_cards(
        rules, free.starting_stacks, free.holes, free.board, forced=free.forced
    )
    for event in free.history:
        if event.kind in ("bet", "raise"):
            hand.apply(pineapple.Action("raise", event.total))
        elif event.kind in ("fold", "check", "call"):
            hand.apply(event.kind)
    assert sum(hand.payoffs()) + hand.rake == 0
    return hand.rake


def test_our_rake_is_the_sites_up_to_its_rounding(shared):
    rakes = {}
    for path in (shared / "stars").glob("*.txt"):
        for result in histories.replay(path):
            if result.status == "raked":
                assert result.decimals == 2
                rakes[result.label] = our_rake(result), int(result.fields["_rake"] * 100)
    assert len(rakes) == 15
    disagree = {hand: (ours, site) for hand, (ours, site) in rakes.items() if ours != site}
    assert disagree == A_CENT_APART
