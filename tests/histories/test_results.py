"""Money, rake, partial shows and what sites deal, with every result worked out by hand."""

import decimal
import io
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import histories
from poker_fast.pineapple import explanation
from tests.histories.card_room import KINDS, dealt
from tests.histories.samples import BOARD, DEAL, SPLIT, TO_SHOWDOWN, WHOLE, phh, stacks

HIDDEN = TO_SHOWDOWN.replace("AsKs", "????").replace("7h7d", "????")
UNSEEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
RUN_OUT = "d db Ah7c2d, d db 3s, d db 9h"
CENTS = {"blinds_or_straddles": [0.05, 0.1, 0], "min_bet": 0.1, "starting_stacks": [7.3, 9, 0.29]}


def test_cents_are_exact_whatever_the_callers_decimal_context():
    text = phh(WHOLE.replace("cbr 6", "cbr 0.35 # 3.5x"), **CENTS)
    with decimal.localcontext(prec=2):
        result = histories.loads(text)
    assert list(map(str, result.finishing_stacks)) == ["6.95", "9.35", "0.29"]
    assert result.payoffs == (Decimal("-0.35"), Decimal("0.35"), 0)
    assert "Pot of 0.70" in result.explain()
    assert result.explain().endswith("Net: p1 -0.35, p2 +0.35, p3 0")


def test_the_error_of_another_programs_floats_is_not_a_difference():
    text = phh(WHOLE.replace("6", str(0.1 + 0.2)), **CENTS, finishing_stacks=[7, 9.3 + 2e-15, 0.29])
    assert histories.loads(text).status == "match"


def test_whole_chips_stay_whole_numbers():
    result = histories.loads(phh(starting_stacks=[100.0, 100, 100]))
    assert {type(amount) for amount in result.finishing_stacks + result.payoffs} == {int}


@pytest.mark.parametrize(
    ("script", "changes", "status", "rake"),
    [
        (WHOLE, {"finishing_stacks": [94, 105, 100]}, "raked", 1),
        (WHOLE, {"finishing_stacks": [94, 105.7, 100]}, "raked", Decimal("0.3")),
        (WHOLE, {"winnings": [0, 12, 0]}, "match", 0),
        (WHOLE, {"winnings": [0, 11, 0], "finishing_stacks": [94, 105, 100]}, "raked", 1),
        (WHOLE, {"winnings": [0, 10, 0], "finishing_stacks": [94, 105, 100]}, "differs", 0),
        (WHOLE, {"winnings": [0, 13, 0]}, "differs", 0),
        (WHOLE, {"winnings": [1, 10, 0]}, "differs", 0),
        (WHOLE, {"winnings": [0, 0, 0]}, "differs", 0),
        (WHOLE, {"finishing_stacks": [94, 94, 100]}, "differs", 0),
        (WHOLE, {"finishing_stacks": [93, 106, 100]}, "differs", 0),
        (SPLIT, {"winnings": [6, 0, 0]}, "differs", 0),
        (SPLIT, {"winnings": [7, 5, 0]}, "differs", 0),
        (SPLIT, {"winnings": [7, 4, 0]}, "differs", 0),
        (SPLIT, {"winnings": [6, 5, 0]}, "raked", 1),
        (SPLIT, {"antes": [0, 0, 1], "winnings": [7, 6, 0]}, "match", 0),
        (SPLIT, {"antes": [0, 0, 1], "winnings": [6, 7, 0]}, "odd_chip", 0),
        (SPLIT, {"antes": [0, 0, 1], "winnings": [6.5, 6.5, 0]}, "odd_chip", 0),
        (SPLIT, {"antes": [0, 0, 1], "winnings": [6.4, 6.4, 0]}, "raked", Decimal("0.2")),
        (SPLIT, {"antes": [0, 0, 1], "winnings": [5, 8, 0]}, "differs", 0),
        (SPLIT, {"antes": [0, 0, 1], "winnings": [7, 7, 0]}, "differs", 0),
    ],
)
def test_a_rake_is_only_what_winners_did_not_get(script, changes, status, rake):
    result = histories.loads(phh(script, **changes))
    assert (result.status, result.rake) == (status, rake)


def test_unknown_stacks_have_payoffs():
    unknown = {"starting_stacks": "[inf, inf, 100]", "finishing_stacks": "[inf, inf, 100]"}
    result = histories.loads(phh(**unknown))
    assert (result.payoffs, result.finishing_stacks[0]) == ((-6, 6, 0), float("inf"))


