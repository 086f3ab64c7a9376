"""Phones and desktops in Chromium, for the web client's tests."""

import json
import re

import pytest

SIZES = {"phone": (360, 640), "landscape": (740, 360), "desktop": (1280, 800)}
PATIENCE_MS = 30_000
# Chromium logs each attempt to reach a server that a test has stopped.
_SERVER_IS_GONE = re.compile(
    "WebSocket connection to|Failed to load resource: net::ERR_(CONNECTION_|EMPTY_RESPONSE)"
)
_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`The policy's ${event.violatedDirective} refused ${event.blockedURI}`));
"""
# A phone that reaches the server by plain HTTP has none of these, though loopback has them all.
_AS_ON_A_LAN = """
delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard; delete Navigator.prototype.share; delete window.Notification;
"""
_KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(window.isCutOff ? `${url}-cut-off` : url); window.sockets.push(this); }
};
"""


class Devices:
    """Opens pages that share no storage, and keeps the errors that they report.

    A page has ``frames_received`` and ``frames_sent``: the JSON of every message of its sockets.
    """

    def __init__(self, browser):
        self._browser, self._contexts = browser, []
        self.errors = []

    def open(self, url, size="phone", **options):
        width, height = SIZES[size]
        is_phone = size != "desktop"
        usual = {"has_touch": is_phone, "is_mobile": is_phone, "reduced_motion": "reduce"}
        context = self._browser.new_context(
            **{"viewport": {"width": width, "height": height}, **usual, **options}
        )
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_REPORT_VIOLATIONS + _AS_ON_A_LAN + _KEEP_SOCKETS)
        page = context.new_page()
        page.frames_received, page.frames_sent = [], []
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("websocket", lambda socket: _record(socket, page))
        page.goto(url)
        return page

    def _note_message(self, message):
        if message.type == "error" and not _SERVER_IS_GONE.match(message.text):
            self.errors.append(f"{message.text} at {message.location.get('url')}")

    def close(self):
        for context in self._contexts:
            context.close()


def _record(socket, page):
    socket.on("framereceived", lambda text: page.frames_received.append(json.loads(text)))
    socket.on("framesent", lambda text: page.frames_sent.append(json.loads(text)))


def cut_off(page):
    """Drops a page's socket, and fails its attempts to open another until ``reconnect``."""
    page.evaluate("window.isCutOff = true; window.sockets.forEach((socket) => socket.close())")


def reconnect(page):
    """Ends ``cut_off`` as a phone does that has found its network again."""
    page.evaluate("window.isCutOff = false; dispatchEvent(new Event('online'))")


@pytest.fixture
def devices(browser):
    """Opens pages. ``conftest`` fails the test on any error that one of them reports."""
    pytest.importorskip("playwright.sync_api").expect.set_options(timeout=PATIENCE_MS)
    return Devices(browser)
