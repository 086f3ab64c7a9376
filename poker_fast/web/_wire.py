"""Messages as text: reading a request, and writing replies and pushes."""

from __future__ import annotations

import json
import re
from typing import Any, NoReturn, TypeAlias

import msgspec

Json: TypeAlias = dict[str, Any]

PROTOCOL = 1
MAX_EXACT = 2**53 - 1

STOPPING, NOT_A_REQUEST, MISBEHAVING, TOO_LONG, FAILED, BUSY = 1001, 1003, 1008, 1009, 1011, 1013
REVOKED, REPLACED = 4401, 4409

_encode = msgspec.json.Encoder().encode  # ``json`` would take a fifth of an action's time
_LONG_NUMBER = re.compile(rb"[:,\[]-?[0-9]{16}")


class RequestError(Exception):
    """A refusal that is the server's own, with one of the protocol's codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def _exact(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _exact(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_exact, data))
    return str(data) if isinstance(data, int) and abs(data) > MAX_EXACT else data


def encode(data: object) -> str:
    """Returns JSON. A whole number that JavaScript would round is written as a string."""
    text = _encode(data)
    return (_encode(_exact(data)) if _LONG_NUMBER.search(text) else text).decode()


def _refuse_constant(word: str) -> NoReturn:
    raise ValueError(word)


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode


def read_request(text: str) -> tuple[int, Json] | None:
    """Returns a request's id and its other fields, or ``None`` if it cannot be replied to."""
    try:
        fields = _decode(text)
    except (ValueError, RecursionError):
        return None
    number = fields.pop("id", None) if isinstance(fields, dict) else None
    return (number, fields) if type(number) is int and 0 <= number <= MAX_EXACT else None


def reply(number: int, result: Json | None) -> str:
    """Returns the reply to a request that succeeded."""
    return f'{{"type":"reply","id":{number},"ok":true,"result":{encode(result or {})}}}'


def refusal(number: int, error: RequestError) -> str:
    """Returns the reply to a request that failed."""
    facts = {"code": error.code, "message": str(error).encode(errors="replace").decode()}
    return encode({"type": "reply", "id": number, "ok": False, "error": facts})


def with_field(text: str, name: str, value: str) -> str:
    """Returns the JSON of an object with one more field, whose ``value`` is JSON already."""
    return f'{text[:-1]},"{name}":{value}}}'
