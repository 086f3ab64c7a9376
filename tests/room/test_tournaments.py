"""The rules of a tournament, with no room."""

import pickle
import random
from fractions import Fraction
from itertools import permutations
from math import prod

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.room import Tournament

HOLDEM = pineapple.Rules(discard=None)


def field(size):
    return [f"p{number}" for number in range(size)]


def play_out(hand, rng):
    while hand.player is not None:
        if hand.game == "ofc":
            hand.apply(ofc.quick_action(hand.view(hand.player)))
        else:
            actions = hand.legal_actions()
            hand.apply(actions[rng.choice([0, 0, 0, 1, 1, -1]) % len(actions)])


def sizes(tournament):
    return [len(stacks) for stacks in tournament.tables.values()]


@pytest.mark.parametrize(
    ("rules", "players", "chairs"),
    [
        pytest.param(pineapple.Rules(), 1000, 9, marks=pytest.mark.lengthy),
        (pineapple.Rules(ante=1), 23, 6),
        (HOLDEM, 7, 2),
        (ofc.Rules(), 11, 3),
    ],
)
def test_every_place_is_filled_and_the_prizes_add_up(rules, players, chairs):
    shares = range(1 + players // 7, 0, -1)
    tournament = Tournament(
        rules,
        field(players),
        chips=40,
        buy_in=11,
        prizes=shares,
        chairs=chairs,
        level_hands=3,
        seed=1,
    )
    rng, small = random.Random(1), players < 100
    while not tournament.over:
        # With no hand in play, the tables are as few and as even as they can be.
        now = sizes(tournament)
        assert max(now) - min(now) <= 1 and len(now) == -(-sum(now) // chairs)
        assert sum(sum(stacks.values()) for stacks in tournament.tables.values()) == 40 * players
        ready = tournament.ready
        for table in ready:
            tournament.deal(table)
        for table in rng.sample(ready, len(ready)):
            if small and rng.random() < 0.2:
                tournament = pickle.loads(pickle.dumps(tournament))
            play_out(tournament.hand(table), rng)
            tournament.settle(table)

    finishes = tournament.finishes
    assert sorted(finish.name for finish in finishes) == sorted(field(players))
    assert sum(finish.prize for finish in finishes) == 11 * players == sum(tournament.prizes)
    for at, finish in enumerate(finishes):
        assert finish.place in (at + 1, finishes[at - 1].place)
    assert Tournament.from_json(tournament.to_json()).finishes == finishes


def all_in(tournament, table, winner):
    """Everyone goes all-in, and the seat at ``winner`` has the aces."""
    holes = ["2c7d", "2d7h", "2h7s", "2s7c", "3c8d"][: len(tournament.tables[table]) - 1]
    holes.insert(winner, "AsAh")
    hand = tournament.deal(table, pf.Deck.stacked(" ".join(holes) + " 4c AdAcKd 4d Qs 4h 9h"))
    while hand.player is not None:
        hand.apply(f"raise {hand.raise_range[1]}" if hand.raise_range else "call")
    names = tournament.names(table)
    tournament.settle(table)
    return names


def test_the_larger_stack_places_higher_and_equal_stacks_share():
    tournament = Tournament(HOLDEM, field(4), chips=50, buy_in=25, prizes=[50, 30, 15, 5], seed=1)
    hand = tournament.deal(1)
    small, big, *others = tournament.names(1)
    for _ in range(3):
        hand.apply("fold")
    tournament.settle(1)
    assert all_in(tournament, 1, winner=0)[0] == big
    finishes = {finish.name: (finish.place, finish.prize) for finish in tournament.finishes}
    assert finishes == {big: (1, 50), others[0]: (2, 23), others[1]: (2, 22), small: (4, 5)}


def test_odd_chips_of_the_pool_go_to_the_first_places():
    assert Tournament(HOLDEM, field(7), chips=9, buy_in=1, prizes=[50, 30, 20]).prizes == (4, 2, 1)


def test_the_player_due_the_big_blind_moves_to_the_chair_due_it_soonest():
    tournament = Tournament(HOLDEM, field(10), chips=50, chairs=5, seed=3)
    hand = tournament.deal(2)
    while hand.player is not None:
        hand.apply("fold")
    tournament.settle(2)
    due = tournament.names(2)[2]
    hand = tournament.deal(1, pf.Deck.stacked("2c7d 2d7h AsAh 2h7s 2s7c 4c AdAcKd 4d Qs 4h 9h"))
    for action in "raise 50", "call", "call", "fold", "fold":
        hand.apply(action)
    survivors = tournament.names(1)[:3]
    tournament.settle(1)
    assert sizes(tournament) == [4, 4] and due in tournament.tables[1]
    for big_blind in survivors[2], due:  # the two who went out sat after the winner
        hand = tournament.deal(1)
        assert tournament.names(1)[hand.bets.index(2)] == big_blind
        while hand.player is not None:
            hand.apply("fold")
        tournament.settle(1)


def test_a_moved_player_takes_fantasyland_along():
    tournament = Tournament(ofc.Rules(), field(4), chips=1, seed=1)
    tournament.deal(2)
    hand = tournament.deal(
        1,
        pf.Deck.stacked(
            "AcKcJc7c5c TsThTd6h6s 9c9d2h 8s8h2s 9h3s3h 5d6d3d 4sQs4h 7d2c4c Qh2d5h 3c4d5s"
        ),
    )
    for first, second in zip(
        ("/ / AcKcJc7c5c", "/ 9c9d /", "/ 9h3s /", "Qs / 4s /", "Qh2d / /"),
        ("/ / TsThTd6h6s", "/ 8s8h /", "/ 5d6d /", "2c / 7d /", "3c4d / /"),
        strict=True,
    ):
        hand.apply(first)
        hand.apply(second)
    winner = tournament.names(1)[0]
    tournament.settle(1)
    assert list(tournament.tables) == [2]  # broken at once, though the other is in a hand
    play_out(tournament.hand(2), None)
    tournament.settle(2)
    assert tournament.deal(2).fantasyland[tournament.names(2).index(winner)] == 14


def test_levels_by_hands_and_by_the_clock():
    def big_blinds(times, **length):
        levels = [1, 3, pineapple.Rules(big_blind=50, discard=None)]
        tournament = Tournament(HOLDEM, field(2), chips=1000, levels=levels, **length)
        for seconds in times:
            hand = tournament.deal(1, seconds=seconds)
            yield hand.rules.big_blind
            hand.apply("fold")
            tournament.settle(1)

    assert list(big_blinds([None] * 7, level_hands=2)) == [2, 2, 6, 6, 50, 50, 50]
    assert list(big_blinds([0, 59, 60, 9999], level_seconds=60)) == [2, 2, 6, 50]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": caribbean.Rules()}, "no tournaments"),
        ({"rules": pineapple.Rules(rake=pineapple.Rake(percent=5))}, "no rake"),
        ({"players": ["Ann"]}, "2 players"),
        ({"players": ["Ann", "Ann"]}, "two players are named"),
        ({"prizes": [30, 70]}, "none may rise"),
        ({"prizes": [3, 2, 1]}, "too many prizes"),
        ({"levels": []}, "one level"),
        ({"level_hands": 5, "level_seconds": 5}, "not by both"),
        ({"chairs": 15}, "chairs"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(options, words):
    with pytest.raises(pf.PokerError, match=words):
        Tournament(**{"rules": HOLDEM, "players": ["Ann", "Bo"], "chips": 50, **options})


def fold_round(game, table):
    play_out_folding(game.deal(table))
    game.settle(table)


def knock_out(game, table):
    """The first to act goes all-in with aces, and only the next calls. Returns those two."""
    size = len(game.tables[table])
    first = 2 if size > 2 else 1
    holes = ["2c7d", "2d7h", "2h7s", "2s7c"][: size - 1]
    holes.insert(first, "AsAh")
    hand = game.deal(table, pf.Deck.stacked(" ".join(holes) + " 4c AdAcKd 4d Qs 4h 9h"))
    names = game.names(table)
    for action in ["all-in", "call", *["fold"] * (size - 2)]:
        hand.apply(action)
    game.settle(table)
    return names[first], names[(first + 1) % size]


def results(game):
    return {one.name: (one.place, one.prize) for one in game.finishes}


def test_a_late_entry_opens_a_table_and_grows_the_prizes():
    game = Tournament(
        HOLDEM, field(4), chips=50, chairs=4, buy_in=10, prizes=[5, 4, 3, 2, 1], late_entry=True
    )
    fold_round(game, 1)
    assert game.prizes == (15, 12, 8, 5)  # 14.3, 11.4, 8.6 and 5.7, with two odd chips
    assert game.enter("Late") == 2
    assert (sizes(game), game.tables[2]["Late"]) == ([3, 2], 50)
    assert (game.pool, game.prizes) == (50, (17, 14, 10, 6, 3))
    for name, words in ("Late", "already"), ("Late ", "looks the same"), ("a\nb", "printable"):
        with pytest.raises(pf.PokerError, match=words):
            game.enter(name)
    game.close_entries()
    with pytest.raises(pf.IllegalActionError, match="closed"):
        game.enter("Later")


def test_no_place_is_final_until_entries_close():
    game = Tournament(HOLDEM, field(3), chips=50, buy_in=10, prizes=[5, 3, 2], re_entries=1)
    winner, *losers = all_in(game, 1, winner=0)
    assert (game.finishes, game.out, game.ready, game.over) == ([], losers, [], False)
    game.enter(losers[0])
    assert game.tables == {1: {winner: 150, losers[0]: 50}}
    game = Tournament.from_json(game.to_json())
    game.deal(1)
    seat = game.names(1).index(winner)
    game.void(1)
    all_in(game, 1, winner=seat)
    with pytest.raises(pf.IllegalActionError, match="no re-entry left"):
        game.enter(losers[0])
    game.close_entries()
    assert results(game) == {winner: (1, 20), losers[0]: (2, 12), losers[1]: (3, 8)}
    assert game.over


def test_the_add_on_is_sold_once_for_each_entry():
    game = Tournament(HOLDEM, field(2), chips=50, buy_in=10, add_on=7, add_on_chips=80)
    hand = game.deal(1)
    game.add_on("p0")
    with pytest.raises(pf.IllegalActionError, match="has had the add-on"):
        game.add_on("p0")
    assert (hand.starting_stacks, game.tables[1], game.prizes) == (
        (50, 50),
        {"p0": 130, "p1": 50},
        (27,),
    )
    assert game.cancel() == {"p0": 17, "p1": 10}
    assert game.over and game.cancelled and not game.finishes


def on_the_bubble():
    """Six players at two tables, for five prizes. One at table 1 has 49 chips and one has 51."""
    game = Tournament(HOLDEM, field(6), chips=50, chairs=3, buy_in=10, prizes=[30, 12, 8, 6, 4])
    assert game.hand_for_hand
    fold_round(game, 1)
    assert game.ready == [2]
    with pytest.raises(pf.IllegalActionError, match="hand for hand"):
        game.deal(1)
    fold_round(game, 2)
    return game


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_hand_for_hand_places_a_round_as_one_table_whichever_ends_first(order):
    game = on_the_bubble()
    stacks = {**game.tables[1], **game.tables[2]}
    winners = {}
    for table in order:
        assert not game.finishes
        game = Tournament.from_json(game.to_json())
        # At each the seats have 51, 50 and 49. The 49 wins at neither.
        winners[table] = all_in(game, table, winner=0)
    (_, fifty, short), (_, other_fifty, other_short) = winners[order[0]], winners[order[1]]
    assert [stacks[name] for name in (fifty, other_fifty, short, other_short)] == [50, 50, 49, 49]
    expected = {fifty: (3, 7), other_fifty: (3, 7), short: (5, 2), other_short: (5, 2)}
    assert (results(game), sizes(game), game.hand_for_hand) == (expected, [2], False)


def test_hand_for_hand_begins_one_place_before_the_money_when_the_hands_in_play_are_over():
    game = Tournament(HOLDEM, field(8), chips=50, chairs=4, prizes=[1] * 5)
    knock_out(game, 2)
    assert not game.hand_for_hand and len(game.finishes) == 1
    hand = game.deal(2)
    knock_out(game, 1)
    assert (game.hand_for_hand, game.ready, len(game.finishes)) == (True, [], 2)
    play_out_folding(hand)
    game.settle(2)
    assert game.ready == [1, 2]


def play_out_folding(hand):
    while hand.player is not None:
        hand.apply("fold")


def three_left():
    """Three players, with 10 paid already and prizes of 50, 30 and 10 to come."""
    game = Tournament(HOLDEM, field(4), chips=50, buy_in=25, prizes=[5, 3, 1, 1])
    return game, *knock_out(game, 1)


def test_a_deal_by_icm():
    game, leader, fourth = three_left()
    stacks = game.tables[1]
    expected = plain_icm(stacks, [50, 30, 10])
    shares = game.icm()
    assert sum(shares.values()) == 90 and all(abs(shares[n] - expected[n]) < 1 for n in stacks)
    game.make_deal()
    assert game.over and results(game)[leader] == (1, shares[leader])
    assert sum(one.prize for one in game.finishes) == 100 and results(game)[fourth] == (4, 10)


def plain_icm(stacks, prizes):
    """Adds up the chance of every finishing order."""
    worth = dict.fromkeys(stacks, 0)
    for order in permutations(stacks):
        chances = [
            Fraction(stacks[n], sum(map(stacks.get, order[at:]))) for at, n in enumerate(order)
        ]
        for name, prize in zip(order, prizes, strict=True):
            worth[name] += prod(chances) * prize
    return worth


def test_an_agreed_deal_shares_exactly_the_remaining_prizes():
    game, _, fourth = three_left()
    even = dict.fromkeys(game.tables[1], 30)
    one, *_ = even
    for bad, words in (
        (even | {one: 31}, "91"),
        (even | {fourth: 0}, "not playing"),
        ({one: 90}, "no am"),
    ):
        with pytest.raises(pf.PokerError, match=words):
            game.make_deal(bad)
    game.deal(1)
    with pytest.raises(pf.IllegalActionError, match="hand in play"):
        game.make_deal(even)
    game.void(1)
    game.make_deal(even)
    assert [one.prize for one in game.finishes] == [30, 30, 30, 10]


def test_cancelling_after_a_prize_shares_the_rest_by_icm_from_before_the_hand():
    game, *_ = three_left()
    expected = plain_icm(game.tables[1], [50, 30, 10])
    game.deal(1).apply("all-in")
    assert game.cancel() == {}
    assert all(abs(results(game)[name][1] - worth) < 1 for name, worth in expected.items())
    assert sum(one.prize for one in Tournament.from_json(game.to_json()).finishes) == 100


def test_a_voided_hand_moves_no_chip_and_counts_toward_no_level():
    game = Tournament(HOLDEM, field(3), chips=50, level_hands=2, seed=1)
    fold_round(game, 1)
    before, first = game.tables, game.deal(1)
    dealt = first.history, game.names(1)
    first.apply("all-in")
    assert game.level == 1
    (game := Tournament.from_json(game.to_json())).void(1)
    assert (game.tables, game.level, game.hand(1)) == (before, 0, None)
    assert (game.deal(1).history, game.names(1)) == dealt


def test_an_entry_that_could_not_be_played_out_or_paid_is_refused():
    for terms in {"chips": 4 * 10**17}, {"chips": 1, "buy_in": 4 * 10**17}:
        game = Tournament(HOLDEM, field(2), late_entry=True, **terms)
        with pytest.raises(pf.RulesError, match="at most"):
            game.enter("One too many")
    with pytest.raises(pf.RulesError, match="jokers"):
        Tournament(ofc.Rules(), field(2), chips=9, levels=[1, ofc.Rules(jokers=2)])


def test_the_largest_pool_is_shared_by_icm_to_the_chip():
    game = Tournament(HOLDEM, field(7), chips=50, buy_in=10**18 // 7, prizes=[5, 3, 1], seed=1)
    fold_round(game, 1)
    assert sum(game.icm().values()) == 10**18 // 7 * 7


def test_a_save_holds_each_name_once_whatever_it_is():
    names = ["chips", "@1", "@0", "pineapple", "Ж" * 200]
    game = Tournament(HOLDEM, names, chips=50, chairs=3)
    game.deal(1)
    game.deal(2)
    copy = Tournament.from_json(game.to_json())
    assert (copy.tables, copy.names(1)) == (game.tables, game.names(1))
    assert game.to_json().count("\\u0416") == 200
