"""Words the commands that install what is missing, for the Python that is running.

No command names this package. No index has it, so the name would find nothing, or a stranger's.
"""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

# As in pyproject.toml. A source tree that was built in place has no metadata to ask.
EXTRAS = {
    "play": ("textual>=6", "platformdirs>=4"),
    "dask": ("dask[distributed]>=2024.8",),
    "rl": ("pettingzoo>=1.25", "gymnasium>=1.1"),
    "plot": ("matplotlib>=3.8",),
    "pandas": ("pandas>=2.2.2",),
    "postgres": ("psycopg[binary]>=3.3",),
    "web": (
        "starlette>=1.0",
        "uvicorn>=0.58",
        "websockets>=15",
        "msgspec>=0.19",
        "segno>=1.6",
        "platformdirs>=4",
    ),
}


def _quoted(path: str) -> str:
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(path)


def _install(arguments: str) -> str:
    python = _quoted(sys.executable)
    if find_spec("pip"):
        return f"{python} -m pip install {arguments}"
    if shutil.which("uv"):  # its environments have no pip
        return f"uv pip install --python {python} {arguments}"
    return f"{python} -m ensurepip && {python} -m pip install {arguments}"


def needs_extra(user: str, extra: str) -> str:
    """Returns the message for a missing extra, which ends with the command that installs it."""
    # Double quotes are the only kind that both sh and cmd take.
    packages = " ".join(f'"{requirement}"' for requirement in EXTRAS[extra])
    return f"{user} needs the extra [{extra}]. Install it with: {_install(packages)}"


def needs_core() -> str:
    """Returns the message for a package whose C core has not been built."""
    home = Path(__file__).parents[2]
    if not (home / "build_core.py").exists():
        return f"poker_fast in {home} has no C core for this Python: install it again"
    return (
        f"poker_fast was imported from its source in {home}, where the C core is not built for "
        "this Python. If it is installed already, start Python in another folder. "
        f"Or build it with: {_install(f'-e {_quoted(os.fspath(home))}')}"
    )
