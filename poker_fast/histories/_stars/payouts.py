"""What a site's own amounts add up to for each player. Amounts are in grains, and by seat.

The engine knows nothing of money from outside the hand. So the fields of the result leave it out,
and ``Terms`` carry it to the net.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from operator import add, sub
from typing import Any, NamedTuple

from poker_fast.histories._checking import Terms
from poker_fast.histories._stars.amounts import written
from poker_fast.histories._stars.players import Player
from poker_fast.histories._stars.summary import Summary
from poker_fast.histories._stars.transcript import Transcript


class Awards(NamedTuple):
    """What the engine awards: each seat's winnings, and the main pot's winners in each run."""

    won: list[int]
    main_pot_winners: list[list[int]]
    chip: int


def _pots_won(players: list[Player]) -> list[int]:
    """A pot that was cashed out is named only in the summary, as some converters name all."""
    in_summary = not any(player.collected for player in players)
    return [
        max(player.won_by_summary, player.collected)
        if in_summary or player.cashed_out
        else player.collected
        for player in players
    ]


def _add_unnamed_pot(
    won: list[int], unnamed: int, players: list[Player], awards: Callable[[], Awards]
) -> None:
    """Some sites never say what a winner who cashed out would have collected."""
    cashed = [at for at, one in enumerate(players) if one.cashed_out]
    if cashed:
        ours = awards().won
        lacking = {seat: ours[seat] - won[seat] for seat in cashed if ours[seat] > won[seat]}
        while lacking:
            total, (seat, lack) = sum(lacking.values()), lacking.popitem()
            share = unnamed * lack // total
            won[seat], unnamed = won[seat] + share, unnamed - share


def _shares_of_added(added: int, won: list[int], awards: Callable[[], Awards]) -> list[int]:
    """What the site adds is in the main pot. Its odd chips go where the site put them."""
    if len(won) - won.count(0) == 1:
        return [chips and added for chips in won]
    ours, runs, chip = awards()
    shares = [0] * len(won)
    for winners in runs:
        for seat in winners:
            shares[seat] += added // (len(runs) * len(winners) * chip) * chip
    while left := added - sum(shares):
        seat = max(set().union(*runs), key=lambda seat: won[seat] - ours[seat] - shares[seat])
        shares[seat] += min(chip, left)
    return shares


def _taken(summary: Summary, lacking: int) -> int | None:
    """The rake, with those of the stated fees that came out of the pot: not all of them do."""
    if not summary.fees:
        return summary.rake
    rake, fees = summary.rake or 0, summary.fees
    sums = (rake + sum(some) for size in range(len(fees)) for some in combinations(fees, size))
    return lacking if lacking in sums else rake + sum(fees)


def _cash_out(player: Player, won: int) -> int | None:
    """Returns all that a player who cashed out was paid for the hand, or else ``None``."""
    deals = player.side_deals
    if deals and deals.cash_outs:
        kept = deals.pot_kept and player.collected == won
        return sum(deals.cash_outs) + (0 if kept else player.collected)
    return won - deals.risk + deals.received if deals and (deals.risk or deals.received) else None


def _with_side_deals(terms: Terms, players: list[Player], won: list[int]) -> Terms:
    cash_outs = tuple(map(_cash_out, players, won))
    extras = list(terms.added or [0] * len(players))
    for seat, player in enumerate(players):
        if cash_outs[seat] is not None:  # it stands for the added money too
            extras[seat] = 0
        extras[seat] += player.side_deals.insurance if player.side_deals else 0
    if cash_outs.count(None) == len(players):
        cash_outs = ()
    return terms._replace(cash_outs=cash_outs, extras=tuple(extras))


def results(
    transcript: Transcript,
    summary: Summary,
    players: list[Player],
    put_in: list[int],
    uncalled: list[int],
    awards: Callable[[], Awards],
) -> tuple[dict[str, Any], Terms]:
    """Returns the fields of the result, and what they cannot say.

    An ``uncalled`` bet may be stated, left unsaid, or counted in the pot that its owner collects.
    ``awards`` plays the hand, which only a few hands need.
    """
    added, splash, total = transcript.added, transcript.splash, summary.total_pot
    returned, gross = [player.returned for player in players], sum(put_in)
    if not any(returned) and total != gross + added + splash:
        returned = uncalled
    won, pot = _pots_won(players), gross - sum(returned)
    stated = (summary.rake or 0) + sum(summary.fees)
    if splash and sum(won) + stated == pot + added + splash:
        added, splash = added + splash, 0
    has_side_deals = any(player.side_deals for player in players)
    if has_side_deals and (unnamed := pot + added - stated - sum(won)) > 0:
        _add_unnamed_pot(won, unnamed, players, awards)
    rake = _taken(summary, pot + added - sum(won))
    back = list(map(add, returned, won))
    shares: tuple[int, ...] = ()
    if added:
        shares = tuple(_shares_of_added(added, won, awards))
        back = list(map(sub, back, shares))
    seats = zip(players, put_in, back, strict=True)
    fields: dict[str, Any] = {
        "finishing_stacks": [written(player.stack - paid + got) for player, paid, got in seats],
        "winnings": list(map(written, map(sub, back, uncalled))),
    }
    whole = pot + added + splash
    adds_up = total in (None, whole, whole + gross - pot, whole - (rake or 0), pot)
    terms = Terms(
        money=bool(transcript.sign), rake=rake, adds_up=adds_up, added=shares, extras=shares
    )
    if has_side_deals:
        terms = _with_side_deals(terms, players, won)
    if terms.cash_outs:
        fields["_cash_outs"] = [written(paid or 0) for paid in terms.cash_outs]
    notes = {"_total_pot": total, "_rake": rake, "_added": added or None, "_splash": splash or None}
    fields |= {name: written(value) for name, value in notes.items() if value is not None}
    return fields, terms
