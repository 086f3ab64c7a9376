"""``poker-fast verify``: checks a proof or a reveal of a shuffle, and a hand against it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import IO, TYPE_CHECKING, Annotated, cast

import typer

from poker_fast._support.checks import check_int, short_repr
from poker_fast._support.stored import MAX_STATE_CHARS
from poker_fast._support.text import counted
from poker_fast.cards import JOKERS, Card, parse_with_jokers
from poker_fast.cli.inputs import found_in, open_input, read_text
from poker_fast.cli.output import JsonFlag, say, say_json
from poker_fast.errors import FileFormatError, PokerError

if TYPE_CHECKING:
    from poker_fast.fair import Proof, Reveal
    from poker_fast.histories import Replay


def _read(file: str) -> Reveal | Proof:
    from poker_fast.fair import Proof, Reveal

    text = read_text(file, MAX_STATE_CHARS)
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileFormatError(f"not a saved reveal or proof: bad JSON ({error})") from None
    kind = saved.get("format") if isinstance(saved, dict) else None
    if kind not in ("poker_fast.reveal", "poker_fast.proof"):
        raise FileFormatError(
            "not a saved reveal or proof: "
            "its format is neither 'poker_fast.reveal' nor 'poker_fast.proof'"
        )
    return Proof.from_json(text) if kind == "poker_fast.proof" else Reveal.from_json(text)


def _typed(commitment: str, secret: str, seeds: list[str]) -> Reveal:
    """Returns the reveal of whichever scheme and jokers fit the commitment. At most one can."""
    from poker_fast.fair import CommitmentError, Reveal

    first = Reveal(commitment=commitment, secret=secret, seeds=tuple(seeds))
    for jokers in range(len(JOKERS) + 1):
        second = replace(first, scheme=2, jokers=jokers)
        with suppress(CommitmentError):
            second.verify()
            return second
    return first


def _check_noted(reveal: Reveal | Proof, commitment: str | None, seeds: list[str]) -> None:
    """Raises ``CommitmentError`` unless the reveal fits what the player saw before the hand."""
    from poker_fast.fair import CommitmentError

    if commitment is not None:
        replace(reveal, commitment=commitment).verify()
    reveal.verify()
    for seed in seeds:
        if seeds.count(seed) > reveal.seeds.count(seed):
            raise CommitmentError(f"the seed {seed!r} was left out of the shuffle")


def _check_top(deck: tuple[Card | None, ...], dealt: tuple[Card, ...]) -> None:
    """Raises ``CommitmentError`` for the first of these cards that is not in its place on top."""
    from poker_fast.fair import CommitmentError

    for card in dealt:
        if card >= len(deck):
            raise PokerError(
                f"--cards names {card}, a joker that a deck of {len(deck)} cards lacks: "
                "give the hand's --jokers"
            )
    for place, (seen, due) in enumerate(zip(dealt, deck, strict=False), 1):
        if due is None:
            raise CommitmentError(f"the proof does not open card {place} of the deck")
        if seen != due:
            raise CommitmentError(f"card {place} of the deck is {due}, not {seen}")


def _records(history: str, hand: str | None, reveal: Reveal | Proof) -> Iterator[Replay]:
    """Yields the records of the hand that is named or has the commitment, or else the only one."""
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
        raise PokerError(f"{history}: it has no hand {short_repr(hand)}")


def _jokers_of(record: Replay, typed: int | None) -> int | None:
    """Returns the jokers of the hand's own rules, or those typed if its rules are not known."""
    from poker_fast.histories.details import rules_of

    if (rules := rules_of(record)) is None:
        return typed
    jokers = rules.deck_jokers
    if typed not in (None, jokers):
        raise PokerError(
            f"{record.where}: its rules deal {counted(jokers, 'joker')}, not --jokers {typed}"
        )
    return jokers


def _check_history(records: Iterable[Replay], reveal: Reveal | Proof) -> int:
    """Returns the number of cards checked, or raises ``CommitmentError`` for the first fault."""
    from poker_fast.fair import CommitmentError

    checked = 0
    for record in records:
        try:
            checked += record.verify(reveal)
        except CommitmentError as error:
            raise CommitmentError(f"{record.where}: {error}") from None
    return checked


def _say_verified(reveal: Reveal | Proof, deck: tuple[Card | None, ...], checked: int) -> None:
    from poker_fast.fair import Proof
    from poker_fast.histories.verifying import format_known

    what = "proof" if isinstance(reveal, Proof) else "secret"
    say(f"Verified: the {what} matches the commitment {reveal.commitment}")
    say(f"Seeds: {', '.join(map(repr, reveal.seeds)) or 'none, so the dealer chose the deck'}")
    if checked:
        say(f"The history agrees with the deck: {counted(checked, 'card')} checked")
    if isinstance(reveal, Proof):
        opened = counted(len(reveal.openings), "card")
        say(f"The proof opens {opened} of {len(deck)}, and says nothing of any other")
    say("The deck, from the top:")
    for start in range(0, len(deck), 13):
        say(f"{start + 1:4}  {format_known(deck[start : start + 13])}")


def verify(
    file: Annotated[
        str | None,
        typer.Argument(help="A proof or a reveal saved as JSON, or - for standard input."),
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
        typer.Option(metavar="N", help="OFC's jokers. Default: the file's, the history's, or 0."),
    ] = None,
) -> None:
    """Check a proof of a deal, or a revealed shuffle. Exits 1 if the check fails."""
    from poker_fast.fair import CommitmentError
    from poker_fast.histories.verifying import known_deck

    seeds, dealt = seed or [], parse_with_jokers(cards)
    if jokers is not None:
        check_int("--jokers", jokers, 0, len(JOKERS))
    if hand is not None and history is None:
        raise PokerError("--hand names a hand of --history, which is not given")
    if file == history == "-":
        raise PokerError("standard input can give the file or the history, not both")
    if file is not None:
        if secret is not None:
            raise PokerError("give a file or --secret, not both")
        with found_in(file):
            reveal = _read(file)
    elif commitment is None or secret is None:
        raise PokerError("give a proof or a reveal in a file, or both --commitment and --secret")
    else:
        reveal = _typed(commitment, secret, seeds)
    fault: str | None = None
    try:
        _check_noted(reveal, commitment, seeds)
        records: Iterator[Replay] = iter(())
        if history is not None:
            records = _records(history, hand, reveal)
            first = next(records)
            jokers, records = _jokers_of(first, jokers), chain([first], records)
        deck = known_deck(reveal, jokers)
        _check_top(deck, dealt)
        checked = _check_history(records, reveal)
    except CommitmentError as error:
        fault, deck, checked = str(error), (), 0
    if as_json:
        report: dict[str, object] = {
            "verified": fault is None,
            "fault": fault,
            "commitment": reveal.commitment,
        }
        if history is not None:
            report["cards_checked"] = checked
        names = [None if card is None else str(card) for card in deck]
        say_json({**report, "seeds": reveal.seeds, "deck": names or None})
    elif fault:
        say(f"FAILED: {fault}")
    else:
        _say_verified(reveal, deck, checked)
    if fault:
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(verify)
