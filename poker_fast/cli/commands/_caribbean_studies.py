"""The parts of a par sheet beyond each wager's own table: as JSON's types, and printed."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Any

from poker_fast._support.decimals import decimal, exactly, percent
from poker_fast._support.text import counted
from poker_fast.cli.output import say, say_table

if TYPE_CHECKING:
    from poker_fast.caribbean import Combined, LongRun, Progressive, Rules, Session, SharedEdge

_PERCENTILES = (0.1, 1, 5, 10, 25, 50, 75, 90, 95, 99, 99.9)
_WAGERS = {"game": "ante and bet", "progressive": "progressive", "five_plus_one": "5+1"}
_BAR = 40


def print_edges(edges: Mapping[int, Fraction], rules: Rules) -> None:
    """Prints nothing if the cap binds at no ante that the table takes."""
    from poker_fast.caribbean.analysis import greatest_uncapped_ante

    spared = greatest_uncapped_ante(rules)
    if spared == rules.max_ante:
        return
    binds = "at every ante" if spared < rules.min_ante else f"above an ante of {spared:,}"
    say(f"\nAcross the table's limits: the cap binds {binds}\n")
    rows = [(f"{ante:,}", percent(edge)) for ante, edge in edges.items()]
    say_table(("ante", "house edge"), rows, left=0)


def long_run_data(found: LongRun) -> dict[str, Any]:
    return {
        **exactly("fixed_prizes", found.fixed_prizes),
        **exactly("contribution", found.contribution),
        "top_ups": found.top_ups,
        "return_to_player": found.return_to_player,
        "house_edge": found.house_edge,
        "mean_meter": found.mean_meter,
    }


def print_long_run(found: LongRun, bet: Progressive) -> None:
    say(f"\nIn the long run, seeded at {bet.meter:,} and fed {bet.contribution}% of each stake:")
    say(f"Fixed prizes: {float(found.fixed_prizes):.3%}")
    if found.mean_meter is not None:
        say(f"Contributions, won back from the meter: {float(found.contribution):.3%}")
        say(f"Top-ups to the seed, from the house: {found.top_ups:.3%}")
        say(f"Mean meter: about {float(f'{found.mean_meter:.4g}'):,.0f}")
    say(f"Long-run return to player: {found.return_to_player:.3%}")
    say(f"Long-run house edge: {found.house_edge:.3%}")


def combined_data(hand: Combined) -> dict[str, Any]:
    data: dict[str, Any] = {"stakes": dict(hand.stakes)}
    for name in "mean", "mean_wagered", "hold", "element_of_risk", "variance":
        data |= exactly(name, getattr(hand, name))
    data["standard_deviation"] = hand.standard_deviation
    data["covariance"] = {name: {} for name in hand.stakes}
    for first, second in combinations_with_replacement(hand.stakes, 2):
        data["covariance"][first] |= exactly(second, hand.covariance[first, second])
    return data


def print_combined(hand: Combined) -> None:
    reading = ", with the meter as above" if "progressive" in hand.stakes else ""
    say(f"\nAll wagers together, in chips{reading}\n")
    rows = [
        (_WAGERS[name], f"{stake:,}", *[decimal(hand.covariance[name, n], 4) for n in hand.stakes])
        for name, stake in hand.stakes.items()
    ]
    say_table(("covariance", "stake", *[_WAGERS[name] for name in hand.stakes]), rows)
    say(f"\nPlayer's mean net: {decimal(hand.mean, 6)}")
    say(f"Hold, of the ante and side bets: {percent(hand.hold)}")
    say(f"Element of risk, of all money put up: {percent(hand.element_of_risk)}")
    say(f"Variance: {decimal(hand.variance, 4)}")
    say(f"Standard deviation: {hand.standard_deviation:,.5f}")


def session_data(session: Session) -> dict[str, Any]:
    return {
        "hands": session.hands,
        **exactly("mean", session.mean),
        "standard_deviation": session.standard_deviation,
        "ahead": session.ahead,
        "even": session.even,
        "behind": session.behind,
        "percentiles": {str(at): session.percentile(at) for at in _PERCENTILES},
        "nets": session.nets.tolist(),
        "chances": session.chances.tolist(),
    }


def _span(least: int | None, most: int | None) -> str:
    if least is None:
        return f"{most:+,} or less"
    return f"{least:+,} or more" if most is None else f"{least:+,} to {most:+,}"


def print_session(session: Session, hand: Combined) -> None:
    sides = ", with the side bets" if len(hand.stakes) > 1 else ""
    hands = counted(session.hands, "hand")
    say(f"\nA session of {hands} at an ante of {hand.stakes['game']:,}{sides}, in chips\n")
    say(f"Mean net: {decimal(session.mean, 2)}")
    say(f"Standard deviation: {session.standard_deviation:,.2f}")
    say(f"Ahead {session.ahead:.4%}, even {session.even:.4%}, behind {session.behind:.4%}\n")
    rows = [(f"{at}%", f"{session.percentile(at):+,}") for at in _PERCENTILES]
    say_table(("percentile", "net"), rows, left=0)
    bars = [bar for bar in session.histogram() if bar[2]]
    tallest = max(chance for _, _, chance in bars)
    drawn = [
        (_span(least, most), f"{chance:.2%}", ("#" * round(_BAR * chance / tallest)).ljust(_BAR))
        for least, most, chance in bars
    ]
    say()
    say_table(("net", "chance", ""), drawn, left=0)


def print_shared(shared: SharedEdge) -> None:
    say(f"\nCards shared among {counted(shared.players, 'player')}, each playing perfectly\n")
    side = ": the players have the edge" if shared.house_edge < -2 * shared.stderr else ""
    say(f"House edge: {shared.house_edge:.3%} (standard error {shared.stderr:.3%}){side}")
    say(f"Sampled: {counted(shared.deals, 'deal')}, seed {shared.seed}.")
