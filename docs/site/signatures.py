"""Writes signatures and types as the source does, with each public class under its public path."""

import ast
import copy
import sys
from functools import cache
from importlib import import_module

from tests import declarations, surface
from tests.declarations import Declaration


@cache
def _public_paths() -> dict[int, str]:
    return {id(found): f"poker_fast.{path}" for path, found in surface.exported()}


@cache
def _imports(module: str) -> dict[str, tuple[str, str]]:
    """Returns the origin of each name that a module imports from the package, even for types."""
    return {
        alias.asname or alias.name: (node.module, alias.name)
        for node in ast.walk(declarations.syntax_tree(module))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("poker_fast")
        for alias in node.names
    }


def _meaning(module: str, node: ast.expr) -> object:
    """Returns what a name such as ``Card`` or ``ofc.Rules`` means in a module, or else ``None``."""
    match node:
        case ast.Attribute(owner, name):
            return getattr(_meaning(module, owner), name, None)
        case ast.Name(name) if name in _imports(module):
            origin, name = _imports(module)[name]
            return getattr(import_module(origin), name, None)
        case ast.Name(name):
            return vars(sys.modules[module]).get(name)
    return None


def _alias(module: str, name: str) -> Declaration | None:
    """Returns the declaration of a type alias, such as ``Row = tuple[Card, ...]``, or ``None``."""
    while name in _imports(module):
        module, name = _imports(module)[name]
        import_module(module)
    declaration = declarations.in_module(module, name)
    value = declaration and getattr(declaration.node, "value", None)
    return declaration if isinstance(value, ast.Subscript | ast.BinOp | ast.Constant) else None


class _PublicNames(ast.NodeTransformer):
    """Rewrites an annotation so that Sphinx can link its classes, and spells out its aliases.

    ``CardsLike`` and ``RangeLike`` keep their names, which docs/reference/api.md explains.
    """

    def __init__(self, module: str) -> None:
        self.module = module

    def visit_Name(self, node: ast.expr) -> ast.expr:
        if path := _public_paths().get(id(_meaning(self.module, node))):
            return ast.Name(path)
        is_plain = isinstance(node, ast.Name) and node.id not in ("CardsLike", "RangeLike")
        if is_plain and (alias := _alias(self.module, node.id)):
            return ast.Name(annotation(alias.module, alias.node.value))
        return node

    visit_Attribute = visit_Name


def annotation(module: str, node: ast.expr | None) -> str:
    """Returns the text of an annotation, which is empty if there is none."""
    if node is None:
        return ""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        node = ast.parse(node.value, mode="eval").body
    return ast.unparse(_PublicNames(module).visit(copy.deepcopy(node)))


def _default(value: object) -> str:
    """Returns a default as it would be typed, or ``...`` if that is long or impossible."""
    text = repr(value)
    return text if len(text) <= 40 and "<" not in text else "..."


def of_function(declaration: Declaration, *, returns: bool = True) -> str:
    """Returns a signature such as ``(count: int = 1) -> Card``, without ``self`` or ``cls``."""
    module, node, _ = declaration
    arguments = copy.deepcopy(node.args)
    for group in arguments.posonlyargs, arguments.args:
        group[:] = [argument for argument in group if argument.arg not in ("self", "cls")]
    for defaults in arguments.defaults, arguments.kw_defaults:
        for index, default in enumerate(defaults):
            if isinstance(default, ast.Name):  # a constant, which may be private
                defaults[index] = ast.Name(_default(_meaning(module, default)))
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg) and argument.annotation:
            argument.annotation = ast.Name(annotation(module, argument.annotation))
    result = annotation(module, node.returns) if returns else ""
    return f"({ast.unparse(arguments)})" + (f" -> {result}" if result else "")


def of_attribute(kind: type, member: str) -> str:
    """Returns the type of a field or a property, which is empty if none is declared."""
    for module, node, _ in declarations.of_member(kind, member):
        if declared := getattr(node, "annotation", None) or getattr(node, "returns", None):
            return annotation(module, declared)
    return ""


def of_class(path: str, kind: type) -> str:
    """Returns the signature of a constructor, which is empty if users do not build the class."""
    parameters = surface.constructor(path, kind)
    if parameters is None:
        return ""
    for name in "__init__", "__new__":
        for declaration in declarations.of_member(kind, name):
            if isinstance(declaration.node, ast.FunctionDef):
                return of_function(declaration, returns=False)
    # The constructor is made from the fields, whose types are listed below it.
    return f"({', '.join(parameters).replace('<factory>', '...')})"
