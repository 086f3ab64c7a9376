from typing import Any

def new_record(kind: type, /, *pickled: Any, **values: Any) -> Any:
    """Builds a ``Record``, whose ``__new__`` this is. Only old pickles pass positional values."""
