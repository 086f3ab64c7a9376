"""Who plays a Fantasyland that is due, and for what stake: at a match, and in a room."""

import random

import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast.ledger import Ledger
from poker_fast.room import Room, Tournament
from poker_fast.seating import Terms
from tests.ofc import model
from tests.ofc.test_match import PLAIN, QUADS, play
from tests.ofc.test_scoring import FOULED, STRONG, WEAK
from tests.room.play import play as play_in_room
from tests.room.play import stack_decks, to_act


class AtMatch:
    """Ann and her opponents at a stake of 2. Every step saves the table, and reads it again."""

    def __init__(self):
        self.match = ofc.Match.empty(ofc.Rules(), Terms(chairs=3))
        self.set_stake(2)

    def do(self, call, name):
        self.match = ofc.Match.from_json(self.match.to_json())
        if call == "sit":
            self.match.seat_player(name, 500)
        else:
            getattr(self.match, "unseat_player" if call == "leave" else call)(name)

    def set_stake(self, stake):
        self.match.set_stakes(self.match.rules, stake)

    def next_deal(self):
        branch = self.match.copy()
        return (branch.deal(), branch.seat_names) if branch.can_deal else None

    def play(self, deck, moves):
        hand = self.match.deal(pf.Deck.stacked(deck))
        for move in moves:
            hand.apply(move)
        self.match.settle()


class InRoom:
    """The same table in a room, which is restarted at every step."""

    def __init__(self, ledger, monkeypatch):
        self.ledger, self.monkeypatch = ledger, monkeypatch
        for name in "Ann", "Bo", "Cy", "Di":
            ledger.buy_in(name, 2000)
        self.room().open("t", ofc.Rules(), now=0, stake=2, pause=0, clock=None, return_seconds=0)

    def room(self):
        return Room(self.ledger, now=0)

    def do(self, call, name):
        getattr(self.room(), call)("t", name, *[500] * (call == "sit"), now=0)

    def set_stake(self, stake):
        self.room().set_stakes("t", now=0, stake=stake)

    def next_deal(self):
        with pytest.raises(InterruptedError), self.ledger.transaction():
            (room := self.room()).tick(0)
            row = self.ledger.table("room/main/table/t")
            dealt = (room.hand("t"), row.entry.names) if row.in_play else None
            raise InterruptedError  # which takes the deal back
        return dealt

    def deal(self, deck):
        stack_decks(self.monkeypatch, deck)
        self.room().tick(0)

    def play(self, deck, moves):
        self.deal(deck)
        self.finish(moves)

    def finish(self, moves):
        room = self.room()
        for move in moves:
            play_in_room(room, "t", to_act(room, "t"), move, now=0)


@pytest.fixture
def in_room(tmp_path, monkeypatch):
    with Ledger(tmp_path / "ledger") as ledger:
        with ledger.transaction():
            yield InRoom(ledger, monkeypatch)
        ledger.audit()


@pytest.fixture(params=["match", "room"])
def table(request):
    return AtMatch() if request.param == "match" else request.getfixturevalue("in_room")


def play_boards(table, anns):
    hand, names = table.next_deal()
    others = iter([WEAK, FOULED])
    boards = [anns if name == "Ann" else next(others) for name in names]
    table.play(*model.script(*boards, fantasyland=hand.fantasyland))


def ann_earns_it(table, *opponents):
    for name in "Ann", *opponents:
        table.do("sit", name)
    play_boards(table, STRONG)


def coming(table):
    """The Fantasyland cards of each player in the next hand."""
    hand, names = table.next_deal()
    return dict(zip(names, hand.fantasyland, strict=True))


def test_a_newcomer_waits_until_none_is_due(table):
    ann_earns_it(table, "Bo")
    table.do("sit", "Cy")
    for board in QUADS, PLAIN:
        assert coming(table) == {"Ann": 14, "Bo": 0}
        play_boards(table, board)
    assert coming(table) == {"Ann": 0, "Bo": 0, "Cy": 0}


