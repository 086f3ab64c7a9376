"""A card room in the browser, as an ASGI application. It needs the extra ``web``.

``App`` serves the page and a WebSocket, and runs a ``poker_fast.room.Room`` on a thread of its own.
docs/reference/protocol.md describes the messages. To read the source, follow a request:

- ``_app`` has the routes, behind the checks of ``_guard``. ``serving`` runs it on uvicorn.
- ``_socket`` reads each frame on the event loop, with ``_wire`` and ``_requests``.
- ``_worker`` is the room's thread. It calls the request's function in ``handlers/``, which works on
  the ``_club``: the room, its ``_members``, and their sockets in ``_clients``.
- ``_publisher`` then sends out what has changed, through ``_pushes``, ``_notices``, ``_lobby`` and
  ``_standings``. ``_extras`` and ``games/`` add to a view what the page should not work out.

``static/`` is the page itself, and ``study/`` is a second application, which has no room.
"""

try:
    from poker_fast.web._app import App
except ModuleNotFoundError as error:
    if error.name not in ("starlette", "segno", "msgspec"):
        raise
    from poker_fast._support.installing import needs_extra

    raise ImportError(needs_extra("poker_fast.web", "web")) from None

from poker_fast.web._members import Identity

__all__ = ["App", "Identity"]
