"""Pictures in files. It uses no pyplot, so it needs no display and keeps no global state."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from poker_fast._support.checks import show
from poker_fast._support.files import check_file, check_output, replacing
from poker_fast._support.installing import needs_extra
from poker_fast.errors import PokerError

_FORMATS = ("png", "svg", "pdf")
_SIGNATURE = "drawn by poker-fast"
_METADATA_BYTES = 1 << 16  # a PNG or an SVG has it at the start, and a PDF near the end


def _is_our_plot(stream: BinaryIO) -> bool:
    start = stream.read(_METADATA_BYTES)
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _METADATA_BYTES))
    return _SIGNATURE.encode() in start + stream.read()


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
    return check_output("the plot", file, "an earlier plot", _is_our_plot), kind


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
        signed = {"Subject" if kind == "pdf" else "Description": _SIGNATURE}
        figure.savefig(stream, format=kind, metadata=signed)
