"""Arrays of every layout give the right values, and each bad row is found wherever it lies."""

from itertools import combinations

import numpy as np
import pytest

import poker_fast as pf

N = 1100  # two whole tiles of the widest kernel, and some rows over
ROWS = pf.deal_many(N, 7, seed=5)
VALUES = [pf.evaluate(row) for row in ROWS.tolist()]
PLACES = [0, 1, 15, 16, 33, 63, 64, 511, 512, 700, 1023, 1024, N - 1]
INTEGERS = [order + kind + size for order in "<>" for kind in "iu" for size in "1248"]


def test_the_layout_of_a_mask():
    masks = pf.to_masks([[card] for card in range(52)]).tolist()
    assert masks == [1 << 16 * suit + 12 - rank for rank in range(13) for suit in range(4)]


@pytest.mark.parametrize("dtype", INTEGERS)
def test_every_integer_type_and_stride(backend, dtype):
    rows = ROWS.astype(dtype)
    odd_address = np.frombuffer(b"\0" + rows.tobytes(), dtype, offset=1).reshape(N, 7)
    for layout in (rows, np.asfortranarray(rows), rows.repeat(2, 1)[:, ::2], odd_address):
        assert pf.evaluate_many(layout).tolist() == VALUES
    assert pf.evaluate_many(rows[::-1, ::-1]).tolist() == VALUES[::-1]
    assert np.array_equal(pf.to_masks(rows), pf.to_masks(ROWS))


@pytest.mark.parametrize("dtype", ["<u8", ">u8", "<i8", ">i8"])
def test_every_type_of_mask(backend, dtype):
    assert pf.evaluate_masks(pf.to_masks(ROWS).astype(dtype)[::-3]).tolist() == VALUES[::-3]


def test_every_length_stays_inside_its_arrays(backend):
    """Each array is a copy of the exact size, so that a sanitizer sees a byte too many."""
    for size in range(1, 8):
        values = [pf.evaluate(row) for row in ROWS[:, :size].tolist()]
        for n in (*range(145), *range(510, 530)):
            rows = ROWS[:n, :size].copy()
            assert pf.evaluate_many(rows).tolist() == values[:n]
            assert pf.evaluate_masks(pf.to_masks(rows)).tolist() == values[:n]


def test_lists_and_empty_batches(backend):
    assert pf.evaluate_many(ROWS.tolist()).tolist() == VALUES
    for empty in (pf.evaluate_many([]), pf.evaluate_many(ROWS[:0]), pf.evaluate_masks([])):
        assert (empty.shape, empty.dtype) == ((0,), np.uint16)
    assert pf.categories([]).shape == pf.to_masks([]).shape == (0,)


@pytest.mark.parametrize("bad", [52, 64, 127, 128, 255, 256, 300, -1, -256, 2**32])
def test_a_number_that_is_no_card_is_named_with_its_row(backend, bad):
    for at in PLACES:
        rows = ROWS.astype(np.uint8 if 0 < bad < 256 else np.int64)
        rows[at:, at % 7] = bad
        for function in (pf.evaluate_many, pf.to_masks):
            with pytest.raises(pf.CardError, match=f"^row {at}: {bad} is not a card"):
                function(rows)


def test_a_card_twice_in_any_two_columns(backend):
    for size in range(2, 8):
        for first, second in combinations(range(size), 2):
            for at in PLACES:
                rows = ROWS[:, :size].copy()
                rows[at, second] = rows[at, first]
                with pytest.raises(pf.DuplicateCardError, match=f"^row {at}: "):
                    pf.evaluate_many(rows)


def test_bad_masks(backend):
    strays = [(1 | 1 << bit, "not cards") for bit in range(64) if bit % 16 > 12]
    sizes = [(0, "0 cards"), (0xFF, "8 cards"), (0x0003_0003_0003_0003, "8 cards")]
    for mask, cause in (*strays, *sizes, (0x1FFF_1FFF_1FFF_1FFF, "52 cards"), (2**64 - 1, "not")):
        for at in PLACES:
            masks = pf.to_masks(ROWS)
            masks[at] = mask
            with pytest.raises(pf.CardError, match=f"^row {at}: .*{cause}"):
                pf.evaluate_masks(masks)


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        *((ROWS.astype(float), TypeError), (ROWS > 3, TypeError), (None, TypeError)),
        *(("As Kd", TypeError), ([[2**70]], TypeError), ([[1, 2], [3]], pf.PokerError)),
        *((ROWS[0], pf.PokerError), (ROWS[None], pf.PokerError), (ROWS[:, :0], pf.CardError)),
        *((np.arange(8)[None], pf.CardError), (np.ma.masked_equal(ROWS, 3), pf.PokerError)),
    ],
)
def test_what_is_not_rows_is_refused(rows, error):
    with pytest.raises(error):
        pf.evaluate_many(rows)


def test_out(backend):
    for out in (np.zeros(N, "<u2"), np.zeros(N, ">u2"), np.zeros(2 * N, np.uint16)[::2]):
        assert pf.evaluate_many(ROWS, out=out) is out
        assert out.tolist() == VALUES


@pytest.mark.parametrize("masks", [False, True])
def test_a_bad_out_is_refused_untouched(masks):
    hands = pf.to_masks(ROWS) if masks else ROWS.copy()
    function, locked = pf.evaluate_masks if masks else pf.evaluate_many, np.zeros(N, np.uint16)
    locked.flags.writeable = False
    for out, error, cause in [
        (np.zeros(N - 1, np.uint16), pf.PokerError, "shape"),
        (np.zeros((N, 1), np.uint16), pf.PokerError, "shape"),
        (locked, pf.PokerError, "read-only"),
        (hands.reshape(-1).view(np.uint16)[-N:], pf.PokerError, "overlaps"),
        (np.zeros(N, np.int16), TypeError, "uint16"),
        ([0] * N, TypeError, "uint16"),
    ]:
        before = np.array(out)
        with pytest.raises(error, match=cause):
            function(hands, out=out)
        assert np.array_equal(out, before)


def test_categories():
    found = pf.categories(VALUES)
    assert (found.dtype, found.tolist()) == (np.uint8, [value.category for value in VALUES])
    for bad in (0, -1, 10 * 4096, 2**16 + 5):
        with pytest.raises(pf.PokerError, match=f"row 1: {bad} "):
            pf.categories([VALUES[0], bad])
