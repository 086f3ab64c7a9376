import pickle
import random

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.ledger import BalanceError
from poker_fast.room import Room, Tournament
from tests.room.play import NAMES, act, to_act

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


@pytest.mark.parametrize("rules", [pineapple.Rules(), ofc.Rules()], ids=["pineapple", "ofc"])
def test_a_room_runs_one_through_restarts_and_pays_the_prizes(room, ledger, rules):
    tournament = Tournament(
        rules, NAMES, chips=30, buy_in=100, prizes=[7, 3], chairs=3, level_seconds=30
    )
    room.start("Friday", tournament, now=0, pause=1)
    assert room.tables() == ["Friday#1", "Friday#2"]
    assert ledger.account("room/main/tournament/Friday").available == 0
    rng, now = random.Random(2), 0
    while tables := room.tables():
        now += 1
        room.tick(now)
        act(room, rng.choice(tables), rng, now)
        if rng.random() < 0.1:
            before, room = room.standings("Friday"), Room(ledger, now=now)
            assert room.standings("Friday") == before
    standings = Room(ledger, now=now).standings("Friday")
    assert standings["over"] and sum(one["prize"] for one in standings["finishes"]) == 500
    for one in standings["finishes"]:
        assert ledger.account(one["name"]).available == 900 + one["prize"]
    assert ledger.house == 0 and room.next_tick is None


def test_buy_ins_are_taken_from_all_or_from_none(room, ledger):
    with pytest.raises(BalanceError, match="Zed"):
        room.start("Friday", Tournament(HOLDEM, [*NAMES, "Zed"], chips=30, buy_in=100), now=0)
    assert ledger.account("Ann").balance == 1000 and room.tables() == []


def test_a_name_serves_one_tournament(room):
    tournament = Tournament(HOLDEM, NAMES, chips=30)
    with room.batch():
        room.start("Friday", tournament, now=0)
        with pytest.raises(pf.IllegalActionError, match="there has been"):
            room.start("Friday", tournament, now=0)
    assert room.tables("Ann") == ["Friday#1"]


def test_an_absent_player_is_dealt_in_posts_and_folds_in_turn(room):
    room.start("Friday", Tournament(HOLDEM, ["Ann", "Bo"], chips=30), now=0, pause=0)
    room.sit_out("Friday#1", "Bo", now=0)
    for _ in range(2):
        room.tick(0)
        if to_act(room, "Friday#1") == "Ann":
            room.act("Friday#1", "Ann", "call", now=0)
        room.tick(0)
    assert room.standings("Friday")["tables"] == {"Friday#1": {"Ann": 33, "Bo": 27}}
    room.sit_in("Friday#1", "Bo", now=0)
    room.tick(0)
    assert room.next_tick == 30
    with pytest.raises(pf.IllegalActionError, match="runs itself"):
        room.leave("Friday#1", "Bo", now=0)
