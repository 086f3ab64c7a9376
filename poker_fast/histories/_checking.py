"""Plays one hand's fields through its engine, and compares the result with the record's."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import add
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from poker_fast._games import GAMES, PINEAPPLE
from poker_fast._support.checks import short_repr
from poker_fast._support.stored import check_version
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.histories import _verdict
from poker_fast.histories._money import Scaled, in_chips, with_balances
from poker_fast.histories._notation import (
    UNKNOWN,
    VERSION,
    VERSION_FIELD,
    Amount,
    Fields,
    Part,
    Played,
    StepError,
    amounts,
    field,
    number,
    numbers,
)
from poker_fast.histories._verdict import DIFFERS, MATCH, UNRECORDED, Payout, Verdict
from poker_fast.histories.amounts import in_units, nearest_grains

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

GAME_OF_VARIANT = {"NT": PINEAPPLE, "PT": PINEAPPLE, "FT": PINEAPPLE} | GAMES
_VARIANTS = {name.lower(): name for name in GAME_OF_VARIANT}


class Terms(NamedTuple):
    """What a site's text says and PHH's fields cannot. Amounts but for the ``cap`` are in grains.

    By seat, ``cash_outs`` are paid in place of the winnings, and ``extras`` beside them. ``added``
    is each winner's share of what the site put in the pot, which the fields leave out.
    """

    money: bool = False
    cap: Amount | None = None
    rake: int | None = None
    adds_up: bool = True  # whether the total pot is what was bet
    cash_outs: tuple[int | None, ...] = ()
    extras: tuple[int, ...] = ()
    added: tuple[int, ...] = ()


class Outcome(NamedTuple):
    """The result of playing a record, and the verdict on it.

    ``chips`` are the engine's finishing stacks. ``finishing`` is the same in the record's units,
    and ``recorded`` is what the record itself gives.
    """

    scaled: Scaled
    chips: tuple[int, ...]
    finishing: tuple[Amount, ...]
    recorded: tuple[Amount, ...] | None
    verdict: Verdict
    played: Played | None = None  # if the hand had to be built
    cash_outs: tuple[int | None, ...] = ()  # this and the next are as in ``Terms``
    extras: tuple[int, ...] = ()


_NO_TERMS = Terms()


class GamePart(Protocol):
    """The functions that each game's module in this package provides."""

    def write(self, hand: AnyHand, viewer: int | None) -> dict[str, Any]: ...

    def replay(self, fields: Fields) -> Played: ...

    def deck_parts(self, fields: Fields, hand: AnyHand) -> Iterator[Part]: ...


class PotGamePart(GamePart, Protocol):
    """The further functions of Pineapple's module, for pots, blinds and others' records."""

    def replay_in_core(self, fields: Fields) -> tuple[tuple[int, ...], Sequence[int]] | None: ...

    def winnings(self, hand: AnyHand) -> Sequence[int]: ...

    def odd_chips(self, hand: AnyHand) -> Sequence[tuple[int, int]]: ...

    def explain(self, played: Played, names: list[str], money: Callable[[int], str]) -> str: ...

    def with_other_big_blind(self, fields: Fields) -> Fields | None: ...


@cache
def part_for(variant: str) -> GamePart:
    """Returns the module that writes and replays a variant, which is loaded when first needed."""
    return cast("GamePart", GAME_OF_VARIANT[variant].part("poker_fast.histories"))


@cache
def pot_part_for(variant: str) -> PotGamePart | None:
    """Returns the same module, if the game has pots."""
    return cast("PotGamePart", part_for(variant)) if GAME_OF_VARIANT[variant] is PINEAPPLE else None


def _check_variant(fields: dict[str, Any]) -> None:
    """Checks the variant and the version, and puts the variant in its proper case."""
    given = field(fields, "variant", str)
    variant = _VARIANTS.get(given.strip().lower())
    if variant is None:
        raise FileFormatError(
            f"the variant {short_repr(given)} cannot be replayed, only {', '.join(GAME_OF_VARIANT)}"
        )
    fields["variant"] = variant
    if VERSION_FIELD in fields or variant in GAMES:
        check_version(VERSION_FIELD, field(fields, VERSION_FIELD, object), VERSION)


def play(scaled: Scaled) -> Played:
    """Builds the hand itself. A ``StepError`` learns here what its chips are worth."""
    try:
        return part_for(scaled.fields["variant"]).replay(scaled.fields)
    except StepError as error:
        error.decimals = scaled.decimals
        raise


def _finishing(scaled: Scaled, chips: tuple[int, ...]) -> tuple[Amount, ...]:
    seats = zip(scaled.stacks or (), scaled.fields["starting_stacks"], chips, strict=True)
    return tuple(
        [
            UNKNOWN if true is None else in_units(true - before + after, scaled.decimals)
            for true, before, after in seats
        ]
    )


