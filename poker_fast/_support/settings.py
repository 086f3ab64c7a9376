"""The base classes of every game's rules, with their conversions to dicts, TOML and pickles."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, Field, dataclass, fields
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

from poker_fast._support.checks import short_repr
from poker_fast._support.spelling import FILE_VERSION, Draft
from poker_fast.errors import RulesError

STORED_DEFAULT = "stored_default"
"""In a field's metadata: what stored data means by leaving it out, if that is not its default."""


def known(owner: str, data: object, names: Collection[str]) -> dict[str, Any]:
    """Returns the mapping as a dict, or raises ``RulesError`` for a key outside ``names``."""
    if not isinstance(data, Mapping):
        raise TypeError(f"{owner} is built from a mapping, not {short_repr(data)}")
    for key in data:
        if key not in names:
            raise RulesError(f"{owner} has no setting {short_repr(key)}: it has {', '.join(names)}")
    return dict(data)


def default_of(field: Field[Any]) -> Any:
    """Returns a field's default, or ``MISSING`` if it has none."""
    return field.default if field.default_factory is MISSING else field.default_factory()


def for_dataclass(kind: type, data: object) -> dict[str, Any]:
    """Returns ``data`` as keyword arguments for ``kind``, if no field is unknown or missing."""
    given = known(kind.__name__, data, [field.name for field in fields(kind)])
    for field in fields(kind):
        if field.name not in given and field.default is field.default_factory is MISSING:
            raise RulesError(f"{kind.__name__} needs the setting {field.name}")
    return given


@dataclass(frozen=True, eq=False)
class Checked:
    """A frozen dataclass that checks its fields when it is built and when it is unpickled.

    A field that an old pickle lacks takes its default.
    """

    def __post_init__(self) -> None:
        """Checks the fields, and converts each to its canonical form."""

    def _keep(self, name: str, value: object) -> None:
        """Sets a field, although the dataclass is frozen."""
        object.__setattr__(self, name, value)

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update(state)
        for field in fields(self):
            if field.name not in state:
                self._keep(field.name, field.metadata.get(STORED_DEFAULT, default_of(field)))
        self.__post_init__()


class Settings(Checked):
    """A game's rules, or a group of settings within them."""

    def to_dict(self) -> dict[str, Any]:
        """Returns the settings as a dict of JSON's types."""
        kind: type = type(self)
        return {name: _as_data(getattr(self, name)) for name in _field_names(kind)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Returns the settings that ``to_dict`` gave. One that is left out keeps its default.

        An unknown setting or a bad value raises ``RulesError``.
        """
        given = for_dataclass(cls, data)
        return cls(**{name: cls._from_data(name, value) for name, value in given.items()})

    @classmethod
    def _from_data(cls, name: str, value: Any) -> Any:
        """Converts a field's value from JSON's types. Subclasses override this."""
        return value


@lru_cache(maxsize=64)
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple([field.name for field in fields(kind)])


def _as_data(value: Any) -> Any:
    if value is None or type(value) in (int, str, bool):
        return value
    if isinstance(value, Settings):
        return value.to_dict()
    return list(value) if isinstance(value, tuple) else value


class BaseRules(Settings):
    """The rules of one game. Two are the same if they are equal, however each was stored."""

    _spelling: ClassVar[type[Draft]] = Draft
    _file_version: ClassVar[int] = FILE_VERSION

    @property
    def deck_jokers(self) -> int:
        """Returns the number of jokers in a deck for these rules."""
        return 0

    @classmethod
    def draft(cls) -> Draft[Self]:
        """Returns the default rules as a ``Draft``, which a file, flags or ``--set`` can change."""
        return cls._spelling([field.name for field in fields(cls)], cls.from_dict)

    @classmethod
    def from_toml(cls, text: str | bytes) -> Self:
        """Returns the rules in a TOML file's text. A setting that is left out keeps its default.

        Bad TOML or an unknown setting raises ``FileFormatError``, and a bad value ``RulesError``.
        """
        return cls.draft().take_file(text)

    def check_storable(self) -> None:
        """Raises ``RulesError`` if a caller's subclass adds a field that cannot be read back."""
        own = next(kind for kind in type(self).__mro__ if kind.__module__.startswith("poker_fast."))
        if own is not type(self):
            for_dataclass(own, self.to_dict())

    def to_stored(self) -> dict[str, Any]:
        """Returns ``to_dict()``, after checking that the game's own class can read it back."""
        self.check_storable()
        return self.to_dict()

    def to_toml(self) -> str:
        """Returns the text of a rules file with every setting, which ``from_toml`` reads back."""
        return "\n".join(_toml_lines({"version": self._file_version, **self.to_dict()})) + "\n"


def _toml_lines(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    from poker_fast._support.toml import key_text, value_text

    for name, value in table.items():
        if not isinstance(value, dict):
            yield f"{key_text(name)} = {value_text('none' if value is None else value)}"
    for name, value in table.items():
        if isinstance(value, dict):
            yield f"\n[{prefix}{name}]"
            yield from _toml_lines(value, f"{prefix}{name}.")
