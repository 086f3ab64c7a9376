import datetime
import io
import pickle
import random
import re
import tomllib
from decimal import Decimal
from itertools import islice
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories, ofc, pineapple
from tests.histories.card_room import dealt
from tests.pineapple.play import SCALE, call_down, finished_hands, play, play_out


def cards_in(text):
    return set(re.findall("[2-9TJQKA][cdhs]", " ".join(tomllib.loads(text)["actions"])))


def ofc_hands(count):
    rng = random.Random(3)
    for seed in range(count * SCALE):
        players = rng.choice([2, 3])
        hand = ofc.Hand(
            ofc.Rules(progressive=True, royalties=rng.choice([ofc.AMERICAN, ofc.RUSSIAN])),
            stake=rng.randint(1, 5),
            deck=pf.Deck(seed),
            stacks=rng.choice([None, [rng.randint(1, 40) for _ in range(players)]]),
            fantasyland=[rng.choice([0, 0, 0, 14, 17]) for _ in range(players)],
        )
        while hand.player is not None:
            view = hand.view(hand.player)
            if len(view.cards) > 5:
                hand.apply(ofc.solve_fantasyland(view.cards, hand.rules).board)
            else:
                hand.apply(rng.choice(list(hand.legal_actions())))
        yield hand


def caribbean_hands(count):
    side_bets = caribbean.Rules(
        max_payout=50, progressive=caribbean.Progressive(), five_plus_one=caribbean.FivePlusOne()
    )
    for seed in range(count * SCALE):
        if seed % 2:
            hand = caribbean.Hand(
                side_bets, 7, pf.Deck(seed), progressive=True, five_plus_one=3, meter=54321
            )
        else:
            hand = caribbean.Hand(None, 10, pf.Deck(seed))
        hand.apply("bet" if seed % 3 else "fold")
        yield hand


GAMES = {
    "pineapple": lambda count: finished_hands(8 * count, seed=11),
    "ofc": ofc_hands,
    "caribbean": caribbean_hands,
}


@pytest.mark.parametrize("game", GAMES)
def test_a_written_hand_replays_exactly(game):
    for hand in GAMES[game](40):
        text = histories.dumps(hand, dealer=True)
        again = histories.loads(text)
        assert again.status == "match"
        assert (again.hand.history, again.hand.rules) == (hand.history, hand.rules)
        assert again.hand.payoffs() == hand.payoffs()
        assert histories.dumps(again.hand, dealer=True) == text


@pytest.mark.parametrize("game", GAMES)
def test_one_seats_history_pays_the_same_and_holds_only_what_it_saw(game):
    for at, hand in enumerate(GAMES[game](30)):
        seat = at % len(hand.payoffs())
        view, text = hand.view(seat), histories.dumps(hand, seat=seat)
        if game == "pineapple":
            seen = (*view.cards, view.discarded, *view.board, *sum(view.shown, ()))
        elif game == "ofc":
            seen = (*view.discards, *[card for board in view.boards for card in board.cards])
        else:
            seen = view.cards + view.dealer_cards
        assert cards_in(text) == {str(card) for card in seen if card is not None}
        assert "_burns" not in text
        again, whole = histories.loads(text), histories.loads(histories.dumps(hand, dealer=True))
        assert (again.status, again.explain()) == ("match", whole.explain())
        assert again.hand is None or again.hand.view(seat) == view


def test_a_history_is_pinned():
    rules = pineapple.Rules(small_blind=2, betting=pineapple.FixedLimit(4, cap=None))
    hand = pineapple.Hand.from_cards(rules, [50, 60], ["AhKhAs", "JcTc9d"], "9h8h2c")
    play(hand, "call, check, discard Kh, discard Tc, raise 4, fold")
    assert histories.dumps(hand, seat=1, names=["Ann", "Bo"]) == (
        "variant = 'pineapple'\n"
        "_poker_fast = 2\n"
        "ante_trimming_status = true\n"
        "antes = [0, 0]\n"
        "blinds_or_straddles = [2, 4]\n"
        "small_bet = 4\n"
        "big_bet = 4\n"
        "_rules = {small_blind = 2, big_blind = 4, betting = {structure = 'fixed-limit', "
        "small_bet = 4, big_bet = 4, cap = 'none', uncapped_heads_up = false}, discard = 'flop', "
        "ante = 0, big_blind_ante = 0, straddles = [], high_low = false, open_fold = false, "
        "rake = 'none', showdown = 'all', max_runs = 1}\n"
        "starting_stacks = [50, 60]\n"
        "players = ['Ann', 'Bo']\n"
        "_viewer = 'p2'\n"
        "actions = ['d dh p1 ??????', 'd dh p2 JcTc9d', 'p2 cc', 'p1 cc', 'd db 9h8h2c', "
        "'p1 sd ??', 'p2 sd Tc', 'p1 cbr 4', 'p2 f']\n"
        "finishing_stacks = [54, 56]\n"
    )


