"""The base of the results that show in a notebook, and that convert to a data frame.

A result's class derives from ``Tabular``, and names in ``_notebook`` the module that describes it.
That module is loaded on first use. It registers the result's ``rows_of`` and its ``blocks_of``::

    @rows_of.register
    def _seats(result: Result) -> TextTable:
        return TextTable(("seat", "net"), list(enumerate(result.net)))

    @blocks_of.register
    def _show_result(result: Result) -> Iterator[Block]:
        yield Heading(f"{result.hands:,} hands")
        yield TextTable(("seat", "net"), [(at, f"{net:+,}") for at, net in enumerate(result.net)])
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import singledispatch
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsIndex, TypeVar, overload

from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from pandas import DataFrame  # type: ignore[import-untyped]

    from poker_fast._support.blocks import Block, TextTable

Item = TypeVar("Item")


@singledispatch
def rows_of(result: object) -> TextTable:
    """Returns all the rows of a result's data frame, as plain numbers and text."""
    raise NotImplementedError(f"{type(result).__name__} has no rows")


@singledispatch
def blocks_of(result: object) -> Iterator[Block]:
    """Yields what a notebook shows of a result. By default that is its rows as they are."""
    yield rows_of(result)


class Tabular:
    """A result that a notebook shows as tables or a grid. It adds nothing to an instance."""

    __slots__ = ()

    _notebook: ClassVar[str]

    def to_frame(self) -> DataFrame:
        """Returns its rows as a pandas ``DataFrame``. Without pandas it raises ``PokerError``."""
        try:
            import pandas
        except ImportError:
            from poker_fast._support.installing import needs_extra

            raise PokerError(needs_extra("to_frame", "pandas")) from None
        import_module(self._notebook)
        table = rows_of(self)
        return pandas.DataFrame(list(table.rows), columns=list(table.header))

    def _repr_html_(self) -> str:
        from poker_fast._support.markup import as_html

        import_module(self._notebook)
        return as_html(blocks_of(self))


class TabularList(list[Item], Tabular):
    """A list of records that is ``Tabular``, as its slices are. It pickles as a plain list."""

    __slots__ = ()

    @overload
    def __getitem__(self, at: SupportsIndex, /) -> Item: ...
    @overload
    def __getitem__(self, at: slice, /) -> Self: ...
    def __getitem__(self, at: SupportsIndex | slice, /) -> Item | Self:
        if isinstance(at, slice):
            return type(self)(super().__getitem__(at))
        return super().__getitem__(at)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
