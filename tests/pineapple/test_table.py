import json
import pickle
import random
from itertools import combinations, pairwise

import pytest

import poker_fast as pf
from poker_fast.pineapple import FixedLimit, Positions, Rules, SpreadLimit, Table
from tests.pineapple.play import SCALE, call_down, play, play_out, random_action

RULES = Rules(small_blind=2, discard=None)


def seated(names="ABCD", rules=RULES, chairs=None, **options):
    """A table at which A has the first button."""
    table = Table(rules, seed=1, **options)
    for at, name in enumerate(names):
        table.join(name, 100, chairs and chairs[at])
    table.draw_for_button(pf.Deck.stacked("As"))
    return table


def fold_round(table):
    """Plays a hand, and gives its seats and their blinds."""
    hand = table.deal()
    blinds = hand.bets
    while hand.player is not None:
        hand.apply("fold" if hand.to_call else "check")
    return "".join(table.names), blinds


@pytest.mark.parametrize(
    ("cards", "winner"),
    [("2s Kc Qs 3d", "B"), ("Ah Ad As Ac", "C"), ("9c 9d 2s 9h", "D"), ("9c 9d 2s 3h", "B")],
)
def test_the_highest_card_takes_the_first_button_and_suits_break_ties(cards, winner):
    table = seated()
    assert table.draw_for_button(pf.Deck.stacked(cards)) == winner
    assert pf.format_cards(table.draw.values()) == cards
    table.deal()
    assert table.names[-1] == winner


def test_the_first_deal_draws_by_itself():
    table = Table(RULES)
    for name in "ABC":
        table.join(name, 50)
    table.deal()
    assert table.draw[table.names[-1]] == max(table.draw.values())


def test_the_button_and_the_blinds_move_left():
    table = seated()
    hands = [fold_round(table) for _ in range(4)]
    assert hands == [(seats, (2, 4, 0, 0)) for seats in ("BCDA", "CDAB", "DABC", "ABCD")]
    assert [player.chips for player in table.players] == [100] * 4


def test_a_big_blind_who_leaves_makes_a_dead_small_blind_then_a_dead_button():
    table = seated("ABCDE", Rules(small_blind=2, big_blind_ante=4, straddles=[8]))
    fold_round(table)
    table.leave("C")
    hand = table.deal()
    assert (table.names, hand.bets, hand.player) == (tuple("DEAB"), (4, 8, 0, 0), 2)
    assert hand.forced.dead == (4, 0, 0, 0)
    call_down(hand)
    assert fold_round(table) == ("DEAB", (2, 4, 8, 0))
    assert table.positions == Positions(button=2, small_blind=3, big_blind=4)


@pytest.mark.parametrize(("leaver", "seats"), [("A", "BC"), ("B", "AC"), ("C", "AB")])
def test_going_heads_up_nobody_posts_the_big_blind_twice(leaver, seats):
    table = seated("ABC")
    assert fold_round(table) == ("BCA", (2, 4, 0))
    table.leave(leaver)
    assert fold_round(table) == (seats, (4, 2))
    assert fold_round(table) == (seats[::-1], (4, 2))


def test_a_newcomer_between_the_button_and_the_small_blind_waits_one_hand():
    table = seated("ABC", chairs=[0, 2, 4], entry="free")
    fold_round(table)
    table.join("N", 100, 3)
    assert fold_round(table)[0] == "CAB"
    assert fold_round(table) == ("ABNC", (2, 4, 0, 0))


def test_a_player_who_missed_the_big_blind_posts_one_and_keeps_the_option():
    table = seated("ABCDE", entry="free")
    fold_round(table)
    table.sit_out("D")
    assert [fold_round(table)[0] for _ in range(2)] == ["CEAB", "EABC"]
    assert table.player("D").owes_blind
    table.sit_in("D")
    hand = table.deal()
    assert (table.names, hand.bets, hand.player) == (tuple("ABCDE"), (2, 4, 0, 4, 0), 2)
    play(hand, "call")
    assert (hand.player, hand.to_call, hand.raise_range) == (3, 0, (8, 100))
    assert not table.player("D").owes_blind


def test_busting_and_buying_in():
    table = seated("AB", min_buy_in=20, max_buy_in=150)
    hand = table.deal(pf.Deck.stacked("AsAh 7c2d 3c KdQs8h 3d 9c 3h 4s"))
    table.buy_in("B", 10)
    play(hand, "raise 100, call")
    assert [player.chips for player in table.players] == [0, 210]
    assert not table.can_deal
    for name, chips, words in ("A", 19, "from 20 to 150"), ("B", 1, "no more"):
        with pytest.raises(pf.RulesError, match=words):
            table.buy_in(name, chips)
    table.buy_in("A", 20)
    table.cash_out("B", 60)
    assert table.deal().starting_stacks == (20, 150)


