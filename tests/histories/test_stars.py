import io
import random
import tracemalloc
from collections import Counter
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import histories, pineapple
from poker_fast.histories import _pineapple
from tests.histories.stars_samples import CASH, TOURNAMENT, nets, one, results, stars_text
from tests.pineapple.play import SCALE, play_out

CASH_NETS = {"Ann": "-0.05", "Bo": "1.55", "Cy": "-1.50"}


def walk(seats, lines, title="No Limit (5/10)", button=9):
    """A hand of these seats, each with 100, and these lines."""
    head = f"PokerStars Hand #1: Hold'em {title} - 2024/05/06 7:08:09 ET\n"
    head += f"Table 'T' 9-max (Play Money) Seat #{button} is the button\n"
    head += "".join(f"Seat {at}: {name} (100 in chips)\n" for at, name in enumerate(seats, 1))
    result = one(head + lines.replace(", ", "\n") + "\n*** SUMMARY ***\n")
    assert result.status == "match", result
    return [int(nets(result).get(name, 0)) for name in seats]


def test_every_public_hand_matches_or_is_another_game(shared):
    found = Counter()
    for path in (shared / "stars").glob("*.txt"):
        for result in histories.replay(path):
            if b"Omaha" in path.read_bytes():
                assert "another game" in str(result.error)
            else:
                assert result.status in ("match", "raked"), result
                assert result.rake == result.fields["_rake"]
            found[result.status] += 1
    assert found.total() > 90


def test_a_cash_hand():
    result = one(CASH)
    assert (nets(result), result.rake) == (CASH_NETS, Decimal("0.15"))
    assert list(map(str, result.recorded_stacks)) == ["9.95", "9.90", "1198.50"]
    about = [result.fields[name] for name in ("venue", "hand", "table", "currency", "seats")]
    assert about == ["PokerStars", 101, "Vega", "USD", [1, 2, 5]]
    assert _pineapple.replay_in_core(result._outcome.scaled.fields)


def test_a_tournament_hand():
    assert nets(one(TOURNAMENT)) == {"Ann": "-60", "Bo": "-70", "Cy": "130"}


@pytest.mark.parametrize(
    "changes",
    [
        ("Hand #101: ", "Zoom Hand #101: "),
        ("Hand #101: ", "Home Game Hand #101: {Omaha Stud Club}"),
        ("PokerStars Hand #101", "Poker Hand #RC101", "Rake $0.15", "Rake $0.10 | Jackpot $0.05"),
        ("Hold'em No Limit", "Mixed NLH/PLO (Hold'em No Limit,"),
        ("$", "€"),
        ("$", "£"),
        ("$1,200", "$1.200,00", "$0.", "$0,"),
        ("\n", " \r\n"),
        ("\n", "\n\n"),
        (
            "PokerStars",
            "\ufeffTranscript for your last hand\n\n*********** # 1 **************\nPokerStars",
        ),
        ("Table 'Vega' 6-max Seat #5 is the button\n", ""),
        ("Seat #5", "Seat #1"),
        ("Seat 5: Cy ($", "Seat 4: Di ($3 in chips) is sitting out\nSeat 5: Cy ($"),
        ("Ann: folds", 'Bo said, "Ann: calls $0.25"\nAnn is disconnected\nAnn: folds [2c 2h]'),
        ("Cy: mucks hand", 'Cy said, "Cy collected $2.90 from pot"\nCy: shows [As]'),
        ("Ann: folds", "Ann: folds\nAnn leaves the table\nDi joins the table at seat #1"),
        ("Bo collected $2.90 from pot", "Bo cashed out the hand for $2 | Cash Out Fee $0.02"),
        ("$2.90", "$3.90", "$3.05", "$4.05", "*** HOLE", "Cash Drop to Pot : total $1\n*** HOLE"),
    ],
    ids=lambda changes: ascii(changes[1][:24]),
)
def test_the_same_hand_as_others_write_it(changes):
    assert nets(one(CASH, *changes)) == CASH_NETS


@pytest.mark.parametrize(
    "name",
    ["Bo: folds", "Cy x", "C", "a (1 in chips)", "[Ah]", "Seat 2", "Bo collected", "{0}", "Zoë :"],
)
def test_odd_names(name):
    result = one(CASH, "Ann", name)
    assert nets(result) == {name: "-0.05", "Bo": "1.55", "Cy": "-1.50"}
    assert f"{name} -0.05" in result.explain()


