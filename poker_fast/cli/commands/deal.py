"""``poker-fast deal``: one hand between automatic players, told from the deal to the payoff."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

import poker_fast as pf
from poker_fast._games import CARIBBEAN, GAMES, OFC, PINEAPPLE, Game, game_named
from poker_fast._support.checks import check_int
from poker_fast._support.text import counted
from poker_fast.cli.commands._rules import Jokers, Middle, changed_rules, given
from poker_fast.cli.output import JsonFlag, SeedOption, say, say_json
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast import caribbean, ofc, pineapple
    from poker_fast.hands import AnyHand


def _tell_caribbean(hand: caribbean.Hand) -> Iterator[str]:
    view = hand.view(0)
    yield f"{CARIBBEAN.title}, ante {hand.ante}"
    yield f"The player holds {pf.format_cards(view.cards)}, and the dealer shows {view.upcard}."


def _tell_pineapple(hand: pineapple.Hand) -> Iterator[str]:
    rules, stacks = hand.rules, hand.starting_stacks
    yield (
        f"{PINEAPPLE.title}, no limit, blinds {rules.small_blind} and {rules.big_blind}, "
        f"stacks of {stacks[0]}; seat {len(stacks) - 1} has the button"
    )
    for event in hand.history:
        if event.kind == "board":
            yield event.describe()
        elif event.kind not in ("burn", "show", "win"):  # the showdown tells the last two
            yield f"  {event.describe()}"


def _tell_ofc(hand: ofc.Hand) -> Iterator[str]:
    variant = " at deuce to seven" if hand.rules.middle == "deuce" else ""
    variant += f" with {counted(hand.rules.jokers, 'joker')}" if hand.rules.jokers else ""
    yield f"{OFC.title}{variant}, a chip a point; rows are top / middle / bottom"
    for event in hand.history:
        if event.action is not None:
            thrown = f", and discards {pf.format_cards(event.cards)}" if event.cards else ""
            yield f"  Seat {event.seat} places {event.action}{thrown}"


def _loosely(view: pineapple.View, seed: int | None) -> pineapple.Action | str:
    """Returns a loose player's action, so that the hand reaches the discards and a showdown."""
    action = pf.pineapple.auto_action(view, seed)
    stays = view.street == 0 or len(view.live) == 2
    return "call" if action.kind == "fold" and stays else action


def _play_out(hand: AnyHand, choose: Callable[[Any, int | None], object], seed: int | None) -> None:
    while hand.player is not None:
        turn_seed = None if seed is None else (64 * seed + len(hand.history)) % 2**64
        hand.apply(choose(hand.view(hand.player), turn_seed))


def _play(
    game: Game, players: int, seed: int | None, flags: dict[str, Any]
) -> tuple[AnyHand, Iterator[str]]:
    """Returns a hand that has been played, and the lines that tell it."""
    if game is CARIBBEAN:
        stud = pf.caribbean.Hand(pf.caribbean.Rules(), ante=10, deck=pf.Deck(seed))
        _play_out(stud, pf.caribbean.auto_action, seed)
        return stud, _tell_caribbean(stud)
    if game is PINEAPPLE:
        crazy = pf.pineapple.Hand(pf.pineapple.Rules(), [200] * players, pf.Deck(seed))
        _play_out(crazy, _loosely, seed)
        return crazy, _tell_pineapple(crazy)
    rules = changed_rules(pf.ofc.Rules.draft(), None, None, **flags)
    open_face = pf.ofc.Hand(rules, players=players, deck=pf.Deck(seed, jokers=rules.jokers))
    _play_out(open_face, lambda view, _: pf.ofc.quick_action(view), seed)  # the adviser is slow
    return open_face, _tell_ofc(open_face)


def _seats_help() -> str:
    return "; ".join(
        f"{game.players[0]} to {game.players[-1]} in {game.title} ({game.usual_players} by default)"
        for game in GAMES.values()
        if len(game.players) > 1
    )


def deal(
    game: Annotated[str, typer.Argument(help=f"One of {', '.join(GAMES)}.")],
    seed: SeedOption = None,
    players: Annotated[int | None, typer.Option(help=f"{_seats_help()}.")] = None,
    as_json: JsonFlag = False,
    middle: Middle = None,
    jokers: Jokers = None,
) -> None:
    """Deal a hand, let automatic players play it, and say who won and why."""
    chosen = game_named(game)
    if players is None:
        players = chosen.usual_players
    players = check_int(
        f"--players in {chosen.name}", players, chosen.players[0], chosen.players[-1]
    )
    flags = given(middle=middle, jokers=jokers)
    if flags and chosen is not OFC:
        raise PokerError(f"--{next(iter(flags))} is an option of deal {OFC.name}")
    hand, story = _play(chosen, players, seed, flags)
    if as_json:
        told = {"play": [line.strip() for line in story], "explanation": hand.explain()}
        saved = json.loads(hand.to_json())
        say_json(
            {"game": chosen.name, "seed": seed, "payoffs": hand.payoffs(), **told, "hand": saved}
        )
    else:
        say("\n".join([*story, "", hand.explain()]))


def register(app: typer.Typer) -> None:
    app.command()(deal)
