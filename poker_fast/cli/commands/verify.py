"""``poker-fast verify``: rebuilds a deck from a revealed shuffle, and checks a hand against it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Annotated, cast

import typer

from poker_fast._support.checks import show, whole
from poker_fast._support.stored import MAX_STATE_CHARS
from poker_fast.cards import JOKERS, Card, format_cards, parse_with_jokers
from poker_fast.cli.inputs import found_in, open_input, read_bytes
from poker_fast.cli.output import JsonFlag, counted, say, say_json
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.fair import Reveal
    from poker_fast.histories import Replay


def _fault(reveal: Reveal, commitment: str | None, seeds: list[str]) -> str | None:
    """Why the reveal does not fit what the player saw before the hand, if it does not."""
    from dataclasses import replace

    from poker_fast.fair import CommitmentError

    try:
        if commitment is not None:
            replace(reveal, commitment=commitment).verify()
        reveal.verify()
    except CommitmentError as error:
        return str(error)
    for seed in seeds:
        if seeds.count(seed) > reveal.seeds.count(seed):
            return f"the seed {seed!r} was left out of the shuffle"
    return None


def _misdealt(deck: tuple[Card, ...], dealt: tuple[Card, ...]) -> str | None:
    """The first of these cards that is not in its place on top of the deck."""
    for card in dealt:
        if card not in deck:
            raise PokerError(
                f"--cards names {card}, a joker that a deck of {len(deck)} cards lacks: "
                "give the hand's --jokers"
            )
    for place, (seen, due) in enumerate(zip(dealt, deck, strict=False), 1):
        if seen != due:
            return f"card {place} of the deck is {due}, not {seen}"
    return None


def _records(history: str, hand: str | None, reveal: Reveal) -> Iterator[Replay]:
    """Each record of the hand that is named or carries the commitment; or else the only one."""
    from poker_fast import histories
    from poker_fast.histories.verifying import is_of_shuffle

    count, found, unread = 0, False, None
    with open_input(history) as stream:
        for record in histories.replay(cast("IO[bytes]", stream)):
            count += 1
            if not record.fields:
                unread = unread or record.error
            names = record.label, str(record.fields.get("hand"))
            if is_of_shuffle(record.fields, reveal) if hand is None else hand in names:
                found = True
                yield record
    if found:
        return
    if count == 1 and hand is None:
        yield record
    elif unread:
        raise unread
    elif hand is None:
        raise PokerError(
            f"{history}: none of its {count:,} hands has this commitment: name one with --hand"
        )
    else:
        raise PokerError(f"{history}: it has no hand {show(hand)}")


def _jokers_of(record: Replay, typed: int | None) -> int | None:
    """Those of the hand's own rules, if it could be played."""
    from poker_fast.histories.details import rules_of

    if (rules := rules_of(record)) is None:
        return typed
    jokers = rules.deck_jokers
    if typed not in (None, jokers):
        raise PokerError(
            f"{record.where}: its rules deal {counted(jokers, 'joker')}, not --jokers {typed}"
        )
    return jokers


def _check_history(records: Iterable[Replay], reveal: Reveal) -> tuple[str | None, int]:
    """The first fault, and the number of cards checked."""
    from poker_fast.fair import CommitmentError

    checked = 0
    for record in records:
        try:
            checked += record.verify(reveal)
        except CommitmentError as error:
            return f"{record.where}: {error}", 0
    return None, checked


def verify(
    file: Annotated[
        str | None, typer.Argument(help="A reveal saved as JSON, or - for standard input.")
    ] = None,
    commitment: Annotated[
        str | None, typer.Option(help="The hash that was published before the hand.")
    ] = None,
    secret: Annotated[str | None, typer.Option(help="The secret revealed after it.")] = None,
    seed: Annotated[
        list[str] | None,
        typer.Option(help="A player's seed; repeat it for each. With a file: must be in it."),
    ] = None,
    cards: Annotated[str, typer.Option(help="Cards that the deck must begin with.")] = "",
    as_json: JsonFlag = False,
    history: Annotated[
        str | None, typer.Option(help="A hand history, whose cards the deck must have dealt.")
    ] = None,
    hand: Annotated[
        str | None, typer.Option(help="The label or number of the hand, in a history of many.")
    ] = None,
    jokers: Annotated[
        int | None,
        typer.Option(metavar="N", help="OFC's jokers in the deck. Default: the history's, or 0."),
    ] = None,
) -> None:
    """Check a revealed shuffle and rebuild its deck. Exits 1 if the check fails."""
    from poker_fast.fair import Reveal

    seeds, dealt = seed or [], parse_with_jokers(cards)
    if jokers is not None:
        whole("--jokers", jokers, 0, len(JOKERS))
    if hand is not None and history is None:
        raise PokerError("--hand names a hand of --history, which is not given")
    if file == history == "-":
        raise PokerError("standard input can give the reveal or the history, not both")
    if file is not None:
        if secret is not None:
            raise PokerError("give a file or --secret, not both")
        with found_in(file):
            reveal = Reveal.from_json(read_bytes(file, MAX_STATE_CHARS))
    elif commitment is None or secret is None:
        raise PokerError("give a reveal file, or both --commitment and --secret")
    else:
        reveal = Reveal(commitment=commitment, secret=secret, seeds=tuple(seeds))
    fault, checked = _fault(reveal, commitment, seeds), 0
    records: Iterator[Replay] = iter(())
    if history is not None and not fault:
        records = _records(history, hand, reveal)
        first = next(records)
        jokers, records = _jokers_of(first, jokers), chain([first], records)
    fault = fault or _misdealt(reveal.verify(jokers=jokers or 0), dealt)
    if not fault:
        fault, checked = _check_history(records, reveal)
    deck = () if fault else reveal.verify(jokers=jokers or 0)
    if as_json:
        report: dict[str, object] = {
            "verified": fault is None,
            "fault": fault,
            "commitment": reveal.commitment,
        }
        if history is not None:
            report["cards_checked"] = checked
        say_json({**report, "seeds": reveal.seeds, "deck": [str(card) for card in deck] or None})
    elif fault:
        say(f"FAILED: {fault}")
    else:
        say(f"Verified: the secret matches the commitment {reveal.commitment}")
        say(f"Seeds: {', '.join(map(repr, reveal.seeds)) or 'none, so the dealer chose the deck'}")
        if checked:
            say(f"The history agrees with the deck: {counted(checked, 'card')} checked")
        say("The deck, from the top:")
        for start in range(0, len(deck), 13):
            say(f"{start + 1:4}  {format_cards(deck[start : start + 13])}")
    if fault:
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(verify)
