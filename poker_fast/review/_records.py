"""One of the player's hands as it was read, and as it is judged, here or by a worker."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from poker_fast._games import GAMES
from poker_fast.cards import Card
from poker_fast.errors import PokerError
from poker_fast.histories.amounts import GRAINS
from poker_fast.histories.details import Playable
from poker_fast.histories.files import where_is
from poker_fast.pineapple import Hand
from poker_fast.review._findings import Findings
from poker_fast.review._identity import Identity, Occasion, identify

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand


class Record(NamedTuple):
    """One seat of the player's in one hand, as it was read.

    ``saved`` is a history's hand, or a ledger's text. Amounts are in grains of the ``unit``.

    ``source`` numbers what it was read from. Against the house the player may have several seats,
    and ``nth_seat`` counts them from 0.
    """

    game: str
    saved: Playable | str
    names: tuple[str, ...]
    source: int
    file: str
    label: str | None
    occasion: Occasion
    unit: str
    chip: int
    seat: int = 0
    nth_seat: int = 0
    net: int = 0
    cashed_out: bool = False

    @property
    def in_ledger(self) -> bool:
        return isinstance(self.saved, str)


class Problem(NamedTuple):
    """Why a hand is left out."""

    kind: str
    message: str


class Judged(NamedTuple):
    """All that the tallies need to know of a hand.

    ``chip`` and ``net`` are in grains of the ``unit``, and ``luck`` is in the unit itself. The
    ``record`` is kept only while some findings are unsolved.
    """

    file: str
    label: str | None
    unit: str
    chip: int
    net: int
    luck: float
    findings: Findings
    record: Record | None = None


class GamePart(Protocol):
    """What each game's module provides. ``CHUNK_HANDS`` hands make one task for a worker."""

    CHUNK_HANDS: int

    def examine(self, hand: AnyHand, seat: int, unknown: frozenset[Card]) -> Findings: ...


def part_for(game: str) -> GamePart:
    """Returns the game's own module."""
    return cast("GamePart", GAMES[game].part(__package__))


def _luck(record: Record, findings: Findings) -> float:
    """Returns the luck in the record's unit. A site's rake comes off each pot in proportion."""
    if findings.all_in is None:
        return 0.0
    luck, pots = findings.all_in
    extra = 0 if isinstance(record.saved, str) else record.saved.extra
    return luck * (record.chip + extra / pots) / GRAINS if luck else 0.0


def play_saved(game: str, saved: Playable | str) -> tuple[AnyHand, frozenset[Card]]:
    """Returns the finished hand, and its stand-ins for the cards that the record hides."""
    return (GAMES[game].load_hand(saved), frozenset()) if isinstance(saved, str) else saved.play()


def unreadable(record: Record, error: PokerError) -> Problem:
    """Returns the problem of a hand that could not be played or judged."""
    return Problem("unreadable", f"{where_is(record.file, record.label)}: {error}")


def identity_of(record: Record, hand: AnyHand, unknown: frozenset[Card]) -> Identity:
    """Returns what another record of the same hand would share with this one."""
    # A site may give the other players other names in each export.
    names = None if record.occasion.of_site else record.names
    chips = divmod(record.net, record.chip)
    return identify(hand, unknown, record.occasion, names, record.seat, chips)


def judge(record: Record, betting: bool) -> tuple[Judged, Identity] | Problem:
    """Judges all that needs no solve, the ``betting`` too if it is asked to."""
    try:
        hand, unknown = play_saved(record.game, record.saved)
        findings = part_for(record.game).examine(hand, record.seat, unknown)
        if betting and isinstance(hand, Hand):
            from poker_fast.review._betting import with_charts  # it loads the solvers

            findings = with_charts(findings, hand, record.seat, unknown, record.chip)
    except PokerError as error:
        return unreadable(record, error)
    if record.cashed_out:  # the cards no longer mattered
        findings = replace(findings, all_in=None, hidden_all_in=False)
    luck = _luck(record, findings)
    judged = Judged(record.file, record.label, record.unit, record.chip, record.net, luck, findings)
    if findings.unsolved:
        judged = judged._replace(record=record)
    return judged, identity_of(record, hand, unknown)


def solve(judged: Judged) -> Judged:
    """Returns the hand with its turn and its river judged too."""
    from poker_fast.review._betting import with_solves

    record = judged.record
    assert record
    hand, unknown = play_saved(record.game, record.saved)
    assert isinstance(hand, Hand)
    findings = with_solves(judged.findings, hand, record.seat, unknown, record.chip)
    return judged._replace(findings=findings, record=None)
