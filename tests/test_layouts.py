"""Every batch function reads arrays where they lie, in any layout, and misreads none."""

import ctypes
import mmap
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from itertools import product
from multiprocessing import get_context

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import batches, caribbean, ofc, pineapple
from poker_fast._binding import core

N = 700  # a tile, two blocks and some rows over
DECKS = pf.deal_many(N, 52, seed=8)
ROWS = DECKS[:, :7].copy()
VALUES = [pf.evaluate(row) for row in ROWS.tolist()]
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i2", ">u8"]


@pytest.fixture(params=[*core.SUPPORTED, "avx512 without VBMI"])
def kernels(request):
    """Each set of kernels that this CPU can run."""
    before = core.backend()
    if request.param in core.SUPPORTED:
        core.select_backend(request.param)
    elif not core.lib.pf_select_backend(core.lib.PF_AVX512_OLDEST):
        pytest.skip("this CPU has no AVX-512")
    yield
    core.select_backend(before)


def among(rows, before, after):
    """The rows as some columns of a wider array, whose others hold no cards."""
    wider = np.pad(rows, ((0, 0), (before, after)), constant_values=99)
    return wider[:, before : before + rows.shape[1]]


def layouts(rows):
    yield rows.copy()
    yield np.asfortranarray(rows)
    yield from (among(rows, *gaps) for gaps in ((0, 1), (1, 1), (3, 2), (0, 11), (20, 50)))
    yield rows[::-1].copy()[::-1]
    yield rows[:, ::-1].copy()[:, ::-1]
    yield rows.repeat(2, 0)[::2]
    yield np.asfortranarray(rows.repeat(3, 0))[::3]
    records = np.zeros(len(rows), [("flag", "u1"), ("cards", rows.dtype, rows.shape[1:])])
    records["cards"] = rows
    yield records["cards"]


@cache
def suited_every_way(size):
    ranks = np.array([3, 12, 5, 1, 2, 9, 0][:size])  # with seven cards, these hold a wheel
    rows = (4 * ranks + np.array(list(product(range(4), repeat=size)))).astype(np.uint8)
    return rows, [pf.evaluate(row) for row in rows.tolist()]


