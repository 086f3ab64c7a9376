"""The base of events, views and results: frozen, keyword-only, and able to gain fields."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from types import GetSetDescriptorType
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from poker_fast._record import new_record


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Record:
    """A frozen, keyword-only dataclass that is quick to build and to import.

    A subclass declares its fields as a dataclass does, and ``dataclasses.replace``, ``fields`` and
    ``asdict`` take it. A pickle names each field, so one that is added later needs only a default.

    Release 0.1 pickled its records as tuples. ``_tuple_fields`` names the items of such a tuple,
    and ``_upgraded`` turns them into today's fields.
    """

    __slots__ = ()

    _tuple_fields: ClassVar[str] = ""
    _layout: ClassVar[tuple[dict[str, None], dict[str, Any]]]  # the names, and the defaults
    _compared: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # This only registers the fields. The methods that it could write are slow to import.
        dataclass(init=False, repr=False, eq=False, kw_only=True, match_args=False)(cls)
        declared = fields(cls)  # type: ignore[arg-type]
        for one in declared:
            if isinstance(one.default, GetSetDescriptorType):  # an extension type supplies it
                one.default = MISSING
        defaults = {one.name: one.default for one in declared if one.default is not MISSING}
        cls._layout = dict.fromkeys(one.name for one in declared), defaults
        cls._compared = attrgetter(*[one.name for one in declared if one.compare] or ["__class__"])

    if not TYPE_CHECKING:  # a checker takes the signature from the fields
        __new__ = staticmethod(new_record)

    @classmethod
    def _checked_values(
        cls, pickled: tuple[Any, ...], given: dict[str, Any] | None
    ) -> dict[str, Any]:
        """Returns every field's value, from the constructor's arguments or a pickled tuple."""
        (names, defaults), old_names = cls._layout, cls._tuple_fields.split()
        if pickled:
            if given or len(pickled) != len(old_names):
                raise TypeError(f"{cls.__name__} takes its fields by keyword")
            given = cls._upgraded(dict(zip(old_names, pickled, strict=True)))
        values = defaults | (given or {})
        if wrong := values.keys() ^ names.keys():
            raise TypeError(f"{cls.__name__} lacks or does not take {sorted(wrong)}")
        return values

    @classmethod
    def _upgraded(cls, old: dict[str, Any]) -> dict[str, Any]:
        """Returns today's fields, given those of a tuple that release 0.1 pickled."""
        return old

    def __reduce__(self) -> tuple[Any, ...]:
        values = {name: getattr(self, name) for name in self._layout[0]}
        return copyreg.__newobj_ex__, (type(self), (), values)  # type: ignore[attr-defined]

    def __copy__(self) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        compared = type(self)._compared
        return compared(self) == compared(other)

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))

    def __repr__(self) -> str:
        shown = [one.name for one in fields(self) if one.repr]  # type: ignore[arg-type]
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({values})"

    if not TYPE_CHECKING:  # or a checker would allow any attribute to be set

        def __setattr__(self, name, value):
            raise FrozenInstanceError(f"cannot assign to field {name!r}")

        def __delattr__(self, name):
            raise FrozenInstanceError(f"cannot delete field {name!r}")
