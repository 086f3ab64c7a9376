"""A solution in words: which game it is of, and how approximate it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from poker_fast.cards import Card, format_cards
from poker_fast.odds.grid import PLACES, cell_name
from poker_fast.pineapple.preflop.display.decision import Decision, Fit
from poker_fast.pineapple.preflop.display.grid import Grid
from poker_fast.pineapple.preflop.display.layout import arranged, place_of
from poker_fast.pineapple.preflop.display.summary import Summary
from poker_fast.pineapple.preflop.nodes import PublicState
from poker_fast.pineapple.preflop.solution import PreflopSolution
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.sizes import SEATS, STREETS, check_sizes
from poker_fast.pineapple.structures import FixedLimit

HOW_TO_READ = (
    "Find a hand by its pair. Without one, use its two highest suited cards, and failing those its "
    "two highest. The card left over is its third card: Ah Kd 7d is K7s with an ace."
)

_NEARLY_ALL = 0.985
_GAMES = {
    "flop": "Crazy Pineapple",
    "turn": "Crazy Pineapple, discarding before the turn",
    "preflop": "Pineapple, discarding before the flop",
    None: "Hold'em",
}
_LIMPS: dict[bool | str, str] = {
    True: "Anyone may limp",
    False: "Nobody may limp",
    "small-blind": "Only the small blind may limp",
}


class Unit(NamedTuple):
    """What values are shown in, and how much of the spot's own unit that is."""

    name: str
    size: float


def unit_of(spot: Preflop) -> Unit:
    """Returns the unit of ``target`` and ``exploitability``."""
    if spot.prizes:
        return Unit("hundredths of the prizes", sum(spot.prizes) / 100)
    return Unit("big blinds", spot.big_blind)


def amounts(numbers: Iterable[float]) -> str:
    """Returns some amounts as text, such as ``20 / 7.5``."""
    return " / ".join(f"{number:,.2f}".rstrip("0").rstrip(".") for number in numbers)


def title_of(spot: Preflop) -> str:
    """Returns a spot's title, such as ``Crazy Pineapple, 6 seats, 100 big blinds``."""
    stacks = spot.stacks if len(set(spot.stacks)) > 1 else spot.stacks[:1]
    depths = amounts(stack / spot.big_blind for stack in stacks)
    seats = "heads-up" if len(spot.stacks) == 2 else f"{len(spot.stacks)} seats"
    return f"{_GAMES[spot.rules.discard]}, {seats}, {depths} big blinds"


def fit_text(fit: Fit, spot: Preflop | None) -> str:
    """Returns the words that follow "The rules match". With a spot, they also give the cost."""
    text = f"{fit.agreement:.0%} of the solution's decisions here"
    if fit.ceiling < _NEARLY_ALL:
        text += f" (it mixes, so {fit.ceiling:.0%} is the most)"
    if spot is None:
        return text
    unit = unit_of(spot)
    if loss := round(100 * fit.loss / unit.size, 1):
        text += f", at a cost of {loss:.1f} {unit.name} in a hundred of them"
    return text


def rules_by_heading(decision: Decision, summary: Summary) -> dict[str, list[tuple[str, str]]]:
    """Returns each rule's title and hands, under headings such as ``Raise 2.5 (16% of hands)``."""
    whole = "hands" if (decision.reach == 1).all() else "its range"
    found = {}
    for action, rules in groupby(summary.rules, lambda rule: rule.action):
        share = summary.fit.frequencies[action]
        heading = f"{decision.label(action).capitalize()} ({share:.0%} of {whole})"
        found[heading] = [(rule.title, rule.hands) for rule in rules]
    return found


def status_of(spot: Preflop, here: PublicState) -> str:
    """Returns who is to act and at what price, or else how the betting has ended."""
    chips, seat = here.betting_node.chips, here.betting_node.seat
    pot, names = amounts([chips.pot / spot.scale]), [spot.positions[at] for at in chips.live]
    if seat is not None:
        to_call = here.betting_node.machine.legal().to_call / spot.scale
        price = f", {amounts([to_call])} to call" if to_call else ""
        return f"{spot.positions[seat]} to act: pot {pot}{price}"
    if len(names) == 1:
        return f"{names[0]} takes the pot"
    stacks = amounts(chips.stacks[at] / spot.scale for at in chips.live)
    return f"{', '.join(names[:-1])} and {names[-1]} see the flop: pot {pot}, stacks {stacks}"


