"""The registry of requests, and the checking of a request's fields.

The decorator ``request`` registers a function of ``handlers/``. The function's name is the type of
the request, and its parameters after the first two are the fields that the request takes.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from poker_fast._support.checks import short_repr
from poker_fast.web import _limits as limits
from poker_fast.web._wire import MAX_EXACT, Json, RequestError

Job: TypeAlias = Callable[[], Json]
"""Slow work that a handler returns for another thread. It must not touch the room."""
Handler: TypeAlias = Callable[..., Json | Job | None]
Caller: TypeAlias = Literal["anyone", "member", "host"]
HandlerT = TypeVar("HandlerT", bound=Handler)

_WORDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}
_CHIP_FIELDS = frozenset(("chips", "ante", "five_plus_one"))


@dataclass(frozen=True, kw_only=True)
class Request:
    """One type of request. A ``batched`` one makes a single call on the room, and reads nothing."""

    name: str
    handler: Handler
    caller: Caller
    batched: bool
    kinds: dict[str, type]
    required: frozenset[str]


REQUESTS: dict[str, Request] = {}


def _kind(hint: Any) -> type:
    """Returns the type that an annotation such as ``int | None`` or ``Json`` asks for."""
    first = get_args(hint)[0] if type(None) in get_args(hint) else hint
    kind: type = get_origin(first) or first
    return kind


def request(caller: Caller = "member", *, batched: bool = False) -> Callable[[HandlerT], HandlerT]:
    """Enters a handler under its own name. It is given the club, the client and the fields."""

    def enter(handler: HandlerT) -> HandlerT:
        hints, name = get_type_hints(handler), handler.__name__.rstrip("_")
        fields = list(inspect.signature(handler).parameters.values())[2:]
        REQUESTS[name] = Request(
            name=name,
            handler=handler,
            caller=caller,
            batched=batched,
            kinds={one.name: _kind(hints[one.name]) for one in fields},
            required=frozenset(one.name for one in fields if one.default is one.empty),
        )
        return handler

    return enter


def check_kind(name: str, value: object, kind: type) -> None:
    """Refuses a field that is not of its type. Its value is not quoted, as it may be a secret."""
    if isinstance(value, str):
        fits = kind is str and not any("\ud800" <= char <= "\udfff" for char in value)
    elif type(value) is int:
        fits = kind in (int, float) and abs(value) <= MAX_EXACT
    else:
        fits = type(value) is kind and (not isinstance(value, float) or math.isfinite(value))
    if not fits:
        raise RequestError("malformed", f"{name} must be {_WORDS.get(kind, 'an object')}")


def check_chips(name: str, chips: int) -> None:
    """Refuses an amount that is past the limit."""
    if abs(chips) > limits.CHIPS:
        raise RequestError("limit", f"{name} is at most {limits.CHIPS:,}, not {chips:,}")


def checked(fields: Json) -> tuple[Request, Json]:
    """Returns the type of a request and its fields, without those that are null."""
    name = fields.pop("type", None)
    if not isinstance(name, str) or not (found := REQUESTS.get(name)):
        raise RequestError("malformed", "there is no request of that type")
    given = {key: value for key, value in fields.items() if value is not None}
    for key, value in given.items():
        if key not in found.kinds:
            raise RequestError("malformed", f"{name} has no field {short_repr(key)}")
        check_kind(key, value, found.kinds[key])
        if key in _CHIP_FIELDS:
            check_chips(key, value)
    if missing := found.required - given.keys():
        raise RequestError("malformed", f"{name} needs the field {min(missing)}")
    return found, given