def test_dead_blinds_and_posts_replay():
    rng = random.Random(2)
    for seed in range(60):
        parts = [tuple(rng.choice([0, 0, 1, 4, 8]) for _ in range(4)) for _ in range(4)]
        rules, stacks = pineapple.Rules(big_blind=4), [rng.randint(1, 30) for _ in range(4)]
        forced = pineapple.ForcedBets(*parts)
        hand = play_out(rng, pineapple.Hand(rules, stacks, pf.Deck(seed), forced=forced))
        assert sum(hand.payoffs()) == 0
        assert histories.loads(histories.dumps(hand, dealer=True)).hand.history == hand.history


def test_many_games_share_a_file():
    hands = [next(iter(make(1))) for make in GAMES.values()]
    results = list(histories.replay(io.StringIO(histories.dumps_many(hands, dealer=True))))
    results = pickle.loads(pickle.dumps(results))
    assert [(result.label, result.hand.history) for result in results] == [
        (str(at), hand.history) for at, hand in enumerate(hands, 1)
    ]


def finished():
    return call_down(pineapple.Hand(pineapple.Rules(), [9, 9], pf.Deck(1)))


@pytest.mark.parametrize(
    "name", ["O'Hara", 'a"b\\', "'''", '"""', "x\n[2]\ny", "\x1b\x7f\0", "Zoë"]
)
def test_any_text_survives_as_text(name):
    extra = {name: name, "time": datetime.time(9, 5), "_more": {"a b": [1.5, True]}}
    text = histories.dumps(finished(), names=[name, "B"], fields=extra, label=name, dealer=True)
    results = list(histories.replay(io.StringIO(text * 2)))
    assert [result.status for result in results] == ["match"] * 2
    assert results[0].fields["players"] == [name, "B"]
    assert {key: results[0].fields[key] for key in extra} == extra
    assert "\x1b" not in results[0].explain() + results[0].where


def test_balances_can_be_given_where_the_game_keeps_none():
    hand = next(caribbean_hands(1))
    assert histories.loads(
        histories.dumps(hand, stacks=[500, 0], dealer=True)
    ).finishing_stacks == (490, 10)


def test_what_cannot_be_written_is_refused():
    loop = []
    loop.append(loop)
    for options, words in [
        ({"seat": 2}, "seat must be"),
        ({"names": ["A"]}, "2 seats, but 1 names"),
        ({"names": ["A", "\ud800"]}, "Unicode"),
        ({"stacks": [1, 1]}, "of its own"),
        ({"fields": {"actions": []}}, "from the hand itself"),
        ({"fields": {"_forced": {}}}, "from the hand itself"),
        ({"fields": {"x": None}}, "cannot hold"),
        ({"fields": {"x": 10**5000}}, "cannot hold"),
        ({"fields": {"x": loop}}, "nested"),
        ({"fields": {"x": "y" * 2**20}}, "at most"),
        ({"label": -1}, "label"),
    ]:
        with pytest.raises((pf.PokerError, TypeError), match=words):
            histories.dumps(finished(), **{"seat": 0, **options})
    with pytest.raises(pf.IllegalActionError, match="not over"):
        histories.dumps(pineapple.Hand(pineapple.Rules(), [9, 9]), dealer=True)
    with pytest.raises(TypeError):
        histories.dumps("hand", dealer=True)


