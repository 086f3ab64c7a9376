"""Expands ``~`` and wildcards in the arguments that name files, which Windows' shells do not."""

from __future__ import annotations

import glob
import os
from typing import Any

_READ_MANY = {"files"}
_ONE_PATH = {
    *("checkpoint", "data", "file", "history", "html"),
    *("load", "plot", "rules", "rules_file", "save"),
}


def _expand_home(context: object, parameter: object, path: Any) -> Any:
    return os.path.expanduser(path) if isinstance(path, str) else path


def _expand_wildcards(context: object, parameter: object, patterns: tuple[str, ...]) -> list[str]:
    """Returns each pattern's files. A name that exists, or that matches nothing, stays as it is."""
    files = []
    for pattern in map(os.path.expanduser, patterns):
        found = [] if os.path.exists(pattern) else sorted(glob.glob(pattern, recursive=True))
        files += found or [pattern]
    return files


def expand_file_arguments(command: Any) -> None:
    """Makes a Click command, and all those under it, expand the parameters that name files."""
    for parameter in command.params:
        if parameter.name in _READ_MANY:
            parameter.callback = _expand_wildcards
        elif parameter.name in _ONE_PATH:
            parameter.callback = _expand_home
    for subcommand in getattr(command, "commands", {}).values():
        expand_file_arguments(subcommand)
