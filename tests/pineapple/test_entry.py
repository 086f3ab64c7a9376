"""Entry by posting, leaving in mid-hand, and bomb pots at a table. The blinds are 2 and 4."""

import pickle
import random
from collections import Counter

import pytest

import poker_fast as pf
from poker_fast.pineapple import Rules, Table
from tests.pineapple.play import SCALE, call_down, play, play_out
from tests.pineapple.test_table import RULES, fold_round, seated
from tests.test_stored import STORED


def running(names="ABCDE", **options):
    """After one hand, in which B and C had the blinds."""
    table = seated(names, **options)
    fold_round(table)
    return table


def test_a_newcomer_waits_for_the_big_blind():
    table = running()
    table.join("N", 100)
    assert (table.waiting, table.owed("N"), table.player("N").owes_blind) == (("N",), 4, True)
    assert [fold_round(table)[0] for _ in range(2)] == ["CDEAB", "DEABC"]
    assert fold_round(table) == ("ENABCD", (2, 4, 0, 0, 0, 0))
    assert (table.waiting, table.owed("N")) == ((), 0)


def test_a_newcomer_may_post_a_live_big_blind():
    table = running()
    table.join("N", 100, post=True)
    hand = table.deal()
    assert (table.names, hand.bets, hand.pot) == (tuple("CDENAB"), (2, 4, 0, 4, 0, 0), 10)
    assert (play(hand, "call").player, hand.to_call) == (3, 0)


@pytest.mark.parametrize("chair", [3, 4])
def test_nobody_posts_between_the_button_and_the_small_blind_or_in_its_chair(chair):
    table = running(chairs=[0, 2, 4, 6, 8])
    table.leave("C")
    table.join("N", 100, chair, post=True)
    assert fold_round(table) == ("DEAB", (4, 0, 0, 0))
    assert fold_round(table) == ("DEABN", (2, 4, 0, 0, 4))


def test_a_missed_small_blind_is_posted_dead():
    table = running()
    table.sit_out("C")
    assert fold_round(table) == ("DEAB", (4, 0, 0, 0))
    table.sit_in("C", post=True)
    hand = table.deal()
    assert (table.names, hand.bets, hand.pot) == (tuple("DEABC"), (2, 4, 0, 0, 0), 8)
    assert (play(hand, "call, call").to_call, hand.stacks[4]) == (4, 100 + 2 - 2)


def test_both_missed_blinds_are_posted_the_big_one_live():
    table = running()
    table.sit_out("D")
    fold_round(table)
    assert table.owed("D") == 4
    table.sit_in("D", post=True)
    assert fold_round(table)[0] == "EABC"
    assert table.owed("D") == 6
    hand = table.deal()
    assert (table.names, hand.bets, hand.pot) == (tuple("ABCDE"), (2, 4, 0, 4, 0), 12)


def test_waiting_for_the_big_blind_clears_what_was_missed():
    table = running()
    table.sit_out("D")
    fold_round(table)
    table.sit_in("D")
    assert [fold_round(table)[0] for _ in range(3)] == ["EABC", "ABCE", "BCEA"]
    hand = table.deal()
    assert (table.names, hand.bets, hand.pot) == (tuple("CDEAB"), (2, 4, 0, 0, 0), 6)


def test_one_who_missed_nothing_is_dealt_in_at_once():
    table = running()
    table.sit_out("A")
    fold_round(table)
    table.sit_in("A")
    assert fold_round(table) == ("DEABC", (2, 4, 0, 0, 0))


def test_one_who_leaves_and_comes_back_owes_both_blinds():
    table = running()
    table.join("D", table.leave("D"), post=True)
    table.join("A", table.leave("A"), post=True)
    assert (table.owed("A"), table.deal().pot) == (6, 2 + 4 + 6)


def test_a_game_that_has_stopped_starts_again_without_posts():
    table = running("AB")
    table.leave("B")
    for name in "XYZ":
        table.join(name, 100)
    assert table.can_deal
    names, blinds = fold_round(table)
    assert (sorted(names), sum(blinds), table.waiting) == (list("AXYZ"), 6, ())


def test_cashing_out_leaves_the_least_buy_in():
    table = running(min_buy_in=40)
    with pytest.raises(pf.RulesError, match="min_buy_in, 40"):
        table.cash_out("A", 61)
    table.cash_out("A", 60)
    assert table.player("A").chips == 40


def test_a_player_who_asks_to_leave_plays_the_hand_out_and_keeps_the_chips():
    table = seated("ABC")
    hand = table.deal()
    table.leave_after_hand("A")
    play(hand, "raise 12, fold, fold")
    table = Table.from_json(table.to_json())
    assert (fold_round(table)[0], table.leaving) == ("BC", ("A",))
    assert (table.leave("A"), table.leaving) == (106, ())
    table.leave_after_hand("B")
    table.sit_in("B")
    assert table.can_deal and not table.leaving


def test_a_bomb_pot_leaves_the_blinds_where_they_are():
    table = running()
    table.join("N", 100)
    hand = table.deal(bomb_pot=10)
    assert (table.names, hand.pot, hand.street, hand.player) == (tuple("BCDEA"), 50, 1, 0)
    call_down(hand)
    assert fold_round(table) == ("CDEAB", (2, 4, 0, 0, 0))


