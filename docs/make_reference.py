"""``python -m docs.make_reference`` writes reference.md from the docstrings and the help texts."""

import ast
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
    if "kind" not in surface.fields(record):
        return ()
    owner = next(base for base in record.__mro__ if "kind" in inspect.get_annotations(base))
    hint = inspect.get_annotations(owner)["kind"]
    hint = getattr(hint, "__forward_arg__", hint)  # a named tuple wraps its annotations
    if isinstance(hint, str):  # the other fields' types may be imported only for checkers
        hint = eval(hint, vars(import_module(owner.__module__)))
    return typing.get_args(hint) if typing.get_origin(hint) is typing.Literal else ()


def docstring(kind: type, member: str) -> str | None:
    """Of a method or a property. One that is written in C may have it in its stub."""
    stub, value = surface.declared(kind, member), getattr(kind, member, None)
    if stub is not None:
        return ast.get_docstring(stub) or value.__doc__
    has_its_own = inspect.isroutine(value) or inspect.isgetsetdescriptor(value)
    return value.__doc__ if has_its_own or isinstance(value, property | cached_property) else None


def class_lines(path: str, kind: type) -> list[str]:
    """Fields that are arguments show in the signature, and hands' shared methods under BaseHand."""
    parameters = surface.constructor(path, kind)
    arguments = {text.partition("=")[0] for text in parameters or ()}
    told = arguments.intersection(surface.fields(kind))
    if issubclass(kind, pf.BaseHand) and kind is not pf.BaseHand:
        told.update(surface.members(pf.BaseHand), ["game"])
    if kinds(kind):
        told.add("kind")
    lines, plain = [], []
    for member in surface.members_for_users(path, kind):
        if member.startswith("_") or member in told:
            continue
        called, about = surface.method(kind, member), docstring(kind, member)
        if called is None and about is None:
            plain.append(f"`{member}`")
        else:
            lines.append("  " + entry(member, called, about))
    head = [entry(path.rpartition(".")[2], parameters, kind.__doc__)]
    if choices := [f'`"{choice}"`' for choice in kinds(kind)]:
        head.append(f"  - `kind`: {', '.join(choices[:-1])} or {choices[-1]}.")
    if plain:
        head.append(f"  - {', '.join(plain)}")
    return head + lines


def page() -> str:
    lines, module = [HEAD.rstrip()], None
    for path, found in surface.exported():
        home, _, name = f"poker_fast.{path}".rpartition(".")
        if home != module:
            module = home
            lines += ["", f"## {home}", "", words(import_module(home).__doc__), ""]
        if inspect.isclass(found):
            lines += class_lines(path, found)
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
