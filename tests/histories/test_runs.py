"""Other programs' boards that are run more than once."""

import io
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import histories
from tests.histories.samples import TO_SHOWDOWN, phh, stacks

DEAL = "d dh p1 AsAh, d dh p2 KsKh, d dh p3 ????"
SHOWS = "p1 sm AsAh, p2 sm KsKh"
PREFLOP = f"{DEAL}, p3 f, p1 cbr 100, p2 cc, {SHOWS}, d db 2c7d9h, d db 3s, d db 4d"
# p3 leaves 2 in a pot of 202, and the aces win the first run.
FLOP = f"{DEAL}, p3 cc, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 98, p2 cc, p3 f, d db 3s, d db 4d"


@pytest.mark.parametrize(
    "script, finishing",
    [
        (f"{PREFLOP}, d db Kc8d9c, d db 3d, d db Jd", [100, 100, 100]),
        (f"{PREFLOP}, d db Qc8d9c3dJd", [200, 0, 100]),
        (f"{FLOP}, d db Kc, d db Jd, {SHOWS}", [101, 101, 98]),
        (f"{FLOP}, d db Kc, d db Jd, d db Kd, d db Jc", [68, 134, 98]),
        (f"{FLOP}, d db Kc, d db Jd, p1 sm AsAh, p2 sm", [202, 0, 98]),
    ],
)
def test_each_run_takes_its_part_of_the_pot(script, finishing):
    assert stacks(script) == finishing


def test_the_form_is_pokerkits():
    pokerkit = pytest.importorskip("pokerkit")
    by_hand = "HOLE_DEALING", "BOARD_DEALING", "RUNOUT_COUNT_SELECTION"
    automations = tuple(one for one in pokerkit.Automation if one.name not in by_hand)
    game = pokerkit.NoLimitTexasHoldem(
        automations, True, 0, (1, 2), 2, mode=pokerkit.Mode.CASH_GAME
    )
    state = game((50, 70), 2)
    state.deal_hole("AsAh")
    state.deal_hole("KsKh")
    state.complete_bet_or_raise_to(50)
    state.check_or_call()
    state.select_runout_count(2)
    state.select_runout_count(2)
    while state.status:
        state.deal_board()
    result = histories.loads(pokerkit.HandHistory.from_game_state(game, state).dumps())
    assert len(result.hand.boards) == 2
    assert list(result.finishing_stacks) == state.stacks


def test_a_site_may_rake_it_or_give_the_odd_chip_to_a_later_run():
    def status(finishing):
        script = f"{FLOP}, d db Kc, d db Jd, d db Kd, d db Jc"
        return histories.loads(phh(script, finishing_stacks=finishing)).status

    assert status([67, 135, 98]) == "odd_chip"
    assert status([66, 131, 98]) == "raked"
    assert status([66, 136, 98]) == "differs"


def test_the_parts_of_a_pot_are_explained_in_the_records_units():
    result = histories.loads(phh(f"{FLOP}, d db Kc, d db Jd", antes=[0, 0, 0.01]))
    assert result.finishing_stacks == (Decimal("101.01"), 101, Decimal("97.99"))
    assert "Pot of 202.01, in 2 runs: 101.01 and 101.00" in result.explain()


@pytest.mark.parametrize(
    "script, words",
    [
        (f"{TO_SHOWDOWN}, d db Kc", "not due"),
        (f"{FLOP}, d db 3s, d db Jd", "3s is in two places"),
        (f"{FLOP}, d db KcJd, d db KdJc, d db QdQc, d db TdTc", "at most 4 times"),
    ],
)
def test_runs_that_no_table_deals_are_refused(script, words):
    with pytest.raises(pf.FileFormatError, match=words):
        stacks(script)


def test_half_a_run_is_unfinished():
    (result,) = histories.replay(io.StringIO(phh(f"{FLOP}, d db Kc")))
    assert result.status == "unfinished"
