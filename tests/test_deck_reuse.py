"""An unseeded deck deals one hand, through whatever it is passed to."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import poker_fast as pf
from poker_fast import caribbean, fair, ofc, pineapple
from poker_fast.room import Tournament
from tests.test_stored import STORED

RULES = pineapple.Rules()
PROGRESSIVE = caribbean.Rules(progressive=caribbean.Progressive())


def table():
    seated = pineapple.Table(RULES)
    for name in "ABC":
        seated.join(name, 100)
    return seated


def reset(name):
    def deal(deck):
        pytest.importorskip("pettingzoo")
        getattr(pytest.importorskip("poker_fast.rl"), name)().reset(options={"deck": deck})

    return deal


def tournament(rules):
    def deal(deck):
        event = Tournament(rules, ["A", "B"], chips=100)
        return event.deal(event.ready[0], deck)

    return deal


DEALERS = {
    "pineapple.Hand": lambda deck: pineapple.Hand(RULES, [100, 100], deck),
    "Table.deal": lambda deck: table().deal(deck),
    "Table.draw_for_button": lambda deck: table().draw_for_button(deck),
    "caribbean.Hand": lambda deck: caribbean.Hand(deck=deck),
    "Round": lambda deck: caribbean.Round(antes=[10, 10], deck=deck),
    "Meter.deal": lambda deck: caribbean.Meter(PROGRESSIVE.progressive).deal(
        PROGRESSIVE, [10], deck
    ),
    "ofc.Hand": lambda deck: ofc.Hand(deck=deck),
    "Match.deal": lambda deck: ofc.Match().deal(deck),
    "Pineapple tournament": tournament(RULES),
    "OFC tournament": tournament(ofc.Rules()),
    "PineappleEnv": reset("PineappleEnv"),
    "CaribbeanEnv": reset("CaribbeanEnv"),
    "OfcEnv": reset("OfcEnv"),
}
EVERY_DEALER = pytest.mark.parametrize("deal", DEALERS.values(), ids=DEALERS)


def refused():
    return pytest.raises(pf.CardError, match="already dealt")


@EVERY_DEALER
def test_the_second_use_is_refused(deal):
    deck, shuffle = pf.Deck(), fair.Shuffle()
    for same_cards in lambda: deck, shuffle.deck:
        deal(same_cards())
        with refused():
            deal(same_cards())
        with refused():
            caribbean.Hand(deck=same_cards())
    assert len(deck) == 52


@EVERY_DEALER
def test_seeded_and_stacked_decks_deal_again(deal):
    for deck in pf.Deck(1), pf.Deck.stacked("As"), pickle.loads(pickle.dumps(pf.Deck(1))):
        deal(deck), deal(deck)
        assert len(deck) == 52


def test_a_deck_with_jokers_deals_once():
    deck, shuffle = pf.Deck(jokers=2), fair.Shuffle()
    for same_cards in lambda: deck, lambda: shuffle.deck(jokers=2):
        ofc.Hand(ofc.Rules(jokers=2), deck=same_cards())
        with refused():
            ofc.Hand(ofc.Rules(jokers=2), deck=same_cards())
    with refused():
        ofc.Hand(deck=shuffle.deck())


@pytest.mark.parametrize(
    "twin", [pf.Deck.copy, copy.copy, copy.deepcopy, lambda deck: pickle.loads(pickle.dumps(deck))]
)
def test_a_copy_deals_the_same_hand_once(twin):
    deck = pf.Deck()
    before, hand, after = twin(deck), pineapple.Hand(RULES, [9, 9], deck), twin(deck)
    for other in before, after:
        assert pineapple.Hand(RULES, [9, 9], other).holes == hand.holes
        with refused():
            pineapple.Hand(RULES, [9, 9], other)
    assert pineapple.Hand.from_json(hand.to_json()).holes == hand.copy().holes == hand.holes


def test_a_stored_unseeded_deck_deals_once():
    deck = pickle.loads((STORED.with_name("3") / "unseeded_deck.pickle").read_bytes())
    assert caribbean.Hand(deck=deck).view(0).cards == pf.parse_cards("5s 3c 7d Qc As")
    with refused():
        caribbean.Hand(deck=deck)


def test_the_cards_below_the_last_hand_may_deal_another():
    deck = pf.Deck()
    caribbean.Hand(deck=deck)
    deck.deal(9)
    with refused():
        caribbean.Hand(deck=deck)
    deck.deal(1)
    assert caribbean.Hand(deck=deck).view(0).cards == deck.deal(5)


def test_a_hand_refused_for_another_reason_leaves_the_deck_unused():
    deck, blinds = pf.Deck(), pineapple.ForcedBets(blinds=(1, 2))
    deck.deal(10)
    for bad in (
        lambda: pineapple.Hand(RULES, [9] * 14, deck),
        lambda: pineapple.Hand(RULES, [9, 9], deck, forced=blinds, bomb_pot=2),
        lambda: table().deal(deck, bomb_pot=-1),
        lambda: caribbean.Hand(ante=10, deck=deck, balance=1),
        lambda: caribbean.Round(antes=[-1], deck=deck),
        lambda: ofc.Hand(players=3, deck=deck),
        lambda: ofc.Hand(ofc.Rules(jokers=1), deck=deck),
        lambda: tournament(RULES)(deck),
    ):
        with pytest.raises(pf.PokerError) as caught:
            bad()
        assert "already dealt" not in str(caught.value)
    assert caribbean.Hand(deck=deck).view(0).cards == deck.deal(5)


def test_a_table_that_refuses_a_used_deck_is_unchanged():
    deck, seated = pf.Deck(), table()
    caribbean.Hand(deck=deck)
    before = seated.to_json()
    with refused():
        seated.deal(deck)
    assert seated.to_json() == before


def test_of_threads_that_share_a_deck_exactly_one_deals():
    decks, barrier = [pf.Deck() for _ in range(200)], Barrier(4, timeout=60)

    def deals(deck):
        barrier.wait()
        try:
            return caribbean.Round(antes=[10, 10], deck=deck) is not None
        except pf.CardError:
            return False

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert [sum(pool.map(deals, [deck] * 4)) for deck in decks] == [1] * len(decks)
    finally:
        sys.setswitchinterval(interval)
