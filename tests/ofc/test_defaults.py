"""What OFC answers when the caller sets nothing, and the settings that it will not ignore."""

import copy
import json
import pickle
import random
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import histories, ofc
from poker_fast._games import OFC
from poker_fast.cli.commands._rules import rules_from
from tests.ofc import variant_model

STORED = Path(__file__).parents[1] / "stored" / "2"
DEUCE, WILD = ofc.Rules(middle="deuce"), ofc.Rules(jokers=2)
TIED, STAYS = "Kc6h6c7cJh8s9c9h6sQh5hJcJdKh", "7c5d5sQsJc5cJs2d4s7s9sKsAcJd"
QUADS_OR_FLUSHES = "2c2d2h2s KcTc8c4c Qd9d5d3d 7s Ah"
LOW = "KsKh2d / 7c5d4h3s2c / 9c9d9h9s8s"
WHEEL = "QsQh3d / Ac5h4s3c2h / TcTdTh6s6d"


def in_fantasyland(cards, rules=None, **keywords):
    return ofc.View(boards=["//", "//"], rules=rules, cards=cards, fantasyland=[14, 0], **keywords)


@pytest.mark.parametrize(
    ("cards", "board"),
    [
        (TIED, "KhKcQh / 9c8s7c6s5h / JhJdJc6h6c"),  # one of three settings with 18 in royalties
        (STAYS, "5s5d5c / AcJsJdJc7c / KsQs9s7s4s"),
    ],
)
def test_solve_advise_and_a_time_out_agree(cli, cards, board):
    view, best = in_fantasyland(cards), ofc.solve_fantasyland(cards)
    assert best.board == ofc.Board.parse(board) != ofc.solve_fantasyland(cards, None, 0).board
    assert best.action == ofc.advise(view, seed=1)[0].action == view.default_action()
    assert ofc.best_settings(cards)[0] == best
    solved = json.loads(cli("ofc", "solve", cards, "--json").out)
    advised = json.loads(cli("ofc", "advise", cards, "--seed", 1, "--json").out)
    assert solved["settings"][0]["board"] == advised["moves"][0]["action"] == str(best.board)
    assert (solved["repeat_value"], solved["stay"]) == (9.6, None)
    assert ("A repeat counts as 9.6 points" in cli("ofc", "solve", cards).out) == best.repeats


@pytest.mark.parametrize("rules", [ofc.Rules(), DEUCE, WILD], ids=["usual", "deuce", "jokers"])
def test_breaking_ties_costs_no_royalty_and_wins_rows(rules):
    worth, gain = ofc.fantasyland_values(rules)[0], 0
    for seed in range(300):
        hand = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers), fantasyland=[0, 14])
        while hand.player == 0:
            hand.apply(ofc.quick_action(hand.view(0)))
        cards, other = hand.view(1).cards, hand.boards[0]
        best, plain = (ofc.solve_fantasyland(cards, rules, value) for value in ("auto", worth))
        assert (best.royalties, best.repeats) == (plain.royalties, plain.repeats)
        assert ofc.best_settings(cards, rules, count=100)[0] == best
        gain += ofc.score([best.board, other])[0] - ofc.score([plain.board, other])[0]
    assert gain > 0


@pytest.mark.parametrize(("repeats", "royalties"), [(0, 10), (1, 12)])
def test_a_time_out_values_only_a_repeat_that_may_still_be_earned(repeats, royalties):
    view = in_fantasyland(QUADS_OR_FLUSHES, ofc.Rules(repeat="classic"), repeats=[repeats, 0])
    assert ofc.royalties(view.board.after(view.default_action())) == royalties


def boards_of(hand):
    """The finished hand's boards, by every way that a caller can come by them."""
    view, sheet = hand.view(0), hand.result
    texts = list(map(str, hand.boards))
    yield from (hand.boards, view.boards, sheet.boards, view.result.boards, hand.copy().boards)
    yield ofc.Hand.from_json(hand.to_json()).boards
    yield from (pickle.loads(pickle.dumps(one)).boards for one in (hand, view, sheet))
    yield from (pickle.loads(pickle.dumps(hand.boards)), copy.deepcopy(hand.boards))
    yield ofc.score_sheet(texts, hand.rules).boards
    yield from (
        ofc.View(boards=texts, rules=hand.rules).boards,
        ofc.View(boards=view.boards).boards,
    )


@pytest.mark.parametrize("form", [DEUCE, WILD, ofc.Rules()], ids=["deuce", "jokers", "usual"])
def test_a_board_from_a_hand_answers_by_that_hands_rules(form):
    rng, fouls = random.Random(1), set()
    for seed in range(12):
        rules = variant_model.random_rules(form, rng)
        hand = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers))
        while hand.player is not None:
            play = ofc.quick_action if seed % 3 else lambda view: rng.choice(view.legal_actions())
            hand.apply(play(hand.view(hand.player)))
        cards = [board.cards for board in hand.boards]
        in_core, points = ofc.judge_many(cards, rules), ofc.score_many([cards], rules)[0]
        fouled = in_core.fouled.tolist()
        fouls.update(fouled)
        for boards in boards_of(hand):
            assert [board.fouled for board in boards] == list(map(ofc.fouled, boards)) == fouled
            assert [board.must_foul() for board in boards] == fouled
            assert list(map(ofc.royalties, boards)) == in_core.royalties.tolist()
            assert list(ofc.score(boards)) == points.tolist()
    assert fouls == {False, True}