@pytest.mark.parametrize(
    "changes",
    [
        ("Bo collected", "Cy collected"),
        ("collected $2.90", "collected $2.80"),
        ("collected $2.90", "collected $3.10"),
        ("Rake $0.15", "Rake $0"),
        ("Total pot $3.05", "Total pot $4"),
        ("Cy: calls $0.80", "Cy: calls $0.70"),
        ("Cy: mucks hand", "Cy: shows [As Ad]", "As Ks", "As Ad"),
    ],
)
def test_a_wrong_payout_differs(changes):
    assert one(CASH, *changes).status == "differs"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("Hold'em No Limit", "Omaha Pot Limit"), "'Omaha' is another game"),
        (("Hold'em", "6+ Hold'em"), "another game"),
        (("Hold'em No Limit", "HORSE (Razz Limit,"), "'Razz' is another game"),
        (("PokerStars Hand", "MERGE_GAME"), "another site's format"),
        (("$8.50", "$0"), "'Bo' plays, but is seated with no chips"),
        ((" in chips", ""), "we read only PHH"),
        (("Ann: folds\n", ""), "'Bo: calls $0.20': it is Ann's turn"),
        (("Ann: folds\n", "", "Ann", "{p2} 50"), "it is {p2} 50's turn"),
        (("Ann: folds", "Ann: checks"), "faces a bet"),
        (("to $1.20", "to $0.50"), "Bo cannot raise to 0.50, only to 0.80 up to 8.20"),
        (("No Limit", "Pot Limit", "to $0.30", "to $0.40"), "only to 0.20 up to 0.35"),
        (("$1,200", "$1,2,0"), "not an amount"),
        (("Seat 2: Bo ($", "Seat 2: Ann ($"), "listed twice"),
        (("2d] [3s]", "2c] [3s]"), "changes the cards"),
    ],
)
def test_what_cannot_be_replayed_is_named(changes, words):
    assert words in str(one(CASH, *changes).error)


BLINDS = "A: posts small blind 5, B: posts big blind 10"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "C: posts small & big blinds 15, C: checks, D: raises 20 to 30, A: folds, "
            "B: folds, C: folds, D collected 40 from pot",
            [-5, -10, -15, 30],
        ),
        (
            "D: posts small blind 5, C: folds, D: calls 10, A: folds, B: folds, "
            "D collected 30 from pot",
            [-5, -10, 0, 15],
        ),
        (
            "D: posts big blind 10, C: folds, D: checks, A: folds, B: folds, "
            "D collected 25 from pot",
            [-5, -10, 0, 15],
        ),
        (
            "C: posts straddle 20, D: folds, A: folds, B: folds, C collected 25 from pot",
            [-5, -10, 15, 0],
        ),
        (
            "C: posts big blind 20, D: folds, A: folds, B: folds, C collected 25 from pot",
            [-5, -10, 15, 0],
        ),
        (
            "B: posts the ante 10, C: raises 10 to 20, D: folds, A: folds, B: folds, "
            "C collected 35 from pot",
            [-5, -20, 25, 0],
        ),
        (
            "D: post now 10, C: folds, D: checks, A: folds, B: folds, D collected 25 from pot",
            [-5, -10, 0, 15],
        ),
        ("A: folds, B collected 10 from pot", [-5, 5, 0, 0]),
    ],
)
def test_forced_bets(lines, expected):
    assert walk("ABCD", f"{BLINDS}, {lines}") == expected


@pytest.mark.parametrize("straddle", ["straddle 20", "posts straddle 15"])
def test_a_straddle_from_a_blind_is_stated_whole_or_as_what_is_added(straddle):
    lines = f"{BLINDS}, A: {straddle}, B: folds, C: raises 20 to 40, A: folds, "
    assert walk("ABC", lines + "C collected 50 from pot") == [-20, -10, 30]


FLOP = "*** FLOP *** [Ah 7c 2d]"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("C: calls 10, D: raises 20 to 30, C has left the table, A: folds, B: folds", 35),
        ("C: calls 10, A has left the table, D: raises 20 to 30, B: folds, C: folds", 35),
        (
            "C: calls 10, A leaves the table, B leaves the table, D: raises 20 to 30, C: folds",
            35,
        ),
        (
            "C: calls 10, D: calls 10, A: calls 5, B: checks, A has left the table, "
            f"{FLOP}, B: checks, C: checks, D: bets 10, B: folds, C: folds",
            40,
        ),
    ],
)
def test_one_who_leaves_folds_at_the_next_turn(lines, expected):
    assert walk("ABCD", f"{BLINDS}, {lines}, D collected {expected} from pot")[3] == expected - 10


def test_one_who_leaves_all_in_stays_in_the_hand():
    lines = f"{BLINDS}, A: raises 90 to 100, A leaves the table, B: calls 90, {FLOP}, "
    lines += "*** TURN *** [3s], *** RIVER *** [9h], A: shows [As Ks], B: shows [Qs Qd], "
    assert walk("AB", lines + "A collected 200 from pot", button=1) == [100, -100]
    lines = lines.replace("A: shows [As Ks], ", "").replace("to 100", "to 100 and is all-in")
    assert walk("AB", lines + "B collected 200 from pot", button=1) == [-100, 100]


def test_the_board_after_an_all_in_may_be_only_in_the_summary():
    text = CASH[: CASH.index("*** TURN")] + CASH[CASH.index("*** SHOW") :]
    assert nets(one(text, "$8.50", "$1.50")) == CASH_NETS
    assert one(text, "$8.50", "$1.50", "Board [Ah", "Board [Ad").status == "unfinished"
    assert one(text).status == "error"


