"""A card room in the browser, as an ASGI application. It needs the extra ``web``."""

try:
    from poker_fast.web._app import App
except ModuleNotFoundError as error:
    if error.name not in ("starlette", "segno", "msgspec"):
        raise
    from poker_fast._support.installing import needs_extra

    raise ImportError(needs_extra("poker_fast.web", "web")) from None

from poker_fast.web._members import Identity

__all__ = ["App", "Identity"]
