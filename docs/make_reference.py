"""``python -m docs.make_reference`` writes reference.md from the docstrings and the help texts."""

import inspect
import typing
from functools import cached_property
from importlib import import_module
from pathlib import Path

import poker_fast as pf
from tests import surface

PAGE = Path(__file__).with_name("reference.md")
HEAD = """# API reference

These are all the public names. What is not here may change. `help()` says more of each, and the
README lists the pages that explain each part. `python -m docs.make_reference` writes this page.
"""


def words(text: str | None) -> str:
    """The first paragraph, on one line."""
    return " ".join(inspect.cleandoc(text or "").replace("``", "`").split("\n\n")[0].split())


def entry(name: str, parameters: list[str] | None, about: str | None) -> str:
    called = "" if parameters is None else f"({', '.join(parameters).replace('<factory>', '...')})"
    return f"- `{name}{called}`: {words(about)}".rstrip(": ")


def kinds(record: type) -> tuple[str, ...]:
    """The values that the ``kind`` of an action or an event may have."""
    if "kind" not in getattr(record, "_fields", ()):
        return ()
    hint = typing.get_type_hints(record)["kind"]
    return typing.get_args(hint) if typing.get_origin(hint) is typing.Literal else ()


def class_lines(name: str, kind: type) -> list[str]:
    """A record's fields show in its signature, and hands' shared methods under BaseHand."""
    parameters = surface.parameters(kind) if surface.can_be_built(kind) else None
    arguments = {text.partition("=")[0] for text in parameters or ()}
    told = arguments.intersection(surface.fields(kind))
    if issubclass(kind, pf.BaseHand) and kind is not pf.BaseHand:
        told.update(surface.members(pf.BaseHand), ["game"])
    lines, plain = [], []
    for member in surface.members(kind):
        value = getattr(kind, member, None)
        if member.startswith("_") or member in told:
            continue
        if inspect.isfunction(value) or inspect.ismethod(value):
            lines.append("  " + entry(member, surface.parameters(value), value.__doc__))
        elif isinstance(value, property | cached_property):
            lines.append("  " + entry(member, None, value.__doc__))
        else:
            plain.append(f"`{member}`")
    head = [entry(name, parameters, kind.__doc__)]
    if choices := [f'`"{choice}"`' for choice in kinds(kind)]:
        head.append(f"  - `kind`: {', '.join(choices[:-1])} or {choices[-1]}.")
    if plain:
        head.append(f"  - {', '.join(plain)}")
    return head + lines


def page() -> str:
    lines, module = [HEAD.rstrip()], None
    for path, found in surface.exported():
        home, _, name = path.rpartition(".")
        if home != module:
            module = home
            lines += ["", f"## {home}", "", words(import_module(home).__doc__), ""]
        if inspect.isclass(found):
            lines += class_lines(name, found)
        elif callable(found):
            lines.append(entry(name, surface.parameters(found), found.__doc__))
        else:
            lines.append(f"- `{name}`: a `{type(found).__name__}`.")
    lines += ["", "## Commands", "", "`--help` explains each flag.", ""]
    lines += ["| command | does | flags |", "|---|---|---|"]
    for path, command in surface.commands():
        flags = [f"`{p.opts[0]}`" for p in command.params if p.param_type_name == "option"]
        if flags:
            lines.append(f"| `{path}` | {words(command.help)} | {' '.join(flags)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
