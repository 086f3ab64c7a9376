"""``--strategy``: a built-in player's name, or a function in the user's file or module."""

from __future__ import annotations

import hashlib
import os
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import decode_source
from types import ModuleType
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast.cli.inputs import read_bytes
from poker_fast.errors import PokerError

_MAX_FILE_BYTES = 1 << 20
_LOADING = threading.RLock()


class FileFunction:
    """A function in a Python file. It carries the text, so that a worker needs no copy."""

    def __init__(self, path: str, source: str, name: str) -> None:
        self.path, self.source, self.__name__ = path, source, name
        self._function: Callable[[Any], Any] | None = None

    def load(self) -> Any:
        """Runs the file, once in each process, and finds the name."""
        digest = hashlib.sha256(f"{self.path}\n{self.source}".encode(errors="surrogatepass"))
        key = f"_poker_fast_strategy_{digest.hexdigest()[:16]}"
        with _LOADING:
            if key not in sys.modules:
                module = sys.modules[key] = ModuleType(key)
                module.__file__ = self.path
                if (folder := os.path.dirname(self.path)) not in sys.path:
                    sys.path.append(folder)  # for the files beside it
                try:
                    exec(compile(self.source, self.path, "exec"), vars(module))
                except BaseException:
                    del sys.modules[key]
                    raise
        return vars(sys.modules[key]).get(self.__name__)

    def __call__(self, view: Any) -> Any:
        if self._function is None:
            self._function = self.load()
        return self._function(view)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.path, self.source, self.__name__)


def _from_file(file: str, name: str) -> FileFunction:
    source = decode_source(read_bytes(file, _MAX_FILE_BYTES))
    return FileFunction(os.path.abspath(file), source, name)


def read_strategy(text: str) -> Any:
    """A name, or the function that ``FILE.py:NAME`` or ``MODULE:NAME`` stands for."""
    from poker_fast.caribbean import Strategy

    home, colon, name = text.strip().rpartition(":")
    if not colon and not name.endswith(".py"):
        return name.lower()
    if not home or not name.isidentifier():
        raise PokerError(
            f"--strategy names a function as FILE.py:FUNCTION, not as {short_repr(text)}"
        )
    if os.path.isfile(f"{home}.py"):
        home += ".py"
    function: Any
    try:
        if home.lower().endswith(".py"):
            function = _from_file(home, name)
            found = function.load()
        else:
            function = found = getattr(import_module(home), name, None)
    except OSError:
        raise
    except (Exception, SystemExit) as error:
        raise PokerError(f"cannot load {home}: {type(error).__name__}: {error}") from None
    if not callable(found):
        raise PokerError(f"{home} has no function {short_repr(name)}")
    return found if isinstance(found, Strategy) else function