def test_no_small_blind_and_a_button_blind():
    assert walk(
        "ABC",
        "A: posts big blind 10, B: raises 10 to 20, C: folds, A: folds, B collected 20 from pot",
    ) == [-10, 10, 0]
    antes = "A: posts the ante 10, B: posts the ante 10, C: posts the ante 10"
    lines = f"{antes}, C: posts button blind 10, A: calls 10, B: folds, C: folds, "
    lines += "A collected 50 from pot"
    assert walk("ABC", lines, "No Limit (Button Blind 10 - Ante 10)") == [30, -10, -20]


def test_a_cap_is_an_all_in():
    lines = f"{BLINDS}, A: raises 30 to 40 and has reached the 40 cap, B: calls 30, "
    lines += "*** FLOP *** [Ah 7c 2d], *** TURN *** [3s], *** RIVER *** [9h], "
    lines += "A: shows [As Ks], B: shows [Qs Qd], A collected 80 from pot"
    assert walk("AB", lines, "No Limit (5/10 - 40 Cap - )", button=1) == [40, -40]


def test_cancelled_and_cut_off_hands_spoil_no_other():
    start = CASH[: CASH.index("Bo: posts")]
    found = results(
        f"{start}Hand cancelled\n*** SUMMARY ***\n{start}{CASH.strip()}\ufeff{TOURNAMENT}"
    )
    assert [(result.line, result.status) for result in found[:3]] == [
        (1, "cancelled"),
        (9, "unfinished"),
        (15, "raked"),
    ]
    assert (found[0].payoffs, found[3].status) == ((0, 0, 0), "match")


def test_a_hand_past_the_limit_fails_alone():
    first, second = results(CASH + "x" * 3_000_000 + "\n" + CASH)
    assert isinstance(first.error, pf.LimitError)
    assert second.status == "raked"


def test_memory_does_not_grow_with_the_hands():
    def peak(hands):
        stream = io.BytesIO(f"{CASH}{'x' * 8000}\n".encode() * hands)
        tracemalloc.start()
        try:
            assert sum(result.status == "raked" for result in histories.replay(stream)) == hands
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(160) < peak(50) + 200_000


def test_the_engines_hands_come_back_from_text():
    rng = random.Random(4)
    structures = [pineapple.NoLimit(), pineapple.PotLimit(), pineapple.FixedLimit(10, 20)]
    for seed in range(400 * SCALE):
        rules = pineapple.Rules(
            small_blind=5,
            discard=None,
            betting=rng.choice(structures),
            ante=rng.choice([0, 0, 3]),
            straddles=rng.choice([(), (), (20,)]),
        )
        stacks = [rng.randint(1, rng.choice([25, 300])) for _ in range(rng.randint(2, 9))]
        hand = play_out(rng, pineapple.Hand(rules, stacks, pf.Deck(seed)))
        text = stars_text(hand, seed, rng.choice([0, 5]))
        assert list(map(Decimal, nets(one(text)).values())) == [
            Decimal(net) / 100 for net in hand.payoffs()
        ], text


def test_a_folder_is_searched_for_text_that_holds_hands(cli, tmp_path):
    (tmp_path / "HH Vega.TXT").write_text(CASH, encoding="utf-16")
    (tmp_path / "notes.txt").write_text("Call less.\n")
    (tmp_path / "photo.txt").write_bytes(bytes(range(256)))
    assert cli("replay", tmp_path) == (0, "1 hand: 1 matched but for the rake (0.15 raked)\n", "")
    assert cli("replay", tmp_path / "notes.txt").refused("PokerStars")


@pytest.mark.parametrize(
    "text",
    [
        "***** Hand History for Game 1 *****\nSeat 1: Ann ( $2 USD )\nSeat 2: Bo (  $ 3 USD )\n",
        "Stage #1: Holdem\nSeat 5 - ANN ($98 in chips)\nSeat 6 - BO ($10 in chips)\n",
        "Starting Hand #1\r\nSeat 1: Ann - $4\r\nSeat 2: Bo - $0.67\r\n",
        "Winamax Poker - CashGame\nSeat 2: Ann (10€)\nSeat 3: Bo (14€)\n",
        "Main PokerStars n°1\nSiège 1 : Ann (1500 en jetons)\nSiège 2 : Bo (900 en jetons)\n",
        '<?xml version="1.0"?>\n<session sessioncode="1">\n',
        "entry,at\n-- starting hand #1 (id: a) --,2024\n",
    ],
)
def test_another_sites_hands_in_a_folder_are_told_what_we_read(cli, tmp_path, text):
    (tmp_path / "hands.txt").write_bytes(text.encode())
    (tmp_path / "notes.txt").write_text("Seat 1: Ann calls 3 streets\nSeat 2: Bo (tight)\n")
    (tmp_path / "summary.txt").write_text("PokerStars Tournament #7\n  1: Ann (Peru), $9\n")
    status, _, errors = cli("replay", tmp_path)
    (line,) = errors.splitlines()
    assert status == 2
    assert "hands.txt: this is not a hand history that we read: only PHH" in line
