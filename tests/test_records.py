import copy
import dataclasses
import pickle

import pytest

import poker_fast as pf
from poker_fast._support.records import Record


class Bet(Record):
    seat: int
    chips: int = 0
    all_in: bool = False

    _tuple_fields = "seat total"

    @classmethod
    def _upgraded(cls, old):
        return {"seat": old["seat"], "chips": old["total"]}


def test_a_record_is_frozen_and_keyword_only():
    bet = Bet(seat=1, chips=5)
    assert repr(bet) == "Bet(seat=1, chips=5, all_in=False)"
    assert len({bet, Bet(chips=5, seat=1), dataclasses.replace(bet, chips=6)}) == 2
    assert dataclasses.asdict(bet) == {"seat": 1, "chips": 5, "all_in": False}
    with pytest.raises(AttributeError):
        bet.chips = 6
    for build in lambda: Bet(1), lambda: Bet(chips=5), lambda: Bet(seat=1, chip=5):
        with pytest.raises(TypeError, match="Bet"):
            build()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_outlives_the_adding_of_a_field(protocol, monkeypatch):
    saved = pickle.dumps(Bet(seat=1, chips=5), protocol)
    assert pickle.loads(saved) == copy.deepcopy(Bet(seat=1, chips=5))

    class Later(Bet):
        street: int = 3

    monkeypatch.setitem(globals(), "Bet", Later)
    assert pickle.loads(saved) == Later(seat=1, chips=5, street=3)


def test_a_pickled_tuple_is_upgraded():
    saved = b"\x80\x02c%b\nBet\nK\x01K\x05\x86\x81." % __name__.encode()  # Bet.__new__(Bet, 1, 5)
    assert pickle.loads(saved) == Bet(seat=1, chips=5)


def test_an_error_carries_its_seat_and_amounts_and_can_be_worded_again():
    error = pf.IllegalActionError.about("{seat} cannot call {amount}", seat=2, amount=1250)
    error = pickle.loads(pickle.dumps(error))
    assert (str(error), error.seat, error.amount) == ("seat 2 cannot call 1,250", 2, 1250)
    assert error.least is None
    worded = error.worded(name="ABC".__getitem__, money=lambda chips: f"{chips / 100:.2f}")
    assert worded == "C cannot call 12.50"
    assert pf.IllegalActionError("{odd} text").worded(name=str, money=str) == "{odd} text"
