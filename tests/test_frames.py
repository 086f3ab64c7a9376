"""pandas, Polars and Arrow data go in as they are."""

import subprocess
import sys

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple, texts
from poker_fast._support.columns import read
from tests.test_layouts import DECKS, ROWS, VALUES, N, peak_bytes

pd, pl, pa = map(pytest.importorskip, ("pandas", "polars", "pyarrow"))
pytestmark = pytest.mark.unsanitized

WIDTHS = ["u1", "i8", "i2", "u4", "i1", "u8", "i4"]


def named(rows):
    return {f"c{at}": rows[:, at].astype(WIDTHS[at % 7]) for at in range(rows.shape[1])}


def in_chunks(column, cut):
    whole = pa.array(column)
    return pa.chunked_array([whole[:cut], whole[:0], whole[cut : cut + 1], whole[cut + 1 :]])


def chunked(rows):
    columns = enumerate(named(rows).items())
    return pa.table({name: in_chunks(column, 100 + 7 * at) for at, (name, column) in columns})


def lists(rows):
    """Cut from a longer array, so that it has an offset."""
    items = pa.array(np.concatenate([rows[:1], rows]).ravel())
    for size in rows.shape[:0:-1]:
        items = pa.FixedSizeListArray.from_arrays(items, size)
    return items[1:]


def views(rows, kind=pa.ListViewArray):
    """The rows lie backwards, with a null between each two, and are cut from a longer array."""
    count, size = rows.shape
    items = [item for row in rows[::-1].tolist() for item in (*row, None)]
    offsets = [0, *range((count - 1) * (size + 1), -1, -size - 1)]
    return kind.from_arrays(offsets, [1] + [size] * count, pa.array(items, pa.int16()))[1:]


IN_PLACE = {
    "pandas": pd.DataFrame,
    "pandas over rows": lambda rows: pd.DataFrame(rows.astype(np.int64), copy=False),
    "pandas in blocks": lambda rows: pd.DataFrame(named(rows)),
    "pandas nullable": lambda rows: pd.DataFrame(named(rows)).convert_dtypes(),
    "pandas on Arrow": lambda rows: chunked(rows).to_pandas(types_mapper=pd.ArrowDtype),
    "Polars": lambda rows: pl.DataFrame(named(rows)),
    "Polars in chunks": lambda rows: pl.from_arrow(chunked(rows), rechunk=False),
    "Polars arrays": lambda rows: pl.Series(rows),
    "Arrow table": chunked,
    "Arrow batch": lambda rows: pa.RecordBatch.from_pydict(named(rows)),
    "Arrow fixed lists": lambda rows: in_chunks(lists(rows), 70),
    "Arrow lists and cards": lambda rows: pa.table({"a": lists(rows[:, :2]), **named(rows[:, 2:])}),
}
FRAMES = IN_PLACE | {
    "pandas categories": lambda rows: pd.DataFrame(rows).astype("category"),
    "pandas lists": lambda rows: pd.Series(rows.tolist()),
    "pandas index": lambda rows: pd.MultiIndex.from_arrays(list(rows.T)),
    "Polars lists": lambda rows: pl.Series(rows.tolist()),
    "Arrow lists": lambda rows: pa.array([[0], *rows.tolist()])[1:],
    "Arrow list views": views,
    "Arrow large list views": lambda rows: in_chunks(views(rows, pa.LargeListViewArray), 70),
    "pandas on list views": lambda rows: pd.Series(pd.arrays.ArrowExtensionArray(views(rows))),
}
COLUMNS = [pd.Series, pd.array, pl.Series, pa.array, lambda column: in_chunks(column, 90)]


@pytest.mark.parametrize("kind", FRAMES)
def test_every_function_takes_every_frame(kind):
    frame = FRAMES[kind]
    assert pf.evaluate_many(frame(ROWS)).tolist() == VALUES
    assert pf.evaluate_many(frame(ROWS[:, :2]), board=frame(ROWS[:, 2:])).tolist() == VALUES
    assert np.array_equal(pf.to_masks(frame(DECKS[:, :20])), pf.to_masks(DECKS[:, :20]))
    games = DECKS[:, :26]
    assert np.array_equal(ofc.score_many(frame(games)), ofc.score_many(games.reshape(N, 2, 13)))
    hands = DECKS[:, :5], DECKS[:, 5:10]
    assert np.array_equal(caribbean.settle_many(*map(frame, hands)), caribbean.settle_many(*hands))
    holes, *others = DECKS[:, :6], DECKS[:, 6:11], DECKS[:, 20:23]
    nets = pineapple.settle_many(frame(holes), *map(frame, others))
    assert np.array_equal(nets, pineapple.settle_many(holes.reshape(N, 3, 2), *others))


