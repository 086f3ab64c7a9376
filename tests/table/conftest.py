import asyncio
import gc
import inspect
from importlib.util import find_spec

import pytest

import poker_fast as pf
from poker_fast import fair, ofc, pineapple
from poker_fast.ledger import Ledger
from tests.postgres import unsynced

collect_ignore_glob = [] if find_spec("textual") else ["*"]


def pytest_pyfunc_call(pyfuncitem):
    """Runs a test that is a coroutine."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


@pytest.fixture(autouse=True)
def _collect_once():
    """An application makes so many objects that the collector would search them again and again."""
    gc.disable()
    yield
    gc.collect(0)
    gc.enable()


@pytest.fixture(autouse=True, scope="package")
def _style_sheets():
    """Each application would parse the same style sheets again."""
    from textual.css.stylesheet import Stylesheet

    parsed, parse = {}, Stylesheet._parse_rules

    def parse_once(sheet, *text, **how):
        key = *text, *how.items(), *sheet._variables.items()
        if key not in parsed:
            parsed[key] = parse(sheet, *text, **how)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", parse_once)
        yield


@pytest.fixture(autouse=True)
def _frames(monkeypatch):
    """Every frame is painted, but Textual composes only those that a test reads."""

    def paint(screen):
        for widget in screen.children:
            getattr(widget, "canvas", None)
        if screen._dirty_widgets and screen in screen.app._background_screens:
            screen.app.screen.refresh()  # a dialog shows it through
        screen._dirty_widgets.clear()

    monkeypatch.setattr("textual.screen.Screen._compositor_refresh", paint)


@pytest.fixture(autouse=True)
def _pilot(monkeypatch):
    """The pilot guesses by the clock when the app is idle. ``Player`` waits for states instead."""

    async def yield_briefly(*limits):
        for _ in range(10):
            await asyncio.sleep(0)

    for module in "app", "pilot":
        monkeypatch.setattr(f"textual.{module}.wait_for_idle", yield_briefly)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def ledger(tmp_path):
    """Ann has 1,000 chips."""
    with unsynced(Ledger(tmp_path / "ledger.sqlite3")) as ledger:
        ledger.buy_in("Ann", 1000)
        yield ledger


@pytest.fixture
def decks(monkeypatch):
    """A list of cards to put on top of the next decks, whatever their shuffles say."""
    coming, orders, real = [], {}, fair._order

    def order(secret, seeds, jokers):
        if coming and secret not in orders:
            orders[secret] = pf.Deck.stacked(coming.pop(0), jokers=jokers).deal(52 + jokers)
        return orders.get(secret) or real(secret, seeds, jokers)

    monkeypatch.setattr(fair, "_order", order)
    return coming


@pytest.fixture
def tame(monkeypatch):
    """Opponents who are quick and never fold or raise, with the button on the last of them."""

    def call(view, seed=None):
        if view.discarding:
            return pineapple.Action("discard", card=view.cards[-1])
        if view.most_runs:
            return pineapple.Action("run", view.most_runs)
        return pineapple.Action("call") if view.to_call else view.default_action()

    draw, rising = pineapple.Table.draw_for_button, pf.Deck.stacked(range(52))
    monkeypatch.setattr(pineapple.Table, "draw_for_button", lambda self: draw(self, rising))
    monkeypatch.setattr(pineapple, "auto_action", call)
    monkeypatch.setattr(ofc, "auto_action", ofc.quick_action)
    monkeypatch.setattr("secrets.randbelow", lambda count: count - 1)
