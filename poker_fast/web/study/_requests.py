"""Turns a POST into a call. A method's parameters are the fields that its request takes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_type_hints

import msgspec

from poker_fast.errors import PokerError

Method = TypeVar("Method", bound=Callable[..., object])


def request(method: Method) -> Method:
    """Lets the pages call a method, on any thread. A ``PokerError`` is shown to the player."""
    vars(method)["is_request"] = True
    return method


class Request:
    """One method, and the reader of its fields."""

    def __init__(self, method: Callable[..., object]) -> None:
        hints = get_type_hints(method, include_extras=True)
        fields: list[Any] = [
            (name, hints[name], *([] if one.default is one.empty else [one.default]))
            for name, one in inspect.signature(method).parameters.items()
        ]
        shape = msgspec.defstruct("Fields", fields, kw_only=True, forbid_unknown_fields=True)
        self._method, self._decoder = method, msgspec.json.Decoder(shape)

    def answer(self, body: bytes) -> dict[str, object]:
        """Returns the reply, which has a ``result`` or else an ``error``."""
        try:
            fields = self._decoder.decode(body)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return {"error": f"the request is malformed: {error}"}
        try:
            return {"result": self._method(**msgspec.structs.asdict(fields))}
        except (PokerError, OSError) as error:
            return {"error": str(error)}


def requests_of(pages: Mapping[str, object]) -> dict[str, Request]:
    """Returns every page's requests, by paths such as ``solver/node``."""
    return {
        f"{page}/{name}": Request(getattr(owner, name))
        for page, owner in pages.items()
        for name, member in inspect.getmembers(type(owner))
        if hasattr(member, "is_request")
    }
