"""Blocks as HTML for a notebook.

The styles are inline, since notebooks drop or share style sheets. Text takes the notebook's own
colour, or else is white on a dark colour of ours, so it can be read in any theme.
"""

from __future__ import annotations

import html
from collections.abc import Iterable

from poker_fast._support.blocks import Beside, Block, Grid, Heading, Shaded, Square, TextTable
from poker_fast._support.checks import printable

MOST_ROWS = 50
_MOST_BLOCKS = 100
_LONGEST_ENTRY, _LONGEST_PARAGRAPH = 300, 1000
_EMPTY = "#1e242c"


def _text(value: object, longest: int = _LONGEST_ENTRY) -> str:
    text = "" if value is None else str(value)
    return html.escape(printable(text[:longest])) + "…" * (len(text) > longest)


def _paragraph(inner: str) -> str:
    return f'<p style="margin:.5em 0;max-width:48em">{inner}</p>'


def _entry(tag: str, value: object, is_left: bool) -> str:
    if isinstance(value, Shaded):
        style = f"background:{_text(value.colour)};color:#fff;text-align:center;padding:2px 4px"
        return f'<{tag} style="{style}">{_text(value.text)}</{tag}>'
    return f'<{tag} style="text-align:{"left" if is_left else "right"}">{_text(value)}</{tag}>'


def _table(table: TextTable) -> str:
    def row(tag: str, values: Iterable[object]) -> str:
        entries = (_entry(tag, value, at < table.left) for at, value in enumerate(values))
        return f"<tr>{''.join(entries)}</tr>"

    head = f"<thead>{row('th', table.header)}</thead>" if any(table.header) else ""
    body = "".join(row("td", values) for values in table.rows[:MOST_ROWS])
    note = f"These are the first {MOST_ROWS} of {len(table.rows):,} rows."
    return (
        '<div style="overflow-x:auto;margin:.5em 0">'
        f'<table style="margin:0;width:auto;color:inherit">{head}<tbody>{body}</tbody></table>'
        f"{_paragraph(note) if len(table.rows) > MOST_ROWS else ''}</div>"
    )


def _square(name: str, square: Square | None) -> str:
    if square is None:
        return f'<div style="background:{_EMPTY};color:#7d8896">{_text(name)}</div>'
    stops, start = [], 0.0
    for colour, share in square.mix:
        stops.append(f"{_text(colour)} {start:.0%} {start + share:.0%}")
        start += share
    fill = f"linear-gradient(90deg,{','.join(stops)}) bottom/100% {square.height:.0%} no-repeat"
    lines = "".join(f"<br><b>{_text(line)}</b>" for line in square.lines)
    return (
        f'<div title="{_text(square.tip)}" style="background:{fill} {_EMPTY}">'
        f"{_text(name)}{lines}</div>"
    )


def _grid(grid: Grid) -> str:
    key = " ".join(
        f'<span style="background:{_text(colour)};color:#fff;padding:2px 8px;margin-bottom:2px;'
        f'display:inline-block">{_text(text)}</span>'
        for text, colour in grid.key
    )
    squares = "".join(_square(name, grid.squares.get(name)) for row in grid.names for name in row)
    style = (
        f"display:grid;grid-template-columns:repeat({len(grid.names[0])},minmax(3em,4.2em));"
        "grid-auto-rows:minmax(3em,auto);gap:1px;overflow-x:auto;color:#fff;text-align:center;"
        "font:11px/1.3 system-ui,sans-serif;text-shadow:0 0 2px #000"
    )
    return f'{_paragraph(key) if key else ""}<div style="{style}">{squares}</div>'


def _block(block: Block) -> str:
    if isinstance(block, str):
        return _paragraph(_text(block.strip(), _LONGEST_PARAGRAPH))
    if isinstance(block, Heading):
        return _paragraph(f"<b>{_text(block.text)}</b>")
    if isinstance(block, Beside):
        tables = "".join(map(_table, block.tables))
        return f'<div style="display:flex;flex-wrap:wrap;gap:0 2em">{tables}</div>'
    return _table(block) if isinstance(block, TextTable) else _grid(block)


def as_html(blocks: Iterable[Block]) -> str:
    """Returns one element that needs nothing else. Whatever is too long to show is cut short."""
    given = [block for block in blocks if block != ""]
    shown = given[:_MOST_BLOCKS] + ["The rest is left out."] * (len(given) > _MOST_BLOCKS)
    # Without these classes, Jupyter would typeset the text between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_block, shown))}</div>'
