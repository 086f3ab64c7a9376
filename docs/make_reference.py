"""``python -m docs.make_reference`` writes reference.md from the docstrings and the help texts."""

import enum
import inspect
import re
from importlib import import_module
from pathlib import Path

from tests import surface

PAGE = Path(__file__).with_name("reference.md")
HEAD = """# API reference

These are all the public names. What is not here may change. `help()` shows the types, and the
README lists the pages that explain each part. `python -m docs.make_reference` writes this page.
"""


def words(text: str | None, whole: bool = True) -> str:
    paragraphs = inspect.cleandoc(text or "").replace("``", "`").split("\n\n")
    return " ".join(" ".join(paragraphs if whole else paragraphs[:1]).split())


def call(name: str, function: object) -> str:
    text = ", ".join(surface.parameters(function)).replace("<factory>", "...")
    return f"`{name}({text})`"


def own_words(kind: type) -> str:
    generated = re.match(rf"{kind.__name__}\(", kind.__doc__ or "")
    return "" if generated else words(kind.__doc__)


def class_lines(name: str, kind: type) -> list[str]:
    built = surface.can_be_built(kind) and surface.parameters(kind) not in (
        [],
        ["*args", "**kwargs"],
    )
    lines = [f"- {call(name, kind) if built else f'`{name}`'}: {own_words(kind)}".rstrip(": ")]
    plain = []
    for member in surface.members(kind):
        value = getattr(kind, member, None)
        if member.startswith("_") or (
            built
            and re.search(rf"\b{member}\b[=,)]", lines[0].split("`")[1])
            and not callable(value)
        ):
            continue
        if inspect.isfunction(value) or inspect.ismethod(value):
            about = words(inspect.getdoc(value), whole=False)
            lines.append(f"  - {call(member, value)}: {about}".rstrip(": "))
        elif isinstance(value, property) and value.__doc__:
            lines.append(f"  - `{member}`: {words(value.__doc__, whole=False)}")
        else:
            plain.append(f"`{member}`")
    if plain:
        lines.insert(
            1, f"  - {'Members' if issubclass(kind, enum.Enum) else 'Also'}: {', '.join(plain)}"
        )
    return lines


def page() -> str:
    lines, module = [HEAD.rstrip()], None
    for path, found in surface.exported():
        home, _, name = path.rpartition(".")
        if home != module:
            module = home
            lines += ["", f"## {home}", "", words(import_module(home).__doc__, whole=False), ""]
        if inspect.isclass(found):
            lines += class_lines(name, found)
        elif callable(found):
            lines.append(f"- {call(name, found)}: {words(found.__doc__)}")
        else:
            lines.append(f"- `{name}`: a `{type(found).__name__}`.")
    lines += ["", "## Commands", "", "`--help` explains each flag.", ""]
    lines += ["| command | does | flags |", "|---|---|---|"]
    for path, command in surface.commands():
        flags = [f"`{p.opts[0]}`" for p in command.params if p.param_type_name == "option"]
        if flags:
            lines.append(f"| `{path}` | {words(command.help, whole=False)} | {' '.join(flags)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
