"""The dialogs that all three games open: the buy-in, the options and the shuffle."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic

from rich.text import Text

import poker_fast as pf
from poker_fast._games import GAMES
from poker_fast._support.text import counted
from poker_fast.ledger import Account, Entry
from poker_fast.table.canvas import GOLD, first_to_fit, fit
from poker_fast.table.cards import written
from poker_fast.table.controls import Control
from poker_fast.table.dialogs import Content, Form, Page
from poker_fast.table.game import Field, GameT, Values, amount
from poker_fast.table.widgets import Controlled, FullScreen
from poker_fast.table.words import plain

if TYPE_CHECKING:  # the lobby does not wait for the room to load
    from poker_fast.table.sitting import Sitting

_USUAL_BUY_IN = 1000


class Seated(FullScreen, Generic[GameT]):
    """The part of a game's screen that these dialogs need."""

    sitting: Sitting[GameT]

    def perform(self, step: Callable[[Sitting[GameT]], Sitting[GameT]]) -> None:
        """Stores a step, then shows it."""
        raise NotImplementedError

    def read(self, title: str, write: Callable[[], Content]) -> None:
        """Opens a page."""
        self.app.push_screen(Page(title, write))


def money(account: Account, room: int) -> str:
    """Returns the player's name and balance for the top line, shortened to fit."""
    balance = f"Balance {account.balance:,}"
    named = f"{fit(plain(account.name), 14)}  {balance}"
    whole = f"{named} ({account.held:,} in play)" if account.held else named
    return first_to_fit((whole, named, balance), room)


def ask_buy_in(screen: Seated[Any]) -> None:
    sitting = screen.sitting
    free, needed = sitting.account.available, sitting.game.needed
    intro = f"You have {counted(free, 'free chip')}"
    intro += f", and the next hand needs {needed:,}." if sitting.short_of_chips else "."

    def accept(values: Values) -> None:
        screen.perform(lambda now: now.buy_in(values["chips"]))

    field = amount("chips", "Chips to add", max(_USUAL_BUY_IN, needed - free))
    form = Form("Buy in", f"{intro} It is play money.", [field], accept, "BUY IN", "low")
    screen.app.push_screen(form)


def ask_options(screen: Seated[Any]) -> None:
    game = screen.sitting.game
    fields = game.fields()

    def accept(values: Values) -> None:
        if values == {field.name: field.value for field in fields}:
            screen.perform(lambda now: now.adjust())
        else:
            new = game.changed(values)
            screen.perform(lambda now: now.reseat(new))

    intro = "↑ ↓ choose a line, ← → change it. A change starts a new table."
    screen.app.push_screen(
        Form(f"{GAMES[game.name].title}: options", intro, fields, accept, "SIT DOWN")
    )


def _ask_seed(screen: Seated[Any]) -> None:
    commitment = screen.sitting.commitment

    def accept(values: Values) -> None:
        if not values["seed"]:
            raise pf.PokerError("type something that the dealer could not have guessed")
        screen.perform(lambda now: now.add_seed(values["seed"]))

    intro = f"Any text. It is mixed into the next shuffle, {commitment[:16]}…"
    screen.app.push_screen(Form("Your seed", intro, [Field("seed", "Seed", "")], accept, "ADD"))


def _titled(title: str, text: str) -> Text:
    return Text.assemble((f"{title}\n", f"bold {GOLD}"), text)


def reveal_page(entry: Entry, screen: Controlled) -> Content:
    """Returns a page with a hand's commitment, and once it is over the secret and the deck."""
    reveal, title = entry.reveal, f"Hand {entry.id:,}"
    if entry.commitment is None:
        return Content([f"{title} was stored without a shuffle."])
    if reveal is None:
        hidden = f"{entry.commitment}\nIts secret is revealed when the hand is over."
        return Content([_titled(f"{title}: commitment", hidden)])
    jokers = entry.hand().rules.deck_jokers
    deck = reveal.verify(jokers=jokers)
    rows = "\n".join(pf.format_cards(deck[at : at + 13]) for at in range(0, len(deck), 13))
    facts = [f"Hash   {reveal.commitment}", f"Secret {reveal.secret}"]
    facts += [f"Seed   {plain(seed)}" for seed in reveal.seeds]
    options = [f"--commitment={reveal.commitment}", f"--secret={reveal.secret}"]
    options += [f"--jokers={jokers}"] if jokers else []
    command = shlex.join(["poker-fast", "verify", *options, *[f"--seed={s}" for s in reveal.seeds]])

    def copy() -> None:
        screen.app.copy_to_clipboard(command)
        screen.notify("The command was sent to your terminal's clipboard.")

    shown = written(rows, screen.colour)
    return Content(
        [
            _titled(f"{title}: the secret matches its commitment", "\n".join(facts)),
            _titled("Its deck, which shows the folded cards too", "").append(shown),
        ],
        [Control("COPY THE VERIFY COMMAND", "c", copy)],
    )


def show_shuffles(screen: Seated[Any]) -> None:
    sitting, entry = screen.sitting, screen.sitting.entry

    def write() -> Content:
        seeds = ", ".join(map(repr, sitting.seeds)) or "none yet, so a random one will be drawn"
        coming = _titled("Next hand: commitment", f"{sitting.commitment}\nYour seeds: {seeds}")
        parts, controls = reveal_page(entry, screen) if entry else Content([])
        seed = Control("ADD A SEED", "a", lambda: _ask_seed(screen))
        return Content([coming, *parts], [seed, *controls])

    screen.read("Shuffle", write)
