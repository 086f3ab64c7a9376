import random

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.pineapple import settle_many
from tests.pineapple.model import award, build_pots, judge
from tests.pineapple.play import play_out, random_hand, random_rake


def cards(*texts):
    return np.array([[pf.parse_cards(text) for text in texts]])


def board(text):
    return np.array([pf.parse_cards(text)])


def plain(holes, shared, put_in, dead, folded, high_low):
    live = [seat for seat, gone in enumerate(folded) if not gone]
    shared = pf.parse_cards(shared)
    shown = [judge(seat, pf.parse_cards(holes[seat]), shared, high_low) for seat in live]
    nets = [-a - b for a, b in zip(put_in, dead, strict=True)]
    for pot in build_pots(put_in, sum(dead), live):
        high, low = award(pot.amount, pot.eligible, shown, ())
        for share in high + low:
            nets[share.seat] += share.chips
    return nets


def test_side_pots_go_each_to_the_best_hand_in_it():
    holes = cards("AsAh", "KsKh", "QsQh", "JsJh")
    nets = settle_many(holes, board("2c7d9h3s4d"), [10, 30, 100, 60])
    # 40 to the aces, 60 to the kings, 60 to the queens, whose last 40 nobody called.
    assert nets.tolist() == [[30, 30, 0, -60]]


def test_odd_chips_go_clockwise_from_the_button():
    holes = cards("2c3c", "2d3d", "2h3h", "4c4d")
    nets = settle_many(holes, board("AsKsQsJsTs"), [5, 5, 5, 2], folded=[False] * 3 + [True])
    assert nets.tolist() == [[1, 1, 0, -2]]


def test_the_odd_chip_goes_high_and_a_pot_without_a_low_goes_whole():
    holes = cards("As2d", "KsKh", "QsQh")
    nets = settle_many(holes, board("3c4d8hKdJc"), [5, 20, 20], high_low=True)
    assert nets.tolist() == [[7 - 5, 8 + 30 - 20, -20]]


def test_at_most_two_of_three_hole_cards_play():
    nets = settle_many(cards("AhKhQh", "2c2d9s"), board("3h8hJc5d7s"), 4)
    assert nets.tolist() == [[-4, 4]]


@pytest.mark.parametrize("high_low", [False, True])
@pytest.mark.parametrize(("seats", "size"), [(2, 2), (3, 3), (6, 2), (9, 3), (14, 2), (14, 3)])
def test_random_rows_agree_with_the_plain_rules(seats, size, high_low):
    n, rng = 150, np.random.default_rng(seats * size)
    # Few ranks at small tables, so that hands tie and lows are common.
    dead_cards = range(24, 48) if seats * size < 20 else ()
    dealt = pf.deal_many(n, seats * size + 5, seed=seats, dead=dead_cards)
    holes, boards = dealt[:, 5:].reshape(n, seats, size), dealt[:, :5]
    put_in = rng.choice([0, 1, 2, 3, 7, 50, 101, 10**17 + 1], (n, seats))
    dead, folded = rng.choice([0, 0, 0, 3], (n, seats)), rng.random((n, seats)) < 0.3
    folded[np.arange(n), rng.integers(seats, size=n)] = False
    nets = settle_many(holes, boards, put_in, folded=folded, dead=dead, high_low=high_low)
    rows = zip(*(a.tolist() for a in (holes, boards, put_in, dead, folded)), strict=True)
    assert nets.tolist() == [plain(*row, high_low) for row in rows]
    assert not nets.sum(axis=1).any()


@pytest.mark.parametrize("discard", ["flop", "showdown", None])
def test_played_hands_settle_alike(discard):
    rng, rules = random.Random(1), pineapple.Rules(discard=discard, ante=1, high_low=True)
    checked = 0
    for seed in range(120):
        hand = pineapple.Hand(rules, [rng.randint(1, 40) for _ in range(5)], pf.Deck(seed))
        while hand.player is not None:
            actions = hand.legal_actions()
            hand.apply(actions[rng.randrange(min(len(actions), 4))])
        view = hand.view(None)
        if shown := hand.result.hands:
            holes = [seen or [-1] * len(shown[0].cards) for seen in view.shown]
            nets = settle_many(
                [holes], [view.board], view.collected, folded=view.folded, high_low=True
            )
            assert tuple(nets[0]) == hand.payoffs()
            checked += 1
    assert checked > 60


def test_any_layout_and_dtype_gives_the_same_chips():
    dealt = pf.deal_many(40, 11, seed=3)
    holes, boards = dealt[:, 5:].reshape(40, 3, 2), dealt[:, :5]
    expected = settle_many(holes.copy(), boards.copy(), 7)
    out = np.zeros((3, 40), np.int64).T
    for put_in in (np.uint8(7), [7] * 3, np.full((40, 1), 7), np.full((3, 40), 7, ">u8").T):
        assert settle_many(holes.astype(">i4"), boards.tolist(), put_in, out=out) is out
        assert np.array_equal(out, expected)
    assert settle_many(holes[:0], boards[:0], 7).shape == (0, 3)


