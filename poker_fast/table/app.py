"""The application: one player, one ledger, and the way from screen to screen."""

from __future__ import annotations

import platform
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

import textual
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

import poker_fast as pf
from poker_fast.ledger import Ledger, StorageError
from poker_fast.table.canvas import GOLD, NIGHT, PANEL, PAPER, RED
from poker_fast.table.dialogs import Content, Page, columns
from poker_fast.table.game import Values
from poker_fast.table.lobby import Lobby
from poker_fast.table.words import plain, player_name

if TYPE_CHECKING:
    from poker_fast.table.game_screen import GameScreen

_THEME = Theme(
    "card-room", GOLD, error=RED, foreground=PAPER, background=NIGHT, surface=NIGHT, panel=PANEL
)
_NO_COLOUR = [NoColor()]


class TableApp(App[pf.PokerError]):
    """The application. Running it returns the error that ended it, if one did.

    ``pace`` is how many seconds a bot takes to act.
    """

    TITLE = "poker-fast"
    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    VERTICAL_BREAKPOINTS = [(0, "short"), (34, "tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        ledger: Ledger,
        player: str,
        game: str | None = None,
        changes: Values | None = None,
        pace: float = 0.7,
    ) -> None:
        self.ledger, self.pace = ledger, pace
        self.player = player if player in ledger else player_name(player)
        self._first = game, changes
        super().__init__()
        self.register_theme(_THEME)
        self.theme = _THEME.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Removes all colour under ``NO_COLOR``, where Textual alone would send greys."""
        return _NO_COLOUR if self.no_color else super().get_line_filters()

    @staticmethod
    def screen_of(game: str) -> type[GameScreen[Any, Any]]:
        """Imports a game's screen on first use, so that the start waits for one game at most."""
        found: type[GameScreen[Any, Any]] = import_module(f"{__package__}.{game}.screen").SCREEN
        return found

    def on_mount(self) -> None:
        game, changes = self._first
        self.push_screen(self.screen_of(game)(changes) if game else Lobby())
        self.run_worker(self._check_ledger, thread=True)

    def _check_ledger(self) -> None:
        """Checks the ledger while play goes on, since opening a large one does not."""
        try:
            self.ledger.check()
        except pf.FileFormatError as error:
            self.call_later(self.exit, error)
        except StorageError:
            pass  # the next write will report it

    def show_game(self, game: str) -> None:
        self.switch_screen(self.screen_of(game)())

    def show_lobby(self) -> None:
        self.switch_screen(Lobby())

    def show_logs(self) -> None:
        from poker_fast.table.logs import Logs

        self.push_screen(Logs())

    def show_version(self) -> None:
        rows = [
            ("Backend", pf.backend()),
            ("Python", platform.python_version()),
            ("Textual", textual.__version__),
        ]
        versions = columns(["poker-fast", pf.__version__], rows, left=2)
        place = f"Your chips and hands are kept in\n{plain(str(self.ledger.path))}"
        self.push_screen(Page("Version", lambda: Content([versions, place])))
