"""Remakes the README's pictures of the web client: ``python -m tools.screenshots``.

It plays at a real server on loopback, and photographs the tables in Chromium. It needs the extra
``test``, and looks as it does on a phone where the font Roboto is installed.
"""

import argparse
import io
import shutil
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright
from pytest import MonkeyPatch

from tests.web.browser import Devices
from tests.web.pages import address
from tests.web.servers import Client, InThread
from tests.web.tables import dock, stack_decks

PHONE = {"width": 380, "height": 740}
SCALE = 1.5
FRIENDS = "Maya", "Tom", "Priya", "Luca", "Sofia", "Ken"
CHAT = ("Tom", "Last orbit before pizza"), ("Priya", "You said that an hour ago")
# Three cards to each of the six seats in turn, a burn and the flop.
PINEAPPLE_DECK = "7c 7h 3c 9s 9c Tc 2d 5s 8d As Ks Qh 4c 4d 6c Jd 6h 3h 2c Qs Js 7d"
STUD_DECK = "As Ah Ks Kd 9c"


def view_on_turn(table: str, guests: dict[str, Client]) -> tuple[str, dict[str, Any]]:
    """Returns the first of the guests who is to act, once there is one, and their view."""
    watcher = next(iter(guests.values()))
    watcher.view(table)
    name = watcher.wait(
        lambda: [one["name"] for one in watcher.views[table]["deciding"] if one["name"] in guests]
    )[0]
    return name, guests[name].view(table)


def deal_pineapple(server: InThread, guests: dict[str, Client]) -> Client:
    """Plays a hand among friends to a bet on the flop, and returns the player who faces it."""
    values = {"chairs": 6, "small_blind": 5, "big_blind": 10, "discard": "turn", "clock": 60}
    server.host.ask("open", table="Friday night", game="pineapple", values=values)
    server.host.ask("pause", table="Friday night")
    for number, guest in enumerate(guests.values()):
        guest.ask("sit", table="Friday night", chips=1000 + 185 * (number * 5 % 6), chair=number)
    for name, text in CHAT:
        guests[name].ask("chat", table="Friday night", text=text)
    with MonkeyPatch.context() as patch:
        stack_decks(patch, PINEAPPLE_DECK)
        server.host.ask("resume", table="Friday night")
        view_on_turn("Friday night", guests)
    for action in "fold", "raise 30", "call", "fold", "call", "call", "raise 85", "call":
        name, view = view_on_turn("Friday night", guests)
        guests[name].ask("act", table="Friday night", action=action, turn=view["turn"])
    return guests[view_on_turn("Friday night", guests)[0]]


def deal_ofc(player: Client) -> str:
    """Plays three turns against bots as the adviser says, and returns the table."""
    table: str = player.ask("play", game="ofc", bots=2)["table"]
    for _ in range(3):
        turn = view_on_turn(table, {player.me["name"]: player})[1]["turn"]
        player.ask("act", table=table, action=player.ask("hint", table=table)["action"], turn=turn)
    view_on_turn(table, {player.me["name"]: player})
    return table


def deal_stud(player: Client) -> str:
    """Antes at a table of Caribbean Stud, and returns the table."""
    table: str = player.ask("play", game="caribbean")["table"]
    with MonkeyPatch.context() as patch:
        stack_decks(patch, STUD_DECK)
        player.ask("ante", table=table, ante=25, progressive=True, five_plus_one=5)
        view_on_turn(table, {player.me["name"]: player})
    return table


def photograph(page: Page) -> Image.Image:
    """Returns the page as a picture with round corners."""
    page.evaluate("document.documentElement.style.setProperty('--font', 'Roboto, system-ui')")
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGBA")
    mask = Image.new("L", (4 * picture.width, 4 * picture.height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius=80 * SCALE, fill=255)
    picture.putalpha(mask.resize(picture.size))
    return picture


def side_by_side(pictures: list[Image.Image], gap: int = 24) -> Image.Image:
    """Returns pictures of one size in a row, on a clear background."""
    width, height = pictures[0].size
    row = Image.new("RGBA", ((width + gap) * len(pictures) - gap, height))
    for number, picture in enumerate(pictures):
        row.paste(picture, ((width + gap) * number, 0))
    return row


def make_pictures(server: InThread, devices: Devices) -> dict[str, Image.Image]:
    """Returns the pictures by their names."""

    def show(player: Client, table: str | None, size: str = "phone") -> Image.Image:
        options = {"viewport": PHONE} if size == "phone" else {}
        page = devices.open(server.link_for(player), size, device_scale_factor=SCALE, **options)
        page.get_by_role("region", name="Play with friends").wait_for()
        if table:
            page.goto(address(server, "table", table))
            dock(page).get_by_role("button").first.wait_for()
        return photograph(page)

    guests = {name: server.guest(name) for name in FRIENDS}
    hero, sam, alex = deal_pineapple(server, guests), server.guest("Sam"), server.guest("Alex")
    desktop = show(hero, "Friday night", "desktop")
    phones = [show(server.host, None), show(hero, "Friday night")]
    phones += [show(sam, deal_ofc(sam)), show(alex, deal_stud(alex))]
    return {"phones": side_by_side(phones), "desktop": desktop}


def main() -> None:
    """Writes the pictures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs" / "images")
    folder = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data, sync_playwright() as driver:
        server = InThread(Path(data) / "ledger.sqlite3")
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
            for name, picture in make_pictures(server, Devices(browser)).items():
                picture.save(file := folder / f"{name}.webp", quality=88, method=6)
                print(f"{file}: {file.stat().st_size // 1000} KB")
        finally:
            server.stop(wait=True)


if __name__ == "__main__":
    main()
