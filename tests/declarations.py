"""Finds how the source declares each public name, for the API reference and its tests.

Types are read from the source because many are imported only for type checkers, and because a
type that is written in C has them only in its ``.pyi`` stub.
"""

import ast
import inspect
import re
import sys
from functools import cache, cached_property
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from tests import surface

ATTRIBUTES = re.compile(r"^Attributes:\n((?: +.*\n?|\n)+)", re.M)


class Declaration(NamedTuple):
    """A ``def``, a ``class`` or an assignment, and the string that documents it there."""

    module: str
    node: ast.stmt
    docstring: str | None


@cache
def syntax_tree(module):
    """Returns the parsed source of a module, or its stub if it is written in C."""
    file = Path(sys.modules[module].__file__)
    if file.suffix != ".py":
        file = file.with_name(f"{module.rpartition('.')[2]}.pyi")
    return ast.parse(file.read_text(encoding="utf-8"))


def _declared_in(module, body, name):
    """Yields each declaration of ``name`` among these statements."""
    for node, following in zip_longest(body, body[1:]):
        match node:
            case ast.FunctionDef() | ast.ClassDef() if node.name == name:
                decorators = [ast.unparse(decorator) for decorator in node.decorator_list]
                if "overload" not in decorators and f"{name}.setter" not in decorators:
                    yield Declaration(module, node, ast.get_docstring(node))
            case ast.AnnAssign(target=ast.Name(target)) | ast.Assign(targets=[ast.Name(target)]):
                if target == name:
                    yield Declaration(module, node, _string_in(following))
            case ast.If():
                yield from _declared_in(module, node.body + node.orelse, name)


def _string_in(statement):
    match statement:
        case ast.Expr(ast.Constant(str(text))):
            return inspect.cleandoc(text)
    return None


@cache
def in_module(module, name):
    """Returns the declaration of a name at the top level of a module, or ``None``."""
    return next(_declared_in(module, syntax_tree(module).body, name), None)


def of_name(name, found):
    """Returns the declaration of a class, a function or a constant, or ``None``."""
    return in_module(found.__module__, getattr(found, "__name__", name))


def of_member(kind, member):
    """Yields the declarations of a member in a class and its bases, the nearest first."""
    for base in surface.ours(kind):
        if owner := of_name(base.__name__, base):
            yield from _declared_in(owner.module, getattr(owner.node, "body", []), member)


def described_attributes(kind):
    """Returns the text of each entry under ``Attributes:`` in a class and its bases, by name."""
    described = {}
    for base in reversed(surface.ours(kind)):
        for section in ATTRIBUTES.findall(inspect.cleandoc(base.__doc__ or "")):
            for entry in re.split(r"\n(?=\S)", inspect.cleandoc("\n" + section)):
                names, _, text = entry.partition(":")
                for name in names.partition(" (")[0].split(", "):
                    described[name] = " ".join(text.split())
    return described


def docstring(name, found):
    """Returns the docstring of a class, a function or a constant, but not an inherited one."""
    declaration = of_name(name, found)
    written = declaration and declaration.docstring
    return written or (inspect.cleandoc(found.__doc__ or "") if callable(found) else "")


def member_docstring(kind, member):
    """Returns what documents a method, a property or a field, which may be in a base or in C."""
    declarations = list(of_member(kind, member))
    value = inspect.getattr_static(kind, member, None)
    is_code = isinstance(value, property | cached_property) or inspect.isgetsetdescriptor(value)
    is_code = is_code or inspect.isroutine(getattr(kind, member, None))
    candidates = [
        *(declaration.docstring for declaration in declarations[:1]),
        described_attributes(kind).get(member),
        inspect.cleandoc(getattr(kind, member).__doc__ or "") if is_code else None,
        *(declaration.docstring for declaration in declarations[1:]),
    ]
    return next(filter(None, candidates), "")


def members(path, kind):
    """Returns the members that the reference shows: the public ones, and described attributes."""
    public = [*surface.members_for_users(path, kind), *described_attributes(kind)]
    return [name for name in dict.fromkeys(public) if not name.startswith("_")]