def test_cards_that_are_not_shown_are_not_read():
    nets = settle_many([[[-1, -1], [-1, -1]]], [[-1] * 5], [2, 1], folded=[False, True])
    assert nets.tolist() == [[1, -1]]


GOOD = {"holes": [[[0, 1], [2, 3]]] * 2, "boards": [[10, 20, 30, 40, 50]] * 2, "put_in": 5}


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"holes": [[[0, 1], [2, 3]], [[0, 1], [2, 50]]]}, pf.DuplicateCardError, "row 1"),
        ({"holes": [[[0, 1], [2, 3]], [[0, 1], [2, 256 + 4]]]}, pf.CardError, "row 1.*260"),
        ({"holes": [[[0, 1]]] * 2}, pf.RulesError, "2 to 14 seats"),
        ({"holes": [[[0], [1]]] * 2}, pf.CardError, "2 or 3 hole cards"),
        ({"holes": [[0, 1]]}, pf.PokerError, "3 dimension"),
        ({"boards": [[10, 20, 30, 40, 50]]}, pf.CardError, r"shape \(2, 5\)"),
        ({"put_in": [[1, 1], [1, -1]]}, pf.RulesError, "row 1: put_in"),
        ({"put_in": np.uint64(2**63)}, pf.RulesError, "put_in must be from"),
        ({"put_in": 10**30}, pf.RulesError, "put_in must be from"),
        ({"put_in": [1, 2, 3]}, pf.PokerError, "shape"),
        ({"put_in": [[1], [2, 3]]}, pf.PokerError, "different lengths"),
        ({"put_in": 2.5}, TypeError, "integers"),
        ({"dead": True}, TypeError, "dead"),
        ({"folded": [[False, True], [True, True]]}, pf.RulesError, "row 1: every seat"),
        ({"folded": [0, 1]}, TypeError, "bools"),
        ({"high_low": "no"}, TypeError, "high_low"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(change, error, words):
    out = np.full((2, 2), 99)
    with pytest.raises(error, match=words):
        settle_many(**GOOD | change, out=out.astype(np.int64, copy=False))
    assert (out == 99).all()


def test_a_pot_past_64_bits_is_refused():
    dealt = pf.deal_many(1, 25, seed=1)
    holes, boards = dealt[:, 5:].reshape(1, 10, 2), dealt[:, :5]
    assert settle_many(holes[:, :9], boards, 10**18).sum() == 0
    with pytest.raises(pf.LimitError, match="row 0: a pot of 10,000,000,000,000,000,000"):
        settle_many(holes, boards, 10**18)


def test_rake_spares_an_uncalled_bet_and_a_hand_without_a_flop():
    holes, boards = np.repeat(cards("AsAh", "KsKh"), 3, 0), np.repeat(board("2c7d9h3s4d"), 3, 0)
    folded = [[False, False], [False, True], [False, True]]
    options = {"folded": folded, "rake": pineapple.Rake(percent=10)}
    nets = settle_many(holes, boards, [500, 59], saw_flop=[True, True, False], **options)
    assert nets.tolist() == [[48, -59], [48, -59], [59, -59]]
    with pytest.raises(pf.PokerError, match="saw_flop"):
        settle_many(holes, boards, 5, saw_flop=[True], **options)


def test_a_rake_that_depends_on_the_flop_is_not_guessed():
    holes, boards = np.repeat(cards("AsAh", "KsKh"), 2, 0), np.repeat(board("2c7d9h3s4d"), 2, 0)
    rake, folded = pineapple.Rake(percent=10), [[False, False], [False, True]]
    with pytest.raises(pf.RulesError, match=r"row 1: .* give saw_flop"):
        settle_many(holes, boards, 50, folded=folded, rake=rake)
    nets = settle_many(holes, boards, 50, folded=[False, False], rake=rake)
    always = pineapple.Rake(percent=10, no_flop_no_drop=False)
    assert nets.tolist() == [[40, -50]] * 2
    assert settle_many(holes, boards, 50, folded=folded, rake=always).tolist() == [[40, -50]] * 2


def test_raked_rows_agree_with_hands_played_out():
    rng = random.Random(4)
    for _ in range(400):
        rake = random_rake(rng)
        hand = play_out(rng, random_hand(rng, rake=rake, discard=None, big_blind_ante=0))
        view, put_in = hand.view(None), list(hand.view(None).collected)
        top = max(view.live, key=put_in.__getitem__)
        put_in[top] += 7 if put_in[top] == max(put_in) else 0  # uncalled
        options = {"folded": view.folded, "high_low": hand.rules.high_low, "rake": rake}
        boards = [(*hand.board, 0, 0, 0, 0, 0)[:5]]
        nets = settle_many([hand.holes], boards, put_in, saw_flop=hand.street > 0, **options)
        assert tuple(nets[0]) == hand.payoffs()
