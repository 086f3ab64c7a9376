"""Serves the files of ``static/``."""

from __future__ import annotations

import mimetypes
from pathlib import Path

from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send


class Pages(StaticFiles):
    """The client's files. A WebSocket to one of them is closed."""

    def __init__(self) -> None:
        mimetypes.add_type("text/javascript", ".js")  # Windows may have another in its registry
        super().__init__(directory=Path(__file__).with_name("static"), html=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await super().__call__(scope, receive, send)
        else:
            await send({"type": "websocket.close", "code": 1008})