@pytest.mark.parametrize("card_room", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_history_is_refused_or_replayed_and_never_crashes(game, card_room):
    rng = random.Random(8)
    junk = ["", "0", "-1", "'x'", "[]", "{}", "1.5", "nan", "true", "[[1]]", "1979-05-27", "9" * 50]
    words = ["p1", "p2", "p3", "d", "sm", "sd", "dh", "db", "f", "cc", "??", "As", "-", "_place"]
    statuses = set()
    hands = (hand for hand, _ in dealt(game)) if card_room else GAMES[game](6)
    for hand in islice(hands, 6 * SCALE):
        text = histories.dumps(hand, **rng.choice([{"dealer": True}, {"seat": 0}]))
        for _ in range(120):
            if rng.random() < 0.5:
                spot = rng.choice(list(re.finditer(r"\[[^][]*\]|'[^']*'|\b\d+\b|true|false", text)))
                damaged = text[: spot.start()] + rng.choice(junk) + text[spot.end() :]
            else:
                actions = tomllib.loads(text)["actions"]
                at, parts = rng.randrange(len(actions)), rng.choice(actions).split()
                parts[rng.randrange(len(parts))] = rng.choice(words)
                new = rng.choice([[], [" ".join(parts)], [rng.choice(actions), actions[at]]])
                actions[at : at + 1] = new
                damaged = re.sub("(?m)^actions = .*", f"actions = {actions}", text)
            (result,) = histories.replay(io.StringIO(damaged))
            statuses.add(result.status)
            assert result.error or result.explain()
    assert {"match", "error"} <= statuses


@pytest.mark.parametrize("game", GAMES)
def test_money_is_written_exactly_and_replays_to_the_same_hand(game):
    for at, hand in enumerate(GAMES[game](8)):
        decimals = (2, 1, 8)[at % 3]
        again = histories.loads(histories.dumps(hand, decimals=decimals, dealer=True))
        assert (again.status, again.decimals) == ("match", decimals)
        assert (again.hand.history, again.hand.rules) == (hand.history, hand.rules)
        assert tuple(net * 10**decimals for net in again.payoffs) == hand.payoffs()
        assert again.explain()


def test_money_keeps_every_digit():
    hand = pineapple.Hand(pineapple.Rules(small_blind=5), [250, 10**18 - 1], pf.Deck(1))
    text = histories.dumps(
        play(hand, "raise 30, fold"), decimals=2, fields={"currency": "USD"}, dealer=True
    )
    assert "starting_stacks = [2.50, 9999999999999999.99]" in text
    assert "'p2 cbr 0.30'" in text
    assert histories.loads(text).finishing_stacks == (
        Decimal("2.4"),
        Decimal("10000000000000000.09"),
    )
    with pytest.raises(pf.FileFormatError, match="not whole chips"):
        histories.loads(text.replace("0.30", "0.305"))


@pytest.mark.parametrize("game", GAMES)
def test_what_we_write_has_the_fields_and_stacks_that_phh_requires(game):
    for hand in GAMES[game](8):
        fields = tomllib.loads(histories.dumps(hand, dealer=True))
        assert len(fields["antes"]) == len(fields["starting_stacks"]) == hand.seat_count
        assert min(fields["starting_stacks"]) > 0
        assert min(fields["finishing_stacks"] + fields.get("winnings", [])) >= 0


@pytest.mark.parametrize("game", GAMES)
def test_a_spectators_history_holds_only_what_was_turned_up(game):
    for hand in GAMES[game](8):
        text = histories.dumps(hand, spectator=True)
        public = {str(card) for event in hand.view(None).history for card in event.cards}
        if game == "ofc":
            public = {str(card) for board in hand.view(None).boards for card in board.cards}
        elif game == "caribbean":
            public = set(map(str, hand.view(None).cards + hand.view(None).dealer_cards))
        assert cards_in(text) == public
        assert "_burns" not in text
        assert histories.loads(text).payoffs == hand.payoffs()
    with pytest.raises(pf.PokerError, match="only one of"):
        histories.dumps(hand, seat=0, spectator=True)


def test_the_stored_histories_of_version_2():
    results = list(histories.replay(Path(__file__).parents[1] / "stored" / "2" / "hands.phhs"))
    assert [(result.status, result.finishing_stacks) for result in results] == [
        ("match", (-10, 10)),
        ("match", (Decimal("2.40"), Decimal("10.10"))),
    ]


@pytest.mark.parametrize("write", [histories.dumps, lambda hand: histories.dumps_many([hand])])
def test_a_history_is_never_written_until_the_caller_says_whose_view_it_is(write):
    with pytest.raises(TypeError, match=r"seat=.*spectator=True.*dealer=True"):
        write(finished())


def test_no_hands_need_a_view_too():
    with pytest.raises(TypeError, match="whose view"):
        histories.dumps_many([])


def posted(script):
    forced = pineapple.ForcedBets(blinds=(1, 2, 0, 0), posts=(0, 0, 0, 2))
    hand = pineapple.Hand(pineapple.Rules(discard=None), [50] * 4, pf.Deck(1), forced=forced)
    return call_down(play(hand, script))


def at_equal_blinds(script):
    rules = pineapple.Rules(small_blind=2, big_blind=2, discard=None, open_fold=True)
    return call_down(play(pineapple.Hand(rules, [50, 50], pf.Deck(1)), script))


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize(
    ("make", "script"),
    [
        (posted, ""),
        (posted, "raise 6, fold"),
        (posted, "fold, raise 6, fold, fold"),
        (at_equal_blinds, ""),
        (at_equal_blinds, "raise 6, fold"),
        (at_equal_blinds, "fold"),
    ],
)
def test_a_post_and_equal_blinds_are_valid_phh_that_others_play_to_the_same_stacks(make, script):
    hand = make(script)
    text = histories.dumps(hand, dealer=True)
    assert min(tomllib.loads(text)["blinds_or_straddles"]) >= 0
    assert histories.loads(text).hand.history == hand.history
    plain = re.sub(r"(?m)^_.*\n", "", text)
    assert histories.loads(plain).finishing_stacks == hand.stacks
    *_, state = pytest.importorskip("pokerkit").HandHistory.loads(plain)
    assert tuple(state.stacks) == hand.stacks


@pytest.mark.parametrize(
    ("make", "written", "once"),
    [(posted, "[1, 2, 0, 0]", "[1, 2, 0, -2]"), (at_equal_blinds, "[0, 2]", "[-2, 2]")],
)
def test_the_negative_blinds_of_the_first_releases_still_replay(make, written, once):
    text = histories.dumps(make(""), dealer=True)
    written, once = f"straddles = {written}", f"straddles = {once}"
    assert written in text
    assert histories.loads(text.replace(written, once)).hand.history == make("").history
    with pytest.raises(pf.FileFormatError, match="blinds_or_straddles is"):
        histories.loads(text.replace(written, once.replace("-2", "-3")))
