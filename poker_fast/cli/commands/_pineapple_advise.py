"""``poker-fast pineapple advise``: the expert's advice on one decision, typed as text."""

from __future__ import annotations

from math import isfinite
from typing import TYPE_CHECKING, Annotated

import typer

from poker_fast.cards import format_cards
from poker_fast.cli.commands import _rules
from poker_fast.cli.output import JsonFlag, say, say_json, say_table

if TYPE_CHECKING:
    from poker_fast.cli.commands._pineapple_decision import Decision
    from poker_fast.pineapple import Advice


def _say_advice(decision: Decision, advice: Advice) -> None:
    from poker_fast.pineapple.advice_words import AdviceWords
    from poker_fast.pineapple.streets import STREET_NAMES

    view, money = decision.view, decision.money
    board = f" {format_cards(view.board)}" if view.board else ""
    say(
        f"You are {decision.position}, with {format_cards(view.cards)} and "
        f"{money(view.stacks[decision.seat])} behind. "
        f"{STREET_NAMES[view.street].capitalize()}{board}, pot {money(view.pot)}."
    )
    if decision.is_discard_assumed:
        say(f"You did not name your discard, so it is taken to be {view.discarded}.")
    words = AdviceWords(view, advice, money)
    say_table(*words.table())
    say("\n".join([*words.figures(), words.source()]))


def _advice_data(decision: Decision, advice: Advice) -> dict[str, object]:
    view, amount, values = decision.view, decision.amount, advice.values
    moves = [
        {
            "action": f"raise {amount(move.amount)}" if move.kind == "raise" else move.kind,
            "chance": chance,
            "value": values[move] / decision.scale if values else None,
        }
        for move, chance in advice.chances.items()
    ]
    return {
        "seat": decision.seat,
        "cards": list(map(str, view.cards)),
        "discard": None if view.discarded is None else str(view.discarded),
        "board": list(map(str, view.board)),
        "to_call": amount(view.to_call),
        "source": advice.source,
        "moves": moves,
        "value_error": advice.value_error / decision.scale,
        "range_known": advice.range_known,
        "equity": advice.equity if advice.range_known else None,
        "pot": amount(advice.pot),
        "needed": advice.needed if isfinite(advice.needed) else None,
    }


def advise(
    cards: Annotated[
        list[str],
        typer.Argument(help="The cards that you were dealt, with any discard last: KcQd/2c."),
    ],
    board: Annotated[str, typer.Option(metavar="CARDS", help="The board so far.")] = "",
    line: Annotated[
        str,
        typer.Option(
            help='Every action up to your turn, folds and checks too: "raise 5, call / check, '
            'bet 3". A raise is to its amount. The board may stand in it, in place of each slash.',
            show_default=False,
        ),
    ] = "",
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Those dealt in. Default: 2, or one a stack.")
    ] = None,
    stacks: Annotated[
        str | None,
        typer.Option(
            "--stacks",
            "--stack",
            metavar="N/N",
            help="Before the blinds: one for all, or each from the button's left. Default: 100 big "
            "blinds.",
        ),
    ] = None,
    rules_file: _rules.RulesFile = None,
    blinds: _rules.Blinds = None,
    betting: _rules.Betting = None,
    discard: _rules.Discard = None,
    high_low: _rules.HighLow = False,
    changes: _rules.Changes = None,
    as_json: JsonFlag = False,
) -> None:
    """Advise on a bet: the expert's chance and value of each action, and your equity."""
    from poker_fast import pineapple
    from poker_fast.cli.commands._pineapple_decision import read_decision
    from poker_fast.pineapple.solver.spot_files import SpotDraft

    draft, flags = SpotDraft(), {"betting": betting, "discard": discard, "high_low": high_low}
    _rules.changed_rules(draft, rules_file, changes, blinds=blinds, **flags)
    decision = read_decision(draft, " ".join(cards), board, line, players, stacks)
    advice = pineapple.advise(decision.hand)
    if as_json:
        say_json(_advice_data(decision, advice))
    else:
        _say_advice(decision, advice)