@pytest.mark.parametrize("kind", FRAMES)
def test_a_bad_row_is_named(kind):
    for at in (0, 100, 101, N - 1):
        rows = ROWS.copy()
        rows[at, 3] = 99
        with pytest.raises(pf.CardError, match=f"^row {at}: 99 is not a card"):
            pf.evaluate_many(FRAMES[kind](rows))


@pytest.mark.parametrize("kind", IN_PLACE)
def test_no_column_is_copied(kind):
    """Python cannot see the others' allocators, so each column must lie where it did before."""
    n = 100_000
    frame, out = IN_PLACE[kind](pf.deal_many(n, 7, seed=1)), np.empty(n, np.uint16)
    assert peak_bytes(lambda: pf.evaluate_many(frame, out)) < n
    twice = zip(read("rows", frame).arrays(), read("rows", frame).arrays(), strict=True)
    assert all(np.shares_memory(*pair) for pair in twice)


@pytest.mark.parametrize("column", COLUMNS)
def test_single_columns(column):
    masks, values = pf.to_masks(ROWS), np.array(VALUES)
    assert pf.evaluate_masks(column(masks)).tolist() == VALUES
    assert np.array_equal(pf.categories(column(values)), values >> 12)
    hands, antes, bets = (DECKS[:, :5], DECKS[:, 5:10]), DECKS[:, 50] + 1, DECKS[:, 51] > 20
    wanted = caribbean.settle_many(*hands, antes, bets)
    assert np.array_equal(caribbean.settle_many(*hands, column(antes), column(bets)), wanted)
    antes[333] = 0
    with pytest.raises(pf.RulesError, match=r"^row 333: ante"):
        caribbean.settle_many(*hands, column(antes))


def test_pandas_without_its_private_method(monkeypatch):
    frames = [FRAMES[kind](ROWS) for kind in FRAMES if kind.startswith("pandas")]
    monkeypatch.delattr(pd.DataFrame, "_iter_column_arrays")
    assert all(pf.evaluate_many(frame).tolist() == VALUES for frame in frames)


def test_seats_as_lists_or_as_columns():
    holes, boards = DECKS[:, :6].reshape(N, 2, 3), DECKS[:, 6:11]
    nets = pineapple.settle_many(holes, boards, 5)
    by_seat = pa.table({"Ann": lists(holes[:, 0]), "Bo": lists(holes[:, 1])})
    for given in (
        by_seat,
        pl.from_arrow(by_seat),
        lists(holes),
        pa.array(holes.tolist(), pa.list_view(pa.large_list_view(pa.int8()))),
        pa.table({"Ann": views(holes[:, 0]), "Bo": views(holes[:, 1])}),
        pl.Series(holes),
        pl.Series(holes.tolist()),
        pd.Series(holes.tolist()),
    ):
        assert np.array_equal(pineapple.settle_many(given, boards, 5), nets)
    flat = pd.DataFrame(DECKS[:, :6])
    assert np.array_equal(pineapple.settle_many(flat, boards, [5, 5]), nets)
    with pytest.raises(pf.CardError, match="6 columns, which must be 2 or 3 for each seat"):
        pineapple.settle_many(flat, boards, 5)
    uneven = by_seat.append_column("Cy", lists(DECKS[:, 20:22]))  # not four seats of two
    with pytest.raises(pf.PokerError, match="holes must have 3 dimension"):
        pineapple.settle_many(uneven, boards, 5)


@pytest.mark.parametrize("kind", [pa.ListViewArray, pa.LargeListViewArray])
def test_list_views_that_overlap_or_have_gaps(kind):
    items = pa.array([0, 5, 10, 15, 20, None])
    found = read("rows", kind.from_arrays([3, 0, 1, 0], [2] * 4, items)).joined()
    assert found.tolist() == [[15, 20], [0, 5], [5, 10], [0, 5]]
    for rows, cause in (
        (kind.from_arrays([0, 4], [2, 2], items), "missing a value"),
        (kind.from_arrays([0, 1], [2, 2], items, mask=pa.array([False, True])), "missing a value"),
        (kind.from_arrays([0, 1], [2, 3], items), "different lengths"),
    ):
        with pytest.raises(pf.PokerError, match=f"^row 2: .*{cause}"):
            pf.evaluate_many(pa.chunked_array([rows[:1], rows]))


def test_stacks_in_a_column():
    for column in COLUMNS[:4]:
        shares = pf.icm(column([12.5, 7.5, 5.0]), column([50, 30, 20]))
        assert shares == pytest.approx([38.3929, 32.75, 28.8571], abs=5e-5)


GAP = {"a": [0, 1, 2], "b": [5, 6, None]}
HOLES = [[0, 5], [1, 6], [2, None]]
NO_ROW = [[0, 5], [1, 6], None]


