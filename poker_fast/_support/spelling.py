"""Settings as people write them: one spelling for every game, in a file or on the command line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Number
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from poker_fast._support.checks import Word, printable, short_repr
from poker_fast._support.numerals import whole_number
from poker_fast._support.stored import check_version
from poker_fast._support.text import as_text
from poker_fast.errors import FileFormatError, LimitError, RulesError

if TYPE_CHECKING:
    import typing_extensions

    # A game's draft is defined before its rules, so it cannot name them. ``Rules.draft`` does.
    RulesT = typing_extensions.TypeVar("RulesT", default=Any)
else:
    RulesT = TypeVar("RulesT")

FILE_VERSION = 1
MAX_FILE_BYTES = 1 << 16
MAX_PARTS = 4

_HANDS = {
    "royal": "royal_flush",
    "quads": "four_of_a_kind",
    "4_of_a_kind": "four_of_a_kind",
    "trips": "three_of_a_kind",
    "3_of_a_kind": "three_of_a_kind",
    "two_pairs": "two_pair",
    "one_pair": "pair",
}
_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    **dict.fromkeys(("even money", "even-money", "evens", "even"), 1),
    "none": None,
}
TO_ONE = re.compile(r" ?(?:to|:) ?1$")  # of a pay, such as 200 to 1


def tidy_name(key: str) -> str:
    """Returns the setting's name for a key such as ``"Royal Flush"`` or ``"--max-payout"``."""
    name = "_".join(key.lower().replace("-", " ").split())
    return _HANDS.get(name, name)


def _typed(text: str) -> str:
    return text.typed if isinstance(text, Word) else text


def _without_words(value: Any) -> Any:
    """Returns ``value`` with a plain ``str`` for each ``Word``, so that none is stored."""
    if isinstance(value, dict):
        return {_without_words(name): _without_words(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_words, value))
    return str(value) if isinstance(value, Word) else value


