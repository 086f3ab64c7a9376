"""``poker-fast verify``: rebuilds a deck from a revealed shuffle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from poker_fast._support.stored import MAX_STATE_CHARS
from poker_fast.cards import Card, format_cards, parse_cards
from poker_fast.cli.inputs import found_in, read_bytes
from poker_fast.cli.output import JsonFlag, say, say_json
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.fair import Reveal


def _fault(
    reveal: Reveal, commitment: str | None, seeds: list[str], dealt: tuple[Card, ...]
) -> str | None:
    """Why the reveal does not fit what the player saw for themselves, if it does not."""
    from dataclasses import replace

    from poker_fast.fair import CommitmentError

    try:
        if commitment is not None:
            replace(reveal, commitment=commitment).verify()
        deck = reveal.verify()
    except CommitmentError as error:
        return str(error)
    for seed in seeds:
        if seeds.count(seed) > reveal.seeds.count(seed):
            return f"the seed {seed!r} was left out of the shuffle"
    for place, (seen, due) in enumerate(zip(dealt, deck, strict=False), 1):
        if seen != due:
            return f"card {place} of the deck is {due}, not {seen}"
    return None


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
) -> None:
    """Check a revealed shuffle and rebuild its deck. Exits 1 if the check fails."""
    from poker_fast.fair import Reveal

    seeds, dealt = seed or [], parse_cards(cards)
    if file is not None:
        if secret is not None:
            raise PokerError("give a file or --secret, not both")
        with found_in(file):
            reveal = Reveal.from_json(read_bytes(file, MAX_STATE_CHARS))
    elif commitment is None or secret is None:
        raise PokerError("give a reveal file, or both --commitment and --secret")
    else:
        reveal = Reveal(commitment=commitment, secret=secret, seeds=tuple(seeds))
    fault = _fault(reveal, commitment, seeds, dealt)
    deck = () if fault else reveal.verify()
    if as_json:
        report = {"verified": fault is None, "fault": fault, "commitment": reveal.commitment}
        say_json({**report, "seeds": reveal.seeds, "deck": [str(card) for card in deck] or None})
    elif fault:
        say(f"FAILED: {fault}")
    else:
        say(f"Verified: the secret matches the commitment {reveal.commitment}")
        say(f"Seeds: {', '.join(map(repr, reveal.seeds)) or 'none, so the dealer chose the deck'}")
        say("The deck, from the top:")
        for start in range(0, 52, 13):
            say(f"{start + 1:4}  {format_cards(deck[start : start + 13])}")
    if fault:
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(verify)
