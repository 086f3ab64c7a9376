"""Describes the C core to cffi. setup.py loads this; nothing imports it at run time.

``sources`` lists the C files, and every ``csrc/api/*.h`` is offered to Python. As a program this
prints that list, for the scripts that compile the core without Python.
"""

from __future__ import annotations

import re
import sysconfig
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cffi import FFI

CSRC = Path("csrc")
# The headers whose types the others use.
FIRST = ("betting.h", "columns.h", "core.h", "weights.h")
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))


def sources(csrc: Path = CSRC) -> list[str]:
    """The core's C files. Those in ``python/`` are extension modules of their own."""
    return sorted(path.as_posix() for path in csrc.rglob("*.c") if path.parent != csrc / "python")


def _declarations(header: Path) -> str:
    """The header without its directives, of which cffi reads only integer constants."""
    return re.sub(r"(?m)^#(?!define \w+ +\d).*$", "", header.read_text(encoding="utf-8"))


def make_ffi() -> FFI:
    """The builder of ``poker_fast._core``."""
    from cffi import FFI  # here, since the list of sources is wanted where cffi is not installed

    headers = sorted(CSRC.glob("api/*.h"), key=lambda path: (path.name not in FIRST, path.name))
    ffi = FFI()
    ffi.cdef("\n".join(map(_declarations, headers)))
    ffi.set_source(
        "poker_fast._core",
        "".join(f'#include "api/{header.name}"\n' for header in headers),
        sources=sources(),
        depends=sorted(path.as_posix() for path in CSRC.rglob("*.h")),
        include_dirs=[CSRC.as_posix()],
        py_limited_api=not FREE_THREADED,
    )
    return ffi


if __name__ == "__main__":
    print(*sources(Path(__file__).resolve().parent / CSRC), sep="\n")
