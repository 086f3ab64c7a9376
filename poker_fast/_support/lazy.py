"""Names that a package loads on first use."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


def load_later(namespace: dict[str, Any], homes: Mapping[str, str]) -> None:
    """Makes a package import each name on first use, from the submodule that ``homes`` gives it.

    ``namespace`` is the package's ``globals()``. A name that maps to itself stands for that
    submodule.
    """
    package = namespace["__name__"]

    def find(name: str) -> object:
        from importlib import import_module

        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = import_module(f"{package}.{homes[name]}")
        namespace[name] = home if homes[name] == name else getattr(home, name)
        return namespace[name]

    namespace["__getattr__"] = find
    namespace["__dir__"] = lambda: [*namespace["__all__"], *filter(_is_special, namespace)]


def _is_special(name: str) -> bool:
    return name.startswith("__")