@pytest.mark.parametrize(
    "make",
    [
        lambda: pd.DataFrame(GAP),
        lambda: pd.DataFrame(GAP, dtype=object),
        lambda: pd.DataFrame(GAP, dtype="UInt8"),
        lambda: pd.DataFrame(GAP, dtype="int64[pyarrow]"),
        lambda: pd.DataFrame(GAP, dtype="Int8").astype("category"),
        lambda: pl.DataFrame(GAP),
        lambda: pl.DataFrame({"a": GAP["a"], "b": [5.0, 6.0, np.nan]}),
        lambda: pa.table(GAP),
        lambda: pa.table({"a": GAP["a"], "b": pa.chunked_array([[5], [6, None]])}),
        lambda: pa.table({"a": GAP["a"], "b": pa.array(GAP["b"]).dictionary_encode()}),
        *(
            lambda cells=cells, kind=kind: pa.table({"b": pa.array(cells, kind)})
            for cells in (HOLES, NO_ROW)
            for kind in (pa.list_(pa.uint8(), 2), pa.list_(pa.uint8()))
        ),
        *(
            lambda cells=cells, kind=kind: pl.DataFrame({"b": pl.Series(cells, dtype=kind)})
            for cells in (HOLES, NO_ROW)
            for kind in (pl.Array(pl.UInt8, 2), pl.List(pl.UInt8))
        ),
    ],
)
def test_a_missing_value_is_named(make):
    with pytest.raises(pf.PokerError, match=r"^row 2: column 'b' of rows is missing a value"):
        pf.evaluate_many(make())


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_other_columns_are_refused_by_name(frame):
    for cells in ([5.0, 6.0], [True, False], ["As", "Kd"], [[5.0], [6.0]]):
        with pytest.raises(TypeError, match=r"^column 'b' of rows must hold integers"):
            pf.evaluate_many(frame({"a": [0, 1], "b": cells}))
    with pytest.raises(pf.PokerError, match=r"^row 1: column 'b' of rows has rows of different"):
        pf.evaluate_many(frame({"a": [0, 1], "b": [[5], [6, 7]]}))
    assert pf.evaluate_many(frame(named(ROWS))[:0]).shape == (0,)


def test_a_column_as_long_as_the_batch_is_not_taken_for_one_board():
    frame = pd.DataFrame(ROWS[:3, :3])
    with pytest.raises(pf.CardError, match="not one board"):
        pf.evaluate_many(frame[[0, 1]], board=frame[2])


TEXT_COLUMNS = [
    pd.Series,
    lambda cells: pd.Series(cells, dtype=object),
    lambda cells: pd.Series(cells, dtype="string[python]"),
    lambda cells: pd.Series(cells, dtype="category"),
    pl.Series,
    lambda cells: pl.Series(cells, dtype=pl.Categorical),
    lambda cells: pl.Series(cells).cast(pl.Binary),
    lambda cells: pa.array(["", *cells])[1:],
    lambda cells: pa.array(cells).dictionary_encode(),
    lambda cells: pa.array(cells, pa.string_view()),
    lambda cells: in_chunks(cells, 90),
]


@pytest.mark.parametrize("column", TEXT_COLUMNS)
def test_columns_of_text(column, monkeypatch):
    monkeypatch.setattr(texts, "_STEP", 64)
    cells = [pf.format_cards(row) for row in ROWS.tolist()]
    cells[::3] = [cell.replace("s", "♠\ufe0f").replace("T", "10") for cell in cells[::3]]
    assert np.array_equal(pf.parse_many(column(cells)), ROWS)
    assert pf.evaluate_many(column(cells)).tolist() == VALUES
    for bad, words in (
        ("As Kx", "'Kx'"),
        ("2c 3c 4c 5c 6c 7c 8c\0", ".*is not a card"),
        (None, "texts is"),
    ):
        with pytest.raises(pf.PokerError, match=f"^row 300: {words}"):
            pf.parse_many(column([*cells[:300], bad, *cells[301:]]))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_tables_of_text(frame):
    table = frame({"hole": ["AsKd", "2c2d"], "board": ["3c 4c 5c", "6h,7h,8h"]})
    assert pf.parse_many(table).tolist() == [[51, 45, 4, 8, 12], [0, 1, 18, 22, 26]]
    with pytest.raises(TypeError, match="column 'n' of texts must hold text"):
        pf.parse_many(frame({"hole": ["AsKd"], "n": [1]}))


def test_none_of_them_is_imported():
    code = (
        "import sys, poker_fast as pf; pf.evaluate_many(['AsKd'], board=range(3));"
        "assert not {'pandas', 'polars', 'pyarrow'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
