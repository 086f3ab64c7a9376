"""Settings by name, as every game takes them: in a mapping, a TOML file or a flag."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import MISSING, fields
from typing import Any

from poker_fast._support.checks import reason, show
from poker_fast._support.stored import check_version, decode_text
from poker_fast.errors import FileFormatError, LimitError, RulesError

MAX_FILE_BYTES = 1 << 16
_FILE_VERSION = 1


def known(owner: str, data: object, names: Collection[str]) -> dict[str, Any]:
    """``data`` as keyword arguments. A misspelt setting is refused, never passed over."""
    if not isinstance(data, Mapping):
        raise TypeError(f"{owner} is built from a mapping, not {show(data)}")
    for key in data:
        if key not in names:
            raise RulesError(f"{owner} has no setting {show(key)}: it has {', '.join(names)}")
    return dict(data)


def for_dataclass(kind: type, data: object) -> dict[str, Any]:
    """``data`` as keyword arguments, if they fit the fields of ``kind``."""
    given = known(kind.__name__, data, [field.name for field in fields(kind)])
    for field in fields(kind):
        if field.name not in given and field.default is field.default_factory is MISSING:
            raise RulesError(f"{kind.__name__} needs the setting {field.name}")
    return given


def tidy_name(key: str) -> str:
    """The field that a key such as ``"Royal Flush"`` or ``"max-payout"`` names."""
    return "_".join(key.lower().replace("-", " ").split())


def parse_file(text: str | bytes, example: str) -> dict[str, Any]:
    """A rules file in TOML. If it is not one, the message shows ``example``."""
    import tomllib

    if not isinstance(text, str | bytes):
        raise TypeError(f"rules in TOML are text or bytes, not {show(text)}")
    if len(text) > MAX_FILE_BYTES:
        raise LimitError(f"a rules file is at most {MAX_FILE_BYTES:,} bytes")
    data = text if isinstance(text, bytes) else text.encode(errors="replace")
    text = decode_text(data).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise FileFormatError("the TOML is nested too deeply") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise FileFormatError(
            f"bad TOML in {show(line.strip())}: {reason(error)}. Write a setting as {example}"
        ) from None


def drop_heading(settings: dict[str, Any]) -> None:
    """Takes from a rules file's settings its version, once checked, and its title."""
    if not settings:  # a failed export must not pass for the default rules
        raise FileFormatError("the rules file sets nothing")
    check_version("the rules file", settings.pop("version", _FILE_VERSION), _FILE_VERSION)
    for label in ("name", "title"):
        settings.pop(label, None)


class BaseRules:
    """What the rules of every game share."""
