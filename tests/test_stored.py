"""What a release stored keeps opening. stored/1 holds version 1 of each format: never edit it."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, fair, histories, ofc, pineapple
from poker_fast.ledger import Ledger
from tests.test_fair import DECK

STORED = Path(__file__).with_name("stored") / "1"

STUD = caribbean.Rules(
    paytable=caribbean.Paytable(full_house=8),
    max_payout=5000,
    progressive=caribbean.Progressive(contribution=100),
    five_plus_one=caribbean.FivePlusOne(),
)
# Nines full: the ante, the bet at 8 to 1, the jackpot's 100 less its cost, and 5+1 at 20 to 1.
STUD_WIN = 10 + 20 * 8 + 100 - 1 + 2 * 20

POT_LIMIT = pineapple.Rules(
    small_blind=2, big_blind=4, ante=1, betting=pineapple.PotLimit(), high_low=True
)
TO_THE_SHOWDOWN = ("discard 9d", "bet 20", "call", "check", "check", "check", "check")
POT_LIMIT_LOSS = 1 + 10 + 20  # aces lose to a straight, and there is no low

OPEN_FACE = ofc.Rules(royalties=ofc.AMERICAN.changed(bottom={"flush": 5}), progressive=True)
BOARDS = ("QsQh2d / 9c9d9h3s4s / AcKcJc7c5c", "2c3c4d / 8s8h5d6d7d / TsThTd6h6s")
LAST_STREET = ("Qh2d / /", "3c4d / /")
OPEN_FACE_WIN = 2 * (1 + (7 + 2 + 5) - 6)  # at a stake of 2: two rows of three, and the royalties


@pytest.fixture(params=["json", "pickle"])
def load(request):
    def read(name, kind):
        data = (STORED / f"{name}.{request.param}").read_bytes()
        return kind.from_json(data) if request.param == "json" else pickle.loads(data)

    return read


def play(hand, actions):
    for action in actions:
        hand.apply(action)
    return hand.payoffs()


@pytest.mark.parametrize(
    ("game", "rules", "actions", "win"),
    [
        ("caribbean", STUD, ["bet"], STUD_WIN),
        ("pineapple", POT_LIMIT, TO_THE_SHOWDOWN, -POT_LIMIT_LOSS),
        ("ofc", OPEN_FACE, LAST_STREET, OPEN_FACE_WIN),
    ],
)
def test_a_hand_plays_on(load, game, rules, actions, win):
    hand = load(f"{game}_hand", getattr(pf, game).Hand)
    assert hand.view(0).rules == rules
    assert play(hand, actions) == (win, -win)


def test_a_pineapple_table_plays_on(load):
    table = load("pineapple_table", pineapple.Table)
    play(table.hand, TO_THE_SHOWDOWN)
    chips = {player.name: player.chips for player in table.players}
    assert chips == {"Ann": 100 - POT_LIMIT_LOSS, "Bo": 60 + POT_LIMIT_LOSS}
    for _ in range(5):
        play(table.deal(), ["fold"])
    assert table.rules == POT_LIMIT.scaled(2)


def test_an_ofc_match_plays_on(load):
    match = load("ofc_match", ofc.Match)
    play(match.hand, LAST_STREET)
    match.settle()
    assert (match.names, match.fantasyland) == (("Ann", "Bo"), (14, 0))
    assert match.stacks == (100 + OPEN_FACE_WIN, 100 - OPEN_FACE_WIN)


def test_a_shuffle_and_its_reveal(load):
    shuffle = load("shuffle", fair.Shuffle)
    shuffle.add_seed("bob")
    reveal = fair.Reveal.from_json((STORED / "reveal.json").read_bytes())
    assert shuffle.deck().deal(52) == reveal.verify() == pf.parse_cards(DECK)


def test_pickled_values():
    found = pickle.loads((STORED / "values.pickle").read_bytes())
    assert (len(found["deck"]), found["deck"].deal(2)) == (51, pf.parse_cards("Kd Qh"))
    assert (found["card"].rank, found["value"].category) == (12, pf.Category.PAIR)
    assert found["board"] == ofc.Board.parse(BOARDS[0])
    assert found["rules"] == [STUD, POT_LIMIT, OPEN_FACE]
    assert caribbean.analyze(strategy=found["strategy"]).net == -1_059_715_400_580


def test_a_deck_with_jokers_and_hands_of_the_variants():
    deck = pickle.loads((STORED.with_name("2") / "joker_deck.pickle").read_bytes())
    assert (len(deck), pf.format_cards(deck.deal(2))) == (53, "X2 As")
    assert ofc.Hand(ofc.Rules(jokers=2), deck=deck).player == 0
    wild, low = histories.replay(STORED.with_name("2") / "ofc_variants.phhs")
    assert (wild.status, wild.hand.payoffs()) == ("match", (17, -17))  # a scoop, queens, a flush
    assert (low.status, low.hand.payoffs()) == ("match", (22, -22))  # a scoop, kings, 7-5-4-3-2


def test_histories():
    replays = list(histories.replay(STORED / "hands.phhs"))
    assert [replay.status for replay in replays] == ["match"] * 4
    wins = [replay.hand.payoffs()[0] for replay in replays]
    assert wins == [STUD_WIN, -POT_LIMIT_LOSS, OPEN_FACE_WIN, 2]


def test_rules_files(cli):
    assert caribbean.Rules.from_toml((STORED / "caribbean_rules.toml").read_bytes()) == STUD
    run = cli("ofc", "score", *BOARDS, "--stake", 2, "--json", "--rules", STORED / "ofc_rules.toml")
    assert json.loads(run.out)["chips"] == [OPEN_FACE_WIN, -OPEN_FACE_WIN]


@pytest.mark.parametrize(
    ("game", "rules", "done", "options"),
    [
        (
            "caribbean",
            STUD,
            20_000,
            {"ante": 5, "progressive": True, "bankroll": 200, "session": 50},
        ),
        ("pineapple", POT_LIMIT, 2000, {"players": 3}),
        ("ofc", OPEN_FACE, 40, {"strategy": "random"}),
    ],
)
def test_a_checkpoint_resumes(tmp_path, game, rules, done, options):
    file, steps = shutil.copy(STORED / f"{game}_checkpoint.json", tmp_path), []
    resumed = pf.simulate(
        rules, 2 * done, checkpoint=file, progress=lambda hands, _: steps.append(hands), **options
    )
    assert resumed == pf.simulate(rules, 2 * done, seed=1, **options)
    assert min(steps) > done // 2  # it did not start again


@pytest.fixture
def ledger(tmp_path):
    with Ledger(shutil.copy(STORED / "ledger.sqlite3", tmp_path)) as ledger:
        yield ledger


def test_a_ledger(ledger):
    ledger.audit()
    ann = ledger.account("Ann")
    assert (ann.bought, ann.balance, ledger.house) == (900, 890, 10)
    *unfinished, folded = ledger.entries()
    assert [entry.game for entry in unfinished] == ["ofc", "pineapple", "caribbean"]
    assert folded.payoffs == (-10, 10)
    assert set(folded.hand().view(0).cards) == set(folded.reveal.verify()[:5])


def test_the_tables_in_a_ledger_play_on(ledger):
    pytest.importorskip("textual")
    from poker_fast.table.caribbean.game import Stud
    from poker_fast.table.ofc.game import OpenFace
    from poker_fast.table.pineapple.game import CashGame
    from poker_fast.table.sitting import Sitting
    from tests.table.player import first_legal, played_out

    for game in Stud, CashGame, OpenFace:
        sitting = Sitting.open(ledger, "Ann", game)
        assert sitting.in_play
        played_out(sitting, first_legal)
    assert (ledger.account("Ann").hands, ledger.account("Ann").held) == (4, 0)
    ledger.audit()


def test_a_damaged_key_is_shown_short_and_escaped():
    saved = (STORED / "ofc_hand.json").read_text().replace('"stake"', '"\\u001b' + "x" * 999 + '"')
    table = "[" + "x" * 999 + "]\n"
    forced = pineapple.ForcedBets(blinds=(2, 2))
    blinds = pineapple.Hand(POT_LIMIT, [9, 9], forced=forced).to_json()
    for read, text in (
        (ofc.Hand.from_json, saved),
        (pineapple.Hand.from_json, blinds.replace('"dead"', '"\\u001b' + "x" * 999 + '"')),
        (caribbean.Rules.from_toml, table * 2),
        (histories.loads, f"a = {{{'x' * 999} = 1, {'x' * 999} = 2}}"),
    ):
        with pytest.raises(pf.FileFormatError) as refused:
            read(text)
        assert str(refused.value).isprintable() and len(str(refused.value)) < 600
