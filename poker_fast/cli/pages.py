"""Self-contained web pages, from the templates beside this file. All text is escaped."""

from __future__ import annotations

from pathlib import Path

from poker_fast._support.files import replacing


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
