"""Pictures in files. It uses no pyplot, so it needs no display and keeps no global state."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from poker_fast._support.checks import show
from poker_fast._support.files import check_file, replacing
from poker_fast._support.installing import needs_extra
from poker_fast.errors import PokerError

_FORMATS = ("png", "svg", "pdf")


def check_plot(file: object) -> tuple[Path, str]:
    """The file to draw in, and its format, if that can be done."""
    path = check_file("the plot", file)
    kind = Path(os.fspath(file)).suffix[1:].lower()  # type: ignore[call-overload]
    if kind not in _FORMATS:
        raise PokerError(f"the plot {show(path.name)} must end in .png, .svg or .pdf")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise PokerError(needs_extra("a plot", "plot")) from None
    return path, kind


@contextmanager
def drawing(file: str | os.PathLike[str], panels: int) -> Iterator[list[Any]]:
    """Matplotlib axes, one above another. The file is written once the block has drawn on them."""
    path, kind = check_plot(file)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 1.5 + 3 * panels), layout="constrained")
    yield list(figure.subplots(panels, squeeze=False)[:, 0])
    for axes in figure.axes:
        axes.grid(alpha=0.3)
    with replacing(path) as stream:
        figure.savefig(stream, format=kind)
