"""Small histories, made up for the tests, with stacks worked out by hand."""

from functools import cache

from poker_fast import histories

DEAL = "d dh p1 AsKs, d dh p2 7h7d, d dh p3 ????"
BOARD = "d db Ah7c2d, p1 cc, p2 cc, d db 3s, p1 cc, p2 cc, d db 9h, p1 cc, p2 cc"
# Two see the river for 6 each, and p2's three sevens beat p1's aces.
TO_SHOWDOWN = f"{DEAL}, p3 f, p1 cbr 6, p2 cc, {BOARD}"
WHOLE = f"{TO_SHOWDOWN}, p1 sm AsKs, p2 sm 7h7d"
# The same, but both hold aces with a king, and split the pot.
SPLIT = WHOLE.replace("7h7d", "AdKd")


def phh(script=WHOLE, **changes):
    """A history's text. A field's value is TOML, or a list or number; ``None`` leaves it out."""
    fields = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": script.split(", "),
    } | changes
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def stacks(script=WHOLE, **changes):
    return list(histories.loads(phh(script, **changes)).finishing_stacks)


@cache
def public_hands(shared):
    """Every hand in the shared folder, replayed."""
    results = []
    for path in sorted((shared / "phh").glob("*.phh*")):
        results += histories.replay(path)
    return results


GOOD = phh(finishing_stacks=[94, 106, 100])