def test_the_solvers_and_the_advisers_boards_know_their_rules():
    cards = LOW.replace("/", "") + "6c"
    view = in_fantasyland(cards, DEUCE)
    advised = view.board.after(ofc.advise(view, 12, seed=1)[0].action)
    for board in ofc.solve_fantasyland(cards, DEUCE).board, advised:
        assert (board.fouled, ofc.royalties(board)) == (False, 8 + 8 + 10)
        assert ofc.fouled(board, ofc.Rules()) and ofc.Board.parse(str(board)).fouled


def test_a_boards_values_count_its_jokers():
    wild = ofc.View(boards=["X1Qs2d / 9c9d3h3s4s / AcKcJc7cX2", "//"], rules=WILD).board
    assert wild.values == tuple(map(pf.evaluate, ("QhQs2d", "9c9d3h3s4s", "AcKcQcJc7c")))


def test_boards_of_two_rules_are_not_scored_by_a_guess():
    low, high = (ofc.score_sheet([LOW, WHEEL], rules).boards for rules in (DEUCE, ofc.Rules()))
    with pytest.raises(pf.RulesError, match="different rules"):
        ofc.score([low[0], high[1]])
    assert ofc.score([low[0], high[1]], DEUCE) == (6 + 26, -6 - 26)


def test_fewer_than_three_rows_change_only_the_royalties_named():
    house = ofc.Rules(royalties=ofc.AMERICAN.changed(bottom={"flush": 5}))
    for text in "royalties.bottom.flush = 5", "[royalties.top]\n[royalties.bottom]\nflush = 5":
        assert ofc.Rules.from_toml(text) == house
    assert rules_from(OFC, None, ["royalties.bottom.flush=5"]) == house
    assert ofc.Rules.from_dict({"royalties": {"bottom": {"flush": 5}}}) == house
    assert ofc.Royalties.from_dict({"bottom": {"flush": 5}}) == house.royalties


def test_three_rows_are_a_whole_table():
    only = ofc.Rules(royalties=ofc.Royalties(bottom={"flush": 5}))
    text = "[royalties.top]\n[royalties.middle]\n[royalties.bottom]\nflush = 5"
    assert ofc.Rules.from_toml(text) == ofc.Rules.from_toml(only.to_toml()) == only


@pytest.mark.parametrize("order", [1, -1])
def test_a_preset_does_not_undo_a_royalty_that_was_set_with_it(order):
    rules = rules_from(OFC, None, ["bottom.flush=5", "royalties=russian"][::order])
    assert rules.royalties == ofc.RUSSIAN.changed(bottom={"flush": 5})


def test_middle_royalties_are_refused_at_deuce_to_seven(cli, tmp_path):
    own = ofc.AMERICAN.changed(middle={"flush": 99})
    (file := tmp_path / "rules.toml").write_text(ofc.Rules(royalties=own).to_toml())
    for flags in (
        ["--middle", "deuce", "--set", "middle.flush=99"],
        ["--set", "royalties.middle.flush=8,middle=2-7"],
        ["--middle", "deuce", "--rules", file],
        ["--rules", STORED / "deuce_rules.toml", "--set", "middle.flush=98"],
    ):
        assert cli("ofc", "score", LOW, WHEEL, *flags).refused("middle royalties")
    for make in (
        lambda: ofc.Rules(middle="deuce", royalties=own),
        lambda: ofc.Rules.from_toml('middle = "deuce"\nroyalties.middle.flush = 99'),
        lambda: ofc.Rules.from_dict({"middle": "deuce", "royalties": {"middle": {"flush": 99}}}),
    ):
        with pytest.raises(pf.RulesError, match="middle royalties"):
            make()


@pytest.mark.parametrize(("table", "quads"), [("american", 10), ("russian", 8)])
def test_the_named_tables_hold_at_deuce_to_seven(table, quads):
    rules = rules_from(OFC, None, ["top.KK=20"], royalties=table, middle="deuce")
    assert ofc.royalties(LOW, rules) == 20 + 8 + quads
    assert ofc.Rules(middle="deuce", royalties=rules.royalties) == rules


def test_what_was_saved_at_deuce_to_seven_with_a_middle_of_its_own_opens():
    rules = ofc.Rules.from_toml((STORED / "deuce_rules.toml").read_bytes())
    assert rules.royalties == ofc.RUSSIAN.changed(middle={"flush": 99})
    pickled = pickle.loads((STORED / "deuce_values.pickle").read_bytes())
    assert pickled["rules"] == ofc.Rules.from_toml(rules.to_toml()) == rules
    (replay,) = histories.replay(STORED / "deuce_hand.phh")
    saved = ofc.Hand.from_json((STORED / "deuce_hand.json").read_bytes())
    for hand in replay.hand, saved, pickled["hand"]:
        assert (hand.rules, hand.payoffs()) == (rules, (6 + 8 + 8 + 8, -30))
    for kind in "hand", "view", "sheet":
        assert [board.fouled for board in pickled[kind].boards] == [False, True]


@pytest.mark.parametrize("name", ["2-7", "2 to 7", "Deuce-to-Seven"])
def test_deuce_to_seven_goes_by_its_usual_names(name):
    assert ofc.Rules(middle=name) == ofc.Rules.from_toml(f'middle = "{name}"') == DEUCE
    assert rules_from(OFC, None, None, middle=name) == DEUCE
    assert rules_from(OFC, None, [f"middle={name}"]).to_dict()["middle"] == "deuce"
