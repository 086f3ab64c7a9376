"""Links that carry a secret in their fragment, and their QR codes."""

from __future__ import annotations

import ipaddress
import re
from urllib.parse import urlsplit

import segno

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import PokerError
from poker_fast.web._wire import Json

_BASE = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~%/+-]*)?", re.ASCII)
_LONGEST_BASE = 300
_MARGIN = 4


def check_base(what: str, url: object) -> str:
    """Returns the URL of the page, which ends in a slash unless it names the page's file."""
    text = check_type(what, url, str)
    try:
        is_good = len(text) <= _LONGEST_BASE and _BASE.fullmatch(text) and urlsplit(text).hostname
    except ValueError:
        is_good = False
    if not is_good:
        raise PokerError(f"{what} must be like https://poker.example.com/, not {short_repr(text)}")
    return text if text.endswith(("/", ".html")) else f"{text}/"


def is_local(url: str) -> bool:
    """Returns whether a URL works only on the machine that it is opened on."""
    name = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _qr(link: str) -> Json:
    rows = ["".join(map(str, row)) for row in segno.make_qr(link).matrix_iter(border=_MARGIN)]
    bars = [
        f"M{dark.start()} {y}h{len(dark[0])}v1H{dark.start()}z"
        for y, row in enumerate(rows)
        for dark in re.finditer("1+", row)
    ]
    return {"size": len(rows), "path": "".join(bars)}


def link_to(base: str, route: str, secret: str) -> str:
    """Returns a link whose secret a browser keeps to itself."""
    return f"{base}#/{route}/{secret}"


def shareable(base: str, route: str, secret: str) -> Json:
    """Returns a link as a page shows it, with its QR code."""
    link = link_to(base, route, secret)
    return {"link": link, "qr": _qr(link), "local": is_local(base)}