@pytest.mark.parametrize("dtype", TYPES)
def test_rows_of_every_width(kernels, dtype):
    for size in (1, 2, 3, 4, 5, 6, 7, 8, 9, 17, 52):
        rows = DECKS[:, :size]
        bits = np.uint64(1) << (16 * (rows % 4) + 12 - rows // 4).astype(np.uint64)
        masks = bits.sum(axis=1)
        for layout in layouts(rows.astype(dtype)):
            assert np.array_equal(pf.to_masks(layout), masks)
            if size <= 7:
                assert np.array_equal(pf.evaluate_many(layout), pf.evaluate_masks(masks))


@pytest.mark.parametrize("dtype", TYPES[1:])
def test_no_high_bit_is_lost(kernels, dtype):
    bits = 8 * np.dtype(dtype).itemsize
    for layout in list(layouts(ROWS.astype(dtype)))[:4]:
        words = layout.view(dtype.replace("i", "u"))
        for bit in range(6, bits):
            row, column = bit * 37 % N, bit % 7
            for high in (1 << bit, (1 << bits) - (1 << bit)):
                words[row, column] = int(ROWS[row, column]) | high
                with pytest.raises(pf.CardError, match=f"^row {row}: {layout[row, column]} is"):
                    pf.evaluate_many(layout)
            words[row, column] = ROWS[row, column]


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_way_to_give_out_the_suits(kernels, size):
    """A flush is found, and its cards alone count, in whichever columns they lie."""
    rows, values = suited_every_way(size)
    assert np.array_equal(pf.evaluate_many(rows), values)


def test_a_bad_card_beside_a_flush(kernels):
    for bad in (52, 53, 64 + 5, 128 + 5, 128 + 48, 255 - 48, 255 - 5, 255, 5, 48):
        for at in range(7):
            hand = [48, 40, 32, 20, 8, 5]
            rows = ROWS.copy()
            rows[77] = [*hand[:at], bad, *hand[at:]]
            with pytest.raises(pf.CardError, match=r"^row 77: "):
                pf.evaluate_many(rows)


@pytest.mark.skipif(sys.platform == "win32", reason="needs mprotect")
def test_nothing_is_read_beyond_either_end(kernels):
    page, size = mmap.PAGESIZE, 1 << 17
    memory = np.frombuffer(mmap.mmap(-1, size + 2 * page), np.uint8)
    for guard in (0, page + size):
        address = ctypes.c_void_p(memory.ctypes.data + guard)
        assert ctypes.CDLL(None).mprotect(address, ctypes.c_size_t(page), 0) == 0
    for dtype in map(np.dtype, ("u1", "i2", "i8")):
        for cards, pitch in ((1, 1), (1, 2), (2, 2), (5, 5), (7, 7), (7, 9), (7, 20), (26, 26)):
            for n in (64, 65, 70, 83, 128, 129, 191, 256):
                steps = pitch * dtype.itemsize, dtype.itemsize
                span = (n - 1) * steps[0] + cards * steps[1]
                for start in (page, page + size - span):
                    rows = np.ndarray((n, cards), dtype, memory, start, steps)
                    rows[:] = DECKS[:n, :cards]
                    judge = pf.evaluate_many if cards <= 7 else pf.to_masks
                    assert np.array_equal(judge(rows), judge(DECKS[:n, :cards]))


@pytest.mark.parametrize("dtype", TYPES)
def test_masks_and_values_of_every_type(kernels, dtype):
    numbers = (np.arange(N) % 127 + 1).astype(dtype)
    values = [core.evaluate_plain(number) for number in numbers.tolist()]
    for layout in layouts(numbers[:, None]):
        assert pf.evaluate_masks(layout[:, 0]).tolist() == values
        assert not pf.categories(layout[:, 0]).any()
    if "i" in dtype:
        numbers[600] = -np.iinfo(dtype).max  # without its sign, a mask of two cards or a value
        for function in (pf.evaluate_masks, pf.categories):
            with pytest.raises(pf.PokerError, match=r"^row 600: .*-"):
                function(numbers)


@pytest.mark.parametrize("dtype", ["u1", "i2", "i8", ">u4"])
def test_the_games_in_every_layout(kernels, dtype):
    antes, put_in = DECKS[:, 50] + 1, DECKS[:, 40:43]
    points = ofc.score_many(DECKS[:, :39].reshape(N, 3, 13))
    royalties = ofc.judge_many(DECKS[:, :13]).royalties
    stud = caribbean.settle_many(DECKS[:, :5], DECKS[:, 5:10], antes)
    nets = pineapple.settle_many(DECKS[:, :6].reshape(N, 3, 2), DECKS[:, 6:11], put_in)
    for cards in layouts(DECKS.astype(dtype)):
        assert np.array_equal(ofc.score_many(cards[:, :39].reshape(N, 3, 13)), points)
        assert np.array_equal(ofc.judge_many(cards[:, :13]).royalties, royalties)
        found = caribbean.settle_many(cards[:, :5], cards[:, 5:10], cards[:, 50] + 1)
        assert np.array_equal(found, stud)
        holes = cards[:, :6].reshape(N, 3, 2)
        assert np.array_equal(pineapple.settle_many(holes, cards[:, 6:11], cards[:, 40:43]), nets)


def test_antes_may_lie_in_out():
    n = 40_000
    cards, store = pf.deal_many(n, 10, seed=1), np.arange(n + 1, dtype=np.int64) % 9 + 1
    wanted = caribbean.settle_many(cards[:, :5], cards[:, 5:], store[:-1].copy())
    caribbean.settle_many(cards[:, :5], cards[:, 5:], store[:-1], out=store[1:])
    assert np.array_equal(store[1:], wanted)


def peak_bytes(work):
    work()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("order", "CF")
def test_no_array_is_copied(order):
    """Beside the results, nothing is made of even a byte a row."""
    n = 50_000
    cards = pf.deal_many(n, 26, seed=1).astype(np.int32, order=order)
    masks, put_in = pf.to_masks(cards[:, :7]).repeat(2)[::2], cards[:, 20:22]
    values = pf.evaluate_masks(masks).astype(np.int64)
    for row_bytes, work in [
        (2, lambda: pf.evaluate_many(cards[:, :7])),
        (2, lambda: pf.evaluate_many(cards[:, :2], board=cards[:, 9:14])),
        (2, lambda: pf.evaluate_masks(masks)),
        (8, lambda: pf.to_masks(cards)),
        (1, lambda: pf.categories(values)),
        (16, lambda: ofc.score_many(cards.reshape(n, 2, 13))),
        (16, lambda: pineapple.settle_many(cards[:, :4].reshape(n, 2, 2), cards[:, 4:9], put_in)),
        (13, lambda: caribbean.settle_many(cards[:, :5], cards[:, 5:10])),  # with codes, and a step
    ]:
        assert peak_bytes(work) < (row_bytes + 1) * n


@pytest.mark.parametrize("split", range(1, 8))
def test_a_board_for_each_row(kernels, split):
    holes, boards = ROWS[:, :split], ROWS[:, split:]
    for pair in ((holes, boards), (holes.copy(), boards.copy()), (holes.astype(int), boards)):
        assert pf.evaluate_many(pair[0], board=pair[1]).tolist() == VALUES
    texts = [[pf.format_cards(row) for row in part.tolist()] for part in (holes, boards)]
    if split != 6:  # a list of single cards is one board
        assert pf.evaluate_many(texts[0], board=texts[1]).tolist() == VALUES


def test_one_board_for_all_rows(kernels):
    board = pf.parse_cards("Ah Kh 2h")
    holes = pf.deal_many(N, 3, seed=1, dead=board)
    values = [pf.evaluate([*row, *board]) for row in holes.tolist()]
    names = ["Ah", "Kh", "2h"]
    for given in ("A♥, kh 2h", names, np.array(names), board, set(board), np.array(board, ">i2")):
        assert pf.evaluate_many(holes, board=given).tolist() == values
    for given in (iter(board), ["Ah", *board[1:]], [*board[:2], "2h"]):
        assert pf.evaluate_many(holes, board=given).tolist() == values
    for none in ("", [], ROWS[:, :0]):
        assert pf.evaluate_many(ROWS, board=none).tolist() == VALUES


@pytest.mark.parametrize(
    ("board", "error", "words"),
    [
        ("Kd", pf.DuplicateCardError, "^row 1: Kd is given twice"),
        ("2c 2c", pf.DuplicateCardError, "^2c is given twice"),
        ([0, 256], pf.CardError, "^256 is not a card"),
        ([[0], [256]], pf.CardError, "^row 1: 256 is not a card"),
        (["2c3c", "2cXx"], pf.CardError, "^row 1: 'Xx'"),
        ("2c3c4c5c6c7c", pf.CardError, "1 to 7 cards, not 8"),
        ([[0, 1, 2]], pf.PokerError, r"shape \(2, k\)"),
        (np.arange(9), pf.CardError, "not one board"),
        (3, pf.PokerError, "shape"),
        ([0.0, 1.0], TypeError, "board must hold integers"),
    ],
)
def test_a_bad_board(board, error, words):
    with pytest.raises(error, match=words):
        pf.evaluate_many(["AsAh", "KdKc"], board=board)


def test_out_may_not_lie_in_the_board():
    store = ROWS.astype(np.uint16)
    with pytest.raises(pf.PokerError, match="overlaps"):
        pf.evaluate_many(ROWS[:, :2], store[:, 6], board=store[:, 2:])


def check_executor(pool, monkeypatch):
    monkeypatch.setattr(batches, "_TASK_ROWS", 200)
    rows = ROWS.astype(np.int64)
    assert pf.evaluate_many(rows[:, :2], board=rows[:, 2:], executor=pool).tolist() == VALUES
    assert pf.evaluate_many(rows[:0], executor=pool).shape == (0,)
    rows[[399, 650], 3] = -1
    with pytest.raises(pf.CardError, match=r"^row 399: -1 is not a card"):
        pf.evaluate_many(rows, executor=pool)


def test_threads_work_in_place(monkeypatch):
    with ThreadPoolExecutor(3) as pool:
        rows = pf.deal_many(600_000, 7, seed=1)
        out = np.zeros(len(rows), np.uint16)
        assert peak_bytes(lambda: pf.evaluate_many(rows, out, executor=pool)) < 100_000
        assert np.array_equal(out, pf.evaluate_many(rows))
        check_executor(pool, monkeypatch)


@pytest.mark.unsanitized
def test_processes_give_the_same_values(monkeypatch):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        check_executor(pool, monkeypatch)


@pytest.mark.unsanitized
def test_dask_gives_the_same_values(monkeypatch):
    from distributed import Client

    with Client(processes=False, n_workers=1, dashboard_address=None) as client:
        check_executor(client, monkeypatch)