def test_one_newcomer_plays_if_its_holder_has_no_opponent(table):
    ann_earns_it(table, "Bo")
    table.do("leave", "Bo")
    assert table.next_deal() is None
    for name in "Cy", "Di":
        table.do("sit", name)
    assert coming(table) == {"Ann": 14, "Cy": 0}


def test_it_is_played_at_the_stake_that_earned_it(table):
    ann_earns_it(table, "Bo")
    table.set_stake(7)
    for board in QUADS, PLAIN:
        assert table.next_deal()[0].stake == 2
        play_boards(table, board)
    assert table.next_deal()[0].stake == 7


def test_only_leaving_forfeits_it(table):
    ann_earns_it(table, "Bo", "Cy")
    table.do("sit_out", "Ann")
    assert coming(table) == {"Ann": 14, "Bo": 0, "Cy": 0}
    table.do("leave", "Ann")
    table.do("sit", "Ann")
    assert coming(table) == {"Ann": 0, "Bo": 0, "Cy": 0}


@pytest.mark.parametrize(("go", "come"), [("leave", "sit"), ("sit_out", "sit_in")])
def test_an_opponent_who_ducks_it_cannot_return_until_it_is_played(table, go, come):
    ann_earns_it(table, "Bo", "Cy")
    table.do(go, "Bo")
    table.do(come, "Bo")
    assert coming(table) == {"Ann": 14, "Cy": 0}
    play_boards(table, PLAIN)
    assert coming(table) == {"Ann": 0, "Bo": 0, "Cy": 0}


@pytest.mark.parametrize(("go", "come"), [("leave", "sit"), ("sit_out", "sit_in")])
def test_one_who_ducked_it_cannot_return_even_if_it_has_no_opponent(table, go, come):
    ann_earns_it(table, "Bo")
    table.do(go, "Bo")
    table.do(come, "Bo")
    assert table.next_deal() is None
    table.do("sit", "Cy")
    assert coming(table) == {"Ann": 14, "Cy": 0}
    play_boards(table, PLAIN)
    assert coming(table) == {"Ann": 0, "Bo": 0, "Cy": 0}


def test_one_who_timed_out_or_was_moved_ducked_nothing():
    table = AtMatch()
    ann_earns_it(table, "Bo")
    table.match.sit_out("Bo", timed_out=True)
    table.do("sit_in", "Bo")
    assert coming(table) == {"Ann": 14, "Bo": 0}
    chips, carried = table.match.unseat_player("Bo")
    table.match.seat_player("Bo", chips, carried=carried)
    assert coming(table) == {"Ann": 14, "Bo": 0}


def test_a_heads_up_match_takes_a_newcomer_for_it_but_not_the_one_who_left():
    match = ofc.Match(stacks=[500] * 2, names=["Ann", "Bo"])
    play(match, STRONG, WEAK)
    match.leave(1)
    with pytest.raises(pf.IllegalActionError, match="Fantasyland is due"):
        match.join("Bo", 500)
    match.join("Cy", 500)
    assert sorted(match.deal().fantasyland) == [0, 14]


def test_one_who_sits_down_while_it_is_being_earned_is_a_newcomer(in_room):
    deck, moves = model.script(STRONG, WEAK)
    for name in "Ann", "Bo":
        in_room.do("sit", name)
    in_room.deal(deck)
    for call, name in ("sit", "Cy"), ("sit_out", "Bo"), ("sit_in", "Bo"):
        in_room.do(call, name)
    in_room.finish(moves)
    assert coming(in_room) == {"Ann": 14, "Bo": 0}
    assert in_room.room().view("t")["fantasyland_stake"] == 2


