"""Describes the C core to cffi. setup.py loads this; nothing imports it at run time.

Every ``csrc/*.c`` is compiled in, and every ``csrc/api/*.h`` is offered to Python.
"""

import re
import sys
import sysconfig
from pathlib import Path

from cffi import FFI

CSRC = Path("csrc")
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
# Given here because CFLAGS in the environment replaces Python's own -O3. Contraction is off so
# that floating-point results do not depend on whether the CPU has fused multiply-add.
FLAGS = (
    ["/O2", "/std:c11"]
    if sys.platform == "win32"
    else ["-O3", "-std=c11", "-fvisibility=hidden", "-ffp-contract=off"]
)


def _declarations(header: Path) -> str:
    """The header without its directives, of which cffi reads only integer constants."""
    return re.sub(r"(?m)^#(?!define \w+ +\d).*$", "", header.read_text(encoding="utf-8"))


def make_ffi() -> FFI:
    """The builder of ``poker_fast._core``."""
    headers = sorted(CSRC.glob("api/*.h"), key=lambda path: (path.name != "core.h", path.name))
    ffi = FFI()
    ffi.cdef("\n".join(map(_declarations, headers)))
    ffi.set_source(
        "poker_fast._core",
        "".join(f'#include "api/{header.name}"\n' for header in headers),
        sources=sorted(p.as_posix() for p in CSRC.rglob("*.c") if p.parent.name != "python"),
        depends=sorted(path.as_posix() for path in CSRC.rglob("*.h")),
        include_dirs=[CSRC.as_posix()],
        libraries=[] if sys.platform == "win32" else ["m"],
        extra_compile_args=FLAGS,
        py_limited_api=not FREE_THREADED,
    )
    return ffi
