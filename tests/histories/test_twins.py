"""Reading a hand in parts and the replay in C either give up, or agree with their plain twins."""

import random
import tomllib

import pytest

import poker_fast as pf
from poker_fast import histories
from poker_fast.histories import _pineapple
from poker_fast.histories._fields import _parse_in_parts, _parse_whole
from poker_fast.histories._splitting import chunks
from poker_fast.pineapple import Hand, Rules
from tests.histories.samples import GOOD, public_hands
from tests.pineapple.play import SCALE, TIMINGS, call_down, finished_hands, play

SPREAD_OUT = """[7]
variant = "NT"  # no limit
on = true
_rules = {a = 1, b = {c = 'x'}}
a.b = 07:30:00
starting_stacks = [ 1.50, -2 ,3, ]
actions = [
  # Pre-flop's, "deal"
  "d dh p1 AsKs # good", # [x]
  'p1 f',
]

event = "Hold'em"
"""
BITS = [
    *"\n\t\r\0\x7f #'\"\\,[]{}=.-+_e0 9é",
    "'''",
    '"""',
    "true",
    "on = 1\n",
    "\n[_x]\n",
    "\n[7.x]\n",
    "\na.c = 1\n",
    "\non = 1\n",
    "\\u0041",
]


def typed(value):
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    return [typed(item) for item in value] if isinstance(value, list) else repr(value)


@pytest.mark.parametrize("text", [GOOD, SPREAD_OUT], ids=["compact", "spread out"])
def test_a_hand_read_in_parts_is_the_hand_read_whole(text):
    rng, read = random.Random(1), 0
    for _ in range(3000 * SCALE):
        changed = text
        for _ in range(rng.randint(1, 2)):
            at = rng.choice([rng.randrange(len(changed)), changed.rfind("\n")])
            changed = changed[:at] + rng.choice(["", *BITS]) + changed[at + rng.randrange(3) :]
        for chunk in chunks([changed]):
            if fields := _parse_in_parts(chunk, chunk.text):
                assert typed(fields) == typed(_parse_whole(chunk, chunk.text)), changed
                read += 1
    assert read > 300


def test_hands_share_no_parsed_field():
    text = f"_x = {{a = [1]}}\n{GOOD}"
    first = histories.loads(text).fields
    first["_x"]["a"].clear()
    first["starting_stacks"].clear()
    second = histories.loads(text).fields
    assert (second["_x"], second["starting_stacks"]) == ({"a": [1]}, [100, 100, 100])


def agrees(fields):
    """Whether C gave an answer, which must then be the engine's."""
    quick = _pineapple.replay_in_core(fields)
    if quick:
        hand = _pineapple.replay(fields).hand
        assert quick == (hand.stacks, _pineapple.winnings(hand)), fields
    return quick is not None


def altered(rng, actions, seats):
    actions, at = list(actions), rng.randrange(len(actions))
    player = rng.choice([f"p{rng.randint(0, seats + 1)}", actions[at][:2]])
    cards = pf.format_cards(pf.Deck(rng.getrandbits(8)).deal(rng.randint(1, 3)), "")
    moves = ["f", "cc", f"cbr {rng.randint(0, 30)}", "sm", f"sm {cards}", "sm ????"]
    moves += [f"sd {cards}", "sd ??"]
    other = rng.choice(actions)
    choices = [f"{player} {move}" for move in moves]
    choices += [f"d db {cards}", f"d dh {player} {cards}", "", "# x", other]
    choices += [actions[at] + rng.choice([" # é", "#", " ", "0", "\n", "\np1 f"])]
    choices += [actions[at][:-1], actions[at][:-4] + "????", actions[at][:-2] + other[-2:]]
    new = rng.choice(choices)
    actions[at : at + rng.randrange(2)] = rng.choice([[new], [new], []])
    return actions


@pytest.mark.parametrize("timing", TIMINGS)
def test_the_replay_in_c_agrees_with_the_engine(timing):
    rng, changed = random.Random(2), 0
    for hand in finished_hands(100, seed=5, discard=timing):
        fields = tomllib.loads(histories.dumps(hand, **rng.choice([{"dealer": True}, {"seat": 0}])))
        assert agrees(fields)
        if fields["variant"] != "pineapple" and rng.random() < 0.5:
            fields = {name: value for name, value in fields.items() if name[0] != "_"}
        for _ in range(25):
            actions = altered(rng, fields["actions"], len(hand.stacks))
            changed += agrees(fields | {"actions": actions})
    assert changed > 100 * SCALE


def test_the_largest_stacks_do_not_overflow():
    most = 10**18
    hand = Hand(Rules(discard=None), [most - seat for seat in range(1, 15)], pf.Deck(1))
    call_down(play(hand, f"raise {most - 3}"))
    assert agrees(tomllib.loads(histories.dumps(hand, dealer=True)))


def test_c_and_the_engine_agree_on_the_public_hands(shared):
    """C settles every one. The engine, which is slower, plays a tenth of them."""
    results = public_hands(shared)
    assert all(_pineapple.replay_in_core(result.fields) for result in results)
    assert all(agrees(result.fields) for result in results[:: 10 if SCALE == 1 else 1])


def test_rules_that_the_machine_declines_are_replayed_by_the_engine(monkeypatch):
    monkeypatch.setattr(_pineapple, "_packed", lambda fields, seats: None)
    result = histories.loads(GOOD)
    assert _pineapple.replay_in_core(result.fields) is None
    assert result.finishing_stacks == (94, 106, 100)