def test_bad_options_change_nothing():
    with pytest.raises(pf.RulesError, match="entry"):
        Table(RULES, entry="paid")
    table = Table(RULES, entry="post")
    table.join("A", 9), table.join("B", 9)
    before = table.to_json()
    for call in (
        lambda: table.join("C", 9, post="yes"),
        lambda: table.sit_in("A", post=1),
        lambda: table.deal(bomb_pot=-1),
        lambda: table.deal(bomb_pot=True),
        lambda: table.leave_after_hand("C"),
    ):
        with pytest.raises((pf.PokerError, TypeError)):
            call()
        assert table.to_json() == before


def come_or_go(rng, table, name):
    """One random move by a player. Returns the chips that they brought, or took away."""
    taken = {player.name: player.chair for player in table.players}
    roll, post = rng.random(), rng.random() < 0.5
    if name not in taken:
        free = sorted(set(range(table.chairs)) - set(taken.values()))
        table.join(name, 10_000, rng.choice(free), post=post)
        return 10_000
    if roll < 0.25:
        return -table.leave(name)
    if roll < 0.5:
        rng.choice([table.sit_out, table.leave_after_hand])(name)
    else:
        table.sit_in(name, post=post)
    return 0


def test_whoever_comes_and_goes_chips_are_kept_and_the_game_goes_on():
    rng = random.Random(13)
    for _ in range(8 * SCALE):
        table, brought = Table(RULES, rng.randint(2, 9), entry="post", seed=1), 0
        for _ in range(60):
            for _ in range(rng.randint(0, 3)):
                brought += come_or_go(rng, table, f"p{rng.randrange(table.chairs)}")
            ready = [one for one in table.players if one.chips and not one.sitting_out]
            assert table.can_deal == (len(ready) > 1)
            if table.can_deal:
                twin, ante = Table.from_json(table.to_json()), rng.choice([None] * 9 + [5])
                hand = table.deal(bomb_pot=ante)
                assert twin.deal(bomb_pot=ante).history == hand.history
                assert twin.to_json() == table.to_json()
                play_out(rng, hand)
            assert sum(player.chips for player in table.players) == brought


def moves_of_x(table):
    """The table after each way in which X can come or go before a hand."""
    saved = table.to_json()
    others = {player.chair for player in table.players if player.name != "X"}
    is_seated = len(others) < len(table.players)
    options = [("sit_out",), ("sit_in", False), ("sit_in", True)] if is_seated else []
    for chair in set(range(table.chairs)) - others:
        options += [("join", False, chair), ("join", True, chair)]
    for kind, *terms in [*options, ("leave",)]:
        after = Table.from_json(saved)
        if is_seated and kind in ("join", "leave"):
            after.leave("X")
        if kind == "join":
            after.join("X", 100, terms[1], post=terms[0])
        elif kind == "sit_in":
            after.sit_in("X", post=terms[0])
        elif kind == "sit_out":
            after.sit_out("X")
        if after.can_deal:
            yield after


def has_a_cheap_round(table, blinds, seats):
    """Whether, of all that X can do for ever, anything pays under ``blinds`` in ``seats`` hands.

    That is a cycle of negative cost among the table's states: Bellman-Ford finds it.
    """

    def state(table):
        x = [(p.chair, p.sitting_out, table.owed("X")) for p in table.players if p.name == "X"]
        return table.positions, tuple(x), table.waiting

    edges, seen, queue = [], {state(table)}, [table]
    for before in queue:
        for after in moves_of_x(before):
            names, _ = fold_round(after)
            posts = [e for e in after.hand.history if e.kind in ("ante", "blind")]
            paid = sum(event.chips for event in posts if names[event.seat] == "X")
            above_staying = paid * seats - blinds if "X" in names else 0
            edges.append((state(before), state(after), above_staying))
            if state(after) not in seen:
                seen.add(state(after))
                queue.append(after)
    cost = Counter()
    for _ in seen:
        cheaper = [(to, cost[at] + chips) for at, to, chips in edges if cost[at] + chips < cost[to]]
        if not cheaper:
            return False
        for to, total in cheaper:
            cost[to] = min(cost[to], total)
    return True


@pytest.mark.parametrize(
    ("others", "chairs", "small"),
    [([0], 3, 2), ([0, 2], 4, 2), ([0, 2, 3], 5, 4), ([0, 1, 2, 3, 4, 5], 7, 4)],
)
@pytest.mark.parametrize("entry", [{}, {"entry": "free"}], ids=["default", "free"])
def test_no_way_of_coming_and_going_pays_fewer_blinds_a_hand(others, chairs, small, entry):
    table = Table(Rules(small_blind=small, big_blind=4, discard=None), chairs, seed=1, **entry)
    for chair in others:
        table.join(chr(ord("A") + chair), 10_000, chair)
    table.join("X", 10_000)
    fold_round(table)
    can_dodge = bool(entry) and len(others) > 1
    assert has_a_cheap_round(table, small + 4, len(others) + 1) == can_dodge


@pytest.mark.parametrize(
    "name", ["1/pineapple_table.json", "1/pineapple_table.pickle", "2/pineapple_free_table.pickle"]
)
def test_a_table_saved_without_naming_its_entry_stays_free(name):
    saved = (STORED.parent / name).read_bytes()
    table = Table.from_json(saved) if name.endswith("json") else pickle.loads(saved)
    table.join("Newcomer", table.terms.min_buy_in)
    assert (table.entry, table.waiting, table.owed("Newcomer")) == ("free", (), 0)


def test_a_table_saved_at_version_2_plays_on():
    table = Table.from_json((STORED.with_name("2") / "pineapple_table.json").read_bytes())
    assert (table.hand.bomb_pot, table.leaving, table.waiting) == (10, ("A",), ("N",))
    call_down(table.hand)
    table.join("E", 100)
    assert [table.owed(name) for name in "CEN"] == [2, 6, 4]