def spelled(value: Any) -> Any:
    """Returns what a typed value means: a number, a bool, ``None`` or a lower-case ``Word``.

    For example, ``"1,000 to 1"`` means 1000, ``100.0`` means 100, and ``"off"`` means ``False``.
    """
    if isinstance(value, dict):
        return {name: spelled(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(spelled, value))
    if isinstance(value, str):
        word = " ".join(value.lower().split())
        if (number := whole_number(TO_ONE.sub("", word))) is not None:
            return number
        return _WORDS.get(word, Word.of(word, _typed(value).strip()))
    if isinstance(value, Number) and not isinstance(value, int):
        real = float(value)  # type: ignore[arg-type]
        return int(real) if real.is_integer() and abs(real) < 2**53 else real
    return value


def read_document(what: str, data: str | bytes, most: int) -> dict[str, Any]:
    """Parses a TOML file of settings, or raises ``LimitError`` if it is over ``most`` bytes."""
    from poker_fast._support import toml

    if not isinstance(data, str | bytes):
        raise TypeError(f"{what} in TOML must be text or bytes, not {short_repr(data)}")
    if len(data) > most:
        raise LimitError(f"a {what} file is at most {most:,} bytes")
    text = as_text(data).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return toml.parse(text)
    except FileFormatError as error:
        advice = 'Write a setting as name = 5, with a word or a share in quotes, as "10%"'
        raise FileFormatError(f"bad TOML: {error}. {advice}") from None


class Draft(Generic[RulesT]):
    """Settings gathered from a file, flags and ``--set``, each laid over those before it.

    A game adds its own short forms by overriding ``put``.
    """

    aliases: ClassVar[Mapping[str, str]] = {}
    short_forms: ClassVar[Sequence[str]] = ()
    """The names that ``put`` takes beside the fields."""
    presets: ClassVar[Sequence[str]] = ()
    """Those that set several things at once. In a file they count first, wherever they stand."""
    hint: ClassVar[str] = ""

    def __init__(self, fields: Sequence[str], build: Callable[[dict[str, Any]], RulesT]) -> None:
        self.fields, self._build = fields, build
        self.settings: dict[str, Any] = {}
        self.title: str | None = None  # what a file calls the table, which is no rule

    def build(self, settings: dict[str, Any]) -> RulesT:
        """Returns the rules of these settings.

        They are built twice: first with each ``Word``, so that an error quotes it as it was typed,
        and then with plain text, which is safe to store.
        """
        self._build(settings)
        return self._build(_without_words(settings))

    def put(self, name: str, value: Any, typed: str) -> None:
        """Sets a setting, or merges into a group of them. ``typed`` is the name as it was typed."""
        old, new = self.settings.get(name), spelled(value)
        self.settings[name] = old | new if isinstance(old, dict) and isinstance(new, dict) else new

    def rules(self) -> RulesT:
        """Returns the rules as they stand."""
        return self.build(self.settings)

    def _path(self, key: str) -> tuple[str, ...]:
        names = [(name, part.strip()) for part in key.split(".") if (name := tidy_name(part))]
        if not 0 < len(names) <= MAX_PARTS:
            raise RulesError(f"{short_repr(key)} is not the name of a setting")
        return tuple([Word.of(self.aliases.get(name, name), typed) for name, typed in names])

    def _check_name(self, name: str, error: type[RulesError | FileFormatError]) -> None:
        if name not in self.fields and name not in self.short_forms:
            choices = self.hint + ", ".join(self.fields)
            raise error(f"there is no setting {short_repr(name)}: give {choices}")

    def set(self, key: str, value: Any) -> None:
        """Sets one setting by its key, such as ``ante`` or ``bottom.flush``."""
        name, *inner = self._path(key)
        self._check_name(name, RulesError)
        for part in reversed(inner):
            value = {part: value}
        self.put(name, value, key.strip())

    def set_all(self, text: str) -> None:
        """Takes ``NAME=VALUE``, or several with commas between."""
        for item in re.split(r"[,;](?=[^,;]*=)", text):  # the comma of 1,000 parts nothing
            key, equals, value = item.partition("=")
            if not equals:
                raise RulesError(f"--set takes NAME=VALUE, not {short_repr(item)}")
            self.set(key, value)

    def take_file(self, data: str | bytes) -> RulesT:
        """Takes a rules file, which must make sense by itself, and returns the rules so far."""
        return self.take_document(read_document("rules", data, MAX_FILE_BYTES))

    def take_document(self, document: dict[str, Any]) -> RulesT:
        """Does what ``take_file`` does, for a file that has already been parsed."""
        document = self._tidied(document)
        if not document:  # a failed export must not pass for the default rules
            raise FileFormatError("the rules file sets nothing")
        check_version("the rules file", spelled(document.pop("version", 1)), FILE_VERSION)
        title = document.get("name", document.get("title"))
        self.title = None if title is None else " ".join(str(title).split())
        settings = {name: item for name, item in document.items() if name not in ("name", "title")}
        self.check_file(settings)
        try:
            for name in sorted(settings, key=lambda name: name not in self.presets):
                self.put(name, settings[name], printable(_typed(name)))
            return self.rules()
        except TypeError as error:
            raise FileFormatError(str(error)) from None

    def check_file(self, settings: Mapping[str, Any]) -> None:
        """Refuses a setting that is unknown, or that has slipped under a table's heading."""
        for name, value in settings.items():
            self._check_name(name, FileFormatError)
            for key in value if isinstance(value, dict) else ():
                # OFC's ``middle`` is a field, and also a table among its royalties.
                is_table = key in self.short_forms and isinstance(value[key], dict)
                if key in self.fields and not is_table:
                    raise FileFormatError(
                        f"[{name}] has no setting {short_repr(key)}: move it above the first table"
                    )

    def _leaves(self, table: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
        """Yields each value of nested tables, with its path of normalised names."""
        for key, value in table.items():
            path = self._path(key)
            if isinstance(value, dict) and value:
                yield from ((path + inner, leaf) for inner, leaf in self._leaves(value))
            else:
                yield path, value

    def _tidied(self, document: dict[str, Any]) -> dict[str, Any]:
        """Returns the document with normalised names. Two spellings of one name are refused."""
        tidy: dict[str, Any] = {}
        for path, value in self._leaves(document):
            table = tidy
            for name in path[:-1]:
                table = table.setdefault(name, {}) if isinstance(table, dict) else None
            if not isinstance(table, dict) or path[-1] in table:
                raise FileFormatError(f"{short_repr('.'.join(map(_typed, path)))} is set twice")
            table[path[-1]] = value
        return tidy
