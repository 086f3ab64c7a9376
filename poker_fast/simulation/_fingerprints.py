"""A digest of a function and all that is bound to it, which is the same in every process.

No address, path or hash order goes into it. Globals are left out, since they so often hold a cache
or a clock.
"""

from __future__ import annotations

import dis
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping
from contextlib import suppress
from dataclasses import fields
from enum import Enum
from functools import partial
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

import numpy as np

from poker_fast._support.settings import Settings, default_of
from poker_fast.errors import LimitError

MAX_VALUES = 1_000_000
MAX_BYTES = 1 << 30
MAX_DEPTH = 100

_PICKLE_PROTOCOL = 4
_DECIDING_SPECIALS = ("__call__", "__contains__", "__getattr__", "__getitem__")


def _package(value: object) -> str:
    if isinstance(value, FunctionType):  # its `__module__` may be that of a function that it wraps
        return str(value.__globals__.get("__name__")).partition(".")[0]
    return str(getattr(value, "__module__", "")).partition(".")[0]


def is_ours(value: object) -> bool:
    """Whether this package defines a function or a class."""
    return _package(value) == "poker_fast"


def _is_known_by_name(value: object) -> bool:
    """An upgrade rewrites these, and that must not cost a checkpoint."""
    return (
        is_ours(value) or _package(value) in sys.stdlib_module_names or _package(value) == "numpy"
    )


def _assigned(function: object, instruction: str) -> set[str]:
    """What a function sets as it plays, such as a count of its calls, is no setting."""
    if not isinstance(function, FunctionType):
        return set()
    return {step.argval for step in dis.get_instructions(function) if step.opname == instruction}


def _without(names: set[str], attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if name not in names}


def _code_parts(code: CodeType) -> list[object]:
    # Source outlives a change of Python, but a lambda's is its whole line.
    if code.co_name != "<lambda>":
        with suppress(OSError):
            return [inspect.getsource(code)]
    return [code.co_code, code.co_names, code.co_varnames, code.co_freevars, code.co_consts]


def _function_parts(function: FunctionType) -> list[object]:
    if is_ours(function):
        return [function.__qualname__]
    code, captured = function.__code__, {}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            captured[name] = cell.cell_contents
    return [
        code.co_name if _is_known_by_name(function) else code,
        function.__defaults__,
        function.__kwdefaults__,
        _without(_assigned(function, "STORE_DEREF"), captured),
        _without(_assigned(function, "STORE_ATTR"), vars(function)),
    ]


def _class_parts(kind: type) -> list[object]:
    if _is_known_by_name(kind):
        return [kind.__qualname__]
    members = {
        name: member
        for name, member in vars(kind).items()
        if not name.startswith("__") or name in _DECIDING_SPECIALS
    }
    return [kind.__qualname__, kind.__bases__, members]


def _object_parts(value: Any, method: object) -> Iterator[object]:
    """What a pickle would hold, or for a lock, a file and their like, only the attributes."""
    yield type(value)
    try:
        recipe = value.__reduce_ex__(_PICKLE_PROTOCOL)
    except Exception:
        recipe = None, (), getattr(value, "__dict__", None)
    if isinstance(recipe, str):  # a built-in function, or one inside `functools.cache`
        yield from (recipe, getattr(value, "__wrapped__", None))
        return
    _, arguments, state, items, pairs = (*recipe, None, None, None)[:5]
    yield arguments
    assigned = _assigned(method, "STORE_ATTR")
    for part in state if type(state) is tuple else [state]:  # slots come in a second dict
        yield (_without(assigned, part) or None) if type(part) is dict else part
    yield from items or ()
    yield from pairs or ()


def _parts(value: Any) -> Iterable[object]:
    """The values that make up one, in order."""
    kind = type(value)
    if kind is list or kind is tuple:
        return value  # type: ignore[no-any-return]
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, CodeType):
        return _code_parts(value)
    if isinstance(value, MethodType):
        return [value.__func__, *_object_parts(value.__self__, value.__func__)]
    if kind is partial:
        return [value.func, value.args, value.keywords]
    if isinstance(value, type):
        return _class_parts(value)
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, Enum):
        return [value.name, value.value]
    if isinstance(value, Settings):  # without the defaults, to which a later release may add
        settings = [(field, getattr(value, field.name)) for field in fields(value)]
        return [{field.name: given for field, given in settings if given != default_of(field)}]
    if is_ours(kind) and hasattr(value, "source"):  # the command line's functions carry their file
        return [value.__name__, value.source]
    return _object_parts(value, inspect.getattr_static(kind, "__call__", None))


class _Walk:
    def __init__(self) -> None:
        self._values = self._bytes = 0
        self._seen: dict[int, tuple[object, bytes]] = {}  # the object is kept, to keep its id

    def _spend(self, *, values: int = 0, size: int = 0) -> None:
        self._values += values
        self._bytes += size
        if self._values > MAX_VALUES or self._bytes > MAX_BYTES:
            raise LimitError(f"it holds over {MAX_VALUES:,} values or {MAX_BYTES:,} bytes")

    def _pieces(self, value: Any, depth: int) -> Iterator[bytes]:
        inner = partial(self.digest, depth=depth + 1)
        if type(value) is str:
            self._spend(size=len(value))
            yield value.encode(errors="surrogatepass")
        elif type(value) is bytes:
            self._spend(size=len(value))
            yield value
        elif isinstance(value, np.ndarray | np.generic):
            self._spend(size=value.nbytes)
            yield inner((value.dtype.descr, value.shape))
            yield inner(value.tolist()) if value.dtype.hasobject else value.tobytes()
        elif isinstance(value, set | frozenset | KeysView):
            yield from sorted(map(inner, value))
        elif isinstance(value, dict | MappingProxyType):
            entries = {inner(key): entry for key, entry in value.items()}
            for key in sorted(entries):
                yield key + inner(entries[key])
            if type(value) is not dict:
                extras = getattr(value, "default_factory", None), getattr(value, "__dict__", None)
                yield inner((type(value), extras))
        else:
            yield from map(inner, _parts(value))

    def digest(self, value: object, depth: int = 0) -> bytes:
        self._spend(values=1)
        if type(value) is int:
            self._spend(size=value.bit_length() // 8)
            return hashlib.sha256(f"int {value:x}".encode()).digest()
        if value is None or type(value) in (bool, float, complex):
            return hashlib.sha256(repr(value).encode()).digest()
        if id(value) not in self._seen:
            if depth > MAX_DEPTH:
                raise LimitError(f"its values are nested over {MAX_DEPTH} deep")
            self._seen[id(value)] = value, bytes(32)  # what it stands for inside itself
            running = hashlib.sha256(f"{type(value).__name__} ".encode())
            for piece in self._pieces(value, depth):
                running.update(piece)
            self._seen[id(value)] = value, running.digest()
        return self._seen[id(value)][1]


def fingerprint(function: Callable[..., Any]) -> str:
    """Raises ``LimitError`` if too much is bound to the function to read it all."""
    return _Walk().digest(function).hex()[:16]
