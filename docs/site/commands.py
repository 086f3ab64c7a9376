"""Fills docs/reference/commands.md from the help texts of the command line."""

import re
from typing import Any

from sphinx.application import Sphinx

from docs.site.api import NOTE
from tests import surface


def escaped(text: str | None) -> str:
    """Returns plain text as one line of Markdown."""
    return re.sub(r"([\\`*_<>\[\]|&])", r"\\\1", " ".join((text or "").split()))


def placeholder(parameter: Any) -> str:
    """Returns what stands for a parameter's value in a usage line."""
    return parameter.metavar or parameter.name.upper()


def usage(path: str, command: Any) -> str:
    words = [path, "COMMAND" if hasattr(command, "commands") else "[OPTIONS]"]
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            word = placeholder(parameter).strip("[].") + ("..." if parameter.nargs == -1 else "")
            words.append(word if parameter.required else f"[{word}]")
    return " ".join(words)


def row(parameter: Any) -> str:
    """Returns the table row of an argument or a flag."""
    about = escaped(parameter.help)
    if parameter.param_type_name == "argument":
        spellings = [placeholder(parameter)]
    elif parameter.is_flag:
        spellings = [*parameter.opts, *parameter.secondary_opts]
    else:
        spellings = [f"{flag} {placeholder(parameter)}" for flag in parameter.opts]
    default = parameter.default
    if parameter.required:
        about += " It is required."
    elif isinstance(parameter.show_default, str):
        about += f" Default: {escaped(parameter.show_default)}."
    elif parameter.show_default and default is not False and default not in (None, "", (), []):
        about += f" Default: `{default}`."
    if parameter.envvar:
        about += f" Environment variable: `{parameter.envvar}`."
    names = ", ".join(f"`{spelling}`" for spelling in spellings).replace("|", r"\|")
    return f"| {names} | {about} |"


def section(path: str, command: Any) -> str:
    heading = "#" * max(2, len(path.split()))
    paragraphs = [escaped(paragraph) for paragraph in (command.help or "").split("\n\n")]
    parts = [f"{heading} {path}", *paragraphs, f"```text\n{usage(path, command)}\n```"]
    if rows := [row(parameter) for parameter in command.params if not parameter.hidden]:
        parts.append("\n".join(["| argument or flag | meaning |", "|---|---|", *rows]))
    return "\n\n".join(parts) + "\n\n"


def fill(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == "docs/reference/commands":
        sections = [section(path, command) for path, command in surface.commands()]
        source[0] = NOTE.sub("", source[0]) + "\n" + "".join(sections)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", fill, priority=600)  # after the Markdown has been adapted
    return {"parallel_read_safe": True}
