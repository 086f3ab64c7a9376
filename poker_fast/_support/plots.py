"""Plots. They use no pyplot, so they need no display and keep no global state."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, overload

from poker_fast._support.checks import short_repr
from poker_fast._support.files import check_file, check_output, replacing
from poker_fast._support.installing import needs_extra
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")
_SIGNATURE = "drawn by poker-fast"
_METADATA_BYTES = 1 << 16  # a PNG or an SVG has it at the start, and a PDF near the end


def _is_our_plot(stream: BinaryIO) -> bool:
    start = stream.read(_METADATA_BYTES)
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _METADATA_BYTES))
    return _SIGNATURE.encode() in start + stream.read()


def _check_matplotlib() -> None:
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise PokerError(needs_extra("a plot", "plot")) from None


def check_plot(file: object) -> tuple[Path, str]:
    """Returns the path and the format of a plot's file, or raises if it cannot be written."""
    path = check_file("the plot", file)
    kind = Path(os.fspath(file)).suffix[1:].lower()  # type: ignore[call-overload]
    if kind not in _FORMATS:
        raise PokerError(f"the plot {short_repr(path.name)} must end in .png, .svg or .pdf")
    _check_matplotlib()
    return check_output("the plot", file, "an earlier plot", _is_our_plot), kind


def new_figure(panels: int) -> Figure:
    """Returns a figure with so many axes, one above another."""
    _check_matplotlib()
    from poker_fast._support.figures import NotebookFigure

    figure = NotebookFigure(figsize=(9, 1.5 + 3 * panels), layout="constrained")
    figure.subplots(panels)
    for axes in figure.axes:
        axes.grid(alpha=0.3)
    return figure


class Plottable:
    """A result with a picture. A subclass draws it in ``_figure``."""

    __slots__ = ()

    def _figure(self) -> Figure:
        raise NotImplementedError

    @overload
    def plot(self, file: None = None) -> Figure: ...
    @overload
    def plot(self, file: str | os.PathLike[str]) -> None: ...
    def plot(self, file: str | os.PathLike[str] | None = None) -> Figure | None:
        """Returns its matplotlib figure, or else writes that to a file of PNG, SVG or PDF.

        The file's ending names its format. Raises ``PokerError`` without the extra ``plot``, and
        for a file that holds anything but an earlier plot.
        """
        if file is None:
            return self._figure()
        path, kind = check_plot(file)
        figure = self._figure()
        with replacing(path) as stream:
            signed = {"Subject" if kind == "pdf" else "Description": _SIGNATURE}
            figure.savefig(stream, format=kind, metadata=signed)
        return None
