"""What all results share in a notebook, with equities as the example."""

import pickle
import subprocess
import sys

import pytest

import poker_fast as pf
from poker_fast import caribbean, odds
from poker_fast._support.blocks import Beside, Grid, Heading, Shaded, Square, TextTable
from poker_fast._support.notebooks import Tabular, blocks_of
from tests.notebooks.reading import Shown

HOSTILE = "\"'><script>alert(1)</script>&amp;\x1b"
TURN = {"hands": ["AhAd", "KsKc"], "board": "2c7d9hJs"}  # only the two other kings win


class Given(Tabular):
    _notebook = __name__

    def __init__(self, *blocks):
        self.blocks = blocks


blocks_of.register(Given, lambda given: given.blocks)


def test_text_stays_text_in_every_block():
    table = TextTable([HOSTILE], [[HOSTILE], [Shaded(HOSTILE, HOSTILE)]])
    square = Square([HOSTILE], [(HOSTILE, 1)], tip=HOSTILE)
    grid = Grid([[HOSTILE, f"{HOSTILE}2"]], {HOSTILE: square}, [Shaded(HOSTILE, HOSTILE)])
    shown = Shown(Given(HOSTILE, Heading(HOSTILE), table, Beside([table]), grid))
    assert "script" not in shown.tags
    assert shown.text.count(HOSTILE.replace("\x1b", "\\x1b")) == 12


def test_the_size_is_bounded():
    shown = Shown(Given("x" * 10**6, TextTable(["n"], [["y" * 10**4]] * 10**4), *["z"] * 10**4))
    assert len(shown.html) < 30_000
    assert "first 50 of 10,000 rows" in shown.text and shown.text.endswith("left out.")


def test_without_pandas_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(pf.PokerError, match=r'to_frame needs .* install .*"pandas>='):
        pf.equity(**TURN).to_frame()


@pytest.mark.unsanitized
def test_nothing_is_loaded_before_it_is_used():
    code = (
        "import sys, poker_fast as pf; result = pf.equity(['AA', 'KK'], '2c7d9h'); "
        "assert not [name for name in sys.modules if name.endswith(('_notebook', 'markup'))]; "
        "result._repr_html_(); assert not {'pandas', 'matplotlib', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_equity():
    result = pf.equity(**TURN)
    assert Shown(result).tables == [
        [
            ["player", "equity", "wins", "ties"],
            ["0", f"{42 / 44:.2%}", f"{42 / 44:.2%}", "0.00%"],
            ["1", f"{2 / 44:.2%}", f"{2 / 44:.2%}", "0.00%"],
        ]
    ]
    sampled = pf.equity(["As2s3d", "KK"], game="pineapple", high_low=True, samples=99, seed=5)
    assert {"standard error", "low wins"} <= set(Shown(sampled).tables[0][0])
    pytest.importorskip("pandas")
    frame = result.to_frame()
    assert frame[["player", "wins", "deals"]].values.tolist() == [[0, 42, 44], [1, 2, 44]]


def test_classes_are_a_grid_and_hands_a_table():
    asked = ["AA,KQs,KQo", "5c5d"], "Kc8s7h3d2c"
    shown = Shown(odds.breakdown(*asked, by="class"))
    assert len(shown.grids[0]) == 169
    assert shown.square("K", "Q") == ["KQs", "100.0"] and shown.square("Q", "K")[0] == "KQo"
    assert shown.square("7", "2") == ["72s"]
    assert len(Shown(odds.breakdown(*asked)).tables[0]) == 1 + 6 + 3 + 9


def test_a_list_of_results_is_still_a_list():
    hands = odds.breakdown(["AA,33", "KsKc"], "2c7d9hJs4d")
    assert hands == list(hands) and repr(hands) == repr(list(hands))
    assert type(pickle.loads(pickle.dumps(hands))) is list
    assert pickle.loads(pickle.dumps(hands)) == hands
    pytest.importorskip("pandas")
    assert hands[5:7].to_frame()["equity"].tolist() == [1, 0]
    assert list(hands[:0].to_frame()) == ["hand", "combos", "equity", "stderr", "deals"]


@pytest.mark.unsanitized
def test_a_plot_without_a_file_is_a_figure(tmp_path, monkeypatch):
    figures = pytest.importorskip("matplotlib.figure")
    monkeypatch.chdir(tmp_path)
    result = pf.simulate(caribbean.Rules(), 100, strategy="pair", seed=1)
    figure = result.plot()
    assert isinstance(figure, figures.Figure) and figure._repr_png_().startswith(b"\x89PNG")
    assert figure.axes[0].lines[0].get_xydata()[-1].tolist() == [100, result.net[0] / 100]
    assert len(caribbean.analyze().combined().session(5).plot().axes) == 2
    assert list(tmp_path.iterdir()) == []
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(pf.PokerError, match=r"\[plot\]"):
        result.plot()