def _shortfall(ours: Sequence[Amount], theirs: Sequence[Amount]) -> list[int] | None:
    """Returns how much less the record gives each seat, or ``None`` if no seat can be compared."""
    short = [
        None
        if mine == UNKNOWN or other == UNKNOWN
        else (0 if mine == other else nearest_grains(mine) - nearest_grains(other))
        for mine, other in zip(ours, theirs, strict=True)
    ]
    return None if short.count(None) == len(short) else [lack or 0 for lack in short]


def _states_rake(fields: Fields, rake: int) -> bool:
    """Returns whether the record states this rake, in a field that programs add to PHH."""
    try:
        stated = [number(name, fields[name]) for name in ("rake", "_rake") if name in fields]
    except FileFormatError:
        return False
    return rake in map(nearest_grains, stated)


def _big_blind(fields: Fields) -> int:
    blinds = amounts(fields, "blinds_or_straddles")
    return max(0, *blinds[:2]) or max(0, *blinds)


def _judge(outcome: Outcome, won: Sequence[int], terms: Terms) -> Verdict:
    scaled, pots = outcome.scaled, pot_part_for(outcome.scaled.fields["variant"])

    def odd_chips() -> Sequence[tuple[int, int]]:
        if pots is None:
            return [(0, 0)] * len(won)
        return pots.odd_chips((outcome.played or play(scaled)).hand)

    shortfalls = []
    if outcome.recorded is not None:
        shortfalls.append(_shortfall(outcome.finishing, outcome.recorded))
    if "winnings" in scaled.fields:
        ours = [in_units(chips, scaled.decimals) for chips in won]
        shortfalls.append(_shortfall(ours, numbers(scaled.fields, "winnings", len(won))))
    chip = scaled.chip
    grains = [chips * chip for chips in won]
    if terms.added:
        grains = list(map(add, grains, terms.added))
    payout = Payout(grains, chip, odd_chips, VERSION_FIELD in scaled.fields)
    verdicts = [_verdict.compare(short, payout) for short in shortfalls if short]
    verdict = _verdict.together(verdicts, terms.rake)
    if not verdict.rake or terms.rake is not None or _states_rake(scaled.fields, verdict.rake):
        return verdict
    big_blind = _big_blind(scaled.fields) * chip if pots else 0
    return verdict if _verdict.is_plausible_rake(verdict.rake, sum(grains), big_blind) else DIFFERS


def _outcome(scaled: Scaled, terms: Terms) -> Outcome:
    fields, played = scaled.fields, None
    pots = pot_part_for(fields["variant"])
    if pots and (settled := pots.replay_in_core(fields)):
        chips, won = settled
    else:
        played = play(scaled)
        payoffs = played.hand.payoffs()
        chips = tuple(map(add, played.stacks, payoffs))
        won = pots.winnings(played.hand) if pots else [max(0, net) for net in payoffs]
    finishing = chips if scaled.stacks is None else _finishing(scaled, chips)
    recorded = (
        numbers(fields, "finishing_stacks", len(chips)) if "finishing_stacks" in fields else None
    )
    known = scaled.stacks is None or None not in scaled.stacks
    parts = scaled, chips, finishing, recorded, MATCH, played, terms.cash_outs, terms.extras
    outcome = tuple.__new__(Outcome, parts)
    if finishing == recorded and known and not terms.rake and "winnings" not in fields:
        return outcome
    return outcome._replace(verdict=_judge(outcome, won, terms))


def _by_other_custom(scaled: Scaled, terms: Terms) -> Outcome | None:
    """Replays another program's record under the other custom for a short big blind.

    Returns ``None`` unless the recorded result bears that custom out.
    """
    pots = pot_part_for(scaled.fields["variant"])
    if pots is None or VERSION_FIELD in scaled.fields:
        return None
    fields = pots.with_other_big_blind(scaled.fields)
    try:
        outcome = _outcome(scaled._replace(fields=fields), terms) if fields else None
    except PokerError:
        return None
    return outcome if outcome and outcome.verdict not in (DIFFERS, UNRECORDED) else None


def check(fields: dict[str, Any], terms: Terms = _NO_TERMS) -> Outcome:
    """Plays a hand's fields and returns the outcome. Raises if the hand cannot be played."""
    _check_variant(fields)
    scaled = in_chips(with_balances(fields), terms.money, terms.cap)
    try:
        outcome = _outcome(scaled, terms)
    except StepError:
        if other := _by_other_custom(scaled, terms):
            return other
        raise
    if not terms.adds_up:
        return outcome._replace(verdict=DIFFERS)
    if outcome.verdict is DIFFERS:
        return _by_other_custom(scaled, terms) or outcome
    return outcome
