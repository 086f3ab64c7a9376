"""The quick TOML reader and the replay in C either give up, or agree with their plain twins."""

import random
import tomllib
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import histories
from poker_fast.histories import _pineapple
from poker_fast.histories._holdem import quick_stacks
from poker_fast.histories._quick_toml import parse_quickly
from poker_fast.pineapple import FixedLimit, Hand, NoLimit, Rules
from tests.histories.samples import GOOD
from tests.pineapple.play import SCALE, call_down, finished_hands, play

SPREAD_OUT = """[7]
variant = "NT"  # no limit
on = true

stacks = [ 1.50, -2 ,3, ]
actions = [
  # Pre-flop's, "deal"
  "d dh p1 AsKs # good", # [x]
  'p1 f',
]
event = "Hold'em"
_rules = {a = 1, b = {c = 'x'}}
a.b = 07:30:00
"""
BITS = [
    *"\n\t\r\0\x7f #'\"\\,[]{}=.-+_e0 9é",
    "'''",
    '"""',
    "true",
    "on = 1\n",
    "\n[x]\n",
    "\\u0041",
]


def typed(value):
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    return [typed(item) for item in value] if isinstance(value, list) else repr(value)


@pytest.mark.parametrize("text", [GOOD, SPREAD_OUT], ids=["compact", "spread out"])
def test_quick_toml_agrees_with_tomllib(text):
    assert parse_quickly(text)
    rng, read = random.Random(1), 0
    for _ in range(3000 * SCALE):
        changed = text
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(changed))
            changed = changed[:at] + rng.choice(["", *BITS]) + changed[at + rng.randrange(3) :]
        quick = parse_quickly(changed)
        if quick is not None:
            assert typed(quick) == typed(tomllib.loads(changed, parse_float=Decimal)), changed
            read += 1
    assert read > 300


def test_hands_share_no_parsed_field():
    parse_quickly(SPREAD_OUT)["7"]["_rules"]["b"].clear()
    assert parse_quickly(SPREAD_OUT)["7"]["_rules"]["b"] == {"c": "x"}


def agrees(fields):
    """Whether C gave an answer, which must then be the engine's."""
    quick = quick_stacks(fields)
    assert quick is None or quick == _pineapple.replay(fields).hand.stacks, fields
    return quick is not None


def altered(rng, actions, seats):
    actions, at = list(actions), rng.randrange(len(actions))
    player = rng.choice([f"p{rng.randint(0, seats + 1)}", actions[at][:2]])
    cards = pf.format_cards(pf.Deck(rng.getrandbits(8)).deal(rng.randint(1, 3)), "")
    new = rng.choice(
        [
            *(f"{player} {verb}" for verb in ("f", "cc", "sm", f"sm {cards}", "sm ????")),
            *(f"{player} cbr {rng.randint(0, 30)}", f"d db {cards}", f"d dh {player} {cards}"),
            *(actions[at] + rng.choice([" # é", "#", " ", "0", "\n", "\np1 f"]), "", "# x"),
            *(rng.choice(actions), actions[at][:-1], actions[at][:-4] + "????"),
        ]
    )
    actions[at : at + rng.randrange(2)] = rng.choice([[new], [new], []])
    return actions


@pytest.mark.parametrize("betting", [NoLimit(), NoLimit(min_bet=2), FixedLimit(4, 8, cap=3)])
def test_the_replay_in_c_agrees_with_the_engine(betting):
    rng, whole, changed = random.Random(2), 0, 0
    for hand in finished_hands(150, seed=5, betting=betting, discard=None, high_low=False):
        fields = tomllib.loads(histories.dumps(hand, seat=rng.choice([None, 0])))
        whole += agrees(fields)
        if rng.random() < 0.5:
            fields = {name: value for name, value in fields.items() if name[0] != "_"}
        for _ in range(25):
            actions = altered(rng, fields["actions"], len(hand.stacks))
            changed += agrees(fields | {"actions": actions})
    assert whole > 40 * SCALE
    assert changed > 100 * SCALE


def test_the_largest_stacks_do_not_overflow():
    most = 10**18
    hand = Hand(Rules(discard=None), [most - seat for seat in range(1, 15)], pf.Deck(1))
    call_down(play(hand, f"raise {most - 3}"))
    assert agrees(tomllib.loads(histories.dumps(hand)))


def test_c_and_the_engine_agree_on_the_public_hands(shared):
    for path in (shared / "phh").glob("*.phh*"):
        assert all(agrees(result.fields) for result in histories.replay(path))
