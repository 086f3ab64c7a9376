"""The fields of a form. The page builds the form from them, and they check what it sends back.

``_forms.py`` and each game's module in ``games/`` list the fields themselves.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from poker_fast._support.checks import short_repr
from poker_fast._support.numerals import whole_number
from poker_fast.errors import RulesError
from poker_fast.web._requests import check_chips, check_kind
from poker_fast.web._wire import Json

_KINDS = {"int": int, "number": float, "bool": bool, "text": str, "lines": str}


@dataclass(frozen=True)
class Field:
    """One field of a form.

    A name such as ``rake.cap`` is a key in a nested table of the rules, and a ``bool`` field named
    ``rake`` turns that table on. The field applies only ``when`` other fields have those values.
    """

    name: str
    label: str
    type: Literal["int", "number", "bool", "text", "lines", "ints", "choice"]
    default: Any = None
    choices: Mapping[Any, str] = field(default_factory=dict, kw_only=True)
    help: str | None = field(default=None, kw_only=True)
    optional: bool = field(default=False, kw_only=True)
    when: Mapping[str, Sequence[Any]] = field(default_factory=dict, kw_only=True)
    group: str = field(default="", kw_only=True)
    advanced: bool = field(default=False, kw_only=True)

    def to_dict(self) -> Json:
        """Returns the field as a page is sent it."""
        choices = [{"value": value, "label": label} for value, label in self.choices.items()]
        return {**vars(self), "choices": choices}

    def checked(self, value: Any) -> Any:
        """Returns a value that is of this field's type. The room and the rules check the rest."""
        if self.type == "choice":
            if not any(type(value) is type(one) and value == one for one in self.choices):
                raise RulesError(f"{self.label} cannot be {short_repr(value)}")
        elif value is None:
            if not self.optional:
                raise RulesError(f"{self.label} cannot be left empty")
        elif self.type == "ints":
            if not isinstance(value, list):
                raise RulesError(
                    f"{self.label} is a list of whole numbers, not {short_repr(value)}"
                )
            return [replace(self, type="int", optional=False).checked(one) for one in value]
        else:
            check_kind(self.label, value, _KINDS[self.type])
            if self.type == "text" and (number := whole_number(value)) is not None:
                value = number
            if type(value) is int:
                check_chips(self.label, value)
        return value


def grouped(
    heading: str, *fields: Field, advanced: bool = False, **when: Sequence[Any]
) -> list[Field]:
    """Returns the fields under a heading, all of which apply only ``when`` these hold."""
    return [
        replace(one, group=heading, advanced=advanced, when={**when, **one.when}) for one in fields
    ]


def read_values(fields: Iterable[Field], values: Json) -> Json:
    """Returns the value of each field that applies, which is its default if it was left out."""
    by_name = {one.name: one for one in fields}
    if unknown := values.keys() - by_name.keys():
        raise RulesError(f"there is no setting {short_repr(min(unknown))}")
    read: Json = {}
    for name, one in by_name.items():
        if all(other in read and read[other] in wanted for other, wanted in one.when.items()):
            read[name] = one.checked(values.get(name, one.default))
    return read


def nested(fields: Iterable[Field], values: Json) -> Json:
    """Returns these fields' values in the tables that their names lead into."""
    names = [one.name for one in fields]
    tables, data = {name.partition(".")[0] for name in names if "." in name}, dict[str, Any]()
    for name in filter(values.__contains__, names):
        table, dot, key = name.partition(".")
        if dot:
            data.setdefault(table, {})[key] = values[name]
        elif name in tables:  # the switch that turns a table on
            data[name] = {} if values[name] else None
        else:
            data[name] = values[name]
    return data


def flattened(fields: Iterable[Field], data: Json) -> Json:
    """Returns the reverse of ``nested``, as far as the fields can hold the data."""
    values = {}
    for one in fields:
        table, dot, key = one.name.partition(".")
        value = (
            (data.get(table) or {}).get(key, one.default) if dot else data.get(table, one.default)
        )
        if one.type == "bool":
            value = bool(value)
        elif isinstance(value, dict):
            value = one.default
        elif one.type == "text":
            value = str(value)
        values[one.name] = value
    return values