@pytest.mark.parametrize("returns", [False, True])
def test_a_room_plays_it_for_a_holder_who_is_away(in_room, returns):
    ann_earns_it(in_room, "Bo")
    in_room.do("sit_out", "Ann")
    deck, moves = model.script(PLAIN, WEAK, fantasyland=[14, 0])
    in_room.deal(deck)
    in_room.finish(moves[:-1])
    expected = in_room.room().hand("t")
    expected.apply(expected.view(0).default_action())
    if returns:
        in_room.do("sit_in", "Ann")
    in_room.room().tick(0)
    hand = in_room.room().hand("t")
    assert hand.player == 0 if returns else hand.result == expected.result


def test_a_match_refuses_those_who_would_have_to_wait():
    match = ofc.Match(stake=[2, 7], level_hands=1, stacks=[500] * 3, names=["Ann", "Bo", "Cy"])
    play(match, STRONG, WEAK, FOULED)
    match.leave(1)
    before = match.to_json()
    for call, *given in (match.join, "Bo", 9), (match.add_chips, 1, 9), (match.join, "Di", 9):
        with pytest.raises(pf.IllegalActionError, match="Fantasyland is due"):
            call(*given)
    assert match.to_json() == before
    assert play(match, PLAIN, None, WEAK).stake == 2
    assert (match.join("Bo", 9), match.stake) == (1, 7)


def test_an_opponent_whom_the_hand_broke_may_buy_back_in_for_it():
    match = ofc.Match(stacks=[500, 500, 1])
    play(match, STRONG, WEAK, FOULED)
    match.add_chips(2, 50)
    assert match.deal().fantasyland == (14, 0, 0)


def test_a_moved_player_brings_its_stake_and_waits_for_the_tables_own():
    source, target = AtMatch(), AtMatch()
    target.set_stake(7)
    for table in source, target:
        ann_earns_it(table, "Bo")
    chips, carried = source.match.unseat_player("Ann")
    target.match.seat_player("Di", chips, carried=carried)
    assert (coming(target), target.match.stake) == ({"Ann": 14, "Bo": 0}, 7)
    play_boards(target, PLAIN)
    assert (coming(target), target.match.stake) == ({"Ann": 0, "Bo": 0, "Di": 14}, 2)


@pytest.mark.parametrize("seed", range(3))
def test_a_tournament_plays_every_fantasyland_at_its_own_stake(seed):
    rng, due, played = random.Random(seed), {}, 0
    names = [f"p{number}" for number in range(8)]
    game = Tournament(ofc.Rules(), names, chips=400, levels=range(1, 99), level_hands=1, seed=seed)
    while not game.over:
        table = rng.choice(game.ready)
        branch = Tournament.from_json(game.to_json())
        dealt = branch.deal(table).fantasyland
        boards = rng.sample([rng.choice([STRONG, PLAIN]), WEAK, FOULED], len(dealt))
        deck, moves = model.script(*boards, fantasyland=dealt)
        hand = game.deal(table, pf.Deck.stacked(deck))
        holders = [name for name, cards in zip(game.names(table), dealt, strict=True) if cards]
        assert holders == [name for name in game.names(table) if name in due]
        assert hand.stake == min([due.pop(name) for name in holders], default=hand.stake)
        played += len(holders)
        for move in moves:
            hand.apply(move)
        earned = zip(game.names(table), hand.result.fantasyland, strict=True)
        due |= {name: hand.stake for name, cards in earned if cards}
        game.settle(table)
    assert played > 2


def test_no_coming_and_going_of_newcomers_stops_a_table_that_has_two_players(in_room):
    rng = random.Random(1)
    ann_earns_it(in_room, "Bo")
    in_room.do("leave", "Bo")
    room = in_room.room()
    for _ in range(150):
        call, name = (
            rng.choice(["sit", "leave", "sit_out", "sit_in"]),
            rng.choice(["Cy", "Di"]),
        )
        try:
            getattr(room, call)("t", name, *[500] * (call == "sit"), now=0)
        except pf.IllegalActionError:
            continue
        ready = [one for one in room.view("t")["players"] if not one["sitting_out"]]
        assert (room.next_tick is not None) == (len(ready) > 1)