def test_blinds_rise_by_the_schedule_or_on_request():
    rules = Rules(small_blind=1, ante=1, betting=FixedLimit(2, 4))
    table = seated("ABC", rules, schedule={2: rules.scaled(2), 4: rules.scaled(5)})
    blinds = [fold_round(table)[1][1] for _ in range(3)]
    table.rules = rules.scaled(3)
    assert blinds + [fold_round(table)[1][1] for _ in range(3)] == [2, 2, 4, 6, 10, 10]
    assert table.rules == Rules(small_blind=5, ante=5, betting=FixedLimit(10, 20))
    spread = Rules(betting=SpreadLimit(2, 10, cap=4), straddles=[4], big_blind_ante=2)
    assert spread.scaled(2) == Rules(
        small_blind=2, betting=SpreadLimit(4, 20, cap=4), straddles=[8], big_blind_ante=4
    )


def test_what_a_table_refuses_changes_nothing():
    table = Table(RULES, 3, seed=1)
    table.join("A", 10)

    def refused(call, words):
        before = table.to_json()
        with pytest.raises((pf.PokerError, TypeError), match=words):
            call()
        assert table.to_json() == before

    refused(table.deal, "needs 2 players")
    refused(lambda: table.join("A", 10), "already")
    refused(lambda: table.join("B", 10, 0), "chair 0 is taken")
    refused(lambda: table.join("B", 10, 3), "from 0 to 2")
    refused(lambda: table.join("B", 0), "buy-in")
    refused(lambda: table.join("B", 1.5), "whole number")
    refused(lambda: table.join("B", 10**18), "holds at most")
    refused(lambda: table.join("\x1b[2J", 10), "printable")
    refused(lambda: table.sit_out("B"), "not at the table")
    table.join("B", 10)
    table.join("C", 10)
    refused(lambda: table.join("D", 10), "chairs are taken")
    refused(lambda: table.deal("AsKd"), "Deck")
    table.deal()
    refused(table.deal, "not over")
    refused(lambda: table.leave("A"), "until the hand is over")
    refused(lambda: table.cash_out("A", 1), "until the hand is over")
    refused(table.draw_for_button, "before the first hand")


def test_every_change_of_players_leaves_a_sound_hand():
    everyone = [set(chairs) for size in range(2, 6) for chairs in combinations(range(5), size)]
    for before, after in ((a, b) for a in everyone for b in everyone):
        table = seated("01234", entry="free")
        bigs = []
        for ready in before, after, after:
            for chair in range(5):
                (table.sit_in if chair in ready else table.sit_out)(str(chair))
            seats, _ = fold_round(table)
            bigs.append(seats[table.hand.forced.blinds.index(4)])
            assert bigs[-1] == str(table.positions.big_blind)
            assert len(seats) > 2 or len(ready) == 2
        assert all(first != second for first, second in pairwise(bigs))


def test_chips_are_conserved_and_a_restored_table_plays_on_the_same():
    rng = random.Random(5)
    for _ in range(6 * SCALE):
        table = Table(Rules(small_blind=2, ante=1), rng.randint(2, 14), seed=rng.getrandbits(64))
        brought, last_big = 0, None
        for step in range(60):
            names = [player.name for player in table.players]
            roll, chips = rng.random(), rng.randint(1, 60)
            if len(names) < table.chairs and (roll < 0.4 or not names):
                free = set(range(table.chairs)) - {player.chair for player in table.players}
                table.join(f"p{step}", chips, rng.choice(sorted(free)))
                brought += chips
            elif roll < 0.5:
                brought -= table.leave(rng.choice(names))
            elif roll < 0.8:
                table.buy_in(rng.choice(names), chips)
                brought += chips
            else:
                rng.choice([table.sit_in, table.sit_in, table.sit_out])(rng.choice(names))
            if not table.can_deal:
                continue
            twin = pickle.loads(pickle.dumps(table))
            hand = table.deal()
            assert twin.deal().history == hand.history
            if hand.player is not None:
                hand.apply(random_action(rng, hand))
            twin = Table.from_json(table.to_json())
            play_out(random.Random(step), hand)
            play_out(random.Random(step), twin.hand)
            assert twin.players == table.players
            assert sum(player.chips for player in table.players) == brought
            assert table.positions.big_blind != last_big
            last_big = table.positions.big_blind


def test_a_damaged_save_is_refused():
    table = seated()
    table.deal()
    state = json.loads(table.to_json())
    damages = [{key: junk} for key in state for junk in ("x", -1, [[]], 1.5)]
    damages += {"version": 4}, {"names": ["A"] * 4}, {"players": []}, {"in_play": False}
    for damage in damages:
        with pytest.raises(pf.FileFormatError):
            Table.from_json(json.dumps(state | damage))
