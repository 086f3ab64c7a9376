"""A finished hand, in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from poker_fast.cards import RANKS, format_cards
from poker_fast.hands import seat_names
from poker_fast.pineapple.pots import Share
from poker_fast.pineapple.showdown import Award, Showdown, ShownHand
from poker_fast.values import describe


def _listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _low_words(hand: ShownHand) -> str:
    return "-".join(RANKS[card.rank] for card in hand.low_five)


def _hand_line(hand: ShownHand, name: str, high_low: bool) -> str:
    line = f"{name} shows {format_cards(hand.cards)} and plays {format_cards(hand.best_five)}"
    line += f" ({describe(hand.high)})"
    if hand.low:
        return f"{line}, and for low {format_cards(hand.low_five)} ({_low_words(hand)})"
    return f"{line}, with no low" if high_low else line


def _half_lines(
    shares: Sequence[Share], shown: Sequence[ShownHand], names: Sequence[str], low: bool
) -> Iterator[str]:
    def words(hand: ShownHand) -> str:
        return _low_words(hand) if low else describe(hand.high)

    seats = [share.seat for share in shares]
    best = next(hand for hand in shown if hand.seat in seats)
    beaten = [hand for hand in shown if hand.seat not in seats and (hand.low or not low)]
    verb = "wins" if len(shares) == 1 else "split"
    total = sum(share.chips for share in shares)
    yield f"{_listed(names[seat] for seat in seats)} {verb} {total:,} with {words(best)}."
    if beaten:
        second = max(beaten, key=lambda hand: hand.low if low else hand.high)
        yield f"That beats {names[second.seat]}'s {words(second)}."
    if len(shares) > 1:
        yield _listed(f"{names[share.seat]} takes {share.chips:,}" for share in shares) + "."
    if odd := [names[share.seat] for share in shares if share.odd_chip]:
        chips = "The odd chip goes" if len(odd) == 1 else "The odd chips go"
        yield f"{chips} to {_listed(odd)}, first from the button's left."


def _pot_lines(
    pot: Award, hands: Sequence[ShownHand], names: Sequence[str], high_low: bool
) -> Iterator[str]:
    shown = [hand for hand in hands if hand.seat in pot.eligible]
    won = pot.amount - pot.rake
    if len(pot.eligible) == 1 or not shown:
        others = "folded" if len(pot.eligible) == 1 else "mucked"
        yield f"{names[pot.high[0].seat]} wins {won:,}: all others have {others}."
    elif pot.low:
        for label, shares in ("High", pot.high), ("Low", pot.low):
            first, *rest = _half_lines(shares, shown, names, label == "Low")
            yield from (f"{label}: {first}", *rest)
        if won % 2:
            yield "The pot's odd chip goes to the high half."
    else:
        if high_low:
            yield "Nobody in it has a low, so the high takes it all."
        yield from _half_lines(pot.high, shown, names, False)


def _title(at: int, pots: int) -> str:
    return f"Side pot {at}" if at else "Main pot" if pots > 1 else "Pot"


def _size(amount: int, rake: int) -> str:
    return f"{amount:,}, less {rake:,} in rake" if rake else f"{amount:,}"


def _division_lines(runs: Sequence[Showdown]) -> Iterator[str]:
    for at, parts in enumerate(zip(*[run.pots for run in runs], strict=True)):
        size = _size(sum(part.amount for part in parts), parts[0].rake)
        each = _listed(f"{part.amount - part.rake:,}" for part in parts)
        yield f"{_title(at, len(runs[0].pots))} of {size}, in {len(runs)} runs: {each}"


def _run_lines(run: Showdown, names: Sequence[str], high_low: bool, alone: bool) -> Iterator[str]:
    yield from (_hand_line(hand, names[hand.seat], high_low) for hand in run.hands)
    for at, pot in enumerate(run.pots):
        size = _size(pot.amount, pot.rake) if alone else f"{pot.amount - pot.rake:,}"
        players = _listed(names[seat] for seat in pot.eligible)
        yield f"{_title(at, len(run.pots))} of {size}, for {players}:"
        yield from (f"  {line}" for line in _pot_lines(pot, run.hands, names, high_low))


def explain(
    result: Showdown,
    high_low: bool,
    names: Iterable[str] | None,
    money: Callable[[int], str] | None = None,
) -> str:
    """The lines of ``Hand.explain``."""
    names, runs = seat_names(names, len(result.payoffs)), result.runs
    alone = len(runs) == 1
    lines = [] if alone else list(_division_lines(runs))
    for number, run in enumerate(runs, 1):
        if run.board:
            lines.append(f"{'Board' if alone else f'Run {number}'}: {format_cards(run.board)}")
        lines += _run_lines(run, names, high_low, alone)
    nets = (f"{net:+,}" if net else "0" for net in result.payoffs)
    lines.append(f"Net: {', '.join(map(' '.join, zip(names, nets, strict=True)))}")
    if result.rake:
        lines.append(f"Rake: {result.rake:,}")
    return "\n".join(lines)
