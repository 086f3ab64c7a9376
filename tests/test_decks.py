import copy
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest

import poker_fast as pf
from poker_fast._binding import arrays
from tests import reference_shuffle as reference

SEEDS = [0, 1, 7, 2**32, 2**64 - 1]


def test_the_reference_generator_is_xoshiro256_plus_plus():
    """By hand: rotl(1 + 4, 23) + 1; the state is then (7, 0, 262146, 6 << 45)."""
    first, second = islice(reference.xoshiro(1, 2, 3, 4), 2)
    assert (first, second) == (5 * 2**23 + 1, 7 * 2**23 + (6 << 4) + 7)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_seeded_deck_is_the_documented_one(seed):
    assert list(pf.Deck(seed=seed).deal(52)) == reference.deck(seed)


@pytest.mark.parametrize(
    ("n", "cards", "dead"),
    [(300, 52, ()), (129, 7, ()), (64, 1, ()), (200, 17, (0, 13, 51)), (70, 3, range(49))],
)
def test_seeded_batches_are_the_documented_ones(backend, n, cards, dead):
    for seed in SEEDS[::2]:
        assert pf.deal_many(n, cards, seed, dead).tolist() == reference.deal_many(
            n, cards, seed, dead
        )


def test_every_width_and_other_streams(backend):
    for cards in range(53):
        dealt = arrays.deal_seeded(66, cards, 9, stream=cards)
        assert dealt.tolist() == reference.deal_many(66, cards, 9, stream=cards)


def test_more_rows_only_add_to_a_seeded_batch(backend):
    whole = pf.deal_many(1000, 9, seed=2)
    for n in (0, 1, 63, 64, 65, 999):
        assert np.array_equal(pf.deal_many(n, 9, seed=2), whole[:n])


def test_unseeded_batches_are_fresh_shuffles_of_the_live_cards():
    rows = pf.deal_many(9000, 50, dead="As 2c")
    assert rows.dtype == np.uint8
    assert (np.sort(rows) == np.arange(1, 51)).all()
    assert len(np.unique(rows, axis=0)) == 9000


def test_every_order_can_be_reached(monkeypatch):
    """For any order, these are random bytes that deal it."""
    for wanted in np.random.default_rng(1).permuted(np.tile(np.arange(52), (50, 1)), axis=1):
        cards, words = list(range(52)), []
        for at, card in enumerate(wanted):
            other = cards.index(card)
            cards[at], cards[other] = cards[other], cards[at]
            words.append((2 * (other - at) + 1) * 32768 // (52 - at))
        random = np.array(words, "<u2").tobytes()
        monkeypatch.setattr(os, "urandom", lambda size, random=random: random.ljust(size, b"\0"))
        assert list(pf.Deck().deal(52)) == wanted.tolist()


def test_a_deck_asks_again_if_its_bytes_are_all_rejected(monkeypatch):
    answers = iter([b"\0", b"\x80"])
    monkeypatch.setattr(os, "urandom", lambda size: next(answers) * size)
    assert sorted(pf.Deck().deal(52)) == list(range(52))
    assert next(answers, None) is None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forks_never_repeat_a_deck():
    def decks():
        return [bytes(pf.Deck().deal(52)), pf.deal_many(1, 52).tobytes()]

    seen = decks()
    for _ in range(4):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            os.write(writing, b"".join(decks()))
            os._exit(0)
        os.waitpid(child, 0)
        seen += [os.read(reading, 52), os.read(reading, 52)]
        os.close(reading)
        os.close(writing)
    assert len({*seen, *decks()}) == 12


def test_threads_never_repeat_a_deck():
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: pf.Deck().deal(52), range(4000)))) == 4000


def test_dealing_takes_from_the_top():
    order, deck = pf.Deck(seed=3).deal(52), pf.Deck(seed=3)
    assert deck.deal(0) + deck.deal() + deck.deal(np.int8(4)) == order[:5]
    assert all(type(card) is pf.Card for card in order)
    for twin in (deck.copy(), copy.deepcopy(deck), pickle.loads(pickle.dumps(deck))):
        assert twin.deal(47) == order[5:]
    assert len(deck) == 47


@pytest.mark.parametrize(
    ("count", "error"),
    [(53, pf.CardError), (-1, pf.CardError), (1.0, TypeError), (True, TypeError)],
)
def test_a_bad_deal_changes_nothing(count, error):
    deck = pf.Deck(seed=3)
    with pytest.raises(error):
        deck.deal(count)
    assert len(deck) == 52


def test_stacked():
    deck = pf.Deck.stacked("As Kd")
    assert deck.deal(2) == (51, 45)
    assert sorted(deck.deal(50)) == [card for card in range(51) if card != 45]
    with pytest.raises(pf.DuplicateCardError, match="As"):
        pf.Deck.stacked("As Kd As")


@pytest.mark.parametrize(
    ("seed", "error"), [(-1, pf.PokerError), (2**64, pf.PokerError), ("1", TypeError)]
)
def test_bad_seeds(seed, error):
    with pytest.raises(error, match="seed"):
        pf.Deck(seed=seed)
    with pytest.raises(error, match="seed"):
        pf.deal_many(1, 5, seed=seed)


@pytest.mark.parametrize("arguments", [(-1, 5), (2**40, 5), (1, 53), (1, -1), (1, 52, 1, "As")])
def test_bad_batches(arguments):
    with pytest.raises(pf.PokerError):
        pf.deal_many(*arguments)
