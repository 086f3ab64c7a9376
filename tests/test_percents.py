from decimal import Decimal

import numpy as np
import pytest

import poker_fast as pf
from poker_fast._support.percents import check_percent, percent_of


@pytest.mark.parametrize("given", ["4.5", " 04.50 %", 4.5, Decimal("4.500")])
def test_a_percentage_has_one_form_and_rounds_down(given):
    assert check_percent("rake", given) == "4.5"
    assert [percent_of(chips, "4.5") for chips in (22, 23, 10**18)] == [0, 1, 45 * 10**15]


@pytest.mark.parametrize("given", [5, "5%", 5.0, np.int8(5)])
def test_a_whole_percentage_is_an_int(given):
    assert repr(check_percent("rake", given)) == "5"


@pytest.mark.parametrize(
    "given", [-1, 101, "100.1", "", "%", "4,5", 1 / 3, float("nan"), 10**5000], ids=range(9)
)
def test_what_is_no_percentage_is_refused(given):
    with pytest.raises(pf.RulesError, match="rake must be from 0 to 100"):
        check_percent("rake", given)
