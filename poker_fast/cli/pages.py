"""Self-contained web pages, from the templates beside this file. All text is escaped."""

from __future__ import annotations

import base64
import re
import zlib
from pathlib import Path

from poker_fast._support.files import check_output, replacing

# How each template's page begins. A page is replaced only by another of the same template.
_HEAD = (
    rb'<!doctype html>\s.*?"Content-Security-Policy" content="default-src \'none\'.*?<title>[^<]*'
)
_PAGES = {
    "review.html": ("a review's page", _HEAD + rb": a review</title>"),
    "solution.html": ("a solver's page", _HEAD + rb" solved</title>"),
    "preflop.html": ("a page of preflop play", _HEAD + rb": before the flop</title>"),
}
_HEAD_BYTES = 1 << 14


def check_page(option: str, file: str, template: str) -> Path:
    """Returns where to write a page, which may replace only an earlier page of ``template``."""
    kind, head = _PAGES[template]
    return check_output(
        option, file, kind, lambda stream: bool(re.match(head, stream.read(_HEAD_BYTES), re.S))
    )


def packed(data: bytes) -> str:
    """Returns bytes as the short text that ``unpacked`` in page.js reads."""
    return base64.b64encode(zlib.compress(data)).decode()


def write_page(path: Path, template: str, **values: object) -> None:
    """Replaces the file once all of it is written."""
    import jinja2

    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("poker_fast.cli"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    text = pages.get_template(template).render(values)
    with replacing(path) as stream:
        stream.write(text.encode(errors="backslashreplace"))