@pytest.mark.parametrize(
    ("shows", "first"),
    [
        ("p1 sm ??9s, p2 sm 4cJd", 106),
        ("p1 sm ??Ks, p2 sm 4cJd", 106),
        ("p1 sm ??5s, p2 sm 4cJd", 94),  # a hidden four would make a straight
        ("p1 sm ??9s, p2 sm 7d??", 106),
        ("p1 sm ??9s, p1 sm 9d??, p2 sm AsKs", 106),
        ("p1 sm 9d9s, p1 sm ????, p2 sm AsKs", 106),
    ],
)
def test_shown_cards_play_and_stay_known(shows, first):
    assert stacks(f"{HIDDEN}, {shows}") == [first, 200 - first, 100]


def test_a_card_that_was_not_shown_is_not_made_up_in_words():
    assert "p1 shows 9s ??" in histories.loads(phh(f"{HIDDEN}, p1 sm ??9s, p2 sm 4cJd")).explain()


def test_hiding_a_card_changes_no_word_that_is_spelled_like_it():
    hand = histories.loads(phh(WHOLE.replace("????", "2c2h").replace("AsKs", "AsTh"))).hand
    text = explanation.explain(hand.result, False, None, unknown=[pf.Card("Th")])
    assert "Seat 0 shows As ??" in text and "That beats" in text


@pytest.mark.parametrize("kind", KINDS)
def test_every_game_is_explained_in_the_money_of_its_record(kind):
    for hand, _ in dealt(kind, part=5):
        text = histories.loads(histories.dumps(hand, dealer=True, decimals=2)).explain()
        for net in filter(None, hand.payoffs()[:-1]):
            assert f"{net / 100:+,.2f}" in text


@pytest.mark.parametrize(
    ("script", "starting", "expected"),
    [
        # Away, and all-in from a blind.
        (f"{UNSEEN}, p3 cbr 6, p1 f, p2 f", [100, 2, 100], [99, 0, 103]),
        (f"{DEAL}, p3 f, p1 f", [1, 100, 100], [0, 101, 100]),
        (
            f"{DEAL}, p3 cc, p1 f, p2 cc, {BOARD.replace('p2', 'p3').replace('p1', 'p2')}, p3 sm",
            [1, 9, 9],
            [0, 12, 7],
        ),
        # A small blind that covers the big one is given a turn.
        (f"{DEAL}, p3 f, p1 cc, {RUN_OUT}", [100, 1, 100], [99, 2, 100]),
        (f"{DEAL}, p3 f, p1 f", [100, 1, 100], [99, 2, 100]),
        # Raises that nobody can answer, or answer in full.
        (f"{DEAL}, p3 f, p1 cbr 30, p2 cbr 90, {RUN_OUT}", [30, 100, 100], [0, 130, 100]),
        (f"{DEAL}, p3 f, p1 cbr 30, p2 cbr 35, p1 cc, {RUN_OUT}", [35, 100, 100], [0, 135, 100]),
        (f"{DEAL}, p3 f, p1 cbr 30, p2 cbr 20, {RUN_OUT}", [100, 20, 100], [80, 40, 100]),
    ],
)
def test_what_sites_deal_is_translated(script, starting, expected):
    assert stacks(script, starting_stacks=starting) == expected


def test_one_who_chose_to_go_all_in_cannot_fold():
    with pytest.raises(pf.FileFormatError, match="already over"):
        stacks(f"{DEAL}, p3 f, p1 cbr 100, p2 cc, p1 f")


def test_our_own_records_are_not_translated():
    hand = histories.loads(
        phh(
            f"{DEAL.replace('????', '2c2h')}, p3 f, p1 cbr 30, p2 cc, {RUN_OUT}",
            starting_stacks=[30, 100, 100],
        )
    ).hand
    with pytest.raises(pf.FileFormatError, match="no other player could answer"):
        histories.loads(histories.dumps(hand, dealer=True).replace("p2 cc", "p2 cbr 90"))


@pytest.mark.parametrize("big", [10, 7])
@pytest.mark.parametrize("paid", [10, 7])
def test_a_short_big_blind_is_called_in_full_or_as_posted(big, paid):
    script = f"{DEAL}, p3 cc, p1 cc, {BOARD.replace('p2', 'p3')}, p3 sm"
    short = {"blinds_or_straddles": [5, big, 0], "min_bet": 10, "starting_stacks": [100, 7, 100]}
    recorded = [100 - paid + 2 * (paid - 7), 21, 100 - paid]
    assert histories.loads(phh(script, **short, finishing_stacks=recorded)).status == "match"


@pytest.mark.parametrize("script", [DEAL, f"{DEAL}, p3 cbr 6", HIDDEN])
def test_a_partial_history_is_unfinished(script):
    (result,) = histories.replay(io.StringIO(phh(script)))
    assert (result.status, result.payoffs) == ("unfinished", None)


def test_fields_with_an_underscore_are_ours_only_beside_our_version():
    theirs = dict.fromkeys(["_rules", "_burns", "_forced", "_decimals", "_balances"], "['As']")
    assert stacks(**theirs) == [94, 106, 100]
