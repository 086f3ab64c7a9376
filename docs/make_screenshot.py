"""Makes docs/table.svg from the real application: ``python docs/make_screenshot.py``.

It writes the SVG itself. Textual's own leaves the cards' edges to a web font, which GitHub does not
load for an image.
"""

import asyncio
import html
import re
import tempfile
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console

from poker_fast import pineapple
from poker_fast.ledger import Ledger
from poker_fast.table.app import TableApp
from poker_fast.table.pineapple.game import CashGame
from poker_fast.table.sitting import Sitting

WIDE, TALL, MARGIN = 9, 19, 12
# Left, top, width and height of each block character, in halves of a cell.
BLOCKS = {
    **{"▗": (1, 1, 1, 1), "▖": (0, 1, 1, 1), "▝": (1, 0, 1, 1), "▘": (0, 0, 1, 1)},
    **{"▄": (0, 1, 2, 1), "▀": (0, 0, 2, 1), "▐": (1, 0, 1, 2), "▌": (0, 0, 1, 2)},
}
PIECES = re.compile(r"▄+|▀+|[!-~]+|\S")
NIGHT, PAPER = "#12161a", "#f4f1e8"


def _rect(x, y, width, height, fill):
    box = f'x="{x * WIDE:g}" y="{y * TALL:g}" width="{width * WIDE:g}" height="{height * TALL:g}"'
    return f'<rect {box} fill="{fill}"/>'


def _hex(colour, default):
    return default if colour is None or colour.is_default else colour.get_truecolor().hex


def _run(x, y, text, style):
    """The shapes and the letters of some cells in one style."""
    fore, back = _hex(style.color, PAPER), _hex(style.bgcolor, NIGHT)
    fore, back = (back, fore) if style.reverse else (fore, back)
    shapes, letters = [_rect(x, y, cell_len(text), 1, back)] if back != NIGHT else [], []
    if style.underline:
        shapes.append(_rect(x, y + 0.88, cell_len(text), 0.06, fore))
    look = f'fill="{fore}"' + (' font-weight="bold"' if style.bold else "")
    look += ' opacity=".5"' if style.dim else ""
    # Each word and each symbol is placed by itself, so that no font can shift a column.
    for piece in PIECES.finditer(text):
        at, part = x + cell_len(text[: piece.start()]), piece[0]
        if part[0] in BLOCKS:
            left, top, width, height = (half / 2 for half in BLOCKS[part[0]])
            shapes.append(_rect(at + left, y + top, len(part) - 1 + width, height, fore))
        else:
            letters.append(f'<text x="{at * WIDE}" y="{y * TALL + 14}">{html.escape(part)}</text>')
    return shapes, [f"<g {look}>{''.join(letters)}</g>"] if letters else []


def svg_of(app):
    """What the application shows now."""
    width, height = app.size
    console = Console(width=width, height=height, color_system="truecolor")
    frame = app.screen._compositor.render_update(True, app._background_screens, simplify=True)
    shapes, texts = [], []
    for y, line in enumerate(console.render_lines(frame)):
        x = 0
        for text, style, control in line:
            if style is not None and not control:
                more = _run(x, y, text, style)
                shapes += more[0]
                texts += more[1]
            x += 0 if control else cell_len(text)
    size = f'width="{width * WIDE + 2 * MARGIN}" height="{height * TALL + 2 * MARGIN}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-size="15" '
            'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
            f'<rect {size} rx="8" fill="{NIGHT}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})"><g shape-rendering="crispEdges">',
            *shapes,
            "</g>",
            *texts,
            "</g></svg>\n",
        ]
    )


def play_to_a_decision(ledger):
    """Ann calls her way through real hands, until she faces a bet on the turn in a shared pot."""
    ledger.buy_in("Ann", 5000)
    sitting = Sitting.open(ledger, "Ann", CashGame).deal()
    for _ in range(3000):
        view = sitting.scene.hand.view(sitting.scene.seat)
        if not sitting.in_play:
            sitting = (sitting.buy_in(5000) if sitting.short_of_chips else sitting).deal()
        elif sitting.bots_turn:
            sitting = sitting.move_bot()
        elif not view.to_call:
            sitting = sitting.play(pineapple.auto_action(view))
        elif view.street == 2 and len(view.live) > 2 and view.raise_range:
            return
        else:
            sitting = sitting.play("call")
    raise SystemExit("no such hand came up: run it again")


async def main():
    with tempfile.TemporaryDirectory() as folder, Ledger(Path(folder, "ledger")) as ledger:
        play_to_a_decision(ledger)
        app = TableApp(ledger, "Ann", "pineapple")
        async with app.run_test(size=(110, 38)) as pilot:
            await app.workers.wait_for_complete()
            await pilot.press("t")
            await pilot.pause()
            Path(__file__).with_name("table.svg").write_text(svg_of(app), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
