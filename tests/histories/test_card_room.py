"""Hands under the card-room rules, written and replayed."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories, ofc, pineapple
from tests.histories.card_room import KINDS, dealt, viewers
from tests.pineapple.play import call_down, play

STORED = Path(__file__).parents[1] / "stored"


def features(hand):
    found = {event.kind for event in hand.history} | {f"{hand.seat_count} seats"}
    flags = {"raked": hand.rake}
    if hand.game == "pineapple":
        flags |= {
            "bomb pot": hand.bomb_pot,
            "post": any(hand.forced.posts),
            "dead": any(hand.forced.dead),
            f"{len(hand.boards)} runs": True,
        }
    elif hand.game == "ofc":
        set_there = [hand.fantasyland[e.seat] for e in hand.history if e.kind == "place"]
        flags["early"] = set_there != sorted(set_there)
    return found | {name for name, flag in flags.items() if flag}


WANTED = {
    "pineapple": {"raked", "muck", "bomb pot", "2 runs", "3 runs", "4 runs", "14 seats"},
    "posts": {"post", "dead", "raked"},
    "caribbean": {"2 seats", "8 seats"},
    "ofc": {"raked", "early"},
}


def seen_by(hand, seat):
    view = hand.view(seat)
    if hand.game == "pineapple":
        cards = [*view.cards, view.discarded, *sum(view.boards + view.shown, ())]
    elif hand.game == "ofc":
        cards = [*view.discards, *[card for board in view.boards for card in board.cards]]
    else:
        cards = sum(view.hands, view.dealer_cards)
    return {str(card) for card in cards if card is not None}


@pytest.mark.parametrize("kind", KINDS)
def test_every_view_replays_to_the_same_hand_and_holds_only_what_it_saw(kind):
    seen = Counter()
    for hand, _ in dealt(kind):
        seen.update(features(hand))
        names = [f"p{seat + 1}" for seat in range(hand.seat_count)]
        for decimals, options in product((0, 2), viewers(hand)):
            text = histories.dumps(hand, decimals=decimals, **options)
            again, chip = histories.loads(text), 10**decimals
            assert (again.status, again.rake * chip) == ("match", hand.rake)
            assert tuple(net * chip for net in again.payoffs) == hand.payoffs()
            fields = tomllib.loads(text)
            assert len(fields["antes"]) == len(fields["starting_stacks"]) == hand.seat_count
            assert min(fields["starting_stacks"]) > 0 <= min(fields["finishing_stacks"])
            if "dealer" not in options:
                seat = options.get("seat")
                assert set(re.findall(r"[2-9TJQKA][cdhs]", text)) == seen_by(hand, seat)
                assert again.hand is None or again.hand.view(seat) == hand.view(seat)
                assert decimals or again.explain() == hand.explain(names)
            else:
                assert (again.hand.history, again.hand.rules) == (hand.history, hand.rules)
                assert type(again.hand) is type(hand)
                assert histories.dumps(again.hand, decimals=decimals, dealer=True) == text
    assert WANTED[kind] <= set(seen), seen


def run_twice():
    rules = pineapple.Rules(
        discard=None, rake=pineapple.Rake(percent=5, cap=30), showdown="in_order", max_runs=3
    )
    runs = "2h 2c7d9h 3h 3s 4h 4d  5h Kc8d9c 6h 3d 7h Jd  2s 2d3c4c 5c 5d 5s 6c"
    deck = pf.Deck.stacked(f"AsAh KsKh  {runs}")
    return play(pineapple.Hand(rules, [50, 50], deck), "all-in, call, run 3, run 2")


def mucked():
    rules = pineapple.Rules(discard=None, showdown="in_order")
    hand = pineapple.Hand.from_cards(rules, [50] * 3, ["KsKh", "AsAh", "4c5c"], "2c7d9h3sJd")
    return play(hand, f"call, call, check, {'check, ' * 9}show, muck, muck")


def test_a_raked_hand_is_no_difference_on_the_command_line(cli, tmp_path):
    path = tmp_path / "hand.phh"
    path.write_text(histories.dumps(run_twice(), dealer=True))
    assert cli("replay", path) == (0, "1 hand: 1 matched\n", "")
    assert '"payoffs": [-2, -3], "rake": 5,' in cli("replay", path, "--json").out


@pytest.mark.parametrize(
    "hand, old, new, words",
    [
        (run_twice, "chosen = [3, 2]", "chosen = [1, 2]", "_burns must be"),
        (run_twice, "chosen = [3, 2]", "chosen = [3, 3]", "board is not all dealt"),
        (run_twice, "chosen = [3, 2]", "chosen = [4, 2]", "cannot run 4"),
        (run_twice, "offered = 3", "offered = 9", "not 9"),
        (run_twice, "_burns", "_bomb_pot = true\n_burns", "no blinds"),
        (mucked, "'p1 sm KsKh', 'p2 sm'", "'p2 sm', 'p1 sm KsKh'", "p1's turn"),
        (mucked, ", 'p3 sm'", "", "cut off: p3 is to act"),
    ],
)
def test_a_record_that_belies_its_rules_is_refused(hand, old, new, words):
    text = histories.dumps(hand(), dealer=True)
    assert old in text
    with pytest.raises(pf.FileFormatError, match=words):
        histories.loads(text.replace(old, new))


@pytest.mark.parametrize("kind", KINDS)
def test_every_setting_is_written_so_that_no_default_is_leaned_on(kind):
    def names(table):
        return {name: names(one) if isinstance(one, dict) else None for name, one in table.items()}

    for hand, _ in dealt(kind, part=5):
        fields = tomllib.loads(histories.dumps(hand, dealer=True))
        assert (fields["_poker_fast"], names(fields["_rules"])) == (2, names(hand.rules.to_dict()))


def test_rules_that_could_not_be_read_back_are_not_written():
    @dataclass(frozen=True, kw_only=True)
    class Later(pineapple.Rules):
        kill_pot: bool = False

    hand = call_down(pineapple.Hand(Later(), [9, 9], pf.Deck(1)))
    with pytest.raises(pf.RulesError, match="kill_pot"):
        histories.dumps(hand, dealer=True)


def test_the_stored_histories_of_a_card_room():
    results = list(histories.replay(STORED / "2" / "card_room.phhs"))
    assert [(result.status, result.payoffs, result.rake) for result in results] == [
        ("match", (-2, -3), 5),
        ("match", (4, -2, -2), 0),
        ("match", (-5, 5), 0),
        ("match", (10, -5, -5), 0),
        ("match", (-60, 54), 6),
    ]
    assert isinstance(results[3].hand, caribbean.Round)
    assert results[4].hand.rules == ofc.Rules(early_fantasyland=True, rake=ofc.Rake(10))