def hand_text(hand: Sequence[Card]) -> str:
    """Returns a hand with its cell, such as ``Kd 7d Ah (K7s, third card A)``."""
    row, column, third = place_of(hand)
    rest = f", third card {PLACES[third]}" if len(hand) == 3 else ""
    return f"{format_cards(arranged(hand))} ({cell_name(row, column)}{rest})"


def grid_key(decision: Decision, grid: Grid, spot: Preflop | None) -> Iterator[str]:
    """Yields the sentences that say how to read a grid, and how well it follows the solution."""
    if decision.hole_cards == 2:
        yield "A number is an action's chance in percent. Suited is above the diagonal."
        return
    yield HOW_TO_READ
    action = max(decision.actions[1:] or decision.actions, key=grid.fit.frequencies.__getitem__)
    yield (
        f"Suited is above the diagonal. {decision.letters[action]}:T+ is "
        f"{decision.label(action)} with a third card of T or higher. With a lower one, do what "
        f"the cell says next, or else {decision.actions[0]}."
    )
    yield f"The grid matches {fit_text(grid.fit, spot)}."


def otherwise(decision: Decision, summary: Summary) -> str:
    """Returns the sentence that ends the rules."""
    passive = decision.actions[0]
    return f"Otherwise {passive}." if summary.rules else f"Always {passive}."


def _two_digits(number: float) -> str:
    return np.format_float_positional(number, 2, fractional=False, trim="-")


def accuracy_of(solution: PreflopSolution) -> Iterator[str]:
    """Yields the sentences that say how far the solution may be from an equilibrium."""
    kind, unit = solution.exploitability_kind, unit_of(solution.spot).name
    gain, error = map(_two_digits, (solution.exploitability, solution.exploitability_error))
    if kind == "exact":
        yield f"It is exploitable for {gain} {unit} a hand, counted exactly."
    elif kind == "sampled":
        yield f"It is exploitable for {gain} +/- {error} {unit} a hand, by a sample."
    else:
        yield (
            f"It is approximate: exploitable for {gain} +/- {error} {unit} a hand within "
            f"its {solution.spot.buckets} buckets of hands on each later street, and for more in "
            "the real game. Hands at the edge of a range may go either way."
        )
    if solution.missed_target and not solution.is_chart:
        yield f"It missed its target of {_two_digits(solution.target)}."


def _postflop_sizes(name: str, given: Any) -> str:
    """Returns one text if every seat and street has the same sizes, or else a text for each."""
    by_seat = check_sizes(name, given)
    texts = {
        f"{seat}.{street}": by_seat[seat].get(street) or "none"
        for seat in SEATS
        for street in STREETS
    }
    if len(set(texts.values())) == 1:
        return texts.popitem()[1]
    return " ".join(f"{where}={text}" for where, text in texts.items())


def game_of(spot: Preflop) -> Iterator[str]:
    """Yields the sentences that say which game was solved. The solution holds for no other."""
    rules = spot.rules
    blinds = spot.blinds or (rules.small_blind, rules.big_blind)
    stakes = [rules.betting.name.capitalize(), f"blinds {amounts(blinds)}"]
    for name in "ante", "big_blind_ante":
        stakes += [
            f"{name.replace('_', ' ')} {chips:,}" for chips in [getattr(rules, name)] if chips
        ]
    stakes += [f"straddles {amounts(rules.straddles)}"] * bool(rules.straddles)
    stakes.append("no rake" if rules.rake is None else f"a rake of {rules.rake.percent}%")
    stakes += [f"prizes {amounts(spot.prizes)}"] if spot.prizes else []
    yield f"{', '.join(stakes)}."
    limit = isinstance(rules.betting, FixedLimit)
    raises = "the limit" if limit else "; then ".join(spot.raises or ())
    yield f"Raises: {raises}. {_LIMPS[spot.limps or False]}."
    if (spot.most_players or 0) < len(spot.stacks):
        yield f"Once {spot.most_players} have entered, the others fold or go all-in."
    if spot.betting.all_in_or_fold:
        return
    if spot.postflop == "checked":
        yield "After the flop the hand is checked down."
    elif not limit:
        bets = _postflop_sizes("bets", spot.bets)
        raises = _postflop_sizes("raises", spot.postflop_raises)
        yield f"After the flop, bets are {bets} and raises {raises}."
